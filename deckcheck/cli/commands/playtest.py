"""`deckcheck playtest`."""

from __future__ import annotations

from dataclasses import replace

import click

from deckcheck.cli import console, options
from deckcheck.cli.deal_options import DeckFlags
from deckcheck.cli.output import print_lines
from deckcheck.decklists.document import Document
from deckcheck.errors import DeckcheckError
from deckcheck.games.cipher.match import Army, Match
from deckcheck.simulation.dealer import new_seed
from deckcheck.tui.playtest.app import Playtest


@click.command()
@options.deck_argument
@click.option("--against", metavar="DECK", type=options.FILE, help="The pilot's deck. Default: play against the dummy.")
@click.option("--seed", type=click.IntRange(0), metavar="S", help="Deal an earlier game again.")
@click.option("--second", is_flag=True, help="Go second.")
@options.leader_option("Your Main Character, if the list marks none.")
@click.option("--against-leader", metavar="CARD", help="The pilot's, if its list marks none.")
@options.game_option
@options.encoding_option
@options.lang_option
def playtest(
    path: str,
    against: str | None,
    seed: int | None,
    second: bool,
    leader: str | None,
    against_leader: str | None,
    game: str | None,
    lang: str,
) -> None:
    """Play a Cipher deck by hand.

    Only legal actions are offered, and ? lists the keys. Skills marked * are yours to carry out. No file is changed.

    \b
    Example:
      deckcheck playtest starter-s07 --against starter-s01
    """
    if against_leader and not against:
        raise DeckcheckError("--against-leader is for --against")
    flags = DeckFlags(leader, game, None, as_json=False)
    army = _army(path, flags, "--leader")
    foe = _army(against, replace(flags, leader=against_leader), "--against-leader") if against else None
    if not console.is_interactive() or "-" in (path, against):
        raise DeckcheckError("playtest needs a terminal; in a script, `deckcheck goldfish --log 1` shows a game")
    if not console.is_unicode():
        raise DeckcheckError("playtest needs a UTF-8 terminal: set LANG=C.UTF-8")
    app = Playtest(Match(army, foe, new_seed() if seed is None else seed, second), lang)
    app.run()
    last = app.controls.match
    result = f"{app.controls.words.prompt()}. " if last.game.is_over else ""
    print_lines(f"{result}Deal this game again with --seed {last.seed}.")
    raise SystemExit(2 if app.return_code else 0)


def _army(path: str, flags: DeckFlags, leader_flag: str) -> Army:
    document = flags.open_deck(path)
    _require_cipher(document)
    try:
        return Army(flags.pile_of(document, leader_flag=leader_flag))
    except DeckcheckError as error:
        raise error.at(document.path) from None


def _require_cipher(document: Document) -> None:
    if document.game.setup.pilot != "cipher":
        advice = "`deckcheck hand` deals a hand of it, and `deckcheck goldfish --log 1` shows a game"
        raise DeckcheckError(
            f"playtest is for Cipher, and this is a {document.game.name} deck; {advice}", document.path
        )
