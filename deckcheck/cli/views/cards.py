"""How a card, and a table of cards, look in the terminal and in JSON."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from rich.cells import cell_len

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.columns import Column, figure_columns, fitted
from deckcheck.cards.game import Game
from deckcheck.cards.lookup.answers import Lookup
from deckcheck.cards.lookup.matching import Rank, clear_winner
from deckcheck.cards.query.search import Hit
from deckcheck.cli import console
from deckcheck.cli.output import GAP, Line, joined, margin_label, print_warnings, styled, wrapped
from deckcheck.cli.tables import table
from deckcheck.phrases import plural, quoted
from deckcheck.rules.format import Format
from deckcheck.rules.loading import formats_of

_NAME_WORTH_ROOM = 36
_LANGUAGES = {"en": "English", "ja": "Japanese", "fr": "French", "de": "German"}


@lru_cache(maxsize=16)
def usable_formats(catalog: Catalog) -> list[Format]:
    """The catalog's formats. One that cannot be loaded gets a warning, once."""
    return formats_of(catalog, on_fault=print_warnings)


def card_json(catalog: Catalog, card: Card) -> dict[str, object]:
    return {**catalog.to_json(card), "formats": _legal_in(catalog, card)}


def _legal_in(catalog: Catalog, card: Card) -> list[str]:
    return [format_.id for format_ in usable_formats(catalog) if format_.admits(card)]


def lookup_lines(lookup: Lookup, lang: str) -> Iterator[Line]:
    """The exact matches in full; or else the one that is clearly the closest; or else a table."""
    query = quoted(lookup.query)
    if exact := [match for match in lookup.shown if match.exact]:
        for index, match in enumerate(exact):
            if index:
                yield ""
            yield from _card_lines(match.catalog, match.card, lang)
    elif winner := clear_winner(lookup.matches):
        if winner.rank is Rank.TEXT:
            yield from wrapped(f"No name is like {query}, but this card's text has it:")
        else:
            yield from wrapped(f"Not exact. The closest match for {query}:")
        yield from _card_lines(winner.catalog, winner.card, lang)
        if winner.catalog.partial:
            yield from wrapped(winner.catalog.update_advice, 2)
    else:
        if lookup.matches[0].rank is Rank.TEXT:
            yield from wrapped(
                f"No name is like {query}, but the text of {plural(len(lookup.matches), 'card')} has it."
            )
        elif lookup.matches[0].is_by_unit_alone:
            yield from wrapped(f"No title fits {query}, so here are the unit's cards.")
        else:
            yield from wrapped(f"No single exact match; {plural(len(lookup.matches), 'card')} fit {query}.")
        hits = [Hit(match.catalog, match.card, match.code) for match in lookup.shown]
        yield from hit_lines(hits, len(lookup.matches), lang)


def _card_lines(catalog: Catalog, card: Card, lang: str) -> Iterator[Line]:
    name = catalog.name_in(card, lang)
    yield joined(styled(name, "strong"), catalog.game.name)
    facts = _facts(catalog, card, name)
    indent = max(len(label) for label, _ in facts) + 4
    for label, lines in groupby((fact for fact in facts if fact[1]), key=itemgetter(0)):
        for index, (_, text) in enumerate(lines):
            yield from wrapped(text, indent, "" if index else margin_label(label, "faint"))


def _facts(catalog: Catalog, card: Card, name_shown: str) -> list[tuple[str, str]]:
    """A label and a text for each line about the card. Some texts may be empty."""
    names = catalog.names_by_language(card)
    return [
        *((_LANGUAGES.get(language, language), name) for language, name in names.items() if name != name_shown),
        *((field, text) for field in catalog.fields_to_show() for text in card.shown(field).split("\n")),
        ("printings", ", ".join(card.codes)),
        ("also called", "; ".join(catalog.further_names(card))),
        ("legal in", ", ".join(_legal_in(catalog, card)) or "no format"),
        ("note", card.note),
    ]


def columns_beside(game: Game, cards: Sequence[Card], taken: int) -> list[Column]:
    """The game's columns that fit on the screen when `taken` cells of it are in use."""
    return fitted(game, figure_columns(game, cards), (console.screen_width() or sys.maxsize) - taken, len(GAP))


def hit_lines(
    hits: Sequence[Hit], total: int, lang: str, under: Callable[[Hit], Sequence[str]] = lambda _: ()
) -> Iterator[Line]:
    """A table for each game. `total` counts the hits that are left out too, and `under` gives lines for below a row."""
    catalogs = list(dict.fromkeys(hit.catalog for hit in hits))
    for catalog in catalogs:
        if len(catalogs) > 1:
            yield styled(catalog.game.name, "strong")
        of_game = [hit for hit in hits if hit.catalog is catalog]
        header, *rows = _table(catalog, of_game, lang)
        yield header
        for hit, row in zip(of_game, rows, strict=True):
            yield row
            yield from (line for text in under(hit) for line in wrapped(text, 4))
    if total > len(hits):
        yield f"... and {total - len(hits)} more; see --limit."


def _table(catalog: Catalog, hits: Sequence[Hit], lang: str) -> Sequence[Line]:
    names = [catalog.name_in(hit.card, lang) for hit in hits]
    last_columns = _last_columns(hits)
    taken = min(max(map(cell_len, names)), _NAME_WORTH_ROOM)
    taken += sum(len(GAP) + max(map(cell_len, [header, *cells])) for header, cells in last_columns.items())
    figures = columns_beside(catalog.game, [hit.card for hit in hits], taken)
    figure_cells = [[hit.card.shown(column.field) for hit in hits] for column in figures]
    header = ["name", *(column.header for column in figures), *last_columns]
    return table(header, zip(names, *figure_cells, *last_columns.values(), strict=True))


def _last_columns(hits: Sequence[Hit]) -> dict[str, list[str]]:
    """The codes and the copies owned, by their headers, where the hits have any."""
    columns = {
        "code": [hit.code or next(iter(hit.card.codes), "") for hit in hits],
        "owned": [str(hit.owned or "") for hit in hits],
    }
    return {header: cells for header, cells in columns.items() if any(cells)}
