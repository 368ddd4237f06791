"""What a plan does to the figures that the tuner was not working for: other goals, usual questions and means."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np

from deckcheck.cards.card import Card
from deckcheck.errors import DeckcheckError
from deckcheck.odds.answers import chance_json, fraction_text
from deckcheck.odds.counting import Budget
from deckcheck.odds.enumeration import Array
from deckcheck.odds.goals import Goal, goal_result
from deckcheck.odds.pile import Pile
from deckcheck.odds.support import battle_rules, misses_for
from deckcheck.phrases import percent

_STEPS_FOR_A_FIGURE = 300_000
_LOSS_WORTH_SAYING, _GAIN_WORTH_SAYING = 0.001, 0.01


class PileMean(NamedTuple):
    """The mean over the pile of what `value_of` gives for a card: a chance, or else a number of support points."""

    name: str
    value_of: Callable[[Card], int]
    is_chance: bool
    is_unwanted: bool

    def of(self, pile: Pile) -> Fraction:
        return Fraction(sum(row.copies * self.value_of(row.card) for row in pile.rows), pile.size)


def pile_means(pile: Pile) -> list[PileMean]:
    """The mean support and the leader's miss rate, in a game that has them."""
    game = pile.catalog.game
    if not game.battle or not pile.size:
        return []
    support = battle_rules(pile).support
    means = [PileMean("Mean support", lambda card: card.number(support), is_chance=False, is_unwanted=False)]
    if pile.leader:
        name = f"The {game.leader_word}'s support miss rate"
        means.append(PileMean(name, misses_for(pile, pile.leader), is_chance=True, is_unwanted=True))
    return means


class SideEffect(NamedTuple):
    """A plan's effect on another goal, a usual question or a mean."""

    figure: Goal | PileMean
    before: Fraction
    after: Fraction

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
        if figure.is_chance:
            return f"{percent(self.before)} -> {percent(self.after)}  {figure.name}"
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
        if _is_chance(self.figure):
            return chance_json(value)
        return {"fraction": fraction_text(value), "mean": float(value)}

    def _meets_floor(self, chance: Fraction) -> bool | None:
        return self.figure.is_met_by(chance) if isinstance(self.figure, Goal) else None


class SideEffects:
    def __init__(self, pile: Pile, goals: Sequence[Goal], means: Sequence[PileMean]) -> None:
        self._pile, self._goals, self._means = pile, goals, means

    def of(self, pile: Pile) -> list[SideEffect]:
        """The figures that differ between the deck's pile and this one, the greatest loss first."""
        effects = [SideEffect(mean, mean.of(self._pile), mean.of(pile)) for mean in self._means]
        for goal, before in self._chances_before:
            with suppress(DeckcheckError):
                effects.append(SideEffect(goal, before, goal.chance(pile, Budget(_STEPS_FOR_A_FIGURE))))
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
    """As a chance. A point of support counts as a percentage point."""
    size = 1 if _is_chance(figure) else 0.01
    return size if figure.is_unwanted else -size


def _is_chance(figure: Goal | PileMean) -> bool:
    return isinstance(figure, Goal) or figure.is_chance
