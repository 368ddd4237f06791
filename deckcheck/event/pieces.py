"""A piece of an entry: one deck or one message. It is what gets an id, a player and a ruling."""

from __future__ import annotations

import hashlib
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from deckcheck.cards.names import name_key
from deckcheck.deck.deck import Deck
from deckcheck.decklists.document import Document
from deckcheck.errors import DeckcheckError
from deckcheck.event.entries import Entry
from deckcheck.event.senders import player_key

Kind = Literal[
    "list",  # half a deck or more
    "part",  # less, but more than a few cards
    "opaque",  # it cannot be read, and so may be anything
    "words",
    "routine",  # a signature, a subject or a short answer, which matters only if it names a card
    "quotation",  # a list in the earlier mail of a reply
]
_ID_DIGITS = 8


@dataclass(eq=False)
class Piece:
    """`leader` is what the form says beside it, and `named` the player that a line of its own names.

    It `is_meant_as_list` if it is a form's cell for one, or a file. `error` says why it gave no `document`.
    A file that gave no text has a `digest`.
    """

    entry: Entry
    source: str
    kind: Kind
    text: str
    document: Document | None = None
    error: DeckcheckError | None = None
    digest: str = ""
    leader: str = ""
    named: str = ""
    is_meant_as_list: bool = False
    may_be_several: bool = False
    shares_its_cell: bool = False
    id: str = ""

    @property
    def wording(self) -> str:
        """All that it says, to be quoted."""
        return "\n".join(filter(None, (self.text.strip(), self.leader)))

    @property
    def is_trimming(self) -> bool:
        """Whether it is worth a word only if it may change a list."""
        return self.kind in ("routine", "quotation")

    @cached_property
    def cards(self) -> Counter[str]:
        return cards_of(self.document.deck) if self.document else Counter()

    def fingerprint(self) -> str:
        """Of its sender, time and text, in a form that neither another export nor another language changes."""
        sender = self.entry.sender
        who = [player_key(sender.name), *sorted(sender.keys_of("mail") | sender.keys_of("phone"))]
        return short_id(*who, _time_key(self.entry), self.text or self.digest, self.leader)


def short_id(*texts: str) -> str:
    """Users store these ids in their rulings, so the recipe is fixed."""
    plain = "\n".join(" ".join(text.split()) for text in texts)
    return hashlib.sha256(plain.encode(errors="replace")).hexdigest()[:_ID_DIGITS]


def cards_of(deck: Deck) -> Counter[str]:
    """Copies by card, whatever its printing or spelling."""
    cards: Counter[str] = Counter()
    for entry in deck.entries:
        cards[name_key(entry.card.identity)] += entry.copies
    return cards


def _time_key(entry: Entry) -> str:
    """Exports swap day and month and drop seconds, and a chat's `Today` becomes a date."""
    if not entry.time:
        return ""
    if entry.channel == "chat" or not entry.time.moments:
        return str(entry.time.clock)
    day = entry.time.moments[0]
    return f"{day.year} {min(day.month, day.day)} {max(day.month, day.day)} {entry.time.clock}"
