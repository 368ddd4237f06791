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
from deckcheck.phrases import plural, quoted

MAX_CARDS, MAX_IN_COLLECTION = 10_000, 100_000
HASH_DIGITS = 20

# "named": a leader on a line of its own, as after `MC:`. "marked": one of the line's copies leads, as with (MC).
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
    def may_hold_more(self) -> bool:
        return bool(self.unread) or not all(entry.is_certain for entry in self.entries)

    @property
    def is_known(self) -> bool:
        doubts = [entry for entry in self.entries if not (entry.is_certain and entry.card.is_known)]
        return not doubts and not self.unread

    @property
    def hash(self) -> str | None:
        """Users store this, so the recipe (docs/deck-files.md) is fixed. None while anything is unknown."""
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
        """Takes from the last lines first, and a marked leader's own copy last of all."""
        entries = list(self.entries)
        places = [place for place, entry in enumerate(entries) if entry.card.id == card.id]
        for place, taken in sorted(self.removals(places[::-1], card, copies), reverse=True):
            left = entries[place].copies - taken
            entries[place : place + 1] = [entries[place]._replace(copies=left)] if left else []
        return Deck(self.catalog, tuple(entries), self.aside, self.unread)

    def swap(self, out: Card, into: Card, copies: int = 1) -> Deck:
        entries, out_id = self.entries, out.id
        places = [place for place, entry in enumerate(entries) if entry.card.id == out_id]
        old = entries[places[-1]] if places else None
        if not old or old.role or old.copies < copies:
            return self.minus(out, copies).plus(into, copies)
        # The usual case in one step, since a search for a better deck makes very many swaps.
        rest = (Entry(old.card, old.copies - copies, *old[2:]),) if old.copies > copies else ()
        new = Entry(into, copies, self.catalog.as_listed(into, ""))
        entries = entries[: places[-1]] + rest + entries[places[-1] + 1 :] + (new,)
        return Deck(self.catalog, entries, self.aside, self.unread)

    def removals(
        self, places: list[int], card: Card, copies: int, who: str = "the deck holds"
    ) -> list[tuple[int, int]]:
        """How many to take from which of these entries, in their order but sparing a leader's own copy if it can."""
        offers = [(place, self.entries[place].copies - bool(self.entries[place].role)) for place in places]
        offers += [(place, 1) for place in places if self.entries[place].role]
        taken: dict[int, int] = {}
        wanted = copies
        for place, offered in offers:
            if share := min(wanted, offered):
                taken[place] = taken.get(place, 0) + share
                wanted -= share
        if wanted:
            holds = f"only {plural(copies - wanted, 'copy', 'copies')} of" if places else "no"
            raise RefusedEditError(f"{who} {holds} {quoted(card.name)}; nothing was changed")
        return list(taken.items())


def copies_in(entries: Iterable[Entry]) -> int:
    return sum([entry.copies for entry in entries])


def copies_by_id(entries: tuple[Entry, ...]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for entry in entries:
        counts[entry.card.id] = counts.get(entry.card.id, 0) + entry.copies
    return counts


def too_many_cards(limit: int = MAX_CARDS) -> DeckcheckError:
    return DeckcheckError(f"the {'deck' if limit == MAX_CARDS else 'collection'} is over the limit of {limit:,} cards")
