"""The `sum` kind: a field added over the matching cards."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from math import inf

from deckcheck.cards.card import Card
from deckcheck.deck.deck import Entry
from deckcheck.rules.kinds.total_kind import TotalKind
from deckcheck.rules.rule import DeckContents, Fault, Rule, RuleResult, Violation


class SumKind(TotalKind):
    name = "sum"
    keys = ("field", "of", "min", "max")
    needs = (("field",), ("min", "max"))

    def check(self, rule: Rule, contents: DeckContents) -> RuleResult:
        certain, possible = rule.pick(contents)
        total = sum(_amounts(rule, certain))
        valueless = [entry for entry in (*certain, *possible) if entry.card.values(rule.field) is None]
        # An unknown value is taken to be 0 or more, without bound.
        least, most = _range_of(total, _amounts(rule, possible), is_boundless=bool(valueless) or contents.may_hold_more)
        violations = []
        if rule.max is not None and least > rule.max:
            violations = [_too_much(rule, contents, certain, total, rule.max)]
        elif rule.min is not None and most < rule.min:
            violations = [rule.broken(Fault.SUM_TOO_LOW, (), total, rule.min)]
        elif rule.may_break(least, most):
            violations = rule.undecided_for([*valueless, *possible])
        return RuleResult(violations, total if least == most else None)

    def statement(self, rule: Rule) -> str:
        return "{bounds} {field} in total on {all_cards}"

    def bars(self, rule: Rule, card: Card) -> bool:
        return rule.max == 0 and bool(rule.is_about(card) and card.number(rule.field))

    def facts_seen(self, rule: Rule, card: Card) -> Hashable:
        return card.values(rule.field)

    def amount(self, rule: Rule, card: Card) -> int | None:
        return None if card.values(rule.field) is None else card.number(rule.field)


SUM = SumKind()


def _too_much(rule: Rule, contents: DeckContents, entries: Sequence[Entry], total: int, allowed: int) -> Violation:
    """The violation of a maximum. Its `cards` are the fewest to take out, if that can mend it."""

    def worth(card: Card) -> int:
        return card.number(rule.field)

    blamed = sorted((entry for entry in entries if worth(entry.card) > 0), key=lambda entry: -worth(entry.card))
    removable = [entry.card for entry in blamed if entry.card is not contents.leader for _ in range(entry.copies)]
    return rule.broken(Fault.SUM_TOO_HIGH, blamed, total, allowed, _fewest_worth(total - allowed, removable, worth))


def _fewest_worth(excess: int, dearest_first: list[Card], worth: Callable[[Card], int]) -> list[Card]:
    """The fewest of the cards that are worth the excess, the last as cheap as may be. Empty if all are not enough."""
    for index, card in enumerate(dearest_first):
        if worth(card) >= excess:
            enough = [other for other in dearest_first[index:] if worth(other) >= excess]
            return [*dearest_first[:index], enough[-1]]
        excess -= worth(card)
    return []


def _amounts(rule: Rule, entries: Sequence[Entry]) -> list[int]:
    return [entry.copies * entry.card.number(rule.field) for entry in entries]


def _range_of(total: int, possible_amounts: list[int], *, is_boundless: bool) -> tuple[int, float]:
    """The least and the most that the total can be, if each of these amounts may or may not count."""
    least = total + sum(amount for amount in possible_amounts if amount < 0)
    most = total + sum(amount for amount in possible_amounts if amount > 0)
    return least, inf if is_boundless else most
