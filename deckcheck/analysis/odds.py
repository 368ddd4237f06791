"""One deck's answer to `odds`: a condition with its table, a hand to keep or not, or the usual questions."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from deckcheck.analysis.held_cards import hand_in
from deckcheck.analysis.usual import UsualAnswers, usual_answers
from deckcheck.checking.check import format_for
from deckcheck.decklists.document import Document
from deckcheck.errors import DeckcheckError
from deckcheck.odds.answers import (
    Answer,
    HandAdvice,
    OddsTable,
    answer,
    chance_json,
    question_for,
    rows_by_step,
    weigh_hand,
)
from deckcheck.odds.assumptions import Assumptions
from deckcheck.odds.deal import Deal, Settings, deal_for, step_unit
from deckcheck.odds.default_goal import default_goal
from deckcheck.odds.goals import GoalResult, split_goal
from deckcheck.odds.pile import Pile
from deckcheck.odds.terms import empty_terms_in_words, leader_warnings
from deckcheck.odds.variation import variation_table


class OddsRequest(NamedTuple):
    """What the user asks. `text` is a condition or a goal; without one, the usual questions are meant."""

    text: str | None
    settings: Settings
    holding: str | None = None
    vary: str | None = None
    label: str = ""


class ConditionAnswer(NamedTuple):
    """`warnings` go before the figure, which would mislead without them."""

    title: str
    answer: Answer
    table: OddsTable
    warnings: list[str]
    assumed: Assumptions
    floor: Fraction | None = None
    holding: HandAdvice | None = None

    @property
    def result(self) -> GoalResult:
        return GoalResult(self.answer.condition, self.answer.fraction, self.floor)

    def to_json(self) -> dict[str, object]:
        unit = self.table.unit
        rows = [{unit: row.number, "seen": row.seen, **chance_json(row.chance)} for row in self.table.rows]
        data = {**self.answer.to_json(), "assumptions": self.assumed.all, f"by_{unit}": rows}
        if self.holding:
            data["holding"] = self.holding.to_json()
        if self.floor is not None:
            data["met"] = self.result.is_met
        return data


OddsAnswer = ConditionAnswer | UsualAnswers


def completed(request: OddsRequest, pile: Pile) -> OddsRequest:
    """The request with the condition that --vary or --holding implies, where it has none."""
    text = request.vary if request.text is None else request.text
    settings = request.settings
    if text is None and request.holding is not None:
        if not (goal := default_goal(pile, settings)):
            raise DeckcheckError("--holding needs a condition, or a goal stored in the deck: what is the hand to do?")
        return request._replace(text=goal.name, label=goal.label)
    has_time_flag = settings.turn or settings.draws
    if text is not None and has_time_flag and split_goal(text).applied_to(settings) != settings:
        raise DeckcheckError("the condition has its own turn, so it cannot go with --turn or --draws")
    return request._replace(text=text)


def answer_request(request: OddsRequest, document: Document, pile: Pile, format_name: str | None) -> OddsAnswer:
    if request.text is None:
        return usual_answers(pile, request.settings)
    goal = split_goal(request.text)
    settings = goal.applied_to(request.settings)
    question = question_for(pile, goal.condition, settings)
    result = answer(question, settings)
    deal = deal_for(pile, settings)
    if request.vary:
        table = variation_table(document.deck, format_for(document, format_name), question, deal, request.vary)
    else:
        table = _table_by_step(pile, goal.condition, settings)
    warnings = leader_warnings(question) or empty_terms_in_words(question)
    assumed, advice = result.assumed, None
    # A table by turn is not shown beside a hand, so neither are its notes.
    if request.holding is None or request.vary:
        assumed += Assumptions(details=table.notes)
    if request.holding is not None:
        advice = weigh_hand(question, deal, hand_in(document.deck, pile, request.holding, deal.hand))
        assumed += _of_a_held_hand(deal)
    return ConditionAnswer(request.label or result.condition, result, table, warnings, assumed, goal.floor, advice)


def comparison_json(paths: Sequence[str], answers: Sequence[OddsAnswer]) -> dict[str, object]:
    """The JSON of `odds`, for one deck or for several."""
    if len(answers) == 1:
        return answers[0].to_json()
    decks = [{"path": path, **found.to_json()} for path, found in zip(paths, answers, strict=True)]
    return {"condition": decks[0].get("condition"), "decks": decks}


def _table_by_step(pile: Pile, condition: str, settings: Settings) -> OddsTable:
    rows = rows_by_step(pile, condition, settings)
    notes = []
    if not rows:
        notes.append("The table of later draws is too large to work out.")
    elif deal_for(pile, settings).mulligans and not settings.keep:
        notes.append("Each row of the table has the mulligan policy that is best for it.")
    if step_unit(pile, settings) == "turn":
        return OddsTable("turn", rows, settings.turn, notes)
    return OddsTable("draws", rows, settings.draws or 0, notes)


def _of_a_held_hand(deal: Deal) -> Assumptions:
    no_draws = "No draws are counted, so the hand either meets it or not; look further with --turn or --draws."
    return Assumptions(
        main=[] if deal.draws else [no_draws],
        details=["The hand is the first one dealt. The advice is for this condition alone."],
    )
