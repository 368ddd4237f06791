"""A progress bar, which shows only on a terminal and only for a long job."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from rich.console import Console
from rich.markup import escape
from rich.progress import Progress

from deckcheck.cli import console
from deckcheck.files.text import printable

# From this many decks on, a check takes long enough for a bar.
MANY_DECKS = 500


class ProgressBar(NamedTuple):
    """`advance` takes a step's size; `move_to` the amount done and the whole, which is 0 while unknown."""

    advance: Callable[[int], None] = lambda _: None
    move_to: Callable[[int, int], None] = lambda _done, _whole: None


@contextmanager
def progress(label: str, total: int | None, is_long: bool) -> Iterator[ProgressBar]:
    if not (is_long and console.is_terminal(sys.stderr)):
        yield ProgressBar()
        return
    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as display:
        task = display.add_task(escape(printable(label)), total=total)
        yield ProgressBar(
            lambda steps: display.advance(task, steps),
            lambda done, whole: display.update(task, completed=done, total=whole or None),
        )
