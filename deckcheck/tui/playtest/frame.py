"""Lines of text that know what a click on each part of them does."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar

from rich.text import Text

from deckcheck.tui.text import text

Item = TypeVar("Item")


class Chip(NamedTuple):
    """A piece of a line that is never broken."""

    label: Text
    on_click: Callable[[], None] | None = None


Row = list[Chip]


class Frame:
    """The whole screen. `numbered` has what each digit does."""

    def __init__(self, width: int) -> None:
        self.width = width
        self.rows: list[Row] = []
        self.numbered: dict[str, Callable[[], None]] = {}

    @property
    def lines(self) -> list[Text]:
        lines = [Text().join(chip.label for chip in row) for row in self.rows]
        for line in lines:
            line.truncate(self.width, overflow="ellipsis")
        return lines

    def action_at(self, x: int, y: int) -> Callable[[], None] | None:
        if not 0 <= y < len(self.rows):
            return None
        for chip in self.rows[y]:
            x -= chip.label.cell_len
            if x < 0:
                return chip.on_click
        return None

    def rule(self, title: str, style: str = "bold") -> Row:
        """A line across the screen, with a title in it."""
        label = text("─ ", "dim") + text(title, f"not dim {style}") + text(" ")
        return [Chip(label), Chip(text("─" * max(self.width - label.cell_len, 0), "dim"))]


def plain_rows(lines: Iterable[Text]) -> list[Row]:
    return [[Chip(line)] for line in lines]


def flowed(chips: Iterable[Chip], width: int) -> list[Row]:
    """The chips in as few rows of that width as hold them; one row at least."""
    rows: list[Row] = [[]]
    used = 0
    for chip in chips:
        if rows[-1] and used + chip.label.cell_len > width:
            rows.append([])
            used = 0
        rows[-1].append(chip)
        used += chip.label.cell_len
    return rows


def pages_of(items: Sequence[Item], size: int) -> list[Sequence[Item]]:
    return [items[start : start + size] for start in range(0, len(items), size)] or [[]]


def padded(rows: Sequence[Row], height: int) -> list[Row]:
    return [*rows[:height], *([] for _ in range(height - len(rows)))]
