"""A spreadsheet's rows as lines for the reader of lists."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.names import name_key
from deckcheck.deck.leader import leader_role
from deckcheck.decklists.filetypes.columns import CARD_COLUMNS, FIGURE, DeckTable, TableRow
from deckcheck.decklists.reading import Item, LineKind, Reading
from deckcheck.decklists.text.candidates import Candidate
from deckcheck.decklists.text.entries import is_a_value_of, says_what_it_is
from deckcheck.decklists.text.lines import SPREADSHEET_ERROR, Line, fixed_line, read_line, written_line
from deckcheck.decklists.text.scanning import cleaned
from deckcheck.decklists.text.tokens import of_kind
from deckcheck.decklists.text.unexplained import Words
from deckcheck.decklists.text.vocabulary import is_ticked, topics_of
from deckcheck.errors import DeckcheckError
from deckcheck.files.tables import from_cell
from deckcheck.files.text import normalized
from deckcheck.language import tr
from deckcheck.phrases import quoted

_DETAILS: dict[str, LineKind] = {"deck_name": "name", "deck_notes": "note", "format": "format", "game": "game"}
_LONGEST_CELL_READ, _MOST_VALUES_OF_A_STATUS = 300, 4


class RowReader:
    def __init__(self, sheet: DeckTable, catalog: Catalog, is_collection: bool) -> None:
        self.sheet, self.catalog, self._is_collection = sheet, catalog, is_collection
        self._needs_mark = leader_role(catalog).needs_mark
        self._read: dict[str, Line] = {}

    def lines_of(self, row: TableRow, text: str) -> Iterator[Line]:
        """The lines that a row gives. `text` is the row as free text."""
        sheet = self.sheet
        if row.cells == sheet.header.cells:
            is_guessed = sheet.guessed_count and row is sheet.header
            yield self._fixed(
                text, Reading("count", sheet.guessed_count) if is_guessed else Reading("separator", "header")
            )
        elif row.number < sheet.header.number:
            yield self._above_header(text)
        elif not sheet.columns or any(row.cells[len(sheet.columns) :]):
            # Cells beyond the header's have been moved by a comma in a name that is not in quotes.
            yield self._free(row, text)
        else:
            for column, kind in _DETAILS.items():
                if sheet.cell(row, column):
                    detail = from_cell(row.cells[sheet.columns.index(column)])
                    yield self._fixed(
                        text, Reading(kind, detail if kind in ("name", "note") else normalized(detail).strip())
                    )
            names = sheet.name_cells(row, self.catalog)
            if "count" not in sheet.columns and len(names) == 1 and "total" in topics_of(names[0]):
                names = []  # The sum of some other column.
            yield from [self._card_row(row, names, text)] if names else self._row_without_card(row)

    def _fixed(self, text: str, reading: Reading) -> Line:
        return fixed_line(self.catalog, text, reading)

    def _unread(self, row: TableRow) -> Line:
        text = ", ".join(filter(None, row.texts))
        return self._fixed(text, Reading("unread", text))

    def _above_header(self, text: str) -> Line:
        line = read_line(self.catalog, text)
        starts_counted = any(item.count_style == "before" for item in line.items)
        if line.words.has_number and line.words.names_no_card and not starts_counted:
            return self._fixed(text, Reading("frame", " ".join(text.split())))
        return line

    def _free(self, row: TableRow, text: str) -> Line:
        if self._is_collection and not self.sheet.columns:
            text = "\t".join(
                _as_count(cell) if cell.isalpha() or not cell.isascii() else cell for cell in text.split("\t")
            )
        return self._unread(row) if self._swallows_rows(row) else read_line(self.catalog, text)

    def _row_without_card(self, row: TableRow) -> list[Line]:
        """The row as a line of free text, or none: spare rows hold unticked boxes, and formulas that give 0."""
        has_count = self.sheet.cell(row, "count")
        cells = [text for text, column in self._by_column(row) if column not in _DETAILS]
        said = [text for text in cells if is_ticked(text) is not False and (has_count or not FIGURE.fullmatch(text))]
        if len(said) == 1 and "total" in topics_of(said[0]):
            return [self._fixed(said[0], Reading("frame", " ".join(filter(None, row.texts))))]
        return [self._free(row, "\t".join(said))] if said else []

    def _card_row(self, row: TableRow, names: list[str], text: str) -> Line:
        self._refuse_runaway_cell(row)
        count = normalized(self.sheet.cell(row, "count"))
        if self._is_collection and "count" in self.sheet.columns:
            count = _as_count(count) if count else "0"
        figure = FIGURE.fullmatch(count)
        line = self._line("\t".join([f"{figure['digits']}x", *names] if figure else names))
        if count and not figure:
            if _names_a_card(line) and not count.startswith(("# ", "//")):
                raise DeckcheckError(tr("the count {count} is not a whole number", count=quoted(count)))
            return self._free(row, text)
        if self._swallows_rows(row) or self._holds_another_card(row, line) or all(map(SPREADSHEET_ERROR.match, names)):
            return self._unread(row)
        return self._with_other_cells(row, line, lacks_count=not count and "count" in self.sheet.columns)

    def _refuse_runaway_cell(self, row: TableRow) -> None:
        for cell, column in zip(row.cells, self.sheet.columns, strict=False):
            if column in CARD_COLUMNS and len(cell.splitlines()) > 2:
                raise DeckcheckError(tr("a cell runs over several lines; is a closing quote missing?"))

    def _with_other_cells(self, row: TableRow, line: Line, *, lacks_count: bool) -> Line:
        """The line of the row's name and count, with what its other cells say."""
        candidates: list[Candidate] = []
        for candidate in line.candidates:
            readings = [candidate.reading]
            for index, cell in enumerate(row.texts[: len(self.sheet.columns)]):
                if cell and candidate.reading.items:
                    readings = [new for reading in readings for new in self._as_cell_says(reading, cell, index)]
            if lacks_count and _names_a_card(line):
                readings = list(filter(None, map(_without_a_count, readings)))
            candidates += (candidate._replace(reading=reading) for reading in readings)
        return line.with_candidates(candidates) if candidates else self._unread(row)

    def _by_column(self, row: TableRow) -> list[tuple[str, str]]:
        return [(text, column) for text, column in zip(row.texts, self.sheet.columns, strict=False) if text]

    def _line(self, text: str) -> Line:
        """The cells as a line. A # in them starts no comment."""
        if text not in self._read:
            self._read[text] = written_line(self.catalog, text, cleaned(text))
        return self._read[text]

    def _words(self, cell: str) -> Words:
        return self._line(cell[:_LONGEST_CELL_READ]).words

    def _heading(self, cell: str) -> Reading:
        """What the cell would say as a heading. It has no subject if its words are the player's own."""
        return self._line(cell[:_LONGEST_CELL_READ]).reading_as("heading", "card-heading") or Reading("heading")

    def _swallows_rows(self, row: TableRow) -> bool:
        """Whether a quote that is never closed has taken later rows into a cell."""
        notes = self.sheet.columns.index("deck_notes") if "deck_notes" in self.sheet.columns else None
        later_lines = [
            line for index, cell in enumerate(row.cells) if index != notes for line in cell.splitlines()[1:200]
        ]
        rows = (self._words(line) for line in later_lines if re.search(r"[,;\t|]", line))
        return any(words.has_number or words.has_card for words in rows)

    def _holds_another_card(self, row: TableRow, line: Line) -> bool:
        """Whether a cell of no known use names a card of its own, as in a second block of columns."""
        cards = {item.reference.card for item in line.items}
        for text, column, header in zip(row.texts, self.sheet.columns, self.sheet.header.cells, strict=False):
            is_unexplained = column in ("", "aside") and _is_in_words(text)
            if not is_unexplained or any(is_a_value_of(self.catalog, card, text) for card in cards):
                continue
            if _names_other_card(self._words(text), cards, has_header=bool(header)):
                return True
        return False

    def _as_cell_says(self, reading: Reading, cell: str, index: int) -> list[Reading]:
        """What becomes of a reading by the cell in this column: one reading, or two if the cell leaves a doubt."""
        text, column = normalized(cell), self.sheet.columns[index]
        if column in ("mark", "included", "aside"):
            return [self._as_box_says(reading, text, column)]
        if column not in ("", "note", "role", "deck"):
            return [reading]
        if text == "★" and self._needs_mark and (column == "role" or self._has_one_star):
            return [reading.with_items(role="starred")]
        is_a_comment = text.startswith(("# ", "//"))
        return self._as_words_say(reading, text, index) if _is_in_words(text) and not is_a_comment else [reading]

    def _as_box_says(self, reading: Reading, text: str, column: str) -> Reading:
        if column == "aside":
            return _with_spares(reading, text)
        if column == "included":
            return reading.with_items(is_aside=True) if is_ticked(text) is False else reading
        is_marked = is_ticked(text) or self._heading(text).subject == "leader"
        return reading.with_items(role="marked") if is_marked else reading

    def _as_words_say(self, reading: Reading, text: str, index: int) -> list[Reading]:
        column = self.sheet.columns[index]
        heading, words, aside = self._heading(text), self._words(text), reading.with_items(is_aside=True)
        is_a_word_for_the_leader = heading.subject == "leader" or (words.has("other_leader") and len(text.split()) < 3)
        if column == "role" and is_a_word_for_the_leader:
            return [reading.with_items(role="marked")]
        if is_a_value_of(self.catalog, reading.items[0].reference.card, text):
            return [reading]
        if heading.subject == "aside":
            return [reading, aside] if column == "note" and words.has("word", "side") else [aside]
        if heading.subject == "leader" and self._needs_mark:
            return [reading.with_items(role="starred")]
        if heading.subject == "kind" and column != "note":
            return [reading._replace(traits=reading.traits + heading.traits)]
        is_harmless = heading.subject == "deck" or says_what_it_is(self.catalog, reading.items[0].reference.card, words)
        if is_harmless or index not in self._columns_of_remarks:
            return [reading]
        return [reading._replace(items=tuple(_remarked(item, text) for item in reading.items))]

    @cached_property
    def _columns_of_remarks(self) -> set[int]:
        """Those whose words may single cards out. One of no known use that differs in most rows is the cards' data."""
        sheet, found = self.sheet, set()
        rows = [row for row in sheet.body if row.cells != sheet.header.cells and sheet.name_cells(row, self.catalog)]
        for index, column in enumerate(sheet.columns):
            cells = {row.text(index) for row in rows}
            is_a_field = name_key(sheet.header.cells[index]) in self.catalog.game.fields
            is_data = column == "" and (is_a_field or ("" not in cells and len(cells) > _MOST_VALUES_OF_A_STATUS))
            if len(cells) > 1 and not is_data:
                found.add(index)
        return found

    @cached_property
    def _has_one_star(self) -> bool:
        """Whether one cell alone has a star. More are ratings."""
        return sum("★" in cell for row in self.sheet.body for cell in row.cells) == 1


