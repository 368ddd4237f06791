"""Cards that neither the goals nor the rules can tell apart are one kind, so that a plan is a few counts."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from deckcheck.cards.card import Card
from deckcheck.errors import DeckcheckError
from deckcheck.odds.conditions import Condition, Term, terms_in
from deckcheck.odds.enumeration import Array, holds_of, weights_of
from deckcheck.odds.goals import Goal
from deckcheck.odds.pile import Pile, PileRow, copies_of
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
    """What the goals' terms, the rules on totals and the rules on variety see of a card.

    Where side effects are weighed, it also has what the other goals' terms see, the card's values for the means,
    and whether it is one of the deck's with a text that is not weighed.
    """

    weights: tuple[int | None, ...]
    amounts: tuple[int | None, ...]
    variety: tuple[Hashable, ...]
    other_weights: tuple[int | None, ...] = ()
    values: tuple[int, ...] = ()
    is_avoided: bool = False
    has_text: bool = False

    @property
    def is_known(self) -> bool:
        return None not in (*self.weights, *self.amounts, *self.variety, *self.other_weights)


class CardKind(NamedTuple):
    """The cards of one signature: those in the pile, those that may leave it, and those that may join."""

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
    Unless `sees_every_rule`, a change that passes here may yet fail a check. With `others`, even none, the kinds are
    fine enough to tell a change's side effects.
    """

    def __init__(self, job: TuneJob, limits: Limits, others: Sequence[Goal] | None = None) -> None:
        self._job, self._limits, self._sees_side_effects = job, limits, others is not None
        self._with_text = {row.card.id for row in job.pile.rows if job.appraisal.has_unweighed_text(row.card)}
        self._pile_and_pool = replace(job.pile, rows=(*job.pile.rows, *job.pool))
        self._terms = _terms_of(job.goals, job.required, self._pile_and_pool)
        self._other_terms = _terms_of(others or (), (), self._pile_and_pool)
        self.all = self._kinds(by_variety=True)
        varieties = {kind.signature.variety for kind in self.all}
        self.sees_every_rule = len(self.all) <= _MOST_KINDS_BY_VARIETY or len(varieties) == 1
        if not self.sees_every_rule:
            self.all = self._kinds(by_variety=False)
        self.goals = [self._view(goal.condition, goal.keep) for goal in job.goals]
        self.others = [self._view(goal.condition, goal.keep) for goal in others or ()]
        self._required = [self._view(condition, None) for condition in job.required]
        self._count_cards()
        self.rule_gains, self.rule_fixed = self._split(self._rule_columns())
        gains, fixed = self._split(self._question_columns())
        self._merit = (gains / np.maximum(np.ptp(gains, axis=0), 1)).sum(axis=1)
        self._is_better = _strictly_better(np.hstack([gains, self.rule_gains]), np.hstack([fixed, self.rule_fixed]))

    def _count_cards(self) -> None:
        self.held = np.array([copies_of(kind.in_pile) for kind in self.all])
        self.can_leave = np.array([_total(kind.leaving) for kind in self.all])
        self.can_join = np.array([_total(kind.joining) for kind in self.all])
        self._amounts = np.array([[amount or 0 for amount in kind.signature.amounts] for kind in self.all], np.int64)
        self.values = np.array([kind.signature.values for kind in self.all], np.int64)
        self.with_text = np.array([kind.signature.has_text for kind in self.all], np.int64)
        self.avoided = np.array([kind.signature.is_avoided for kind in self.all], np.int64)

    def _kinds(self, by_variety: bool) -> list[CardKind]:
        """The pile's and the pool's cards, sorted into kinds."""
        kinds: dict[Signature, CardKind] = {}

        def kind_of(card: Card) -> CardKind:
            signature = self._signature(card, by_variety)
            return kinds.setdefault(signature, CardKind(signature, [], [], []))

        for row in self._job.pile.rows:
            kind_of(row.card).in_pile.append(row)
        for kind in kinds.values():
            kind.leaving.extend(_by_card(row for row in kind.in_pile if row not in self._job.locked))
        for row in self._job.pool:
            room = self._room_for(row.card)
            # A card whose facts are unknown cannot be weighed, or would leave the deck unverified.
            if room > 0 and (kind := kind_of(row.card)).signature.is_known:
                kind.joining.append(AvailableCopies(row, room))
        return [kind for kind in kinds.values() if kind.in_pile or kind.joining]

    def _signature(self, card: Card, by_variety: bool) -> Signature:
        weights = tuple([weight_of(self._job.pile, term, card) for term in self._terms])
        variety = self._limits.variety_of(card) if by_variety else ()
        signature = Signature(weights, self._limits.amounts_of(card), variety)
        if not self._sees_side_effects:
            return signature
        return signature._replace(
            other_weights=tuple([weight_of(self._job.pile, term, card) for term in self._other_terms]),
            values=tuple([int(mean.value_of(card)) for mean in self._job.means]),
            is_avoided=card.id in self._job.avoided,
            has_text=card.id in self._with_text,
        )

    def _room_for(self, card: Card) -> int:
        """How many copies may join: by the rules, the number of swaps, and what the player owns."""
        room = int(min(self._limits.room_for(card), self._job.swaps))
        if self._job.owned is None:
            return room
        return min(room, self._job.owned.get(card.identity, 0) - self._limits.held(card))

    def classes(self) -> list[list[int]]:
        """The indexes of the kinds, in groups that differ only for the rules."""
        found: dict[Hashable, list[int]] = {}
        for index, kind in enumerate(self.all):
            found.setdefault(kind.signature.weights, []).append(index)
        return list(found.values())

    def bounds(self, swaps: int) -> tuple[Array, Array]:
        """The most of each kind that a best plan need take out, and put in.

        A card need not leave while a worse one could, nor join while a better one could.
        """
        leaving = np.clip(swaps - self._is_better @ self.can_leave, 0, self.can_leave)
        joining = np.clip(swaps - self.can_join @ self._is_better, 0, self.can_join)
        return leaving, joining

    def likeliest_first(self, changes: Array) -> Array:
        """The changes, ordered by a rough guess: how much they add of what the goals want."""
        in_order: Array = changes[np.argsort(-(changes @ self._merit), kind="stable")]
        return in_order

    def within_totals(self, changes: Array) -> Array:
        """Whether each change keeps within the rules on totals."""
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

    def _view(self, condition: Condition, keep: Condition | None) -> QuestionView:
        """The question over a pile that has a whole pile's worth of each kind, so that it holds for any change."""
        cards = (kind.in_pile[0].card if kind.in_pile else kind.joining[0].row.card for kind in self.all)
        pile = replace(self._job.pile, rows=tuple(PileRow(card, self._job.pile.size) for card in cards))
        question = Question(
            pile, expand_playable(condition, self._pile_and_pool), keep and expand_playable(keep, self._pile_and_pool)
        )
        return QuestionView(question, np.eye(len(question.groups), dtype=np.int64)[question.group_of_row])

    def _question_columns(self) -> Iterator[tuple[Array, set[int]]]:
        """What each atom sees of the kinds, with the signs in which it helps. A keep rule may help or harm."""
        for question, to_groups in (*self.goals, *self._required):
            weights = to_groups @ weights_of(question)
            for column, _, is_wanted in atoms_in(question.goal):
                yield weights[:, column], {1 if is_wanted else -1}
            yield from ((weights[:, column], {1, -1}) for column, _, _ in atoms_in(question.keep))

    def _rule_columns(self) -> Iterator[tuple[Array, set[int]]]:
        """What each rule sees of the kinds, with the signs of the changes that could break it."""
        for amounts, slack in zip(self._amounts.T, self._limits.slacks, strict=True):
            reach = self._job.swaps * int(np.ptp(amounts))
            yield amounts, {sign for sign, room in ((1, -slack.down), (-1, slack.up)) if reach > room}
        varieties = [kind.signature.variety for kind in self.all]
        if len(set(varieties)) > 1:
            for variety in dict.fromkeys(varieties):
                yield np.array([other == variety for other in varieties], np.int64), {1, -1}

    def _split(self, columns: Iterator[tuple[Array, set[int]]]) -> tuple[Array, Array]:
        """The columns of which more is better, and those that must be equal."""
        gains, fixed = [], []
        for column, signs in columns:
            if len(signs) == 1:
                gains.append(column * signs.pop())
            elif signs:
                fixed.append(column)
        return self._side_by_side(gains), self._side_by_side(fixed)

    def _side_by_side(self, columns: Sequence[Array]) -> Array:
        return np.array(columns, np.int64).reshape(len(columns), len(self.all)).T


