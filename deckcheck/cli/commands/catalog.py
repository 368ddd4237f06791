"""`deckcheck catalog`."""

from __future__ import annotations

from pathlib import Path

import click

from deckcheck.cards.game import Game
from deckcheck.cards.store.install import Installed, import_file, lists_of
from deckcheck.cards.store.loading import store
from deckcheck.cards.store.own_cards import Added
from deckcheck.cards.store.status import added_json, game_status, installed_json
from deckcheck.cli import options
from deckcheck.cli.completing import complete_game
from deckcheck.cli.downloads import USUAL_TIMEOUT, announce, fetch
from deckcheck.cli.output import print_error, print_json, print_lines, print_warnings
from deckcheck.cli.views.games import status_lines
from deckcheck.errors import DeckcheckError
from deckcheck.phrases import listing, plural


@click.group()
def catalog() -> None:
    """List and install the complete card lists.

    Cipher and Blue Moon come with their sample decks' cards only. The complete lists, and those of Japanese, German
    and older English names, belong to the community, and `deckcheck catalog update` downloads them.

    \b
    Example:
      deckcheck catalog list
    """


@catalog.command("list")
@options.json_option
def list_(as_json: bool) -> None:
    """Show what is installed, and where.

    \b
    Example:
      deckcheck catalog list
    """
    games = [game_status(game_id) for game_id in store().game_ids]
    if as_json:
        print_json({"catalogs": [game.to_json() for game in games], "folder": str(store().home)})
    else:
        print_lines(*status_lines(games, store().home))
    problems = [problem for game in games for problem in game.problems]
    for problem in problems:
        print_error(problem)
    raise SystemExit(2 if problems else 0)


@catalog.command("import")
@click.argument("game", shell_complete=complete_game)
@click.argument("file", type=options.FILE)
@options.encoding_option
@options.json_option
def import_(game: str, file: str, as_json: bool) -> None:
    """Install a copy of a game's list, or your own cards from a spreadsheet.

    Which of the game's lists it is, is told by its content. They can be installed in any order. A CSV of your own has a
    column for the name, and one for each of the game's fields; if a row is bad, nothing is installed.

    \b
    Example:
      deckcheck catalog import cipher cardlist.json
    """
    chosen = store().game(game)
    installed = import_file(chosen, Path(file))
    if isinstance(installed, Added):
        _announce_own_cards(chosen, installed, as_json)
        return
    announce(chosen, installed, as_json)
    if as_json:
        print_json({"installed": [installed_json(chosen, [installed])]})


@catalog.command()
@click.argument("game", required=False, shell_complete=complete_game)
@click.option("--url", metavar="URL", help="Download one list from a mirror. The file must still be a pinned one.")
@click.option(
    "--timeout",
    type=click.FloatRange(0.01, 3600),
    default=USUAL_TIMEOUT,
    metavar="SECONDS",
    help=f"Default: {USUAL_TIMEOUT}.",
)
@options.json_option
def update(game: str | None, url: str | None, timeout: float, as_json: bool) -> None:
    """Download and install a game's lists, or every game's.

    Each download is one pinned commit and is checked by its sha256. One that fails leaves that list as it was, and
    stops no other.

    \b
    Example:
      deckcheck catalog update
    """
    if url and not game:
        raise DeckcheckError("--url needs a GAME")
    results = []
    has_failed = False
    for chosen in _games_to_update(game):
        attempts = _fetch_lists(chosen, url, timeout, as_json)
        has_failed |= None in attempts
        if installed := list(filter(None, attempts)):
            results.append(installed_json(chosen, installed))
    if as_json:
        print_json({"installed": results})
    raise SystemExit(2 if has_failed else 0)


def _games_to_update(word: str | None) -> list[Game]:
    return [store().game(word)] if word else [game for game in store().games() if game.lists]


def _fetch_lists(game: Game, url: str | None, timeout: float, as_json: bool) -> list[Installed | None]:
    """What each download installed. A mirror's one file may be any of the game's lists."""
    if url:
        return [fetch(game, tuple(lists_of(game)), url, timeout, as_json)]
    return [fetch(game, (upstream,), upstream.url, timeout, as_json) for upstream in lists_of(game)]


def _announce_own_cards(game: Game, added: Added, as_json: bool) -> None:
    if added.ignored_columns:
        print_warnings(f"passed over, since {game.name} has no such field: {listing(added.ignored_columns)}")
    if as_json:
        print_json({"installed": [added_json(game, added)]})
    else:
        amended = f", and {added.amended:,} amended" if added.amended else ""
        print_lines(f"{game.name}: {plural(added.new, 'card')} added{amended}, in {added.path}")
