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
        """None if a check finds fault with it."""
        remove, add = (tuple(step for _, step in self._steps(change, joins)) for joins in (False, True))
        if not self._limits.allows(self._deck_after(remove, add)):
            return None
        pile = self._pile_after(remove, add)
        chances = tuple(self._chance(place, change, pile) for place in range(len(self._job.goals)))
        return Plan(remove, add, pile, chances, score_of(self._job.goals, chances))

    def new_copies(self, changes: Array) -> Array:
        """How many of each change's copies must be of cards that the deck lacks."""
        room = [sum(own.copies for own in kind.joining if self._limits.held(own.row.card)) for kind in self._kinds.all]
        counts: Array = np.maximum(changes - np.array(room), 0).sum(axis=1)
        return counts

    def drawbacks(self, plan: Plan) -> tuple[int, float]:
        """For choosing between plans with the same odds."""
        new = sum(step.copies for step in plan.add if not self._limits.held(step.card))
        lost, won = (sum(step.copies * self._use(step.card) for step in steps) for steps in (plan.remove, plan.add))
        return new, lost - won

    def with_alternatives(self, plan: Plan, change: Array) -> Plan:
        used = {step.card.identity for step in (*plan.remove, *plan.add)}

        def completed(place: int, step: PlanStep, joins: bool) -> PlanStep:
            stocks = (
                own for other in self._stand_ins(change, place, step, joins) for own in self._in_order(other, joins)
            )
            cards = (own.row.card for own in stocks if own.copies >= step.copies and own.row.card.identity not in used)
            variety = self._limits.variety_of(step.card)
            return step._replace(
                alternatives=tuple({c.id: c for c in cards if self._limits.variety_of(c) == variety}.values())
            )

        remove, add = (tuple(completed(*own, joins) for own in self._steps(change, joins)) for joins in (False, True))
        return plan._replace(remove=remove, add=add)

    def _stand_ins(self, change: Array, place: int, step: PlanStep, joins: bool) -> Iterator[int]:
        """The kinds that the goals cannot tell from this one, and that the totals would allow in its place."""
        weights, copies = self._kinds.all[place].signature.weights, step.copies if joins else -step.copies
        for other in sorted(range(len(change)), key=lambda own: own != place):
            if self._kinds.all[other].signature.weights == weights:
                varied = change.copy()
                varied[place] -= copies
                varied[other] += copies
                yield from [other] if self._kinds.within_totals(varied[None, :])[0] else ()

    def _steps(self, change: Array, joins: bool) -> Iterator[tuple[int, PlanStep]]:
        for place, count in enumerate(change.tolist()):
            left = count if joins else -count
            for row, copies in self._in_order(place, joins) if left > 0 else ():
                if left:
                    yield place, PlanStep(row.card, row.code, min(left, copies))
                    left -= min(left, copies)

    def _in_order(self, place: int, joins: bool) -> list[AvailableCopies]:
        if (place, joins) not in self._orders:
            kind, held = self._kinds.all[place], self._limits.held
            if joins:
                stocks = sorted(kind.joining, key=lambda own: (-held(own.row.card), -self._use(own.row.card)))
            else:
                stocks = sorted(kind.leaving, key=lambda own: (self._use(own.row.card), held(own.row.card)))
            self._orders[place, joins] = stocks
        return self._orders[place, joins]

    def _use(self, card: Card) -> float:
        """To the other questions, roughly. A card counts for more where the pile has few like it."""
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

    def _chance(self, place: int, change: Array, pile: Pile) -> Fraction:
        seen_as = place, (change @ self._kinds.goals[place].to_groups).tobytes()
        if seen_as not in self._chances:
            self._chances[seen_as] = self._job.goals[place].chance(pile)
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
        for card, code, left, _ in remove:
            for place in sorted(range(len(rows)), key=lambda own: rows[own].code != code):
                row = rows[place]
                taken = min(left, row.copies) if row.card.id == card.id and row.code.startswith(code) else 0
                rows[place], left = row._replace(copies=row.copies - taken), left - taken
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
