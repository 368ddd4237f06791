"""Scoring a half-remembered name against all names, word by word.

Each word of the query must be paid for by a different word of the name: nothing if it is the same, a little if it
begins it, more for each typo. Words of the name that the query leaves out only break ties.
"""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice, pairwise, takewhile
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA, Prefix

from deckcheck.cards.card import Card
from deckcheck.cards.name_index import Spelling, without_qualifier
from deckcheck.cards.names import words

MAX_QUERY_WORDS = 16
# What a word of the query costs.
PREFIX, TYPO, _TYPO_IN_PREFIX, _JOINED, _MISSED = 0.4, 1.0, 1.9, 0.1, 3.5
_LIKELY_TYPO, _TYPO_AT_THE_START = -0.15, 0.1
# What a name costs if the query leaves out some of its title, or if it is not the card's current one.
PART_OF_TITLE, _OTHER_NAME = 0.3, 0.05
# For ties: a word of the title that is left out counts 1.
_PART_OF_UNIT_LEFT_OUT, _UNIT_LEFT_OUT = 0.25, 1.5
# A word this long may be the start of one with a typo, or two run together.
_LONG_ENOUGH_TO_SPLIT = 5
_WORDS_FOR_EACH_MISSED = 3
_KEYS = "qwertyuiop asdfghjkl zxcvbnm"
_WHOLE_UNIT = "~"

# For each term of the names that a word of the query may be, its cost.
Costs = dict[str, float]
# Positions of words, as bits.
WordBits = int


class Score(NamedTuple):
    """Lower is better. `missed` is the number of the query's words that the name does not explain."""

    cost: float
    left_out: float = 0
    missed: int = 0


class _Name(NamedTuple):
    card: Card
    unit: WordBits
    title: WordBits
    # Each word, each run of words written together, and the unit as a whole.
    terms: dict[str, list[WordBits]]
    cost: float


class WordIndex:
    def __init__(
        self,
        current: Iterable[Spelling],
        others: Iterable[Spelling] = (),
        units_like: Callable[[str], Mapping[str, float]] = lambda _: {},
    ) -> None:
        """`units_like` gives the units that a word may stand for though it is spelt otherwise, with their costs."""
        self._units_like = units_like
        self._names: list[_Name] = []
        self._postings: dict[str, list[int]] = defaultdict(list)
        singles: set[str] = set()
        for spellings, cost in ((current, 0.0), (others, _OTHER_NAME)):
            for spelling in spellings:
                singles.update(self._add(spelling, cost))
        self._words = sorted(singles)
        self._runs_by_length: dict[int, list[str]] = defaultdict(list)
        for run in self._postings.keys() - singles:
            if not run.startswith(_WHOLE_UNIT):
                self._runs_by_length[len(run)].append(run)

    def _add(self, spelling: Spelling, cost: float) -> list[str]:
        unit_words = words(spelling.unit)
        parts = unit_words + words(spelling.title)
        whole, unit = (1 << len(parts)) - 1, (1 << len(unit_words)) - 1
        stem = (1 << len(words(without_qualifier(spelling.unit)))) - 1
        terms: dict[str, list[WordBits]] = {_WHOLE_UNIT + spelling.unit: [stem]} if unit else {}
        for index, word in enumerate(parts):
            terms.setdefault(word, []).append(1 << index)
            if index:
                terms.setdefault(parts[index - 1] + word, []).append(3 << (index - 1))
        for first in {0, len(unit_words)}:
            if len(parts) - first > 2:
                terms["".join(parts[first:])] = [whole >> first << first]
        for term in terms:
            self._postings[term].append(len(self._names))
        self._names.append(_Name(spelling.card, unit, whole - unit, terms, cost))
        return parts

    def search(self, query: str) -> dict[Card, Score]:
        parts = [word[:80] for word in words(query)]
        if not 0 < len(parts) <= MAX_QUERY_WORDS:
            return {}
        scores = self._scores(parts, thorough=False)
        # The slower search is for queries that typos in single words do not explain.
        if all(score.missed or score.cost > TYPO * len(parts) for score in scores.values()):
            scores = self._scores(parts, thorough=True)
        return scores

    def _scores(self, parts: list[str], thorough: bool) -> dict[Card, Score]:
        costs = self._costs_of_each(parts, thorough)
        pairs = [self._joined_costs(first + second, thorough) for first, second in pairwise(parts)]
        may_miss = len(parts) // _WORDS_FOR_EACH_MISSED if thorough else 0
        scores: dict[Card, Score] = {}
        for name in self._names_explaining(len(parts) - may_miss, costs, pairs):
            score = _score(name, costs, pairs)
            if score.missed <= may_miss:
                scores[name.card] = min(score, scores.get(name.card, score))
        return scores

    def _costs_of_each(self, parts: list[str], thorough: bool) -> list[Costs]:
        alone = len(parts) == 1
        costs = [self._costs(word, thorough, alone) for word in parts]
        if thorough or alone:
            for index in {0, len(parts) - 1}:  # A unit stands first or last.
                costs[index] |= {_WHOLE_UNIT + unit: cost for unit, cost in self._units_like(parts[index]).items()}
        return costs

    def _names_explaining(self, least: int, costs: list[Costs], pairs: list[Costs]) -> list[_Name]:
        """The names with a term for at least so many of the query's words."""
        explained: Counter[int] = Counter()
        for index, term_costs in enumerate(costs):
            terms = {*term_costs, *(term for pair in pairs[max(index - 1, 0) : index + 1] for term in pair)}
            explained.update({name for term in terms for name in self._postings[term]})
        return [self._names[index] for index in sorted(name for name, count in explained.items() if count >= least)]

    def _costs(self, word: str, thorough: bool, alone: bool) -> Costs:
        costs: Costs = {}
        if thorough and len(word) >= _LONG_ENOUGH_TO_SPLIT:
            beginnings = [other[: len(word)] for other in self._words]
            costs.update({self._words[index]: _TYPO_IN_PREFIX for _, _, index in _within(word, beginnings, 1)})
            costs.update(self._joined_costs(word, thorough))
        if typos := _typos_allowed(word, thorough, alone):
            for other, distance, _ in _within(word, self._words, typos):
                costs[other] = min(
                    costs.get(other, _MISSED), _typo_cost(word, other) if distance == 1 else TYPO * distance
                )
        following = islice(self._words, bisect_left(self._words, word), None)
        costs.update(dict.fromkeys(takewhile(lambda other: other.startswith(word), following), PREFIX))
        if word in self._postings:
            costs[word] = 0
        return costs

    def _joined_costs(self, run: str, thorough: bool) -> Costs:
        costs = {run: _JOINED} if run in self._postings else {}
        if thorough and len(run) >= _LONG_ENOUGH_TO_SPLIT:
            runs = [other for length in range(len(run) - 1, len(run) + 2) for other in self._runs_by_length[length]]
            for other, distance, _ in (*_within(run, runs, 1), *_within(run, self._words, 1)):
                costs[other] = TYPO * distance + _JOINED
        return costs


