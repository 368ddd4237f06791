"""A deck's curves and counts, as its game's data asks for them."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from deckcheck.cards.card import Value
from deckcheck.cards.game import Stat
from deckcheck.cards.query.filters import Filter
from deckcheck.cards.query.parser import game_filter
from deckcheck.odds.pile import Pile, PileRow

UNKNOWN = "unknown"


class Chart(NamedTuple):
    name: str
    field: str
    counts: dict[Value, int]


class Figure(NamedTuple):
    """`value` is None when it depends on something unknown. `share` is of the pile."""

    name: str
    value: float | None
    share: float | None = None
    remark: str = ""


def deck_stats(pile: Pile) -> tuple[list[Chart], list[Figure]]:
    game = pile.catalog.game
    usual = [Stat(name=field, kind="chart", field=field) for field in game.fields_with("column")]
    charts, figures = [], []
    for index, stat in enumerate(game.stats or usual):
        wanted = game_filter(pile.catalog, stat.of, "stats", index, "of")
        if wanted.uses_leader and not pile.leader:
            figures.append(Figure(stat.name, None, remark=f"needs the {game.leader_word}"))
        elif stat.kind == "chart":
            charts.append(_chart(stat, *_picked(pile, wanted, stat.field)))
        else:
            figure = _figure(stat, pile.size, *_picked(pile, wanted, stat.field))
            if game.battle and (stat.kind, stat.field) == ("mean", game.battle.support) and figure.value is not None:
                figure = figure._replace(remark=", ".join(filter(None, ("as printed; a miss gives 0", figure.remark))))
            figures.append(figure)
    return charts, figures


def _picked(pile: Pile, wanted: Filter, field: str) -> tuple[list[PileRow], int]:
    """The rows that match, and how many more cards might."""
    rows, open_ = [], 0
    for row in pile.rows:
        match = wanted.matches(row.card, pile.leader)
        if match is None or (match and field and row.card.values(field) is None):
            open_ += row.copies
        elif match:
            rows.append(row)
    return rows, open_


def _chart(stat: Stat, rows: list[PileRow], open_: int) -> Chart:
    counts: Counter[Value] = Counter()
    for card, copies, _ in rows:
        for value in (card.name,) if stat.field == "name" else card.values(stat.field) or ():
            counts[value] += copies
    numbers = sorted(value for value in counts if isinstance(value, int))
    # A curve shows its gaps.
    bars: list[Value] = [
        *(range(numbers[0], numbers[-1] + 1) if numbers and numbers[-1] - numbers[0] < 10 else numbers)
    ]
    bars += [value for value, _ in counts.most_common() if isinstance(value, str)]
    return Chart(stat.name, stat.field, {value: counts[value] for value in bars} | ({UNKNOWN: open_} if open_ else {}))


def _figure(stat: Stat, pile_size: int, rows: list[PileRow], open_: int) -> Figure:
    if open_:
        return Figure(stat.name, None, remark=UNKNOWN)
    count = sum(row.copies for row in rows)
    if stat.kind == "count":
        return Figure(stat.name, count, count / pile_size if pile_size else None)
    field = stat.field
    total = sum(row.copies * row.card.number(field) for row in rows)
    marked = sum(row.copies for row in rows if row.card.has(field, "X"))
    remark = f"leaving out {marked} with an X" if marked else ""
    if stat.kind == "sum":
        return Figure(stat.name, total, remark=remark)
    valued = sum(row.copies for row in rows if row.card.values(field)) - marked
    return Figure(stat.name, total / valued if valued else None, remark=remark or ("" if valued else "no values"))
