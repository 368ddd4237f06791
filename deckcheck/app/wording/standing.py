"""Where a deck stands against its limits, in a few words."""

from __future__ import annotations

from deckcheck.app.check import Report
from deckcheck.app.wording.formats import subject
from deckcheck.rules.judging import Tally


def standing(report: Report, *, only_sums: bool = False) -> list[str]:
    """Such as `47 of 50; 3 more` and `8 of 10 moons; 2 left`."""
    tallies = [t for t in report.tallies if t.rule.severity == "error" and t.rule.max != 0]
    # The deck's size is in a report's first line already.
    shown = [_in_words(tally) for tally in tallies if not (only_sums and tally.rule.kind == "count" and tally.rule.min)]
    return shown if shown or only_sums else [f"{report.total} in the deck"]


def _in_words(tally: Tally) -> str:
    rule, actual = tally
    noun = f" {rule.field}" if rule.field else f" {subject(rule)}" if not rule.min else ""
    if rule.min is not None and actual < rule.min:
        return f"{actual} of {rule.min}{noun}; {rule.min - actual} more"
    if rule.max is not None and actual > rule.max:
        return f"{actual} of {rule.max}{noun}; {actual - rule.max} too many"
    if rule.max is not None and rule.min != rule.max:
        return f"{actual} of {rule.max}{noun}; {rule.max - actual} left"
    return f"{actual} of {rule.min}{noun}" if actual == rule.min else f"{actual} of at least {rule.min}{noun}"


def leader_in_words(report: Report) -> str:
    if not report.document or not report.document.game.leader:
        return ""
    word, possible = report.document.game.leader_word, report.possible_leaders
    if report.leader:
        return f"{word}: {report.leader.name}"
    if len(possible) == 1:
        return f"{word}: not marked; only {possible[0].name} can be"
    return f"{word}: not marked; {len(possible)} cards can be" if possible else f"{word}: none"
