"""A goal: a condition, then perhaps `by turn 3` or `by draw 2`, and perhaps `at 85%`."""

from __future__ import annotations

import re
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from deckcheck.errors import DeckcheckError, QueryError
from deckcheck.files.text import MAX_LINE, normalized
from deckcheck.odds.conditions import Condition, parse_condition
from deckcheck.odds.counting import Budget
from deckcheck.odds.deal import Deal, Settings, deal_for
from deckcheck.odds.exact import solve
from deckcheck.odds.pile import Pile
from deckcheck.odds.question import Question

_WHEN = re.compile(r"(?<![^\s\])])by\s+(turn|round|draw)\s*(\d{1,9})$", re.IGNORECASE | re.ASCII)
_FLOOR = re.compile(r"(?<![^\s\])])at\s+(?:least\s+)?(\d{1,9}(?:[.,]\d{1,9})?)\s*(%?)$", re.IGNORECASE | re.ASCII)
# What is left of an ending that is nearly right.
_ALMOST = re.compile(
    r"(?<![^\s\])])(?:(?:by|on|in|at)\s+(?:turn|round|draw)s?\b|by\s+t?\d|at\s+-?[\d.]|turn\s+\d)[^\[\]()]*$",
    re.IGNORECASE,
)


class GoalText(NamedTuple):
    condition: str
    turn: int | None = None
    draws: int | None = None
    floor: Fraction | None = None

    def under(self, settings: Settings) -> Settings:
        """The goal's own turn or draws beat the flags."""
        has_its_own = self.turn is not None or self.draws is not None
        return replace(settings, turn=self.turn, draws=self.draws) if has_its_own else settings


def split_goal(text: str) -> GoalText:
    whole = normalized(text).strip()
    goal = GoalText(whole)
    for _ in range(2) if len(whole) <= MAX_LINE else ():
        if goal.floor is None and (found := _FLOOR.search(goal.condition)):
            goal = goal._replace(condition=whole[: found.start()].rstrip(" ,"), floor=_floor(found, whole))
        if goal[1:3] == (None, None) and (found := _WHEN.search(goal.condition)):
            goal = goal._replace(condition=whole[: found.start()].rstrip(" ,"))
            number = int(found[2])
            goal = goal._replace(draws=number) if found[1].lower() == "draw" else goal._replace(turn=number)
    if len(whole) <= MAX_LINE and (found := _ALMOST.search(goal.condition)):
        raise QueryError("a goal ends with `by turn 3`, with `at 85%`, or with both", whole, found.start())
    return goal


def _floor(found: re.Match[str], text: str) -> Fraction:
    percent = Fraction(found[1].replace(",", "."))
    if not found[2] or percent > 100:
        raise QueryError("a floor is a percentage up to 100, as in `at 85%`", text, found.start(1))
    return percent / 100


class Goal(NamedTuple):
    """Ready to be asked of any pile of the deck's game and leader. `name` is how it is shown."""

    name: str
    condition: Condition
    keep: Condition | None
    settings: Settings
    floor: Fraction | None = None
    is_unwanted: bool = False

    def question(self, pile: Pile) -> Question:
        return Question(pile, self.condition, self.keep)

    def deal(self, pile: Pile) -> Deal:
        return deal_for(pile, self.settings)

    def chance(self, pile: Pile, budget: Budget | None = None) -> Fraction:
        return solve(self.question(pile), self.deal(pile), budget).chance

    def is_met_by(self, chance: Fraction) -> bool | None:
        return None if self.floor is None else chance >= self.floor


def goal_for(pile: Pile, text: str, settings: Settings, *, trusted: bool = False) -> Goal:
    written = split_goal(text)
    settings = written.under(settings)
    if written.turn is not None:
        try:
            deal_for(pile, settings)
        except DeckcheckError as error:
            cause = error.cause.replace("--draws N instead of --turn", "`by draw N`").replace("--turn", "the turn")
            raise DeckcheckError(cause) from None
    condition = parse_condition(written.condition, pile, trusted=trusted, turn=settings.turn)
    keep = parse_condition(settings.keep, pile, turn=settings.turn) if settings.keep is not None else None
    return Goal(" ".join(text.split()), condition, keep, settings, written.floor)
