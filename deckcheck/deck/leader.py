"""A deck's leader: the two ways in which a game's leader relates to its deck, and which of the cards leads."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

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


class Leadership(NamedTuple):
    """`claims` are the cards put forward as leader, each entry with as many copies as claim to lead.

    With no claim, `eligible` holds one copy of each known card that could lead, and `may_be_unknown` says whether an
    unknown card or an unread line could too. `overruled` are the list's claims that the user's choice contradicts.
    """

    claims: tuple[Entry, ...] = ()
    eligible: tuple[Entry, ...] = ()
    may_be_unknown: bool = False
    overruled: tuple[Entry, ...] = ()

    @property
    def leader(self) -> Card | None:
        """The one card that is said to lead."""
        return self.claims[0].card if len(self.claims) == 1 and self.claims[0].copies == 1 else None

    @property
    def possible(self) -> list[Card]:
        return list(dict.fromkeys(entry.card for entry in self.claims or self.eligible))

    @property
    def settled(self) -> Card | None:
        """The card that leads, whether it is said to or is the only one that can."""
        possible = [self.claims[0].card] if len(self.claims) == 1 else self.possible
        return possible[0] if len(possible) == 1 and not self.may_be_unknown else None


def resolve_leader(deck: Deck, allowed: Sequence[Filter] = (), chosen: Card | None = None) -> Leadership:
    """Who leads the deck. `allowed` is what a format asks of a leader; without that, the game's candidates may lead."""
    if not (deck.game.leader or allowed or chosen):
        return Leadership()
    role = leader_role(deck.catalog)
    filters = allowed or (role.candidates,)

    def can_lead(entry: Entry) -> bool:
        return all(filter_.matches(entry.listed, entry.card) is not False for filter_ in filters)

    claims = role.claims(deck, can_lead)
    if chosen and (leadership := _by_choice(deck, claims, chosen)):
        return leadership
    if claims:
        return Leadership(claims)
    return Leadership(eligible=role.eligible(deck, can_lead), may_be_unknown=not deck.is_known)


def marked_leader(deck: Deck) -> Card | None:
    """The first card that a mark makes the leader, as against one that leads by its kind."""
    return next((entry.card for entry in resolve_leader(deck).claims if entry.role), None)


def _by_choice(deck: Deck, claims: tuple[Entry, ...], chosen: Card) -> Leadership | None:
    """Who leads once the user has named a card. None if the deck neither holds it nor puts another forward."""
    agreeing = _entries_of(chosen, claims)
    overruled = tuple(entry for entry in claims if entry not in agreeing)
    if agreeing:
        overruled = tuple(entry for entry in overruled if entry.role != "starred")
    held = one_copy_each(_entries_of(chosen, deck.entries))
    choice_counts_as_mark = bool(held) and leader_role(deck.catalog).needs_mark
    if claims and not choice_counts_as_mark:
        return Leadership(claims, overruled=overruled)
    return Leadership(agreeing or held, overruled=overruled) if held else None


def _entries_of(card: Card, entries: Sequence[Entry]) -> tuple[Entry, ...]:
    return tuple(entry for entry in entries if entry.card.id == card.id)
