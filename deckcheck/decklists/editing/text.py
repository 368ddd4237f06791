"""Ways to edit a text list, by the same spans that it was read by."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator, Sequence

from deckcheck.deck.leader import is_leader_by_kind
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
_MOST_PLACES_TRIED = 6


class TextEditor:
    def __init__(self, document: Document) -> None:
        self.document, self.catalog = document, document.catalog
        parts = LINE_END.split(document.source.text)
        self.lines, self.ends = parts[::2], [*parts[1::2], ""]
        self.newline = newline_of(document.source.text)

    def replacing(self, line: ReadLine, new_lines: Sequence[str], change: int = 0, is_aside: bool = False) -> str:
        """The text with this line written anew. Totals and subtotals that were right move by `change`."""
        lines = self._with_sums_moved(change, self.document.lines.index(line), is_aside)
        parts = [text + end for text, end in zip(lines, self.ends, strict=True)]
        kept = [lines[line.number - 1] if text is line.raw else text for text in new_lines]
        parts[line.number - 1] = self.newline.join(kept) + self.ends[line.number - 1] if kept else ""
        return "".join(parts)

    def _with_sums_moved(self, change: int, place: int | None, is_aside: bool = False) -> list[str]:
        """Those of the whole deck, and those of the section that holds the line at `place`."""
        lines = list(self.lines)
        for own in sums_in(self.document.lines, self.document.deck) if change else ():
            if own.is_right and (not is_aside if own.covers is None else place in own.covers):
                number = self.document.lines[own.place].number
                lines[number - 1] = _put(lines[number - 1], own.stated.at, str(max(own.stated.cards + change, 0)))
        return lines

    def with_copies(self, line: ReadLine, item: Item, copies: int) -> Iterator[str]:
        changed = item._replace(copies=copies)
        rewritten = [changed if own is item else own for own in line.reading.items]
        last_resort = card_lines(
            self.document.game, line.reading._replace(items=tuple(own for own in rewritten if own.copies))
        )
        ways = self._recounted(line, item, copies) if copies else self._without(line, item)
        is_aside = item.is_aside or all(entry.line != line.number for entry in self.document.deck.entries)
        for new_lines in (*ways, self._comments(line) + last_resort):
            yield self.replacing(line, new_lines, copies - item.copies, is_aside)

    def _recounted(self, line: ReadLine, item: Item, copies: int) -> Iterator[list[str]]:
        if item.count_at:
            yield [_put(line.raw, item.count_at, str(copies))]
        elif not item.count_style:
            start, end = item.name_at
            habits = [own.count_style for other in self.document.lines for own in other.reading.items]
            if habits.count("after") > habits.count("before"):
                yield [_put(line.raw, (end, end), f" x{copies}")]
            yield [_put(line.raw, (start, start), f"{copies} ")]

    def _without(self, line: ReadLine, item: Item) -> Iterator[list[str]]:
        raw, reading, (start, end) = line.raw, line.reading, item.at
        if len(reading.items) > 1:
            if item is reading.items[-1] and (joint := _JOINT_BEFORE.search(raw, max(start - 20, 0), start)):
                yield [_put(raw, (joint.start(), end), "")]
            elif joint := _JOINT_AFTER.match(raw, end):
                yield [_put(raw, (start, joint.end()), "")]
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
        for line in self._places_for(reference):
            for new_lines in (*self._in_style_of(line, reference, copies), [f"{copies} {reference.spelling}"]):
                yield self.replacing(line, [line.raw, *new_lines], copies)

    def with_line_aside(self, reference: Reference, copies: int) -> Iterator[str]:
        """After the last card that is set aside, or else under a new heading."""
        plain_line = f"{copies} {reference.spelling}"
        aside, in_deck = (
            {entry.line for entry in part} for part in (self.document.deck.aside, self.document.deck.entries)
        )
        said = [line for line in self.document.lines if line.reading.kind != "blank"]
        for line in [own for own in said if own.number in aside or own.reading.zone == "aside"][-1:]:
            for new_lines in (*self._in_style_of(line, reference, copies), [plain_line]):
                yield self.replacing(line, [line.raw, *new_lines], copies, is_aside=True)
        for line in (*[own for own in said if own.number in in_deck or own.reading.kind == "total"][-1:], said[-1]):
            yield self.replacing(line, [line.raw, "", ASIDE_HEADING, plain_line])
            yield self.replacing(line, [line.raw, f"{plain_line} {OUTSIDE}"])

    def _places_for(self, reference: Reference) -> list[ReadLine]:
        in_deck = {entry.line for entry in self.document.deck.entries if entry.role != "named" and entry.is_certain}
        own_kind, others = [], []
        is_own_kind = False
        for line in self.document.lines:
            if line.reading.kind == "heading":
                is_own_kind = bool(line.reading.traits) and fits(reference.card, line.reading.traits)
            if line.number in in_deck:
                others.append(line)
                own_kind += [line] * is_own_kind
        said = [line for line in self.document.lines if line.reading.kind != "blank"]
        before_aside = [line for line, later in itertools.pairwise(said) if later.reading.zone][:1]
        headings = [line for line in said if line.reading.subject == "deck"]
        places = [*own_kind[-1:], *others[-1:], *headings[-1:], *said[-1:], *before_aside, *others[:1], *said[:1]]
        return list({line.number: line for line in places}.values())[:_MOST_PLACES_TRIED]

    def _in_style_of(self, line: ReadLine, reference: Reference, copies: int) -> Iterator[list[str]]:
        items = line.reading.items
        if (
            len(items) != 1
            or items[0].role
            or items[0].remark
            or line.reading.label
            or "//" in line.raw.partition(" //")[0]
        ):
            return
        [model] = items
        name = self._written_like(model, reference)
        raw = re.sub(r"\s+(?:#|//).*", "", line.raw) if line.reading.comment else line.raw
        changes = [(model.name_at, name), *([(model.count_at, str(copies))] if model.count_at else [])]
        if row := _ROW_NUMBER.search(raw, 0, model.at[0]):
            changes.append((row.span(), str(int(row[0]) + 1)))
        for place, text in sorted(changes, reverse=True):
            raw = _put(raw, place, text)
        if model.count_at:
            yield [raw]
        elif not any(item.count_style for other in self.document.lines for item in other.reading.items):
            is_leader = is_leader_by_kind(self.catalog, model.reference.card)
            yield from [[raw] * copies] if not is_leader or copies == 1 else []

    def _written_like(self, model: Item, reference: Reference) -> str:
        name = self.catalog.name_like(reference.card, model.reference.text)
        return f"{name} ({reference.code})" if reference.code else name

    def with_leader(self, reference: Reference) -> Iterator[str]:
        # A name that ends in a digit needs its count, or that digit may be one.
        count = "1 " * (reference.spelling[-1].isdigit() and self.catalog.named(reference.spelling[:-1]) is not None)
        new_line = f"{self.document.game.leader_word}: {count}{reference.spelling}"
        said = [line for line in self.document.lines if line.reading.kind != "blank"]
        for line in said:
            if line.reading.kind == "heading" and line.reading.subject == "leader":
                yield self.replacing(line, [line.raw, reference.spelling], 1)
        for line in self.document.lines_read_as("game", "format")[-1:]:
            yield self.replacing(line, [line.raw, new_line], 1)
        for line in self.document.lines_read_as("cards", "heading")[:1]:
            yield self._before(line, new_line)
        yield self.replacing(said[-1], [said[-1].raw, new_line], 1)

    def _before(self, line: ReadLine, new_line: str) -> str:
        """Above a heading, a card is not one of those that the heading counts."""
        lines = self._with_sums_moved(1, None)
        lines[line.number - 1] = new_line + self.newline + lines[line.number - 1]
        return "".join(text + end for text, end in zip(lines, self.ends, strict=True))

    def without_mark(self, line: ReadLine, item: Item) -> Iterator[str]:
        if item.mark_at:
            start, end = item.mark_at
            rest = line.raw[end:]
            yield self.replacing(line, [line.raw[:start].rstrip() + rest if start else rest.lstrip()])

    def with_name(self, line: ReadLine, item: Item, reference: Reference) -> Iterator[str]:
        yield self.replacing(line, [_put(line.raw, item.name_at, self._written_like(item, reference))])
        items = tuple(own._replace(reference=reference) if own is item else own for own in line.reading.items)
        yield self.replacing(
            line, self._comments(line) + card_lines(self.document.game, line.reading._replace(items=items))
        )

    @staticmethod
    def naming_game(document: Document, text: str) -> str:
        return f"Game: {document.game.id}{newline_of(document.source.text)}{text}"


def _put(text: str, place: CharRange, new: str) -> str:
    return text[: place[0]] + new + text[place[1] :]
