"""The card that a form or a ruling means as a list's leader: by name, by code, or as in `roy 1c` and `Hoax`."""

from __future__ import annotations

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.deck.leader import resolve_leader
from deckcheck.deck.leader_role import leader_role
from deckcheck.deck.references import Reference, reference_to, resolve, unknown_reference
from deckcheck.decklists.document import Document
from deckcheck.decklists.reading import has_traits
from deckcheck.decklists.text.cleaning import cleaned
from deckcheck.decklists.text.tokenizing import tokenized
from deckcheck.decklists.text.tokens import of_kind

_LONGEST_DESCRIPTION = 200


def leader_called(document: Document, text: str) -> Reference:
    """A description will do if it fits the list's own leader, or one of its cards that can lead, or one card of all."""
    catalog, role = document.catalog, leader_role(document.catalog)
    reference = resolve(catalog, text)
    if reference.card.is_known and not reference.remarks:
        return reference
    fitting = _described(catalog, text[:_LONGEST_DESCRIPTION])
    marked = resolve_leader(document.deck).leader
    if marked and marked in fitting:
        return reference_to(marked)
    able = [card for card in fitting if role.candidates.matches(card)]
    held = [card for card in able if card in document.deck.cards().values()]
    # A partial catalog may lack another card that fits, but a people has one leader.
    is_telling = held or not catalog.partial or role.is_counted_apart
    if is_telling and len({card.identity for card in held or able}) == 1:
        return reference_to((held or able)[0])
    return unknown_reference(text, candidates=held or able) if able else reference


def _described(catalog: Catalog, text: str) -> list[Card]:
    """The cards that all the words fit. An unknown word, or a number that is no fact, fits none."""
    tokens = tokenized(catalog, cleaned(text))[0].tokens
    naming = of_kind(tokens, "unit", "card", "code")
    traits = tuple(trait for token in tokens for trait in token.traits)
    if of_kind(tokens, "word", "numeral", "doubt") or not (naming or traits):
        return []
    sets = [token.text for token in of_kind(tokens, "set")]
    return [
        card
        for card in (naming[0].cards if naming else catalog.cards)
        if all(card in token.cards for token in naming) and has_traits(card, traits)
        if all(any(code.upper().startswith(name) for code in card.codes) for name in sets)
    ]
