"""`deckcheck games` and `deckcheck rules`."""

from __future__ import annotations

import click

from deckcheck.checking.overview import game_overviews, rules_overview
from deckcheck.cli import options
from deckcheck.cli.completing import complete_game
from deckcheck.cli.output import print_json, print_lines, print_warnings
from deckcheck.cli.views.games import game_lines, rules_lines


@click.command()
@options.json_option
def games(as_json: bool) -> None:
    """List the games, formats and sample decks.

    \b
    Example:
      deckcheck games
    """
    overviews = list(game_overviews(on_fault=print_warnings))
    if as_json:
        print_json({"games": [overview.to_json() for overview in overviews]})
    else:
        print_lines(*(line for overview in overviews for line in game_lines(overview)))


@click.command()
@click.argument("game", required=False, shell_complete=complete_game)
@options.format_option
@options.encoding_option
@options.json_option
def rules(game: str | None, format_name: str | None, as_json: bool) -> None:
    """Print a format's rules in plain words.

    Without --format, all of the game's own formats. A house format's file names its game itself.

    \b
    Examples:
      deckcheck rules blue-moon
      deckcheck rules cipher --format standard
    """
    overview = rules_overview(game, format_name)
    if as_json:
        print_json(overview.to_json())
    else:
        print_lines(*rules_lines(overview))
