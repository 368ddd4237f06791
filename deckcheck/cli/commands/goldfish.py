"""`deckcheck goldfish`."""

from __future__ import annotations

import click

from deckcheck.analysis.goldfish import GoldfishRequest, GoldfishRun
from deckcheck.cli import dealing, options
from deckcheck.cli.dealing import DeckFlags
from deckcheck.cli.output import print_error, print_json, print_lines
from deckcheck.cli.progress import progress
from deckcheck.cli.views.goldfish import goldfish_lines
from deckcheck.cli.wildcards import DECK
from deckcheck.odds.deal import Settings


@click.command()
@options.deck_argument
@click.argument("others", metavar="[DECK]...", nargs=-1, type=DECK)
@click.option("--games", type=click.IntRange(1), metavar="N", help="Default: 10,000, or 1,000,000 with --want.")
@dealing.seed_option
@click.option(
    "--want", "wants", multiple=True, metavar="CONDITION", help="Estimate this instead of playing. Repeatable."
)
@dealing.die_option
@dealing.deal_options
@dealing.deck_options
def goldfish(
    path: str,
    others: tuple[str, ...],
    games: int | None,
    seed: int | None,
    wants: tuple[str, ...],
    die: list[int],
    settings: Settings,
    flags: DeckFlags,
) -> None:
    """Simulate many games alone.

    The game's pilot plays the first --turn turns by a stated policy; with --want, conditions are estimated instead.
    Given more decks, it shows how each differs from the first. Every figure has a 95% interval. Ctrl-C gives the
    results so far.

    \b
    Examples:
      deckcheck goldfish starter-s01 --seed 1
      deckcheck goldfish first-army archer-wall --want "[Guardian] and [Archer]" --turn 2
    """
    piles = [flags.pile_of(document) for document in flags.open_others(flags.open_deck(path), others)]
    run = GoldfishRun([path, *others], piles, GoldfishRequest(settings, wants, die, games, seed))
    with progress("Playing", run.games_in_all, run.is_long) as bar:
        run.play(bar.advance)
    if run.is_interrupted:
        print_error(f"these are the results of the {run.games_played:,} games played so far", "\ninterrupted")
    if flags.as_json:
        print_json(run.to_json())
    else:
        print_lines(*goldfish_lines(run))
    raise SystemExit(130 if run.is_interrupted else 0)
