"""The one dealer: many games at a time, and only the cards that are needed."""

from __future__ import annotations

import secrets
from collections.abc import Iterator

import numpy as np

from deckcheck.odds.enumeration import Array

# Past this many cards, unwinding the picks costs more than shuffling the whole pile.
_MOST_PICKS = 128
_CELLS_IN_A_CHUNK = 4_000_000


def new_seed() -> int:
    return secrets.randbelow(1_000_000_000)


def hands_by_round(order: list[int], shuffles: Iterator[list[int]], size: int, rounds: int) -> Iterator[list[int]]:
    """A new hand for each round. When too few cards are left, the others follow them in the next shuffle's order."""
    for _ in range(rounds):
        if len(order) < size:
            left = set(order)
            order = order + [position for position in next(shuffles) if position not in left]
        yield order[:size]
        order = order[size:]


class Dealer:
    def __init__(self, pile_size: int, seed: int, stream: int = 0) -> None:
        """Dealers with one seed and different streams are independent."""
        self.pile_size = pile_size
        self._random = np.random.default_rng([seed, stream])
        self._type = np.uint8 if pile_size < 256 else np.uint16

    def chunk_size(self, cards: int, most: int) -> int:
        """How many games to deal at once, so that memory stays the same however many are played."""
        return max(1, min(most, _CELLS_IN_A_CHUNK // (self.pile_size if cards > _MOST_PICKS else max(cards, 1))))

    def deal(self, cards: int, games: int) -> Array:
        """Positions in the pile: one column for each game, with its cards from the top down."""
        if cards > _MOST_PICKS:
            piles = np.tile(np.arange(self.pile_size, dtype=self._type), (games, 1))
            return np.ascontiguousarray(self._random.permuted(piles, axis=1)[:, :cards].T)
        picks = self._picks(cards, games)
        # A pick is a position among the cards that were left. Putting the earlier ones back gives it in the pile.
        for row in range(cards - 2, -1, -1):
            later = picks[row + 1 :]
            later += (later >= picks[row]).view(np.uint8)
        return picks

    def _picks(self, cards: int, games: int) -> Array:
        """A row for each card: row i is uniform below the pile's size less i. One random integer makes several rows."""
        picks = np.empty((cards, games), self._type)
        first = 0
        while first < cards:
            end, outcomes = first, 1
            # Well under 2**32, so that few random integers are rejected.
            while end < cards and outcomes * (self.pile_size - end) < 1 << 29:
                outcomes *= self.pile_size - end
                end += 1
            code = self._random.integers(outcomes, size=games, dtype=np.uint32)
            for row in range(first, end - 1):
                left = np.uint32(self.pile_size - row)
                quotient = code // left
                picks[row] = code - quotient * left
                code = quotient
            picks[end - 1] = code
            first = end
        return picks
