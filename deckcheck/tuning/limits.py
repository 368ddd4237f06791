"""A format's rules as the tuner needs them: no plan may add an error or a warning, or make one worse."""

from __future__ import annotations

from collections.abc import Hashable
from math import inf
from typing import NamedTuple

from deckcheck.cards.card import Card
from deckcheck.deck.deck import Deck
from deckcheck.rules.format import Format
from deckcheck.rules.judge_deck import judge
from deckcheck.rules.kinds.leader import LEADER
from deckcheck.rules.rule import Rule, Violation
from deckcheck.rules.worsening import Baseline


class Slack(NamedTuple):
    """How far a total may fall, as a figure of 0 or less, and how far it may rise."""

    down: float
    up: float


class Limits:
    """Rules are of three sorts here: on one card, on a total, and on variety, which only a check can tell."""

    def __init__(self, deck: Deck, format_: Format, leader: Card | None) -> None:
        self._deck, self._format, self._leader = deck, format_, leader
        self._on_one_card: list[tuple[Rule, int]] = []
        self._totals: list[Rule] = []
        self._on_variety: list[Rule] = []
        for rule in format_.rules:
            if rule.severity != "note" and rule.kind is not LEADER and (leader or not rule.uses_leader):
                self._classify(rule)
        self._held: dict[str, int] = {}
        for entry in deck.entries:
            self._held[entry.card.identity] = self._held.get(entry.card.identity, 0) + entry.copies
        self.slacks = [self._slack(rule) for rule in self._totals]
        self._baseline = Baseline(self._violations_of(deck))

    def _classify(self, rule: Rule) -> None:
        if (limit := rule.kind.copy_limit(rule)) is not None:
            self._on_one_card.append((rule, limit))
        elif rule.kind.is_total(rule):
            self._totals.append(rule)
        else:
            self._on_variety.append(rule)

    def held(self, card: Card) -> int:
        return self._held.get(card.identity, 0)

    def room_for(self, card: Card) -> float:
        """How many more copies of the card the deck may hold."""
        limits = (limit for rule, limit in self._on_one_card if rule.is_about(card, self._leader) is not False)
        return max(min(limits, default=inf) - self.held(card), 0)

    def amounts_of(self, card: Card) -> tuple[int | None, ...]:
        """What a copy adds to each total."""
        return tuple(self._amount(rule, card) for rule in self._totals)

    def variety_of(self, card: Card) -> tuple[Hashable, ...]:
        """What the other rules see of a card."""
        return *(rule.view_of(card, self._leader) for rule in self._on_variety), card.maybe_same_as

    def allows(self, changed: Deck) -> bool:
        return not self._baseline.worsened_by(self._violations_of(changed))

    def _violations_of(self, deck: Deck) -> list[Violation]:
        violations = judge(deck, self._format, self._leader).violations
        return [violation for violation in violations if violation.severity != "note"]

    def _amount(self, rule: Rule, card: Card) -> int | None:
        return rule.is_about(card, self._leader) and rule.kind.amount(rule, card)

    def _slack(self, rule: Rule) -> Slack:
        total = sum(entry.copies * (self._amount(rule, entry.listed) or 0) for entry in self._deck.entries)
        return Slack(
            -inf if rule.min is None else min(rule.min - total, 0),
            inf if rule.max is None else max(rule.max - total, 0),
        )
