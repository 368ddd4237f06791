"""Checking many decks with one set of settings, and what that found as a whole."""

from __future__ import annotations

import gc
import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache

from deckcheck.cards.names import name_key
from deckcheck.cards.store.loading import store
from deckcheck.checking.check import check_document, format_for
from deckcheck.checking.folders import Failed, FoundFile, Skipped, walk
from deckcheck.checking.report import Report
from deckcheck.checking.wording import batch as wording
from deckcheck.checking.wording.batch import lineup_not_applied
from deckcheck.checking.wording.lines import line_readings
from deckcheck.decklists.document import Document
from deckcheck.decklists.filetypes import type_by_extension
from deckcheck.decklists.filetypes.base import NotADeckError, OtherKindOfFileError
from deckcheck.decklists.load import UnknownGameError, load_document
from deckcheck.decklists.samples import load_file_or_sample
from deckcheck.errors import DeckcheckError
from deckcheck.findings import Finding, Verdict, worst
from deckcheck.rules.format import Format
from deckcheck.rules.loading import FormatChoice, choose_format, load_format

# A deck that the user has named, or something that lies in a folder that they have named.
Submission = str | FoundFile | Skipped | Failed


class BatchChecker:
    """Checks decks by the organiser's settings, which no deck's own overrides."""

    def __init__(self, game: str | None = None, format_: FormatChoice | None = None, leader: str | None = None) -> None:
        self.game, self.format, self.leader = game, format_, leader
        self._load_format = lru_cache(maxsize=64)(load_format)

    def check(self, submission: Submission) -> Report | Skipped:
        """One bad file is a report like any other, so that it stops no other."""
        return self._check_named(submission) if isinstance(submission, str) else self._check_found(submission)

    def _check_named(self, path: str) -> Report:
        try:
            return self._check(path, load_file_or_sample)
        except DeckcheckError as error:
            return failure(path, error)

    def _check_found(self, found: FoundFile | Skipped | Failed) -> Report | Skipped:
        if isinstance(found, Skipped):
            return found
        if isinstance(found, Failed):
            return failure(found.path, found.error)
        # A file with a deck's extension may be a spoilt deck, unless it is plainly something else.
        other_file = OtherKindOfFileError if type_by_extension(found.path) else NotADeckError
        try:
            return self._check(found.path, load_document)
        except other_file as error:
            return Skipped(found.path, error.cause)
        except DeckcheckError as error:
            return failure(found.path, error)

    def _check(self, path: str, load: Callable[..., Document]) -> Report:
        report = self.judge(load(path, self.game, likely_game=self.likely_game), self.leader)
        report.path = path
        return report

    @property
    def likely_game(self) -> str | None:
        return self.format.game if self.format else None

    def format_for(self, document: Document) -> Format:
        if self.format:
            return self._load_format(document.catalog, self.format.word)
        return format_for(document, load=self._load_format)

    def judge(self, document: Document, leader: str | None = None) -> Report:
        format_ = self.format_for(document)
        report = check_document(document, format_, leader)
        if self.format and document.format and name_key(document.format) != name_key(format_.id):
            report.add([wording.other_format(document, format_, was_chosen=bool(self.format.word))])
        return report


def failure(path: str, error: DeckcheckError) -> Report:
    """The report of a file that could not be checked."""
    if isinstance(error, UnknownGameError):
        return Report(path, [wording.unknown_game(error)], total=error.total)
    return Report(path, [wording.unreadable(error, path)], error=error.at(path))


@contextmanager
def gc_paused() -> Iterator[None]:
    """Pause the garbage collector: every report is kept, so it would only walk a growing heap again and again."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def identical_decks(reports: Iterable[Report]) -> list[list[Report]]:
    by_hash = defaultdict(list)
    for report in reports:
        if report.hash:
            by_hash[report.hash].append(report)
    return [group for group in by_hash.values() if len(group) > 1]


def confirm_hash(report: Report, registered: str) -> None:
    wanted = name_key(registered).replace(".", "")
    if report.hash == wanted:
        report.add([wording.same_hash()])
    elif report.hash:
        report.add([wording.other_hash(report.hash, registered, len(wanted))])
    elif report.verdict != "unreadable":
        report.add([wording.no_hash()])


def submissions_in(paths: Iterable[str]) -> Iterator[Submission]:
    for path in paths:
        if os.path.isdir(path):
            yield from walk(path)
        else:
            yield path


def checker_for(game: str | None, format_name: str | None, leader: str | None = None) -> BatchChecker:
    """A checker with the game and the format that the user has named. Raises if either does not exist."""
    game_id = store().game(game).id if game else None
    return BatchChecker(game_id, None if format_name is None else choose_format(format_name, game_id), leader)


@dataclass
class BatchResult:
    """`lineup` holds the findings about the decks together. It is None if they were not checked as one player's."""

    reports: list[Report]
    skipped: list[Skipped]
    lineup: list[Finding] | None = None

    @property
    def verdict(self) -> Verdict:
        return worst(report.verdict for report in self.reports)

    def lineup_notes(self) -> list[Finding]:
        """A note for each format whose lineup was not applied."""
        formats = {report.format.id: report.format for report in self._outside_lineups() if report.format}
        return [lineup_not_applied(format_) for format_ in formats.values()]

    def add_lineup_notes(self) -> None:
        """Put that note in each report to which it applies."""
        for report in self._outside_lineups():
            assert report.format
            report.add([lineup_not_applied(report.format)])

    def _outside_lineups(self) -> list[Report]:
        if self.lineup is not None:
            return []
        return [report for report in self.reports if report.format and report.format.wants_lineup]

    def to_json(self, *, with_lines: bool = False) -> dict[str, object]:
        data: dict[str, object] = {
            "decks": [_deck_json(report, with_lines) for report in self.reports],
            "skipped": [skipped._asdict() for skipped in self.skipped],
            "identical": [[report.path for report in group] for group in identical_decks(self.reports)],
        }
        if self.lineup is not None:
            data["lineup"] = {"verdict": self.verdict, "findings": [finding.to_json() for finding in self.lineup]}
        return data


def check_all(checker: BatchChecker, submissions: Iterable[Submission], on_deck: Callable[[int], None]) -> BatchResult:
    """The reports of the submissions. `on_deck(1)` is called after each."""
    result = BatchResult([], [])
    with gc_paused():
        for submission in submissions:
            outcome = checker.check(submission)
            if isinstance(outcome, Report):
                result.reports.append(outcome)
            else:
                result.skipped.append(outcome)
            on_deck(1)
    return result


def _deck_json(report: Report, with_lines: bool) -> dict[str, object]:
    data = report.to_json()
    if with_lines and report.document:
        readings = line_readings(report.document)
        data["lines"] = [{"line": number, "read_as": how, "rule": rule} for number, how, rule in readings]
    return data
