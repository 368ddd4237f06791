"""From counts of kinds to the cards themselves, and their exact odds."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from deckcheck.cards.card import Card
from deckcheck.deck.deck import Deck, Entry
from deckcheck.odds.enumeration import Array
from deckcheck.odds.pile import Pile, PileRow
from deckcheck.tuning.appraisal import Appraisal
from deckcheck.tuning.job import TuneJob, score_of
from deckcheck.tuning.kinds import AvailableCopies, Kinds, Signature
from deckcheck.tuning.limits import Limits

# In points of the win rate.
_ABOUT_AS_GOOD = 0.2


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

    def worth_gained(self, appraisal: Appraisal) -> float:
        added, removed = (
            sum(step.copies * appraisal.worth(step.card) for step in steps) for steps in (self.add, self.remove)
        )
        return added - removed


class Planner:
    """Within a kind, plain cards go first, from the least worth up. The best come in first, or of equals the deck's."""

    def __init__(self, job: TuneJob, kinds: Kinds, limits: Limits) -> None:
        self._job, self._kinds, self._limits = job, kinds, limits
        self._chances: dict[tuple[int, bytes], Fraction] = {}
        self._worth = job.appraisal.worth
        for indexes in kinds.classes():
            job.appraisal.consider(row.card for index in indexes for row, _ in kinds.all[index].joining)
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

    def worth_gained(self, changes: Array) -> Array:
        """What each change adds to the worth of the deck's cards."""
        return self._worth_of(np.maximum(changes, 0), joins=True) - self._worth_of(np.maximum(-changes, 0), joins=False)

    def _worth_of(self, counts: Array, joins: bool) -> Array:
        worths = np.zeros(len(counts))
        for index in np.flatnonzero(counts.any(axis=0)).tolist():
            in_turn = [self._worth(row.card) for row, copies in self._in_order(index, joins) for _ in range(copies)]
            worths += np.cumsum([0, *in_turn])[counts[:, index]]
        return worths

    def change_for(self, plan: Plan) -> Array | None:
        """The plan as a change of these kinds, or None if one of its cards is of none."""
        change = np.zeros(len(self._kinds.all), np.int16)
        for steps, joins in ((plan.remove, False), (plan.add, True)):
            kind_of = {row.card.id: index for index in range(len(change)) for row, _ in self._cards_of(index, joins)}
            for step in steps:
                if step.card.id not in kind_of:
                    return None
                change[kind_of[step.card.id]] += step.copies if joins else -step.copies
        return change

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
            for row, copies in self._cards_of(other, joins):
                is_available = copies >= step.copies and row.card.identity not in used
                if (
                    is_available
                    and self._limits.variety_of(row.card) == variety
                    and self._will_do(row.card, step, joins)
                ):
                    cards[row.card.id] = row.card
        return tuple(sorted(cards.values(), key=self._joining_order if joins else self._leaving_order))

    def _will_do(self, card: Card, step: PlanStep, joins: bool) -> bool:
        """Whether the deck would be about as good with this card in the step's place."""
        appraisal = self._job.appraisal
        if not joins and appraisal.has_unweighed_text(card) and not appraisal.has_unweighed_text(step.card):
            return False
        if not appraisal.is_by_play:
            return True
        lost = self._worth(step.card) - self._worth(card)
        return (lost if joins else -lost) <= _ABOUT_AS_GOOD and card.values("cost") == step.card.values("cost")

    def _equivalent_kinds(self, change: Array, index: int, copies: int) -> Iterator[int]:
        """The kinds that no goal or usual question can tell from this one, and that the totals allow in its place."""
        signature = self._kinds.all[index].signature
        for other, kind in enumerate(self._kinds.all):
            if self._seen_of(kind.signature) != self._seen_of(signature):
                continue
            varied = change.copy()
            varied[index] -= copies
            varied[other] += copies
            if self._kinds.within_totals(varied[None, :])[0]:
                yield other

    def _seen_of(self, signature: Signature) -> tuple[object, ...]:
        """Where cards are weighed by play, they must also have the same support and roles."""
        return signature.weights, signature.other_weights, self._job.appraisal.is_by_play and signature.values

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

    def _cards_of(self, index: int, joins: bool) -> list[AvailableCopies]:
        kind = self._kinds.all[index]
        return kind.joining if joins else kind.leaving

    def _in_order(self, index: int, joins: bool) -> list[AvailableCopies]:
        if (index, joins) not in self._orders:
            order = self._joining_order if joins else self._leaving_order
            self._orders[index, joins] = sorted(self._cards_of(index, joins), key=lambda each: order(each.row.card))
        return self._orders[index, joins]

    def _joining_order(self, card: Card) -> tuple[float, ...]:
        return card.id in self._job.avoided, -self._worth(card), -self._limits.held(card)

    def _leaving_order(self, card: Card) -> tuple[float, ...]:
        has_text = self._job.appraisal.has_unweighed_text(card)
        return has_text, card.id not in self._job.avoided, self._worth(card), self._limits.held(card)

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


def _take_out(rows: list[PileRow], step: PlanStep) -> None:
    """Take the step's copies out of the rows: first those with just its code, then other printings of it."""
    left = step.copies
    for index in sorted(range(len(rows)), key=lambda index: rows[index].code != step.code):
        row = rows[index]
        if row.card.id == step.card.id and row.code.startswith(step.code):
            taken = min(left, row.copies)
            rows[index] = row._replace(copies=row.copies - taken)
            left -= taken
