"""Time and memory at ten times the size, as whole processes: neither may grow faster than the job."""

import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.measuring import DECKCHECK, Result, against, median_seconds, peak_megabytes, process
from deckcheck.cards.store import store


def run() -> Iterator[Result]:
    names = [card.name for card in store().catalog("cipher").cards]
    with tempfile.TemporaryDirectory() as folder:

        def deck(lines: int, spelling: Callable[[str], str] = str) -> Path:
            path = Path(folder, f"{lines}-{len(spelling(''))}.txt")
            cards = (f"1 {spelling(names[n % len(names)])}\n" for n in range(lines))
            path.write_text(f"MC: Marth, Altean Prince\n{''.join(cards)}", encoding="utf-8")
            return path

        jobs: dict[str, Callable[[int], tuple[object, ...]]] = {
            "check, 900 lines": lambda scale: ("check", deck(900 * scale)),
            "check, 900 unknown cards": lambda scale: ("check", deck(900 * scale, "{}zz".format)),
            "odds, a pile of 900": lambda scale: (
                "odds",
                deck(900 * scale),
                "[cost=1]>=2 and [color:red]",
                "--turn",
                4,
            ),
            "pilot, 10,000 games": lambda scale: ("goldfish", "starter-s01", "--games", 10_000 * scale),
        }
        for name, job in jobs.items():
            commands = [(DECKCHECK, *job(scale)) for scale in (1, 10)]
            small, large = median_seconds(*(process(*command, exits=(0, 1, 3)) for command in commands), rounds=3)
            yield Result(f"{name}: time at ten times that", large / small, against(large, small), at_most=10)
            small, large = (peak_megabytes(*command) for command in commands)
            yield Result(
                f"{name}: memory at ten times that", large / small, f"{large:.0f} MB against {small:.0f}", at_most=10
            )
