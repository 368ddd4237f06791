"""Judging an event: every piece goes to its player, and each player gets a verdict or a doubt."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from deckcheck.checking.batch import BatchChecker, gc_paused
from deckcheck.checking.folders import Failed, Skipped
from deckcheck.checking.wording.summary import player_count
from deckcheck.event.players import player_findings
from deckcheck.event.players.assign_players import Assignment
from deckcheck.event.players.deadline import Deadline
from deckcheck.event.players.namesakes import doubt_namesakes
from deckcheck.event.players.player import Player
from deckcheck.event.players.player_verdict import PlayerJudge, ReportCache
from deckcheck.event.rulings.former_ids import restore_ids, with_ruled_lists_joined
from deckcheck.event.rulings.rulings_file import PlayerRuling, Rulings
from deckcheck.event.sources.entries import Entry
from deckcheck.event.sources.pieces import Piece, pieces_of, short_id
from deckcheck.event.sources.senders import player_key
from deckcheck.event.sources.timestamps import Stamp
from deckcheck.event.sources.vocabulary import is_yes
from deckcheck.findings import Verdict, worst
from deckcheck.language import tr
from deckcheck.rules.loading import FormatChoice

Status = Literal["counts", "replaced", "message", "open", "ignored", "skipped"]


class EventSettings(NamedTuple):
    """What the organiser has set beside the format. If it `needs_consent`, only those who say yes are published."""

    roster: Sequence[str] = ()
    deadline: Deadline | None = None
    needs_consent: bool = False


class Fate(NamedTuple):
    """What became of one list, message or file."""

    id: str
    source: str
    status: Status
    player: str = ""
    time: Stamp | None = None

    def to_json(self) -> dict[str, object]:
        return self._asdict() | {"player": self.player or None, "time": self.time and self.time.iso}


class Stranger(NamedTuple):
    """Somebody who wrote, but sent no list."""

    name: str
    pieces: list[Piece]


@dataclass
class Event:
    """`failed` are the forms and folders that could not be read. `missing` are on the roster, and have sent no list."""

    has_a_roster: bool = False
    players: list[Player] = field(default_factory=list)
    strangers: list[Stranger] = field(default_factory=list)
    entries: list[Fate] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    failed: list[Skipped] = field(default_factory=list)
    withdrawn: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def is_empty(self) -> bool:
        return not self.missing and not self.strangers and all(entry.status == "skipped" for entry in self.entries)

    @property
    def may_lack_players(self) -> bool:
        """Whether something could not be read, which may hold any number of them."""
        lists = (sent for player in self.players for sent in player.lists)
        return bool(self.failed) or any(sent.entry.channel != "form" and sent.report.error for sent in lists)

    @property
    def lacks_lists(self) -> bool:
        """Whether somebody without a list may be a player. A roster tells who is one."""
        return bool(self.missing if self.has_a_roster else self.strangers)

    @property
    def verdict(self) -> Verdict:
        verdicts = [player.verdict for player in self.players]
        return worst(
            [*verdicts, "unreadable" if self.failed else "legal", "unverified" if self.lacks_lists else "legal"]
        )

    @property
    def published(self) -> list[Player]:
        return [player for player in self.players if player.verdict == "legal" and player.is_published]

    @property
    def strangers_messages(self) -> list[Skipped]:
        return [
            Skipped(piece.source, tr("a message of {name} with no deck list", name=name))
            for name, pieces in self.strangers
            for piece in pieces
            if not piece.is_incidental
        ]

    def to_json(self) -> dict[str, object]:
        return {
            "players": [player.to_json() for player in self.players],
            "skipped": [item._asdict() for item in (*self.failed, *self.skipped, *self.strangers_messages)],
            "entries": [entry.to_json() for entry in self.entries],
            "without_list": [stranger.name for stranger in self.strangers],
            "missing": self.missing,
            "warnings": self.warnings,
        }


class EventJudge:
    """All that was sent, read once. It can be judged again after each ruling."""

    def __init__(
        self,
        checker: BatchChecker,
        found: Sequence[Entry | Skipped | Failed],
        settings: EventSettings,
        stored: Rulings,
        advance: Callable[[int], None] = lambda _: None,
    ) -> None:
        def counted(entries: Iterable[Entry]) -> Iterator[Entry]:
            for entry in entries:
                advance(1)
                yield entry

        # An entry never chooses the rules that judge it.
        self.checker = BatchChecker(checker.game, checker.format or FormatChoice(""))
        self._settings = settings
        entries = [item for item in found if isinstance(item, Entry)]
        cut, unmatched = self._cut(counted(entries), stored)
        if len(joined := with_ruled_lists_joined(entries, unmatched)) < len(entries):
            cut, _ = self._cut(joined, stored)
        self._pieces = [item for item in cut if isinstance(item, Piece)]
        self._skipped = [item for item in (*found, *cut) if isinstance(item, Skipped)]
        self._failed = [Skipped(item.path, item.error.cause) for item in found if isinstance(item, Failed)]
        self._reports: ReportCache = {}

    def judge(self, rulings: Rulings) -> Event:
        roster = self._settings.roster
        event = Event(bool(roster), skipped=self._skipped, failed=self._failed)
        with gc_paused():
            assignment = Assignment(self._pieces, rulings, roster)
            players = self._players(event, assignment, rulings)
        doubt_namesakes(players, assignment)
        _doubt_other_games(players.values())
        event.players = sorted(players.values(), key=lambda player: _in_natural_order(player.name))
        event.strangers = _strangers(assignment, rulings)
        self._apply_roster(event, assignment, rulings)
        if self._settings.deadline and (timeless := sum(map(_has_no_time, event.players))):
            count = player_count(timeless)
            event.warnings.append(
                tr("the deadline cannot be checked for {players}: no date came with the entry", players=count)
            )
        event.entries = self._fates(event, assignment, rulings)
        senders = (piece.entry.sender.name for piece in self._pieces)
        names = {*assignment.names, *map(player_key, (*roster, *senders))}
        event.warnings += rulings.unmatched({piece.id for piece in self._pieces}, names)
        return event

    def _cut(self, entries: Iterable[Entry], stored: Rulings) -> tuple[list[Piece | Skipped], set[str]]:
        """The pieces, and the ids of the stored rulings that none of them has."""
        with gc_paused():
            cut = list(pieces_of(self.checker, entries))
        return cut, restore_ids([item for item in cut if isinstance(item, Piece)], stored.ids)

    def _players(self, event: Event, assignment: Assignment, rulings: Rulings) -> dict[str, Player]:
        """Those who have not withdrawn, or who have written again since."""
        judge = PlayerJudge(self.checker, assignment, rulings, self._settings.deadline, self._reports)
        players = {}
        for key, pieces in assignment.pieces.items():
            ruling = _ruling_on_player(key, assignment, rulings)
            seen = set(ruling.seen)
            news = [piece for piece in pieces if piece.id not in seen and not rulings.of_entry(piece.id).deals_with_it]
            if ruling.withdrawn and not (seen and news):
                event.withdrawn.append(assignment.names[key])
                continue
            player = players[key] = judge.player(key)
            player.is_published = self._has_agreed(pieces) if ruling.publish is None else ruling.publish
            if ruling.withdrawn:
                player.had_withdrawn = True
                player.doubt(player_findings.had_withdrawn(), *news)
        event.warnings += judge.warnings
        return players

    def _has_agreed(self, pieces: Sequence[Piece]) -> bool:
        answers = [piece.entry.consent for piece in pieces if piece.entry.consent is not None]
        return not self._settings.needs_consent or (bool(answers) and all(map(is_yes, answers)))

    def _apply_roster(self, event: Event, assignment: Assignment, rulings: Rulings) -> None:
        listed = {player_key(name): name for name in self._settings.roster}
        for key, name in listed.items():
            if key not in assignment.names:
                (event.withdrawn if rulings.of_player(name).withdrawn else event.missing).append(name)
        for player in event.players:
            if listed and player.key not in listed:
                player.remarks.append(player_findings.not_on_the_roster())

    def _fates(self, event: Event, assignment: Assignment, rulings: Rulings) -> list[Fate]:
        owners = {piece: assignment.names[key] for key, pieces in assignment.pieces.items() for piece in pieces}
        statuses: dict[Piece, Status] = dict.fromkeys(owners, "ignored")
        for player in event.players:
            statuses |= dict.fromkeys(player.pieces, "message")
            statuses |= {sent.piece: "replaced" for sent in player.replaced}
            for sent in player.lists:
                statuses[sent.piece] = "counts" if player.knows_what_counts and not sent.report.error else "open"
        for player in event.players:
            statuses |= dict.fromkeys(player.open_pieces, "open")
        for stranger in event.strangers:
            statuses |= dict.fromkeys(stranger.pieces, "skipped" if event.has_a_roster else "open")
        fates = []
        for piece in self._pieces:
            status = "ignored" if rulings.of_entry(piece.id).is_set_aside else statuses.get(piece, "ignored")
            if not piece.is_incidental or piece.id in rulings.ids or (status == "open" and piece.kind == "quotation"):
                name = owners.get(piece) or (assignment.stated_name(piece) if status == "ignored" else "")
                fates.append(Fate(piece.id, piece.source, status, name, piece.entry.time))
        return fates + [Fate(short_id(*item), item.path, "skipped") for item in (*self._failed, *self._skipped)]


def _ruling_on_player(key: str, assignment: Assignment, rulings: Rulings) -> PlayerRuling:
    """The one under their name, or else under their file's. A wish not to be published follows any new name."""
    pieces = assignment.pieces[key]
    files = (piece.entry.sender.name for piece in pieces if piece.entry.file and piece.name_line)
    ruling = rulings.of_player(key, *(name for name in files if player_key(name) not in assignment.names))
    former_names = (name for name in assignment.renamed.get(key, ()) if name not in assignment.names)
    if ruling.publish is None and any(rulings.of_player(name).publish is False for name in former_names):
        return ruling.model_copy(update={"publish": False})
    return ruling


