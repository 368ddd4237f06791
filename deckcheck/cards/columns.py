"""Which of a game's fields a table of cards shows, and how wide their columns are."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from rich.cells import cell_len

from deckcheck.cards.card import SKILLS, TITLE, Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.game import Game

_NARROWEST_TEXT = 6


class Column(NamedTuple):
    field: str
    header: str
    width: int
    is_number: bool

    def headed(self, header: str) -> "Column":
        return self._replace(header=header, width=max(self.width, cell_len(header)))


def figure_columns(game: Game, cards: Sequence[Card], share_uncut: float = 1) -> list[Column]:
    """The game's columns. One of words is wide enough for this share of the cards; one that repeats codes is last."""
    if not cards:
        return []
    columns = []
    for field in game.fields_with("column"):
        widths = sorted(cell_len(card.shown(field)) for card in cards)
        share = 1 if game.is_number(field) else share_uncut
        columns.append(Column(field, field, widths[ceil(share * len(widths)) - 1], game.is_number(field)))

    def repeats_codes(column: Column) -> bool:
        return not column.is_number and all(
            card.codes and card.codes[0].startswith(card.shown(column.field)) for card in cards
        )

    return sorted(columns, key=repeats_codes)


def informative_fields(catalog: Catalog, card: Card) -> list[str]:
    """The card's columns, and then its fields that say more than its name and its codes do. Its skills are left out."""

    def says_more(field: str) -> bool:
        if field == SKILLS or field not in card.facts:
            return False
        in_name = [str(value) in card.name for value in card.values(field) or ()]
        # A second title is another translation of the first.
        return not any(in_name) if field == TITLE else not all(in_name)

    fields = [*catalog.game.fields_with("column"), *filter(says_more, catalog.fields_to_show())]
    return [field for field in dict.fromkeys(fields) if card.shown(field)]


def fitted(game: Game, columns: Sequence[Column], width: int, gap: int) -> list[Column]:
    """The columns that fit in `width` cells. Headers are shortened first; then words go, and figures last of all."""

    def fit(tried: Sequence[Column]) -> bool:
        return sum(column.width + gap for column in tried) <= width

    if fit(full := [column.headed(column.field) for column in columns]):
        return full
    kept = [column.headed(game.fields[column.field].short or column.field) for column in columns]
    of_words = [column for column in kept if not column.is_number]
    while len(of_words) > 1 and not fit(kept):
        kept.remove(of_words.pop())
    if not fit(kept):
        kept = list(map(_narrowed, kept))
    if not fit(kept):
        kept = [column for column in kept if not is_a_span(game, column.field)]
    while kept and not fit(kept):
        kept.pop()
    return kept


def is_a_span(game: Game, field: str) -> bool:
    """Whether a card may have several numbers in the field, as for a range. It takes room, and says least."""
    return game.is_number(field) and game.fields[field].many


def _narrowed(column: Column) -> Column:
    return column if column.is_number else column._replace(width=min(column.width, _NARROWEST_TEXT))
