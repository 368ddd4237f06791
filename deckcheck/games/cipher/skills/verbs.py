"""The words of a script that do something to a card."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from deckcheck.games.cipher import changes, fighting
from deckcheck.games.cipher.board import FRONT, Board, Scope
from deckcheck.games.cipher.cards import HIDDEN_ZONES, NEVER, PlayCard
from deckcheck.games.cipher.derived import (
    can_evade,
    has,
    is_kept_from_covering,
    is_name_taken,
    lines_open_to,
    promotion_cost_of,
)
from deckcheck.games.cipher.script import Cause, Manner
from deckcheck.games.cipher.table import Table


@dataclass(slots=True, eq=False)
class Deed:
    """One use of a verb, by the skill of the `source`. `unit` is the one that its manner names."""

    table: Table
    source: PlayCard
    cause: Cause
    manner: Manner
    unit: PlayCard | None


@dataclass(slots=True, eq=False)
class Verb:
    """`words` say it in a log. It is done only to a card for which it `can` be.

    One that `narrows` offers only such cards to choose from. `manners` are the words that may follow it.
    """

    words: str
    do: Callable[[Deed, PlayCard], None]
    can: Callable[[Scope, PlayCard], object]
    manners: tuple[str, ...] = ()
    narrows: bool = False


def _always(scope: Scope, card: PlayCard) -> bool:
    return True


def _sending_to(zone: str, words: str, unless: str = "", *, on_top: bool = False) -> Verb:
    """`unless` is the modifier that forbids it."""

    def can(scope: Scope, card: PlayCard) -> bool:
        board = scope.board
        return not board.is_main(card) and not has(board, unless, card, scope.card, scope)

    def send(deed: Deed, card: PlayCard) -> None:
        changes.move_card(deed.table, card, zone, on_top=on_top, cause=deed.cause)

    return Verb(words, send, can)


def _bond(deed: Deed, card: PlayCard) -> None:
    changes.move_card(deed.table, card, "flipped" if deed.manner.is_face_down else "bonds", cause=deed.cause)


def _can_be_bonded(scope: Scope, card: PlayCard) -> bool:
    board = scope.board
    return (
        card.face.can_be_bonded and not board.is_main(card) and not has(board, "no_to_bonds", card, scope.card, scope)
    )


def _turning(face_up: str, face_down: str) -> Callable[[Deed, PlayCard], None]:
    def turn_over(deed: Deed, card: PlayCard) -> None:
        zone = face_down if deed.table.zone_of[card] == face_up else face_up
        changes.move_card(deed.table, card, zone, cause=deed.cause)

    return turn_over


def _in_zone(zone: str) -> Callable[[Scope, PlayCard], bool]:
    return lambda scope, card: card in getattr(scope.board.fields[card.owner], zone)


def _can_flip(scope: Scope, card: PlayCard) -> bool:
    board = scope.board
    return card in board.fields[card.owner].bonds and not has(board, "no_flip", card)


def _is_a_hidden_orb(scope: Scope, card: PlayCard) -> bool:
    return card not in scope.board.fields[card.owner].open_orbs


def _can_tap(scope: Scope, unit: PlayCard) -> bool:
    board = scope.board
    return unit not in board.tapped and board.is_in_play(unit)


def _can_move(scope: Scope, unit: PlayCard) -> bool:
    board = scope.board
    return board.is_in_play(unit) and not (
        has(board, "no_move", unit) or has(board, "no_move_by_skill", unit, scope.card)
    )


def _deploy(deed: Deed, card: PlayCard) -> None:
    changes.deploy(deed.table, card, _line_of(deed), deed.cause, is_tapped=deed.manner.is_tapped)


def _can_deploy(scope: Scope, card: PlayCard) -> bool:
    board = scope.board
    if board.is_in_play(card) or is_name_taken(board, card) or has(board, "no_deploy_by_skill", card, scope.card):
        return False
    return bool(lines_open_to(board, card))


def is_possible_there(deed: Deed, verb: str, card: PlayCard) -> bool:
    """Whether the line or the unit that the manner names allows it."""
    board, unit = deed.table.board, deed.unit
    if verb == "deploy":
        return _line_of(deed) in lines_open_to(board, card)
    if verb == "level_up" and unit:
        return not (is_kept_from_covering(board, card, unit) or has(board, "no_covering_by_skill", card, unit))
    return True


def _line_of(deed: Deed) -> int:
    return deed.table.board.line_of(deed.unit) if deed.unit else deed.manner.line or FRONT


def _level_up(deed: Deed, card: PlayCard) -> None:
    assert deed.unit
    is_class_change = promotion_cost_of(deed.table.board, card) != NEVER
    changes.level_up(deed.table, card, deed.unit, deed.cause, is_class_change=is_class_change)


def _stacking(change: Callable[[Table, PlayCard, PlayCard, Cause], None]) -> Callable[[Deed, PlayCard], None]:
    def stack(deed: Deed, card: PlayCard) -> None:
        assert deed.unit
        change(deed.table, card, deed.unit, deed.cause)

    return stack


def _is_out_of_play(scope: Scope, card: PlayCard) -> bool:
    return not scope.board.is_in_play(card)


def _destroy(deed: Deed, unit: PlayCard) -> None:
    if unit not in deed.table.doomed:
        changes.destroy(deed.table, unit, deed.cause)


def _can_destroy(scope: Scope, unit: PlayCard) -> bool:
    board = scope.board
    return board.is_in_play(unit) and not has(board, "survives_skills", unit, scope.card)


def _look(deed: Deed, card: PlayCard) -> None:
    _show(deed.table, card, deed.source.owner)


def _reveal(deed: Deed, card: PlayCard) -> None:
    for player in (0, 1):
        _show(deed.table, card, player)
    changes.raise_event(deed.table, "revealed", card, cause=deed.cause)


def _show(table: Table, card: PlayCard, player: int) -> None:
    if (zone := table.zone_of[card]) in HIDDEN_ZONES:
        table.seen[player][card] = zone


def _spare(deed: Deed, unit: PlayCard) -> None:
    deed.table.doomed.pop(unit, None)


def _defend(deed: Deed, unit: PlayCard) -> None:
    assert deed.table.board.battle
    deed.table.board.battle.defender = unit


def _can_defend(scope: Scope, unit: PlayCard) -> object:
    board = scope.board
    return board.battle and not board.battle.flips and board.is_in_play(unit) and unit.owner != board.active


def _can_critical(scope: Scope, unit: PlayCard) -> object:
    board = scope.board
    battle = board.battle
    return battle and battle.attacker is unit and not battle.is_critical and not has(board, "no_critical", unit)


def _can_evade(scope: Scope, unit: PlayCard) -> object:
    board = scope.board
    battle = board.battle
    return battle and battle.defender is unit and not battle.is_evaded and can_evade(board, unit, battle.attacker)


def _fighter_of(board: Board, player: int) -> PlayCard:
    assert board.battle
    return board.battle.attacker if board.battle.attacker.owner == player else board.battle.defender


def _fail(deed: Deed, card: PlayCard) -> None:
    fighting.fail_support(deed.table, card, _fighter_of(deed.table.board, card.owner))


def _support(deed: Deed, card: PlayCard) -> None:
    board = deed.table.board
    changes.move_card(deed.table, card, "support", cause=deed.cause)
    if board.battle and board.battle.are_supports_tried:
        fighting.try_support(deed.table, card, _fighter_of(board, card.owner))


def _make_main(deed: Deed, unit: PlayCard) -> None:
    deed.table.board.fields[unit.owner].main = unit


def _can_lead(scope: Scope, unit: PlayCard) -> bool:
    return scope.board.is_in_play(unit) and not has(scope.board, "no_leading", unit)


def _defeat(deed: Deed, card: PlayCard) -> None:
    deed.table.end(1 - card.owner)


VERBS = {
    "to_hand": _sending_to("hand", "takes {cards} into the hand"),
    "to_retreat": _sending_to("retreat", "sends {cards} to the retreat", "no_discard"),
    "to_top": _sending_to("pile", "puts {cards} on top of the pile", on_top=True),
    "to_bottom": _sending_to("pile", "puts {cards} under the pile"),
    "to_orbs": _sending_to("orbs", "adds {cards} to the orbs", "no_to_orbs"),
    "to_boundless": _sending_to("boundless", "sends {cards} to the Boundless Area"),
    "to_bonds": Verb("bonds {cards}", _bond, _can_be_bonded, ("face_down",), narrows=True),
    "flip": Verb("flips {cards}", _turning("bonds", "flipped"), _can_flip, narrows=True),
    "unflip": Verb("turns the bond {cards} face up", _turning("bonds", "flipped"), _in_zone("flipped"), narrows=True),
    "open_orb": Verb("turns the orb {cards} face up", _turning("open_orbs", "orbs"), _is_a_hidden_orb, narrows=True),
    "turn_orb": Verb("turns the orb {cards} over", _turning("open_orbs", "orbs"), _always),
    "break": Verb("breaks the orb {cards}", lambda deed, orb: changes.break_orb(deed.table, orb, deed.cause), _always),
    "tap": Verb("taps {cards}", lambda deed, unit: changes.tap(deed.table, unit, deed.cause), _can_tap),
    "untap": Verb(
        "untaps {cards}",
        lambda deed, unit: changes.untap(deed.table, unit, deed.cause),
        lambda scope, unit: unit in scope.board.tapped and not has(scope.board, "no_untap", unit),
    ),
    "move": Verb("moves {cards}", lambda deed, unit: changes.change_line(deed.table, unit, deed.cause), _can_move),
    "deploy": Verb("deploys {cards}", _deploy, _can_deploy, ("tapped", "front", "back", "beside"), narrows=True),
    "level_up": Verb("levels up to {cards}", _level_up, _is_out_of_play, ("onto",), narrows=True),
    "grow": Verb(
        "puts {cards} under {unit}, which grows", _stacking(changes.grow), _is_out_of_play, ("under",), narrows=True
    ),
    "tuck": Verb("puts {cards} under {unit}", _stacking(changes.put_under), _is_out_of_play, ("under",), narrows=True),
    "cover": Verb("puts {cards} on {unit}", _stacking(changes.cover), _is_out_of_play, ("onto",), narrows=True),
    "uncover": Verb(
        "sends {cards} from the top of its stack to the retreat",
        lambda deed, unit: changes.uncover(deed.table, unit, deed.cause),
        lambda scope, unit: scope.board.under.get(unit),
    ),
    "spare": Verb("keeps {cards} in play", _spare, _in_zone("units")),
    "defend": Verb("makes {cards} the defender", _defend, _can_defend),
    "critical": Verb("gives {cards} a critical hit", lambda deed, _: fighting.make_critical(deed.table), _can_critical),
    "evade": Verb("lets {cards} evade", lambda deed, _: fighting.evade(deed.table), _can_evade),
    "fail": Verb("makes the support of {cards} fail", _fail, _in_zone("support")),
    "to_support": Verb("flips {cards} as a support", _support, lambda scope, _: scope.board.battle),
    "destroy": Verb("destroys {cards}", _destroy, _can_destroy),
    "look": Verb("looks at {cards}", _look, _always),
    "search": Verb("searches the pile", _look, _always),
    "reveal": Verb("reveals {cards}", _reveal, _always),
    "shuffle": Verb("shuffles the pile", lambda deed, card: changes.shuffle_pile(deed.table, card.owner), _always),
    "make_main": Verb("makes {cards} the Main Character", _make_main, _can_lead),
    "defeat": Verb("wins the game", _defeat, _always),
}
# These are about a whole pile or player, so they are logged once and without a card.
OF_NO_ONE_CARD = ("search", "shuffle", "defeat")
