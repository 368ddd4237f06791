"""What the pilot has worked out about the table at one decision. It is made from a player's view alone."""

from __future__ import annotations

from collections.abc import Collection
from functools import cached_property

from deckcheck.games.cipher.board import OPEN_ZONES
from deckcheck.games.cipher.cards import CARD_BACKS, UNSEEN, PlayCard
from deckcheck.games.cipher.pilot.attacks import HitChances, Outlook
from deckcheck.games.cipher.pilot.holding import Holding
from deckcheck.games.cipher.table import View


class Situation:
    """`resting` are the units that the cost of the skill being weighed would tap."""

    def __init__(self, view: View, chances: HitChances) -> None:
        self.view, self.board, self.player = view, view.board, view.player
        self.own, self.foe = view.board.fields[view.player], view.board.fields[1 - view.player]
        self.outlook = Outlook(view, chances)
        self.resting: Collection[PlayCard] = ()
        self._attacks: dict[PlayCard, float] = {}

    @cached_property
    def holding(self) -> Holding:
        return Holding(self.view)

    @property
    def is_time_to_attack(self) -> bool:
        return self.board.active == self.player and self.board.phase != "end"

    def is_ready(self, unit: PlayCard) -> bool:
        """Whether it is the player's, and may still attack this turn."""
        is_untapped = unit not in self.board.tapped and unit not in self.resting
        return is_untapped and self.is_time_to_attack and unit in self.own.units

    def ready_units(self) -> list[PlayCard]:
        return list(filter(self.is_ready, self.own.units))

    def attack_of(self, unit: PlayCard) -> float:
        """The worth of its best attack, if it were untapped."""
        if (worth := self._attacks.get(unit)) is None:
            worth = self._attacks[unit] = self.outlook.best_attack(unit)[0]
        return worth

    def zone_of(self, card: PlayCard) -> str:
        if card in self.view.hand:
            return "hand"
        if card.face is UNSEEN:
            return next(zone for zone, back in CARD_BACKS[card.owner].items() if back is card)
        field = self.board.fields[card.owner]
        return self.view.seen.get(card) or next((zone for zone in OPEN_ZONES if card in getattr(field, zone)), "pile")
