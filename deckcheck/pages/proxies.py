"""Slips to print, one for each copy of a card. The page has no script, so the sizes of type are worked out here."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from math import ceil
from typing import Literal, NamedTuple

from rich.cells import cell_len

from deckcheck.building.collection import Collection
from deckcheck.building.grouping import grouped
from deckcheck.cards.card import Card
from deckcheck.cards.catalog import JAPANESE, Catalog
from deckcheck.cards.columns import informative_fields
from deckcheck.checking.check import format_or_usual
from deckcheck.deck.deck import Entry
from deckcheck.decklists.document import Document
from deckcheck.pages.rendering import render
from deckcheck.phrases import listing, quoted, sentences

_MILLIMETRES_A_POINT = 0.353
# In ems. A letter's width allows for a wide typeface, and for the room that is lost where lines break.
_LINE_HEIGHT, _GAP, _NAME_SCALE, _LETTER = 1.2, 0.3, 1.25, 0.6
_SMALLEST_POINTS, _POINTS_A_STEP = 3.0, 0.25
_MARK = re.compile(r"\|(?P<timing>[^|]{1,16})\||\[(?P<kind>[A-Z]{2,4}|LvS\d)\]|<(?P<symbol>[^<>]{1,16})>")
_NEW_STEP = "***"
_LONGEST_TITLE = 70

Style = Literal["title", "text", "timing", "kind", "symbol"]
Piece = tuple[Style, str]
_LABELS: tuple[Style, ...] = ("timing", "kind", "symbol")


class Form(NamedTuple):
    """In millimetres. `points` is the largest type."""

    width: int
    height: int
    padding: float
    points: float
    on_a_page: int


# The narrow one is a little less wide than a card, to slide in, and leaves the picture in sight.
WHOLE, NARROW = Form(63, 88, 3, 9, 9), Form(61, 44, 1.5, 7.5, 18)


class Slip(NamedTuple):
    name: str
    japanese: str
    code: str
    figures: list[tuple[str, str]]
    skills: list[list[Piece]]
    points: float = 0

    def height(self, form: Form, points: float) -> float:
        letters = (form.width - 2 * form.padding) / (points * _MILLIMETRES_A_POINT * _LETTER)
        under_name = 2 * len(self.japanese) + len(self.code)
        figures = sum(cell_len(label + value) + 2 for label, value in self.figures)
        skills = (sum(cell_len(words) + (kind != "text") for kind, words in skill) for skill in self.skills)
        ems = ceil(cell_len(self.name) * 1.15 * _NAME_SCALE / letters) * _LINE_HEIGHT * _NAME_SCALE
        ems += sum(ceil(length / letters) * _LINE_HEIGHT + _GAP for length in (under_name, figures, *skills) if length)
        return ems * points * _MILLIMETRES_A_POINT + 2 * form.padding + 0.5


class Page(NamedTuple):
    html: str
    slips: int
    pages: int
    warnings: list[str]


def cards_to_print(document: Document, owned: Collection | None) -> list[Entry]:
    """The deck's known cards, in the order of `show`, less the copies that are owned."""
    deck = document.deck
    known = deck._replace(entries=tuple(own for own in deck.entries if own.card.is_known and own.is_certain), aside=())
    left = Counter(owned.copies if owned else ())
    entries = []
    for entry in (entry for group in grouped(known, format_or_usual(document)) for entry in group.entries):
        used = min(entry.copies, left[entry.card.identity])
        left[entry.card.identity] -= used
        entries += [entry._replace(copies=entry.copies - used)] * (used < entry.copies)
    return entries


def proxies_page(document: Document, entries: list[Entry], *, is_narrow: bool) -> Page:
    form, catalog = NARROW if is_narrow else WHOLE, document.catalog
    each = [_fitted(_slip(catalog, entry.card, entry.code), form) for entry in entries]
    slips = [slip for slip, entry in zip(each, entries, strict=True) for _ in range(entry.copies)]
    pages = [slips[start : start + form.on_a_page] for start in range(0, len(slips), form.on_a_page)]
    sizes = {"line_height": _LINE_HEIGHT, "gap": _GAP, "name_scale": _NAME_SCALE}
    html = render("proxies.html", title=document.name or document.game.name, form=form, pages=pages, **sizes)
    too_long = [quoted(slip.name) for slip in each if slip.height(form, slip.points) > form.height]
    warnings = [f"the text of {listing(too_long)} may run over its slip"] * bool(too_long)
    warnings += [sentences("the slips have no skills.", catalog.update_advice)] * (catalog.partial and bool(slips))
    return Page(html, len(slips), len(pages), warnings)


def _slip(catalog: Catalog, card: Card, code: str) -> Slip:
    figures = [(field, card.shown(field)) for field in informative_fields(catalog, card)]
    japanese = catalog.names_by_language(card).get(JAPANESE, "")
    lines = (step.strip() for skill in card.skills for step in skill.split(_NEW_STEP))
    return Slip(card.name, japanese, code, figures, [list(_pieces(line)) for line in lines if line])


def _pieces(skill: str) -> Iterator[Piece]:
    """The words before the first mark of timing are the skill's name."""
    title_end = next((found.start() for found in _MARK.finditer(skill) if found["timing"]), 0)
    title_end = title_end if title_end < _LONGEST_TITLE else 0
    place = 0
    for found in _MARK.finditer(skill):
        yield "title" if found.start() <= title_end else "text", skill[place : found.start()]
        yield next((kind, found[kind]) for kind in _LABELS if found[kind])
        place = found.end()
    yield "text", skill[place:]


def _fitted(slip: Slip, form: Form) -> Slip:
    points = form.points
    while points > _SMALLEST_POINTS and slip.height(form, points) > form.height:
        points -= _POINTS_A_STEP
    return slip._replace(points=points)
