"""God of War: the best attack and defence of each round's hand."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from itertools import count
from math import comb, prod
from typing import NamedTuple

from deckcheck.cards.card import Card
from deckcheck.odds.assumptions import Assumptions
from deckcheck.odds.counting import TooLargeError
from deckcheck.odds.enumeration import count_selections, selections
from deckcheck.odds.pile import Pile, PileRow
from deckcheck.simulation.dealer import hands_by_round
from deckcheck.simulation.estimates import Measure
from deckcheck.simulation.log import LogEntry
from deckcheck.simulation.pilot import MeanHand, Pilot, PilotOptions
from deckcheck.simulation.rng import Luck


class Action(NamedTuple):
    """What the pilot knows of a card. One that is also a number is played either as that, or without its value."""

    attacks: bool
    defends: bool
    is_number: bool
    value: int
    is_status: bool


_USELESS = Action(False, False, False, 0, False)
_MOST_HANDS = 200_000
_USUAL_REACH = (4, 6, 8)


def _action(card: Card) -> Action:
    attacks = card.has("type", "melee") or card.has("type", "ranged")
    kinds = (attacks, card.has("type", "defense"), card.has("type", "number"))
    return Action(*kinds, card.number("value"), card.has("origin", "status"))


class GodOfWarPilot(Pilot):
    usual_turns = 3
    options = ("die", "reach")
    fields = ("type", "value")

    @staticmethod
    def mean_hand(pile: Pile, hand: int, die: Sequence[int]) -> MeanHand:
        faces = die or [0]
        attack = _mean_use(pile, hand, lambda action: action.attacks, partial(_all_attacks, faces)) / len(faces)
        defence = _mean_use(pile, hand, lambda action: action.defends, lambda held: _best_defence(held) or 0)
        status_cards = sum(row.copies for row in pile.rows if _action(row.card).is_status)
        return MeanHand(attack, defence, Fraction(status_cards * hand, pile.size))

    @staticmethod
    def is_weighed(card: Card) -> bool:
        return not card.has("type", "special")

    def prepare(self, pile: Pile, rows: Sequence[PileRow], options: PilotOptions) -> None:
        self._actions = [_action(row.card) for row in rows]
        self._die, self._reach = list(options.die), sorted(set(options.reach or _USUAL_REACH))
        strong_enough = [f"{use} of {strength} or more" for use in ("Attack", "Defence") for strength in self._reach]
        # Every round's hand has the same chances, so one figure for them all says as much.
        each_round = [
            Measure("No attack"),
            Measure("Best attack", is_chance=False),
            *([Measure("Best attack after the die", is_chance=False)] if self._die else []),
            Measure("Best defence", is_chance=False),
            Measure("Status cards", is_chance=False),
            *map(Measure, strong_enough),
        ]
        details = (measure._replace(is_detail=True) for measure in each_round)
        self.measures = [*self.each_turn(Measure("No attack in some round so far"), *details), *each_round]
        policy = [
            "Each round the hand is discarded and a new one drawn. The discards are shuffled when the pile runs out.",
            "The best attack is one melee or ranged card with all the number cards; one with a value of its own may "
            "go alone. The best defence is found alike, from the same hand. No attack counts as 0.",
            "The deck does not change between rounds. A figure without a turn is the mean of the rounds.",
        ]
        limits = [
            f"The die ({', '.join(map(str, self._die))}) is subtracted from attacks, down to 0."
            if self._die
            else "Strength is before the enemy die, whose faces are unknown; give them with --die.",
            "No card's text is played: special and status cards have no effect.",
        ]
        self.assumed = Assumptions(main=limits, details=policy)

    def play(self, luck: Luck, log: list[LogEntry] | None = None) -> Sequence[float]:
        order = self.kept_order(luck, log)
        reshuffles = (luck.shuffled_deck(range(len(order))) for _ in count())
        record: list[float] = []
        rounds, has_missed = [], False
        for turn, positions in enumerate(hands_by_round(order, reshuffles, self.hand, self.turns), 1):
            hand = [self._actions[position] for position in positions]
            attack, defence = _best_attack(hand), _best_defence(hand)
            has_missed |= attack is None
            rounds.append(self._figures(attack, defence, sum(card.is_status for card in hand)))
            record += (has_missed, *rounds[-1])
            if log is not None:
                if turn > 1:
                    log.append(LogEntry(turn, "new-hand", None, {"cards": [self.card_ids[each] for each in positions]}))
                log.append(LogEntry(turn, "strength", None, {"attack": attack or 0, "defence": defence or 0}))
        return record + [sum(figures) / len(rounds) for figures in zip(*rounds, strict=True)]

    def _figures(self, attack: int | None, defence: int | None, status_cards: int) -> list[float]:
        """A chance after the die is the share of its faces."""
        faces = self._die or [0]
        left = [] if attack is None else [max(attack - face, 0) for face in faces]
        return [
            attack is None,
            attack or 0,
            *([sum(left) / len(faces)] if self._die else []),
            defence or 0,
            status_cards,
            *(sum([strength >= wanted for strength in left]) / len(faces) for wanted in self._reach),
            *(defence is not None and defence >= wanted for wanted in self._reach),
        ]


def _mean_use(
    pile: Pile, hand: int, can_lead: Callable[[Action], bool], strength: Callable[[list[Action]], int]
) -> Fraction:
    """The mean over all hands of a strength that depends only on the numbers, and on the cards that `can_lead`."""
    copies = _copies_by_use(pile, can_lead)
    sizes = list(copies.values())
    if count_selections(sizes, hand) > _MOST_HANDS:
        raise TooLargeError
    total = 0
    for counts in selections(sizes, hand).tolist():
        held = list(Counter(dict(zip(copies, counts, strict=True))).elements())
        total += prod(map(comb, sizes, counts)) * strength(held)
    return Fraction(total, comb(pile.size, hand))


def _copies_by_use(pile: Pile, can_lead: Callable[[Action], bool]) -> Counter[Action]:
    """The pile's cards, told apart only by what matters to this one use."""
    if unknown := [row.card for row in pile.rows if None in (row.card.values("type"), row.card.values("value"))]:
        raise pile.unknown_facts_error(unknown, "a hand's strength")
    copies: Counter[Action] = Counter()
    for row in pile.rows:
        action = _action(row.card)
        leads = can_lead(action)
        alike = action._replace(attacks=leads, defends=leads, is_status=False)
        copies[alike if leads or action.is_number else _USELESS] += row.copies
    return copies


def _all_attacks(faces: Sequence[int], hand: list[Action]) -> int:
    """What the hand's attacks leave after each face of the die, added up.

    The numbers do most in the strongest attack. Each other card with a value of its own attacks alone.
    """
    alone = sorted(card.value for card in hand if card.attacks and not card.is_number)
    attacks = [_best_attack(hand) or 0, *alone[:-1]]
    return sum(max(attack - face, 0) for attack in attacks for face in faces)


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
