"""From all that one player sent to that player's verdict."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from deckcheck.cards.catalog import Catalog
from deckcheck.cards.store.loading import store
from deckcheck.checking.batch import BatchChecker
from deckcheck.checking.lineup import check_lineup
from deckcheck.checking.report import Report
from deckcheck.errors import DeckcheckError
from deckcheck.event import wording
from deckcheck.event.entries import LinkError
from deckcheck.event.judging import amendment_on, judge
from deckcheck.event.mentions import Mentions
from deckcheck.event.owners import Owners
from deckcheck.event.pieces import Piece
from deckcheck.event.players import Message, Player
from deckcheck.event.precedence import SentList, Standing, lineup_format, standing_of
from deckcheck.event.rulings import Rulings
from deckcheck.findings import Finding
from deckcheck.language import tr

_FEWEST_LINES_TYPED_IN = 3


class PlayerFile(NamedTuple):
    """What is `overheard` is under another player, but may be a message about this one's list."""

    key: str
    name: str
    pieces: list[Piece]
    overheard: list[Piece]


def is_a_list(piece: Piece, rulings: Rulings) -> bool:
    """What cannot be read is one, once the judge has typed its cards in. So is a quotation that is given a player."""
    ruling = rulings.of_entry(piece.id)
    is_typed_in = piece.kind == "opaque" and len(ruling.add) >= _FEWEST_LINES_TYPED_IN and not ruling.remove
    return piece.kind == "list" or is_typed_in or (piece.kind == "quotation" and bool(ruling.player))


def may_stand_for_a_list(piece: Piece) -> bool:
    """Whether it is judged as the list of a player who has no better."""
    return piece.kind in ("part", "opaque") or piece.is_meant_as_list


