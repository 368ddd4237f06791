"""`deckcheck check`."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import click

from deckcheck.cards.store.loading import store
from deckcheck.checking.batch import BatchChecker, Submission, confirm_hash, gc_paused, identical_decks, submissions_in
from deckcheck.checking.check import Report
from deckcheck.checking.folders import Skipped
from deckcheck.checking.lineup import check_lineup
from deckcheck.checking.wording.batch import lineup_not_applied
from deckcheck.cli import options
from deckcheck.cli.output import is_interactive, joined, print_error, print_json, print_lines, progress
from deckcheck.cli.views.reports import EXIT_CODES, finding_lines, overview_lines, report_lines, verdict_word
from deckcheck.cli.wildcards import DECK
from deckcheck.errors import DeckcheckError
from deckcheck.findings import Finding, worst
from deckcheck.language import tr, use_language
from deckcheck.rules.loading import choose_format

_LONG_JOB = 500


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
    options.speak(lang, as_json)
    game = game and store().game(game).id
    desk = BatchChecker(game, choose_format(format_name, game) if format_name is not None else None, leader)
    found = list(submissions_in(paths))
    if fix and (as_json or not is_interactive()):
        raise DeckcheckError("--fix asks questions, so it needs a terminal and cannot go with --json")
    if registered is not None and len(found) != 1:
        raise DeckcheckError("--hash confirms one deck at a time")
    if report_path:
        from deckcheck.pages.report import require_writable

        require_writable(Path(report_path), force)
    reports, skipped = _check_all(desk, found)
    if not as_json and _mended(reports, fix) and "-" not in paths:
        reports, skipped = _check_all(desk, found)
    if registered is not None and reports:
        confirm_hash(reports[0], registered)
    results = _Results(reports, skipped, check_lineup(reports) if lineup else None, verbose)
    _printer_for(paths, as_json)(results)
    if not reports:
        raise DeckcheckError("no deck file found", ", ".join(paths))
    if report_path:
        from deckcheck.pages.report import write_report

        write_report(Path(report_path), reports, skipped, force)
    raise SystemExit(EXIT_CODES[_worst(reports)])


class _Results(NamedTuple):
    """`lineup` is None if the decks were not checked as one."""

    reports: list[Report]
    skipped: list[Skipped]
    lineup: list[Finding] | None
    verbose: bool

    def note_lineups(self, *, in_each: bool) -> list[Finding]:
        """That a format's lineup was not applied, once for each format."""
        notes = {}
        for report in self.reports if self.lineup is None else ():
            if report.format and report.format.wants_lineup:
                notes[report.format.id] = note = lineup_not_applied(report.format)
                report.add([note] * in_each)
        return list(notes.values())


def _worst(reports: list[Report]) -> str:
    return worst(report.verdict for report in reports)


def _check_all(desk: BatchChecker, found: list[Submission]) -> tuple[list[Report], list[Skipped]]:
    results = []
    with gc_paused(), progress("Checking", len(found), is_long=len(found) >= _LONG_JOB) as bar:
        for item in found:
            results.append(desk.check(item))
            bar.advance(1)
    return [r for r in results if isinstance(r, Report)], [r for r in results if isinstance(r, Skipped)]


def _mended(reports: list[Report], fix: bool) -> bool:
    """On a terminal, try to settle doubts before the verdict. True if there is something new to check."""
    if not is_interactive():
        return False
    with use_language("en"):
        return _fixed(reports) if fix else _updated(reports)


def _fixed(reports: list[Report]) -> bool:
    from deckcheck.building.fixing import unclear_lines_in
    from deckcheck.cli.fix import fix_unclear_lines

    documents = (report.document for report in reports if report.document)
    return sum(fix_unclear_lines(document) for document in documents if any(unclear_lines_in(document))) > 0


def _updated(reports: list[Report]) -> bool:
    unknown = [(report, finding) for report in reports for finding in report.findings if finding.rule == "unknown-card"]
    if not unknown:
        return False
    from deckcheck.cli.prompts import offer_update

    catalogs = [
        own for report, _ in unknown for own in ([report.document.catalog] if report.document else store().catalogs())
    ]
    return offer_update(catalogs, " ".join(name for _, finding in unknown[:100] for name in finding.cards))


def _printer_for(paths: tuple[str, ...], as_json: bool) -> Callable[[_Results], None]:
    if as_json:
        return _print_json
    return _print_one if len(paths) == 1 and not os.path.isdir(paths[0]) else _print_overview


def _print_one(results: _Results) -> None:
    results.note_lineups(in_each=True)
    report = results.reports[0]
    if report.verdict == "unreadable":
        print_error(report.findings[0].message)
    else:
        print_lines(*report_lines(report, results.verbose))
    _print_lineup(results)


def _print_overview(results: _Results) -> None:
    print_lines(*overview_lines(results.reports, results.skipped, results.verbose))
    for note in results.note_lineups(in_each=False):
        print_lines("", *finding_lines(note))
    _print_lineup(results)


def _print_lineup(results: _Results) -> None:
    if results.lineup is not None:
        findings = (line for finding in results.lineup for line in finding_lines(finding))
        print_lines("", joined(tr("Lineup"), verdict_word(_worst(results.reports))), *findings)


def _print_json(results: _Results) -> None:
    from deckcheck.checking.wording.lines import line_readings

    results.note_lineups(in_each=True)
    reports, skipped, lineup, verbose = results
    decks = [report.to_json() for report in reports]
    for report, data in zip(reports, decks, strict=True):
        if report.verdict == "unreadable":
            print_error(report.findings[0].message)
        elif verbose and report.document:
            data["lines"] = [
                {"line": line, "read_as": how, "rule": rule} for line, how, rule in line_readings(report.document)
            ]
    result: dict[str, object] = {
        "decks": decks,
        "skipped": [item._asdict() for item in skipped],
        "identical": [[report.path for report in group] for group in identical_decks(reports)],
    }
    if lineup is not None:
        result["lineup"] = {"verdict": _worst(reports), "findings": [finding.to_json() for finding in lineup]}
    print_json(result)
