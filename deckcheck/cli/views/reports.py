"""How a check's reports look in the terminal."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from rich.cells import cell_len

from deckcheck.checking.batch import identical_decks
from deckcheck.checking.check import Report
from deckcheck.checking.folders import Skipped
from deckcheck.checking.wording.lines import line_readings
from deckcheck.checking.wording.summary import SUMMARY_COLUMNS, summary_row, totals
from deckcheck.checking.wording.tallies import leader_in_words, tallies_in_words
from deckcheck.checking.wording.terms import line_numbers, severity_name, verdict_name
from deckcheck.cli.output import as_much_as_fits, joined, screen_width, styled, table, wrapped
from deckcheck.findings import Finding
from deckcheck.language import tr
from deckcheck.phrases import card_count, labelled, listing

EXIT_CODES = {"legal": 0, "illegal": 1, "unreadable": 2, "unverified": 3}
_INDENT = 11
_MOST_DETAILS = 40
_LINE_RULES = ("unknown-card", "unreadable-line", "two-readings", "name-mismatch", "printing")
# The more lines are unclear, the fewer cards are offered for each, so that the report fits about this many lines.
_LINES_FOR_UNCLEAR = 56


def verdict_word(verdict: str) -> str:
    return styled(verdict_name(verdict), verdict)


def report_lines(report: Report, verbose: bool = False) -> Iterator[str]:
    deck, format_ = report.document, report.format
    about = ""
    if deck and format_:
        format_name = f"{format_.name} ({format_.path})" if format_.path else format_.name
        about = f"{deck.game.name}, {format_name}, {card_count(report.total)}"
    head = joined(styled(report.path, "strong"), verdict_word(report.verdict))
    fits = cell_len(report.path + about) + 14 <= (screen_width() or 1 << 30)
    yield from [joined(head, about)] if fits else [head, *wrapped(about, 2)]
    if deck and report.verdict == "legal":
        for fact in (
            deck.name,
            leader_in_words(report),
            *tallies_in_words(report, only_sums=True),
            labelled(tr("Hash"), report.hash),
        ):
            yield from wrapped(fact, 2) if fact else ()
    if report.findings:
        yield ""
    yield from findings_lines(report.findings)
    if deck and verbose:
        yield ""
        rows = ((str(number), how, rule) for number, how, rule in line_readings(deck))
        yield from table((tr("line"), tr("read as"), tr("rule")), rows, right=[0], indent=2)


def findings_lines(findings: Sequence[Finding]) -> Iterator[str]:
    """Findings of one kind about single lines stand together, and what they share is said once."""
    groups: dict[object, list[Finding]] = {}
    for place, finding in enumerate(findings):
        groups.setdefault((finding.rule, finding.severity) if finding.rule in _LINE_RULES else place, []).append(
            finding
        )
    unclear = sum(finding.rule in _LINE_RULES for finding in findings)
    most_offered = max(1, _LINES_FOR_UNCLEAR // max(unclear, 1) - 1)
    for group in groups.values():
        yield from finding_lines(group[0], most_offered) if len(group) == 1 else _group_lines(group, most_offered)


def finding_lines(finding: Finding, most_offered: int = _MOST_DETAILS) -> Iterator[str]:
    first, *more = finding.message.split("\n") if finding.rule == "unreadable" else [finding.message]
    yield from wrapped(f"{place_of(finding)}{first} ({finding.rule})", _INDENT, _label(finding))
    yield from (" " * _INDENT + line for line in more)
    yield from _way_out(finding, most_offered, _INDENT)
    yield from wrapped(finding.advice, _INDENT) if finding.advice else ()


def _group_lines(group: Sequence[Finding], most_offered: int) -> Iterator[str]:
    count = sum(len(finding.lines) for finding in group)
    yield from wrapped(tr("on {count} lines ({rule})", count=count, rule=group[0].rule), _INDENT, _label(group[0]))
    shared = [
        remedy for remedy, times in Counter(own.remedy for own in group if not own.suggestions).items() if times > 1
    ]
    for finding in group:
        yield from wrapped(f"{place_of(finding)}{finding.message}", _INDENT)
        yield from () if finding.remedy in shared else _way_out(finding, most_offered, _INDENT + 2)
    for text in filter(None, (*shared, *(finding.advice for finding in group))):
        yield from wrapped(text, _INDENT)


def _label(finding: Finding) -> str:
    return joined("  ", styled(severity_name(finding.severity), finding.severity), gap="")


def _way_out(finding: Finding, most_offered: int, indent: int) -> Iterator[str]:
    if len(finding.choices) > 1:
        yield from (as_much_as_fits(choice, indent) for choice in finding.choices[:most_offered])
        return
    details = finding.details[:_MOST_DETAILS]
    if len(finding.details) > len(details):
        details += (tr("and {count} more", count=len(finding.details) - len(details)),)
    for line in filter(None, (*details, finding.remedy)):
        yield from wrapped(line, indent)


def place_of(finding: Finding) -> str:
    is_itemised = finding.details and len(finding.lines) > 1
    if not finding.lines or finding.rule == "unreadable" or is_itemised:
        return ""
    return labelled(line_numbers(finding.lines), "")


def overview_lines(reports: Sequence[Report], skipped: Sequence[Skipped], verbose: bool) -> Iterator[str]:
    rows = [summary_row(report) for report in reports]
    for row, report in zip(rows, reports, strict=True):
        row[3], row[4] = verdict_word(report.verdict), joined(row[4])
    if rows:
        yield from table([tr(column) for column in SUMMARY_COLUMNS], rows, optional=(1, 5, 2))
        yield ""
    yield styled(totals(reports, skipped), "strong")
    for group in identical_decks(reports):
        yield from wrapped(labelled(tr("Identical decks"), listing((report.path for report in group), most=len(group))))
    for path, reason in skipped:
        yield from wrapped(tr("Skipped {path}: {reason}", path=path, reason=reason))
    for report in reports:
        if report.findings or verbose:
            yield ""
            yield from report_lines(report, verbose)
