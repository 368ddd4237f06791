"""`deckcheck missing`."""

from __future__ import annotations

import click

from deckcheck.building.collection import MissingCards, load_collection, one_game_of
from deckcheck.cli import options
from deckcheck.cli.output import print_json, print_lines, print_warnings
from deckcheck.cli.views.building import missing_lines
from deckcheck.cli.wildcards import DECK
from deckcheck.decklists.samples import load_file_or_sample


@click.command()
@click.argument("paths", metavar="DECK...", nargs=-1, required=True, type=DECK)
@options.owned_option("Your collection: any file that a deck can be.", required=True)
@click.option("--together", is_flag=True, help="Build all the decks at once, not one at a time.")
@options.game_option
@options.encoding_option
@options.lang_option
@options.json_option
def missing(paths: tuple[str, ...], owned: str, together: bool, game: str | None, lang: str, as_json: bool) -> None:
    """List the cards that decks need beyond those you own.

    Any printing counts. Exit 1 if anything is missing, and 3 if nothing is known to be but a deck has lines in doubt.

    \b
    Example:
      deckcheck new owned.txt --collection --from starter-s01
      deckcheck add owned.txt "12x Chrom, Prince of Ylisse"
      deckcheck missing starter-s01 --owned owned.txt
    """
    documents = [load_file_or_sample(path, game) for path in paths]
    collection = load_collection(owned, one_game_of(documents).game.id)
    found = MissingCards(list(zip(paths, documents, strict=True)), collection, together=together)
    print_warnings(*collection.warnings, *found.doubts)
    if as_json:
        print_json(found.to_json())
    else:
        print_lines(*missing_lines(found, lang))
    if found.shortages:
        raise SystemExit(1)
    raise SystemExit(3 if found.doubts else 0)
