"""`deckcheck diff`."""

from __future__ import annotations

import click

from deckcheck.cards.catalog import ENGLISH
from deckcheck.checking.wording.lines import readings_taken
from deckcheck.cli import options
from deckcheck.cli.output import print_json, print_lines, print_warnings
from deckcheck.cli.views.building import diff_lines
from deckcheck.cli.wildcards import DECK
from deckcheck.deck.diff import DeckDiff
from deckcheck.decklists.samples import load_file_or_sample


@click.command()
@click.argument("first", metavar="A", type=DECK)
@click.argument("second", metavar="B", type=DECK)
@options.game_option
@options.encoding_option
@options.lang_option
@options.json_option
def diff(first: str, second: str, game: str | None, lang: str, as_json: bool) -> None:
    """Show the cards that differ between two decks.

    Spelling, printing, order and file type do not count. Exit 0 if they are the same, and 1 if not.

    \b
    Example:
      deckcheck diff box-vulca ten-moons
    """
    before, after = load_file_or_sample(first, game), load_file_or_sample(second, game)
    found = DeckDiff(before.deck, after.deck, ENGLISH if as_json else lang)
    if as_json:
        print_json(found.to_json())
    else:
        print_lines(*diff_lines(found))
    print_warnings(*(f"{each.path}: {taken}" for each in (before, after) for taken in readings_taken(each)))
    raise SystemExit(0 if found.is_same else 1)
