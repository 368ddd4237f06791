"""The playtest's waits, inside the running app: from a key until the screen's lines are ready to paint."""

import asyncio
import statistics
import time
from collections.abc import Iterator

from textual.events import Key

import deckcheck
from benchmarks.measuring import Result
from deckcheck.analysis.piles import pile_for
from deckcheck.games.cipher.match import Match
from deckcheck.games.cipher.pilot.army import Army
from deckcheck.tui.playtest.app import Playtest

KEY, TURN, UNDO = "a key's response", "a key that ends the turn, with the pilot's whole turn", "undo, at a game's end"
DECKS, GAMES = ("starter-s07", "starter-s01"), 6


async def _play(match: Match, times: dict[str, list[float]]) -> None:
    app = Playtest(match, "en")
    async with app.run_test(size=(160, 45)):

        async def press(key: str, kind: str = KEY) -> None:
            foes_turns, start = match.foe.turn, time.perf_counter()
            await app.on_event(Key(key, key if len(key) == 1 else None))
            times[TURN if match.foe.turn > foes_turns else kind].append(1000 * (time.perf_counter() - start))

        while not match.table.is_over:
            for key in ("right", "h", "enter"):
                await press(key)
        await press("u", UNDO)


def run() -> Iterator[Result]:
    times: dict[str, list[float]] = {KEY: [], TURN: [], UNDO: []}
    piles = [pile_for(deckcheck.load_deck(name)) for name in DECKS]
    armies = [Army(pile) for pile in piles]
    for seed in range(GAMES):
        asyncio.run(_play(Match.of_decks(*armies, seed, second=bool(seed % 2)), times))
    for name, waits in times.items():
        detail = f"median {statistics.median(waits):.1f} of {len(waits)}"
        yield Result(f"{name}, slowest, ms", max(waits), detail, at_most=50)
