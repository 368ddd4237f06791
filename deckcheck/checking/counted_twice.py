"""A common mistake: the leader stands on a line of its own, and is counted again among the other cards."""

from __future__ import annotations

from typing import NamedTuple

from deckcheck.checking.wording import violations
from deckcheck.deck.deck import Deck, Entry
from deckcheck.decklists.document import Document
from deckcheck.decklists.text.totals import sums_in
from deckcheck.findings import Finding
from deckcheck.rules.format import Format
from deckcheck.rules.judge_deck import Judgement, judge
from deckcheck.rules.rule import Violation
from deckcheck.rules.worsening import Baseline


class LeaderListedTwice(NamedTuple):
    """The leader's own line, and another line with that card. Players may well mean both."""

    named: Entry
    again: Entry


def rule_findings(document: Document, format_: Format, judgement: Judgement, shown: list[Violation]) -> list[Finding]:
    """The `shown` violations in words, with a hint on those that one copy fewer of the leader would mend."""
    deck = document.deck
    twice = _leader_listed_twice(deck)
    if not twice:
        return [violations.finding_for(violation, deck.catalog) for violation in shown]
    is_one_over = deck.total - 1 == _least_size(format_)
    if not shown and not is_one_over:
        return []
    errors_left = judge(deck.minus(twice.again.card), format_).errors
    findings = _with_hints(deck, twice, shown, Baseline(errors_left))
    is_legal_either_way = deck.is_known and not judgement.errors and not errors_left
    if is_one_over and is_legal_either_way and not _states_its_total(document):
        findings.append(violations.counted_twice(deck, *twice))
    return findings


def _leader_listed_twice(deck: Deck) -> LeaderListedTwice | None:
    named = next((entry for entry in deck.entries if entry.role == "named"), None)
    if not named:
        return None
    again = next((entry for entry in deck.entries if entry is not named and entry.card.id == named.card.id), None)
    return LeaderListedTwice(named, again) if again else None


def _least_size(format_: Format) -> int:
    return max((rule.kind.fewest_cards(rule) for rule in format_.rules if not rule.of), default=0)


def _with_hints(deck: Deck, twice: LeaderListedTwice, shown: list[Violation], mended: Baseline) -> list[Finding]:
    findings = []
    for violation in shown:
        would_be_mended = violation.severity == "error" and not mended.has(violation)
        hint = violations.counted_twice_hint(deck.catalog, *twice) if would_be_mended else ""
        findings.append(violations.finding_for(violation, deck.catalog, hint))
    return findings


def _states_its_total(document: Document) -> bool:
    return any(total.is_right and total.covers is None for total in sums_in(document.lines, document.deck))
