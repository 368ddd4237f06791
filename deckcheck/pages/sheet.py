"""A deck's registration sheet."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from rich.cells import cell_len

from deckcheck.building.codes import usual_code
from deckcheck.cards.card import Card
from deckcheck.cards.catalog import ENGLISH, JAPANESE, Catalog
from deckcheck.cards.names import name_key
from deckcheck.checking.check import Report
from deckcheck.checking.wording.summary import leader_name
from deckcheck.checking.wording.tallies import tallies_in_words
from deckcheck.checking.wording.terms import leader_word, severity_name
from deckcheck.decklists.document import Document
from deckcheck.findings import Finding, Verdict
from deckcheck.language import game_word, language, tr
from deckcheck.pages.rendering import render
from deckcheck.phrases import card_count, labelled
from deckcheck.rules.format import Format

# Columns and points of type, from the most readable to the densest.
_LAYOUTS = ((1, 9.5), (1, 8.5), (1, 7.5), (2, 8), (2, 7), (2, 6), (3, 5.5), (3, 5), (3, 4.5))
# Millimetres. The height is Letter's, less the margins and the parts that every sheet has; the width is A4's.
_ROOM, _WIDTH, _POINT = 192, 186, 0.353
_MOST_PROBLEMS = 4


class SheetLine(NamedTuple):
    """`other_name` is the Japanese one, or on a Japanese sheet the English one. `width` is both names', in cells."""

    copies: int | str
    name: str
    width: int
    code: str = ""
    group: str = ""
    cost: str = ""
    other_name: str = ""


class Sheet(NamedTuple):
    game: str
    details: list[list[tuple[str, str]]]
    columns: list[list[SheetLine]]
    points: float
    headers: SheetLine
    totals: str
    verdict: Verdict
    hash: str
    small_print: list[str]
    is_sure_to_fit: bool


def sheet_page(report: Report, document: Document, details: dict[str, str]) -> tuple[str, bool]:
    """The page, and whether it is sure to fit one sheet."""
    sheet = sheet_of(report, document, details, report.verdict)
    title = details["player"] or document.name or document.game.name
    return render("sheet.html", title=title, sheets=[sheet]), sheet.is_sure_to_fit


def sheet_of(
    report: Report, document: Document, details: dict[str, str], verdict: Verdict, more: Sequence[Finding] = ()
) -> Sheet:
    """The `verdict` and `more` findings are the player's, where that is more than this deck."""
    game, rows = document.game, rows_of(report, document)
    by_group: Counter[str] = Counter()
    for row in rows if game.fields_with("heading") else ():
        by_group[row.group or tr("other")] += row.copies if isinstance(row.copies, int) else 0
    groups = ", ".join(f"{name} {count}" for name, count in by_group.most_common() if count)
    totals = [labelled(tr("Total"), card_count(document.total)), groups, *tallies_in_words(report, only_sums=True)]
    small = _small_print([*more, *report.findings], document.notes)
    who = {tr("Player"): details["player"], tr("Event"): details["event"], tr("Date"): details["date"]}
    word = leader_word(document.catalog)
    about = {
        tr("Deck"): document.name,
        word: leader_name(report),
        tr("Format"): report.format.name if report.format else "",
    }
    field_lines = sum(ceil(max(cell_len(_cut(text, 120)) for text in own.values()) / 28) for own in (who, about))
    room = _ROOM - 4.1 * (field_lines + len(groups) // 70) - sum(1 + 3.2 * ceil(cell_len(line) / 110) for line in small)
    fitting = next((layout for layout in _LAYOUTS if _height(rows, *layout) <= room), None)
    columns, points = fitting or _LAYOUTS[-1]
    code = tr("Code") if any(row.code for row in rows) else ""
    group, cost = (game_word(field).capitalize() for field in (_group_field(document.catalog), game.words.bracketed))
    return Sheet(
        game.name,
        [[(label, _cut(text, 120)) for label, text in own.items()] for own in (who, about)],
        _in_columns(rows, columns),
        points,
        SheetLine(tr("Qty"), tr("Card"), 0, code, group, cost),
        " · ".join(filter(None, totals)),
        verdict,
        report.hash or tr("none"),
        small,
        bool(fitting),
    )


def _small_print(findings: Sequence[Finding], notes: str) -> list[str]:
    problems = [finding for finding in findings if finding.severity != "note"]
    lines = [labelled(severity_name(own.severity), f"{own.message} ({own.rule})") for own in problems[:_MOST_PROBLEMS]]
    if len(problems) > len(lines):
        lines.append(tr("and {count} more: see deckcheck check", count=len(problems) - len(lines)))
    small = [_cut(line, 150) for line in lines]
    return [*small, _cut(labelled(tr("Notes"), " / ".join(notes.splitlines())), 300)] if notes else small


def _in_columns(rows: list[SheetLine], columns: int) -> list[list[SheetLine]]:
    length = max(ceil(len(rows) / columns), 1)
    return [rows[start : start + length] for start in range(0, len(rows), length)]


def _height(rows: list[SheetLine], columns: int, points: float) -> float:
    """An estimate in millimetres, for a wide typeface: the page has no script to measure itself."""
    em = points * _POINT
    letters = (_WIDTH / columns - 3 - (25 if columns == 1 else 17) * em) / (0.58 * em)
    heights = (
        [em * (0.5 + 1.2 * ceil(row.width / max(letters, 1))) + 0.3 for row in part]
        for part in _in_columns(rows, columns)
    )
    return max(map(sum, heights), default=0) + 2 * em


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}..."


