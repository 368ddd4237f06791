"""Finding cards by the key of an exact name, or of words that describe them."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from deckcheck.cards.card import Card
from deckcheck.cards.names import name_key

_QUALIFIER = re.compile(r" ?[(（].*")


def without_qualifier(unit: str) -> str:
    """`Robin` for `Robin (Female)`."""
    return _QUALIFIER.sub("", unit)


class Spelling(NamedTuple):
    """One way to name a card. The unit is empty in games that have none."""

    card: Card
    unit: str
    title: str


class NameIndex:
    """The names from one source. Where twins share a name, the one with the lower id has it."""

    def __init__(self, spellings: Iterable[Spelling]) -> None:
        self.spellings = list(spellings)

    @cached_property
    def by_name(self) -> dict[str, Card]:
        """The cards by key. A card's first name beats another's alias, and another's name with its halves swapped."""
        first_names: dict[str, Card] = {}
        other_names: dict[str, Card] = {}
        previous = None
        for card, unit, title in self.spellings:
            unit_key, title_key = name_key(unit), name_key(title)
            if not unit_key[:1].isalnum():  # A unit named by signs alone, such as ???, leaves no trace in a key.
                unit_key = ""
            if not self._belongs_to_twin(card, unit_key + title_key):
                names = other_names if card is previous else first_names
                names[unit_key + title_key] = other_names[title_key + unit_key] = card
            previous = card
        return other_names | first_names

    def _belongs_to_twin(self, card: Card, key: str) -> bool:
        if not card.twin_id or card.id == card.identity:
            return False
        return any(
            name_key(unit) + name_key(title) == key for twin, unit, title in self.spellings if twin.id == card.twin_id
        )

    @cached_property
    def by_unit(self) -> dict[str, list[Card]]:
        units: dict[str, dict[Card, None]] = defaultdict(dict)
        for card, unit, _ in self.spellings:
            if unit:
                units[unit][card] = None
        merged: dict[str, list[Card]] = defaultdict(list)
        for unit, cards in units.items():
            merged[name_key(unit)] += cards
        return {unit: list(dict.fromkeys(cards)) for unit, cards in merged.items()}

    @cached_property
    def by_description(self) -> dict[str, list[Card]]:
        """Units, and also units and names without their qualifier: `Robin` for `Robin (Female)`."""
        described = defaultdict(list, {unit: list(cards) for unit, cards in self.by_unit.items()})
        for card, unit, title in self.spellings:
            if unit.endswith((")", "）")):
                stem, title = name_key(without_qualifier(unit)), name_key(title)
                for words in (stem, stem + title, title + stem):
                    if card not in described[words]:
                        described[words].append(card)
        return dict(described)

    @cached_property
    def _keys(self) -> list[str]:
        return sorted([*self.by_name, *self.by_description])

    def has_key_starting(self, start: str) -> bool:
        index = bisect_left(self._keys, start)
        return index < len(self._keys) and self._keys[index].startswith(start)
