"""One battle between two decks, outside any game: each fighter stands beside its Main Character, as a game begins."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from deckcheck.games.cipher.board import FRONT
from deckcheck.games.cipher.cards import NO_NAMES, NO_SKILL, Effect, Face, PlayCard, Term
from deckcheck.games.cipher.chances import AttackChance, after_declaring, chance_with_flips
from deckcheck.games.cipher.derived import attack_of
from deckcheck.games.cipher.positions import PlacedUnit, Side, laid_out
from deckcheck.games.cipher.script import Grant
from deckcheck.games.cipher.turns import HAND, ORBS

_BLANK = Face()
# So many keep a skill that draws from emptying the pile.
_PILE = 10


class Fighter(NamedTuple):
    """A unit, and the cards that it may flip. Without a `main`, it is the Main Character itself."""

    unit: Face = _BLANK
    main: Face | None = None
    flips: Sequence[Face] = ()
    bonus: int = 0


class LoneBattle(NamedTuple):
    """`attacks` are the attacker's and the defender's before the flips, with their skills and bonuses."""

    chance: AttackChance
    attacks: tuple[int, int]


def lone_battle(attacker: Fighter, defender: Fighter) -> LoneBattle:
    fighters = (attacker, defender)
    units = [PlayCard(fighter.unit, owner) for owner, fighter in enumerate(fighters)]
    table = laid_out([_side(unit, fighter.main) for unit, fighter in zip(units, fighters, strict=True)], "act", 0)
    for unit, fighter in zip(units, fighters, strict=True):
        bonus = Grant("attack", fighter.bonus)
        table.board.put_in_force([Effect("attack", unit, NO_SKILL, bonus, NO_NAMES, Term("battle"))])
    declared = after_declaring(table, *units)
    flips = [[PlayCard(face, owner) for face in fighter.flips] for owner, fighter in enumerate(fighters)]
    attacks = attack_of(declared.board, units[0]), attack_of(declared.board, units[1])
    return LoneBattle(chance_with_flips(declared, *flips), attacks)


def _side(unit: PlayCard, main_face: Face | None) -> Side:
    """A card of the Main Character's name stands on it."""
    sizes = {"hand": HAND, "orbs": ORBS, "pile": _PILE}
    zones = {zone: [PlayCard(_BLANK, unit.owner) for _ in range(size)] for zone, size in sizes.items()}
    if not main_face:
        return Side(unit, [PlacedUnit([unit], FRONT)], zones)
    main = PlayCard(main_face, unit.owner)
    if main.shares_a_name(unit):
        return Side(unit, [PlacedUnit([main, unit], FRONT)], zones)
    return Side(main, [PlacedUnit([main], FRONT), PlacedUnit([unit], FRONT)], zones)
