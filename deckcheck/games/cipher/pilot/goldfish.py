"""Whole games against the dummy, and what is measured of them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from deckcheck.games.cipher.actions import PASS
from deckcheck.games.cipher.cards import NEVER, Face, PlayCard
from deckcheck.games.cipher.decks import deck_list
from deckcheck.games.cipher.derived import is_class_changed
from deckcheck.games.cipher.dummy import USUAL_ATTACKS, USUAL_SUPPORTS, dummy
from deckcheck.games.cipher.pilot.strategy import Strategy
from deckcheck.games.cipher.rules import Player, apply, new_game, proceed
from deckcheck.games.cipher.table import Table
from deckcheck.games.cipher.telling import told
from deckcheck.odds.assumptions import Assumptions
from deckcheck.odds.pile import Pile, PileRow
from deckcheck.phrases import listing
from deckcheck.simulation.estimates import Measure
from deckcheck.simulation.log import LogEntry, LogLine, NameOf
from deckcheck.simulation.pilot import Pilot, PilotOptions
from deckcheck.simulation.rng import Luck

_LAST_TURN = 20
_PILOT, _DUMMY = 0, 1


class _Seats(NamedTuple):
    players: tuple[Player, Player]
    strategy: Strategy


class CipherPilot(Pilot):
    usual_turns = 5
    usual_games = 1_200
    options = ("dummy", "dummy_support", "skills")
    setting = "against a dummy: speed, not strength"

    def prepare(self, pile: Pile, rows: Sequence[PileRow], options: PilotOptions) -> None:
        self._deck = deck_list(pile, has_skills=options.skills != "none")
        self.skills = self._deck.skills
        self._attacks, self._supports = options.dummy or USUAL_ATTACKS, options.dummy_support or USUAL_SUPPORTS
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
        no_skills = "No skill is played." if self.skills.is_off else ""
        self.assumed = Assumptions([no_skills, *dead_colors], self._policy(self._attacks, self._supports))

    @cached_property
    def _seats(self) -> _Seats:
        player = self._deck.player(_PILOT)
        return _Seats((player, dummy(self.hand, self._attacks, self._supports)), Strategy(player.deck, self._keeps))

    def __getstate__(self) -> dict[str, object]:
        """Compiled scripts cannot be sent to another process, which compiles its own."""
        return {name: value for name, value in vars(self).items() if name != "_seats"}

    @staticmethod
    def tell(log: Iterable[LogEntry], name_of: NameOf) -> Iterator[LogLine]:
        return told(log, name_of)

    def play(self, luck: Luck, log: list[LogEntry] | None = None) -> Sequence[float]:
        first = _DUMMY if self.second else _PILOT
        table = new_game(self._seats.players, (luck, luck), first, log, self.hand, self.deal.mulligans)
        record: list[float] = []
        playable: set[str] = set()
        won_on = 0
        for turn in range(1, self.last_turn + 1):
            self._play_until_the_action_phase(table, turn)
            if turn <= self.turns:
                if len(playable) < len(self._colors):
                    playable |= _playable_colors(_seen(table, self._seats.players[_PILOT].main), turn)
                record += _figures_of(table)
                record += [color in playable for color in self._colors]
            self._play_the_action_phase(table, turn, may_act=not won_on)
            if table.winner == _PILOT:
                won_on = won_on or table.board.fields[_PILOT].turn
                _practise_on(table)
            if turn >= self.turns and (won_on or table.is_over):
                break
        if log is not None:
            log[:] = [event for event in log if event.turn <= self.last_turn]
        record += [0 < won_on <= turn for turn in range(1, self.turns + 1)]
        is_won = 0 < won_on <= self.last_turn
        return [*record, won_on if is_won else self.last_turn, not is_won]

    def _play_until_the_action_phase(self, table: Table, turn: int) -> None:
        board, choose = table.board, self._seats.strategy.choose
        while not table.is_over and (board.phase != "act" or board.fields[_PILOT].turn < turn):
            apply(table, choose(table.view(_PILOT)) if table.question or board.phase != "act" else PASS)

    def _play_the_action_phase(self, table: Table, turn: int, *, may_act: bool) -> None:
        own, choose = table.board.fields[_PILOT], self._seats.strategy.choose
        while may_act and not table.is_over and own.turn == turn:
            apply(table, choose(table.view(_PILOT)))

    def _keeps(self, hand: Sequence[PlayCard]) -> bool:
        return self.keep_rule.keeps([card.face.id for card in hand])

    def _policy(self, attacks: Sequence[int], supports: Sequence[int]) -> list[str]:
        return [
            f"The dummy never attacks, evades or deploys. Turn by turn its attack is {listing(map(str, attacks))}, and "
            f"stays at the last. It flips {listing(map(str, supports), 'or')}. It has no colour, type or cost.",
            "The pilot chooses each bond together with the turn's plays. It class-changes the Main Character first, "
            "and otherwise plays what adds most to its chances of a hit. Every unit that reaches attacks.",
            "It uses a skill where that is worth more than its cost, by a rule of thumb for each kind of effect.",
            "It makes a critical hit where that turns a miss into a hit, but keeps the class change that it awaits.",
            f"A game that is not won by turn {self.last_turn} stops there, and counts as that in Turns to win. After "
            "a win the pilot goes on deploying, so that each turn's figures are of all the games.",
            "Units in play include the Main Character. Stuck on colour: after deploying, the bonds left could pay for "
            "a card in hand that only its colour keeps out of play.",
            "A colour is playable once the cards seen hold one of it that the turn's bonds could pay for in full, and "
            "its colours on other cards that can be bonded, whatever the pilot did with them.",
        ]


def _practise_on(table: Table) -> None:
    """After a win the pilot goes on deploying, and nothing more is logged."""
    table.is_over, table.winner, table.log = False, None, None
    proceed(table)


def _figures_of(table: Table) -> Sequence[float]:
    own = table.board.fields[_PILOT]
    return is_class_changed(table.board, own.main), len(own.units), own.unspent, _is_stuck(table)


def _seen(table: Table, first_main: PlayCard) -> list[Face]:
    """Those that are or were in the hand, but for any that were discarded."""
    own = table.board.fields[_PILOT]
    cards = (*table.zones[_PILOT]["hand"], *own.bonds, *own.flipped, *own.units, *own.stacked)
    return [card.face for card in cards if card is not first_main]


def _playable_colors(cards: Sequence[Face], bonds: int) -> set[str]:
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


def _is_stuck(table: Table) -> bool:
    own = table.board.fields[_PILOT]
    for card in table.zones[_PILOT]["hand"]:
        face = card.face
        if not face.colors <= own.colors and (face.promote if own.namesakes(card) else face.cost) <= own.unspent:
            return True
    return False
