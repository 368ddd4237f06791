"""The simulator against a plain `random.sample` loop that asks the same question, with its mulligan."""

import random
from collections.abc import Iterator
from itertools import combinations

import deckcheck
from benchmarks.measuring import DECKCHECK, Result, against, median_seconds, peak_megabytes, process
from deckcheck.analysis.piles import pile_for
from deckcheck.games.cipher.pilot.army import Army
from deckcheck.games.cipher.pilot.attacks import BALANCED
from deckcheck.games.cipher.pilot.duel import Duel, Styles
from deckcheck.games.cipher.pilot.goldfish import CipherPilot
from deckcheck.odds.deal import Settings
from deckcheck.simulation.conditions import WantRun
from deckcheck.simulation.pilot import PilotOptions
from deckcheck.simulation.runs import PilotRun

WANT = "[unit=@leader promote>=0]"
STARTERS = ("starter-s01", "starter-s02", "starter-s07")
PLAIN_GAMES, WANT_GAMES, PILOT_GAMES = 50_000, 2_000_000, 600
LONG_RUN, DUELS = 20_000, 60


def plain_loop() -> float:
    pile = [True] * 4 + [False] * 45
    wins = 0
    for _ in range(PLAIN_GAMES):
        wins += any(random.sample(pile, 6)) or any(random.sample(pile, 6))
    return wins / PLAIN_GAMES


def _duels() -> Iterator[Result]:
    piles = [pile_for(deckcheck.load_deck(name)) for name in STARTERS]
    armies = [Army(pile) for pile in piles]
    duels = [Duel(ours, theirs, 1) for ours, theirs in combinations(armies, 2)]
    styles = Styles(BALANCED, BALANCED)
    plain, played = median_seconds(plain_loop, lambda: [duel.score(styles, range(DUELS)) for duel in duels], rounds=3)
    rate, base = len(duels) * DUELS / played, PLAIN_GAMES / plain
    yield Result("duels of starters / plain loop", rate / base, f"{rate:,.0f} games/s", at_least=1 / 1000)
    [seconds] = median_seconds(process(DECKCHECK, "goldfish", STARTERS[0], "--against", STARTERS[2]), rounds=1)
    yield Result("seconds for a default match", seconds, at_most=10)


def run() -> Iterator[Result]:
    pile = pile_for(deckcheck.load_deck("starter-s01"))
    pilots = [CipherPilot(pile_for(deckcheck.load_deck(name)), Settings(), PilotOptions()) for name in STARTERS]
    plain, want, later, *whole = median_seconds(
        plain_loop,
        lambda: sum(WantRun([pile], Settings(), [WANT], 1).run(WANT_GAMES)),
        lambda: sum(WantRun([pile], Settings(turn=4), [f"{WANT} and [cost=1]>=4"], 1).run(WANT_GAMES)),
        *(lambda pilot=pilot: sum(PilotRun([pilot], 1).run(PILOT_GAMES, cores=1)) for pilot in pilots),
        rounds=5,
    )
    base, pilot = PLAIN_GAMES / plain, pilots[0]
    for name, rate, least in (
        ("--want with a mulligan", WANT_GAMES / want, 25),
        ("--want, two needs by turn 4, best mulligan", WANT_GAMES / later, 25),
        *((f"whole games of {name}", PILOT_GAMES / each, 1 / 200) for name, each in zip(STARTERS, whole, strict=True)),
    ):
        yield Result(f"{name} / plain loop", rate / base, f"{rate:,.0f} games/s against {base:,.0f}", at_least=least)

    yield from _duels()

    one, two = median_seconds(
        lambda: sum(PilotRun([pilot], 1).run(LONG_RUN, cores=1)),
        lambda: sum(PilotRun([pilot], 1).run(LONG_RUN, cores=2)),
        rounds=1,
    )
    yield Result("a long run on one core / on two", one / two, against(one, two), at_least=1.6)
    [seconds] = median_seconds(process(DECKCHECK, "goldfish", "starter-s01"), rounds=3)
    yield Result("seconds for a default run", seconds, at_most=3)

    for name, flags, games in (("--want", ("--want", WANT), 10**7), ("whole games", (), 5_000)):
        few, many = (
            peak_megabytes(DECKCHECK, "goldfish", "starter-s01", *flags, "--games", n) for n in (games, 10 * games)
        )
        yield Result(f"{name}: peak memory at {games:,} games, MB", few, at_most=200)
        yield Result(f"{name}: at ten times as many / that", many / few, f"{many:.0f} MB", at_most=1.05)
