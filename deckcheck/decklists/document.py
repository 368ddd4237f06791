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
from deckcheck.language import tr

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
        return self.encoding.able_to_hold(self.text).encode(self.text)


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
    def open_remarks(self) -> list[ReadLine]:
        """The lines with words that may take cards out or change their count."""
        return [line for line in self.lines if line.remarks]

    @property
    def goals(self) -> list[str]:
        return [line.reading.text for line in self.lines_read_as("goal")]

    def lines_read_as(self, *kinds: LineKind) -> list[ReadLine]:
        return [line for line in self.lines if line.readings[0].kind in kinds]


def document_of(path: str, source: Source, catalog: Catalog, lines: Sequence[ReadLine]) -> Document:
    require_sound(lines, source.limit)
    document = Document(path, assemble(catalog, lines), source, lines=tuple(lines))
    names = [*reversed(document.lines_read_as("name")), *document.lines_read_as("title")]
    format_line = _format_line(document)
    return document._replace(
        name=names[0].reading.text if names else "",
        notes="\n".join(line.reading.text for line in document.lines_read_as("note")),
        format=format_line.reading.text if format_line else "",
        format_line=format_line.number if format_line else None,
    )


def _format_line(document: Document) -> ReadLine | None:
    """The first line that names a format. Another that disagrees is refused."""
    lines = document.lines_read_as("format")
    for line in lines:
        if line.reading.text.lower() != lines[0].reading.text.lower():
            raise DeckcheckError(
                tr("a second format; line {number} names another", number=lines[0].number), document.path, line.number
            )
    return lines[0] if lines else None
