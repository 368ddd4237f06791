"""Questions that are asked only on a terminal."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import click

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cli.output import complain, is_interactive, say, table
from deckcheck.decklists.reading_findings import card_details
from deckcheck.findings import DeckcheckError


def pick_card(catalog: Catalog, cards: Sequence[Card], none: str = "none") -> Card | None:
    rows = ((str(number), card.name, card_details(catalog, card)) for number, card in enumerate(cards, 1))
    say(*table((), rows, right=[0], indent=2))
    number = click.prompt(f"Which one (0 for {none})", type=click.IntRange(0, len(cards)), default=0)
    return cards[number - 1] if number else None


def offer_update(catalogs: Iterable[Catalog]) -> bool:
    """Offer to complete the partial ones among these catalogs. True if one was installed."""
    updated = False
    for catalog in dict.fromkeys(catalogs):
        game = catalog.game
        if catalog.partial and is_interactive() and click.confirm(f"Download the complete {game.name} list now?"):
            from deckcheck.cards.install import update_list

            try:
                say(f"{update_list(game).cards:,} cards installed.")
                updated = True
            except DeckcheckError as error:
                complain(str(error))
    return updated
