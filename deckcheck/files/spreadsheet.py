"""CSV whose text stays text when a spreadsheet opens it."""

import csv
import io
import re
from collections.abc import Iterable

# A spreadsheet runs a cell that starts so, even after spaces. A leading apostrophe marks text.
_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])")


def to_csv(rows: Iterable[Iterable[object]], delimiter: str = ",") -> str:
    out = io.StringIO()
    guarded = ([f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row] for row in rows)
    csv.writer(out, delimiter=delimiter).writerows(guarded)
    # Excel takes UTF-8 for UTF-8 only after a byte-order mark.
    return out.getvalue() if out.getvalue().isascii() else "\ufeff" + out.getvalue()


def from_cell(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
