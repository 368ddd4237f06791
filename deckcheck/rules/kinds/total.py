"""The `sum` kind: a field added over the matching cards."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf

from deckcheck.cards.card import Card
from deckcheck.deck.deck import Entry
from deckcheck.rules.rule import Contents, Fault, Outcome, Rule, Violation


def check(rule: Rule, contents: Contents) -> Outcome:
    sure, open_ = rule.pick(contents)
    total = sum(entry.copies * entry.card.number(rule.field) for entry in sure)
    valueless = [entry for entry in (*sure, *open_) if entry.card.values(rule.field) is None]
    maybe = [entry.copies * entry.card.number(rule.field) for entry in open_]
    # An unknown value is taken to be 0 or more, without bound.
    least = total + sum(value for value in maybe if value < 0)
    most = inf if valueless or contents.may_hold_more else total + sum(value for value in maybe if value > 0)
    actual = total if least == most else None
    if rule.max is not None and least > rule.max:
        return Outcome([_too_much(rule, contents, sure, total, rule.max)], actual)
    if rule.min is not None and most < rule.min:
        return Outcome([rule.broken(Fault.SUM_TOO_LOW, (), total, rule.min)], actual)
    return Outcome(rule.undecided([*valueless, *open_]) if rule.may_break(least, most) else [], actual)


def _too_much(rule: Rule, contents: Contents, entries: Sequence[Entry], total: int, allowed: int) -> Violation:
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
