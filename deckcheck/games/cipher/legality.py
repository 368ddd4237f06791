"""Which actions are legal, and why the others are not. That depends only on what the player sees."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from deckcheck.games.cipher.actions import PASS, Action, Attack, Bond, Deploy, LevelUp, Move, Pass, Pick, Use
from deckcheck.games.cipher.board import BACK, FRONT, Board
from deckcheck.games.cipher.cards import ACTIVATED, NEVER, NO_NAMES, PlayCard
from deckcheck.games.cipher.derived import (
    belongs_on,
    cost_of,
    distance,
    grants_for,
    grants_on,
    has,
    is_barred_from,
    is_kept_from_covering,
    is_name_taken,
    is_used_up,
    lines_open_to,
    promotion_cost_of,
    range_of,
    reaches,
)
from deckcheck.games.cipher.skills.costs import can_pay
from deckcheck.games.cipher.table import Question, View

_NOT_IN_HAND = "That card is not in your hand."
_ONE_OF_A_NAME = "No two units of one name may be in play."
_WHERE = {"units": "in play", "hand": "in your hand", "bonds": "face up among your bonds"}


def legal_actions(view: View) -> list[Action]:
    return [action for action in _conceivable(view) if not why_not(view, action)]


def _conceivable(view: View) -> Iterator[Action]:
    yield PASS
    if view.question:
        yield from map(Pick, range(len(view.question.options)))
        return
    own, foe = view.board.fields[view.player], view.board.fields[1 - view.player]
    for card in view.hand:
        yield from (Bond(card), Deploy(card, FRONT), Deploy(card, BACK))
        yield from (LevelUp(card, unit) for unit in own.units)
    for unit in own.units:
        yield from (Attack(unit, target) for target in foe.units)
        yield Move(unit)
    yield from activated_skills(view)


def activated_skills(view: View) -> list[Use]:
    """Those that work where their cards are, whether or not they can be used now."""
    own = view.board.fields[view.player]
    zones = (
        ("units", own.units),
        ("hand", view.hand),
        ("bonds", own.bonds),
        ("retreat", own.retreat),
        ("boundless", own.boundless),
    )
    given = [
        Use(each.card, each.skill) for each in view.board.in_force.get(ACTIVATED, ()) if each.card.owner == view.player
    ]
    return given + [
        Use(card, skill) for zone, cards in zones for card in cards for skill in card.activated if skill.zone == zone
    ]


def why_not(view: View, action: Action) -> str:
    """The rule that forbids the action, or an empty text."""
    board = view.board
    if view.question:
        return why_not_an_answer(view.question, action)
    if board.active != view.player:
        return "It is not your turn."
    phase, why_not_of_its_kind = _KINDS[type(action)]
    if phase and phase != board.phase:
        return f"That is not done in the {board.phase} phase. A turn goes: bond, deploy, act."
    return why_not_of_its_kind(view, action)


def why_not_an_answer(question: Question, action: Action) -> str:
    if isinstance(action, Pass):
        return "" if question.may_pass else "You have to choose one."
    if isinstance(action, Pick):
        return "" if 0 <= action.index < len(question.options) else "That is not one of the options."
    return "The question has to be answered first."


def _why_not_bond(view: View, action: Bond) -> str:
    card = action.card
    if card not in view.hand:
        return _NOT_IN_HAND
    return "" if card.face.can_be_bonded else "This card cannot be bonded."


def _why_not_deploy(view: View, action: Deploy) -> str:
    card = action.card
    if card not in view.hand:
        return _NOT_IN_HAND
    if action.line not in (FRONT, BACK):
        return "A unit goes to the front line or to the back line."
    if is_name_taken(view.board, card):
        return _ONE_OF_A_NAME
    if action.line not in lines_open_to(view.board, card):
        return "A skill forbids deploying it there."
    return _why_not_paid(view.board, card, cost_of(view.board, card))


def _why_not_level_up(view: View, action: LevelUp) -> str:
    card, unit = action.card, action.unit
    if card not in view.hand:
        return _NOT_IN_HAND
    if not belongs_on(view.board, card, unit) or unit not in view.board.fields[view.player].units:
        return "A card goes only on a unit of its own name."
    if is_kept_from_covering(view.board, card, unit):
        return "A skill forbids this level-up."
    if not card.face.names <= unit.face.names and is_name_taken(view.board, card, going_on=unit):
        return _ONE_OF_A_NAME
    return _why_not_paid(view.board, card, stacking_cost(view.board, card, unit))


def stacking_cost(board: Board, card: PlayCard, unit: PlayCard) -> int:
    """Its class-change cost, if it has one, and else its full cost."""
    cost = promotion_cost_of(board, card)
    if cost != NEVER:
        return cost
    change = sum(grant.amount for grant in grants_on(board, "cost_to_level_up", card, unit))
    return max(cost_of(board, card) + change, 0)


def _why_not_paid(board: Board, card: PlayCard, cost: int) -> str:
    own = board.fields[card.owner]
    if cost == NEVER:
        return "A cost of X is set by a skill that is not played."
    if not card.face.colors <= own.colors and not has(board, "any_color", card):
        return f"It needs a face-up {' and a '.join(sorted(card.face.colors - own.colors))} bond."
    if cost > own.unspent:
        return f"It costs {cost}, and your bonds can pay {own.unspent} more this turn."
    return ""


def _why_not_acting(view: View, unit: PlayCard) -> str:
    if unit not in view.board.fields[view.player].units:
        return "That is not one of your units."
    return "This unit is tapped: a unit taps to attack or to move." if unit in view.board.tapped else ""


def _why_not_move(view: View, action: Move) -> str:
    if has(view.board, "no_move", action.unit):
        return "A skill keeps this unit from moving."
    return _why_not_acting(view, action.unit)


def _why_not_attack(view: View, action: Attack) -> str:
    board, unit, target = view.board, action.unit, action.target
    if reason := _why_not_acting(view, unit):
        return reason
    if board.turns == 1:
        return "The first player does not attack on the game's first turn."
    if target not in board.fields[1 - unit.owner].units:
        return "Only an enemy in play can be attacked."
    if not reaches(board, unit, target):
        if not (reach := " or ".join(sorted(map(str, range_of(board, unit))))):
            return "A unit without a range cannot attack."
        return f"The distance is {distance(board, unit, target)}, and this unit's range is {reach}."
    return "A skill forbids this attack." if is_barred_from(board, unit, target) else ""


def _why_not_use(view: View, action: Use) -> str:
    board, card, skill = view.board, action.card, action.skill
    given = board.in_force.get(ACTIVATED, ())
    if skill not in card.activated and not any(each.card is card and each.skill is skill for each in given):
        return "That is not an activated skill of this card."
    if card not in (view.hand if skill.zone == "hand" else getattr(board.fields[view.player], skill.zone)):
        return f"This skill works only while its card is {_WHERE.get(skill.zone, f'in your {skill.zone}')}."
    if is_used_up(board, card, skill):
        return "This skill has been used this turn, and works once a turn."
    if grants_for(board, "barred", card, skill):
        return "Another skill forbids this one."
    scope = view.scope(card, NO_NAMES)
    if skill.test and not skill.test(scope):
        return "The skill's condition does not hold."
    return "" if can_pay(scope, skill, skill.cost) else "The skill's cost cannot be paid."


# For each kind of action, its phase and its own rules.
_KINDS: dict[type[Action], tuple[str, Callable[[View, Any], str]]] = {
    Pass: ("", lambda view, action: ""),
    Pick: ("", lambda view, action: "Nothing is being asked."),
    Bond: ("bond", _why_not_bond),
    Deploy: ("deploy", _why_not_deploy),
    LevelUp: ("deploy", _why_not_level_up),
    Attack: ("act", _why_not_attack),
    Move: ("act", _why_not_move),
    Use: ("act", _why_not_use),
}
