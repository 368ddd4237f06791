"""Totals and subtotals as evidence: they choose between readings, and a wrong one points at its section."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice
from typing import NamedTuple

from deckcheck.cards.catalog import Catalog
from deckcheck.deck.deck import Deck
from deckcheck.deck.leader import leader_role
from deckcheck.decklists.assembly import ReadingChoices, all_reading_choices, ambiguous_indexes, assemble
from deckcheck.decklists.reading import Item, Reading, ReadLine, StatedTotal, has_traits
from deckcheck.decklists.text.layout import SMALLEST_DECK

_MOST_STATED = 200
# Readings, times the list's lines.
_MOST_SIZES_TRIED = 20_000
_MOST_SECTIONS_UNDER_ONE = 30


class Sum(NamedTuple):
    """A stated figure against what it counts: the lines at the indexes in `covers`, or if that is None, the deck."""

    line_index: int
    stated: StatedTotal
    actual: int
    covers: range | None
    is_right: bool


def sums_in(lines: Sequence[ReadLine], deck: Deck, *, is_strict: bool = False) -> list[Sum]:
    """If `is_strict`, a list's only total is of the whole deck, and one of the usual size counts the leader."""
    indexes = [index for index, line in enumerate(lines) if _states_a_sum(line.reading)][-_MOST_STATED:]
    if not indexes:
        return []
    counter = _Counter(lines, deck, is_strict)
    return [counter.sum_at(index, stated) for index in indexes if (stated := lines[index].reading.stated)]


def wrong_totals(lines: Sequence[ReadLine], deck: Deck) -> list[Sum]:
    """The totals of the whole deck that it does not bear out. A low figure, as in `Deck 2`, is rather a name."""
    wrong = (total for total in sums_in(lines, deck) if total.covers is None and not total.is_right)
    return [total for total in wrong if total.stated.cards >= SMALLEST_DECK]


def _states_a_sum(reading: Reading) -> bool:
    return bool(reading.stated) and reading.kind in ("total", "heading", "cards")


class Counted(NamedTuple):
    """Lines that a figure may count, or None for the whole deck, and the cards that they hold."""

    covers: range | None
    cards: int


