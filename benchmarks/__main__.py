"""Run all the benchmarks, or those named. Exit 1 if a target is missed."""

import compileall
import importlib
import platform
import sys
from pathlib import Path

import deckcheck
from deckcheck.cards.store.installed import is_installed
from deckcheck.cards.store.loading import store

NAMES = (
    "startup",
    "lookup",
    "exact",
    "tune",
    "simulation",
    "swap",
    "builder",
    "playtest",
    "desk",
    "event",
    "event_limits",
    "shelf",
    "limits",
    "scaling",
)


def main() -> int:
    names = sys.argv[1:] or NAMES
    if set(names) - set(NAMES):
        sys.exit(f"usage: python -m benchmarks [{' '.join(NAMES)}]")
    games = map(store().game, store().game_ids)
    if not all(is_installed(game.id, each.id) for game in games for each in game.lists):
        sys.exit("The benchmarks need every list: run `deckcheck catalog update`.")
    # An installed package has its bytecode, and so do the peers.
    compileall.compile_dir(Path(deckcheck.__file__).parent, quiet=1)
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}")
    missed = 0
    for name in names:
        print(f"\n{name}")
        for result in importlib.import_module(f"benchmarks.{name}").run():
            print(f"  {result}", flush=True)
            missed += not result.is_met
    print(f"\n{missed} missed")
    return 1 if missed else 0


sys.exit(main())
