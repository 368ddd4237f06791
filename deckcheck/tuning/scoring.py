"""One goal's chance for many piles at once, in floats. A pile is a row with the size of each of the goal's groups.

Whatever the pile, the same deals meet the goal; only their numbers of ways differ. So the deals are listed once.
"""

from __future__ import annotations

from functools import cached_property
from math import comb
from typing import NamedTuple

import numpy as np

from deckcheck.odds.counting import MAX_STEPS, Budget
from deckcheck.odds.deal import Deal
from deckcheck.odds.enumeration import Array, count_selections, holds_of, holds_together, selections, weights_of
from deckcheck.odds.exact import solve
from deckcheck.odds.pile import Pile
from deckcheck.odds.question import Question
from deckcheck.tuning.changes import distinct_rows

# Work is counted in cells of arrays, not timed, so that every machine proves the same plans.
_MOST_LISTED, _CELLS_AT_ONCE, _MOST_CARDS = 1_500_000, 1_000_000, 60
_CELLS_A_STEP, _CELLS_A_CALL = 1_000, 200_000


class _Mulligans(NamedTuple):
    """Every hand, and the pairs of a hand and a draw that meet the goal where some other draw would not."""

    hands: Array
    always_wins: Array
    is_kept: Array | None
    hand_of_pair: Array
    seen_of_pair: Array
    orders_of_pair: Array
    seen: Array


class Scorer:
    def __init__(
        self, question: Question, pile: Pile, deal: Deal, piles: Array, largest: list[int] | None = None
    ) -> None:
        """`piles` are all that it will be asked about; or else a sample, and `largest` has each group's most."""
        largest = largest or piles.max(axis=0).tolist()
        self._question, self._pile, self._deal, self._largest = question, pile, deal, largest
        self._most_varied = piles[np.count_nonzero(piles, axis=1).argmax()].tolist()
        self._weights = weights_of(question)
        self.has_choice = bool(deal.mulligans and (deal.draws or question.keep is not None))
        groups = sum(map(bool, largest))
        is_small = deal.seen <= _MOST_CARDS
        deals = count_selections(largest, deal.seen) if is_small else _MOST_LISTED
        pairs = (
            count_selections(largest, deal.hand) * count_selections(largest, deal.draws) if is_small else _MOST_LISTED
        )
        self._lists_deals = deals * groups < 2 * _MOST_LISTED
        self._lists_pairs = pairs < _MOST_LISTED
        self.cells_a_bound = deals * groups if self._lists_deals else self._engine_cells(deal._replace(mulligans=0))
        self.cells_a_chance = 0
        if self.has_choice:
            self.cells_a_chance = deals * groups + 3 * pairs if self._lists_pairs else self._engine_cells(deal)

    def _engine_cells(self, deal: Deal) -> int:
        """The exact engine's cost for one pile, judged by its steps on one of the hardest."""
        budget = Budget()
        solve(self._question.resized(self._pile, self._most_varied), deal, budget)
        return (MAX_STEPS - budget.steps) * _CELLS_A_STEP + _CELLS_A_CALL

    def bounds(self, piles: Array) -> Array:
        """Each pile's chance if a hand's draws were known before keeping it: the true one, if there is no choice."""
        if self._lists_deals:
            ways = [self._ways(part, self._winning).sum(axis=1) for part in _parts(piles, len(self._winning))]
            once = np.concatenate(ways) / comb(self._pile.size, self._deal.seen)
        else:
            once = self._exactly(piles, self._deal._replace(mulligans=0))
        bounds: Array = 1 - (1 - once) ** (self._deal.mulligans + 1)
        return bounds

    def chances(self, piles: Array) -> Array:
        """Each pile's chance, where there is a choice of mulligan to make."""
        if not self._lists_pairs:
            return self._exactly(piles, self._deal)
        cells = len(self._mulligans.hand_of_pair) + len(self._mulligans.hands)
        return np.concatenate([self._with_mulligans(part) for part in _parts(piles, cells)])

    def _with_mulligans(self, piles: Array) -> Array:
        deal, mulligans, size = self._deal, self._mulligans, self._pile.size
        dealt = self._ways(piles, mulligans.hands) / comb(size, deal.hand)
        won = dealt * mulligans.always_wins
        if len(mulligans.hand_of_pair):
            hands, starts = np.unique(mulligans.hand_of_pair, return_index=True)
            ways = self._ways(piles, mulligans.seen)[:, mulligans.seen_of_pair] * mulligans.orders_of_pair
            won[:, hands] = (
                np.add.reduceat(ways, starts, axis=1) / comb(size, deal.hand) / comb(size - deal.hand, deal.draws)
            )
        worth: Array = won.sum(axis=1)
        for _ in range(deal.mulligans):
            redrawn = dealt * worth[:, None]
            worth = (
                np.maximum(won, redrawn) if mulligans.is_kept is None else np.where(mulligans.is_kept, won, redrawn)
            ).sum(axis=1)
        return worth

    @cached_property
    def _winning(self) -> Array:
        seen = selections(self._largest, self._deal.seen)
        winning: Array = seen[holds_of(self._question.goal, seen @ self._weights)]
        return winning

    @cached_property
    def _mulligans(self) -> _Mulligans:
        question, weights = self._question, self._weights
        hands, draws = selections(self._largest, self._deal.hand), selections(self._largest, self._deal.draws)
        wins = holds_together(question.goal, hands @ weights, draws @ weights)
        always_wins = np.asarray(wins.all(axis=1))
        hand_of_pair, draw_of_pair = np.nonzero(wins & ~always_wins[:, None])
        held, together = hands[hand_of_pair], hands[hand_of_pair] + draws[draw_of_pair]
        firsts, seen_of_pair = distinct_rows(together)
        # The ways to pick the cards seen, times the ways to pick the hand among them.
        orders = self._binomials[together, held].prod(axis=1)
        is_kept = None if question.keep is None else holds_of(question.keep, hands @ weights)
        return _Mulligans(hands, always_wins, is_kept, hand_of_pair, seen_of_pair, orders, together[firsts])

    @cached_property
    def _binomials(self) -> Array:
        seen = self._deal.seen
        return np.array([[comb(n, k) for k in range(seen + 1)] for n in range(max(*self._largest, seen) + 1)], float)

    def _ways(self, piles: Array, deals: Array) -> Array:
        """The number of ways in which each pile can give each deal."""
        ways = np.ones((len(piles), len(deals)))
        for group in np.flatnonzero(deals.any(axis=0)):
            ways *= self._binomials[piles[:, group]].take(deals[:, group], axis=1)
        return ways

    def _exactly(self, piles: Array, deal: Deal) -> Array:
        return np.array(
            [float(solve(self._question.resized(self._pile, sizes), deal).chance) for sizes in piles.tolist()]
        )


def _parts(piles: Array, cells_a_pile: int) -> list[Array]:
    return np.array_split(piles, min(len(piles) * cells_a_pile // _CELLS_AT_ONCE + 1, len(piles)))
