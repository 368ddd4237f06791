"""A spreadsheet of a user's own cards, with the game's fields as columns, as entries for a cards.toml."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple
from unicodedata import normalize

from deckcheck.cards.card import SKILLS, Value
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.names import name_key, value_key
from deckcheck.cards.store.records import CardData
from deckcheck.files.spreadsheet import from_cell
from deckcheck.files.text import normalized
from deckcheck.findings import DeckcheckError, closest, did_you_mean, listing, quoted

_DELIMITERS = ",;\t"
_MOST_ROWS_ABOVE_HEADER = 20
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
    return _header(text[:20_000]) is not None


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)) and not cells[0].startswith(_CODE_FENCE):
                yield line, [normalize("NFC", from_cell(cell).strip()) for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        raise DeckcheckError(f"not valid CSV: {error}", line=line) from None


def _is_name(header: str) -> bool:
    return _CARD_KEYS.get(name_key(header)) == "name" or bool(re.fullmatch(r"name[ _-][a-z]{2}", header.lower()))


def _header(text: str) -> tuple[str, int] | None:
    """Its delimiter and its line."""
    for number, line in enumerate(text.splitlines()[:_MOST_ROWS_ABOVE_HEADER], 1):
        for delimiter in sorted(_DELIMITERS, key=line.count, reverse=True):
            if any(_is_name(cell.strip(' "')) for cell in line.split(delimiter)):
                return delimiter, number
    return None


class CardSheet:
    def __init__(self, catalog: Catalog, text: str) -> None:
        self._catalog, self._game = catalog, catalog.game
        if not (found := _header(text)):
            fields = listing(self._game.own_fields, "or")
            raise DeckcheckError(f"no column is headed name; the others may be code, {fields}", line=1)
        (self._header_line, headers), *self._body = (row for row in _rows(text, found[0]) if row[0] >= found[1])
        self._headers = headers
        self._columns = [self._column(header, headers) for header in headers]
        self.ignored = [header for header, column in zip(headers, self._columns, strict=True) if header and not column]
        for column in {own for own in self._columns if own and self._columns.count(own) > 1}:
            raise DeckcheckError(f"two columns could be the {column}; rename or remove one", line=self._header_line)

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

    def _column(self, header: str, headers: list[str]) -> str:
        known = _CARD_KEYS | {name_key(field): field for field in self._game.own_fields}
        word = name_key(header)
        if column := known.get(word) or known.get(word.removesuffix("s")) or known.get(f"{word}s"):
            return column
        if _is_name(header):
            return "" if any(_CARD_KEYS.get(name_key(own)) == "name" for own in headers) else "name"
        lacking = [field for field in self._game.own_fields if name_key(field) not in map(name_key, headers)]
        if word and (meant := closest(header, lacking)):
            cause = f"{self._game.name} has no field {quoted(header)}.{did_you_mean([meant])}"
            raise DeckcheckError(cause, line=self._header_line)
        return ""

    def _card(self, line: int, cells: list[str]) -> CardRow:
        if any(cell for place, cell in enumerate(cells) if not "".join(self._headers[place : place + 1])):
            raise DeckcheckError("a cell stands under no header; is a name with a comma not in quotes?", line=line)
        if name_key(next(filter(None, cells), "")) in _TOTALS:
            raise DeckcheckError("this row seems to be a total, not a card; delete it", line=line)
        data: CardData = {}
        blank, unknown = [], []
        for column, cell in zip(self._columns, [*cells, *[""] * len(self._columns)], strict=False):
            is_field = column in self._game.own_fields
            if is_field and (cell.lower() in _UNKNOWN or (not cell and column in self._always_there)):
                unknown += [column] * bool(cell)
            elif is_field and not cell:
                blank.append(column)
            elif column and cell:
                try:
                    data[column] = self._field(column, cell) if is_field else self._other(column, cell)
                except DeckcheckError as error:
                    raise DeckcheckError(error.cause, line=line) from None
        if "name" not in data:
            raise DeckcheckError("this card has no name", line=line)
        return CardRow(line, {"name": data["name"], **data} | ({"unknown": unknown} if unknown else {}), blank)

    @cached_property
    def _always_there(self) -> set[str]:
        """Where every card of a built-in game has a value, an empty cell is one that is not known."""
        cards = self._catalog.cards if self._game.built_in else ()
        return {field for field in self._game.own_fields if cards and all(own.values(field) != () for own in cards)}

    def _other(self, column: str, cell: str) -> str | list[str]:
        if column == "aliases":
            return [own.strip() for own in re.split("[|;]", cell) if own.strip()]
        if column != "codes":
            return " ".join(cell.split())
        codes = [own.strip() for own in _BETWEEN_VALUES.split(normalized(cell)) if own.strip()]
        for code in (own for own in codes if self._game.code_pattern and not self._catalog.whole_code(own)):
            raise DeckcheckError(f"{quoted(code)} has not the form of a {self._game.name} code")
        return codes

    def _field(self, name: str, cell: str) -> Value | list[Value]:
        field = self._game.fields[name]
        if normalized(cell).lower() in _NONE and self._game.proper_value(name, cell) == cell:
            return []
        parts = (
            [own.strip() for own in _BETWEEN_VALUES.split(normalized(cell)) if own.strip()] if field.many else [cell]
        )
        values = [_number(name, own) if field.type == "number" else self._text(name, own) for own in parts]
        return values if field.many else values[0]

    def _text(self, name: str, cell: str) -> str:
        """A kind of card that is nearly one of the game's is a slip, which would change what rules count."""
        if name == SKILLS:
            return cell.replace("\r\n", "\n")
        text = self._game.proper_value(name, " ".join(cell.split()))
        known = self._known_values.get(name, {})
        if known and value_key(text) not in known and self._game.built_in and (meant := closest(text, known.values())):
            raise DeckcheckError(f"no {self._game.name} card has the {name} {quoted(text)}.{did_you_mean([meant])}")
        return known.get(value_key(text), text)

    @cached_property
    def _known_values(self) -> dict[str, dict[str, str]]:
        return {
            name: {value_key(str(own)): str(own) for card in self._catalog.cards for own in card.values(name) or ()}
            for name in self._game.fields_with("heading")
        }


def _number(name: str, cell: str) -> Value:
    if found := re.fullmatch(r"([+-]?\d{1,9})(?:[.,]00?)?", normalized(cell), re.ASCII):
        return int(found[1])
    if normalized(cell).upper() == "X":
        return "X"
    raise DeckcheckError(f"{name} is {quoted(cell)}, but should be a whole number, X, - for none or ? for unknown")
