"""Blue Moon: what a hand can put into the first fight."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from deckcheck.cards.card import Card
from deckcheck.cards.names import words
from deckcheck.odds.estimates import Measure
from deckcheck.odds.pile import Pile, Row
from deckcheck.odds.pilots.base import Pilot


class Fighter(NamedTuple):
    """`pair` and `gang` name the set that it can be played with, or are empty."""

    is_character: bool
    is_playable: bool
    power: tuple[int, int]
    is_free: bool
    stops: bool
    pair: str
    gang: str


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
    )


class BlueMoonPilot(Pilot):
    fields = ("type", "people")

    def prepare(self, pile: Pile, places: Sequence[Row]) -> None:
        self._fighters = [_fighter(row.card) for row in places]
        best = [f"Best {element} to {move}" for move in ("start", "answer") for element in ("fire", "earth")]
        self.measures = [
            Measure("No character"),
            Measure("No character that can open"),
            *(Measure(name, is_chance=False) for name in best),
            Measure("A pair in hand"),
            Measure("Two or more of a gang in hand"),
        ]
        self.policy = [
            "To start, it plays one character, a pair or a gang. To answer, it may add one booster or support, or a "
            "pair of them. FREE cards come on top in both cases, and nothing follows a STOP card.",
            "Only printed values count; no card's text is played. A hand that cannot open counts as 0.",
            "Mutants that need something of the opponent, or whose text is unknown, are never played.",
        ]

    def play(self, order: list[int], *reshuffles: list[int]) -> Sequence[float]:
        hand = [self._fighters[place] for place in order]
        characters = [card for card in hand if card.is_playable and card.is_character]
        helpers = [card for card in hand if card.is_playable and not card.is_character]
        free_helpers = [card for card in helpers if card.is_free]
        character_plays, to_start, to_answer = _plays(characters), [free_helpers], _plays(helpers)
        pairs = [card.pair for card in hand if card.pair]
        gangs = [card.gang for card in hand if card.gang]
        best = [
            _best(character_plays, helper_plays, element) if characters else 0
            for helper_plays in (to_start, to_answer)
            for element in (0, 1)
        ]
        has_character = any(card.is_character for card in hand)
        return (not has_character, not characters, *best, len(set(pairs)) < len(pairs), len(set(gangs)) < len(gangs))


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
