"""A format in words that can be posted with an event."""

from __future__ import annotations

import re

from deckcheck.language import game_word, is_translating, tr
from deckcheck.phrases import plural, quoted, sentence
from deckcheck.rules.format import Format
from deckcheck.rules.rule import Rule


def subject(rule: Rule, noun: str = "cards") -> str:
    """The cards that the rule is about. In another language, words that have no translation are a quotation."""
    if rule.different and noun == "cards":
        noun = f"different values of {rule.different} among cards"
    written = rule.what or (f"{noun} where {rule.of.describe()}" if rule.of else noun)
    translated = game_word(written)
    return quoted(written) if is_translating() and translated == written else translated


def singular_subject(rule: Rule) -> str:
    """The subject for a count of one. A format's own `what` is a plural, which can be bent only in our words."""
    if is_translating() or (rule.different and not rule.what):
        return subject(rule)
    return re.sub(r"^((?:different )?(?:card|unit))s\b", r"\1", rule.what) or subject(rule, "card")


def bounds(rule: Rule) -> str:
    if rule.min == rule.max:
        return tr("exactly {count}", count=rule.min)
    if rule.min is not None and rule.max is not None:
        return tr("{least} to {most}", least=rule.min, most=rule.max)
    return tr("at least {count}", count=rule.min) if rule.max is None else tr("at most {count}", count=rule.max)


def summed(rule: Rule) -> str:
    return subject(rule, "cards" if rule.of else "all cards")


def rule_in_words(rule: Rule, format_: Format) -> str:
    gaps = {
        "bounds": bounds(rule),
        "copies": plural(rule.max or 0, "copy", "copies"),
        "field": rule.field,
        "what": rule.what,
        "card": subject(rule, "card"),
        "a_card": subject(rule, "a card"),
        "cards": subject(rule),
        "all_cards": summed(rule),
        "leader": format_.game.leader_word,
    }
    statement = rule.kind.statement(rule).format_map(gaps)
    text = sentence(statement[:1].upper() + statement[1:])
    return text if rule.severity == "error" else f"{text} (Only a {rule.severity}.) {rule.advice}".strip()


def lineup_in_words(format_: Format) -> str:
    parts = [f"each player brings {plural(format_.lineup_decks, 'deck')}"] if format_.lineup_decks else []
    if format_.lineup_different:
        parts.append(f"no two decks share their {format_.game.leader_word}'s {format_.lineup_different}")
    return f"In a lineup, {', and '.join(parts)}." if parts else ""
