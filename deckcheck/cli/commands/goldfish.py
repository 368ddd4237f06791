"""`deckcheck goldfish`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import click

from deckcheck.analysis.duels import Contender, DuelRun, require_cipher
from deckcheck.analysis.goldfish import GoldfishRequest, GoldfishRun
from deckcheck.cli import deal_options, options
from deckcheck.cli.deal_options import DeckFlags
from deckcheck.cli.output import print_error, print_json, print_lines
from deckcheck.cli.progress import progress_once_slow
from deckcheck.cli.views.duels import duel_lines, duel_log_lines
from deckcheck.cli.views.goldfish import goldfish_lines, log_lines
from deckcheck.cli.wildcards import DECK, matching
from deckcheck.errors import DeckcheckError
from deckcheck.odds.deal import Settings
from deckcheck.simulation.pilot import PilotOptions


class _Command(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """An option takes one value, so --against is repeated for each further deck that follows it."""
        words: list[str] = []
        for word in args:
            if words[-2:-1] == ["--against"] and not word.startswith("-"):
                words.append("--against")
            words.append(word)
        return super().parse_args(ctx, words)


@click.command(cls=_Command)
@options.deck_argument
@click.argument("others", metavar="[DECK]...", nargs=-1, type=DECK)
@click.option("--against", multiple=True, type=DECK, metavar="DECK...", help="Play whole Cipher games against each.")
@click.option("--against-leader", metavar="CARD", help="The opponent's Main Character, if its list marks none.")
@click.option("--games", type=click.IntRange(1), metavar="N", help="Default: as many as take some seconds.")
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
    against: tuple[str, ...],
    against_leader: str | None,
    games: int | None,
    seed: int | None,
    wants: tuple[str, ...],
    log: int | None,
    pilot_options: PilotOptions,
    verbose: bool,
    settings: Settings,
    flags: DeckFlags,
) -> None:
    """Simulate many games, alone or against other decks.

    In Cipher a pilot plays whole games against a dummy, or with --against against each of those decks. In the other
    games it plays the first turns. With --want, conditions are estimated instead. Given more decks without --against,
    it shows how each differs from the first. Ctrl-C gives the results so far.

    \b
    Examples:
      deckcheck goldfish starter-s01 --seed 1 --log 1
      deckcheck goldfish starter-s01 --against starter-s02 starter-s07 --games 100
      deckcheck goldfish first-army archer-wall --want "[Guardian] and [Archer]" --turn 2
    """
    request = GoldfishRequest(settings, wants, pilot_options, games, seed, log)
    is_only_a_log = bool(log) and not flags.as_json
    run: GoldfishRun | DuelRun
    if against and others:
        raise DeckcheckError("give one deck, then --against and all of its opponents")
    if against:
        opponents = [each for pattern in against for each in matching(pattern)]
        run = DuelRun(_contenders(path, opponents, flags, against_leader), request, is_only_a_log=is_only_a_log)
        _play(run, run.games_in_all)
        lines = duel_log_lines(run) if log else duel_lines(run, verbose)
    elif against_leader:
        raise DeckcheckError("--against-leader is for --against")
    else:
        piles = [flags.pile_of(document) for document in flags.open_others(flags.open_deck(path), others)]
        run = GoldfishRun([path, *others], piles, request)
        if not is_only_a_log:
            _play(run, run.games)
        lines = log_lines(run) if log else goldfish_lines(run, verbose)
    if flags.as_json:
        print_json(run.to_json())
    else:
        print_lines(*lines)
    raise SystemExit(130 if run.is_interrupted else 3 if run.lacks_skills else 0)


def _contenders(path: str, opponents: Sequence[str], flags: DeckFlags, their_leader: str | None) -> list[Contender]:
    ours, *theirs = flags.open_others(flags.open_deck(path), opponents)
    require_cipher(ours, "--against")
    their_flags = replace(flags, leader=their_leader)
    piles = [flags.pile_of(ours), *(their_flags.pile_of(each, leader_flag="--against-leader") for each in theirs)]
    return list(map(Contender, (path, *opponents), piles))


def _play(run: GoldfishRun | DuelRun, games: int) -> None:
    with progress_once_slow("Playing", games) as advance:
        run.play(advance)
    if run.is_interrupted:
        print_error(f"these are the results of the {run.games_played:,} games played so far", "\ninterrupted")
