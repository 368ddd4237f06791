"""An event's report, as CSV or as one HTML page."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from deckcheck.app.check import Report
from deckcheck.app.desk import Skipped, identical_decks
from deckcheck.app.pages.markup import Html, html_table, page, tag
from deckcheck.app.wording.summary import SUMMARY_COLUMNS, summary_row, totals
from deckcheck.files.saving import require_absent, save
from deckcheck.files.spreadsheet import to_csv
from deckcheck.files.text import printable
from deckcheck.findings import DeckcheckError, Finding, listing, plural

_MOST_PLAYED = 20
_STYLE = """
body { max-width: 78rem; padding: 1rem 1.5rem; }
td, th { padding: 0.3em 0.6em; }
h2 { margin-top: 1.6em; } h3 { margin-bottom: 0.2em; overflow-wrap: anywhere; }
ul { margin-top: 0.2em; } li { overflow-wrap: anywhere; }
.wide { overflow-x: auto; } .wide table { min-width: 50rem; } .wide td:first-child { min-width: 11em; }
.side-by-side { display: flex; flex-wrap: wrap; gap: 0 3rem; } .side-by-side section { flex: 1 1 20rem; }
"""


def require_writable(path: Path, overwrite: bool) -> None:
    """Said before the checking, which may be long."""
    if path.suffix.lower() not in (".csv", ".html", ".htm"):
        raise DeckcheckError("a report's name must end in .csv or .html", path)
    if not overwrite:
        require_absent(path)


def write_report(path: Path, reports: Sequence[Report], skipped: Sequence[Skipped], overwrite: bool) -> None:
    text = _csv(reports, skipped) if path.suffix.lower() == ".csv" else _html(reports, skipped)
    save(path, text.encode("utf-8", "replace"), overwrite=overwrite)


def _finding_text(finding: Finding) -> str:
    lines = f"{'lines' if finding.lines[1:] else 'line'} {listing(map(str, finding.lines))}: " if finding.lines else ""
    return f"{lines * (finding.rule != 'unreadable')}{' '.join(finding.full_message.split())} ({finding.rule})"


def _csv(reports: Sequence[Report], skipped: Sequence[Skipped]) -> str:
    first_alike = {report.path: group[0].path for group in identical_decks(reports) for report in group[1:]}
    rows: list[list[object]] = [[*SUMMARY_COLUMNS, "game", "format", "cards", "identical to", "findings"]]
    for report in reports:
        data = report.to_json()
        findings = " | ".join(f"{finding.severity}: {_finding_text(finding)}" for finding in report.findings)
        rows.append(
            [*summary_row(report), data["game"], data["format"], report.total, first_alike.get(report.path), findings]
        )
    rows += [[path, "", "", "SKIPPED", "", reason, *[""] * 5] for path, reason in skipped]
    return to_csv([printable(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)


def _html(reports: Sequence[Report], skipped: Sequence[Skipped]) -> str:
    formats = dict.fromkeys(f"{r.format.game.name}, {r.format.name}" for r in reports if r.format)
    rows = []
    for report in reports:
        file, name, leader, verdict, hash_, problem = summary_row(report)
        rows.append((file, name, leader, tag("span", verdict, css=report.verdict), tag("code", hash_), problem))
    identical = [listing((report.path for report in group), most=len(group)) for group in identical_decks(reports)]
    body = (
        tag("h1", "Deck check report"),
        tag("p", "; ".join(formats)),
        tag("p", tag("b", totals(reports, skipped))),
        tag("div", html_table([column.capitalize() for column in SUMMARY_COLUMNS], rows), css="wide"),
        *_listed("Identical decks", identical),
        *_listed("Skipped files", [f"{path}: {reason}" for path, reason in skipped]),
        tag("div", *_field(reports), css="side-by-side"),
        *_details(reports),
    )
    return page("Deck check report", _STYLE, *body)


def _listed(title: str, items: list[str]) -> list[Html]:
    return [tag("h2", title), tag("ul", *(tag("li", item) for item in items))] if items else []


def _field(reports: Sequence[Report]) -> Iterator[Html]:
    read = [report for report in reports if report.document]
    leaders = Counter(report.leader.name if report.leader else "(none marked)" for report in read)
    decks: Counter[str] = Counter()
    copies: Counter[str] = Counter()
    for report in read:
        own: Counter[str] = Counter()
        for entry in report.document.deck.entries if report.document else ():
            own[entry.card.name] += entry.copies * entry.card.is_known
        own -= Counter([report.leader.name] if report.leader else [])
        decks.update(own.keys())
        copies.update(own)
    most_played = sorted(decks, key=lambda name: (-decks[name], -copies[name], name))[:_MOST_PLAYED]
    shares = ((name, count, f"{count / len(read):.0%}") for name, count in leaders.most_common())
    yield tag("section", tag("h2", "Leaders"), html_table(("Leader", "Decks", "Share"), shares))
    yield tag(
        "section",
        tag("h2", "Most played cards"),
        html_table(("Card", "Decks", "Copies"), ((name, decks[name], copies[name]) for name in most_played)),
        tag("p", f"Known cards besides the leaders, over the {plural(len(read), 'deck')} that could be read."),
    )


def _details(reports: Sequence[Report]) -> Iterator[Html]:
    if any(report.findings for report in reports):
        yield tag("h2", "What to mend")
    for report in (report for report in reports if report.findings):
        yield tag("h3", f"{report.path} ", tag("span", report.verdict.upper(), css=report.verdict))
        items = (tag("li", tag("b", f.severity, css=f.severity), f" {_finding_text(f)}") for f in report.findings)
        yield tag("ul", *items)
