"""How an event looks in the terminal."""

from __future__ import annotations

from collections.abc import Iterator

from deckcheck.checking.wording.summary import leader_name, player_totals
from deckcheck.cli.output import Line, joined, styled, wrapped
from deckcheck.cli.tables import table
from deckcheck.cli.views.reports import findings_lines, skipped_lines, verdict_word
from deckcheck.event import wording
from deckcheck.event.outcome import Event
from deckcheck.event.players import Player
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
    for label, names in ((tr("Nothing has come from"), event.missing), (tr("Withdrawn"), event.withdrawn)):
        if names:
            yield from wrapped(labelled(label, listing(names, most=_MOST_NAMES)))
    for player in event.players:
        if paths := "; ".join(sent.piece.source for sent in player.replaced):
            yield from wrapped(tr("{name} sent a later entry, which replaces {paths}", name=player.name, paths=paths))
    yield from skipped_lines(event.skipped)
    talk = {player.name: player.small_talk for player in event.players if player.small_talk}
    if talk or event.small_talk:
        yield from wrapped(wording.small_talk(talk, len(event.small_talk)))
    for player in event.players:
        yield from _finding_lines(player)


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
    findings = [each for each in player.findings if (each.rule, each.severity) != ("later-message", "warning")]
    if findings or to_mend:
        yield from ("", joined(styled(player.name, "strong"), verdict_word(player.verdict)))
        yield from findings_lines(findings)
    for report in to_mend:
        if len(player.decks) > 1:
            yield joined(f"  {report.path}", verdict_word(report.verdict))
        yield from findings_lines(report.findings)
