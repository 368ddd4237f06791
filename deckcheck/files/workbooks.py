"""The sheets of an xlsx or ods workbook, as rows of text."""

from __future__ import annotations

import csv
import re
from io import BytesIO, StringIO
from typing import NamedTuple

from deckcheck.files.archives import Archive, UnpackLimit, damaged
from deckcheck.findings import DeckcheckError
from deckcheck.language import tr

# A sheet is loaded as a full rectangle, so one far cell could take all the memory.
MAX_CELLS = 2_000_000
_XLSX_PLACE = re.compile(rb"""\br\s*=\s*["']([A-Za-z]{0,7})(\d+)["']""")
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
    """The sheets that are shown, and not empty."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    archive = Archive(data, path, unpack_limit or UnpackLimit())
    parts = (archive.read(member, path) for member in archive.members)
    if sum(_xlsx_cells(part) + _ods_cells(part) for part in parts) > MAX_CELLS:
        cause = tr("its sheets span over the limit of {count} cells; delete any far from the rest", count=MAX_CELLS)
        raise DeckcheckError(cause, path)
    try:
        book = CalamineWorkbook.from_filelike(BytesIO(data))
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        cells = {name: book.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in names}
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # A panic in the library's Rust is no Exception.
        raise damaged(path) from None
    sheets = (Worksheet(name, [list(map(_text, row)) for row in rows]) for name, rows in cells.items())
    return [sheet for sheet in sheets if any(map(any, sheet.rows))]


def _text(cell: object) -> str:
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


def _xlsx_cells(xml: bytes) -> int:
    places = _XLSX_PLACE.findall(xml) if b"sheetData" in xml else []
    rows = max((int(digits[:18]) for _, digits in places), default=0)
    columns = 0
    for letter in max((letters.upper() for letters, _ in places), key=lambda own: (len(own), own), default=b""):
        columns = 26 * columns + letter - ord("A") + 1
    return rows * max(columns, 1)


def _ods_cells(xml: bytes) -> int:
    """Up to each table's last cell with a value. The empty rest of a sheet is written too, but costs nothing."""
    spans: list[tuple[int, int]] = [(0, 0)]
    row = column = 0
    for tag, attributes in _ODS_PART.findall(xml) if b"table-cell" in xml else ():
        repeats = int(found[1]) if (found := _ODS_REPEATS.search(attributes)) else 1
        if tag == b"table":
            row = 0
            spans.append((0, 0))
        elif tag == b"table-row":
            row, column = row + repeats, 0
        else:
            column += repeats
            if b"value" in attributes or b"formula" in attributes:
                spans[-1] = (row, max(column, spans[-1][1]))
    return sum(rows * columns for rows, columns in spans)
