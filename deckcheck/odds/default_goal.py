"""The goal that a deck has wherever none is given, and the hands that a player keeps for it."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from deckcheck.cards.card import Card
from deckcheck.cards.game import Game, UsualQuestion
from deckcheck.errors import DeckcheckError, UnknownFactsError
from deckcheck.odds.conditions import Condition, Playable, Test, depends_on_turn, parse_condition, terms_in
from deckcheck.odds.deal import Settings
from deckcheck.odds.exact import solve
from deckcheck.odds.goals import Goal, goal_for
from deckcheck.odds.pile import Pile
from deckcheck.odds.policy import keep_condition
from deckcheck.odds.usual import with_label
from deckcheck.phrases import quoted

_LATEST_TURN = 10


class Mulligan(NamedTuple):
    """A hand is kept exactly when `keep` holds; without it, every hand is. `problem` says why a goal went unused."""

    goal: Goal | None = None
    keep: Condition | None = None
    problem: str = ""

    @property
    def in_words(self) -> str:
        return f"keep a hand exactly when {self.keep}" if self.keep else "keep every hand"

    def chance_of(self, goal: Goal, pile: Pile) -> Fraction:
        """The chance of any goal, for a player who keeps by this rule."""
        deal = goal.deal(pile) if self.keep else goal.deal(pile)._replace(mulligans=0)
        return solve(goal._replace(keep=self.keep).question(pile), deal).chance


def default_goal(pile: Pile, settings: Settings) -> Goal | None:
    """The deck's first stored goal, or else its game's. None if neither has one."""
    if pile.stored_goal:
        return with_label(goal_for(pile, pile.stored_goal, settings), pile)
    return game_goal(pile, settings)


def game_goal(pile: Pile, settings: Settings) -> Goal | None:
    """The game's foremost question, as a goal of which more is better."""
    question = _foremost_question(pile.catalog.game, settings)
    if not question:
        return None
    text, label = game_goal_in_words(pile, settings)
    goal = goal_for(pile, text, settings, trusted=pile.catalog.game.built_in)
    return goal._replace(label=label, subject=question.name)


def game_goal_in_words(pile: Pile, settings: Settings) -> tuple[str, str]:
    """The game's goal as it is written and by its label, even if the pile is too small for it. Empty without one."""
    question = _foremost_question(pile.catalog.game, settings)
    if not question:
        return "", ""
    text = f"not ({question.condition})" if question.unwanted else question.condition
    label = f"Not: {question.name}" if question.unwanted else question.name
    turn = settings.turn
    if not turn and settings.draws is None and (turn := _turn_for(question, pile)):
        text += f" by turn {turn}"
    return text, f"{label}, by turn {turn}" if turn else label


def brings_goal_forward(pile: Pile) -> set[Card]:
    """The catalog's cards with which the game's goal for this pile would be one of an earlier turn."""
    question = _foremost_question(pile.catalog.game, Settings())
    if not question or not question.soonest or (turn := _turn_for(question, pile) or 1) == 1:
        return set()
    filters = [term.filter for term in terms_in(_parsed(question, pile, turn - 1))]
    return {card for card in pile.catalog.cards if all(wanted.matches(card, pile.leader) for wanted in filters)}


def default_mulligan(pile: Pile, settings: Settings) -> Mulligan:
    """The keep rule that serves the default goal best, at the goal's own turn."""
    timeless = replace(settings, turn=None, draws=None, keep=None)
    try:
        goal = default_goal(pile, timeless)
        return Mulligan(goal, _best_keep_rule(pile, goal)) if goal else Mulligan()
    except DeckcheckError as error:
        if not pile.stored_goal:
            return Mulligan()
        problem = f"The stored goal {quoted(pile.stored_goal)} is left out: {error.summary}"
        return default_mulligan(replace(pile, stored_goal=""), settings)._replace(problem=problem)


def _best_keep_rule(pile: Pile, goal: Goal) -> Condition | None:
    try:
        question, deal = goal.question(pile), goal.deal(pile)
    except UnknownFactsError:
        if not isinstance(goal.condition, Playable):
            raise
        # Whether some card can pay is unknown, but the card to look for is not.
        return _best_keep_rule(pile, goal._replace(condition=Test(goal.condition.term)))
    if not deal.mulligans or isinstance(question.goal, bool):
        return None
    if not deal.draws:
        return goal.condition
    return keep_condition(question, deal, solve(question, deal, describable=True))


def _foremost_question(game: Game, settings: Settings) -> UsualQuestion | None:
    askable = [question for question in game.questions if not question.each]
    if settings.draws is not None:
        askable = [question for question in askable if not depends_on_turn(question.condition)]
    return max(askable, key=lambda question: question.pinned, default=None)


def _turn_for(question: UsualQuestion, pile: Pile) -> int | None:
    """The question's turn. For a `soonest` one, the first at which the pile, or else the catalog, has its cards."""
    if not question.soonest:
        return question.turn
    for cards in ([row.card for row in pile.rows], pile.catalog.cards):
        for turn in range(1, _LATEST_TURN + 1):
            terms = terms_in(_parsed(question, pile, turn))
            if all(any(term.filter.matches(card, pile.leader) for card in cards) for term in terms):
                return turn
    return question.turn


def _parsed(question: UsualQuestion, pile: Pile, turn: int) -> Condition:
    return parse_condition(question.condition, pile, trusted=pile.catalog.game.built_in, turn=turn)
