"""From lines that have been read to a deck, once for each way of taking the lines that have two readings."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import prod

from deckcheck.cards.catalog import Catalog
from deckcheck.deck.deck import MAX_CARDS, Deck, Entry, Unread, too_many_cards
from deckcheck.decklists.reading import Reading, ReadLine, Zone
from deckcheck.errors import DeckcheckError

# For a line's place in the list, which of its readings to take. Other lines get their first.
ReadingChoices = Mapping[int, int]
# The combinations of readings, times the list's lines, that are worth trying one by one.
_MOST_WORK = 20_000


def assemble(catalog: Catalog, lines: Sequence[ReadLine], picks: ReadingChoices | None = None) -> Deck:
    entries: list[Entry] = []
    aside: list[Entry] = []
    unread: list[Unread] = []
    zone: Zone = "deck"
    for place, line in enumerate(lines):
        reading = line.readings[picks.get(place, 0) if picks else 0]
        zone_before, zone = zone, reading.zone or zone
        if reading.kind == "unread":
            unread.append(Unread(line.number, reading.text))
        for item in reading.items:
            is_aside = item.is_aside or (zone == "aside" and not _leads_anyway(reading, entries))
            is_certain = item.is_certain and (zone != "unsure" or (zone_before == "deck" and zone is reading.zone))
            entry = item.reference.entry(catalog, item.copies, item.role, line.number, is_certain)
            if item.copies:
                (aside if is_aside else entries).append(entry)
    return Deck(catalog, tuple(entries), tuple(aside), tuple(unread))


def _leads_anyway(reading: Reading, entries: list[Entry]) -> bool:
    """`MC:` below the sideboard is the deck's leader, if it has none yet."""
    return reading.subject == "leader" and not any(entry.role for entry in entries)


def require_sound(lines: Sequence[ReadLine], limit: int = MAX_CARDS) -> None:
    """Refuse a count that cannot be, and a list that is too long."""
    cards = 0
    for line in lines:
        reading = line.readings[0]
        if reading.fault:
            raise DeckcheckError(reading.fault, line=line.number)
        cards += sum([item.copies for item in reading.items]) + (reading.kind == "unread")
        if cards > limit:
            error = too_many_cards(limit)
            raise DeckcheckError(error.cause, line=line.number)


def ambiguous_indexes(lines: Sequence[ReadLine]) -> list[int]:
    """The places of the lines that have two readings or more."""
    return [place for place, line in enumerate(lines) if len(line.readings) > 1]


def all_reading_choices(lines: Sequence[ReadLine]) -> Iterator[ReadingChoices] | None:
    """Every combination of readings, the likeliest first; None if there are too many to try."""
    forks = ambiguous_indexes(lines)
    if len(forks) > 20 or (
        len(forks) > 1 and prod(len(lines[place].readings) for place in forks) * len(lines) > _MOST_WORK
    ):
        return None
    choices = product(*(range(len(lines[place].readings)) for place in forks))
    return (dict(zip(forks, choice, strict=True)) for choice in choices)


def cautious_deck(catalog: Catalog, lines: Sequence[ReadLine]) -> Deck:
    """The deck in which every line with two readings is unread, so that what holds of it holds of them all."""

    def unread(line: ReadLine) -> ReadLine:
        sways_others = any(reading.zone or reading.subject == "leader" for reading in line.readings)
        return line.decided(line.rule, Reading("unread", line.raw, zone="unsure" if sways_others else None))

    return assemble(catalog, [unread(line) if len(line.readings) > 1 else line for line in lines])
