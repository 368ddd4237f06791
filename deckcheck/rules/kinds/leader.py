"""Exactly one card leads, and it passes all the leader rules together."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.query.filters import FilterResult
from deckcheck.deck.deck import Deck, Entry, copies_in
from deckcheck.deck.leader import LeaderRole, Leadership, leader_role
from deckcheck.language import game_word, tr
from deckcheck.phrases import listing
from deckcheck.rules.rule import Contradiction, DeckContents, Fault, Rule, RuleKind, RuleResult, Violation, in_doubt


class LeaderKind(RuleKind):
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
            is_allowed = all(other.is_about(card, card) is not False for other in rules)
            return is_allowed and not any(bar.is_about(card, card) for bar in bars)

        if catalog.partial or any(map(may_lead, catalog.cards)):
            return None
        ids = listing(other.id for other in rules)
        cause = tr("no card could be the {leader} under {rules}", leader=game_word(catalog.game.leader_word), rules=ids)
        return Contradiction(cause, rules[::-1])


LEADER = LeaderKind()
_USERS_CHOICE = Rule("leader", LEADER)


def check_together(rules: Sequence[Rule], deck: Deck, leadership: Leadership, chosen: Card | None) -> list[Violation]:
    """The violations of all the leader rules, and of `chosen`: the leader that the user names from outside the file."""
    violations = _check_chosen(deck, leadership, chosen) if chosen else []
    if rules:
        violations += _check_rules(rules, deck, leadership)
    return violations


def _check_rules(rules: Sequence[Rule], deck: Deck, leadership: Leadership) -> list[Violation]:
    if leadership.leader:
        return [violation for rule in rules for violation in _check_one(rule, deck, leadership.claims[0])]
    main_rule = next((rule for rule in rules if rule.severity == "error"), rules[0])
    if leadership.claims:
        return [_several_leaders(main_rule, deck, leadership.claims)]
    if deck.entries and leader_role(deck.catalog).needs_mark:
        return _check_unmarked(rules, deck, leadership)
    return [] if leadership.may_be_unknown else [main_rule.broken(Fault.NO_LEADER, (), 0, 1)]


def _several_leaders(rule: Rule, deck: Deck, claims: Sequence[Entry]) -> Violation:
    violation = rule.broken(Fault.SEVERAL_LEADERS, claims, copies_in(claims), 1)
    firm = leader_role(deck.catalog).firm_claims(claims)
    return violation if copies_in(firm) > 1 else in_doubt(violation)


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


def _check_one(rule: Rule, deck: Deck, claim: Entry) -> list[Violation]:
    allowed = _allows(rule, claim)
    if allowed is None:
        return rule.undecided_for([claim])
    if allowed:
        return []
    others = dict.fromkeys(entry.card for entry in deck.entries if entry.card.is_known and _allows(rule, entry))
    violation = rule.broken(Fault.CANNOT_LEAD, [claim], cards=others)
    # A line in doubt may mark a card that can lead, which would then win over this one.
    may_be_outdone = claim.role in ("marked", "starred") and leader_role(deck.catalog).may_hide_a_claim(deck)
    return [in_doubt(violation) if may_be_outdone else violation]


def _check_unmarked(rules: Sequence[Rule], deck: Deck, leadership: Leadership) -> list[Violation]:
    """The violations of a deck that marks no leader. Each binding rule narrows the cards that the next one sees."""
    pool = [entry for entry in deck.certain_entries if entry.card.is_known]
    violations = []
    for rule in sorted(rules, key=lambda rule: rule.severity != "error"):
        if not pool:
            break
        violations += _check_pool(rule, pool, leader_role(deck.catalog), leadership)
        if rule.severity == "error":
            pool = _passing(rule, pool)
    if pool:
        return violations
    return [violation for violation in violations if violation.severity != "unknown"]


def _check_pool(rule: Rule, pool: list[Entry], role: LeaderRole, leadership: Leadership) -> list[Violation]:
    passing = _passing(rule, pool)
    barred = [entry for entry in pool if role.candidates.matches(entry.listed) and _allows(rule, entry) is False]
    if not passing:
        return [] if leadership.may_be_unknown else [rule.broken(Fault.NONE_CAN_LEAD, barred)]
    if barred:
        return [in_doubt(rule.broken(Fault.MAY_BE_BARRED, barred))]
    if any(_allows(rule, entry) for entry in passing):
        return []
    return rule.undecided_for(passing)


def _passing(rule: Rule, entries: list[Entry]) -> list[Entry]:
    return [entry for entry in entries if _allows(rule, entry) is not False]
