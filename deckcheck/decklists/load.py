"""Opening a deck: its encoding, its file type, its game, its cards."""

from __future__ import annotations

import os
import sys
from pathlib import Path

from deckcheck.cards.catalog import Catalog
from deckcheck.cards.store import store
from deckcheck.decklists.deck import Deck, Source
from deckcheck.decklists.detection import detect_catalog
from deckcheck.decklists.filetypes import FILE_TYPES, type_of
from deckcheck.decklists.filetypes.base import NotADeckError, Reader
from deckcheck.files.folders import shipped
from deckcheck.files.text import decode, read_bytes, read_stream
from deckcheck.findings import DeckcheckError, Finding, UnknownFactsError, did_you_mean, offer

STANDARD_INPUT = "-"
_LARGEST_READ_AS_EACH_GAME = 10_000


class UnknownGameError(UnknownFactsError):
    """A list that reads as a deck, but whose cards could only be in a catalog that is not installed."""

    def __init__(self, cause: str, deck: Deck) -> None:
        super().__init__(cause, deck.path)
        self.total = deck.total + len(deck.doubts)
        self.lines = tuple(sorted({entry.line for entry in deck.entries} | {doubt.line for doubt in deck.doubts}))


def load_deck(path: Path | str, game: str | None = None, *, likely_game: str | None = None) -> Deck:
    """`game` overrides the file's own word. `likely_game` is used only when nothing else tells."""
    name, game = str(path), game and store().game(game).id
    data = read_stream(sys.stdin.buffer, name) if name == STANDARD_INPUT else read_bytes(name)
    text, encoding = decode(data, name)
    return parse_deck(name, Source(type_of(name, text).name, text, encoding, data), game, likely_game)


def parse_deck(path: str, source: Source, game: str | None = None, likely_game: str | None = None) -> Deck:
    try:
        if not source.text.strip():
            raise NotADeckError("the file is empty", path)
        reader = FILE_TYPES[source.file_type].reader(source.text, path)
        catalog = _catalog_for(reader, game)
        if not catalog and len(source.text) <= _LARGEST_READ_AS_EACH_GAME:
            catalog = _catalog_by_reading(reader)
        catalog = catalog or (store().catalog(likely_game) if likely_game else None)
        if not catalog:
            raise _no_game(path, source, reader)
        deck = Deck(path, catalog, source)
        reader.fill(deck)
    except DeckcheckError as error:
        raise error.at(path) from None
    if game and reader.game and not deck.game.is_called(reader.game):
        message = f"the file says {reader.game[:40]}, but it is read as {deck.game.name}, as asked"
        deck.findings.append(Finding("game", "warning", message, lines=(reader.game_line or 1,)))
    if not reader.game and not any(entry.reference.known for entry in deck.entries) and not _reads_as_deck(deck):
        raise NotADeckError(f"no {deck.game.name} card found in it", path, _first_line(deck))
    return deck


def _catalog_for(reader: Reader, game: str | None) -> Catalog | None:
    if game or reader.game:
        try:
            return store().catalog(game or reader.game)
        except DeckcheckError as error:
            raise (error if game else error.at(reader.path, reader.game_line)) from None
    return detect_catalog(reader.samples())


def _catalog_by_reading(reader: Reader) -> Catalog | None:
    """For a list whose layout defeats the quick look at its lines: read it in full as each game."""
    known: dict[Catalog, int] = {}
    for catalog in store().catalogs():
        deck = Deck(reader.path, catalog)
        reader.fill(deck)
        known[catalog] = sum(
            entry.reference.known or bool(catalog.codes_in(entry.reference.text)) for entry in deck.entries
        )
    best = max(known.values())
    return max(known, key=known.__getitem__) if best and list(known.values()).count(best) == 1 else None


def _no_game(path: str, source: Source, reader: Reader) -> DeckcheckError:
    catalogs = store().catalogs()
    partial = [catalog for catalog in catalogs if catalog.partial]
    deck = Deck(path, (partial or catalogs)[0], source)
    reader.fill(deck)
    if partial and _reads_as_deck(deck):
        advice = "".join(catalog.update_advice for catalog in partial)
        return UnknownGameError(f"none of its cards is in the installed catalogs.{advice}", deck)
    cause = "no card of any game found in it; if it is a deck, name its game with --game"
    return NotADeckError(cause, path, _first_line(deck))


def _reads_as_deck(deck: Deck) -> bool:
    """Whether lines that name no known card are still a list, not prose: they have counts or codes, or are many."""
    names = [entry for entry in deck.entries if len(entry.reference.text.split()) <= 12]
    is_sure = any(entry.copies > 1 or entry.role or deck.catalog.codes_in(entry.reference.text) for entry in names)
    return (is_sure or len(names) >= 10) and 2 * len(names) >= len(deck.entries) + len(deck.doubts)


def _first_line(deck: Deck) -> int:
    return min([*(entry.line for entry in deck.entries), *(doubt.line for doubt in deck.doubts)], default=1)


def sample_decks() -> dict[str, Path]:
    return {path.stem: path for path in sorted(shipped("decks").glob("*/*"))}


def file_or_sample(name: str) -> str:
    """The path of a file if there is one, or else of the sample deck of exactly that name.

    A user who leaves off their own file's extension must never get a sample's verdict for it.
    """
    if name == STANDARD_INPUT or os.path.lexists(name) or os.path.splitext(name)[1]:
        return name
    extensions = (extension for file_type in FILE_TYPES.values() for extension in file_type.extensions)
    if own := [name + extension for extension in extensions if os.path.lexists(name + extension)]:
        raise DeckcheckError(f"no such file.{did_you_mean(own)}", name)
    samples = sample_decks()
    for stem, path in samples.items():
        if name.lower() in (stem, f"{path.parent.name}/{stem}"):
            return str(path)
    raise DeckcheckError(f"no such file or sample deck.{offer(name, samples)}", name)
