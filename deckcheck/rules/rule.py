"""A rule, the deck as rules see it, and what a rule finds: a code with its figures and cards."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from deckcheck.cards.card import Card
from deckcheck.cards.query.filters import Filter, FilterResult
from deckcheck.deck.deck import Entry
from deckcheck.findings import Severity

if TYPE_CHECKING:
    from deckcheck.rules.kinds.base import RuleKind


class Fault(Enum):
    TOO_FEW = auto()
    TOO_FEW_AT_BEST = auto()
    TOO_MANY = auto()
    TOO_MANY_COPIES = auto()
    MAYBE_ONE_CARD = auto()
    SUM_TOO_LOW = auto()
    SUM_TOO_HIGH = auto()
    UNKNOWN_VALUES = auto()
    UNKNOWN_PRINTING = auto()
    NO_LEADER = auto()
    SEVERAL_LEADERS = auto()
    CANNOT_LEAD = auto()
    NONE_CAN_LEAD = auto()
    MAY_BE_BARRED = auto()
    OTHER_LEADER = auto()
    LEADER_ABSENT = auto()
    SKIPPED = auto()
    DEPENDS_ON_LEADER = auto()


class Violation(NamedTuple):
    """`entries` are those to blame, and `cards` any others that the code speaks of, such as a way out."""

    fault: Fault
    rule: Rule
    severity: Severity
    entries: tuple[Entry, ...] = ()
    actual: int | None = None
    allowed: int | None = None
    cards: tuple[Card, ...] = ()


class DeckContents(NamedTuple):
    """`entries` are the certain ones. If the deck `may_hold_more`, it may hold any number of any cards."""

    entries: Sequence[Entry]
    may_hold_more: bool
    leader: Card | None


class RuleResult(NamedTuple):
    """`actual` is what the rule measured, where that is one certain figure."""

    violations: list[Violation]
    actual: int | None = None


class Rule(NamedTuple):
    """`of` picks the cards that the rule is about; for a leader rule, those allowed. `what` says it in words."""

    id: str
    kind: RuleKind
    of: Filter | None = None
    min: int | None = None
    max: int | None = None
    field: str = ""
    different: str = ""
    different_has_many: bool = False
    severity: Severity = "error"
    what: str = ""
    advice: str = ""

    @property
    def uses_leader(self) -> bool:
        return bool(self.of and self.of.uses_leader)

    def is_about(self, card: Card, leader: Card | None = None) -> FilterResult:
        return self.of.matches(card, leader) if self.of else True

    def view_of(self, card: Card, leader: Card | None) -> Hashable:
        """All that the rule can tell of a card. Cards of equal views, held as often, do the same for it."""
        match = self.is_about(card, leader)
        return match is not False and (match, self.kind.facts_seen(self, card), card.maybe_same_as)

    def may_break(self, least: float, most: float) -> bool:
        """Whether a figure somewhere in this range is out of bounds."""
        return (self.max is not None and most > self.max) or (self.min is not None and least < self.min)

    def pick(self, contents: DeckContents) -> tuple[Sequence[Entry], Sequence[Entry]]:
        """The entries that the rule is about for certain, and those that it may be about."""
        if not self.of:
            return contents.entries, ()
        matches = self.of.matches_each([entry.listed for entry in contents.entries], contents.leader)
        if all(matches):
            return contents.entries, ()
        pairs = list(zip(contents.entries, matches, strict=True))
        return [entry for entry, match in pairs if match], [entry for entry, match in pairs if match is None]

    def broken(
        self,
        fault: Fault,
        entries: Iterable[Entry] = (),
        actual: int | None = None,
        allowed: int | None = None,
        cards: Iterable[Card] = (),
    ) -> Violation:
        return Violation(fault, self, self.severity, tuple(entries), actual, allowed, tuple(cards))

    def undecided(self, entries: Iterable[Entry], fault: Fault = Fault.UNKNOWN_VALUES) -> list[Violation]:
        """For known cards that lack the facts that the rule needs. Unknown cards are reported anyway."""
        known = tuple(entry for entry in entries if entry.card.is_known)
        return [Violation(fault, self, "unknown", known)] if known and self.severity == "error" else []


def in_doubt(violation: Violation) -> Violation:
    return violation._replace(severity="unknown") if violation.severity == "error" else violation
