"""Whether ILLEGAL survives every way of taking what was not understood.

The search goes down the lines that have several readings. It gives up a branch as soon as every deck in it must be
illegal: because the cards that they all hold break a rule, or because even all their cards together are too few.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deckcheck.cards.card import Card
from deckcheck.deck.deck import Deck, Entry, Unread
from deckcheck.decklists.assembly import ReadingChoices, assemble
from deckcheck.decklists.document import Document
from deckcheck.decklists.reading import Reading, ReadLine, Zone
from deckcheck.findings import Verdict
from deckcheck.rules.format import Format
from deckcheck.rules.judging import judge
from deckcheck.rules.rule import Fault

# The branches, times the list's lines, that are worth trying.
_MOST_WORK = 40_000
_SHORTFALLS = (Fault.TOO_FEW, Fault.TOO_FEW_AT_BEST, Fault.SUM_TOO_LOW, Fault.NO_LEADER)


class WayOut(NamedTuple):
    """The lines that must be read otherwise for the deck not to be illegal, each with its plain reading and that one.

    If there were too many ways to try, these are the first lines in doubt, and there is no `verdict`.
    """

    lines: list[ReadLine]
    verdict: Verdict | None


def way_out(document: Document, format_: Format, chosen: Card | None) -> WayOut | None:
    """None if the deck is illegal however it is read."""
    lines = [line._replace(readings=line.readings + line.remote) for line in document.lines]
    forks = [index for index, line in enumerate(lines) if len(line.readings) > 1]
    if not forks:
        return None
    for tried, choices in enumerate(_Search(document, format_, chosen, lines, forks).branches()):
        if tried * len(lines) > _MOST_WORK:
            return WayOut(_with_two_readings(lines, dict.fromkeys(forks[:3], 1)), None)
        if choices is not None:
            verdict = judge(assemble(document.catalog, lines, choices), format_, chosen).verdict
            if verdict != "illegal":
                return WayOut(_with_two_readings(lines, choices), verdict)
    return None


def _with_two_readings(lines: Sequence[ReadLine], choices: ReadingChoices) -> list[ReadLine]:
    changed = ((lines[index], choice) for index, choice in choices.items() if choice)
    return [line.decided(line.rule, line.reading, line.readings[choice]) for line, choice in changed]


class _Search(NamedTuple):
    document: Document
    format: Format
    chosen: Card | None
    lines: list[ReadLine]
    forks: list[int]

    def branches(self) -> Iterator[ReadingChoices | None]:
        """The choices worth judging, those that change one line first; and None for each other step of the search."""
        if self._is_hopeless({}):
            return
        for index in self.forks:
            yield from ({index: choice} for choice in range(1, len(self.lines[index].readings)))
        stack: list[dict[int, int]] = [{}]
        while stack and len(self.forks) > 1:
            choices = stack.pop()
            if len(choices) == len(self.forks):
                yield choices
                continue
            yield None
            if not self._is_hopeless(choices):
                index = self.forks[len(choices)]
                stack += ({**choices, index: choice} for choice in reversed(range(len(self.lines[index].readings))))

    def _is_hopeless(self, choices: ReadingChoices) -> bool:
        surest, fullest = self._bounds(choices)
        if judge(surest, self.format, self.chosen).errors:
            return True
        return any(error.fault in _SHORTFALLS for error in judge(fullest, self.format, self.chosen).errors)

    def _bounds(self, choices: ReadingChoices) -> tuple[Deck, Deck]:
        """A deck of the cards that every way of going on holds, and one of those that any way does."""
        surest: list[Entry] = []
        fullest: list[Entry] = []
        zones: set[Zone] = {"deck"}
        left = [
            [line.readings[choices[index]]] if index in choices else line.readings
            for index, line in enumerate(self.lines)
        ]
        unread = [reading for readings in left for reading in readings if reading.kind == "unread"]
        taken_back = {card for reading in unread for card in reading.mentions}
        for line, readings in zip(self.lines, left, strict=True):
            ways = [self._entries(line, reading, reading.zone or zone) for reading in readings for zone in zones]
            zones = {reading.zone or zone for reading in readings for zone in zones}
            common, union = ways[0], ways[0]
            for way in ways[1:]:
                common, union = common & way, union | way
            surest += (entry for entry in common.elements() if entry.card not in taken_back)
            fullest += union.elements()
        catalog, anything = self.document.catalog, (Unread(0, ""),)
        surest_deck = Deck(catalog, tuple(surest), unread=anything)
        return surest_deck, Deck(catalog, tuple(fullest), unread=anything if unread else ())

    def _entries(self, line: ReadLine, reading: Reading, zone: Zone) -> Counter[Entry]:
        if zone == "aside" and reading.subject != "leader":
            return Counter()
        catalog = self.document.catalog
        items = (item for item in reading.items if item.copies and not item.is_aside)
        return Counter(
            item.reference.entry(catalog, item.copies, item.role, line.number, item.is_certain) for item in items
        )
