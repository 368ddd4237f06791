"""The four steps, one after another."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.deck.deck import MAX_CARDS, too_many_cards
from deckcheck.decklists.reading import ReadLine
from deckcheck.decklists.text import sections, totals, zones
from deckcheck.decklists.text.choice import choose
from deckcheck.decklists.text.numbering import without_numbering
from deckcheck.decklists.text.readings import Line, WrittenLine, read_line
from deckcheck.decklists.text.spans import Is, of_kind
from deckcheck.findings import DeckcheckError

# Twice the cards, to leave room for headings and comments.
_MOST_LINES_SAID = 2 * MAX_CARDS


def read_text(catalog: Catalog, raw_lines: list[str]) -> list[ReadLine]:
    if len(raw_lines) > _MOST_LINES_SAID and sum(bool(line.strip()) for line in raw_lines) > _MOST_LINES_SAID:
        raise too_many_cards()
    numbers, lines = [], []
    unnumbered = without_numbering(raw_lines)
    for number, raw in enumerate(unnumbered, 1):
        # One blank line says all that several do.
        if raw or (number > 1 and unnumbered[number - 2]):
            try:
                lines.append(read_line(catalog, raw))
            except DeckcheckError as error:
                raise DeckcheckError(error.cause, line=number) from None
            numbers.append(number)
    read = read_lines(catalog, numbers, lines)
    if unnumbered is not raw_lines:
        read = [line._replace(raw=raw_lines[line.number - 1]) for line in read]
    return read


def read_lines(catalog: Catalog, numbers: Sequence[int], lines: Sequence[Line]) -> list[ReadLine]:
    """Steps 3 and 4, for lines of text or rows of a spreadsheet."""
    read = choose(catalog, numbers, lines)
    if all(line.stands_alone for line in lines):
        zones.last_block(catalog, read)
        return read
    for rule in sections.SECTION_RULES:
        rule(catalog, read)
    if mentioned := set(_cards_perhaps_taken_back(lines, read)):
        sections.taken_back(read, mentioned)
    totals.weigh(catalog, read)
    return read


def _cards_perhaps_taken_back(lines: Sequence[Line], read: Sequence[ReadLine]) -> Iterable[Card]:
    for line, own in zip(lines, read, strict=True):
        is_in_doubt = own.reading.kind == "unread" or not all(item.is_certain for item in own.reading.items)
        if is_in_doubt and isinstance(line, WrittenLine):
            takes_back = (
                line.leftover.means("negation", "aside", "aside_if_alone", "aside_hint") or own.rule == "minus-sign"
            )
            if takes_back or any(len(span.text) > 1 or span.text in "←→⇒⇔↔" for span in of_kind(line.spans, Is.STRAY)):
                yield from (card for span in of_kind(line.spans, Is.CARD, Is.CODE, Is.UNIT) for card in span.cards)
