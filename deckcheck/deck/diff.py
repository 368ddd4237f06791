"""What differs between two decks, by the identity of their cards."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Container, Mapping
from typing import NamedTuple

from deckcheck.cards.catalog import ENGLISH
from deckcheck.cards.names import name_key
from deckcheck.deck.deck import Deck
from deckcheck.deck.leader import marked_leader


class Change(NamedTuple):
    name: str
    before: int
    after: int
    known: bool

    @property
    def difference(self) -> int:
        return self.after - self.before

    def to_json(self) -> dict[str, object]:
        return {"name": self.name, "count": abs(self.difference), **self._asdict()}


def card_changes(before: Deck, after: Deck, lang: str = ENGLISH) -> list[Change]:
    """The cards whose copies differ. Unknown cards and unread lines are compared by what is written."""
    names: dict[str, str] = {}
    known: set[str] = set()

    def copies_in_deck(deck: Deck) -> Counter[str]:
        copies: Counter[str] = Counter()
        for entry in deck.entries:
            key = f"{deck.game.id} {entry.card.id}"
            copies[key] += entry.copies
            names.setdefault(key, deck.catalog.name_in(entry.card, lang))
            if entry.card.is_known:
                known.add(key)
        for line in deck.unread:
            copies[name_key(line.text)] += 1
            names.setdefault(name_key(line.text), line.text)
        return copies

    return changes_between(copies_in_deck(before), copies_in_deck(after), names.__getitem__, known)


def changes_between(
    before: Mapping[str, int], after: Mapping[str, int], name_of: Callable[[str], str] = str, known: Container[str] = ()
) -> list[Change]:
    """A change for each key whose count differs: first the losses, then the gains, each by name."""
    changes = [
        Change(name_of(key), before.get(key, 0), after.get(key, 0), key in known)
        for key in {**before, **after}
        if before.get(key, 0) != after.get(key, 0)
    ]
    return sorted(changes, key=lambda change: (change.difference > 0, name_key(change.name)))


class DeckDiff:
    """Two decks and what differs between them, with the cards' names in one language."""

    def __init__(self, before: Deck, after: Deck, lang: str = ENGLISH) -> None:
        self.before, self.after, self._lang = before, after, lang
        self.changes = card_changes(before, after, lang)
        self.added = [change for change in self.changes if change.difference > 0]
        self.removed = [change for change in self.changes if change.difference < 0]

    @property
    def leaders_differ(self) -> bool:
        """Whether both decks mark a leader, and not the same one. Some types of file cannot mark any."""
        old, new = marked_leader(self.before), marked_leader(self.after)
        return bool(old and new and old.id != new.id)

    @property
    def is_same(self) -> bool:
        return not self.changes and not self.leaders_differ and self.before.game is self.after.game

    @property
    def leader_names(self) -> list[str | None]:
        return [self._leader_name(self.before), self._leader_name(self.after)]

    def _leader_name(self, deck: Deck) -> str | None:
        leader = marked_leader(deck)
        return deck.catalog.name_in(leader, self._lang) if leader else None

    def to_json(self) -> dict[str, object]:
        return {
            "same": self.is_same,
            "added": [change.to_json() for change in self.added],
            "removed": [change.to_json() for change in self.removed],
            "leaders": self.leader_names,
            "hashes": [self.before.hash, self.after.hash],
        }
