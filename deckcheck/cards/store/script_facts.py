"""The fields that are made from Cipher's scripts. Reading every script would take a second, so an index is shipped."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from pydantic_core import from_json

from deckcheck.cards.card import GIVEN, SCRIPT, SKILLS, as_tuple
from deckcheck.cards.store.records import CardData, frozen_cards

INDEX = Path("scripts/index.json")


def add_script_facts(cards: dict[str, CardData], folder: Path) -> None:
    """The index has, for each field, the ids of the cards with each value. A card's own word goes before it."""
    if not (folder / INDEX).exists():
        return
    index: dict[str, dict[str, str]] = from_json((folder / INDEX).read_bytes())
    own = [card for card in cards.values() if GIVEN in card or SCRIPT in card]
    for field, by_value in index.items():
        values: dict[str, list[str]] = {}
        for value, card_ids in by_value.items():
            for card_id in card_ids.split():
                values.setdefault(card_id, []).append(value)
        for card in own:
            if field not in card and (_says_what_it_does(card) or card["id"] in values):
                card[field] = _OnDemand(card, field)
                card["unknown"] = [name for name in card.get("unknown", ()) if name != field]
        for card_id in values.keys() & cards.keys():
            cards[card_id].setdefault(field, values[card_id])


def _says_what_it_does(card: CardData) -> bool:
    return bool(card.get(SCRIPT)) or (SKILLS in card and not any(as_tuple(card[SKILLS])))


class _OnDemand:
    """A field's values for a user's card, whose script is read only if they are asked for."""

    def __init__(self, card: CardData, field: str) -> None:
        self._card, self._field = card, field

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    @cached_property
    def _values(self) -> list[str]:
        # The one import against the layers: only the game can read its scripts.
        from deckcheck.games.cipher.skills.roles import facts_of

        return facts_of(frozen_cards([self._card])[0])[self._field]