def _typos_allowed(word: str, thorough: bool, alone: bool) -> int:
    """How many typos the word may have. A short word is one away from too many others, all the more when alone."""
    shortest_alone = 3 if thorough else 4
    if len(word) < (shortest_alone if alone else 2) or word.isdigit():
        return 0
    return 2 if len(word) >= (6 if thorough else 8) else 1


def _typo_cost(typed: str, word: str) -> float:
    """The cost of one typo. Fingers swap, drop and double letters, and hit neighbours, more than anything else."""
    at = Prefix.similarity(typed, word)
    if len(typed) > len(word):
        is_likely = typed[at] == typed[at - 1 : at]
    else:
        pair = typed[at : at + 1] + word[at]
        is_likely = len(typed) < len(word) or sorted(typed) == sorted(word) or pair in _KEYS or pair[::-1] in _KEYS
    cost = TYPO + _LIKELY_TYPO if is_likely else TYPO
    return cost + _TYPO_AT_THE_START if at == 0 else cost


def _within(word: str, others: list[str], distance: int) -> list[tuple[str, int, int]]:
    return process.extract(word, others, scorer=OSA.distance, score_cutoff=distance, limit=None)


class _Pairing(NamedTuple):
    """A word of the query, or two together, taken for words of a name. The cheapest sort first, and then the widest."""

    cost_a_word: float
    is_one_word: bool
    in_query: WordBits
    in_name: WordBits


def _pairings(name: _Name, costs: list[Costs], pairs: list[Costs]) -> Iterator[_Pairing]:
    for width, table in ((1, costs), (2, pairs)):
        for index, term_costs in enumerate(table):
            for term in term_costs.keys() & name.terms.keys():
                for in_name in name.terms[term]:
                    yield _Pairing(term_costs[term] / width, width == 1, ((1 << width) - 1) << index, in_name)


class _Matching(NamedTuple):
    """The pairings taken together: their cost, and the words that they use up on each side."""

    cost: float
    in_query: WordBits
    in_name: WordBits


def _cheapest_first(pairings: Iterable[_Pairing]) -> _Matching:
    cost, in_query, in_name = 0.0, 0, 0
    for pairing in sorted(pairings):
        if not in_name & pairing.in_name and not in_query & pairing.in_query:
            cost += pairing.cost_a_word * pairing.in_query.bit_count()
            in_query |= pairing.in_query
            in_name |= pairing.in_name
    return _Matching(cost, in_query, in_name)


def _score(name: _Name, costs: list[Costs], pairs: list[Costs]) -> Score:
    matching = _cheapest_first(_pairings(name, costs, pairs))
    missed = len(costs) - matching.in_query.bit_count()
    title_left_out = (name.title & ~matching.in_name).bit_count()
    cost = name.cost + matching.cost + _MISSED * missed + (PART_OF_TITLE if title_left_out else 0)
    return Score(round(cost, 2), title_left_out + _unit_left_out(name.unit, matching.in_name), missed)


def _unit_left_out(unit: WordBits, matched: WordBits) -> float:
    if not unit & ~matched:
        return 0
    return _PART_OF_UNIT_LEFT_OUT if unit & matched else _UNIT_LEFT_OUT
