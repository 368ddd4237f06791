"""A plain entry, as every source gives it: who sent what, and when."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import UTC
from typing import Literal, NamedTuple

from deckcheck.decklists.document import Source
from deckcheck.decklists.filetypes import type_of
from deckcheck.errors import DeckcheckError
from deckcheck.event.sources.file_names import FileName
from deckcheck.event.sources.senders import Sender
from deckcheck.event.sources.timestamps import Stamp
from deckcheck.language import tr

Channel = Literal["form", "file", "mail", "chat"]
SideTextKind = Literal[
    "words",  # a message, or a form's comment
    "routine",  # a subject, a signature, or the answer to another question of a form
    "label",  # the name of a deck, a team or a town
]
MAX_IN_A_FILE = 10_000


class LinkError(DeckcheckError):
    """A form's cell with a link, as that of an upload has."""

    def __init__(self, path: str) -> None:
        super().__init__(tr("the cell holds a link, which is not followed; paste the list in its place"), path)


class Attachment(NamedTuple):
    """A cell or a file that is meant as a list. `leader` is what the form says beside it.

    For one that cannot be read, `digest` stands in for its text. A file without an extension, or a sheet beside a
    form's, `may_be_other` than a list.
    """

    path: str
    source: Source | DeckcheckError
    leader: str = ""
    digest: str = ""
    may_be_other: bool = False


class SideText(NamedTuple):
    """Words beside an entry's text. The `topic` is where they stand: a column's header, or `subject`."""

    topic: str
    text: str
    kind: SideTextKind = "routine"


@dataclass(eq=False)
class Entry:
    """A row of a form, a mail, a message of a chat, or a file. `origin` is the form's or the chat's path.

    `number` is the row's, or that of the message's first line. `quotation` is the earlier mail in a reply. A forward's
    covering note `concerns` the sender of what it forwards. `consent` is the row's cell under --publish-column,
    and `edited` is when the row was last changed, if the form says so.
    """

    source: str
    channel: Channel
    sender: Sender
    origin: str = ""
    number: int = 0
    time: Stamp | None = None
    text: str = ""
    attachments: tuple[Attachment, ...] = ()
    remarks: tuple[SideText, ...] = ()
    quotation: str = ""
    concerns: Sender | None = None
    file: FileName | None = None
    consent: str | None = None
    edited: Stamp | None = None

    @property
    def is_correspondence(self) -> bool:
        """Whether it may be mere talk. A row or a file is always meant as a list."""
        return self.channel in ("mail", "chat")

    @property
    def rough_order(self) -> tuple[float, int]:
        """A key for showing entries in order. Nothing is decided by it."""
        moment = self.time.moments[0] if self.time and self.time.moments else None
        return (moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() if moment else 0), self.number

    def has_the_origin_of(self, other: Entry) -> bool:
        return bool(self.origin) and self.origin == other.origin

    def is_before(self, other: Entry) -> bool:
        """Whether it is surely the earlier. A chat is in order, but a form's rows may have been sorted in any way."""
        if self.channel == "chat" and self.has_the_origin_of(other):
            return self.number < other.number
        return bool(self.time and other.time and self.time.is_before(other.time, self.has_the_origin_of(other)))


def require_few_enough(entries: int) -> None:
    """Raises if one file holds too many rows, messages or players."""
    if entries > MAX_IN_A_FILE:
        raise DeckcheckError(
            tr("it holds over the limit of {count} entries; split it, or cut it down", count=format(MAX_IN_A_FILE, ","))
        )


def text_source(text: str) -> Source:
    return Source(type_of("", text).name, text)
