"""A deck with the file that it came from."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from deckcheck.cards.catalog import Catalog
from deckcheck.cards.game import Game
from deckcheck.deck.deck import MAX_CARDS, MAX_IN_COLLECTION, Deck
from deckcheck.deck.remarks import Remark
from deckcheck.decklists.assembly import assemble, require_sound
from deckcheck.decklists.reading import LineKind, ReadLine
from deckcheck.errors import DeckcheckError
from deckcheck.files.encodings import Encoding

# In place of a format, it marks a file as a collection.
COLLECTION = "collection"


class Source(NamedTuple):
    """The file behind a deck, as needed to edit it in place."""

    file_type: str = "toml"
    text: str = ""
    encoding: Encoding = Encoding()
    # What is on disk, which an edit leaves as it is until it is saved. None for a file that does not exist yet.
    on_disk: bytes | None = None
    is_collection: bool = False
    # For a part of a file, so that its lines keep their numbers.
    lines_above: int = 0

    @property
    def limit(self) -> int:
        return MAX_IN_COLLECTION if self.is_collection else MAX_CARDS

    @property
    def data(self) -> bytes:
        return self.encoding.encode(self.text)


class Document(NamedTuple):
    """`deck` is by each line's likeliest reading. `remarks` are about the whole file; a card's are on its item."""

    path: str
    deck: Deck
    source: Source = Source()
    name: str = ""
    notes: str = ""
    format: str = ""
    format_line: int | None = None
    lines: tuple[ReadLine, ...] = ()
    remarks: tuple[Remark, ...] = ()
    unread_columns: tuple[str, ...] = ()

    @property
    def catalog(self) -> Catalog:
        return self.deck.catalog

    @property
    def game(self) -> Game:
        return self.deck.game

    @property
    def total(self) -> int:
        return self.deck.total

    @property
    def hash(self) -> str | None:
        return self.deck.hash

    @property
    def comments(self) -> list[str]:
        return [line.reading.comment for line in self.lines if line.reading.comment]

    @property
    def goals(self) -> list[str]:
        return [line.reading.text for line in self.lines_read_as("goal")]

    def lines_read_as(self, *kinds: LineKind) -> list[ReadLine]:
        return [line for line in self.lines if line.readings[0].kind in kinds]


def document_of(path: str, source: Source, catalog: Catalog, lines: Sequence[ReadLine]) -> Document:
    require_sound(lines, source.limit)
    document = Document(path, assemble(catalog, lines), source, lines=tuple(lines))
    settings = document.lines_read_as("name", "title", "note", "format")
    if not settings:
        return document
    names, titles, notes, formats = (
        [line for line in settings if line.reading.kind == kind] for kind in ("name", "title", "note", "format")
    )
    for line in formats:
        if line.reading.text.lower() != formats[0].reading.text.lower():
            raise DeckcheckError(f"a second format; line {formats[0].number} names another", path, line.number)
    return document._replace(
        name=next((line.reading.text for line in (*reversed(names), *titles)), ""),
        notes="\n".join(line.reading.text for line in notes),
        format=formats[0].reading.text if formats else "",
        format_line=formats[0].number if formats else None,
    )
