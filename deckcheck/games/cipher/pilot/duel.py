"""Whole games between two decks, each with its pilot."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from operator import add
from typing import NamedTuple

from deckcheck.games.cipher.pilot.army import Army
from deckcheck.games.cipher.pilot.attacks import STYLES, Style
from deckcheck.games.cipher.pilot.strategy import Strategy
from deckcheck.games.cipher.rules import Player, apply, new_game
from deckcheck.games.cipher.table import Table
from deckcheck.simulation.log import LogEntry
from deckcheck.simulation.rng import Shuffler

# A game that nobody has won by then counts as half a win for each.
LAST_TURN = 40


class Styles(NamedTuple):
    ours: Style
    theirs: Style


class Score(NamedTuple):
    """Of some games, for our deck. `turns` is the total of the turns on which they ended."""

    games: int = 0
    wins: float = 0
    games_first: int = 0
    wins_first: float = 0
    turns: int = 0
    undecided: int = 0

    @property
    def rate(self) -> float:
        return self.wins / self.games

    @property
    def rate_going_first(self) -> float | None:
        return self.wins_first / self.games_first if self.games_first else None

    @property
    def rate_going_second(self) -> float | None:
        games = self.games - self.games_first
        return (self.wins - self.wins_first) / games if games else None

    def plus(self, other: Score) -> Score:
        return Score._make(map(add, self, other))


class _Seat(NamedTuple):
    player: Player
    strategies: dict[Style, Strategy]


class Duel:
    """A game depends only on the seed, its number and the styles. The decks take turns to go first.

    The seats go by the decks' cards, so it is the same game whichever deck is called ours.
    """

    def __init__(self, ours: Army, theirs: Army, seed: int) -> None:
        self.our_seat = 0 if _seating_key(ours) <= _seating_key(theirs) else 1
        self._armies = (theirs, ours) if self.our_seat else (ours, theirs)
        self._shufflers = [Shuffler(army.card_ids, 2 * seed + seat) for seat, army in enumerate(self._armies)]

    @cached_property
    def _seats(self) -> list[_Seat]:
        seats = []
        for owner, army in enumerate(self._armies):
            player = army.deck.player(owner)
            seats.append(_Seat(player, {style: army.strategy(player, style) for style in STYLES}))
        return seats

    def __getstate__(self) -> dict[str, object]:
        """Compiled scripts cannot be sent to another process, which compiles its own."""
        return {name: value for name, value in vars(self).items() if name != "_seats"}

    def score(self, styles: Styles, numbers: range) -> Score:
        score = Score()
        for number, table in zip(numbers, self._played(styles, numbers), strict=True):
            wins = 0.5 if table.winner is None else float(table.winner == self.our_seat)
            is_first, board = number % 2 == self.our_seat, table.board
            turn = min(board.fields[board.active].turn, LAST_TURN)
            score = score.plus(Score(1, wins, is_first, wins if is_first else 0, turn, table.winner is None))
        return score

    def log(self, styles: Styles, number: int) -> list[LogEntry]:
        log: list[LogEntry] = []
        next(self._played(styles, range(number, number + 1), log))
        return log

    def _played(self, styles: Styles, numbers: range, log: list[LogEntry] | None = None) -> Iterator[Table]:
        by_seat = styles[::-1] if self.our_seat else styles
        players = [seat.player for seat in self._seats]
        pilots = [seat.strategies[style] for seat, style in zip(self._seats, by_seat, strict=True)]
        for number, *luck in zip(numbers, *(shuffler.games(numbers) for shuffler in self._shufflers), strict=True):
            yield play_out(new_game(players, luck, number % 2, log), pilots)


def play_out(table: Table, pilots: Sequence[Strategy]) -> Table:
    while not table.is_over and table.board.turns <= 2 * LAST_TURN:
        player = table.to_decide
        apply(table, pilots[player].choose(table.view(player)))
    return table


def _seating_key(army: Army) -> list[str]:
    return [army.deck.main.id, *sorted(army.card_ids)]
