"""The sheets of an xlsx or ods workbook, as rows of text."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable, Mapping, Sequence
from io import BytesIO, StringIO
from typing import NamedTuple
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, SheetVisibleEnum

from deckcheck.errors import DeckcheckError
from deckcheck.files.archives import Archive, UnpackLimit, damaged_error
from deckcheck.language import tr

# A sheet is loaded as a full rectangle, so one far cell could take all the memory.
MAX_CELLS = 2_000_000
_XLSX_PART = re.compile(rb"<(?:\w+:)?(row|c|v|is|f)(?=[\s/>])([^<>]*)>")
_XLSX_ADDRESS = re.compile(rb"""\br\s*=\s*["']([A-Za-z]{0,7})(\d{1,18})""")
_XLSX_ERROR = re.compile(rb'(<(?:\w+:)?c\s[^<>]{0,200}?\bt=)"e"')
_ODS_ERROR = re.compile(rb'office:string-value=""(?=[^<>]{0,200}value-type="error")|calcext:value-type="error"')
_ODS_PART = re.compile(rb"<(?:\w+:)?(table|table-row|table-cell|covered-table-cell)(?=[\s/>])([^<>]*)>")
_ODS_REPEATS = re.compile(rb"""-repeated\s*=\s*["'](\d{1,18})""")


class Worksheet(NamedTuple):
    name: str
    rows: list[list[str]]

    @property
    def as_csv(self) -> str:
        out = StringIO()
        csv.writer(out).writerows(self.rows)
        return out.getvalue()


def read_workbook(data: bytes, path: str, unpack_limit: UnpackLimit | None = None) -> list[Worksheet]:
    """The sheets that are visible and not empty."""
    archive = Archive(data, path, unpack_limit or UnpackLimit())
    parts = {member.filename: archive.read(member, path) for member in archive.members}
    _require_few_cells(parts.values(), path)
    sheets = []
    for name, rows in _visible_cells(_with_errors_as_text(parts) or data, path).items():
        texts = [list(map(_text, row)) for row in rows]
        if any(map(any, texts)):
            sheets.append(Worksheet(name, texts))
    return sheets


def _require_few_cells(parts: Iterable[bytes], path: str) -> None:
    if sum(_xlsx_cells(part) + _ods_cells(part) for part in parts) > MAX_CELLS:
        cause = tr("its sheets span over the limit of {count} cells; delete any far from the rest", count=MAX_CELLS)
        raise DeckcheckError(cause, path)


def _with_errors_as_text(parts: Mapping[str, bytes]) -> bytes | None:
    """The workbook with each value such as #REF! as text, or None if it has none. The library would leave it empty."""
    if not any(b'"e"' in part or b'"error"' in part for part in parts.values()):
        return None
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, _ODS_ERROR.sub(b"", _XLSX_ERROR.sub(rb'\1"str"', part)))
    return packed.getvalue()


def _visible_cells(data: bytes, path: str) -> Mapping[str, Sequence[Sequence[object]]]:
    try:
        book = CalamineWorkbook.from_filelike(BytesIO(data))
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        return {name: book.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in names}
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # A panic in the library's Rust is no Exception.
        raise damaged_error(path) from None


def _text(cell: object) -> str:
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


def _xlsx_cells(xml: bytes) -> int:
    """The cells up to the last row and the last column that hold a value. Those with only a style cost nothing."""
    if b"sheetData" not in xml:
        return 0
    row = column = last_row = last_column = 0
    for tag, attributes in _XLSX_PART.findall(xml):
        address = _XLSX_ADDRESS.search(attributes)
        if tag == b"row":
            row, column = int(address[2]) if address else row + 1, 0
        elif tag == b"c":
            row, column = (int(address[2]), _column_number(address[1])) if address else (row, column + 1)
        else:
            last_row, last_column = max(last_row, row), max(last_column, column)
    return last_row * last_column


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters.upper():
        number = 26 * number + letter - ord("A") + 1
    return number


def _ods_cells(xml: bytes) -> int:
    """The cells up to each table's last one with a value. The empty rest is written too, but costs nothing."""
    if b"table-cell" not in xml:
        return 0
    sizes: list[tuple[int, int]] = [(0, 0)]
    row = column = 0
    for tag, attributes in _ODS_PART.findall(xml):
        repeats = int(found[1]) if (found := _ODS_REPEATS.search(attributes)) else 1
        if tag == b"table":
            row = 0
            sizes.append((0, 0))
        elif tag == b"table-row":
            row, column = row + repeats, 0
        else:
            column += repeats
            if b"value" in attributes or b"formula" in attributes:
                sizes[-1] = (row, max(column, sizes[-1][1]))
    return sum(rows * columns for rows, columns in sizes)
