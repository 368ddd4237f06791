"""Many games of one or more decks. All play each game on the same luck, so differences are taken game by game."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from math import ceil
from typing import NamedTuple

import numpy as np

from deckcheck.odds.enumeration import Array
from deckcheck.simulation.estimates import Estimate, estimate, paired_difference
from deckcheck.simulation.log import LogEntry
from deckcheck.simulation.pilot import Pilot
from deckcheck.simulation.rng import Shuffler
from deckcheck.simulation.workers import Workers, in_chunks

_GAMES_IN_A_CHUNK, _CARDS_IN_A_CHUNK = 200, 40_000


class _Tally(NamedTuple):
    """For each deck, then for each later deck less the first: a row of totals and a row of totals of squares."""

    games: int
    sums: list[Array]


class _Players:
    """All that a process needs to play a chunk of games."""

    def __init__(self, pilots: Sequence[Pilot], seed: int) -> None:
        self.pilots = pilots
        self.shufflers = [Shuffler(pilot.card_ids, seed) for pilot in pilots]
        self._columns = [{each.name: index for index, each in enumerate(pilot.measures)} for pilot in pilots]
        # A colour may be in one deck only.
        self.shared = [[each for each in pilots[0].measures if each.name in other] for other in self._columns[1:]]

    def play(self, numbers: range) -> _Tally:
        records = [
            np.array([pilot.play(luck) for luck in shuffler.games(numbers)], float)
            for pilot, shuffler in zip(self.pilots, self.shufflers, strict=True)
        ]
        for index, measures in enumerate(self.shared, 1):
            ours, theirs = ([self._columns[deck][each.name] for each in measures] for deck in (0, index))
            records.append(records[index][:, theirs] - records[0][:, ours])
        return _Tally(len(numbers), [np.stack([each.sum(axis=0), (each * each).sum(axis=0)]) for each in records])


class PilotRun:
    """The results are whole after each chunk, so an interrupted run keeps what it has."""

    def __init__(self, pilots: Sequence[Pilot], seed: int) -> None:
        self._players = _Players(pilots, seed)
        self._tally = _Tally(0, [])
        self._chunk = max(1, min(_GAMES_IN_A_CHUNK, _CARDS_IN_A_CHUNK // max(len(each.card_ids) for each in pilots)))

    @property
    def games(self) -> int:
        return self._tally.games

    def run(self, games: int, cores: int | None = None) -> Generator[int, None, None]:
        """Yields each chunk's number of games. They are added up in their order, on any number of cores."""
        with Workers(self._players.play, ceil(games / self._chunk), cores) as workers:
            for tally in workers.results(in_chunks(range(games), self._chunk)):
                sums = list(map(np.add, self._tally.sums, tally.sums)) if self.games else tally.sums
                self._tally = _Tally(self.games + tally.games, sums)
                yield tally.games

    def results(self) -> list[list[Estimate]]:
        return [
            [
                estimate(measure, self.games, *column)
                for measure, column in zip(pilot.measures, sums.T.tolist(), strict=True)
            ]
            for pilot, sums in zip(self._players.pilots, self._tally.sums, strict=False)
        ]

    def differences(self) -> list[list[Estimate]]:
        """Each later deck less the first."""
        later = self._tally.sums[len(self._players.pilots) :]
        return [
            [
                paired_difference(measure, self.games, *column)
                for measure, column in zip(measures, sums.T.tolist(), strict=True)
            ]
            for measures, sums in zip(self._players.shared, later, strict=True)
        ]

    def logs(self, number: int) -> list[list[LogEntry]]:
        """Each deck's game of that number, counted from 1."""
        logs: list[list[LogEntry]] = [[] for _ in self._players.pilots]
        for pilot, shuffler, log in zip(self._players.pilots, self._players.shufflers, logs, strict=True):
            [luck] = shuffler.games(range(number - 1, number))
            pilot.play(luck, log)
        return logs
