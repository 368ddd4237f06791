"""An event's report, as CSV or as one HTML page."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from deckcheck.checking.batch import identical_decks
from deckcheck.checking.folders import Skipped
from deckcheck.checking.report import Report
from deckcheck.checking.wording.summary import SUMMARY_COLUMNS, deck_count, leader_name, summary_row, totals
from deckcheck.checking.wording.terms import name_of, with_severity
from deckcheck.errors import DeckcheckError
from deckcheck.files.saving import require_free, save
from deckcheck.files.tables import to_csv
from deckcheck.files.text import printable
from deckcheck.language import tr
from deckcheck.pages.rendering import render
from deckcheck.phrases import listing, percent

_MOST_PLAYED = 20


class PlayedCards(NamedTuple):
    """What was played: rows for two tables, and the number of decks in words."""

    leaders: list[tuple[str, int, str]]
    most_played: list[tuple[str, int, int]]
    decks: str


def require_writable(path: Path, overwrite: bool) -> None:
    """Raises unless a report can be written there. It is asked before the checking, which may be long."""
    if path.suffix.lower() not in (".csv", ".html", ".htm"):
        raise DeckcheckError(tr("a report's name must end in .csv or .html"), path)
    require_free(path, overwrite=overwrite)


def write_report(path: Path, reports: Sequence[Report], skipped: Sequence[Skipped], overwrite: bool) -> None:
    text = _csv(reports, skipped) if path.suffix.lower() == ".csv" else _html(reports, skipped)
    save(path, text.encode("utf-8", "replace"), overwrite=overwrite)


def _csv(reports: Sequence[Report], skipped: Sequence[Skipped]) -> str:
    first_alike = {report.path: group[0].path for group in identical_decks(reports) for report in group[1:]}
    rows: list[list[object]] = [[*SUMMARY_COLUMNS, "game", "format", "cards", "identical to", "findings"]]
    for report in reports:
        data = report.to_json()
        findings = " | ".join(with_severity(finding) for finding in report.findings)
        rows.append(
            [*summary_row(report), data["game"], data["format"], report.total, first_alike.get(report.path), findings]
        )
    rows += [[path, "", "", "SKIPPED", "", reason, *[""] * 5] for path, reason in skipped]
    return printable_csv(rows)


def printable_csv(rows: Iterable[Iterable[object]]) -> str:
    return to_csv([printable(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)


def formats_in(reports: Iterable[Report]) -> str:
    """The games and formats of the reports, in words."""
    return "; ".join(
        dict.fromkeys(f"{report.format.game.name}, {report.format.name}" for report in reports if report.format)
    )


def _html(reports: Sequence[Report], skipped: Sequence[Skipped]) -> str:
    return render(
        "report.html",
        formats=formats_in(reports),
        totals=totals(reports, skipped),
        columns=[tr(column) for column in SUMMARY_COLUMNS],
        rows=[(report.verdict, *summary_row(report)) for report in reports],
        identical=[listing((report.path for report in group), most=len(group)) for group in identical_decks(reports)],
        skipped=[f"{path}: {reason}" for path, reason in skipped],
        field=played_cards(reports),
        to_mend=[report for report in reports if report.findings],
    )


def played_cards(reports: Sequence[Report]) -> PlayedCards:
    read = [report for report in reports if report.document]
    leaders = Counter(leader_name(report) or tr("(none marked)") for report in read)
    shares = [(name, count, percent(count / len(read), 0)) for name, count in leaders.most_common()]
    return PlayedCards(shares, _most_played(read), deck_count(len(read)))


def _most_played(reports: Sequence[Report]) -> list[tuple[str, int, int]]:
    """The names in the most decks, each with its decks and its copies. A leader's own copy is not counted."""
    decks: Counter[str] = Counter()
    copies: Counter[str] = Counter()
    for report in reports:
        held = _copies_by_name(report) - Counter([leader_name(report)])
        decks.update(held.keys())
        copies.update(held)
    names = sorted(decks, key=lambda name: (-decks[name], -copies[name], name))[:_MOST_PLAYED]
    return [(name, decks[name], copies[name]) for name in names]


def _copies_by_name(report: Report) -> Counter[str]:
    assert report.document
    copies: Counter[str] = Counter()
    for entry in report.document.deck.entries:
        if entry.card.is_known:
            copies[name_of(report.document.catalog, entry.card)] += entry.copies
    return copies
