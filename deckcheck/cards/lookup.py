"""Finding cards from what a player remembers: behind `card`, suggestions, completion and the builder."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import fuzz

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import JAPANESE, Catalog
from deckcheck.cards.game import whole_word_pattern
from deckcheck.cards.likeness import misspelt_card, similar_cards
from deckcheck.cards.names import is_japanese, key, words
from deckcheck.cards.word_index import Score, WordIndex
from deckcheck.files.text import plain

_EXACT, _UNIT, _WORDS = range(3)
_PERFECT = Score(0, 0, 0, whole=True)
_CLEAR_LEAD = 0.3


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
    """Cards to offer for a name that is not exact, best first. An unknown title gets the cards of its unit."""
    if is_japanese(text):
        return _suggest_japanese(catalog, text, limit)
    matches = find([catalog], text)
    if matches and not matches[0].score.missed:
        return [m.card for m in matches if m.score.cost <= matches[0].score.cost + 0.5][:limit]
    # This also finds the slips in names that come from other lists.
    if misspelt := misspelt_card(catalog, text):
        return [misspelt]
    if unit_cards := _cards_of_unit_in(catalog, text):
        return sorted(unit_cards, key=lambda card: -fuzz.token_set_ratio(words(card.name), words(text)))[:limit]
    similar = similar_cards(catalog, text, 70) or similar_cards(catalog, _without_remarks(text), 90)
    return list(dict.fromkeys([*(match.card for match in matches), *similar]))[:limit]


def _suggest_japanese(catalog: Catalog, text: str, limit: int) -> list[Card]:
    """Japanese has no spaces to find words by, so the unit is looked for at either end."""
    typed = key(text[:300])
    if close := similar_cards(catalog, text, 85, limit):
        return close
    ends = (end for length in range(len(typed), 1, -1) for end in (typed[-length:], typed[:length]))
    unit_cards = next(filter(None, map(catalog.described_by, ends)), [])
    unit_cards.sort(key=lambda card: -fuzz.ratio(typed, key(catalog.names_by_language(card).get(JAPANESE, ""))))
    return (unit_cards or similar_cards(catalog, text, 65, limit))[:limit]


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
