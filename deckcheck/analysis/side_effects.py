"""What a plan does to the figures that the tuner was not working for."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from deckcheck.analysis.goals import goal_result
from deckcheck.errors import DeckcheckError
from deckcheck.odds.answers import chance_json
from deckcheck.odds.counting import Budget
from deckcheck.odds.goals import Goal
from deckcheck.odds.pile import Pile
from deckcheck.phrases import percent
from deckcheck.tuning.figures import PileMean
from deckcheck.tuning.job import TuneJob

_STEPS_FOR_A_FIGURE = 300_000
_LOSS_WORTH_SAYING, _GAIN_WORTH_SAYING = 0.001, 0.01


class SideEffect(NamedTuple):
    """A plan's effect on another goal, a usual question or a mean."""

    figure: Goal | PileMean
    before: Fraction
    after: Fraction

    @property
    def loss(self) -> float:
        """How much worse the figure is, as a chance. A gain is below 0."""
        rise = float(self.after - self.before)
        if isinstance(self.figure, PileMean):
            return self.figure.loss_for(rise)
        return rise if self.figure.is_unwanted else -rise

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
            "before": chance_json(self.before),
            "after": chance_json(self.after),
            "is_chance": isinstance(self.figure, Goal) or self.figure.is_chance,
            "worse": self.is_loss,
            "met": self._meets_floor(self.after),
        }

    def _meets_floor(self, chance: Fraction) -> bool | None:
        return self.figure.is_met_by(chance) if isinstance(self.figure, Goal) else None


class SideEffects:
    def __init__(self, job: TuneJob) -> None:
        self._job = job

    def of(self, pile: Pile) -> list[SideEffect]:
        """The figures that differ between the job's pile and this one, the greatest loss first."""
        effects = [SideEffect(mean, mean.of(self._job.pile), mean.of(pile)) for mean in self._job.means]
        for goal, before in self._chances_before:
            with suppress(DeckcheckError):
                effects.append(SideEffect(goal, before, goal.chance(pile, Budget(_STEPS_FOR_A_FIGURE))))
        return sorted((effect for effect in effects if effect.before != effect.after), key=lambda effect: -effect.loss)

    @cached_property
    def _chances_before(self) -> list[tuple[Goal, Fraction]]:
        """Each other goal that can be answered quickly, with its chance."""
        chances = []
        for goal in self._job.others:
            with suppress(DeckcheckError):
                chances.append((goal, goal.chance(self._job.pile, Budget(_STEPS_FOR_A_FIGURE))))
        return chances


def harm_of(effects: Iterable[SideEffect]) -> float:
    """The losses, added up."""
    return sum(max(effect.loss, 0) for effect in effects)
