"""The hand that a player says they hold, as cards of the pile."""

from __future__ import annotations

from collections import Counter

from deckcheck.building.card_line import items_in
from deckcheck.cards.card import Card, UnknownCard
from deckcheck.deck.deck import Deck
from deckcheck.deck.references import Reference, named_card
from deckcheck.errors import DeckcheckError
from deckcheck.odds.pile import Pile
from deckcheck.phrases import listing, plural, quoted


def hand_in(deck: Deck, pile: Pile, text: str, size: int) -> Counter[int]:
    """The hand's copies of each row of the pile. A leader that starts in the hand may be named too."""
    held: Counter[int] = Counter()
    try:
        for item in items_in(pile.catalog, text, names_first=True, total=size):
            card = card_of_deck(deck, item.reference)
            if not pile.never_holds(card):
                _take(pile, held, card, item.copies)
    except DeckcheckError as error:
        raise type(error)(f"--holding: {error.cause}") from None
    if held.total() != size:
        raise DeckcheckError(f"--holding: that is {plural(held.total(), 'card')} of the pile, but a hand has {size}")
    return held


def card_of_deck(deck: Deck, reference: Reference) -> Card:
    """The deck's card that the reference means. A description is enough, where it fits only one of them."""
    card, cards = reference.card, deck.cards()
    if card.id in cards:
        return cards[card.id]
    candidates = card.candidates if isinstance(card, UnknownCard) else (card,)
    if not candidates:
        return card_of_deck(deck, reference._replace(card=named_card(deck, reference.text)))
    identities = {candidate.identity for candidate in candidates}
    fitting = [held for held in cards.values() if held.identity in identities]
    if not fitting:
        raise DeckcheckError(f"{quoted(card.name)} is not in the deck")
    if len(fitting) > 1:
        names = listing((quoted(held.name) for held in fitting), "or")
        raise DeckcheckError(f"{quoted(reference.text)} may be {names}")
    return fitting[0]


def _take(pile: Pile, held: Counter[int], card: Card, copies: int) -> None:
    for index, row in enumerate(pile.rows):
        if row.card.id == card.id:
            taken = min(copies, row.copies - held[index])
            held[index] += taken
            copies -= taken
    if copies:
        there = plural(pile.count_of(card), "copy", "copies")
        besides = f" besides the {pile.catalog.game.leader_word}" if pile.is_leader(card) else ""
        raise DeckcheckError(f"the deck has only {there} of {quoted(card.name)}{besides}")
