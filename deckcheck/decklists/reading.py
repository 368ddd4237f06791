"""One way to read a line of any type of file, and a line with the readings that it was left with."""

from __future__ import annotations

from typing import Literal, NamedTuple

from deckcheck.cards.card import Value
from deckcheck.deck.deck import Role
from deckcheck.deck.references import Reference

LineKind = Literal[
    "blank", "separator", "comment", "title", "name", "note", "game", "format", "goal", "frame", "heading", "total",
    "cards", "unread",
]  # fmt: skip
# Where the cards from a line onwards belong. After a line that might be any heading, that is "unsure".
Zone = Literal["deck", "aside", "unsure"]
# What a heading or a label is about. "inside" says that a part is in the deck.
# "own" words are the player's; "mixed" ones hold a word that lists use, too.
Subject = Literal["", "deck", "inside", "kind", "other", "leader", "aside", "own", "mixed", "format"]
# Where a count stands, and how: `4 X`, `X x4`, `X 4`, `X (4)`, `X: 4`.
CountStyle = Literal["", "before", "after", "after, bare", "bracket", "colon"]


# The start and the end of some characters of a line.
CharRange = tuple[int, int]


# The rules that decide a line which needs no weighing.
AS_WRITTEN, NAMED_CARDS = "as-written", "named-cards"


class Trait(NamedTuple):
    """A fact that words ask of a card: `1c`, `Boosters`, `赤`."""

    field: str
    value: Value


class Item(NamedTuple):
    """One card of a line. The ranges, in the raw line, are of all of it, its name, its count's digits and its mark."""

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


class StatedTotal(NamedTuple):
    """A total or a subtotal, and where its digits stand."""

    cards: int
    at: CharRange


class Reading(NamedTuple):
    """`text` is a setting's value, or else the words to quote. A `fault` is raised if this reading is chosen."""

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

    @property
    def copies(self) -> int:
        """The copies that the line gives the deck or its section."""
        return sum([item.copies for item in self.items if not item.is_aside])

    def with_items(self, **changes: object) -> Reading:
        return self._replace(items=tuple(item._replace(**changes) for item in self.items))  # type: ignore[arg-type]


class ReadLine(NamedTuple):
    """The first of `readings` is the one taken; any others lost narrowly. `rule` names what decided."""

    number: int
    readings: tuple[Reading, ...]
    rule: str = ""
    raw: str = ""

    @property
    def reading(self) -> Reading:
        return self.readings[0]

    def decided(self, rule: str, *readings: Reading) -> ReadLine:
        return ReadLine(self.number, readings, rule, self.raw)
