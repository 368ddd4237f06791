"""The migration of stored rulings: an entry keeps the id under which release 0.2 ruled on it.

An id holds its entry's time and text. That release read some stamps otherwise, and made one entry of a list that
came in several messages of a chat. Its ids are found again by trying what it may have read.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from deckcheck.event.sources.entries import Entry
from deckcheck.event.sources.pieces import Piece, dated_key, entry_id, numbered_id, time_key
from deckcheck.event.sources.senders import Sender
from deckcheck.files.text import normalized
from deckcheck.language import tr

_CLOCK = re.compile(r"(\d\d?)(?:[:h時] ?(\d\d)| ?[AaPp])")
_MINUTES_IN_A_DAY, _MOST_MESSAGES_JOINED = 24 * 60, 6


def restore_ids(pieces: Sequence[Piece], stored_ids: Collection[str]) -> set[str]:
    """Give each stored id that no piece has to the piece that once had it. Returns those that are still nobody's."""
    unmatched = set(stored_ids).difference(piece.id for piece in pieces)
    times: Counter[str] = Counter()
    for piece in pieces:
        if not unmatched or piece.id in stored_ids:
            continue
        for former in _former_ids(piece.entry, piece.text or piece.digest, piece.leader):
            id_ = numbered_id(former, times[former])
            times[former] += 1
            if id_ in unmatched:
                piece.id = id_
                unmatched.remove(id_)
                break
    return unmatched


def with_ruled_lists_joined(entries: Sequence[Entry], unmatched_ids: Collection[str]) -> list[Entry]:
    """The entries, with those messages of a chat as one whose joined text has one of these ids."""
    by_sender: dict[tuple[str, Sender], list[Entry]] = defaultdict(list)
    for entry in entries:
        if unmatched_ids and entry.channel == "chat" and entry.text:
            by_sender[entry.origin, entry.sender].append(entry)
    joined: dict[Entry, Entry | None] = {}
    for messages in by_sender.values():
        for start, first in enumerate(messages):
            for end in range(start + 2, min(start + _MOST_MESSAGES_JOINED, len(messages)) + 1):
                text = "\n".join(message.text for message in messages[start:end])
                if any(id_ in unmatched_ids for id_ in _former_ids(first, text)):
                    source = tr("{path} and its continuation", path=first.source)
                    joined |= dict.fromkeys(messages[start:end])
                    joined[first] = replace(first, source=source, text=text)
    return [kept for entry in entries if (kept := joined.get(entry, entry))]


def _former_ids(entry: Entry, text: str, leader: str = "") -> Iterator[str]:
    return (entry_id(entry, key, text, leader) for key in dict.fromkeys(_former_time_keys(entry)))


def _former_time_keys(entry: Entry) -> Iterator[str]:
    """No time at all, or the written clock in either half of the day, on any day that the stamp may mean."""
    yield from (time_key(entry), "")
    if not entry.time:
        return
    written = normalized(entry.time.written)
    clocks: list[int | None] = [None]
    if found := _CLOCK.search(written):
        minute = 60 * int(found[1]) + int(found[2] or 0)
        clocks += [minute, (minute + _MINUTES_IN_A_DAY // 2) % _MINUTES_IN_A_DAY]
    yield from map(str, clocks)
    if entry.channel == "chat":
        return
    days = [(moment.year, moment.month, moment.day) for moment in entry.time.moments] or _days_in(written)
    yield from (dated_key(*day, clock) for day in days for clock in clocks)


def _days_in(written: str) -> list[tuple[int, int, int]]:
    """For a stamp that is no longer read. Its month may be in words."""
    numbers = [int(number) for number in re.findall(r"\d{1,4}", _CLOCK.split(written)[0])[:3]]
    years = [number for number in numbers if number > 2000] or [2000 + number for number in numbers]
    return [(year, month, day) for year in years for month in range(1, 13) for day in numbers if day <= 31]
