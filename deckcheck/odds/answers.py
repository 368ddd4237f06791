"""Odds as users ask for them: one answer with its assumptions, its table by turn, and whether to keep a hand."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from typing import Literal, NamedTuple

from deckcheck.odds.assumptions import Assumptions
from deckcheck.odds.conditions import depends_on_turn, parse_condition
from deckcheck.odds.counting import MAX_STEPS, Budget, TooLargeError
from deckcheck.odds.deal import Deal, Settings, condition_assumptions, deal_for, deals_by_step
from deckcheck.odds.exact import Solution, chance_after, solve, solve_all
from deckcheck.odds.pile import Pile
from deckcheck.odds.policy import policy_in_words
from deckcheck.odds.question import Question
from deckcheck.odds.terms import terms_in_words


@dataclass(frozen=True)
class Answer:
    condition: str
    fraction: Fraction
    assumed: Assumptions

    @property
    def assumptions(self) -> list[str]:
        return self.assumed.all

    @property
    def probability(self) -> float:
        return float(self.fraction)

    def to_json(self) -> dict[str, object]:
        return {"condition": self.condition, **chance_json(self.fraction), "assumptions": self.assumptions}


class OddsRow(NamedTuple):
    """One row of a table: by a turn, a number of draws or a number of copies."""

    number: int
    seen: int
    chance: Fraction


class OddsTable(NamedTuple):
    """`current` is the number of the row for the deck and the flags as they are. `notes` say how the rows differ."""

    unit: Literal["turn", "draws", "copies"]
    rows: list[OddsRow]
    current: int | None
    notes: list[str]


def fraction_text(chance: Fraction) -> str:
    """The chance as `3/8`."""
    # By way of Decimal, which has no limit on the digits that it prints.
    return f"{Decimal(chance.numerator):f}/{Decimal(chance.denominator):f}"


def chance_json(chance: Fraction) -> dict[str, object]:
    return {"fraction": fraction_text(chance), "probability": float(chance)}


def question_for(pile: Pile, text: str, settings: Settings) -> Question:
    """The question that a condition and the user's keep rule make of this pile."""
    keep = parse_condition(settings.keep, pile, turn=settings.turn) if settings.keep is not None else None
    return Question(pile, parse_condition(text, pile, turn=settings.turn), keep)


def answer(question: Question, settings: Settings) -> Answer:
    """The exact chance, with everything that it assumes in words."""
    deal = deal_for(question.pile, settings)
    solution = solve(question, deal, describable=True)
    details = Assumptions(details=policy_in_words(question, deal, solution) + terms_in_words(question))
    return Answer(
        str(question.goal_condition), solution.chance, condition_assumptions(question.pile, settings, deal) + details
    )


def rows_by_step(pile: Pile, text: str, settings: Settings) -> list[OddsRow]:
    """The chance by each turn, or by each draw. Empty if that is too much work, though the answer itself was not."""
    deals = deals_by_step(pile, settings)
    try:
        solutions = _solutions(pile, text, settings, deals)
    except TooLargeError:
        return []
    return [OddsRow(step, deals[step].seen, found.chance) for step, found in zip(deals, solutions, strict=True)]


def _solutions(pile: Pile, text: str, settings: Settings, deals: dict[int, Deal]) -> list[Solution]:
    if not deals:
        return []
    budget = Budget(MAX_STEPS // 2)
    if not depends_on_turn(f"{text} {settings.keep}"):
        return solve_all(question_for(pile, text, settings), list(deals.values()), budget)
    return [solve(question_for(pile, text, replace(settings, turn=turn)), deal, budget) for turn, deal in deals.items()]


class HandAdvice(NamedTuple):
    """The goal's chance if a hand is kept, and if it is thrown back. `redraw` is None where it cannot be."""

    keep: Fraction
    redraw: Fraction | None

    @property
    def advice(self) -> str:
        return "redraw" if self.redraw is not None and self.redraw > self.keep else "keep"

    def to_json(self) -> dict[str, object]:
        redraw = None if self.redraw is None else fraction_text(self.redraw)
        return {"keep": fraction_text(self.keep), "redraw": redraw, "advice": self.advice}


def weigh_hand(question: Question, deal: Deal, held: Mapping[int, int]) -> HandAdvice:
    """The advice on a first hand. `held` has its copies of each row of the pile."""
    by_group = [0] * len(question.groups)
    for row, copies in held.items():
        by_group[question.group_of_row[row]] += copies
    redraw = solve(question, deal._replace(mulligans=deal.mulligans - 1)).chance if deal.mulligans else None
    return HandAdvice(chance_after(question, by_group, deal.draws), redraw)
