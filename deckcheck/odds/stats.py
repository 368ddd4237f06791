"""A deck's curves and counts, as its game's data asks for them."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from deckcheck.cards.card import Value
from deckcheck.cards.game import Stat
from deckcheck.cards.query.filters import Filter
from deckcheck.cards.query.parser import game_filter
from deckcheck.odds.pile import Pile, PileRow, copies_of
from deckcheck.odds.promotions import costs_paid

UNKNOWN = "unknown"
_LONGEST_CURVE = 10


class Chart(NamedTuple):
    name: str
    field: str
    counts: dict[Value, int]


class Figure(NamedTuple):
    """One number about the pile. `value` is None when it depends on something unknown, and `share` is of the pile."""

    name: str
    value: float | None
    share: float | None = None
    remark: str = ""


class _Matches(NamedTuple):
    """The rows that a statistic is about, and how many more cards it might be about."""

    rows: list[PileRow]
    unknown: int


class PileStats(NamedTuple):
    """`repeats` has the names of the charts and figures that say no more than an earlier one."""

    charts: list[Chart]
    figures: list[Figure]
    repeats: set[str]

    def without_repeats(self) -> PileStats:
        charts = [chart for chart in self.charts if chart.name not in self.repeats]
        return PileStats(charts, [figure for figure in self.figures if figure.name not in self.repeats], set())


def deck_stats(pile: Pile) -> PileStats:
    """The charts and the figures that the game lists; by default, a chart of each field that has a column."""
    game = pile.catalog.game
    usual = [Stat(name=field, kind="chart", field=field) for field in game.fields_with("column")]
    found = PileStats([], [], set())
    said: list[object] = []
    for index, stat in enumerate(game.stats or usual):
        wanted = game_filter(pile.catalog, stat.of, "stats", index, "of")
        if wanted.uses_leader and not pile.leader:
            found.figures.append(Figure(stat.name, None, remark=f"needs the {game.leader_word}"))
            continue
        matches = _matches(pile, wanted, stat.field)
        if stat.kind in ("chart", "paid"):
            found.charts.append(_chart(stat, pile, matches))
            says: object = (stat.field, found.charts[-1].counts)
        else:
            found.figures.append(_figure(stat, pile, matches))
            says = (stat.kind, stat.field, matches)
        if says in said and matches.rows:
            found.repeats.add(stat.name)
        said.append(says)
    return found


def _matches(pile: Pile, wanted: Filter, field: str) -> _Matches:
    rows, unknown = [], 0
    for row in pile.rows:
        match = wanted.matches(row.card, pile.leader)
        if match is None or (match and field and row.card.values(field) is None):
            unknown += row.copies
        elif match:
            rows.append(row)
    return _Matches(rows, unknown)


def _chart(stat: Stat, pile: Pile, matches: _Matches) -> Chart:
    promotion = pile.catalog.game.promotion
    paid = costs_paid(pile, promotion) if promotion and stat.kind == "paid" else {}
    counts: Counter[Value] = Counter()
    for row in matches.rows:
        values = (row.card.name,) if stat.field == "name" else paid.get(row.card) or row.card.values(stat.field)
        for value in values or ():
            counts[value] += row.copies
    bars = {value: counts[value] for value in _bar_order(counts)}
    if matches.unknown:
        bars[UNKNOWN] = matches.unknown
    return Chart(stat.name, stat.field, bars)


def _bar_order(counts: Counter[Value]) -> list[Value]:
    """Numbers in order, with the gaps of a short curve; and then words, the commonest first."""
    numbers = sorted(value for value in counts if isinstance(value, int))
    if numbers and numbers[-1] - numbers[0] < _LONGEST_CURVE:
        numbers = list(range(numbers[0], numbers[-1] + 1))
    return [*numbers, *(value for value, _ in counts.most_common() if isinstance(value, str))]


def _figure(stat: Stat, pile: Pile, matches: _Matches) -> Figure:
    if matches.unknown:
        return Figure(stat.name, None, remark=UNKNOWN)
    if stat.kind == "count":
        count = copies_of(matches.rows)
        return Figure(stat.name, count, count / pile.size if pile.size else None)
    total = sum(row.copies * row.card.number(stat.field) for row in matches.rows)
    with_x = copies_of(row for row in matches.rows if row.card.has(stat.field, "X"))
    figure = Figure(stat.name, total, remark=f"leaving out {with_x} with an X" if with_x else "")
    return figure if stat.kind == "sum" else _as_mean(figure, stat, pile, matches.rows)


def _as_mean(total: Figure, stat: Stat, pile: Pile, rows: list[PileRow]) -> Figure:
    """The total, divided among the cards that have a number."""
    count = copies_of(row for row in rows if row.card.values(stat.field) and not row.card.has(stat.field, "X"))
    if total.value is None or not count:
        return Figure(stat.name, None, remark=total.remark or "no values")
    remarks = [total.remark] if total.remark else []
    battle = pile.catalog.game.battle
    if battle and stat.field == battle.support:
        remarks.insert(0, "as printed; a miss gives 0")
    return Figure(stat.name, total.value / count, remark=", ".join(remarks))
