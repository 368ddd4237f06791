"""A rule, its kind, the deck as rules see it, and what a rule finds: a code with its figures and cards."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from enum import Enum, auto
from typing import ClassVar, NamedTuple

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.query.filters import Filter, FilterResult
from deckcheck.deck.deck import Entry
from deckcheck.findings import Severity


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
        """All that the rule can tell of a card. Cards with equal views, held as often, do the same for it."""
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

    def undecided_for(self, entries: Iterable[Entry], fault: Fault = Fault.UNKNOWN_VALUES) -> list[Violation]:
        """A violation of unknown severity for the known cards that lack a fact; unknown cards are reported anyway."""
        known = tuple(entry for entry in entries if entry.card.is_known)
        return [Violation(fault, self, "unknown", known)] if known and self.severity == "error" else []


def in_doubt(violation: Violation) -> Violation:
    return violation._replace(severity="unknown") if violation.severity == "error" else violation


class Contradiction(NamedTuple):
    """Rules that no deck can keep together."""

    cause: str
    rules: Sequence[Rule]


class RuleKind(ABC):
    """What a kind of rule says of itself, so that nothing else needs to know the kinds by name.

    `needs` lists groups of `keys`, and a rule must have one of each. Only `check` and `statement` must be written.
    The other answers are safe for any rule; better ones let the tuner and the builder skip more cards.
    """

    name: ClassVar[str]
    keys: ClassVar[tuple[str, ...]]
    needs: ClassVar[tuple[tuple[str, ...], ...]] = ()

    @abstractmethod
    def check(self, rule: Rule, contents: DeckContents) -> RuleResult: ...

    @abstractmethod
    def statement(self, rule: Rule) -> str:
        """The rule as a sentence with gaps, which `checking.wording.formats` fills."""

    def contradiction(self, rule: Rule, binding: Sequence[Rule], catalog: Catalog) -> Contradiction | None:
        """How the rule contradicts the `binding` ones, whose breach is an error. None if it does not."""
        return None

    def copy_limit(self, rule: Rule) -> int | None:
        """The most copies of each card that the rule is about, if that is all that it asks."""
        return None

    def bars(self, rule: Rule, card: Card) -> bool:
        """Whether no deck may hold the card."""
        return self.copy_limit(rule) == 0 and bool(rule.is_about(card))

    def fewest_cards(self, rule: Rule) -> int:
        """The fewest cards, of those that the rule is about, that a deck must hold."""
        return 0

    def facts_seen(self, rule: Rule, card: Card) -> Hashable:
        """All that matters to the rule of a card that it is about."""
        return card.identity

    def is_total(self, rule: Rule) -> bool:
        """Whether the rule's `min` and `max` bound a figure to which each copy adds its `amount`."""
        return False

    def amount(self, rule: Rule, card: Card) -> int | None:
        """What a copy of a card that the rule is about adds to the total. None if that is unknown."""
        return None
