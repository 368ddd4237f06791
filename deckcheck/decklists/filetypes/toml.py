"""deckcheck's own deck files."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Annotated

import tomli_w
from pydantic import Field

from deckcheck.cards.catalog import Catalog
from deckcheck.deck.deck import too_many_cards_error
from deckcheck.deck.references import Reference, resolve
from deckcheck.decklists.document import Document
from deckcheck.decklists.filetypes.base import (
    NotADeckError,
    OtherKindOfFileError,
    Reader,
    entries_to_write,
    one_card,
    structured_line,
)
from deckcheck.decklists.filetypes.text import comment_lines
from deckcheck.decklists.reading import LineKind, Reading, ReadLine
from deckcheck.files.text import normalized
from deckcheck.files.toml import TomlFile, numbered_comments
from deckcheck.files.validation import NonEmpty, TomlTable, validated
from deckcheck.language import tr

Copies = Annotated[int, Field(ge=0)]

_SIGNATURE = re.compile(r"""^(?:\[cards\][ \t]*\r?\n.*=|game[ \t]*=[ \t]*["'“])""", re.MULTILINE)
_SETTINGS = ("game", "name", "notes", "format", "leader")
_KINDS: dict[str, LineKind] = {"game": "game", "name": "name", "notes": "note", "format": "format"}


class TomlDeck(TomlTable):
    game: str = ""
    name: str = ""
    notes: str = ""
    format: str = ""
    goals: list[str] = Field(default_factory=list)
    leader: NonEmpty = ""
    cards: dict[str, Copies] = Field(default_factory=dict)
    aside: dict[str, Copies] = Field(default_factory=dict)


def recognises(text: str) -> bool:
    return "=" in text and bool(_SIGNATURE.search(text))


class TomlReader(Reader):
    def __init__(self, text: str, path: str, limit: int) -> None:
        super().__init__(text, path, limit)
        self.file = TomlFile(text, path)
        _refuse_other_files(self.file)
        _refuse_mistaken_cards(self.file, limit)
        self.deck = validated(self.file, TomlDeck)
        self.game, self.game_line = self.deck.game, self.file.line_of("game")

    def samples(self) -> Iterable[str]:
        return [self.deck.leader, *self.deck.cards]

    def read(self, catalog: Catalog) -> list[ReadLine]:
        return [structured_line(*line) for line in chain(self._settings(), self._cards(catalog))]

    def _settings(self) -> Iterator[tuple[int, Reading]]:
        for key, kind in _KINDS.items():
            if value := getattr(self.deck, key):
                yield self.file.line_of(key), Reading(kind, value)
        for number, text in numbered_comments(self.file.text):
            yield number, Reading("comment", comment=text[1:].strip())
        for goal in self.deck.goals:
            yield self.file.line_of_item(goal, "goals"), Reading("goal", goal)

    def _cards(self, catalog: Catalog) -> Iterator[tuple[int, Reading]]:
        def reference(text: str) -> Reference:
            return resolve(catalog, normalized(text).strip())

        if self.deck.leader:
            yield self.file.line_of("leader"), one_card(reference(self.deck.leader), role="named")
        for text, copies in self.deck.cards.items():
            yield self.file.line_of("cards", text), one_card(reference(text), copies)
        for text, copies in self.deck.aside.items():
            yield self.file.line_of("aside", text), one_card(reference(text), copies, is_aside=True)


def _refuse_other_files(file: TomlFile) -> None:
    keys = file.data.keys()
    if not keys & {"cards", "leader"} and keys & {"rules", "extends", "banned", "lineup"}:
        raise OtherKindOfFileError(tr("this is a format, not a deck; pass it with --format"), file.path)
    if not keys:
        raise NotADeckError(tr("the file holds no deck, only comments"), file.path)


def _refuse_mistaken_cards(file: TomlFile, limit: int) -> None:
    """Refuse too many cards, and a setting that was typed below [cards], which TOML takes for one of them."""
    cards = file.data.get("cards")
    if not isinstance(cards, dict):
        return
    if len(cards) > limit:
        raise too_many_cards_error(limit)
    for key in (*_SETTINGS, "goals"):
        if isinstance(cards.get(key), str | list):
            raise file.error(tr("{key} stands among the cards; move it above [cards]", key=key), "cards", key)


def write(document: Document) -> str:
    leader, cards, aside = entries_to_write(document.deck)
    values = (document.game.id, document.name, document.notes, document.format, leader.spelling if leader else "")
    data: dict[str, object] = {name: value for name, value in zip(_SETTINGS, values, strict=True) if value}
    if document.goals:
        data["goals"] = document.goals
    data["cards"] = {entry.spelling: entry.copies for entry in cards}
    if aside:
        data["aside"] = {entry.spelling: entry.copies for entry in aside}
    comments = "".join(re.sub(r"[\0-\x1f\x7f]", " ", line) + "\n" for line in comment_lines(document.comments))
    return comments + tomli_w.dumps(data)
