"""A spreadsheet of a user's own cards, with the game's fields as columns, as entries for a cards.toml."""

from __future__ import annotations

import re
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple
from unicodedata import normalize

from deckcheck.cards.card import SKILLS, Value
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.names import name_key, value_key
from deckcheck.cards.store.records import CardData
from deckcheck.errors import DeckcheckError
from deckcheck.files.tables import MOST_ROWS_ABOVE_HEADER, Row, from_cell, header_delimiter, read_rows
from deckcheck.files.text import normalized, single_spaced
from deckcheck.phrases import closest, did_you_mean, listing, quoted

_CARD_KEYS = {"name": "name", "card": "name", "cardname": "name", "nom": "name", "code": "codes", "alias": "aliases"}
_CARD_KEYS |= {"aliases": "aliases", "id": "id", "note": "note"}
_NONE, _UNKNOWN = ("-", "none"), ("?", "unknown")
_CODE_FENCE = "```"
_TOTALS = ("total", "totals", "sum", "summe", "合計")
_BETWEEN_VALUES = re.compile(r"[|;,/]")


class CardRow(NamedTuple):
    """`blank` are the fields whose cells are empty, and which the card may well have none of."""

    line: int
    data: CardData
    blank: list[str]


def has_header(text: str) -> bool:
    first_cell = text.lstrip().partition("\n")[0]
    return bool(header_delimiter(text, _count_names, least_headers=1)) or _is_name(first_cell.strip(' "\r'))


def _count_names(cells: list[str]) -> int:
    return sum(_is_name(cell.strip()) for cell in cells)


def _rows_from_header(text: str) -> list[Row]:
    """The header and the rows under it, cleaned. Empty if there is no header."""
    rows = [
        Row(row.number, [normalize("NFC", from_cell(cell).strip()) for cell in row.cells])
        for row in read_rows(text, _count_names, strict=True)
        if not row.is_empty and not row.cells[0].startswith(_CODE_FENCE)
    ]
    for index, row in enumerate(rows[:MOST_ROWS_ABOVE_HEADER]):
        if _count_names(row.cells):
            return rows[index:]
    return []


def _values_in(cell: str) -> list[str]:
    return [value.strip() for value in _BETWEEN_VALUES.split(normalized(cell)) if value.strip()]


def _is_name(header: str) -> bool:
    return _CARD_KEYS.get(name_key(header)) == "name" or bool(re.fullmatch(r"name[ _-][a-z]{2}", header.lower()))


