"""How the work itself grows with its input, without the start-up that would hide it.

Each job's sizes go up tenfold and lie on both sides of its cut-offs. The figure is the worst of those steps.
"""

import multiprocessing
import random
import statistics
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from click.testing import CliRunner

from benchmarks.desk import write_entries
from benchmarks.event import write_form
from benchmarks.measuring import Result
from deckcheck.cards.card import Card
from deckcheck.cards.store.loading import store
from deckcheck.cli.main import cli

# Ten is growth in step with the input, and a hundred is quadratic. The rest allows for noise.
MOST_GROWTH, ROUNDS = 15, 3
Command = Sequence[object]


class TuneJob(NamedTuple):
    """`prepare` writes an input of some size, and gives the command."""

    name: str
    sizes: Sequence[int]
    prepare: Callable[[int], Command]


def listed(line: Callable[[Card, Card], str], size: int) -> Path:
    rng, cards = random.Random(size), store().catalog("cipher").cards
    lines = (line(rng.choice(cards), rng.choice(cards)) for _ in range(size))
    path = Path(f"{size}.txt")
    path.write_text("\n".join(["MC: Marth, Altean Prince", *lines]), encoding="utf-8")
    return path


def plainly(card: Card, _: Card) -> str:
    return f"1 {card.name}"


def with_a_bullet(card: Card, _: Card) -> str:
    return f"- {card.name} ({card.id}) x1"


def misspelt(card: Card, _: Card) -> str:
    return f"1 {card.name}zz"


def with_a_wrong_title(card: Card, other: Card) -> str:
    return f"1 {card.id} {other.name}"


def with_two_readings(card: Card, _: Card) -> str:
    return f"(1 {card.name})"


def check(line: Callable[[Card, Card], str], size: int) -> Command:
    return "check", listed(line, size)


def missing(line: Callable[[Card, Card], str], size: int) -> Command:
    return "missing", "starter-s01", "--owned", listed(line, size)


def odds(size: int) -> Command:
    return "odds", listed(plainly, size), "[cost=1]>=2 and [color:red]", "--turn", 4


def goldfish(*flags: str) -> Callable[[int], Command]:
    return lambda size: ("goldfish", "starter-s01", *flags, "--games", size)


def lineup(size: int) -> Command:
    write_entries(Path(str(size)), size)
    return "check", size, "--lineup"


def event(player: str, size: int) -> Command:
    return "event", write_form(Path(), size, player)


# The cut-offs: suggestions for 100 lines, 500 lines that tell the game, 1,000 unclear lines in a deck and 5,000 in a
# collection, 4,096 lines in a cache, 200 entries of one player, and about 80,000 games dealt at once.
LINES = (9, 90, 900, 9000)
JOBS = [
    TuneJob("check, plain lines", LINES, partial(check, plainly)),
    TuneJob("check, lines with bullets", LINES, partial(check, with_a_bullet)),
    TuneJob("check, unknown cards", LINES, partial(check, misspelt)),
    TuneJob("check, codes with wrong titles", LINES, partial(check, with_a_wrong_title)),
    TuneJob("check, lines with two readings", LINES, partial(check, with_two_readings)),
    TuneJob("missing, lines of a collection", (900, 9000, 90_000), partial(missing, plainly)),
    TuneJob("missing, unknown cards of one", (90, 900, 9000), partial(missing, misspelt)),
    TuneJob("odds, cards in the pile", (90, 900, 9000), odds),
    TuneJob("goldfish --want, games", (10_000, 100_000, 1_000_000), goldfish("--want", "[cost=1]>=2")),
    TuneJob("the Cipher pilot, games", (50, 500, 5000), goldfish()),
    TuneJob("check --lineup, decks", (20, 200, 2000), lineup),
    TuneJob("event, players", (20, 200, 2000), partial(event, "Player {}")),
    TuneJob("event, entries of one player", (15, 150, 1500), partial(event, "Roy")),
]


def seconds_of(command: Command) -> float:
    start = time.perf_counter()
    result = CliRunner().invoke(cli, list(map(str, command)), catch_exceptions=False)
    assert result.stdout, result.output
    return time.perf_counter() - start


def megabytes_of(command: Command) -> float:
    tracemalloc.start()
    seconds_of(command)
    return tracemalloc.get_traced_memory()[1] / 1e6


def in_a_fork(measure: Callable[[Command], float], command: Command) -> float:
    """A fork has the modules and the catalog's indexes, and leaves nothing in a cache for the next round."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        return pool.submit(measure, command).result()


def growth(name: str, sizes: Sequence[int], figures: Sequence[float], unit: str) -> Result:
    worst = max(large / small for small, large in pairwise(figures))
    detail = ", ".join(f"{size:,}: {figure:.3g}" for size, figure in zip(sizes, figures, strict=True))
    return Result(name, worst, f"{detail} {unit}", at_most=MOST_GROWTH)


def run() -> Iterator[Result]:
    for name, sizes, prepare in JOBS:
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            warm_up, *commands = map(prepare, (sizes[0] + 1, *sizes))
            seconds_of(warm_up)
            rounds = [[in_a_fork(seconds_of, command) for command in commands] for _ in range(ROUNDS)]
            yield growth(f"{name}: time", sizes, list(map(statistics.median, zip(*rounds, strict=True))), "s")
            yield growth(f"{name}: memory", sizes, [in_a_fork(megabytes_of, command) for command in commands], "MB")
