"""A card and its facts."""

from __future__ import annotations

from functools import cached_property
from typing import Any

from deckcheck.cards.names import key

Value = int | str
CardData = dict[str, Any]


def as_tuple(value: Any) -> tuple[Value, ...]:
    return () if value is None else tuple(value) if isinstance(value, list | tuple) else (value,)


class Card:
    """One card over all its printings. `id` is what a deck's hash counts, and never changes."""

    is_known = True

    def __init__(self, data: CardData) -> None:
        self.data = data
        self.id: str = data["id"]
        self.name: str = data["name"]

    def __repr__(self) -> str:
        return f"Card({self.name!r})"

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.data.get("aliases", ()))

    @property
    def printings(self) -> list[dict[str, Any]]:
        """Each has a `code`, the fields that belong to a printing, and `ids` in other programs."""
        return self.data.get("printings") or []

    @cached_property
    def codes(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(printing["code"] for printing in self.printings))

    def values(self, field: str) -> tuple[Value, ...] | None:
        """Empty when the card has no such value; None when nobody knows it."""
        if field == "name":
            return self.names
        if field == "code":
            return self.codes
        if field in self.data:
            return as_tuple(self.data[field])
        if field in self.data.get("unknown", ()):
            return None
        return tuple(dict.fromkeys(value for printing in self.printings for value in as_tuple(printing.get(field))))

    def number(self, field: str) -> int:
        """What the card adds to a sum: its value, or 0 for none or a printed X."""
        return next((value for value in self.values(field) or () if isinstance(value, int)), 0)

    def shown(self, field: str) -> str:
        values = self.values(field)
        return "unknown" if values is None else ("\n" if field == "text" else ", ").join(map(str, values))

    def has(self, field: str, value: str) -> bool:
        return any(key(str(own)) == key(value) for own in self.values(field) or ())


class UnknownCard(Card):
    """Stands in for a line that the catalog cannot place. Nothing is known of it but the number written, if any."""

    is_known = False

    def __init__(self, text: str, number: str = "") -> None:
        super().__init__({"id": f"?{key(text)}", "name": text})
        self.written_number = number

    def values(self, field: str) -> tuple[Value, ...] | None:
        return None
