"""A deck's registration sheet."""

from __future__ import annotations

from collections import Counter
from math import ceil

from deckcheck.app.check import Report
from deckcheck.app.pages.markup import Html, html_table, page, tag
from deckcheck.app.wording.standing import standing
from deckcheck.cards.card import Card
from deckcheck.cards.names import key
from deckcheck.decklists.document import Document
from deckcheck.findings import plural

Row = tuple[object, ...]
# Columns and points of type, from the most readable to the densest.
_LAYOUTS = ((1, 9.5), (1, 8.5), (2, 8), (2, 7), (2, 6), (3, 5.5), (3, 5), (3, 4.5))
# Millimetres. The height is Letter's, less the margins and the parts that every sheet has; the width is A4's.
_ROOM, _WIDTH, _POINT = 192, 186, 0.353
_MOST_PROBLEMS = 4
_STYLE = """
@page { margin: 12mm; }
body { font-size: 9.5pt; line-height: 1.2; max-width: 186mm; }
@media screen { body { padding: 12mm; } }
h1 { font-size: 15pt; margin: 0 0 2mm; overflow-wrap: anywhere; }
p { margin: 1mm 0; overflow-wrap: anywhere; }
.fields { display: grid; grid-template-columns: 3fr 3fr 2fr; gap: 2mm 5mm; margin: 2mm 0; }
.fields div { border-bottom: 1px solid #111; min-height: 8mm; overflow-wrap: anywhere; }
.fields small { display: block; color: #555; font-size: 7pt; }
.cards { display: flex; gap: 4mm; align-items: flex-start; margin: 3mm 0; }
.cards td, .cards th { padding: 0.25em 0.4em; }
.cards td:not(:nth-child(3)) { white-space: nowrap; width: 1%; }
.cards td:nth-child(2) { text-align: right; font-weight: bold; }
.box { display: inline-block; width: 0.9em; height: 0.9em; border: 1px solid #111; vertical-align: -0.15em; }
.small { font-size: 7.5pt; }
"""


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
    header = ("", "Qty", "Card", "Code" if any(row[3] for row in rows) else "", group_field.capitalize())
    shown = 5 if columns == 1 else 4
    tables = [html_table(header[:shown], (row[:shown] for row in part)) for part in _in_columns(rows, columns)]
    body = (
        tag("h1", f"Deck registration: {document.game.name}"),
        _fields({"Player": details["player"], "Event": details["event"], "Date": details["date"]}),
        _fields(
            {
                "Deck": document.name,
                document.game.leader_word: leader,
                "Format": report.format.name if report.format else "",
            }
        ),
        tag("div", *tables, css="cards"),
        tag("p", tag("b", f"Total: {plural(document.total, 'card')}. "), ". ".join(filter(None, totals))),
        tag(
            "p", tag("span", report.verdict.upper(), css=report.verdict), "  Hash: ", tag("code", report.hash or "none")
        ),
        *(tag("p", line, css="small") for line in small),
        _fields({"Player's signature": "", "Checked by": "", "Table": ""}),
    )
    style = f"{_STYLE}.cards table {{ font-size: {points}pt; }}\n"
    return page(f"Deck registration: {details['player'] or document.name or document.game.name}", style, *body), bool(
        fitting
    )


def _in_columns(rows: list[Row], columns: int) -> list[list[Row]]:
    length = max(ceil(len(rows) / columns), 1)
    return [rows[start : start + length] for start in range(0, len(rows), length)]


def _height(rows: list[Row], columns: int, points: float) -> float:
    """An estimate in millimetres, for a wide typeface: the page has no script to measure itself."""
    em = points * _POINT
    letters = (_WIDTH / columns - 3 - (21 if columns == 1 else 13) * em) / (0.58 * em)
    heights = (
        [em * (0.5 + 1.2 * ceil(len(str(row[2])) / letters)) + 0.3 for row in part]
        for part in _in_columns(rows, columns)
    )
    return max(map(sum, heights), default=0) + 2 * em


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}..."


def _fields(values: dict[str, str]) -> Html:
    return tag(
        "div", *(tag("div", tag("small", label), _cut(text, 120)) for label, text in values.items()), css="fields"
    )


def _rows(report: Report, document: Document, group_field: str) -> list[Row]:
    """The leader, then the cards as a judge sorts them: by group, then by name. Lines in doubt come last."""
    copies = document.deck.counts()
    codes = {
        entry.card.id: document.game.number_of(entry.code).title() for entry in document.deck.entries if entry.code
    }
    box = tag("span", css="box")

    def row(card: Card, count: int, remark: str = "") -> Row:
        remark = remark or ("" if card.is_known else "unknown")
        code = codes.get(card.id) or document.game.number_of("".join(card.codes[:1])).title()
        return box, count, _cut(card.name, 80) + (f" ({remark})" if remark else ""), code, card.shown(group_field)

    rows = []
    if report.leader:
        copies[report.leader.id] -= 1
        rows.append(row(report.leader, 1, document.game.leader_word))
    cards = sorted(document.deck.cards().values(), key=lambda card: (card.shown(group_field), key(card.name)))
    rows += [row(card, copies[card.id]) for card in cards if copies[card.id]]
    return rows + [
        (box, "?", f"{_cut(text, 80)} (line {line}, not counted)", "", "") for line, text in document.deck.unread
    ]
