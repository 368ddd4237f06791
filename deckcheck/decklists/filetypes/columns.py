"""A spreadsheet's rows, and what each of its columns holds."""

from __future__ import annotations

import re
from itertools import pairwise
from typing import NamedTuple

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.names import name_key
from deckcheck.deck.references import resolve
from deckcheck.decklists.text.lines import read_line
from deckcheck.decklists.text.vocabulary import columns, is_ticked, topics_of
from deckcheck.errors import DeckcheckError
from deckcheck.files.tables import MOST_ROWS_ABOVE_HEADER, from_cell, read_rows
from deckcheck.files.text import normalized
from deckcheck.language import tr
from deckcheck.phrases import quoted

CARD_COLUMNS = ("name", "unit", "title", "code")
FIGURE = re.compile(r"[xX×✕✖*]? ?(?P<digits>-?\d+(?:\.\d+)?) ?(?:[xX×✕✖*枚]|cop(?:y|ies))?")
_LABELS = {"game", "format", "leader", "other_leader", "name", "about"}
_FEWEST_ROW_NUMBERS = 8
_MAY_REPEAT = ("", "row", "number", "note", "text", "role", "set", "aside", "deck", "owned")

_FEWEST_ROWS_OF_A_PATTERN = 8
_SMALLEST_ID = 1000
_MOST_ROWS_LOOKED_AT = 200


class TableRow(NamedTuple):
    number: int
    cells: list[str]

    def text(self, index: int) -> str:
        cell = from_cell(self.cells[index]) if index < len(self.cells) else ""
        return plain_figure(" ".join(cell.split()))

    @property
    def texts(self) -> list[str]:
        return [self.text(index) for index in range(len(self.cells))]


def free_text(row: TableRow) -> str:
    """A row as one line, for want of a header. Tabs part its cells; the first of two, such as `Game`, is a label."""
    cells = [text for text in row.texts if text]
    is_labelled = len(cells) == 2 and topics_of(cells[0]) & _LABELS and not FIGURE.fullmatch(cells[1])
    return f"{cells[0].rstrip(': ')}: {cells[1]}" if is_labelled else "\t".join(cells)


class DeckTable:
    """`columns` holds what each column is for: "" if that is unknown, and none at all if there is no header."""

    def __init__(self, text: str, path: str) -> None:
        self.path = path
        self.rows = [
            TableRow(row.number, [cell if cell.strip() else "" for cell in row.cells])
            for row in read_rows(text, count_headers)
            if not row.is_empty
        ]
        fullest = max(self.rows[:MOST_ROWS_ABOVE_HEADER], key=lambda row: count_headers(row.cells), default=None)
        self.header = fullest if fullest and count_headers(fullest.cells) else TableRow(0, [])
        # The header of a column that is taken for the count by its cells alone.
        self.guessed_count = ""
        self.columns = _columns_in(self.header.cells)
        self.body = [row for row in self.rows if row.number > self.header.number]

    def cell(self, row: TableRow, column: str) -> str:
        return row.text(self.columns.index(column)) if column in self.columns else ""

    def name_cells(self, row: TableRow, catalog: Catalog) -> list[str]:
        """The cells that say which card the row holds."""
        name, unit, title, code = (self.cell(row, column) for column in CARD_COLUMNS)
        set_and_number = f"{self.cell(row, 'set')}-{self.cell(row, 'number')}"
        code = code or (set_and_number if catalog.whole_code(set_and_number) else "")
        return list(filter(None, [name, code] if "," in name else [name or unit, title, code]))

    def settle_columns(self) -> None:
        """Decide by their cells what the headers leave open, and refuse columns that stay in doubt."""
        for index, column in enumerate(self.columns):
            self.columns[index] = self._by_content(index, column)
        for column in self.columns:
            if column not in _MAY_REPEAT and self.columns.count(column) > 1:
                first, second, *_ = (
                    cell for cell, meaning in zip(self.header.cells, self.columns, strict=True) if meaning == column
                )
                cause = tr(
                    "the columns {first} and {second} could hold the same thing; rename or remove one",
                    first=quoted(first),
                    second=quoted(second),
                )
                raise DeckcheckError(cause, self.path, self.header.number)

    def _by_content(self, index: int, column: str) -> str:
        """What the column is for, given its cells."""
        if column == "count" and self._is_a_row_number(index):
            return "row"
        if column == "main":
            return self._meaning_of_main(index)
        if column == "code" and self.holds_figures(index):
            return "number"
        if column == "number" and not self.holds_figures(index) and "code" not in self.columns:
            return "code"
        return column

    def _is_a_row_number(self, index: int) -> bool:
        """Whether a column that is headed only by a sign, such as #, is something other than the count."""
        header = self.header.cells[index].strip()
        return len(header) == 1 and header.isascii() and (self.columns.count("count") > 1 or self._numbers_rows(index))

    def _meaning_of_main(self, index: int) -> str:
        if self.holds_figures(index):
            return "count"
        return "included" if all(is_ticked(cell) is not None for cell in self.cells_of(index)) else "deck"

    def cells_of(self, index: int) -> list[str]:
        return [text for row in self.body if row.cells != self.header.cells and (text := normalized(row.text(index)))]

    def holds_figures(self, index: int) -> bool:
        cells = self.cells_of(index)
        return bool(cells) and all(map(FIGURE.fullmatch, cells))

    def _numbers_rows(self, index: int) -> bool:
        cells = self.cells_of(index)
        if cells != [str(number) for number in range(1, len(cells) + 1)]:
            return False
        has_a_rival = any(self.holds_figures(other) for other, column in enumerate(self.columns) if not column)
        return len(cells) >= _FEWEST_ROW_NUMBERS or (has_a_rival and len(cells) > 1)


