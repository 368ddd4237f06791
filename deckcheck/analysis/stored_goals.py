"""The goals that a deck's file holds, and whether they are met."""

from __future__ import annotations

from collections.abc import Iterator

from deckcheck.decklists.document import Document
from deckcheck.errors import DeckcheckError
from deckcheck.odds.counting import MAX_STEPS, Budget
from deckcheck.odds.deal import Settings
from deckcheck.odds.goals import Goal, GoalResult, goal_for, goal_result
from deckcheck.odds.pile import Pile
from deckcheck.odds.usual import with_label

_GOALS_AT_FULL_SIZE = 4


def stored_goals(document: Document, pile: Pile, settings: Settings) -> Iterator[Goal | GoalResult]:
    """The deck's goals. One that cannot be understood comes as a result with its error, and stops no other."""
    for line in document.lines_read_as("goal"):
        try:
            yield with_label(goal_for(pile, line.reading.text, settings), pile)
        except DeckcheckError as error:
            yield GoalResult(line.reading.text, error=error.at(document.path, line.number))


def stored_goal_results(
    document: Document, pile: Pile, settings: Settings, steps: int = MAX_STEPS
) -> Iterator[GoalResult]:
    """The result of each of the deck's goals. Each may take so many `steps`, and all together a few times that."""
    left = _GOALS_AT_FULL_SIZE * steps
    for goal in stored_goals(document, pile, settings):
        if isinstance(goal, GoalResult):
            yield goal
            continue
        allowed = min(steps, left)
        budget = Budget(allowed)
        try:
            yield goal_result(goal, goal.chance(pile, budget))
        except DeckcheckError as error:
            yield GoalResult(goal.name, floor=goal.floor, error=error)
        left -= allowed - max(budget.steps, 0)
