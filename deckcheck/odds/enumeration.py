"""Listing every hand and every draw, by their numbers of each group's cards.

The exact engine merges deals that leave the same to do. Sums leave too many different things, and where few cards are
drawn it is cheaper to list them all, with numpy. The tuner weighs the same lists for many piles at once.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from functools import reduce
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from deckcheck.odds.counting import Hands, HandTable
from deckcheck.odds.question import ANY, Formula, Question

Array = NDArray[Any]

# Cells of an array that numpy gets through in one step of a budget.
_CELLS_A_STEP = 150
_STEPS_A_HAND = 4
_CELLS_AT_ONCE = 1_000_000
_LARGEST_COUNT, _MOST_CARDS = 2**62, 100


def count_selections(sizes: Sequence[int], cards: int) -> int:
    """How many rows `selections` would give."""
    ways = [1] + [0] * cards
    for size in sizes:
        ways = [sum(ways[max(0, total - size) : total + 1]) for total in range(cards + 1)]
    return ways[cards]


def selections(sizes: Sequence[int], cards: int) -> Array:
    """Every way to take so many cards from groups of these sizes: a row of counts for each, in ascending order."""
    rows = np.zeros((1, 0), np.int16)
    for index, size in enumerate(sizes):
        wanted = cards - rows.sum(axis=1)[:, None] - np.arange(min(size, cards) + 1)
        parents, counts = np.nonzero((wanted >= 0) & (wanted <= sum(sizes[index + 1 :])))
        rows = np.column_stack([rows[parents], counts.astype(np.int16)])
    return rows


def weights_of(question: Question) -> Array:
    """A row for each group, and a column for each of the formula's."""
    return np.array([group.weights for group in question.groups], np.int64)


def holds(formula: Formula, total_of: Callable[[int], Array], shape: tuple[int, ...]) -> Array:
    """Whether the formula holds of each deal. `total_of` gives a column's totals."""
    if isinstance(formula, bool):
        return np.full(shape, formula)
    if formula[0] < 0:
        members = (holds(member, total_of, shape) for member in formula[1])
        return reduce(operator.or_ if formula[0] == ANY else operator.and_, members)
    column, need, positive = formula
    result: Array = total_of(column) >= need if positive else total_of(column) < need
    return result


def holds_of(formula: Formula, totals: Array) -> Array:
    """Whether the formula holds of each deal. `totals` has a row for each."""
    return holds(formula, lambda column: totals[:, column], totals.shape[:1])


def holds_together(formula: Formula, of_hands: Array, of_draws: Array) -> Array:
    """Whether the formula holds of each hand with each draw, from their totals."""
    shape = len(of_hands), len(of_draws)
    return holds(formula, lambda column: of_hands[:, column, None] + of_draws[None, :, column], shape)


def steps_to_list(question: Question, hand: int, draws: Sequence[int]) -> int:
    """The cost of `listed_hand_table`: beyond any budget if the numbers of ways would not fit numpy's integers."""
    sizes, most = [group.size for group in question.groups], max(hand, *draws)
    if most > _MOST_CARDS or comb(question.pile.size, min(most, question.pile.size // 2)) > _LARGEST_COUNT:
        return _LARGEST_COUNT
    cells = sum(count_selections(sizes, number) for number in draws) * (len(sizes) + len(question.groups[0].weights))
    return count_selections(sizes, hand) * (_STEPS_A_HAND + cells // _CELLS_A_STEP)


def listed_hand_table(question: Question, hand: int, draws: Sequence[int]) -> HandTable:
    """As `hand_table`, but with successes only for these numbers of draws, and with no hands merged."""
    sizes, weights = [group.size for group in question.groups], weights_of(question)
    hands = selections(sizes, hand)
    totals = hands @ weights
    successes = np.zeros((len(hands), max(draws) + 1), np.int64)
    for number in draws:
        successes[:, number] = _successes(question, hands, selections(sizes, number))
    ways = reduce(operator.mul, (_choices(size, hand)[0, hands[:, group]] for group, size in enumerate(sizes)))
    kept = [None] * len(hands) if question.keep is None else holds_of(question.keep, totals).tolist()
    values = map(tuple, totals[:, list(question.watched.values())].tolist())
    return HandTable(list(map(Hands, ways.tolist(), kept, values, successes.tolist())), _moves(hands))


def _choices(size: int, most: int, held: int = 0) -> Array:
    """The ways to take 0 to `most` cards of a group, in a row for each number up to `held` that is gone already."""
    rows = [[comb(size - gone, taken) for taken in range(most + 1)] for gone in range(min(held, size) + 1)]
    return np.array(rows, np.int64)


def _successes(question: Question, hands: Array, draws: Array) -> Array:
    weights = weights_of(question)
    by_group = [
        _choices(group.size, int(draws.max()), int(hands.max()))[:, draws[:, index]]
        for index, group in enumerate(question.groups)
    ]
    found = []
    for part in np.array_split(hands, len(hands) * len(draws) // _CELLS_AT_ONCE + 1):
        ways = holds_together(question.goal, part @ weights, draws @ weights).astype(np.int64)
        for index, choices in enumerate(by_group):
            ways *= choices[part[:, index]]
        found.append(ways.sum(axis=1))
    return np.concatenate(found)


def _moves(hands: Array) -> list[list[dict[int, int]]]:
    """The moves of a `HandTable`.

    A state is the counts so far. The hands are in order, so a new one begins wherever those change.
    """
    moves = []
    states = np.zeros(len(hands), np.int64)
    for counts in hands.T:
        begins = np.concatenate([[True], (np.diff(states) != 0) | (np.diff(counts) != 0)])
        table: list[dict[int, int]] = [{} for _ in range(states[-1] + 1)]
        for after, (before, copies) in enumerate(zip(states[begins].tolist(), counts[begins].tolist(), strict=True)):
            table[before][copies] = after
        moves.append(table)
        states = np.cumsum(begins) - 1
    return moves
