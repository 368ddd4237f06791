"""The tuner: six swaps for a goal of three terms over the whole Cipher pool."""

import time
from collections.abc import Iterator
from itertools import product

import deckcheck
from benchmarks.measuring import DECKCHECK, Result, against, median_seconds, process
from deckcheck.analysis.piles import pile_for
from deckcheck.analysis.tune_job import TuneOptions, job_for
from deckcheck.checking.check import format_for
from deckcheck.odds.exact import solve
from deckcheck.tuning.search import Search

CONDITION = "[unit=@leader promote<=3] and [support=30]>=2 and [cost=2]"
GOAL, SWAPS, POOL = f"{CONDITION} by turn 3", 6, "cost>=0 or cost=X"


def _by_the_engine_alone(job) -> tuple[object, int, float]:
    """The best of every deck within reach, where cards that the goal cannot tell apart count as one."""
    kinds = Search(job).kinds
    question, to_groups = kinds.goals[0]
    held = (kinds.held @ to_groups).tolist()
    room = ([sum(each.copies for each in kind.joining) for kind in kinds.all] @ to_groups).tolist()
    ranges = (range(-min(own, SWAPS), min(more, SWAPS) + 1) for own, more in zip(held, room, strict=True))
    changes = [each for each in product(*ranges) if sum(each) == 0 and sum(map(abs, each)) <= 2 * SWAPS]
    piles = ([own + more for own, more in zip(held, change, strict=True)] for change in changes)
    deal = job.goals[0].deal(job.pile)
    start = time.perf_counter()
    best = max(solve(question.resized(job.pile, sizes), deal).chance for sizes in piles)
    return best, len(changes), time.perf_counter() - start


def run() -> Iterator[Result]:
    flags = ("--format", "unlimited")
    tune = (DECKCHECK, "tune", "starter-s07", "--goal", GOAL, "--swaps", SWAPS, "--pool", POOL, *flags)
    odds = process(DECKCHECK, "odds", "starter-s07", CONDITION, "--turn", 3, *flags)
    plain, gentle, baseline = median_seconds(process(*tune), process(*tune, "--gentle"), odds, rounds=5)
    yield Result("tune / odds, as processes", plain / baseline, against(plain, baseline), at_most=6)
    yield Result("tune --gentle / odds, as processes", gentle / baseline, against(gentle, baseline), at_most=6)

    [seconds] = median_seconds(process(DECKCHECK, "tune", "starter-s01"), rounds=1)
    yield Result("seconds for tune without a goal", seconds, at_most=10)

    deck = deckcheck.load_deck("starter-s07")
    job = job_for(deck, pile_for(deck), format_for(deck, "unlimited"), TuneOptions([GOAL], SWAPS, POOL))
    best, candidates, theirs = _by_the_engine_alone(job)
    assert Search(job).run().plans[-1].chances == (best,), "the tuner and the plain search disagree"
    [own] = median_seconds(lambda: Search(job).run(), rounds=5)
    yield Result(
        f"the exact engine on all {candidates:,} decks / tune", theirs / own, against(own, theirs), at_least=20
    )
