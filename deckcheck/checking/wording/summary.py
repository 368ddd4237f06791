"""Reports in a row each, for the terminal and for an event's pages."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

from deckcheck.checking.folders import Skipped
from deckcheck.checking.report import Report
from deckcheck.checking.wording.terms import name_of, verdict_name
from deckcheck.errors import DeckcheckError
from deckcheck.language import N_, tr, trn
from deckcheck.phrases import labelled

SUMMARY_COLUMNS = (
    N_("file"),
    N_("deck"),
    N_("leader"),
    N_("verdict"),
    N_("hash"),
    N_("first problem"),
)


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
        leader_name(report),
        verdict_name(report.verdict),
        report.hash or "",
        message.partition("\n")[0],
    ]


def leader_name(report: Report) -> str:
    return name_of(report.document.catalog, report.leader) if report.document and report.leader else ""


def deck_count(count: int) -> str:
    return trn("{count} deck", "{count} decks", count)


def player_count(count: int) -> str:
    return trn("{count} player", "{count} players", count)


def player_totals(verdicts: Sequence[str]) -> str:
    return by_verdict(player_count(len(verdicts)), verdicts)


def by_verdict(whole: str, verdicts: Iterable[str]) -> str:
    """A count by verdict, such as `3 decks: 2 legal, 1 illegal`."""
    counts = Counter(verdicts)
    parts = {
        "legal": trn("{count} legal", "{count} legal", counts["legal"]),
        "illegal": trn("{count} illegal", "{count} illegal", counts["illegal"]),
        "unverified": trn("{count} unverified", "{count} unverified", counts["unverified"]),
        "unreadable": trn("{count} unreadable", "{count} unreadable", counts["unreadable"]),
    }
    return (
        labelled(whole, tr(", ").join(text for verdict, text in parts.items() if counts[verdict])) if counts else whole
    )


def totals(reports: Sequence[Report], skipped: Sequence[Skipped]) -> str:
    text = by_verdict(deck_count(len(reports)), (report.verdict for report in reports))
    with_skipped = trn("{decks}; {count} file skipped", "{decks}; {count} files skipped", len(skipped), decks=text)
    return with_skipped if skipped else text
