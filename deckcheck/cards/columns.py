"""Text on a grid of cells, where a Japanese character takes two; and which of a game's columns fit."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from deckcheck.cards.card import SKILLS, Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.game import Game

_NARROWEST_TEXT = 6


def cells(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


class Column(NamedTuple):
    field: str
    header: str
    width: int
    is_number: bool


def figure_columns(game: Game, cards: Sequence[Card], share_uncut: float = 1) -> list[Column]:
    """A column of words is wide enough for this share of the cards. One that only repeats the codes comes last."""
    columns = []
    for field in game.fields_with("column") if cards else ():
        widths = sorted(cells(card.shown(field)) for card in cards)
        share = 1 if game.is_number(field) else share_uncut
        columns.append(Column(field, field, widths[ceil(share * len(widths)) - 1], game.is_number(field)))

    def repeats_codes(column: Column) -> bool:
        return not column.is_number and all(
            card.codes and card.codes[0].startswith(card.shown(column.field)) for card in cards
        )

    return sorted(columns, key=repeats_codes)


def telling_fields(catalog: Catalog, card: Card) -> list[str]:
    """The card's figures, and then its facts that say more than its name and its codes do. Its skills are apart."""

    def says_more(field: str) -> bool:
        values = [str(own) for own in card.values(field) or ()]
        # A second title is another translation of the first.
        is_in_name = (any if field == "title" else all)(own in card.name for own in values)
        return field != SKILLS and field in card.facts and not is_in_name

    fields = [*catalog.game.fields_with("column"), *filter(says_more, catalog.fields_to_show())]
    return [field for field in dict.fromkeys(fields) if card.shown(field)]


def fitted(game: Game, columns: Sequence[Column], room: int, gap: int) -> list[Column]:
    """The columns within `room` cells. Headers are shortened first; then words go, and figures last of all."""

    def headed(column: Column, header: str) -> Column:
        return column._replace(header=header, width=max(column.width, cells(header)))

    def fits(own: Sequence[Column]) -> bool:
        return sum(column.width + gap for column in own) <= room

    if fits(full := [headed(column, column.field) for column in columns]):
        return full
    kept = [headed(column, game.fields[column.field].short or column.field) for column in columns]
    for column in reversed([own for own in kept if not own.is_number][1:]):
        if not fits(kept):
            kept.remove(column)
    if not fits(kept):
        kept = [own if own.is_number else own._replace(width=min(own.width, _NARROWEST_TEXT)) for own in kept]
    while kept and not fits(kept):
        kept.pop()
    return kept
