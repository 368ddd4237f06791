"""What a player does by hand, to carry out a skill that the rules do not play. No card is ever made or lost."""

from __future__ import annotations

from typing import Literal, NamedTuple

from deckcheck.games.cipher.cards import PlayCard
from deckcheck.games.cipher.state import Side, Table
from deckcheck.games.cipher.units import BACK, FRONT, LINE_NAMES, Unit
from deckcheck.simulation.log import LogEntry

Zone = Literal["hand", "units", "stacks", "bonds", "face-down bonds", "orbs", "retreat", "pile", "top of the pile"]
Destination = Literal[
    "hand", "front line", "back line", "top of its unit", "stack under its unit", "bonds", "face-down bonds", "orbs",
    "retreat", "top of the pile", "bottom of the pile",
]  # fmt: skip
_OFF_THE_FIELD: tuple[Destination, ...] = (
    "hand", "retreat", "bonds", "face-down bonds", "orbs", "top of the pile", "bottom of the pile",
)  # fmt: skip
_BONDS = ("bonds", "face-down bonds")


class CardAt(NamedTuple):
    """`player` is 0 for the one who goes first, and `position` is among the cards of the zone."""

    player: int
    zone: Zone
    position: int


class Draw(NamedTuple):
    player: int


class Shift(NamedTuple):
    """Move a card to one of its owner's zones. Between the two sorts of bond, that flips it."""

    card: CardAt
    destination: Destination


class Tap(NamedTuple):
    """Tap a unit, or untap it."""

    unit: CardAt


class Boost(NamedTuple):
    unit: CardAt
    amount: int


Edit = Draw | Shift | Tap | Boost


def cards_in(side: Side, zone: Zone) -> list[PlayCard]:
    match zone:
        case "units":
            return [unit.card for unit in side.units]
        case "stacks":
            return [card for unit in side.units for card in unit.below]
        case "top of the pile":
            return side.pile[-1:]
    return _lists_of(side)[zone]


def _lists_of(side: Side) -> dict[str, list[PlayCard]]:
    bonds = {"bonds": side.bonds, "face-down bonds": side.face_down}
    return {"hand": side.hand, "orbs": side.orbs, "retreat": side.retreat, "pile": side.pile, **bonds}


def is_shown(table: Table, at: CardAt, viewer: int) -> bool:
    """Whether that player may look at the card. To search their pile is to see it."""
    side = table.sides[at.player]
    if at.zone == "orbs":
        return at.player == viewer and at.position >= len(side.orbs) - side.orbs_seen
    if at.zone == "top of the pile":
        return at.player == viewer and len(side.pile) - 1 in side.put_back
    return at.player == viewer or at.zone not in ("hand", "pile")


def destinations(table: Table, at: CardAt, viewer: int) -> list[Destination]:
    """Where the card can go. A Main Character stays in play, and no two units have one name."""
    side = table.sides[at.player]
    if side.is_dummy:
        of_a_blank: list[Destination] = ["hand", "retreat", "orbs"]
        return [] if at.zone == "units" else [zone for zone in of_a_blank if zone != at.zone]
    off_the_field = [zone for zone in _OFF_THE_FIELD if zone != at.zone]
    if at.zone == "units":
        unit = side.units[at.position]
        other_line: Destination = "back line" if unit.line == FRONT else "front line"
        return [other_line] if unit.is_main else [other_line, *off_the_field]
    # Where it could be played would give a hidden card away.
    if not is_shown(table, at, viewer):
        return off_the_field
    namesakes = _namesakes(side, cards_in(side, at.zone)[at.position])
    if not namesakes:
        return [*off_the_field, "front line", "back line"]
    return [*off_the_field, "top of its unit", "stack under its unit"] if len(namesakes) == 1 else off_the_field


def carry_out(table: Table, edit: Edit, viewer: int) -> None:
    """Make the change, and log it as far as the viewer may see it."""
    if isinstance(edit, Draw):
        side = table.sides[edit.player]
        if card := side.take_top():
            side.hand.append(card)
            _report(table, edit.player, "draw", card if edit.player == viewer else None)
    elif isinstance(edit, Shift):
        _shift(table, edit, viewer)
    else:
        unit = table.sides[edit.unit.player].units[edit.unit.position]
        if isinstance(edit, Boost):
            _boost(table, unit, edit.amount)
            _report(table, edit.unit.player, "boost", unit.card, amount=edit.amount)
        else:
            unit.is_tapped = not unit.is_tapped
            _report(table, edit.unit.player, "tap", unit.card, verb="taps" if unit.is_tapped else "untaps")


