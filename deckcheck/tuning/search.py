"""The best plan for each number of swaps.

All the changes that could be best are listed and scored in floats, and the leaders are then made exact. Where they are
too many, only the neighbours of the best smaller changes are, and the plan is not proven. Where even that is dear,
some numbers of swaps are passed over.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from math import inf
from typing import NamedTuple

import numpy as np

from deckcheck.odds.enumeration import Array
from deckcheck.tuning.changes import TooManyError, all_changes, neighbours
from deckcheck.tuning.job import TOLERANCE, TuneJob, raised_goal, score_of
from deckcheck.tuning.kinds import Kinds
from deckcheck.tuning.limits import Limits
from deckcheck.tuning.plans import Plan, Planner
from deckcheck.tuning.ranking import Ranking

# A few seconds' work, for all the proofs together; and a fraction of a second's, for each size that is not proven.
USUAL_EFFORT = 3_000_000_000
_SHARE_OF_A_GUESS = 20
_FEW_KINDS = 4
_NEARLY_CERTAIN = Fraction(99_999, 100_000)
_PROMISING, _FEWEST_TRIED, _MOST_TIES, _MOST_CHECKS = 24, 8, 12, 5_000


class SearchResult(NamedTuple):
    """`before` is the deck as it is. The search `is_complete` if no plan within its swaps beats the last."""

    before: Plan
    plans: list[Plan]
    is_met: bool
    is_complete: bool
    meets_requirements: bool
    # The score of the deck as it is, or None if that does not meet the requirements.
    to_beat: Fraction | None


class Search:
    def __init__(self, job: TuneJob, effort: int = USUAL_EFFORT) -> None:
        self._job, self._effort, self._effort_left = job, effort, effort
        chances = tuple(goal.chance(job.pile) for goal in job.goals)
        self._before = Plan((), (), job.pile, chances, score_of(job.goals, chances))
        limits = Limits(job.deck, job.format, job.pile.leader)
        self.kinds = Kinds(job, limits)
        self._planner = Planner(job, self.kinds, limits)
        self._promising = np.zeros((1, len(self.kinds.all)), np.int16)
        self._is_complete = True
        self._as_it_is = self._before.score if self.kinds.meet_requirements(self._promising)[0] else None
        self._to_beat = self._as_it_is

    @property
    def may_be_long(self) -> bool:
        return len(self.kinds.all) > _FEW_KINDS

    def run(self, on_size: Callable[[], None] = lambda: None) -> SearchResult:
        """`on_size` is called as each number of swaps is done."""
        plans = []
        # The guesses together get as much effort as the proofs: half at once, and the rest size by size.
        credit = self._effort // 2
        for swaps in range(1, self._job.swaps + 1):
            if self._is_done():
                break
            credit += self._effort // (2 * self._job.swaps)
            if credit > 0 or swaps == self._job.swaps:
                is_a_guess = not self._is_complete
                ranking = self._ranking(swaps)
                if plan := ranking and self._best_of(ranking):
                    plans.append(plan._replace(proven=self._is_complete))
                credit -= ranking.cells if ranking and is_a_guess else 0
            else:
                self._pass_over(swaps)
            on_size()
        is_met = self._to_beat is not None and self._to_beat >= 0
        return SearchResult(self._before, plans, is_met, self._is_complete, self._to_beat is not None, self._as_it_is)

    def _is_done(self) -> bool:
        certain = 1 if self._is_complete else _NEARLY_CERTAIN
        enough = 0 if raised_goal(self._job.goals) is None else certain
        return self._to_beat is not None and self._to_beat >= enough

    def _pass_over(self, swaps: int) -> None:
        """Go one swap further by the likeliest changes, and score none."""
        changes = self.kinds.likeliest_first(neighbours(self.kinds, self._promising[:_FEWEST_TRIED], swaps))
        allowed = changes[self.kinds.within_totals(changes)]
        if len(allowed):
            self._promising = allowed[:_PROMISING]

    def _ranking(self, swaps: int) -> Ranking | None:
        """The changes of so many swaps: all of them while the effort lasts, and after that only the likeliest."""
        if self._is_complete:
            with suppress(TooManyError):
                ranking = self._ranked(all_changes(self.kinds, swaps))
                if not ranking or ranking.cells <= self._effort_left:
                    return self._started(ranking)
        self._is_complete = False
        self._effort_left = self._effort // _SHARE_OF_A_GUESS
        ranking = self._ranked(self.kinds.likeliest_first(neighbours(self.kinds, self._promising, swaps)))
        if ranking and ranking.cells > self._effort_left:
            affordable = max(len(ranking.changes) * self._effort_left // ranking.cells, _FEWEST_TRIED)
            ranking = self._ranked(ranking.changes[:affordable])
        return self._started(ranking)

    def _ranked(self, changes: Array) -> Ranking | None:
        """A ranking of those changes that keep the totals and meet the requirements; None if there are none."""
        allowed = changes[self.kinds.within_totals(changes)]
        wanted = allowed[self.kinds.meet_requirements(allowed)]
        if len(wanted):
            return Ranking(self._job, self.kinds, wanted)
        # More swaps may yet lead from these to a deck that will do.
        if len(allowed):
            self._promising = allowed[:_PROMISING]
        elif len(changes):
            self._promising = changes[:_PROMISING]
        return None

    def _started(self, ranking: Ranking | None) -> Ranking | None:
        if ranking:
            ranking.start(ties_by=self._planner.new_copies(ranking.changes))
            self._promising = ranking.changes[ranking.order[:_PROMISING]]
        return ranking

    def _best_of(self, ranking: Ranking) -> Plan | None:
        """The ranking's best plan, if it beats all the smaller plans."""
        best: tuple[Plan, Array] | None = None
        ties = 0
        for _ in range(_MOST_CHECKS):
            to_beat = -inf if self._to_beat is None else float(self._to_beat)
            found = ranking.next_from(to_beat - 2 * TOLERANCE, self._effort_left)
            if not found or ties > _MOST_TIES:
                break
            change, estimate = found
            is_a_tie = estimate < to_beat + 2 * TOLERANCE
            plan = self._planner.plan_for(change)
            ties += is_a_tie
            if not plan:
                self._is_complete &= self.kinds.sees_every_rule or is_a_tie
            elif self._to_beat is None or plan.score > self._to_beat:
                best, self._to_beat = (plan, change), plan.score
        else:
            self._is_complete = False
        self._is_complete &= not ranking.is_cut_short
        self._effort_left -= ranking.cells
        return best and self._planner.with_alternatives(*best)
