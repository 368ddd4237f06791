"""What a hand can play in one turn."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Literal, NamedTuple

from deckcheck.cards.card import Card
from deckcheck.cards.names import words

ELEMENTS = ("fire", "earth")
# The FREE cards of a very large hand are not tried in every combination.
_MOST_FREE_COMBINED = 4


@dataclass(frozen=True, slots=True, eq=False)
class FightCard:
    """What the pilot knows of a card. `pair` and `gang` name the set that it can be played with, or are empty."""

    id: str
    kind: Literal["character", "booster", "support", "other"]
    is_playable: bool
    power: tuple[int, int]
    shields: tuple[bool, bool]
    is_free: bool
    stops: bool
    is_retrieved: bool
    pair: str
    gang: str


class Combination(NamedTuple):
    """Cards that go together. Nothing follows one that `stops`."""

    cards: tuple[FightCard, ...]
    power: tuple[int, int]
    stops: bool


NOTHING = Combination((), (0, 0), False)


def fighter_of(card: Card) -> FightCard:
    kinds: tuple[Literal["character", "booster", "support"], ...] = ("character", "booster", "support")
    kind = next((kind for kind in kinds if card.has("type", kind)), None)
    can_open = not card.has("people", "Mutant") or card.has("trait", "opener")
    gangs = [str(icon) for icon in card.values("icon") or () if str(icon).startswith("gang")]
    return FightCard(
        id=card.id,
        kind=kind or "other",
        is_playable=can_open if kind == "character" else bool(kind),
        power=(card.number("fire"), card.number("earth")),
        shields=(card.has("icon", "shield fire"), card.has("icon", "shield earth")),
        is_free=card.has("icon", "free"),
        stops=card.has("icon", "stop"),
        is_retrieved=card.has("icon", "retrieve"),
        pair=f"{kind == 'character'} {words(card.name)[:1]}" if card.has("icon", "pair") else "",
        gang=gangs[0] if gangs and kind == "character" else "",
    )


def character_plays(hand: Sequence[FightCard]) -> list[Combination]:
    """A character, a pair or some of a gang, with any FREE characters."""
    return [
        play for play in _plays([card for card in hand if card.is_playable and card.kind == "character"]) if play.cards
    ]


def helper_plays(hand: Sequence[FightCard], only_free: bool = False) -> list[Combination]:
    """Nothing, a booster, a support or a pair of them, with any FREE ones."""
    helpers = [card for card in hand if card.kind in ("booster", "support") and (card.is_free or not only_free)]
    return _plays(helpers)


def best_power(characters: Sequence[Combination], helpers: Sequence[Combination], element: int) -> int:
    help_ = max(play.power[element] for play in helpers)
    return max((play.power[element] + (0 if play.stops else help_) for play in characters), default=0)


def _plays(cards: list[FightCard]) -> list[Combination]:
    free = [card for card in cards if card.is_free]
    sizes = range(len(free) + 1) if len(free) <= _MOST_FREE_COMBINED else (0, 1, len(free) - 1, len(free))
    extras = [some for size in sizes for some in combinations(free, size)]
    chosen = [(), *((card,) for card in cards if not card.is_free), *_sets(cards)]
    plays = (_play((*choice, *(card for card in extra if card not in choice))) for choice in chosen for extra in extras)
    return [play for play in plays if play]


def _sets(cards: list[FightCard]) -> Iterator[tuple[FightCard, ...]]:
    """Each pair, and of each gang its strongest few in either element."""
    paired = [card for card in cards if card.pair]
    yield from (pair for pair in combinations(paired, 2) if pair[0].pair == pair[1].pair)
    gangs = defaultdict(list)
    for card in cards:
        if card.gang:
            gangs[card.gang].append(card)
    for gang in gangs.values():
        orders = [sorted(gang, key=lambda card: -card.power[0]), sorted(gang, key=lambda card: -card.power[1])]
        yield from dict.fromkeys(tuple(order[:size]) for order in orders for size in range(2, len(gang) + 1))


def _play(cards: tuple[FightCard, ...]) -> Combination | None:
    """None if it has two STOP cards, since only one can be the last."""
    fire = earth = stops = 0
    for card in cards:
        fire, earth, stops = fire + card.power[0], earth + card.power[1], stops + card.stops
    return Combination(cards, (fire, earth), bool(stops)) if stops < 2 else None
