"""Totals and subtotals as evidence: they choose between readings, and a wrong one points at its section."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from deckcheck.cards.catalog import Catalog
from deckcheck.deck.deck import Deck
from deckcheck.deck.leader_role import leader_role
from deckcheck.decklists.assembly import ReadingChoices, all_reading_choices, ambiguous_indexes, assemble
from deckcheck.decklists.reading import Item, ReadLine, StatedTotal
from deckcheck.decklists.text.zones import LAST_BLOCK

_MOST_STATED = 200
_MOST_SECTIONS_UNDER_ONE = 30


class Sum(NamedTuple):
    """A stated figure against what it counts: the lines at the places in `covers`, or if that is None, the deck."""

    place: int
    stated: StatedTotal
    actual: int
    covers: range | None
    is_right: bool


def sums_in(lines: Sequence[ReadLine], deck: Deck, *, is_strict: bool = False) -> list[Sum]:
    """If `is_strict`, a list's only total is of the whole deck. Otherwise it may be a section's."""
    places = [place for place, line in enumerate(lines) if line.readings[0].stated][-_MOST_STATED:]
    if not places:
        return []
    counter = _Counter(lines, deck, is_strict)
    return [counter.sum_at(place, stated) for place in places if (stated := lines[place].reading.stated)]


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
        self.ends = [place for place, line in enumerate(lines) if line.reading.kind in ("heading", "total")]
        self.totals = sum(line.reading.kind == "total" for line in lines)
        self.has_leader_apart = (
            any(entry.role == "named" for entry in deck.entries) or leader_role(deck.catalog).is_counted_apart
        )

    def sum_at(self, place: int, stated: StatedTotal) -> Sum:
        options = list(self._options(place, stated.cards))
        covers, actual = next(((covers, held) for covers, held in options if held == stated.cards), options[0])
        return Sum(place, stated, actual, covers, actual == stated.cards)

    def _options(self, place: int, stated: int) -> Iterator[Counted]:
        """What the figure may count, the likeliest first."""
        reading = self.lines[place].reading
        if reading.kind == "total":
            return self._counted_by_total(place, stated)
        if reading.subject == "deck":
            return self._whole_deck(stated, may_leave_out_leader=reading.kind == "heading" and self.has_leader_apart)
        return self._counted_by_heading(place)

    def _whole_deck(self, stated: int, *, may_leave_out_leader: bool = False) -> Iterator[Counted]:
        deck = self.deck
        yield Counted(None, deck.total)
        # People often leave out a leader that is a kind of its own, or stands above the heading.
        if (may_leave_out_leader or leader_role(deck.catalog).is_counted_apart) and stated != deck.game.usual_size:
            yield Counted(None, deck.total - 1)

    def _counted_by_total(self, place: int, stated: int) -> Iterator[Counted]:
        ends_above = bisect_left(self.ends, place)
        above = range(self.ends[ends_above - 1] if ends_above else 0, place)
        is_a_subtotal = self.totals > 1 and self._held(above) == stated != self.deck.total
        if not is_a_subtotal:
            yield from self._whole_deck(stated)
        if len(self.ends) > 1 and (self.totals > 1 or not self.is_strict):
            yield from map(self._counted, filter(self._held, (above, self._sections_below(place)[0])))

    def _counted_by_heading(self, place: int) -> Iterator[Counted]:
        """A heading may have others under it, and may count a leader that stands elsewhere, or leave it out."""
        below = self._sections_below(place)
        sections = list(filter(self._held, below)) or below[:1]
        yield from map(self._counted, sections)
        yield from (Counted(sections[0], self._held(sections[0]) + step) for step in self._leader_steps(sections[0]))
        yield from self._up_to_a_gap(sections[0])

    def _sections_below(self, place: int) -> list[range]:
        first = bisect_right(self.ends, place)
        return [range(place, end) for end in (*self.ends[first : first + _MOST_SECTIONS_UNDER_ONE], len(self.lines))]

    def _counted(self, section: range) -> Counted:
        return Counted(section, self._held(section))

    def _leader_steps(self, section: range) -> list[int]:
        catalog = self.deck.catalog
        leaders = [
            entry
            for entry in self.deck.entries
            if entry.role == "named" or leader_role(catalog).can_only_lead(entry.card)
        ]
        numbers = [self.lines[place].number for place in section]
        traits = self.lines[section[0]].reading.traits
        if any(entry.line in numbers for entry in leaders):
            return [-1]
        return [1] if traits and any(all(entry.card.has(f, str(v)) for f, v in traits) for entry in leaders) else []

    def _up_to_a_gap(self, section: range) -> Iterator[Counted]:
        for place in section:
            if self.lines[place].reading.kind == "blank" and self._held(range(section[0], place)):
                yield self._counted(range(section[0], place))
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
        _prefer_the_usual_size(catalog, lines)
    _ask_for_missing_counts(catalog, lines)


def _keep_what_adds_up(lines: list[ReadLine], decks: list[tuple[ReadingChoices, Deck]]) -> None:
    forks = ambiguous_indexes(lines)
    if any(deck.may_hold_more for _, deck in decks) or not any(line.reading.stated for line in lines):
        return

    def right_sums(picks: ReadingChoices, deck: Deck) -> set[int]:
        taken = [line.decided("", line.readings[picks.get(place, 0)]) for place, line in enumerate(lines)]
        return {own.place for own in sums_in(taken, deck, is_strict=True) if own.is_right and own.place not in forks}

    scored = [(picks, right_sums(picks, deck)) for picks, deck in decks]
    every_right = set.union(*(right for _, right in scored))
    best = [picks for picks, right in scored if right == every_right]
    for place in forks if best else ():
        kept = sorted({picks[place] for picks in best})
        if len(kept) < len(lines[place].readings):
            lines[place] = lines[place].decided("stated-total", *(lines[place].readings[pick] for pick in kept))


def _drop_what_changes_nothing(catalog: Catalog, lines: list[ReadLine]) -> None:
    for place in ambiguous_indexes(lines):
        line = lines[place]
        combinations = list(all_reading_choices(lines) or ())
        others = [picks for picks in combinations if picks[place] == 0]
        outcomes: dict[object, int] = {}
        for pick in range(len(line.readings)):
            decks = (assemble(catalog, lines, {**picks, place: pick}) for picks in others[:1] + others[-1:])
            outcomes.setdefault(tuple((deck.entries, deck.unread) for deck in decks), pick)
        lines[place] = line.decided(line.rule, *(line.readings[pick] for pick in outcomes.values()))


def _prefer_the_usual_size(catalog: Catalog, lines: list[ReadLine]) -> None:
    """This decides nothing, but the deck that is shown should be the one most likely meant."""
    size = catalog.game.usual_size
    fitting = next(
        (picks for picks in all_reading_choices(lines) or () if assemble(catalog, lines, picks).total == size), {}
    )
    # After a mere gap, the cards are still likelier to be in the deck.
    for place, pick in ((place, pick) for place, pick in fitting.items() if lines[place].rule != LAST_BLOCK):
        readings = lines[place].readings
        lines[place] = lines[place].decided(lines[place].rule, readings[pick], *readings[:pick], *readings[pick + 1 :])


def _ordinary_items(catalog: Catalog, lines: Sequence[ReadLine]) -> dict[int, Item]:
    """By their places, the lines of one card that is not the leader."""
    alone = {place: line.reading.items[0] for place, line in enumerate(lines) if len(line.reading.items) == 1}
    return {
        place: item
        for place, item in alone.items()
        if item.role != "named" and not leader_role(catalog).can_only_lead(item.reference.card)
    }


def _ask_for_missing_counts(catalog: Catalog, lines: list[ReadLine]) -> None:
    """Where a section falls short and a line of it has lost its count, that line may hold the rest."""
    if not any(line.reading.stated for line in lines):
        return
    deck = assemble(catalog, lines)
    short = [own for own in sums_in(lines, deck) if not own.is_right and own.actual < own.stated.cards]
    ordinary = _ordinary_items(catalog, lines) if short else {}
    if 2 * sum(bool(item.count_style) for item in ordinary.values()) <= len(ordinary):
        return
    for own in short:
        uncounted = [
            place
            for place, item in ordinary.items()
            if not item.count_style and (not own.covers or place in own.covers)
        ]
        for place in (place for place in uncounted if len(lines[place].readings) == 1):
            reading = lines[place].reading
            rest = reading.with_items(copies=1 + own.stated.cards - own.actual)
            lines[place] = lines[place].decided("missing-count", reading, rest)
