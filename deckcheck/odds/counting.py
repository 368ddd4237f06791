"""Counting deals exactly, one group of cards at a time.

A state is what is left of the formula after the groups so far; deals that leave the same formula are merged. Each state
holds its number of ways for every count of cards drawn: a polynomial, packed into one integer, so that taking a group
is one multiplication.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import repeat
from math import comb
from typing import NamedTuple

from deckcheck.errors import DeckcheckError
from deckcheck.odds.question import ANY, Formula, Group, Question

# A step is about a microsecond. Counted, not timed, so that every machine refuses the same questions.
MAX_STEPS = 1_100_000
States = dict[Formula, int]
# For each state, the next one by the copies of a group that the hand holds.
Moves = list[dict[int, int]]


class TooLargeError(DeckcheckError):
    def __init__(self, advice: str = "") -> None:
        super().__init__(f"this question is over the limit of {MAX_STEPS:,} steps for an exact answer.{advice}")


class Budget:
    """The steps that a question may still take."""

    def __init__(self, steps: int = MAX_STEPS) -> None:
        self.steps = steps

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise TooLargeError


class Hands(NamedTuple):
    """Opening hands that are alike for the question. `successes[d]` counts the ways for `d` draws to meet the goal."""

    ways: int
    is_kept: bool | None
    values: tuple[int, ...]
    successes: list[int]


class HandTable(NamedTuple):
    """`moves[g][state][copies]` is the state after a hand's copies of group g; the last states index `hands`."""

    hands: list[Hands]
    moves: list[Moves]


