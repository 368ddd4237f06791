"""The remote readings of each line: what the words that were not understood might do to the deck.

ILLEGAL must survive them all. They never stand in the way of LEGAL.
"""

from __future__ import annotations

from collections.abc import Iterator

from deckcheck.decklists.reading import Item, Reading, ReadLine
from deckcheck.decklists.text.context import LineContext, ListContext
from deckcheck.decklists.text.headings import OWN_SUBJECTS
from deckcheck.decklists.text.zones import ends_a_block


def add_remote_readings(whole: ListContext, lines: list[ReadLine]) -> None:
    may_be_aside = False
    for index, line in enumerate(lines):
        at, reading = LineContext(whole, index, whole.lines[index]), line.reading
        remote = [*line.remote, *_for_cards(at, reading), *_for_words(at, reading)]
        if may_be_aside and _may_end_a_section(lines, index):
            remote.append(reading._replace(zone="deck"))
        if remote:
            lines[index] = line._replace(remote=tuple(way for way in dict.fromkeys(remote) if way not in line.readings))
        if reading.zone:
            may_be_aside = False
        may_be_aside |= any(way.zone == "aside" for way in remote)


def _may_end_a_section(lines: list[ReadLine], index: int) -> bool:
    reading = lines[index].reading
    return ends_a_block(lines, index) or (reading.kind == "heading" and not reading.zone)


def _for_cards(at: LineContext, reading: Reading) -> Iterator[Reading]:
    items = reading.items
    for index, item in enumerate(items):
        if item.remark or item.count_style in ("", "after, bare", "bracket", "colon"):
            for other in _for_item(at, item):
                yield reading._replace(items=(*items[:index], other, *items[index + 1 :]))
    remarked = [item for item in items if item.remark]
    if len(remarked) > 1 or (len(items) > 1 and reading.is_open):
        yield reading.with_items(is_certain=False)
    if items and reading.subject in OWN_SUBJECTS:
        yield reading.with_items(is_aside=True)
    if (remarked or (items and reading.remark)) and any(at.is_held_elsewhere(item.reference.card) for item in items):
        yield _taking_back(at)


def _for_item(at: LineContext, item: Item) -> Iterator[Item]:
    """A remark may put its card in or out, or be its count. A number in an unusual place may be no count."""
    whole = at.whole
    if item.remark:
        yield item._replace(is_aside=not item.is_aside)
    if not item.count_style and whole.is_ordinary(item):
        has_a_word_for_it = item.remark and at.line.words.has("word") and not whole.has_a_line_for_each_copy
        if has_a_word_for_it or whole.neighbours.counted:
            yield item._replace(is_certain=False)
    elif item.copies > 1 and _has_an_odd_number(at, item):
        yield item._replace(copies=1)
        if whole.catalog.named(f"{item.reference.card.name} 1"):
            yield item._replace(is_certain=False)


def _has_an_odd_number(at: LineContext, item: Item) -> bool:
    """`King 3` where no other card has a bare number, or a number among others that are their cards' figures."""
    uses = [at.whole.columns.use.get(column) for column in at.line.columns if column != "first"]
    if any(use != "counts" for use in uses):
        return True
    return item.count_style == "after, bare" and at.whole.count_styles[item.count_style] <= 1


def _for_words(at: LineContext, reading: Reading) -> Iterator[Reading]:
    """Words may head cards that are outside the deck, give their count, or take back a card that they name."""
    words = at.line.words
    is_open = reading.kind == "unread" or not all(item.is_certain for item in reading.items)
    if reading.kind == "statement" and reading.remark:
        yield Reading("unread", reading.text)
    if (
        reading.subject == "aside"
        and reading.kind == "heading"
        and reading.stated
        and not at.heads(reading.stated.cards)
    ):
        yield reading._replace(zone="deck")  # `Cut 1` above thirty cards may be a misspelt `Cost 1`.
    if any(_counts_no_card(at, item) for item in reading.items) and _heads_uncounted_cards(at):
        yield Reading("unread", words.quotation)
    is_passed_over = reading.kind in ("title", "frame") or (reading.kind == "heading" and bool(reading.remark))
    if not (is_open or is_passed_over):
        return
    if at.has_cards_below and (is_open or "fixed" not in at.line.forms):
        yield reading._replace(zone="aside")
    if at.has_cards_below and is_open:
        yield reading._replace(zone="deck")
    if is_open and any(map(at.is_held_elsewhere, words.mentioned)):
        yield _taking_back(at)
    if is_passed_over and _may_hide_a_count(at, reading):
        yield Reading("unread", reading.text)


def _may_hide_a_count(at: LineContext, reading: Reading) -> bool:
    words = at.line.words
    if "fixed" in at.line.forms or "heading" in at.line.forms:
        return False
    is_a_subtotal = reading.stated and reading.stated.cards == sum(item.copies for item in at.below)
    if words.numbers and not is_a_subtotal:
        return True
    return _heads_uncounted_cards(at) and (words.has("word") or words.has_count_word)


def _heads_uncounted_cards(at: LineContext) -> bool:
    lacks_a_count = any(not item.count_style and at.whole.is_ordinary(item) for item in at.below[:2])
    return lacks_a_count and not at.whole.has_a_line_for_each_copy


def _counts_no_card(at: LineContext, item: Item) -> bool:
    """Whether it is a count and words that are like no card of a catalog which has them all."""
    return bool(item.count_style) and not item.names_a_card and at.whole.catalog.could_know(item.reference.text)


def _taking_back(at: LineContext) -> Reading:
    return Reading("unread", " ".join(at.line.raw.split()), mentions=at.line.words.mentioned)
