"""Reports in a row each, for the terminal and for an event's pages."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from deckcheck.app.check import Report
from deckcheck.app.desk import Skipped
from deckcheck.findings import DeckcheckError, plural

VERDICTS = ("legal", "illegal", "unverified", "unreadable")
SUMMARY_COLUMNS = ("file", "deck", "leader", "verdict", "hash", "first problem")


def summary_row(report: Report) -> list[str]:
    """A report's cells under `SUMMARY_COLUMNS`."""
    problem = next((finding for finding in report.findings if finding.severity != "note"), None)
    message = problem.message if problem else ""
    if report.error and report.error.path == report.path:
        message = str(DeckcheckError(report.error.cause, line=report.error.line))
    name = report.document.name if report.document else ""
    return [
        report.path,
        name,
        report.leader.name if report.leader else "",
        report.verdict.upper(),
        report.hash or "",
        message.partition("\n")[0],
    ]


def totals(reports: Sequence[Report], skipped: Sequence[Skipped]) -> str:
    counts = Counter(report.verdict for report in reports)
    parts = [
        f"{count} {verdict}" for verdict, count in sorted(counts.items(), key=lambda pair: VERDICTS.index(pair[0]))
    ]
    text = plural(len(reports), "deck") + (f": {', '.join(parts)}" if parts else "")
    return f"{text}; {plural(len(skipped), 'file')} skipped" if skipped else text
