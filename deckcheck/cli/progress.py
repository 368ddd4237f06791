"""A progress bar, which shows only on a terminal and only for a long job."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from rich.console import Console
from rich.markup import escape

from deckcheck.cli import console
from deckcheck.files.text import printable

# From this many decks on, a check takes long enough for a bar.
MANY_DECKS = 500
_SECONDS_OF_A_SLOW_JOB = 2


class ProgressBar(NamedTuple):
    """`advance` takes a step's size; `move_to` the amount done and the whole, which is 0 while unknown."""

    advance: Callable[[int], None] = lambda _: None
    move_to: Callable[[int, int], None] = lambda _done, _whole: None


@contextmanager
def progress(label: str, total: int | None, is_long: bool) -> Iterator[ProgressBar]:
    if not (is_long and console.is_terminal(sys.stderr)):
        yield ProgressBar()
        return
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as display:
        task = display.add_task(escape(printable(label)), total=total)
        yield ProgressBar(
            lambda steps: display.advance(task, steps),
            lambda done, whole: display.update(task, completed=done, total=whole or None),
        )


@contextmanager
def progress_once_slow(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """For a job whose length is not known beforehand. It gives the function that takes each step's size."""
    began, done, bar = time.perf_counter(), 0, None
    with ExitStack() as shown:

        def advance(steps: int) -> None:
            nonlocal done, bar
            done += steps
            if not bar and (time.perf_counter() - began) * total > _SECONDS_OF_A_SLOW_JOB * done:
                bar = shown.enter_context(progress(label, total, is_long=True))
            if bar:
                bar.move_to(done, total)

        yield advance
