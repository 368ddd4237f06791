"""Changes from the best downwards. A cheap bound orders them, and only those still in the race are scored."""

from __future__ import annotations

import heapq
from collections.abc import Sequence

import numpy as np

from deckcheck.odds.enumeration import Array
from deckcheck.tuning.changes import distinct_rows
from deckcheck.tuning.job import TOLERANCE, TuneJob, scores_of
from deckcheck.tuning.kinds import Kinds
from deckcheck.tuning.scoring import Scorer

_CELLS_A_BATCH, _LARGEST_BATCH = 5_000_000, 256


class _GoalChances:
    """One goal's chance for each change. Changes that look the same to it share the work."""

    def __init__(self, job: TuneJob, kinds: Kinds, goal_index: int, changes: Array) -> None:
        question, to_groups = kinds.goals[goal_index]
        sizes = (kinds.held + changes) @ to_groups
        firsts, self._pile_of = distinct_rows(sizes)
        self._piles = sizes[firsts]
        self.scorer = Scorer(question, job.pile, job.goals[goal_index].deal(job.pile), self._piles)
        self.cells = len(firsts) * self.scorer.cells_a_bound

    def bounds(self) -> Array:
        """For each change, a chance that it cannot beat."""
        self._known = self.scorer.bounds(self._piles)
        self._is_final = np.full(len(self._piles), not self.scorer.has_choice)
        bounds: Array = self._known[self._pile_of]
        return bounds

    def chances(self, indexes: Array) -> tuple[Array, int]:
        """The chances of the changes at these indexes, and the cells of work that they took."""
        piles = self._pile_of[indexes]
        new = np.unique(piles[~self._is_final[piles]])
        if len(new):
            self._known[new], self._is_final[new] = self.scorer.chances(self._piles[new]), True
        return self._known[piles], len(new) * self.scorer.cells_a_chance


class Ranking:
    """The changes of one size. `cells` is the work done so far, or due at `start`."""

    def __init__(self, job: TuneJob, kinds: Kinds, changes: Array) -> None:
        self._job, self.changes = job, changes
        self._columns = [_GoalChances(job, kinds, goal_index, changes) for goal_index in range(len(job.goals))]
        self.cells = sum(goal.cells for goal in self._columns)
        self.is_cut_short = False
        self._scored: list[tuple[float, int]] = []
        self._next = 0

    def start(self, ties_by: Array) -> None:
        """Order the changes by their bounds, and those with equal bounds by `ties_by`."""
        self._bounds = scores_of(self._job.goals, [goal.bounds() for goal in self._columns])
        self.order = np.lexsort([ties_by, -np.round(self._bounds / TOLERANCE)])

    def next_from(self, least: float, most_cells: int) -> tuple[Array, float] | None:
        """The best change not yet given, with its score, if that is `least` or more."""
        while self._next < len(self.order):
            best = -self._scored[0][0] * TOLERANCE if self._scored else -np.inf
            bound = self._bounds[self.order[self._next]]
            if bound < least or bound <= best + TOLERANCE:
                break
            if self.cells > most_cells and self._next:
                self.is_cut_short = True
                break
            self._score(self.order[self._next : self._next + self._batch_size()])
        if not self._scored or -self._scored[0][0] * TOLERANCE < least:
            return None
        steps, rank = heapq.heappop(self._scored)
        return self.changes[self.order[rank]], -steps * TOLERANCE

    def _batch_size(self) -> int:
        cells = sum(goal.scorer.cells_a_chance for goal in self._columns)
        return max(1, min(_CELLS_A_BATCH // max(cells, 1), _LARGEST_BATCH, self._next + 4))

    def _score(self, indexes: Array) -> None:
        chances: Sequence[tuple[Array, int]] = [goal.chances(indexes) for goal in self._columns]
        self.cells += sum(cells for _, cells in chances)
        for score in scores_of(self._job.goals, [goal_chances for goal_chances, _ in chances]).tolist():
            heapq.heappush(self._scored, (-round(score / TOLERANCE), self._next))
            self._next += 1
