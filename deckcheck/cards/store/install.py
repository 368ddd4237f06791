"""Installing one of a game's lists, from a file or from its pinned address."""

from __future__ import annotations

import hashlib
import json
import zlib
from collections.abc import Sequence, Sized
from pathlib import Path
from typing import NamedTuple

from deckcheck.cards.card import as_tuple
from deckcheck.cards.game import Game, NameList, Upstream
from deckcheck.cards.store.card_files import completed
from deckcheck.cards.store.card_sheet import has_header
from deckcheck.cards.store.importers import CARD_IMPORTERS, NAME_IMPORTERS, NameImporter
from deckcheck.cards.store.installed import VERSION, installed_path
from deckcheck.cards.store.loading import reload_store
from deckcheck.cards.store.own_cards import Added, add_from_sheet
from deckcheck.cards.store.records import CardData
from deckcheck.errors import DeckcheckError
from deckcheck.files.download import Progress, download
from deckcheck.files.encodings import decode
from deckcheck.files.inputs import MAX_LIST_MEGABYTES, read_bytes
from deckcheck.files.locking import locked
from deckcheck.files.saving import replace
from deckcheck.files.toml import TomlFile

_UNKNOWN_IMPORTER = "unknown importer {word}"


class Installed(NamedTuple):
    """`size` is the number of cards, or of the card numbers and names that a list of names covers."""

    upstream: Upstream
    size: int
    is_pinned: bool


def lists_of(game: Game) -> list[Upstream]:
    if not game.lists:
        raise DeckcheckError(
            f"{game.name} has no list to download; add cards with `deckcheck catalog import {game.id} cards.csv`"
        )
    return game.lists


def import_file(game: Game, path: Path) -> Installed | Added:
    """Install the file. Its content tells whether it is one of the game's lists or a sheet of the user's cards."""
    data = read_bytes(path, MAX_LIST_MEGABYTES, may_be_a_pipe=True)
    text = decode(data, path)[0]
    for name_list in game.name_lists:
        if _name_importer(game, name_list).recognises(text):
            return _install(game, name_list, data, text, path)
    if not game.lists or has_header(text) or path.suffix.lower() in (".csv", ".tsv"):
        return add_from_sheet(game, text, path)
    return _install(game, game.lists[0], data, text, path)


def update_list(
    game: Game, wanted: Sequence[Upstream], url: str, timeout: float = 120, progress: Progress = lambda *_: None
) -> Installed:
    """Download and install one of the `wanted` lists. `url` may be a mirror, but the bytes must be those pinned."""
    try:
        data = download(url, timeout, progress)
        digest = hashlib.sha256(data).hexdigest()
        upstream = next((known for known in wanted if known.sha256 == digest), None)
        if not upstream:
            raise DeckcheckError(f"its sha256 is {digest}, not {wanted[0].sha256}")
    except DeckcheckError as error:
        raise DeckcheckError(
            f"the download of {url} failed: {error}. The {game.name} {wanted[0].holds} are unchanged.\n"
            f"To install by hand, save {wanted[0].url} and run `deckcheck catalog import {game.id} FILE`."
        ) from None
    return _install(game, upstream, data, decode(data, url)[0], url)


def _name_importer(game: Game, name_list: NameList) -> NameImporter:
    if name_list.importer not in NAME_IMPORTERS:
        key = ("name_lists", game.name_lists.index(name_list), "importer")
        raise game.file.unknown_error(_UNKNOWN_IMPORTER, name_list.importer, NAME_IMPORTERS, *key)
    return NAME_IMPORTERS[name_list.importer]


def _imported(game: Game, upstream: Upstream, text: str) -> Sized:
    corrections_path = Path(game.file.path).with_name("corrections.toml")
    corrections = TomlFile.read(corrections_path).data if corrections_path.exists() else {}
    if isinstance(upstream, NameList):
        return _name_importer(game, upstream).read(text, corrections)
    if upstream.importer not in CARD_IMPORTERS:
        raise game.file.unknown_error(_UNKNOWN_IMPORTER, upstream.importer, CARD_IMPORTERS, "upstream", "importer")
    cards = CARD_IMPORTERS[upstream.importer](text, corrections)
    return [completed(_with_proper_values(card, game), game) for card in cards]


def _with_proper_values(card: CardData, game: Game) -> CardData:
    """The card with the list's misspelt values mended. They are aliases in game.toml, so filters may use them."""
    mended = card.copy()
    for name, field in game.own_fields.items():
        if field.aliases and field.type == "text" and name in card:
            values = list(dict.fromkeys(game.proper_value(name, str(value)) for value in as_tuple(card[name])))
            mended[name] = values[0] if len(values) == 1 else values
    return mended


def _install(game: Game, upstream: Upstream, data: bytes, text: str, source: object) -> Installed:
    try:
        content = _imported(game, upstream, text)
    except DeckcheckError as error:
        raise error.at(source) from None
    _require_whole(game, upstream, len(content), source)
    digest = hashlib.sha256(data).hexdigest()
    write_installed(game.id, upstream.id, content, digest)
    reload_store()
    return Installed(upstream, len(content), digest == upstream.sha256)


def _require_whole(game: Game, upstream: Upstream, size: int, source: object) -> None:
    """Refuse a short list. It would pass for a complete one, and could give its cards other ids."""
    if size < upstream.cards:
        holds = f"it holds {size:,} {upstream.holds}"
        raise DeckcheckError(f"{holds}, but the {game.name} list has {upstream.cards:,}; is it cut off?", source)


def write_installed(game_id: str, list_id: str, content: object, source_sha256: str) -> None:
    body = json.dumps(content, separators=(",", ":")).encode()
    header = {"version": VERSION, "game": game_id, "source_sha256": source_sha256, "crc32": zlib.crc32(body)}
    path = installed_path(game_id, list_id)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with locked(path):
            replace(path, json.dumps(header).encode() + b"\n" + body)
    except (OSError, DeckcheckError) as error:
        cause = error.cause if isinstance(error, DeckcheckError) else error.strerror
        advice = "make the data folder writable, or set DECKCHECK_HOME to another"
        raise DeckcheckError(f"cannot install the catalog ({cause}); {advice}", path) from None
