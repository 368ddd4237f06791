"""Playing a Cipher plan against the deck as it is.

A card's worth says little of how it works with the others. So a plan has rivals with other cards, each plays a few
games, and the best of them is measured on fresh ones.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from deckcheck.errors import DeckcheckError
from deckcheck.games.cipher.pilot.army import Army
from deckcheck.games.cipher.pilot.attacks import BALANCED
from deckcheck.games.cipher.pilot.duel import Duel, Score, Styles
from deckcheck.games.cipher.pilot.matchup import chunks_of, win_rate, workers_for
from deckcheck.odds.pile import Pile
from deckcheck.phrases import sentence, sentences
from deckcheck.simulation.estimates import Estimate
from deckcheck.tuning.job import TuneJob
from deckcheck.tuning.plans import Plan
from deckcheck.tuning.search import Search
from deckcheck.tuning.shortlist import Shortlist

_MEASURED, _FOR_A_FIRST_LOOK = range(520), range(520, 600)
# A plan that wins so many at a first look needs no rival. The first is the likeliest to be best, and has a start.
_GOOD_ENOUGH, _HEAD_START = 0.6, 0.05
# The same deck always gets the same advice.
_SEED = 0


class Trial(NamedTuple):
    plan: Plan
    score: Score

    @property
    def win_rate(self) -> Estimate:
        return win_rate(self.score)

    def to_json(self) -> dict[str, object]:
        rate = self.win_rate
        return {"games": self.score.games, "probability": rate.value, "low": rate.low, "high": rate.high}


def rivals_of(plan: Plan, job: TuneJob) -> Iterator[Plan]:
    """The most promising plans that bring in other cards, that take out others, and that do both."""
    taken_out, brought_in = ({step.card.id for step in steps} for steps in (plan.remove, plan.add))
    pool = [row for row in job.pool if row.card.id not in brought_in]
    locked = job.locked | {row for row in job.pile.rows if row.card.id in taken_out}
    for other in (job._replace(pool=pool), job._replace(locked=locked), job._replace(pool=pool, locked=locked)):
        shortlist = Shortlist(other, Search(other).run(), gentle=True)
        if (rival := shortlist.most_promising) and shortlist.is_promising(rival):
            yield rival


def trial_of(plans: Sequence[Plan], unchanged: Pile, on_games: Callable[[int, int], None], cores: int | None) -> Trial:
    """That of the best of the plans. `on_games` is told how many have been played, and of how many at most."""
    opponent = army_of(unchanged)
    duels = [Duel(army_of(plan.pile), opponent, _SEED) for plan in plans]
    played, most = 0, len(_MEASURED) + (len(plans) * len(_FOR_A_FIRST_LOOK) if plans[1:] else 0)
    with workers_for(duels, most, cores) as workers:

        def score_of(index: int, games: range) -> Score:
            nonlocal played
            score = Score()
            for _, more in workers.results(chunks_of(index, [Styles(BALANCED, BALANCED)], games)):
                score, played = score.plus(more), played + more.games
                on_games(played, most)
            return score

        best = _best_at_a_first_look(len(plans), lambda index: score_of(index, _FOR_A_FIRST_LOOK).rate)
        most = played + len(_MEASURED)
        return Trial(plans[best], score_of(best, _MEASURED))


def _best_at_a_first_look(count: int, rate_of: Callable[[int], float]) -> int:
    if count == 1:
        return 0
    rates = [rate_of(0) + _HEAD_START]
    while len(rates) < count and max(rates) < _GOOD_ENOUGH:
        rates.append(rate_of(len(rates)))
    return rates.index(max(rates))


def army_of(pile: Pile) -> Army:
    try:
        return Army(pile, by_hand=True)
    except DeckcheckError as error:
        cause = sentences(sentence(error.cause), "With --goal, no game is played.")
        raise type(error)(cause, error.path, error.line) from None
