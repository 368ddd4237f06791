"""Opening what earlier releases stored: their installed card lists, and their users' game files."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from deckcheck.cards.store.records import CardData

# The fields that each importer has learnt to read since release 0.1.
_LATER_FIELDS = {"decksteria": ("rarity",), "blue-moon-ai": ("box", "capacity")}


def migrate_cards(cards: Sequence[CardData], importer: str) -> tuple[str, ...]:
    """Mark as unknown the fields that the list was installed without, and return them."""
    lacking = tuple(field for field in _LATER_FIELDS.get(importer, ()) if not _has_field(cards, field))
    if lacking:
        for card in cards:
            card["unknown"] = [*card.get("unknown", ()), *lacking]
    return lacking


def _has_field(cards: Sequence[CardData], field: str) -> bool:
    return any(field in record for card in cards for record in (card, *card.get("printings", ())))


def migrate_game(data: dict[str, Any]) -> None:
    """Drop the key by which a game.toml said what `_LATER_FIELDS` does."""
    if isinstance(upstream := data.get("upstream"), dict):
        upstream.pop("newer_fields", None)
