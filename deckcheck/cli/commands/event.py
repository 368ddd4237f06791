"""`deckcheck event`."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from pathlib import Path

import click

from deckcheck.cards.store.loading import store
from deckcheck.checking.batch import BatchChecker
from deckcheck.checking.wording.summary import leader_name, player_totals
from deckcheck.cli import options
from deckcheck.cli.output import joined, print_error, print_json, print_lines, progress, styled, table, wrapped
from deckcheck.cli.views.reports import EXIT_CODES, findings_lines, verdict_word
from deckcheck.cli.wildcards import DECK
from deckcheck.errors import DeckcheckError
from deckcheck.event.forms import Headers
from deckcheck.event.intake import Intake
from deckcheck.event.players import Event, judge_event
from deckcheck.language import tr, use_language
from deckcheck.phrases import labelled
from deckcheck.rules.loading import choose_format

_LONG_JOB = 500


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=DECK)
@options.game_option
@options.format_option
@click.option("-o", "--output", "out", metavar="FOLDER", help="Write the pages, sheets and players' messages here.")
@click.option("--name-column", metavar="HEADER", default="", help="The form's column of players, or its letter.")
@click.option(
    "--list-column", "list_columns", metavar="HEADER", multiple=True, help="That of lists; one for each deck."
)
@click.option("--leader-column", "leader_columns", metavar="HEADER", multiple=True, help="That of each list's leader.")
@options.lang_option
@options.json_option
def event(
    paths: tuple[str, ...],
    game: str | None,
    format_name: str | None,
    out: str | None,
    name_column: str,
    list_columns: tuple[str, ...],
    leader_columns: tuple[str, ...],
    lang: str,
    as_json: bool,
) -> None:
    """Judge an event's entries, and write its pages.

    PATH is a form's answers (CSV, xlsx or ods), a folder, a zip, an e-mail (.eml), a pasted chat or a deck. Each
    player's latest entry counts. Exit codes are those of `check`, for the worst player.

    \b
    Example:
      deckcheck convert starter-s07 Roy.txt
      deckcheck event Roy.txt --format standard -o club-night
    """
    game = game and store().game(game).id
    desk = BatchChecker(game, choose_format(format_name, game) if format_name is not None else None)
    if "-" in paths and out and as_json and lang != "en":
        raise DeckcheckError("standard input cannot be read both for --json and for files in another language")
    intake = Intake(Headers(name_column, list_columns, leader_columns))

    @cache
    def judged(language: str) -> Event:
        with use_language(language):
            found = list(intake.gather(paths))
            with progress("Checking", len(found), is_long=len(found) >= _LONG_JOB) as bar:
                return judge_event(desk, found, bar.advance)

    result = judged("en" if as_json else lang)
    options.speak(lang, as_json)
    if as_json:
        skipped = [own._asdict() for own in (*result.failed, *result.skipped)]
        print_json({"players": [player.to_json() for player in result.players], "skipped": skipped})
    else:
        print_lines(*_lines(result))
    for path, reason in result.failed:
        print_error(labelled(path, reason), tr("error"))
    if not result.players and not result.failed:
        raise DeckcheckError(tr("no entry found"), ", ".join(paths))
    if out and result.players:
        from deckcheck.event.writing import write_event

        with use_language(lang):
            write_event(Path(out), judged(lang))
        if not as_json:
            print_lines(
                "",
                *wrapped(tr("Wrote {folder}: desk.html, desk.csv, sheets.html, field.html and messages.", folder=out)),
            )
    raise SystemExit(EXIT_CODES[result.verdict])


def _lines(event: Event) -> Iterator[str]:
    rows = []
    for player in event.players:
        for place, report in enumerate(player.decks):
            who = ["", joined()] if place else [player.name, verdict_word(player.verdict)]
            rows.append([*who, leader_name(report), joined(report.hash or ""), report.path])
    if rows:
        yield from table((tr("player"), tr("verdict"), tr("leader"), tr("hash"), tr("entry")), rows, optional=(4, 2))
        yield ""
    yield styled(player_totals([player.verdict for player in event.players]), "strong")
    for player in (player for player in event.players if player.replaced):
        paths = "; ".join(report.path for report in player.replaced)
        yield from wrapped(tr("{name} sent a later entry, which replaces {paths}", name=player.name, paths=paths))
    for path, reason in event.skipped:
        yield from wrapped(tr("Skipped {path}: {reason}", path=path, reason=reason))
    for player in event.players:
        to_mend = [report for report in player.decks if any(own.severity != "note" for own in report.findings)]
        if player.findings or to_mend:
            yield from ("", joined(styled(player.name, "strong"), verdict_word(player.verdict)))
            yield from findings_lines(player.findings)
        for report in to_mend:
            yield from [joined(f"  {report.path}", verdict_word(report.verdict))] * (len(player.decks) > 1)
            yield from findings_lines(report.findings)
