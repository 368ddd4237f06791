"""From lines that have been read to a deck, once for each way of taking the lines that have two readings."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import prod

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.deck.deck import MAX_CARDS, Deck, Entry, Unread, too_many_cards_error
from deckcheck.decklists.reading import Item, Reading, ReadLine, Zone
from deckcheck.errors import DeckcheckError

# For the index of a line, which of its readings to take. Other lines get their first.
ReadingChoices = Mapping[int, int]
# The combinations of readings, times the list's lines, that are worth trying one by one.
_MOST_WORK = 20_000
_MOST_AMBIGUOUS_LINES = 20


def assemble(catalog: Catalog, lines: Sequence[ReadLine], choices: ReadingChoices | None = None) -> Deck:
    """The deck that the lines give, by these choices among their readings."""
    entries: list[Entry] = []
    aside: list[Entry] = []
    unread: list[Unread] = []
    taken_back: set[Card] = set()
    zone: Zone = "deck"
    for index, line in enumerate(lines):
        reading = line.readings[choices.get(index, 0) if choices else 0]
        zone = reading.zone or zone
        if reading.kind == "unread":
            unread.append(Unread(line.number, reading.text))
            taken_back.update(reading.mentions)
        for item in filter(_has_copies, reading.items):
            entry = item.reference.entry(catalog, item.copies, item.role, line.number, item.is_certain)
            is_aside = item.is_aside or _is_in_aside_zone(zone, reading, entries)
            (aside if is_aside else entries).append(entry)
    if taken_back:
        entries = [entry._replace(is_certain=False) if entry.card in taken_back else entry for entry in entries]
    return Deck(catalog, tuple(entries), tuple(aside), tuple(unread))


def _has_copies(item: Item) -> bool:
    return item.copies != 0


def _is_in_aside_zone(zone: Zone, reading: Reading, entries: list[Entry]) -> bool:
    """Whether the zone sets the line's cards aside. A leader's line there is still the deck's, if that has none yet."""
    return zone == "aside" and (reading.subject != "leader" or any(entry.role for entry in entries))


def require_sound(lines: Sequence[ReadLine], limit: int = MAX_CARDS) -> None:
    """Refuse a count that cannot be, and a list that is too long."""
    cards = 0
    for line in lines:
        reading = line.readings[0]
        if reading.fault:
            raise DeckcheckError(reading.fault, line=line.number)
        cards += 1 if reading.kind == "unread" else sum([item.copies for item in reading.items])
        if cards > limit:
            raise DeckcheckError(too_many_cards_error(limit).cause, line=line.number)


def ambiguous_indexes(lines: Sequence[ReadLine]) -> list[int]:
    """The indexes of the lines that have two readings or more."""
    return [index for index, line in enumerate(lines) if len(line.readings) > 1]


def all_reading_choices(lines: Sequence[ReadLine]) -> Iterator[ReadingChoices] | None:
    """Every combination of readings, the likeliest first; None if there are too many to try."""
    indexes = ambiguous_indexes(lines)
    counts = [len(lines[index].readings) for index in indexes]
    if len(counts) > _MOST_AMBIGUOUS_LINES or (len(counts) > 1 and prod(counts) * len(lines) > _MOST_WORK):
        return None
    return (dict(zip(indexes, choice, strict=True)) for choice in product(*map(range, counts)))


def sure_entries(catalog: Catalog, lines: Sequence[ReadLine]) -> list[Entry]:
    """The entries that every reading has in the deck. If there is a choice, only those that no remark may take out."""
    plain, *others = (deck.entries for deck in decks_by_reading(catalog, lines))
    sure = set(plain).intersection(*others)
    if any(line.remarks for line in lines):
        at_worst = [line._replace(readings=_setting_aside(line)) if line.remarks else line for line in lines]
        unremarked = sure.intersection(assemble(catalog, at_worst).entries)
        sure = unremarked if any(entry.role != "named" for entry in unremarked) else sure
    return [entry for entry in plain if entry in sure]


def _setting_aside(line: ReadLine) -> tuple[Reading, ...]:
    return line.ways_to_set_aside[:1] or line.readings


def decks_by_reading(catalog: Catalog, lines: Sequence[ReadLine]) -> list[Deck]:
    """The deck under each combination of readings, the plain one first; that alone if there are too many."""
    return [assemble(catalog, lines, choices) for choices in all_reading_choices(lines) or [{}]]
