"""The goals that a deck's file holds, and whether they are met."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from typing import Literal, NamedTuple

from deckcheck.decklists.document import Document
from deckcheck.errors import DeckcheckError
from deckcheck.odds.answers import chance_json
from deckcheck.odds.counting import MAX_STEPS, Budget
from deckcheck.odds.deal import Settings
from deckcheck.odds.goals import Goal, goal_for
from deckcheck.odds.pile import Pile
from deckcheck.odds.usual import with_label
from deckcheck.phrases import percent

_GOALS_AT_FULL_SIZE = 4
# A smaller chance is shown as "<0.01%" anyway.
_LEAST_SHOWN = Fraction(5, 100_000)


class GoalResult(NamedTuple):
    """A goal with its chance, or else with the reason why it has none."""

    text: str
    chance: Fraction | None = None
    floor: Fraction | None = None
    error: DeckcheckError | None = None
    label: str = ""

    @property
    def title(self) -> str:
        return self.label or self.text

    @property
    def is_met(self) -> bool | None:
        return None if self.chance is None or self.floor is None else self.chance >= self.floor

    @property
    def figure(self) -> str:
        """The chance as a percentage. One that is just under its floor gets a `<`, so that it does not look met."""
        if self.chance is None:
            return ""
        looks_met = self.floor is not None and self.chance < self.floor and percent(self.chance) == percent(self.floor)
        if looks_met and self.chance >= _LEAST_SHOWN:
            return f"<{percent(self.chance)}"
        return percent(self.chance)

    @property
    def status(self) -> Literal["unknown", "met", "missed", ""]:
        """Empty for a goal without a floor."""
        if self.chance is None:
            return "unknown"
        if self.floor is None:
            return ""
        return "met" if self.is_met else "missed"

    def change_from(self, before: GoalResult) -> str:
        """As in `61.20% -> 85.00% met`."""
        return f"{before.figure} -> {self.figure} {self.status}".strip()

    def to_json(self) -> dict[str, object]:
        chance = {"fraction": None, "probability": None} if self.chance is None else chance_json(self.chance)
        floor = None if self.floor is None else float(self.floor)
        problem = {"error": self.error.cause} if self.error else {}
        return {"goal": self.text, **chance, "floor": floor, "met": self.is_met, **problem}


def goal_result(goal: Goal, chance: Fraction) -> GoalResult:
    return GoalResult(goal.name, chance, goal.floor, label=goal.label)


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
