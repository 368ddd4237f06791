"""Playing a Cipher plan against the deck as it is."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from deckcheck.games.cipher.army import Army
from deckcheck.games.cipher.decks import deck_list
from deckcheck.games.cipher.pilot.attacks import BALANCED
from deckcheck.games.cipher.pilot.duel import Duel, Score, Styles
from deckcheck.games.cipher.pilot.matchup import chunks_of, win_rate, workers_for
from deckcheck.odds.pile import Pile
from deckcheck.simulation.estimates import Estimate
from deckcheck.tuning.plans import Plan

GAMES = 1_200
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


def army_of(pile: Pile) -> Army:
    return Army(pile, deck_list(pile))


def score_against(changed: Pile, unchanged: Pile, on_games: Callable[[int], None], cores: int | None = None) -> Score:
    duel, score = Duel(army_of(changed), army_of(unchanged), _SEED), Score()
    with workers_for([duel], GAMES, cores) as workers:
        for _, more in workers.results(chunks_of(0, [Styles(BALANCED, BALANCED)], range(GAMES))):
            score = score.plus(more)
            on_games(more.games)
    return score
