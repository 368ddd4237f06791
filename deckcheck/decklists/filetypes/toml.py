"""deckcheck's own deck files."""

from __future__ import annotations

import re
from collections.abc import Iterable

from deckcheck.cards.catalog import Catalog
from deckcheck.deck.deck import too_many_cards
from deckcheck.deck.references import resolve
from deckcheck.decklists.document import Document
from deckcheck.decklists.filetypes.base import (
    NotADeckError,
    OtherKindOfFileError,
    Reader,
    as_written,
    entries_to_write,
    one_card,
)
from deckcheck.decklists.filetypes.text import comment_lines
from deckcheck.decklists.filetypes.toml_schema import TomlDeck
from deckcheck.decklists.reading import LineKind, Reading, ReadLine
from deckcheck.files.text import normalized
from deckcheck.files.toml import TomlFile, numbered_comments
from deckcheck.files.validation import validated

_SIGNATURE = re.compile(r"""^(?:\[cards\][ \t]*\r?\n.*=|game[ \t]*=[ \t]*["'“])""", re.MULTILINE)
_SETTINGS = ("game", "name", "notes", "format", "leader")
_KINDS: dict[str, LineKind] = {"game": "game", "name": "name", "notes": "note", "format": "format"}


def recognises(text: str) -> bool:
    return "=" in text and bool(_SIGNATURE.search(text))


class TomlReader(Reader):
    def __init__(self, text: str, path: str, limit: int) -> None:

        super().__init__(text, path, limit)
        self.file = file = TomlFile(text, path)
        if not file.data.keys() & {"cards", "leader"} and file.data.keys() & {"rules", "extends", "banned", "lineup"}:
            raise OtherKindOfFileError("this is a format, not a deck; pass it with --format", path)
        if not file.data:
            raise NotADeckError("the file holds no deck, only comments", path)
        cards = file.data.get("cards")
        if isinstance(cards, dict) and len(cards) > self.limit:
            raise too_many_cards(self.limit)
        for name in (*_SETTINGS, "goals") if isinstance(cards, dict) else ():
            if isinstance(file.data["cards"].get(name), str | list):
                raise file.error(f"{name} stands among the cards; move it above [cards]", "cards", name)
        validated(file, TomlDeck)
        self.data = file.data
        self.game, self.game_line = self.data.get("game", ""), file.line_of("game")

    def samples(self) -> Iterable[str]:
        return [self.data.get("leader", ""), *self.data.get("cards", ())]

    def read(self, catalog: Catalog) -> list[ReadLine]:
        data, line_of = self.data, self.file.line_of
        lines = [
            as_written(line_of(name), Reading(kind, data[name])) for name, kind in _KINDS.items() if data.get(name)
        ]
        lines += [
            as_written(number, Reading("comment", comment=text[1:].strip()))
            for number, text in numbered_comments(self.file.text)
        ]
        for goal in data.get("goals", ()):
            lines.append(as_written(self.file.line_of_item(goal, "goals"), Reading("goal", goal)))
        if "leader" in data:
            leader = resolve(catalog, normalized(data["leader"]).strip())
            lines.append(as_written(line_of("leader"), one_card(leader, role="named")))
        for table in ("cards", "aside"):
            for text, copies in data.get(table, {}).items():
                card = one_card(resolve(catalog, normalized(text).strip()), copies, is_aside=table == "aside")
                lines.append(as_written(line_of(table, text), card))
        return lines


def write(document: Document) -> str:
    import tomli_w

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
