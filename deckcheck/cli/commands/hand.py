"""`deckcheck hand`."""

from __future__ import annotations

import click

from deckcheck.cli import deal_options, options
from deckcheck.cli.deal_options import DeckFlags
from deckcheck.cli.output import print_json, print_lines
from deckcheck.cli.views.hand import sample_lines
from deckcheck.odds.deal import Settings
from deckcheck.simulation.dealer import new_seed
from deckcheck.simulation.sample_hand import sample_game


@click.command()
@options.deck_argument
@deal_options.seed_option
@click.option("--redraw", "redraws", count=True, help="Throw the first hand back, and take the mulligan.")
@deal_options.cards_seen_options
@options.lang_option
@deal_options.deck_options
def hand(path: str, seed: int | None, redraws: int, settings: Settings, lang: str, flags: DeckFlags) -> None:
    """Deal a sample hand.

    It is the game's whole set-up, with the leader and the cards that are put aside. With --turn or --draws, the cards
    that follow are shown too. To see what a mulligan would have brought, repeat it with its seed and --redraw.

    \b
    Example:
      deckcheck hand starter-s01 --seed 7 --turn 3
    """
    pile = flags.pile_of(flags.open_deck(path))
    sample = sample_game(pile, settings, new_seed() if seed is None else seed, redraws)
    if flags.as_json:
        print_json(sample.to_json())
    else:
        print_lines(*sample_lines(sample, lang))
