"""Exactly one card leads, and it passes all the leader rules together."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.query.filters import FilterResult
from deckcheck.deck.deck import Deck, Entry, copies_in
from deckcheck.deck.leader import Leadership, candidate_filter
from deckcheck.phrases import listing
from deckcheck.rules.kinds.base import Contradiction, RuleKind
from deckcheck.rules.rule import DeckContents, Fault, Rule, RuleResult, Violation, in_doubt


class Leader(RuleKind):
    name = "leader"
    keys = ("allow",)

    def check(self, rule: Rule, contents: DeckContents) -> RuleResult:
        """One rule says nothing by itself: see `check_together`."""
        return RuleResult([])

    def statement(self, rule: Rule) -> str:
        return "Exactly one {leader}, which must be {a_card}"

    def facts_seen(self, rule: Rule, card: Card) -> Hashable:
        return None

    def contradiction(self, rule: Rule, binding: Sequence[Rule], catalog: Catalog) -> Contradiction | None:
        rules = [other for other in binding if other.kind is self]
        bars = [other for other in binding if other.of and other.kind.copy_limit(other) == 0]

        def may_lead(card: Card) -> bool:
            is_allowed = all(own.is_about(card, card) is not False for own in rules)
            return is_allowed and not any(bar.is_about(card, card) for bar in bars)

        if catalog.partial or any(map(may_lead, catalog.cards)):
            return None
        ids = listing(own.id for own in rules)
        return Contradiction(f"no card could be the {catalog.game.leader_word} under {ids}", rules[::-1])


LEADER = Leader()
_USERS_CHOICE = Rule("leader", LEADER)


def check_together(rules: Sequence[Rule], deck: Deck, leadership: Leadership, chosen: Card | None) -> list[Violation]:
    """`chosen` is the leader that the user names from outside the file."""
    violations = _check_chosen(deck, leadership, chosen) if chosen else []
    if not rules:
        return violations
    if leadership.leader:
        return violations + [found for rule in rules for found in _check_one(rule, deck, leadership.claims[0])]
    main_rule = next((rule for rule in rules if rule.severity == "error"), rules[0])
    if leadership.claims:
        return [*violations, _several(main_rule, deck, leadership.claims)]
    if deck.entries and not deck.game.leader_is_implied:
        return violations + _check_unmarked(rules, deck, leadership)
    return violations + ([] if leadership.may_be_unknown else [main_rule.broken(Fault.NO_LEADER, (), 0, 1)])


def _allows(rule: Rule, entry: Entry) -> FilterResult:
    return rule.is_about(entry.listed, entry.card)


def _check_chosen(deck: Deck, leadership: Leadership, chosen: Card) -> list[Violation]:
    if leadership.overruled:
        violation = _USERS_CHOICE.broken(Fault.OTHER_LEADER, leadership.overruled, cards=[chosen])
        is_sure = leadership.overruled[0].card.is_known and chosen.is_known
    elif chosen.id not in deck.cards():
        violation, is_sure = _USERS_CHOICE.broken(Fault.LEADER_ABSENT, cards=[chosen]), deck.is_known
    else:
        return []
    return [violation if is_sure else in_doubt(violation)]


def _several(rule: Rule, deck: Deck, claims: Sequence[Entry]) -> Violation:
    violation = rule.broken(Fault.SEVERAL_LEADERS, claims, copies_in(claims), 1)
    # A star may only mark a favourite, and an unknown name after `MC:` may be the card that is marked below.
    if deck.game.leader_is_implied:
        firm = [
            entry for entry in claims if entry.role != "starred" or candidate_filter(deck.catalog).matches(entry.listed)
        ]
    else:
        firm = [entry for entry in claims if entry.role != "starred" and entry.card.is_known]
    return violation if copies_in(firm) > 1 else in_doubt(violation)


def _check_one(rule: Rule, deck: Deck, claim: Entry) -> list[Violation]:
    allowed = _allows(rule, claim)
    if allowed is None:
        return rule.undecided([claim])
    if allowed:
        return []
    others = dict.fromkeys(entry.card for entry in deck.entries if entry.card.is_known and _allows(rule, entry))
    violation = rule.broken(Fault.CANNOT_LEAD, [claim], cards=others)
    # A line in doubt may mark a card that can lead, which would then win over this one.
    may_be_outdone = claim.role in ("marked", "starred") and (
        deck.may_hold_more or (deck.game.leader_is_implied and not deck.is_known)
    )
    return [in_doubt(violation) if may_be_outdone else violation]


def _check_unmarked(rules: Sequence[Rule], deck: Deck, leadership: Leadership) -> list[Violation]:
    is_natural = candidate_filter(deck.catalog).matches
    pool = [entry for entry in deck.entries if entry.card.is_known and entry.is_certain]
    violations = []
    for rule in sorted(rules, key=lambda rule: rule.severity != "error"):
        passing = [entry for entry in pool if _allows(rule, entry) is not False]
        barred = [entry for entry in pool if is_natural(entry.listed) and _allows(rule, entry) is False]
        if not passing:
            violations += [] if leadership.may_be_unknown or not pool else [rule.broken(Fault.NONE_CAN_LEAD, barred)]
        elif barred:
            violations.append(in_doubt(rule.broken(Fault.MAY_BE_BARRED, barred)))
        elif not any(_allows(rule, entry) for entry in passing):
            violations += rule.undecided(passing)
        if rule.severity == "error":
            pool = passing
    return [violation for violation in violations if pool or violation.severity != "unknown"]
