"""The simulator against a plain `random.sample` loop that asks the same question, with its mulligan."""

import random
from collections.abc import Iterator

import deckcheck
from benchmarks.measuring import DECKCHECK, Result, median_seconds, peak_megabytes
from deckcheck.analysis.piles import pile_for
from deckcheck.goldfish.simulation import WantSimulation
from deckcheck.odds.deal import Settings

WANT = "[unit=@leader promote>=0]"
PLAIN_GAMES, WANT_GAMES, PILOT_GAMES = 50_000, 2_000_000, 6_000


def plain_loop() -> float:
    pile = [True] * 4 + [False] * 45
    wins = 0
    for _ in range(PLAIN_GAMES):
        wins += any(random.sample(pile, 6)) or any(random.sample(pile, 6))
    return wins / PLAIN_GAMES


def run() -> Iterator[Result]:
    pile = pile_for(deckcheck.load_deck("starter-s01"))
    plain, want, later, pilot = median_seconds(
        plain_loop,
        lambda: sum(WantSimulation(pile, Settings(), [WANT], 1).run(WANT_GAMES)),
        lambda: sum(WantSimulation(pile, Settings(turn=4), [f"{WANT} and [cost=1]>=4"], 1).run(WANT_GAMES)),
        lambda: sum(PilotSimulation(pile, Settings(turn=5), (), 1).run(PILOT_GAMES)),
        rounds=5,
    )
    base = PLAIN_GAMES / plain
    for name, rate, least in (
        ("--want with a mulligan", WANT_GAMES / want, 25),
        ("--want, two needs by turn 4, best mulligan", WANT_GAMES / later, 25),
        ("Cipher pilot, five turns", PILOT_GAMES / pilot, 0.034),
    ):
        yield Result(f"{name} / plain loop", rate / base, f"{rate:,.0f} games/s against {base:,.0f}", at_least=least)

    few, many = (
        peak_megabytes(DECKCHECK, "goldfish", "starter-s01", "--want", WANT, "--games", n) for n in (10**7, 10**8)
    )
    yield Result("peak memory at 10 million games, MB", few, at_most=200)
    yield Result("peak memory at 100 million / at 10 million", many / few, f"{many:.0f} MB", at_most=1.05)
