"""`deckcheck playtest`."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

import click

from deckcheck.analysis.duels import require_cipher
from deckcheck.analysis.positions.loading import read_position
from deckcheck.cli import console, options
from deckcheck.cli.deal_options import DeckFlags
from deckcheck.cli.output import print_json, print_lines
from deckcheck.cli.wildcards import DECK
from deckcheck.errors import DeckcheckError, RefusedEditError
from deckcheck.games.cipher.match import Match
from deckcheck.games.cipher.pilot.army import Army
from deckcheck.phrases import sentences
from deckcheck.simulation.dealer import new_seed


@click.command()
@click.argument("path", metavar="[DECK]", type=DECK, required=False)
@click.option("--position", metavar="FILE", type=options.FILE, help="Start from this position, after its moves.")
@click.option("--against", metavar="DECK", type=options.FILE, help="The pilot's deck. Default: play against the dummy.")
@click.option("--seed", type=click.IntRange(0), metavar="S", help="Deal an earlier game again.")
@click.option("--second", is_flag=True, help="Go second.")
@options.leader_option("Your Main Character, if the list marks none.")
@click.option("--against-leader", metavar="CARD", help="The pilot's, if its list marks none.")
@options.game_option
@options.encoding_option
@options.lang_option
@click.option("--json", "as_json", is_flag=True, help="With --position, print the table instead of playing on.")
def playtest(
    path: str | None,
    position: str | None,
    against: str | None,
    seed: int | None,
    second: bool,
    leader: str | None,
    against_leader: str | None,
    game: str | None,
    lang: str,
    as_json: bool,
) -> None:
    """Play a Cipher deck by hand.

    Only legal actions are offered, skills among them, and ? lists the keys. A position is a table in a TOML file,
    with moves to make on it. The key w saves one.

    \b
    Example:
      deckcheck playtest starter-s07 --against starter-s01
    """
    if position:
        if path or against or second or leader or against_leader:
            raise DeckcheckError("a position has its own cards and turn, so give no deck, --second or leader with it")
        match = _from_a_position(position, seed or 0, as_json)
    elif not path or as_json:
        raise DeckcheckError("--json is for --position" if path else "give a DECK, or --position FILE")
    elif against_leader and not against:
        raise DeckcheckError("--against-leader is for --against")
    else:
        flags = DeckFlags(leader, game, None, as_json=False)
        army = _army(path, flags, "--leader", by_hand=True)
        foe = _army(against, replace(flags, leader=against_leader), "--against-leader") if against else None
        match = Match.of_decks(army, foe, new_seed() if seed is None else seed, second=second)
    if not console.is_interactive() or "-" in (path, against, position):
        advice = "add --json" if position else "`deckcheck goldfish --log 1` shows a game"
        raise DeckcheckError(f"playtest needs a terminal; in a script, {advice}")
    if not console.is_unicode():
        raise DeckcheckError("playtest needs a UTF-8 terminal: set LANG=C.UTF-8")
    _play(match, lang, is_dealt=not position)


def _from_a_position(path: str, seed: int, as_json: bool) -> Match:
    position = read_position(Path(path), seed, by_hand=not as_json)
    if as_json:
        print_json(position.to_json())
        raise SystemExit(1 if position.refused else 3 if position.not_played else 0)
    if refused := position.refused:
        raise RefusedEditError(f"move {refused.move} is not legal. {refused.reason}", path, position.refused_line)
    return Match.of_a_position(position.table, seed)


def _play(match: Match, lang: str, *, is_dealt: bool) -> None:
    # Textual takes long to load, and --json has no use for it.
    from deckcheck.tui.playtest.app import Playtest

    app = Playtest(match, lang)
    app.run()
    last = app.controls.match
    result = f"{app.controls.words.prompt()}." if last.table.is_over else ""
    print_lines(sentences(result, f"Deal this game again with --seed {last.seed}." if is_dealt else ""))
    raise SystemExit(2 if app.return_code else 0)


def _army(path: str, flags: DeckFlags, leader_flag: str, *, by_hand: bool = False) -> Army:
    document = flags.open_deck(path)
    require_cipher(document, "playtest")
    try:
        pile = flags.pile_of(document, leader_flag=leader_flag)
        return Army(pile, by_hand=by_hand)
    except DeckcheckError as error:
        raise error.at(document.path) from None
