"""A deck's registration sheet."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from rich.cells import cell_len

from deckcheck.checking.report import Report
from deckcheck.checking.wording.summary import leader_name
from deckcheck.checking.wording.tallies import tallies_in_words
from deckcheck.checking.wording.terms import leader_word, severity_name
from deckcheck.decklists.document import Document
from deckcheck.findings import Finding, Verdict
from deckcheck.language import game_word, tr
from deckcheck.pages.rendering import render
from deckcheck.pages.sheet_lines import COUNTS, SheetLine, counted_cards, group_field, sheet_lines, shortened
from deckcheck.phrases import card_count, labelled

# Columns and points of type, from the most readable to the densest.
_LAYOUTS = ((1, 9.5), (1, 8.5), (1, 7.5), (2, 8), (2, 7), (2, 6), (3, 5.5), (3, 5), (3, 4.5))
# Millimetres. The height is Letter's, less the margins and the parts that every sheet has; the width is A4's.
_ROOM, _WIDTH, _POINT = 192, 186, 0.353
_MOST_PROBLEMS, _LONGEST_DETAIL = 4, 120
# A row of labelled boxes at the top of the sheet.
DetailRow = list[tuple[str, str]]


class SheetDetails(NamedTuple):
    """What the organiser fills in. Whatever is empty becomes a line to write on."""

    player: str = ""
    event: str = ""
    date: str = ""


class Sheet(NamedTuple):
    game: str
    details: list[DetailRow]
    columns: list[list[SheetLine]]
    points: float
    headers: SheetLine
    totals: str
    verdict: Verdict
    hash: str
    small_print: list[str]
    is_sure_to_fit: bool


def sheet_page(report: Report, document: Document, details: SheetDetails) -> tuple[str, bool]:
    """The page, and whether it is sure to fit one sheet."""
    sheet = sheet_of(report, document, details, report.verdict)
    title = details.player or document.name or document.game.name
    return render("sheet.html", title=title, sheets=[sheet]), sheet.is_sure_to_fit


def sheet_of(
    report: Report, document: Document, details: SheetDetails, verdict: Verdict, more: Sequence[Finding] = ()
) -> Sheet:
    """The deck's sheet. The `verdict` and `more` findings are the player's, who may have other decks too."""
    lines = sheet_lines(report, document)
    groups = _group_totals(document, lines)
    sums = " · ".join(tallies_in_words(report, only_sums=True))
    marked_sums = f"{COUNTS} {sums}" if sums and counted_cards(report, document) else sums
    totals = [labelled(tr("Total"), card_count(document.total)), groups, marked_sums]
    small_print = _small_print([*more, *report.findings], document.notes)
    detail_rows = _detail_rows(report, document, details)
    room = _room_for_cards(detail_rows, groups, small_print)
    fitting = next((layout for layout in _LAYOUTS if _height(lines, *layout) <= room), None)
    columns, points = fitting or _LAYOUTS[-1]
    return Sheet(
        game=document.game.name,
        details=detail_rows,
        columns=_in_columns(lines, columns),
        points=points,
        headers=_headers(document, lines),
        totals=" · ".join(filter(None, totals)),
        verdict=verdict,
        hash=report.hash or tr("none"),
        small_print=small_print,
        is_sure_to_fit=bool(fitting),
    )


def _group_totals(document: Document, lines: list[SheetLine]) -> str:
    if not group_field(document.catalog):
        return ""
    totals: Counter[str] = Counter()
    for line in lines:
        if isinstance(line.copies, int):
            totals[line.group or tr("other")] += line.copies
    return ", ".join(f"{name} {count}" for name, count in totals.most_common())


def _detail_rows(report: Report, document: Document, details: SheetDetails) -> list[DetailRow]:
    who = [(tr("Player"), details.player), (tr("Event"), details.event), (tr("Date"), details.date)]
    about = [
        (tr("Deck"), document.name),
        (leader_word(document.catalog), leader_name(report)),
        (tr("Format"), report.format.name if report.format else ""),
    ]
    return [[(label, shortened(text, _LONGEST_DETAIL)) for label, text in row] for row in (who, about)]


def _headers(document: Document, lines: list[SheetLine]) -> SheetLine:
    code = tr("Code") if any(line.code for line in lines) else ""
    group = game_word(group_field(document.catalog)).capitalize()
    cost = game_word(document.game.words.bracketed).capitalize()
    return SheetLine(tr("Qty"), tr("Card"), 0, code, group, cost)


def _room_for_cards(detail_rows: list[DetailRow], groups: str, small_print: list[str]) -> float:
    """The millimetres that the sheet's other parts leave, by an estimate of how many lines each takes."""
    detail_lines = sum(ceil(max(cell_len(text) for _, text in row) / 28) for row in detail_rows)
    small_print_height = sum(1 + 3.2 * ceil(cell_len(line) / 110) for line in small_print)
    return _ROOM - 4.1 * (detail_lines + len(groups) // 70) - small_print_height


def _small_print(findings: Sequence[Finding], notes: str) -> list[str]:
    problems = [finding for finding in findings if finding.severity != "note"]
    lines = [
        labelled(severity_name(problem.severity), f"{problem.message} ({problem.rule})")
        for problem in problems[:_MOST_PROBLEMS]
    ]
    if len(problems) > len(lines):
        lines.append(tr("and {count} more: see deckcheck check", count=len(problems) - len(lines)))
    small = [shortened(line, 150) for line in lines]
    return [*small, shortened(labelled(tr("Notes"), " / ".join(notes.splitlines())), 300)] if notes else small


def _in_columns(rows: list[SheetLine], columns: int) -> list[list[SheetLine]]:
    length = max(ceil(len(rows) / columns), 1)
    return [rows[start : start + length] for start in range(0, len(rows), length)]


def _height(rows: list[SheetLine], columns: int, points: float) -> float:
    """The cards' likely height in millimetres, in a wide typeface: the page has no script to measure itself."""
    em = points * _POINT
    letters = (_WIDTH / columns - 3 - (25 if columns == 1 else 17) * em) / (0.58 * em)
    heights = (
        [em * (0.5 + 1.2 * ceil(row.width / max(letters, 1))) + 0.3 for row in part]
        for part in _in_columns(rows, columns)
    )
    return max(map(sum, heights), default=0) + 2 * em
