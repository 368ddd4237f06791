"""Aligned columns that fit the screen. rich shares out the width."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult
from rich.measure import Measurement
from rich.segment import Segment
from rich.table import Table
from rich.text import Text

from deckcheck.cli import console
from deckcheck.cli.output import GAP, LAYOUT, Line, as_text, shortened, styled

_NARROWEST_COLUMN = 12


class _Column:
    """A whole column as one of rich's cells, since it takes seconds to lay out thousands of rows one by one."""

    def __init__(self, cells: Sequence[Text], is_right: bool, is_cuttable: bool) -> None:
        self._cells, self._is_right, self.is_cuttable = cells, is_right, is_cuttable
        # rich gives even an empty column one cell, which it would take from another.
        self.width = max(1, *(cell.cell_len for cell in cells))

    def width_if_cut_to(self, most: int) -> int:
        return min(self.width, most) if self.is_cuttable else self.width

    def __rich_measure__(self, _: Console, __: ConsoleOptions) -> Measurement:
        return Measurement(self.width, self.width)

    def __rich_console__(self, layout: Console, options: ConsoleOptions) -> RenderResult:
        for cell in self._cells:
            text = shortened(cell.plain, options.max_width)
            if self._is_right:
                yield Segment(" " * (options.max_width - cell_len(text)))
            yield Segment(text, layout.get_style(cell.style) if cell.style else None)
            yield Segment.line()


def table(
    header: Sequence[str],
    rows: Iterable[Sequence[Line]],
    *,
    right: Sequence[int] = (),
    optional: Sequence[int] = (),
    uncut: Sequence[int] = (),
    indent: int = 0,
) -> list[Text]:
    """A line for the header, if there is one, and for each row. The keywords list columns by their indexes.

    On a narrow screen the `optional` columns go, in that order, and then the widest are cut.
    """
    grid = [list(map(as_text, row)) for row in rows]
    if header:
        grid.insert(0, [styled(name, "faint") for name in header])
    if not grid:
        return []
    columns = {
        index: _Column(cells, is_right=index in right, is_cuttable=index not in uncut)
        for index, cells in enumerate(zip(*grid, strict=True))
    }
    room = (console.screen_width() or sys.maxsize) - indent
    for index in optional:
        if _width(columns.values(), 2 * _NARROWEST_COLUMN) > room:
            del columns[index]
    return _laid_out(list(columns.values()), room, indent)


def _width(columns: Iterable[_Column], most: int) -> int:
    """The table's width if no column that can be cut is wider than `most`."""
    return sum(column.width_if_cut_to(most) + len(GAP) for column in columns) - len(GAP)


def _laid_out(columns: list[_Column], room: int, indent: int) -> list[Text]:
    grid = Table.grid(padding=(0, len(GAP), 0, 0))
    for column in columns:
        grid.add_column(no_wrap=not column.is_cuttable)
    grid.add_row(*columns)
    width = max(min(room, _width(columns, sys.maxsize)), _width(columns, _NARROWEST_COLUMN), 1)
    lines = []
    for segments in LAYOUT.render_lines(grid, LAYOUT.options.update_width(width), pad=False):
        line = Text(" " * indent).append_tokens((segment.text, segment.style) for segment in segments)
        line.rstrip()
        lines.append(line)
    return lines