def plain_figure(cell: str) -> str:
    """The cell, or the whole number that it shows as 4,00 or 4.0E+00."""
    is_a_figure = re.fullmatch(r"\d{1,9}(?:[.,]\d\d?(?:E\+0\d)?|E\+0\d)", cell)
    return str(int(figure)) if is_a_figure and (figure := float(cell.replace(",", "."))).is_integer() else cell


def count_headers(cells: list[str]) -> int:
    """How many of the cells are headers, if they make a deck's header row; else 0."""
    return sum(map(bool, _columns_in(cells)))


def _columns_in(cells: list[str]) -> list[str]:
    """The meaning of each cell, if the row is a header; else an empty list."""
    if any(cell.strip().isdigit() for cell in cells):
        return []
    found = [_column_called(re.sub(r"\(.*", "", normalized(cell[:60]).replace(" #", " no"))) for cell in cells]
    return found if any(column in CARD_COLUMNS for column in found) or {"number", "count"} <= set(found) else []


def _column_called(header: str) -> str:
    if column := columns().get(name_key(header)):
        return column
    topics = topics_of(header) if header.strip() else frozenset()
    if topics & {"leader", "other_leader"}:
        return "mark"
    return "aside" if topics & {"aside", "side"} else ""


def settle_count_column(sheet: DeckTable, catalog: Catalog, *, is_collection: bool) -> None:
    """Make the one column that can be the count the count. Raises if that cannot be told."""
    columns = sheet.columns
    owned = columns.index("owned") if "owned" in columns else None
    if owned is not None:
        columns[:] = [
            "" if column == "owned" or (is_collection and column == "count") else column for column in columns
        ]
        if is_collection:
            columns[owned] = "count"
    if "count" in columns:
        return
    possible = [index for index in range(len(columns)) if _could_be_the_count(sheet, catalog, index, is_collection)]
    if not possible:
        return
    index, header = possible[0], sheet.header.cells[possible[0]]
    says_so = read_line(catalog, header).words.has("quantity", "copies")
    # A sheet with a row for each card of a deck needs no counts, so its figures may be anything.
    needs_counts = is_collection or len(sheet.body) < 0.75 * (catalog.game.usual_size or len(sheet.body) * 2)
    says_otherwise = columns[index] == "number" or index == owned
    if len(possible) > 1 or says_otherwise or not (says_so or needs_counts):
        cause = tr("is the column {header} the count? Head the count's column Qty", header=quoted(header))
        raise DeckcheckError(cause, sheet.path, sheet.header.number)
    columns[index], sheet.guessed_count = "count", header or str(index + 1)


def _could_be_the_count(sheet: DeckTable, catalog: Catalog, index: int, is_collection: bool) -> bool:
    """Whether it holds figures that are no running numbers, no ids and no facts of the cards."""
    column, cells = sheet.columns[index], sheet.cells_of(index)
    if column and (column != "number" or "set" in sheet.columns):
        return False
    if not sheet.holds_figures(index):
        return is_collection and bool(cells) and all(is_ticked(cell) is not None or cell.isdecimal() for cell in cells)
    numbers = [float(found["digits"]) for cell in cells if (found := FIGURE.fullmatch(cell))]
    rises = all(later > earlier for earlier, later in pairwise(numbers))
    if min(numbers) >= _SMALLEST_ID or (rises and len(numbers) >= _FEWEST_ROWS_OF_A_PATTERN):
        return False
    if column == "number" and numbers == list(range(1, len(numbers) + 1)):
        return False
    return not _is_of_a_fact(sheet, catalog, index)


def _is_of_a_fact(sheet: DeckTable, catalog: Catalog, index: int) -> bool:
    header = sheet.header.cells[index]
    if read_line(catalog, header).words.has("figure") or name_key(header) in catalog.game.own_fields:
        return True
    pairs: list[tuple[Card, str]] = []
    for row in sheet.body[:_MOST_ROWS_LOOKED_AT]:
        card = resolve(catalog, normalized(" ".join(sheet.name_cells(row, catalog)))).card
        if card.is_known and row.text(index):
            pairs.append((card, row.text(index)))
    fields = [field for field in catalog.game.own_fields if catalog.game.is_number(field)]
    is_varied = len(pairs) >= _FEWEST_ROWS_OF_A_PATTERN and len({cell for _, cell in pairs}) > 1
    return is_varied and any(all(card.has(field, cell) for card, cell in pairs) for field in fields)
