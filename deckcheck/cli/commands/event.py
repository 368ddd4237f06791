"""`deckcheck event`."""

from __future__ import annotations

from pathlib import Path

import click

from deckcheck.checking.batch import checker_for
from deckcheck.checking.folders import EVENT_RULINGS
from deckcheck.cli import options
from deckcheck.cli.fix_event import ask_for_rulings
from deckcheck.cli.output import print_error, print_json, print_lines, print_warnings, wrapped
from deckcheck.cli.progress import MANY_DECKS, progress
from deckcheck.cli.views.event import event_lines, publication_lines
from deckcheck.cli.views.reports import EXIT_CODES
from deckcheck.cli.wildcards import DECK
from deckcheck.errors import DeckcheckError
from deckcheck.event.judge_event import Event, EventJudge, EventSettings
from deckcheck.event.output.write_folder import write_event
from deckcheck.event.players.deadline import Deadline
from deckcheck.event.rulings.rulings_file import Rulings
from deckcheck.event.sources.entries import Entry
from deckcheck.event.sources.form_columns import Headers
from deckcheck.event.sources.open_files import gather, read_roster
from deckcheck.language import tr, use_language
from deckcheck.pages.sheet import SheetDetails
from deckcheck.phrases import labelled, quoted, sentences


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
@click.option("--deadline", metavar="TIME", help='Ask about lists after this, such as "2026-12-20 18:00".')
@click.option("--publish", is_flag=True, help="Also write field.html, with the legal players' names and cards.")
@click.option("--publish-column", metavar="HEADER", default="", help="Publish only those who said yes in this column.")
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
    publish: bool,
    publish_column: str,
    event_name: str,
    date: str,
    lang: str,
    as_json: bool,
) -> None:
    """Judge an event's entries, and write its pages.

    PATH is a form's answers (CSV, xlsx or ods), a folder, a zip, an e-mail (.eml), a pasted chat or a deck. A
    player who sent more than a list is UNVERIFIED until you have read it and ruled on it with --fix. Exit codes are
    those of `check`, for the worst player; 0 means that nothing is open.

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
    if (publish and not out) or (publish_column and not publish):
        raise click.UsageError("--publish needs -o, and --publish-column needs --publish")
    checker = checker_for(game, format_name)
    headers = Headers(name_column, list_columns, leader_columns, publish_column)
    names = read_roster(Path(roster)) if roster else ()
    settings = EventSettings(names, Deadline.at(deadline) if deadline is not None else None, bool(publish_column))
    rulings = _rulings(rulings_path, out, fix)

    def read_entries() -> EventJudge:
        found = list(gather(paths, headers, filter(None, (roster, rulings.path, format_name))))
        if publish_column and not any(isinstance(item, Entry) and item.consent is not None for item in found):
            raise DeckcheckError(tr("the form has no column {header}.", header=quoted(publish_column)))
        with progress("Checking", len(found), is_long=len(found) >= MANY_DECKS) as bar:
            return EventJudge(checker, found, settings, rulings, bar.advance)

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
                result.warnings += write_event(
                    Path(folder), translated, SheetDetails("", event_name, date), publish=publish
                )
    finally:
        _show(result, as_json, publish)
    if result.is_empty and not result.failed:
        raise DeckcheckError(tr("no entry found"), ", ".join(paths))
    if not as_json:
        _say_what_is_next(result, folder, fix, publish)
    raise SystemExit(EXIT_CODES[result.verdict])


def _rulings(path: str | None, out: str | None, fix: bool) -> Rulings:
    if path:
        return Rulings.read(Path(path), may_be_absent=fix)
    return Rulings.read(Path(out, EVENT_RULINGS), may_be_absent=True) if out else Rulings()


def _show(result: Event, as_json: bool, publish: bool) -> None:
    print_warnings(*result.warnings)
    to_read = list(publication_lines(result)) if publish else []
    if as_json:
        print_warnings(*(str(line).strip() for line in to_read if line))
        print_json(result.to_json())
    else:
        print_lines(*to_read, *event_lines(result))
    for path, reason in result.failed:
        print_error(labelled(path, reason))


def _say_what_is_next(result: Event, folder: str | None, was_fixed: bool, was_published: bool) -> None:
    said = []
    if folder:
        pages = "desk.html, desk.csv, sheets.html" + (", field.html" if was_published else "")
        said.append(tr("Wrote {folder}: {pages}, messages and decks.", folder=folder, pages=pages))
    is_open = result.lacks_lists or any(player.verdict in ("unverified", "unreadable") for player in result.players)
    if is_open and not was_fixed:
        said.append(tr("To rule on what is open, add {flags}.", flags="--fix" if folder else "-o FOLDER --fix"))
    if said:
        print_lines("", *wrapped(sentences(*said)))