def _group_field(catalog: Catalog) -> str:
    return next(iter(catalog.game.fields_with("heading")[-1:]), "")


def rows_of(report: Report, document: Document) -> list[SheetLine]:
    """The leader, then the cards as a judge sorts them: by code, or by group and name. Lines in doubt come last."""
    catalog, spoken = document.catalog, language()
    copies: Counter[tuple[Card, str]] = Counter()
    for entry in sorted(document.deck.entries, key=lambda entry: not entry.role):
        copies[entry.card, _number(catalog, report.format, entry.card, entry.code)] += entry.copies
    first = []
    for card, number in [own for own in copies if own[0] == report.leader][:1]:
        copies[card, number] -= 1
        first.append(_marked(_row(catalog, card, number, spoken), leader_word(catalog)))
    rows = [SheetLine(count, *_row(catalog, *own, spoken)[1:]) for own, count in copies.items() if count]
    rows.sort(key=lambda row: (not row.code, row.code, row.group, row.code or name_key(row.name)))
    unread = [
        tr("{text} (line {number}, not counted)", text=_cut(text, 80), number=line)
        for line, text in document.deck.unread
    ]
    return [*first, *rows, *(SheetLine("?", text, cell_len(text)) for text in unread)]


@lru_cache(maxsize=1 << 14)
def _number(catalog: Catalog, format_: Format | None, card: Card, written: str) -> str:
    return catalog.game.number_of(written or (usual_code(catalog, format_, card) if format_ else ""))


@lru_cache(maxsize=1 << 14)
def _row(catalog: Catalog, card: Card, number: str, spoken: str) -> SheetLine:
    names = catalog.names_by_language(card) if card.is_known else {}
    name = _cut(names.get(spoken, card.name), 80)
    other = names.get(ENGLISH if name == names.get(JAPANESE) else JAPANESE, "")
    field, cost_field = _group_field(catalog), catalog.game.words.bracketed
    group = "/".join(game_word(str(own)) for own in card.values(field) or ()) if field else ""
    cost = card.shown(cost_field) if cost_field and card.is_known else ""
    row = SheetLine(1, name, cell_len(f"{name} {other}"), number.title(), group, cost, other)
    return row if card.is_known else _marked(row, tr("unknown"))


def _marked(row: SheetLine, remark: str) -> SheetLine:
    return row._replace(name=f"{row.name} ({remark})", width=row.width + cell_len(remark) + 3)
