"""`deckcheck hand`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import click

from deckcheck.cards.card import Card
from deckcheck.cli import dealing, options
from deckcheck.cli.output import print_json, print_lines, table, wrapped
from deckcheck.cli.views.cards import columns_beside
from deckcheck.goldfish.dealer import new_seed
from deckcheck.goldfish.sample import sample_game
from deckcheck.odds.deal import Settings

_PLACE_AND_NAME = 48


@click.command()
@options.deck_argument
@dealing.seed_option
@click.option("--redraw", "redraws", count=True, help="Throw the first hand back, and take the mulligan.")
@dealing.seen_options
@options.lang_option
@dealing.pile_options
def hand(
    path: str,
    seed: int | None,
    redraws: int,
    lang: str,
    leader: str | None,
    game: str | None,
    format_name: str | None,
    as_json: bool,
    **flags: Any,
) -> None:
    """Deal a sample hand.

    It is the game's whole set-up, with the leader and the cards that are put aside. With --turn or --draws, the cards
    that follow are shown too. To see what a mulligan would have brought, repeat it with its seed and --redraw.

    \b
    Example:
      deckcheck hand starter-s01 --seed 7 --turn 3
    """
    pile = dealing.open_pile(options.open_deck(path, game), leader, format_name, as_json)
    seed = new_seed() if seed is None else seed
    sample, catalog = sample_game(pile, Settings(**flags), seed, redraws), pile.catalog
    if as_json:
        dealt = {name: _names(getattr(sample, name)) for name in ("hand", "draws", "set_aside")}
        hands = {name: list(map(_names, getattr(sample, name))) for name in ("thrown_back", "rounds")}
        about = {"seed": seed, "leader": pile.leader and pile.leader.name}
        print_json({**about, **dealt, **hands, "assumptions": list(pile.assumptions)})
        return
    places = list(sample.places())
    columns = columns_beside(catalog.game, [card for _, card in places], _PLACE_AND_NAME)
    rows = [[place, catalog.name_in(card, lang), *(card.shown(own.field) for own in columns)] for place, card in places]
    print_lines(*table(("", "name", *(column.header for column in columns)), rows), "")
    redraw = ", and add --redraw for the mulligan" if catalog.game.setup.mulligans > redraws else ""
    print_lines(*wrapped(" ".join([*pile.assumptions, f"Repeat it with --seed {seed}{redraw}."])))


def _names(cards: Iterable[Card]) -> list[str]:
    return [card.name for card in cards]
