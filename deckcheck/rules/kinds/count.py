"""How many cards match, or how many different values of a field they have."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from math import inf

from deckcheck.cards.card import Card, Value
from deckcheck.deck.deck import Entry, copies_in
from deckcheck.rules.kinds.total_kind import TotalKind
from deckcheck.rules.rule import DeckContents, Fault, Rule, RuleResult, Violation

_ONE_FOR_EACH_CARD = ("name", "code")


class CountKind(TotalKind):
    name = "count"
    keys = ("of", "different", "min", "max")
    needs = (("min", "max"),)

    def check(self, rule: Rule, contents: DeckContents) -> RuleResult:
        certain, possible = rule.pick(contents)
        if rule.different:
            return _check_different(rule, contents, certain, possible)
        least = copies_in(certain)
        most = inf if contents.may_hold_more else least + copies_in(possible)
        return _result_for_range(rule, certain, least, most, rule.undecided_for(possible))

    def statement(self, rule: Rule) -> str:
        return "No {cards}" if rule.max == 0 else "{bounds} {cards}"

    def copy_limit(self, rule: Rule) -> int | None:
        return 0 if rule.max == 0 else None

    def fewest_cards(self, rule: Rule) -> int:
        return 0 if rule.different else rule.min or 0

    def facts_seen(self, rule: Rule, card: Card) -> Hashable:
        if not rule.different:
            return None
        if rule.different in _ONE_FOR_EACH_CARD:
            return card.identity
        return card.values(rule.different), frozenset(_in_printings(card, rule.different, ""))

    def amount(self, rule: Rule, card: Card) -> int | None:
        return 1

    def is_total(self, rule: Rule) -> bool:
        return not rule.different


COUNT = CountKind()


def _result_for_range(
    rule: Rule, entries: Sequence[Entry], least: int, most: float, doubts: list[Violation]
) -> RuleResult:
    actual = least if least == most else None
    if rule.max is not None and least > rule.max:
        # A rule on the size of the whole deck has no cards to blame.
        has_culprits = rule.max == 0 or (rule.of and rule.min != rule.max)
        return RuleResult([rule.broken(Fault.TOO_MANY, entries if has_culprits else (), least, rule.max)], actual)
    if rule.min is not None and most < rule.min:
        fault = Fault.TOO_FEW if least == most else Fault.TOO_FEW_AT_BEST
        return RuleResult([rule.broken(fault, (), int(most), rule.min)], actual)
    return RuleResult(doubts if rule.may_break(least, most) else [], actual)


def _check_different(
    rule: Rule, contents: DeckContents, certain: Sequence[Entry], possible: Sequence[Entry]
) -> RuleResult:
    unknown = [*possible, *(entry for entry in certain if entry.card.values(rule.different) is None)]
    choices = {entry: _choices(rule, entry) for entry in certain}
    certain_values: set[Value] = set()
    possible_values: set[Value] = set()
    for options in choices.values():
        certain_values |= frozenset.intersection(*options)
        possible_values |= frozenset.union(*options)
    is_boundless = contents.may_hold_more or (unknown and rule.different_has_many)
    most = inf if is_boundless else len(possible_values) + copies_in(unknown)
    by_printing = [entry for entry, options in choices.items() if not frozenset.union(*options) <= certain_values]
    doubts = rule.undecided_for(unknown) + rule.undecided_for(by_printing, Fault.UNKNOWN_PRINTING)
    return _result_for_range(rule, certain, len(certain_values), most, doubts)


def _choices(rule: Rule, entry: Entry) -> set[frozenset[Value]]:
    """The card's values: once, or once for each printing that the line may mean, where printings differ in them."""
    card, field = entry.card, rule.different
    if field in _ONE_FOR_EACH_CARD:
        return {frozenset([card.identity] if card.is_known else [])}
    printed = _in_printings(card, field, entry.code)
    # The further values of a field that should have one are other spellings, or a unit's second name.
    length = None if rule.different_has_many else 1
    return {frozenset(values[:length]) for values in printed or [card.values(field) or ()]}


def _in_printings(card: Card, field: str, code: str) -> list[tuple[Value, ...]]:
    return [
        printing.values(field)
        for printing in card.printings
        if field in printing.facts and printing.code.startswith(code)
    ]
