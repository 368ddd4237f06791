"""A format in words that can be posted with an event."""

from __future__ import annotations

from deckcheck.findings import plural, sentence
from deckcheck.rules.assembly import Format
from deckcheck.rules.kinds.copies import BANNED
from deckcheck.rules.rule import Rule


def subject(rule: Rule, noun: str = "cards") -> str:
    """The cards that the rule is about."""
    if rule.different and noun == "cards":
        noun = f"different values of {rule.different} among cards"
    return rule.what or (f"{noun} where {rule.of.describe()}" if rule.of else noun)


def bounds(rule: Rule) -> str:
    if rule.min == rule.max:
        return f"exactly {rule.min}"
    if rule.min is not None and rule.max is not None:
        return f"{rule.min} to {rule.max}"
    return f"at least {rule.min}" if rule.max is None else f"at most {rule.max}"


def summed(rule: Rule) -> str:
    return subject(rule, "cards" if rule.of else "all cards")


def rule_in_words(rule: Rule, format_: Format) -> str:
    described = {
        "count": f"No {subject(rule)}" if rule.max == 0 else f"{bounds(rule).capitalize()} {subject(rule)}",
        "copies": f"At most {plural(rule.max or 0, 'copy', 'copies')} of each {subject(rule, 'card')}",
        "sum": f"{bounds(rule).capitalize()} {rule.field} in total on {summed(rule)}",
        "leader": f"Exactly one {format_.game.leader_word}, which must be {subject(rule, 'a card')}",
    }
    text = sentence(f"Banned: {rule.what}" if rule.id == BANNED else described[rule.kind])
    return text if rule.severity == "error" else f"{text} (Only a {rule.severity}.) {rule.advice}".strip()


def lineup_in_words(format_: Format) -> str:
    parts = [f"each player brings {plural(format_.lineup_decks, 'deck')}"] if format_.lineup_decks else []
    if format_.lineup_different:
        parts.append(f"no two decks share their {format_.game.leader_word}'s {format_.lineup_different}")
    return f"In a lineup, {', and '.join(parts)}." if parts else ""
