"""What a player can do."""

from __future__ import annotations

from dataclasses import dataclass

from deckcheck.games.cipher.cards import PlayCard
from deckcheck.games.cipher.script import Skill


@dataclass(slots=True)
class Pass:
    """End the phase, or decline what a question offers."""


@dataclass(slots=True)
class Pick:
    """Answer the question with its option at this index."""

    index: int


@dataclass(slots=True)
class Bond:
    card: PlayCard


@dataclass(slots=True)
class Deploy:
    card: PlayCard
    line: int


@dataclass(slots=True)
class LevelUp:
    """Put the card on the unit. If the card has a class-change cost, that is a class change."""

    card: PlayCard
    unit: PlayCard


@dataclass(slots=True)
class Attack:
    unit: PlayCard
    target: PlayCard


@dataclass(slots=True)
class Move:
    unit: PlayCard


@dataclass(slots=True)
class Use:
    card: PlayCard
    skill: Skill


Action = Pass | Pick | Bond | Deploy | LevelUp | Attack | Move | Use
PASS = Pass()