class PlayerJudge:
    """Makes up each player. It knows the event's other lists, and keeps the reports that no ruling changes."""

    def __init__(self, checker: BatchChecker, pieces: Sequence[Piece]) -> None:
        self.checker = checker
        self._lists = [piece for piece in pieces if piece.kind == "list"]
        self.has_only_chats = all(piece.entry.channel == "chat" for piece in self._lists)
        self._reports: dict[tuple[Piece, str], Report] = {}

    def player(self, file: PlayerFile, owners: Owners, rulings: Rulings, warnings: list[str]) -> Player:
        leader, pieces = _without_links_to_uploads(file.pieces)
        lists = self._lists_among(pieces, rulings)

        def sent(piece: Piece) -> SentList:
            report = self._report(piece, [piece], rulings, leader)
            return SentList(piece, report, owners.addresses_of(piece), bool(rulings.of_entry(piece.id).player))

        standing = standing_of(list(map(sent, lists)))
        player = Player(file.name, standing.counting, standing.replaced, has_rivals=standing.is_open)
        player.is_nameless = file.key in owners.nameless
        player.is_published = rulings.of_player(file.name).publish
        others = sorted((*pieces, *file.overheard), key=lambda piece: piece.entry.rough_order)
        for piece in others:
            if piece in lists or (lists and all(piece.entry.is_before(each.entry) for each in player.lists)):
                continue
            is_amendment = rulings.of_entry(piece.id).amends and piece not in file.overheard
            if is_amendment and len(player.lists) == 1:
                player.amended_by.append(piece)
                continue
            if is_amendment:
                cause = tr("this ruling is not applied: put it under the id of the list that it changes")
                warnings.append(str(rulings.error(cause, piece.id, "")))
            player.messages += self._message(piece, player)
        if player.amended_by:
            [only] = player.lists
            report = self._report(only.piece, [only.piece, *player.amended_by], rulings, leader)
            player.lists = [replace(only, report=report)]
        player.findings += _findings(player, standing)
        return player

    def may_change(self, message: Piece, decks: Sequence[Report], name: str) -> bool:
        """Whether the message may ask for a change to these decks."""
        if message.kind == "quotation":
            return frozenset(message.cards.items()) not in self._decks_sent
        if message.kind in ("part", "opaque") or message.leader:
            return True
        name = f"{name} {message.entry.sender.name}"
        finders = self.mentions_for(decks, name)
        return any(finder.may_name_a_card(message.text, message.kind == "routine") for finder in finders)

    def mentions_for(self, decks: Sequence[Report], name: str) -> list[Mentions]:
        """A finder for each game that the decks are of, or that they may be of."""
        held = [entry.card for report in decks if report.document for entry in report.document.deck.entries]
        catalogs = dict.fromkeys(report.document.catalog for report in decks if report.document) or self._catalogs
        return [Mentions(catalog, held, name) for catalog in catalogs]

    @cached_property
    def _catalogs(self) -> list[Catalog]:
        if game := self.checker.game or self.checker.likely_game:
            return [store().catalog(game)]
        played = Counter(piece.document.catalog for piece in self._lists if piece.document)
        return list(played) or store().catalogs()

    @cached_property
    def _decks_sent(self) -> set[frozenset[tuple[str, int]]]:
        return {frozenset(piece.cards.items()) for piece in self._lists}

    def _lists_among(self, pieces: Sequence[Piece], rulings: Rulings) -> dict[Piece, None]:
        """In a lineup, a cell or a file that holds no whole list is still one of the decks."""
        whole = [piece for piece in pieces if is_a_list(piece, rulings)]
        formats = [self.checker.format_for(piece.document) for piece in whole if piece.document]
        if lineup_format(formats):
            whole += [piece for piece in pieces if piece.is_meant_as_list and not piece.entry.is_correspondence]
        stand_ins = [piece for piece in pieces if may_stand_for_a_list(piece)]
        return dict.fromkeys(whole or [piece for piece in stand_ins if piece.document] or stand_ins)

    def _report(self, piece: Piece, ruled: Sequence[Piece], rulings: Rulings, leader: str) -> Report:
        if amendments := [amendment for each in ruled for amendment in amendment_on(each, rulings)]:
            return judge(self.checker, piece, amendments, leader)
        if (piece, leader) not in self._reports:
            self._reports[piece, leader] = judge(self.checker, piece, leader=leader)
        return self._reports[piece, leader]

    def _message(self, piece: Piece, player: Player) -> list[Message]:
        """None for what says nothing. A picture in the same mail as the list is most likely a logo, or that list."""
        is_beside = piece.entry.channel == "mail" and any(piece.entry is sent.entry for sent in player.lists)
        is_question = not (is_beside and piece.digest) and self.may_change(piece, player.decks, player.name)
        says_something = not piece.is_trimming and (piece.wording or piece.digest)
        return [Message(piece, is_question)] if is_question or says_something else []


def _without_links_to_uploads(pieces: list[Piece]) -> tuple[str, list[Piece]]:
    """A form's link stands for the file that was uploaded, if each has one. Also the leader given beside it."""
    links = [piece for piece in pieces if isinstance(piece.error, LinkError)]
    files = [piece for piece in pieces if piece.entry.channel == "file"]
    leaders = {link.leader for link in links}
    if len(leaders) != 1 or len(files) < len(links):
        return "", pieces
    return leaders.pop(), [piece for piece in pieces if piece not in links]


def _findings(player: Player, standing: Standing) -> Iterator[Finding]:
    if standing.is_open:
        yield wording.which_counts(player.lists, standing.lineup, standing.has_two_senders)
    elif standing.lineup:
        yield from _lineup_findings(player.decks)
    for message in player.messages:
        if message.is_question:
            yield wording.may_change_the_list(message.piece, has_a_list=bool(player.lists))
    if player.small_talk:
        yield wording.also_wrote(player.small_talk)
    if standing.was_unlike:
        yield wording.replaced_another_deck()
    if player.is_nameless:
        yield wording.no_name()


def _lineup_findings(decks: list[Report]) -> list[Finding]:
    """They are the player's, so each deck keeps the verdict that it has alone."""
    try:
        return check_lineup([replace(report, findings=[]) for report in decks])
    except DeckcheckError as error:
        return [Finding("lineup", "unknown", error.cause)]
