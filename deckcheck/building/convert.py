"""Writing a deck as another type of file, and saying all that is left behind."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from deckcheck.building.codes import with_codes
from deckcheck.checking.check import format_for, format_or_usual
from deckcheck.checking.other_readings import judge_readings
from deckcheck.checking.wording.lines import readings_taken, subject_of
from deckcheck.checking.wording.terms import line_numbers
from deckcheck.deck.deck import Entry, Unread, copies_by_id
from deckcheck.deck.leader import leader_role
from deckcheck.decklists.assembly import ambiguous_indexes
from deckcheck.decklists.document import Document, Source
from deckcheck.decklists.filetypes import FILE_TYPES, type_by_extension
from deckcheck.decklists.load import MEGABYTES_IN_COLLECTION, parse_document
from deckcheck.decklists.reading import Reading
from deckcheck.decklists.text.totals import wrong_totals
from deckcheck.decklists.text.vocabulary import topics_of
from deckcheck.errors import DeckcheckError
from deckcheck.files.encodings import decode
from deckcheck.files.inputs import MEGABYTE
from deckcheck.phrases import listing, plural, quoted
from deckcheck.rules.judge_deck import judge

WRITABLE_TYPES = sorted(name for name, file_type in FILE_TYPES.items() if file_type.write)
_SETTLE = "correct it, start it with #, or run `deckcheck check --fix`"


class Converted(NamedTuple):
    document: Document
    warnings: list[str]


def converted(document: Document, file_type: str, path: str) -> Converted:
    """The deck as that type of file, read back. A lost card is refused, and anything else that is lost is a warning."""
    _require_settled(document)
    printings_asked = _printings(document)
    if document.game.saves_codes:
        document = document._replace(deck=with_codes(document.deck, format_or_usual(document)))
    copy = _written_and_read(document, file_type, path)
    _require_same_cards(document, copy, file_type)
    warnings = [f"a {file_type} file cannot hold {loss}" for loss in _beyond_the_type(document, copy)]
    if changed := sorted(printings_asked - _printings(copy)):
        warnings.append(
            f"a {file_type} file cannot tell the printings {listing(changed, most=6)} from others of their cards"
        )
    return Converted(copy, [*warnings, *_layout_dropped(document, copy), *_doubts_dropped(document)])


def _written_and_read(document: Document, file_type: str, path: str) -> Document:
    write = FILE_TYPES[file_type].write
    if not write:
        raise DeckcheckError(f"{file_type} files can be read, but not written", path)
    try:
        text = write(document)
    except DeckcheckError as error:
        raise error.at(document.path) from None
    data = text.replace("\0", " ").encode("utf-8", "replace")
    megabytes = MEGABYTES_IN_COLLECTION if document.source.is_collection else 1
    if len(data) > megabytes * MEGABYTE:
        raise DeckcheckError(f"the converted deck would be over the limit of {megabytes} MB", path)
    return parse_document(path, Source(file_type, *decode(data, path), None, document.source.is_collection))


def _require_same_cards(document: Document, copy: Document, file_type: str) -> None:
    deck = document.deck
    if lost := deck.counts() - copy.deck.counts():
        names = listing(quoted(deck.cards()[card_id].name) for card_id in lost)
        raise DeckcheckError(f"a {file_type} file cannot hold {names}; nothing was written", document.path)
    if copy.total != deck.total or copy.deck.unread:
        raise DeckcheckError(f"a {file_type} file would be read as other cards; nothing was written", document.path)


def _printings(document: Document) -> set[str]:
    """The printings that the deck names in full, of cards that have several."""
    entries = document.deck.entries
    return {entry.code for entry in entries if len(entry.card.codes) > 1 and entry.code in entry.card.codes}


def _require_settled(document: Document) -> None:
    """Refuse a deck whose doubts a new file would pass for sure."""
    if uncounted := _lines_of_any_number(document):
        line, text = min(uncounted)
        cause = f"{quoted(text)} may be any number of the deck's cards, which a new file would hide; {_SETTLE}"
        raise DeckcheckError(cause, document.path, line)
    if wrong := wrong_totals(document.lines, document.deck):
        total = wrong[0]
        cause = f"the total is not the {total.actual} cards listed, which a new file would hide; {_SETTLE}"
        raise DeckcheckError(cause, document.path, document.lines[total.line_index].number)
    if not (ambiguous_indexes(document.lines) or (document.open_remarks and not document.source.is_collection)):
        return
    format_ = format_for(document)
    readings = judge_readings(document, format_, None, judge(document.deck, format_))
    if readings.remarks_matter:
        remarked = document.open_remarks[0]
        cause = f"{quoted(remarked.remarks[0])} is not understood, and the verdict depends on it; {_SETTLE}"
        raise DeckcheckError(cause, document.path, remarked.number)
    for ambiguous in readings.ambiguous:
        if ambiguous.matters:
            cause = f"{subject_of(ambiguous.line)} has two readings, and the verdict depends on which; {_SETTLE}"
            raise DeckcheckError(cause, document.path, ambiguous.line.number)


def _lines_of_any_number(document: Document) -> list[Unread]:
    """The lines that may stand for any number of cards. In a list without counts, an unknown name is one card."""
    has_counts = any(item.count_style for line in document.lines for item in line.reading.items)
    unsure = [entry for entry in document.deck.entries if not entry.is_certain and (has_counts or entry.card.is_known)]
    return [*document.deck.unread, *(Unread(entry.line, entry.card.name) for entry in unsure)]


def _marked_cards(document: Document) -> set[str]:
    role = leader_role(document.catalog)
    return {entry.card.id for entry in document.deck.entries if entry.role and not role.can_only_lead(entry.card)}


def _beyond_the_type(document: Document, copy: Document) -> list[str]:
    """What the document has, and its copy in the other type of file lacks."""
    marks = [_marked_cards(document), _marked_cards(copy)]
    formats = [version.format.lower() or document.game.default_format for version in (document, copy)]
    aside = (copies_by_id(document.deck.aside) - copies_by_id(copy.deck.aside)).total()
    word = document.game.leader_word
    lost_marks = f"a second mark for the {word}" if marks[1] else f"the mark on the {word} (the card itself is kept)"
    losses = {
        f"the title {quoted(document.name)}": document.name.split() != copy.name.split(),
        "the notes": document.notes.split() != copy.notes.split(),
        f"the format {quoted(document.format)}": formats[0] != formats[1],
        plural(len(document.goals), "goal"): len(document.goals) != len(copy.goals),
        lost_marks: marks[0] != marks[1],
        f"the {plural(aside, 'card')} set aside": bool(aside),
        plural(len(document.comments), "comment"): any(document.comments) and not copy.comments,
        f"the columns {listing(document.unread_columns)}": bool(document.unread_columns),
    }
    return [loss for loss, is_lost in losses.items() if is_lost]


def _layout_dropped(document: Document, copy: Document) -> Iterator[str]:
    """A warning for each kind of thing that no type of file is written with."""
    rewritten = {"leader", "deck", "aside"} if copy.deck.aside else {"leader", "deck"}
    for what in ("heading", "label", "total", "remark", "text", "count of 0"):
        numbers = [line.number for line in document.lines if what in _layout_of(line.reading, rewritten, document.name)]
        if numbers:
            yield f"left out: the {what} on {line_numbers(numbers)}"


def _layout_of(reading: Reading, rewritten: set[str], title: str) -> set[str]:
    """What a line holds besides its cards. Headings and labels about the `rewritten` subjects are not lost."""
    found = {"remark" for item in reading.items if item.remark and not topics_of(item.remark)} | {
        "count of 0" for item in reading.items if not item.copies
    }
    if reading.kind == "total":
        found.add("total")
    if reading.kind == "frame" or (reading.kind == "title" and reading.text != title):
        found.add("text")
    if reading.subject in rewritten:
        return found
    if reading.kind == "heading" and not reading.comment:
        found.add("heading")
    if reading.items and reading.label:
        found.add("label")
    return found


def _doubts_dropped(document: Document) -> Iterator[str]:
    yield from readings_taken(document)
    unsure: list[Entry] = [entry for entry in document.deck.entries if not entry.is_certain]
    if unsure:
        yield f"each unknown card on {line_numbers([entry.line for entry in unsure])} is written as one card"


def converted_for(document: Document, path: str, file_type: str) -> Converted:
    """As `converted`, with a warning if the path's extension would have it read as another type."""
    copy, warnings = converted(document, file_type, path)
    named_type = type_by_extension(path)
    if named_type and named_type.name != "text" and named_type.reader is not FILE_TYPES[file_type].reader:
        warnings.append(f"{path} holds {file_type}, but will be read as {named_type.name} unless it is renamed")
    return Converted(copy, warnings)


def type_to_write(path: str) -> str:
    """The type of file that the path's extension names. Standard output gets text."""
    if named_type := type_by_extension(path):
        return named_type.name
    if path == "-":
        return "text"
    raise DeckcheckError(f"its extension names no type of deck file; use --to {listing(WRITABLE_TYPES, 'or')}", path)
