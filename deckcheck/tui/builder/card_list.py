"""A table of cards of any length. Only the rows on the screen are ever worked out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol

from rich.cells import cell_len
from rich.text import Text
from textual.events import Click, MouseScrollDown, MouseScrollUp
from textual.message import Message
from textual.widget import Widget

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.columns import Column, figure_columns, fitted, is_a_span
from deckcheck.tui.text import lines, text

# The mark, the count, and a space.
_MARGIN = 4
_NARROWEST_NAME, _WIDEST_NAME = 25, 46
_NARROWEST_SKILL, _MOST_SKILL_LINES = 16, 4
_SHARE_UNCUT = 0.9


class ListedCard(NamedTuple):
    """Without a card it is a heading."""

    name: str
    card: Card | None = None
    copies: int = 0
    code: str = ""
    mark: str = " "
    style: str = ""


class RowSource(Protocol):
    @property
    def cursor(self) -> int: ...

    def __len__(self) -> int: ...

    def row(self, index: int) -> ListedCard: ...


class _Grid(NamedTuple):
    """Widths in cells; 0 for a column that is left out."""

    name: int
    code: int = 0
    columns: Sequence[Column] = ()
    skill: int = 0

    def line(self, name: str, code: str, figures: Sequence[str]) -> str:
        cells = [_cell(name, self.name)]
        if self.code:
            cells.append(_cell(code, self.code))
        for figure, column in zip(figures, self.columns, strict=True):
            cells.append(_cell(figure, column.width, column.is_number))
        return " ".join(cells)


class CardListView(Widget):
    class Pointed(Message):
        """The mouse chose the row at `index`, or turned its wheel by `step`."""

        def __init__(self, widget: CardListView, index: int | None = None, step: int = 0) -> None:
            super().__init__()
            self.widget, self.index, self.step = widget, index, step

    def __init__(self, catalog: Catalog, source: RowSource, *, id: str) -> None:
        super().__init__(id=id)
        self._game = catalog.game
        self._columns = [column for column in figure_columns(catalog.game, catalog.cards, _SHARE_UNCUT) if column.width]
        self._code_width = max((cell_len(number) for card in catalog.cards for number in card.numbers), default=0)
        self._source, self._top = source, 0
        self._row_of_line: list[int | None] = []

    @property
    def page(self) -> int:
        return max(self.size.height - 2, 2)

    def render(self) -> Text:
        grid = self._grid()
        header = [self._header(grid)] if grid.columns else []
        room = max(self.size.height - len(header), 1)
        indexes = self._scroll_to_cursor(room)
        # Room that the list does not fill goes to the cards' skills.
        skill_lines = min(room // max(len(indexes), 1) - 1, _MOST_SKILL_LINES) if grid.columns else 0
        drawn = [(index, line) for index in indexes for line in self._lines(index, grid, skill_lines)]
        self._row_of_line = [*(None for _ in header), *(index for index, _ in drawn)]
        return lines([*header, *(line for _, line in drawn)])

    def _scroll_to_cursor(self, room: int) -> range:
        """The rows in sight. One row above the cursor is among them, so that a group's heading shows."""
        count, cursor = len(self._source), self._source.cursor
        self._top = max(0, min(self._top, cursor - 1, count - room), cursor - room + 1)
        return range(self._top, min(self._top + room, count))

    def _grid(self) -> _Grid:
        room, code = self.size.width - _MARGIN, self._code_width
        name = min(max(_NARROWEST_NAME, room * 2 // 5), _WIDEST_NAME)
        columns = fitted(self._game, self._columns, room - name - code - 1, gap=1)
        figures = [column for column in self._columns if column.is_number and not is_a_span(self._game, column.field)]
        if len(columns) < len(figures):
            return _Grid(room)
        free = room - sum(width + 1 for width in (code, *(column.width for column in columns)) if width)
        skill = free - _WIDEST_NAME - 1
        return _Grid(_WIDEST_NAME, code, columns, skill) if skill >= _NARROWEST_SKILL else _Grid(free, code, columns)

    def _header(self, grid: _Grid) -> Text:
        headers = [column.header for column in grid.columns]
        return text(" " * _MARGIN + grid.line("name", "code", headers), "dim")

    def _lines(self, index: int, grid: _Grid, skill_lines: int) -> Iterator[Text]:
        """The row's line, and below it so many lines of its card's skills."""
        row = self._source.row(index)
        if not row.card:
            yield text(_cell(row.name, self.size.width), "bold cyan")
            return
        skills = "  ".join(row.card.skills)
        figures = [row.card.shown(column.field) if row.card.is_known else "" for column in grid.columns]
        line = Text.assemble(
            (row.mark, _MARK_STYLES.get(row.mark, "")),
            (f"{row.copies or '':>2} ", "bold"),
            (grid.line(self._fitting_name(index, row, grid.name), row.code, figures), row.style),
        )
        if grid.skill:
            line.append(" " + _cell("" if skill_lines else skills, grid.skill), "dim")
        if index == self._source.cursor:
            line.stylize("reverse" if self.has_class("-active") else "underline")
        yield line
        if skill_lines and skills:
            yield from self._skills_below(skills, skill_lines)

    def _skills_below(self, skills: str, most_lines: int) -> Iterator[Text]:
        """The skills, wrapped. The last line takes all that is left, and is cut."""
        width = self.size.width - _MARGIN - 2
        wrapped = [str(line) for line in text(skills).wrap(self.app.console, max(width, 1))]
        if len(wrapped) > most_lines:
            wrapped[most_lines - 1 :] = [" ".join(wrapped[most_lines - 1 :])]
        for line in wrapped:
            yield text(" " * (_MARGIN + 2) + _cell(line, width), "dim")

    def _fitting_name(self, index: int, row: ListedCard, width: int) -> str:
        """The name, or if it is too wide and the row above has the same unit, only its title."""
        unit, comma, title = row.name.partition(", ")
        is_repeated = comma and index > self._top and self._source.row(index - 1).name.startswith(unit + comma)
        return f" ″ {title}" if cell_len(row.name) > width and is_repeated else row.name

    def on_click(self, event: Click) -> None:
        at = event.get_content_offset(self)
        self.post_message(self.Pointed(self, self._row_of_line[at.y] if at and at.y < len(self._row_of_line) else None))

    def on_mouse_scroll_down(self, _: MouseScrollDown) -> None:
        self.post_message(self.Pointed(self, step=3))

    def on_mouse_scroll_up(self, _: MouseScrollUp) -> None:
        self.post_message(self.Pointed(self, step=-3))


_MARK_STYLES = {"x": "bold red", "~": "bold yellow", "↔": "green", "?": "yellow", ">": "bold magenta"}


@lru_cache(maxsize=1 << 13)
def _cell(words: str, width: int, right: bool = False) -> str:
    if width <= 0:
        return ""
    cell = text(words)
    cell.truncate(width, overflow="ellipsis")
    cell.align("right" if right else "left", width)
    return cell.plain
