"""The builder's waits, inside the running app: from a key until the rows of both lists are ready to paint."""

import asyncio
import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from textual.events import Key

import deckcheck
from benchmarks.measuring import DECKCHECK, Result, process
from deckcheck.building.workbench import Workbench
from deckcheck.tui.builder.app import Builder

TYPED = {
    "starter-s07": (
        "lucna exalt",
        "princess of the",
        "cost<=2 color:red",
        "text:draw",
        "5/4 chrom",
        "reflet",
        "zzzz qqq",
        "救国 まるす",
    ),
    "ten-moons": ("type=character fire>=5", "heldin ebenen"),
}
SEARCH, SORTED, EDIT = "a keystroke's search", "the same, sorted by name", "an edit with its re-check"


async def _measure(path: Path, queries: tuple[str, ...], times: dict[str, list[float]]) -> None:
    app = Builder(Workbench(deckcheck.load_deck(path)))
    async with app.run_test(size=(160, 45)) as pilot:

        async def press(kind: str, key: str) -> None:
            start = time.perf_counter()
            await app.on_event(Key(key, key if len(key) == 1 else None))
            app.draw()
            app.result_list.render()
            app.deck_list.render()
            times[kind].append(1000 * (time.perf_counter() - start))
            await pilot.pause()

        for kind, order in ((SEARCH, ""), (SORTED, "name")):
            app.session.sort_by(order)
            for query in queries:
                for key in (*query, "ctrl+u"):
                    await press(kind, key)
        total = app.bench.deck.total
        await pilot.press("tab", "down")
        for _ in range(10):
            for key, change in (("ctrl+f", 1), ("ctrl+r", 0)):
                await press(EDIT, key)
                assert app.bench.deck.total == total + change


def run() -> Iterator[Result]:
    times: dict[str, list[float]] = {SEARCH: [], SORTED: [], EDIT: []}
    with tempfile.TemporaryDirectory() as folder:
        for sample, queries in TYPED.items():
            path = Path(folder, f"{sample}.toml")
            process(DECKCHECK, "new", path, "--from", sample)()
            asyncio.run(_measure(path, queries, times))
    for name, seconds in times.items():
        detail = f"median {statistics.median(seconds):.1f} of {len(seconds)}"
        yield Result(f"{name}, slowest, ms", max(seconds), detail, at_most=50)
