"""What the last run of an event wrote into its folder."""

from __future__ import annotations

import hashlib
import json
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from deckcheck.checking.folders import EVENT_DECKS, EVENT_MESSAGES, EVENT_PAGES, EVENT_RECORD
from deckcheck.errors import DeckcheckError
from deckcheck.event.output.deck_history import History
from deckcheck.files.reading import read_bytes
from deckcheck.language import tr

_PLAYERS_FILE = re.compile(rf"(?:{EVENT_MESSAGES}|{EVENT_DECKS})/[\w -]+\.txt")
_DIGITS, _SECONDS_TO_COPY = 16, 1


class RunRecord(NamedTuple):
    """Its files, each player's cards, and what each file held. A record of release 0.2 has no `digests`."""

    files: list[str]
    players: dict[str, History]
    digests: dict[str, str]

    @property
    def data(self) -> bytes:
        return json.dumps({"version": 1, **self._asdict()}).encode()

    def was_edited(self, folder: Path, name: str) -> bool:
        """By its digest; or else by its time, since the record is written last."""
        path = folder / name
        if path.is_symlink() or not path.is_file():
            return False
        if name in self.digests:
            return digest_of(path) != self.digests[name]
        return path.stat().st_mtime > (folder / EVENT_RECORD).stat().st_mtime + _SECONDS_TO_COPY


def digest_of(path: Path) -> str:
    with open(path, "rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()[:_DIGITS]


def read_record(folder: Path) -> RunRecord:
    path = folder / EVENT_RECORD
    if not os.path.lexists(path):
        return RunRecord([], {}, {})
    with suppress(ValueError, TypeError, KeyError, AttributeError, RecursionError):
        data = json.loads(read_bytes(path, megabytes=200))
        players = {
            name: History(_counts(now), None if before is None else _counts(before))
            for name, (now, before) in data["players"].items()
        }
        files = [name for name in data["files"] if name in EVENT_PAGES or _PLAYERS_FILE.fullmatch(name)]
        return RunRecord(files, players, dict(data.get("digests", {})))
    raise DeckcheckError(tr("this record of the last run is damaged; choose another folder"), path)


def _counts(cards: dict[str, int]) -> dict[str, int]:
    return {name: int(copies) for name, copies in cards.items()}
