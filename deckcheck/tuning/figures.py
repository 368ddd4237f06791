"""The figures that a plan may change though the tuner does not work for them."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from deckcheck.cards.card import Card
from deckcheck.odds.pile import Pile
from deckcheck.odds.support import battle_rules, misses_for


class PileMean(NamedTuple):
    """The mean over the pile of what `value_of` gives for a card: a chance, or else a number of support points."""

    name: str
    value_of: Callable[[Card], int]
    is_chance: bool
    is_unwanted: bool

    def of(self, pile: Pile) -> Fraction:
        return Fraction(sum(row.copies * self.value_of(row.card) for row in pile.rows), pile.size)

    def loss_for(self, rise: float) -> float:
        """The loss if the figure rises by so much, as a chance. A point of support counts as a percentage point."""
        loss = rise if self.is_unwanted else -rise
        return loss if self.is_chance else loss / 100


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
