"""Cutting entries into their lists and messages. Nothing here knows whose they are."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from deckcheck.checking.batch import BatchChecker
from deckcheck.checking.folders import Skipped
from deckcheck.decklists.document import Document, Source
from deckcheck.decklists.filetypes.base import NotADeckError, OtherKindOfFileError
from deckcheck.decklists.load import parse_document
from deckcheck.errors import DeckcheckError
from deckcheck.event.entries import Attachment, Entry, text_source
from deckcheck.event.pieces import Kind, Piece, short_id
from deckcheck.event.senders import Sender
from deckcheck.event.splitting import Part, by_deck, by_player
from deckcheck.event.words import points_to_a_list
from deckcheck.files.garbling import is_plainly_garbled
from deckcheck.language import tr

_FEWEST_CARDS = 5
_MINUTES_FOR_THE_REST = 10
_LINES_OF_A_PLAIN_LIST = ("blank", "separator", "heading", "total", "cards", "count", "repeat")


def pieces_of(checker: BatchChecker, entries: Iterable[Entry]) -> Iterator[Piece | Skipped]:
    """Every entry gives a piece at least, or is skipped."""
    found: list[Piece] = []
    # Where in `found` each sender's last message of a chat is.
    latest: dict[tuple[str, Sender], int] = {}
    for entry in entries:
        pieces = _cut(checker, entry)
        if entry.channel == "chat":
            index = latest.pop((entry.order.series, entry.sender), None)
            if index is not None and (whole := _joined(checker, found[index], pieces)):
                found[index], pieces = whole, []
            if len(pieces) < 2:
                latest[entry.order.series, entry.sender] = len(found) if pieces or index is None else index
        found += pieces
    return _with_ids(found)


def _cut(checker: BatchChecker, entry: Entry) -> list[Piece]:
    pieces = []
    if entry.text.strip() or not entry.attachments:
        pieces += _read(checker, entry, Attachment(entry.source, text_source(entry.text)), is_meant_as_list=False)
    for attachment in entry.attachments:
        pieces += _read(checker, entry, attachment, is_meant_as_list=not attachment.may_be_other)
    if entry.quotation.strip() and not any(piece.kind == "list" for piece in pieces):
        quotation = Attachment(tr("{path}, quotation", path=entry.source), text_source(entry.quotation))
        quoted = _read(checker, entry, quotation, is_meant_as_list=False)
        pieces += [replace(piece, kind="quotation", named="") for piece in quoted if piece.kind == "list"]
    for remark in entry.remarks:
        pieces.append(Piece(entry, remark.source, "routine" if remark.is_routine else "words", remark.text))
    return pieces


def _read(checker: BatchChecker, entry: Entry, written: Attachment, *, is_meant_as_list: bool) -> list[Piece]:
    """The pieces of one cell, file or text: one for each player that it names, and for each of their decks."""
    source = written.source
    whole = Piece(entry, written.path, "opaque", "", leader=written.leader, is_meant_as_list=is_meant_as_list)
    if isinstance(source, DeckcheckError):
        return [_unread(replace(whole, digest=written.digest), source)]
    text = whole.text = source.text
    try:
        parts = by_player(text) if source.file_type in ("text", "code") else [Part(text)]
    except DeckcheckError as error:
        return [_unread(whole, error)]
    if len(parts) > 1:
        return [piece for part in parts for piece in _decks(checker, _piece_for(whole, part), part.source)]
    whole.named = parts[0].player
    if entry.is_correspondence and not is_meant_as_list and _is_too_little_for_a_list(text):
        return [_unread(whole, NotADeckError(""))]
    return _decks(checker, whole, source)


def _is_too_little_for_a_list(text: str) -> bool:
    """Most of a chat is, and reading each message as a list of every game would take long."""
    return not re.search(r"\d", text) and len(re.findall(r"[\n,;/、]", text.strip())) < _FEWEST_CARDS - 1


def _decks(checker: BatchChecker, piece: Piece, source: Source) -> list[Piece]:
    try:
        document = parse_document(piece.source, source, checker.game, checker.likely_game)
        parts = by_deck(document, checker.format_for(document))
        if not parts:
            return [replace(_holding(checker, piece, document), may_be_several=parts is None)]
        return [_one_of_several(checker, _piece_for(piece, part), part, document) for part in parts]
    except DeckcheckError as error:
        return [_unread(piece, error)]


def _unread(piece: Piece, error: DeckcheckError) -> Piece:
    if isinstance(error, NotADeckError) and piece.entry.is_correspondence and points_to_a_list(piece.text):
        error = DeckcheckError(tr("it points to a list elsewhere, which is not fetched"), piece.source)
    is_understood = isinstance(error, NotADeckError) and not is_plainly_garbled(piece.text)
    return replace(piece, kind="words" if is_understood else "opaque", error=error)


def _one_of_several(checker: BatchChecker, piece: Piece, part: Part, whole: Document) -> Piece:
    source = part.source._replace(file_type="text")
    return _holding(checker, piece, parse_document(piece.source, source, checker.game, whole.game.id))


def _piece_for(whole: Piece, part: Part) -> Piece:
    source = tr("{path}, from line {number}", path=whole.source, number=part.first_line)
    return replace(whole, source=source, text=part.text, named=part.player or whole.named, shares_its_cell=True)


def _holding(checker: BatchChecker, piece: Piece, document: Document) -> Piece:
    return replace(piece, document=document, kind=_kind_of(document, checker.format_for(document).fewest_cards))


def _kind_of(document: Document, deck_size: int) -> Kind:
    """A sentence may read as an unknown card, so those count only where the catalog could not know them."""
    entries = document.deck.entries
    could_know = document.catalog.could_know
    cards = sum(entry.copies for entry in entries if entry.is_certain or not could_know(entry.card.name))
    if cards >= max(_FEWEST_CARDS, deck_size / 2):
        return "list"
    return "part" if cards >= max(_FEWEST_CARDS, deck_size / 4) else "words"


def _joined(checker: BatchChecker, start: Piece, later: list[Piece]) -> Piece | None:
    """A chat's message with the next of its sender, if that is plainly the rest of its unfinished list."""
    if len(later) > 1 or not (start.document or later[0].document) or not _is_soon_after(start.entry, later[0].entry):
        return None
    first, rest = (piece.document or _as_list(checker, piece) for piece in (start, later[0]))
    if not first or not rest:
        return None
    if max(first.total, rest.total) >= checker.format_for(first).fewest_cards or not _goes_on(first, rest):
        return None
    pieces = _cut(checker, start.entry._replace(text=f"{start.entry.text}\n{later[0].entry.text}"))
    if len(pieces) > 1:
        return None
    return replace(pieces[0], source=tr("{path} and its continuation", path=start.entry.source))


