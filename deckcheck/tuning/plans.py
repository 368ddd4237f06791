"""From counts of kinds to the cards themselves, and their exact odds."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np

from deckcheck.cards.card import Card
from deckcheck.deck.deck import Deck, Entry
from deckcheck.odds.conditions import Condition, Distinct, Logic, Term, Test
from deckcheck.odds.enumeration import Array
from deckcheck.odds.pile import Pile, PileRow
from deckcheck.odds.playable import expand_playable
from deckcheck.odds.question import weight_of
from deckcheck.tuning.job import TuneJob, score_of
from deckcheck.tuning.kinds import AvailableCopies, Kinds
from deckcheck.tuning.limits import Limits


class PlanStep(NamedTuple):
    """So many copies of one card, out or in. Any of the `alternatives` in its place gives the same odds, legally."""

    card: Card
    code: str
    copies: int
    alternatives: tuple[Card, ...] = ()


class Plan(NamedTuple):
    """It is `proven` if no plan of as many swaps, or fewer, is better."""

    remove: tuple[PlanStep, ...]
    add: tuple[PlanStep, ...]
    pile: Pile
    chances: tuple[Fraction, ...]
    score: Fraction
    proven: bool = True

    @property
    def swaps(self) -> int:
        return sum(step.copies for step in self.add)


class Planner:
    """Within a kind, the cards that the other questions need least go first, and the deck's own cards come first."""

    def __init__(self, job: TuneJob, kinds: Kinds, limits: Limits) -> None:
        self._job, self._kinds, self._limits = job, kinds, limits
        self._chances: dict[tuple[int, bytes], Fraction] = {}
        self._orders: dict[tuple[int, bool], list[AvailableCopies]] = {}

    def plan_for(self, change: Array) -> Plan | None:
        """The plan that makes the change, or None if a check finds fault with it."""
        remove = tuple(step for _, step in self._steps(change, joins=False))
        add = tuple(step for _, step in self._steps(change, joins=True))
        if not self._limits.allows(self._deck_after(remove, add)):
            return None
        pile = self._pile_after(remove, add)
        chances = tuple(self._chance(index, change, pile) for index in range(len(self._job.goals)))
        return Plan(remove, add, pile, chances, score_of(self._job.goals, chances))

    def new_copies(self, changes: Array) -> Array:
        """How many of each change's copies must be of cards that the deck lacks."""
        room = [
            sum(available.copies for available in kind.joining if self._limits.held(available.row.card))
            for kind in self._kinds.all
        ]
        counts: Array = np.maximum(changes - np.array(room), 0).sum(axis=1)
        return counts

    def drawbacks(self, plan: Plan) -> tuple[int, float]:
        """The copies of new cards, and the loss to the other questions. These break a tie of odds."""
        new = sum(step.copies for step in plan.add if not self._limits.held(step.card))
        lost = sum(step.copies * self._usefulness(step.card) for step in plan.remove)
        won = sum(step.copies * self._usefulness(step.card) for step in plan.add)
        return new, lost - won

    def with_alternatives(self, plan: Plan, change: Array) -> Plan:
        """The plan, with the cards that would do as well in each step."""
        used = {step.card.identity for step in (*plan.remove, *plan.add)}

        def steps(joins: bool) -> tuple[PlanStep, ...]:
            return tuple(
                step._replace(alternatives=self._alternatives(change, index, step, joins, used))
                for index, step in self._steps(change, joins)
            )

        return plan._replace(remove=steps(joins=False), add=steps(joins=True))

    def _alternatives(self, change: Array, index: int, step: PlanStep, joins: bool, used: set[str]) -> tuple[Card, ...]:
        variety = self._limits.variety_of(step.card)
        cards = {}
        for other in self._equivalent_kinds(change, index, step.copies if joins else -step.copies):
            for row, copies in self._in_order(other, joins):
                is_available = copies >= step.copies and row.card.identity not in used
                if is_available and self._limits.variety_of(row.card) == variety:
                    cards[row.card.id] = row.card
        return tuple(cards.values())

    def _equivalent_kinds(self, change: Array, index: int, copies: int) -> Iterator[int]:
        """This kind, and then those that the goals cannot tell from it and that the totals would allow in its place."""
        weights = self._kinds.all[index].signature.weights
        for other in sorted(range(len(change)), key=lambda other: other != index):
            if self._kinds.all[other].signature.weights != weights:
                continue
            varied = change.copy()
            varied[index] -= copies
            varied[other] += copies
            if self._kinds.within_totals(varied[None, :])[0]:
                yield other

    def _steps(self, change: Array, joins: bool) -> Iterator[tuple[int, PlanStep]]:
        """The cards that join, or else those that leave, each with the index of its kind."""
        for index, count in enumerate(change.tolist()):
            left = count if joins else -count
            if left <= 0:
                continue
            for row, copies in self._in_order(index, joins):
                yield index, PlanStep(row.card, row.code, min(left, copies))
                left -= copies
                if left <= 0:
                    break

    def _in_order(self, index: int, joins: bool) -> list[AvailableCopies]:
        if (index, joins) not in self._orders:
            kind, held = self._kinds.all[index], self._limits.held
            if joins:
                ordered = sorted(
                    kind.joining,
                    key=lambda available: (-held(available.row.card), -self._usefulness(available.row.card)),
                )
            else:
                ordered = sorted(
                    kind.leaving, key=lambda available: (self._usefulness(available.row.card), held(available.row.card))
                )
            self._orders[index, joins] = ordered
        return self._orders[index, joins]

    def _usefulness(self, card: Card) -> float:
        """The card's rough worth to the other questions. It counts for more where the pile has few like it."""
        return sum(worth * (weight_of(self._job.pile, term, card) or 0) for term, worth in self._worths)

    @cached_property
    def _worths(self) -> list[tuple[Term, float]]:
        pile = self._job.pile
        signs: Counter[Term] = Counter()
        for goal in self._job.others:
            for term, sign in _signed_terms(expand_playable(goal.condition, pile), -1 if goal.is_unwanted else 1):
                signs[term] += sign
        totals = {
            term: sum(row.copies * abs(weight_of(pile, term, row.card) or 0) for row in pile.rows) for term in signs
        }
        return [(term, sign / (1 + totals[term]) ** 2) for term, sign in signs.items() if sign]

    def _chance(self, index: int, change: Array, pile: Pile) -> Fraction:
        seen_as = index, (change @ self._kinds.goals[index].to_groups).tobytes()
        if seen_as not in self._chances:
            self._chances[seen_as] = self._job.goals[index].chance(pile)
        return self._chances[seen_as]

    def _deck_after(self, remove: Sequence[PlanStep], add: Sequence[PlanStep]) -> Deck:
        deck = self._job.deck
        for step in remove:
            deck = deck.minus(step.card, step.copies)
        catalog = deck.catalog
        added = (Entry(catalog.by_id(step.card.id), step.copies, step.card, step.code) for step in add)
        return deck._replace(entries=(*deck.entries, *added))

    def _pile_after(self, remove: Sequence[PlanStep], add: Sequence[PlanStep]) -> Pile:
        rows = list(self._job.pile.rows)
        for step in remove:
            _take_out(rows, step)
        rows += [PileRow(step.card, step.copies, step.code) for step in add]
        return replace(self._job.pile, rows=tuple(row for row in rows if row.copies))


def _signed_terms(condition: Condition, sign: int) -> Iterator[tuple[Term, int]]:
    """Each term, with 1 if more of it helps, -1 if it harms, and 0 if that depends."""
    if isinstance(condition, Test):
        yield condition.term, sign * {">": 1, ">=": 1, "<": -1, "<=": -1}.get(condition.op, 0)
    elif isinstance(condition, Distinct):
        yield from ((need.term, sign) for need in condition.needs)
    elif isinstance(condition, Logic):
        for member in condition.members:
            yield from _signed_terms(member, -sign if condition.word == "not" else sign)


def _take_out(rows: list[PileRow], step: PlanStep) -> None:
    """Take the step's copies out of the rows: first those with just its code, then other printings of it."""
    left = step.copies
    for index in sorted(range(len(rows)), key=lambda index: rows[index].code != step.code):
        row = rows[index]
        if row.card.id == step.card.id and row.code.startswith(step.code):
            taken = min(left, row.copies)
            rows[index] = row._replace(copies=row.copies - taken)
            left -= taken
