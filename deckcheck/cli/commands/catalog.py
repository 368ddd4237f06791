"""`deckcheck catalog`."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

import click

from deckcheck.cards.game import CARD_LIST, Game, NameList, Upstream
from deckcheck.cards.store.install import Installed, import_file, lists_of, update_list
from deckcheck.cards.store.installed import is_installed, read_installed
from deckcheck.cards.store.loading import store
from deckcheck.cards.store.own_cards import Added
from deckcheck.cli import options
from deckcheck.cli.output import print_error, print_json, print_lines, progress, table, wrapped
from deckcheck.errors import DeckcheckError
from deckcheck.phrases import listing, plural


class _State(NamedTuple):
    """Of a game's cards, or of one of its lists of names."""

    cards: int
    state: str
    source: str
    problem: str | None = None
    lacks: tuple[str, ...] = ()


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
    games = {game_id: _cards_state(game_id) for game_id in store().game_ids}
    names = {game_id: _name_states(game_id) for game_id in games}
    if as_json:
        listed = [
            {
                "game": game_id,
                **state._asdict(),
                "names": [{"list": own.id, "holds": own.holds, **s._asdict()} for own, s in names[game_id].items()],
            }
            for game_id, state in games.items()
        ]
        print_json({"catalogs": listed, "folder": str(store().home)})
    else:
        _print_states(games, names)
    states = [*games.values(), *(state for own in names.values() for state in own.values())]
    problems = [state.problem for state in states if state.problem]
    for problem in problems:
        print_error(problem)
    raise SystemExit(2 if problems else 0)


def _print_states(games: dict[str, _State], names: dict[str, dict[Upstream, _State]]) -> None:
    rows = []
    lacking = []
    for game_id, state in games.items():
        rows.append((game_id, f"{state.cards:,}", state.state, state.source))
        lacking += [f"the rest of the cards of {game_id}"] * (state.state == "partial")
        lacking += [f"the {field} of the cards of {game_id}" for field in state.lacks]
        for upstream, own in names[game_id].items():
            rows.append((f"  {upstream.holds}", f"{own.cards:,}", own.state, own.source))
            lacking += [upstream.holds] * (own.state == "missing")
    print_lines(*table(("game", "cards", "state", "source"), rows, right=[1], optional=[3]), "")
    if lacking:
        print_lines(*wrapped(f"`deckcheck catalog update` would add {listing(lacking)}."))
    print_lines(f"Data folder: {store().home}", *wrapped("Cards of your own go in its catalogs/GAME/cards.toml."))


def _cards_state(game_id: str) -> _State:
    try:
        found = store().catalog(game_id)
    except DeckcheckError as error:
        return _State(0, "damaged", "", str(error))
    upstream = found.game.card_list
    source = upstream.credit if upstream and not found.partial else "built in" if found.game.built_in else "your own"
    state = "partial" if found.partial else "complete"
    return _State(len(found.cards), state, source, lacks=tuple(found.lacking_fields))


def _name_states(game_id: str) -> dict[Upstream, _State]:
    try:
        name_lists = store().game(game_id).name_lists
    except DeckcheckError:
        return {}
    return {upstream: _names_state(game_id, upstream) for upstream in name_lists}


def _names_state(game_id: str, upstream: NameList) -> _State:
    if not is_installed(game_id, upstream.id):
        return _State(0, "missing", "")
    try:
        read_installed(game_id, upstream.id)
        return _State(store().catalog(game_id).cards_named_in(upstream), "installed", upstream.credit)
    except DeckcheckError as error:
        return _State(0, "damaged", "", str(error))


@catalog.command("import")
@click.argument("game", shell_complete=options.complete_game)
@click.argument("file", type=options.FILE)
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
        _announce_own(chosen, installed, as_json)
        return
    _announce(chosen, installed, as_json)
    if as_json:
        print_json({"installed": [_installed_json(chosen, [installed])]})


@catalog.command()
@click.argument("game", required=False, shell_complete=options.complete_game)
@click.option("--url", metavar="URL", help="Download one list from a mirror. The file must still be a pinned one.")
@click.option("--timeout", type=click.FloatRange(0.01, 3600), default=120, metavar="SECONDS", help="Default: 120.")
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
    games = [store().game(game)] if game else [own for own in store().games() if own.lists]
    results = []
    failures = 0
    for chosen in games:
        downloads = [(tuple(lists_of(chosen)), url)] if url else [((own,), own.url) for own in lists_of(chosen)]
        done = [fetch(chosen, wanted, address, timeout, as_json) for wanted, address in downloads]
        failures += done.count(None)
        if installed := [own for own in done if own]:
            results.append(_installed_json(chosen, installed))
    if as_json:
        print_json({"installed": results})
    raise SystemExit(2 if failures else 0)


def fetch(
    game: Game, wanted: tuple[Upstream, ...], url: str, timeout: float = 120, as_json: bool = False
) -> Installed | None:
    """Download one list under a progress bar, and say how it went."""
    try:
        with progress(f"{game.name}, {wanted[0].holds}", None, is_long=True) as bar:
            installed = update_list(game, wanted, url, timeout, bar.move_to)
    except DeckcheckError as error:
        print_error(str(error))
        return None
    _announce(game, installed, as_json)
    return installed


def _announce(game: Game, installed: Installed, as_json: bool) -> None:
    upstream = installed.upstream
    if not installed.is_pinned:
        print_error("this file differs from the pinned list, so verdicts may differ from other people's", "warning")
    if as_json:
        return
    what = upstream.holds
    if upstream.id == CARD_LIST:
        total = len(store().catalog(game.id).cards)
        what = f"{installed.size:,} cards"
        what += f" ({total:,} with the built-in and your own ones)" * (total != installed.size)
    print_lines(*wrapped(f"{game.name}: {what} installed. List by {upstream.credit}."))


def _announce_own(game: Game, added: Added, as_json: bool) -> None:
    if added.ignored_columns:
        print_error(f"passed over, since {game.name} has no such field: {listing(added.ignored_columns)}", "warning")
    if as_json:
        figures = {"added": added.new, "amended": added.amended, "path": str(added.path)}
        print_json({"installed": [{**_installed_json(game, []), "pinned": False, **figures}]})
    else:
        amended = f", and {added.amended:,} amended" * bool(added.amended)
        print_lines(f"{game.name}: {plural(added.new, 'card')} added{amended}, in {added.path}")


def _installed_json(game: Game, installed: list[Installed]) -> dict[str, object]:
    return {
        "game": game.id,
        "cards": len(store().catalog(game.id).cards),
        "pinned": all(own.is_pinned for own in installed),
        "lists": [own.upstream.id for own in installed],
    }
