"""What the pilot has worked out about the table at one decision. It is made from a player's view alone."""

from __future__ import annotations

from collections.abc import Collection
from functools import cached_property

from deckcheck.games.cipher.board import OPEN_ZONES
from deckcheck.games.cipher.cards import CARD_BACKS, UNSEEN, PlayCard
from deckcheck.games.cipher.pilot.attacks import HitChances, Outlook, Style
from deckcheck.games.cipher.pilot.holding import Holding
from deckcheck.games.cipher.table import View


class Situation:
    """`ready` are the player's units that may still attack this turn.

    While a skill is weighed, they are without those that its cost would tap.
    """

    def __init__(self, view: View, chances: HitChances, style: Style) -> None:
        board = self.board = view.board
        self.view, self.player = view, view.player
        self.own, self.foe = board.fields[view.player], board.fields[1 - view.player]
        self.outlook = Outlook(view, chances, style)
        self.is_time_to_attack = board.active == view.player and board.phase != "end"
        self.ready = [unit for unit in self.own.units if unit not in board.tapped] if self.is_time_to_attack else []

    @cached_property
    def holding(self) -> Holding:
        return Holding(self.view)

    def attack_of(self, unit: PlayCard, bonus: int = 0) -> float:
        """The worth of its best attack, if it were untapped."""
        return self.outlook.best_attack(unit, bonus)[0]

    def suppose_tapped(self, units: Collection[PlayCard]) -> None:
        self.ready = [unit for unit in self.ready if unit not in units]

    def zone_of(self, card: PlayCard) -> str:
        if card in self.view.hand:
            return "hand"
        if card.face is UNSEEN:
            return next(zone for zone, back in CARD_BACKS[card.owner].items() if back is card)
        field = self.board.fields[card.owner]
        return self.view.seen.get(card) or next((zone for zone in OPEN_ZONES if card in getattr(field, zone)), "pile")
