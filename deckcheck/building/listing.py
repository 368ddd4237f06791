"""A deck in groups and in order, as `show` prints it and the builder lists it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from typing import Literal, NamedTuple

from deckcheck.building.codes import usual_code
from deckcheck.cards.card import Card, Value
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.names import name_key
from deckcheck.cards.query.search import sorted_by
from deckcheck.checking.check import check_document
from deckcheck.checking.wording.lines import readings_taken
from deckcheck.checking.wording.tallies import tallies_in_words
from deckcheck.deck.deck import Deck, Entry, copies_in
from deckcheck.deck.leader import Leadership, resolve_leader
from deckcheck.decklists.document import Document
from deckcheck.errors import DeckcheckError
from deckcheck.phrases import closest_hint, quoted, sentences
from deckcheck.rules.format import Format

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
    """The deck's groups that are not empty. `field` and `order` default to the game's own."""
    catalog, game = deck.catalog, deck.game
    field = _group_field(catalog, field)
    order = f"{order or game.sort_by},name"

    def in_order(entries: Iterable[Entry]) -> list[Entry]:
        return sorted_by(_added_up(catalog, format_, entries), lambda entry: entry.card, order, game.fields)

    leaders, rest = _without_leaders(deck, resolve_leader(deck, format_.leader_filters))
    groups = [
        CardGroup("leader", game.leader_word, in_order(leaders)),
        *_by_field(catalog, in_order(entry for entry in rest if entry.card.is_known), field),
        CardGroup("unknown", "Unknown cards", in_order(entry for entry in rest if not entry.card.is_known)),
        CardGroup("aside", "Set aside", in_order(deck.aside)),
    ]
    return [group for group in groups if group.entries]


def _by_field(catalog: Catalog, entries: list[Entry], field: str) -> Iterator[CardGroup]:
    by_values: dict[tuple[Value, ...] | None, list[Entry]] = {}
    for entry in entries:
        by_values.setdefault(_values(catalog, entry, field), []).append(entry)
    for values in sorted(by_values, key=partial(_sort_key, catalog, field)):
        is_a_kind = bool(values) and (catalog.game.is_number(field) or catalog.game.fields[field].heading)
        yield CardGroup("cards", _title(catalog, field, values), by_values[values], is_a_kind)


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
        index = next(
            position for position, entry in enumerate(rest) if entry._replace(copies=0) == claim._replace(copies=0)
        )
        rest[index] = rest[index]._replace(copies=rest[index].copies - claim.copies)
    return leadership.claims, [entry for entry in rest if entry.copies]


def _added_up(catalog: Catalog, format_: Format, entries: Iterable[Entry]) -> list[Entry]:
    rows: dict[tuple[str, str], Entry] = {}
    for entry in entries:
        code = entry.code or usual_code(catalog, format_, entry.card)
        earlier = rows.get((entry.card.id, code))
        rows[entry.card.id, code] = entry._replace(code=code, copies=entry.copies + (earlier.copies if earlier else 0))
    return list(rows.values())


def _values(catalog: Catalog, entry: Entry, field: str) -> tuple[Value, ...] | None:
    """The values that the card is grouped by. It stands in one group only, so two colours make a group together."""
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


def _sort_key(
    catalog: Catalog, field: str, values: tuple[Value, ...] | None
) -> tuple[bool, list[tuple[bool, int, str]]]:
    """Where a group stands: figures ascend, kinds come as the catalog has them, other words by the alphabet."""
    kinds = _order_of_kinds(catalog, field)
    keys = [
        (False, value, "") if isinstance(value, int) else (True, kinds.get(value, 0), name_key(value))
        for value in values or ()
    ]
    return not values, keys


@lru_cache(maxsize=32)
def _order_of_kinds(catalog: Catalog, field: str) -> dict[Value, int]:
    cards: Sequence[Card] = catalog.cards if field in catalog.game.fields_with("heading") else ()
    values = dict.fromkeys(value for card in cards for value in card.values(field) or ())
    return {value: index for index, value in enumerate(values)}


class DeckListing:
    def __init__(self, document: Document, format_: Format, field: str | None = None, order: str | None = None) -> None:
        self.document, self.format = document, format_
        certain = document.deck._replace(entries=tuple(document.deck.certain_entries))
        self.groups = grouped(certain, format_, field, order)
        self.doubts = readings_taken(document)

    @property
    def sums(self) -> list[str]:
        """Where the deck stands against its format's limits on sums, such as Blue Moon's moons."""
        if not any(rule.field and rule.kind.is_total(rule) for rule in self.format.rules):
            return []
        return tallies_in_words(check_document(self.document, self.format), only_sums=True)

    @property
    def unclear_lines(self) -> list[str]:
        """The lines that may be any number of cards, as they were written."""
        deck = self.document.deck
        written = {line.number: line.raw.strip() for line in self.document.lines}
        unsure = [(entry.line, entry.spelling) for entry in deck.entries if not entry.is_certain]
        by_number = {number: written.get(number) or text for number, text in sorted([*deck.unread, *unsure])}
        return list(by_number.values())

    def to_json(self) -> dict[str, object]:
        document = self.document
        return {
            "name": document.name or None,
            "game": document.game.id,
            "format": self.format.id,
            "goals": document.goals,
            "total": document.total,
            "hash": document.hash,
            "groups": [self._group_json(group) for group in self.groups],
            "unread": self.unclear_lines,
            "warnings": self.doubts,
        }

    def _group_json(self, group: CardGroup) -> dict[str, object]:
        cards = [
            {
                **self.document.catalog.to_json(entry.card),
                "count": entry.copies,
                "code": entry.code or None,
                "known": entry.card.is_known,
            }
            for entry in group.entries
        ]
        return {"name": group.title, "part": group.part, "count": group.total, "cards": cards}
