"""Findings as users get them, the project's errors, and the small helpers that word both."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from deckcheck.language import tr, trn

if TYPE_CHECKING:
    from fractions import Fraction

Severity = Literal["error", "unknown", "warning", "note"]
SEVERITIES: tuple[Severity, ...] = ("error", "unknown", "warning", "note")
Verdict = Literal["legal", "illegal", "unverified", "unreadable"]
MAX_NESTING = 32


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
    # A way out that serves the findings after this one too, and so is given once.
    advice: str = ""
    # For each suggestion, its name as the user would write it, and then what tells it from the others.
    choices: tuple[tuple[str, ...], ...] = ()

    @property
    def full_message(self) -> str:
        return " ".join(filter(None, (sentence(self.message), self.remedy, self.advice)))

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
    return "illegal" if "error" in found else "unverified" if "unknown" in found else "legal"


class DeckcheckError(Exception):
    """Input that cannot be used. Every error of the project is one of these."""

    def __init__(self, cause: str, path: object = None, line: int | None = None) -> None:
        self.cause = cause
        self.path = None if path is None else str(path)
        self.line = line
        place = ", ".join(part for part in (self.path, tr("line {number}", number=line) if line else None) if part)
        super().__init__(f"{place}: {cause}" if place else cause)

    def at(self, path: object, line: int | None = None) -> DeckcheckError:
        """The same error, placed in a file unless it already is."""
        return self if self.path else DeckcheckError(self.cause, path, self.line or line)


class QueryError(DeckcheckError):
    """A fault in a filter or a condition, shown with a pointer to its place."""

    def __init__(self, problem: str, query: str, position: int, *, suggests: bool = False) -> None:
        self.problem, self.position, self.suggests = problem, position, suggests
        start = max(0, position - 40)
        shown = " ".join(query[start : start + 56].splitlines()).replace("\t", " ")
        super().__init__(f"{problem}\n  {shown}\n  {' ' * (position - start)}^")


class UnknownFactsError(DeckcheckError):
    """The answer depends on facts that the catalog does not have, or on a line that could not be read."""

    def at(self, path: object, line: int | None = None) -> DeckcheckError:
        return self if self.path else UnknownFactsError(self.cause, path, self.line or line)


class RefusedEditError(DeckcheckError):
    """An edit that the deck or its rules do not allow."""


def plural(count: int, noun: str, nouns: str = "") -> str:
    return f"{count} {noun if count == 1 else nouns or noun + 's'}"


def percent(chance: float | Fraction) -> str:
    """Rounding never turns a small chance into none, nor a large one into certainty."""
    text = f"{float(chance):.2%}"
    return "<0.01%" if text == "0.00%" and chance > 0 else ">99.99%" if text == "100.00%" and chance < 1 else text


def card_count(count: int) -> str:
    return trn("{count} card", "{count} cards", count)


def sentence(text: str) -> str:
    return text if text.endswith((".", "?", "^", "。", "？")) else tr("{text}.", text=text)


def quoted(text: str) -> str:
    shown = text if len(text) <= 100 else f"{text[:97]}..."
    return tr('"{text}"', text=shown)


def labelled(label: str, text: object) -> str:
    return tr("{label}: {text}", label=label, text=text)


def listing(words: Iterable[str], last: Literal["and", "or"] = "and", most: int = 12) -> str:
    """`a, b and c`, or with `last="or"`; a long list is cut and says so."""
    items = list(words)
    if len(items) > most:
        items = [*items[:most], trn("{count} more", "{count} more", len(items) - most)]
    if len(items) < 2:
        return "".join(items)
    parts = {"first": tr(", ").join(items[:-1]), "last": items[-1]}
    return tr("{first} or {last}", **parts) if last == "or" else tr("{first} and {last}", **parts)


def did_you_mean(suggestions: Sequence[str]) -> str:
    return " " + tr("Did you mean {names}?", names=listing(map(quoted, suggestions), "or")) if suggestions else ""


def closest(word: str, choices: Iterable[str]) -> str | None:
    from rapidfuzz import fuzz, process
    from rapidfuzz.distance import OSA

    options = sorted(set(choices))
    word = word[:100]
    best = process.extractOne(word, options, scorer=OSA.normalized_similarity, processor=str.lower, score_cutoff=0.6)
    best = best or process.extractOne(word, options, scorer=fuzz.WRatio, processor=str.lower, score_cutoff=88)
    return best[0] if best else None


def closest_hint(word: str, choices: Iterable[str]) -> str:
    """A sentence with the choice closest to `word`, or else with the choices when they are few."""
    options = sorted(set(choices))
    if best := closest(word, options):
        return did_you_mean([best])
    return f" Choose from {listing(options, 'or', most=20)}." if 0 < len(options) <= 20 else ""
