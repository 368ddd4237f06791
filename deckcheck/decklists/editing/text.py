"""Ways to edit a text list, by the tokens that it was read by. Each method offers texts, the least intrusive first."""

from __future__ import annotations

import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from deckcheck.cards.card import Card
from deckcheck.deck.leader import leader_role
from deckcheck.deck.references import Reference
from deckcheck.decklists.assembly import sure_entries
from deckcheck.decklists.document import Document
from deckcheck.decklists.editing.changes import LineChange, changed_text, spliced
from deckcheck.decklists.editing.spelling import OUTSIDE, Addition, as_comment, card_lines
from deckcheck.decklists.filetypes.text import ASIDE_HEADING
from deckcheck.decklists.reading import Item, ReadLine, has_traits
from deckcheck.files.text import newline_of

_JOINT_AFTER = re.compile(r"\s*(?:[,;、，/+&]|and\b|et\b|und\b)?\s*")
_JOINT_BEFORE = re.compile(r"\s*(?:[,;、，/+&]|\band|\bet|\bund)?\s*$")
_ROW_NUMBER = re.compile(r"\d{1,4}")
_MOST_ANCHORS_TRIED = 6

# One way to make an edit.
Attempt = list[LineChange]


class TextEditor:
    def __init__(self, document: Document) -> None:
        self._document, self._catalog = document, document.catalog
        self._written = [line for line in document.lines if line.reading.kind != "blank"]
        self._index_of = {line.number: index for index, line in enumerate(document.lines)}
        self._styles = Counter(item.count_style for line in document.lines for item in line.reading.items)

    def replacing(self, line: ReadLine, new_lines: Sequence[str]) -> str:
        return changed_text(self._document, [LineChange(line, new_lines)])

    def with_copies(self, line: ReadLine, item: Item, copies: int) -> Iterator[str]:
        return self._texts(self._recounts(line, item, copies))

    def with_line(self, reference: Reference, copies: int) -> Iterator[str]:
        """A new line after the last card of its kind, or else of the deck, in the style of the list."""
        return self._texts(self._new_lines(reference, copies))

    def with_line_aside(self, reference: Reference, copies: int) -> Iterator[str]:
        """A new line after the last card that is set aside, or else under a new heading."""
        return self._texts(self._new_lines_aside(reference, copies))

    def with_all(self, additions: Sequence[Addition]) -> str:
        """The text with each card added to the deck in the way that is tried first."""
        changes: Attempt = []
        for reference, copies, held in additions:
            attempts = self._recounts(*held, held[1].copies + copies) if held else self._new_lines(reference, copies)
            changes += next(attempts, [])
        return changed_text(self._document, changes)

    def _texts(self, attempts: Iterable[Attempt]) -> Iterator[str]:
        return (changed_text(self._document, attempt) for attempt in attempts)

    # Other counts

    def _recounts(self, line: ReadLine, item: Item, copies: int) -> Iterator[Attempt]:
        is_aside = item.is_aside or line.number not in self._lines_in_deck
        change = LineChange(line, difference=copies - item.copies, is_aside=is_aside)
        if copies:
            if item.count_style == "elsewhere":
                for count in self._lines_beside(line, "count"):
                    if count.reading.stated:
                        yield [change, LineChange(count, [spliced(count.raw, count.reading.stated.at, str(copies))])]
            yield from ([change._replace(becomes=[text])] for text in self._recounted(line, item, copies))
        else:
            for new_lines, others in itertools.product(self._without(line, item), self._left_idle_by(line)):
                yield [change._replace(becomes=new_lines), *(LineChange(other, _comments(other)) for other in others)]
        items = (other._replace(copies=copies) if other is item else other for other in line.reading.items)
        rewritten = line.reading._replace(items=tuple(other for other in items if other.copies))
        yield [change._replace(becomes=_comments(line) + card_lines(self._document.game, rewritten))]

    def _recounted(self, line: ReadLine, item: Item, copies: int) -> Iterator[str]:
        if item.count_at:
            yield spliced(line.raw, item.count_at, str(copies))
        elif item.count_style in ("", "elsewhere"):
            start, end = item.name_at
            if self._styles["after"] > self._styles["before"]:
                yield spliced(line.raw, (end, end), f" x{copies}")
            yield spliced(line.raw, (start, start), f"{copies} ")

    def _without(self, line: ReadLine, item: Item) -> Iterator[list[str]]:
        raw, reading, (start, end) = line.raw, line.reading, item.at
        if len(reading.items) > 1:
            if item is reading.items[-1] and (joint := _JOINT_BEFORE.search(raw, max(start - 20, 0), start)):
                yield [spliced(raw, (joint.start(), end), "")]
            elif joint := _JOINT_AFTER.match(raw, end):
                yield [spliced(raw, (start, joint.end()), "")]
            return
        if reading.label and reading.subject != "leader" and not reading.stated:
            yield [raw[:start].rstrip(), *_comments(line)]
            yield [as_comment(reading.label), *_comments(line)]
        yield _comments(line)
        if reading.comment:
            yield [as_comment(reading.comment)]

    def _left_idle_by(self, line: ReadLine) -> list[list[ReadLine]]:
        """The sets of lines that may have to go with this one: its count, its code, a heading that counts only it."""
        if len(line.reading.items) > 1:
            return [[]]
        card = line.reading.items[0].reference.card
        repeats = [
            other for other in self._lines_beside(line, "repeat") if other.reading.mentions[0].identity == card.identity
        ]
        ways = [[*repeats, count] for count in self._lines_beside(line, "count")]
        for heading in self._lines_beside(line, "heading"):
            stated = heading.reading.stated
            if heading.number < line.number and stated and stated.cards == line.reading.copies:
                ways.append([*repeats, heading] if heading.reading.subject not in ("deck", "leader") else repeats)
        return [*ways, repeats]

    def _lines_beside(self, line: ReadLine, kind: str) -> list[ReadLine]:
        """The lines of this kind just above and below it, looking past those that repeat a card."""
        index, lines = self._index_of[line.number], self._document.lines
        found = []
        for side in (lines[max(index - 2, 0) : index][::-1], lines[index + 1 : index + 3]):
            for other in side:
                if other.reading.kind == kind:
                    found.append(other)
                if other.reading.kind != "repeat":
                    break
        return found

    # New lines

    def _new_lines(self, reference: Reference, copies: int) -> Iterator[Attempt]:
        for anchor in self._anchors_for(reference.card):
            for new_lines in self._lines_like(anchor, reference, copies):
                yield from ([LineChange(line, below=new_lines, difference=copies)] for line in self._ends_of(anchor))

    def _new_lines_aside(self, reference: Reference, copies: int) -> Iterator[Attempt]:
        aside = {entry.line for entry in self._document.deck.aside}
        for anchor in [line for line in self._written if line.number in aside or line.reading.zone == "aside"][-1:]:
            for new_lines in self._lines_like(anchor, reference, copies):
                yield [LineChange(self._ends_of(anchor)[0], below=new_lines, difference=copies, is_aside=True)]
        plain_line = f"{copies} {reference.spelling}"
        of_deck = [line for line in self._written if line.number in self._lines_in_deck or line.reading.kind == "total"]
        for anchor in (*of_deck[-1:], self._written[-1]):
            yield [LineChange(self._ends_of(anchor)[0], below=["", ASIDE_HEADING, plain_line])]
            yield [LineChange(self._ends_of(anchor)[0], below=[f"{plain_line} {OUTSIDE}"])]

    def _ends_of(self, line: ReadLine) -> list[ReadLine]:
        """Where a card that starts on this line may end, the furthest first: its code or its count may stand below."""
        beside = [*self._lines_beside(line, "count"), *self._lines_beside(line, "repeat")]
        return [*(other for other in beside if other.number > line.number), line]

    @cached_property
    def _lines_in_deck(self) -> set[int]:
        return {entry.line for entry in self._document.deck.entries}

    @cached_property
    def _sure_cards(self) -> list[ReadLine]:
        """The lines of ordinary cards that are in the deck in every reading."""
        entries = sure_entries(self._catalog, self._document.lines)
        sure = {entry.line for entry in entries if entry.is_certain and entry.role != "named"}
        return [line for line in self._written if line.number in sure]

    def _anchors_for(self, card: Card) -> list[ReadLine]:
        """The lines after which a new one for this card may go, the best first."""
        written, cards = self._written, self._sure_cards
        of_its_kind = self._under_headings_for(card)
        headings = [line for line in written if line.reading.subject == "deck"]
        above_zones = [line for line, later in itertools.pairwise(written) if later.reading.zone]
        anchors = [line for line in cards if line.number in of_its_kind][-1:] + cards[-1:] + headings[-1:]
        anchors += written[-1:] + above_zones[:1] + cards[:1] + written[:1]
        return list({line.number: line for line in anchors}.values())[:_MOST_ANCHORS_TRIED]

    def _under_headings_for(self, card: Card) -> set[int]:
        numbers, is_fitting = set(), False
        for line in self._written:
            if line.reading.kind == "heading":
                is_fitting = bool(line.reading.traits) and has_traits(card, line.reading.traits)
            if is_fitting:
                numbers.add(line.number)
        return numbers

    def _lines_like(self, line: ReadLine, reference: Reference, copies: int) -> Iterator[list[str]]:
        """The new lines for the card: in this line's layout if that is a good model, and then plainly."""
        if _is_a_model(line):
            [model] = line.reading.items
            new_line = _modelled_on(line, self._written_like(model, reference), copies)
            is_a_leader = leader_role(self._catalog).can_only_lead(model.reference.card)
            if model.count_at:
                yield [new_line]
            elif set(self._styles) == {""} and (copies == 1 or not is_a_leader):
                yield [new_line] * copies
        yield [f"{copies} {reference.spelling}"]

    def _written_like(self, model: Item, reference: Reference) -> str:
        name = self._catalog.name_like(reference.card, model.reference.text)
        return f"{name} ({reference.code})" if reference.code else name

    # Leaders and names

    def with_leader(self, reference: Reference) -> Iterator[str]:
        # A name that ends in a digit needs its count, or that digit may be one.
        needs_count = reference.spelling[-1].isdigit() and self._catalog.named(reference.spelling[:-1])
        new_line = f"{self._document.game.leader_word}: {'1 ' if needs_count else ''}{reference.spelling}"
        headings = [line for line in self._document.lines_read_as("heading") if line.reading.subject == "leader"]
        changes = [LineChange(line, below=[reference.spelling]) for line in headings]
        changes += [LineChange(line, below=[new_line]) for line in self._document.lines_read_as("game", "format")[-1:]]
        firsts = self._document.lines_read_as("cards", "heading", "count")[:1]
        changes += [LineChange(line, above=[new_line]) for line in firsts]
        changes.append(LineChange(self._written[-1], below=[new_line]))
        return self._texts([change._replace(difference=1)] for change in changes)

    def without_mark(self, line: ReadLine, item: Item) -> Iterator[str]:
        if item.mark_at:
            start, end = item.mark_at
            rest = line.raw[end:]
            yield self.replacing(line, [line.raw[:start].rstrip() + rest if start else rest.lstrip()])
        for statement in self._document.lines_read_as("statement"):
            yield self.replacing(statement, [as_comment(statement.raw.strip())])

    def with_name(self, line: ReadLine, item: Item, reference: Reference) -> Iterator[str]:
        yield self.replacing(line, [spliced(line.raw, item.name_at, self._written_like(item, reference))])
        items = tuple(other._replace(reference=reference) if other is item else other for other in line.reading.items)
        yield self.replacing(
            line, _comments(line) + card_lines(self._document.game, line.reading._replace(items=items))
        )

    @staticmethod
    def naming_game(document: Document, text: str) -> str:
        return f"Game: {document.game.id}{newline_of(document.source.text)}{text}"


def _comments(line: ReadLine) -> list[str]:
    return [f"# {line.reading.comment}"] if line.reading.comment else []


def _is_a_model(line: ReadLine) -> bool:
    """Whether the line is one card with nothing beside it, so that a copy with another name says nothing more."""
    items = line.reading.items
    has_link = "//" in line.raw.partition(" //")[0]
    return len(items) == 1 and items[0].is_bare and not (items[0].role or line.reading.label or has_link)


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
        raw = spliced(raw, span, text)
    return raw