def _boost(table: Table, unit: Unit, amount: int) -> None:
    unit.boost += amount
    table.boosted.append(unit)
    if table.battle and not table.battle.is_decided:
        for fighter in (table.battle.attacker, table.battle.defender):
            if fighter.unit is unit:
                fighter.total += amount


def _shift(table: Table, shift: Shift, viewer: int) -> None:
    at, destination = shift
    side = table.sides[at.player]
    card, was_shown = cards_in(side, at.zone)[at.position], is_shown(table, at, viewer)
    if at.zone == "units" and destination in ("front line", "back line"):
        unit = side.units[at.position]
        _report(
            table, at.player, "move", card, source=f"the {LINE_NAMES[unit.line]} line", destination=f"the {destination}"
        )
        table.move(unit)
        return
    bonds_before = side.bond_count
    _take_out(side, at)
    _put_in(side, card, destination, is_known=was_shown and at.player == viewer)
    side.colors = frozenset(color for bond in side.bonds for color in bond.colors)
    new_bonds = max(side.bond_count - bonds_before, 0)
    side.unspent = min(side.unspent + new_bonds, side.bond_count)
    if at.zone in _BONDS and destination in _BONDS:
        _report(table, at.player, "flip", card, way="up" if destination == "bonds" else "down")
    else:
        is_now_shown = destination in ("retreat", "bonds") or (destination == "hand" and at.player == viewer)
        zones = {"source": f"the {at.zone}", "destination": f"the {destination}"}
        _report(table, at.player, "move", card if was_shown or is_now_shown else None, **zones)
    table.march()


def _take_out(side: Side, at: CardAt) -> None:
    if at.zone == "units":
        # The cards below it go to the retreat, as when it is beaten.
        side.retreat += side.units.pop(at.position).below
        side.index_units()
    elif at.zone == "stacks":
        unit, depth = [(unit, depth) for unit in side.units for depth in range(len(unit.below))][at.position]
        unit.below = unit.below[:depth] + unit.below[depth + 1 :]
    elif at.zone == "top of the pile":
        side.take_top()
    else:
        if at.zone == "orbs" and at.position >= len(side.orbs) - side.orbs_seen:
            side.orbs_seen -= 1
        cards_in(side, at.zone).pop(at.position)
        if at.zone == "pile":
            side.shuffle_pile()
    side.put_back = tuple(position for position in side.put_back if position < len(side.pile))


def _put_in(side: Side, card: PlayCard, destination: Destination, is_known: bool) -> None:
    """`is_known` says that its owner has seen the card, and so will know it where it lies face down."""
    match destination:
        case "front line" | "back line":
            side.enter(card, FRONT if destination == "front line" else BACK)
        case "top of its unit":
            [unit] = _namesakes(side, card)
            unit.below, unit.card = (*unit.below, unit.card), card
            side.index_units()
        case "stack under its unit":
            [unit] = _namesakes(side, card)
            unit.below = (card, *unit.below)
        case "top of the pile" if is_known:
            side.put_on_pile(card)
        case "top of the pile":
            side.pile.append(card)
        case "bottom of the pile":
            side.pile.insert(0, card)
            side.put_back = tuple(position + 1 for position in side.put_back) + ((0,) if is_known else ())
        case "orbs" if is_known:
            side.orbs.append(card)
            side.orbs_seen += 1
        case "orbs":
            side.orbs.insert(0, card)
        case _:
            _lists_of(side)[destination].append(card)


def _namesakes(side: Side, card: PlayCard) -> list[Unit]:
    return [unit for unit in side.units if not unit.card.names.isdisjoint(card.names)]


def _report(table: Table, player: int, what: str, card: PlayCard | None, **facts: object) -> None:
    if table.log is not None:
        is_in_battle = table.battle is not None and not table.battle.is_decided
        event = LogEntry(table.active.turn, f"{what} by hand", card.id if card else None, facts, player, is_in_battle)
        table.log.append(event)
