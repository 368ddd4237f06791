"""How a game's leader relates to its deck. There are two ways, and all that differs between them is here."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.query.filters import CachedFilter, Filter, Joined
from deckcheck.cards.query.parser import parse_filter
from deckcheck.deck.deck import Deck, Entry
from deckcheck.errors import QueryError

EntryTest = Callable[[Entry], bool]


class LeaderRole:
    """The usual role: an ordinary card of the deck leads, and the list marks which.

    `candidates` are the cards that the game itself lets lead. A format may allow others.
    """

    needs_mark = True
    is_counted_apart = False

    def __init__(self, candidates: Filter) -> None:
        self.candidates = candidates

    def can_only_lead(self, card: Card) -> bool:
        """Whether the card leads by being in the list, and so is never drawn."""
        return False

    def claims(self, deck: Deck, can_lead: EntryTest) -> tuple[Entry, ...]:
        """The copies that the list puts forward. Among several marks, those on cards that cannot lead give way."""
        marked = _marked_entries(deck)
        credible = [entry for entry in marked if entry.role == "named" or can_lead(entry)]
        return one_copy_each(credible or marked)

    def eligible(self, deck: Deck, can_lead: EntryTest) -> tuple[Entry, ...]:
        """One copy of each known card that the player could choose, when the list puts none forward."""
        return one_copy_each(entry for entry in deck.certain_entries if entry.card.is_known and can_lead(entry))

    def firm_claims(self, claims: Sequence[Entry]) -> list[Entry]:
        """The claims that must be meant. A star may mark a favourite, and an unknown name may repeat another claim."""
        return [entry for entry in claims if entry.role != "starred" and entry.card.is_known]

    def may_hide_a_claim(self, deck: Deck) -> bool:
        """Whether something that is unknown about the deck could put another card forward."""
        return deck.may_hold_more


class ImpliedLeaderRole(LeaderRole):
    """Leaders are a kind of card that can do nothing else, so they need no mark."""

    needs_mark = False
    is_counted_apart = True

    def can_only_lead(self, card: Card) -> bool:
        return bool(self.candidates.matches(card))

    def claims(self, deck: Deck, can_lead: EntryTest) -> tuple[Entry, ...]:
        leaders = [entry for entry in deck.certain_entries if self.can_only_lead(entry.listed)]
        others = [entry for entry in _marked_entries(deck) if entry not in leaders]
        if leaders:
            others = [entry for entry in others if entry.role == "named"]
        return (*leaders, *(entry._replace(copies=1) for entry in others))

    def eligible(self, deck: Deck, can_lead: EntryTest) -> tuple[Entry, ...]:
        return ()

    def firm_claims(self, claims: Sequence[Entry]) -> list[Entry]:
        return [entry for entry in claims if entry.role != "starred" or self.can_only_lead(entry.listed)]

    def may_hide_a_claim(self, deck: Deck) -> bool:
        return not deck.is_known


@lru_cache(maxsize=16)
def leader_role(catalog: Catalog) -> LeaderRole:
    """The role in this game. A game without a leader has the usual one, with no candidates."""
    leader = catalog.game.leader
    if not leader:
        return LeaderRole(Joined((), True))
    try:
        candidates = CachedFilter(parse_filter(leader.candidates, catalog, trusted=True))
    except QueryError as error:
        raise catalog.game.file.error(str(error), "leader", "candidates") from None
    return ImpliedLeaderRole(candidates) if leader.implied else LeaderRole(candidates)


def one_copy_each(entries: Iterable[Entry]) -> tuple[Entry, ...]:
    """The first entry of each card, cut down to one copy."""
    first: dict[str, Entry] = {}
    for entry in entries:
        if entry.card.id not in first:
            first[entry.card.id] = entry if entry.copies == 1 else entry._replace(copies=1)
    return tuple(first.values())


def _marked_entries(deck: Deck) -> list[Entry]:
    return [entry for entry in deck.entries if entry.role and entry.is_certain]
