"""`deckcheck missing` and `deckcheck proxies`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from deckcheck.building.collection import Shortage, shortages
from deckcheck.cards.catalog import Catalog
from deckcheck.checking.wording.lines import taken_as
from deckcheck.checking.wording.terms import line_numbers
from deckcheck.cli import options
from deckcheck.cli.output import print_error, print_json, print_lines, table, wrapped
from deckcheck.cli.wildcards import DECK
from deckcheck.decklists.assembly import ambiguous_indexes
from deckcheck.decklists.document import Document
from deckcheck.errors import DeckcheckError
from deckcheck.files.saving import save
from deckcheck.phrases import listing, plural

_RARITY = "rarity"


@click.command()
@click.argument("paths", metavar="DECK...", nargs=-1, required=True, type=DECK)
@options.owned_option("Your collection: any file that a deck can be.", required=True)
@click.option("--together", is_flag=True, help="Build all the decks at once, not one at a time.")
@options.game_option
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
    documents = [options.open_deck(path, game) for path in paths]
    catalog = documents[0].catalog
    for other in (own for own in documents if own.catalog is not catalog):
        raise DeckcheckError(
            f"a collection is of one game, but the decks are of {catalog.game.name} and {other.game.name}"
        )
    collection = options.open_collection(owned, catalog.game.id)
    found = shortages(
        [(path, own.deck) for path, own in zip(paths, documents, strict=True)], collection, together=together
    )
    doubts = [doubt for own in documents for doubt in _doubts(own)]
    for doubt in doubts:
        print_error(doubt, "warning")
    total = sum(own.missing for own in found)
    if as_json:
        listed = [_shortage_json(catalog, own) for own in found]
        print_json({"missing": listed, "total": total, "warnings": [*collection.warnings, *doubts]})
    else:
        how = "" if len(paths) == 1 else ", to build them all at once" if together else ", to build any one at a time"
        known = " that is known" * bool(doubts)
        print_lines(*_shortage_lines(catalog, found, lang, len(paths) > 1))
        print_lines(*wrapped(f"{plural(total, 'card')} missing{how}." if found else f"Nothing{known} is missing{how}."))
    raise SystemExit(1 if found else 3 if doubts else 0)


def _doubts(document: Document) -> Iterator[str]:
    deck = document.deck
    unsure = [entry.line for entry in deck.entries if not (entry.card.is_known and entry.is_certain)]
    if lines := sorted({*unsure, *(unread.line for unread in deck.unread)}):
        yield f"{document.path}, {line_numbers(lines)}: unknown or unclear, and left out; see `deckcheck check`"
    yield from (
        f"{document.path}: {taken_as(document, document.lines[place])}" for place in ambiguous_indexes(document.lines)
    )


def _shortage_json(catalog: Catalog, own: Shortage) -> dict[str, object]:
    card = {"name": own.card.name, "names": catalog.names_by_language(own.card), "id": own.card.id}
    printings = {"codes": list(_codes(own)), "rarities": list(own.card.values(_RARITY) or ())}
    return {**card, "count": own.missing, "needed": own.needed, "owned": own.owned, **printings, "decks": own.decks}


def _codes(own: Shortage) -> Sequence[str]:
    return list(dict.fromkeys(printing.code for printing in own.card.printings + own.card.twin_printings))


def _shortage_lines(catalog: Catalog, found: Sequence[Shortage], lang: str, of_several: bool) -> Iterator[str]:
    rows = [
        [
            str(own.missing),
            catalog.name_in(own.card, lang),
            f"{own.owned} of {own.needed}",
            ", ".join(map(str, own.card.values(_RARITY) or ())),
        ]
        for own in found
    ]
    has_rarity = any(row[-1] for row in rows)
    header, *lines = table(("get", "name", "have", _RARITY * has_rarity), rows, right=[0], optional=[2])
    yield from [header] * bool(found)
    for own, line in zip(found, lines, strict=True):
        yield line
        under = [", ".join(_codes(own)), f"for {listing(own.decks)}" * of_several]
        yield from wrapped("; ".join(filter(None, under)), 7) if any(under) else ()


@click.command()
@options.deck_argument
@click.option("-o", "--output", "out", required=True, metavar="FILE", type=options.FILE, help="The HTML file to write.")
@options.owned_option("Print only what this collection lacks.")
@click.option("--narrow", is_flag=True, help="Strips to slide into a sleeve, in front of the card itself.")
@options.game_option
@options.overwrite_option
@options.json_option
def proxies(path: str, out: str, owned: str | None, narrow: bool, game: str | None, force: bool, as_json: bool) -> None:
    """Write card-sized slips to print.

    Each has a card's names, code, figures and skills in English. Print the page at 100%, on A4 or Letter.

    \b
    Example:
      deckcheck proxies starter-s07 -o slips.html
    """
    from deckcheck.pages.proxies import cards_to_print, proxies_page

    document = options.open_deck(path, game)
    collection = options.open_collection(owned, document.game.id) if owned else None
    page = proxies_page(document, cards_to_print(document, collection), is_narrow=narrow)
    warnings = [*_doubts(document), *page.warnings]
    if page.slips:
        save(Path(out), page.html.encode("utf-8", "replace"), overwrite=force)
    for warning in warnings:
        print_error(warning, "warning")
    if as_json:
        print_json(
            {"path": out if page.slips else None, "slips": page.slips, "pages": page.pages, "warnings": warnings}
        )
    elif page.slips:
        print_lines(
            *wrapped(f"Wrote {out}: {plural(page.slips, 'slip')} on {plural(page.pages, 'page')}. Print it at 100%.")
        )
    else:
        print_lines("There is nothing to print, so no file was written.")
