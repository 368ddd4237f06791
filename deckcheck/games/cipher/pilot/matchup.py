"""One deck's win rate against another. Each one's best style is found on trial games, and measured on fresh ones."""

from __future__ import annotations

from collections.abc import Generator, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from deckcheck.games.cipher.pilot.attacks import BALANCED, STYLES
from deckcheck.games.cipher.pilot.duel import Duel, Score, Styles
from deckcheck.simulation.estimates import Estimate, Measure, estimate
from deckcheck.simulation.workers import Workers, in_chunks

PAIRINGS = [Styles(*pair) for pair in product(STYLES, STYLES)]
_GAMES_IN_A_CHUNK = 20
_MOST_TRIALS_OF_A_PAIRING = 1_000
# No measured game has so high a number.
_FIRST_TRIAL = 2 * 10**15


class Chunk(NamedTuple):
    """Some games of one of the duels."""

    index_of_duel: int
    styles: Styles
    numbers: range


class Matchup:
    """What is known so far. Until all the trials are in, the figures are those of the trial of balanced styles."""

    def __init__(self, duel: Duel) -> None:
        self.duel = duel
        self.trials: dict[Styles, Score] = {}
        self.measured = Score()
        self.best_styles: Styles | None = None

    @property
    def styles(self) -> Styles:
        return self.best_styles if self.best_styles and self.measured.games else Styles(BALANCED, BALANCED)

    @property
    def score(self) -> Score:
        return self.measured if self.measured.games else self.trials.get(self.styles, Score())

    @property
    def win_rate(self) -> Estimate:
        return win_rate(self.score)

    @property
    def range(self) -> tuple[float, float]:
        """The lowest and the highest win rate of any pairing of styles."""
        rates = [score.rate for score in (self.trials | {self.styles: self.score}).values()]
        return min(rates), max(rates)

    @property
    def is_too_close(self) -> bool:
        (lowest, highest), rate = self.range, self.win_rate
        return min(lowest, rate.low) <= 0.5 <= max(highest, rate.high)

    def choose_styles(self) -> Styles:
        """Each deck takes the style that did best against all of the other's together."""
        ours = max(STYLES, key=lambda style: sum(self.trials[Styles(style, other)].wins for other in STYLES))
        theirs = min(STYLES, key=lambda style: sum(self.trials[Styles(other, style)].wins for other in STYLES))
        self.best_styles = Styles(ours, theirs)
        return self.best_styles


def win_rate(score: Score) -> Estimate:
    return estimate(Measure("Wins"), score.games, score.wins, score.wins)


class _Duels(NamedTuple):
    """All that a process needs to play a chunk."""

    duels: Sequence[Duel]

    def play(self, chunk: Chunk) -> tuple[Chunk, Score]:
        return chunk, self.duels[chunk.index_of_duel].score(chunk.styles, chunk.numbers)


def workers_for(
    duels: Sequence[Duel], games_in_all: int, cores: int | None = None
) -> Workers[Chunk, tuple[Chunk, Score]]:
    return Workers(_Duels(duels).play, games_in_all // _GAMES_IN_A_CHUNK, cores)


def chunks_of(index_of_duel: int, pairings: Sequence[Styles], numbers: range) -> Iterator[Chunk]:
    for some in in_chunks(numbers, _GAMES_IN_A_CHUNK):
        yield from (Chunk(index_of_duel, styles, some) for styles in pairings)


class MatchupRun:
    """Plays so many measured `games` of each duel, after about as many trials. With `is_measured` off, only those."""

    def __init__(self, duels: Sequence[Duel], games: int, *, is_measured: bool = True) -> None:
        self.matchups = [Matchup(duel) for duel in duels]
        pairs_of_trials = max(min(games // len(PAIRINGS), _MOST_TRIALS_OF_A_PAIRING) // 2, 1)
        self._trials = range(_FIRST_TRIAL, _FIRST_TRIAL + 2 * pairs_of_trials)
        self._measured = range(games if is_measured else 0)
        self.games_in_all = len(duels) * (len(PAIRINGS) * len(self._trials) + len(self._measured))

    def run(self, cores: int | None = None) -> Generator[int, None, None]:
        """Yields each chunk's number of games. The results are whole after each, so an interrupted run keeps them."""
        with workers_for([matchup.duel for matchup in self.matchups], self.games_in_all, cores) as workers:
            for index, matchup in enumerate(self.matchups):
                for chunk, score in workers.results(chunks_of(index, PAIRINGS, self._trials)):
                    matchup.trials[chunk.styles] = matchup.trials.get(chunk.styles, Score()).plus(score)
                    yield score.games
                for _, score in workers.results(chunks_of(index, [matchup.choose_styles()], self._measured)):
                    matchup.measured = matchup.measured.plus(score)
                    yield score.games
