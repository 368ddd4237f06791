"""CSV: reading it with whichever delimiter it has, and writing it so that text stays text in a spreadsheet."""

from __future__ import annotations

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from io import StringIO
from itertools import islice
from typing import NamedTuple

from deckcheck.errors import DeckcheckError
from deckcheck.files.text import without_controls
from deckcheck.language import tr
from deckcheck.phrases import with_detail

MOST_ROWS_ABOVE_HEADER = 20
# How many of a row's cells are headers that the caller knows.
HeaderCounter = Callable[[list[str]], int]
# Of delimiters that do equally well, the first is taken. Names hold commas, so those come last.
_DELIMITERS = "\t;|,"
_DECLARED_DELIMITER = re.compile(r'"?sep=(.)"?[ \t]*(?=[\r\n]|\Z)')
_QUOTED_CELL = re.compile(r'"[^"]*"')
_SAMPLE_CHARACTERS, _SAMPLE_LINES = 20_000, 200
# A spreadsheet runs a cell that starts so, even after spaces. A leading apostrophe marks text.
_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])")


class Row(NamedTuple):
    """`number` is that of the line on which the row starts."""

    number: int
    cells: list[str]

    @property
    def is_empty(self) -> bool:
        return not any(map(str.strip, self.cells))


def read_rows(text: str, count_headers: HeaderCounter, *, strict: bool = False) -> list[Row]:
    """Every row, empty ones too. `strict` refuses a quote that is never closed.

    The delimiter is the one that a `sep=` line declares, else the one that gives a header, else the commonest.
    """
    if declared := _DECLARED_DELIMITER.match(text):
        if declared[1] in '"\r ':
            raise DeckcheckError(tr("{sign} cannot separate cells", sign=repr(declared[1])), line=1)
        return list(_rows(text[declared.end() :], declared[1], strict))[1:]
    delimiter = header_delimiter(text, count_headers, 2) or header_delimiter(text, count_headers, 1)
    return list(_rows(text, delimiter or _commonest_delimiter(text), strict))


def header_delimiter(text: str, count_headers: HeaderCounter, least_headers: int) -> str | None:
    """The delimiter by which one of the first rows has so many known headers: the highest row, then the fullest."""
    found = []
    for delimiter in _DELIMITERS:
        rows = (row for row in _rows(text[:_SAMPLE_CHARACTERS], delimiter, strict=False) if not row.is_empty)
        for row in islice(rows, MOST_ROWS_ABOVE_HEADER):
            if len(row.cells) > 1 and (headers := count_headers(row.cells)) >= least_headers:
                found.append((row.number, -headers, delimiter))
                break
    return min(found, key=lambda header: header[:2])[2] if found else None


def _commonest_delimiter(text: str) -> str:
    lines = _QUOTED_CELL.sub("", text[:_SAMPLE_CHARACTERS]).splitlines()[:_SAMPLE_LINES]
    lines_with = {delimiter: sum(delimiter in line for line in lines) for delimiter in _DELIMITERS}
    lines_with[","] -= 1
    return max(lines_with, key=lines_with.__getitem__)


def _rows(text: str, delimiter: str, strict: bool) -> Iterator[Row]:
    # A form's cell holds a whole list. The file's own limit is the only one.
    csv.field_size_limit(max(len(text), csv.field_size_limit()))
    reader = csv.reader(StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=strict)
    number = 1
    try:
        for cells in reader:
            yield Row(number, cells)
            number = reader.line_num + 1
    except csv.Error as error:
        raise DeckcheckError(with_detail(tr("not valid CSV"), error), line=number) from None


def from_cell(cell: str) -> str:
    """The cell without the apostrophe that kept it from being taken for a formula."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def to_csv(rows: Iterable[Iterable[object]], delimiter: str = ",") -> str:
    """The rows as the text of a file for a spreadsheet, which will run none of its cells."""
    out = StringIO()
    csv.writer(out, delimiter=delimiter).writerows(map(_guarded, row) for row in rows)
    text = out.getvalue()
    # Excel takes UTF-8 for UTF-8 only after a byte-order mark.
    return text if text.isascii() else "\ufeff" + text


def _guarded(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    text = without_controls(cell)
    return f"'{text}" if _FORMULA.match(text) else text
