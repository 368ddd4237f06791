"""A goal: a condition, then perhaps `by turn 3` or `by draw 2`, and perhaps `at 85%`."""

from __future__ import annotations

import re
from dataclasses import replace
from fractions import Fraction
from typing import Literal, NamedTuple

from deckcheck.errors import DeckcheckError, QueryError
from deckcheck.files.text import MAX_LINE, normalized
from deckcheck.language import tr
from deckcheck.odds.answers import chance_json
from deckcheck.odds.conditions import Condition, parse_condition
from deckcheck.odds.counting import Budget
from deckcheck.odds.deal import Deal, Settings, deal_for, has_turns
from deckcheck.odds.exact import solve
from deckcheck.odds.pile import Pile
from deckcheck.odds.question import Question
from deckcheck.phrases import percent

# A smaller chance is shown as "<0.01%" anyway.
_LEAST_SHOWN = Fraction(5, 100_000)

_WHEN = re.compile(r"(?<![^\s\])])by\s+(turn|round|draw)\s*(\d{1,9})$", re.IGNORECASE | re.ASCII)
_FLOOR = re.compile(r"(?<![^\s\])])at\s+(?:least\s+)?(\d{1,9}(?:[.,]\d{1,9})?)\s*(%?)$", re.IGNORECASE | re.ASCII)
# What is left of an ending that is nearly right.
_MISWRITTEN_ENDING = re.compile(
    r"(?<![^\s\])])(?:(?:by|on|in|at)\s+(?:turn|round|draw)s?\b|by\s+t?\d|at\s+-?[\d.]|turn\s+\d)[^\[\]()]*$",
    re.IGNORECASE,
)


class GoalText(NamedTuple):
    """A goal in its parts, with the condition still unparsed."""

    condition: str
    turn: int | None = None
    draws: int | None = None
    floor: Fraction | None = None

    @property
    def says_when(self) -> bool:
        return self.turn is not None or self.draws is not None

    def applied_to(self, settings: Settings) -> Settings:
        """The settings, with the goal's turn or draws in place of the flags'."""
        return replace(settings, turn=self.turn, draws=self.draws) if self.says_when else settings


def split_goal(text: str) -> GoalText:
    """The goal's condition and its endings, which may come in either order."""
    whole = normalized(text).strip()
    if len(whole) > MAX_LINE:
        return GoalText(whole)
    goal = _without_floor(GoalText(whole), whole)
    goal = _without_floor(_without_when(goal), whole)
    if found := _MISWRITTEN_ENDING.search(goal.condition):
        raise QueryError(tr("a goal ends with `by turn 3`, with `at 85%`, or with both"), whole, found.start())
    return goal


def _without_when(goal: GoalText) -> GoalText:
    found = _WHEN.search(goal.condition)
    if not found:
        return goal
    goal = goal._replace(condition=goal.condition[: found.start()].rstrip(" ,"))
    return goal._replace(draws=int(found[2])) if found[1].lower() == "draw" else goal._replace(turn=int(found[2]))


def _without_floor(goal: GoalText, whole: str) -> GoalText:
    found = _FLOOR.search(goal.condition)
    if not found or goal.floor is not None:
        return goal
    percent = Fraction(found[1].replace(",", "."))
    if not found[2] or percent > 100:
        raise QueryError(tr("a floor is a percentage up to 100, as in `at 85%`"), whole, found.start(1))
    return goal._replace(condition=goal.condition[: found.start()].rstrip(" ,"), floor=percent / 100)


class Goal(NamedTuple):
    """A parsed goal, which can be asked of any pile of the deck's game and leader.

    `name` is as it was written, and `label` says the same in plain words, where the game has some. A usual
    question's `subject` is its name without the turn.
    """

    name: str
    condition: Condition
    keep: Condition | None
    settings: Settings
    floor: Fraction | None = None
    is_unwanted: bool = False
    label: str = ""
    subject: str = ""

    @property
    def title(self) -> str:
        return self.label or self.name

    def asks_the_same_as(self, other: Goal) -> bool:
        when, other_when = ((goal.settings.turn, goal.settings.draws) for goal in (self, other))
        return self.condition == other.condition and when == other_when

    def question(self, pile: Pile) -> Question:
        return Question(pile, self.condition, self.keep)

    def deal(self, pile: Pile) -> Deal:
        return deal_for(pile, self.settings)

    def chance(self, pile: Pile, budget: Budget | None = None) -> Fraction:
        return solve(self.question(pile), self.deal(pile), budget).chance

    def is_met_by(self, chance: Fraction) -> bool | None:
        """Whether the chance reaches the floor; None if there is no floor."""
        return None if self.floor is None else chance >= self.floor


def goal_for(pile: Pile, text: str, settings: Settings, *, trusted: bool = False) -> Goal:
    """The goal that the text states."""
    written = split_goal(text)
    settings = written.applied_to(settings)
    if written.turn is not None:
        _require_turn(pile, written.turn, settings)
    condition = parse_condition(written.condition, pile, trusted=trusted, turn=settings.turn)
    keep = parse_condition(settings.keep, pile, turn=settings.turn) if settings.keep is not None else None
    return Goal(" ".join(text.split()), condition, keep, settings, written.floor)


def _require_turn(pile: Pile, turn: int, settings: Settings) -> None:
    if turn < 1:
        raise DeckcheckError(f"the turn must be 1 or more, not {turn}")
    if not has_turns(pile):
        raise DeckcheckError(f"in {pile.catalog.game.name} the cards seen by a turn depend on play; use `by draw N`")
    deal_for(pile, settings)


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
