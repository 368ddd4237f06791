"""Many games of one or more decks. All play each game on the same luck, so differences are taken game by game."""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple

import numpy as np

from deckcheck.errors import DeckcheckError
from deckcheck.odds.enumeration import Array
from deckcheck.simulation.estimates import Estimate, estimate, paired_difference
from deckcheck.simulation.log import LogEntry
from deckcheck.simulation.pilot import Pilot
from deckcheck.simulation.rng import Shuffler

_GAMES_IN_A_CHUNK, _CARDS_IN_A_CHUNK = 200, 40_000
# Starting other processes takes about half a second.
_SECONDS_WORTH_SHARING = 3
_MOST_WORKERS_ON_WINDOWS = 61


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
        for tally in self._tallies(games, cores or _cores()):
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

    def _tallies(self, games: int, cores: int) -> Iterator[_Tally]:
        starts = range(0, games, self._chunk)
        chunks = (range(start, min(start + self._chunk, games)) for start in starts)
        began = time.perf_counter()
        yield self._players.play(next(chunks))
        if cores > 1 and (time.perf_counter() - began) * (len(starts) - 1) > _SECONDS_WORTH_SHARING:
            yield from _shared_out(self._players, chunks, cores)
        else:
            yield from map(self._players.play, chunks)


def _cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, _MOST_WORKERS_ON_WINDOWS) if os.name == "nt" else cores


def _shared_out(players: _Players, chunks: Iterator[range], cores: int) -> Iterator[_Tally]:
    """Only a few chunks wait at a time, so that memory stays the same however many there are."""
    # Ctrl-C reaches every process, and the others inherit that it is ignored.
    with _deaf_to_ctrl_c():
        executor = ProcessPoolExecutor(cores, multiprocessing.get_context("spawn"), _take, (players,))
        waiting = deque(executor.submit(_play, chunk) for chunk in islice(chunks, 4 * cores))
    try:
        while waiting:
            yield waiting.popleft().result()
            waiting.extend(executor.submit(_play, chunk) for chunk in islice(chunks, 1))
    except BrokenProcessPool:
        raise DeckcheckError("one of the processes that play the games has stopped; try fewer --games") from None
    finally:
        # A shutdown that is interrupted never tells the workers to stop.
        with _deaf_to_ctrl_c():
            executor.shutdown(cancel_futures=True)


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


_taken: list[_Players] = []


def _take(players: _Players) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _taken.append(players)
    threading.Thread(target=_end_with_the_parent, daemon=True).start()


def _end_with_the_parent() -> None:
    """A parent that is killed cannot stop its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _play(numbers: range) -> _Tally:
    return _taken[0].play(numbers)
