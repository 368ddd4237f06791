"""Settling a document's doubts one at a time: unknown cards, unread lines and lines with two readings."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from deckcheck.building.workbench import Workbench
from deckcheck.cards.card import Card
from deckcheck.checking.check import format_or_usual
from deckcheck.checking.other_readings import judge_readings
from deckcheck.checking.wording.unknown_cards import suggestions_for
from deckcheck.deck.references import reference_to
from deckcheck.decklists.document import Document
from deckcheck.decklists.editing import edits
from deckcheck.decklists.editing.spelling import as_comment, can_be_written, unambiguous_lines
from deckcheck.decklists.reading import Item, Reading, ReadLine
from deckcheck.errors import DeckcheckError
from deckcheck.files.locking import locked
from deckcheck.findings import Finding
from deckcheck.rules.format import Format
from deckcheck.rules.judge_deck import judge

_MOST_OFFERED = 9


class UnclearLine(NamedTuple):
    """A line in doubt. `item` is set if the doubt is which card some words of it are."""

    line: ReadLine
    item: Item | None = None

    @property
    def text(self) -> str:
        return self.item.reference.text if self.item else " ".join(self.line.raw.split()) or self.line.reading.text


def unclear_lines_in(document: Document, format_: Format) -> Iterator[UnclearLine]:
    in_deck = {entry.line for entry in document.deck.entries}
    for line in _with_doubts_that_matter(document, format_):
        if len(line.readings) > 1 or line.reading.kind == "unread":
            yield UnclearLine(line)
        elif line.number in in_deck:
            yield from (
                UnclearLine(line, item)
                for item in line.reading.items
                if not item.reference.card.is_known and not item.is_aside
            )


def _with_doubts_that_matter(document: Document, format_: Format) -> list[ReadLine]:
    """The document's lines. One whose remote reading keeps the deck from being ILLEGAL has that as its second."""
    if not any(line.remote for line in document.lines):
        return list(document.lines)
    readings = judge_readings(document, format_, None, judge(document.deck, format_))
    doubted = {each.line.number: each.line for each in readings.ambiguous if not each.line.reading.is_open}
    return [doubted.get(line.number, line) if line.remote else line for line in document.lines]


def _with_its_remarks_as_readings(line: ReadLine) -> ReadLine:
    return line._replace(readings=(line.reading, *filter(can_be_written, line.remote)))


class Fixer:
    """Settles one doubt at a time. Each answer is saved at once, so stopping halfway loses none."""

    def __init__(self, document: Document) -> None:
        self._bench = Workbench(document, format_or_usual(document))
        self.settled = 0
        self.left = 0
        self._asks_of_remarks = False

    @property
    def document(self) -> Document:
        return self._bench.document

    @property
    def can_rewrite_lines(self) -> bool:
        return self.document.source.file_type == "text"

    @property
    def is_saved(self) -> bool:
        return self._bench.is_saved

    @property
    def warnings(self) -> list[str]:
        return self._bench.warnings

    def next_unclear(self) -> UnclearLine | None:
        unclear = list(unclear_lines_in(self.document, self._bench.format))
        if self._asks_of_remarks:
            unclear += map(UnclearLine, map(_with_its_remarks_as_readings, self.document.open_remarks))
        return next(iter(unclear[self.left :]), None)

    @property
    def doubts_of_the_whole(self) -> list[Finding]:
        """Empty while a line is open, since no total can then vouch for the list."""
        can_be_settled = self.can_rewrite_lines and not self.document.deck.may_hold_more
        return self._bench.report.doubts_of_the_whole if can_be_settled else []

    def take_as_listed(self) -> None:
        self._save(edits.as_listed(self.document))

    def go_through_remarks(self) -> None:
        self._asks_of_remarks = True

    def suggestions(self, unclear: UnclearLine) -> list[Card]:
        return suggestions_for(self.document.catalog, unclear.item.reference, _MOST_OFFERED) if unclear.item else []

    def leave(self) -> None:
        self.left += 1

    def take_card(self, unclear: UnclearLine, card: Card, copies: int | None = None) -> None:
        """Make the line name this card. `copies` is for a line whose count is in doubt too."""
        item, reference = unclear.item, self._bench.to_save(reference_to(card))
        if item and copies in (None, item.copies):
            self._save(edits.with_name(self.document, unclear.line, item, reference))
        else:
            named = (item or Item(reference))._replace(reference=reference, copies=copies or 1, is_certain=True)
            self.take_reading(unclear, unclear.line.reading._replace(kind="cards", items=(named,), zone=None))

    def take_reading(self, unclear: UnclearLine, reading: Reading) -> None:
        if not can_be_written(reading):
            raise DeckcheckError("type the line again, with each card and its count")
        self.rewrite(unclear, *unambiguous_lines(self.document.game, unclear.line, reading))

    def make_comment(self, unclear: UnclearLine) -> None:
        if unclear.item and len(unclear.line.reading.items) > 1:
            raise DeckcheckError("the line holds other cards too; type it again instead")
        self.rewrite(unclear, as_comment(unclear.line.raw.strip()))

    def rewrite(self, unclear: UnclearLine, *lines: str) -> None:
        self._save(edits.with_lines(self.document, unclear.line, lines))

    def _save(self, edited: Document) -> None:
        self._bench.take(edited)
        with locked(Path(edited.path)):
            self._bench.save()
        self.settled += 1

    def needs_count(self, unclear: UnclearLine) -> bool:
        """Whether the user must say how many copies the line stands for."""
        if not unclear.item:
            return True
        return not unclear.item.is_certain and self.can_rewrite_lines and len(unclear.line.reading.items) == 1
