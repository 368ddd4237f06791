"""One way to read a line of any type of file, and a line with the readings that it was left with."""

from __future__ import annotations

from typing import Literal, NamedTuple

from deckcheck.cards.card import Card, UnknownCard, Value
from deckcheck.deck.deck import Role
from deckcheck.deck.references import Reference

# A "frame" is text round the list. A "count" and a "repeat" are lines of their own that belong to a card beside them.
# A "statement" says which of the list's cards leads.
LineKind = Literal[
    "blank", "separator", "comment", "title", "name", "note", "game", "format", "goal", "frame", "heading", "total",
    "cards", "count", "repeat", "statement", "unread",
]  # fmt: skip
# Where the cards from a line onwards belong.
Zone = Literal["deck", "aside"]
# What a heading or a label is about. "inside" says that a part is in the deck. "own" words are the player's.
# An unread line may be about the "format", name a card that changes the
# "rules", or lie past the "limit" on unclear lines.
Subject = Literal["", "deck", "inside", "kind", "other", "leader", "aside", "own", "format", "rules", "limit"]
# Where a count stands, and how: `4 X`, `X x4`, `X 4`, `X (4)`, `X: 4`, or on another line.
CountStyle = Literal["", "before", "after", "after, bare", "bracket", "colon", "elsewhere"]
# The start and the end of some characters of a line.
CharRange = tuple[int, int]

# The name of what decided a line that could be read in one way only.
AS_WRITTEN = "as-written"


class Trait(NamedTuple):
    """A fact that words ask of a card: `1c`, `Boosters`, `赤`."""

    field: str
    value: Value

    def holds_of(self, card: Card) -> bool:
        return card.has(self.field, str(self.value))


def has_traits(card: Card, traits: tuple[Trait, ...]) -> bool:
    return all(trait.holds_of(card) for trait in traits)


class Item(NamedTuple):
    """One card of a line. The ranges, in the raw line, are of all of it, its name, its count's digits and its mark.

    The `remark` is what stands beside it unexplained. It `is_bare` if nothing at all stands beside its name and count.
    """

    reference: Reference
    copies: int = 1
    count_style: CountStyle = ""
    role: Role = ""
    is_aside: bool = False
    is_certain: bool = True
    at: CharRange = (0, 0)
    name_at: CharRange = (0, 0)
    count_at: CharRange | None = None
    mark_at: CharRange | None = None
    remark: str = ""
    is_bare: bool = True

    @property
    def names_a_card(self) -> bool:
        """By its name, its code, or words that fit some cards."""
        card = self.reference.card
        return not isinstance(card, UnknownCard) or bool(card.written_number or card.candidates)


class StatedTotal(NamedTuple):
    """A total or a subtotal, and where its digits stand."""

    cards: int
    at: CharRange
    may_leave_out_leader: bool = False


class Reading(NamedTuple):
    """`text` is a setting's value, or else the words to quote. A `fault` is raised if this reading is chosen.

    The `remark` holds the unexplained words of a heading, a label or a total. A line `mentions` the cards that it
    speaks of without listing them: if it is not understood, it may take them back.
    """

    kind: LineKind
    text: str = ""
    items: tuple[Item, ...] = ()
    zone: Zone | None = None
    subject: Subject = ""
    traits: tuple[Trait, ...] = ()
    stated: StatedTotal | None = None
    comment: str = ""
    label: str = ""
    fault: str = ""
    remark: str = ""
    mentions: tuple[Card, ...] = ()

    @property
    def copies(self) -> int:
        """The copies that the line gives the deck or its section."""
        return sum([item.copies for item in self.items if not item.is_aside])

    @property
    def is_open(self) -> bool:
        """Whether it leaves unknown which cards the line holds, or how many."""
        return self.kind == "unread" or not all(item.is_certain and item.reference.card.is_known for item in self.items)

    def with_items(self, **changes: object) -> Reading:
        return self._replace(items=tuple(item._replace(**changes) for item in self.items))  # type: ignore[arg-type]


class ReadLine(NamedTuple):
    """The first of `readings` is the plain one, and any others are its rivals. `rule` names what decided.

    `remote` readings take what was not understood to mean something, and cast doubt on ILLEGAL. `remarks` are words
    that may take cards out or change their count, and so cast doubt on LEGAL too.
    """

    number: int
    readings: tuple[Reading, ...]
    rule: str = ""
    raw: str = ""
    remote: tuple[Reading, ...] = ()
    remarks: tuple[str, ...] = ()

    @property
    def reading(self) -> Reading:
        return self.readings[0]

    @property
    def ways_to_set_aside(self) -> tuple[Reading, ...]:
        """The remote readings that put its cards, or those below it, out of the deck."""
        return tuple(way for way in self.remote if way.zone == "aside" or way.copies < self.reading.copies)

    def decided(self, rule: str, *readings: Reading) -> ReadLine:
        return self._replace(readings=tuple(dict.fromkeys(readings)), rule=rule)