def _strangers(assignment: Assignment, rulings: Rulings) -> list[Stranger]:
    """Those with a message that the judge has not dealt with. A row whose list is ignored is dealt with."""
    strays = assignment.strays
    ruled = {piece.entry for piece in strays if not piece.is_incidental and rulings.of_entry(piece.id).deals_with_it}
    strangers: dict[str, Stranger] = {}
    for piece in sorted(strays, key=lambda piece: piece.entry.rough_order):
        addresses = [address.written for address in sorted(piece.entry.sender.addresses)]
        name = assignment.stated_name(piece) or next(iter(addresses), "?")
        if piece.entry not in ruled and not rulings.of_player(name).withdrawn:
            strangers.setdefault(player_key(name), Stranger(name, [])).pieces.append(piece)
    return list(strangers.values())


def _doubt_other_games(players: Iterable[Player]) -> None:
    """One format judges everybody, so a deck of another game than most is not simply legal."""
    decks = [
        (player, sent, sent.report.format.game) for player in players for sent in player.lists if sent.report.format
    ]
    games = Counter(game.id for _, _, game in decks)
    for player, sent, game in decks:
        is_the_commonest = all(count < games[game.id] for other, count in games.items() if other != game.id)
        if not is_the_commonest and not sent.ruling.seen:
            player.doubt(player_findings.of_another_game(game), sent.piece)


def _has_no_time(player: Player) -> bool:
    has_a_row = any(piece.entry.channel == "form" and piece.entry.time for piece in player.pieces)
    return any(
        not sent.entry.time and not (has_a_row and sent.entry.file and sent.entry.file.is_upload)
        for sent in player.lists
    )


def _in_natural_order(name: str) -> list[str]:
    unaccented = unicodedata.normalize("NFKD", name.casefold())
    return [part.zfill(12) if part.isdigit() else part for part in re.split(r"([0-9]+)", unaccented)]