def _remarked(item: Item, text: str) -> Item:
    return item._replace(remark="; ".join(filter(None, (item.remark, text))))


def _as_count(cell: str) -> str:
    """In a collection, a ticked box is one copy and an unticked one is none."""
    ticked = is_ticked(cell)
    return cell if ticked is None else f"{int(ticked)}x"


def _is_in_words(text: str) -> bool:
    return bool(text) and not FIGURE.fullmatch(text) and is_ticked(text) is None


def _with_spares(reading: Reading, text: str) -> Reading:
    """The reading with what a Sideboard column holds: further copies, or a tick for the row's own."""
    if not re.fullmatch(r"\d{1,4}", text) or len(reading.items) != 1:
        return reading.with_items(is_aside=True) if is_ticked(text) else reading
    spares = reading.items[0]._replace(copies=int(text), count_style="before", is_aside=True, role="")
    return reading._replace(items=(*reading.items, spares)) if spares.copies else reading


def _without_a_count(reading: Reading) -> Reading | None:
    """The cards that need no count: a leader, or those outside the deck. Other counts are not guessed."""
    items = tuple(item for item in reading.items if item.role or item.count_style or item.is_aside)
    return reading._replace(items=items) if items else None


def _names_a_card(line: Line) -> bool:
    return any(item.names_a_card for item in line.items)


def _names_other_card(cell: Words, cards: set[Card], *, has_header: bool) -> bool:
    if not has_header and not cell.has_card and not cell.names_no_card:
        return True
    if has_header and cell.is_long and cell.has("word"):
        return False  # Prose may mention any card.
    return any(cards.isdisjoint(token.cards) for token in of_kind(cell.tokens, "card", "code"))
