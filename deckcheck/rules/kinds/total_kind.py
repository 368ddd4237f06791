"""What the kinds of rule that bound a total have in common."""

from __future__ import annotations

from collections.abc import Sequence

from deckcheck.cards.catalog import Catalog
from deckcheck.cards.query.filters import Filter
from deckcheck.language import tr
from deckcheck.rules.rule import Contradiction, Rule, RuleKind


class TotalKind(RuleKind):
    """A kind whose `min` and `max` bound a figure to which each copy adds the same."""

    def is_total(self, rule: Rule) -> bool:
        return True

    def contradiction(self, rule: Rule, binding: Sequence[Rule], catalog: Catalog) -> Contradiction | None:
        if rule.min is None or not self.is_total(rule):
            return None
        for other in binding:
            is_alike = other.kind is self and self.is_total(other) and other.field == rule.field
            if is_alike and other.max is not None and rule.min > other.max and _includes(catalog, other.of, rule.of):
                cause = tr(
                    "{rule} asks for at least {least}, but {other} allows at most {most}",
                    rule=rule.id,
                    least=rule.min,
                    other=other.id,
                    most=other.max,
                )
                return Contradiction(cause, (rule, other))
        return None


def _includes(catalog: Catalog, outer: Filter | None, inner: Filter | None) -> bool:
    """Whether every card that `inner` picks is one that `outer` picks."""
    if outer is None or outer == inner:
        return True
    if catalog.partial:
        return False
    return all(outer.matches(card) for card in catalog.cards if not inner or inner.matches(card) is not False)
