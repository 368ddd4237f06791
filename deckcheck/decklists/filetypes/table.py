"""CSV and TSV, as spreadsheets save them."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from deckcheck.cards.names import key
from deckcheck.decklists.counts import ONLY_COUNT, checked_count
from deckcheck.decklists.deck import MAX_CARDS, Deck, Role, too_many_cards
from deckcheck.decklists.filetypes.base import OtherKindOfFileError, Reader, rows_to_write
from deckcheck.decklists.line_parser import BLANK, LEADER_LABELS, SIDEBOARD_LABELS, Item, Line, LineParser, line_parser
from deckcheck.decklists.listing import NumberedLine, fill_deck
from deckcheck.decklists.references import Fit, resolve
from deckcheck.files.spreadsheet import from_cell, to_csv
from deckcheck.files.text import plain, split_lines
from deckcheck.findings import DeckcheckError, quoted

_HEADERS = {
    "count": "count, qty, quantity, copies, amount, n, #, x, cnt, quantité, qté, nombre, anzahl, 枚数",
    "name": "card, cards, name, card name, carte, nom, karte, カード名, カード, 名前",
    "unit": "unit, unit name, character",
    "title": "title, card title",
    "code": "code, card code, card number, card no, card id, カード番号",
    "number": "number, no, id",
    "role": "role, zone, section, board",
    "mark": "mc, leader, main character",
    "game": "game",
    "format": "format",
    "deck name": "deck name",
    "notes": "deck notes",
}
_COLUMNS = {key(header): column for column, headers in _HEADERS.items() for header in headers.split(", ")}
_CARD_COLUMNS = ("name", "unit", "title", "code")
_YES = {"1", "x", "y", "yes", "true", "★", "✓", "oui", "ja", *LEADER_LABELS}
_DELIMITERS = "\t;,|"
_MOST_ROWS_ABOVE_HEADER = 20


class Row(NamedTuple):
    number: int
    cells: list[str]

    @property
    def texts(self) -> list[str]:
        return [" ".join(from_cell(cell).split()) for cell in self.cells if cell]


def _columns_in(cells: list[str]) -> list[str] | None:
    """The meaning of each cell, if the row is a header."""
    columns = [_COLUMNS.get(key(re.sub(r"\(.*", "", plain(cell[:60]).replace(" #", " no"))), "") for cell in cells]
    names_cards = any(column in _CARD_COLUMNS for column in columns) or {"number", "count"} <= set(columns)
    return columns if names_cards and not any(cell.strip().isdigit() for cell in cells) else None


def _header_delimiter(lines: list[str], least_columns: int) -> str | None:
    for line in islice(filter(str.strip, lines), _MOST_ROWS_ABOVE_HEADER):
        for delimiter in _DELIMITERS:
            if delimiter in line and sum(map(bool, _columns_in(line.split(delimiter)) or ())) >= least_columns:
                return delimiter
    return None


def recognises(text: str) -> bool:
    """A header row has no digits, so most lists are ruled out at a glance."""
    return bool(_header_delimiter(re.findall(r"(?m)^(?!# |//)[^\d\n]{5,}$", text[:1000]), least_columns=2))


class TableReader(Reader):
    def __init__(self, text: str, path: str) -> None:
        super().__init__(text, path)
        lines = split_lines(text)
        declared = re.fullmatch(r'"?sep=(.)"?\s*', lines[0])
        most_used = max(
            _DELIMITERS, key=lambda delimiter: sum(delimiter in line for line in lines[:200]) + (delimiter != ",")
        )
        self.delimiter = (
            declared[1] if declared else _header_delimiter(lines, 2) or _header_delimiter(lines, 1) or most_used
        )
        self.rows = list(self._read_rows(text))[bool(declared) :]
        headers = [(row, found) for row in self.rows[:_MOST_ROWS_ABOVE_HEADER] if (found := _columns_in(row.cells))]
        self.header, self.columns = max(headers, key=lambda found: sum(map(bool, found[1])), default=(Row(0, []), []))
        if {"file", "verdict", "hash"} <= {key(cell) for row in self.rows[:1] for cell in row.cells}:
            raise OtherKindOfFileError("this is a report, not a deck", path)
        self.body = [row for row in self.rows if row.number > self.header.number]
        if len(self.body) > 2 * MAX_CARDS:
            raise too_many_cards()
        self._settle_columns()
        for row in self.rows:
            if game := self._cell(row, "game") if row.number > self.header.number > 0 else _setting(row, "game"):
                self.game, self.game_line = game, row.number
                break

    def _read_rows(self, text: str) -> Iterator[Row]:
        if self.delimiter in '"\r\n ':
            raise DeckcheckError(f"{self.delimiter!r} cannot separate cells", self.path, 1)
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=self.delimiter, skipinitialspace=True)
        number = 1
        try:
            for cells in reader:
                if any(map(str.strip, cells)):
                    yield Row(number, [cell if cell.strip() else "" for cell in cells])
                number = reader.line_num + 1
        except csv.Error as error:
            raise DeckcheckError(f"not valid CSV: {error}", self.path, number) from None

    def _settle_columns(self) -> None:
        columns, header = self.columns, self.header
        for column in {column for column in columns if column and column != "number" and columns.count(column) > 1}:
            raise DeckcheckError(f"two columns could be the {column}; rename or remove one", self.path, header.number)
        for index, column in enumerate(columns):
            cells = [plain(row.cells[index]).strip() for row in self.body if row.cells[index:] and row.cells[index]]
            is_figures = bool(cells) and all(map(ONLY_COUNT.fullmatch, cells))
            if column == "number" and not is_figures and "code" not in columns:
                columns[index] = "code"
            elif column in ("", "number") and is_figures and "count" not in columns:
                cause = f"is the column {quoted(header.cells[index])} the count? Head the count's column Qty"
                raise DeckcheckError(cause, self.path, header.number)

    def _cell(self, row: Row, column: str, verbatim: bool = False) -> str:
        cells = row.cells[self.columns.index(column) :] if column in self.columns else []
        text = from_cell(cells[0]) if cells else ""
        return text if verbatim else plain(text).strip()

    def samples(self) -> Iterable[str]:
        return (self._card_text(row) if self.columns else "\t".join(row.cells) for row in self.body)

    def _card_text(self, row: Row) -> str:
        name, unit, title, code = (self._cell(row, column) for column in _CARD_COLUMNS)
        name = name if "," in name else ", ".join(part for part in (name or unit, title) if part)
        return f"{name} ({code})" if name and code else name or code

    def fill(self, deck: Deck) -> None:
        headers = zip(self.header.cells, self.columns, strict=True)
        deck.unread_columns = [cell.strip() for cell, column in headers if cell and column in ("", "number")]
        fill_deck(deck, self._lines(deck))

    def _lines(self, deck: Deck) -> Iterator[NumberedLine]:
        parser = line_parser(deck.catalog)
        previous = 0
        for row in self.rows:
            try:
                if row.number > previous + 1:
                    yield row.number - 1, BLANK
                previous = row.number
                if row.cells == self.header.cells:
                    yield row.number, Line("main heading")
                elif row.number < self.header.number:
                    yield row.number, _above_header(parser, row, deck)
                elif not self.columns:
                    yield row.number, self._free_row(parser, row)
                else:
                    yield from ((row.number, line) for line in self._body_row(parser, row))
            except DeckcheckError as error:
                raise error.at(self.path, row.number) from None

    def _free_row(self, parser: LineParser, row: Row) -> Line:
        """A row with no header to go by is read as a line of a text list."""
        cells = list(map(_plain_figure, row.texts))
        if len(cells) == 2 and key(cells[0]) in ("game", "format", "mc", "leader"):
            return parser.parse(f"{cells[0].rstrip(':')}: {cells[1]}")
        line = parser.parse("\t".join(cells))
        is_known = all(item.reference.fit >= Fit.PART_OF_NAME for item in line.items)
        return line if is_known else parser.parse(", ".join(cells))

    def _body_row(self, parser: LineParser, row: Row) -> Iterator[Line]:
        if any(row.cells[len(self.columns) :]):
            yield self._free_row(parser, row)  # A comma in a name that is not in quotes has moved the cells.
            return
        if name := self._cell(row, "deck name", verbatim=True):
            yield Line("name", name)
        if notes := self._cell(row, "notes", verbatim=True):
            yield Line("note", notes)
        if format_name := self._cell(row, "format"):
            yield Line("format", format_name)
        text, count = self._card_text(row), _plain_figure(self._cell(row, "count"))
        if "\n" in text and len(text.splitlines()) > 2:
            raise DeckcheckError("a cell runs over several lines; is a closing quote missing?")
        if text or count:
            yield self._card_row(parser, row, " ".join(text.split()), count)
        elif self._cell(row, "game"):
            yield Line("game")
        elif not (name or notes or format_name):
            yield self._free_row(parser, row)

    def _card_row(self, parser: LineParser, row: Row, text: str, count: str) -> Line:
        zone = key(self._cell(row, "role"))
        is_leader = zone in parser.leader_labels or key(self._cell(row, "mark")) in _YES or "★" in "".join(row.cells)
        role: Role = "marked" if is_leader else ""
        reference = resolve(parser.catalog, text.replace("★", "").strip())
        found = ONLY_COUNT.fullmatch(count)
        if reference.fit == Fit.NONE or not found:
            line = self._free_row(parser, row)
            if line.kind not in ("cards", "unreadable"):
                return line
            if key(text) in ("total", "sum") and found:
                return Line("total", number=checked_count(found["n"]))
            labelled = parser.parse(text)
            if labelled.kind == "cards" and labelled.items[0].role == "named" and count in ("", "1"):
                return labelled
        if count and not found:
            raise DeckcheckError(f"the count {quoted(count)} is not a whole number")
        if not text or (not count and "count" in self.columns and not role):
            most = checked_count(found["n"]) if found else MAX_CARDS
            return Line("unreadable", ", ".join(cell.strip() for cell in row.cells if cell), number=most)
        item = Item(checked_count(found["n"]) if found else 1, reference, "signed", role)
        return Line("sideboard cards" if zone in SIDEBOARD_LABELS else "cards", text, (item,))


def _plain_figure(cell: str) -> str:
    """A cell formatted as 4,00 or 4.0E+00 is 4."""
    if (
        re.fullmatch(r"\d{1,9}(?:[.,]\d\d?)?(?:E\+0\d)?", cell)
        and (figure := float(cell.replace(",", "."))).is_integer()
    ):
        return str(int(figure))
    return cell


def _setting(row: Row, name: str) -> str:
    label, _, value = plain(":".join(cell.rstrip(": ") for cell in row.cells if cell)).partition(":")
    return value.strip() if key(label) == name else ""


def _above_header(parser: LineParser, row: Row, deck: Deck) -> Line:
    """A title or a remark, unless it names a card, the game or the format."""
    cells = row.texts
    text = f"{cells[0].rstrip(':')}: {', '.join(cells[1:])}" if len(cells) > 1 else cells[0]
    line = parser.parse(text)
    is_counted = text[0].isdigit() and any(item.form for item in line.items)
    if line.kind != "cards" or is_counted or any(item.role or item.reference.known for item in line.items):
        return line
    if deck.name:
        return Line("comment", comment=text)
    deck.name = text
    return Line("name", text)


def _write(deck: Deck, delimiter: str) -> str:
    leader, cards = rows_to_write(deck)
    rows: list[list[object]] = [
        [copies, reference.card.name, reference.code, role]
        for role, part in (("leader", [(1, leader)] if leader else []), ("", cards))
        for copies, reference in part
    ] or [["", "", "", ""]]
    details = {"Game": deck.game.id, "Format": deck.format, "Deck name": deck.name, "Deck notes": deck.notes}
    details = {header: text for header, text in details.items() if text}
    rows = [[*row, *(text if row is rows[0] else "" for text in details.values())] for row in rows]
    return to_csv([["Qty", "Card", "Code", "Role", *details], *rows], delimiter)


def write_csv(deck: Deck) -> str:
    return _write(deck, ",")


def write_tsv(deck: Deck) -> str:
    return _write(deck, "\t")
