"""Sharing out a long job between the cores. The results come in the order of their tasks, on any number of them."""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from itertools import islice
from typing import Any, Generic, Self, TypeVar

from deckcheck.errors import DeckcheckError

Task = TypeVar("Task")
Result = TypeVar("Result")
# Starting other processes takes about half a second.
_SECONDS_WORTH_SHARING = 3
_MOST_WORKERS_ON_WINDOWS = 61


class Workers(Generic[Task, Result]):
    """Does about so many tasks by `work`, which must be fit to send to another process.

    The first is done here, and its time says whether other processes are worth starting.
    """

    def __init__(self, work: Callable[[Task], Result], tasks_in_all: int, cores: int | None = None) -> None:
        self._work, self._tasks_in_all, self._cores = work, tasks_in_all, cores or _cores()
        self._is_worth_sharing: bool | None = None
        self._executor: ProcessPoolExecutor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._executor:
            # A shutdown that is interrupted never tells the workers to stop.
            with _deaf_to_ctrl_c():
                self._executor.shutdown(cancel_futures=True)

    def results(self, tasks: Iterable[Task]) -> Iterator[Result]:
        tasks = iter(tasks)
        if self._is_worth_sharing is None:
            began = time.perf_counter()
            yield self._work(next(tasks))
            seconds_left = (time.perf_counter() - began) * (self._tasks_in_all - 1)
            self._is_worth_sharing = self._cores > 1 and seconds_left > _SECONDS_WORTH_SHARING
        yield from self._shared_out(tasks) if self._is_worth_sharing else map(self._work, tasks)

    def _shared_out(self, tasks: Iterator[Task]) -> Iterator[Result]:
        """Only a few tasks wait at a time, so that memory stays the same however many there are."""
        try:
            # Ctrl-C reaches every process, and the others inherit that it is ignored.
            with _deaf_to_ctrl_c():
                context = multiprocessing.get_context("spawn")
                self._executor = self._executor or ProcessPoolExecutor(self._cores, context, _take, (self._work,))
                waiting = deque(self._executor.submit(_do, task) for task in islice(tasks, 4 * self._cores))
            while waiting:
                yield waiting.popleft().result()
                waiting.extend(self._executor.submit(_do, task) for task in islice(tasks, 1))
        except BrokenProcessPool:
            raise DeckcheckError("one of the processes that play the games has stopped; try fewer --games") from None


def in_chunks(numbers: range, size: int) -> Iterator[range]:
    return (numbers[start : start + size] for start in range(0, len(numbers), size))


def _cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, _MOST_WORKERS_ON_WINDOWS) if os.name == "nt" else cores


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


_taken: list[Callable[[Any], Any]] = []


def _take(work: Callable[[Any], Any]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _taken.append(work)
    threading.Thread(target=_end_with_the_parent, daemon=True).start()


def _end_with_the_parent() -> None:
    """A parent that is killed cannot stop its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _do(task: Any) -> Any:
    return _taken[0](task)
