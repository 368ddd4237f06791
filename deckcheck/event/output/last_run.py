"""What the last run of an event wrote into its folder, and what each player's list has changed since."""

from __future__ import annotations

import hashlib
import json
import os
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from deckcheck.cards.catalog import Catalog
from deckcheck.checking.folders import EVENT_DECKS, EVENT_MESSAGES, EVENT_PAGES, EVENT_RECORD
from deckcheck.checking.report import Report
from deckcheck.checking.wording.terms import name_of
from deckcheck.deck.diff import changes_between
from deckcheck.errors import DeckcheckError
from deckcheck.event.players.player import Player
from deckcheck.files.inputs import read_bytes
from deckcheck.language import tr

# Copies by English name, or by what is written for an unknown card. A leader has a mark before its name.
Cards = dict[str, int]
_LEADS = "★"

_PLAYERS_FILE = re.compile(rf"(?:{EVENT_MESSAGES}|{EVENT_DECKS})/[\w -]+\.txt")
_DIGITS, _SECONDS_TO_COPY = 16, 1


class History(NamedTuple):
    """A player's cards as last seen, and as they were before they last changed."""

    now: Cards
    before: Cards | None = None


def history_of(player: Player, last_run: History | None) -> History:
    now = _cards(player.decks)
    if last_run and last_run.now != now and not player.replaced:
        return History(now, last_run.now)
    if player.replaced:
        return History(now, _cards(_before(player)))
    return History(now, last_run and last_run.before)


def changes_in_words(player: Player, history: History) -> list[str]:
    """Each change as a text such as `-2 Cain, Red Knight`. Empty for a first entry."""
    if history.before is None:
        return []
    catalog = next((report.document.catalog for report in player.decks if report.document), None)
    changes = changes_between(history.before, history.now)
    return [f"{change.difference:+} {_shown(catalog, change.name)}" for change in changes] or [tr("the same cards")]


def _shown(catalog: Catalog | None, name: str) -> str:
    """A stored name in the report's language, with the leader's sign if it has that."""
    card = catalog and catalog.named(name)
    if not (catalog and card):
        return name
    return _LEADS + name_of(catalog, card) if name.startswith(_LEADS) else name_of(catalog, card)


def _before(player: Player) -> list[Report]:
    """The player's decks before the last change. In a lineup, a replaced deck stands in for the one most like it."""
    decks = list(player.decks)
    free = set(range(len(decks)))
    for old in reversed([sent.report for sent in player.replaced[-len(decks) :]]):
        cards = Counter(_cards([old]))
        index = max(free, key=lambda candidate: (cards & Counter(_cards([decks[candidate]]))).total())
        decks[index] = old
        free.remove(index)
    return decks


def _cards(decks: Iterable[Report]) -> Cards:
    cards: Counter[str] = Counter()
    for report in decks:
        if report.document:
            for entry in report.document.deck.entries:
                cards[entry.card.name] += entry.copies
            cards.update(text for _, text in report.document.deck.unread)
        if report.leader:
            cards[report.leader.name] -= 1
            cards[_LEADS + report.leader.name] += 1
    return {name: copies for name, copies in cards.items() if copies}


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
