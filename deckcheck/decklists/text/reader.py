"""The steps of reading a list, one after another."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from deckcheck.cards.catalog import Catalog
from deckcheck.deck.deck import MAX_CARDS, too_many_cards_error
from deckcheck.decklists.reading import AS_WRITTEN, Reading, ReadLine
from deckcheck.decklists.text import filters, sections, totals
from deckcheck.decklists.text.context import LineContext, ListContext
from deckcheck.decklists.text.doubts import add_doubts
from deckcheck.decklists.text.layout import Numbering
from deckcheck.decklists.text.lines import Line, fixed_line, is_a_comment, read_line
from deckcheck.decklists.text.placing import read_line_from
from deckcheck.decklists.text.sections import settle_zones
from deckcheck.errors import DeckcheckError

_MOST_IN_A_DECK, _MOST_IN_A_COLLECTION = 1_000, 5_000
# A long line counts as one more for each so many characters.
_CHARACTERS_OF_A_LINE = 100


def read_text(catalog: Catalog, raw_lines: Sequence[str], limit: int = MAX_CARDS) -> list[ReadLine]:
    # Twice the cards, to leave room for headings.
    if len(raw_lines) > 2 * limit and sum(bool(raw.strip()) and not is_a_comment(raw) for raw in raw_lines) > 2 * limit:
        raise too_many_cards_error(limit)
    numbers, lines = [], []
    budget = ParseBudget(catalog, limit)
    for index, raw in enumerate(raw_lines):
        # One blank line says all that several do.
        if raw or (index and raw_lines[index - 1]):
            try:
                lines += budget.lines_for(raw, partial(_line_at, catalog, raw_lines, index))
            except DeckcheckError as error:
                raise (error if error.path else DeckcheckError(error.cause, line=index + 1)) from None
            numbers.append(index + 1)
    numbering = Numbering(lines)
    for index in numbering.numbered | numbering.undecided:
        [lines[index]] = _line_at(catalog, raw_lines, numbers[index] - 1, may_be_numbered=True)
    return read_lines(catalog, numbers, lines)


def _line_at(catalog: Catalog, raw_lines: Sequence[str], index: int, may_be_numbered: bool = False) -> list[Line]:
    """Only the last few comments of a run can be the heading of what follows."""
    raw, following = raw_lines[index], raw_lines[index + 1 : index + 4]
    may_head = not is_a_comment(raw) or not all(map(is_a_comment, following))
    return [read_line(catalog, raw, may_head, may_be_numbered)]


def read_lines(catalog: Catalog, numbers: Sequence[int], lines: Sequence[Line]) -> list[ReadLine]:
    """The readings of a text's lines or of a spreadsheet's rows, each in the light of the others."""
    end = next((index + 1 for index, line in enumerate(lines) if _plainest(line).subject == "limit"), len(lines))
    rest = zip(numbers[end:], lines[end:], strict=True)
    past_the_limit = [ReadLine(number, (_plainest(line),), AS_WRITTEN, line.raw) for number, line in rest]
    return _in_context(catalog, numbers[:end], lines[:end]) + past_the_limit


def _plainest(line: Line) -> Reading:
    return line.candidates[0].reading


def _in_context(catalog: Catalog, numbers: Sequence[int], lines: Sequence[Line]) -> list[ReadLine]:
    whole = ListContext(catalog, lines)
    read = []
    for index, (number, line) in enumerate(zip(numbers, lines, strict=True)):
        at = LineContext(whole, index, line)
        read.append(read_line_from(at, number, filters.filtered(at, filters.FILTERS)))
    sections.give_counts(whole, read)
    sections.settle_marks(read)
    sections.mark_leaders(whole, read)
    sections.narrow_descriptions(catalog, read)
    settle_zones(whole, read)
    add_doubts(whole, read)
    totals.weigh(catalog, read)
    return read


class ParseBudget:
    """A limit on unclear lines, which take milliseconds each. Later lines are unread, so no verdict rests on them."""

    def __init__(self, catalog: Catalog, card_limit: int) -> None:
        self._catalog = catalog
        self._left = _MOST_IN_A_DECK if card_limit <= MAX_CARDS else _MOST_IN_A_COLLECTION

    def lines_for(self, raw: str, read: Callable[[], Iterable[Line]]) -> list[Line]:
        """What `read` gives, while the budget lasts."""
        if self._left > 0:
            lines = list(read())
            self._left -= sum(1 + len(line.raw) // _CHARACTERS_OF_A_LINE for line in lines if not _is_clear(line))
            return lines
        if not raw.strip() or is_a_comment(raw):
            return [read_line(self._catalog, raw, False)]
        return [fixed_line(self._catalog, raw, Reading("unread", " ".join(raw.split()), subject="limit"))]


def _is_clear(line: Line) -> bool:
    if not line.words.tokens:
        return True
    return "cards" in line.forms and not line.is_comment and not line.words.has("word")
