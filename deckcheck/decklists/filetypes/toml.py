"""deckcheck's own deck files."""

from __future__ import annotations

import re
from collections.abc import Iterable

from deckcheck.decklists.deck import MAX_CARDS, Deck, Entry, too_many_cards
from deckcheck.decklists.filetypes.base import NotADeckError, OtherKindOfFileError, Reader, rows_to_write
from deckcheck.decklists.filetypes.text import comment_lines
from deckcheck.decklists.references import resolve
from deckcheck.files.text import plain
from deckcheck.files.toml import TomlFile, comments_in

_SIGNATURE = re.compile(r"""^(?:\[cards\][ \t]*\r?\n.*=|game[ \t]*=[ \t]*["'“])""", re.MULTILINE)
_SETTINGS = ("game", "name", "notes", "format", "leader")


def recognises(text: str) -> bool:
    return "=" in text and bool(_SIGNATURE.search(text))


class TomlReader(Reader):
    def __init__(self, text: str, path: str) -> None:
        from deckcheck.decklists.filetypes.toml_schema import validate_deck

        super().__init__(text, path)
        self.file = file = TomlFile(text, path)
        if not file.data.keys() & {"cards", "leader"} and file.data.keys() & {"rules", "extends", "banned", "lineup"}:
            raise OtherKindOfFileError("this is a format, not a deck; pass it with --format", path)
        if not file.data:
            raise NotADeckError("the file holds no deck, only comments", path)
        cards = file.data.get("cards")
        if isinstance(cards, dict) and len(cards) > MAX_CARDS:
            raise too_many_cards()
        for name in _SETTINGS if isinstance(cards, dict) else ():
            if isinstance(file.data["cards"].get(name), str):
                raise file.error(f"{name} stands among the cards; move it above [cards]", "cards", name)
        validate_deck(file)
        self.data = file.data
        self.game, self.game_line = self.data.get("game", ""), file.line_of("game")

    def samples(self) -> Iterable[str]:
        return [self.data.get("leader", ""), *self.data.get("cards", ())]

    def fill(self, deck: Deck) -> None:
        data, line_of = self.data, self.file.line_of
        deck.name, deck.notes, deck.format = data.get("name", ""), data.get("notes", ""), data.get("format", "")
        deck.format_line = line_of("format")
        deck.comments = [comment[1:].strip() for comment in comments_in(self.file.text)]
        deck.other_lines = {line_of(name): name for name in _SETTINGS[:-1] if name in data}
        if "leader" in data:
            deck.include(Entry(1, resolve(deck.catalog, plain(data["leader"]).strip()), line_of("leader"), "named"))
        for text, copies in data.get("cards", {}).items():
            deck.include(Entry(copies, resolve(deck.catalog, plain(text).strip()), line_of("cards", text)))


def write(deck: Deck) -> str:
    import tomli_w

    leader, rows = rows_to_write(deck)
    values = (deck.game.id, deck.name, deck.notes, deck.format, leader.spelling if leader else "")
    data: dict[str, object] = {name: value for name, value in zip(_SETTINGS, values, strict=True) if value}
    data["cards"] = {reference.spelling: copies for copies, reference in rows}
    comments = "".join(re.sub(r"[\0-\x1f\x7f]", " ", line) + "\n" for line in comment_lines(deck.comments))
    return comments + tomli_w.dumps(data)
