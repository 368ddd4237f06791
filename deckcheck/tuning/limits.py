"""A format's rules as the tuner needs them: no plan may add an error or a warning, or make one worse."""

from __future__ import annotations

from collections.abc import Hashable
from math import inf
from typing import NamedTuple

from deckcheck.cards.card import Card
from deckcheck.deck.deck import Deck
from deckcheck.rules.assembly import Format
from deckcheck.rules.judging import judge
from deckcheck.rules.kinds.base import TotalKind
from deckcheck.rules.kinds.leader import LEADER
from deckcheck.rules.rule import Fault, Rule


class Slack(NamedTuple):
    """How far a total may fall, as a figure of 0 or less, and how far it may rise."""

    down: float
    up: float


class Limits:
    """Rules are of three sorts here: on one card, on a total, and on variety, which only a check can tell."""

    def __init__(self, deck: Deck, format_: Format, leader: Card | None) -> None:
        self._deck, self._format, self._leader = deck, format_, leader
        self._on_one_card: list[tuple[Rule, int]] = []
        self._totals: list[tuple[Rule, TotalKind]] = []
        self._on_variety: list[Rule] = []
        for rule in format_.rules:
            if rule.severity != "note" and rule.kind is not LEADER and (leader or not rule.uses_leader):
                self._sort(rule)
        self._held: dict[str, int] = {}
        for entry in deck.entries:
            self._held[entry.card.identity] = self._held.get(entry.card.identity, 0) + entry.copies
        self.slacks = [self._slack(rule, kind) for rule, kind in self._totals]
        self._faults = self._faults_of(deck)

    def _sort(self, rule: Rule) -> None:
        if (limit := rule.kind.copy_limit(rule)) is not None:
            self._on_one_card.append((rule, limit))
        elif kind := rule.kind.as_total(rule):
            self._totals.append((rule, kind))
        else:
            self._on_variety.append(rule)

    def held(self, card: Card) -> int:
        return self._held.get(card.identity, 0)

    def room_for(self, card: Card) -> float:
        """More copies of this card."""
        limits = (limit for rule, limit in self._on_one_card if rule.is_about(card, self._leader) is not False)
        return max(min(limits, default=inf) - self.held(card), 0)

    def amounts_of(self, card: Card) -> tuple[int | None, ...]:
        """What a copy adds to each total."""
        return tuple(self._amount(rule, kind, card) for rule, kind in self._totals)

    def variety_of(self, card: Card) -> tuple[Hashable, ...]:
        """What the other rules see of a card."""
        return *(rule.view_of(card, self._leader) for rule in self._on_variety), card.maybe_same_as

    def allows(self, changed: Deck) -> bool:
        return all(size <= self._faults.get(fault, -1) for fault, size in self._faults_of(changed).items())

    def _amount(self, rule: Rule, kind: TotalKind, card: Card) -> int | None:
        return rule.is_about(card, self._leader) and kind.amount(rule, card)

    def _slack(self, rule: Rule, kind: TotalKind) -> Slack:
        total = sum(entry.copies * (self._amount(rule, kind, entry.listed) or 0) for entry in self._deck.entries)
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
