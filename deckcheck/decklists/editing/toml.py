"""Ways to edit a TOML deck, through tomlkit."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from deckcheck.decklists.deck import Deck, Entry
from deckcheck.decklists.references import Reference
from deckcheck.files.text import newline_of, plain
from deckcheck.files.toml import TomlFile, comments_in
from deckcheck.findings import DeckcheckError


class TomlEditor:
    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        self.newline = newline_of(deck.source.text)
        self.text = TomlFile(deck.source.text, deck.path).text.replace("\r\n", "\n")

    def _document(self) -> Any:
        try:
            return tomlkit.parse(self.text)
        except TOMLKitError as error:
            raise DeckcheckError(f"cannot edit this TOML: {error}", self.deck.path) from None

    def _saved(self, text: str) -> str:
        return text.replace("\n", self.newline)

    def _key(self, document: Any, entry: Entry) -> str:
        keys = (key for key, copies in document["cards"].items() if copies == entry.copies)
        return str(next(key for key in keys if plain(key).strip() == entry.reference.text))

    def with_copies(self, entry: Entry, copies: int) -> Iterator[str]:
        if not copies:
            # tomlkit would drop the line's comment with it.
            lines = self.text.split("\n")
            lines[entry.line - 1 : entry.line] = comments_in(lines[entry.line - 1])
            yield self._saved("\n".join(lines))
        document = self._document()
        if entry.role:
            del document["leader"]
        elif copies:
            document["cards"][self._key(document, entry)] = copies
        else:
            del document["cards"][self._key(document, entry)]
        yield self._saved(tomlkit.dumps(document))

    def with_line(self, reference: Reference, copies: int) -> Iterator[str]:
        document = self._document()
        cards = document.setdefault("cards", tomlkit.table())
        cards[reference.spelling] = cards.get(reference.spelling, 0) + copies
        yield self._saved(tomlkit.dumps(document))

    def with_leader(self, reference: Reference) -> Iterator[str]:
        document = self._document()
        document["leader"] = reference.spelling
        yield self._saved(tomlkit.dumps(document))

    def without_mark(self, entry: Entry) -> Iterator[str]:
        """TOML has no mark: its leader is a key of its own."""
        return iter(())

    def with_name(self, entry: Entry, reference: Reference) -> Iterator[str]:
        if entry.role:
            yield from self.with_leader(reference)
            return
        lines = self.text.split("\n")
        new_key = tomlkit.key(reference.spelling).as_string()
        lines[entry.line - 1] = " ".join([f"{new_key} = {entry.copies}", *comments_in(lines[entry.line - 1])])
        yield self._saved("\n".join(lines))
        # The card has a line already, and a key cannot stand twice.
        for text in list(self.with_copies(entry, 0)):
            self.text = text.replace("\r\n", "\n")
            yield from self.with_line(reference, entry.copies)

    @staticmethod
    def naming_game(deck: Deck, text: str) -> str:
        return f'game = "{deck.game.id}"{newline_of(deck.source.text)}{text}'
