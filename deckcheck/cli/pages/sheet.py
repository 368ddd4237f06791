"""A deck's registration sheet."""

from __future__ import annotations

from collections import Counter
from math import ceil

from deckcheck.cards.card import Card
from deckcheck.cards.names import key
from deckcheck.cli.pages.markup import Html, html_table, page, tag
from deckcheck.decklists.deck import Deck
from deckcheck.findings import plural
from deckcheck.rules.standing import standing
from deckcheck.rules.verdict import Report

# The most rows, and the columns and points of type at which they fit the shorter of A4 and Letter.
_LAYOUTS = ((32, 1, 9.5), (56, 2, 7.5), (80, 2, 6.5), (135, 3, 5))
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


def sheet_page(report: Report, deck: Deck, details: dict[str, str]) -> tuple[str, bool]:
    """The page, and whether it is sure to fit one sheet."""
    group_field = next(iter(deck.game.fields_with("heading")[-1:]), "")
    rows = _rows(report, deck, group_field)
    _, columns, points = next((layout for layout in _LAYOUTS if len(rows) <= layout[0]), _LAYOUTS[-1])
    length = max(ceil(len(rows) / columns), 1)
    header = ("", "Qty", "Card", "Code" if any(row[3] for row in rows) else "", group_field.capitalize())
    shown = 5 if columns == 1 else 4
    tables = [
        html_table(header[:shown], (r[:shown] for r in rows[i : i + length])) for i in range(0, len(rows), length)
    ]
    by_group: Counter[str] = Counter()
    for entry in deck.entries if group_field else ():
        by_group[entry.card.shown(group_field) or "other"] += entry.copies
    totals = [", ".join(f"{name} {count}" for name, count in by_group.most_common()), *standing(report, only_sums=True)]
    problems = [finding for finding in report.findings if finding.severity != "note"]
    lines = [f"{finding.severity}: {finding.message} ({finding.rule})" for finding in problems[:_MOST_PROBLEMS]]
    lines += [f"and {len(problems) - len(lines)} more: see deckcheck check"] * (len(problems) > len(lines))
    body = (
        tag("h1", f"Deck registration: {deck.game.name}"),
        _fields({"Player": details["player"], "Event": details["event"], "Date": details["date"]}),
        _fields(
            {
                "Deck": deck.name,
                deck.game.leader_word: report.leader.name if report.leader else "",
                "Format": report.format.name if report.format else "",
            }
        ),
        tag("div", *tables, css="cards"),
        tag("p", tag("b", f"Total: {plural(deck.total, 'card')}. "), ". ".join(filter(None, totals))),
        tag(
            "p", tag("span", report.verdict.upper(), css=report.verdict), "  Hash: ", tag("code", report.hash or "none")
        ),
        *(tag("p", _cut(line, 150), css="small") for line in lines),
        tag("p", _cut(f"Notes: {' / '.join(deck.notes.splitlines())}", 300), css="small") if deck.notes else "",
        _fields({"Player's signature": "", "Checked by": "", "Table": ""}),
    )
    style = f"{_STYLE}.cards table {{ font-size: {points}pt; }}\n"
    return page(f"Deck registration: {details['player'] or deck.name or deck.game.name}", style, *body), len(
        rows
    ) <= _LAYOUTS[-1][0]


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}..."


def _fields(values: dict[str, str]) -> Html:
    return tag(
        "div", *(tag("div", tag("small", label), _cut(text, 120)) for label, text in values.items()), css="fields"
    )


def _rows(report: Report, deck: Deck, group_field: str) -> list[tuple[object, ...]]:
    """The leader, then the cards as a judge sorts them: by group, then by name. Lines in doubt come last."""
    copies = deck.counts()
    codes = {
        entry.card.id: deck.game.number_of(entry.reference.code).title()
        for entry in deck.entries
        if entry.reference.code
    }
    box = tag("span", css="box")

    def row(card: Card, count: int, remark: str = "") -> tuple[object, ...]:
        remark = remark or ("unknown" if card.values("name") is None else "")
        code = codes.get(card.id) or deck.game.number_of("".join(card.codes[:1])).title()
        return box, count, _cut(card.name, 80) + (f" ({remark})" if remark else ""), code, card.shown(group_field)

    rows = []
    if report.leader:
        copies[report.leader.id] -= 1
        rows.append(row(report.leader, 1, deck.game.leader_word))
    cards = sorted(deck.cards().values(), key=lambda card: (card.shown(group_field), key(card.name)))
    rows += [row(card, copies[card.id]) for card in cards if copies[card.id]]
    return rows + [
        (box, "?", f"{_cut(doubt.text, 80)} (line {doubt.line}, not counted)", "", "") for doubt in deck.doubts
    ]
