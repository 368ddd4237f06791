"""`deckcheck catalog`."""

from __future__ import annotations

from pathlib import Path

import click

from deckcheck.cards.game import Game
from deckcheck.cards.install import Installed, import_list, update_list
from deckcheck.cards.store import store
from deckcheck.cli import options
from deckcheck.cli.output import complain, say, say_json, table, wrapped
from deckcheck.findings import DeckcheckError


@click.group()
def catalog() -> None:
    """List and install the complete card lists.

    Cipher and Blue Moon come with their sample decks' cards only. The complete lists belong to the community, and
    `deckcheck catalog update` downloads them.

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
    states = [_state(game_id) for game_id in store().game_ids]
    if as_json:
        say_json({"catalogs": states, "folder": str(store().home)})
    else:
        rows = ((str(s["game"]), f"{s['cards']:,}", str(s["state"]), str(s["source"])) for s in states)
        say(*table(("game", "cards", "state", "source"), rows, right=[1], optional=[3]), "")
        if any(state["state"] == "partial" for state in states):
            say(*wrapped("Complete the partial ones with `deckcheck catalog update`."))
        say(f"Data folder: {store().home}", *wrapped("Cards of your own go in its catalogs/GAME/cards.toml."))
    for state in states:
        if state["problem"]:
            complain(str(state["problem"]))
    raise SystemExit(2 if any(state["problem"] for state in states) else 0)


def _state(game_id: str) -> dict[str, object]:
    try:
        found = store().catalog(game_id)
    except DeckcheckError as error:
        return {"game": game_id, "cards": 0, "state": "damaged", "source": "", "problem": str(error)}
    upstream = found.game.data.get("upstream")
    source = upstream["credit"] if upstream and not found.partial else "built in" if found.game.built_in else "your own"
    state = "partial" if found.partial else "complete"
    return {"game": game_id, "cards": len(found.cards), "state": state, "source": source, "problem": None}


@catalog.command("import")
@click.argument("game", shell_complete=options.complete_game)
@click.argument("file", type=options.FILE)
@options.json_option
def import_(game: str, file: str, as_json: bool) -> None:
    """Install a copy of a game's list that is already on disk.

    \b
    Example:
      deckcheck catalog import cipher cardlist.json
    """
    chosen = store().game(game)
    result = _announce(chosen, import_list(chosen, Path(file)), as_json)
    if as_json:
        say_json({"installed": [result]})


@catalog.command()
@click.argument("game", required=False, shell_complete=options.complete_game)
@click.option("--url", metavar="URL", help="Download from a mirror. The file must still be the pinned one.")
@click.option("--timeout", type=click.FloatRange(0.01, 3600), default=120, metavar="SECONDS", help="Default: 120.")
@options.json_option
def update(game: str | None, url: str | None, timeout: float, as_json: bool) -> None:
    """Download and install a game's complete list, or all of them.

    The download is one pinned commit and is checked by its sha256. A failure leaves the old catalog as it was.

    \b
    Example:
      deckcheck catalog update
    """
    if url and not game:
        raise DeckcheckError("--url needs a GAME")
    games = [store().game(game)] if game else [g for g in map(store().game, store().game_ids) if "upstream" in g.data]
    results = []
    for chosen in games:
        try:
            results.append(_announce(chosen, update_list(chosen, url, timeout), as_json))
        except DeckcheckError as error:
            complain(str(error))
    if as_json:
        say_json({"installed": results})
    raise SystemExit(0 if len(results) == len(games) else 2)


def _announce(game: Game, installed: Installed, as_json: bool) -> dict[str, object]:
    total = len(store().catalog(game.id).cards)
    if not installed.is_pinned_list:
        complain("this file differs from the pinned list, so verdicts may differ from other people's", "warning")
    if not as_json:
        joined = f", {total:,} with the built-in and your own ones" if total != installed.cards else ""
        say(
            *wrapped(
                f"{game.name}: {installed.cards:,} cards installed{joined}. List by {game.data['upstream']['credit']}."
            )
        )
    return {"game": game.id, "cards": total, "pinned": installed.is_pinned_list}
