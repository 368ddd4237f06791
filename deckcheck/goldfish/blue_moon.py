"""Blue Moon: what a hand can put into the first fight."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from deckcheck.cards.card import Card
from deckcheck.cards.names import words
from deckcheck.goldfish.estimates import Measure
from deckcheck.goldfish.pilot import Pilot
from deckcheck.odds.pile import Pile, PileRow

_MOST_DISCARDS = 3
_ELEMENTS = (0, 1)


class Fighter(NamedTuple):
    """`pair` and `gang` name the set that it can be played with, or are empty."""

    is_character: bool
    is_playable: bool
    power: tuple[int, int]
    is_free: bool
    stops: bool
    pair: str
    gang: str
    shields: tuple[bool, bool]


def _fighter(card: Card) -> Fighter:
    is_character = card.has("type", "character")
    can_open = not card.has("people", "Mutant") or card.has("trait", "opener")
    return Fighter(
        is_character,
        can_open if is_character else card.has("type", "booster") or card.has("type", "support"),
        (card.number("fire"), card.number("earth")),
        card.has("icon", "free"),
        card.has("icon", "stop"),
        f"{is_character} {words(card.name)[:1]}" if card.has("icon", "pair") else "",
        next((str(icon) for icon in card.values("icon") or () if is_character and str(icon).startswith("gang")), ""),
        (card.has("icon", "shield fire"), card.has("icon", "shield earth")),
    )


class BlueMoonPilot(Pilot):
    fields = ("type", "people")

    def prepare(self, pile: Pile, places: Sequence[PileRow]) -> None:
        self._fighters = [_fighter(row.card) for row in places]
        best = [f"Best {element} to {move}" for move in ("start", "answer") for element in ("fire", "earth")]
        self.measures = [
            Measure("No character"),
            Measure("No character that can open"),
            *(Measure(name, is_chance=False) for name in best),
            Measure("A pair in hand"),
            Measure("Two or more of a gang in hand"),
            Measure("A fire shield that can be played"),
            Measure("An earth shield that can be played"),
            Measure("After declining: no character"),
            Measure("After declining: no character that can open"),
            *(Measure(f"After declining: best {element} to answer", is_chance=False) for element in ("fire", "earth")),
        ]
        self._held = self.cards_needed
        self.cards_needed = min(self._held + _MOST_DISCARDS, pile.size)
        self.policy = [
            "To start, it plays one character, a pair or a gang. To answer, it may add one booster or support, or a "
            "pair of them. FREE cards come on top in both cases, and nothing follows a STOP card.",
            "Only printed values count; no card's text is played. A hand that cannot open counts as 0.",
            "Mutants that need something of the opponent, or whose text is unknown, are never played.",
            "A shield counts if it is on a character that can open, or on a booster or support beside one.",
            f"Declining to start, it discards the {_MOST_DISCARDS} weakest cards, but never its last character that "
            "can open, and refills. Those figures are of every hand, as if it always declined.",
        ]

    def play(self, order: list[int], *reshuffles: list[int]) -> Sequence[float]:
        cards = [self._fighters[place] for place in order]
        hand, refill = cards[: self._held], cards[self._held :]
        first, second = _first_fight(hand), _first_fight(_after_declining(hand, refill))
        pairs = [card.pair for card in hand if card.pair]
        gangs = [card.gang for card in hand if card.gang]
        shields = [not first.cannot_open and any(c.is_playable and c.shields[own] for c in hand) for own in _ELEMENTS]
        return (
            *(first.has_no_character, first.cannot_open, *first.to_start, *first.to_answer),
            *(len(set(pairs)) < len(pairs), len(set(gangs)) < len(gangs), *shields),
            *(second.has_no_character, second.cannot_open, *second.to_answer),
        )


class Fight(NamedTuple):
    """The best powers, in fire and in earth."""

    has_no_character: bool
    cannot_open: bool
    to_start: list[int]
    to_answer: list[int]


def _first_fight(hand: list[Fighter]) -> Fight:
    characters = [card for card in hand if card.is_playable and card.is_character]
    helpers = [card for card in hand if card.is_playable and not card.is_character]
    character_plays = _plays(characters)
    to_start, to_answer = (
        [_best(character_plays, helper_plays, element) if characters else 0 for element in _ELEMENTS]
        for helper_plays in ([[card for card in helpers if card.is_free]], _plays(helpers))
    )
    return Fight(not any(card.is_character for card in hand), not characters, to_start, to_answer)


def _after_declining(hand: list[Fighter], refill: list[Fighter]) -> list[Fighter]:
    strongest_first = sorted(hand, key=lambda card: (not card.is_playable, -max(card.power)))
    opener = next((card for card in strongest_first if card.is_playable and card.is_character), None)
    if opener:
        strongest_first.remove(opener)
    discards = min(len(refill), len(strongest_first))
    return [*filter(None, [opener]), *strongest_first[: len(strongest_first) - discards], *refill[:discards]]


def _plays(cards: list[Fighter]) -> list[list[Fighter]]:
    """Each way to use the turn's one play, with the FREE cards added."""
    gangs = defaultdict(list)
    for index, card in enumerate(cards):
        if card.gang:
            gangs[card.gang].append(index)
    paired = [index for index, card in enumerate(cards) if card.pair]
    pairs = [pair for pair in combinations(paired, 2) if cards[pair[0]].pair == cards[pair[1]].pair]
    free = {index for index, card in enumerate(cards) if card.is_free}
    choices: list[Sequence[int]] = [(), *((index,) for index in range(len(cards))), *pairs, *gangs.values()]
    return [[cards[index] for index in free.union(choice)] for choice in choices]


def _best(character_plays: list[list[Fighter]], helper_plays: list[list[Fighter]], element: int) -> int:
    def power(play: list[Fighter]) -> tuple[int, int]:
        """Without any STOP card, and with the best one last."""
        going = sum(card.power[element] for card in play if not card.stops)
        return going, going + max((card.power[element] for card in play if card.stops), default=0)

    help_ = max(power(play)[1] for play in helper_plays)
    best = 0
    for play in character_plays:
        going, stopping = power(play)
        best = max(best, stopping, going + help_ if any(not card.stops for card in play) else 0)
    return best
