"""Exactly one card leads, and it passes all the leader rules together."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from deckcheck.cards.card import Card
from deckcheck.cards.filters import Match
from deckcheck.cards.game import Game
from deckcheck.decklists.deck import Deck, Entry
from deckcheck.findings import Finding, listing, quoted
from deckcheck.rules.leaders import candidates, leading_entries
from deckcheck.rules.rule import Rule, cards_and_lines, copies_in

_ANY_CARD = Rule("leader", "leader")


class Leadership(NamedTuple):
    """`leader` is the card that the list makes its leader. `possible` holds each card that might be."""

    findings: list[Finding]
    leader: Card | None
    possible: list[Card]


def describe(rule: Rule, game: Game) -> str:
    return f"Exactly one {game.leader_word}, which must be {rule.subject('a card')}"


def check(rules: list[Rule], deck: Deck, chosen: Card | None, spare: int) -> Leadership:
    """`chosen` is the leader that the user names from outside the file."""
    leading = leading_entries(deck)
    main_rule = next((rule for rule in rules if rule.severity == "error"), rules[0] if rules else _ANY_CARD)
    is_open = bool(spare) or not all(entry.reference.known for entry in deck.entries)
    findings = []
    if chosen:
        findings = _check_chosen(deck, chosen, leading, is_open)
        leading = leading or [entry._replace(copies=1) for entry in deck.entries if entry.card.id == chosen.id][:1]
    if copies_in(leading) > 1:
        cards = list({entry.card.id: entry.card for entry in leading}.values())
        findings += [_several(main_rule, deck, leading)] if rules else []
        return Leadership(findings, None, cards)
    if leading:
        findings += [finding for rule in rules for finding in _check_one(rule, deck, leading[0])]
        return Leadership(findings, leading[0].card, [leading[0].card])
    if not deck.game.leader_is_implied:
        unmarked = _check_unmarked(rules, deck, is_open)
        return unmarked._replace(findings=findings + unmarked.findings)
    if rules and not is_open:
        findings.append(_none(main_rule, deck))
    return Leadership(findings, None, [])


def _allows(rule: Rule, entry: Entry) -> Match:
    return rule.of.matches(entry.reference.listed, entry.card) if rule.of else True


def _check_chosen(deck: Deck, chosen: Card, leading: list[Entry], is_open: bool) -> list[Finding]:
    word, name = deck.game.leader_word, quoted(chosen.name)
    if others := [entry for entry in leading if entry.card.id != chosen.id]:
        message = f"the list's {word} is {quoted(others[0].card.name)}, not {name}"
        is_sure = others[0].reference.known and chosen.is_known
    elif chosen.id not in deck.cards():
        message, is_sure = f"{name} is to be the {word}, but is not in the deck", not is_open
    else:
        return []
    cards, lines = cards_and_lines(others)
    remedy = "Correct the list, or --leader."
    return [Finding("leader", "error" if is_sure else "unknown", message, (*cards, chosen.name), lines, remedy=remedy)]


def _none(rule: Rule, deck: Deck) -> Finding:
    word = deck.game.leader_word
    return rule.broken(f"no {word}; exactly 1", (), f"Add a {word}.", actual=0, allowed=1)


def _several(rule: Rule, deck: Deck, leading: list[Entry]) -> Finding:
    count, names = copies_in(leading), listing(map(quoted, cards_and_lines(leading)[0]))
    message = f"{count} cards lead ({names}); exactly 1 {deck.game.leader_word}"
    finding = rule.broken(message, leading, "Keep one.", actual=count, allowed=1)
    # An unknown name after `MC:` and the one marked ★ may be the same card.
    may_be_one = not deck.game.leader_is_implied and sum(entry.reference.known for entry in leading) < 2
    return replace(finding, severity="unknown") if may_be_one and finding.severity == "error" else finding


def _check_one(rule: Rule, deck: Deck, entry: Entry) -> list[Finding]:
    allowed = _allows(rule, entry)
    if allowed is None:
        return rule.undecided([entry])
    if allowed:
        return []
    word = deck.game.leader_word
    message = f"{quoted(entry.card.name)} cannot be the {word}, which must be {rule.subject('a card')}"
    others = cards_and_lines(other for other in deck.entries if other.reference.known and _allows(rule, other))[0]
    remedy = f"Choose another {word}" + (f", such as {quoted(others[0])}." if others else ".")
    return [rule.broken(message, [entry], remedy, suggestions=others)]


def _check_unmarked(rules: list[Rule], deck: Deck, is_open: bool) -> Leadership:
    word = deck.game.leader_word
    natural = [entry for entry in candidates(deck) if entry.reference.known]
    pool = [entry for entry in deck.entries if entry.reference.known]
    findings = []
    for rule in sorted(rules, key=lambda rule: rule.severity != "error"):
        passing = [entry for entry in pool if _allows(rule, entry) is not False]
        failing = set(pool).difference(passing)
        barred = [entry for entry in natural if entry in failing]
        if not passing:
            message = f"no card of the deck can be the {word}, which must be {rule.subject('a card')}"
            findings += [] if is_open or not pool else [rule.broken(message, barred, "Add one.")]
        elif barred:
            names = listing(map(quoted, cards_and_lines(barred)[0]))
            finding = rule.broken(f"no {word} is marked, and the format bars {names} from leading", barred)
            severity = "unknown" if rule.severity == "error" else rule.severity
            findings.append(replace(finding, severity=severity, remedy="Mark it with `MC:` or ★, or pass --leader."))
        elif not any(_allows(rule, entry) for entry in passing):
            findings += rule.undecided(passing)
        if rule.severity == "error":
            pool = passing
    if rules and not deck.entries and not is_open:
        findings.append(_none(rules[0], deck))
    if not pool:
        findings = [finding for finding in findings if finding.severity != "unknown"]
    possible = pool if rules else natural
    return Leadership(findings, None, list({entry.card.id: entry.card for entry in possible}.values()))
