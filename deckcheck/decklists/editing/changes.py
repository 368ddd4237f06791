"""Changes to the lines of a text list, and the text that they give, with its totals kept right."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from deckcheck.decklists.document import Document
from deckcheck.decklists.reading import CharRange, ReadLine
from deckcheck.decklists.text.totals import Sum, sums_in, wrong_totals
from deckcheck.files.text import LINE_END, newline_of


class LineChange(NamedTuple):
    """The lines that one line `becomes`, if it changes, and new lines `above` and `below` it.

    `difference` is how many cards that adds to the line's section; with lines above, to the deck alone.
    """

    line: ReadLine
    becomes: Sequence[str] | None = None
    above: Sequence[str] = ()
    below: Sequence[str] = ()
    difference: int = 0
    is_aside: bool = False


def changed_text(document: Document, changes: Sequence[LineChange]) -> str:
    """The document's text after the changes. Totals and subtotals that were right move with them."""
    rows = _rows_of(document.source.text)
    for change in changes:
        if change.becomes is not None:
            rows[change.line.number - 1].lines = list(change.becomes)
    for total in sums_in(document.lines, document.deck):
        difference = sum(change.difference for change in changes if _counts_towards(document, change, total))
        if total.is_right and difference:
            _restate(rows, document, total, max(total.stated.cards + difference, 0))
    for change in changes:
        row = rows[change.line.number - 1]
        row.lines = [*change.above, *row.lines, *change.below]
    return _text_of(rows, newline_of(document.source.text))


def with_totals_mended(before: Document, after: Document) -> str | None:
    """The text of `after`, with the true figure in each total that the edit has made wrong; None if there is none.

    `Total: 30` may leave out a leader where `Total: 31` cannot, so moving a total is not always enough.
    """
    if any(not total.is_right for total in sums_in(before.lines, before.deck)):
        return None
    wrong = [total for total in sums_in(after.lines, after.deck) if not total.is_right]
    rows = _rows_of(after.source.text)
    for total in wrong:
        _restate(rows, after, total, total.actual)
    return _text_of(rows, newline_of(after.source.text)) if wrong else None


def with_its_total(document: Document) -> str:
    """The text, with the true figure in each wrong total of the whole deck, or else with a total below the list."""
    rows = _rows_of(document.source.text)
    wrong = wrong_totals(document.lines, document.deck)
    for total in wrong:
        _restate(rows, document, total, document.total)
    if not wrong:
        last = next(line for line in reversed(document.lines) if line.reading.kind != "blank")
        rows[last.number - 1].lines.append(f"Total: {document.total}")
    return _text_of(rows, newline_of(document.source.text))


def spliced(text: str, span: CharRange, new: str) -> str:
    return text[: span[0]] + new + text[span[1] :]


class _Row:
    """What stands in the place of one line of the file."""

    def __init__(self, text: str, end: str) -> None:
        self.lines, self.end = [text], end


def _rows_of(text: str) -> list[_Row]:
    parts = LINE_END.split(text)
    return [_Row(line, end) for line, end in zip(parts[::2], [*parts[1::2], ""], strict=True)]


def _text_of(rows: list[_Row], newline: str) -> str:
    return "".join(newline.join(row.lines) + row.end for row in rows if row.lines)


def _counts_towards(document: Document, change: LineChange, total: Sum) -> bool:
    if total.covers is None:
        return not change.is_aside
    first, last = (document.lines[index].number for index in (total.covers[0], total.covers[-1]))
    return first <= change.line.number <= last and not change.above


def _restate(rows: list[_Row], document: Document, total: Sum, cards: int) -> None:
    line = document.lines[total.line_index]
    row = rows[line.number - 1]
    if row.lines and row.lines[0].startswith(line.raw[: total.stated.at[1]]):
        row.lines[0] = spliced(row.lines[0], total.stated.at, str(cards))
