"""Cards that neither the goals nor the rules can tell apart are one kind, so that a plan is a few counts."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from deckcheck.odds.conditions import Condition, Term, terms_in
from deckcheck.odds.enumeration import Array, holds_of, weights_of
from deckcheck.odds.pile import PileRow
from deckcheck.odds.playable import expand_playable
from deckcheck.odds.question import Question, atoms_in, weight_of
from deckcheck.tuning.job import TuneJob
from deckcheck.tuning.limits import Limits

# With more kinds than this, rules on variety are left to the final check.
_MOST_KINDS_BY_VARIETY = 60


class AvailableCopies(NamedTuple):
    """A card, and how many of its copies may leave, or join."""

    row: PileRow
    copies: int


class Signature(NamedTuple):
    weights: tuple[int | None, ...]
    amounts: tuple[int | None, ...]
    variety: tuple[Hashable, ...]


class CardKind(NamedTuple):
    signature: Signature
    in_pile: list[PileRow]
    leaving: list[AvailableCopies]
    joining: list[AvailableCopies]


class QuestionView(NamedTuple):
    """A question, with a matrix that turns counts of kinds into the sizes of its groups."""

    question: Question
    to_groups: Array


class Kinds:
    """A change is a row with a count for each kind: positive for those that join, negative for those that leave.

    `gains` has a column for each thing of which more is never worse, and `fixed` for each where that is not known.
    Unless `sees_every_rule`, a change that passes here may yet fail a check.
    """

    def __init__(self, job: TuneJob, limits: Limits) -> None:
        self._job, self._limits = job, limits
        self._everyone = replace(job.pile, rows=(*job.pile.rows, *job.pool))
        asked = [own for goal in job.goals for own in (goal.condition, goal.keep) if own] + list(job.required)
        self._terms = list({str(term): term for own in asked for term in self._terms_in(own)}.values())
        kinds = self._sorted(by_variety=True)
        self.sees_every_rule = (
            len(kinds) <= _MOST_KINDS_BY_VARIETY or len({own.signature.variety for own in kinds}) == 1
        )
        self.all = kinds if self.sees_every_rule else self._sorted(by_variety=False)
        self.held = np.array([sum(row.copies for row in kind.in_pile) for kind in self.all])
        self._can_leave = np.array([sum(own.copies for own in kind.leaving) for kind in self.all])
        self._can_join = np.array([sum(own.copies for own in kind.joining) for kind in self.all])
        self.goals = [self._lens(goal.condition, goal.keep) for goal in job.goals]
        self._required = [self._lens(condition, None) for condition in job.required]
        self._amounts = np.array([[amount or 0 for amount in kind.signature.amounts] for kind in self.all], np.int64)
        self.rule_gains, self.rule_fixed = self._split(self._rule_columns())
        gains, fixed = self._split(self._question_columns())
        self._merit = (gains / np.maximum(np.ptp(gains, axis=0), 1)).sum(axis=1)
        self._is_better = _strictly_better(np.hstack([gains, self.rule_gains]), np.hstack([fixed, self.rule_fixed]))

    def classes(self) -> list[list[int]]:
        """The kinds that differ only for the rules."""
        found: dict[Hashable, list[int]] = {}
        for place, kind in enumerate(self.all):
            found.setdefault(kind.signature.weights, []).append(place)
        return list(found.values())

    def bounds(self, swaps: int) -> tuple[Array, Array]:
        """The most of each kind that a best plan need take out, and put in.

        A card need not leave while a worse one could, nor join while a better one could.
        """
        leaving = np.clip(swaps - self._is_better @ self._can_leave, 0, self._can_leave)
        joining = np.clip(swaps - self._can_join @ self._is_better, 0, self._can_join)
        return leaving, joining

    def likeliest_first(self, changes: Array) -> Array:
        """By a rough guess, for when only a few can be scored: how much they add of what the goals want."""
        in_order: Array = changes[np.argsort(-(changes @ self._merit), kind="stable")]
        return in_order

    def within_totals(self, changes: Array) -> Array:
        allowed = np.ones(len(changes), bool)
        for amounts, slack in zip(self._amounts.T, self._limits.slacks, strict=True):
            difference = changes @ amounts
            allowed &= (slack.down <= difference) & (difference <= slack.up)
        return allowed

    def meet_requirements(self, changes: Array) -> Array:
        met = np.ones(len(changes), bool)
        for question, to_groups in self._required:
            met &= holds_of(question.goal, (self.held + changes) @ (to_groups @ weights_of(question)))
        return met

    def _terms_in(self, condition: Condition) -> Iterator[Term]:
        return terms_in(expand_playable(condition, self._everyone))

    def _sorted(self, by_variety: bool) -> list[CardKind]:
        job, limits = self._job, self._limits
        kinds: dict[Signature, CardKind] = {}

        def kind_of(row: PileRow) -> CardKind:
            weights = tuple([weight_of(job.pile, term, row.card) for term in self._terms])
            own = Signature(weights, limits.amounts_of(row.card), limits.variety_of(row.card) if by_variety else ())
            return kinds.setdefault(own, CardKind(own, [], [], []))

        for row in job.pile.rows:
            kind_of(row).in_pile.append(row)
        for kind in kinds.values():
            kind.leaving.extend(_by_card(row for row in kind.in_pile if row not in job.locked))
        for row in job.pool:
            owned_unused = (
                job.swaps if job.owned is None else job.owned.get(row.card.identity, 0) - limits.held(row.card)
            )
            if (room := int(min(limits.room_for(row.card), job.swaps, owned_unused))) > 0:
                kind_of(row).joining.append(AvailableCopies(row, room))
        # A card whose facts are unknown cannot be weighed, or would leave the deck unverified.
        for kind in (kind for kind in kinds.values() if any(None in part for part in kind.signature)):
            kind.joining.clear()
        return [kind for kind in kinds.values() if kind.in_pile or kind.joining]

    def _lens(self, condition: Condition, keep: Condition | None) -> QuestionView:
        """Its pile has a whole pile's worth of each kind, so that it holds for any change."""
        cards = (kind.in_pile[0].card if kind.in_pile else kind.joining[0].row.card for kind in self.all)
        pile = replace(self._job.pile, rows=tuple(PileRow(card, self._job.pile.size) for card in cards))
        question = Question(
            pile, expand_playable(condition, self._everyone), keep and expand_playable(keep, self._everyone)
        )
        return QuestionView(question, np.eye(len(question.groups), dtype=np.int64)[question.group_of_row])

    def _question_columns(self) -> Iterator[tuple[Array, set[int]]]:
        """Each with the signs of the ways in which it helps. A user's own rule for keeping hands may help or harm."""
        for question, to_groups in (*self.goals, *self._required):
            weights = to_groups @ weights_of(question)
            for column, _, is_wanted in atoms_in(question.goal):
                yield weights[:, column], {1 if is_wanted else -1}
            yield from ((weights[:, column], {1, -1}) for column, _, _ in atoms_in(question.keep))

    def _rule_columns(self) -> Iterator[tuple[Array, set[int]]]:
        for amounts, slack in zip(self._amounts.T, self._limits.slacks, strict=True):
            reach = self._job.swaps * int(np.ptp(amounts))
            yield amounts, {sign for sign, room in ((1, -slack.down), (-1, slack.up)) if reach > room}
        varieties = [kind.signature.variety for kind in self.all]
        for variety in dict.fromkeys(varieties) if len(set(varieties)) > 1 else ():
            yield np.array([own == variety for own in varieties], np.int64), {1, -1}

    def _split(self, columns: Iterator[tuple[Array, set[int]]]) -> tuple[Array, Array]:
        """Into those of which more is better, and those that must be equal."""
        gains, fixed = [], []
        for column, signs in columns:
            if len(signs) == 1:
                gains.append(column * signs.pop())
            elif signs:
                fixed.append(column)
        return self._side_by_side(gains), self._side_by_side(fixed)

    def _side_by_side(self, columns: Sequence[Array]) -> Array:
        return np.array(columns, np.int64).reshape(len(columns), len(self.all)).T


def _by_card(rows: Iterable[PileRow]) -> list[AvailableCopies]:
    """Printings that are of one kind are one card to the player, known by as much of the code as they share."""
    stocks: dict[str, AvailableCopies] = {}
    for row in rows:
        first, copies = stocks.get(row.card.id, AvailableCopies(row, 0))
        numbers = (own for own in row.card.numbers if first.code.startswith(own) and row.code.startswith(own))
        code = row.code if first.code == row.code else next(numbers, "")
        stocks[row.card.id] = AvailableCopies(first._replace(code=code), copies + row.copies)
    return list(stocks.values())


def _strictly_better(gains: Array, fixed: Array) -> Array:
    """1 where the row's kind is as good as the column's in everything, and better in something."""
    as_good = np.array(
        [(own >= gains).all(axis=1) & (same == fixed).all(axis=1) for own, same in zip(gains, fixed, strict=True)]
    )
    result: Array = (as_good & ~as_good.T).astype(np.int64)
    return result
