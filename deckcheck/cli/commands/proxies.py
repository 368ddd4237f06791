"""`deckcheck proxies`."""

from __future__ import annotations

from pathlib import Path

import click

from deckcheck.building.collection import lines_in_doubt
from deckcheck.cli import options
from deckcheck.cli.output import print_json, print_lines, print_warnings, wrapped
from deckcheck.decklists.samples import load_file_or_sample
from deckcheck.files.saving import save
from deckcheck.pages.proxies import cards_to_print, proxies_page
from deckcheck.phrases import plural


@click.command()
@options.deck_argument
@options.page_option
@options.owned_option("Print only what this collection lacks.")
@click.option("--narrow", is_flag=True, help="Strips to slide into a sleeve, in front of the card itself.")
@options.game_option
@options.overwrite_option
@options.encoding_option
@options.json_option
def proxies(path: str, out: str, owned: str | None, narrow: bool, game: str | None, force: bool, as_json: bool) -> None:
    """Write card-sized slips to print.

    Each has a card's names, code, figures and skills in English. Print the page at 100%, on A4 or Letter.

    \b
    Example:
      deckcheck proxies starter-s07 -o slips.html
    """
    document = load_file_or_sample(path, game)
    cards = cards_to_print(document, options.open_collection(owned, document.game.id))
    page = proxies_page(document, cards, is_narrow=narrow)
    if page.slips:
        save(Path(out), page.html.encode("utf-8", "replace"), overwrite=force)
    warnings = [*lines_in_doubt(document), *page.warnings]
    print_warnings(*warnings)
    if as_json:
        print_json(
            {"path": out if page.slips else None, "slips": page.slips, "pages": page.pages, "warnings": warnings}
        )
    elif page.slips:
        amount = f"{plural(page.slips, 'slip')} on {plural(page.pages, 'page')}"
        print_lines(*wrapped(f"Wrote {out}: {amount}. Print it at 100%."))
    else:
        print_lines("There is nothing to print, so no file was written.")
