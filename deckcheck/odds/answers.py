"""Odds as users ask for them: one answer with its assumptions, tables by turn and by copies, the usual questions."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from deckcheck.cards.card import Card
from deckcheck.findings import DeckcheckError, QueryError
from deckcheck.odds.conditions import Condition, parse_condition
from deckcheck.odds.counting import MAX_STEPS, Budget, TooLargeError
from deckcheck.odds.deal import Deal, Settings, deal_for, deal_in_words, step_unit, steps
from deckcheck.odds.exact import solve, solve_all
from deckcheck.odds.pile import Pile, Row
from deckcheck.odds.policy import policy_in_words
from deckcheck.odds.question import BLANK, Question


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


class Step(NamedTuple):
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
    keep = _keep_condition(pile, settings)
    return Question(pile, parse_condition(text, pile), keep)


def _keep_condition(pile: Pile, settings: Settings) -> Condition | None:
    return parse_condition(settings.keep, pile) if settings.keep is not None else None


def answer(question: Question, settings: Settings) -> Answer:
    deal = deal_for(question.pile, settings)
    solution = solve(question, deal, describable=True)
    words = [*deal_in_words(question.pile, settings, deal), *policy_in_words(question, deal, solution)]
    return Answer(str(question.goal_condition), solution.chance, words + question.in_words())


def by_step(question: Question, settings: Settings) -> tuple[str, list[Step]]:
    """The table by turn or by draws, and which it is. Empty if it is too large, though the answer was not."""
    deals = steps(question.pile, settings)
    unit = step_unit(question.pile, settings)
    try:
        solutions = solve_all(question, list(deals.values()), Budget(MAX_STEPS // 2)) if deals else []
    except TooLargeError:
        return unit, []
    return unit, [Step(number, deals[number].seen, s.chance) for number, s in zip(deals, solutions, strict=True)]


def by_copies(question: Question, deal: Deal, card: Card, most: int) -> Iterator[Step]:
    """The chance with 0 to `most` copies, traded against cards that match no term, for as long as there are any."""
    pile = question.pile
    own = next((row.card for row in pile.rows if row.card.id == card.id), card)
    rows = [(row, question.groups[group]) for row, group in zip(pile.rows, question.group_of_row, strict=True)]
    others = [row for row, group in rows if row.card.id != card.id and any(group.weights)]
    room = pile.size - sum(row.copies for row in others)
    budget = Budget(2 * MAX_STEPS)
    for copies in range(min(most, room) + 1):
        changed = replace(pile, rows=(*others, Row(own, copies), Row(BLANK, room - copies)))
        varied = Question(changed, question.goal_condition, question.keep_condition)
        budget.spend(200)
        yield Step(copies, deal.seen, solve(varied, deal, budget).chance)


def usual_questions(pile: Pile, settings: Settings) -> Iterator[tuple[str, Answer]]:
    """A question's own turn applies unless the user gives a turn or draws."""
    game = pile.catalog.game
    asked = set()
    for index, usual in enumerate(game.questions):
        if "@leader" in usual.condition and not pile.leader:
            continue
        own = settings if settings.turn or settings.draws is not None else replace(settings, turn=usual.turn)
        if (usual.condition, own) in asked or (
            own != settings and own.turn not in steps(pile, settings, own.turn or 1)
        ):
            continue
        asked.add((usual.condition, own))
        keep = _keep_condition(pile, settings)
        try:
            goal = parse_condition(usual.condition, pile, trusted=game.built_in)
        except QueryError as error:
            raise game.file.error(str(error), "questions", index, "condition") from None
        name = usual.name + (f", by turn {own.turn}" if own != settings else "")
        yield name, answer(Question(pile, goal, keep), own)
    if not asked:
        raise DeckcheckError(f"{game.name} has no usual questions for this deck; give a condition")
