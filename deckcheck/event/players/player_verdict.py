"""From all that one player sent to their lists that count, and to the doubts that the judge must settle."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import filterfalse

from deckcheck.checking.batch import BatchChecker
from deckcheck.checking.lineup import check_lineup
from deckcheck.checking.report import Report
from deckcheck.errors import DeckcheckError
from deckcheck.event.players import player_findings
from deckcheck.event.players.assign_players import Assignment, is_a_list
from deckcheck.event.players.card_mentions import names_a_card
from deckcheck.event.players.deadline import Deadline
from deckcheck.event.players.player import Player, SentList
from deckcheck.event.players.which_list_counts import have_two_senders, standing_of
from deckcheck.event.rulings.list_report import report_on
from deckcheck.event.rulings.rulings_file import Rulings
from deckcheck.event.sources.entries import Entry, LinkError, SideText
from deckcheck.event.sources.pieces import Piece
from deckcheck.findings import Finding
from deckcheck.language import tr
from deckcheck.rules.format import Format

# The reports that no ruling changes, by the list and the leader that a form gives it.
ReportCache = dict[tuple[Piece, str], Report]


class PlayerJudge:
    """Judges each player under one state of the rulings. `warnings` are about rulings that it could not apply."""

    def __init__(
        self,
        checker: BatchChecker,
        assignment: Assignment,
        rulings: Rulings,
        deadline: Deadline | None,
        reports: ReportCache,
    ) -> None:
        self._checker, self._assignment, self._rulings = checker, assignment, rulings
        self._deadline, self._reports = deadline, reports
        self.warnings: list[str] = []

    def player(self, key: str) -> Player:
        pieces = sorted(self._assignment.pieces[key], key=lambda piece: piece.entry.rough_order)
        player = Player(key, self._assignment.names[key], pieces, is_nameless=key in self._assignment.nameless)
        heeded = [piece for piece in pieces if not self._rulings.of_entry(piece.id).is_set_aside]
        links = _links_to_uploads(heeded)
        heeded = [piece for piece in heeded if piece not in links]
        lineup = self._lineup_format(heeded)
        lists = self._lists_among(heeded, lineup)
        player.messages = [piece for piece in heeded if piece not in lists]
        unread = self._not_ruled_on(player)
        leader = links[0].leader if links else ""
        standing = standing_of([self._sent(piece, [piece], leader) for piece in lists], unread, lineup)
        player.lists, player.replaced, player.has_rivals = standing
        self._apply_messages_amendments(player, leader)
        if player.has_rivals:
            wanted = (lineup and lineup.lineup_decks) or 1
            player.doubt(player_findings.which_counts(player.lists, wanted, have_two_senders(player.lists)))
        elif lineup:
            player.remarks += _lineup_findings(player.decks)
        if not lists:
            player.doubt(player_findings.list_awaited())
        self._weigh_words(player, unread, {piece.entry for piece in (*lists, *links)})
        self._reopen_lapsed_changes(player)
        self._apply_deadline(player, [*(sent.piece for sent in player.lists), *links])
        if player.is_nameless:
            player.remarks.append(player_findings.no_name())
        return player

    def _lineup_format(self, pieces: Sequence[Piece]) -> Format | None:
        formats = (self._checker.format_for(piece.document) for piece in pieces if piece.document)
        return next((format_ for format_ in formats if format_.wants_lineup), None)

    def _lists_among(self, pieces: Sequence[Piece], lineup: Format | None) -> dict[Piece, None]:
        """The whole lists, or else the best that stands for one. In a lineup, each cell or file is one of the decks."""

        def is_whole(piece: Piece) -> bool:
            is_a_deck = lineup and piece.is_meant_as_list and not piece.entry.is_correspondence
            return is_a_list(piece, self._rulings) or bool(is_a_deck)

        given = [piece for piece in pieces if self._rulings.of_entry(piece.id).whole_list]
        stand_ins = [piece for piece in pieces if piece.may_stand_for_a_list]
        readable = [piece for piece in stand_ins if piece.document]
        return dict.fromkeys(list(filter(is_whole, pieces)) or given or readable or stand_ins)

    def _sent(self, piece: Piece, ruled: Sequence[Piece], leader: str) -> SentList:
        if amendments := self._rulings.amendments_under(each.id for each in ruled):
            report = report_on(self._checker, piece, amendments, leader)
        else:
            report = self._reports.get((piece, leader)) or report_on(self._checker, piece, leader=leader)
            self._reports[piece, leader] = report
        addresses = self._assignment.addresses_of(piece.entry.sender)
        return SentList(piece, report, addresses, self._rulings.of_entry(piece.id))

    def _not_ruled_on(self, player: Player) -> list[Piece]:
        """The messages that the judge has not dealt with. A ruling on a mail is one on its subject and the like."""
        seen = set(self._rulings.of_player(player.name).seen)
        ruled = {piece for piece in player.pieces if self._rulings.of_entry(piece.id).deals_with_it}
        ruled.update(piece for piece in player.messages if piece.id in seen)
        ruled.update(piece for piece in player.messages if self._rulings.of_entry(piece.id).amends)
        entries = {piece.entry for piece in ruled if not piece.is_incidental}
        return [
            piece
            for piece in player.messages
            if piece not in ruled and not (piece.is_incidental and piece.entry in entries)
        ]

    def _apply_messages_amendments(self, player: Player, leader: str) -> None:
        """One under a message's id is for the only list, and lapses if that is the later."""
        for piece in player.messages:
            if not self._rulings.of_entry(piece.id).amends:
                continue
            if all(piece.entry.is_before(sent.entry) for sent in player.lists):
                continue
            if len(player.lists) == 1:
                player.amended_by.append(piece)
            else:
                cause = tr("this ruling is not applied: put it under the id of the list that it changes")
                self.warnings.append(str(self._rulings.error(cause, piece.id, "")))
                player.doubt(player_findings.also_sent([piece]), piece)
        if player.amended_by:
            only = player.lists[0].piece
            player.lists = [self._sent(only, [only, *player.amended_by], leader)]

    def _weigh_words(self, player: Player, unread: Sequence[Piece], entries_of_lists: set[Entry]) -> None:
        """Words beside or before the lists are a doubt if they name a card. Anything else that was sent is one."""
        first = min(entries_of_lists, key=lambda entry: entry.rough_order, default=None)

        def is_beside(piece: Piece) -> bool:
            is_no_later = piece.entry in entries_of_lists or (first is not None and piece.entry.is_before(first))
            return is_no_later and not piece.may_stand_for_a_list

        beside = list(filter(is_beside, unread))
        if later := list(filterfalse(is_beside, unread)):
            player.doubt(
                player_findings.also_sent([piece for piece in later if not piece.is_incidental] or later), *later
            )
        if player.has_rivals:
            return
        said = [(piece, _as_remark(piece)) for piece in beside if piece.kind != "quotation"]
        said += [(sent.piece, remark) for sent in player.lists if not sent.ruling.seen for remark in sent.piece.prose]
        decks = [report.document.deck for report in player.decks if report.document]
        naming = [(piece, remark.text) for piece, remark in said if names_a_card(remark, decks, player.name)]
        pieces = list(dict.fromkeys(piece for piece, _ in naming))
        if naming:
            player.doubt(player_findings.words_name_a_card([text for _, text in naming], pieces), *pieces)
        if comments := [piece for piece in beside if not piece.is_incidental and piece not in pieces]:
            player.remarks.append(player_findings.words_beside(comments))

    def _reopen_lapsed_changes(self, player: Player) -> None:
        """A change lapses with its list. If it was asked for after the one that now counts, it may still be wanted."""
        counting = [sent.piece for sent in player.lists if not sent.ruling.seen]
        others = (piece for piece in player.pieces if piece.kind == "list" and piece not in counting)
        has_lapsed = any(self._rulings.of_entry(piece.id).amends for piece in others)
        if not has_lapsed or len(counting) != len(player.lists) or player.has_rivals or not counting:
            return
        requests = [
            piece
            for piece in player.messages
            if self._rulings.of_entry(piece.id).seen and not piece.is_incidental
            if not piece.entry.is_before(counting[0].entry)
        ]
        if requests:
            player.doubt(player_findings.also_sent(requests), *counting, *requests)

    def _apply_deadline(self, player: Player, lists: Sequence[Piece]) -> None:
        """A late list is a doubt, and stays a warning once the judge has let it stand."""
        if not self._deadline:
            return
        by_entry: dict[Entry, list[Piece]] = {}
        for piece in (*lists, *player.amended_by):
            by_entry.setdefault(piece.entry, []).append(piece)
        for entry, pieces in by_entry.items():
            objections = (self._deadline.objection_to(stamp) for stamp in (entry.time, entry.edited) if stamp)
            if objection := next(filter(None, objections), ""):
                if all(self._rulings.of_entry(piece.id).seen or piece in player.amended_by for piece in pieces):
                    player.remarks.append(Finding("deadline", "warning", objection))
                else:
                    player.doubt(Finding("deadline", "unknown", objection), *pieces)


def _as_remark(piece: Piece) -> SideText:
    return SideText(piece.topic, piece.text, "label" if piece.kind == "label" else "words")


def _links_to_uploads(pieces: Sequence[Piece]) -> list[Piece]:
    """A form's links, if each has a file in the folder of uploads to stand for it, and they name one leader."""
    links = [piece for piece in pieces if isinstance(piece.error, LinkError)]
    uploads = [piece for piece in pieces if piece.entry.file and piece.entry.file.is_upload]
    return links if len({link.leader for link in links}) == 1 and len(uploads) >= len(links) else []


def _lineup_findings(decks: list[Report]) -> list[Finding]:
    """They are the player's, so each deck keeps the verdict that it has alone."""
    try:
        return check_lineup([replace(report, findings=[]) for report in decks])
    except DeckcheckError as error:
        return [Finding("lineup", "unknown", error.cause)]
