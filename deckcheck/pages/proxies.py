"""Slips to print, one for each copy of a card. The page has no script, so the sizes of type are worked out here."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from rich.cells import cell_len

from deckcheck.building.collection import Collection
from deckcheck.building.listing import grouped
from deckcheck.cards.card import Card
from deckcheck.cards.catalog import JAPANESE, Catalog
from deckcheck.cards.columns import informative_fields
from deckcheck.cards.skills import SkillPiece, skill_lines, skill_pieces
from deckcheck.checking.check import format_or_usual
from deckcheck.deck.deck import Entry
from deckcheck.decklists.document import Document
from deckcheck.pages.rendering import render
from deckcheck.phrases import listing, quoted, sentences

_MILLIMETRES_A_POINT = 0.353
# In ems. A letter's width allows for a wide typeface, and for the room that is lost where lines break.
_LINE_HEIGHT, _GAP, _NAME_SCALE, _LETTER = 1.2, 0.3, 1.25, 0.6
_SMALLEST_POINTS, _POINTS_A_STEP = 3.0, 0.25


class SlipSize(NamedTuple):
    """A slip's measures, in millimetres. `points` is the size of its largest type."""

    width: int
    height: int
    padding: float
    points: float
    on_a_page: int


# The narrow one is a little less wide than a card, to slide in, and leaves the picture in sight.
WHOLE, NARROW = SlipSize(63, 88, 3, 9, 9), SlipSize(61, 44, 1.5, 7.5, 18)


class Slip(NamedTuple):
    name: str
    japanese: str
    code: str
    figures: list[tuple[str, str]]
    skills: list[list[SkillPiece]]
    points: float = 0

    def height(self, size: SlipSize, points: float) -> float:
        """The millimetres that the slip's text takes in type of this size."""
        letters_a_line = (size.width - 2 * size.padding) / (points * _MILLIMETRES_A_POINT * _LETTER)
        name_lines = ceil(cell_len(self.name) * 1.15 * _NAME_SCALE / letters_a_line)
        ems = name_lines * _LINE_HEIGHT * _NAME_SCALE
        ems += sum(
            ceil(length / letters_a_line) * _LINE_HEIGHT + _GAP for length in self._paragraph_lengths() if length
        )
        return ems * points * _MILLIMETRES_A_POINT + 2 * size.padding + 0.5

    def _paragraph_lengths(self) -> Iterator[int]:
        yield 2 * len(self.japanese) + len(self.code)
        yield sum(cell_len(label + value) + 2 for label, value in self.figures)
        for skill in self.skills:
            frames = [piece for piece in skill if piece.kind != "text"]
            yield sum(cell_len(piece.words) for piece in skill) + len(frames)


class ProxiesPage(NamedTuple):
    html: str
    slips: int
    pages: int
    warnings: list[str]


def cards_to_print(document: Document, owned: Collection | None) -> list[Entry]:
    """The deck's known cards, in the order of `show`, less the copies that are owned."""
    deck = document.deck
    known = deck._replace(entries=tuple(entry for entry in deck.certain_entries if entry.card.is_known), aside=())
    unused = Counter(owned.copies if owned else ())
    entries = []
    for group in grouped(known, format_or_usual(document)):
        for entry in group.entries:
            used = min(entry.copies, unused[entry.card.identity])
            unused[entry.card.identity] -= used
            if used < entry.copies:
                entries.append(entry._replace(copies=entry.copies - used))
    return entries


def proxies_page(document: Document, entries: list[Entry], *, is_narrow: bool) -> ProxiesPage:
    size, catalog = NARROW if is_narrow else WHOLE, document.catalog
    designs = [_fitted(_slip(catalog, entry.card, entry.code), size) for entry in entries]
    slips = [slip for slip, entry in zip(designs, entries, strict=True) for _ in range(entry.copies)]
    pages = [slips[start : start + size.on_a_page] for start in range(0, len(slips), size.on_a_page)]
    type_sizes = {"line_height": _LINE_HEIGHT, "gap": _GAP, "name_scale": _NAME_SCALE}
    html = render("proxies.html", title=document.name or document.game.name, size=size, pages=pages, **type_sizes)
    return ProxiesPage(html, len(slips), len(pages), list(_warnings(catalog, designs, size)))


def _warnings(catalog: Catalog, slips: list[Slip], size: SlipSize) -> Iterator[str]:
    if too_long := [quoted(slip.name) for slip in slips if slip.height(size, slip.points) > size.height]:
        yield f"the text of {listing(too_long)} may run over its slip"
    if catalog.partial and slips:
        yield sentences("the slips have no skills.", catalog.update_advice)


def _slip(catalog: Catalog, card: Card, code: str) -> Slip:
    figures = [(field, card.shown(field)) for field in informative_fields(catalog, card)]
    japanese = catalog.names_by_language(card).get(JAPANESE, "")
    skills = [skill_pieces(catalog.game, line) for line in skill_lines(catalog.game, card)]
    return Slip(card.name, japanese, code, figures, skills)


def _fitted(slip: Slip, size: SlipSize) -> Slip:
    """The slip with the largest type in which its text fits."""
    points = size.points
    while points > _SMALLEST_POINTS and slip.height(size, points) > size.height:
        points -= _POINTS_A_STEP
    return slip._replace(points=points)