def weighable(job: TuneJob) -> list[Goal]:
    """The job's other goals, without any that depend on facts of the deck's cards that nobody knows."""
    goals = []
    for goal in job.others:
        with suppress(DeckcheckError):
            goal.question(job.pile)
            _terms_of([goal], (), replace(job.pile, rows=(*job.pile.rows, *job.pool)))
            goals.append(goal)
    return goals


def _terms_of(goals: Sequence[Goal], required: Sequence[Condition], pile: Pile) -> list[Term]:
    """The terms of the goals, of their keep rules and of the requirements, each once."""
    conditions = [condition for goal in goals for condition in (goal.condition, goal.keep) if condition]
    terms = {}
    for condition in (*conditions, *required):
        for term in terms_in(expand_playable(condition, pile)):
            terms[str(term)] = term
    return list(terms.values())


def _by_card(rows: Iterable[PileRow]) -> list[AvailableCopies]:
    """The rows' copies by card. Printings of one kind are one card to the player, with the code that they share."""
    by_id: dict[str, AvailableCopies] = {}
    for row in rows:
        first, copies = by_id.get(row.card.id, AvailableCopies(row, 0))
        by_id[row.card.id] = AvailableCopies(first._replace(code=_shared_code(first, row)), copies + row.copies)
    return list(by_id.values())


def _shared_code(first: PileRow, second: PileRow) -> str:
    if first.code == second.code:
        return first.code
    for number in second.card.numbers:
        if first.code.startswith(number) and second.code.startswith(number):
            return number
    return ""


def _total(available: Iterable[AvailableCopies]) -> int:
    return sum(card.copies for card in available)


def _strictly_better(gains: Array, fixed: Array) -> Array:
    """1 where the row's kind is as good as the column's in everything, and better in something."""
    as_good = np.array(
        [
            (kind_gains >= gains).all(axis=1) & (kind_fixed == fixed).all(axis=1)
            for kind_gains, kind_fixed in zip(gains, fixed, strict=True)
        ]
    )
    result: Array = (as_good & ~as_good.T).astype(np.int64)
    return result
