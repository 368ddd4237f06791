"""Findings as users get them, and the verdict that they add up to."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from deckcheck.phrases import sentence, sentences

Severity = Literal["error", "unknown", "warning", "note"]
SEVERITIES: tuple[Severity, ...] = ("error", "unknown", "warning", "note")
Verdict = Literal["legal", "illegal", "unverified", "unreadable"]
_WORST_FIRST: tuple[Verdict, ...] = ("unreadable", "illegal", "unverified", "legal")


@dataclass(frozen=True)
class Finding:
    """One thing to say about a deck. An `error` makes it illegal, an `unknown` unverified."""

    rule: str
    severity: Severity
    message: str
    cards: tuple[str, ...] = ()
    lines: tuple[int, ...] = ()
    actual: int | None = None
    allowed: int | None = None
    suggestions: tuple[str, ...] = ()
    remedy: str = ""
    details: tuple[str, ...] = ()
    # What an event's player is asked instead, where the remedy is one for the organiser.
    request: str = ""
    # A way out that serves the findings after this one too, and so is given once.
    advice: str = ""
    # For each suggestion, its name as the user would write it, and then what tells it from the others.
    choices: tuple[tuple[str, ...], ...] = ()

    @property
    def full_message(self) -> str:
        return sentences(sentence(self.message), self.remedy, self.advice)

    @property
    def is_shortfall(self) -> bool:
        """Whether it only says that the deck has too little of something, as any unfinished deck has."""
        return (self.actual or 0) < (self.allowed or 0)

    def to_json(self) -> dict[str, object]:
        return {
            "rule": self.rule,
            "severity": self.severity,
            "message": self.full_message,
            "cards": list(self.cards),
            "lines": list(self.lines),
            "actual": self.actual,
            "allowed": self.allowed,
            "suggestions": list(self.suggestions),
        }


def verdict_of(severities: Iterable[Severity]) -> Verdict:
    found = set(severities)
    if "error" in found:
        return "illegal"
    return "unverified" if "unknown" in found else "legal"


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    """The gravest of the verdicts. With none at all, nothing was read."""
    found = set(verdicts)
    return next((verdict for verdict in _WORST_FIRST if verdict in found), "unreadable")
