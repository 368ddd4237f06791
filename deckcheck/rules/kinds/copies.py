"""Copies of each card, over all its printings."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from deckcheck.cards.game import Game
from deckcheck.decklists.deck import Entry
from deckcheck.findings import Finding, plural, quoted
from deckcheck.rules.rule import Contents, Outcome, Rule, copies_in, itemised

BANNED = "banned"


def describe(rule: Rule, game: Game) -> str:
    if rule.id == BANNED:
        return f"Banned: {rule.what}"
    return f"At most {plural(rule.max or 0, 'copy', 'copies')} of each {rule.subject('card')}"


def check(rule: Rule, contents: Contents) -> Outcome:
    allowed = rule.max or 0
    sure, open_ = rule.pick(contents)
    by_card = _by_card(sure)
    findings = [_too_many(rule, entries, allowed) for entries in by_card.values() if copies_in(entries) > allowed]
    findings += _possible_twins(rule, by_card, allowed)
    if open_:
        over = [entries for entries in _by_card(sure + open_).values() if copies_in(entries) > allowed]
        unsure = set(open_)
        findings += rule.undecided(entry for entries in over for entry in entries if entry in unsure)
    return Outcome(findings)


def _by_card(entries: list[Entry]) -> dict[object, list[Entry]]:
    """Two lines with the same unknown name may yet be two different cards, so each stands alone."""
    groups: dict[object, list[Entry]] = {}
    for entry in entries:
        groups.setdefault(entry.reference.card.identity if entry.reference.known else len(groups), []).append(entry)
    return groups


def _too_many(rule: Rule, entries: list[Entry], allowed: int) -> Finding:
    count, name = copies_in(entries), quoted(entries[0].card.name)
    copies = plural(count, "copy", "copies")
    message = f"{name} is banned ({copies})" if rule.id == BANNED else f"{copies} of {name}; at most {allowed}"
    details = itemised(entries) if len(entries) > 1 else ()
    return rule.broken(message, entries, f"Remove {count - allowed}.", actual=count, allowed=allowed, details=details)


def _possible_twins(rule: Rule, by_card: dict[object, list[Entry]], allowed: int) -> Iterator[Finding]:
    for entries in by_card.values():
        twins = by_card.get(entries[0].reference.card.maybe_same_as)
        if twins and (count := copies_in(entries + twins)) > allowed > 0:
            names = f"{quoted(entries[0].card.name)} and {quoted(twins[0].card.name)}"
            message = f"{names} may be one card translated twice, and make {count} copies; at most {allowed}"
            finding = rule.broken(message, entries + twins, actual=count, allowed=allowed)
            yield replace(finding, severity="warning", remedy="That is unverified: compare the printed names.")
