"""The answer to `card`: the matches that are worth showing, and why there may be none."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from deckcheck.cards.card import SKILLS, Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.lookup.matching import Match, Rank, find, plain_query, unknown_numbers
from deckcheck.cards.lookup.units import units_of
from deckcheck.cards.lookup.word_index import Score
from deckcheck.cards.names import has_words, is_japanese, name_key
from deckcheck.cards.store.loading import store
from deckcheck.phrases import listing, quoted, sentences

USUAL_LIMIT = 10

_SHORTEST = 3


class Lookup:
    def __init__(self, catalogs: Sequence[Catalog], query: str, limit: int | None = None) -> None:
        self.query, self._catalogs = query, catalogs
        self.matches = find(catalogs, query)
        if all(match.score.missed for match in self.matches):
            self.matches = _by_text(catalogs, query) or self.matches
        self.shown = self.matches[: limit or _usual_count(self.matches)]
        by_game = store().for_each_working(catalogs, partial(unknown_numbers, query=query))
        self._unknown_numbers = [number for numbers in by_game for number in numbers]

    @property
    def is_found(self) -> bool:
        return bool(self.matches) and not self._unknown_numbers

    @property
    def failure(self) -> str:
        """What was not found, and which lists might have it."""
        if self._unknown_numbers:
            cause = f"no card has the number {listing(self._unknown_numbers, 'or')}."
        else:
            cause = f"nothing is like {quoted(self.query)}."
        if is_japanese(self.query):
            return sentences(cause, *(catalog.advice_for_name(self.query) for catalog in self._catalogs))
        return sentences(cause, *(catalog.update_advice for catalog in self._catalogs))


def _by_text(catalogs: Sequence[Catalog], query: str) -> list[Match]:
    text = plain_query(query)

    def matches_in(catalog: Catalog) -> list[Match]:
        return [Match(catalog, card, Rank.TEXT, Score(0)) for card in cards_with_text(catalog, text)]

    return [match for matches in store().for_each_working(catalogs, matches_in) for match in matches]


def _usual_count(matches: Sequence[Match]) -> int:
    """How many to show: the usual limit, or all that tie for the first place."""
    if matches and matches[0].rank is Rank.TEXT:
        return USUAL_LIMIT
    count = max(USUAL_LIMIT, sum(_standing(match) == _standing(matches[0]) for match in matches))
    # A last card takes no more room than saying that there is one.
    return count + 1 if len(matches) == count + 1 else count


def _standing(match: Match) -> object:
    return match.is_by_unit_alone or (match.rank, match.score.cost)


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
