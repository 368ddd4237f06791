"""Judging an event: every piece goes to its player, and each player gets a verdict or a question."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from deckcheck.checking.batch import BatchChecker, gc_paused
from deckcheck.checking.folders import Failed, Skipped
from deckcheck.event import wording
from deckcheck.event.cutting import pieces_of
from deckcheck.event.deadline import Deadline
from deckcheck.event.entries import Entry
from deckcheck.event.filing import Filing
from deckcheck.event.outcome import Event, Fate, Status
from deckcheck.event.owners import Owners
from deckcheck.event.pieces import Piece, short_id
from deckcheck.event.player_judge import PlayerFile, PlayerJudge
from deckcheck.event.players import Lookalike, Player
from deckcheck.event.precedence import SentList, unsettled_pair
from deckcheck.event.rulings import Rulings
from deckcheck.event.senders import player_key
from deckcheck.language import tr

_MOST_LISTS_COMPARED = 20


class EventSettings(NamedTuple):
    """What the organiser has set for the event, beside its format."""

    roster: Sequence[str] = ()
    deadline: Deadline | None = None


class EventJudge:
    """All that was sent, read once. It can be judged again after each ruling."""

    def __init__(
        self,
        checker: BatchChecker,
        found: Sequence[Entry | Skipped | Failed],
        settings: EventSettings,
        advance: Callable[[int], None] = lambda _: None,
    ) -> None:
        def counted() -> Iterable[Entry]:
            for item in found:
                advance(1)
                if isinstance(item, Entry):
                    yield item

        with gc_paused():
            cut = list(pieces_of(checker, counted()))
        self._settings = settings
        self._pieces = [item for item in cut if isinstance(item, Piece)]
        self._skipped = [item for item in (*found, *cut) if isinstance(item, Skipped)]
        self._failed = [Skipped(item.path, item.error.cause) for item in found if isinstance(item, Failed)]
        self.player_judge = PlayerJudge(checker, self._pieces)

    def judge(self, rulings: Rulings) -> Event:
        event = Event(skipped=list(self._skipped), failed=self._failed)
        owners = Owners(self._pieces, rulings, self._settings.roster)
        with gc_paused():
            filing = Filing(self._pieces, owners, rulings, self.player_judge)
            files = filing.files
            staying = {key: each for key, each in files.items() if not rulings.of_player(each.name).withdrawn}
            players = {
                key: self.player_judge.player(each, owners, rulings, event.warnings) for key, each in staying.items()
            }
        _ask_about_lookalikes(players, owners)
        event.players = sorted(players.values(), key=lambda player: _in_natural_order(player.name))
        event.withdrawn = [file.name for key, file in files.items() if key not in staying]
        for piece in filing.strays:
            if not piece.is_trimming:
                is_talk = piece.entry.channel != "file" and not piece.is_meant_as_list
                (event.small_talk if is_talk else event.skipped).append(Skipped(piece.source, _why_skipped(piece)))
        event.entries = self._fates(files, players, owners, rulings)
        self._apply_settings(event, files, rulings)
        known = {*files, *map(player_key, self._settings.roster)}
        event.warnings += rulings.unmatched({piece.id for piece in self._pieces}, known)
        return event

    def _fates(
        self, files: dict[str, PlayerFile], players: dict[str, Player], owners: Owners, rulings: Rulings
    ) -> list[Fate]:
        found: dict[Piece, tuple[Status, str]] = {}
        for key, file in files.items():
            statuses = _statuses(players[key]) if key in players else {}
            otherwise: Status = "message" if key in players else "ignored"
            for piece in file.pieces:
                found[piece] = (statuses.get(piece, otherwise), file.name)
        for player in players.values():
            for piece in (message.piece for message in player.messages if message.is_question):
                found[piece] = ("open", found[piece][1])
        fates = []
        for piece in self._pieces:
            status, name = found.get(piece, ("skipped", ""))
            if rulings.of_entry(piece.id).ignore:
                status, name = "ignored", owners.likely_name(piece)
            if not piece.is_trimming or status in ("open", "ignored"):
                fates.append(Fate(piece.id, piece.source, status, name, piece.entry.time))
        return fates + [Fate(short_id(*item), item.path, "skipped") for item in (*self._failed, *self._skipped)]

    def _apply_settings(self, event: Event, files: dict[str, PlayerFile], rulings: Rulings) -> None:
        roster, deadline = self._settings
        listed = {player_key(name): name for name in roster}
        event.missing = [
            name for key, name in listed.items() if key not in files and not rulings.of_player(name).withdrawn
        ]
        timeless = 0
        for player in event.players:
            if roster and player_key(player.name) not in listed:
                player.findings.append(wording.not_on_the_roster())
            if deadline:
                asked = [message.piece for message in player.messages if message.is_question]
                pieces = [*(sent.piece for sent in player.lists), *asked, *player.amended_by]
                entries = {piece.entry.source: piece.entry for piece in pieces}.values()
                player.findings += filter(None, (deadline.finding_for(entry.time) for entry in entries))
                timeless += not all(entry.time and entry.time.moments for entry in entries)
        if timeless:
            event.warnings.append(wording.no_time_for_the_deadline(timeless))


def _ask_about_lookalikes(players: dict[str, Player], owners: Owners) -> None:
    """Related lists under two names: from one address, under names that differ by a word, or sent under one name."""
    for key, player in players.items():
        lists = _latest_first(player)
        for other in filter(None, map(players.get, owners.may_be_the_same_as(key, [sent.piece for sent in lists]))):
            if pair := unsettled_pair(lists, _latest_first(other)):
                player.lookalikes.append(Lookalike(pair[0], other, pair[1]))
                player.findings.append(wording.may_be_the_same_person(other.name, *pair))


def _latest_first(player: Player) -> list[SentList]:
    return [*player.replaced, *player.lists][::-1][:_MOST_LISTS_COMPARED]


def _statuses(player: Player) -> dict[Piece, Status]:
    statuses: dict[Piece, Status] = {sent.piece: "replaced" for sent in player.replaced}
    for sent in player.lists:
        statuses[sent.piece] = "counts" if player.knows_what_counts and not sent.report.error else "open"
    return statuses


def _why_skipped(piece: Piece) -> str:
    if piece.error and (piece.is_meant_as_list or piece.entry.channel == "file"):
        return piece.error.cause
    return tr("a message of {name} with no deck list", name=piece.entry.sender.name or "?")


def _in_natural_order(name: str) -> list[str]:
    unaccented = unicodedata.normalize("NFKD", name.casefold())
    return [part.zfill(12) if part.isdigit() else part for part in re.split(r"([0-9]+)", unaccented)]
