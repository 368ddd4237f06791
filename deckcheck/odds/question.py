"""A condition in the form that both the exact engine and the simulator work on.

Cards that every term treats alike form a group. A formula is True, False, an atom `(column, need, positive)` meaning
"this column adds up to `need` or more" (or its denial), or `(ALL | ANY, formulas)`. Plain tuples, because the exact
engine hashes them by the thousand.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from copy import copy
from typing import Any, NamedTuple

from deckcheck.cards.card import Card
from deckcheck.errors import DeckcheckError
from deckcheck.odds.conditions import Condition, Distinct, Logic, Term, Test, terms_in
from deckcheck.odds.pile import Pile
from deckcheck.odds.playable import expand_playable

Formula = Any
Column = tuple[int, ...]
ALL, ANY = -1, -2
# Fewer are allowed in a pile of more than the usual rows.
_MOST_UNIONS, _USUAL_ROWS = 1000, 200

# Fills a pile up to its size, and matches no term.
BLANK = Card("", "a blank card")


class Group(NamedTuple):
    """Cards that every term treats alike: how many, and what each adds to each column."""

    size: int
    weights: tuple[int, ...]


def weight_of(pile: Pile, term: Term, card: Card) -> int | None:
    """What one copy of the card adds to the term; None if nobody knows."""
    match = False if card is BLANK else pile.matches(term.filter, card)
    if match is None:
        return None
    if not match or not term.field:
        return int(match)
    return None if card.values(term.field) is None else card.number(term.field)


def atoms_in(formula: Formula) -> Iterator[tuple[int, int, bool]]:
    if isinstance(formula, tuple) and formula[0] >= 0:
        yield formula
    elif isinstance(formula, tuple):
        for member in formula[1]:
            yield from atoms_in(member)


class Question:
    """A goal and perhaps a keep rule, as formulas over the groups of one pile."""

    def __init__(self, pile: Pile, goal: Condition, keep: Condition | None = None) -> None:
        self.pile, self.goal_condition, self.keep_condition = pile, goal, keep
        self._columns: dict[Column, int] = {}
        self._weights: dict[Term, Column] = {}
        self.expanded_goal = expand_playable(goal, pile)
        self.goal = self._formula(self.expanded_goal, True)
        self.keep = self._formula(expand_playable(keep, pile), True) if keep else None
        # A hand is described by the goal's own terms.
        self.watched = {str(term): self._column(self.weights(term)) for term in terms_in(self.expanded_goal)}
        weights_by_row = list(zip(*self._columns, strict=True))
        self.groups = _grouped(pile, weights_by_row)
        indexes = {group.weights: index for index, group in enumerate(self.groups)}
        self.group_of_row = [indexes[weights] for weights in weights_by_row]

    def resized(self, pile: Pile, sizes: Sequence[int]) -> Question:
        """The same question, for the exact engine only, of a pile that has these numbers of each group's cards."""
        other = copy(self)
        other.pile = pile
        other.groups = [Group(size, group.weights) for size, group in zip(sizes, self.groups, strict=True)]
        return other

    def weights(self, term: Term) -> Column:
        """What one copy of each row's card adds to the term."""
        if term not in self._weights:
            weights = [weight_of(self.pile, term, row.card) for row in self.pile.rows]
            if unknown := [row.card for row, weight in zip(self.pile.rows, weights, strict=True) if weight is None]:
                raise self.pile.unknown_facts_error(unknown, str(term))
            self._weights[term] = tuple([weight or 0 for weight in weights])
        return self._weights[term]

    def _formula(self, condition: Condition, positive: bool) -> Formula:
        """The condition as a formula, or its denial if not `positive`."""
        if isinstance(condition, Test):
            return self._comparison(condition, positive)
        if isinstance(condition, Distinct):
            return _joined(positive, [self._atom(weights, need, positive) for weights, need in self._unions(condition)])
        assert isinstance(condition, Logic)
        if condition.word == "not":
            return self._formula(condition.members[0], not positive)
        members = [self._formula(member, positive) for member in condition.members]
        return _joined((condition.word == "and") == positive, members)

    def _comparison(self, test: Test, positive: bool) -> Formula:
        weights = self.weights(test.term)
        if test.op in ("=", "!="):
            is_equal = (test.op == "=") == positive
            at_least = self._atom(weights, test.number, is_equal)
            at_most = self._atom(weights, test.number + 1, not is_equal)
            return _joined(is_equal, [at_least, at_most])
        need = test.number + 1 if test.op in (">", "<=") else test.number
        return self._atom(weights, need, (test.op in (">", ">=")) == positive)

    def _column(self, weights: Column) -> int:
        return self._columns.setdefault(weights, len(self._columns))

    def _atom(self, weights: Column, need: int, positive: bool) -> Formula:
        """The formula that the weights add up to `need` or more; a constant if every deal or none does."""
        least = most = 0
        for weight, row in zip(weights, self.pile.rows, strict=True):
            if weight > 0:
                most += weight * row.copies
            elif weight:
                least += weight * row.copies
        if need <= least:
            return positive
        if need > most:
            return not positive
        return self._column(weights), need, positive

    def _unions(self, condition: Distinct) -> Iterator[tuple[Column, int]]:
        """For each set of overlapping needs, the rows that serve any of them and the cards that they need in all.

        By Hall's theorem, the needs can each have their own cards if every such set has cards enough.
        """
        row_count = len(self.pile.rows)
        needs = [(_as_bits(self.weights(need.term)), need.number) for need in condition.needs]
        for union in _overlapping_unions([rows for rows, _ in needs], row_count):
            weights = tuple(union >> row & 1 for row in range(row_count))
            yield weights, sum(number for rows, number in needs if rows | union == union)


def _grouped(pile: Pile, weights_by_row: list[tuple[int, ...]]) -> list[Group]:
    sizes: Counter[tuple[int, ...]] = Counter()
    for weights, row in zip(weights_by_row, pile.rows, strict=True):
        sizes[weights] += row.copies
    # This order finishes with each column as early as it can, which keeps the engine's states few.
    order = sorted(sizes, key=lambda weights: [weight == 0 for weight in weights])
    return [Group(sizes[weights], weights) for weights in order]


def _as_bits(weights: Column) -> int:
    return sum(weight << row for row, weight in enumerate(weights))


def _overlapping_unions(row_sets: list[int], row_count: int) -> list[int]:
    """Every union of sets that overlap one another. A set of rows has a bit for each."""
    most_unions = _MOST_UNIONS * _USUAL_ROWS / max(row_count, _USUAL_ROWS)
    unions = list(dict.fromkeys(row_sets))
    known = set(unions)
    for union in unions:
        wider = {union | rows for rows in row_sets if union & rows} - known
        known |= wider
        unions.extend(wider)
        if len(unions) > most_unions:
            raise DeckcheckError(f"the needs of distinct() overlap in more ways than the limit of {_MOST_UNIONS:,}")
    return sorted(unions)


def _joined(needs_all: bool, members: list[Formula]) -> Formula:
    """The formula that all of the members hold, or else any of them, without those that are constant."""
    decisive = not needs_all
    if any(member is decisive for member in members):
        return decisive
    undecided = tuple(dict.fromkeys(member for member in members if member is not needs_all))
    if not undecided:
        return needs_all
    if len(undecided) == 1:
        return undecided[0]
    return ALL if needs_all else ANY, undecided
