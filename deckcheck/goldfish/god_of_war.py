"""God of War: the best attack and defence of each round's hand."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import comb, prod
from typing import NamedTuple

from deckcheck.cards.card import Card
from deckcheck.goldfish.dealer import hands_by_round
from deckcheck.goldfish.estimates import Measure
from deckcheck.goldfish.pilot import Pilot
from deckcheck.odds.counting import TooLargeError
from deckcheck.odds.enumeration import count_selections, selections
from deckcheck.odds.pile import Pile, PileRow


class Action(NamedTuple):
    """What the pilot knows of a card. One that is also a number is played either as that, or without its value."""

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
        copies = _copies_by_use_in_attack(pile)
        sizes = list(copies.values())
        if count_selections(sizes, hand) > _MOST_HANDS:
            raise TooLargeError
        faces = die or [0]
        total = 0
        for counts in selections(sizes, hand).tolist():
            held = list(Counter(dict(zip(copies, counts, strict=True))).elements())
            total += prod(map(comb, sizes, counts)) * _total_over_faces(_best_attack(held) or 0, faces)
        return Fraction(total, comb(pile.size, hand) * len(faces))

    def prepare(self, pile: Pile, rows_by_position: Sequence[PileRow]) -> None:
        self._actions = [_action(row.card) for row in rows_by_position]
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
        record: list[float] = []
        has_missed = False
        for positions in hands_by_round(order, iter(reshuffles), self.hand, self.turns):
            hand = [self._actions[position] for position in positions]
            attack = _best_attack(hand)
            has_missed |= attack is None
            record += (attack is None, has_missed, attack or 0)
            if self.die:
                record.append(_total_over_faces(attack or 0, self.die) / len(self.die))
            record += (_best_defence(hand) or 0, sum(card.is_status for card in hand))
        return record


def _copies_by_use_in_attack(pile: Pile) -> Counter[Action]:
    if unknown := [row.card for row in pile.rows if None in (row.card.values("type"), row.card.values("value"))]:
        raise pile.unknown_facts_error(unknown, "the best attack")
    copies: Counter[Action] = Counter()
    for row in pile.rows:
        action = _action(row.card)._replace(defends=False, is_status=False)
        copies[action if action.attacks or action.is_number else _USELESS] += row.copies
    return copies


def _total_over_faces(attack: int, die: Sequence[int]) -> int:
    """What the attack leaves after each face of the die, added up."""
    return sum(max(attack - face, 0) for face in die)


def _best_attack(hand: list[Action]) -> int | None:
    return _best_use([card for card in hand if card.attacks], hand)


def _best_defence(hand: list[Action]) -> int | None:
    return _best_use([card for card in hand if card.defends], hand)


def _best_use(cards: list[Action], hand: list[Action]) -> int | None:
    """The strength of the best of these cards with the hand's numbers; None if none can be played."""
    numbers = [card.value for card in hand if card.is_number]
    strengths = []
    for card in cards:
        if card.is_number and len(numbers) > 1:
            strengths.append(sum(numbers) - card.value)
        elif not card.is_number and (numbers or card.value):
            strengths.append(sum(numbers) + card.value)
    return max(strengths, default=None)
