"""The questions that a game's players usually ask of a deck."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from deckcheck.cards.game import Game, UsualQuestion
from deckcheck.errors import QueryError
from deckcheck.odds.conditions import depends_on_turn, parse_condition
from deckcheck.odds.deal import Settings, steps
from deckcheck.odds.goals import Goal
from deckcheck.odds.pile import Pile
from deckcheck.odds.playable import needed_by


def usual_goals(pile: Pile, settings: Settings) -> list[Goal]:
    """A question's own turn applies unless the user gives a turn or draws."""
    game, settings = pile.catalog.game, of_one_hand(pile.catalog.game, settings)
    goals: dict[tuple[str, Settings], Goal] = {}
    for index, usual in enumerate(game.questions):
        own = settings if settings.turn or settings.draws is not None else replace(settings, turn=usual.turn)
        is_too_late = own != settings and own.turn not in steps(pile, settings, own.turn or 1)
        lacks_turn = depends_on_turn(usual.condition) and not own.turn
        if is_too_late or lacks_turn or ("@leader" in usual.condition and not pile.leader):
            continue
        keep = parse_condition(own.keep, pile, turn=own.turn or 1) if own.keep is not None else None
        for name, text in _for_each_value(pile, usual):
            try:
                condition = parse_condition(text, pile, trusted=game.built_in, turn=own.turn)
            except QueryError as error:
                raise game.file.error(str(error), "questions", index, "condition") from None
            name += f", by turn {own.turn}" if own != settings or depends_on_turn(text) else ""
            goals.setdefault((text, own), Goal(name, condition, keep, own, is_unwanted=usual.unwanted))
    return list(goals.values())


def of_one_hand(game: Game, settings: Settings) -> Settings:
    """Where each round has a new hand, any round's is as likely as the first, and the usual questions are about it."""
    return replace(settings, turn=None) if game.setup.new_hand_each_turn and (settings.turn or 0) > 0 else settings


def pinned_question(game: Game, settings: Settings) -> str:
    """As a goal's text."""
    has_draws = settings.draws is not None
    askable = [own for own in game.questions if not own.each and not (has_draws and depends_on_turn(own.condition))]
    usual = max(askable, key=lambda own: own.pinned, default=None)
    if not usual:
        return ""
    has_own_turn = usual.turn and not settings.turn and not has_draws
    return usual.condition + (f" by turn {usual.turn}" if has_own_turn else "")


def _for_each_value(pile: Pile, usual: UsualQuestion) -> Iterator[tuple[str, str]]:
    """With one value only, there is nothing to compare."""
    if not usual.each:
        yield usual.name, usual.condition
        return
    needs = pile.catalog.game.needs
    cards = [row.card for row in sorted(pile.rows, key=lambda row: -row.copies)]
    is_needed = needs and needs.field == usual.each
    found = (needed_by(card, needs) if needs and is_needed else card.values(usual.each) or () for card in cards)
    values = list(dict.fromkeys(str(value) for own in found for value in own))
    for value in values if len(values) > 1 else ():
        yield usual.name.replace("{}", value), usual.condition.replace("{}", f'"{value}"' if " " in value else value)