class _Counter:
    def __init__(self, lines: Sequence[ReadLine], deck: Deck, is_strict: bool) -> None:
        self.lines, self.deck, self.is_strict = lines, deck, is_strict
        held: Counter[int] = Counter()
        for entry in (*deck.entries, *deck.aside):
            held[entry.line] += entry.copies
        self.running = [0, *accumulate(held.pop(line.number, 0) if line.reading.items else 0 for line in lines)]
        self.ends = [index for index, line in enumerate(lines) if line.reading.kind in ("heading", "total")]
        self.totals = sum(line.reading.kind == "total" for line in lines)
        self.has_leader_apart = (
            any(entry.role == "named" for entry in deck.entries) or leader_role(deck.catalog).is_counted_apart
        )

    def sum_at(self, index: int, stated: StatedTotal) -> Sum:
        options = list(self._options(index, stated.cards))
        covers, actual = next(((covers, held) for covers, held in options if held == stated.cards), options[0])
        return Sum(index, stated, actual, covers, actual == stated.cards)

    def _options(self, index: int, stated: int) -> Iterator[Counted]:
        """What the figure may count, the likeliest first."""
        reading = self.lines[index].reading
        if reading.items:
            own = self._counted(range(index, index + 1))
            return self._whole_deck(stated) if own.cards == self.deck.total else iter([own, *self._whole_deck(stated)])
        if reading.kind == "total":
            return self._counted_by_total(index, stated)
        if reading.subject == "deck":
            return self._whole_deck(stated, may_leave_out_leader=reading.kind == "heading" and self.has_leader_apart)
        return self._counted_by_heading(index)

    def _whole_deck(self, stated: int, *, may_leave_out_leader: bool = False) -> Iterator[Counted]:
        deck = self.deck
        yield Counted(None, deck.total)
        # People often leave out a leader that is a kind of its own, or stands above the heading.
        is_left_out = may_leave_out_leader or leader_role(deck.catalog).is_counted_apart
        if is_left_out and not (self.is_strict and stated == deck.game.usual_size):
            yield Counted(None, deck.total - 1)

    def _counted_by_total(self, index: int, stated: int) -> Iterator[Counted]:
        ends_above = bisect_left(self.ends, index)
        above = range(self.ends[ends_above - 1] if ends_above else 0, index)
        is_nearer = abs(stated - self._held(above)) < abs(stated - self.deck.total)
        is_a_subtotal = self.totals > 1 and is_nearer and (self._held(above) > 0 or not stated)
        figure = self.lines[index].reading.stated
        whole_deck = self._whole_deck(stated, may_leave_out_leader=bool(figure and figure.may_leave_out_leader))
        yield from [self._counted(above)] if is_a_subtotal else whole_deck
        if len(self.ends) > 1 and (self.totals > 1 or not self.is_strict):
            yield from map(self._counted, filter(self._held, (above, self._sections_below(index)[0])))

    def _counted_by_heading(self, index: int) -> Iterator[Counted]:
        """A heading may have others under it, and may count a leader that stands elsewhere, or leave it out."""
        below = self._sections_below(index)
        sections = list(filter(self._held, below)) or below[:1]
        yield from map(self._counted, sections)
        yield from (Counted(sections[0], self._held(sections[0]) + step) for step in self._leader_steps(sections[0]))
        yield from self._up_to_a_gap(sections[0])

    def _sections_below(self, index: int) -> list[range]:
        first = bisect_right(self.ends, index)
        return [range(index, end) for end in (*self.ends[first : first + _MOST_SECTIONS_UNDER_ONE], len(self.lines))]

    def _counted(self, section: range) -> Counted:
        return Counted(section, self._held(section))

    def _leader_steps(self, section: range) -> list[int]:
        catalog = self.deck.catalog
        leaders = [
            entry
            for entry in self.deck.entries
            if entry.role == "named" or leader_role(catalog).can_only_lead(entry.card)
        ]
        numbers = [self.lines[index].number for index in section]
        traits = self.lines[section[0]].reading.traits
        if any(entry.line in numbers for entry in leaders):
            return [-1]
        return [1] if traits and any(has_traits(entry.card, traits) for entry in leaders) else []

    def _up_to_a_gap(self, section: range) -> Iterator[Counted]:
        for index in section:
            if self.lines[index].reading.kind == "blank" and self._held(range(section[0], index)):
                yield self._counted(range(section[0], index))
                return

    def _held(self, section: range) -> int:
        return self.running[section.stop] - self.running[section.start]


def weigh(catalog: Catalog, lines: list[ReadLine]) -> None:
    """Drop the readings that change nothing or that a stated figure rules out, and put the likeliest first."""
    if ambiguous_indexes(lines) and (combinations := all_reading_choices(lines)):
        decks = [(picks, assemble(catalog, lines, picks)) for picks in combinations]
        _keep_what_adds_up(lines, decks)
    if ambiguous_indexes(lines) and all_reading_choices(lines):
        _drop_what_changes_nothing(catalog, lines)
    if any(len(line.readings) > 1 or line.remote for line in lines):
        _weigh_remote_readings(catalog, lines)
    _ask_for_missing_counts(catalog, lines)


def _keep_what_adds_up(lines: list[ReadLine], decks: list[tuple[ReadingChoices, Deck]]) -> None:
    forks = ambiguous_indexes(lines)
    if any(deck.may_hold_more for _, deck in decks) or not any(line.reading.stated for line in lines):
        return

    def right_sums(picks: ReadingChoices, deck: Deck) -> set[int]:
        taken = [line.decided("", line.readings[picks.get(index, 0)]) for index, line in enumerate(lines)]
        return {
            total.line_index
            for total in sums_in(taken, deck, is_strict=True)
            if total.is_right and total.line_index not in forks
        }

    scored = [(picks, right_sums(picks, deck)) for picks, deck in decks]
    every_right = set.union(*(right for _, right in scored))
    best = [picks for picks, right in scored if right == every_right]
    if best:
        for index in forks:
            kept = sorted({picks[index] for picks in best})
            if len(kept) < len(lines[index].readings):
                lines[index] = lines[index].decided("stated-total", *(lines[index].readings[pick] for pick in kept))


