"""Whole games against the dummy, and what is measured of them."""

from __future__ import annotations

from collections.abc import Sequence

from deckcheck.games.cipher.cards import NEVER, PlayCard
from deckcheck.games.cipher.decks import play_deck
from deckcheck.games.cipher.dummy import USUAL_ATTACKS, USUAL_SUPPORTS, Dummy, DummyCards
from deckcheck.games.cipher.pilot.planning import Planner
from deckcheck.games.cipher.pilot.strategy import Strategy
from deckcheck.games.cipher.rules import Game
from deckcheck.games.cipher.state import Side
from deckcheck.odds.assumptions import Assumptions
from deckcheck.odds.pile import Pile, PileRow
from deckcheck.phrases import listing
from deckcheck.simulation.estimates import Measure
from deckcheck.simulation.log import LogEntry
from deckcheck.simulation.pilot import Pilot, PilotOptions
from deckcheck.simulation.rng import Luck

_LAST_TURN = 20


class CipherPilot(Pilot):
    usual_turns = 5
    usual_games = 4_000
    options = ("dummy", "dummy_support", "skills")
    setting = "against a dummy: speed, not strength"

    def prepare(self, pile: Pile, rows: Sequence[PileRow], options: PilotOptions) -> None:
        self._deck = play_deck(pile, with_skills=options.skills != "none")
        self.skills = self._deck.skills
        self._planner = Planner(self._deck.main_character, self._deck.cards)
        attacks, supports = tuple(options.dummy or USUAL_ATTACKS), tuple(options.dummy_support or USUAL_SUPPORTS)
        self._dummy = DummyCards.of(attacks, supports)
        self._colors = list(dict.fromkeys(color for card in self._deck.cards for color in sorted(card.colors)))
        self.last_turn = max(_LAST_TURN, self.turns)
        self.measures = [
            *self.each_turn(
                Measure("MC class-changed"),
                Measure("Units in play", is_chance=False),
                Measure("Bonds unspent", is_chance=False, is_detail=True),
                Measure("Stuck on colour"),
                *(Measure(f"{color} playable", is_detail=len(self._colors) < 2) for color in self._colors),
            ),
            *self.each_turn(Measure("Game won", role="won")),
            Measure("Turns to win", is_chance=False, role="turns to win"),
            Measure(f"Not won by turn {self.last_turn}", role="not won"),
        ]
        never = set(self._colors) - _playable_colors(self._deck.cards, NEVER - 1)
        dead_colors = [
            f"No {color} card can ever be played: the pile has no other to bond for it." for color in sorted(never)
        ]
        self.assumed = Assumptions(main=dead_colors, details=self._policy(attacks, supports))

    def play(self, luck: Luck, log: list[LogEntry] | None = None) -> Sequence[float]:
        side, dummy = Side(self._deck.main_character, self._deck.cards, luck), Dummy(self._dummy, luck)
        first, second = (dummy, side) if self.second else (side, dummy)
        game = Game(first, second, log, self.hand, self.deal.mulligans)
        table, apply = game.table, game.apply
        choose = Strategy(game.view_of(side), self._planner, self._keeps).choose
        record: list[float] = []
        playable: set[str] = set()
        won_on = 0
        while side.turn <= (self.turns if won_on else self.last_turn):
            turn = side.turn
            while table.phase != "act":
                apply(choose())
                turn = side.turn
            if turn <= self.turns:
                if len(playable) < len(self._colors):
                    playable |= _playable_colors(_seen(side), turn)
                record += (side.main.is_class_changed, len(side.units), side.unspent, _is_stuck(side))
                record += [color in playable for color in self._colors]
            while side.turn == turn:
                apply(choose())
                if table.winner and not won_on:
                    won_on, table.log = turn, None
        if log is not None and not won_on:
            log[:] = [event for event in log if event.turn <= self.last_turn]
        record += [0 < won_on <= turn for turn in range(1, self.turns + 1)]
        return [*record, won_on or self.last_turn, not won_on]

    def _keeps(self, hand: Sequence[PlayCard]) -> bool:
        return self.keep_rule.keeps([card.id for card in hand])

    def _policy(self, attacks: Sequence[int], supports: Sequence[int]) -> list[str]:
        return [
            f"The dummy never attacks, evades or deploys. Turn by turn its attack is {listing(map(str, attacks))}, and "
            f"stays at the last. It flips {listing(map(str, supports), 'or')}. It has no colour, type or cost.",
            "The pilot chooses each bond together with the turn's plays. It class-changes the Main Character first, "
            "and otherwise plays what adds most to its chances of a hit. Every unit that reaches attacks.",
            "It makes a critical hit where that turns a miss into a hit, but keeps the class change that it awaits.",
            f"A game that is not won by turn {self.last_turn} stops there, and counts as that in Turns to win. After "
            "a win the pilot goes on deploying, so that each turn's figures are of all the games.",
            "Units in play include the Main Character. Stuck on colour: after deploying, the bonds left could pay for "
            "a card in hand that only its colour keeps out of play.",
            "A colour is playable once the cards seen hold one of it that the turn's bonds could pay for in full, and "
            "its colours on other cards that can be bonded, whatever the pilot did with them.",
            "A cost of X is never paid, and any other X counts as 0.",
        ]


def _seen(side: Side) -> list[PlayCard]:
    """Those that are or were in the hand, but for any that were discarded."""
    played = [card for unit in side.units for card in (*unit.below, unit.card)]
    return [*side.hand, *side.bonds, *played[1:]]


def _playable_colors(cards: Sequence[PlayCard], bonds: int) -> set[str]:
    once: set[str] = set()
    twice: set[str] = set()
    for card in cards:
        if card.can_be_bonded:
            twice |= once & card.colors
            once |= card.colors
    playable: set[str] = set()
    for card in cards:
        if card.cost <= bonds and card.colors <= (twice if card.can_be_bonded else once):
            playable |= card.colors
    return playable


def _is_stuck(side: Side) -> bool:
    for card in side.hand:
        if not card.colors <= side.colors:
            is_in_play = not card.names.isdisjoint(side.by_name)
            if (card.promote if is_in_play else card.cost) <= side.unspent:
                return True
    return False
