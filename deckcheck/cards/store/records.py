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
    """The records as cards. `twins` are pairs of ids; a pair counts only if both of its cards are there."""
    cards = {record["id"]: _card(record) for record in records}
    for first, second in twins:
        if first in cards and second in cards:
            cards[first] = replace(cards[first], twin_id=second, twin_printings=cards[second].printings)
            cards[second] = replace(cards[second], twin_id=first, twin_printings=cards[first].printings)
    return list(cards.values())


def _card(record: CardData) -> Card:
    facts = record.copy()
    return Card(
        id=facts.pop("id"),
        name=facts.pop("name"),
        aliases=tuple(facts.pop("aliases", ())),
        printings=tuple(map(_printing, facts.pop("printings", ()))),
        numbers=tuple(facts.pop("numbers", ())),
        unknown=tuple(facts.pop("unknown", ())),
        note=facts.pop("note", ""),
        maybe_same_as=facts.pop("maybe_same_as", ""),
        facts=MappingProxyType(facts),
    )


def _printing(record: dict[str, Any]) -> Printing:
    facts = record.copy()
    return Printing(facts.pop("code"), MappingProxyType(facts), MappingProxyType(facts.pop("ids", _NO_IDS)))
