"""One game's start, dealt as at the table."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from deckcheck.cards.card import Card
from deckcheck.errors import DeckcheckError
from deckcheck.goldfish.dealer import Dealer
from deckcheck.odds.deal import Deal, Settings, deal_for
from deckcheck.odds.pile import Pile
from deckcheck.phrases import plural

_MOST_ROUNDS = 100


class Sample(NamedTuple):
    """`draws` are the new cards seen after the hand. `rounds` is for a game with a new hand each round."""

    pile: Pile
    settings: Settings
    thrown_back: list[list[Card]]
    hand: list[Card]
    set_aside: list[Card]
    draws: list[Card]
    rounds: list[list[Card]]

    def places(self) -> Iterator[tuple[str, Card]]:
        """Each card with where it is, in the order of play."""
        setup = self.pile.catalog.game.setup
        if self.pile.leader:
            yield setup.leader_starts, self.pile.leader
        yield from (("thrown back", card) for hand in self.thrown_back for card in hand)
        yield from (("round 1" if self.rounds[1:] else "hand", card) for card in self.hand)
        yield from ((setup.set_aside_word, card) for card in self.set_aside)
        for number, hand in enumerate(self.rounds[1:], 2):
            yield from ((f"round {number}", card) for card in hand)
        first_turn = 1 + (setup.first_player_skips_draw and not self.settings.second)
        for place, card in enumerate(self.draws if not self.rounds[1:] else ()):
            yield f"turn {first_turn + place // setup.draws}" if self.settings.turn and setup.draws else "draw", card


def sample_game(pile: Pile, settings: Settings, seed: int, redraws: int = 0) -> Sample:
    deal, setup = deal_for(pile, settings), pile.catalog.game.setup
    if redraws > deal.mulligans:
        allowed = plural(deal.mulligans, "redraw") if deal.mulligans else "no redraw"
        raise DeckcheckError(f"{pile.catalog.game.name} allows {allowed}")
    cards = [row.card for row in pile.rows for _ in range(row.copies)]
    # Always the whole pile, so that a seed's hand stays the same when more draws are asked for.
    shuffles = (Dealer(pile.size, seed, stream).deal(pile.size, 1)[:, 0].tolist() for stream in count())
    thrown_back = [[cards[place] for place in next(shuffles)[: deal.hand]] for _ in range(redraws)]
    order = next(shuffles)
    dealt = [cards[place] for place in order]
    # From the bottom, for the same reason. To a shuffled pile that makes no difference.
    set_aside = dealt[deal.seen :][::-1][: setup.set_aside]
    hands = _rounds(order, shuffles, deal, settings.turn or 1) if setup.new_hand_each_turn else []
    rounds = [[cards[place] for place in hand] for hand in hands]
    return Sample(pile, settings, thrown_back, dealt[: deal.hand], set_aside, dealt[deal.hand : deal.seen], rounds)


def _rounds(order: list[int], shuffles: Iterator[list[int]], deal: Deal, turns: int) -> list[list[int]]:
    if turns > _MOST_ROUNDS:
        raise DeckcheckError(f"--turn is over the limit of {_MOST_ROUNDS} rounds")
    hands = []
    for _ in range(turns):
        if len(order) < deal.hand:
            left = set(order)
            order = order + [place for place in next(shuffles) if place not in left]
        hands.append(order[: deal.hand])
        order = order[deal.hand :]
    return hands
