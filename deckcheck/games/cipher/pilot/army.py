"""A deck that is ready to be played against another, with its pilot."""

from __future__ import annotations

from collections.abc import Sequence

from deckcheck.errors import DeckcheckError
from deckcheck.games.cipher.cards import PlayCard
from deckcheck.games.cipher.decks import deck_list
from deckcheck.games.cipher.pilot.attacks import BALANCED, Style
from deckcheck.games.cipher.pilot.strategy import Strategy
from deckcheck.games.cipher.rules import Player
from deckcheck.games.cipher.turns import HAND, ORBS
from deckcheck.odds.deal import Settings
from deckcheck.odds.pile import Pile
from deckcheck.simulation.mulligan import KeepRule, mulligan_for


class Army:
    """It holds only plain facts, so it can be sent to another process. `keep` is the user's rule for keeping a hand."""

    def __init__(self, pile: Pile, keep: str | None = None, *, has_skills: bool = True, by_hand: bool = False) -> None:
        self.deck = deck_list(pile, has_skills=has_skills, by_hand=by_hand)
        if pile.size <= HAND + ORBS:
            raise DeckcheckError(f"a game needs more than {HAND + ORBS} cards in the pile, and this has {pile.size}")
        self._keep_rule = KeepRule(pile, mulligan_for(pile, Settings(keep=keep)).keep)

    @property
    def card_ids(self) -> list[str]:
        return [face.id for face in self.deck.cards]

    def strategy(self, player: Player, style: Style = BALANCED) -> Strategy:
        """For the player who holds this deck."""
        return Strategy(player.deck, self._keeps, style)

    def _keeps(self, hand: Sequence[PlayCard]) -> bool:
        return self._keep_rule.keeps([card.face.id for card in hand])
