"""A deck in groups and in order, as `show` prints it and the builder lists it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from deckcheck.building.codes import usual_code
from deckcheck.cards.card import Card, Value
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.names import name_key
from deckcheck.cards.query.search import sorted_by
from deckcheck.deck.deck import Deck, Entry, copies_in
from deckcheck.deck.leader import Leadership, resolve_leader
from deckcheck.errors import DeckcheckError
from deckcheck.phrases import closest_hint, quoted, sentences
from deckcheck.rules.assembly import Format

NO_GROUPS = "none"
DeckPart = Literal["leader", "cards", "unknown", "aside"]


class CardGroup(NamedTuple):
    """Each entry has a code, if its card has one, and stands for all the lines with that card and code.

    A group `is_a_kind` if players head their own lists with such a title.
    """

    part: DeckPart
    title: str
    entries: list[Entry]
    is_a_kind: bool = False

    @property
    def total(self) -> int:
        return copies_in(self.entries)


def grouped(deck: Deck, format_: Format, field: str | None = None, order: str | None = None) -> list[CardGroup]:
    """`field` and `order` default to the game's own."""
    catalog, game = deck.catalog, deck.game
    field = _group_field(catalog, field)
    order = f"{order or game.sort_by},name"

    def in_order(entries: Iterable[Entry]) -> list[Entry]:
        return sorted_by(_added_up(catalog, format_, entries), lambda entry: entry.card, order, game.fields)

    leaders, rest = _without_leaders(deck, resolve_leader(deck, format_.leader_filters))
    by_values: dict[tuple[Value, ...] | None, list[Entry]] = {}
    for entry in in_order(own for own in rest if own.card.is_known):
        by_values.setdefault(_values(catalog, entry, field), []).append(entry)
    groups = [CardGroup("leader", game.leader_word, in_order(leaders))]
    for values in sorted(by_values, key=lambda own: _place(catalog, field, own)):
        is_a_kind = bool(values) and (game.is_number(field) or game.fields[field].heading)
        groups.append(CardGroup("cards", _title(catalog, field, values), by_values[values], is_a_kind))
    groups.append(CardGroup("unknown", "Unknown cards", in_order(own for own in rest if not own.card.is_known)))
    groups.append(CardGroup("aside", "Set aside", in_order(deck.aside)))
    return [group for group in groups if group.entries]


def _group_field(catalog: Catalog, word: str | None) -> str:
    game = catalog.game
    field = word.lower() if word else game.group_by or next(iter(game.fields_with("heading")), "")
    if field and field not in game.fields and field != NO_GROUPS:
        raise DeckcheckError(
            sentences(f"--group: unknown field {quoted(field)}.", closest_hint(field, [*game.fields, NO_GROUPS]))
        )
    return field if field in game.fields else ""


def _without_leaders(deck: Deck, leadership: Leadership) -> tuple[Sequence[Entry], list[Entry]]:
    rest = list(deck.entries)
    for claim in leadership.claims:
        place = next(n for n, own in enumerate(rest) if own._replace(copies=0) == claim._replace(copies=0))
        rest[place] = rest[place]._replace(copies=rest[place].copies - claim.copies)
    return leadership.claims, [entry for entry in rest if entry.copies]


def _added_up(catalog: Catalog, format_: Format, entries: Iterable[Entry]) -> list[Entry]:
    rows: dict[tuple[str, str], Entry] = {}
    for entry in entries:
        code = entry.code or usual_code(catalog, format_, entry.card)
        earlier = rows.get((entry.card.id, code))
        rows[entry.card.id, code] = entry._replace(code=code, copies=entry.copies + (earlier.copies if earlier else 0))
    return list(rows.values())


def _values(catalog: Catalog, entry: Entry, field: str) -> tuple[Value, ...] | None:
    """A card stands in one group only, so one with two colours is under both at once."""
    if not field:
        return ()
    values = (entry.code,) if field == "code" else catalog.as_listed(entry.card, entry.code).values(field)
    return values if values is None or catalog.game.fields[field].many else values[:1]


def _title(catalog: Catalog, field: str, values: tuple[Value, ...] | None) -> str:
    if not field:
        return "Cards"
    if not values:
        return f"Unknown {field}" if values is None else f"No {field}"
    text = " and ".join(map(str, values))
    return f"{field.capitalize()} {text}" if catalog.game.is_number(field) else text[:1].upper() + text[1:]


def _place(catalog: Catalog, field: str, values: tuple[Value, ...] | None) -> tuple[bool, list[tuple[bool, int, str]]]:
    """Figures ascend, kinds of card come as the catalog has them, and other words by the alphabet."""
    kinds = _kinds(catalog, field)
    places = [
        (False, value, "") if isinstance(value, int) else (True, kinds.get(value, 0), name_key(value))
        for value in values or ()
    ]
    return not values, places


@lru_cache(maxsize=32)
def _kinds(catalog: Catalog, field: str) -> dict[Value, int]:
    cards: Sequence[Card] = catalog.cards if field in catalog.game.fields_with("heading") else ()
    values = dict.fromkeys(value for card in cards for value in card.values(field) or ())
    return {value: place for place, value in enumerate(values)}
