"""Finding cards from what a player remembers: behind `card`, suggestions, completion and the builder."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import fuzz

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.lookup.japanese_index import JapaneseIndex
from deckcheck.cards.lookup.likeness import misspelt_card, similar_cards
from deckcheck.cards.lookup.shorthand import ParsedQuery, parse_query
from deckcheck.cards.lookup.units import units_of
from deckcheck.cards.lookup.word_index import PREFIX, Score, WordIndex
from deckcheck.cards.name_index import Spelling
from deckcheck.cards.names import is_japanese, name_key, words
from deckcheck.cards.store.loading import store
from deckcheck.files.text import normalized

_LONGEST_QUERY = 300
_PERFECT = Score(0)
# Costs, as the word index counts them: a typo is about 1.
_CLEAR_LEAD, _WORTH_LISTING, _WORTH_SUGGESTING = 0.3, 1.5, 0.5
# A unit's cards, where its title fits none, cost from this up to a quarter more.
_UNIT_ALONE = 2.9
# Behind a name that has all the words, and ahead of any typo.
_BY_CLASS = Score(0.5)
_MOST_WORDS_SPLIT = 5


class Rank(IntEnum):
    EXACT = 0
    UNIT = 1
    WORDS = 2
    TEXT = 3


class Match(NamedTuple):
    """`code` is the printing that the query points at, if it does."""

    catalog: Catalog
    card: Card
    rank: Rank
    score: Score
    code: str = ""

    @property
    def exact(self) -> bool:
        return self.rank is Rank.EXACT

    @property
    def is_by_unit_alone(self) -> bool:
        return bool(self.score.missed) and self.score.cost < _UNIT_ALONE + _CLEAR_LEAD


def find(catalogs: Sequence[Catalog], query: str) -> list[Match]:
    """All likely cards, best first. An exact name or code leads; nonsense gives none."""
    query = plain_query(query)
    each = store().for_each_working(catalogs, lambda catalog: _matches(catalog, query))
    matches = sorted(
        (match for of_one_game in each for match in of_one_game), key=lambda match: (match.rank, match.score)
    )
    return [match for match in matches if match.score.cost <= matches[0].score.cost + _WORTH_LISTING]


def plain_query(query: str) -> str:
    """The query as it is compared: normalised, and cut to a length that is quick to search for."""
    return normalized(query[:_LONGEST_QUERY]).strip()


def clear_winner(matches: Sequence[Match]) -> Match | None:
    """The best match, if it is clearly ahead of the next."""
    if len(matches) < 2:
        return next(iter(matches), None)
    best, second = matches[:2]
    if best.rank is not Rank.WORDS:
        return best if second.rank > best.rank else None
    return best if round(second.score.cost - best.score.cost, 2) >= _CLEAR_LEAD else None


def unknown_numbers(catalog: Catalog, query: str) -> list[str]:
    """The numbers that no card has, in a query that is several codes."""
    codes = catalog.codes_in(normalized(query[:_LONGEST_QUERY]))
    return [code.number for code in codes if len(codes) > 1 and not catalog.numbered(code.number)]


def suggest(catalog: Catalog, text: str, limit: int = 5) -> list[Card]:
    """Cards to offer for a name that is not exact, best first. An unknown title gets the cards of its unit."""
    matches = find([catalog], text)
    if matches and not matches[0].score.missed:
        highest_cost = matches[0].score.cost + _WORTH_SUGGESTING
        return [match.card for match in matches if match.score.cost <= highest_cost][:limit]
    return _loose_suggestions(catalog, text, matches)[:limit]


def _loose_suggestions(catalog: Catalog, text: str, matches: list[Match]) -> list[Card]:
    if misspelt := misspelt_card(catalog, text):
        return [misspelt]
    if of_unit := [match.card for match in matches if match.is_by_unit_alone]:
        return of_unit
    similar = similar_cards(catalog, text, 65 if is_japanese(text) else 70)
    similar = similar or similar_cards(catalog, _without_remarks(text), 90)
    return list(dict.fromkeys([*(match.card for match in matches), *similar]))


def _matches(catalog: Catalog, query: str) -> list[Match]:
    if catalog.named(query):
        return _by_words(catalog, ParsedQuery(query, {}))
    without_figures = parse_query(query, catalog.game)
    if catalog.codes_in(without_figures.words):
        return _by_codes(catalog, without_figures)
    described = parse_query(query, catalog.game, for_lookup=True)
    matches = _by_words(catalog, described)
    if described.wanted and all(match.score.missed for match in matches):
        return _with_shorthand_as_words(catalog, query, described) or matches
    return matches


def _with_shorthand_as_words(catalog: Catalog, query: str, described: ParsedQuery) -> list[Match]:
    """The matches if what looked like shorthand is words of the name."""
    of_unit = units_of(catalog).cards_called(described.words)
    matches = [match for match in _by_words(catalog, ParsedQuery(query, {})) if not match.score.missed]
    return [match for match in matches if match.card in of_unit] if of_unit else matches


def _by_codes(catalog: Catalog, query: ParsedQuery) -> list[Match]:
    codes = catalog.codes_in(query.words)
    rest = query.words
    for code in reversed(codes):
        rest = rest[: code.start] + rest[code.end :]
    rank = Rank.UNIT if words(rest) or query.wanted else Rank.EXACT
    cards = dict.fromkeys(catalog.numbered(code.number) for code in codes)
    return [Match(catalog, card, rank, _PERFECT) for card in cards if card]


def _by_words(catalog: Catalog, query: ParsedQuery) -> list[Match]:
    if query.wanted:
        return _by_words_and_shorthand(catalog, query)
    found = {card: Match(catalog, card, Rank.WORDS, score) for card, score in _near(catalog, query).items()}
    found |= {card: Match(catalog, card, Rank.UNIT, _PERFECT) for card in units_of(catalog).cards_called(query.words)}
    if named := catalog.named(query.words):
        found[named] = Match(catalog, named, Rank.EXACT, _PERFECT)
    return list(found.values())


def _by_words_and_shorthand(catalog: Catalog, query: ParsedQuery) -> list[Match]:
    scores = _near(catalog, query)
    called = units_of(catalog).cards_called(query.words) if query.words else list(catalog.cards)
    if called:  # A unit that has no such card is not a typo for another that has.
        scores = {card: score for card, score in scores.items() if score.cost < _CLEAR_LEAD + PREFIX}
    if named := catalog.named(query.words):
        called.append(named)
    ranked = {card: (Rank.WORDS, score) for card, score in scores.items()}
    ranked |= dict.fromkeys(called, (Rank.UNIT, _PERFECT))
    return [Match(catalog, card, *ranked[card], query.code_of(card)) for card in ranked if query.fits(card)]


def _near(catalog: Catalog, query: ParsedQuery) -> dict[Card, Score]:
    """The cards with names like the words; or, where none is close, those of a unit that the words name."""
    scores = {card: score for card, score in _scores(catalog, query.words).items() if query.fits(card)}
    scores = _narrowed_by_class(catalog, query, scores)
    if all(score.cost >= _UNIT_ALONE for score in scores.values()):
        for card, score in _by_unit_alone(catalog, query.words):
            scores[card] = min(score, scores.get(card, score))
    return scores


def _narrowed_by_class(catalog: Catalog, query: ParsedQuery, scores: dict[Card, Score]) -> dict[Card, Score]:
    """`archer lyn` is a unit and a class, and so no typo for another unit's name, even if Lyn is never an archer."""
    cards, class_key = _unit_and_class(catalog, query.words)
    if not cards:
        return scores
    of_class = [card for card in cards if class_key in _values_in_columns(catalog, card)]
    narrowed = {card: _BY_CLASS for card in of_class if query.fits(card)}
    for card, score in scores.items():
        is_close = card in cards or score.cost < _CLEAR_LEAD
        if is_close and (card not in of_class or score < _BY_CLASS):
            narrowed[card] = score
    return narrowed


