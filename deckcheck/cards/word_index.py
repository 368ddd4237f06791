"""Scoring a half-remembered name against all names, word by word.

Each word of the query must be paid for by a different word of the name: nothing if it is the same, a little if it
begins it, more for each slip of the keys. Words of the name that the query leaves out only break ties.
"""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import islice, takewhile
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from deckcheck.cards.card import Card
from deckcheck.cards.names import words

MAX_QUERY_WORDS = 16
_PREFIX, _SLIP, _SLIP_IN_PREFIX, _JOINED, _MISSED = 0.4, 1.0, 1.9, 0.1, 3.5
_KEYS = "qwertyuiop asdfghjkl zxcvbnm"

Costs = dict[str, float]


class Score(NamedTuple):
    """Lower is better. `whole` is true when the query covers the name, or its title, entirely."""

    cost: float
    left_out: float
    missed: int
    whole: bool


class _Name(NamedTuple):
    card: Card
    size: int
    unit_mask: int
    # Each word and each run of words written together, with the positions that it covers as bits.
    terms: dict[str, list[int]]


class WordIndex:
    def __init__(self, names: Iterable[tuple[Card, str, str]]) -> None:
        """`names` holds (card, unit, title) for every spelling."""
        self._names: list[_Name] = []
        self._postings: dict[str, list[int]] = defaultdict(list)
        singles: set[str] = set()
        for card, unit, title in names:
            unit_words = words(unit)
            parts = unit_words + words(title)
            singles.update(parts)
            terms: dict[str, list[int]] = {}
            for index, word in enumerate(parts):
                terms.setdefault(word, []).append(1 << index)
                if index:
                    terms.setdefault(parts[index - 1] + word, []).append(3 << (index - 1))
            for first in {0, len(unit_words)}:
                if len(parts) - first > 2:
                    terms["".join(parts[first:])] = [(1 << len(parts)) - (1 << first)]
            for term in terms:
                self._postings[term].append(len(self._names))
            self._names.append(_Name(card, len(parts), (1 << len(unit_words)) - 1, terms))
        self._words = sorted(singles)
        self._runs_by_length: dict[int, list[str]] = defaultdict(list)
        for run in self._postings.keys() - singles:
            self._runs_by_length[len(run)].append(run)

    def search(self, query: str) -> dict[Card, Score]:
        parts = [word[:80] for word in words(query)]
        if not 0 < len(parts) <= MAX_QUERY_WORDS:
            return {}
        scores = self._scores(parts, thorough=False)
        # The slower search is for queries that slips in single words do not explain.
        if all(score.missed or score.cost > _SLIP * len(parts) for score in scores.values()):
            scores = self._scores(parts, thorough=True)
        return scores

    def _scores(self, parts: list[str], thorough: bool) -> dict[Card, Score]:
        costs = [self._costs(word, thorough, alone=len(parts) == 1) for word in parts]
        pairs = [self._joined_costs(parts[index] + parts[index + 1], thorough) for index in range(len(parts) - 1)]
        hits: Counter[int] = Counter()
        for index, own in enumerate(costs):
            terms = {*own, *(term for pair in pairs[max(index - 1, 0) : index + 1] for term in pair)}
            hits.update({name for term in terms for name in self._postings[term]})
        may_miss = len(parts) // 3 if thorough else 0
        scores: dict[Card, Score] = {}
        for index in sorted(index for index, count in hits.items() if count >= len(parts) - may_miss):
            name = self._names[index]
            score = _score(name, parts, costs, pairs)
            if score.missed <= may_miss and (name.card not in scores or score < scores[name.card]):
                scores[name.card] = score
        return scores

    def _costs(self, word: str, thorough: bool, alone: bool) -> Costs:
        costs: Costs = {}
        slips = 0 if len(word) < 2 + alone or word.isdigit() else 2 if len(word) >= (6 if thorough else 8) else 1
        if thorough and len(word) >= 5:
            beginnings = [other[: len(word)] for other in self._words]
            costs.update({self._words[index]: _SLIP_IN_PREFIX for _, _, index in _within(word, beginnings, 1)})
            costs.update(self._joined_costs(word, thorough))
        if slips and not (alone and len(word) == 3 and not thorough):
            for other, distance, _ in _within(word, self._words, slips):
                costs[other] = min(
                    costs.get(other, _MISSED), _slip_cost(word, other) if distance == 1 else _SLIP * distance
                )
        following = islice(self._words, bisect_left(self._words, word), None)
        costs.update(dict.fromkeys(takewhile(lambda other: other.startswith(word), following), _PREFIX))
        if word in self._postings:
            costs[word] = 0
        return costs

    def _joined_costs(self, run: str, thorough: bool) -> Costs:
        costs = {run: _JOINED} if run in self._postings else {}
        if thorough and len(run) >= 5:
            runs = [other for length in range(len(run) - 1, len(run) + 2) for other in self._runs_by_length[length]]
            for other, distance, _ in (*_within(run, runs, 1), *_within(run, self._words, 1)):
                costs[other] = _SLIP * distance + _JOINED
        return costs


def _slip_cost(typed: str, word: str) -> float:
    """For words one slip apart. Fingers swap, drop and double letters, and hit neighbours, more than anything else."""
    at = next((n for n, (a, b) in enumerate(zip(typed, word, strict=False)) if a != b), min(len(typed), len(word)))
    if len(typed) > len(word):
        is_likely = typed[at] == typed[at - 1 : at]
    else:
        pair = typed[at : at + 1] + word[at]
        is_likely = len(typed) < len(word) or sorted(typed) == sorted(word) or pair in _KEYS or pair[::-1] in _KEYS
    return _SLIP - 0.15 * is_likely + 0.1 * (at == 0)


def _within(word: str, others: list[str], distance: int) -> list[tuple[str, int, int]]:
    return process.extract(word, others, scorer=OSA.distance, score_cutoff=distance, limit=None)


def _score(name: _Name, parts: list[str], costs: list[Costs], pairs: list[Costs]) -> Score:
    """Pair the query's words with the name's, cheapest first."""
    offers = []
    for width, table in ((1, costs), (2, pairs)):
        for index, own in enumerate(table):
            for term in own.keys() & name.terms.keys():
                offers += [(own[term] / width, -width, index, covers) for covers in name.terms[term]]
    cost, covered, paid = 0.0, 0, 0
    for cost_a_word, minus_width, index, covers in sorted(offers):
        pays = (1 if minus_width == -1 else 3) << index
        if not covered & covers and not paid & pays:
            cost, covered, paid = cost - cost_a_word * minus_width, covered | covers, paid | pays
    missed = len(parts) - paid.bit_count()
    title_mask = (1 << name.size) - 1 - name.unit_mask
    title_left = (title_mask & ~covered).bit_count()
    unit_left = 0 if covered & name.unit_mask == name.unit_mask else 0.25 if covered & name.unit_mask else 1.5
    whole = not title_left and not missed
    return Score(round(cost + _MISSED * missed + 0.3 * bool(title_left), 2), title_left + unit_left, missed, whole)
