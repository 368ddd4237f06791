"""Ways to edit a TOML deck, through tomlkit."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from deckcheck.deck.references import Reference
from deckcheck.decklists.document import Document
from deckcheck.decklists.editing.spelling import Addition
from deckcheck.decklists.reading import Item, ReadLine
from deckcheck.errors import DeckcheckError
from deckcheck.files.text import newline_of, normalized
from deckcheck.files.toml import TomlFile, comments_in

_NOTHING_ASIDE = re.compile(r"(?<=\n)\n*\[aside\]\s*\Z")


def _table_of(item: Item) -> str:
    return "aside" if item.is_aside else "cards"


class TomlEditor:
    def __init__(self, document: Document) -> None:
        self.path = document.path
        self.newline = newline_of(document.source.text)
        self.text = TomlFile(document.source.text, document.path).text.replace("\r\n", "\n")

    def _parsed(self) -> Any:
        try:
            return tomlkit.parse(self.text)
        except TOMLKitError as error:
            raise DeckcheckError(f"cannot edit this TOML: {error}", self.path) from None

    def _saved(self, text: str) -> str:
        return _NOTHING_ASIDE.sub("", text).replace("\n", self.newline)

    def _key(self, document: Any, item: Item) -> str:
        keys = (key for key, copies in document[_table_of(item)].items() if copies == item.copies)
        return str(next(key for key in keys if normalized(key).strip() == item.reference.text))

    def with_copies(self, line: ReadLine, item: Item, copies: int) -> Iterator[str]:
        if not copies:
            # tomlkit would drop the line's comment with it.
            lines = self.text.split("\n")
            lines[line.number - 1 : line.number] = comments_in(lines[line.number - 1])
            yield self._saved("\n".join(lines))
        document = self._parsed()
        if item.role:
            del document["leader"]
        elif copies:
            document[_table_of(item)][self._key(document, item)] = copies
        else:
            del document[_table_of(item)][self._key(document, item)]
        yield self._saved(tomlkit.dumps(document))

    def with_line(self, reference: Reference, copies: int, table: str = "cards") -> Iterator[str]:
        document = self._parsed()
        cards = document.setdefault(table, tomlkit.table())
        cards[reference.spelling] = cards.get(reference.spelling, 0) + copies
        yield self._saved(tomlkit.dumps(document))

    def with_all(self, additions: Sequence[Addition]) -> str:
        document = self._parsed()
        cards = document.setdefault("cards", tomlkit.table())
        for reference, copies, held in additions:
            key = self._key(document, held[1]) if held else reference.spelling
            cards[key] = cards.get(key, 0) + copies
        return self._saved(tomlkit.dumps(document))

    def with_line_aside(self, reference: Reference, copies: int) -> Iterator[str]:
        return self.with_line(reference, copies, "aside")

    def with_leader(self, reference: Reference) -> Iterator[str]:
        document = self._parsed()
        document["leader"] = reference.spelling
        yield self._saved(tomlkit.dumps(document))

    def without_mark(self, line: ReadLine, item: Item) -> Iterator[str]:
        """TOML has no mark: its leader is a key of its own."""
        return iter(())

    def with_name(self, line: ReadLine, item: Item, reference: Reference) -> Iterator[str]:
        if item.role:
            yield from self.with_leader(reference)
            return
        lines = self.text.split("\n")
        new_key = tomlkit.key(reference.spelling).as_string()
        lines[line.number - 1] = " ".join([f"{new_key} = {item.copies}", *comments_in(lines[line.number - 1])])
        yield self._saved("\n".join(lines))
        # The card has a line already, and a key cannot stand twice.
        for text in list(self.with_copies(line, item, 0)):
            self.text = text.replace("\r\n", "\n")
            yield from self.with_line(reference, item.copies)

    @staticmethod
    def naming_game(document: Document, text: str) -> str:
        return f'game = "{document.game.id}"{newline_of(document.source.text)}{text}'
