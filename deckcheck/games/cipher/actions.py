"""What a player can do."""

from __future__ import annotations

from collections.abc import Generator
from dataclasses import dataclass

from deckcheck.games.cipher.cards import PlayCard
from deckcheck.games.cipher.units import Line, Unit


@dataclass(slots=True)
class Pass:
    """Keep the hand, end the phase, or decline what is offered."""


@dataclass(slots=True)
class Redraw:
    pass


@dataclass(slots=True)
class Bond:
    card: PlayCard


@dataclass(slots=True)
class Deploy:
    card: PlayCard
    line: Line


@dataclass(slots=True)
class LevelUp:
    """Put the card on the unit: for its class-change cost, or else for its full cost."""

    card: PlayCard
    unit: Unit
    is_class_change: bool


@dataclass(slots=True)
class Attack:
    unit: Unit
    target: Unit


@dataclass(slots=True)
class Move:
    unit: Unit


@dataclass(slots=True)
class Pick:
    """Give up or take this card, as the battle or a skill asks."""

    card: PlayCard


Action = Pass | Redraw | Bond | Deploy | LevelUp | Attack | Move | Pick
PASS = Pass()
# A stretch of the game. It stops wherever a player has to decide, and is sent their action.
Flow = Generator[None, Action, None]
