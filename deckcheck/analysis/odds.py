"""One deck's answer to `odds`: a condition with its table, a hand to keep or not, or the usual questions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from deckcheck.analysis.goals import GoalResult
from deckcheck.analysis.holding import hand_in
from deckcheck.analysis.variation import variation_table
from deckcheck.checking.check import format_for
from deckcheck.decklists.document import Document
from deckcheck.errors import DeckcheckError
from deckcheck.odds.answers import Answer, OddsTable, answer, chance_json, question_for, rows_by_step
from deckcheck.odds.deal import Deal, Settings, deal_for, deal_in_words, step_unit
from deckcheck.odds.goals import split_goal
from deckcheck.odds.holding import HandAdvice, weigh_hand
from deckcheck.odds.pile import Pile
from deckcheck.odds.terms import leader_warnings
from deckcheck.odds.usual import for_one_hand, pinned_question, usual_goals


class OddsRequest(NamedTuple):
    """What the user asks. `text` is a condition or a goal; without one, the usual questions are meant."""

    text: str | None
    settings: Settings
    holding: str | None = None
    vary: str | None = None


class ConditionAnswer(NamedTuple):
    """`warnings` are the assumptions without which the figure would mislead."""

    answer: Answer
    table: OddsTable
    warnings: list[str]
    floor: Fraction | None = None
    holding: HandAdvice | None = None

    @property
    def assumptions(self) -> list[str]:
        return self.answer.assumptions + self.table.assumptions

    @property
    def result(self) -> GoalResult:
        return GoalResult(self.answer.condition, self.answer.fraction, self.floor)

    def to_json(self) -> dict[str, object]:
        unit = self.table.unit
        rows = [{unit: row.number, "seen": row.seen, **chance_json(row.chance)} for row in self.table.rows]
        data = {**self.answer.to_json(), "assumptions": self.assumptions, f"by_{unit}": rows}
        if self.holding:
            data["holding"] = self.holding.to_json()
        if self.floor is not None:
            data["met"] = self.result.is_met
        return data


class UsualAnswers(NamedTuple):
    """Each of the game's usual questions, by its name."""

    answers: list[tuple[str, Answer]]
    assumptions: list[str]

    def to_json(self) -> dict[str, object]:
        questions = [{"name": name, **found.to_json()} for name, found in self.answers]
        return {"questions": questions, "assumptions": self.assumptions}


OddsAnswer = ConditionAnswer | UsualAnswers


def completed(request: OddsRequest, document: Document) -> OddsRequest:
    """The request with the condition that --vary or --holding implies, where it has none."""
    text = request.vary if request.text is None else request.text
    settings = request.settings
    if text is None and request.holding is not None:
        return request._replace(text=_default_goal(document, settings))
    has_time_flag = settings.turn or settings.draws
    if text is not None and has_time_flag and split_goal(text).applied_to(settings) != settings:
        raise DeckcheckError("the condition has its own turn, so it cannot go with --turn or --draws")
    return request._replace(text=text)


def _default_goal(document: Document, settings: Settings) -> str:
    if document.goals:
        return document.goals[0]
    if not any(question.pinned for question in document.game.questions):
        raise DeckcheckError("--holding needs a condition, or a goal stored in the deck: what is the hand to do?")
    return pinned_question(document.game, settings)


def answer_request(request: OddsRequest, document: Document, pile: Pile, format_name: str | None) -> OddsAnswer:
    if request.text is None:
        return _usual_answers(pile, request.settings)
    goal = split_goal(request.text)
    settings = goal.applied_to(request.settings)
    question = question_for(pile, goal.condition, settings)
    result = answer(question, settings)
    deal = deal_for(pile, settings)
    if request.vary:
        table = variation_table(document.deck, format_for(document, format_name), question, deal, request.vary)
    else:
        table = _table_by_step(pile, goal.condition, settings)
    asked = ConditionAnswer(result, table, leader_warnings(question), goal.floor)
    if request.holding is None:
        return asked
    advice = weigh_hand(question, deal, hand_in(document.deck, pile, request.holding, deal.hand))
    return _with_advice(asked, advice, deal)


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


def _with_advice(asked: ConditionAnswer, advice: HandAdvice, deal: Deal) -> ConditionAnswer:
    # A table by turn is not shown beside a hand, so its notes go too.
    notes = list(asked.table.assumptions) if asked.table.unit == "copies" else []
    notes.append("The hand is the first one dealt. The advice is for this condition alone.")
    if not deal.draws:
        notes.append("No draws are counted, so the hand either meets it or not; look further with --turn or --draws.")
    return asked._replace(holding=advice, table=asked.table._replace(assumptions=notes))


def _usual_answers(pile: Pile, settings: Settings) -> UsualAnswers:
    # Flags that no deal can meet are an error, and not a lack of questions.
    deal_for(pile, settings)
    goals = usual_goals(pile, settings)
    if not goals:
        raise DeckcheckError(f"{pile.catalog.game.name} has no usual questions for this deck; give a condition")
    answers = [(goal.name, answer(goal.question(pile), goal.settings)) for goal in goals]
    has_own_turns = not settings.turn and any(goal.settings.turn for goal in goals)
    return UsualAnswers(answers, list(_usual_assumptions(pile, settings, has_own_turns)))


def _usual_assumptions(pile: Pile, settings: Settings, has_own_turns: bool) -> Iterator[str]:
    game = pile.catalog.game
    deal = deal_for(pile, for_one_hand(game, settings))
    yield from deal_in_words(pile, for_one_hand(game, settings), deal)
    if game.setup.new_hand_each_turn and not deal.draws:
        which = f"round {settings.turn}'s hand" if settings.turn else "one round's hand"
        yield f"These are about {which} alone. Every round has a new one, and the same odds."
    if has_own_turns and game.setup.first_player_skips_draw:
        yield "Going second." if settings.second else "Going first."
    if game.needs:
        yield (
            f"Drawn is only seen. On time is seen, costing no more than the turn, and with its {game.needs.field} on "
            "another card seen; that assumes a card to pay with on every turn."
        )
    if deal.mulligans:
        yield _usual_policy(settings)


def _usual_policy(settings: Settings) -> str:
    if settings.keep:
        return f"Policy: keep a hand exactly when {settings.keep}."
    return (
        "Policy: each question has the mulligan choice that is best for it; "
        "ask it by itself to see which hands to keep."
    )
