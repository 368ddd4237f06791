"""A deck: cards and copies, what is unknown, and what is set aside. It never changes; `swap` gives another."""

from __future__ import annotations

import hashlib
from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.game import Game
from deckcheck.errors import DeckcheckError, RefusedEditError
from deckcheck.language import tr
from deckcheck.phrases import plural, quoted, thousands

MAX_CARDS, MAX_IN_COLLECTION = 10_000, 100_000
HASH_DIGITS = 20

# "named": a leader on a line of its own, as after `Leader:`. "marked": one of the line's copies leads.
# "starred": the same by a sign alone, which players also put on the cards that they like best.
Role = Literal["", "named", "marked", "starred"]


class Entry(NamedTuple):
    """`listed` is the card with the facts of the `code` written. `line` is 0 for a card that came from no file.

    An entry that is not certain stands for any number of cards, or for none.
    """

    card: Card
    copies: int
    listed: Card
    code: str = ""
    role: Role = ""
    line: int = 0
    is_certain: bool = True

    @property
    def spelling(self) -> str:
        return self.card.name_with_code(self.code)


class Unread(NamedTuple):
    """A line that may hold any number of cards."""

    line: int
    text: str


class Removal(NamedTuple):
    entry_index: int
    copies: int


class Deck(NamedTuple):
    """Cards set `aside` are no part of the total, the hash or the pile."""

    catalog: Catalog
    entries: tuple[Entry, ...] = ()
    aside: tuple[Entry, ...] = ()
    unread: tuple[Unread, ...] = ()

    @property
    def game(self) -> Game:
        return self.catalog.game

    @property
    def total(self) -> int:
        return copies_in(self.entries)

    @property
    def certain_entries(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.is_certain]

    @property
    def may_hold_more(self) -> bool:
        return bool(self.unread) or not all(entry.is_certain for entry in self.entries)

    @property
    def is_known(self) -> bool:
        doubts = [entry for entry in self.entries if not (entry.is_certain and entry.card.is_known)]
        return not doubts and not self.unread

    @property
    def hash(self) -> str | None:
        """The deck's fingerprint, or None while anything is unknown. Users store it, so its recipe is fixed."""
        if not self.is_known:
            return None
        lines = [f"{copies} {card_id}\n" for card_id, copies in sorted(self.counts().items())]
        return hashlib.sha256(f"{self.game.id}\n{''.join(lines)}".encode()).hexdigest()[:HASH_DIGITS]

    def counts(self) -> Counter[str]:
        """Copies by card id, leader included."""
        return copies_by_id(self.entries)

    def cards(self) -> dict[str, Card]:
        return {entry.card.id: entry.card for entry in self.entries}

    def plus(self, card: Card, copies: int = 1) -> Deck:
        entries = (*self.entries, Entry(card, copies, self.catalog.as_listed(card, "")))
        return Deck(self.catalog, entries, self.aside, self.unread)

    def minus(self, card: Card, copies: int = 1) -> Deck:
        """The deck without these copies. They come from the last lines first, and a marked leader's last of all."""
        entries = list(self.entries)
        for index, taken in sorted(self.removals(self._indexes_of(card)[::-1], card, copies), reverse=True):
            if taken == entries[index].copies:
                del entries[index]
            else:
                entries[index] = entries[index]._replace(copies=entries[index].copies - taken)
        return Deck(self.catalog, tuple(entries), self.aside, self.unread)

    def swap(self, out: Card, into: Card, copies: int = 1) -> Deck:
        indexes = self._indexes_of(out)
        old = self.entries[indexes[-1]] if indexes else None
        if not old or old.role or old.copies < copies:
            return self.minus(out, copies).plus(into, copies)
        # The usual case in one step, since a search for a better deck makes very many swaps.
        entries = [*self.entries, Entry(into, copies, self.catalog.as_listed(into, ""))]
        if old.copies == copies:
            del entries[indexes[-1]]
        else:
            entries[indexes[-1]] = Entry(old.card, old.copies - copies, *old[2:])
        return Deck(self.catalog, tuple(entries), self.aside, self.unread)

    def removals(self, indexes: list[int], card: Card, copies: int, who: str = "the deck holds") -> list[Removal]:
        """How many copies to take from which of these entries: in their order, but the leader's own copy last."""
        leading = [index for index in indexes if self.entries[index].role]
        available = [(index, self.entries[index].copies - leading.count(index)) for index in indexes]
        available += [(index, 1) for index in leading]
        taken: Counter[int] = Counter()
        for index, offered in available:
            if share := min(copies - taken.total(), offered):
                taken[index] += share
        if taken.total() < copies:
            held = f"only {plural(taken.total(), 'copy', 'copies')} of" if indexes else "no"
            raise RefusedEditError(f"{who} {held} {quoted(card.name)}; nothing was changed")
        return [Removal(*removal) for removal in taken.items()]

    def _indexes_of(self, card: Card) -> list[int]:
        card_id = card.id
        return [index for index, entry in enumerate(self.entries) if entry.card.id == card_id]


def copies_in(entries: Iterable[Entry]) -> int:
    return sum([entry.copies for entry in entries])


def copies_by_id(entries: tuple[Entry, ...]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for entry in entries:
        counts[entry.card.id] = counts.get(entry.card.id, 0) + entry.copies
    return counts


def too_many_cards_error(limit: int = MAX_CARDS) -> DeckcheckError:
    if limit == MAX_CARDS:
        return DeckcheckError(tr("the deck is over the limit of {count} cards", count=thousands(limit)))
    return DeckcheckError(tr("the collection is over the limit of {count} cards", count=thousands(limit)))
