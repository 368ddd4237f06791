"""`check --fix`: settling a deck's doubts with the user."""

from __future__ import annotations

from collections.abc import Sequence

import click

from deckcheck.building.fixing import Fixer, UnclearLine
from deckcheck.cards.card import Card
from deckcheck.cards.lookup.matching import suggest
from deckcheck.cards.query.search import search_as_typed
from deckcheck.checking.wording.lines import read_as
from deckcheck.cli.output import print_error, print_lines, table, wrapped
from deckcheck.cli.prompts import card_choices
from deckcheck.deck.deck import MAX_CARDS
from deckcheck.decklists.document import Document
from deckcheck.decklists.editing.edits import is_editable
from deckcheck.errors import DeckcheckError
from deckcheck.phrases import quoted

_MOST_FOUND = 20


def fix_unclear_lines(document: Document) -> int:
    """How many were settled."""
    if not is_editable(document):
        print_lines(f"{document.path}: only TOML and text files can be corrected here.")
        return 0
    fixer = Fixer(document)
    while unclear := fixer.next_unclear():
        _settle(fixer, unclear)
    print_lines(f"{document.path}: {fixer.settled} corrected, {fixer.left} left.", "")
    return fixer.settled


def _settle(fixer: Fixer, unclear: UnclearLine) -> None:
    readings = unclear.line.readings if len(unclear.line.readings) > 1 else ()
    cards = fixer.suggestions(unclear)
    problem = f"can be read in {len(readings)} ways" if readings else "is unknown" if unclear.item else "is unclear"
    print_lines("", *wrapped(f"{fixer.document.path}, line {unclear.line.number}: {quoted(unclear.text)} {problem}."))
    ways = [(str(number), read_as(fixer.document, reading)) for number, reading in enumerate(readings, 1)]
    print_lines(
        *table((), ways, right=[0], indent=2) if ways else card_choices(fixer.document.catalog, cards, unclear.text)
    )
    while True:
        answer = _ask(fixer, len(readings or cards), can_search=not readings)
        if answer == "s":
            cards = _search(fixer)
        elif _act(fixer, unclear, answer, cards):
            return


def _ask(fixer: Fixer, choices: int, can_search: bool) -> str:
    keys = {"s": "search"} if can_search else {}
    keys |= {"t": "type the line again", "c": "make it a comment"} if fixer.can_rewrite_lines else {}
    numbers = [str(number) for number in range(choices + 1)]
    menu = ", ".join(
        [
            *([f"1 to {choices}" if choices > 1 else "1"] * bool(choices)),
            *(f"{k} {does}" for k, does in keys.items()),
            "0 leave it",
        ]
    )
    allowed = click.Choice([*numbers, *keys], case_sensitive=False)
    return str(click.prompt(f"Choose {menu}", type=allowed, default="0", show_choices=False))


def _search(fixer: Fixer) -> list[Card]:
    catalog, query = fixer.document.catalog, click.prompt("A name, a code or a filter")
    try:
        found = search_as_typed(catalog, query, None) or suggest(catalog, query, _MOST_FOUND)
    except DeckcheckError as error:
        print_error(str(error))
        return []
    print_lines(*card_choices(catalog, found[:_MOST_FOUND], query))
    if len(found) > _MOST_FOUND:
        print_lines(f"  ... and {len(found) - _MOST_FOUND} more; narrow the search.")
    return found[:_MOST_FOUND]


def _act(fixer: Fixer, unclear: UnclearLine, answer: str, cards: Sequence[Card]) -> bool:
    """False if the answer could not be taken, and another is needed."""
    try:
        if answer == "0":
            fixer.leave()
        elif answer == "c":
            fixer.make_comment(unclear)
        elif answer == "t":
            fixer.rewrite(unclear, click.prompt("The line"))
        elif len(unclear.line.readings) > 1:
            fixer.take_reading(unclear, unclear.line.readings[int(answer) - 1])
        else:
            is_counted = unclear.item and (
                unclear.item.is_certain or not fixer.can_rewrite_lines or len(unclear.line.reading.items) > 1
            )
            usual = unclear.item.copies if unclear.item else 1
            copies = None if is_counted else click.prompt("How many", type=click.IntRange(1, MAX_CARDS), default=usual)
            fixer.take_card(unclear, cards[int(answer) - 1], copies)
    except DeckcheckError as error:
        if not fixer.is_saved:
            raise
        print_error(str(error))
        return False
    return True
