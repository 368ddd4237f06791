"""A deck against all the rules of a format."""

from __future__ import annotations

from typing import NamedTuple

from deckcheck.cards.card import Card
from deckcheck.deck.deck import Deck
from deckcheck.deck.leader import Leadership, leader_role, resolve_leader
from deckcheck.findings import Verdict, verdict_of
from deckcheck.rules.format import Format
from deckcheck.rules.kinds.leader import LEADER, check_together
from deckcheck.rules.rule import DeckContents, Fault, Rule, Violation


class Tally(NamedTuple):
    """Where the deck stands against a rule's bounds."""

    rule: Rule
    actual: int


class Judgement(NamedTuple):
    violations: list[Violation]
    tallies: list[Tally]
    leadership: Leadership
    verdict: Verdict

    @property
    def errors(self) -> list[Violation]:
        return [violation for violation in self.violations if violation.severity == "error"]


def judge(deck: Deck, format_: Format, chosen: Card | None = None) -> Judgement:
    """How the deck fares under the format. `chosen` is the leader that the user names from outside the file."""
    leadership = resolve_leader(deck, format_.leader_filters, chosen)
    violations = check_together(format_.leader_rules, deck, leadership, chosen)
    is_known = deck.is_known
    if is_known:
        contents = DeckContents(deck.entries, False, leadership.settled)
    else:
        contents = DeckContents(deck.certain_entries, deck.may_hold_more, leadership.settled)
    tallies = []
    for rule in format_.rules:
        if rule.kind is LEADER:
            continue
        if rule.uses_leader and not contents.leader:
            violations += _skipped(rule, contents, deck, leadership)
            continue
        result = rule.kind.check(rule, contents)
        violations += result.violations
        if result.actual is not None:
            tallies.append(Tally(rule, result.actual))
    return Judgement(violations, tallies, leadership, _verdict(violations, is_known))


def _verdict(violations: list[Violation], is_deck_known: bool) -> Verdict:
    verdict = verdict_of([violation.severity for violation in violations]) if violations else "legal"
    return "unverified" if verdict == "legal" and not is_deck_known else verdict


def _skipped(rule: Rule, contents: DeckContents, deck: Deck, leadership: Leadership) -> list[Violation]:
    """What to report of a rule that is about the leader, when it is not known which card leads."""

    def may_fail_under(card: Card) -> bool:
        violations = rule.kind.check(rule, contents._replace(leader=card)).violations
        return verdict_of(violation.severity for violation in violations) != "legal"

    violations = [Violation(Fault.SKIPPED, rule, "note")]
    if not leader_role(deck.catalog).needs_mark or rule.severity != "error":
        return violations
    # A rule that was not applied must not leave the deck LEGAL if some choice of leader would break it.
    failing = tuple(filter(may_fail_under, leadership.possible))
    if failing or not leadership.possible:
        violations.append(Violation(Fault.DEPENDS_ON_LEADER, rule, "unknown", cards=failing))
    return violations
