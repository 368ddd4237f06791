"""A unit's attack, with the constant bonuses that hold."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

from deckcheck.games.cipher.cards import PlayCard
from deckcheck.games.cipher.skills.kinds import Bonus, Counted, Description
from deckcheck.games.cipher.state import Field
from deckcheck.games.cipher.units import Unit

_ANY = Description()


class Situation(NamedTuple):
    """A unit, with its `foe` and its `supporter` if it is in a battle."""

    unit: Unit
    own: Field
    opponent: Field
    is_own_turn: bool
    foe: Unit | None = None
    supporter: PlayCard | None = None


def attack_in(situation: Situation) -> int:
    """Without the value of its support."""
    unit = situation.unit
    attack = unit.card.attack + unit.boost
    for bonus in unit.card.bonuses:
        attack += _worth(bonus, situation)
    for ally in situation.own.auras:
        for aura in ally.card.auras:
            if aura.to and unit.fits(aura.to) and not (aura.only_others and ally is unit):
                # Its conditions are about the ally that has it.
                attack += _worth(aura, situation if ally is unit else Situation(ally, *situation[1:4]))
    return attack


def _worth(bonus: Bonus, situation: Situation) -> int:
    for condition in bonus.conditions:
        if not condition.least <= _COUNTS[condition.counts](situation, condition.of) <= condition.most:
            return 0
    return bonus.attack * _COUNTS[bonus.per.counts](situation, bonus.per.of) if bonus.per else bonus.attack


def _fitting(things: Iterable[Unit | PlayCard], wanted: Description) -> int:
    return sum([thing.fits(wanted) for thing in things])


def _foe(at: Situation, wanted: Description) -> int:
    return at.foe is not None and at.foe.fits(wanted)


def _others(at: Situation) -> list[Unit]:
    return [unit for unit in at.own.units if unit is not at.unit]


def _bonds(at: Situation, wanted: Description) -> int:
    """A face-down bond has no colour and no name."""
    return _fitting(at.own.bonds, wanted) + (len(at.own.face_down) if wanted == _ANY else 0)


_COUNTS: dict[Counted, Callable[[Situation, Description], int]] = {
    "own turn": lambda at, _: at.is_own_turn,
    "itself": lambda at, wanted: at.unit.fits(wanted),
    "target": lambda at, wanted: at.is_own_turn and _foe(at, wanted),
    "attacker": lambda at, wanted: not at.is_own_turn and _foe(at, wanted),
    "foe": _foe,
    "supporter": lambda at, wanted: at.supporter is not None and at.supporter.fits(wanted),
    "stack": lambda at, _: 1 + len(at.unit.below),
    "allies": lambda at, wanted: _fitting(at.own.units, wanted),
    "other allies": lambda at, wanted: _fitting(_others(at), wanted),
    "other allies but the main character": lambda at, _: sum(not unit.is_main for unit in _others(at)),
    "enemies": lambda at, wanted: _fitting(at.opponent.units, wanted),
    "more allies than enemies": lambda at, _: len(at.own.units) > len(at.opponent.units),
    "bonds": _bonds,
    "face-up bonds": lambda at, wanted: _fitting(at.own.bonds, wanted),
    "hand": lambda at, _: at.own.hand_size,
    "opponent's hand": lambda at, _: at.opponent.hand_size,
    "orbs": lambda at, _: at.own.orb_count,
    "fewer orbs than the opponent": lambda at, _: at.own.orb_count < at.opponent.orb_count,
}
