"""The game's usual questions, answered for one player: the one who mulligans for the deck's default goal."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

from deckcheck.errors import DeckcheckError
from deckcheck.odds.answers import Answer, answer, chance_json
from deckcheck.odds.assumptions import Assumptions
from deckcheck.odds.deal import Settings, condition_assumptions, deal_assumptions, deal_for
from deckcheck.odds.default_goal import Mulligan, default_mulligan
from deckcheck.odds.goals import Goal
from deckcheck.odds.pile import Pile
from deckcheck.odds.usual import for_one_hand, usual_goals
from deckcheck.phrases import plural


class UsualRow(NamedTuple):
    """`kept` is the chance under the one keep rule of all rows. `best` has the mulligan that suits this row alone."""

    name: str
    subject: str
    best: Answer
    kept: Fraction
    is_goal: bool

    def to_json(self) -> dict[str, object]:
        best = {**chance_json(self.best.fraction), "assumptions": self.best.assumptions}
        return {"name": self.name, "condition": self.best.condition, **chance_json(self.kept), "best": best}


class UsualAnswers(NamedTuple):
    """`goal` is the default goal's row, which may be one of the `questions`."""

    questions: list[UsualRow]
    goal: UsualRow | None
    assumed: Assumptions

    @property
    def rows(self) -> list[UsualRow]:
        """The goal first, and then the other questions."""
        others = [row for row in self.questions if not row.is_goal]
        return [self.goal, *others] if self.goal else others

    @property
    def telling_rows(self) -> list[UsualRow]:
        """The rows, without the goal's own question at turns that are too early for the deck."""
        subject = self.goal.subject if self.goal else None
        return [row for row in self.rows if row.is_goal or row.kept or row.subject != subject]

    def to_json(self) -> dict[str, object]:
        return {
            "questions": [row.to_json() for row in self.questions],
            "goal": self.goal.to_json() if self.goal else None,
            "assumptions": self.assumed.all,
        }


def usual_answers(pile: Pile, settings: Settings) -> UsualAnswers:
    # Flags that no deal can meet are an error, and not a lack of questions.
    deal_for(pile, settings)
    questions = usual_goals(pile, settings)
    if not questions:
        raise DeckcheckError(f"{pile.catalog.game.name} has no usual questions for this deck; give a condition")
    mulligan = Mulligan() if settings.keep else default_mulligan(pile, settings)
    rows = [_row(question, pile, mulligan) for question in questions]
    goal = _row(mulligan.goal, pile, mulligan) if mulligan.goal else None
    has_own_turns = not settings.turn and any(question.settings.turn for question in questions)
    return UsualAnswers(rows, goal, _assumptions(pile, settings, mulligan, has_own_turns))


def _row(question: Goal, pile: Pile, mulligan: Mulligan) -> UsualRow:
    best = answer(question.question(pile), question.settings)
    kept = best.fraction if question.keep else mulligan.chance_of(question, pile)
    is_goal = bool(mulligan.goal and mulligan.goal.asks_the_same_as(question))
    return UsualRow(question.title, question.subject, best, kept, is_goal)


def _assumptions(pile: Pile, settings: Settings, mulligan: Mulligan, has_own_turns: bool) -> Assumptions:
    game = pile.catalog.game
    one_hand = for_one_hand(game, settings)
    deal = deal_for(pile, one_hand)
    main, details = [], []
    if deal.mulligans and not settings.keep:
        main.append(f"Kept: you {mulligan.in_words}. Best: you mulligan for that row alone.")
        of_the_deal = deal_assumptions(pile, one_hand, deal).as_details()
    else:
        of_the_deal = condition_assumptions(pile, one_hand, deal)
    if deal.mulligans and settings.keep:
        details.append(f"Policy: keep a hand exactly when {settings.keep}.")
    if game.setup.first_player_skips_draw and (has_own_turns or not of_the_deal.main):
        main.append("Going second." if settings.second else "Going first.")
    if one_hand.turn:
        main.append(f"A row without a turn is by turn {one_hand.turn}.")
    elif settings.draws:
        main.append(f"A row without a turn has {plural(settings.draws, 'draw')}.")
    if game.setup.new_hand_each_turn and not deal.draws:
        which = f"round {settings.turn}'s hand" if settings.turn else "one round's hand"
        details.append(f"These are about {which} alone. Every round has a new one, and the same odds.")
    if game.needs:
        details.append(
            f"Drawn is only seen. On time is seen, costing no more than the turn, and with its {game.needs.field} on "
            "another card seen; that assumes a card to pay with on every turn."
        )
    return of_the_deal + Assumptions([*main, mulligan.problem], details) + pile.assumed
