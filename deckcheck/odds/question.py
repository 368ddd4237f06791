"""A condition in the form that both the exact engine and the simulator work on.

Cards that every term treats alike form a group. A formula is True, False, an atom `(column, need, positive)` meaning
"this column adds up to `need` or more" (or its denial), or `(ALL | ANY, formulas)`. Plain tuples, because the exact
engine hashes them by the thousand.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from typing import Any, NamedTuple

from deckcheck.cards.card import Card
from deckcheck.cards.query.filters import IsCard
from deckcheck.errors import DeckcheckError
from deckcheck.odds.conditions import Condition, Distinct, Logic, Term, Test, terms_in
from deckcheck.odds.pile import Pile
from deckcheck.odds.playable import expand_playable
from deckcheck.phrases import listing, plural

Formula = Any
Column = tuple[int, ...]
ALL, ANY = -1, -2
_MOST_UNIONS = 1000

# Fills a pile up to its size, and matches no term.
BLANK = Card("", "a blank card")


class Group(NamedTuple):
    size: int
    weights: tuple[int, ...]


def weight_of(pile: Pile, term: Term, card: Card) -> int | None:
    """What one copy adds to the term; None if nobody knows."""
    match = card is not BLANK and pile.matches(term.filter, card)
    if not match or not term.field:
        return match and 1
    return None if card.values(term.field) is None else card.number(term.field)


def atoms_in(formula: Formula) -> Iterator[tuple[int, int, bool]]:
    if isinstance(formula, tuple) and formula[0] >= 0:
        yield formula
    elif isinstance(formula, tuple):
        for member in formula[1]:
            yield from atoms_in(member)


class Question:
    def __init__(self, pile: Pile, goal: Condition, keep: Condition | None = None) -> None:
        self.pile, self.goal_condition, self.keep_condition = pile, goal, keep
        self._columns: dict[Column, int] = {}
        self._weights: dict[Term, Column] = {}
        self._plain_goal = goal = expand_playable(goal, pile)
        self.goal = self._lowered(goal, True)
        self.keep = self._lowered(expand_playable(keep, pile), True) if keep else None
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

    def resized(self, pile: Pile, sizes: Sequence[int]) -> Question:
        """The same, for the exact engine only, of another pile: one that has these numbers of each group's cards."""
        other = copy(self)
        other.pile = pile
        other.groups = [Group(size, group.weights) for size, group in zip(sizes, self.groups, strict=True)]
        return other

    def weights(self, term: Term) -> Column:
        """What one copy of each row's card adds to the term."""
        if (known := self._weights.get(term)) is None:
            weights = [weight_of(self.pile, term, row.card) for row in self.pile.rows]
            if None in weights:
                open_rows = (row for row, weight in zip(self.pile.rows, weights, strict=True) if weight is None)
                raise self.pile.lacking_facts((row.card for row in open_rows), str(term))
            known = self._weights[term] = tuple([weight or 0 for weight in weights])
        return known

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
        assert isinstance(condition, Test)
        weights, number, op = self.weights(condition.term), condition.number, condition.op
        if op in ("=", "!="):
            is_equal = (op == "=") == positive
            return _joined(
                is_equal, [self._atom(weights, number, is_equal), self._atom(weights, number + 1, not is_equal)]
            )
        return self._atom(weights, number + (op in (">", "<=")), (op in (">", ">=")) == positive)

    def _atom(self, weights: Column, need: int, positive: bool) -> Formula:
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
        for term in {str(term): term for term in terms_in(self._plain_goal)}.values():
            rows = [row for row in self.pile.rows if self.pile.matches(term.filter, row.card)]
            names = list(dict.fromkeys(row.card.name for row in rows))
            line = f"{term}: {plural(sum(row.copies for row in rows), 'card')} in the pile"
            if 0 < len(names) <= 3 and not isinstance(term.filter, IsCard):
                line += f" ({'; '.join(names)})"
            if term.field and (marked := [row.card.name for row in rows if row.card.has(term.field, "X")]):
                line += f"; the X of {listing(dict.fromkeys(marked))} counts as 0"
            lines.append(f"{line}.")
        if self._plain_goal != self.goal_condition and (needs := self.pile.catalog.game.needs):
            lines.append(
                f"A card is playable if each {needs.field} of it is on another card seen. Its cost counts only as far "
                "as the filter says, with a card to pay with on every turn."
            )
        return lines + self.about_the_leader()

    def about_the_leader(self) -> list[str]:
        """For a term that only the leader matches, whose 0 would mislead."""
        pile, game = self.pile, self.pile.catalog.game
        for term in terms_in(self.goal_condition) if pile.leader else ():
            is_about_it = pile.leader and not term.filter.uses_leader and term.filter.matches(pile.leader)
            if is_about_it and not any(pile.matches(term.filter, row.card) for row in pile.rows):
                where = f"it starts {game.setup.leader_starts} in every game"
                return [f"The {game.leader_word} is never dealt: {where}, and {term} counts only the pile."]
        return []


def _joined(needs_all: bool, members: list[Formula]) -> Formula:
    if any(member is (not needs_all) for member in members):
        return not needs_all
    open_ = tuple(dict.fromkeys(member for member in members if member is not needs_all))
    return needs_all if not open_ else open_[0] if len(open_) == 1 else (ALL if needs_all else ANY, open_)
