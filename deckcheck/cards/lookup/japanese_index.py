"""Scoring a query against Japanese names. They have no spaces, so any run of characters counts as a word."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from deckcheck.cards.card import Card
from deckcheck.cards.lookup.word_index import MAX_QUERY_WORDS, PART_OF_TITLE, PREFIX, TYPO, Score
from deckcheck.cards.name_index import Spelling, without_qualifier
from deckcheck.cards.names import kana_key, name_key, words

# What a part of the query costs. One that is all of the unit or of the title is free.
_UNIT_WITHOUT_QUALIFIER, _IN_TITLE, _ELSEWHERE = 0.05, 0.5, 0.8
_LEAST_LIKENESS = 75
_SHORTEST_UNIT_WITH_A_TYPO = 3


class _Name(NamedTuple):
    """A name's parts, as keys. `every_order` has the halves both ways round, and the English name for mixed queries."""

    card: Card
    unit: str
    stem: str
    title: str
    every_order: str

    def cost_of(self, part: str) -> float:
        if part in (self.unit, self.title, self.title + self.unit, self.unit + self.title):
            return 0
        if part == self.stem:
            return _UNIT_WITHOUT_QUALIFIER
        if self.unit.startswith(part):
            return PREFIX
        return _IN_TITLE if part in self.title else _ELSEWHERE

    def score(self, parts: list[str], extra_cost: float = 0) -> Score:
        title_left = 0 if self.title in "".join(parts) else 1 - sum(len(p) for p in parts if p in self.title) / 100
        return Score(
            round(sum(map(self.cost_of, parts)) + (PART_OF_TITLE if title_left else 0) + extra_cost, 2), title_left
        )


class JapaneseIndex:
    def __init__(self, spellings: Iterable[Spelling]) -> None:
        self._names = [_name(spelling) for spelling in spellings]
        self._units = sorted({unit for name in self._names for unit in (name.unit, name.stem) if unit})
        self._whole_names = [whole for name in self._names for whole in name.every_order.split("\n")[:2]]
        self._titles = [name.title for name in self._names]

    def search(self, query: str) -> dict[Card, Score]:
        parts = [kana_key(word) for word in words(query)]
        if not 0 < len(parts) <= MAX_QUERY_WORDS:
            return {}
        found = [
            scored for splitting in self._splittings(parts) for scored in self._holding(splitting)
        ] or self._with_typos(parts)
        scores: dict[Card, Score] = {}
        for card, score in found:
            scores[card] = min(score, scores.get(card, score))
        return scores

    def _splittings(self, parts: list[str]) -> Iterator[list[str]]:
        """The parts as typed; as one run; and with a unit taken off either end, as in 救国マルス."""
        yield parts
        whole = "".join(parts)
        if len(parts) > 1:
            yield [whole]
        for unit in self._units:
            if len(whole) > len(unit) > 1 and whole.startswith(unit):
                yield [unit, whole[len(unit) :]]
            if len(whole) > len(unit) > 1 and whole.endswith(unit):
                yield [whole[: -len(unit)], unit]

    def _holding(self, parts: list[str], extra_cost: float = 0) -> list[tuple[Card, Score]]:
        names = self._names
        for part in sorted(parts, key=len, reverse=True):
            names = [name for name in names if part in name.every_order]
        return [(name.card, name.score(parts, extra_cost)) for name in names]

    def _with_typos(self, parts: list[str]) -> list[tuple[Card, Score]]:
        found = []
        for index, part in enumerate(parts):
            if len(part) >= _SHORTEST_UNIT_WITH_A_TYPO:
                for unit, _, _ in process.extract(part, self._units, scorer=OSA.distance, score_cutoff=1, limit=None):
                    found += self._holding([*parts[:index], unit, *parts[index + 1 :]], TYPO)
        whole = "".join(parts)
        for texts, for_each_name in ((self._whole_names, 2), (self._titles, 1)):
            for text, _, index in process.extract(whole, texts, scorer=fuzz.ratio, score_cutoff=_LEAST_LIKENESS):
                found.append((self._names[index // for_each_name].card, Score(TYPO * OSA.distance(whole, text))))
        return found


def _name(spelling: Spelling) -> _Name:
    card, unit, title = spelling.card, kana_key(spelling.unit), kana_key(spelling.title)
    stem = kana_key(without_qualifier(spelling.unit))
    return _Name(card, unit, stem, title, f"{title}{unit}\n{unit}{title}\n{stem}{title}\n{name_key(card.name)}")
