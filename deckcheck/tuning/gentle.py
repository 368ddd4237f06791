"""Of the plans that serve the goals about as well as the best one, the one that costs the other figures least.

Few cards allow few plans, and then all are weighed. Otherwise the search starts from the best plan, and trades its
cards for others while that helps.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import product

import numpy as np

from deckcheck.errors import DeckcheckError
from deckcheck.odds.enumeration import Array, count_selections, selections
from deckcheck.odds.goals import Goal
from deckcheck.tuning.changes import distinct_rows
from deckcheck.tuning.job import TOLERANCE, TuneJob, scores_of
from deckcheck.tuning.kinds import Kinds, QuestionView, weighable
from deckcheck.tuning.limits import Limits
from deckcheck.tuning.plans import Plan, Planner
from deckcheck.tuning.scoring import Scorer
from deckcheck.tuning.side_effects import PileMean, harm_of

GENTLE_SLACK = Fraction(5, 1000)
_MOST_LISTED, _MOST_STEPS, _MOST_CHECKS = 5_000, 30, 200
# In cells of arrays, as the search counts its work: for one figure of one deck, and for one plan's whole search.
_DEAREST_FIGURE, _EFFORT = 1_000_000, 300_000_000


class _Chances:
    """One goal's chance after any change, in floats. Changes that look the same to it are worked out once."""

    def __init__(self, job: TuneJob, kinds: Kinds, goal: Goal, view: QuestionView) -> None:
        self._held, self._to_groups = kinds.held, view.to_groups
        held = kinds.held @ view.to_groups
        largest = held + np.minimum(kinds.can_join @ view.to_groups, job.swaps)
        self._scorer = Scorer(view.question, job.pile, goal.deal(job.pile), held[None, :], largest.tolist())
        self.cells_a_pile = self._scorer.cells_a_chance or self._scorer.cells_a_bound
        self._known: dict[bytes, float] = {}

    @property
    def cells_spent(self) -> int:
        return len(self._known) * self.cells_a_pile

    def cells_for(self, changes: Array) -> int:
        return len(distinct_rows(changes @ self._to_groups)[0]) * self.cells_a_pile

    def after(self, changes: Array) -> Array:
        sizes = (self._held + changes) @ self._to_groups
        firsts, pile_of = distinct_rows(sizes)
        piles = sizes[firsts]
        new = [pile for pile in piles if pile.tobytes() not in self._known]
        if new:
            score = self._scorer.chances if self._scorer.has_choice else self._scorer.bounds
            self._known.update(zip((pile.tobytes() for pile in new), score(np.array(new)).tolist(), strict=True))
        chances: Array = np.array([self._known[pile.tobytes()] for pile in piles])[pile_of]
        return chances


