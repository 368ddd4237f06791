"""Installing a game's complete card list, from a file or from its pinned address."""

from __future__ import annotations

import hashlib
import time
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from deckcheck.cards.card_files import completed
from deckcheck.cards.game import Game
from deckcheck.cards.importers import IMPORTERS
from deckcheck.cards.installed import write_installed
from deckcheck.cards.store import reload_store
from deckcheck.files.text import MEGABYTE, decode, read_bytes
from deckcheck.files.toml import TomlFile
from deckcheck.findings import DeckcheckError

if TYPE_CHECKING:
    from deckcheck.cards.schema import UpstreamData

MAX_DOWNLOAD_MEGABYTES = 50


class Installed(NamedTuple):
    cards: int
    is_pinned_list: bool


def import_list(game: Game, path: Path) -> Installed:
    _upstream(game)
    return _install(game, read_bytes(path, MAX_DOWNLOAD_MEGABYTES), path)


def update_list(game: Game, url: str | None = None, timeout: float = 120) -> Installed:
    """`url` may name a mirror: the bytes must be the pinned ones all the same."""
    upstream = _upstream(game)
    url = url or upstream["url"]
    try:
        data = _download(url, timeout)
        if (found := hashlib.sha256(data).hexdigest()) != upstream["sha256"]:
            raise DeckcheckError(f"its sha256 is {found}, not {upstream['sha256']}")
    except DeckcheckError as error:
        raise DeckcheckError(
            f"the download of {url} failed: {error}. The {game.name} catalog is unchanged.\n"
            f"To install by hand, save {upstream['url']} and run `deckcheck catalog import {game.id} FILE`."
        ) from None
    return _install(game, data, url)


def _upstream(game: Game) -> UpstreamData:
    if "upstream" not in game.data:
        raise DeckcheckError(f"{game.name} has no list to install: its catalog is complete as it is")
    return game.data["upstream"]


def _install(game: Game, data: bytes, source: object) -> Installed:
    upstream = _upstream(game)
    if upstream["importer"] not in IMPORTERS:
        raise game.file.unknown("importer", upstream["importer"], IMPORTERS, "upstream", "importer")
    corrections_path = Path(game.file.path).with_name("corrections.toml")
    corrections = TomlFile.read(corrections_path).data if corrections_path.exists() else {}
    try:
        cards = IMPORTERS[upstream["importer"]](decode(data, source)[0], corrections)
    except DeckcheckError as error:
        raise error.at(source) from None
    # A short list would pass for a complete one, and could give its cards other ids.
    if len(cards) < upstream["cards"]:
        cause = f"it holds {len(cards):,} cards, but the {game.name} list has {upstream['cards']:,}; is it cut off?"
        raise DeckcheckError(cause, source)
    digest = hashlib.sha256(data).hexdigest()
    write_installed(game.id, [completed(card, game) for card in cards], digest)
    reload_store()
    return Installed(len(cards), digest == upstream["sha256"])


def _download(url: str, timeout: float) -> bytes:
    from http.client import HTTPException
    from urllib.error import HTTPError, URLError
    from urllib.request import urlopen

    if not url.startswith(("http://", "https://")):
        raise DeckcheckError("only http and https addresses can be downloaded")
    too_large = DeckcheckError(f"it is over the limit of {MAX_DOWNLOAD_MEGABYTES} MB")
    deadline = time.monotonic() + timeout
    data = bytearray()
    try:
        with urlopen(url, timeout=timeout) as reply:
            announced = int(reply.headers.get("Content-Length") or 0)
            if announced > MAX_DOWNLOAD_MEGABYTES * MEGABYTE:
                raise too_large
            while block := reply.read1(1 << 16):
                data += block
                if len(data) > MAX_DOWNLOAD_MEGABYTES * MEGABYTE:
                    raise too_large
                if time.monotonic() > deadline:
                    raise TimeoutError("timed out")
    except HTTPError as error:
        raise DeckcheckError(f"the server answered {error.code} {error.reason}") from None
    except (OSError, HTTPException, ValueError) as error:
        raise DeckcheckError(str(error.reason if isinstance(error, URLError) else error)) from None
    if len(data) < announced:
        raise DeckcheckError(f"the reply was cut off after {len(data):,} of {announced:,} bytes")
    return bytes(data)
