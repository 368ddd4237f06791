"""Whether a pilot keeps a hand."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from deckcheck.odds.conditions import Condition, parse_condition
from deckcheck.odds.deal import Settings
from deckcheck.odds.default_goal import Mulligan, default_mulligan
from deckcheck.odds.pile import Pile
from deckcheck.odds.question import ANY, Formula, Question


class KeepRule:
    """A condition, for one hand of the pile at a time. Without one, every hand is kept."""

    def __init__(self, pile: Pile, condition: Condition | None) -> None:
        question = Question(pile, condition) if condition else None
        self._formula: Formula = question.goal if question else True
        self._weights: dict[str, tuple[int, ...]] = {}
        self._nothing: tuple[int, ...] = ()
        if question:
            for row, group in zip(pile.rows, question.group_of_row, strict=True):
                self._weights.setdefault(row.card.id, question.groups[group].weights)
            self._nothing = (0,) * len(question.groups[0].weights)

    def keeps(self, card_ids: Iterable[str]) -> bool:
        if isinstance(self._formula, bool):
            return self._formula
        columns = zip(self._nothing, *map(self._weights.__getitem__, card_ids), strict=True)
        return _holds(self._formula, list(map(sum, columns)))


def _holds(formula: Formula, totals: Sequence[int]) -> bool:
    if formula[0] < 0:
        members = (_holds(member, totals) for member in formula[1])
        return any(members) if formula[0] == ANY else all(members)
    column, need, is_positive = formula
    return bool((totals[column] >= need) == is_positive)


def mulligan_for(pile: Pile, settings: Settings) -> Mulligan:
    """The user's keep rule, or else the one that serves the deck's default goal."""
    if settings.keep:
        return Mulligan(keep=parse_condition(settings.keep, pile, turn=settings.turn))
    return default_mulligan(pile, settings)
