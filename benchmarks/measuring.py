"""Timing, memory and results."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

SCRIPTS = Path(sys.executable).parent
DECKCHECK = str(SCRIPTS / "deckcheck")
# A small go-between starts the command, because a child's peak memory starts from its parent's size.
_PEAK = (
    "import resource, subprocess, sys;"
    "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


class Result(NamedTuple):
    name: str
    value: float
    detail: str = ""
    at_least: float | None = None
    at_most: float | None = None

    @property
    def is_met(self) -> bool:
        return (self.at_least or 0) <= self.value <= (self.at_most or self.value)

    def __str__(self) -> str:
        target = f">= {self.at_least}" if self.at_least else f"<= {self.at_most}" if self.at_most else ""
        mark = "" if not target else "met" if self.is_met else "MISSED"
        return f"{self.name:<58}{self.value:>8.{2 if self.value >= 0.1 else 4}f}  {target:<10}{mark:<7}{self.detail}"


def median_seconds(*jobs: Callable[[], object], rounds: int) -> list[float]:
    """The jobs take turns, so that a busy moment falls on all of them. A first round warms up and is not counted."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(rounds + 1):
        for job, seconds in zip(jobs, times, strict=True):
            start = time.perf_counter()
            job()
            seconds.append(time.perf_counter() - start)
    return [statistics.median(time[1:]) for time in times]


def process(*command: object, exits: Sequence[int] = (0,)) -> Callable[[], str]:
    def run() -> str:
        done = subprocess.run([str(part) for part in command], capture_output=True, text=True)
        if done.returncode not in exits:
            raise RuntimeError(f"{command} exited with {done.returncode}: {done.stderr[-500:]}")
        return done.stdout

    return run


def peak_megabytes(*command: object) -> float:
    return int(process(sys.executable, "-c", _PEAK, *command)()) / (1e6 if sys.platform == "darwin" else 1e3)


def against(ours: float, theirs: float) -> str:
    return f"{ours * 1000:,.2f} ms against {theirs * 1000:,.2f} ms"
