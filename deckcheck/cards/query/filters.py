"""Filters: what they match, and how they read in plain words.

A match has three values. None means that it hangs on a fact nobody has, and rules and odds treat that as open.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from deckcheck.cards.card import Card, UnknownCard, Value
from deckcheck.cards.names import has_words, value_key
from deckcheck.phrases import listing

FilterResult = bool | None
COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "=": operator.eq,
    ":": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_VERBS = {
    "=": ("is", "is not"),
    ":": ("has", "lacks"),
    "!=": ("is not", "is never other than"),
    "<": ("is below", "is never below"),
    "<=": ("is at most", "is never at most"),
    ">": ("is above", "is never above"),
    ">=": ("is at least", "is never at least"),
}


class Filter:
    def matches(self, card: Card, leader: Card | None = None) -> FilterResult:
        raise NotImplementedError

    def matches_each(self, cards: list[Card], leader: Card | None = None) -> list[FilterResult]:
        return [self.matches(card, leader) for card in cards]

    def describe(self, negated: bool = False) -> str:
        raise NotImplementedError

    def parts(self) -> Iterator[Filter]:
        yield self

    @cached_property
    def uses_leader(self) -> bool:
        return any(isinstance(part, Compare) and part.value is None for part in self.parts())


@dataclass(frozen=True)
class Compare(Filter):
    """`field op value`, where a value of None stands for the leader's own."""

    field: str
    op: str
    value: Value | None

    def matches(self, card: Card, leader: Card | None = None) -> FilterResult:
        values, wanted_values = card.values(self.field), self._wanted(leader)
        if values is None or wanted_values is None:
            return None
        if len(values) == 1 == len(wanted_values):
            return self._holds(values[0], wanted_values[0])
        return any(self._holds(value, wanted) for value in values for wanted in wanted_values)

    def _wanted(self, leader: Card | None) -> tuple[Value, ...] | None:
        if self.value is not None:
            return (self.value,)
        return leader.values(self.field) if leader else None

    def _holds(self, value: Value, wanted: Value) -> bool:
        if isinstance(value, int) and isinstance(wanted, int):
            return COMPARISONS[self.op](value, wanted)
        if isinstance(value, int) or isinstance(wanted, int):
            return self.op == "!=" and isinstance(value, int)
        if self.op == ":":
            return has_words(value, wanted)
        return self.op == "=" and value_key(value) == value_key(wanted)

    def describe(self, negated: bool = False) -> str:
        op = "=" if self.op == ":" and isinstance(self.value, int) else self.op
        value = f"the leader's {self.field}" if self.value is None else self.value
        return f"{self.field} {_verb(op, negated)} {value}"


@dataclass(frozen=True)
class IsCard(Filter):
    """One card. While the catalog lacks it, only its number is known."""

    label: str
    card_id: str = ""
    number: str = ""

    def matches(self, card: Card, leader: Card | None = None) -> FilterResult:
        if isinstance(card, UnknownCard):
            return card.id == self.card_id or (bool(self.number) and card.written_number == self.number) or None
        if not self.card_id and card.values("code") is None:
            return None
        return bool(self.card_id) and self.card_id in (card.id, card.twin_id)

    def describe(self, negated: bool = False) -> str:
        return f'the card {_verb("=", negated)} "{self.label}"'


@dataclass(frozen=True)
class InOtherName(Filter):
    """The cards that hold these words in a name of another language, or in an older one."""

    field: str
    words: str
    card_ids: frozenset[str]

    def matches(self, card: Card, leader: Card | None = None) -> FilterResult:
        return card.id in self.card_ids if card.is_known else Compare(self.field, ":", self.words).matches(card)

    def describe(self, negated: bool = False) -> str:
        return f"{self.field} {_verb(':', negated)} {self.words}"


@dataclass(frozen=True)
class Not(Filter):
    inner: Filter

    def matches(self, card: Card, leader: Card | None = None) -> FilterResult:
        match = self.inner.matches(card, leader)
        return None if match is None else not match

    def describe(self, negated: bool = False) -> str:
        return self.inner.describe(not negated)

    def parts(self) -> Iterator[Filter]:
        return self.inner.parts()


@dataclass(frozen=True)
class Joined(Filter):
    """All of the members, or any one of them."""

    members: tuple[Filter, ...]
    any_one: bool = False

    def matches(self, card: Card, leader: Card | None = None) -> FilterResult:
        result: FilterResult = not self.any_one
        for member in self.members:
            match = member.matches(card, leader)
            if match is self.any_one:
                return match
            if match is None:
                result = None
        return result

    def describe(self, negated: bool = False) -> str:
        def described(member: Filter) -> str:
            text = member.describe(negated)
            return f"({text})" if len(list(member.parts())) > 1 else text

        return listing(map(described, self.members), "or" if self.any_one != negated else "and", most=len(self.members))

    def parts(self) -> Iterator[Filter]:
        for member in self.members:
            yield from member.parts()


@dataclass(frozen=True)
class CachedFilter(Filter):
    """A filter that is asked about the same cards over and over, as a rule's is."""

    inner: Filter
    _answers: dict[object, FilterResult] = field(default_factory=dict, compare=False, repr=False)

    def matches(self, card: Card, leader: Card | None = None) -> FilterResult:
        question = (card, leader) if self.uses_leader else card
        try:
            return self._answers[question]
        except KeyError:
            if len(self._answers) > 50_000:
                self._answers.clear()
            answer = self._answers[question] = self.inner.matches(card, leader)
            return answer

    def matches_each(self, cards: list[Card], leader: Card | None = None) -> list[FilterResult]:
        try:
            return [self._answers[card] for card in cards]
        except KeyError:
            return super().matches_each(cards, leader)

    def describe(self, negated: bool = False) -> str:
        return self.inner.describe(negated)

    def parts(self) -> Iterator[Filter]:
        return self.inner.parts()


EVERY_CARD = Joined(())


def _verb(op: str, negated: bool) -> str:
    plain, denied = _VERBS[op]
    return denied if negated else plain
