"""What a player does by hand, to carry out a skill that has no script. No card is ever made or lost."""

from __future__ import annotations

from typing import Literal, NamedTuple

from deckcheck.games.cipher import changes
from deckcheck.games.cipher.board import BACK, FRONT, LINE_NAMES
from deckcheck.games.cipher.cards import NEVER, NO_NAMES, NO_SKILL, Effect, PlayCard, Term
from deckcheck.games.cipher.derived import is_name_taken
from deckcheck.games.cipher.rules import proceed
from deckcheck.games.cipher.script import Cause, Duration, Grant
from deckcheck.games.cipher.table import Table
from deckcheck.games.cipher.telling import DURATIONS

Destination = Literal[
    "hand", "front line", "back line", "top of its unit", "stack under its unit", "bonds", "face-down bonds", "orbs",
    "retreat", "top of the pile", "bottom of the pile",
]  # fmt: skip
_ZONE_OF: dict[Destination, str] = {
    "hand": "hand", "retreat": "retreat", "bonds": "bonds", "face-down bonds": "flipped", "orbs": "orbs",
    "top of the pile": "pile", "bottom of the pile": "pile",
}  # fmt: skip
ZONE_NAMES = {"flipped": "face-down bonds", "stacked": "stacks", "open_orbs": "face-up orbs", "units": "field"}
_BONDS = ("bonds", "flipped")
_CAUSE = Cause(("skill", "effect"))


class Draw(NamedTuple):
    player: int


class Shift(NamedTuple):
    """Move a card to one of its owner's zones. Between the two sorts of bond, that flips it.

    If it `is_searched` for in the pile, that is shuffled afterwards.
    """

    card: PlayCard
    destination: Destination
    is_searched: bool = False


class Tap(NamedTuple):
    """Tap a unit, or untap it."""

    unit: PlayCard


class Boost(NamedTuple):
    unit: PlayCard
    amount: int
    until: Duration = "turn"


Edit = Draw | Shift | Tap | Boost


def destinations(table: Table, card: PlayCard, *, is_shown: bool) -> list[Destination]:
    """Where the card can go. A Main Character stays in play, and no two units have one name."""
    board, zone = table.board, table.zone_of[card]
    off_the_field = [name for name, other in _ZONE_OF.items() if other != zone or zone == "pile"]
    if board.fields[card.owner].is_dummy:
        return [] if zone == "units" else [name for name in off_the_field if name in ("hand", "retreat", "orbs")]
    if zone == "units":
        other_line: Destination = "front line" if card in board.back else "back line"
        return [other_line] if board.is_main(card) else [other_line, *off_the_field]
    # Where it could be played would give a hidden card away.
    if not is_shown:
        return off_the_field
    lines: list[Destination] = [] if is_name_taken(board, card) else ["front line", "back line"]
    has_one_unit = len(board.fields[card.owner].namesakes(card)) == 1
    stacks: list[Destination] = ["top of its unit", "stack under its unit"] if has_one_unit else []
    return off_the_field + lines + stacks


def carry_out(table: Table, edit: Edit, viewer: int) -> None:
    """Make the change as a skill would, and log it as far as the viewer may see it."""
    board = table.board
    match edit:
        case Draw(player):
            if card := changes.draw(table, player):
                table.report(player, "draw by hand", card if player == viewer else None)
        case Shift():
            _shift(table, edit, viewer)
        case Tap(unit):
            table.report(unit.owner, "tap by hand", unit, verb="untaps" if unit in board.tapped else "taps")
            (changes.untap if unit in board.tapped else changes.tap)(table, unit, _CAUSE)
        case Boost(unit, amount, until):
            term = Term(until, board.last_turn_of(until, viewer))
            board.put_in_force([Effect("attack", unit, NO_SKILL, Grant("attack", amount), NO_NAMES, term)])
            table.report(viewer, "boost by hand", unit, amount=amount, duration=DURATIONS[until])
    proceed(table)


def _shift(table: Table, shift: Shift, viewer: int) -> None:
    card, destination, is_searched = shift
    source, was_shown = table.zone_of[card], is_searched or table.is_seen(card, viewer)
    source_name = (
        f"{LINE_NAMES[table.board.line_of(card)]} line" if source == "units" else ZONE_NAMES.get(source, source)
    )
    if is_searched:
        changes.shuffle_pile(table, card.owner)
        table.seen[viewer][card] = "pile"
    _put_in(table, card, destination)
    if source in _BONDS and table.zone_of[card] in _BONDS:
        table.report(card.owner, "flip by hand", card, way="up" if destination == "bonds" else "down")
    else:
        shown = card if was_shown or table.is_seen(card, viewer) else None
        table.report(card.owner, "move by hand", shown, source=f"the {source_name}", destination=f"the {destination}")


def _put_in(table: Table, card: PlayCard, destination: Destination) -> None:
    if destination in _ZONE_OF:
        changes.move_card(table, card, _ZONE_OF[destination], on_top=destination == "top of the pile", cause=_CAUSE)
    elif table.board.is_in_play(card):
        changes.change_line(table, card, _CAUSE)
    elif destination in ("front line", "back line"):
        changes.deploy(table, card, FRONT if destination == "front line" else BACK, _CAUSE)
    elif destination == "top of its unit":
        [unit] = table.board.fields[card.owner].namesakes(card)
        changes.level_up(table, card, unit, _CAUSE, is_class_change=card.face.promote != NEVER)
    else:
        [unit] = table.board.fields[card.owner].namesakes(card)
        changes.grow(table, card, unit, _CAUSE)
