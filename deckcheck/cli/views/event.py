"""How an event looks in the terminal."""

from __future__ import annotations

from collections.abc import Iterator

from deckcheck.checking.wording.summary import leader_name, player_totals
from deckcheck.cli.output import Line, joined, styled, wrapped
from deckcheck.cli.tables import table
from deckcheck.cli.views.reports import findings_lines, skipped_lines, verdict_word
from deckcheck.event.judge_event import Event
from deckcheck.event.players.player import Player
from deckcheck.files.text import single_spaced
from deckcheck.findings import Finding
from deckcheck.language import tr
from deckcheck.phrases import labelled, listing

_PLAYER, _VERDICT, _LEADER, _HASH, _ID, _ENTRY = range(6)
_MOST_NAMES = 1000


def event_lines(event: Event) -> Iterator[Line]:
    if rows := [row for player in event.players for row in _rows(player)]:
        header = (tr("player"), tr("verdict"), tr("leader"), tr("hash"), tr("id"), tr("entry"))
        yield from table(header, rows, optional=(_ENTRY, _LEADER, _ID), uncut=(_VERDICT, _HASH, _ID))
        yield ""
    yield styled(player_totals([player.verdict for player in event.players]), "strong")
    strangers = [stranger.name for stranger in event.strangers]
    lists = {
        tr("No list has come from"): event.missing,
        tr("Wrote, but sent no list"): strangers,
        tr("Withdrawn"): event.withdrawn,
    }
    for label, names in lists.items():
        if names:
            yield from wrapped(labelled(label, listing(names, most=_MOST_NAMES)))
    for player in event.players:
        decks = {(report.hash, report.leader) for report in player.decks if report.hash}
        others = (sent for sent in player.replaced if (sent.report.hash, sent.report.leader) not in decks)
        if paths := "; ".join(sent.piece.source for sent in others):
            yield from wrapped(tr("{name} sent a later entry, which replaces {paths}", name=player.name, paths=paths))
    yield from skipped_lines(event.skipped)
    if writers := [player.name for player in event.players if any(map(_is_small_talk, player.remarks))]:
        yield from wrapped(labelled(tr("Wrote beside their list, as the desk shows"), listing(writers)))
    for player in event.players:
        yield from _finding_lines(player)


def publication_lines(event: Event) -> Iterator[Line]:
    """What the organiser should read before posting the public page: somebody may have asked to be left off it."""
    said = {player.name: player.words for player in event.published if player.words}
    if said:
        yield styled(tr("Before you post field.html, read what these players wrote beside their lists."), "strong")
    for name, texts in said.items():
        yield from wrapped(labelled(name, " / ".join(map(single_spaced, texts))), 4, "  -")
    if kept_off := [player.name for player in event.players if player.verdict == "legal" and not player.is_published]:
        yield from wrapped(labelled(tr("Kept off field.html"), listing(kept_off, most=_MOST_NAMES)))
    if said or kept_off:
        yield ""


def _is_small_talk(finding: Finding) -> bool:
    return (finding.rule, finding.severity) == ("later-message", "warning")


def _rows(player: Player) -> Iterator[list[Line]]:
    """A row for each of the player's decks. Only the first has their name and verdict."""
    who: list[Line] = [player.name, verdict_word(player.verdict)]
    if not player.lists:
        yield [*who, "", "", "", ""]
    for sent in player.lists:
        yield [*who, leader_name(sent.report), sent.report.hash or "", sent.piece.id, sent.piece.source]
        who = ["", ""]


def _finding_lines(player: Player) -> Iterator[Line]:
    to_mend = [report for report in player.decks if any(finding.severity != "note" for finding in report.findings)]
    findings = [each for each in player.findings if not _is_small_talk(each)]
    if findings or to_mend:
        yield from ("", joined(styled(player.name, "strong"), verdict_word(player.verdict)))
        yield from findings_lines(findings)
    for report in to_mend:
        if len(player.decks) > 1:
            yield joined(f"  {report.path}", verdict_word(report.verdict))
        yield from findings_lines(report.findings)
