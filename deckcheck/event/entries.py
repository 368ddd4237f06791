"""A plain entry, as every source gives it: who sent what, and when."""

from __future__ import annotations

from datetime import UTC
from typing import Literal, NamedTuple

from deckcheck.decklists.document import Source
from deckcheck.decklists.filetypes import type_of
from deckcheck.errors import DeckcheckError
from deckcheck.event.senders import Sender
from deckcheck.event.times import Stamp
from deckcheck.language import tr

Channel = Literal["form", "file", "mail", "chat"]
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


class Remark(NamedTuple):
    """Words beside an entry's text. One that `is_routine`, such as a signature, matters only if it names a card."""

    source: str
    text: str
    is_routine: bool = False


class EntryOrder(NamedTuple):
    """An entry's place in its form, its chat or among a file's versions. Only those of one `series` can be compared.

    A rank such as `final` is later than some, but `is_vague`: nothing is surely later than it.
    """

    series: str
    rank: float | None = None
    is_vague: bool = False


class Entry(NamedTuple):
    """A row of a form, a mail, a message of a chat, or a file.

    `quotation` is the earlier mail in a reply. A forward's covering note `concerns` the sender of what it forwards.
    A file's `slot` is its name without the version, and `file_owner` is whom that names, whatever its folder says.
    """

    source: str
    channel: Channel
    sender: Sender
    order: EntryOrder
    time: Stamp | None = None
    text: str = ""
    attachments: tuple[Attachment, ...] = ()
    remarks: tuple[Remark, ...] = ()
    quotation: str = ""
    concerns: Sender | None = None
    slot: str = ""
    file_owner: str = ""
    row: int = 0

    @property
    def is_correspondence(self) -> bool:
        """Whether it may be mere talk. A row or a file is always meant as a list."""
        return self.channel in ("mail", "chat")

    @property
    def rough_order(self) -> tuple[float, float]:
        """For showing entries in order. Nothing is decided by it."""
        moment = self.time.moments[0] if self.time and self.time.moments else None
        return (moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() if moment else 0), self.order.rank or 0

    def is_before(self, other: Entry) -> bool:
        """Whether it is surely the earlier: by the time stamps, or where they cannot tell, by its place."""
        is_same_series = self.order.series == other.order.series
        is_in_one_chat = is_same_series and self.channel == "chat"
        if self.time and other.time and not is_in_one_chat:
            if self.time.is_before(other.time, is_same_series):
                return True
            if other.time.is_before(self.time, is_same_series):
                return False
        if not is_same_series or self.order.rank is None or other.order.rank is None:
            return False
        return self.order.rank < other.order.rank and not self.order.is_vague


def require_few_enough(entries: int) -> None:
    """Of the rows, messages or players in one file."""
    if entries > MAX_IN_A_FILE:
        raise DeckcheckError(
            tr("it holds over the limit of {count} entries; split it, or cut it down", count=format(MAX_IN_A_FILE, ","))
        )


def text_source(text: str) -> Source:
    return Source(type_of("", text).name, text)
