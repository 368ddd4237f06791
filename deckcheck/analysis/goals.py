"""The goals that a deck's file holds, and whether they are met."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from deckcheck.decklists.document import Document
from deckcheck.errors import DeckcheckError
from deckcheck.odds.answers import chance_json
from deckcheck.odds.counting import MAX_STEPS, Budget
from deckcheck.odds.deal import Settings
from deckcheck.odds.goals import Goal, goal_for
from deckcheck.odds.pile import Pile
from deckcheck.phrases import percent

_GOALS_AT_FULL_SIZE = 4


class GoalState(NamedTuple):
    """A goal with its chance, or else with the reason why it has none."""

    text: str
    chance: Fraction | None = None
    floor: Fraction | None = None
    error: DeckcheckError | None = None

    @property
    def is_met(self) -> bool | None:
        return None if self.chance is None or self.floor is None else self.chance >= self.floor

    @property
    def word(self) -> str:
        return "unknown" if self.chance is None else {True: "met", False: "missed", None: ""}[self.is_met]

    @property
    def figure(self) -> str:
        """A chance just under its floor is not rounded up to it."""
        if self.chance is None:
            return ""
        is_deceptive = self.floor is not None and not self.is_met and percent(self.chance) == percent(self.floor)
        return "<" * (is_deceptive and self.chance > 0 and "<" not in percent(self.chance)) + percent(self.chance)

    def to_json(self) -> dict[str, object]:
        chance = {"fraction": None, "probability": None} if self.chance is None else chance_json(self.chance)
        floor = None if self.floor is None else float(self.floor)
        problem = {"error": self.error.cause} if self.error else {}
        return {"goal": self.text, **chance, "floor": floor, "met": self.is_met, **problem}


def state_of(goal: Goal, chance: Fraction) -> GoalState:
    return GoalState(goal.name, chance, goal.floor)


def stored_goals(document: Document, pile: Pile, settings: Settings) -> Iterator[Goal | GoalState]:
    """One that cannot be understood comes as a state with its error, and stops no other."""
    for line in document.lines_read_as("goal"):
        try:
            yield goal_for(pile, line.reading.text, settings)
        except DeckcheckError as error:
            yield GoalState(line.reading.text, error=error.at(document.path, line.number))


def goal_states(document: Document, pile: Pile, settings: Settings, steps: int = MAX_STEPS) -> Iterator[GoalState]:
    """Each goal may take so many `steps`, and all of them together a few times that."""
    left = _GOALS_AT_FULL_SIZE * steps
    for goal in stored_goals(document, pile, settings):
        if isinstance(goal, GoalState):
            yield goal
            continue
        budget = Budget(allowed := min(steps, left))
        try:
            yield state_of(goal, goal.chance(pile, budget))
        except DeckcheckError as error:
            yield GoalState(goal.name, floor=goal.floor, error=error)
        left -= allowed - max(budget.steps, 0)
