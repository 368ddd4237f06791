"""How a check's reports look in the terminal."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from rich.cells import cell_len
from rich.text import Text

from deckcheck.checking.batch import BatchResult, identical_decks
from deckcheck.checking.folders import Skipped
from deckcheck.checking.report import Report
from deckcheck.checking.wording.lines import line_readings
from deckcheck.checking.wording.summary import SUMMARY_COLUMNS, summary_row, totals
from deckcheck.checking.wording.tallies import leader_in_words, tallies_in_words
from deckcheck.checking.wording.terms import line_numbers, severity_name, verdict_name
from deckcheck.cli import console
from deckcheck.cli.output import Line, as_much_as_fits, joined, margin_label, styled, wrapped
from deckcheck.cli.tables import table
from deckcheck.findings import Finding
from deckcheck.language import tr
from deckcheck.phrases import card_count, labelled, listing

EXIT_CODES = {"legal": 0, "illegal": 1, "unreadable": 2, "unverified": 3}
_INDENT = 11
_MOST_DETAILS = 40
_LINE_RULES = ("unknown-card", "unreadable-line", "two-readings", "name-mismatch", "printing")
# The more lines are unclear, the fewer cards are offered for each, so that the report fits about this many lines.
_LINES_FOR_UNCLEAR = 56
# The longest verdict, with the gaps on each side.
_VERDICT_WIDTH = 14
_DECK, _NAME, _LEADER, _VERDICT, _HASH, _FIRST_FINDING = range(6)


def verdict_word(verdict: str) -> Text:
    return styled(verdict_name(verdict), verdict)


def report_lines(report: Report, verbose: bool = False) -> Iterator[Line]:
    yield from _heading_lines(report)
    facts = tallies_in_words(report, only_sums=True)
    if report.document and report.verdict == "legal":
        facts = [report.document.name, leader_in_words(report), *facts, labelled(tr("Hash"), report.hash)]
    for fact in filter(None, facts):
        yield from wrapped(fact, 2)
    if report.findings:
        yield from ("", *findings_lines(report.findings))
    if report.document and verbose:
        rows = ((str(number), how, rule) for number, how, rule in line_readings(report.document))
        yield ""
        yield from table((tr("line"), tr("read as"), tr("rule")), rows, right=[0], indent=2)


def _heading_lines(report: Report) -> list[Line]:
    head = joined(styled(report.path, "strong"), verdict_word(report.verdict))
    if not report.document or not report.format:
        return [head]
    format_name = f"{report.format.name} ({report.format.path})" if report.format.path else report.format.name
    about = f"{report.document.game.name}, {format_name}, {card_count(report.total)}"
    width = console.screen_width()
    if width and cell_len(report.path + about) + _VERDICT_WIDTH > width:
        return [head, *wrapped(about, 2)]
    return [joined(head, about)]


def findings_lines(findings: Sequence[Finding]) -> Iterator[Line]:
    """The findings' lines. Those of one kind about single lines stand together, and what they share is said once."""
    groups: dict[object, list[Finding]] = {}
    for index, finding in enumerate(findings):
        key = (finding.rule, finding.severity) if finding.rule in _LINE_RULES else index
        groups.setdefault(key, []).append(finding)
    unclear = sum(finding.rule in _LINE_RULES for finding in findings)
    most_offered = max(1, _LINES_FOR_UNCLEAR // max(unclear, 1) - 1)
    for group in groups.values():
        yield from finding_lines(group[0], most_offered) if len(group) == 1 else _group_lines(group, most_offered)


def finding_lines(finding: Finding, most_offered: int = _MOST_DETAILS) -> Iterator[Line]:
    # An unreadable file's error may point into a line, and that must not be wrapped.
    first, *pointer = finding.message.split("\n") if finding.rule == "unreadable" else [finding.message]
    yield from wrapped(f"{_location(finding)}{first} ({finding.rule})", _INDENT, _label(finding))
    yield from (" " * _INDENT + line for line in pointer)
    yield from _remedy_lines(finding, most_offered, _INDENT)
    if finding.advice:
        yield from wrapped(finding.advice, _INDENT)


def _group_lines(group: Sequence[Finding], most_offered: int) -> Iterator[Line]:
    count = sum(len(finding.lines) for finding in group)
    yield from wrapped(tr("on {count} lines ({rule})", count=count, rule=group[0].rule), _INDENT, _label(group[0]))
    shared = _shared_remedies(group)
    for finding in group:
        yield from wrapped(f"{_location(finding)}{finding.message}", _INDENT)
        if finding.remedy not in shared:
            yield from _remedy_lines(finding, most_offered, _INDENT + 2)
    for text in filter(None, (*shared, *(finding.advice for finding in group))):
        yield from wrapped(text, _INDENT)


def _shared_remedies(group: Sequence[Finding]) -> list[str]:
    remedies = Counter(finding.remedy for finding in group if not finding.suggestions)
    return [remedy for remedy, times in remedies.items() if times > 1]


def _label(finding: Finding) -> Text:
    return margin_label(severity_name(finding.severity), finding.severity)


def _remedy_lines(finding: Finding, most_offered: int, indent: int) -> Iterator[Line]:
    if len(finding.choices) > 1:
        yield from (as_much_as_fits(choice, indent) for choice in finding.choices[:most_offered])
        return
    details = finding.details[:_MOST_DETAILS]
    if len(finding.details) > len(details):
        details += (tr("and {count} more", count=len(finding.details) - len(details)),)
    for line in filter(None, (*details, finding.remedy)):
        yield from wrapped(line, indent)


def _location(finding: Finding) -> str:
    """`line 3: `, or an empty text where the finding's own words say where it is."""
    is_itemised = finding.details and len(finding.lines) > 1
    if not finding.lines or finding.rule == "unreadable" or is_itemised:
        return ""
    return labelled(line_numbers(finding.lines), "")


def overview_lines(result: BatchResult, verbose: bool) -> Iterator[Line]:
    """A table of the decks, their totals, and then the report of each that has findings."""
    if result.reports:
        yield from _summary_table(result.reports)
        yield ""
    yield styled(totals(result.reports, result.skipped), "strong")
    for group in identical_decks(result.reports):
        yield from wrapped(labelled(tr("Identical decks"), listing((report.path for report in group), most=len(group))))
    yield from skipped_lines(result.skipped)
    for report in result.reports:
        if report.findings or verbose:
            yield from ("", *report_lines(report, verbose))
    for note in result.lineup_notes():
        yield from ("", *finding_lines(note))


def _summary_table(reports: Sequence[Report]) -> list[Text]:
    rows = []
    for report in reports:
        row: list[Line] = list(summary_row(report))
        row[_VERDICT] = verdict_word(report.verdict)
        rows.append(row)
    header = [tr(column) for column in SUMMARY_COLUMNS]
    return table(header, rows, optional=(_NAME, _FIRST_FINDING, _LEADER), uncut=(_VERDICT, _HASH))


def skipped_lines(skipped: Iterable[Skipped]) -> Iterator[Line]:
    for path, reason in skipped:
        yield from wrapped(tr("Skipped {path}: {reason}", path=path, reason=reason))


def lineup_lines(findings: Sequence[Finding], verdict: str) -> Iterator[Line]:
    yield from ("", joined(tr("Lineup"), verdict_word(verdict)))
    for finding in findings:
        yield from finding_lines(finding)
