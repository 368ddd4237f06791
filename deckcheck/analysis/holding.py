"""The hand that a player says they hold, as cards of the pile."""

from __future__ import annotations

from collections import Counter

from deckcheck.building.card_line import items_in
from deckcheck.cards.card import Card, UnknownCard
from deckcheck.deck.deck import Deck
from deckcheck.deck.leader_role import leader_role
from deckcheck.deck.references import Reference, named_card
from deckcheck.errors import DeckcheckError
from deckcheck.odds.pile import Pile
from deckcheck.phrases import listing, plural, quoted


def hand_in(deck: Deck, pile: Pile, text: str, size: int) -> Counter[int]:
    """Its copies of each row. A leader that can only lead may be named too, since it may start in the hand."""
    held: Counter[int] = Counter()
    try:
        for item in items_in(pile.catalog, text, names_first=True, total=size):
            card = card_of_deck(deck, item.reference)
            if not (pile.leader and card.id == pile.leader.id and leader_role(deck.catalog).is_counted_apart):
                _take(pile, held, card, item.copies)
    except DeckcheckError as error:
        raise type(error)(f"--holding: {error.cause}") from None
    if held.total() != size:
        raise DeckcheckError(f"--holding: that is {plural(held.total(), 'card')} of the pile, but a hand has {size}")
    return held


def card_of_deck(deck: Deck, reference: Reference) -> Card:
    """Among a deck's cards a description may be enough, where it fits only one of them."""
    card, cards = reference.card, deck.cards().values()
    fitting = card.candidates if isinstance(card, UnknownCard) else (card,)
    own = [held for held in cards if held.id == card.id] or [
        held for held in cards if any(held.identity == other.identity for other in fitting)
    ]
    if len(own) > 1:
        raise DeckcheckError(f"{quoted(reference.text)} may be {listing((quoted(held.name) for held in own), 'or')}")
    if not own and not fitting:
        return card_of_deck(deck, reference._replace(card=named_card(deck, reference.text)))
    if not own:
        raise DeckcheckError(f"{quoted(card.name)} is not in the deck")
    return own[0]


def _take(pile: Pile, held: Counter[int], card: Card, copies: int) -> None:
    rows = [place for place, row in enumerate(pile.rows) if row.card.id == card.id]
    for place in rows:
        taken = min(copies, pile.rows[place].copies - held[place])
        held[place] += taken
        copies -= taken
    if copies:
        there = plural(sum(pile.rows[place].copies for place in rows), "copy", "copies")
        besides = f" besides the {pile.catalog.game.leader_word}" if pile.leader and pile.leader.id == card.id else ""
        raise DeckcheckError(f"the deck has only {there} of {quoted(card.name)}{besides}")
