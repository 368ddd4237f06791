"""The builder's two waits, inside the running app: a keystroke's search, and the re-check after an edit."""

import asyncio
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import deckcheck
from benchmarks.measuring import DECKCHECK, Result, process
from deckcheck.app.workbench import Workbench
from deckcheck.tui.app import Builder

TYPED = (
    "lucna exalt",
    "marth star and savior",
    "princess of the",
    "cost<=2 color:red",
    "text:draw",
    "5/4 chrom",
    "zzzz qqq",
)


async def _measure(path: Path) -> dict[str, list[float]]:
    app = Builder(Workbench(deckcheck.load_deck(path)))
    times: dict[str, list[float]] = {"a keystroke's search": [], "an edit with its re-check": []}
    searches, edits = times.values()
    async with app.run_test(size=(80, 24)) as pilot:

        async def timed(into: list[float], job: Callable[..., object], *arguments: object) -> None:
            start = time.perf_counter()
            job(*arguments)
            into.append(1000 * (time.perf_counter() - start))
            await pilot.pause()

        for query in TYPED:
            for length in range(1, len(query) + 1):
                await timed(searches, app.search, query[:length])
        app.search("")
        for _ in range(20):
            for action, total in ((app.action_add, 51), (app.action_remove, 50)):
                await timed(edits, action)
                assert app.bench.deck.total == total
    return times


def run() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "deck.toml")
        process(DECKCHECK, "new", path, "--from", "starter-s01")()
        for name, times in asyncio.run(_measure(path)).items():
            yield Result(
                f"{name}, slowest, ms", max(times), f"median {statistics.median(times):.1f} of {len(times)}", at_most=50
            )
