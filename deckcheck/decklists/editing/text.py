"""Ways to edit a text list, by the same spans that it was read by."""

from __future__ import annotations

import itertools
import re
from collections.abc import Callable, Iterator, Sequence

from deckcheck.cards.card import Card
from deckcheck.deck.leader_role import leader_role
from deckcheck.deck.references import Reference
from deckcheck.decklists.document import Document
from deckcheck.decklists.editing.spelling import OUTSIDE, as_comment, card_lines
from deckcheck.decklists.filetypes.text import ASIDE_HEADING
from deckcheck.decklists.reading import CharRange, Item, ReadLine
from deckcheck.decklists.text.items import fits
from deckcheck.decklists.text.totals import sums_in
from deckcheck.files.text import LINE_END, newline_of

_JOINT_AFTER = re.compile(r"\s*(?:[,;、，/+&]|and\b|et\b|und\b)?\s*")
_JOINT_BEFORE = re.compile(r"\s*(?:[,;、，/+&]|\band|\bet|\bund)?\s*$")
_ROW_NUMBER = re.compile(r"\d{1,4}")
_MOST_ANCHORS_TRIED = 6


class TextEditor:
    def __init__(self, document: Document) -> None:
        self.document, self.catalog = document, document.catalog
        parts = LINE_END.split(document.source.text)
        self.lines, self.ends = parts[::2], [*parts[1::2], ""]
        self.newline = newline_of(document.source.text)
        self.written_lines = [line for line in document.lines if line.reading.kind != "blank"]

    def replacing(self, line: ReadLine, new_lines: Sequence[str], change: int = 0, is_aside: bool = False) -> str:
        """The text with this line written anew. Totals and subtotals that were right move by `change`."""
        lines = self._with_sums_moved(change, self.document.lines.index(line), is_aside)
        parts = [text + end for text, end in zip(lines, self.ends, strict=True)]
        kept = [lines[line.number - 1] if text is line.raw else text for text in new_lines]
        parts[line.number - 1] = self.newline.join(kept) + self.ends[line.number - 1] if kept else ""
        return "".join(parts)

    def _with_sums_moved(self, change: int, index: int | None, is_aside: bool = False) -> list[str]:
        """The lines, with the change made to the right totals: the deck's, and those over the line at `index`."""
        lines = list(self.lines)
        if not change:
            return lines
        for total in sums_in(self.document.lines, self.document.deck):
            is_affected = not is_aside if total.covers is None else index in total.covers
            if total.is_right and is_affected:
                number = self.document.lines[total.place].number
                lines[number - 1] = _spliced(
                    lines[number - 1], total.stated.at, str(max(total.stated.cards + change, 0))
                )
        return lines

    def with_copies(self, line: ReadLine, item: Item, copies: int) -> Iterator[str]:
        changed = item._replace(copies=copies)
        rewritten = [changed if other_item is item else other_item for other_item in line.reading.items]
        last_resort = card_lines(
            self.document.game,
            line.reading._replace(items=tuple(other_item for other_item in rewritten if other_item.copies)),
        )
        attempts = self._recounted(line, item, copies) if copies else self._without(line, item)
        is_aside = item.is_aside or all(entry.line != line.number for entry in self.document.deck.entries)
        for new_lines in (*attempts, self._comments(line) + last_resort):
            yield self.replacing(line, new_lines, copies - item.copies, is_aside)

    def _recounted(self, line: ReadLine, item: Item, copies: int) -> Iterator[list[str]]:
        if item.count_at:
            yield [_spliced(line.raw, item.count_at, str(copies))]
        elif not item.count_style:
            start, end = item.name_at
            styles = [other_item.count_style for other in self.document.lines for other_item in other.reading.items]
            if styles.count("after") > styles.count("before"):
                yield [_spliced(line.raw, (end, end), f" x{copies}")]
            yield [_spliced(line.raw, (start, start), f"{copies} ")]

    def _without(self, line: ReadLine, item: Item) -> Iterator[list[str]]:
        raw, reading, (start, end) = line.raw, line.reading, item.at
        if len(reading.items) > 1:
            if item is reading.items[-1] and (joint := _JOINT_BEFORE.search(raw, max(start - 20, 0), start)):
                yield [_spliced(raw, (joint.start(), end), "")]
            elif joint := _JOINT_AFTER.match(raw, end):
                yield [_spliced(raw, (start, joint.end()), "")]
            return
        if reading.label and reading.subject != "leader":
            yield [raw[:start].rstrip(), *self._comments(line)]
            yield [as_comment(reading.label), *self._comments(line)]
        yield self._comments(line)
        yield [as_comment(reading.comment)] if reading.comment else []

    def _comments(self, line: ReadLine) -> list[str]:
        return [f"# {line.reading.comment}"] if line.reading.comment else []

    def with_line(self, reference: Reference, copies: int) -> Iterator[str]:
        """A new line after the last card of its kind, or else of the deck, in the style of the list."""
        for line in self._anchors_for(reference):
            for new_lines in (*self._in_style_of(line, reference, copies), [f"{copies} {reference.spelling}"]):
                yield self.replacing(line, [line.raw, *new_lines], copies)

    def with_line_aside(self, reference: Reference, copies: int) -> Iterator[str]:
        """A new line after the last card that is set aside, or else under a new heading."""
        plain_line = f"{copies} {reference.spelling}"
        aside = {entry.line for entry in self.document.deck.aside}
        if line := self._last_line(lambda line: line.number in aside or line.reading.zone == "aside"):
            for new_lines in (*self._in_style_of(line, reference, copies), [plain_line]):
                yield self.replacing(line, [line.raw, *new_lines], copies, is_aside=True)
        in_deck = {entry.line for entry in self.document.deck.entries}
        end_of_deck = self._last_line(lambda line: line.number in in_deck or line.reading.kind == "total")
        for line in filter(None, (end_of_deck, self.written_lines[-1])):
            yield self.replacing(line, [line.raw, "", ASIDE_HEADING, plain_line])
            yield self.replacing(line, [line.raw, f"{plain_line} {OUTSIDE}"])

    def _last_line(self, is_wanted: Callable[[ReadLine], bool]) -> ReadLine | None:
        return next(filter(is_wanted, reversed(self.written_lines)), None)

    def _anchors_for(self, reference: Reference) -> list[ReadLine]:
        """The lines after which a new one for this card may go, the best first."""
        in_deck = {entry.line for entry in self.document.deck.entries if entry.role != "named" and entry.is_certain}
        written = self.written_lines
        cards = [line for line in written if line.number in in_deck]
        of_its_kind = [line for line in self._under_headings_for(reference.card) if line.number in in_deck]
        above_aside = [line for line, later in itertools.pairwise(written) if later.reading.zone]
        headings = [line for line in written if line.reading.subject == "deck"]
        anchors = (
            of_its_kind[-1:] + cards[-1:] + headings[-1:] + written[-1:] + above_aside[:1] + cards[:1] + written[:1]
        )
        return list({line.number: line for line in anchors}.values())[:_MOST_ANCHORS_TRIED]

    def _under_headings_for(self, card: Card) -> Iterator[ReadLine]:
        is_fitting = False
        for line in self.written_lines:
            if line.reading.kind == "heading":
                is_fitting = bool(line.reading.traits) and fits(card, line.reading.traits)
            if is_fitting:
                yield line

    def _in_style_of(self, line: ReadLine, reference: Reference, copies: int) -> Iterator[list[str]]:
        """The new lines for the card, modelled on this line; none if that is no good model."""
        if not _is_a_model(line):
            return
        [model] = line.reading.items
        new_line = _modelled_on(line, self._written_like(model, reference), copies)
        has_counts = any(item.count_style for other in self.written_lines for item in other.reading.items)
        if model.count_at:
            yield [new_line]
        elif not has_counts and (copies == 1 or not leader_role(self.catalog).can_only_lead(model.reference.card)):
            yield [new_line] * copies

    def _written_like(self, model: Item, reference: Reference) -> str:
        name = self.catalog.name_like(reference.card, model.reference.text)
        return f"{name} ({reference.code})" if reference.code else name

    def with_leader(self, reference: Reference) -> Iterator[str]:
        # A name that ends in a digit needs its count, or that digit may be one.
        needs_count = reference.spelling[-1].isdigit() and self.catalog.named(reference.spelling[:-1])
        count = "1 " if needs_count else ""
        new_line = f"{self.document.game.leader_word}: {count}{reference.spelling}"
        for line in self.written_lines:
            if line.reading.kind == "heading" and line.reading.subject == "leader":
                yield self.replacing(line, [line.raw, reference.spelling], 1)
        for line in self.document.lines_read_as("game", "format")[-1:]:
            yield self.replacing(line, [line.raw, new_line], 1)
        for line in self.document.lines_read_as("cards", "heading")[:1]:
            yield self._before(line, new_line)
        last = self.written_lines[-1]
        yield self.replacing(last, [last.raw, new_line], 1)

    def _before(self, line: ReadLine, new_line: str) -> str:
        """The text with a new line above this one. Above a heading, a card is not one of those that it counts."""
        lines = self._with_sums_moved(1, None)
        lines[line.number - 1] = new_line + self.newline + lines[line.number - 1]
        return "".join(text + end for text, end in zip(lines, self.ends, strict=True))

    def without_mark(self, line: ReadLine, item: Item) -> Iterator[str]:
        if item.mark_at:
            start, end = item.mark_at
            rest = line.raw[end:]
            yield self.replacing(line, [line.raw[:start].rstrip() + rest if start else rest.lstrip()])

    def with_name(self, line: ReadLine, item: Item, reference: Reference) -> Iterator[str]:
        yield self.replacing(line, [_spliced(line.raw, item.name_at, self._written_like(item, reference))])
        items = tuple(
            other_item._replace(reference=reference) if other_item is item else other_item
            for other_item in line.reading.items
        )
        yield self.replacing(
            line, self._comments(line) + card_lines(self.document.game, line.reading._replace(items=items))
        )

    @staticmethod
    def naming_game(document: Document, text: str) -> str:
        return f"Game: {document.game.id}{newline_of(document.source.text)}{text}"


def _spliced(text: str, span: CharRange, new: str) -> str:
    return text[: span[0]] + new + text[span[1] :]


def _is_a_model(line: ReadLine) -> bool:
    """Whether the line is one plain card, so that a copy of it with another name says nothing more."""
    items = line.reading.items
    has_link = "//" in line.raw.partition(" //")[0]
    return len(items) == 1 and not (items[0].role or items[0].remark or line.reading.label or has_link)


def _modelled_on(line: ReadLine, name: str, copies: int) -> str:
    """The line with this name and count, the next row number, and no comment."""
    [model] = line.reading.items
    raw = re.sub(r"\s+(?:#|//).*", "", line.raw) if line.reading.comment else line.raw
    changes = [(model.name_at, name)]
    if model.count_at:
        changes.append((model.count_at, str(copies)))
    if row := _ROW_NUMBER.search(raw, 0, model.at[0]):
        changes.append((row.span(), str(int(row[0]) + 1)))
    for span, text in sorted(changes, reverse=True):
        raw = _spliced(raw, span, text)
    return raw