def _as_list(checker: BatchChecker, piece: Piece) -> Document | None:
    """A leader alone is too little for a list, but may start or end one."""
    return _decks(checker, piece, text_source(piece.text))[0].document


def _is_soon_after(first: Entry, second: Entry) -> bool:
    if not first.time or not second.time or first.time.clock is None or second.time.clock is None:
        return False
    days = [[moment.date() for moment in stamp.moments] for stamp in (first.time, second.time)]
    return days[0] == days[1] and 0 <= second.time.clock - first.time.clock <= _MINUTES_FOR_THE_REST


def _goes_on(first: Document, rest: Document) -> bool:
    """Whether the rest holds only cards, of which the start has none, and one leader at most between them."""
    if first.game is not rest.game or not first.deck.certain_entries or first.deck.aside:
        return False
    if rest.deck.may_hold_more or any(line.reading.kind not in _LINES_OF_A_PLAIN_LIST for line in rest.lines):
        return False
    above, below = ({entry.card for entry in each.deck.entries if entry.role != "named"} for each in (first, rest))
    has_two_leaders = all(any(entry.role for entry in each.deck.entries) for each in (first, rest))
    return above.isdisjoint(below) and not has_two_leaders


def _with_ids(pieces: list[Piece]) -> Iterator[Piece | Skipped]:
    first: dict[str, Piece] = {}
    times: Counter[str] = Counter()
    for piece in pieces:
        fingerprint = piece.fingerprint()
        if reason := _why_no_entry(piece, first.setdefault(fingerprint, piece)):
            yield Skipped(piece.source, reason)
        else:
            piece.id = short_id(fingerprint, str(times[fingerprint])) if times[fingerprint] else fingerprint
            times[fingerprint] += 1
            yield piece


def _why_no_entry(piece: Piece, first_alike: Piece) -> str:
    entry, error = piece.entry, piece.error
    is_exported_twice = entry.time and any(entry.sender) and entry.order.series != first_alike.entry.order.series
    if is_exported_twice and entry.time == first_alike.entry.time:
        return tr("the same as {path}", path=first_alike.source)
    is_plainly_other = entry.channel == "file" and isinstance(error, OtherKindOfFileError)
    return error.cause if error and is_plainly_other else ""
