"""The file that holds an installed card list: a header line, then the cards, both JSON."""

from __future__ import annotations

import json
import zlib
from pathlib import Path

from deckcheck.cards.card import CardData
from deckcheck.files.folders import data_folder
from deckcheck.files.saving import save
from deckcheck.files.text import read_bytes
from deckcheck.findings import DeckcheckError

VERSION = 1


def installed_path(game_id: str) -> Path:
    return data_folder() / "catalogs" / game_id / "installed.jsonl"


def write_installed(game_id: str, cards: list[CardData], source_sha256: str) -> None:
    body = json.dumps(cards, separators=(",", ":")).encode()
    header = {"version": VERSION, "game": game_id, "source_sha256": source_sha256, "crc32": zlib.crc32(body)}
    path = installed_path(game_id)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        save(path, json.dumps(header).encode() + b"\n" + body, overwrite=True)
    except (OSError, DeckcheckError) as error:
        cause = error.cause if isinstance(error, DeckcheckError) else error.strerror
        advice = "make the data folder writable, or set DECKCHECK_HOME to another"
        raise DeckcheckError(f"cannot install the catalog ({cause}); {advice}", path) from None


def read_installed(game_id: str) -> list[CardData]:
    path = installed_path(game_id)
    first_line, _, body = read_bytes(path, megabytes=100).partition(b"\n")
    try:
        header = json.loads(first_line)
        if header["version"] > VERSION:
            raise DeckcheckError("this catalog was installed by a newer deckcheck; upgrade, or install it again", path)
        if header["crc32"] == zlib.crc32(body) and header["game"] == game_id:
            cards: list[CardData] = json.loads(body)
            return cards
    except (ValueError, TypeError, KeyError, RecursionError):
        pass
    raise DeckcheckError(f"the installed catalog is damaged; run `deckcheck catalog update {game_id}`", path)
