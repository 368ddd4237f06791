"""Writing a deck as another type of file, and saying all that is left behind."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from deckcheck.building.codes import with_codes
from deckcheck.checking.check import format_for, format_or_usual, judge_readings
from deckcheck.checking.wording import reading
from deckcheck.checking.wording.terms import line_numbers
from deckcheck.deck.deck import Entry, copies_by_id
from deckcheck.deck.leader import is_leader_by_kind
from deckcheck.decklists.assembly import ambiguous_indexes
from deckcheck.decklists.document import Document, Source
from deckcheck.decklists.filetypes import FILE_TYPES
from deckcheck.decklists.load import MEGABYTES_IN_COLLECTION, parse_document
from deckcheck.decklists.reading import Reading
from deckcheck.errors import DeckcheckError
from deckcheck.files.encodings import decode
from deckcheck.files.reading import MEGABYTE
from deckcheck.phrases import listing, plural, quoted
from deckcheck.rules.judging import judge

_SETTLE = "correct it, start it with #, or run `deckcheck check --fix`"


class Converted(NamedTuple):
    document: Document
    warnings: list[str]


def converted(document: Document, file_type: str, path: str) -> Converted:
    """The result is read back: a lost card is a refusal, and anything else that is lost a warning."""
    _require_settled(document)
    write = FILE_TYPES[file_type].write
    if not write:
        raise DeckcheckError(f"{file_type} files can be read, but not written", path)
    printings_asked = _printings(document)
    if document.game.saves_codes:
        document = document._replace(deck=with_codes(document.deck, format_or_usual(document)))
    try:
        text = write(document)
    except DeckcheckError as error:
        raise error.at(document.path) from None
    data = text.replace("\0", " ").encode("utf-8", "replace")
    megabytes = MEGABYTES_IN_COLLECTION if document.source.is_collection else 1
    if len(data) > megabytes * MEGABYTE:
        raise DeckcheckError(f"the converted deck would be over the limit of {megabytes} MB", path)
    copy = parse_document(path, Source(file_type, *decode(data, path), None, document.source.is_collection))
    deck = document.deck
    if lost := deck.counts() - copy.deck.counts():
        names = listing(quoted(deck.cards()[card_id].name) for card_id in lost)
        raise DeckcheckError(f"a {file_type} file cannot hold {names}; nothing was written", document.path)
    if copy.total != deck.total or copy.deck.unread:
        raise DeckcheckError(f"a {file_type} file would be read as other cards; nothing was written", document.path)
    warnings = [f"a {file_type} file cannot hold {loss}" for loss in _beyond_the_type(document, copy)]
    if changed := sorted(printings_asked - _printings(copy)):
        warnings.append(
            f"a {file_type} file cannot tell the printings {listing(changed, most=6)} from others of their cards"
        )
    return Converted(copy, [*warnings, *_layout_dropped(document, copy), *_doubts_dropped(document)])


def _printings(document: Document) -> set[str]:
    """Those that are named in full, of cards that have several."""
    return {own.code for own in document.deck.entries if len(own.card.codes) > 1 and own.code in own.card.codes}


def _require_settled(document: Document) -> None:
    """A new file must not pass for sure what the old one left open."""
    deck = document.deck
    has_counts = any(item.count_style for line in document.lines for item in line.reading.items)
    unsure = [own for own in deck.entries if not own.is_certain and (has_counts or own.card.is_known)]
    if doubts := [*deck.unread, *((entry.line, entry.card.name) for entry in unsure)]:
        line, text = min(doubts)
        cause = f"{quoted(text)} may be any number of the deck's cards, which a new file would hide; {_SETTLE}"
        raise DeckcheckError(cause, document.path, line)
    if ambiguous_indexes(document.lines):
        format_ = format_for(document)
        for fork in judge_readings(document, format_, None, judge(deck, format_)).forks:
            if fork.matters:
                cause = f"{quoted(fork.line.raw.strip())} has two readings, and the verdict depends on which; {_SETTLE}"
                raise DeckcheckError(cause, document.path, fork.line.number)


def _beyond_the_type(document: Document, copy: Document) -> list[str]:
    marks = [
        {own.card.id for own in each.deck.entries if own.role and not is_leader_by_kind(each.catalog, own.card)}
        for each in (document, copy)
    ]
    formats = [own.format.lower() or document.game.default_format for own in (document, copy)]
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
    """What no type of file is written with."""
    rewritten = {"leader", "deck", *(["aside"] if copy.deck.aside else [])}
    tests: dict[str, Callable[[Reading], object]] = {
        "heading": lambda own: own.kind == "heading" and own.subject not in rewritten and not own.comment,
        "label": lambda own: own.items and own.label and own.subject not in rewritten,
        "total": lambda own: own.kind == "total",
        "remark": lambda own: any(item.remark for item in own.items),
        "text": lambda own: own.kind == "frame" or (own.kind == "title" and own.text != document.name),
        "count of 0": lambda own: any(not item.copies for item in own.items),
    }
    for what, is_dropped in tests.items():
        if numbers := [line.number for line in document.lines if is_dropped(line.reading)]:
            yield f"left out: the {what} on {line_numbers(numbers)}"


def _doubts_dropped(document: Document) -> Iterator[str]:
    yield from (reading.taken_as(document, document.lines[place]) for place in ambiguous_indexes(document.lines))
    unsure: list[Entry] = [entry for entry in document.deck.entries if not entry.is_certain]
    if unsure:
        yield f"each unknown card on {line_numbers([entry.line for entry in unsure])} is written as one card"
