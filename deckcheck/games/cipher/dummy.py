"""The opponent of a game played alone: a Main Character that never attacks, evades or deploys."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from deckcheck.games.cipher.cards import PlayCard
from deckcheck.games.cipher.state import ORBS, Side
from deckcheck.simulation.rng import Luck

USUAL_ATTACKS, USUAL_SUPPORTS = (40, 40, 70), (10, 10, 20, 20, 30)
_BLANK = PlayCard()


class DummyCards(NamedTuple):
    """Its Main Character from each of its turns on, and what it may flip. They have no name, colour, type or cost."""

    by_turn: list[PlayCard]
    supports: list[PlayCard]

    @classmethod
    def of(cls, attacks: tuple[int, ...], supports: tuple[int, ...]) -> DummyCards:
        by_turn = [PlayCard(title="Dummy", attack=attack) for attack in attacks]
        return cls(by_turn, [PlayCard(title=f"Support {support}", support=support) for support in supports])


class Dummy(Side):
    """It has no pile: each flip is drawn afresh."""

    __slots__ = ("_cards", "_random")
    is_dummy = True

    def __init__(self, cards: DummyCards, luck: Luck) -> None:
        super().__init__(cards.by_turn[0], (), luck)
        self._cards, self._random = cards, luck.random.random

    def start_turn(self) -> None:
        self.turn += 1
        by_turn = self._cards.by_turn
        self.main.card = by_turn[min(self.turn, len(by_turn)) - 1]

    def deal_hand(self, size: int) -> None:
        self.hand = [_BLANK] * size

    def deal_orbs(self) -> None:
        self.orbs = [_BLANK] * ORBS

    def take_top(self) -> PlayCard:
        supports = self._cards.supports
        return supports[int(self._random() * len(supports))]

    def hidden_cards(self) -> Sequence[PlayCard]:
        return self._cards.supports

    def retire(self, card: PlayCard) -> None:
        pass
