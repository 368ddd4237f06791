"""Cutting entries into pieces: each is one deck or one message, and gets an id, a player and perhaps a ruling."""

from __future__ import annotations

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from deckcheck.cards.store.loading import store
from deckcheck.checking.batch import BatchChecker
from deckcheck.checking.folders import Skipped
from deckcheck.decklists.document import Document, Source
from deckcheck.decklists.filetypes import share_code
from deckcheck.decklists.filetypes.base import NotADeckError, OtherKindOfFileError
from deckcheck.decklists.load import parse_document
from deckcheck.errors import DeckcheckError
from deckcheck.event.sources.entries import Attachment, Entry, SideText, SideTextKind, text_source
from deckcheck.event.sources.senders import player_key
from deckcheck.event.sources.several_decks import DeckText, by_deck, by_player, name_on_a_line, names_its_player
from deckcheck.files.inputs import MEGABYTE, too_large_error
from deckcheck.language import tr

Kind = (
    SideTextKind
    | Literal[
        "list",  # half a deck or more
        "part",  # less, but more than a few cards
        "opaque",  # it cannot be read, and so may be anything
        "quotation",  # a list in the earlier mail of a reply
    ]
)
_ID_DIGITS = 8
_FEWEST_CARDS = 5
_BETWEEN_CARDS = re.compile(r"[\n,;:/、]|[x×]?\d+[x×枚]?")


@dataclass(eq=False)
class Piece:
    """`leader` is what the form says beside it, and `named` the player that a `Player:` line of its own names.

    It `is_meant_as_list` if it is a form's cell for one, or a file. `error` says why it gave no `document`.
    A file that gave no text has a `digest`, and a remark has its `topic`.
    """

    entry: Entry
    source: str
    kind: Kind
    text: str
    document: Document | None = None
    error: DeckcheckError | None = None
    digest: str = ""
    leader: str = ""
    named: str = ""
    topic: str = ""
    is_meant_as_list: bool = False
    may_be_several: bool = False
    shares_its_cell: bool = False
    id: str = ""

    @property
    def wording(self) -> str:
        """All that it says, to be quoted; or else why it cannot be read."""
        text = "\n".join(filter(None, (self.text.strip(), self.leader)))
        if self.topic:
            return f"{self.topic}: {text}"
        if not text and self.error and (self.kind == "opaque" or self.is_meant_as_list):
            return f"({self.error.summary})"
        return text or tr("(no text)")

    @property
    def is_incidental(self) -> bool:
        """Whether it only came along with something else, as a subject or a signature does."""
        return self.kind in ("routine", "label", "quotation")

    @property
    def may_stand_for_a_list(self) -> bool:
        """Whether it is judged as the list of a player who has no better."""
        return self.kind in ("part", "opaque") or self.is_meant_as_list

    @cached_property
    def name_line(self) -> str:
        """What a `Name:` line in it says."""
        return name_on_a_line(self.text) if self.document and self.document.source.file_type == "text" else ""

    @property
    def _is_named_by_its_line(self) -> bool:
        sender = self.entry.sender.name
        return self.entry.channel == "file" or not sender or player_key(sender) == player_key(self.name_line)

    @cached_property
    def prose(self) -> list[SideText]:
        """The words within a list that the reader took for no card."""
        if not self.document:
            return []
        found = []
        for line in self.document.lines:
            reading = line.reading
            if names_its_player(line.raw) or (name_on_a_line(line.raw) and self._is_named_by_its_line):
                continue
            if reading.kind in ("name", "title", "frame", "comment", "note"):
                text = (line.raw or reading.text or reading.comment).strip()
                found.append(SideText("", text, "label" if reading.kind == "name" else "routine"))
            else:
                texts = (reading.comment, reading.remark, *(item.remark for item in reading.items))
                found += [SideText("", text) for text in texts if text]
        return found

    @property
    def prose_text(self) -> str:
        return "\n".join(remark.text for remark in self.prose)


def pieces_of(checker: BatchChecker, entries: Iterable[Entry]) -> Iterator[Piece | Skipped]:
    """Every entry gives a piece at least, or is skipped."""
    first: dict[str, Piece] = {}
    times: Counter[str] = Counter()
    for piece in (piece for entry in entries for piece in _cut(checker, entry)):
        fingerprint = entry_id(piece.entry, time_key(piece.entry), piece.text or piece.digest, piece.leader)
        if reason := _why_no_entry(piece, first.setdefault(fingerprint, piece)):
            if not piece.is_incidental:
                yield Skipped(piece.source, reason)
        else:
            piece.id = numbered_id(fingerprint, times[fingerprint])
            times[fingerprint] += 1
            yield piece


def entry_id(entry: Entry, time: str, text: str, leader: str = "") -> str:
    """An id that neither another export nor another language changes. Users store it, so the recipe is fixed."""
    sender = entry.sender
    who = [player_key(sender.name), *sorted(sender.keys_of("mail") | sender.keys_of("phone"))]
    return short_id(*who, time, text, leader)


def numbered_id(id_: str, earlier_alike: int) -> str:
    return short_id(id_, str(earlier_alike)) if earlier_alike else id_


def short_id(*texts: str) -> str:
    plain = "\n".join(" ".join(text.split()) for text in texts)
    return hashlib.sha256(plain.encode(errors="replace")).hexdigest()[:_ID_DIGITS]


