"""A condition in the form that both the exact engine and the simulator work on.

Cards that every term treats alike form a group. A formula is True, False, an atom `(column, need, positive)` meaning
"this column adds up to `need` or more" (or its denial), or `(ALL | ANY, formulas)`. Plain tuples, because the exact
engine hashes them by the thousand.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

from deckcheck.cards.card import Card
from deckcheck.cards.filters import IsCard
from deckcheck.findings import DeckcheckError, listing, plural
from deckcheck.odds.conditions import Condition, Distinct, Logic, Term, terms_in
from deckcheck.odds.pile import Pile

Formula = Any
Column = tuple[int, ...]
ALL, ANY = -1, -2
_MOST_UNIONS = 1000

# Fills a pile up to its size, and matches no term.
BLANK = Card("", "a blank card")


class Group(NamedTuple):
    size: int
    weights: tuple[int, ...]


class Question:
    def __init__(self, pile: Pile, goal: Condition, keep: Condition | None = None) -> None:
        self.pile, self.goal_condition, self.keep_condition = pile, goal, keep
        self._columns: dict[Column, int] = {}
        self._weights: dict[str, Column] = {}
        self.goal = self._lowered(goal, True)
        self.keep = self._lowered(keep, True) if keep else None
        # What to describe a hand by: the goal's own terms.
        self.watched = {str(term): self._column(self.weights(term)) for term in terms_in(goal)}
        signatures = list(zip(*self._columns, strict=True))
        sizes: dict[tuple[int, ...], int] = {}
        for signature, row in zip(signatures, pile.rows, strict=True):
            sizes[signature] = sizes.get(signature, 0) + row.copies
        # This order finishes with each column as early as it can, which keeps the engine's states few.
        self.groups = [Group(sizes[weights], weights) for weights in sorted(sizes, key=lambda w: [not x for x in w])]
        places = {group.weights: index for index, group in enumerate(self.groups)}
        self.group_of_row = [places[signature] for signature in signatures]

    def weights(self, term: Term) -> Column:
        """What one copy of each row's card adds to the term."""
        if (name := str(term)) not in self._weights:
            weights = [self._weight(term, row.card) for row in self.pile.rows]
            if None in weights:
                open_rows = (row for row, weight in zip(self.pile.rows, weights, strict=True) if weight is None)
                raise self.pile.lacking_facts((row.card for row in open_rows), name)
            self._weights[name] = tuple(weight or 0 for weight in weights)
        return self._weights[name]

    def _weight(self, term: Term, card: Card) -> int | None:
        match = card is not BLANK and self.pile.matches(term.filter, card)
        if not match or not term.field:
            return match and 1
        return None if card.values(term.field) is None else card.number(term.field)

    def _column(self, weights: Column) -> int:
        return self._columns.setdefault(weights, len(self._columns))

    def _lowered(self, condition: Condition, positive: bool) -> Formula:
        if isinstance(condition, Logic):
            if condition.word == "not":
                return self._lowered(condition.members[0], not positive)
            members = [self._lowered(member, positive) for member in condition.members]
            return _joined((condition.word == "and") == positive, members)
        if isinstance(condition, Distinct):
            return _joined(positive, [self._atom(*union, positive) for union in self._unions(condition)])
        weights, number, op = self.weights(condition.term), condition.number, condition.op
        if op in ("=", "!="):
            is_equal = (op == "=") == positive
            return _joined(
                is_equal, [self._atom(weights, number, is_equal), self._atom(weights, number + 1, not is_equal)]
            )
        return self._atom(weights, number + (op in (">", "<=")), (op in (">", ">=")) == positive)

    def _atom(self, weights: Column, need: int, positive: bool) -> Formula:
        totals = [weight * row.copies for weight, row in zip(weights, self.pile.rows, strict=True) if weight]
        if need <= sum(total for total in totals if total < 0):
            return positive
        if need > sum(total for total in totals if total > 0):
            return not positive
        return self._column(weights), need, positive

    def _unions(self, condition: Distinct) -> Iterable[tuple[Column, int]]:
        """Hall's theorem: needs can each have their own cards if every set of overlapping needs has cards enough."""
        needs = [(sum(w << row for row, w in enumerate(self.weights(n.term))), n.number) for n in condition.needs]
        unions = list(dict.fromkeys(rows for rows, _ in needs))
        known = set(unions)
        for union in unions:
            for wider in {union | rows for rows, _ in needs if union & rows} - known:
                known.add(wider)
                unions.append(wider)
            if len(unions) * max(len(self.pile.rows), 200) > 200 * _MOST_UNIONS:
                raise DeckcheckError(f"the needs of distinct() overlap in more ways than the limit of {_MOST_UNIONS:,}")
        for union in sorted(unions):
            weights = tuple(union >> row & 1 for row in range(len(self.pile.rows)))
            yield weights, sum(number for rows, number in needs if rows | union == union)

    def in_words(self) -> list[str]:
        """What each term means in this pile, so that a filter that misses its mark shows."""
        lines = []
        for term in {str(term): term for term in terms_in(self.goal_condition)}.values():
            rows = [row for row in self.pile.rows if self.pile.matches(term.filter, row.card)]
            names = list(dict.fromkeys(row.card.name for row in rows))
            line = f"{term}: {plural(sum(row.copies for row in rows), 'card')} in the pile"
            if 0 < len(names) <= 3 and not isinstance(term.filter, IsCard):
                line += f" ({'; '.join(names)})"
            if term.field and (marked := [row.card.name for row in rows if row.card.has(term.field, "X")]):
                line += f"; the X of {listing(dict.fromkeys(marked))} counts as 0"
            lines.append(f"{line}.")
        return lines


def _joined(needs_all: bool, members: list[Formula]) -> Formula:
    if any(member is (not needs_all) for member in members):
        return not needs_all
    open_ = tuple(dict.fromkeys(member for member in members if member is not needs_all))
    return needs_all if not open_ else open_[0] if len(open_) == 1 else (ALL if needs_all else ANY, open_)
