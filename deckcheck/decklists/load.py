"""Opening a deck: its encoding, its file type, its game, its cards."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from deckcheck.cards.card import UnknownCard
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.store.loading import store
from deckcheck.deck.deck import Deck
from deckcheck.deck.remarks import Remark, RemarkKind
from deckcheck.decklists.detection import detect_catalog
from deckcheck.decklists.document import COLLECTION, Document, Source, document_of
from deckcheck.decklists.filetypes import FILE_TYPES, WORKBOOK, type_of
from deckcheck.decklists.filetypes.base import NotADeckError, Reader
from deckcheck.decklists.text.lines import read_line
from deckcheck.decklists.text.tokens import of_kind
from deckcheck.errors import DeckcheckError, UnknownFactsError
from deckcheck.files.encodings import decode
from deckcheck.files.inputs import read_named
from deckcheck.files.workbooks import read_workbook
from deckcheck.language import tr
from deckcheck.phrases import listing, quoted, sentences

MEGABYTES_IN_COLLECTION = 20
_MARK_OF_A_COLLECTION = rf"""(?im)^\W*format\W*[:=]\W*{COLLECTION}\b"""


class UnknownGameError(UnknownFactsError):
    """A list that reads as a deck, but whose cards could only be in a catalog that is not installed."""

    def __init__(self, cause: str, document: Document) -> None:
        super().__init__(cause, document.path)
        self.total = document.total
        self.lines = tuple(line.number for line in document.lines_read_as("cards", "unread"))


def load_document(
    path: Path | str, game: str | None = None, *, likely_game: str | None = None, is_collection: bool = False
) -> Document:
    """The deck in a file. `game` overrides the file's own word; `likely_game` is used only when nothing else tells."""
    name, game = str(path), game and store().game(game).id
    data = read_named(name, MEGABYTES_IN_COLLECTION if is_collection else 1)
    if _is_a_workbook(name, data):
        return _from_workbook(name, data, game, likely_game, is_collection)
    return parse_document(name, source_of(name, data, is_collection), game, likely_game)


def source_of(path: str, data: bytes, is_collection: bool = False) -> Source:
    """The file's text, with its type and its encoding."""
    text, encoding = decode(data, path)
    is_collection = is_collection or (COLLECTION in text.lower() and bool(re.search(_MARK_OF_A_COLLECTION, text)))
    return Source(type_of(path, text).name, text, encoding, data, is_collection)


def _is_a_workbook(path: str, data: bytes) -> bool:
    if path.lower().endswith(WORKBOOK.extensions):
        return True
    return data.startswith(b"PK\3\4") and (b"xl/workbook.xml" in data or b"opendocument.spreadsheet" in data[:200])


def _from_workbook(path: str, data: bytes, game: str | None, likely_game: str | None, is_collection: bool) -> Document:
    """The deck on the workbook's one sheet that holds cards."""
    documents: dict[str, Document] = {}
    no_deck = NotADeckError(tr("the file is empty"), path)
    for sheet in reversed(read_workbook(data, path)):
        source = Source(WORKBOOK.name, sheet.as_csv, on_disk=data, is_collection=is_collection)
        try:
            documents[sheet.name] = parse_document(path, source, game, likely_game)
        except NotADeckError as error:
            no_deck = error
    if len(documents) > 1:
        sheets = listing(map(quoted, reversed(documents)))
        raise DeckcheckError(
            tr("the sheets {sheets} each hold cards; keep one, or use `deckcheck event`", sheets=sheets), path
        )
    if not documents:
        raise no_deck
    return documents.popitem()[1]


def parse_document(path: str, source: Source, game: str | None = None, likely_game: str | None = None) -> Document:
    """The deck in a file's text."""

    if not source.text.strip():
        raise NotADeckError(tr("the file is empty"), path)
    with _locating_errors(path, source.lines_above):
        reader = FILE_TYPES[source.file_type].reader(source.text, path, source.limit)
        catalog = _catalog_for(reader, game, likely_game)
    if not catalog:
        raise _no_game_error(path, source, reader)
    document = _read(path, source, reader, catalog)._replace(unread_columns=reader.unread_columns)
    if not reader.game:
        _require_a_deck(document)
    elif game and not document.game.is_called(reader.game):
        line = source.lines_above + (reader.game_line or 1)
        document = document._replace(remarks=(Remark(RemarkKind.OTHER_GAME, reader.game, line=line),))
    return document


def _require_a_deck(document: Document) -> None:
    if not _names_a_card(document) and not _reads_as_deck(document.deck):
        cause = tr("no {game} card found in it", game=document.game.name)
        raise NotADeckError(cause, document.path, _first_line(document))


def _read(path: str, source: Source, reader: Reader, catalog: Catalog) -> Document:
    with _locating_errors(path, source.lines_above):
        lines = reader.read(catalog)
    if source.lines_above:
        lines = [line._replace(number=line.number + source.lines_above) for line in lines]
    with _locating_errors(path):
        return document_of(path, source, catalog, lines)


@contextmanager
def _locating_errors(path: str, lines_above: int = 0) -> Iterator[None]:
    try:
        yield
    except DeckcheckError as error:
        if lines_above and error.line and error.path in (None, path):
            raise DeckcheckError(error.cause, path, error.line + lines_above) from None
        raise error.at(path) from None


def _catalog_for(reader: Reader, game: str | None, likely_game: str | None) -> Catalog | None:
    if game:
        return store().catalog(game)
    if reader.game:
        try:
            return store().catalog(reader.game)
        except DeckcheckError as error:
            raise error.at(reader.path, reader.game_line) from None
    return detect_catalog(reader.samples()) or (store().catalog(likely_game) if likely_game else None)


def _no_game_error(path: str, source: Source, reader: Reader) -> DeckcheckError:
    catalogs = store().catalogs()
    partial = [catalog for catalog in catalogs if catalog.partial]
    catalog = (partial or catalogs)[0]
    document = _read(path, source, reader, catalog)
    if partial and _reads_as_deck(document.deck):
        advice = sentences(*(catalog.update_advice for catalog in partial))
        return UnknownGameError(sentences(tr("none of its cards is in the installed catalogs."), advice), document)
    cause = tr("no card of any game found in it; if it is a deck, name its game with --game")
    if source.file_type in ("csv", "tsv", WORKBOOK.name):
        cause = tr("{cause}, and if it is a form of several players, use `deckcheck event`", cause=cause)
    return NotADeckError(cause, path, _first_line(document))


def _names_a_card(document: Document) -> bool:
    cards = (item.reference.card for line in document.lines for item in line.reading.items)
    if any(not isinstance(card, UnknownCard) or card.candidates for card in cards):
        return True
    # A name with a title is not said by chance, even on a line that cannot be read.
    unread = (read_line(document.catalog, line.raw[:200]).words for line in document.lines_read_as("unread"))
    return bool(document.game.unit_field) and any(of_kind(words.tokens[:2], "card") for words in unread)


def _reads_as_deck(deck: Deck) -> bool:
    """Whether lines that name no known card are still a list, not prose: they have counts or codes, or are many."""
    names = [entry for entry in deck.entries if len(entry.card.name.split()) <= 12]
    is_sure = any(entry.copies > 1 or entry.role or deck.catalog.codes_in(entry.card.name) for entry in names)
    return (is_sure or len(names) >= 10) and 2 * len(names) >= len(deck.entries) + len(deck.unread)


def _first_line(document: Document) -> int:
    return next((line.number for line in document.lines if line.reading.kind not in ("blank", "comment")), 1)
