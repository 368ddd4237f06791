"""Art of War: set up, draw, and build the Kingdom."""

from __future__ import annotations

from collections.abc import Sequence

from deckcheck.odds.assumptions import Assumptions
from deckcheck.odds.pile import Pile, PileRow
from deckcheck.simulation.estimates import Measure
from deckcheck.simulation.log import LogEntry
from deckcheck.simulation.pilot import Pilot, PilotOptions
from deckcheck.simulation.rng import Luck

_PLACED_AT_SET_UP = ("front", "reserve")
_TYPES_TO_WIN = 4


class ArtOfWarPilot(Pilot):
    usual_turns = 5
    fields = ("type",)

    def prepare(self, pile: Pile, rows: Sequence[PileRow], options: PilotOptions) -> None:
        self.measures = [
            Measure("Different units in the opening hand", is_chance=False),
            *self.each_turn(Measure("Types in the Kingdom", is_chance=False), Measure("Four types in the Kingdom")),
        ]
        policy = [
            "The top card goes to the Kingdom. Two units go to the front and the reserve: first those of a type that "
            "the Kingdom or the rest of the hand has. The King stays in hand.",
            "Each turn it draws, and puts a unit in the Kingdom if it holds a type that the Kingdom lacks.",
        ]
        limits = ["There is no opponent: no fights, and no further units are deployed."]
        self.assumed = Assumptions(main=limits, details=policy)

    def play(self, luck: Luck, log: list[LogEntry] | None = None) -> Sequence[float]:
        cards = [self.card_ids[position] for position in self.kept_order(luck, log)]
        hand, kingdom = cards[: self.hand], {cards[self.hand]}
        record: list[float] = [len(set(hand))]
        events = [LogEntry(0, "kingdom", cards[self.hand], {"types": 1})]
        for zone in _PLACED_AT_SET_UP[: len(hand)]:
            placed = max(hand, key=lambda unit: (unit in kingdom, hand.count(unit)))
            hand.remove(placed)
            events.append(LogEntry(0, "place", placed, {"zone": zone}))
        for turn, drawn in enumerate(cards[self.hand + 1 : self.deal.seen + 1], 1):
            hand.append(drawn)
            events.append(LogEntry(turn, "draw", drawn))
            if new_type := next((unit for unit in hand if unit not in kingdom), None):
                hand.remove(new_type)
                kingdom.add(new_type)
                events.append(LogEntry(turn, "kingdom", new_type, {"types": len(kingdom)}))
            record += (len(kingdom), len(kingdom) >= _TYPES_TO_WIN)
        if log is not None:
            log += events
        return record
