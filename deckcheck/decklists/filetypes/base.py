"""What every file type provides, and what their writers share."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

from deckcheck.decklists.deck import Deck
from deckcheck.decklists.references import Reference
from deckcheck.findings import DeckcheckError


class NotADeckError(DeckcheckError):
    """A file in which no deck was found."""


class OtherKindOfFileError(NotADeckError):
    """A file that is plainly something else, such as a format or a report."""


class Reader:
    """Reads in two steps, because the cards can be placed only once the game is known."""

    game = ""
    game_line: int | None = None

    def __init__(self, text: str, path: str) -> None:
        self.path = path

    def samples(self) -> Iterable[str]:
        """Texts that may name cards, for telling the game when the file does not."""
        return ()

    def fill(self, deck: Deck) -> None:
        raise NotImplementedError


class FileType(NamedTuple):
    name: str
    extensions: tuple[str, ...]
    reader: type[Reader]
    write: Callable[[Deck], str]
    recognises: Callable[[str], bool]


def rows_to_write(deck: Deck) -> tuple[Reference | None, list[tuple[int, Reference]]]:
    """The marked leader, and the other cards in their order with repeated lines added up."""
    leader = next((entry for entry in deck.entries if entry.role), None)
    rows: dict[str, tuple[int, Reference]] = {}
    for entry in deck.entries:
        copies, first = rows.get(entry.reference.spelling, (0, entry.reference))
        rows[first.spelling] = (copies + entry.copies - (entry is leader), first)
    return leader.reference if leader else None, [row for row in rows.values() if row[0]]
