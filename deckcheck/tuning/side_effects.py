"""What a plan does to the figures that the tuner was not working for: other goals, usual questions and means."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property, partial
from typing import Literal, NamedTuple

import numpy as np

from deckcheck.cards.card import Card, Value
from deckcheck.errors import DeckcheckError
from deckcheck.odds.answers import chance_json, fraction_text
from deckcheck.odds.counting import Budget
from deckcheck.odds.enumeration import Array
from deckcheck.odds.goals import Goal, goal_result
from deckcheck.odds.pile import Pile
from deckcheck.odds.support import battle_rules, misses_for
from deckcheck.phrases import percent

_STEPS_FOR_A_FIGURE = 300_000
# As chances: to lose a point of the mean support, and to lose all the cards of a role.
_A_POINT_OF_SUPPORT, _A_WHOLE_ROLE = 0.01, 0.2
ROLES = "does"
_LOSS_WORTH_SAYING, _GAIN_WORTH_SAYING = 0.001, 0.01


class PileMean(NamedTuple):
    """The mean over the pile of what `value_of` gives for a card. `loss_per_rise` turns that into a chance lost."""

    name: str
    value_of: Callable[[Card], int]
    unit: Literal["chance", "points", "cards"]
    loss_per_rise: float

    @property
    def is_unwanted(self) -> bool:
        return self.loss_per_rise > 0

    def of(self, pile: Pile) -> Fraction:
        return Fraction(sum(row.copies * self.value_of(row.card) for row in pile.rows), pile.size)


def pile_means(pile: Pile) -> list[PileMean]:
    """The mean support, the leader's miss rate and the share of each role, in a game that has them."""
    game = pile.catalog.game
    if not game.battle or not pile.size:
        return []
    support = battle_rules(pile).support
    means = [PileMean("Mean support", lambda card: card.number(support), "points", -_A_POINT_OF_SUPPORT)]
    if pile.leader:
        means.append(
            PileMean(f"The {game.leader_word}'s support miss rate", misses_for(pile, pile.leader), "chance", 1)
        )
    return [*means, *_roles(pile)]


def _roles(pile: Pile) -> Iterator[PileMean]:
    if ROLES not in pile.catalog.game.fields:
        return
    for role, copies in Counter(
        role for row in pile.rows for role in (row.card.values(ROLES) or ()) * row.copies
    ).items():
        loss_per_rise = -_A_WHOLE_ROLE * pile.size / copies
        yield PileMean(f"Cards with {ROLES}:{role}", partial(_has_role, role), "cards", loss_per_rise)


def _has_role(role: Value, card: Card) -> bool:
    return role in (card.values(ROLES) or ())


class SideEffect(NamedTuple):
    """A plan's effect on another goal, a usual question or a mean."""

    figure: Goal | PileMean
    before: Fraction
    after: Fraction
    pile_size: int

    @property
    def rise(self) -> float:
        return float(self.after - self.before)

    @property
    def loss(self) -> float:
        """How much worse the figure is, as a chance. A gain is below 0."""
        return self.rise * _loss_per_rise(self.figure)

    @property
    def is_loss(self) -> bool:
        return (self.after > self.before) == self.figure.is_unwanted

    @property
    def matters(self) -> bool:
        crosses_floor = self._meets_floor(self.before) != self._meets_floor(self.after)
        return crosses_floor or self.loss >= _LOSS_WORTH_SAYING or -self.loss >= _GAIN_WORTH_SAYING

    @property
    def in_words(self) -> str:
        figure = self.figure
        if isinstance(figure, Goal):
            before, after = goal_result(figure, self.before), goal_result(figure, self.after)
            return f"{after.change_from(before)}  {figure.title}"
        if figure.unit == "chance":
            return f"{percent(self.before)} -> {percent(self.after)}  {figure.name}"
        if figure.unit == "cards":
            return f"{self.before * self.pile_size} -> {self.after * self.pile_size}  {figure.name}"
        return f"{float(self.before):.1f} -> {float(self.after):.1f}  {figure.name}"

    def to_json(self) -> dict[str, object]:
        return {
            "name": self.figure.name,
            "before": self._value_json(self.before),
            "after": self._value_json(self.after),
            "worse": self.is_loss,
            "met": self._meets_floor(self.after),
        }

    def _value_json(self, value: Fraction) -> dict[str, object]:
        if isinstance(self.figure, Goal) or self.figure.unit == "chance":
            return chance_json(value)
        if self.figure.unit == "cards":
            return {"cards": int(value * self.pile_size)}
        return {"fraction": fraction_text(value), "mean": float(value)}

    def _meets_floor(self, chance: Fraction) -> bool | None:
        return self.figure.is_met_by(chance) if isinstance(self.figure, Goal) else None


class SideEffects:
    def __init__(self, pile: Pile, goals: Sequence[Goal], means: Sequence[PileMean]) -> None:
        self._pile, self._goals, self._means = pile, goals, means

    def of(self, pile: Pile) -> list[SideEffect]:
        """The figures that differ between the deck's pile and this one, the greatest loss first."""
        effects = [SideEffect(mean, mean.of(self._pile), mean.of(pile), pile.size) for mean in self._means]
        for goal, before in self._chances_before:
            with suppress(DeckcheckError):
                effects.append(SideEffect(goal, before, goal.chance(pile, Budget(_STEPS_FOR_A_FIGURE)), pile.size))
        return sorted((effect for effect in effects if effect.before != effect.after), key=lambda effect: -effect.loss)

    @cached_property
    def _chances_before(self) -> list[tuple[Goal, Fraction]]:
        """Each other goal that can be answered quickly, with its chance."""
        chances = []
        for goal in self._goals:
            with suppress(DeckcheckError):
                chances.append((goal, goal.chance(self._pile, Budget(_STEPS_FOR_A_FIGURE))))
        return chances


def harm_of(rises: Iterable[tuple[Goal | PileMean, float | Array]]) -> Array:
    """What the figures lose, added up, for one plan or for an array of them. A gain makes up for nothing."""
    return sum((np.maximum(rise * _loss_per_rise(figure), 0) for figure, rise in rises), np.zeros(()))


def _loss_per_rise(figure: Goal | PileMean) -> float:
    if isinstance(figure, PileMean):
        return figure.loss_per_rise
    return 1 if figure.is_unwanted else -1
