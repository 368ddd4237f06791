"""What differs between two decks, by the identity of their cards."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from deckcheck.cards.names import key
from deckcheck.decklists.deck import Deck


class Change(NamedTuple):
    name: str
    before: int
    after: int
    known: bool

    @property
    def difference(self) -> int:
        return self.after - self.before


def card_changes(before: Deck, after: Deck) -> list[Change]:
    """Unknown cards and unreadable lines are compared by what is written."""
    names: dict[str, tuple[str, bool]] = {}
    counts: tuple[Counter[str], Counter[str]] = (Counter(), Counter())
    for deck, own in zip((before, after), counts, strict=True):
        for copies, reference, _, _ in deck.entries:
            identity = f"{deck.game.id} {reference.card.id}"
            names.setdefault(identity, (reference.card.name, reference.known))
            own[identity] += copies
        for doubt in deck.doubts:
            names.setdefault(key(doubt.text), (doubt.text, False))
            own[key(doubt.text)] += 1
    changes = (
        Change(name, counts[0][identity], counts[1][identity], known) for identity, (name, known) in names.items()
    )
    return sorted((change for change in changes if change.difference), key=lambda c: (c.difference > 0, key(c.name)))


def leaders_differ(before: Deck, after: Deck) -> bool:
    """Only if both mark one: some types of file cannot."""
    old, new = before.marked_leader, after.marked_leader
    return bool(old and new and old.id != new.id)