class GentleSearch:
    """`to_beat` is the score of the deck as it is, or None if that will not do."""

    def __init__(self, job: TuneJob, to_beat: Fraction | None) -> None:
        self._job, self._to_beat = job, to_beat
        others, limits = weighable(job), Limits(job.deck, job.format, job.pile.leader)
        self._kinds = kinds = Kinds(job, limits, others)
        self._planner = Planner(job, kinds, limits)
        self._goals = [_Chances(job, kinds, goal, view) for goal, view in zip(job.goals, kinds.goals, strict=True)]
        self._others: list[tuple[Goal, _Chances]] = []
        for goal, view in zip(others, kinds.others, strict=True):
            with suppress(DeckcheckError):
                chances = _Chances(job, kinds, goal, view)
                if chances.cells_a_pile <= _DEAREST_FIGURE:
                    self._others.append((goal, chances))
        self._unchanged = np.zeros((1, len(kinds.all)), np.int16)

    def gentlest(self, best: Plan, slack: Fraction) -> Plan:
        """The least harmful plan that has no more swaps than `best`, and gives up no more of its score than `slack`."""
        start = self._planner.change_for(best)
        if start is None:
            return best
        # A floor that the best plan meets is never given up, and one that it misses is missed by no more.
        least = max(best.score - slack, min(best.score, Fraction(0)))
        all_changes = self._all_changes(best.swaps)
        found = self._climb(start, least) if all_changes is None else self._best_of(all_changes, least)
        if not found:
            return best
        plan = self._planner.with_alternatives(*found)
        return plan._replace(proven=best.proven and plan.score == best.score)

    def _all_changes(self, swaps: int) -> Array | None:
        """Every change of up to so many swaps, or None if they are too many to weigh."""
        leaving, joining = self._kinds.can_leave.tolist(), self._kinds.can_join.tolist()
        sizes = range(1, swaps + 1)
        if sum(count_selections(leaving, size) * count_selections(joining, size) for size in sizes) > _MOST_LISTED:
            return None
        pairs = [selections(joining, size)[:, None] - selections(leaving, size)[None, :] for size in sizes]
        changes = np.concatenate([block.reshape(-1, len(leaving)) for block in pairs])
        return changes if self._is_affordable(changes, _EFFORT) else None

    def _climb(self, change: Array, least: Fraction) -> tuple[Plan, Array] | None:
        """The plan at which no trade of one of its cards for another helps, or at which the effort runs out."""
        found = self._best_of(change[None, :], least)
        spent = self._cells_spent()
        for _ in range(_MOST_STEPS):
            nearby = np.array([change, *self._trades(change)])
            if not self._is_affordable(nearby, _EFFORT - self._cells_spent() + spent):
                break
            found = self._best_of(nearby, least) or found
            if not found or (found[1] == change).all():
                break
            change = found[1]
        return found

    def _trades(self, change: Array) -> Iterator[Array]:
        """The change with other cards taken out, with others put in, or with a swap fewer."""
        one = np.eye(len(change), dtype=np.int16)
        outs, ins = np.flatnonzero(change < 0), np.flatnonzero(change > 0)
        for sign, kinds in ((-1, outs), (1, ins)):
            for kind in kinds:
                for copies in range(1, abs(change[kind]) + 1):
                    yield from change + sign * copies * (one - one[kind])
        for out, into in product(outs, ins):
            yield change + one[out] - one[into]

    def _cells_spent(self) -> int:
        return sum(chances.cells_spent for chances in self._goals)

    def _is_affordable(self, changes: Array, cells: int) -> bool:
        possible = self._possible(changes)
        return not len(possible) or sum(chances.cells_for(possible) for chances in self._goals) <= cells

    def _possible(self, changes: Array) -> Array:
        kinds = self._kinds
        in_reach = ((changes >= -kinds.can_leave) & (changes <= kinds.can_join)).all(axis=1) & changes.any(axis=1)
        changes = changes[in_reach]
        possible: Array = changes[kinds.within_totals(changes) & kinds.meet_requirements(changes)]
        return possible

    def _best_of(self, changes: Array, least: Fraction) -> tuple[Plan, Array] | None:
        """The gentlest legal one of the changes that score `least` or more. Of equals, it is the first."""
        changes = self._possible(changes)
        if not len(changes):
            return None
        scores = scores_of(self._job.goals, [chances.after(changes) for chances in self._goals])
        is_enough = scores >= float(least) - TOLERANCE
        if self._to_beat is not None:
            is_enough &= scores > float(self._to_beat) + TOLERANCE
        changes, scores = changes[is_enough], scores[is_enough]
        if not len(changes):
            return None
        for change in changes[self._order(changes, scores)[:_MOST_CHECKS]]:
            plan = self._planner.plan_for(change)
            if plan and plan.score >= least:
                return plan, change
        return None

    def _order(self, changes: Array, scores: Array) -> Array:
        """The changes' indexes, the one to prefer first."""
        joining, worth = np.maximum(changes, 0), self._planner.worth_gained(changes)
        harm = self._harm(changes) - self._job.appraisal.harm_per_worth * worth
        preferences = [
            np.maximum(-changes, 0) @ self._kinds.with_text,
            joining @ self._kinds.avoided,
            np.round(harm / TOLERANCE / 100),
            -np.round(scores / TOLERANCE),
            joining.sum(axis=1),
            -worth,
            self._planner.new_copies(changes),
        ]
        order: Array = np.lexsort(preferences[::-1])
        return order

    def _harm(self, changes: Array) -> Array:
        rises: list[tuple[Goal | PileMean, Array]] = []
        for goal, chances in self._others:
            rises.append((goal, chances.after(changes) - chances.after(self._unchanged)))
        for mean, values in zip(self._job.means, self._kinds.values.T, strict=True):
            rises.append((mean, changes @ values / self._job.pile.size))
        return np.broadcast_to(harm_of(rises), len(changes))
