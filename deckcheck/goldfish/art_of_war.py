"""Art of War: set up, draw, and build the Kingdom."""

from __future__ import annotations

from collections.abc import Sequence

from deckcheck.goldfish.estimates import Measure
from deckcheck.goldfish.pilot import Pilot
from deckcheck.odds.pile import Pile, PileRow

_PLACED_AT_SET_UP = 2
_TYPES_TO_WIN = 4


class ArtOfWarPilot(Pilot):
    usual_turns = 5
    fields = ("type",)

    @staticmethod
    def usual_keep(pile: Pile) -> str:
        return " and ".join(f"[{name}]<2" for name in dict.fromkeys(row.card.name for row in pile.rows))

    def prepare(self, pile: Pile, rows_by_position: Sequence[PileRow]) -> None:
        self._types = [row.card.id for row in rows_by_position]
        self.cards_needed += 1
        self.measures = [
            Measure("Different units in the opening hand", is_chance=False),
            *self.each_turn(Measure("Types in the Kingdom", is_chance=False), Measure("Four types in the Kingdom")),
        ]
        self.policy = [
            "The top card goes to the Kingdom. Two units go to the front and the reserve: first those of a type that "
            "the Kingdom or the rest of the hand has. The King stays in hand.",
            "Each turn it draws, and puts a unit in the Kingdom if it holds a type that the Kingdom lacks.",
            "There is no opponent: no fights, and no further units are deployed.",
        ]

    def play(self, order: list[int], *reshuffles: list[int]) -> Sequence[float]:
        cards = [self._types[position] for position in order]
        hand, kingdom = cards[: self.hand], {cards[self.hand]}
        record: list[float] = [len(set(hand))]
        for _ in range(min(_PLACED_AT_SET_UP, len(hand))):
            hand.remove(max(hand, key=lambda unit: (unit in kingdom, hand.count(unit))))
        for drawn in cards[self.hand + 1 :]:
            hand.append(drawn)
            if new_type := next((unit for unit in hand if unit not in kingdom), None):
                hand.remove(new_type)
                kingdom.add(new_type)
            record += (len(kingdom), len(kingdom) >= _TYPES_TO_WIN)
        return record
