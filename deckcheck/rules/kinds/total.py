"""The `sum` kind: a field added over the matching cards."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from math import inf

from deckcheck.cards.card import Card
from deckcheck.deck.deck import Entry
from deckcheck.rules.kinds.base import TotalKind
from deckcheck.rules.rule import DeckContents, Fault, Rule, RuleResult, Violation


class Sum(TotalKind):
    name = "sum"
    keys = ("field", "of", "min", "max")
    needs = (("field",), ("min", "max"))

    def check(self, rule: Rule, contents: DeckContents) -> RuleResult:
        sure, open_ = rule.pick(contents)
        total = sum(entry.copies * entry.card.number(rule.field) for entry in sure)
        valueless = [entry for entry in (*sure, *open_) if entry.card.values(rule.field) is None]
        maybe = [entry.copies * entry.card.number(rule.field) for entry in open_]
        # An unknown value is taken to be 0 or more, without bound.
        least = total + sum(value for value in maybe if value < 0)
        most = inf if valueless or contents.may_hold_more else total + sum(value for value in maybe if value > 0)
        actual = total if least == most else None
        if rule.max is not None and least > rule.max:
            return RuleResult([_too_much(rule, contents, sure, total, rule.max)], actual)
        if rule.min is not None and most < rule.min:
            return RuleResult([rule.broken(Fault.SUM_TOO_LOW, (), total, rule.min)], actual)
        return RuleResult(rule.undecided([*valueless, *open_]) if rule.may_break(least, most) else [], actual)

    def statement(self, rule: Rule) -> str:
        return "{bounds} {field} in total on {all_cards}"

    def bars(self, rule: Rule, card: Card) -> bool:
        return rule.max == 0 and bool(rule.is_about(card) and card.number(rule.field))

    def facts_seen(self, rule: Rule, card: Card) -> Hashable:
        return card.values(rule.field)

    def amount(self, rule: Rule, card: Card) -> int | None:
        return None if card.values(rule.field) is None else card.number(rule.field)


SUM = Sum()


def _too_much(rule: Rule, contents: DeckContents, entries: Sequence[Entry], total: int, allowed: int) -> Violation:
    """Its `cards` are the fewest to take out, if that can mend it."""

    def worth(card: Card) -> int:
        return card.number(rule.field)

    paying = sorted((entry for entry in entries if worth(entry.card) > 0), key=lambda entry: -worth(entry.card))
    left = [entry.card for entry in paying if entry.card is not contents.leader for _ in range(entry.copies)]
    taken: list[Card] = []
    excess = total - allowed
    while excess > 0 and left:
        # Dearest first gives the fewest cards; the last one need only be dear enough.
        enough = [card for card in left if worth(card) >= excess] if worth(left[0]) >= excess else []
        taken.append(enough[-1] if enough else left.pop(0))
        excess -= worth(taken[-1])
    return rule.broken(Fault.SUM_TOO_HIGH, paying, total, allowed, taken if excess <= 0 else ())
