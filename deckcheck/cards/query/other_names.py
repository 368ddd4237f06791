"""Words of a filter that are found only in a card's Japanese, translated or older names."""

from __future__ import annotations

from collections.abc import Iterator

from deckcheck.cards.card import TITLE, Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.name_index import Spelling
from deckcheck.cards.names import has_words, is_japanese, kana_key, words


def cards_also_called(catalog: Catalog, field: str, text: str, *, whole: bool) -> set[Card]:
    """The cards with the text in another name of that field. In Japanese, any run of characters will do."""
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
    if field not in ("name", TITLE, catalog.game.unit_field):
        return
    for card, unit, title in _other_spellings(catalog, in_japanese):
        if field == "name":
            yield from ((card, f"{title} {unit}"), (card, f"{unit} {title}"))
        else:
            yield card, title if field == TITLE else unit
    if field == "name" and not in_japanese:
        yield from ((card, name) for card in catalog.cards for _, name in catalog.translations.of(card))


def _other_spellings(catalog: Catalog, in_japanese: bool) -> list[Spelling]:
    if in_japanese:
        return catalog.japanese_spellings()
    return [spelling for index in catalog.latin_indexes[1:] for spelling in index.spellings]
