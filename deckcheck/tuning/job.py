"""What the tuner is asked, and how it compares decks."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from deckcheck.cards.card import Card
from deckcheck.cards.query.parser import game_filter
from deckcheck.deck.deck import Deck
from deckcheck.odds.conditions import Condition
from deckcheck.odds.enumeration import Array
from deckcheck.odds.goals import Goal
from deckcheck.odds.pile import Pile, PileRow
from deckcheck.rules.format import Format
from deckcheck.tuning.appraisal import Appraisal
from deckcheck.tuning.side_effects import PileMean

# Floats that differ by less than this may be in either order, and are compared again exactly.
TOLERANCE = 1e-11


class TuneJob(NamedTuple):
    """`pool` has a row for each card that may come in, and `locked` the pile's rows that must stay.

    At most one of the `goals` has no floor. The `appraisal`, the `others` and the `means` only break ties, as do
    the ids of the `avoided` cards. `owned` is by the cards' identities.
    """

    deck: Deck
    pile: Pile
    format: Format
    goals: Sequence[Goal]
    swaps: int
    pool: Sequence[PileRow]
    appraisal: Appraisal
    locked: frozenset[PileRow] = frozenset()
    required: Sequence[Condition] = ()
    others: Sequence[Goal] = ()
    means: Sequence[PileMean] = ()
    avoided: frozenset[str] = frozenset()
    owned: Mapping[str, int] | None = None
    # Whether the goal is the game's, since the player has asked for nothing.
    is_for_the_game: bool = False


def raised_goal(goals: Sequence[Goal]) -> int | None:
    """The index of the goal that has no floor, or None if all have one."""
    return next((index for index, goal in enumerate(goals) if goal.floor is None), None)


def score_of(goals: Sequence[Goal], chances: Sequence[Fraction]) -> Fraction:
    """A deck's score. Below 0 it is what the floors lack in all; else the raised goal's chance, or the least margin."""
    margins = [chance - goal.floor for goal, chance in zip(goals, chances, strict=True) if goal.floor is not None]
    raised = raised_goal(goals)
    return sum(min(margin, Fraction(0)) for margin in margins) or (min(margins) if raised is None else chances[raised])


def scores_of(goals: Sequence[Goal], chances: Sequence[Array]) -> Array:
    """As `score_of`, for many decks and in floats. A floor that is met to within the tolerance counts as met."""
    margins = [
        chance - float(goal.floor) for goal, chance in zip(goals, chances, strict=True) if goal.floor is not None
    ]
    lacking = sum((np.where(margin < -TOLERANCE, margin, 0) for margin in margins), np.zeros(len(chances[0])))
    raised = raised_goal(goals)
    return np.where(lacking < 0, lacking, np.min(margins, axis=0) if raised is None else chances[raised])


def seldom_playable(pile: Pile, cards: Sequence[Card]) -> list[Card]:
    """Those of the cards that the game's data says to avoid."""
    text = pile.catalog.game.tuning.avoided
    return list(filter(game_filter(pile.catalog, text, "tuning", "avoided").matches, cards)) if text else []
