"""Whose each deck is, which entry counts, and each player's verdict."""

from __future__ import annotations

import re
import unicodedata
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import NamedTuple

from deckcheck.checking.batch import BatchChecker, gc_paused
from deckcheck.checking.folders import Failed, Skipped
from deckcheck.checking.lineup import check_lineup
from deckcheck.checking.report import Report
from deckcheck.decklists.filetypes.base import NotADeckError, OtherKindOfFileError
from deckcheck.errors import DeckcheckError
from deckcheck.event import wording
from deckcheck.event.arrivals import Arrival, player_key
from deckcheck.event.file_names import is_later
from deckcheck.event.judging import Judged, judge
from deckcheck.event.splitting import NEARLY_WHOLE
from deckcheck.findings import Finding, Verdict, verdict_of, worst
from deckcheck.language import tr
from deckcheck.rules.format import Format

# A player's entries are compared in pairs.
_MOST_ENTRIES = 200
_FEWEST_CARDS = 5


class PlayerEntry(NamedTuple):
    """One player's decks of one arrival."""

    arrival: Arrival
    decks: list[Report]


@dataclass
class Player:
    """`findings` are about the player, not about one deck. While it `is_unclear` which decks count, none decides."""

    name: str
    decks: list[Report]
    replaced: list[Report] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    is_unclear: bool = False

    @property
    def verdict(self) -> Verdict:
        if self.is_unclear:
            return "unverified"
        own = verdict_of(finding.severity for finding in self.findings)
        return worst([own, *(report.verdict for report in self.decks)])

    def to_json(self) -> dict[str, object]:
        return {
            "name": self.name,
            "verdict": self.verdict,
            "decks": [report.to_json() for report in self.decks],
            "findings": [finding.to_json() for finding in self.findings],
            "replaced": [report.to_json() for report in self.replaced],
        }


class Event(NamedTuple):
    """`failed` are the forms and archives that could not be read."""

    players: list[Player]
    skipped: list[Skipped]
    failed: list[Skipped]

    @property
    def verdict(self) -> Verdict:
        return "unreadable" if self.failed else worst(player.verdict for player in self.players)

    def to_json(self) -> dict[str, object]:
        skipped = [item._asdict() for item in (*self.failed, *self.skipped)]
        return {"players": [player.to_json() for player in self.players], "skipped": skipped}


def judge_event(
    checker: BatchChecker, found: Iterable[Arrival | Skipped | Failed], advance: Callable[[int], None]
) -> Event:
    event = Event([], [], [])
    names: dict[str, str] = {}
    entries: dict[str, list[PlayerEntry]] = defaultdict(list)
    with gc_paused():
        for item in found:
            if isinstance(item, Failed):
                event.failed.append(Skipped(item.path, item.error.cause))
                continue
            for own in _entries_in(checker, item) if isinstance(item, Arrival) else [item]:
                if isinstance(own, Skipped):
                    event.skipped.append(own)
                else:
                    name, entry = own
                    names.setdefault(player_key(name), unicodedata.normalize("NFC", " ".join(name.split())))
                    entries[player_key(name)].append(entry)
            advance(1)
        for own_key, own_entries in entries.items():
            if all(map(_is_a_remark, own_entries)):
                reason = tr("it names a few cards, but is no deck list")
                event.skipped.extend(Skipped(entry.arrival.path, reason) for entry in own_entries)
            else:
                event.players.append(_player(names[own_key], own_entries))
    event.players.sort(key=lambda player: _in_natural_order(player.name))
    return event


def _in_natural_order(name: str) -> list[str]:
    unaccented = unicodedata.normalize("NFKD", name.casefold())
    return [part.zfill(12) if part.isdigit() else part for part in re.split(r"([0-9]+)", unaccented)]


def _entries_in(checker: BatchChecker, arrival: Arrival) -> Iterator[tuple[str, PlayerEntry] | Skipped]:
    judged = [own for written in arrival.lists for own in judge(checker, written)]
    decks: dict[str, list[Report]] = defaultdict(list)
    usual_player = _only_player_named(judged) or arrival.sender
    has_a_deck = any(not isinstance(own.error, NotADeckError) for own in judged)
    for own in judged:
        if not _is_no_entry(arrival, own, has_a_deck):
            decks[arrival.name or own.player or usual_player].append(own.report)
        elif own.error and not (has_a_deck and own.report.path == arrival.path):
            yield _skipped(arrival, own.report.path, own.error)
    for name, reports in decks.items():
        yield from ((name, entry) for entry in _one_players_entries(arrival, reports))


def _only_player_named(judged: list[Judged]) -> str:
    named = {own.player for own in judged if own.player}
    return named.pop() if len(named) == 1 else ""


def _skipped(arrival: Arrival, path: str, error: DeckcheckError) -> Skipped:
    is_a_message = path == arrival.path and arrival.channel != "file"
    return Skipped(
        path, tr("a message of {name} with no deck list", name=arrival.sender) if is_a_message else error.cause
    )


def _one_players_entries(arrival: Arrival, reports: list[Report]) -> Iterator[PlayerEntry]:
    lists = [report for report in reports if not _is_a_few_cards(report)]
    if arrival.channel == "mail" and lists and len(lists) < len(reports):
        # A covering note that names cards may amend what is attached.
        yield PlayerEntry(arrival, list(filter(_is_a_few_cards, reports)))
        reports = lists
    yield from _by_message(arrival, reports)


