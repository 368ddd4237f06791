"""What the words and numbers that were not understood might do to the deck.

A line's `remarks` are words that may take cards out or change their count, and so leave either verdict open.
Its `remote` readings are all that it may mean besides the plain one. ILLEGAL must survive them.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from deckcheck.decklists.assembly import assemble
from deckcheck.decklists.reading import Item, Reading, ReadLine
from deckcheck.decklists.text.context import LineContext, ListContext
from deckcheck.decklists.text.layout import MOST_USUAL_COPIES, SMALLEST_DECK
from deckcheck.decklists.text.sections import ends_a_block
from deckcheck.decklists.text.tokenizing import fields_with_figure, figures_of
from deckcheck.decklists.text.tokens import of_kind

_MOST_RANGES = 10


def add_doubts(whole: ListContext, lines: list[ReadLine]) -> None:
    placement = _Placement(whole, lines)
    may_be_aside = False
    for index, line in enumerate(lines):
        at, reading = LineContext(whole, index, whole.lines[index]), line.reading
        remarks = tuple(placement.remarks_on(at))
        for_cards = [other for rival in line.readings for other in _for_cards(at, rival)]
        remote = [*line.remote, *for_cards, *_for_words(at, reading), *placement.for_the_leader(line)]
        if remarks:
            remote += _for_remarks(at, reading)
        if may_be_aside and (ends_a_block(lines, index) or (reading.kind == "heading" and not reading.zone)):
            remote.append(reading._replace(zone="deck"))
        if remote:
            others = tuple(way for way in dict.fromkeys(remote) if way not in line.readings)
            lines[index] = line._replace(remote=others, remarks=remarks)
        if reading.zone:
            may_be_aside = False
        may_be_aside |= any(way.zone == "aside" for way in remote)


class _Placement:
    """Where the plain reading has put the cards. `_in_deck` are the indexes of the lines that give the deck some."""

    def __init__(self, whole: ListContext, lines: list[ReadLine]) -> None:
        self._whole, self._lines, self._deck = whole, lines, assemble(whole.catalog, lines)
        numbers = {entry.line for entry in self._deck.entries}
        self._in_deck = {
            index: None for index, line in enumerate(lines) if line.number in numbers and line.reading.items
        }
        self._first, self._last = min(self._in_deck, default=0), max(self._in_deck, default=0)
        self._labels = {lines[index].reading.label for index in self._in_deck}
        self._ordinary_above = [0]
        for index, line in enumerate(lines):
            items = line.reading.items if index in self._in_deck else ()
            self._ordinary_above.append(self._ordinary_above[-1] + sum(i.copies for i in items if whole.is_ordinary(i)))

    def remarks_on(self, at: LineContext) -> Iterator[str]:
        """The words beside cards of the deck, or above some of them, that are not known to be harmless."""
        reading = self._lines[at.index].reading
        if at.index in self._in_deck:
            if reading.remark and reading.subject != "inside" and len(self._labels) > 1:
                yield reading.remark
            yield from (item.remark for item in reading.items if item.remark and not item.is_aside)
        elif reading.kind in ("repeat", "statement") and reading.remark:
            yield reading.remark
        elif reading.kind in ("heading", "title") and self._is_unexplained(at, reading) and self._heads_some(at):
            yield reading.remark or reading.text
        elif reading.kind == "comment" and self._first < at.index < self._last and _is_garbled(reading.comment):
            yield reading.comment  # It may have been `# 予備`.

    def _is_unexplained(self, at: LineContext, heading: Reading) -> bool:
        if at.line.style in ("#", "//") or heading.subject in ("inside", "aside"):
            return False
        if heading.subject == "deck" and self._ordinary_above[at.index] >= SMALLEST_DECK:
            return True  # It may head another deck.
        if heading.subject == "other":
            # `Others` ends a list by kinds. After cards under no heading, it may be the cards that were left out.
            return not any(line.reading.subject == "kind" for line in self._lines[: at.index])
        return heading.kind == "title" or bool(heading.remark)

    def _heads_some(self, at: LineContext) -> bool:
        """Above all the cards, it is a title, unless it has some of them right below it and a heading ends those."""
        if at.index > self._first:
            return at.index < self._last
        end = self._first
        while end < self._last and not self._ends_a_section(end, is_ended_by_a_gap=bool(at.line.style)):
            end += 1
        is_right_above = self._whole.next_said[at.index] == self._first and (at.line.style or not at.precedes_blank)
        return bool(is_right_above) and end < self._last and self._ordinary_above[end] > 0

    def _ends_a_section(self, index: int, *, is_ended_by_a_gap: bool) -> bool:
        reading = self._lines[index].reading
        if reading.kind == "heading":
            return reading.subject != "kind" or is_ended_by_a_gap
        return is_ended_by_a_gap and ends_a_block(self._lines, index)

    def for_the_leader(self, line: ReadLine) -> Iterator[Reading]:
        """One that is named may be listed as well. Some programs keep it as their only card outside the deck."""
        reading, role, deck = line.reading, self._whole.role, self._deck
        if len(reading.items) != 1:
            return
        [item] = reading.items
        card = item.reference.card
        if item.role == "named" and role.can_only_lead(card) and self._whole.lines_with[card] == 2:
            yield Reading("frame", " ".join(line.raw.split()))
        is_alone_aside = [(entry.line, entry.copies) for entry in deck.aside[:2]] == [(line.number, 1)]
        if is_alone_aside and role.candidates.matches(card) and not self._has_a_leader():
            yield reading.with_items(is_aside=False, role="named")._replace(subject="leader")

    def _has_a_leader(self) -> bool:
        return any(entry.role or self._whole.role.can_only_lead(entry.card) for entry in self._deck.entries)


def _is_garbled(comment: str) -> bool:
    """As Japanese is in a Western encoding: accented letters and signs, and no word."""
    return bool(re.search("[À-ǿ]", comment)) and not re.search("[A-Za-z]{2}|[\u3040-\u9fff]", comment)


def _for_remarks(at: LineContext, reading: Reading) -> Iterator[Reading]:
    """The cards may be out of the deck, or there may be any number of them, here or on other lines."""
    text = " ".join(at.line.raw.split())
    if not reading.items:
        is_a_heading = reading.kind in ("heading", "title", "comment")
        if is_a_heading:
            yield reading._replace(zone="aside")
        yield Reading("unread", text, zone="aside" if is_a_heading else None, mentions=reading.mentions)
        return
    meant = [bool(reading.remark or item.remark) for item in reading.items]
    for change in ({"is_aside": True}, {"is_certain": False}):
        changed = reading.with_items(**change).items
        items = tuple(
            new if is_meant else old for old, new, is_meant in zip(reading.items, changed, meant, strict=True)
        )
        yield reading._replace(items=items)
    if any(at.is_held_elsewhere(item.reference.card) for item in reading.items):
        yield _taking_back(at)


def _for_cards(at: LineContext, reading: Reading) -> Iterator[Reading]:
    """The line with each card in turn taken otherwise, and then with all of them."""
    items = reading.items
    others = [list(_for_item(at, item)) for item in items]
    for index, ways in enumerate(others):
        for other in ways:
            yield reading._replace(items=(*items[:index], other, *items[index + 1 :]))
    if sum(map(bool, others)) > 1 or (len(items) > 1 and reading.is_open):
        yield reading.with_items(is_certain=False)


def _for_item(at: LineContext, item: Item) -> Iterator[Item]:
    """A number that was taken for the count may be none. `maybe` does not always mean that a card is out."""
    whole = at.whole
    if item.is_aside and item.remark:
        yield item._replace(is_aside=False)
    if not item.count_style and whole.is_ordinary(item) and whole.neighbours.counted:
        yield item._replace(is_certain=False)
    yield from (item._replace(copies=number) for number in _other_counts(at, item))
    if item.copies == 1 or not _has_a_bare_number(at, item):
        return
    if _may_be_a_figure(at, item) or _may_be_a_running_number(at, item) or _may_be_the_total(at, item):
        yield item._replace(copies=1)
    if _may_be_the_total(at, item):
        yield item._replace(is_aside=True)
    may_end_its_name = _may_be_a_figure(at, item) and whole.catalog.named(f"{item.reference.card.name} 1")
    if may_end_its_name or _may_end_a_range(at, item):
        yield item._replace(is_certain=False)


def _other_counts(at: LineContext, item: Item) -> list[int]:
    """If the count that was taken is the card's own figure, as in `Lissa: 2 (059)`, the line's other numbers."""
    numbers = of_kind(at.line.words.tokens, "numeral", "amount", "count") if len(at.line.items) == 1 else []
    card = item.reference.card
    taken = [token for token in of_kind(numbers, "numeral") if token.number == item.copies]
    is_a_figure = any(fields_with_figure(at.whole.catalog, card, token) for token in taken)
    is_its_number = any(number.endswith(f"-{token.digits}") for token in taken for number in card.numbers)
    others = [token.number for token in numbers if token.number and token.number != item.copies]
    if is_its_number:
        return others or [1]
    return others if is_a_figure else []


def _has_a_bare_number(at: LineContext, item: Item) -> bool:
    """Whether its count has no sign or word to say that it is one. `31 cards` may be a total."""
    tokens = at.line.words.tokens
    return any(token.is_a("numeral", "amount") and token.number == item.copies for token in tokens)


def _may_be_a_figure(at: LineContext, item: Item) -> bool:
    """One of the card's own, unless the list shows that it has its counts in that place. Or the only bare number."""
    whole = at.whole
    if item.count_style == "after, bare" and whole.count_styles[item.count_style] <= 1:
        return True
    if any(whole.columns.use.get(column) != "counts" for column in at.line.columns if column != "first"):
        return True
    is_its_figure = item.copies in figures_of(whole.catalog, item.reference.card)
    return is_its_figure and item.count_style not in whole.styles_of_counts


