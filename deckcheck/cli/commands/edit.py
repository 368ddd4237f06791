"""`deckcheck new`, `add` and `remove`."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

import click

from deckcheck.building.add_remove import DeckFile, EditResult, add_cards, remove_cards, replace_cards, settled
from deckcheck.building.collection import format_to_edit_by
from deckcheck.building.new_deck import NewDeckOptions, new_deck, starting_deck
from deckcheck.cards.catalog import ENGLISH
from deckcheck.checking.check import check_document
from deckcheck.cli import options
from deckcheck.cli.completing import complete_card
from deckcheck.cli.output import print_json, print_lines, print_warnings
from deckcheck.cli.prompts import card_chooser
from deckcheck.cli.views.building import edit_lines, new_deck_lines
from deckcheck.deck.references import resolve
from deckcheck.decklists.document import COLLECTION
from deckcheck.files.saving import save
from deckcheck.files.text import normalized


@dataclass(frozen=True)
class _EditFlags:
    """What `add` and `remove` both take."""

    path: str
    words: tuple[str, ...]
    copies: int
    collection: bool
    game: str | None
    format_name: str | None
    lang: str
    as_json: bool

    @property
    def file(self) -> DeckFile:
        return DeckFile(self.path, self.game, COLLECTION if self.collection else self.format_name)


_edit_options = options.bundled(
    "flags",
    _EditFlags,
    options.deck_argument,
    click.argument("words", metavar="CARDS", nargs=-1, required=True, shell_complete=complete_card),
    click.option("-n", "--copies", type=click.IntRange(1), default=1, metavar="N", help="How many. Default: 1."),
    click.option("--collection", is_flag=True, help="The file is a collection, which has no rules."),
    options.game_option,
    options.format_option,
    options.encoding_option,
    options.lang_option,
    options.json_option,
)


@click.command()
@click.argument("file", type=options.FILE)
@options.game_option
@options.leader_option("The card that leads.")
@click.option("--from", "start", metavar="DECK", type=options.FILE, help="Start from a file or a sample deck.")
@click.option("--name", help="The deck's title.")
@click.option("--collection", is_flag=True, help="Start a collection, which has no rules, instead of a deck.")
@options.format_option
@options.overwrite_option
@options.encoding_option
@options.json_option
def new(
    file: str,
    game: str | None,
    leader: str | None,
    start: str | None,
    name: str | None,
    collection: bool,
    format_name: str | None,
    force: bool,
    as_json: bool,
) -> None:
    """Start a deck file.

    It is TOML unless its extension says otherwise. `deckcheck games` lists the sample decks.

    \b
    Examples:
      deckcheck new marth.toml --game cipher --leader "Marth, Altean Prince"
      deckcheck new army.txt --from first-army
    """
    source = starting_deck(file, start, game)
    leading = None
    if leader:
        named = resolve(source.catalog, normalized(leader).strip())
        format_ = format_to_edit_by(source, format_name)
        leading = settled(source.catalog, named, card_chooser(ENGLISH, as_json), to_lead=format_)
    wanted = NewDeckOptions(name, COLLECTION if collection else format_name, leading, force)
    document, warnings = new_deck(file, source, wanted)
    result = EditResult(check_document(document, format_to_edit_by(document, None)))
    save(Path(file), document.source.data, overwrite=force)
    print_warnings(*warnings)
    if as_json:
        print_json(result.to_json())
    else:
        print_lines(*new_deck_lines(file, result))


@click.command()
@_edit_options
@click.option(
    "--leader", "as_leader", is_flag=True, help="Make it the leader; a copy in the deck is used if there is one."
)
@click.option("--replace", "old", metavar="CARD", shell_complete=complete_card, help="Take this out in the same step.")
@click.option("--force", is_flag=True, help="Add it even if that breaks a maximum.")
def add(flags: _EditFlags, as_leader: bool, old: str | None, force: bool) -> None:
    """Add cards to a deck.

    CARDS is whatever a line of a list can hold, or several of those. For a name that is not exact, a terminal offers
    candidates, and a script gets them with exit 2. An edit that breaks a maximum is refused with exit 1. All are
    added, or none.

    \b
    Example:
      deckcheck new knights.toml --game cipher
      deckcheck add knights.toml "3x Cain, Red Knight; 2 B01-010"
      deckcheck add knights.toml B01-009 --replace B01-010
    """
    choose = card_chooser(flags.lang, flags.as_json)
    if old is None:
        result = add_cards(flags.file, flags.words, flags.copies, choose, as_leader=as_leader, force=force)
    else:
        result = replace_cards(flags.file, old, flags.words, flags.copies, choose, as_leader=as_leader, force=force)
    _show(result, flags)


@click.command()
@_edit_options
def remove(flags: _EditFlags) -> None:
    """Take cards out of a deck.

    CARDS is whatever a line of a list can hold. An unknown card can be named as it is written in the list. The leader's
    own copy goes last.

    \b
    Example:
      deckcheck new thinned.txt --from first-army
      deckcheck remove thinned.txt "2 Wizards, 1 Priest"
    """
    _show(remove_cards(flags.file, flags.words, flags.copies, card_chooser(flags.lang, flags.as_json)), flags)


def _show(result: EditResult, flags: _EditFlags) -> None:
    print_warnings(*result.warnings)
    if flags.as_json:
        print_json(result.to_json())
    else:
        print_lines(*edit_lines(result, flags.lang))