def _by_message(arrival: Arrival, reports: list[Report]) -> Iterator[PlayerEntry]:
    """A chat's messages in a row are read together, as a list may run on; but a deck in a new one is a later entry."""

    def message_of(report: Report) -> int:
        entries = report.document.deck.entries if report.document else ()
        return bisect_right(arrival.starts, entries[0].line) if entries else 0

    for message, own in groupby(reports, message_of):
        turn = arrival.turn._replace(rank=(arrival.turn.rank or 0) + message - 1) if message else arrival.turn
        yield PlayerEntry(arrival._replace(turn=turn), list(own))


def _is_no_entry(arrival: Arrival, judged: Judged, has_a_deck: bool) -> bool:
    """A cell, or a file with a deck's extension, is someone's entry even if it holds no deck."""
    if arrival.channel == "form" or not isinstance(judged.error, NotADeckError):
        return False
    is_a_message = arrival.channel != "file" and judged.report.path == arrival.path
    has_no_extension = "." not in re.split(r"[/\\]", judged.report.path)[-1]
    return is_a_message or has_a_deck or has_no_extension or isinstance(judged.error, OtherKindOfFileError)


def _is_a_few_cards(report: Report) -> bool:
    return report.format is not None and report.total < max(_FEWEST_CARDS, report.format.fewest_cards / 4)


def _may_be_a_part(report: Report) -> bool:
    """The rest of a list, sent after its start."""
    return report.format is not None and report.total < NEARLY_WHOLE * report.format.fewest_cards


def _is_a_remark(entry: PlayerEntry) -> bool:
    """A message such as "swap a Cain for an Abel"."""
    return entry.arrival.channel in ("mail", "chat") and all(map(_is_a_few_cards, entry.decks))


def _player(name: str, sent: list[PlayerEntry]) -> Player:
    entries = [entry for entry in sent if not _is_a_remark(entry)]
    lineup = _lineup_format(entries)
    counting = _not_replaced(entries, lineup)
    amending = [own for own in sent if _is_a_remark(own) and _may_amend(own, counting)]
    kept = set(map(id, (*counting, *amending)))
    player = Player(name, _decks_of(counting), _decks_of(entry for entry in sent if id(entry) not in kept))
    if len({entry.arrival.address for entry in sent} - {""}) > 1:
        player.findings.append(wording.several_addresses())
    if amending:
        player.is_unclear = True
        player.findings.append(wording.may_be_amended([entry.arrival.path for entry in amending]))
    if _are_too_many(counting, lineup):
        player.is_unclear = True
        player.findings.append(wording.which_counts([report.path for report in player.decks], lineup))
    elif lineup:
        player.findings += _lineup_findings(player.decks)
    return player


def _decks_of(entries: Iterable[PlayerEntry]) -> list[Report]:
    return [report for entry in entries for report in entry.decks]


def _lineup_format(entries: list[PlayerEntry]) -> Format | None:
    """The latest format that asks for a lineup."""
    formats = (report.format for report in _decks_of(reversed(entries)) if report.format)
    return next((format_ for format_ in formats if format_.wants_lineup), None)


def _not_replaced(entries: list[PlayerEntry], lineup: Format | None) -> list[PlayerEntry]:
    rivals = entries[-_MOST_ENTRIES:]
    left = [entry for entry in entries if not any(_replaces(later, entry, lineup) for later in rivals)]
    are_all_the_same = len({_gist(entry) or id(entry) for entry in left}) == 1
    return left[-1:] if are_all_the_same and not lineup else left


def _may_amend(remark: PlayerEntry, counting: list[PlayerEntry]) -> bool:
    return not all(remark.arrival.turn.is_before(entry.arrival.turn) for entry in counting)


def _gist(entry: PlayerEntry) -> object:
    """Equal for the same decks sent twice; None while any is in doubt."""
    return all(own.hash for own in entry.decks) and tuple((own.hash, own.leader) for own in entry.decks)


def _replaces(later: PlayerEntry, earlier: PlayerEntry, lineup: Format | None) -> bool:
    """In a lineup, only a whole lineup does, or a new version of one file."""
    if not is_later(earlier.arrival.turn, later.arrival.turn):
        return False
    if later.arrival.channel in ("mail", "chat") and any(map(_may_be_a_part, later.decks)):
        return False
    if not lineup or len(later.decks) >= (lineup.lineup_decks or 2):
        return True
    is_the_same_file = bool(later.arrival.slot) and later.arrival.slot == earlier.arrival.slot
    return is_the_same_file and len(later.decks) >= len(earlier.decks)


def _are_too_many(counting: list[PlayerEntry], lineup: Format | None) -> bool:
    """Whether some of the decks may be meant to replace others."""
    decks = sum(len(entry.decks) for entry in counting)
    if not lineup:
        return decks > 1
    slots = [entry.arrival.slot for entry in counting if entry.arrival.slot]
    if len(set(slots)) < len(slots):
        return True
    are_numbered = len(slots) == len(counting) and len({re.sub(r"\d", "", slot) for slot in slots}) == 1
    return decks > (lineup.lineup_decks or decks) and len(counting) > 1 and not are_numbered


def _lineup_findings(decks: list[Report]) -> list[Finding]:
    """They are the player's, so each deck keeps the verdict that it has alone."""
    try:
        return check_lineup([replace(report, findings=[]) for report in decks])
    except DeckcheckError as error:
        return [Finding("lineup", "unknown", error.cause)]
