"""Odds as users ask for them: one answer with its assumptions, and its table by turn."""

from __future__ import annotations

from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from deckcheck.odds.conditions import depends_on_turn, parse_condition
from deckcheck.odds.counting import MAX_STEPS, Budget, TooLargeError
from deckcheck.odds.deal import Settings, deal_for, deal_in_words, step_unit, steps
from deckcheck.odds.exact import solve, solve_all
from deckcheck.odds.pile import Pile
from deckcheck.odds.policy import policy_in_words
from deckcheck.odds.question import Question


@dataclass(frozen=True)
class Answer:
    condition: str
    fraction: Fraction
    assumptions: list[str]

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


def fraction_text(chance: Fraction) -> str:
    # By way of Decimal, which has no limit on the digits that it prints.
    return f"{Decimal(chance.numerator):f}/{Decimal(chance.denominator):f}"


def chance_json(chance: Fraction) -> dict[str, object]:
    return {"fraction": fraction_text(chance), "probability": float(chance)}


def question_for(pile: Pile, text: str, settings: Settings) -> Question:
    keep = parse_condition(settings.keep, pile, turn=settings.turn) if settings.keep is not None else None
    return Question(pile, parse_condition(text, pile, turn=settings.turn), keep)


def answer(question: Question, settings: Settings) -> Answer:
    deal = deal_for(question.pile, settings)
    solution = solve(question, deal, describable=True)
    words = [*deal_in_words(question.pile, settings, deal), *policy_in_words(question, deal, solution)]
    return Answer(str(question.goal_condition), solution.chance, words + question.in_words())


def by_step(pile: Pile, text: str, settings: Settings) -> tuple[str, list[OddsRow]]:
    """The table by turn or by draws, and which it is. Empty if it is too large, though the answer was not."""
    deals, unit = steps(pile, settings), step_unit(pile, settings)
    budget = Budget(MAX_STEPS // 2)
    try:
        if depends_on_turn(f"{text} {settings.keep}"):
            asked = ((question_for(pile, text, replace(settings, turn=turn)), deal) for turn, deal in deals.items())
            solutions = [solve(question, deal, budget) for question, deal in asked]
        else:
            solutions = solve_all(question_for(pile, text, settings), list(deals.values()), budget) if deals else []
    except TooLargeError:
        return unit, []
    return unit, [OddsRow(number, deals[number].seen, s.chance) for number, s in zip(deals, solutions, strict=True)]
