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
    """What the pilot knows of a card. `pair` and `gang` name the set that it can be played with, or are empty."""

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

    def prepare(self, pile: Pile, rows_by_position: Sequence[PileRow]) -> None:
        self._fighters = [_fighter(row.card) for row in rows_by_position]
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
        cards = [self._fighters[position] for position in order]
        hand, refill = cards[: self._held], cards[self._held :]
        fight, after_declining = _first_fight(hand), _first_fight(_after_declining(hand, refill))
        return (
            fight.has_no_character,
            fight.cannot_open,
            *fight.to_start,
            *fight.to_answer,
            _has_two_alike([card.pair for card in hand if card.pair]),
            _has_two_alike([card.gang for card in hand if card.gang]),
            *(not fight.cannot_open and _has_shield(hand, element) for element in _ELEMENTS),
            after_declining.has_no_character,
            after_declining.cannot_open,
            *after_declining.to_answer,
        )


class Fight(NamedTuple):
    """The best powers, in fire and in earth."""

    has_no_character: bool
    cannot_open: bool
    to_start: list[int]
    to_answer: list[int]


def _first_fight(hand: list[Fighter]) -> Fight:
    playable = [card for card in hand if card.is_playable]
    characters = [card for card in playable if card.is_character]
    if not characters:
        return Fight(not any(card.is_character for card in hand), True, [0, 0], [0, 0])
    helpers = [card for card in playable if not card.is_character]
    character_plays = _plays(characters)
    only_free_helpers = [[card for card in helpers if card.is_free]]
    return Fight(
        False, False, _best_powers(character_plays, only_free_helpers), _best_powers(character_plays, _plays(helpers))
    )


def _best_powers(character_plays: list[list[Fighter]], helper_plays: list[list[Fighter]]) -> list[int]:
    return [_best(character_plays, helper_plays, element) for element in _ELEMENTS]


def _has_two_alike(names: list[str]) -> bool:
    return len(set(names)) < len(names)


def _has_shield(hand: list[Fighter], element: int) -> bool:
    return any(card.is_playable and card.shields[element] for card in hand)


def _after_declining(hand: list[Fighter], refill: list[Fighter]) -> list[Fighter]:
    """The hand once its weakest cards, but never its last opener, are traded for the refill."""
    strongest_first = sorted(hand, key=lambda card: (not card.is_playable, -max(card.power)))
    opener = next((card for card in strongest_first if card.is_playable and card.is_character), None)
    if opener:
        strongest_first.remove(opener)
    discards = min(len(refill), len(strongest_first))
    return [*filter(None, [opener]), *strongest_first[: len(strongest_first) - discards], *refill[:discards]]


def _plays(cards: list[Fighter]) -> list[list[Fighter]]:
    """Each way to use the turn's one play, with the FREE cards added."""
    free = {index for index, card in enumerate(cards) if card.is_free}
    singles = [(index,) for index in range(len(cards))]
    return [[cards[index] for index in free.union(choice)] for choice in ((), *singles, *_sets(cards))]


def _sets(cards: list[Fighter]) -> list[Sequence[int]]:
    """The indexes of each pair and each gang."""
    gangs = defaultdict(list)
    for index, card in enumerate(cards):
        if card.gang:
            gangs[card.gang].append(index)
    paired = [index for index, card in enumerate(cards) if card.pair]
    pairs = [(first, second) for first, second in combinations(paired, 2) if cards[first].pair == cards[second].pair]
    return [*pairs, *gangs.values()]


def _best(character_plays: list[list[Fighter]], helper_plays: list[list[Fighter]], element: int) -> int:
    """The most power in the element that a character's play and a helper's can make together."""

    def power(play: list[Fighter]) -> tuple[int, int]:
        """The play's power without any STOP card, and with the best one played last."""
        going = sum(card.power[element] for card in play if not card.stops)
        return going, going + max((card.power[element] for card in play if card.stops), default=0)

    helper_power = max(power(play)[1] for play in helper_plays)
    best = 0
    for play in character_plays:
        going, stopping = power(play)
        best = max(best, stopping, going + helper_power if any(not card.stops for card in play) else 0)
    return best
