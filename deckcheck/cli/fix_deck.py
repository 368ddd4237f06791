"""`check --fix`: settling a deck's doubts with the user."""

from __future__ import annotations

from collections.abc import Sequence

import click

from deckcheck.building.fixing import Fixer, UnclearLine, unclear_lines_in
from deckcheck.cards.card import Card
from deckcheck.cards.lookup.matching import suggest
from deckcheck.cards.query.search import search_as_typed
from deckcheck.checking.check import format_or_usual
from deckcheck.checking.report import Report
from deckcheck.checking.wording.lines import read_as
from deckcheck.checking.wording.terms import line_numbers
from deckcheck.cli.output import print_failure, print_lines, print_warnings, wrapped
from deckcheck.cli.prompts import card_choices
from deckcheck.cli.tables import table
from deckcheck.deck.deck import MAX_CARDS
from deckcheck.decklists.editing.edits import is_editable
from deckcheck.errors import DeckcheckError
from deckcheck.phrases import card_count, quoted

_MOST_FOUND = 20


def fix_unclear_lines(report: Report) -> int:
    """Go through the deck's unclear lines with the user, and return how many were settled."""
    document = report.document
    if not document or not (report.doubts_of_the_whole or any(unclear_lines_in(document, format_or_usual(document)))):
        return 0
    if not is_editable(document):
        print_lines(f"{document.path}: only TOML and text files can be corrected here.")
        return 0
    fixer = Fixer(document)
    _settle_lines(fixer)
    if fixer.doubts_of_the_whole:
        _settle_the_whole(fixer)
    print_warnings(*fixer.warnings)
    print_lines(f"{document.path}: {fixer.settled} corrected, {fixer.left} left.", "")
    return fixer.settled


def _settle_lines(fixer: Fixer) -> None:
    while unclear := fixer.next_unclear():
        _settle(fixer, unclear)


def _settle_the_whole(fixer: Fixer) -> None:
    document = fixer.document
    for doubt in fixer.doubts_of_the_whole:
        print_lines("", *wrapped(f"{document.path}, {line_numbers(doubt.lines)}: {doubt.message}."))
    actions = {"y": f"the deck is the {card_count(document.total)} listed"}
    if document.open_remarks:
        actions["l"] = "go through the lines"
    answer = _choice(actions)
    if answer == "y":
        fixer.take_as_listed()
    elif answer == "l":
        fixer.go_through_remarks()
        _settle_lines(fixer)
    else:
        fixer.leave()


def _settle(fixer: Fixer, unclear: UnclearLine) -> None:
    document, readings = fixer.document, unclear.line.readings
    where = f"{document.path}, line {unclear.line.number}: {quoted(unclear.text)}"
    if len(readings) > 1:
        ways = [(str(number), read_as(document, reading)) for number, reading in enumerate(readings, 1)]
        print_lines(
            "", *wrapped(f"{where} can be read in {len(readings)} ways."), *table((), ways, right=[0], indent=2)
        )
        while not _act(fixer, unclear, _ask(fixer, len(readings), can_search=False), []):
            pass
        return
    cards = fixer.suggestions(unclear)
    print_lines("", *wrapped(f"{where} is unknown." if unclear.item else f"{where} is unclear."))
    print_lines(*card_choices(document.catalog, cards, unclear.text))
    while True:
        answer = _ask(fixer, len(cards), can_search=True)
        if answer == "s":
            cards = _search(fixer)
        elif _act(fixer, unclear, answer, cards):
            return


def _ask(fixer: Fixer, choices: int, can_search: bool) -> str:
    """The user's answer: a number from 0 to `choices`, or a letter."""
    letters = {}
    if can_search:
        letters["s"] = "search"
    if fixer.can_rewrite_lines:
        letters |= {"t": "type the line again", "c": "make it a comment"}
    return _choice(letters, choices)


def _choice(letters: dict[str, str], choices: int = 0) -> str:
    menu = [f"{letter} {action}" for letter, action in letters.items()]
    if choices:
        menu.insert(0, f"1 to {choices}" if choices > 1 else "1")
    allowed = click.Choice([*map(str, range(choices + 1)), *letters], case_sensitive=False)
    return str(
        click.prompt(f"Choose {', '.join([*menu, '0 leave it'])}", type=allowed, default="0", show_choices=False)
    )


def _search(fixer: Fixer) -> list[Card]:
    catalog, query = fixer.document.catalog, click.prompt("A name, a code or a filter")
    try:
        found = search_as_typed(catalog, query, None) or suggest(catalog, query, _MOST_FOUND)
    except DeckcheckError as error:
        print_failure(error)
        return []
    print_lines(*card_choices(catalog, found[:_MOST_FOUND], query))
    if len(found) > _MOST_FOUND:
        print_lines(f"  ... and {len(found) - _MOST_FOUND} more; narrow the search.")
    return found[:_MOST_FOUND]


def _act(fixer: Fixer, unclear: UnclearLine, answer: str, cards: Sequence[Card]) -> bool:
    """Do as the answer says. Returns False if it could not be taken, and another is needed."""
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
            fixer.take_card(unclear, cards[int(answer) - 1], _ask_count(fixer, unclear))
    except DeckcheckError as error:
        if not fixer.is_saved:
            raise
        print_failure(error)
        return False
    return True


def _ask_count(fixer: Fixer, unclear: UnclearLine) -> int | None:
    if not fixer.needs_count(unclear):
        return None
    usual = unclear.item.copies if unclear.item else 1
    return int(click.prompt("How many", type=click.IntRange(1, MAX_CARDS), default=usual))
