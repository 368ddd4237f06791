"""A unit in play."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final, Literal

from deckcheck.games.cipher.cards import PlayCard
from deckcheck.games.cipher.skills.kinds import Description

# What a line adds to a distance.
Line = Literal[0, 1]
FRONT: Final = 0
BACK: Final = 1
LINES: tuple[Line, ...] = (FRONT, BACK)
LINE_NAMES = ("front", "back")


@dataclass(slots=True, eq=False)
class Unit:
    """`card` is the top of its stack. `boost` is added to its attack until the turn ends."""

    card: PlayCard
    line: Line
    is_main: bool = False
    is_tapped: bool = False
    below: tuple[PlayCard, ...] = ()
    is_class_changed: bool = False
    boost: int = 0

    def reaches(self, target: Unit) -> bool:
        """Front to front is a distance of 1, and each back line adds 1."""
        return 1 + self.line + target.line in self.card.range

    def fits(self, wanted: Description) -> bool:
        match wanted.role:
            case "":
                has_the_role = True
            case "main" | "not main":
                has_the_role = self.is_main == (wanted.role == "main")
            case "front" | "back":
                has_the_role = LINE_NAMES[self.line] == wanted.role
            case "class changed":
                has_the_role = self.is_class_changed
        return has_the_role and self.card.fits(wanted)
