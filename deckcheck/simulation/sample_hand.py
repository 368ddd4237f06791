"""One game's start, dealt as at the table."""

from __future__ import annotations

from itertools import count
from typing import NamedTuple

from deckcheck.cards.card import Card
from deckcheck.errors import DeckcheckError
from deckcheck.odds.deal import Deal, Settings, deal_for, first_turn_with_a_draw
from deckcheck.odds.pile import Pile
from deckcheck.phrases import plural
from deckcheck.simulation.dealer import Dealer, hands_by_round

_MOST_ROUNDS = 100


class Sample(NamedTuple):
    """`draws` are the new cards seen after the hand. `rounds` is for a game with a new hand each round."""

    pile: Pile
    settings: Settings
    seed: int
    thrown_back: list[list[Card]]
    hand: list[Card]
    set_aside: list[Card]
    draws: list[Card]
    rounds: list[list[Card]]

    def by_zone(self) -> list[tuple[str, list[Card]]]:
        """The cards under the name of where they are, or of when they come, in the order of play."""
        setup = self.pile.catalog.game.setup
        zones = [(setup.leader_starts, [self.pile.leader])] if self.pile.leader else []
        zones += [("thrown back", hand) for hand in self.thrown_back]
        if len(self.rounds) > 1:
            later = [(f"round {number}", hand) for number, hand in enumerate(self.rounds[1:], 2)]
            return [*zones, ("round 1", self.hand), (setup.set_aside_word, self.set_aside), *later]
        return [*zones, ("hand", self.hand), (setup.set_aside_word, self.set_aside), *self._draws_by_turn()]

    def _draws_by_turn(self) -> list[tuple[str, list[Card]]]:
        each_turn = self.pile.catalog.game.setup.draws
        if not self.settings.turn or not each_turn:
            return [("draw", self.draws)]
        first_turn = first_turn_with_a_draw(self.pile, self.settings)
        return [(f"turn {first_turn + index // each_turn}", [card]) for index, card in enumerate(self.draws)]

    def to_json(self) -> dict[str, object]:
        return {
            "seed": self.seed,
            "leader": self.pile.leader.name if self.pile.leader else None,
            "hand": _names(self.hand),
            "draws": _names(self.draws),
            "set_aside": _names(self.set_aside),
            "thrown_back": [_names(hand) for hand in self.thrown_back],
            "rounds": [_names(hand) for hand in self.rounds],
            "assumptions": self.pile.assumed.all,
        }


def sample_game(pile: Pile, settings: Settings, seed: int, redraws: int = 0) -> Sample:
    """The game that the seed deals, after so many mulligans."""
    deal, setup = deal_for(pile, settings), pile.catalog.game.setup
    _require_allowed(pile, settings, deal, redraws)
    cards = [row.card for row in pile.rows for _ in range(row.copies)]

    def cards_at(positions: list[int]) -> list[Card]:
        return [cards[position] for position in positions]

    # Always the whole pile, so that a seed's hand stays the same when more draws are asked for.
    shuffles = (Dealer(pile.size, seed, stream).deal(pile.size, 1)[:, 0].tolist() for stream in count())
    thrown_back = [cards_at(next(shuffles)[: deal.hand]) for _ in range(redraws)]
    order = next(shuffles)
    hand, draws, unseen = order[: deal.hand], order[deal.hand : deal.seen], order[deal.seen :]
    # From the bottom, for the same reason. To a shuffled pile that makes no difference.
    set_aside = unseen[::-1][: setup.set_aside]
    rounds = []
    if setup.new_hand_each_turn:
        rounds = list(map(cards_at, hands_by_round(order, shuffles, deal.hand, settings.turn or 1)))
    return Sample(pile, settings, seed, thrown_back, cards_at(hand), cards_at(set_aside), cards_at(draws), rounds)


def _require_allowed(pile: Pile, settings: Settings, deal: Deal, redraws: int) -> None:
    game = pile.catalog.game
    if redraws > deal.mulligans:
        allowed = plural(deal.mulligans, "redraw") if deal.mulligans else "no redraw"
        raise DeckcheckError(f"{game.name} allows {allowed}")
    if game.setup.new_hand_each_turn and (settings.turn or 1) > _MOST_ROUNDS:
        raise DeckcheckError(f"--turn is over the limit of {_MOST_ROUNDS} rounds")


def _names(cards: list[Card]) -> list[str]:
    return [card.name for card in cards]
