"""Words of a filter that are found only in a card's Japanese, translated or older names."""

from __future__ import annotations

from collections.abc import Iterator

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.names import is_japanese, kana_key, words
from deckcheck.cards.query.filters import has_words


def cards_also_called(catalog: Catalog, field: str, text: str, *, whole: bool) -> set[Card]:
    """Japanese has no words to go by, so there any run of characters will do."""
    parts = [kana_key(word) for word in words(text)]
    in_japanese = is_japanese(text)

    def fits(value: str) -> bool:
        if whole:
            return kana_key(value) == "".join(parts)
        if in_japanese:
            return all(part in kana_key(value) for part in parts)
        return all(has_words(value, part) for part in parts)

    return {card for card, value in _other_values(catalog, field, in_japanese) if parts and fits(value)}


def _other_values(catalog: Catalog, field: str, in_japanese: bool) -> Iterator[tuple[Card, str]]:
    unit_field = catalog.game.unit_field
    if field not in ("name", "title", unit_field):
        return
    latin = (spelling for index in catalog.latin_indexes[1:] for spelling in index.spellings)
    for card, unit, title in catalog.japanese_spellings() if in_japanese else latin:
        halves = {"name": (f"{title} {unit}", f"{unit} {title}"), "title": (title,), unit_field: (unit,)}
        yield from ((card, value) for value in halves[field])
    if field == "name" and not in_japanese:
        yield from ((card, name) for card in catalog.cards for _, name in catalog.translations.of(card))
