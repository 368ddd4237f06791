"""What every file type provides, and what their writers share."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

from deckcheck.cards.catalog import Catalog
from deckcheck.cards.names import name_key
from deckcheck.deck.deck import Deck, Entry, Role
from deckcheck.deck.leader import marked_leader
from deckcheck.deck.references import Reference
from deckcheck.decklists.document import Document
from deckcheck.decklists.reading import AS_WRITTEN, Item, Reading, ReadLine
from deckcheck.decklists.text.vocabulary import topics_of
from deckcheck.errors import DeckcheckError


class NotADeckError(DeckcheckError):
    """A file in which no deck was found."""


class OtherKindOfFileError(NotADeckError):
    """A file that is plainly something else, such as a format or a report."""


class Reader:
    """Reads in two steps, because the cards can be placed only once the game is known."""

    game = ""
    game_line: int | None = None
    unread_columns: tuple[str, ...] = ()

    def __init__(self, text: str, path: str, limit: int) -> None:
        self.path, self.limit = path, limit

    def samples(self) -> Iterable[str]:
        """Texts that may name cards, for telling the game when the file does not."""
        return ()

    def read(self, catalog: Catalog) -> list[ReadLine]:
        raise NotImplementedError


class FileType(NamedTuple):
    """Some types are only read. In one that `may_hold_several`, nothing marks the end of a deck."""

    name: str
    extensions: tuple[str, ...]
    reader: type[Reader]
    write: Callable[[Document], str] | None
    recognises: Callable[[str], bool]
    may_hold_several: bool = False


def structured_line(number: int, *readings: Reading) -> ReadLine:
    """A line of a file whose structure leaves nothing to weigh."""
    return ReadLine(number, readings, AS_WRITTEN)


def one_card(reference: Reference, copies: int = 1, role: Role = "", *, is_aside: bool = False) -> Reading:
    return Reading("cards", items=(Item(reference, copies, role=role, is_aside=is_aside),))


def in_zone(number: int, reference: Reference, zone: str, copies: int = 1) -> ReadLine:
    """A card in one of another program's zones. A zone that is not known may be inside the deck or outside it."""
    topics = topics_of(zone) if zone not in ("", "Deck") else {"deck"}
    inside, aside = one_card(reference, copies), one_card(reference, copies, is_aside=True)
    if topics & {"leader", "other_leader"}:
        return structured_line(number, Reading("cards", items=(Item(reference, role="named"),) * copies))
    if topics & {"deck", "cards"} or name_key(zone) == "maindeck":
        return structured_line(number, inside)
    if topics & {"aside", "side"}:
        return structured_line(number, aside)
    return structured_line(number, aside, inside)


class EntriesToWrite(NamedTuple):
    """A deck as files hold it: the marked leader, then the other cards in their order with repeated lines added up."""

    leader: Entry | None
    cards: list[Entry]
    aside: list[Entry]


def entries_to_write(deck: Deck) -> EntriesToWrite:
    marked = marked_leader(deck)
    leader = next((entry for entry in deck.entries if entry.role and entry.card is marked), None)
    others = [entry._replace(copies=entry.copies - 1) if entry is leader else entry for entry in deck.entries]
    return EntriesToWrite(leader and leader._replace(copies=1), _added_up(others), _added_up(deck.aside))


def _added_up(entries: Iterable[Entry]) -> list[Entry]:
    rows: dict[str, Entry] = {}
    for entry in entries:
        earlier = rows.get(entry.spelling)
        rows[entry.spelling] = earlier._replace(copies=earlier.copies + entry.copies) if earlier else entry
    return [row for row in rows.values() if row.copies]
