"""A format's rules as the tuner needs them: no plan may add an error or a warning, or make one worse."""

from __future__ import annotations

from collections.abc import Hashable
from math import inf
from typing import NamedTuple

from deckcheck.cards.card import Card
from deckcheck.deck.deck import Deck
from deckcheck.rules.assembly import Format
from deckcheck.rules.judging import judge
from deckcheck.rules.rule import Fault, Rule


class Slack(NamedTuple):
    """How far a total may fall, as a figure of 0 or less, and how far it may rise."""

    down: float
    up: float


class Limits:
    """Rules are of three sorts here: on one card, on a total, and on variety, which only a check can tell."""

    def __init__(self, deck: Deck, format_: Format, leader: Card | None) -> None:
        self._deck, self._format, self._leader = deck, format_, leader
        rules = [rule for rule in format_.rules if rule.severity != "note" and (leader or not rule.uses_leader)]
        self._on_one_card = [rule for rule in rules if rule.kind == "copies" or (rule.kind, rule.max) == ("count", 0)]
        adding_up = [rule for rule in rules if rule.kind in ("count", "sum") and rule not in self._on_one_card]
        self._totals = [rule for rule in adding_up if not rule.different]
        self._on_variety = [rule for rule in adding_up if rule.different]
        self._held: dict[str, int] = {}
        for entry in deck.entries:
            self._held[entry.card.identity] = self._held.get(entry.card.identity, 0) + entry.copies
        self.slacks = list(map(self._slack, self._totals))
        self._faults = self._faults_of(deck)

    def held(self, card: Card) -> int:
        return self._held.get(card.identity, 0)

    def room_for(self, card: Card) -> float:
        """More copies of this card."""
        about_it = (rule for rule in self._on_one_card if self._match(rule, card) is not False)
        return max(min(((rule.max or 0) - self.held(card) for rule in about_it), default=inf), 0)

    def amounts_of(self, card: Card) -> tuple[int | None, ...]:
        """What a copy adds to each total."""

        def amount(rule: Rule) -> int | None:
            match = self._match(rule, card)
            if not match or not rule.field:
                return match and 1
            return None if card.values(rule.field) is None else card.number(rule.field)

        return tuple(map(amount, self._totals))

    def variety_of(self, card: Card) -> tuple[Hashable, ...]:
        """What the other rules see of a card."""
        views = (
            self._match(rule, card)
            and (card.identity if rule.different in ("name", "code") else card.values(rule.different))
            for rule in self._on_variety
        )
        return *views, card.maybe_same_as

    def allows(self, changed: Deck) -> bool:
        return all(size <= self._faults.get(fault, -1) for fault, size in self._faults_of(changed).items())

    def _match(self, rule: Rule, card: Card) -> bool | None:
        return rule.of.matches(card, self._leader) if rule.of else True

    def _slack(self, rule: Rule) -> Slack:
        place = self._totals.index(rule)
        total = sum(entry.copies * (self.amounts_of(entry.listed)[place] or 0) for entry in self._deck.entries)
        return Slack(
            -inf if rule.min is None else min(rule.min - total, 0),
            inf if rule.max is None else max(rule.max - total, 0),
        )

    def _faults_of(self, deck: Deck) -> dict[Hashable, int]:
        faults: dict[Hashable, int] = {}
        for violation in judge(deck, self._format, self._leader).violations:
            card = violation.entries[0].card.identity if violation.fault is Fault.TOO_MANY_COPIES else ""
            if violation.severity != "note":
                faults[violation.rule.id, violation.fault, card] = abs(
                    (violation.actual or 0) - (violation.allowed or 0)
                )
        return faults
