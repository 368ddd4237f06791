"""Which number to write for a card whose line gives none."""

from __future__ import annotations

from collections.abc import Iterable

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.deck.deck import Deck, Entry
from deckcheck.deck.references import Reference
from deckcheck.rules.assembly import Format

_PROMO = "PR"


def usual_code(catalog: Catalog, format_: Format, card: Card) -> str:
    """Its first number, without a rarity; but a later one, if the first is a promo's or the format objects to it."""
    numbers = dict.fromkeys(_without_mark(catalog, code) for code in card.codes)
    if len(numbers) < 2:
        return next(iter(numbers), "")
    bars = [rule.of for rule in format_.rules if rule.max == 0 and rule.of]

    def drawbacks(number: str) -> tuple[int, bool]:
        is_promo = any(_PROMO in own.values("rarity") for own in card.printings if own.code.startswith(number))
        return sum(bool(bar.matches(catalog.as_listed(card, number))) for bar in bars), is_promo

    return min(numbers, key=drawbacks)


def ready_to_save(catalog: Catalog, format_: Format, reference: Reference) -> Reference:
    """With a code, in a game whose files always have them."""
    if reference.code or not catalog.game.saves_codes:
        return reference
    return reference._replace(code=usual_code(catalog, format_, reference.card))


def with_codes(deck: Deck, format_: Format) -> Deck:
    def coded(entries: Iterable[Entry]) -> tuple[Entry, ...]:
        return tuple(own._replace(code=own.code or usual_code(deck.catalog, format_, own.card)) for own in entries)

    return deck._replace(entries=coded(deck.entries), aside=coded(deck.aside))


def _without_mark(catalog: Catalog, code: str) -> str:
    number = catalog.game.number_of(code)
    return code[: len(number)] if code.upper().startswith(number) else code
