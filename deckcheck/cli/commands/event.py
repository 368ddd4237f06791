"""`deckcheck event`."""

from __future__ import annotations

from pathlib import Path

import click

from deckcheck.checking.batch import BatchChecker, checker_for
from deckcheck.cli import options
from deckcheck.cli.output import print_error, print_json, print_lines, wrapped
from deckcheck.cli.progress import MANY_DECKS, progress
from deckcheck.cli.views.event import event_lines
from deckcheck.cli.views.reports import EXIT_CODES
from deckcheck.cli.wildcards import DECK
from deckcheck.errors import DeckcheckError
from deckcheck.event.forms import Headers
from deckcheck.event.intake import Intake
from deckcheck.event.players import Event, judge_event
from deckcheck.event.writing import write_event
from deckcheck.language import tr, use_language
from deckcheck.phrases import labelled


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
@options.encoding_option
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
    options.translate_messages(lang, as_json)
    checker = checker_for(game, format_name)
    # JSON is English, so files in another language need the entries to be judged again.
    is_judged_twice = bool(out) and as_json and lang != "en"
    if is_judged_twice and "-" in paths:
        raise DeckcheckError("standard input cannot be read both for --json and for files in another language")
    intake = Intake(Headers(name_column, list_columns, leader_columns))
    result = _judged(checker, intake, paths)
    _show(result, as_json)
    if not result.players and not result.failed:
        raise DeckcheckError(tr("no entry found"), ", ".join(paths))
    if out and result.players:
        with use_language(lang):
            write_event(Path(out), _judged(checker, intake, paths) if is_judged_twice else result)
        _announce_folder(out, as_json)
    raise SystemExit(EXIT_CODES[result.verdict])


def _judged(checker: BatchChecker, intake: Intake, paths: tuple[str, ...]) -> Event:
    arrivals = list(intake.gather(paths))
    with progress("Checking", len(arrivals), is_long=len(arrivals) >= MANY_DECKS) as bar:
        return judge_event(checker, arrivals, bar.advance)


def _show(result: Event, as_json: bool) -> None:
    if as_json:
        print_json(result.to_json())
    else:
        print_lines(*event_lines(result))
    for path, reason in result.failed:
        print_error(labelled(path, reason))


def _announce_folder(folder: str, as_json: bool) -> None:
    if not as_json:
        message = tr("Wrote {folder}: desk.html, desk.csv, sheets.html, field.html and messages.", folder=folder)
        print_lines("", *wrapped(message))
