"""A card and its facts."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, NamedTuple

from deckcheck.cards.names import name_key

# The fields that mean the same in every game that has them.
SKILLS, TITLE = "text", "title"
# Facts that are no fields. Of a card that a user adds: what its skills do, and the keys that they wrote.
SCRIPT, GIVEN = "script", "given"
Value = int | str
Facts = Mapping[str, Value | Sequence[Value]]


def as_tuple(value: Value | Sequence[Value] | None) -> tuple[Value, ...]:
    if value is None:
        return ()
    return (value,) if isinstance(value, int | str) else tuple(value)


class Printing(NamedTuple):
    """`facts` are the fields that belong to this printing alone, and `ids` what other programs call it."""

    code: str
    facts: Facts
    ids: Mapping[str, str]

    def values(self, field: str) -> tuple[Value, ...]:
        return as_tuple(self.facts.get(field))


@dataclass(frozen=True, eq=False, repr=False)
class Card:
    """One card over all its printings. `id` is what a deck's hash counts, and never changes.

    A card that its list has translated twice is two `Card`s, since stored hashes count both ids. Each is the other's
    twin: they have one `identity`, and each knows the other's printings.
    """

    is_known: ClassVar[bool] = True

    id: str
    name: str
    aliases: tuple[str, ...] = ()
    facts: Facts = field(default_factory=dict)
    printings: tuple[Printing, ...] = ()
    numbers: tuple[str, ...] = ()
    unknown: tuple[str, ...] = ()
    note: str = ""
    maybe_same_as: str = ""
    twin_id: str = ""
    twin_printings: tuple[Printing, ...] = ()

    def __repr__(self) -> str:
        return f"Card({self.name!r})"

    @cached_property
    def identity(self) -> str:
        """The id by which copy limits and bans count it. Twins have the same."""
        return min(self.id, self.twin_id) if self.twin_id else self.id

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.aliases)

    @cached_property
    def codes(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(printing.code for printing in self.printings))

    def name_with_code(self, code: str) -> str:
        """The name as a list has it, with the printing's code if one is given."""
        return f"{self.name} ({code})" if code else self.name

    def values(self, field: str) -> tuple[Value, ...] | None:
        """The field's values: none if the card has no such value, and None if nobody knows it."""
        if field == "name":
            return self.names
        if field == "code":
            return self.codes
        if field in self.facts:
            return as_tuple(self.facts[field])
        if field in self.unknown:
            return None
        printings = self.printings + self.twin_printings
        return tuple(dict.fromkeys(value for printing in printings for value in printing.values(field)))

    def number(self, field: str) -> int:
        """What the card adds to a sum: its value, or 0 for none or a printed X."""
        return next((value for value in self.values(field) or () if isinstance(value, int)), 0)

    def shown(self, field: str) -> str:
        values = self.values(field)
        if values is None:
            return "unknown"
        return "\n".join(self.skills) if field == SKILLS else ", ".join(map(str, values))

    @property
    def skills(self) -> list[str]:
        """The lines of its rules text. A card with several arts may have a text for each, and lines that they share."""
        lines = (line.strip() for text in self.values(SKILLS) or () for line in str(text).split("\n"))
        return list(dict.fromkeys(filter(None, lines)))

    def has(self, field: str, value: str) -> bool:
        return any(name_key(str(held)) == name_key(value) for held in self.values(field) or ())


@dataclass(frozen=True, eq=False, repr=False)
class UnknownCard(Card):
    """Stands in for words that name no card of the catalog. `candidates` are the cards that they fit equally well."""

    is_known: ClassVar[bool] = False

    written_number: str = ""
    candidates: tuple[Card, ...] = ()

    @classmethod
    def called(cls, text: str, number: str = "", candidates: Sequence[Card] = ()) -> UnknownCard:
        return cls(f"?{name_key(text)}", text, written_number=number, candidates=tuple(candidates))

    def values(self, field: str) -> tuple[Value, ...] | None:
        return None