def _drop_what_changes_nothing(catalog: Catalog, lines: list[ReadLine]) -> None:
    for index in ambiguous_indexes(lines):
        line = lines[index]
        combinations = list(all_reading_choices(lines) or ())
        others = [picks for picks in combinations if picks[index] == 0]
        outcomes: dict[object, int] = {}
        for pick in range(len(line.readings)):
            decks = (assemble(catalog, lines, {**picks, index: pick}) for picks in others[:1] + others[-1:])
            outcomes.setdefault(tuple((deck.entries, deck.unread) for deck in decks), pick)
        lines[index] = line.decided(line.rule, *(line.readings[pick] for pick in outcomes.values()))


def _weigh_remote_readings(catalog: Catalog, lines: list[ReadLine]) -> None:
    """A total that fits the plain reading rules them out, and so does one that fits just one way to leave cards out.

    Without a total, a rival of the usual size is put first in a list that is too long. That decides no verdict.
    """
    deck, size = assemble(catalog, lines), catalog.game.usual_size
    if deck.may_hold_more:
        return
    most_tried = _MOST_SIZES_TRIED // len(lines) + 1
    if any(line.reading.stated for line in lines):
        ways = (_taking(lines, way) for way in ({}, *islice(_ways_to_leave_out(lines), most_tried)))
        fitting = {assemble(catalog, taken).entries: taken for taken in ways if _adds_up(catalog, taken)}
        if len(fitting) == 1:
            lines[:] = [line._replace(remote=(), remarks=()) for line in fitting.popitem()[1]]
            return
    if size is not None and deck.total > size:
        rivals = islice(all_reading_choices(lines) or (), most_tried)
        for index, pick in next((way for way in rivals if assemble(catalog, lines, way).total == size), {}).items():
            lines[index] = lines[index].decided(lines[index].rule, lines[index].readings[pick], *lines[index].readings)


def _taking(lines: list[ReadLine], way: dict[int, Reading]) -> list[ReadLine]:
    return [line.decided("stated-total", way[index]) if index in way else line for index, line in enumerate(lines)]


def _adds_up(catalog: Catalog, lines: list[ReadLine]) -> bool:
    sums = sums_in(lines, assemble(catalog, lines), is_strict=True)
    return any(total.is_right and total.covers is None for total in sums)


def _ways_to_leave_out(lines: list[ReadLine]) -> Iterator[dict[int, Reading]]:
    """What each line's remarks may set aside by themselves, and then all the cards with a remark."""
    all_remarked = {}
    for index, line in enumerate(lines):
        if not line.remarks:
            continue
        for reading in line.ways_to_set_aside:
            if not reading.is_open:
                yield {index: reading}
                if reading.items:
                    all_remarked[index] = reading
    yield all_remarked


def _ordinary_items(catalog: Catalog, lines: Sequence[ReadLine]) -> dict[int, Item]:
    """By their indexes, the lines of one card that is not the leader."""
    alone = {index: line.reading.items[0] for index, line in enumerate(lines) if len(line.reading.items) == 1}
    return {
        index: item
        for index, item in alone.items()
        if item.role != "named" and not leader_role(catalog).can_only_lead(item.reference.card)
    }


def _ask_for_missing_counts(catalog: Catalog, lines: list[ReadLine]) -> None:
    """Where a section falls short and a line of it has lost its count, that line may hold the rest."""
    if not any(line.reading.stated for line in lines):
        return
    deck = assemble(catalog, lines)
    short = [total for total in sums_in(lines, deck) if not total.is_right and total.actual < total.stated.cards]
    ordinary = _ordinary_items(catalog, lines) if short else {}
    if 2 * sum(bool(item.count_style) for item in ordinary.values()) <= len(ordinary):
        return
    for total in short:
        uncounted = [
            index
            for index, item in ordinary.items()
            if not item.count_style and (not total.covers or index in total.covers)
        ]
        for index in (index for index in uncounted if len(lines[index].readings) == 1):
            reading = lines[index].reading
            rest = reading.with_items(copies=1 + total.stated.cards - total.actual)
            lines[index] = lines[index].decided("missing-count", reading, rest)
