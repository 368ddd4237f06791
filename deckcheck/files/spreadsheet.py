"""CSV whose text stays text when a spreadsheet opens it."""

import csv
import io
import re
from collections.abc import Iterable

from deckcheck.files.text import without_controls

# A spreadsheet runs a cell that starts so, even after spaces. A leading apostrophe marks text.
_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])")


def to_csv(rows: Iterable[Iterable[object]], delimiter: str = ",") -> str:
    out = io.StringIO()
    guarded = ([_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(out, delimiter=delimiter).writerows(guarded)
    # Excel takes UTF-8 for UTF-8 only after a byte-order mark.
    return out.getvalue() if out.getvalue().isascii() else "\ufeff" + out.getvalue()


def _as_text(cell: str) -> str:
    cell = without_controls(cell)
    return f"'{cell}" if _FORMULA.match(cell) else cell


def from_cell(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
