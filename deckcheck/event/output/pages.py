"""What an event writes for the desk, for the tables and for the public."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import quote

from deckcheck.checking.report import Report
from deckcheck.checking.wording.summary import leader_name, player_count, player_totals
from deckcheck.checking.wording.terms import verdict_name, with_severity
from deckcheck.decklists.document import Document
from deckcheck.decklists.filetypes.text import write
from deckcheck.event.judge_event import Event
from deckcheck.event.players.player import Player
from deckcheck.event.sources.senders import without_addresses
from deckcheck.files.text import printable
from deckcheck.pages.rendering import in_pieces
from deckcheck.pages.report import formats_in, played_cards, printable_csv
from deckcheck.pages.sheet import SheetDetails, sheet_of
from deckcheck.pages.sheet_lines import SheetLine, sheet_lines, shortened
from deckcheck.phrases import labelled

_MOST_URGENT_FIRST = ("unreadable", "unverified", "illegal", "legal")
_CSV_HEADER = (
    "player", "verdict", "entry", "deck", "deck verdict", "leader", "hash", "cards", "changes", "findings", "id",
    "reply to",
)  # fmt: skip


class DeskRow(NamedTuple):
    """A player with what their new list changed, and their files: a deck that could not be read has none."""

    player: Player
    changes: list[str]
    message_file: str
    deck_files: list[str]


class PublicDeck(NamedTuple):
    leader: str
    rows: list[SheetLine]


def desk_page(event: Event, rows: Sequence[DeskRow], details: SheetDetails) -> Iterator[str]:
    def urgency(row: DeskRow) -> tuple[int, bool]:
        return _MOST_URGENT_FIRST.index(row.player.verdict), not row.player.has_findings

    return in_pieces(
        "desk.html",
        heading=_heading(event.players, details),
        totals=player_totals([player.verdict for player in event.players]),
        rows=sorted(rows, key=urgency),
        event=event,
        leader_name=leader_name,
        shortened=shortened,
        link=lambda target: quote(target, safe="/@"),
    )


def desk_csv(event: Event, rows: Sequence[DeskRow]) -> str:
    """The desk's table, with a row for each deck. The headers and verdicts stay English, for formulas and scripts."""
    table: list[dict[str, object]] = []
    for player, changes, *_ in rows:
        about = {"player": player.name, "verdict": player.verdict.upper(), "changes": "; ".join(changes)}
        about |= {"findings": " | ".join(map(with_severity, player.findings)), "reply to": "; ".join(player.reply_to)}
        decks = [_deck_cells(player, sent.report) | {"id": sent.piece.id} for sent in player.lists]
        table += [{**about, **deck} for deck in decks or [{}]]
    table += [{"player": name, "verdict": "MISSING"} for name in event.missing]
    for verdict, items in (("UNREADABLE", event.failed), ("SKIPPED", event.skipped + event.strangers_messages)):
        table += [{"verdict": verdict, "entry": path, "findings": reason} for path, reason in items]
    return printable_csv([list(_CSV_HEADER), *([row.get(header, "") for header in _CSV_HEADER] for row in table)])


def _deck_cells(player: Player, report: Report) -> dict[str, object]:
    return {
        "entry": report.path,
        "deck": report.document and report.document.name,
        "deck verdict": report.verdict.upper(),
        "leader": leader_name(report),
        "hash": report.hash,
        "cards": report.total,
        "findings": " | ".join(map(with_severity, (*player.findings, *report.findings))),
    }


def deck_text(player: Player, report: Report, document: Document) -> str:
    """The deck as it was judged, with its leader marked. Lines that were not understood stand as they were written."""
    entries = [entry._replace(role="") for entry in document.deck.entries]
    leading = [index for index, entry in enumerate(entries) if entry.card == report.leader]
    for index in leading[:1]:
        entries[index] = entries[index]._replace(role="marked")
    judged = Document(document.path, document.deck._replace(entries=tuple(entries)), name=document.name)
    lines = [f"# {labelled(player.name, verdict_name(player.verdict))}", *write(judged).splitlines()]
    return "\n".join(map(printable, [*lines, *(text for _, text in document.deck.unread)])) + "\n"


def sheets_page(event: Event, details: SheetDetails) -> Iterator[str]:
    """Only the decks that count. What a player wrote beside them is not for the table."""

    def sheets(player: Player) -> Iterator[object]:
        findings = [each for each in player.findings if each.severity != "warning" or each.rule == "deadline"]
        for report in player.decks:
            if report.document and player.knows_what_counts:
                yield sheet_of(report, report.document, details._replace(player=player.name), player.verdict, findings)

    title = details.event or player_totals([player.verdict for player in event.players])
    return in_pieces("sheet.html", title=title, sheets=(sheet for player in event.players for sheet in sheets(player)))


def field_page(event: Event, details: SheetDetails) -> Iterator[str]:
    """The public page: the legal players' names and cards, and no other text of theirs."""
    players = event.published

    def decks(player: Player) -> list[PublicDeck]:
        return [
            PublicDeck(leader_name(report), sheet_lines(report, document))
            for report in player.decks
            if (document := report.document)
        ]

    return in_pieces(
        "field.html",
        heading=_heading(players, details),
        count=player_count(len(players)),
        field=played_cards([report for player in players for report in player.decks]),
        players=((without_addresses(player.name), decks(player)) for player in players),
    )


def _heading(players: Sequence[Player], details: SheetDetails) -> str:
    formats = formats_in(report for player in players for report in player.decks)
    return " · ".join(filter(None, (details.event, details.date, formats)))
