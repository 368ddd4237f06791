"""Which of a deck's cards leads: by the user's word, by its marks, or by its kind. Rules and odds both ask here."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from deckcheck.cards.card import Card
from deckcheck.cards.query.filters import Filter
from deckcheck.deck.deck import Deck, Entry
from deckcheck.deck.leader_role import leader_role, one_copy_each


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
