"""An event's folder. A later run replaces the files that its record lists, and no others."""

from __future__ import annotations

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path

from deckcheck.checking.folders import EDITED, EVENT_DECKS, EVENT_MESSAGES, EVENT_PAGES, EVENT_RECORD
from deckcheck.errors import DeckcheckError
from deckcheck.event.judge_event import Event
from deckcheck.event.output import pages
from deckcheck.event.output.last_run import RunRecord, changes_in_words, digest_of, history_of, read_record
from deckcheck.event.output.pages import DeskRow
from deckcheck.event.output.replies import message_for
from deckcheck.event.sources.senders import player_key
from deckcheck.files.inputs import cause_of
from deckcheck.files.locking import locked
from deckcheck.files.saving import draft_of, replace
from deckcheck.language import tr, trn
from deckcheck.pages.sheet import SheetDetails
from deckcheck.phrases import listing

_RESERVED_ON_WINDOWS = re.compile(r"(?i)con|prn|aux|nul|(?:com|lpt)[\d¹²³]")
_LONGEST_NAME = 50
_PUBLIC_PAGE = "field.html"


def write_event(folder: Path, event: Event, details: SheetDetails, *, publish: bool) -> list[str]:
    """Write the folder, and return the warnings. The public page is there only after a run that asks to `publish`."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with locked(folder / EVENT_RECORD):
            return _Run(folder, event, details, publish).write()
    except OSError as error:
        path = error.filename2 or error.filename or folder
        raise DeckcheckError(tr("cannot write it: {error}", error=cause_of(error, path)), path) from None


class _Run:
    def __init__(self, folder: Path, event: Event, details: SheetDetails, publish: bool) -> None:
        self._folder, self._event, self._details, self._publish = folder, event, details, publish
        self._last = read_record(folder)
        self._warnings: list[str] = []
        self._histories = {
            player_key(player.name): history_of(player, self._last.players.get(player_key(player.name)))
            for player in event.players
        }
        self._rows = list(self._desk_rows(self._may_write_decks()))

    def write(self) -> list[str]:
        players_files = (name for row in self._rows for name in (row.message_file, *row.deck_files) if name)
        files = [*(name for name in EVENT_PAGES if self._publish or name != _PUBLIC_PAGE), *players_files]
        self._require_replaceable(files)
        outdated = sorted(set(self._last.files).difference(files))
        kept = self._kept([name for name in outdated if name != _PUBLIC_PAGE])
        self._set_edited_files_aside(set(self._last.files).difference(kept))
        # First the names of both runs, so that one that is cut off leaves nothing unlisted.
        replace(self._folder / EVENT_RECORD, self._last._replace(files=sorted({*self._last.files, *files})).data)
        for name in set(outdated).difference(kept):
            (self._folder / name).unlink(missing_ok=True)
        digests = {name: self._last.digests[name] for name in kept if name in self._last.digests}
        digests |= {name: self._write(name, pieces) for name, pieces in self._contents()}
        histories = self._last.players | self._histories if self._event.may_lack_players else self._histories
        replace(self._folder / EVENT_RECORD, RunRecord([*files, *kept], histories, digests).data)
        return self._warnings

    def _may_write_decks(self) -> bool:
        """A folder of that name may hold the players' own files."""
        decks = self._folder / EVENT_DECKS
        is_ours = any(name.startswith(f"{EVENT_DECKS}/") for name in self._last.files)
        if not decks.is_symlink() and (is_ours or not decks.exists() or (decks.is_dir() and not os.listdir(decks))):
            return True
        self._warnings.append(tr("{path} is not deckcheck's own, so the decks as judged were not written", path=decks))
        return False

    def _desk_rows(self, with_decks: bool) -> Iterator[DeskRow]:
        stems, deck_stems = _Stems(), _Stems()
        own_stems = [stems.new(player.name) for player in self._event.players]
        deck_stems.reserve(own_stems)
        for player, stem in zip(self._event.players, own_stems, strict=True):
            names = [stem, *(deck_stems.new(stem) for _ in player.decks[1:])]
            deck_files = [
                f"{EVENT_DECKS}/{name}.txt" if report.document and with_decks else ""
                for name, report in zip(names, player.decks, strict=False)
            ]
            changes = changes_in_words(player, self._histories[player_key(player.name)])
            yield DeskRow(player, changes, f"{EVENT_MESSAGES}/{stem}.txt", deck_files)

    def _contents(self) -> Iterator[tuple[str, Iterable[str]]]:
        event, rows, details = self._event, self._rows, self._details
        yield "desk.html", pages.desk_page(event, rows, details)
        yield "desk.csv", [pages.desk_csv(event, rows)]
        yield "sheets.html", pages.sheets_page(event, details)
        if self._publish:
            yield _PUBLIC_PAGE, pages.field_page(event, details)
        for player, _, message_file, deck_files in rows:
            yield message_file, [message_for(player)]
            for name, report in zip(deck_files, player.decks, strict=True):
                if name and report.document:
                    yield name, [pages.deck_text(player, report, report.document)]

    def _write(self, name: str, pieces: Iterable[str]) -> str:
        """Write it piecemeal, as a page may be large, and return its digest. A link is replaced, not followed."""
        path, newline = self._folder / name, "" if name.endswith(".csv") else None
        path.parent.mkdir(exist_ok=True)
        with draft_of(path) as draft, open(draft, "x", encoding="utf-8", errors="replace", newline=newline) as stream:
            stream.writelines(pieces)
        return digest_of(path)

    def _require_replaceable(self, names: Iterable[str]) -> None:
        """Raises if any of the files is there already, and was not written by an earlier run."""
        ours = {name.casefold() for name in self._last.files}
        others = [name for name in names if name.casefold() not in ours and os.path.lexists(self._folder / name)]
        if (self._folder / EVENT_MESSAGES).is_symlink():
            others.append(EVENT_MESSAGES)
        if others:
            cause = tr(
                "nothing was written: it holds {others} already, and not from deckcheck; choose another folder",
                others=listing(others),
            )
            raise DeckcheckError(cause, self._folder)

    def _kept(self, outdated: list[str]) -> list[str]:
        """Files of players who seem to be gone stay while they may be in something that could not be read."""
        if (self._folder / EVENT_DECKS).is_symlink():
            return [name for name in outdated if self._event.may_lack_players or name.startswith(EVENT_DECKS)]
        if not outdated or not self._event.may_lack_players:
            return []
        self._warnings.append(
            trn(
                "{count} file of an earlier run was kept, since something could not be read: {names}",
                "{count} files of an earlier run were kept, since something could not be read: {names}",
                len(outdated),
                names=listing(outdated, most=3),
            )
        )
        return outdated

    def _set_edited_files_aside(self, names: Iterable[str]) -> None:
        for name in sorted(names):
            path = self._folder / name
            if self._last.was_edited(self._folder, name):
                others = (Path(f"{path}{f'.{number}' if number > 1 else ''}{EDITED}") for number in count(1))
                free = next(other for other in others if not os.path.lexists(other))
                path.rename(free)
                self._warnings.append(
                    tr("someone had changed {path}; that is kept as {name}", path=path, name=free.name)
                )


class _Stems:
    """Names for files: letters, digits, spaces and dashes, and no two alike even apart from case."""

    def __init__(self) -> None:
        self._taken: set[str] = set()
        self._copies: Counter[str] = Counter()

    def reserve(self, stems: Iterable[str]) -> None:
        self._taken.update(stem.casefold() for stem in stems)

    def new(self, text: str) -> str:
        stem = re.sub(r"[^\w -]+", "_", unicodedata.normalize("NFKC", text))[:_LONGEST_NAME].strip(" -") or "_"
        if _RESERVED_ON_WINDOWS.fullmatch(stem):
            stem += "_"
        name = stem
        while name.casefold() in self._taken:
            self._copies[stem.casefold()] += 1
            name = f"{stem}-{self._copies[stem.casefold()] + 1}"
        self.reserve([name])
        return name
