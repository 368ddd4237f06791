"""How a card, and a table of cards, look in the terminal and in JSON."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from rich.cells import cell_len

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.columns import Column, figure_columns, fitted
from deckcheck.cards.game import Game
from deckcheck.cards.query.search import Hit
from deckcheck.cli.output import joined, print_error, screen_width, styled, table, wrapped
from deckcheck.rules.format import Format
from deckcheck.rules.loading import formats_of

_GAP = 2
_NAME_WORTH_ROOM = 36
_LANGUAGES = {"en": "English", "ja": "Japanese", "fr": "French", "de": "German"}


@lru_cache(maxsize=16)
def usable_formats(catalog: Catalog) -> list[Format]:
    return formats_of(catalog, on_fault=lambda error: print_error(str(error), "warning"))


def card_json(catalog: Catalog, card: Card) -> dict[str, object]:
    return {**catalog.to_json(card), "formats": _legal_in(catalog, card)}


def _legal_in(catalog: Catalog, card: Card) -> list[str]:
    return [own.id for own in usable_formats(catalog) if own.admits(card)]


def card_lines(catalog: Catalog, card: Card, lang: str) -> Iterator[str]:
    shown = catalog.name_in(card, lang)
    yield joined(styled(shown, "strong"), catalog.game.name)
    names = catalog.names_by_language(card)
    facts = [(_LANGUAGES.get(language, language), name) for language, name in names.items() if name != shown]
    facts += [(field, text) for field in catalog.fields_to_show() for text in card.shown(field).split("\n")]
    facts += [("printings", ", ".join(card.codes)), ("also called", "; ".join(catalog.further_names(card)))]
    facts += [("legal in", ", ".join(_legal_in(catalog, card)) or "no format"), ("note", card.note)]
    indent = max(len(label) for label, _ in facts) + 4
    for label, lines in groupby((fact for fact in facts if fact[1]), key=lambda fact: fact[0]):
        for index, (_, text) in enumerate(lines):
            yield from wrapped(text, indent, "" if index else joined("  ", styled(label, "faint"), gap=""))


def columns_beside(game: Game, cards: Sequence[Card], taken: int) -> list[Column]:
    """The game's columns that fit on the screen when `taken` cells of it are in use."""
    return fitted(game, figure_columns(game, cards), (screen_width() or sys.maxsize) - taken, _GAP)


def table_lines(
    hits: Sequence[Hit], total: int, lang: str, under: Callable[[Hit], Sequence[str]] = lambda _: ()
) -> Iterator[str]:
    """`under` gives the lines to put below a card's row."""
    catalogs = list(dict.fromkeys(hit.catalog for hit in hits))
    for catalog in catalogs:
        own = [hit for hit in hits if hit.catalog is catalog]
        header, *rows = _table(catalog, own, lang)
        yield from [styled(catalog.game.name, "strong")] if len(catalogs) > 1 else []
        yield header
        for hit, row in zip(own, rows, strict=True):
            yield row
            yield from (line for text in under(hit) for line in wrapped(text, 4))
    if total > len(hits):
        yield f"... and {total - len(hits)} more; see --limit."


def _table(catalog: Catalog, hits: Sequence[Hit], lang: str) -> list[str]:
    names = [catalog.name_in(hit.card, lang) for hit in hits]
    codes = [hit.code or "".join(hit.card.codes[:1]) for hit in hits]
    taken = (
        min(max(map(cell_len, names)), _NAME_WORTH_ROOM)
        + _GAP
        + max(map(cell_len, codes))
        + len("  owned") * bool(hits[0].owned)
    )
    columns = columns_beside(catalog.game, [hit.card for hit in hits], taken)
    rows = (
        [name, *(hit.card.shown(column.field) for column in columns), code, str(hit.owned or "")]
        for name, hit, code in zip(names, hits, codes, strict=True)
    )
    return table(
        ["name", *(column.header for column in columns), "code" * any(codes), "owned" * bool(hits[0].owned)], rows
    )
