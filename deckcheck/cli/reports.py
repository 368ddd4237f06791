"""How a check's reports look in the terminal."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from deckcheck.cli.output import joined, paint, screen_width, table, wrapped
from deckcheck.decklists.reading_findings import line_readings
from deckcheck.findings import Finding, listing, plural
from deckcheck.rules.desk import Skipped, identical_decks
from deckcheck.rules.standing import leader_in_words, standing
from deckcheck.rules.verdict import Report

VERDICTS = ("legal", "illegal", "unverified", "unreadable")
SUMMARY_COLUMNS = ("file", "deck", "leader", "verdict", "hash", "first problem")
_INDENT = 11
_MOST_DETAILS = 40


def verdict_word(verdict: str) -> str:
    return paint(verdict.upper(), verdict)


def report_lines(report: Report, verbose: bool = False) -> Iterator[str]:
    deck, format_ = report.deck, report.format
    about = ""
    if deck and format_:
        format_name = f"{format_.name} ({format_.path})" if format_.path else format_.name
        about = f"{deck.game.name}, {format_name}, {plural(report.total, 'card')}"
    head = joined(paint(report.path, "strong"), verdict_word(report.verdict))
    fits = len(report.path) + len(about) + 14 <= (screen_width() or 1 << 30)
    yield from [joined(head, about)] if fits else [head, *wrapped(about, 2)]
    if deck and report.verdict == "legal":
        for fact in (deck.name, leader_in_words(report), *standing(report, only_sums=True), f"Hash: {report.hash}"):
            yield from wrapped(fact, 2) if fact else ()
    if report.findings:
        yield ""
    for finding in report.findings:
        yield from finding_lines(finding)
    if deck and verbose:
        yield ""
        yield from table(
            ("line", "read as"), ((str(n), how) for n, how in line_readings(deck).items()), right=[0], indent=2
        )


def finding_lines(finding: Finding) -> Iterator[str]:
    first, *more = finding.message.split("\n") if finding.rule == "unreadable" else [finding.message]
    label = joined("  ", paint(finding.severity, finding.severity), gap="")
    yield from wrapped(f"{place_of(finding)}{first} ({finding.rule})", _INDENT, label)
    yield from (" " * _INDENT + line for line in more)
    details = finding.details[:_MOST_DETAILS]
    if len(finding.details) > len(details):
        details += (f"and {len(finding.details) - len(details)} more",)
    for line in (*details, finding.remedy):
        yield from wrapped(line, _INDENT) if line else ()


def place_of(finding: Finding) -> str:
    if not finding.lines or finding.rule == "unreadable" or (finding.details and len(finding.lines) > 1):
        return ""
    return f"{'line' if len(finding.lines) == 1 else 'lines'} {listing(map(str, finding.lines), most=6)}: "


def summary_row(report: Report) -> list[str]:
    """A report's cells under `SUMMARY_COLUMNS`."""
    problem = next((finding for finding in report.findings if finding.severity != "note"), None)
    message = problem.message.partition("\n")[0].removeprefix(report.path).lstrip(",: ") if problem else ""
    name = report.deck.name if report.deck else ""
    return [
        report.path,
        name,
        report.leader.name if report.leader else "",
        report.verdict.upper(),
        report.hash or "",
        message,
    ]


def totals(reports: Sequence[Report], skipped: Sequence[Skipped]) -> str:
    counts = Counter(report.verdict for report in reports)
    parts = [
        f"{count} {verdict}" for verdict, count in sorted(counts.items(), key=lambda pair: VERDICTS.index(pair[0]))
    ]
    text = plural(len(reports), "deck") + (f": {', '.join(parts)}" if parts else "")
    return f"{text}; {plural(len(skipped), 'file')} skipped" if skipped else text


def overview_lines(reports: Sequence[Report], skipped: Sequence[Skipped], verbose: bool) -> Iterator[str]:
    rows = [summary_row(report) for report in reports]
    for row in rows:
        row[3], row[4] = verdict_word(row[3].lower()), joined(row[4])
    if rows:
        yield from table(SUMMARY_COLUMNS, rows, optional=(1, 5, 2))
        yield ""
    yield paint(totals(reports, skipped), "strong")
    for group in identical_decks(reports):
        yield from wrapped(f"Identical decks: {listing((report.path for report in group), most=len(group))}")
    for path, reason in skipped:
        yield from wrapped(f"Skipped {path}: {reason}")
    for report in reports:
        if report.findings or verbose:
            yield ""
            yield from report_lines(report, verbose)
