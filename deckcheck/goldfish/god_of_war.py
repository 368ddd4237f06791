"""God of War: the best attack and defence of each round's hand."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import comb, prod
from typing import NamedTuple

from deckcheck.cards.card import Card
from deckcheck.goldfish.estimates import Measure
from deckcheck.goldfish.pilot import Pilot
from deckcheck.odds.counting import TooLargeError
from deckcheck.odds.enumeration import count_selections, selections
from deckcheck.odds.pile import Pile, PileRow


class Action(NamedTuple):
    """A card usable either way is an attack or defence without a value, or else a number."""

    attacks: bool
    defends: bool
    is_number: bool
    value: int
    is_status: bool


_USELESS = Action(False, False, False, 0, False)
_MOST_HANDS = 200_000


def _action(card: Card) -> Action:
    attacks = card.has("type", "melee") or card.has("type", "ranged")
    kinds = (attacks, card.has("type", "defense"), card.has("type", "number"))
    return Action(*kinds, card.number("value"), card.has("origin", "status"))


class GodOfWarPilot(Pilot):
    usual_turns = 3
    uses_die = True
    strength_name = "mean best attack"
    fields = ("type",)

    @staticmethod
    def mean_strength(pile: Pile, hand: int, die: Sequence[int]) -> Fraction:
        if lacking := [row.card for row in pile.rows if None in (row.card.values("type"), row.card.values("value"))]:
            raise pile.lacking_facts(lacking, "the best attack")
        copies: Counter[Action] = Counter()
        for row in pile.rows:
            own = _action(row.card)
            copies[own._replace(defends=False, is_status=False) if own.attacks or own.is_number else _USELESS] += (
                row.copies
            )
        if count_selections(list(copies.values()), hand) > _MOST_HANDS:
            raise TooLargeError
        total, faces = 0, die or [0]
        for counts in selections(list(copies.values()), hand).tolist():
            held = [action for action, count in zip(copies, counts, strict=True) for _ in range(count)]
            attack = _best([card for card in held if card.attacks], [card.value for card in held if card.is_number])
            total += prod(map(comb, copies.values(), counts)) * sum(max((attack or 0) - face, 0) for face in faces)
        return Fraction(total, comb(pile.size, hand) * len(faces))

    def prepare(self, pile: Pile, places: Sequence[PileRow]) -> None:
        self._actions = [_action(row.card) for row in places]
        self.reshuffles = self.turns - pile.size // self.hand if self.hand * self.turns > pile.size else 0
        self.measures = self.each_turn(
            Measure("No attack"),
            Measure("No attack in some round so far"),
            Measure("Best attack", is_chance=False),
            *([Measure("Best attack after the die", is_chance=False)] if self.die else []),
            Measure("Best defence", is_chance=False),
            Measure("Status cards", is_chance=False),
        )
        faces = ", ".join(map(str, self.die))
        self.policy = [
            "Each round the hand is discarded and a new one drawn. The discards are shuffled when the pile runs out.",
            "The best attack is one melee or ranged card with all the number cards; one with a value of its own may "
            "go alone. The best defence is found alike, from the same hand. No attack counts as 0.",
            f"The die ({faces}) is subtracted, down to 0, and averaged over its faces."
            if self.die
            else "Strength is before the enemy die, whose faces are unknown; give them with --die.",
            "The deck does not change between rounds. Special and status cards have no effect.",
        ]

    def play(self, order: list[int], *reshuffles: list[int]) -> Sequence[float]:
        pile, shuffles = order, iter(reshuffles)
        record: list[float] = []
        has_missed = False
        for _ in range(self.turns):
            if len(pile) < self.hand:
                pile = pile + [place for place in next(shuffles) if place not in pile]
            hand, pile = [self._actions[place] for place in pile[: self.hand]], pile[self.hand :]
            numbers = [card.value for card in hand if card.is_number]
            attack = _best([card for card in hand if card.attacks], numbers)
            has_missed |= attack is None
            record += (attack is None, has_missed, attack or 0)
            if self.die:
                record.append(sum(max((attack or 0) - face, 0) for face in self.die) / len(self.die))
            record += (_best([card for card in hand if card.defends], numbers) or 0, sum(c.is_status for c in hand))
        return record


def _best(cards: list[Action], numbers: list[int]) -> int | None:
    """The strongest use of one of these cards with the hand's numbers; None if there is no use."""
    usable = [card for card in cards if len(numbers) > card.is_number or (card.value and not card.is_number)]
    return max((sum(numbers) + (-card.value if card.is_number else card.value) for card in usable), default=None)
