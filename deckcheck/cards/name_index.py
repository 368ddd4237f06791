"""Finding cards by the key of an exact name, or of words that describe them."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from deckcheck.cards.card import Card
from deckcheck.cards.names import keys, name_key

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
        """A card's own name beats another's alias, and a name beats another's with its halves swapped."""
        own: dict[str, Card] = {}
        others: dict[str, Card] = {}
        previous = None
        units, titles = keys([own.unit for own in self.spellings]), keys([own.title for own in self.spellings])
        for (card, _, _), unit, title in zip(self.spellings, units, titles, strict=True):
            # A unit named by signs alone, such as ???, leaves no trace in a key.
            unit = unit if unit[:1].isalnum() else ""
            if not (card.twin_id and card.id != card.identity and self._twin_is_called(card, unit + title)):
                (others if card is previous else own)[unit + title] = others[title + unit] = card
            previous = card
        return others | own

    def _twin_is_called(self, card: Card, name: str) -> bool:
        return any(
            name_key(unit) + name_key(title) == name
            for other, unit, title in self.spellings
            if other.id == card.twin_id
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
        place = bisect_left(self._keys, start)
        return place < len(self._keys) and self._keys[place].startswith(start)
