"""`deckcheck check`. Reports, --fix and downloads are jobs of their own, which are imported when they are asked for."""

from __future__ import annotations

import os
from pathlib import Path

import click

from deckcheck.cards.catalog import Catalog
from deckcheck.cards.store.loading import store
from deckcheck.checking.batch import (
    BatchChecker,
    BatchResult,
    Submission,
    check_all,
    checker_for,
    confirm_hash,
    submissions_in,
)
from deckcheck.checking.lineup import check_lineup
from deckcheck.checking.report import Report
from deckcheck.cli import console, options
from deckcheck.cli.downloads import offer_update
from deckcheck.cli.output import print_error, print_json, print_lines
from deckcheck.cli.progress import MANY_DECKS, progress
from deckcheck.cli.views.reports import EXIT_CODES, lineup_lines, overview_lines, report_lines
from deckcheck.cli.wildcards import DECK
from deckcheck.errors import DeckcheckError
from deckcheck.language import tr, use_language

_MOST_UNKNOWN_NAMES = 100


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=DECK)
@options.game_option
@options.format_option
@options.leader_option("Which of the deck's cards leads.")
@click.option("--hash", "registered", metavar="HASH", help="Confirm that this is the deck with that hash.")
@click.option("--lineup", is_flag=True, help="Check the decks together, as one player's.")
@click.option("--report", "report_path", metavar="FILE", type=options.FILE, help="Also write a .csv or .html report.")
@click.option("--force", is_flag=True, help="Replace the report's file if it exists.")
@click.option("--fix", is_flag=True, help="Go through every line in doubt, and save your answers.")
@click.option("-v", "--verbose", is_flag=True, help="Show how each line was read, and by which rule.")
@options.encoding_option
@options.lang_option
@options.json_option
def check(
    paths: tuple[str, ...],
    game: str | None,
    format_name: str | None,
    leader: str | None,
    registered: str | None,
    lineup: bool,
    report_path: str | None,
    force: bool,
    fix: bool,
    verbose: bool,
    lang: str,
    as_json: bool,
) -> None:
    """Check decks against the rules.

    PATH is a deck file, a folder of them, a sample deck's name, or - for standard input. A deck is LEGAL (exit 0),
    ILLEGAL (1), UNREADABLE (2), or UNVERIFIED (3) while a card or a line is in doubt.

    \b
    Examples:
      deckcheck check starter-s07 --format standard
      deckcheck check --lineup box-vulca box-hoax
    """
    options.translate_messages(lang, as_json)
    checker = checker_for(game, format_name, leader)
    submissions = list(submissions_in(paths))
    can_ask = console.is_interactive() and not as_json
    if fix and not can_ask:
        raise DeckcheckError(tr("--fix asks questions, so it needs a terminal and cannot go with --json"))
    if registered is not None and len(submissions) != 1:
        raise DeckcheckError(tr("--hash confirms one deck at a time"))
    if report_path:
        from deckcheck.pages.report import require_writable, write_report

        require_writable(Path(report_path), force)
    result = _checked_with_help(checker, submissions, fix) if can_ask else _checked(checker, submissions)
    if registered is not None and result.reports:
        confirm_hash(result.reports[0], registered)
    if lineup:
        result.lineup = check_lineup(result.reports)
    _show(result, paths, verbose, as_json)
    if not result.reports:
        raise DeckcheckError(tr("no deck file found"), ", ".join(paths))
    if report_path:
        write_report(Path(report_path), result.reports, result.skipped, force)
    raise SystemExit(EXIT_CODES[result.verdict])


def _checked(checker: BatchChecker, submissions: list[Submission]) -> BatchResult:
    with progress("Checking", len(submissions), is_long=len(submissions) >= MANY_DECKS) as bar:
        return check_all(checker, submissions, bar.advance)


def _checked_with_help(checker: BatchChecker, submissions: list[Submission], fix: bool) -> BatchResult:
    """The result once the user has had the chance to settle doubts: by --fix, or else by downloading cards."""
    result = _checked(checker, submissions)
    with use_language("en"):
        has_changed = _fix(result.reports) if fix else _offer_lists(result.reports)
    # Standard input cannot be read again.
    return _checked(checker, submissions) if has_changed and "-" not in submissions else result


def _fix(reports: list[Report]) -> bool:
    """Go through the unclear lines of every deck. Returns whether any was settled."""
    from deckcheck.cli.fix_deck import fix_unclear_lines

    return sum(map(fix_unclear_lines, reports)) > 0


def _offer_lists(reports: list[Report]) -> bool:
    """Offer the lists that might hold the unknown cards. Returns whether one was installed."""
    catalogs: list[Catalog] = []
    names: list[str] = []
    for report in reports:
        for finding in report.findings:
            if finding.rule == "unknown-card":
                catalogs += [report.document.catalog] if report.document else store().catalogs()
                names += finding.cards
    if not names:
        return False
    return offer_update(catalogs, " ".join(names[:_MOST_UNKNOWN_NAMES]))


def _show(result: BatchResult, paths: tuple[str, ...], verbose: bool, as_json: bool) -> None:
    is_one_file = len(paths) == 1 and not os.path.isdir(paths[0])
    if as_json or is_one_file:
        result.add_lineup_notes()
        _print_unreadable(result.reports)
    if as_json:
        print_json(result.to_json(with_lines=verbose))
    elif not is_one_file:
        print_lines(*overview_lines(result, verbose))
    elif result.verdict != "unreadable":
        print_lines(*report_lines(result.reports[0], verbose))
    if result.lineup is not None and not as_json:
        print_lines(*lineup_lines(result.lineup, result.verdict))


def _print_unreadable(reports: list[Report]) -> None:
    for report in reports:
        if report.verdict == "unreadable":
            print_error(report.findings[0].message)
