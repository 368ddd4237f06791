"""The words of a script that do something to a card."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from deckcheck.games.cipher import changes
from deckcheck.games.cipher.board import FRONT, Board
from deckcheck.games.cipher.cards import HIDDEN_ZONES, NEVER, PlayCard
from deckcheck.games.cipher.changes import Cause
from deckcheck.games.cipher.derived import has, is_name_taken, promotion_cost_of
from deckcheck.games.cipher.script import Manner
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
    """`words` say it in a log. It is done only to a card for which it `can` be, given the skill's card.

    One that `narrows` offers only such cards to choose from. `manners` are the words that may follow it.
    """

    words: str
    do: Callable[[Deed, PlayCard], None]
    can: Callable[[Board, PlayCard, PlayCard], object]
    manners: tuple[str, ...] = ()
    narrows: bool = False


def _always(board: Board, card: PlayCard, source: PlayCard) -> bool:
    return True


def _can_leave(board: Board, card: PlayCard, source: PlayCard) -> bool:
    return not board.is_main(card)


def _sending_to(zone: str, words: str, *, on_top: bool = False) -> Verb:
    def send(deed: Deed, card: PlayCard) -> None:
        changes.move_card(deed.table, card, zone, on_top=on_top, cause=deed.cause)

    return Verb(words, send, _can_leave)


def _bond(deed: Deed, card: PlayCard) -> None:
    changes.move_card(deed.table, card, "flipped" if deed.manner.is_face_down else "bonds", cause=deed.cause)


def _can_be_bonded(board: Board, card: PlayCard, source: PlayCard) -> bool:
    return card.face.can_be_bonded and not board.is_main(card)


def _turning(face_up: str, face_down: str) -> Callable[[Deed, PlayCard], None]:
    def turn_over(deed: Deed, card: PlayCard) -> None:
        zone = face_down if deed.table.zone_of[card] == face_up else face_up
        changes.move_card(deed.table, card, zone, cause=deed.cause)

    return turn_over


def _in_zone(zone: str) -> Callable[[Board, PlayCard, PlayCard], bool]:
    return lambda board, card, _: card in getattr(board.fields[card.owner], zone)


def _is_a_hidden_orb(board: Board, card: PlayCard, source: PlayCard) -> bool:
    return card not in board.fields[card.owner].open_orbs


def _can_tap(board: Board, unit: PlayCard, source: PlayCard) -> bool:
    return unit not in board.tapped and board.is_in_play(unit)


def _can_move(board: Board, unit: PlayCard, source: PlayCard) -> bool:
    return board.is_in_play(unit) and not (has(board, "no_move", unit) or has(board, "no_move_by_skill", unit))


def _deploy(deed: Deed, card: PlayCard) -> None:
    line = deed.table.board.line_of(deed.unit) if deed.unit else deed.manner.line or FRONT
    changes.deploy(deed.table, card, line, deed.cause, deed.source, is_tapped=deed.manner.is_tapped)


def _can_deploy(board: Board, card: PlayCard, source: PlayCard) -> bool:
    return not board.is_in_play(card) and not is_name_taken(board, card)


def _level_up(deed: Deed, card: PlayCard) -> None:
    assert deed.unit
    is_class_change = promotion_cost_of(deed.table.board, card) != NEVER
    changes.level_up(deed.table, card, deed.unit, deed.cause, is_class_change=is_class_change)


def _grow(deed: Deed, card: PlayCard) -> None:
    assert deed.unit
    changes.grow(deed.table, card, deed.unit, deed.cause)


def _is_out_of_play(board: Board, card: PlayCard, source: PlayCard) -> bool:
    return not board.is_in_play(card)


def _destroy(deed: Deed, unit: PlayCard) -> None:
    if unit not in deed.table.doomed:
        changes.destroy(deed.table, unit, deed.source, deed.cause)


def _can_destroy(board: Board, unit: PlayCard, source: PlayCard) -> bool:
    return board.is_in_play(unit) and not has(board, "survives_skills", unit, source)


def _look(deed: Deed, card: PlayCard) -> None:
    _show(deed.table, card, deed.source.owner)


def _reveal(deed: Deed, card: PlayCard) -> None:
    for player in (0, 1):
        _show(deed.table, card, player)


def _show(table: Table, card: PlayCard, player: int) -> None:
    if (zone := table.zone_of[card]) in HIDDEN_ZONES:
        table.seen[player][card] = zone


def _make_main(deed: Deed, unit: PlayCard) -> None:
    deed.table.board.fields[unit.owner].main = unit


def _defeat(deed: Deed, card: PlayCard) -> None:
    deed.table.end(1 - card.owner)


VERBS = {
    "to_hand": _sending_to("hand", "takes {cards} into the hand"),
    "to_retreat": _sending_to("retreat", "sends {cards} to the retreat"),
    "to_top": _sending_to("pile", "puts {cards} on top of the pile", on_top=True),
    "to_bottom": _sending_to("pile", "puts {cards} under the pile"),
    "to_orbs": _sending_to("orbs", "adds {cards} to the orbs"),
    "to_boundless": _sending_to("boundless", "sends {cards} to the Boundless Area"),
    "to_bonds": Verb("bonds {cards}", _bond, _can_be_bonded, ("face_down",), narrows=True),
    "flip": Verb("flips {cards}", _turning("bonds", "flipped"), _in_zone("bonds"), narrows=True),
    "unflip": Verb("turns the bond {cards} face up", _turning("bonds", "flipped"), _in_zone("flipped"), narrows=True),
    "open_orb": Verb("turns the orb {cards} face up", _turning("open_orbs", "orbs"), _is_a_hidden_orb, narrows=True),
    "turn_orb": Verb("turns the orb {cards} over", _turning("open_orbs", "orbs"), _always),
    "break": Verb("breaks the orb {cards}", lambda deed, orb: changes.break_orb(deed.table, orb, deed.cause), _always),
    "tap": Verb("taps {cards}", lambda deed, unit: changes.tap(deed.table, unit, deed.cause), _can_tap),
    "untap": Verb(
        "untaps {cards}",
        lambda deed, unit: changes.untap(deed.table, unit, deed.cause),
        lambda board, unit, _: unit in board.tapped,
    ),
    "move": Verb("moves {cards}", lambda deed, unit: changes.change_line(deed.table, unit, deed.cause), _can_move),
    "deploy": Verb("deploys {cards}", _deploy, _can_deploy, ("tapped", "front", "back", "beside"), narrows=True),
    "level_up": Verb("levels up to {cards}", _level_up, _is_out_of_play, ("onto",), narrows=True),
    "grow": Verb("puts {cards} under {unit}", _grow, _is_out_of_play, ("under",), narrows=True),
    "destroy": Verb("destroys {cards}", _destroy, _can_destroy),
    "look": Verb("looks at {cards}", _look, _always),
    "search": Verb("searches the pile", _look, _always),
    "reveal": Verb("reveals {cards}", _reveal, _always),
    "shuffle": Verb("shuffles the pile", lambda deed, card: changes.shuffle_pile(deed.table, card.owner), _always),
    "make_main": Verb("makes {cards} the Main Character", _make_main, _in_zone("units")),
    "defeat": Verb("wins the game", _defeat, _always),
}
# These are about a whole pile or player, so they are logged once and without a card.
OF_NO_ONE_CARD = ("search", "shuffle", "defeat")