def _may_be_a_running_number(at: LineContext, item: Item) -> bool:
    return item.count_style == "before" and at.whole.has_rising_counts


def _may_be_the_total(at: LineContext, item: Item) -> bool:
    """As in `Inferno (31)` above the list, or `Wizard 21` at its end."""
    is_its_own_style = item.count_style != "before" and at.whole.count_styles[item.count_style] <= 1
    others = at.whole.copies - item.copies
    return is_its_own_style and item.copies >= SMALLEST_DECK and abs(item.copies - others) <= 1


def _may_end_a_range(at: LineContext, item: Item) -> bool:
    """As the 30 of `Vulca 01-30` may."""
    found = re.search(r"(\d+)( ?)[-~] ?(\d+)\D*$", at.line.words.quotation) if item.reference.code else None
    is_the_lists_way = at.whole.count_styles[item.count_style] == at.whole.count_styles.total() > _MOST_RANGES
    if (
        not found
        or (is_the_lists_way and item.copies <= MOST_USUAL_COPIES)
        or int(found[3]) != item.copies
        or int(found[1]) >= item.copies
    ):
        return False
    return not found[2] or found[3].startswith("0") or item.copies > MOST_USUAL_COPIES


def _for_words(at: LineContext, reading: Reading) -> Iterator[Reading]:
    """Words may head cards that are outside the deck, give their count, or take back a card that they name."""
    words = at.line.words
    is_open = reading.kind == "unread" or not all(item.is_certain for item in reading.items)
    is_an_aside_heading = reading.subject == "aside" and reading.kind == "heading"
    if is_an_aside_heading and reading.stated and not at.heads(reading.stated.cards):
        yield reading._replace(zone="deck")  # `Cut 1` above thirty cards may be a misspelt `Cost 1`.
    if any(_counts_no_card(at, item) for item in reading.items) and _heads_uncounted_cards(at):
        yield Reading("unread", words.quotation)
    is_passed_over = reading.kind in ("title", "frame") or (reading.kind == "heading" and bool(reading.remark))
    if not (is_open or is_passed_over):
        return
    if at.has_cards_below and (is_open or (at.has_cards_above and "fixed" not in at.line.forms)):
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
