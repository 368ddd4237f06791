"""`deckcheck build`."""

from __future__ import annotations

import click

from deckcheck.building.new_deck import open_or_start
from deckcheck.building.workbench import Workbench
from deckcheck.cli import console, deal_options, options
from deckcheck.cli.output import print_lines
from deckcheck.cli.views.reports import report_lines
from deckcheck.errors import DeckcheckError
from deckcheck.odds.deal import Settings
from deckcheck.tui.builder.app import Builder


@click.command()
@options.deck_argument
@options.game_option
@options.format_option
@click.option("--odds", "question", metavar="CONDITION", help="The question to pin. Default: the game's own.")
@options.owned_option("Show only the cards of this collection.")
@options.encoding_option
@options.lang_option
@deal_options.settings_options
def build(
    path: str,
    game: str | None,
    format_name: str | None,
    question: str | None,
    owned: str | None,
    lang: str,
    settings: Settings,
) -> None:
    """Open a deck in the interactive builder.

    Type to search by name or filter; the keys are shown at the bottom. With --game, DECK may be a new file.

    \b
    Example:
      deckcheck build my-deck.toml --game cipher
    """
    if not console.is_interactive() or path == "-":
        raise DeckcheckError("the builder needs a terminal and a file; in a script, use new, add and remove")
    if not console.is_unicode():
        raise DeckcheckError("the builder needs a UTF-8 terminal: set LANG=C.UTF-8, or use new, add and remove")
    bench = Workbench(open_or_start(path, game, format_name), format_name)
    app = Builder(bench, question, settings, lang, options.open_collection(owned, bench.deck.game.id))
    app.run()
    if bench.is_saved:
        print_lines(*report_lines(bench.report))
    else:
        print_lines(app.return_value or "Left without saving.")
    raise SystemExit(2 if app.return_code else 0)
