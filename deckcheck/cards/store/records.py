"""Cards as files and importers hold them, and the step from there to frozen cards."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from types import MappingProxyType
from typing import Any

from deckcheck.cards.card import Card, Printing

CardData = dict[str, Any]
_NO_IDS: MappingProxyType[str, str] = MappingProxyType({})


def frozen_cards(records: Iterable[CardData], twins: Iterable[Sequence[str]] = ()) -> list[Card]:
    """`twins` are pairs of ids. A pair waits until the catalog has both of its cards."""
    cards = {record["id"]: _card(record) for record in records}
    for first, second in twins:
        if first in cards and second in cards:
            cards[first] = replace(cards[first], twin_id=second, twin_printings=cards[second].printings)
            cards[second] = replace(cards[second], twin_id=first, twin_printings=cards[first].printings)
    return list(cards.values())


def _card(record: CardData) -> Card:
    facts = record.copy()
    take = facts.pop
    return Card(
        take("id"),
        take("name"),
        tuple(take("aliases", ())),
        MappingProxyType(facts),
        tuple(map(_printing, take("printings", ()))),
        tuple(take("numbers", ())),
        tuple(take("unknown", ())),
        take("note", ""),
        take("maybe_same_as", ""),
    )


def _printing(record: dict[str, Any]) -> Printing:
    facts = record.copy()
    return Printing(facts.pop("code"), MappingProxyType(facts), MappingProxyType(facts.pop("ids", _NO_IDS)))
