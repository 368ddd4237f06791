"""A deck's registration sheet."""

from __future__ import annotations

from collections import Counter
from math import ceil
from typing import NamedTuple

from deckcheck.app.check import Report
from deckcheck.app.pages.rendering import render
from deckcheck.app.wording.standing import standing
from deckcheck.cards.card import Card
from deckcheck.cards.names import key
from deckcheck.decklists.document import Document
from deckcheck.findings import plural

# Columns and points of type, from the most readable to the densest.
_LAYOUTS = ((1, 9.5), (1, 8.5), (2, 8), (2, 7), (2, 6), (3, 5.5), (3, 5), (3, 4.5))
# Millimetres. The height is Letter's, less the margins and the parts that every sheet has; the width is A4's.
_ROOM, _WIDTH, _POINT = 192, 186, 0.353
_MOST_PROBLEMS = 4


class Row(NamedTuple):
    copies: int | str
    name: str
    code: str = ""
    group: str = ""


def sheet_page(report: Report, document: Document, details: dict[str, str]) -> tuple[str, bool]:
    """The page, and whether it is sure to fit one sheet."""
    group_field = next(iter(document.game.fields_with("heading")[-1:]), "")
    rows = _rows(report, document, group_field)
    by_group: Counter[str] = Counter()
    for entry in document.deck.entries if group_field else ():
        by_group[entry.card.shown(group_field) or "other"] += entry.copies
    totals = [", ".join(f"{name} {count}" for name, count in by_group.most_common()), *standing(report, only_sums=True)]
    problems = [finding for finding in report.findings if finding.severity != "note"]
    lines = [f"{finding.severity}: {finding.message} ({finding.rule})" for finding in problems[:_MOST_PROBLEMS]]
    lines += [f"and {len(problems) - len(lines)} more: see deckcheck check"] * (len(problems) > len(lines))
    small = [_cut(line, 150) for line in lines]
    small += [_cut(f"Notes: {' / '.join(document.notes.splitlines())}", 300)] if document.notes else []
    leader = report.leader.name if report.leader else ""
    field_lines = sum(
        ceil(len(_cut(max(row, key=len), 120)) / 28) for row in (details.values(), (document.name, leader))
    )
    room = _ROOM - 4.1 * (field_lines + len(totals[0]) // 70) - sum(1 + 3.2 * ceil(len(line) / 110) for line in small)
    fitting = [layout for layout in _LAYOUTS if _height(rows, *layout) <= room]
    columns, points = fitting[0] if fitting else _LAYOUTS[-1]
    about = {
        "Deck": document.name,
        document.game.leader_word: leader,
        "Format": report.format.name if report.format else "",
    }
    who = {"Player": details["player"], "Event": details["event"], "Date": details["date"]}
    page = render(
        "sheet.html",
        title=details["player"] or document.name or document.game.name,
        game=document.game.name,
        details=[[(label, _cut(text, 120)) for label, text in own.items()] for own in (who, about)],
        columns=_in_columns(rows, columns),
        points=points,
        has_codes=any(row.code for row in rows),
        group=group_field.capitalize(),
        total=plural(document.total, "card"),
        totals=list(filter(None, totals)),
        report=report,
        small_print=small,
    )
    return page, bool(fitting)


def _in_columns(rows: list[Row], columns: int) -> list[list[Row]]:
    length = max(ceil(len(rows) / columns), 1)
    return [rows[start : start + length] for start in range(0, len(rows), length)]


def _height(rows: list[Row], columns: int, points: float) -> float:
    """An estimate in millimetres, for a wide typeface: the page has no script to measure itself."""
    em = points * _POINT
    letters = (_WIDTH / columns - 3 - (21 if columns == 1 else 13) * em) / (0.58 * em)
    heights = (
        [em * (0.5 + 1.2 * ceil(len(row.name) / letters)) + 0.3 for row in part] for part in _in_columns(rows, columns)
    )
    return max(map(sum, heights), default=0) + 2 * em


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}..."


def _rows(report: Report, document: Document, group_field: str) -> list[Row]:
    """The leader, then the cards as a judge sorts them: by group, then by name. Lines in doubt come last."""
    copies = document.deck.counts()
    codes = {
        entry.card.id: document.game.number_of(entry.code).title() for entry in document.deck.entries if entry.code
    }

    def row(card: Card, count: int, remark: str = "") -> Row:
        remark = remark or ("" if card.is_known else "unknown")
        code = codes.get(card.id) or document.game.number_of("".join(card.codes[:1])).title()
        return Row(count, _cut(card.name, 80) + (f" ({remark})" if remark else ""), code, card.shown(group_field))

    rows = []
    if report.leader:
        copies[report.leader.id] -= 1
        rows.append(row(report.leader, 1, document.game.leader_word))
    cards = sorted(document.deck.cards().values(), key=lambda card: (card.shown(group_field), key(card.name)))
    rows += [row(card, copies[card.id]) for card in cards if copies[card.id]]
    return rows + [Row("?", f"{_cut(text, 80)} (line {line}, not counted)") for line, text in document.deck.unread]
