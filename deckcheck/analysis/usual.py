"""The game's usual questions, answered for one player: the one who mulligans for the deck's default goal."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from deckcheck.errors import DeckcheckError
from deckcheck.odds.answers import Answer, answer, chance_json
from deckcheck.odds.deal import Settings, deal_for, deal_in_short, deal_in_words
from deckcheck.odds.default_goal import Mulligan, default_mulligan
from deckcheck.odds.goals import Goal
from deckcheck.odds.pile import Pile
from deckcheck.odds.usual import for_one_hand, usual_goals
from deckcheck.phrases import plural


class UsualRow(NamedTuple):
    """`kept` is the chance under the one keep rule of all rows. `best` has the mulligan that suits this row alone."""

    name: str
    best: Answer
    kept: Fraction
    is_goal: bool

    def to_json(self) -> dict[str, object]:
        return {"name": self.name, **self.best.to_json(), "kept": chance_json(self.kept)}


class UsualAnswers(NamedTuple):
    """`goal` is the default goal's row, which may be one of the `questions`. `summary` is the assumptions in short."""

    questions: list[UsualRow]
    goal: UsualRow | None
    summary: list[str]
    assumptions: list[str]

    @property
    def rows(self) -> list[UsualRow]:
        """The goal first, and then the other questions."""
        others = [row for row in self.questions if not row.is_goal]
        return [self.goal, *others] if self.goal else others

    @property
    def telling_rows(self) -> list[UsualRow]:
        """The rows, without the goal's own question at turns that are too early for the deck."""
        subject = self.goal.name.partition(", by turn")[0] if self.goal else None
        return [row for row in self.rows if row.is_goal or row.kept or row.name.partition(", by turn")[0] != subject]

    def to_json(self) -> dict[str, object]:
        return {
            "questions": [row.to_json() for row in self.questions],
            "goal": self.goal.to_json() if self.goal else None,
            "assumptions": self.assumptions,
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
    assumptions = _assumptions(pile, settings, mulligan, has_own_turns)
    return UsualAnswers(rows, goal, list(_summary(pile, settings, mulligan)), list(assumptions))


def _row(question: Goal, pile: Pile, mulligan: Mulligan) -> UsualRow:
    best = answer(question.question(pile), question.settings)
    kept = best.fraction if question.keep else mulligan.chance_of(question, pile)
    return UsualRow(question.title, best, kept, bool(mulligan.goal and mulligan.goal.asks_the_same_as(question)))


def _summary(pile: Pile, settings: Settings, mulligan: Mulligan) -> Iterator[str]:
    settings = for_one_hand(pile.catalog.game, settings)
    deal = deal_for(pile, settings)
    if deal.mulligans and not settings.keep:
        yield f"Kept: you {mulligan.in_words}. Best: you mulligan for that row alone."
        if pile.catalog.game.setup.first_player_skips_draw:
            yield _who_starts(settings)
    else:
        yield deal_in_short(pile, settings, deal)
    if settings.turn:
        yield f"A row without a turn is by turn {settings.turn}."
    elif settings.draws:
        yield f"A row without a turn has {plural(settings.draws, 'draw')}."
    yield from (mulligan.problem, *pile.caveats)


def _assumptions(pile: Pile, settings: Settings, mulligan: Mulligan, has_own_turns: bool) -> Iterator[str]:
    game = pile.catalog.game
    deal = deal_for(pile, for_one_hand(game, settings))
    yield from deal_in_words(pile, for_one_hand(game, settings), deal)
    if game.setup.new_hand_each_turn and not deal.draws:
        which = f"round {settings.turn}'s hand" if settings.turn else "one round's hand"
        yield f"These are about {which} alone. Every round has a new one, and the same odds."
    if has_own_turns and game.setup.first_player_skips_draw:
        yield _who_starts(settings)
    if game.needs:
        yield (
            f"Drawn is only seen. On time is seen, costing no more than the turn, and with its {game.needs.field} on "
            "another card seen; that assumes a card to pay with on every turn."
        )
    if deal.mulligans and settings.keep:
        yield f"Policy: keep a hand exactly when {settings.keep}."
    elif deal.mulligans:
        yield f"Policy for the kept figures: {mulligan.in_words}."
        yield "Policy for the best figures: each question has the mulligan choice that is best for it."
    if mulligan.problem:
        yield mulligan.problem


def _who_starts(settings: Settings) -> str:
    return "Going second." if settings.second else "Going first."