class _Stage:
    """One group's turn. `bounds` is the least and the most that the later groups can add to each column."""

    def __init__(self, group: Group, bounds: dict[int, tuple[int, int]], packing: _Packing) -> None:
        self.size, self.weights, self.bounds, self.packing = group.size, group.weights, bounds, packing
        self._branches: dict[tuple[Formula, int], States] = {}

    def after(self, formula: Formula, copies: int) -> Formula:
        """What is left of the formula once so many of this group's cards are dealt."""
        if formula is True or formula is False or formula is None:
            return formula
        if formula[0] < 0:
            return self._joined_after(formula, copies)
        column, need, positive = formula
        if not self.weights[column]:
            return formula
        need -= self.weights[column] * copies
        least, most = self.bounds[column]
        if need <= least:
            return positive
        if need > most:
            return not positive
        return column, need, positive

    def _joined_after(self, formula: Formula, copies: int) -> Formula:
        operator, members = formula
        # One true member settles ANY, and one false member settles ALL.
        decisive, weights = operator == ANY, self.weights
        self.packing.budget.steps -= 1 + len(members) // 3
        undecided = []
        for member in members:
            if member[0] < 0 or weights[member[0]]:
                member = self.after(member, copies)
                if member is decisive:
                    return decisive
                if member is True or member is False:
                    continue
            undecided.append(member)
        if not undecided:
            return not decisive
        return undecided[0] if len(undecided) == 1 else (operator, tuple(undecided))

    def advance(self, states: States, in_hand: int = 0) -> States:
        """The states after this group, `in_hand` of whose cards are in the hand already."""
        packing = self.packing
        result: States = {}
        for formula, ways in states.items():
            branches = self._branches.get((formula, in_hand))
            if branches is None:
                branches = self._branches[formula, in_hand] = {}
                for drawn, choices in enumerate(packing.choices(self.size - in_hand)):
                    if (left := self.after(formula, in_hand + drawn)) is not False:
                        branches[left] = branches.get(left, 0) + choices
                packing.budget.spend(packing.cost * len(packing.choices(self.size - in_hand)))
            for left, choices in branches.items():
                packing.budget.spend(2 + ways.bit_length() * choices.bit_length() // 1_000_000)
                if product := ways * choices & packing.mask:
                    result[left] = result.get(left, 0) + product
        return result


class _Packing:
    """Polynomials up to the degree `most`, with a slot wide enough for any number of ways."""

    def __init__(self, pile_size: int, most: int, budget: Budget) -> None:
        self.most, self.budget = most, budget
        self.width = comb(pile_size, min(most, pile_size // 2)).bit_length()
        self.cost = 1 + self.width * most // 10_000
        budget.spend(self.cost * most)
        self.mask = (1 << self.width * (most + 1)) - 1
        self._choices: dict[int, list[int]] = {}

    def choices(self, size: int) -> list[int]:
        """The ways to take k of so many cards, for each k, as the packed term of degree k."""
        if size not in self._choices:
            self._choices[size] = [comb(size, k) << self.width * k for k in range(min(size, self.most) + 1)]
        return self._choices[size]

    def unpacked(self, packed: int) -> list[int]:
        return [packed >> self.width * k & (1 << self.width) - 1 for k in range(self.most + 1)]


def _stages(question: Question, packing: _Packing) -> Iterator[_Stage]:
    stages = []
    later: dict[int, tuple[int, int]] = {}
    packing.budget.spend(len(question.groups) * len(question.groups[0].weights) // 4)
    for group in reversed(question.groups):
        bounds = {}
        for column, weight in enumerate(group.weights):
            if weight:
                least, most = bounds[column] = later.get(column, (0, 0))
                later[column] = (least + min(weight, 0) * group.size, most + max(weight, 0) * group.size)
        stages.append(_Stage(group, bounds, packing))
    return reversed(stages)


def successes(question: Question, most_cards: int, budget: Budget, hand: Sequence[int] = ()) -> list[int]:
    """For each number of cards up to `most_cards`, how many sets of that many meet the goal.

    `hand` has the number of each group's cards that are held already.
    """
    packing = _Packing(question.pile.size, most_cards, budget)
    states: States = {question.goal: 1}
    for stage, in_hand in zip(_stages(question, packing), hand or repeat(0), strict=False):
        states = stage.advance(states, in_hand)
    return packing.unpacked(states.get(True, 0))


class _PartialHand(NamedTuple):
    """Hands that are alike after the groups so far.

    `keep` is what is left of the keep rule, `values` are the watched columns, and `prospect` is the index of what the
    draws may yet do.
    """

    cards: int
    keep: Formula
    values: tuple[int, ...]
    prospect: int


class _Prospects:
    """The prospects after one more group, each kept once, so that hands with equal ones merge."""

    def __init__(self, stage: _Stage, before: list[States]) -> None:
        self._stage, self._before = stage, before
        self._places: dict[frozenset[tuple[Formula, int]], int] = {}
        self._found: dict[tuple[int, int], int] = {}

    def after(self, prospect: int, copies: int) -> int:
        if (prospect, copies) not in self._found:
            states = frozenset(self._stage.advance(self._before[prospect], copies).items())
            self._found[prospect, copies] = self._places.setdefault(states, len(self._places))
        return self._found[prospect, copies]

    def all(self) -> list[States]:
        return [dict(states) for states in self._places]


class _HandCounter:
    """Deals every opening hand at once, a group at a time."""

    def __init__(self, question: Question, size: int, watched: list[int]) -> None:
        self._size, self._watched, self._cards_left = size, watched, question.pile.size
        self.ways = {_PartialHand(0, question.keep, (0,) * len(watched), 0): 1}
        self.prospects: list[States] = [{question.goal: 1}]

    def take(self, stage: _Stage) -> Moves:
        """Deal the stage's group into the hands, and return the moves that this makes."""
        self._cards_left -= stage.size
        weights = [stage.weights[column] for column in self._watched]
        prospects = _Prospects(stage, self.prospects)
        ways: dict[_PartialHand, int] = {}
        indexes: dict[_PartialHand, int] = {}
        moves: Moves = []
        for hand, ways_so_far in self.ways.items():
            lacking = self._size - hand.cards
            moves.append({})
            for copies in range(max(0, lacking - self._cards_left), min(stage.size, lacking) + 1):
                values = tuple([value + weight * copies for value, weight in zip(hand.values, weights, strict=True)])
                keep, prospect = stage.after(hand.keep, copies), prospects.after(hand.prospect, copies)
                larger = _PartialHand(hand.cards + copies, keep, values, prospect)
                ways[larger] = ways.get(larger, 0) + ways_so_far * comb(stage.size, copies)
                moves[-1][copies] = indexes.setdefault(larger, len(indexes))
                stage.packing.budget.spend(4 + self._size**2 // 1000)
        self.ways, self.prospects = ways, prospects.all()
        return moves


def hand_table(question: Question, hand: int, most_draws: int, watched: list[int], budget: Budget) -> HandTable:
    """Every opening hand with its prospects. Hands merge when their prospects and their `watched` columns agree."""
    packing = _Packing(question.pile.size - hand, most_draws, budget)
    counter = _HandCounter(question, hand, watched)
    moves = [counter.take(stage) for stage in _stages(question, packing)]
    budget.spend(len(counter.prospects) * packing.cost * (1 + most_draws // 4))
    by_draws = [packing.unpacked(prospect.get(True, 0)) for prospect in counter.prospects]
    hands = [Hands(ways, dealt.keep, dealt.values, by_draws[dealt.prospect]) for dealt, ways in counter.ways.items()]
    return HandTable(hands, moves)
