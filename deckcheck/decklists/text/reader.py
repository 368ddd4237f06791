"""The four steps, one after another."""

from __future__ import annotations

from collections.abc import Sequence

from deckcheck.cards.catalog import Catalog
from deckcheck.deck.deck import MAX_CARDS, too_many_cards_error
from deckcheck.decklists.reading import ReadLine
from deckcheck.decklists.text import choice, sections, totals, zones
from deckcheck.decklists.text.budget import ParseBudget
from deckcheck.decklists.text.lines import Line, may_be_figures
from deckcheck.decklists.text.numbering import without_numbering
from deckcheck.decklists.text.readings import read_line
from deckcheck.errors import DeckcheckError


def read_text(catalog: Catalog, raw_lines: list[str], limit: int = MAX_CARDS) -> list[ReadLine]:
    # Twice the cards, to leave room for headings and comments.
    if len(raw_lines) > 2 * limit and sum(bool(line.strip()) for line in raw_lines) > 2 * limit:
        raise too_many_cards_error(limit)
    numbers, lines = [], []
    budget = ParseBudget(catalog, limit)
    unnumbered = without_numbering(raw_lines)
    for number, raw in enumerate(unnumbered, 1):
        # One blank line says all that several do.
        if raw or (number > 1 and unnumbered[number - 2]):
            try:
                lines.append(budget.glance_at(raw) if budget.is_spent else budget.count(read_line(catalog, raw)))
            except DeckcheckError as error:
                raise (error if error.path else DeckcheckError(error.cause, line=number)) from None
            numbers.append(number)
    read = read_lines(catalog, numbers, lines)
    if unnumbered is not raw_lines:
        read = [line._replace(raw=raw_lines[line.number - 1]) for line in read]
    return read


def read_lines(catalog: Catalog, numbers: Sequence[int], lines: Sequence[Line]) -> list[ReadLine]:
    """Steps 3 and 4, for lines of text or rows of a spreadsheet."""
    if all(line.stands_alone for line in lines) and not may_be_figures(lines):
        read = [line.as_it_stands(number) for number, line in zip(numbers, lines, strict=True)]
        zones.last_block(catalog, read)
        return read
    read = choice.choose(catalog, numbers, lines)
    for rule in sections.SECTION_RULES:
        rule(catalog, read)
    sections.taken_back(lines, read)
    totals.weigh(catalog, read)
    return read
