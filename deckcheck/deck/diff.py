"""What differs between two decks, by the identity of their cards."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import ENGLISH
from deckcheck.cards.names import name_key
from deckcheck.deck.deck import Deck
from deckcheck.deck.leader import resolve_leader


class Change(NamedTuple):
    name: str
    before: int
    after: int
    known: bool

    @property
    def difference(self) -> int:
        return self.after - self.before


def card_changes(before: Deck, after: Deck, lang: str = ENGLISH) -> list[Change]:
    """Unknown cards and unread lines are compared by what is written."""
    names: dict[str, tuple[str, bool]] = {}
    counts: tuple[Counter[str], Counter[str]] = (Counter(), Counter())
    for deck, own in zip((before, after), counts, strict=True):
        for entry in deck.entries:
            identity = f"{deck.game.id} {entry.card.id}"
            names.setdefault(identity, (deck.catalog.name_in(entry.card, lang), entry.card.is_known))
            own[identity] += entry.copies
        for _, text in deck.unread:
            names.setdefault(name_key(text), (text, False))
            own[name_key(text)] += 1
    changes = (
        Change(name, counts[0][identity], counts[1][identity], known) for identity, (name, known) in names.items()
    )
    return sorted(
        (change for change in changes if change.difference), key=lambda c: (c.difference > 0, name_key(c.name))
    )


def marked_leader(deck: Deck) -> Card | None:
    """The first card that a mark makes the leader, as against one that leads by its kind."""
    return next((entry.card for entry in resolve_leader(deck).claims if entry.role), None)


def leaders_differ(before: Deck, after: Deck) -> bool:
    """Only if both mark one: some types of file cannot."""
    old, new = marked_leader(before), marked_leader(after)
    return bool(old and new and old.id != new.id)
