"""Searching catalogs by filter."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from operator import itemgetter
from typing import NamedTuple, TypeVar

from deckcheck.cards.card import SKILLS, Card, Value
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.lookup.matching import find
from deckcheck.cards.names import name_key
from deckcheck.cards.query.filters import Compare, Filter, Joined
from deckcheck.cards.query.parser import card_filter, parse_filter
from deckcheck.cards.store.loading import store
from deckcheck.errors import DeckcheckError, QueryError
from deckcheck.phrases import quoted, with_hint

_TEST = re.compile(r'-?([A-Za-z][\w-]*)(?:<=|>=|!=|[=:<>])(?:"[^"]*"|[^\s()]*)')
Sorted = TypeVar("Sorted")
_LOGIC = re.compile(r"[()]|\bor\b|(?<!\w)-")


class Hit(NamedTuple):
    catalog: Catalog
    card: Card
    code: str = ""
    owned: int = 0


def search_cards(catalogs: Sequence[Catalog], text: str, leader: Card | None = None) -> list[Hit]:
    """The matching cards of every game in which the filter makes sense. It is an error only if it does in none."""
    hits = []
    errors: dict[Catalog, QueryError] = {}
    parsed = store().for_each_working(catalogs, lambda catalog: (catalog, _parsed(text, catalog)))
    for catalog, wanted in parsed:
        if isinstance(wanted, QueryError):
            errors[catalog] = wanted
        elif wanted.uses_leader and not leader:
            raise DeckcheckError("@leader needs a leader to compare with; name one with --leader")
        else:
            hits += [Hit(catalog, card) for card in catalog.cards if wanted.matches(card, leader)]
    if errors and len(errors) == len(parsed):
        raise _most_helpful(errors)
    return hits


def _most_helpful(errors: dict[Catalog, QueryError]) -> QueryError:
    """The error of the game that is most likely meant: it understood the most, and has the best advice."""
    meant = max(errors, key=lambda game: (errors[game].position, errors[game].has_suggestion, len(game.cards)))
    return errors[meant]


def _parsed(text: str, catalog: Catalog) -> Filter | QueryError:
    """The text as a filter; failing that, as a card's exact name, which may hold signs that a filter cannot."""
    try:
        return parse_filter(text, catalog)
    except QueryError as error:
        return card_filter(text, catalog) or error


def sorted_by(
    items: list[Sorted], card_of: Callable[[Sorted], Card], order: str, fields: Collection[str]
) -> list[Sorted]:
    """The items in `order`, which is fields with commas between. `-cost` runs downwards."""
    for part in reversed(order.lower().replace(",", " ").split()):
        field = part.removeprefix("-")
        if field not in fields:
            raise DeckcheckError(with_hint(f"--sort: unknown field {quoted(field)}", field, fields))
        firsts = [(next(iter(card_of(item).values(field) or ()), None), item) for item in items]
        items = _by_value(firsts, downwards=part != field)
    return items


def _by_value(pairs: list[tuple[Value | None, Sorted]], downwards: bool) -> list[Sorted]:
    """The items with numbers, then those with texts, then those without a value, whichever way each part runs."""
    numbers = [(value, item) for value, item in pairs if isinstance(value, int)]
    texts = [(name_key(value), item) for value, item in pairs if isinstance(value, str)]
    numbers.sort(key=itemgetter(0), reverse=downwards)
    texts.sort(key=itemgetter(0), reverse=downwards)
    return [item for _, item in (*numbers, *texts)] + [item for value, item in pairs if value is None]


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
    """The cards for what a search box holds: a name, a filter, or both at once (`marht cost<=2`)."""

    def passing(query: str) -> list[Card]:
        return [hit.card for hit in search_cards([catalog], query, leader)]

    def called(name: str) -> list[Card]:
        return [match.card for match in find([catalog], name)] if name else list(catalog.cards)

    tests = [found[0] for found in _TEST.finditer(text) if found[1].lower() in catalog.game.fields]
    if not tests:
        return passing(text) if text.strip().startswith(("-", "(")) else called(text.strip())
    name = _TEST.sub("", text).strip()
    if not name or _LOGIC.search(name):
        return passing(text)
    allowed = set(passing(" ".join(tests)))
    return [card for card in called(name) if card in allowed]


def warm_up(catalog: Catalog) -> None:
    """Build the indexes now, so that no keystroke waits for one."""
    for query in ("index", "さくいん"):
        find([catalog], query)
    for field in catalog.game.fields:
        with suppress(QueryError):
            parse_filter(f"{field}:qqq", catalog)
