"""An event's folder. A record in it lists what was written, so that a later run replaces those files and no others."""

from __future__ import annotations

import json
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from deckcheck.checking.folders import EVENT_MESSAGES, EVENT_PAGES, EVENT_RECORD
from deckcheck.errors import DeckcheckError
from deckcheck.event import pages
from deckcheck.event.arrivals import player_key
from deckcheck.event.changes import History, changes_in_words, history_of
from deckcheck.event.players import Event, Player
from deckcheck.files.locking import locked
from deckcheck.files.reading import cause_of, read_bytes
from deckcheck.files.saving import draft_of, replace
from deckcheck.language import tr
from deckcheck.phrases import listing

_MESSAGE = re.compile(rf"{EVENT_MESSAGES}/[\w -]+\.txt")
_RESERVED_ON_WINDOWS = re.compile(r"(?i)con|prn|aux|nul|(?:com|lpt)[\d¹²³]")
_LONGEST_NAME = 50


class RunRecord(NamedTuple):
    """What the last run wrote: its files, and each player's cards."""

    files: list[str]
    players: dict[str, History]

    @property
    def data(self) -> bytes:
        return json.dumps({"version": 1, "files": self.files, "players": self.players}).encode()


def write_event(folder: Path, event: Event) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with locked(folder / EVENT_RECORD):
            _replace_last_run(folder, event)
    except OSError as error:
        path = error.filename2 or error.filename or folder
        raise DeckcheckError(tr("cannot write it: {error}", error=cause_of(error, path)), path) from None


def _replace_last_run(folder: Path, event: Event) -> None:
    messages = dict(zip(_message_names(event.players), event.players, strict=True))
    files = [*EVENT_PAGES, *messages]
    last = _last_record(folder / EVENT_RECORD)
    _require_replaceable(folder, files, last)
    (folder / EVENT_MESSAGES).mkdir(exist_ok=True)
    # First the names of both runs, so that one that is cut off leaves nothing unlisted.
    replace(folder / EVENT_RECORD, last._replace(files=sorted({*last.files, *files})).data)
    histories = {}
    for player in event.players:
        key = player_key(player.name)
        histories[key] = history_of(player, last.players.get(key))
    for name in set(last.files).difference(files):
        (folder / name).unlink(missing_ok=True)
    _write_all(folder, event, messages, list(histories.values()))
    replace(folder / EVENT_RECORD, RunRecord(files, histories).data)


def _write_all(folder: Path, event: Event, messages: dict[str, Player], histories: Sequence[History]) -> None:
    changes = list(map(changes_in_words, event.players, histories))
    _write(folder / "desk.html", pages.desk_page(event, changes))
    _write(folder / "desk.csv", [pages.desk_csv(event, changes)], newline="")
    _write(folder / "sheets.html", pages.sheets_page(event))
    _write(folder / "field.html", pages.field_page(event))
    for name, player in messages.items():
        _write(folder / name, [pages.message_for(player)])


def _write(path: Path, pieces: Iterable[str], newline: str | None = None) -> None:
    """Write the file a piece at a time, since a page may be large. A link in its place is replaced, not followed."""
    with draft_of(path) as draft, open(draft, "x", encoding="utf-8", errors="replace", newline=newline) as stream:
        stream.writelines(pieces)


def _message_names(players: Iterable[Player]) -> list[str]:
    """A file name for each player: letters, digits, spaces and dashes, and no two alike even apart from case."""
    names, taken = [], set()
    copies: Counter[str] = Counter()
    for player in players:
        stem = re.sub(r"[^\w -]+", "_", unicodedata.normalize("NFKC", player.name))[:_LONGEST_NAME].strip(" -") or "_"
        if _RESERVED_ON_WINDOWS.fullmatch(stem):
            stem += "_"
        name = stem
        while name.casefold() in taken:
            copies[stem.casefold()] += 1
            name = f"{stem}-{copies[stem.casefold()] + 1}"
        taken.add(name.casefold())
        names.append(f"{EVENT_MESSAGES}/{name}.txt")
    return names


def _last_record(path: Path) -> RunRecord:
    if not os.path.lexists(path):
        return RunRecord([], {})
    with suppress(ValueError, TypeError, KeyError, AttributeError, RecursionError):
        data = json.loads(read_bytes(path, megabytes=200))
        players = {
            name: History(_counts(now), None if before is None else _counts(before))
            for name, (now, before) in data["players"].items()
        }
        return RunRecord([name for name in data["files"] if name in EVENT_PAGES or _MESSAGE.fullmatch(name)], players)
    raise DeckcheckError(tr("this record of the last run is damaged; choose another folder"), path)


def _counts(cards: dict[str, int]) -> dict[str, int]:
    return {name: int(copies) for name, copies in cards.items()}


def _require_replaceable(folder: Path, names: Iterable[str], last: RunRecord) -> None:
    """Raises if any of the files is there already, and was not written by an earlier run."""
    written_before = {name.casefold() for name in last.files}
    others = [name for name in names if name.casefold() not in written_before and os.path.lexists(folder / name)]
    if (folder / EVENT_MESSAGES).is_symlink():
        others.append(EVENT_MESSAGES)
    if others:
        cause = tr(
            "nothing was written: it holds {others} already, and not from deckcheck; choose another folder",
            others=listing(others),
        )
        raise DeckcheckError(cause, folder)
