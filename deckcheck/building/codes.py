"""Which number to write for a card whose line gives none."""

from __future__ import annotations

from collections.abc import Iterable

from deckcheck.cards.card import Card, Printing
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.game import Game
from deckcheck.deck.deck import Deck, Entry
from deckcheck.deck.references import Reference
from deckcheck.rules.format import Format


def usual_code(catalog: Catalog, format_: Format, card: Card) -> str:
    """The card's first number, without a rarity; or a later one, if the format or the game objects to the first."""
    numbers = dict.fromkeys(_without_mark(catalog, code) for code in card.codes)
    if len(numbers) < 2:
        return next(iter(numbers), "")
    bars = [rule.of for rule in format_.rules if rule.max == 0 and rule.of]

    def drawbacks(number: str) -> tuple[int, bool]:
        listed = catalog.as_listed(card, number)
        printings = [printing for printing in card.printings if printing.code.startswith(number)]
        is_last_choice = any(_is_last_choice(catalog.game, printing) for printing in printings)
        return sum(bool(bar.matches(listed)) for bar in bars), is_last_choice

    return min(numbers, key=drawbacks)


def _is_last_choice(game: Game, printing: Printing) -> bool:
    facts = game.codes.last_choice if game.codes else {}
    return any(value in printing.values(field) for field, value in facts.items())


def ready_to_save(catalog: Catalog, format_: Format, reference: Reference) -> Reference:
    """The reference with a code, in a game whose files always have them."""
    if reference.code or not catalog.game.saves_codes:
        return reference
    return reference._replace(code=usual_code(catalog, format_, reference.card))


def with_codes(deck: Deck, format_: Format) -> Deck:
    def coded(entries: Iterable[Entry]) -> tuple[Entry, ...]:
        return tuple(
            entry._replace(code=entry.code or usual_code(deck.catalog, format_, entry.card)) for entry in entries
        )

    return deck._replace(entries=coded(deck.entries), aside=coded(deck.aside))


def _without_mark(catalog: Catalog, code: str) -> str:
    number = catalog.game.number_of(code)
    return code[: len(number)] if code.upper().startswith(number) else code
