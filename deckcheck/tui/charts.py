"""The deck's findings, figures and charts, side by side as far as there is room."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import zip_longest
from math import ceil

from rich.cells import cell_len
from rich.text import Text

from deckcheck.analysis.piles import pile_for
from deckcheck.analysis.stats import figure_text
from deckcheck.building.workbench import Workbench
from deckcheck.errors import DeckcheckError
from deckcheck.odds.stats import Chart, deck_stats
from deckcheck.tui.panels import findings_panel, lines, text

_LONGEST_BAR, _GAP = 8, 2
Block = list[Text]


def charts_panel(bench: Workbench, width: int) -> Text:
    try:
        pile = pile_for(bench.document, format_=bench.format, needs_leader=False)
        charts, figures, _ = deck_stats(pile).without_repeats()
    except DeckcheckError as error:
        return lines([findings_panel(bench), text(f"No charts: {error.summary}", "dim")])
    listed = [text(f"{figure.name}: ") + text(figure_text(figure, pile.size), "bold") for figure in figures]
    blocks = [*(list(_bars(chart)) for chart in charts), listed]
    return lines(
        [findings_panel(bench), *(line for row in _rows_of_blocks(blocks, width) for line in _side_by_side(row))]
    )


def _rows_of_blocks(blocks: list[Block], width: int) -> Iterator[list[Block]]:
    row: list[Block] = []
    for block in filter(None, blocks):
        if row and sum(_width(earlier) + _GAP for earlier in row) + _width(block) > width:
            yield row
            row = []
        row.append(block)
    yield row


def _side_by_side(row: list[Block]) -> Iterator[Text]:
    for parts in zip_longest(*row, fillvalue=Text()):
        line = Text()
        for part, block in zip(parts, row, strict=True):
            line += part + Text(" " * (_width(block) + _GAP - part.cell_len))
        line.rstrip()
        yield line


def _width(block: Block) -> int:
    return max(line.cell_len for line in block)


def _bars(chart: Chart) -> Iterator[Text]:
    yield text(chart.name, "bold cyan")
    most = max(chart.counts.values(), default=1)
    width = max((cell_len(str(value)) for value in chart.counts), default=0)
    for value, count in chart.counts.items():
        label = text(str(value))
        label.align("right", width)
        yield label + text(f" {count:>2} ") + text("█" * ceil(count * _LONGEST_BAR / most), "cyan")
