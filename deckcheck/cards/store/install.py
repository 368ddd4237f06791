"""Installing one of a game's lists, from a file or from its pinned address."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence, Sized
from pathlib import Path
from typing import NamedTuple

from deckcheck.cards.card import as_tuple
from deckcheck.cards.game import CARD_LIST, Game, Upstream
from deckcheck.cards.store.card_files import completed
from deckcheck.cards.store.card_sheet import has_header
from deckcheck.cards.store.importers import CARD_IMPORTERS, NAME_IMPORTERS, NameImporter
from deckcheck.cards.store.installed import write_installed
from deckcheck.cards.store.loading import reload_store
from deckcheck.cards.store.own_cards import Added, add_from_sheet
from deckcheck.cards.store.records import CardData
from deckcheck.files.download import Progress, download
from deckcheck.files.text import MAX_LIST_MEGABYTES, decode, read_bytes
from deckcheck.files.toml import TomlFile
from deckcheck.findings import DeckcheckError


class Installed(NamedTuple):
    """`size` is the number of cards, or of the card numbers and names that a list of names covers."""

    upstream: Upstream
    size: int
    is_pinned: bool


def lists_of(game: Game) -> tuple[Upstream, ...]:
    if not game.lists:
        raise DeckcheckError(
            f"{game.name} has no list to download; add cards with `deckcheck catalog import {game.id} cards.csv`"
        )
    return game.lists


def import_file(game: Game, path: Path) -> Installed | Added:
    """Its content tells whether it is one of the game's lists, and which, or a spreadsheet of the user's cards."""
    data = read_bytes(path, MAX_LIST_MEGABYTES, may_be_a_pipe=True)
    text = decode(data, path)[0]
    recognised = (own for own in game.name_lists if _name_importer(game, own).recognises(text))
    upstream = next(recognised, None)
    if not upstream and (not game.lists or has_header(text) or path.suffix.lower() in (".csv", ".tsv")):
        return add_from_sheet(game, text, path)
    return _install(game, upstream or game.lists[0], data, path)


def update_list(
    game: Game, wanted: Sequence[Upstream], url: str, timeout: float = 120, progress: Progress = lambda *_: None
) -> Installed:
    """`url` may name a mirror: the bytes must be those pinned for one of the `wanted` lists all the same."""
    try:
        data = download(url, timeout, progress)
        digest = hashlib.sha256(data).hexdigest()
        upstream = next((own for own in wanted if own.sha256 == digest), None)
        if not upstream:
            raise DeckcheckError(f"its sha256 is {digest}, not {wanted[0].sha256}")
    except DeckcheckError as error:
        raise DeckcheckError(
            f"the download of {url} failed: {error}. The {game.name} {wanted[0].holds} are unchanged.\n"
            f"To install by hand, save {wanted[0].url} and run `deckcheck catalog import {game.id} FILE`."
        ) from None
    return _install(game, upstream, data, url)


def _name_importer(game: Game, upstream: Upstream) -> NameImporter:
    if upstream.importer not in NAME_IMPORTERS:
        place = game.name_lists.index(upstream)
        raise game.file.unknown("importer", upstream.importer, NAME_IMPORTERS, "name_lists", place, "importer")
    return NAME_IMPORTERS[upstream.importer]


def _imported(game: Game, upstream: Upstream, text: str) -> Sized:
    corrections_path = Path(game.file.path).with_name("corrections.toml")
    corrections = TomlFile.read(corrections_path).data if corrections_path.exists() else {}
    if upstream.id != CARD_LIST:
        return _name_importer(game, upstream).read(text, corrections)
    if upstream.importer not in CARD_IMPORTERS:
        raise game.file.unknown("importer", upstream.importer, CARD_IMPORTERS, "upstream", "importer")
    cards = CARD_IMPORTERS[upstream.importer](text, corrections)
    return [completed(_with_proper_values(card, game), game) for card in cards]


def _with_proper_values(card: CardData, game: Game) -> CardData:
    """A list's slips are aliases of their field, so that a filter that was written with one still works."""
    mended = card.copy()
    for name, field in game.own_fields.items():
        if field.aliases and field.type == "text" and name in card:
            values = list(dict.fromkeys(game.proper_value(name, str(value)) for value in as_tuple(card[name])))
            mended[name] = values[0] if len(values) == 1 else values
    return mended


def _install(game: Game, upstream: Upstream, data: bytes, source: object) -> Installed:
    try:
        content = _imported(game, upstream, decode(data, source)[0])
    except DeckcheckError as error:
        raise error.at(source) from None
    _require_whole(game, upstream, len(content), source)
    digest = hashlib.sha256(data).hexdigest()
    write_installed(game.id, upstream.id, content, digest)
    reload_store()
    return Installed(upstream, len(content), digest == upstream.sha256)


def _require_whole(game: Game, upstream: Upstream, size: int, source: object) -> None:
    """A short list would pass for a complete one, and could give its cards other ids."""
    if size < upstream.cards:
        holds = f"it holds {size:,} {upstream.holds}"
        raise DeckcheckError(f"{holds}, but the {game.name} list has {upstream.cards:,}; is it cut off?", source)
