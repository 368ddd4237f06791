"""What a skill may say. All of it is plain data, which a file can hold too."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

# Symbols that no card prints.
COLORLESS, ANY_COLOR = "Colorless", "Any color"
MANY = 1000

Role = Literal["", "main", "not main", "front", "back", "class changed"]
# What a condition counts. Those that are true or false count 1 or 0.
Counted = Literal[
    "own turn", "itself", "target", "attacker", "foe", "supporter", "stack",
    "allies", "other allies", "other allies but the main character", "enemies", "more allies than enemies",
    "bonds", "face-up bonds", "hand", "opponent's hand", "orbs", "fewer orbs than the opponent",
]  # fmt: skip
Effect = Literal[
    "bonus", "two orbs", "no critical", "no evade", "seal", "move an ally", "move an enemy", "move afterwards",
    "draw and discard", "draw and put back", "bond", "opponent discards", "thieve", "look at an orb",
    "discard to deploy", "deploy beside", "deploy if beaten",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Description:
    """Cards or units with one of the `names`, one of the `symbols`, and none of those `without`. Empty means any.

    A symbol is a colour or a type. Only a unit has a `role`.
    """

    names: frozenset[str] = frozenset()
    symbols: frozenset[str] = frozenset()
    without: frozenset[str] = frozenset()
    costs: tuple[int, int] | None = None
    role: Role = ""


@dataclass(frozen=True, slots=True)
class Condition:
    """It holds if there are from `least` to `most` of what it `counts`, among those that fit `of`."""

    counts: Counted
    of: Description = Description()
    least: int = 1
    most: int = MANY


@dataclass(frozen=True, slots=True)
class Bonus:
    """A constant bonus for the unit itself, or else `to` the allies that fit. With `per`, once for each of those."""

    attack: int
    conditions: tuple[Condition, ...] = ()
    per: Condition | None = None
    to: Description | None = None
    only_others: bool = False


@dataclass(frozen=True, slots=True)
class Emblem:
    """A support skill. It works `when` a unit that fits `unit` attacks or defends. `other` is a unit that it names."""

    name: str
    effect: Effect
    when: Literal["attacking", "defending", "both"] = "attacking"
    unit: Description = Description()
    amount: int = 0
    other: Description = Description()


# The rules see to a line such as "cannot be bonded", by the card's facts.
Skill = Bonus | Emblem | Literal["by the rules", "not played"]
