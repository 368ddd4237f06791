"""`deckcheck show`."""

from __future__ import annotations

import click

from deckcheck.building.listing import NO_GROUPS, DeckListing
from deckcheck.checking.check import format_for, format_or_usual
from deckcheck.cli import options
from deckcheck.cli.output import print_json, print_lines, print_warnings
from deckcheck.cli.views.listing import listing_lines
from deckcheck.decklists.samples import load_file_or_sample
from deckcheck.phrases import sentences


@click.command()
@options.deck_argument
@click.option("--group", "field", metavar="FIELD", help=f"The field to group by, or {NO_GROUPS}. Default: the game's.")
@options.sort_option
@options.skills_option
@options.game_option
@options.format_option
@options.encoding_option
@options.lang_option
@options.json_option
def show(
    path: str,
    field: str | None,
    order: str | None,
    with_skills: bool,
    game: str | None,
    format_name: str | None,
    lang: str,
    as_json: bool,
) -> None:
    """Print a deck to read or to post.

    The cards are grouped and sorted, with their codes and figures. Pasted into a file, it is read as the same deck.

    \b
    Examples:
      deckcheck show starter-s07
      deckcheck show ten-moons --group people --sort -fire --text
    """
    document = load_file_or_sample(path, game)
    format_ = format_for(document, format_name) if format_name else format_or_usual(document)
    listed = DeckListing(document, format_, field, order)
    if as_json:
        print_json(listed.to_json())
    else:
        print_lines(*listing_lines(listed, lang, with_skills))
    print_warnings(*listed.doubts)
    if not document.deck.is_known:
        print_warnings(sentences("some lines are in doubt; see `deckcheck check`.", document.catalog.update_advice))
