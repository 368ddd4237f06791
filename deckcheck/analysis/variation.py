"""The table of `odds --vary`: the chance with each number of one card, or of the cards that match a filter."""

from __future__ import annotations

from deckcheck.cards.card import Card
from deckcheck.cards.query.parser import card_filter, parse_filter
from deckcheck.deck.deck import Deck
from deckcheck.deck.leader_role import leader_role
from deckcheck.deck.references import Fit, named_card, resolve
from deckcheck.errors import DeckcheckError
from deckcheck.odds.answers import OddsTable
from deckcheck.odds.deal import Deal
from deckcheck.odds.pile import Pile
from deckcheck.odds.question import Question
from deckcheck.odds.varying import by_copies, by_matches
from deckcheck.phrases import quoted, sentences
from deckcheck.rules.format import Format

# How far the table goes for a card that no rule limits, and for a filter.
_COPIES_BEYOND, _MOST_MATCHES = 4, 200


def variation_table(deck: Deck, format_: Format, question: Question, deal: Deal, text: str) -> OddsTable:
    """The table for the card or the filter that the text names."""
    pile = question.pile
    if card_filter(text, pile.catalog, pile.unknown_cards) or resolve(pile.catalog, text.strip()).fit > Fit.NONE:
        return _for_card(deck, format_, question, deal, named_card(deck, text))
    return _for_filter(format_, question, deal, text)


def _for_card(deck: Deck, format_: Format, question: Question, deal: Deal, card: Card) -> OddsTable:
    if question.pile.never_holds(card):
        raise DeckcheckError(f"--vary: the {deck.game.leader_word} is never in the pile")
    current = question.pile.count_of(card)
    set_aside = deck.counts()[card.id] - current
    limit = _copy_limit(format_, card) or current + _COPIES_BEYOND
    rows = by_copies(question, deal, card, most=max(current, limit - set_aside))
    note = "Copies are those in the pile. They are traded against cards that match none of the terms."
    return OddsTable("copies", rows, current, [note])


def _for_filter(format_: Format, question: Question, deal: Deal, text: str) -> OddsTable:
    pile, catalog = question.pile, question.pile.catalog
    wanted = parse_filter(text, catalog, unknown_cards=pile.unknown_cards)
    role = leader_role(catalog)
    cards = [card for card in catalog.cards if wanted.matches(card, pile.leader) and not role.can_only_lead(card)]
    current = pile.count_matching(wanted)
    if not cards and not current:
        cause = f"--vary: no card that can be in the pile matches {quoted(text)}."
        raise DeckcheckError(sentences(cause, catalog.update_advice))
    most = max(current, min(_most_allowed(format_, pile, cards), _MOST_MATCHES))
    rows, example = by_matches(question, deal, wanted, cards, most)
    note = (
        f"Copies are the pile's cards that match {text}, and more of them are like {example.name}. They are traded "
        "against the other cards that count for the fewest terms. Whether such a deck is legal is not checked."
    )
    return OddsTable("copies", rows, current, [note])


def _most_allowed(format_: Format, pile: Pile, cards: list[Card]) -> int:
    """How many of these cards a deck may hold. Where the game has more cards than are known, any number."""
    if pile.catalog.partial:
        return pile.size
    return sum(_copy_limit(format_, card) or pile.size for card in cards if format_.admits(card))


def _copy_limit(format_: Format, card: Card) -> int | None:
    limits = (rule.kind.copy_limit(rule) for rule in format_.rules if rule.is_about(card))
    return min(filter(None, limits), default=None)
