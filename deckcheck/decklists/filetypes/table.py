"""CSV and TSV, as spreadsheets save them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from functools import partial

from deckcheck.cards.catalog import Catalog
from deckcheck.cards.names import name_key
from deckcheck.deck.deck import MAX_CARDS, too_many_cards_error
from deckcheck.decklists.document import Document
from deckcheck.decklists.filetypes.base import OtherKindOfFileError, Reader, entries_to_write
from deckcheck.decklists.filetypes.columns import (
    CARD_COLUMNS,
    DeckTable,
    TableRow,
    count_headers,
    free_text,
    settle_count_column,
)
from deckcheck.decklists.filetypes.rows import RowReader
from deckcheck.decklists.reading import ReadLine
from deckcheck.decklists.text.lines import Line, read_line, setting_in
from deckcheck.decklists.text.reader import ParseBudget, read_lines
from deckcheck.errors import DeckcheckError
from deckcheck.files.tables import header_delimiter, to_csv
from deckcheck.files.text import normalized
from deckcheck.language import tr

# A header row has no digits, so most lists are ruled out at a glance.
_MAY_BE_A_HEADER = re.compile(r"(?m)^(?!# |//)[^\d\n:]*[\t;,|][^\d\n]*$")


def recognises(text: str) -> bool:
    """By two known headers; or by one, above rows that have as many cells."""
    lines = _MAY_BE_A_HEADER.findall(text[:1000])
    if not lines or header_delimiter("\n".join(lines), count_headers, least_headers=2):
        return bool(lines)
    delimiter = header_delimiter("\n".join(lines), count_headers, least_headers=1)
    if delimiter in (None, ","):
        return False
    widths = Counter(line.count(delimiter) for line in text.splitlines() if line.strip())
    [(width, rows)] = widths.most_common(1)
    return width > 0 and rows > max(2, widths.total() / 2)


class TableReader(Reader):
    def __init__(self, text: str, path: str, limit: int) -> None:
        super().__init__(text, path, limit)
        self.sheet = sheet = DeckTable(text, path)
        if sheet.rows and {"file", "verdict", "hash"} <= set(map(name_key, sheet.rows[0].cells)):
            raise OtherKindOfFileError(tr("this is a report, not a deck"), path)
        if len(sheet.body) > 2 * self.limit:
            raise too_many_cards_error(self.limit)
        sheet.settle_columns()
        for row in sheet.rows:
            if game := self._game_in(row):
                self.game, self.game_line = normalized(game), row.number
                break

    def _game_in(self, row: TableRow) -> str:
        """The game that the row names: in its column, or as a setting where no header applies."""
        header = self.sheet.header
        if row.number > header.number > 0:
            return self.sheet.cell(row, "game") if row.cells != header.cells else ""
        setting = setting_in(free_text(row))
        return setting.text if setting and setting.kind == "game" else ""

    def samples(self) -> Iterable[str]:
        for row in self.sheet.body:
            cells = [self.sheet.cell(row, column) for column in CARD_COLUMNS]
            fits_header = any(cells) and not any(row.cells[len(self.sheet.columns) :])
            yield "\t".join(filter(None, cells)) if fits_header else free_text(row)

    def read(self, catalog: Catalog) -> list[ReadLine]:
        settle_count_column(self.sheet, catalog, is_collection=self.limit > MAX_CARDS)
        headers = zip(self.sheet.header.cells, self.sheet.columns, strict=True)
        self.unread_columns = tuple(cell.strip() for cell, column in headers if cell and column in ("", "note", "text"))
        rows, budget = RowReader(self.sheet, catalog, self.limit > MAX_CARDS), ParseBudget(catalog, self.limit)
        numbers: list[int] = []
        lines: list[Line] = []
        for row in self.sheet.rows:
            if numbers and row.number > numbers[-1] + 1:
                numbers.append(row.number - 1)
                lines.append(read_line(catalog, ""))
            text = free_text(row)
            try:
                lines += budget.lines_for(text, partial(rows.lines_of, row, text))
            except DeckcheckError as error:
                raise error.at(self.path, row.number) from None
            numbers += [row.number] * (len(lines) - len(numbers))
        return read_lines(catalog, numbers, lines)


def _write(document: Document, delimiter: str) -> str:
    leader, cards, aside = entries_to_write(document.deck)
    rows: list[list[object]] = [
        [entry.copies, entry.card.name, entry.code, role]
        for role, entries in (("leader", [leader] if leader else []), ("", cards), ("sideboard", aside))
        for entry in entries
    ] or [["", "", "", ""]]
    details = {
        "Game": document.game.id,
        "Format": document.format,
        "Deck name": document.name,
        "Deck notes": document.notes,
    }
    details = {header: text for header, text in details.items() if text}
    rows = [[*row, *(text if row is rows[0] else "" for text in details.values())] for row in rows]
    return to_csv([["Qty", "Card", "Code", "Role", *details], *rows], delimiter)


def write_csv(document: Document) -> str:
    return _write(document, ",")


def write_tsv(document: Document) -> str:
    return _write(document, "\t")
