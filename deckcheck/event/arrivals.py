"""What arrives for an event: a row of a form, a file or a message."""

from __future__ import annotations

from typing import Literal, NamedTuple

from deckcheck.decklists.document import Source
from deckcheck.decklists.filetypes import type_of
from deckcheck.errors import DeckcheckError
from deckcheck.files.text import normalized
from deckcheck.language import tr

Channel = Literal["form", "file", "mail", "chat"]
MAX_IN_A_FILE = 10_000


class RawList(NamedTuple):
    """A cell, a file or a body, not yet read. `leader` is what the form says beside it."""

    path: str
    source: Source | DeckcheckError
    leader: str = ""


class SubmissionOrder(NamedTuple):
    """An arrival's place in time. Only those of one `series` can be compared, and only if they have a `rank`."""

    series: str
    rank: float | None
    # A form's own time for the row, which should agree with the rank.
    stamp: tuple[int, ...] = ()

    def is_before(self, other: SubmissionOrder) -> bool:
        if self.series != other.series or self.rank is None or other.rank is None:
            return False
        return self.rank < other.rank and not (self.stamp and other.stamp and self.stamp > other.stamp)


class Arrival(NamedTuple):
    """`name` is the form's, which beats a `Player:` line; `sender` serves without either.

    `slot` is a file's name without its version. `starts` are the lines on which a chat's messages begin.
    """

    path: str
    channel: Channel
    lists: tuple[RawList, ...]
    turn: SubmissionOrder
    sender: str
    name: str = ""
    address: str = ""
    slot: str = ""
    starts: tuple[int, ...] = ()


def require_few_enough(entries: int) -> None:
    """Of the rows, messages or players in one file."""
    if entries > MAX_IN_A_FILE:
        raise DeckcheckError(
            tr("it holds over the limit of {count} entries; split it, or cut it down", count=format(MAX_IN_A_FILE, ","))
        )


def player_key(name: str) -> str:
    return "".join(normalized(name).casefold().split())


def text_source(text: str) -> Source:
    return Source(type_of("", text).name, text)
