"""What a check of one or more decks found, as a whole."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from deckcheck.checking.batch import BatchChecker, Submission, gc_paused, identical_decks
from deckcheck.checking.folders import Skipped
from deckcheck.checking.report import Report
from deckcheck.checking.wording.batch import lineup_not_applied
from deckcheck.checking.wording.lines import line_readings
from deckcheck.findings import Finding, Verdict, worst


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
