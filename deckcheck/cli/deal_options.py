"""The options of the commands that deal cards, and opening a deck by them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

import click

from deckcheck.analysis.comparing import require_one_game
from deckcheck.analysis.piles import pile_for
from deckcheck.checking.check import format_for
from deckcheck.cli import console, options
from deckcheck.cli.output import print_lines
from deckcheck.cli.prompts import pick_card
from deckcheck.decklists.document import Document
from deckcheck.decklists.samples import load_file_or_sample
from deckcheck.files.text import normalized
from deckcheck.odds.deal import Settings
from deckcheck.odds.pile import LeaderNeededError, Pile

_MOST_NUMBERS = 100


@dataclass(frozen=True)
class DeckFlags:
    """How the user wants decks to be read, and the answer to be printed."""

    leader: str | None
    game: str | None
    format_name: str | None
    as_json: bool

    def open_deck(self, path: str) -> Document:
        return load_file_or_sample(path, self.game)

    def open_others(self, first: Document, paths: Sequence[str]) -> list[Document]:
        """The first deck, and those to compare with it."""
        documents = [first, *map(self.open_deck, paths)]
        require_one_game(documents)
        return documents

    def pile_of(self, document: Document, *, needs_leader: bool = True, leader_flag: str = "--leader") -> Pile:
        """The deck's pile. On a terminal, it asks for the leader if the list leaves that open."""
        format_ = format_for(document, self.format_name) if self.format_name else None
        try:
            return pile_for(document, self.leader, format_, needs_leader=needs_leader, leader_flag=leader_flag)
        except LeaderNeededError as error:
            if self.as_json or not console.is_interactive():
                raise
            print_lines(f"{document.path} marks no single {document.game.leader_word}.")
            card = pick_card(document.catalog, error.candidates)
            if not card:
                raise
            return pile_for(document, card.name, format_)


def numbers_option(flag: str, metavar: str, help_text: str, each: str = "value") -> options.Decorator:
    def numbers(_: click.Context, __: click.Parameter, text: str | None) -> list[int]:
        if text is None:
            return []
        if not re.fullmatch(rf"\s*[0-9]{{1,3}}(\s*,\s*[0-9]{{1,3}}){{0,{_MOST_NUMBERS - 1}}}\s*", normalized(text)):
            raise click.BadParameter(
                f"give each {each} as a whole number below 1000, with commas between; {_MOST_NUMBERS} at most"
            )
        return [int(number) for number in normalized(text).split(",")]

    return click.option(flag, metavar=metavar, callback=numbers, help=help_text)


_cards_seen = options.together(
    click.option("--turn", type=int, metavar="N", help="Count the cards seen by this turn."),
    click.option("--second", is_flag=True, help="Go second."),
    click.option("--draws", type=int, metavar="N", help="Count this many cards after the opening hand."),
    click.option("--hand", type=int, metavar="N", help="The hand's size. Default: the game's."),
)
# Each of these two gives the command its argument `settings`.
cards_seen_options = options.bundled("settings", Settings, _cards_seen)
settings_options = options.bundled(
    "settings",
    Settings,
    _cards_seen,
    click.option("--mulligans", type=int, metavar="N", help="Whole-hand redraws allowed. Default: the game's."),
    click.option("--keep", metavar="CONDITION", help="Keep a hand exactly when this holds."),
)
deck_options = options.bundled(
    "flags",
    DeckFlags,
    options.leader_option("Set this card aside."),
    options.game_option,
    options.format_option,
    options.encoding_option,
    options.json_option,
)
verbose_option = click.option("-v", "--verbose", is_flag=True, help="Show every figure, and all that is assumed.")
seed_option = click.option("--seed", type=click.IntRange(0), metavar="S", help="Repeat an earlier run.")
die_option = numbers_option("--die", "0,1,...", "The faces of God of War's enemy die.", each="face")
skills_option = click.option(
    "--skills", type=click.Choice(["all", "none"]), help="Play Cipher's skills (all), or printed values alone (none)."
)
dummy_options = options.together(
    numbers_option("--dummy", "N,N,...", "The attack of Cipher's dummy on each of its turns. Default: 40,40,70."),
    numbers_option("--dummy-support", "N,N,...", "What it may flip. Default: 10,10,20,20,30."),
    skills_option,
)
