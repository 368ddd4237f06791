"""What an event writes: for the desk, for each player, for the tables and for the public."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deckcheck.checking.report import Report
from deckcheck.checking.wording.summary import leader_name, player_count, player_totals
from deckcheck.checking.wording.terms import finding_text, severity_name, verdict_name, with_severity
from deckcheck.event.players import Event, Player
from deckcheck.files.text import printable
from deckcheck.findings import Finding
from deckcheck.language import tr
from deckcheck.pages.rendering import in_pieces
from deckcheck.pages.report import formats_in, played_cards, printable_csv
from deckcheck.pages.sheet import SheetDetails, sheet_of
from deckcheck.pages.sheet_lines import SheetLine, sheet_lines
from deckcheck.phrases import card_count, labelled

Changes = Sequence[list[str]]
_MAIL_DOMAIN = re.compile(r"(?<=\S)@[\w-]+(?:\.[\w-]+)+")


class PublicDeck(NamedTuple):
    title: str
    leader: str
    rows: list[SheetLine]


def formats(event: Event) -> str:
    return formats_in(report for player in event.players for report in player.decks)


def desk_page(event: Event, changes: Changes) -> Iterator[str]:
    return in_pieces(
        "desk.html",
        formats=formats(event),
        totals=player_totals([player.verdict for player in event.players]),
        players=list(zip(event.players, changes, strict=True)),
        event=event,
        leader_name=leader_name,
    )


def desk_csv(event: Event, changes: Changes) -> str:
    """The desk's table, with a row for each deck. The headers and verdicts stay English, for formulas and scripts."""
    header = ["player", "verdict", "entry", "deck", "deck verdict", "leader", "hash", "cards", "changes", "findings"]
    rows: list[list[object]] = [[*header]]
    for player, changed in zip(event.players, changes, strict=True):
        for report in player.decks:
            deck = [report.path, report.document and report.document.name, report.verdict.upper(), leader_name(report)]
            findings = " | ".join(map(with_severity, (*player.findings, *report.findings)))
            rows.append(
                [player.name, player.verdict.upper(), *deck, report.hash, report.total, "; ".join(changed), findings]
            )
    for verdict, items in (("UNREADABLE", event.failed), ("SKIPPED", event.skipped)):
        rows += [["", verdict, path, *[""] * 6, reason] for path, reason in items]
    return printable_csv(rows)


def sheets_page(event: Event) -> Iterator[str]:
    sheets = (
        sheet_of(report, report.document, SheetDetails(player.name), player.verdict, player.findings)
        for player in event.players
        for report in player.decks
        if report.document
    )
    return in_pieces("sheet.html", title=player_totals([player.verdict for player in event.players]), sheets=sheets)


def field_page(event: Event) -> Iterator[str]:
    """The public page: the legal players' lists, and nothing of the others but their names."""

    def decks(player: Player) -> list[PublicDeck]:
        return [
            PublicDeck(
                _without_addresses(report.document.name), leader_name(report), sheet_lines(report, report.document)
            )
            for report in player.decks
            if report.document and player.verdict == "legal"
        ]

    legal = [report for player in event.players if player.verdict == "legal" for report in player.decks]
    return in_pieces(
        "field.html",
        formats=formats(event),
        count=player_count(len(event.players)),
        field=played_cards(legal),
        players=((_without_addresses(player.name), decks(player)) for player in event.players),
    )


def _without_addresses(text: str) -> str:
    return _MAIL_DOMAIN.sub("", text)


def message_for(player: Player) -> str:
    """The text to send to the player: their verdict, what to mend, and each list as it was read."""
    lines = [labelled(player.name, verdict_name(player.verdict))]
    if player.findings:
        lines += ["", *map(_bullet, player.findings)]
    for report in player.decks:
        lines += ["", *_deck_lines(report, len(player.decks) > 1)]
    if player.replaced:
        lines += ["", tr("This replaces what you sent before.")]
    return "\n".join(map(printable, lines)) + "\n"


def _deck_lines(report: Report, is_one_of_several: bool) -> Iterator[str]:
    document, format_ = report.document, report.format
    if is_one_of_several:
        yield labelled(_deck_title(report), verdict_name(report.verdict))
    if document and format_:
        yield f"{document.game.name}, {format_.name}, {card_count(report.total)}"
    if document and report.hash:
        yield labelled(tr("Hash"), report.hash)
    if report.findings:
        yield ""
        yield from _finding_lines(report)
    if document:
        yield from ("", tr("The list as it was read"))
        yield from (f"{line.copies} {line.name}  {line.code}".rstrip() for line in sheet_lines(report, document))


def _deck_title(report: Report) -> str:
    if report.document and report.document.name:
        return report.document.name
    return re.split(r"[/\\]", report.path)[-1]


def _finding_lines(report: Report) -> Iterator[str]:
    yield tr("For your information") if report.verdict == "legal" else tr("What to mend")
    for finding in report.findings:
        yield _bullet(finding)
        yield from (f"    {detail}" for detail in finding.details)


def _bullet(finding: Finding) -> str:
    return f"- [{severity_name(finding.severity)}] {finding_text(finding)}"
