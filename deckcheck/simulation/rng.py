"""The chance in a played game. It depends only on the seed and the game's number.

Each copy of each card gets a random key from those two and its own id, and a shuffle sorts the cards by their keys.
So two decks that share cards draw them in the same order, and a small difference between them shows in few games.
"""

from __future__ import annotations

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from random import Random
from typing import TypeVar

import numpy as np

from deckcheck.odds.enumeration import Array

Thing = TypeVar("Thing")
# The opening hand and the first mulligan. Any further shuffle is an ordinary one.
_KEYED_SHUFFLES = 2


class Luck:
    """`orders` are positions in the deck, from the top down."""

    __slots__ = ("_orders", "random")

    def __init__(self, random: Random, orders: Sequence[Sequence[int]] = ()) -> None:
        self.random, self._orders = random, orders

    def copy(self) -> Luck:
        return Luck(copy(self.random), self._orders)

    def shuffled_deck(self, deck: Sequence[Thing]) -> list[Thing]:
        """The whole deck, from the top down."""
        if not self._orders:
            return self.random.sample(deck, len(deck))
        order, *self._orders = self._orders
        return [deck[position] for position in order]


class Shuffler:
    """Makes the luck of one deck's games."""

    def __init__(self, card_ids: Iterable[str], seed: int) -> None:
        self._seed = _number_for(str(seed))
        copies: Counter[str] = Counter()
        keys = []
        for card_id in card_ids:
            copies[card_id] += 1
            keys.append(_number_for(f"{seed} {card_id} {copies[card_id]}"))
        self._keys = np.array(keys, np.uint64)

    def games(self, numbers: range) -> Iterator[Luck]:
        shuffles = np.arange(_KEYED_SHUFFLES * numbers.start, _KEYED_SHUFFLES * numbers.stop, dtype=np.uint64)
        keys = _mixed(_mixed(shuffles)[:, None] + self._keys)
        orders = keys.argsort(axis=1).reshape(len(numbers), _KEYED_SHUFFLES, -1).tolist()
        for number, games_orders in zip(numbers, orders, strict=True):
            yield Luck(Random(self._seed << 64 | number), games_orders)


def _number_for(text: str) -> int:
    return int.from_bytes(hashlib.sha256(text.encode(errors="replace")).digest()[:8])


def _mixed(numbers: Array) -> Array:
    """SplitMix64's last step, after which every bit depends on every other."""
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        numbers = (numbers ^ (numbers >> np.uint64(shift))) * np.uint64(factor)
    mixed: Array = numbers ^ (numbers >> np.uint64(31))
    return mixed
