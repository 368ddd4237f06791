"""The files that hold installed lists: a header line, then the cards or the names, both JSON."""

from __future__ import annotations

import os
import zlib
from pathlib import Path
from typing import Any

from pydantic_core import from_json

from deckcheck.cards.game import CARD_LIST
from deckcheck.errors import DeckcheckError
from deckcheck.files.inputs import read_bytes
from deckcheck.files.locations import data_folder
from deckcheck.language import tr

VERSION = 1


def installed_path(game_id: str, list_id: str = CARD_LIST) -> Path:
    name = "installed.jsonl" if list_id == CARD_LIST else f"names-{list_id}.jsonl"
    return data_folder() / "catalogs" / game_id / name


def is_installed(game_id: str, list_id: str = CARD_LIST) -> bool:
    return os.path.exists(installed_path(game_id, list_id))


def read_installed(game_id: str, list_id: str = CARD_LIST) -> Any:
    path = installed_path(game_id, list_id)
    first_line, _, body = read_bytes(path, megabytes=100).partition(b"\n")
    try:
        header = from_json(first_line)
        if header["version"] > VERSION:
            raise DeckcheckError(
                tr("this catalog was installed by a newer deckcheck; upgrade, or install it again"), path
            )
        if header["crc32"] == zlib.crc32(body) and header["game"] == game_id:
            return from_json(body)
    except (ValueError, TypeError, KeyError):
        pass
    raise DeckcheckError(
        tr("the installed catalog is damaged; run `deckcheck catalog update {game}`", game=game_id), path
    )
