"""What a kind of rule says of itself, so that nothing else needs to know the kinds by name."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from typing import ClassVar, NamedTuple

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.query.filters import Filter
from deckcheck.rules.rule import DeckContents, Rule, RuleResult


class Contradiction(NamedTuple):
    """Rules that no deck can keep together."""

    cause: str
    rules: Sequence[Rule]


class RuleKind(ABC):
    """`needs` lists groups of `keys`, and a rule must have one of each.

    Only `check` and `statement` must be written. The other answers are safe for any rule, and better ones let the
    tuner and the builder pass over more cards without checking a deck.
    """

    name: ClassVar[str]
    keys: ClassVar[tuple[str, ...]]
    needs: ClassVar[tuple[tuple[str, ...], ...]] = ()

    @abstractmethod
    def check(self, rule: Rule, contents: DeckContents) -> RuleResult: ...

    @abstractmethod
    def statement(self, rule: Rule) -> str:
        """A sentence with gaps, which `app.wording.formats` fills."""

    def contradiction(self, rule: Rule, binding: Sequence[Rule], catalog: Catalog) -> Contradiction | None:
        """With the format's other rules whose breach is an error."""
        return None

    def copy_limit(self, rule: Rule) -> int | None:
        """The most copies of each card that the rule is about, if that is all that it asks."""
        return None

    def bars(self, rule: Rule, card: Card) -> bool:
        """Whether no deck may hold the card."""
        return self.copy_limit(rule) == 0 and bool(rule.is_about(card))

    def fewest_cards(self, rule: Rule) -> int:
        """Of those that the rule is about."""
        return 0

    def facts_seen(self, rule: Rule, card: Card) -> Hashable:
        """Of a card that the rule is about, all else that matters to it."""
        return card.identity

    def as_total(self, rule: Rule) -> TotalKind | None:
        return None


class TotalKind(RuleKind):
    """A kind whose `min` and `max` bound a figure to which each copy adds the same."""

    @abstractmethod
    def amount(self, rule: Rule, card: Card) -> int | None:
        """What a copy adds, if the rule is about it. None if that is unknown."""

    def as_total(self, rule: Rule) -> TotalKind | None:
        return self

    def contradiction(self, rule: Rule, binding: Sequence[Rule], catalog: Catalog) -> Contradiction | None:
        if rule.min is None or not self.as_total(rule):
            return None
        alike = (other for other in binding if other.kind.as_total(other) is self and other.field == rule.field)
        for other in alike:
            if other.max is not None and rule.min > other.max and _includes(catalog, other.of, rule.of):
                cause = f"{rule.id} asks for at least {rule.min}, but {other.id} allows at most {other.max}"
                return Contradiction(cause, (rule, other))
        return None


def _includes(catalog: Catalog, outer: Filter | None, inner: Filter | None) -> bool:
    """Whether every card that `inner` picks is one that `outer` picks."""
    if outer is None or outer == inner:
        return True
    if catalog.partial:
        return False
    return all(outer.matches(card) for card in catalog.cards if not inner or inner.matches(card) is not False)
