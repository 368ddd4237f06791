"""Searching catalogs by filter."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from operator import itemgetter
from typing import NamedTuple, TypeVar

from deckcheck.cards.card import SKILLS, Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.lookup.matching import find
from deckcheck.cards.names import name_key
from deckcheck.cards.query.filters import Compare, Filter, Joined
from deckcheck.cards.query.parser import card_filter, parse_filter
from deckcheck.cards.store.loading import store
from deckcheck.findings import DeckcheckError, QueryError, closest_hint, quoted

_TEST = re.compile(r'-?([A-Za-z][\w-]*)(?:<=|>=|!=|[=:<>])(?:"[^"]*"|[^\s()]*)')
Sorted = TypeVar("Sorted")


class Hit(NamedTuple):
    catalog: Catalog
    card: Card
    code: str = ""
    owned: int = 0


def search_cards(catalogs: Sequence[Catalog], text: str, leader: Card | None = None) -> list[Hit]:
    """The matching cards of every game in which the filter makes sense. It is an error only if it does in none."""
    hits, errors = [], []
    parsed = store().where_it_works(catalogs, lambda catalog: (catalog, _parsed(text, catalog)))
    for catalog, wanted in parsed:
        if isinstance(wanted, QueryError):
            errors.append((wanted.position, wanted.suggests, len(catalog.cards), wanted))
            continue
        if wanted.uses_leader and not leader:
            raise DeckcheckError("@leader needs a leader to compare with; name one with --leader")
        hits += [Hit(catalog, card) for card in catalog.cards if wanted.matches(card, leader)]
    if errors and len(errors) == len(parsed):
        # The game that understood the most of it, and has the best advice, is the one meant.
        raise max(errors, key=lambda ranked: ranked[:3])[3]
    return hits


def _parsed(text: str, catalog: Catalog) -> Filter | QueryError:
    """As a filter; failing that, as a card's exact name, which may hold signs that a filter cannot."""
    try:
        return parse_filter(text, catalog)
    except QueryError as error:
        return card_filter(text, catalog) or error


def sorted_by(
    items: list[Sorted], card_of: Callable[[Sorted], Card], order: str, fields: Collection[str]
) -> list[Sorted]:
    """`order` is fields with commas between; `-cost` runs downwards. Cards without the value come last either way."""
    for part in reversed(order.lower().replace(",", " ").split()):
        field = part.removeprefix("-")
        if field not in fields:
            raise DeckcheckError(f"--sort: unknown field {quoted(field)}.{closest_hint(field, fields)}")
        firsts = [(next(iter(card_of(item).values(field) or ()), None), item) for item in items]
        numbers = [(value, item) for value, item in firsts if isinstance(value, int)]
        texts = [(name_key(value), item) for value, item in firsts if isinstance(value, str)]
        numbers.sort(key=itemgetter(0), reverse=part != field)
        texts.sort(key=itemgetter(0), reverse=part != field)
        items = [item for _, item in (*numbers, *texts)] + [item for value, item in firsts if value is None]
    return items


def skill_words(catalog: Catalog, text: str) -> list[str]:
    """The phrases that a filter wants to find in a card's text."""
    with suppress(QueryError):
        return list(_wanted_in_text(parse_filter(text, catalog)))
    return []


def _wanted_in_text(wanted: Filter) -> Iterator[str]:
    if isinstance(wanted, Joined):
        yield from (phrase for member in wanted.members for phrase in _wanted_in_text(member))
    elif isinstance(wanted, Compare) and wanted.field == SKILLS and wanted.value:
        yield str(wanted.value)


def search_as_typed(catalog: Catalog, text: str, leader: Card | None) -> list[Card]:
    """For a search box: a name, a filter, or both at once (`marht cost<=2`)."""
    tests = [found[0] for found in _TEST.finditer(text) if found[1].lower() in catalog.game.fields]
    name = (_TEST.sub("", text) if tests else text).strip()
    has_logic = re.search(r"[()]|\bor\b|(?<!\w)-" if tests else r"^[-(]", name)
    if has_logic or (tests and not name):
        return [hit.card for hit in search_cards([catalog], text, leader)]
    cards = [match.card for match in find([catalog], name)] if name else list(catalog.cards)
    if tests:
        passing = {hit.card for hit in search_cards([catalog], " ".join(tests), leader)}
        return [card for card in cards if card in passing]
    return cards


def warm_up(catalog: Catalog) -> None:
    """Build the indexes now, so that no keystroke waits for one."""
    for query in ("index", "さくいん"):
        find([catalog], query)
    for field in catalog.game.fields:
        with suppress(QueryError):
            parse_filter(f"{field}:qqq", catalog)
