"""The questions that a game's players usually ask of a deck."""

from __future__ import annotations

from dataclasses import replace

from deckcheck.cards.card import Value
from deckcheck.cards.game import Game, UsualQuestion
from deckcheck.errors import QueryError
from deckcheck.odds.conditions import Condition, depends_on_turn, parse_condition
from deckcheck.odds.deal import Settings, deals_by_step
from deckcheck.odds.goals import Goal
from deckcheck.odds.pile import Pile
from deckcheck.odds.playable import needed_by


def usual_goals(pile: Pile, settings: Settings) -> list[Goal]:
    """The game's usual questions that this pile can be asked. Each has its own turn, unless the user gives one."""
    game = pile.catalog.game
    flags = for_one_hand(game, settings)
    goals: dict[tuple[str, Settings], Goal] = {}
    for index, usual in enumerate(game.questions):
        asked = flags if flags.turn or flags.draws is not None else replace(flags, turn=usual.turn)
        if not _can_be_asked(usual, pile, flags, asked):
            continue
        keep = parse_condition(asked.keep, pile, turn=asked.turn or 1) if asked.keep is not None else None
        for subject, text in _for_each_value(pile, usual):
            name = f"{subject}, by turn {asked.turn}" if asked != flags or depends_on_turn(text) else subject
            condition = _parsed(pile, text, asked.turn, index)
            goal = Goal(name, condition, keep, asked, is_unwanted=usual.unwanted, subject=subject)
            goals.setdefault((text, asked), goal)
    return list(goals.values())


def _can_be_asked(usual: UsualQuestion, pile: Pile, flags: Settings, asked: Settings) -> bool:
    is_too_late = asked != flags and asked.turn not in deals_by_step(pile, flags, asked.turn or 1)
    lacks_turn = depends_on_turn(usual.condition) and not asked.turn
    lacks_leader = "@leader" in usual.condition and not pile.leader
    return not (is_too_late or lacks_turn or lacks_leader)


def _parsed(pile: Pile, text: str, turn: int | None, index: int) -> Condition:
    game = pile.catalog.game
    try:
        return parse_condition(text, pile, trusted=game.built_in, turn=turn)
    except QueryError as error:
        raise game.file.error(str(error), "questions", index, "condition") from None


def for_one_hand(game: Game, settings: Settings) -> Settings:
    """The settings for the usual questions. Where each round has a new hand, all rounds are alike: no turn."""
    return replace(settings, turn=None) if game.setup.new_hand_each_turn and (settings.turn or 0) > 0 else settings


def with_label(goal: Goal, pile: Pile) -> Goal:
    """The goal, with the name of the usual question that asks the same, if there is one."""
    for usual in usual_goals(pile, replace(goal.settings, keep=None)):
        if usual.asks_the_same_as(goal):
            floor = "" if goal.floor is None else f", at {float(goal.floor * 100):g}%"
            return goal._replace(label=usual.name + floor, subject=usual.subject)
    return goal


def _for_each_value(pile: Pile, usual: UsualQuestion) -> list[tuple[str, str]]:
    """The question's name and condition: once, or for each of the pile's values of the field `each`."""
    if not usual.each:
        return [(usual.name, usual.condition)]
    values = _values_in(pile, usual.each)
    # With one value only, there is nothing to compare.
    if len(values) < 2:
        return []
    return [
        (usual.name.replace("{}", value), usual.condition.replace("{}", f'"{value}"' if " " in value else value))
        for value in values
    ]


def _values_in(pile: Pile, field: str) -> list[str]:
    """The field's values in the pile, those of the cards with the most copies first."""
    needs = pile.catalog.game.needs
    values: list[Value] = []
    for row in sorted(pile.rows, key=lambda row: -row.copies):
        if needs and needs.field == field:
            values += needed_by(row.card, needs)
        else:
            values += row.card.values(field) or ()
    return list(dict.fromkeys(map(str, values)))
