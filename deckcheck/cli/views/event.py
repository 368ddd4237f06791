"""How an event looks in the terminal."""

from __future__ import annotations

from collections.abc import Iterator

from deckcheck.checking.wording.summary import leader_name, player_totals
from deckcheck.cli.output import Line, joined, styled, wrapped
from deckcheck.cli.tables import table
from deckcheck.cli.views.reports import findings_lines, skipped_lines, verdict_word
from deckcheck.event.players import Event, Player
from deckcheck.language import tr

_PLAYER, _VERDICT, _LEADER, _HASH, _ENTRY = range(5)


def event_lines(event: Event) -> Iterator[Line]:
    if rows := [row for player in event.players for row in _rows(player)]:
        header = (tr("player"), tr("verdict"), tr("leader"), tr("hash"), tr("entry"))
        yield from table(header, rows, optional=(_ENTRY, _LEADER), uncut=(_VERDICT, _HASH))
        yield ""
    yield styled(player_totals([player.verdict for player in event.players]), "strong")
    for player in event.players:
        if paths := "; ".join(report.path for report in player.replaced):
            yield from wrapped(tr("{name} sent a later entry, which replaces {paths}", name=player.name, paths=paths))
    yield from skipped_lines(event.skipped)
    for player in event.players:
        yield from _finding_lines(player)


def _rows(player: Player) -> Iterator[list[Line]]:
    """A row for each of the player's decks. Only the first has their name and verdict."""
    who: list[Line] = [player.name, verdict_word(player.verdict)]
    for report in player.decks:
        yield [*who, leader_name(report), report.hash or "", report.path]
        who = ["", ""]


def _finding_lines(player: Player) -> Iterator[Line]:
    to_mend = [report for report in player.decks if any(finding.severity != "note" for finding in report.findings)]
    if player.findings or to_mend:
        yield from ("", joined(styled(player.name, "strong"), verdict_word(player.verdict)))
        yield from findings_lines(player.findings)
    for report in to_mend:
        if len(player.decks) > 1:
            yield joined(f"  {report.path}", verdict_word(report.verdict))
        yield from findings_lines(report.findings)
