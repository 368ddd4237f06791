"""Finding cards by words of their skills, for a query that is like no name."""

from __future__ import annotations

from deckcheck.cards.card import SKILLS, Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.lookup.units import units_of
from deckcheck.cards.names import has_words, name_key

_SHORTEST = 3


def cards_with_text(catalog: Catalog, query: str) -> list[Card]:
    """The cards whose text has the query's words in a row; or else a unit's, if it is named beside such words."""
    if SKILLS not in catalog.game.fields:
        return []
    of_unit, rest = units_of(catalog).at_either_end(query)
    for cards, phrase in ((catalog.cards, query), (of_unit, rest)):
        if len(name_key(phrase)) >= _SHORTEST and (found := [card for card in cards if _says(card, phrase)]):
            return found
    return []


def _says(card: Card, phrase: str) -> bool:
    return any(has_words(str(text), phrase) for text in card.values(SKILLS) or ())
