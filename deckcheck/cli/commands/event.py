"""`deckcheck event`."""

from __future__ import annotations

from pathlib import Path

import click

from deckcheck.checking.batch import checker_for
from deckcheck.checking.folders import EVENT_RULINGS
from deckcheck.cli import options
from deckcheck.cli.output import print_error, print_json, print_lines, print_warnings, wrapped
from deckcheck.cli.progress import MANY_DECKS, progress
from deckcheck.cli.ruling import ask_for_rulings
from deckcheck.cli.views.event import event_lines
from deckcheck.cli.views.reports import EXIT_CODES
from deckcheck.cli.wildcards import DECK
from deckcheck.errors import DeckcheckError
from deckcheck.event.deadline import Deadline
from deckcheck.event.event_judge import EventJudge, EventSettings
from deckcheck.event.outcome import Event
from deckcheck.event.roster import read_roster
from deckcheck.event.rulings import Rulings
from deckcheck.event.sources.form_columns import Headers
from deckcheck.event.sources.intake import gather
from deckcheck.event.writing import write_event
from deckcheck.language import tr, use_language
from deckcheck.pages.sheet import SheetDetails
from deckcheck.phrases import labelled, sentences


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
@click.option(
    "--rulings", "rulings_path", metavar="FILE", help="The judge's rulings; by default rulings.toml in FOLDER."
)
@click.option("--fix", is_flag=True, help="Ask each open question, and write the answers as rulings.")
@click.option("--roster", metavar="FILE", help="Who has signed up, a name a line.")
@click.option("--deadline", metavar="TIME", help='Warn of entries after this, such as "2026-12-20 18:00".')
@click.option("--event", "event_name", metavar="NAME", default="", help="The event's name, for the sheets and pages.")
@click.option("--date", metavar="DATE", default="", help="Its date, for the same.")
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
    rulings_path: str | None,
    fix: bool,
    roster: str | None,
    deadline: str | None,
    event_name: str,
    date: str,
    lang: str,
    as_json: bool,
) -> None:
    """Judge an event's entries, and write its pages.

    PATH is a form's answers (CSV, xlsx or ods), a folder, a zip, an e-mail (.eml), a pasted chat or a deck. Each
    player's latest list counts. Where that is not clear, the player is UNVERIFIED until you rule on it with --fix.
    Exit codes are those of `check`, for the worst player.

    \b
    Example:
      deckcheck convert starter-s07 Roy.txt
      deckcheck event Roy.txt --format standard -o club-night
    """
    options.translate_messages(lang, as_json)
    # JSON is English, so files in another language need the entries to be judged again.
    is_judged_twice = bool(out) and as_json and lang != "en"
    if "-" in paths and (is_judged_twice or fix):
        other_use = "the answers of --fix" if fix else "files in another language than --json's"
        raise DeckcheckError(f"standard input cannot be read both for the entries and for {other_use}")
    if fix and (as_json or not (out or rulings_path)):
        raise click.UsageError("--fix needs -o or --rulings, to write its answers to, and does not go with --json")
    checker = checker_for(game, format_name)
    headers = Headers(name_column, list_columns, leader_columns)
    settings = EventSettings(read_roster(Path(roster)) if roster else (), Deadline.at(deadline) if deadline else None)
    rulings = _rulings(rulings_path, out, fix)

    def read_entries() -> EventJudge:
        found = list(gather(paths, headers, filter(None, (roster, rulings.path, format_name))))
        with progress("Checking", len(found), is_long=len(found) >= MANY_DECKS) as bar:
            return EventJudge(checker, found, settings, bar.advance)

    event_judge = read_entries()
    if fix:
        rulings = ask_for_rulings(event_judge, rulings)
    result = event_judge.judge(rulings)
    folder = out if not result.is_empty else None
    # The files come first: whoever reads what is printed may stop halfway.
    try:
        if folder:
            with use_language(lang):
                translated = read_entries().judge(rulings) if is_judged_twice else result
                result.warnings += write_event(Path(folder), translated, SheetDetails("", event_name, date))
    finally:
        _show(result, as_json)
    if result.is_empty and not result.failed:
        raise DeckcheckError(tr("no entry found"), ", ".join(paths))
    if not as_json:
        _say_what_is_next(result, folder, fix)
    raise SystemExit(EXIT_CODES[result.verdict])


def _rulings(path: str | None, out: str | None, fix: bool) -> Rulings:
    if path:
        return Rulings.read(Path(path), may_be_absent=fix)
    return Rulings.read(Path(out, EVENT_RULINGS), may_be_absent=True) if out else Rulings()


def _show(result: Event, as_json: bool) -> None:
    print_warnings(*result.warnings)
    if as_json:
        print_json(result.to_json())
    else:
        print_lines(*event_lines(result))
    for path, reason in result.failed:
        print_error(labelled(path, reason))


def _say_what_is_next(result: Event, folder: str | None, was_fixed: bool) -> None:
    said = []
    if folder:
        said.append(
            tr("Wrote {folder}: desk.html, desk.csv, sheets.html, field.html, messages and decks.", folder=folder)
        )
    if not was_fixed and any(player.verdict in ("unverified", "unreadable") for player in result.players):
        said.append(tr("To rule on what is open, add {flags}.", flags="--fix" if folder else "-o FOLDER --fix"))
    if said:
        print_lines("", *wrapped(sentences(*said)))
