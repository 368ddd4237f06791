"""Cards that a command is given as one line of a list: `3x Cain, Red Knight; 2 B01-010`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from deckcheck.cards.catalog import Catalog
from deckcheck.checking.wording.lines import read_as
from deckcheck.deck.deck import MAX_IN_COLLECTION, Deck
from deckcheck.deck.references import Fit, resolve
from deckcheck.decklists.assembly import require_sound
from deckcheck.decklists.document import Document
from deckcheck.decklists.reading import Item, ReadLine
from deckcheck.decklists.text.reader import read_text
from deckcheck.errors import DeckcheckError
from deckcheck.files.text import MAX_LINE, normalized, split_lines
from deckcheck.phrases import quoted


def items_in(catalog: Catalog, text: str, *, names_first: bool = False, total: int | None = None) -> list[Item]:
    """The cards that the text names. Words that are no clear line are one unknown card.

    An item whose `count_style` is empty gave no count. With `names_first`, a line of exact names alone is just that,
    though `Melee 2` might be two Melees. A `total` that is known chooses between the readings of a line.
    """
    if len(text) > MAX_LINE:
        raise DeckcheckError(f"this is over the limit of {MAX_LINE:,} characters")
    whole = resolve(catalog, normalized(text).strip())
    if catalog.exactly(text) or not text.strip():
        return [Item(whole)]
    parts = re.split(r"[;,\n]", normalized(text))
    if names_first and all(map(catalog.exactly, parts)):
        return [Item(resolve(catalog, part.strip())) for part in parts]
    lines = _read(catalog, text, total)
    items = list(_items_of(catalog, lines))
    if _is_clear(lines, items):
        return items
    if len(items) > 1 or whole.fit > Fit.NONE:
        raise DeckcheckError(f'cannot tell the cards of {quoted(text)}; write them as in "3 NAME; 2 NAME"')
    return [Item(whole)]


def items_in_arguments(catalog: Catalog, arguments: Sequence[str]) -> list[Item]:
    """Each argument is a card, unless together they are one name or one line, typed without quotes."""
    line = " ".join(arguments)
    if len(arguments) == 1 or catalog.exactly(line):
        return items_in(catalog, line)
    apart = [_items_if_clear(catalog, argument) for argument in arguments]
    if all(items and all(item.reference.card.is_known for item in items) for items in apart):
        return [item for items in apart for item in items]
    together = items_in(catalog, line)
    if not any(item.remark for item in together):
        return together
    return [item for argument in arguments for item in items_in(catalog, argument)]


def _items_if_clear(catalog: Catalog, text: str) -> list[Item]:
    try:
        return items_in(catalog, text)
    except DeckcheckError:
        return []


def _is_clear(lines: list[ReadLine], items: list[Item]) -> bool:
    has_only_cards = all(line.reading.kind in ("cards", "heading", "blank") for line in lines)
    return has_only_cards and bool(items) and all(item.is_certain for item in items)


def _read(catalog: Catalog, text: str, total: int | None) -> list[ReadLine]:
    lines = read_text(catalog, split_lines(text.strip()))
    require_sound(lines, MAX_IN_COLLECTION)
    if len(lines) == 1 and len(fitting := [reading for reading in lines[0].readings if reading.copies == total]) == 1:
        return [lines[0].decided(lines[0].rule, *fitting)]
    return lines


def _items_of(catalog: Catalog, lines: list[ReadLine]) -> Iterator[Item]:
    is_aside = False
    for line in lines:
        _require_one_reading(catalog, line)
        is_aside = line.reading.zone == "aside" if line.reading.zone else is_aside
        yield from (item._replace(is_aside=item.is_aside or is_aside) for item in line.reading.items)


def _require_one_reading(catalog: Catalog, line: ReadLine) -> None:
    if len(line.readings) > 1:
        ways = " or as ".join(read_as(Document("", Deck(catalog)), reading) for reading in line.readings)
        raise DeckcheckError(f'{quoted(line.raw.strip())} can be read as {ways}; write it as in "3 NAME; 2 NAME"')
