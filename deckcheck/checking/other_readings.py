"""Judging a document under every reading of its lines, since a verdict stands only if all of them give it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deckcheck.cards.card import Card
from deckcheck.deck.deck import Deck, Entry, Unread
from deckcheck.decklists.assembly import ReadingChoices, all_reading_choices, assemble
from deckcheck.decklists.document import Document
from deckcheck.decklists.reading import Reading, ReadLine, Zone
from deckcheck.findings import Verdict
from deckcheck.rules.format import Format
from deckcheck.rules.judge_deck import Judgement, judge
from deckcheck.rules.rule import Fault

# Which reading is taken for each ambiguous line, in the lines' order.
Combination = tuple[int, ...]

# The branches, times the list's lines, that are worth trying.
_MOST_WORK = 40_000
_SHORTFALLS = (Fault.TOO_FEW, Fault.TOO_FEW_AT_BEST, Fault.SUM_TOO_LOW, Fault.NO_LEADER)


class AmbiguousLine(NamedTuple):
    """A line with several readings. It `matters` if the verdict hangs on it.

    `verdicts` are those of its readings, if it decides the verdict by itself while the others are read as usual.
    """

    line: ReadLine
    verdicts: tuple[Verdict, ...]
    matters: bool


class Readings(NamedTuple):
    """The lines that have several readings, and every verdict that those give if the remarks are only comments."""

    ambiguous: list[AmbiguousLine]
    verdicts: set[Verdict]
    remarks_matter: bool = False


def judge_readings(document: Document, format_: Format, chosen: Card | None, plain: Judgement) -> Readings:
    """How the document fares under all its readings. `plain` is the judgement of the plain one."""
    if not document.open_remarks:
        return _without_remarks(document, format_, chosen, plain)
    lines = tuple(line._replace(remote=()) if line.remarks else line for line in document.lines)
    readings = _without_remarks(document._replace(lines=lines), format_, chosen, plain)
    is_illegal_anyway = readings.verdicts == {"illegal"} and not way_out(document, format_, chosen)
    return readings._replace(remarks_matter=not is_illegal_anyway)


def _without_remarks(document: Document, format_: Format, chosen: Card | None, plain: Judgement) -> Readings:
    rivals = _judge_rivals(document, format_, chosen, plain)
    if rivals and rivals.verdicts != {"illegal"}:
        return rivals
    ambiguous = [line for line in document.lines if len(line.readings) > 1]
    if plain.verdict != "illegal":
        return Readings([AmbiguousLine(line, (), matters=True) for line in ambiguous], {"legal", "unverified"})
    way = way_out(document, format_, chosen)
    if not way:
        return Readings([AmbiguousLine(line, (), matters=False) for line in ambiguous], {"illegal"})
    verdicts: tuple[Verdict, ...] = ("illegal", way.verdict) if way.verdict and len(way.lines) == 1 else ()
    doubts = {line.number: AmbiguousLine(line, (), matters=True) for line in ambiguous}
    doubts |= {line.number: AmbiguousLine(line, verdicts, matters=True) for line in way.lines}
    return Readings([doubts[number] for number in sorted(doubts)], {"illegal", way.verdict or "unverified"})


def _judge_rivals(document: Document, format_: Format, chosen: Card | None, plain: Judgement) -> Readings | None:
    """The result without the remote readings. None if there are too many combinations to try."""
    lines = document.lines
    ambiguous = [line for line in lines if len(line.readings) > 1]
    if not ambiguous:
        return Readings([], {plain.verdict})
    all_choices = all_reading_choices(lines)
    if all_choices is None:
        return None
    verdicts = {
        tuple(choices.values()): judge(assemble(document.catalog, lines, choices), format_, chosen).verdict
        for choices in all_choices
    }
    return Readings([_weighed(line, index, verdicts) for index, line in enumerate(ambiguous)], set(verdicts.values()))


def _weighed(line: ReadLine, index: int, verdicts: dict[Combination, Verdict]) -> AmbiguousLine:
    def by_reading(others: Combination) -> tuple[Verdict, ...]:
        return tuple(verdicts[*others[:index], choice, *others[index + 1 :]] for choice in range(len(line.readings)))

    usual = by_reading(next(iter(verdicts)))
    if len(set(usual)) > 1:
        return AmbiguousLine(line, usual, matters=True)
    return AmbiguousLine(line, (), matters=any(len(set(by_reading(others))) > 1 for others in verdicts))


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
