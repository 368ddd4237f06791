"""A spreadsheet's rows as lines for the reader of lists. The cells enter it as spans."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.deck.leader_role import leader_role
from deckcheck.decklists.filetypes.columns import CARD_COLUMNS, FIGURE, DeckTable, TableRow
from deckcheck.decklists.reading import LineKind, Reading
from deckcheck.decklists.text.cleaning import Cleaned, cleaned
from deckcheck.decklists.text.headings import Heading
from deckcheck.decklists.text.lines import Line
from deckcheck.decklists.text.readings import WrittenLine, read_line
from deckcheck.decklists.text.spans import Span, TokenKind, lexicon, of_kind
from deckcheck.decklists.text.surroundings import names_a_card
from deckcheck.decklists.text.vocabulary import is_ticked
from deckcheck.errors import DeckcheckError
from deckcheck.files.tables import from_cell
from deckcheck.files.text import normalized
from deckcheck.language import tr
from deckcheck.phrases import quoted

_DETAILS: dict[str, LineKind] = {"deck_name": "name", "deck_notes": "note", "format": "format", "game": "game"}
_LONGEST_CELL_READ, _MOST_WORDS_OF_A_VERDICT = 300, 5


class RowReader:
    def __init__(self, sheet: DeckTable, catalog: Catalog) -> None:
        self.sheet, self.catalog, self.lexicon = sheet, catalog, lexicon(catalog)
        self._needs_mark = leader_role(catalog).needs_mark
        self._cells: dict[str, WrittenLine] = {}

    def lines_of(self, row: TableRow, text: str) -> Iterator[Line]:
        """The lines that a row gives. `text` is the row as free text."""
        sheet = self.sheet
        if row.cells == sheet.header.cells:
            yield Line(text, Reading("separator", "header"))
        elif row.number < sheet.header.number:
            yield self._above_header(text)
        elif not sheet.columns or any(row.cells[len(sheet.columns) :]):
            # Cells beyond the header's have been moved by a comma in a name that is not in quotes.
            yield self._free(row, text)
        else:
            for column, kind in _DETAILS.items():
                if sheet.cell(row, column):
                    detail = from_cell(row.cells[sheet.columns.index(column)])
                    yield Line(text, Reading(kind, detail if kind in ("name", "note") else normalized(detail).strip()))
            names = self._name_cells(row)
            yield from [self._card_row(row, names, text)] if names else self._row_without_card(row)

    def _above_header(self, text: str) -> Line:
        line = read_line(self.catalog, text)
        starts_counted = any(item.count_style == "before" for item in line.items)
        if isinstance(line, WrittenLine) and line.leftover.has_number and line.leftover.names_no_card:
            return line if starts_counted else Line(text, Reading("frame", line.text))
        return line

    def _free(self, row: TableRow, text: str) -> Line:
        return _unread(row) if self._swallows_rows(row) else read_line(self.catalog, text)

    def _row_without_card(self, row: TableRow) -> list[Line]:
        """The row as a line of free text, or none: spare rows hold unticked boxes, and formulas that give 0."""
        has_count = self.sheet.cell(row, "count")
        cells = [text for text, column in self._by_column(row) if column not in _DETAILS]
        said = [text for text in cells if is_ticked(text) is not False and (has_count or not FIGURE.fullmatch(text))]
        return [self._free(row, "\t".join(said))] if said else []

    def _card_row(self, row: TableRow, names: list[str], text: str) -> Line:
        self._refuse_runaway_cell(row)
        count = normalized(self.sheet.cell(row, "count"))
        figure = FIGURE.fullmatch(count)
        line = self._line(names, figure["digits"] if figure else "")
        if count and not figure:
            if _names_a_card(line) and not count.startswith(("# ", "//")):
                raise DeckcheckError(tr("the count {count} is not a whole number", count=quoted(count)))
            return self._free(row, text)
        if self._swallows_rows(row) or self._holds_another_card(row, line):
            return _unread(row)
        return self._with_other_cells(row, line, lacks_count=not count and "count" in self.sheet.columns)

    def _refuse_runaway_cell(self, row: TableRow) -> None:
        for cell, column in zip(row.cells, self.sheet.columns, strict=False):
            if column in CARD_COLUMNS and len(cell.splitlines()) > 2:
                raise DeckcheckError(tr("a cell runs over several lines; is a closing quote missing?"))

    def _with_other_cells(self, row: TableRow, line: WrittenLine, *, lacks_count: bool) -> Line:
        """The line of the row's name and count, with what its other cells say."""
        readings = list(line.cards)
        for cell, column in self._by_column(row):
            readings = [new for reading in readings for new in self._as_cell_says(reading, normalized(cell), column)]
        if lacks_count and _names_a_card(line):
            readings = list(filter(None, map(_without_a_count, readings)))
            if not readings:
                return _unread(row)
        line.cards = tuple(dict.fromkeys(readings))
        return line

    def _by_column(self, row: TableRow) -> list[tuple[str, str]]:
        return [(text, column) for text, column in zip(row.texts, self.sheet.columns, strict=False) if text]

    def _name_cells(self, row: TableRow) -> list[str]:
        name, unit, title, code = (self.sheet.cell(row, column) for column in CARD_COLUMNS)
        set_and_number = f"{self.sheet.cell(row, 'set')}-{self.sheet.cell(row, 'number')}"
        code = code or (set_and_number if self.catalog.whole_code(set_and_number) else "")
        return list(filter(None, [name, code] if "," in name else [name or unit, title, code]))

    def _line(self, names: Sequence[str], digits: str) -> WrittenLine:
        text, atoms = "", []
        if digits:
            text = f"{digits}x"
            atoms = [Span(TokenKind.NUMBER, 0, len(digits), digits), Span(TokenKind.TIMES, len(digits), len(text), "x")]
        for cell in (cleaned(name).text for name in names):
            if text:
                atoms.append(Span(TokenKind.CELL, len(text), len(text) + 1, "\t"))
                text += "\t"
            atoms += self.lexicon.atoms(cell, len(text))
            text += cell
        return WrittenLine(self.lexicon, text, Cleaned(text), atoms)

    def _cell(self, text: str) -> WrittenLine:
        if text not in self._cells:
            self._cells[text] = self._line([text[:_LONGEST_CELL_READ]], "")
        return self._cells[text]

    def _swallows_rows(self, row: TableRow) -> bool:
        """Whether a quote that is never closed has taken later rows into a cell."""
        notes = self.sheet.columns.index("deck_notes") if "deck_notes" in self.sheet.columns else None
        later_lines = [
            line for index, cell in enumerate(row.cells) if index != notes for line in cell.splitlines()[1:200]
        ]
        rows = (self._cell(line).leftover for line in later_lines if re.search(r"[,;\t|]", line))
        return any(leftover.has_number or leftover.has_card for leftover in rows)

    def _holds_another_card(self, row: TableRow, line: WrittenLine) -> bool:
        """Whether a cell of no known use names a card of its own, as in a second block of columns."""
        cards = {item.reference.card for item in line.items}
        for text, column, header in zip(row.texts, self.sheet.columns, self.sheet.header.cells, strict=False):
            is_unexplained = column in ("", "aside") and self._is_in_words(text)
            if not is_unexplained or any(self._is_a_fact(card, text) for card in cards):
                continue
            if _names_other_card(self._cell(text), cards, has_header=bool(header)):
                return True
        return False

    def _is_in_words(self, text: str) -> bool:
        return bool(text) and not FIGURE.fullmatch(text) and is_ticked(text) is None

    def _is_a_fact(self, card: Card, text: str) -> bool:
        return any(card.has(field, text) for field in self.catalog.game.own_fields)

    def _as_cell_says(self, reading: Reading, text: str, column: str) -> list[Reading]:
        """What becomes of a reading by this cell: one reading, or two if the cell leaves a doubt."""
        if column in ("mark", "included", "aside"):
            return [self._as_box_says(reading, text, column)]
        if column not in ("", "note", "role", "deck") or not reading.items:
            return [reading]
        if text == "★" and self._needs_mark and (column == "role" or self._has_one_star):
            return [reading.with_items(role="starred")]
        return self._as_words_say(reading, text, column) if self._is_in_words(text) else [reading]

    def _as_box_says(self, reading: Reading, text: str, column: str) -> Reading:
        if column == "aside":
            return _with_spares(reading, text)
        if column == "included":
            return reading.with_items(is_aside=True) if is_ticked(text) is False else reading
        is_marked = is_ticked(text) or self._cell(text).heading.subject == "leader"
        return reading.with_items(role="marked") if is_marked else reading

    def _as_words_say(self, reading: Reading, text: str, column: str) -> list[Reading]:
        heading, aside = self._cell(text).heading, reading.with_items(is_aside=True)
        if column == "role" and _is_a_word_for_the_leader(heading, text):
            return [reading.with_items(role="marked")]
        if self._is_a_fact(reading.items[0].reference.card, text):
            return [reading]
        if heading.subject == "aside":
            return [reading, aside] if column == "note" and heading.leftover.unknown_words else [aside]
        if heading.subject == "leader" and self._needs_mark:
            return [reading.with_items(role="starred")]
        if heading.subject == "kind" and column != "note":
            return [reading._replace(traits=reading.traits + heading.traits)]
        return [reading, aside] if self._may_set_aside(heading, text, column) else [reading]

    def _may_set_aside(self, heading: Heading, text: str, column: str) -> bool:
        if column == "deck":
            return text != self.sheet.cell(self.sheet.body[0], "deck") and heading.is_own
        if column == "role":
            return heading.may_be_aside or (heading.is_own and self._roles_name_the_deck)
        is_short = len(text.split()) <= _MOST_WORDS_OF_A_VERDICT
        return is_short and (heading.says_aside or (column == "note" and heading.leftover.means("negation")))

    @cached_property
    def _roles_name_the_deck(self) -> bool:
        """Whether some rows say `Main`, so that other words may well mean something else."""
        roles = {text for row in self.sheet.body for text, column in self._by_column(row) if column == "role"}
        return any(self._cell(role).heading.subject == "deck" for role in roles)

    @cached_property
    def _has_one_star(self) -> bool:
        """Whether one cell alone has a star. More are ratings."""
        return sum("★" in cell for row in self.sheet.body for cell in row.cells) == 1


def _unread(row: TableRow) -> Line:
    text = ", ".join(filter(None, row.texts))
    return Line(text, Reading("unread", text))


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


def _names_a_card(line: WrittenLine) -> bool:
    return any(map(names_a_card, line.items))


def _names_other_card(cell: WrittenLine, cards: set[Card], *, has_header: bool) -> bool:
    leftover = cell.leftover
    if not has_header and not leftover.has_card and not leftover.names_no_card:
        return True
    if has_header and leftover.is_long and leftover.unknown_words:
        return False  # Prose may mention any card.
    return any(cards.isdisjoint(span.cards) for span in of_kind(cell.spans, TokenKind.CARD, TokenKind.CODE))


def _is_a_word_for_the_leader(heading: Heading, text: str) -> bool:
    return heading.subject == "leader" or (heading.leftover.means("other_leader") and len(text.split()) < 3)
