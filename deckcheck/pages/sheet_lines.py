"""A deck's cards as the lines of a registration sheet."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len

from deckcheck.building.codes import usual_code
from deckcheck.cards.card import Card
from deckcheck.cards.catalog import ENGLISH, JAPANESE, Catalog
from deckcheck.cards.names import name_key
from deckcheck.checking.report import Report
from deckcheck.checking.wording.terms import leader_word
from deckcheck.decklists.document import Document
from deckcheck.language import game_word, language, tr
from deckcheck.rules.format import Format
from deckcheck.rules.kinds.sum import SUM

_LONGEST_NAME = 80
# After each figure that counts towards a limit, and before their total.
COUNTS = "*"


class SheetLine(NamedTuple):
    """`other_name` is the Japanese one, or on a Japanese sheet the English one. `width` is both names', in cells."""

    copies: int | str
    name: str
    width: int
    code: str = ""
    group: str = ""
    cost: str = ""
    other_name: str = ""


def sheet_lines(report: Report, document: Document) -> list[SheetLine]:
    """The leader, then the cards as a judge sorts them: by code, or by group and name. Lines in doubt come last."""
    catalog = document.catalog
    copies: Counter[tuple[Card, str]] = Counter()
    for entry in sorted(document.deck.entries, key=lambda entry: not entry.role):
        copies[entry.card, _number(catalog, report.format, entry.card, entry.code)] += entry.copies
    counted = counted_cards(report, document)

    def line_of(card: Card, number: str) -> SheetLine:
        line = _line(catalog, card, number, language())
        return line._replace(cost=line.cost + COUNTS) if card in counted else line

    first = []
    if leading := next((printing for printing in copies if printing[0] == report.leader), None):
        copies[leading] -= 1
        first.append(_marked(line_of(*leading), leader_word(catalog)))
    lines = [line_of(*printing)._replace(copies=count) for printing, count in (+copies).items()]
    lines.sort(key=lambda line: (not line.code, line.code, line.group, line.code or name_key(line.name)))
    return [*first, *lines, *_unread_lines(document)]


def counted_cards(report: Report, document: Document) -> set[Card]:
    """Those whose figure on the sheet counts towards a limit, as a card's moons may."""
    field = document.game.words.bracketed
    limits = [rule for rule in report.format.rules if rule.kind is SUM and rule.field == field] if report.format else []
    cards = [entry.card for entry in document.deck.entries]
    return {card for rule in limits for card in cards if card.number(field) and rule.is_about(card, report.leader)}


def group_field(catalog: Catalog) -> str:
    """The field that a sheet shows beside each card, or an empty text."""
    fields = catalog.game.fields_with("heading")
    return fields[-1] if fields else ""


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}..."


def _unread_lines(document: Document) -> Iterator[SheetLine]:
    for number, written in document.deck.unread:
        text = tr("{text} (line {number}, not counted)", text=shortened(written, _LONGEST_NAME), number=number)
        yield SheetLine("?", text, cell_len(text))


@lru_cache(maxsize=1 << 14)
def _number(catalog: Catalog, format_: Format | None, card: Card, written: str) -> str:
    if not written and format_:
        written = usual_code(catalog, format_, card)
    return catalog.game.number_of(written)


@lru_cache(maxsize=1 << 14)
def _line(catalog: Catalog, card: Card, number: str, lang: str) -> SheetLine:
    names = catalog.names_by_language(card) if card.is_known else {}
    name = shortened(names.get(lang, card.name), _LONGEST_NAME)
    other_name = names.get(ENGLISH if name == names.get(JAPANESE) else JAPANESE, "")
    field, cost_field = group_field(catalog), catalog.game.words.bracketed
    group = "/".join(game_word(str(value)) for value in card.values(field) or ()) if field else ""
    cost = card.shown(cost_field) if cost_field and card.is_known else ""
    line = SheetLine(1, name, cell_len(f"{name} {other_name}"), number.title(), group, cost, other_name)
    return line if card.is_known else _marked(line, tr("unknown"))


def _marked(line: SheetLine, remark: str) -> SheetLine:
    suffix = f" ({remark})"
    return line._replace(name=line.name + suffix, width=line.width + cell_len(suffix))
