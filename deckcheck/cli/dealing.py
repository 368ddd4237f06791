"""What the commands that deal cards share."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from string import ascii_uppercase
from typing import TYPE_CHECKING

import click

from deckcheck.analysis.piles import pile_for
from deckcheck.checking.check import format_for
from deckcheck.cli import options
from deckcheck.cli.output import is_interactive, print_lines, styled, wrapped
from deckcheck.decklists.document import Document
from deckcheck.errors import DeckcheckError
from deckcheck.odds.pile import LeaderNeededError, Pile

if TYPE_CHECKING:
    from deckcheck.analysis.goals import GoalState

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


def _die_faces(_: click.Context, __: click.Parameter, text: str | None) -> list[int]:
    if text is not None and not re.fullmatch(r"\s*[0-9]{1,3}(\s*,\s*[0-9]{1,3})*\s*", text):
        raise click.BadParameter("give each face as a whole number, with commas between")
    return [int(face) for face in text.split(",")] if text else []


die_option = click.option("--die", metavar="0,1,...", callback=_die_faces, help="The faces of God of War's enemy die.")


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

        print_lines(f"{deck.path} marks no single {deck.game.leader_word}.")
        if not (card := pick_card(deck.catalog, error.candidates)):
            raise
        return pile_for(deck, card.name, format_)


def with_others(first: Document, paths: Sequence[str], game: str | None) -> list[Document]:
    """The decks to compare."""
    decks = [first, *(options.open_deck(path, game) for path in paths)]
    for other in (deck for deck in decks if deck.game is not decks[0].game):
        raise DeckcheckError(f"cannot compare a {decks[0].game.name} deck with a {other.game.name} deck")
    return decks


def letters_for(paths: Sequence[str]) -> list[str]:
    """To head the decks' columns."""
    return list(ascii_uppercase[: len(paths)]) if len(paths) <= 26 else [f"D{n}" for n in range(1, len(paths) + 1)]


def merged_assumptions(paths: Sequence[str], each: Sequence[Sequence[str]]) -> list[str]:
    """What holds of all the decks is said once."""
    shared = [line for line in each[0] if all(line in lines for lines in each)]
    own = [f"{path}: {line}" for path, lines in zip(paths, each, strict=True) for line in lines if line not in shared]
    return own + shared


def goal_word(state: GoalState) -> str:
    return state.word and styled(state.word, {"met": "legal", "missed": "illegal"}.get(state.word, "unknown"))


def assumption_lines(assumptions: Iterable[str]) -> Iterator[str]:
    yield ""
    yield styled("Assumptions", "strong")
    for assumption in assumptions:
        yield from wrapped(assumption, 4, "  -")
