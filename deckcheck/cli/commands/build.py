"""`deckcheck build`."""

from __future__ import annotations

import os
from typing import Any

import click

from deckcheck.cards.store.loading import store
from deckcheck.cli import dealing, options
from deckcheck.cli.output import is_interactive, is_unicode, print_lines
from deckcheck.errors import DeckcheckError


@click.command()
@options.deck_argument
@options.game_option
@options.format_option
@click.option("--odds", "question", metavar="CONDITION", help="The question to pin. Default: the game's own.")
@options.owned_option("Show only the cards of this collection.")
@options.lang_option
@dealing.seen_options
@dealing.mulligan_options
def build(
    path: str,
    game: str | None,
    format_name: str | None,
    question: str | None,
    owned: str | None,
    lang: str,
    **flags: Any,
) -> None:
    """Open a deck in the interactive builder.

    Type to search by name or filter; the keys are shown at the bottom. With --game, DECK may be a new file.

    \b
    Example:
      deckcheck build my-deck.toml --game cipher
    """
    from deckcheck.building.convert import converted
    from deckcheck.building.workbench import Workbench
    from deckcheck.cli.views.reports import report_lines
    from deckcheck.deck.deck import Deck
    from deckcheck.decklists.document import Document
    from deckcheck.decklists.filetypes import type_for_new_file
    from deckcheck.decklists.load import load_document
    from deckcheck.odds.deal import Settings

    if not is_interactive() or path == "-":
        raise DeckcheckError("the builder needs a terminal and a file; in a script, use new, add and remove")
    if not is_unicode():
        raise DeckcheckError("the builder needs a UTF-8 terminal: set LANG=C.UTF-8, or use new, add and remove")
    options.require_a_file(path)
    if os.path.lexists(path):
        deck = load_document(path, game)
    elif game:
        file_type = type_for_new_file(path)
        deck = converted(
            Document(path, Deck(store().catalog(game)), format=format_name or ""), file_type, path
        ).document
    else:
        raise DeckcheckError("no such file; start one by adding --game, or with `deckcheck new --from`", path)
    bench = Workbench(deck, format_name)
    collection = options.open_collection(owned, deck.game.id) if owned else None

    from deckcheck.tui.app import Builder

    app = Builder(bench, question, Settings(**flags), lang, collection)
    app.run()
    print_lines(*report_lines(bench.report) if bench.is_saved else [app.return_value or "Left without saving."])
    raise SystemExit(2 if app.return_code else 0)
