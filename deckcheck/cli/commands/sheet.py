"""`deckcheck sheet`."""

from __future__ import annotations

from pathlib import Path

import click

from deckcheck.checking.check import check_document, format_for
from deckcheck.cli import options
from deckcheck.cli.output import joined, print_json, print_lines, print_warnings
from deckcheck.cli.views.reports import verdict_word
from deckcheck.decklists.samples import load_file_or_sample
from deckcheck.files.saving import save
from deckcheck.language import use_language
from deckcheck.pages.sheet import SheetDetails, sheet_page


@click.command()
@options.deck_argument
@options.page_option
@click.option("--player", default="", help="The player's name. Left out, it is a line to write on.")
@click.option("--event", default="", help="The event's name.")
@click.option("--date", default="", help="The event's date, as it should be printed.")
@options.game_option
@options.format_option
@options.leader_option("Which of the deck's cards leads.")
@options.overwrite_option
@options.encoding_option
@options.lang_option
@options.json_option
def sheet(
    path: str,
    out: str,
    player: str,
    event: str,
    date: str,
    game: str | None,
    format_name: str | None,
    leader: str | None,
    force: bool,
    lang: str,
    as_json: bool,
) -> None:
    """Write a registration sheet to print.

    It fits one A4 or Letter page. A deck that is not legal gets its sheet too, with its verdict on it.

    \b
    Example:
      deckcheck sheet starter-s07 -o sheet.html --player Roy --event "Club night"
    """
    document = load_file_or_sample(path, game)
    format_ = format_for(document, format_name)
    report = check_document(document, format_, leader)
    with use_language(lang):
        translated = check_document(document, format_, leader)
        page, fits = sheet_page(translated, document, SheetDetails(player, event, date))
    save(Path(out), page.encode("utf-8", "replace"), overwrite=force)
    if not fits:
        print_warnings("this many different cards may need more than one page")
    if as_json:
        print_json({"path": out, "deck": report.to_json()})
    else:
        print_lines(joined(f"Wrote {out}", verdict_word(report.verdict), report.hash or ""))