def _unit_and_class(catalog: Catalog, text: str) -> tuple[list[Card], str]:
    """The unit's cards and the class's key, if the text is the two in either order."""
    parts = words(text)
    for place in range(1, min(len(parts), _MOST_WORDS_SPLIT)):
        first, last = " ".join(parts[:place]), " ".join(parts[place:])
        for unit, rest in ((first, last), (last, first)):
            if name_key(rest) in _column_values(catalog) and (cards := units_of(catalog).cards_called(unit)):
                return cards, name_key(rest)
    return [], ""


def _text_columns(catalog: Catalog) -> list[str]:
    return [field for field in catalog.game.fields_with("column") if not catalog.game.is_number(field)]


def _values_in_columns(catalog: Catalog, card: Card) -> set[str]:
    return {name_key(str(value)) for field in _text_columns(catalog) for value in card.values(field) or ()}


@lru_cache(maxsize=16)
def _column_values(catalog: Catalog) -> set[str]:
    values = {value for field in _text_columns(catalog) for card in catalog.cards for value in card.values(field) or ()}
    return {name_key(str(value)) for value in values}


def _scores(catalog: Catalog, text: str) -> dict[Card, Score]:
    return _japanese_index(catalog).search(text) if is_japanese(text) else _word_index(catalog).search(text)


def _by_unit_alone(catalog: Catalog, text: str) -> Iterator[tuple[Card, Score]]:
    """The cards of a unit that the text names. Those whose name or columns are like its other words cost less."""
    cards, rest = units_of(catalog).at_either_end(text)
    fields = _text_columns(catalog)
    for card in cards:
        said_of_it = [catalog.name_like(card, rest), *map(card.shown, fields)]
        likeness = fuzz.ratio(name_key(text), name_key(said_of_it[0])) + max(
            fuzz.token_set_ratio(words(rest), words(text_of_card)) for text_of_card in said_of_it
        )
        yield card, Score(round(_UNIT_ALONE + (200 - likeness) / 800, 3), missed=1)


def _without_remarks(text: str) -> str:
    return re.sub(r"[(\[][^(\[]*$| - .*", "", text[:_LONGEST_QUERY])


@lru_cache(maxsize=16)
def _word_index(catalog: Catalog) -> WordIndex:
    current, *lists = catalog.latin_indexes
    known = set(current.spellings)
    others = [spelling for index in lists for spelling in index.spellings if spelling not in known]
    others += [
        Spelling(card, other, title)
        for card, unit, title in current.spellings
        for _, other in catalog.translations.of_unit(unit)
    ]
    return WordIndex(current.spellings, dict.fromkeys(others), units_of(catalog).costs_by_sound)


@lru_cache(maxsize=16)
def _japanese_index(catalog: Catalog) -> JapaneseIndex:
    return JapaneseIndex(catalog.japanese_spellings())