class CardSheet:
    def __init__(self, catalog: Catalog, text: str) -> None:
        self._catalog, self._game = catalog, catalog.game
        rows = _rows_from_header(text)
        if not rows:
            fields = listing(self._game.own_fields, "or")
            raise DeckcheckError(f"no column is headed name; the others may be code, {fields}", line=1)
        (self._header_line, self._headers), *self._body = rows
        self._columns = list(map(self._column, self._headers))
        for column in filter(None, self._columns):
            if self._columns.count(column) > 1:
                raise DeckcheckError(f"two columns could be the {column}; rename or remove one", line=self._header_line)

    @property
    def ignored(self) -> list[str]:
        """The headers of the columns that are not read."""
        return [header for header, column in zip(self._headers, self._columns, strict=True) if header and not column]

    def cards(self) -> list[CardRow]:
        rows = [self._card(line, cells) for line, cells in self._body if cells != self._headers]
        if not rows:
            raise DeckcheckError("there is no card under the header", line=self._header_line)
        first_with: dict[str, int] = {}
        for row in rows:
            names = [row.data["name"], *row.data.get("aliases", ())]
            for label in {*map(name_key, names), *map(self._game.number_of, row.data.get("codes", ()))}:
                if first_with.setdefault(label, row.line) != row.line:
                    cause = f"{quoted(names[0])} shares a name or a code with line {first_with[label]}"
                    raise DeckcheckError(cause, line=row.line)
        return rows

    def _column(self, header: str) -> str:
        """The key of cards.toml that the header stands for, or an empty text."""
        known = _CARD_KEYS | {name_key(field): field for field in self._game.own_fields}
        word, all_words = name_key(header), set(map(name_key, self._headers))
        for form in (word, word.removesuffix("s"), f"{word}s"):
            if form in known:
                return known[form]
        if _is_name(header):  # Such as name_de, which is the name only where there is no other.
            return "" if "name" in map(_CARD_KEYS.get, all_words) else "name"
        lacking = [field for field in self._game.own_fields if name_key(field) not in all_words]
        if word and (meant := closest(header, lacking)):
            cause = f"{self._game.name} has no field {quoted(header)}. {did_you_mean([meant])}"
            raise DeckcheckError(cause, line=self._header_line)
        return ""

    def _card(self, line: int, cells: list[str]) -> CardRow:
        try:
            self._require_a_card(cells)
            return self._read_cells(line, dict(zip_longest(self._columns, cells[: len(self._columns)], fillvalue="")))
        except DeckcheckError as error:
            raise DeckcheckError(error.cause, line=line) from None

    def _require_a_card(self, cells: list[str]) -> None:
        if any(cell and not header for cell, header in zip_longest(cells, self._headers)):
            raise DeckcheckError("a cell stands under no header; is a name with a comma not in quotes?")
        if name_key(next(filter(None, cells), "")) in _TOTALS:
            raise DeckcheckError("this row seems to be a total, not a card; delete it")

    def _read_cells(self, line: int, by_column: dict[str, str]) -> CardRow:
        if not by_column["name"]:
            raise DeckcheckError("this card has no name")
        data: CardData = {"name": ""}
        blank, unknown = [], []
        for column, cell in by_column.items():
            if column not in self._game.own_fields:
                if column and cell:
                    data[column] = self._other(column, cell)
            elif cell.lower() in _UNKNOWN:
                unknown.append(column)
            elif cell:
                data[column] = self._field(column, cell)
            elif column not in self._always_there:
                blank.append(column)
        return CardRow(line, data | {"unknown": unknown} if unknown else data, blank)

    @cached_property
    def _always_there(self) -> set[str]:
        """The fields that every card of a built-in game has, so that an empty cell means "not known"."""
        cards = self._catalog.cards
        if not (self._game.built_in and cards):
            return set()
        return {field for field in self._game.own_fields if all(card.values(field) != () for card in cards)}

    def _other(self, column: str, cell: str) -> str | list[str]:
        if column == "aliases":
            return [alias.strip() for alias in re.split("[|;]", cell) if alias.strip()]
        if column != "codes":
            return single_spaced(cell)
        codes = _values_in(cell)
        for code in codes:
            if self._game.codes and not self._catalog.whole_code(code):
                raise DeckcheckError(f"{quoted(code)} has not the form of a {self._game.name} code")
        return codes

    def _field(self, name: str, cell: str) -> Value | list[Value]:
        if normalized(cell).lower() in _NONE and self._game.proper_value(name, cell) == cell:
            return []
        read = _number if self._game.is_number(name) else self._text
        if self._game.fields[name].many:
            return [read(name, value) for value in _values_in(cell)]
        return read(name, cell)

    def _text(self, name: str, cell: str) -> str:
        """The value as the game spells it. One that is nearly the game's is refused: a typo would change what rules
        count.
        """
        if name == SKILLS:
            return cell.replace("\r\n", "\n")
        text = self._game.proper_value(name, " ".join(cell.split()))
        known = self._known_values.get(name, {})
        if known and value_key(text) not in known and self._game.built_in and (meant := closest(text, known.values())):
            raise DeckcheckError(f"no {self._game.name} card has the {name} {quoted(text)}. {did_you_mean([meant])}")
        return known.get(value_key(text), text)

    @cached_property
    def _known_values(self) -> dict[str, dict[str, str]]:
        return {
            name: {
                value_key(str(value)): str(value) for card in self._catalog.cards for value in card.values(name) or ()
            }
            for name in self._game.fields_with("heading")
        }


def _number(name: str, cell: str) -> Value:
    if found := re.fullmatch(r"([+-]?\d{1,9})(?:[.,]00?)?", normalized(cell), re.ASCII):
        return int(found[1])
    if normalized(cell).upper() == "X":
        return "X"
    raise DeckcheckError(f"{name} is {quoted(cell)}, but should be a whole number, X, - for none or ? for unknown")
