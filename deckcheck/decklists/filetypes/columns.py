"""A spreadsheet's rows, and what each of its columns holds."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from deckcheck.cards.names import name_key
from deckcheck.decklists.text.vocabulary import columns, is_ticked, topics_of
from deckcheck.errors import DeckcheckError
from deckcheck.files.tables import from_cell
from deckcheck.files.text import normalized, split_lines
from deckcheck.phrases import quoted

CARD_COLUMNS = ("name", "unit", "title", "code")
FIGURE = re.compile(r"[xX×✕✖*]? ?(?P<digits>-?\d+(?:\.\d+)?) ?(?:[xX×✕✖*枚]|cop(?:y|ies))?")
_LABELS = {"game", "format", "leader", "other_leader", "name", "about"}
_DELIMITERS = "\t;,|"
_MOST_ROWS_ABOVE_HEADER = 20
_FEWEST_ROW_NUMBERS = 8
_MAY_REPEAT = ("", "number", "note", "role", "set", "aside", "deck")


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
    """A row with no header to go by. Tabs keep its cells apart, and the first of two, such as `Game`, is a label."""
    cells = [text for text in row.texts if text]
    is_labelled = len(cells) == 2 and topics_of(cells[0]) & _LABELS and not FIGURE.fullmatch(cells[1])
    return f"{cells[0].rstrip(': ')}: {cells[1]}" if is_labelled else "\t".join(cells)


class DeckTable:
    """`columns` holds what each column is for: "" if that is unknown, and none at all if there is no header."""

    def __init__(self, text: str, path: str) -> None:
        self.path = path
        lines = split_lines(text)
        declared = re.fullmatch(r'"?sep=(.)"?\s*', lines[0])
        most_used = max(_DELIMITERS, key=lambda own: sum(own in line for line in lines[:200]) + (own != ","))
        delimiter = declared[1] if declared else header_delimiter(lines, 2) or header_delimiter(lines, 1) or most_used
        self.rows = list(self._read_rows(text, delimiter))[bool(declared) :]
        headers = [(row, found) for row in self.rows[:_MOST_ROWS_ABOVE_HEADER] if (found := _columns_in(row.cells))]
        self.header, self.columns = max(
            headers, key=lambda found: sum(map(bool, found[1])), default=(TableRow(0, []), [])
        )
        self.body = [row for row in self.rows if row.number > self.header.number]

    def cell(self, row: TableRow, column: str) -> str:
        return row.text(self.columns.index(column)) if column in self.columns else ""

    def settle_columns(self) -> None:
        """By what the columns hold, where their headers leave it open."""
        for index, column in enumerate(self.columns):
            self.columns[index] = self._by_content(index, column)
        for column in {own for own in self.columns if own not in _MAY_REPEAT and self.columns.count(own) > 1}:
            cause = f"two columns could be the {column.replace('_', ' ')}; rename or remove one"
            raise DeckcheckError(cause, self.path, self.header.number)
        for index, column in enumerate(self.columns) if "count" not in self.columns else ():
            is_a_printing = column == "number" and "set" in self.columns
            if (
                column in ("", "number")
                and self._holds_figures(index)
                and not is_a_printing
                and not self._numbers_rows(index)
            ):
                cause = f"is the column {quoted(self.header.cells[index])} the count? Head the count's column Qty"
                raise DeckcheckError(cause, self.path, self.header.number)

    def _by_content(self, index: int, column: str) -> str:
        others = self.columns[:index] + self.columns[index + 1 :]
        is_only_a_sign = len(self.header.cells[index].strip()) == 1 and self.header.cells[index].strip().isascii()
        if column == "count" and is_only_a_sign and ("count" in others or self._numbers_rows(index)):
            return ""
        if column == "main":
            is_boxes = not self._holds_figures(index) and all(
                is_ticked(cell) is not None for cell in self._cells(index)
            )
            if self._holds_figures(index) and "count" not in others:
                return "count"
            return "included" if is_boxes else "count" if self._holds_figures(index) else "deck"
        if column == "code" and self._holds_figures(index):
            return "number"
        if column == "number" and not self._holds_figures(index) and "code" not in self.columns:
            return "code"
        return column

    def _cells(self, index: int) -> list[str]:
        return [text for row in self.body if row.cells != self.header.cells and (text := normalized(row.text(index)))]

    def _holds_figures(self, index: int) -> bool:
        cells = self._cells(index)
        return bool(cells) and all(map(FIGURE.fullmatch, cells))

    def _numbers_rows(self, index: int) -> bool:
        cells = self._cells(index)
        return len(cells) >= _FEWEST_ROW_NUMBERS and cells == [str(number) for number in range(1, len(cells) + 1)]

    def _read_rows(self, text: str, delimiter: str) -> Iterator[TableRow]:
        if delimiter in '"\r\n ':
            raise DeckcheckError(f"{delimiter!r} cannot separate cells", self.path, 1)
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
        number = 1
        try:
            for cells in reader:
                if any(map(str.strip, cells)):
                    yield TableRow(number, [cell if cell.strip() else "" for cell in cells])
                number = reader.line_num + 1
        except csv.Error as error:
            raise DeckcheckError(f"not valid CSV: {error}", self.path, number) from None


def header_delimiter(lines: list[str], least_columns: int) -> str | None:
    for line in islice(filter(str.strip, lines), _MOST_ROWS_ABOVE_HEADER):
        for delimiter in _DELIMITERS:
            if delimiter in line and sum(map(bool, _columns_in(line.split(delimiter)) or ())) >= least_columns:
                return delimiter
    return None


def plain_figure(cell: str) -> str:
    """A cell formatted as 4,00 or 4.0E+00 is 4."""
    is_a_figure = re.fullmatch(r"\d{1,9}(?:[.,]\d\d?(?:E\+0\d)?|E\+0\d)", cell)
    return str(int(figure)) if is_a_figure and (figure := float(cell.replace(",", "."))).is_integer() else cell


def _columns_in(cells: list[str]) -> list[str] | None:
    """The meaning of each cell, if the row is a header."""
    if any(cell.strip().isdigit() for cell in cells):
        return None
    found = [_column_called(re.sub(r"\(.*", "", normalized(cell[:60]).replace(" #", " no"))) for cell in cells]
    return found if any(column in CARD_COLUMNS for column in found) or {"number", "count"} <= set(found) else None


def _column_called(header: str) -> str:
    topics = topics_of(header) if header.strip() else frozenset()
    by_topic = (
        "mark" if topics & {"leader", "other_leader"} else "aside" if topics & {"aside", "aside_if_alone"} else ""
    )
    return columns().get(name_key(header), by_topic)
