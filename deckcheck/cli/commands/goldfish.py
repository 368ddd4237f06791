"""`deckcheck goldfish`."""

from __future__ import annotations

import click

from deckcheck.analysis.goldfish import GoldfishRequest, GoldfishRun
from deckcheck.cli import deal_options, options
from deckcheck.cli.deal_options import DeckFlags
from deckcheck.cli.output import print_error, print_json, print_lines
from deckcheck.cli.progress import progress_once_slow
from deckcheck.cli.views.goldfish import goldfish_lines, log_lines
from deckcheck.cli.wildcards import DECK
from deckcheck.odds.deal import Settings
from deckcheck.simulation.pilot import PilotOptions


@click.command()
@options.deck_argument
@click.argument("others", metavar="[DECK]...", nargs=-1, type=DECK)
@click.option("--games", type=click.IntRange(1), metavar="N", help="Default: some thousands, or 1,000,000 with --want.")
@deal_options.seed_option
@click.option(
    "--want", "wants", multiple=True, metavar="CONDITION", help="Estimate this instead of playing. Repeatable."
)
@click.option("--log", type=click.IntRange(1, 10**15), metavar="N", help="Show the run's Nth game, move by move.")
@options.bundled(
    "pilot_options",
    PilotOptions,
    deal_options.dummy_options,
    deal_options.numbers_option(
        "--reach", "N,N,...", "Blue Moon's announcements (4,5,6), or God of War's strengths (4,6,8)."
    ),
    deal_options.die_option,
)
@click.option("-v", "--verbose", is_flag=True, help="Show every figure, its interval, and all that is assumed.")
@deal_options.settings_options
@deal_options.deck_options
def goldfish(
    path: str,
    others: tuple[str, ...],
    games: int | None,
    seed: int | None,
    wants: tuple[str, ...],
    log: int | None,
    pilot_options: PilotOptions,
    verbose: bool,
    settings: Settings,
    flags: DeckFlags,
) -> None:
    """Simulate many games alone.

    In Cipher a pilot plays whole games against a dummy, and in the other games the first turns. With --want,
    conditions are estimated instead. Given more decks, it shows how each differs from the first. Ctrl-C gives the
    results so far.

    \b
    Examples:
      deckcheck goldfish starter-s01 --seed 1
      deckcheck goldfish starter-s01 --seed 1 --log 1
      deckcheck goldfish first-army archer-wall --want "[Guardian] and [Archer]" --turn 2
    """
    piles = [flags.pile_of(document) for document in flags.open_others(flags.open_deck(path), others)]
    run = GoldfishRun([path, *others], piles, GoldfishRequest(settings, wants, pilot_options, games, seed, log))
    if log and not flags.as_json:
        print_lines(*log_lines(run))
        raise SystemExit(3 if run.lacks_skills else 0)
    with progress_once_slow("Playing", run.games) as advance:
        run.play(advance)
    if run.is_interrupted:
        print_error(f"these are the results of the {run.games_played:,} games played so far", "\ninterrupted")
    if flags.as_json:
        print_json(run.to_json())
    else:
        print_lines(*goldfish_lines(run, verbose))
    raise SystemExit(130 if run.is_interrupted else 3 if run.lacks_skills else 0)
