"""A form with all its files written, against `check` on the same lists, as whole processes."""

import csv
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.desk import write_entries
from benchmarks.measuring import DECKCHECK, Result, against, median_seconds, peak_megabytes, process


def write_form(parent: Path, count: int, player: str = "Player {}") -> Path:
    """Its lists are also left in a folder beside it. `player` takes each one's file name."""
    lists, form = parent / str(count), parent / f"{count}.csv"
    write_entries(lists, count)
    with form.open("w", newline="", encoding="utf-8") as stream:
        rows = ([player.format(path.stem), path.read_text(encoding="utf-8")] for path in sorted(lists.iterdir()))
        csv.writer(stream).writerows([["Name", "Deck list"], *rows])
    return form


def event_of(parent: Path, count: int) -> tuple[object, ...]:
    return DECKCHECK, "event", write_form(parent, count), "-o", parent / f"{count}-out"


def run() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder:
        small, large = (event_of(Path(folder), count) for count in (1000, 10_000))
        jobs = process(DECKCHECK, "check", Path(folder, "1000")), process(*small), process(*large)
        check, thousand, ten_thousand = median_seconds(*jobs, rounds=3)
        megabytes = peak_megabytes(*large)
    yield Result("a form of 1,000 players / check", thousand / check, against(thousand, check), at_most=3)
    yield Result("10,000 players / 1,000", ten_thousand / thousand, against(ten_thousand, thousand), at_most=11)
    yield Result("peak megabytes for 10,000 players", megabytes, "", at_most=500)
