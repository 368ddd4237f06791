"""Keeping up with an opponent's announcements in one element."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf

from deckcheck.games.blue_moon.plays import ELEMENTS, NOTHING, Combination, FightCard, character_plays, helper_plays
from deckcheck.simulation.log import LogEntry

_MOST_SUPPORTS = 4
# A weaker card is not taken back while the hand has another character, since that costs a draw.
_POWER_WORTH_RETRIEVING = 2
# What it costs to spend a card, in points of power.
_A_CHARACTER, _A_SHIELD = 2, 5


class Fight:
    """The `active` characters and boosters are covered by the next turn's, but for a gang that grows. Supports stay."""

    def __init__(
        self, cards: Sequence[FightCard], held: int, hand_size: int, element: int, log: list[LogEntry] | None
    ) -> None:
        self._hand, self._pile = list(cards[:held]), list(cards[held:])[::-1]
        self._hand_size, self._element, self._log = hand_size, element, log
        self._active: list[FightCard] = []
        self._supports: list[FightCard] = []

    def turns_kept_up(self, announcements: Sequence[int]) -> int:
        self._report(1, "fight", cards=[card.id for card in self._hand])
        for turn, announced in enumerate(announcements, 1):
            self._retrieve(turn)
            cards = self._cheapest_answer(announced)
            if cards is None:
                self._report(turn, "retreat", against=announced)
                return turn - 1
            self._play(turn, cards, announced)
        return len(announcements)

    def _retrieve(self, turn: int) -> None:
        for card in self._active.copy():
            is_strong = card.power[self._element] >= _POWER_WORTH_RETRIEVING or card.shields[self._element]
            if card.is_retrieved and (is_strong or (card.kind == "character" and not character_plays(self._hand))):
                self._active.remove(card)
                self._hand.append(card)
                self._report(turn, "retrieve", card)

    def _cheapest_answer(self, announced: int) -> tuple[FightCard, ...] | None:
        supports = self._supports
        needed = announced - self._power_of(supports)
        room = _MOST_SUPPORTS - len(supports)
        helpers = [
            play for play in helper_plays(self._hand) if sum(card.kind == "support" for card in play.cards) <= room
        ]
        rated = [self._rated(play) for play in helpers]
        best = None
        for cost, power, cards, stops in map(self._rated_with_its_gang, character_plays(self._hand)):
            for more_cost, more_power, more_cards, _ in [self._rated(NOTHING)] if stops else rated:
                if power + more_power >= needed and (not best or cost + more_cost < best[0]):
                    best = (cost + more_cost, cards + more_cards)
        return best[1] if best else None

    def _rated(self, play: Combination) -> tuple[int, float, tuple[FightCard, ...], bool]:
        """With what it costs, and its power."""
        return sum(map(self._cost, play.cards)), self._power_of(play.cards), play.cards, play.stops

    def _rated_with_its_gang(self, play: Combination) -> tuple[int, float, tuple[FightCard, ...], bool]:
        cost, power, cards, stops = self._rated(play)
        return cost, power + self._power_of(self._gang_joined_by(cards)), cards, stops

    def _gang_joined_by(self, cards: Sequence[FightCard]) -> list[FightCard]:
        """The active characters that stay if these cards are played."""
        gangs = {card.gang for card in cards if card.gang}
        return [card for card in self._active if card.gang in gangs]

    def _power_of(self, cards: Sequence[FightCard]) -> float:
        """A shield is enough for anything."""
        if any(card.shields[self._element] for card in cards):
            return inf
        return sum(card.power[self._element] for card in cards)

    def _cost(self, card: FightCard) -> int:
        """A support stays, so it is a gain. A card that comes back costs little."""
        strength = card.power[self._element] + (_A_SHIELD if card.shields[self._element] else 0)
        if card.kind == "support":
            return -1 - strength
        if card.is_retrieved:
            return 1
        return strength + (_A_CHARACTER if card.kind == "character" else 0)

    def _play(self, turn: int, cards: Sequence[FightCard], announced: int) -> None:
        for card in cards:
            self._hand.remove(card)
        self._active = self._gang_joined_by(cards) + [card for card in cards if card.kind != "support"]
        self._supports += [card for card in cards if card.kind == "support"]
        if self._log is not None:
            total = sum(card.power[self._element] for card in (*self._active, *self._supports))
            action = "answer" if total >= announced else "shield"
            self._report(turn, action, cards=[card.id for card in cards], total=total, against=announced)
        while self._pile and len(self._hand) < self._hand_size:
            self._hand.append(self._pile.pop())
            self._report(turn, "draw", self._hand[-1])

    def _report(self, turn: int, action: str, card: FightCard | None = None, **facts: object) -> None:
        if self._log is not None:
            self._log.append(
                LogEntry(turn, action, card.id if card else None, {"element": ELEMENTS[self._element], **facts})
            )
