"""Questions that are asked only on a terminal."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import click

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import ENGLISH, JAPANESE, Catalog
from deckcheck.cards.names import is_japanese
from deckcheck.checking.wording.unknown_cards import card_details
from deckcheck.cli.output import is_interactive, print_lines, table
from deckcheck.phrases import listing


def card_choices(catalog: Catalog, cards: Sequence[Card], like: str = "", lang: str = ENGLISH) -> list[str]:
    lang = JAPANESE if is_japanese(like) else lang
    rows = [
        (str(number), catalog.name_in(card, lang), ", ".join(card_details(catalog, card)))
        for number, card in enumerate(cards, 1)
    ]
    return table((), rows, right=[0], indent=2) or ["  No card is like it."]


def pick_card(catalog: Catalog, cards: Sequence[Card], lang: str = ENGLISH) -> Card | None:
    print_lines(*card_choices(catalog, cards, lang=lang))
    number = click.prompt("Which one (0 for none)", type=click.IntRange(0, len(cards)), default=0)
    return cards[number - 1] if number else None


def offer_update(catalogs: Iterable[Catalog], text: str = "") -> bool:
    """Offer the lists that these catalogs lack and that might hold a name like `text`. True if one was installed."""
    from deckcheck.cli.commands.catalog import fetch

    updated = False
    for catalog in dict.fromkeys(catalogs) if is_interactive() else ():
        game = catalog.game
        lacking = (
            list(game.lists) if catalog.partial else [] if catalog.could_know(text) else catalog.lists_lacking_for(text)
        )
        what = "complete lists" if catalog.partial else listing(own.holds for own in lacking)
        if lacking and click.confirm(f"Download the {what} for {game.name} now?"):
            installed = [fetch(game, (own,), own.url) for own in lacking]
            updated |= any(installed)
    return updated
