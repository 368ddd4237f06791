"""A format in words that can be posted with an event."""

from __future__ import annotations

from deckcheck.findings import plural, sentence
from deckcheck.rules.assembly import Format
from deckcheck.rules.kinds import KINDS
from deckcheck.rules.rule import Rule


def rule_in_words(rule: Rule, format_: Format) -> str:
    text = sentence(KINDS[rule.kind].describe(rule, format_.game))
    return text if rule.severity == "error" else f"{text} (Only a {rule.severity}.) {rule.advice}".strip()


def lineup_in_words(format_: Format) -> str:
    parts = [f"each player brings {plural(format_.lineup_decks, 'deck')}"] if format_.lineup_decks else []
    if format_.lineup_different:
        parts.append(f"no two decks share their {format_.game.leader_word}'s {format_.lineup_different}")
    return f"In a lineup, {', and '.join(parts)}." if parts else ""
