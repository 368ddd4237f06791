"""Questions that are asked only on a terminal."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import ENGLISH, JAPANESE, Catalog
from deckcheck.cards.names import is_japanese
from deckcheck.checking.wording.unknown_cards import card_details
from deckcheck.cli import console
from deckcheck.cli.output import Line, print_json, print_lines
from deckcheck.cli.tables import table
from deckcheck.deck.references import Reference
from deckcheck.errors import DeckcheckError
from deckcheck.phrases import quoted, sentences

if TYPE_CHECKING:
    from deckcheck.building.add_remove import Chooser


def card_choices(catalog: Catalog, cards: Sequence[Card], like: str = "", lang: str = ENGLISH) -> Sequence[Line]:
    """A numbered line for each card, in Japanese if the text that they are `like` is."""
    lang = JAPANESE if is_japanese(like) else lang
    rows = [
        (str(number), catalog.name_in(card, lang), ", ".join(card_details(catalog, card)))
        for number, card in enumerate(cards, 1)
    ]
    return table((), rows, right=[0], indent=2) if rows else ["  No card is like it."]


def pick_card(catalog: Catalog, cards: Sequence[Card], lang: str = ENGLISH) -> Card | None:
    print_lines(*card_choices(catalog, cards, lang=lang))
    number = click.prompt("Which one (0 for none)", type=click.IntRange(0, len(cards)), default=0)
    return cards[number - 1] if number else None


def card_chooser(lang: str, as_json: bool) -> Chooser:
    """What settles a name that is not exact: a question on a terminal, and elsewhere an error with the candidates."""

    def choose(catalog: Catalog, reference: Reference, cards: list[Card]) -> Card:
        if cards and console.is_interactive() and not as_json:
            print_lines(f"No card is called exactly {quoted(reference.text)}.")
            if card := pick_card(catalog, cards, lang):
                return card
            raise DeckcheckError("no card was chosen; nothing was changed")
        if as_json:
            print_json({"changed": False, "candidates": [card.name for card in cards]})
        raise _not_exact_error(catalog, reference.text, cards, lang)

    return choose


def _not_exact_error(catalog: Catalog, text: str, cards: list[Card], lang: str) -> DeckcheckError:
    cause = sentences(f"no card is called exactly {quoted(text)}; nothing was changed.", catalog.update_advice)
    if not cards:
        return DeckcheckError(cause)
    lines = [f"  {catalog.name_in(card, lang)}  ({', '.join(card_details(catalog, card))})" for card in cards]
    return DeckcheckError("\n".join([f"{cause} Candidates:", *lines]))
