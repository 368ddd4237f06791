"""Which of a search's plans are worth showing, and which one to recommend."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

from deckcheck.cards.card import Card
from deckcheck.odds.counting import TooLargeError
from deckcheck.odds.goals import GoalResult, goal_result
from deckcheck.tuning.gentle import GENTLE_SLACK, GentleSearch
from deckcheck.tuning.job import TuneJob, seldom_playable
from deckcheck.tuning.plans import Plan
from deckcheck.tuning.search import SearchResult
from deckcheck.tuning.side_effects import SideEffect, SideEffects, harm_of

# What a gentler plan must save for it to be named.
_WORTH_NAMING = 0.01
# In points of the win rate: one point of chance that a Cipher class change comes on time, and the least gain.
_ON_TIME, _GAIN_WORTH_MAKING = 0.35, 1


class Shortlist:
    """`best` has the best plan for each number of swaps that makes a visible difference.

    `plans` are those, or with `gentle` the gentlest that are nearly as good.
    """

    def __init__(self, job: TuneJob, outcome: SearchResult, *, gentle: bool) -> None:
        self.job, self.outcome, self._is_gentle = job, outcome, gentle
        self._side_effects = SideEffects(job.pile, job.others, job.means)
        self.best = [self._gentlest(plan, slack=Fraction(0)) for plan in self._that_show(outcome.plans)]
        self.plans = self.best
        if gentle:
            gentlest = [self._gentlest(plan, GENTLE_SLACK) for plan in self.best]
            self.plans = self._that_show(_each_better_than_the_last(gentlest))

    def results(self, plan: Plan) -> list[GoalResult]:
        """The result of each of the job's goals after the plan."""
        return list(map(goal_result, self.job.goals, plan.chances))

    def side_effects(self, plan: Plan) -> list[SideEffect]:
        """The other figures that the plan changes, losses first."""
        return self._side_effects.of(plan.pile)

    def seldom_playable(self, plan: Plan) -> list[Card]:
        """The cards that the plan brings in though they can seldom be played."""
        return seldom_playable(self.job.pile, [step.card for step in plan.add])

    @cached_property
    def gentler(self) -> Plan | None:
        """The plan that --gentle would end on, if it loses clearly less than the last one here."""
        if self._is_gentle or not self.plans:
            return None
        best = self.plans[-1]
        gentle = self._gentlest(best, GENTLE_SLACK)
        does_less_harm = self._harm(best) - self._harm(gentle) >= _WORTH_NAMING
        is_safer = self._risks(gentle) < self._risks(best)
        return gentle if (does_less_harm or is_safer) and self._that_show([gentle]) else None

    def _risks(self, plan: Plan) -> tuple[int, int]:
        return len(self.texts_lost(plan)), len(self.seldom_playable(plan))

    def _harm(self, plan: Plan) -> float:
        harm, appraisal = harm_of((each.figure, each.rise) for each in self.side_effects(plan)), self.job.appraisal
        return float(harm) - appraisal.harm_per_worth * plan.worth_gained(appraisal)

    def texts_lost(self, plan: Plan) -> list[Card]:
        """The cards that the plan takes out though their text is not weighed."""
        return [step.card for step in plan.remove if self.job.appraisal.has_unweighed_text(step.card)]

    @property
    def most_promising(self) -> Plan | None:
        """Of plans that serve the game's own goal, the one that is expected to win most."""
        return max(self.plans, key=self.expected_gain, default=None)

    def is_promising(self, plan: Plan) -> bool:
        return self.expected_gain(plan) >= _GAIN_WORTH_MAKING

    def expected_gain(self, plan: Plan) -> float:
        return plan.worth_gained(self.job.appraisal) + _ON_TIME * 100 * float(plan.score - self.outcome.before.score)

    def _gentlest(self, plan: Plan, slack: Fraction) -> Plan:
        try:
            return self._gentle_search.gentlest(plan, slack)
        except TooLargeError:
            return plan

    @cached_property
    def _gentle_search(self) -> GentleSearch:
        return GentleSearch(self.job, self.outcome.to_beat)

    def _that_show(self, plans: Sequence[Plan]) -> list[Plan]:
        """The plans whose figures, as they are printed, differ from the last. One that --require needs stays too."""
        shown: list[Plan] = []
        for plan in plans:
            last = shown[-1] if shown else self.outcome.before
            is_needed = bool(self.job.required) and not shown
            if is_needed or self._as_printed(plan) != self._as_printed(last):
                shown.append(plan)
        return shown

    def _as_printed(self, plan: Plan) -> list[tuple[str, str]]:
        return [(result.figure, result.status) for result in self.results(plan)]


def _each_better_than_the_last(plans: Sequence[Plan]) -> list[Plan]:
    """The last plan, after those that have fewer swaps and a lower score."""
    kept: list[Plan] = []
    for plan in reversed(plans):
        if not kept or (plan.swaps < kept[0].swaps and plan.score < kept[0].score):
            kept.insert(0, plan)
    return kept
