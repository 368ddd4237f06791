"""What the commands that deal cards share."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import click

from deckcheck.app.check import format_for
from deckcheck.app.dealing import pile_for
from deckcheck.cli import options
from deckcheck.cli.output import is_interactive, paint, say, wrapped
from deckcheck.decklists.document import Document
from deckcheck.odds.pile import LeaderNeededError, Pile

seen_options = options.together(
    click.option("--turn", type=int, metavar="N", help="Count the cards seen by this turn."),
    click.option("--second", is_flag=True, help="Go second."),
    click.option("--draws", type=int, metavar="N", help="Count this many cards after the opening hand."),
    click.option("--hand", type=int, metavar="N", help="The hand's size. Default: the game's."),
)
mulligan_options = options.together(
    click.option("--mulligans", type=int, metavar="N", help="Whole-hand redraws allowed. Default: the game's."),
    click.option("--keep", metavar="CONDITION", help="Keep a hand exactly when this holds."),
)
pile_options = options.together(
    options.leader_option("Set this card aside."), options.game_option, options.format_option, options.json_option
)
seed_option = click.option("--seed", type=click.IntRange(0), metavar="S", help="Repeat an earlier run.")


def open_pile(
    deck: Document, leader: str | None, format_name: str | None, as_json: bool, *, needs_leader: bool = True
) -> Pile:
    """On a terminal, asks for the leader if the list leaves it open."""
    format_ = format_for(deck, format_name) if format_name else None
    try:
        return pile_for(deck, leader, format_, needs_leader=needs_leader)
    except LeaderNeededError as error:
        if as_json or not is_interactive():
            raise
        from deckcheck.cli.prompts import pick_card

        say(f"{deck.path} marks no single {deck.game.leader_word}.")
        if not (card := pick_card(deck.catalog, error.candidates)):
            raise
        return pile_for(deck, card.name, format_)


def assumption_lines(assumptions: Iterable[str]) -> Iterator[str]:
    yield ""
    yield paint("Assumptions", "strong")
    for assumption in assumptions:
        yield from wrapped(assumption, 4, "  -")
