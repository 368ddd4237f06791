"""A deck against all the rules of a format."""

from __future__ import annotations

from typing import NamedTuple

from deckcheck.cards.card import Card
from deckcheck.deck.deck import Deck
from deckcheck.deck.leader import Leadership, resolve_leader
from deckcheck.findings import Verdict, verdict_of
from deckcheck.rules.assembly import Format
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
    """`chosen` is the leader that the user names from outside the file."""
    leadership = resolve_leader(deck, format_.leader_filters, chosen)
    violations = check_together(format_.leader_rules, deck, leadership, chosen)
    is_known = deck.is_known
    certain = deck.entries if is_known else [entry for entry in deck.entries if entry.is_certain]
    contents = DeckContents(certain, not is_known and deck.may_hold_more, leadership.settled)
    tallies = []
    for rule in format_.rules:
        if rule.kind is LEADER:
            continue
        if rule.uses_leader and not contents.leader:
            violations += _skipped(rule, contents, deck, leadership)
            continue
        outcome = rule.kind.check(rule, contents)
        violations += outcome.violations
        if outcome.actual is not None:
            tallies.append(Tally(rule, outcome.actual))
    verdict = verdict_of([violation.severity for violation in violations]) if violations else "legal"
    return Judgement(violations, tallies, leadership, "unverified" if verdict == "legal" and not is_known else verdict)


def _skipped(rule: Rule, contents: DeckContents, deck: Deck, leadership: Leadership) -> list[Violation]:
    def may_fail_under(card: Card) -> bool:
        violations = rule.kind.check(rule, contents._replace(leader=card)).violations
        return verdict_of(violation.severity for violation in violations) != "legal"

    violations = [Violation(Fault.SKIPPED, rule, "note")]
    if deck.game.leader_is_implied or rule.severity != "error":
        return violations
    # A rule that was not applied must not leave the deck LEGAL if some choice of leader would break it.
    failing = tuple(filter(may_fail_under, leadership.possible))
    if failing or not leadership.possible:
        violations.append(Violation(Fault.DEPENDS_ON_LEADER, rule, "unknown", cards=failing))
    return violations
