"""One of several cards that are added to a deck at once."""

from __future__ import annotations

from typing import NamedTuple

from deckcheck.deck.references import Reference
from deckcheck.decklists.reading import Item, ReadLine


class Addition(NamedTuple):
    """`held` is where the deck has that printing already."""

    reference: Reference
    copies: int
    held: tuple[ReadLine, Item] | None