def time_key(entry: Entry) -> str:
    """The time as an id has it. Exports swap day and month and drop seconds, and a chat's `Today` becomes a date."""
    if not entry.time or (not entry.time.moments and entry.time.clock is None):
        return ""
    if entry.channel == "chat" or not entry.time.moments:
        return str(entry.time.clock)
    day = entry.time.moments[0]
    return dated_key(day.year, day.month, day.day, entry.time.clock)


def dated_key(year: int, month: int, day: int, clock: int | None) -> str:
    return f"{year} {min(month, day)} {max(month, day)} {clock}"


def _why_no_entry(piece: Piece, first_alike: Piece) -> str:
    entry, other = piece.entry, first_alike.entry
    is_from_elsewhere = entry is not other and not entry.has_the_origin_of(other)
    has_its_time = entry.time and other.time and time_key(entry) and entry.time[1:] == other.time[1:]
    if is_from_elsewhere and has_its_time and any(entry.sender):
        return tr("the same as {path}", path=first_alike.source)
    # A format or a report is the organiser's. JSON or XML that is no deck may be a chat's export, and hold many.
    is_the_organisers = isinstance(piece.error, OtherKindOfFileError) and piece.text.lstrip()[:1] not in ("[", "{", "<")
    return piece.error.cause if piece.error and is_the_organisers and entry.channel == "file" else ""


def _cut(checker: BatchChecker, entry: Entry) -> list[Piece]:
    pieces = []
    if entry.text.strip() or not entry.attachments:
        pieces += _read(checker, entry, Attachment(entry.source, text_source(entry.text), may_be_other=True))
    for attachment in entry.attachments:
        pieces += _read(checker, entry, attachment)
    if entry.quotation.strip() and not any(piece.kind == "list" for piece in pieces):
        path = tr("{path}, quotation", path=entry.source)
        quoted = _read(checker, entry, Attachment(path, text_source(entry.quotation), may_be_other=True))
        pieces += [replace(piece, kind="quotation", named="") for piece in quoted if piece.kind == "list"]
    for topic, text, kind in entry.remarks:
        pieces.append(Piece(entry, f"{entry.source}, {topic[:30]}".removesuffix(", "), kind, text, topic=topic))
    return pieces


def _read(checker: BatchChecker, entry: Entry, written: Attachment) -> list[Piece]:
    """The pieces of one cell, file or text: one for each player that it names, and for each of their decks."""
    source = written.source
    whole = Piece(entry, written.path, "words", "", leader=written.leader, is_meant_as_list=not written.may_be_other)
    if isinstance(source, DeckcheckError):
        return [_unread(replace(whole, digest=written.digest), source)]
    text = whole.text = source.text
    if len(text) > MEGABYTE:
        return [_unread(whole, too_large_error(1, written.path))]
    try:
        parts = by_player(text) if source.file_type in ("text", "code") else [DeckText(text)]
    except DeckcheckError as error:
        return [_unread(whole, error)]
    if len(parts) > 1:
        return [piece for part in parts for piece in _decks(checker, _piece_for(whole, part), part.source)]
    whole.named = parts[0].player
    if entry.is_correspondence and written.may_be_other and _is_too_little_for_a_list(checker, text):
        return [whole]
    return _decks(checker, whole, source._replace(is_collection=False))


def _is_too_little_for_a_list(checker: BatchChecker, text: str) -> bool:
    """Most of a chat is, and reading each message as a list of every game would take long. It stays a message."""
    numbers, lines = len(re.findall(r"\d+", text)), text.strip().splitlines()
    if max(numbers, len(lines)) >= _FEWEST_CARDS or share_code.recognises(text):
        return False
    parts = [part for part in _BETWEEN_CARDS.split(text) if part.strip()]
    if not numbers and len(parts) < _FEWEST_CARDS:
        return True
    catalogs = store().catalogs(checker.game or checker.likely_game)
    return not any(catalog.named(part) for catalog in catalogs for part in parts)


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
    return replace(piece, kind="words" if isinstance(error, NotADeckError) else "opaque", error=error)


def _one_of_several(checker: BatchChecker, piece: Piece, part: DeckText, whole: Document) -> Piece:
    source = part.source._replace(file_type="text")
    return _holding(checker, piece, parse_document(piece.source, source, checker.game, whole.game.id))


def _piece_for(whole: Piece, part: DeckText) -> Piece:
    source = tr("{path}, from line {number}", path=whole.source, number=part.first_line)
    return replace(whole, source=source, text=part.text, named=part.player or whole.named, shares_its_cell=True)


def _holding(checker: BatchChecker, piece: Piece, document: Document) -> Piece:
    return replace(piece, document=document, kind=_kind_of(document, checker.format_for(document).fewest_cards))


def _kind_of(document: Document, deck_size: int) -> Kind:
    """A sentence may read as an unknown card, so those count only where the catalog could not know them."""
    could_know = document.catalog.could_know
    cards = sum(entry.copies for entry in document.deck.entries if entry.is_certain or not could_know(entry.card.name))
    if cards >= max(_FEWEST_CARDS, deck_size / 2):
        return "list"
    return "part" if cards >= max(_FEWEST_CARDS, deck_size / 4) else "words"
