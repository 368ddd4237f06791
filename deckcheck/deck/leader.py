"""Which of a deck's cards leads: by the user's word, by its marks, or by its kind. Rules and odds both ask here."""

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


@lru_cache(maxsize=16)
def candidate_filter(catalog: Catalog) -> Filter:
    """The cards that the game itself lets lead; none, if it has no leader."""
    leader = catalog.game.leader
    try:
        return CachedFilter(parse_filter(leader.candidates, catalog, trusted=True)) if leader else Joined((), True)
    except QueryError as error:
        raise catalog.game.file.error(str(error), "leader", "candidates") from None


def is_leader_by_kind(catalog: Catalog, card: Card) -> bool:
    return catalog.game.leader_is_implied and bool(candidate_filter(catalog).matches(card))


def resolve_leader(deck: Deck, allowed: Sequence[Filter] = (), chosen: Card | None = None) -> Leadership:
    """`allowed` holds what a format asks of its leader; without any, the game's own word goes."""
    if not deck.game.leader and not allowed and not chosen:
        return Leadership()
    tests = allowed or (candidate_filter(deck.catalog),)

    def can_lead(entry: Entry) -> bool:
        return all(test.matches(entry.listed, entry.card) is not False for test in tests)

    claims = _claims(deck, can_lead)
    if chosen and (leadership := _by_choice(deck, claims, chosen)):
        return leadership
    if claims:
        return Leadership(claims)
    known = (entry for entry in deck.entries if entry.card.is_known and entry.is_certain)
    eligible = () if deck.game.leader_is_implied else _one_copy_each(filter(can_lead, known))
    return Leadership((), eligible, not deck.is_known)


def _claims(deck: Deck, can_lead: Callable[[Entry], bool]) -> tuple[Entry, ...]:
    """The copies that the list puts forward. Among several marks, those on cards that cannot lead give way."""
    marked = [entry for entry in deck.entries if entry.role and entry.is_certain]
    if deck.game.leader_is_implied:
        return _claims_by_kind(deck, marked)
    if len(marked) == 1 and marked[0].copies == 1:
        return (marked[0],)
    return _one_copy_each([entry for entry in marked if entry.role == "named" or can_lead(entry)] or marked)


def _claims_by_kind(deck: Deck, marked: list[Entry]) -> tuple[Entry, ...]:
    matches = candidate_filter(deck.catalog).matches
    of_kind = [entry for entry in deck.entries if entry.is_certain and matches(entry.listed)]
    others = [entry for entry in marked if entry not in of_kind and (entry.role == "named" or not of_kind)]
    return (*of_kind, *(entry._replace(copies=1) for entry in others))


def _by_choice(deck: Deck, claims: tuple[Entry, ...], chosen: Card) -> Leadership | None:
    own = tuple(entry for entry in claims if entry.card.id == chosen.id)
    others = tuple(entry for entry in claims if entry not in own and not (own and entry.role == "starred"))
    held = _one_copy_each(entry for entry in deck.entries if entry.card.id == chosen.id)
    if claims and (deck.game.leader_is_implied or not held):
        return Leadership(claims, overruled=others)
    return Leadership(own or held, overruled=others) if held else None


def _one_copy_each(entries: Iterable[Entry]) -> tuple[Entry, ...]:
    first: dict[str, Entry] = {}
    for entry in entries:
        if entry.card.id not in first:
            first[entry.card.id] = entry if entry.copies == 1 else entry._replace(copies=1)
    return tuple(first.values())
