"""Finding cards from what a player remembers: behind `card`, suggestions, completion and the builder."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import fuzz

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.game import whole_word_pattern
from deckcheck.cards.likeness import similar_cards
from deckcheck.cards.names import words
from deckcheck.cards.word_index import Score, WordIndex
from deckcheck.files.text import plain

_EXACT, _UNIT, _WORDS = range(3)
_PERFECT = Score(0, 0, 0, whole=True)
_CLEAR_LEAD = 0.3
_WORDS_OF_TITLES = {"deck", "decklist", "list", "army"}


class Match(NamedTuple):
    catalog: Catalog
    card: Card
    rank: int
    score: Score

    @property
    def exact(self) -> bool:
        return self.rank == _EXACT


def find(catalogs: Sequence[Catalog], query: str) -> list[Match]:
    """All likely cards, best first. An exact name or code leads; nonsense gives none."""
    query = plain(query[:300]).strip()
    matches = sorted((m for catalog in catalogs for m in _matches(catalog, query)), key=lambda m: (m.rank, m.score))
    return [match for match in matches if match.score.cost <= matches[0].score.cost + 1.5]


def clear_winner(matches: Sequence[Match]) -> Match | None:
    if len(matches) < 2:
        return next(iter(matches), None)
    best, second = matches[:2]
    if best.rank != _WORDS:
        return best if second.rank > best.rank else None
    return best if round(second.score.cost - best.score.cost, 2) >= _CLEAR_LEAD else None


def suggest(catalog: Catalog, text: str, limit: int = 5) -> list[Card]:
    """Cards to offer for a name that is not exact. An unknown title gets the cards of its unit."""
    matches = find([catalog], text)
    if matches and not matches[0].score.missed:
        close = [m.card for m in matches if m.score.cost <= matches[0].score.cost + 0.5]
        return close if matches[0].rank == _UNIT and limit > 3 else close[:limit]
    if unit_cards := _cards_of_unit_in(catalog, text):
        unit_cards = sorted(unit_cards, key=lambda card: -fuzz.token_set_ratio(words(card.name), words(text)))
        return unit_cards if limit > 3 else unit_cards[:limit]
    similar = similar_cards(catalog, text, 70) or similar_cards(catalog, _without_remarks(text), 90)
    return list(dict.fromkeys([*(match.card for match in matches), *similar]))[:limit]


def has_near_match(catalog: Catalog, text: str) -> bool:
    """Whether text with no count is more likely a mistyped card than a title or a remark."""
    if any(not match.score.missed for match in find([catalog], text)) or catalog.named(_without_remarks(text)):
        return True
    if _WORDS_OF_TITLES.intersection(words(text)):
        return False
    return bool(_cards_of_unit_in(catalog, text) or similar_cards(catalog, text, 80))


def _matches(catalog: Catalog, query: str) -> list[Match]:
    exact = catalog.exactly(query)
    if not exact and (codes := catalog.codes_in(query)):
        card = catalog.numbered(codes[0].number)
        return [Match(catalog, card, _UNIT, _PERFECT)] if card else []
    query, wanted = (query, {}) if exact else _without_shorthand(catalog, query)
    found = {card: Match(catalog, card, _WORDS, score) for card, score in _index(catalog).search(query).items()}
    unit_cards = catalog.unit_cards(query) if query or not wanted else catalog.cards
    found.update({card: Match(catalog, card, _UNIT, _PERFECT) for card in unit_cards})
    if exact:
        found[exact] = Match(catalog, exact, _EXACT, _PERFECT)
    return [m for m in found.values() if all(m.card.has(field, value) for field, value in wanted.items())]


def _without_shorthand(catalog: Catalog, query: str) -> tuple[str, dict[str, str]]:
    """`5/4 Chrom` as `Chrom` and the values asked for."""
    for pattern in catalog.game.shorthand:
        if found := whole_word_pattern(pattern).search(query):
            wanted = {field: value for field, value in found.groupdict().items() if value}
            return f"{query[: found.start()]} {query[found.end() :]}".strip(), wanted
    return query, {}


def _without_remarks(text: str) -> str:
    return re.sub(r"[(\[][^(\[]*$| - .*", "", text[:300])


def _cards_of_unit_in(catalog: Catalog, text: str) -> list[Card]:
    parts = re.split(r"[,:]| - ", text)
    return catalog.unit_cards(parts[0]) or catalog.unit_cards(parts[-1])


@lru_cache(maxsize=16)
def _index(catalog: Catalog) -> WordIndex:
    return WordIndex(spelling for card in catalog.cards for spelling in catalog.spellings(card))
