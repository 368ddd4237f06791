"""Which of a deck's cards leads, by its marks, by its kind, or by the user's word."""

from __future__ import annotations

from functools import lru_cache

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.filter_parser import parse_filter
from deckcheck.cards.filters import Filter, Joined, Remembered
from deckcheck.cards.names import key
from deckcheck.decklists.deck import Deck, Entry
from deckcheck.decklists.references import resolve
from deckcheck.findings import DeckcheckError, QueryError, UnknownFactsError, did_you_mean, quoted


@lru_cache(maxsize=16)
def candidate_filter(catalog: Catalog) -> Filter:
    """The cards that the game itself lets lead; none, if it has no leader."""
    leader = catalog.game.leader
    try:
        return Remembered(parse_filter(leader.candidates, catalog, trusted=True)) if leader else Joined((), True)
    except QueryError as error:
        raise catalog.game.file.error(str(error), "leader", "candidates") from None


def candidates(deck: Deck) -> list[Entry]:
    matches = candidate_filter(deck.catalog).matches
    return [entry for entry in deck.entries if matches(entry.reference.listed)]


def leading_entries(deck: Deck) -> list[Entry]:
    """Every card that the list puts forward as leader, each entry with as many copies as claim to lead."""
    if deck.game.leader_is_implied:
        of_kind = candidates(deck)
        return of_kind + [entry._replace(copies=1) for entry in deck.entries if entry.role and entry not in of_kind]
    return list({entry.card.id: entry._replace(copies=1) for entry in deck.entries if entry.role}.values())


def named_card(deck: Deck, text: str) -> Card:
    """The card that the user means by exactly this text: one of the catalog, or one of the deck's unknown ones."""
    reference = resolve(deck.catalog, text.strip())
    if reference.known:
        return reference.card
    code = deck.catalog.whole_code(text)
    for entry in deck.entries:
        same_number = code and any(own.number == code.number for own in deck.catalog.codes_in(entry.reference.text))
        if not entry.reference.known and (same_number or key(entry.reference.text) == key(text)):
            return entry.card
    from deckcheck.cards.lookup import suggest

    names = [card.name for card in suggest(deck.catalog, text)]
    failure = UnknownFactsError if deck.catalog.partial and not deck.is_known else DeckcheckError
    raise failure(f"no card is called {quoted(text)}.{did_you_mean(names)}{deck.catalog.update_advice}")
