"""Each unit's line: its base cards, the cards that promote it, and how soon a player has both."""

from __future__ import annotations

from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

from deckcheck.cards.card import Card, Value
from deckcheck.cards.game import Promotion
from deckcheck.cards.query.filters import Compare, Filter, Joined, Not
from deckcheck.errors import DeckcheckError
from deckcheck.odds.conditions import Condition, Logic, Term, Test
from deckcheck.odds.deal import Settings
from deckcheck.odds.default_goal import Mulligan
from deckcheck.odds.goals import Goal
from deckcheck.odds.pile import Pile, PileRow, copies_of


class UnitLine(NamedTuple):
    """`bases` counts the leader too. `chance` is that of having seen a card of each sort that can be played by `turn`.

    Both are None for a line that lacks one sort.
    """

    unit: str
    bases: int
    promotions: int
    turn: int | None = None
    chance: Fraction | None = None

    @property
    def lacks_base(self) -> bool:
        return bool(self.promotions and not self.bases)

    def to_json(self) -> dict[str, object]:
        chance = None if self.chance is None else float(self.chance)
        counts = {"bases": self.bases, "promotions": self.promotions}
        return {"unit": self.unit, **counts, "turn": self.turn, "probability": chance}


class _Cards(NamedTuple):
    bases: list[PileRow]
    promotions: list[PileRow]


def unit_lines(pile: Pile, mulligan: Mulligan) -> list[UnitLine]:
    """The line of each unit: the leader's first, and then the largest. Empty in a game without promotions."""
    rules = pile.catalog.game.promotion
    if not rules:
        return []
    lines = [_line(pile, rules, unit, cards, mulligan) for unit, cards in _by_unit(pile, rules).items()]
    leaders = pile.leader.values(rules.unit) or () if pile.leader else ()
    return sorted(lines, key=lambda line: (line.unit not in leaders, -line.bases - line.promotions, line.unit))


def costs_paid(pile: Pile, rules: Promotion) -> dict[Card, tuple[Value, ...]]:
    """The lower cost of each card that has one, and a base card in the deck to promote."""
    lines = (cards for cards in _by_unit(pile, rules).values() if cards.bases)
    return {row.card: row.card.values(rules.field) or () for cards in lines for row in cards.promotions}


def _by_unit(pile: Pile, rules: Promotion) -> dict[str, _Cards]:
    units: dict[str, _Cards] = defaultdict(lambda: _Cards([], []))
    leader_rows = [PileRow(pile.leader, 1)] if pile.leader else []
    for row in (*leader_rows, *pile.rows):
        for unit in map(str, row.card.values(rules.unit) or ()):
            (units[unit].promotions if row.card.values(rules.field) else units[unit].bases).append(row)
    return units


def _line(pile: Pile, rules: Promotion, unit: str, cards: _Cards, mulligan: Mulligan) -> UnitLine:
    line = UnitLine(unit, copies_of(cards.bases), copies_of(cards.promotions))
    base_costs, promotion_costs = _numbers(cards.bases, rules.cost), _numbers(cards.promotions, rules.field)
    if not base_costs or not promotion_costs:
        return line
    is_in_play = any(pile.is_leader(row.card) for row in cards.bases)
    # A base card is played on one turn, and promoted on a later one.
    turn = max(min(promotion_costs), 1 if is_in_play else min(base_costs) + 1)
    of_unit = Compare(rules.unit, "=", unit)
    condition: Condition = _seen("promotion", of_unit, Compare(rules.field, "<=", turn))
    if not is_in_play:
        base = _seen("base", of_unit, Not(Compare(rules.field, ">=", 0)), Compare(rules.cost, "<", turn))
        condition = Logic("and", (base, condition))
    try:
        return line._replace(turn=turn, chance=mulligan.chance_of(Goal(unit, condition, None, Settings(turn)), pile))
    except DeckcheckError:
        # The pile is too small, or some of it is unknown.
        return line._replace(turn=turn)


def _numbers(rows: list[PileRow], field: str) -> list[int]:
    return [value for row in rows for value in row.card.values(field) or () if isinstance(value, int)]


def _seen(name: str, *tests: Filter) -> Test:
    return Test(Term(name, Joined(tests)))
