"""A rule, and the deck as rules see it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from deckcheck.cards.card import Card
from deckcheck.cards.filters import Filter
from deckcheck.decklists.deck import Entry
from deckcheck.findings import Finding, Severity


class Contents(NamedTuple):
    """`spare` is how many more cards the lines in doubt may hold."""

    entries: list[Entry]
    spare: int
    leader: Card | None


class Outcome(NamedTuple):
    """`actual` is what the rule measured, where that is one certain figure."""

    findings: list[Finding]
    actual: int | None = None


@dataclass(frozen=True)
class Rule:
    """`of` picks the cards that the rule is about; for a leader rule, those allowed. `what` says it in words."""

    id: str
    kind: str
    of: Filter | None = None
    min: int | None = None
    max: int | None = None
    field: str = ""
    different: str = ""
    severity: Severity = "error"
    what: str = ""
    advice: str = ""

    @property
    def uses_leader(self) -> bool:
        return bool(self.of and self.of.uses_leader)

    def subject(self, noun: str) -> str:
        return self.what or (f"{noun} where {self.of.describe()}" if self.of else noun)

    @property
    def bounds(self) -> str:
        if self.min == self.max:
            return f"exactly {self.min}"
        if self.min is not None and self.max is not None:
            return f"{self.min} to {self.max}"
        return f"at least {self.min}" if self.max is None else f"at most {self.max}"

    def may_break(self, least: float, most: float) -> bool:
        """Whether a figure somewhere in this range is out of bounds."""
        return (self.max is not None and most > self.max) or (self.min is not None and least < self.min)

    def pick(self, contents: Contents) -> tuple[list[Entry], list[Entry]]:
        """The entries that the rule is about for certain, and those that it may be about."""
        if not self.of:
            return contents.entries, []
        sure, open_ = [], []
        matches, leader = self.of.matches, contents.leader
        for entry in contents.entries:
            match = matches(entry.reference.listed, leader)
            if match:
                sure.append(entry)
            elif match is None:
                open_.append(entry)
        return sure, open_

    def broken(self, message: str, entries: Iterable[Entry] = (), remedy: str = "", **figures: Any) -> Finding:
        cards, lines = cards_and_lines(entries)
        return Finding(self.id, self.severity, message, cards, lines, remedy=self.advice or remedy, **figures)

    def undecided(self, entries: Iterable[Entry]) -> list[Finding]:
        """The finding when known cards lack the facts that the rule needs. Unknown cards are reported anyway."""
        cards, lines = cards_and_lines(entry for entry in entries if entry.reference.known)
        if not cards or self.severity != "error":
            return []
        message = f"this rule depends on unknown values of {', '.join(cards)}"
        remedy = "Supply them as data: `deckcheck catalog list` shows where."
        return [Finding(self.id, "unknown", message, cards, lines, remedy=remedy)]


def cards_and_lines(entries: Iterable[Entry]) -> tuple[tuple[str, ...], tuple[int, ...]]:
    listed = list(entries)
    return tuple(dict.fromkeys(entry.card.name for entry in listed)), tuple(sorted({e.line for e in listed if e.line}))


def copies_in(entries: Iterable[Entry]) -> int:
    return sum(entry.copies for entry in entries)


def itemised(entries: Iterable[Entry]) -> tuple[str, ...]:
    return tuple(f"line {entry.line}: {entry.copies} {entry.reference.spelling}" for entry in entries)
