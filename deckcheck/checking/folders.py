"""Walking a folder of decks. Every file is either found, or skipped with a reason."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from deckcheck.decklists.filetypes import type_by_extension
from deckcheck.errors import DeckcheckError
from deckcheck.files.inputs import MEGABYTE, unreadable_error
from deckcheck.language import tr

# What `deckcheck event` writes. Its record marks the folder, so that these are never taken for entries.
EVENT_RECORD = ".deckcheck-event.json"
EVENT_MESSAGES = "messages"
EVENT_DECKS = "decks"
EVENT_PAGES = ("desk.html", "desk.csv", "sheets.html", "field.html")
EVENT_RULINGS = "rulings.toml"
# Added to the name of such a file that someone has changed, when it is written anew.
EDITED = ".edited"


class FoundFile(NamedTuple):
    """`folders` are those between the walk's start and the file."""

    path: str
    folders: tuple[str, ...]


class Skipped(NamedTuple):
    path: str
    reason: str


class Failed(NamedTuple):
    """A folder, a form or an archive that could not be read, and so may hide decks."""

    path: str
    error: DeckcheckError


def walk(
    folder: str, every_type: bool = False, folders: tuple[str, ...] = ()
) -> Iterator[FoundFile | Skipped | Failed]:
    """All that lies in the folder and below, by name. Only deck files are found, unless `every_type` is asked for."""
    try:
        items = sorted(os.scandir(folder), key=lambda item: item.name.casefold())
    except OSError as error:
        yield Failed(folder, unreadable_error(error, folder))
        return
    is_an_events = any(item.name == EVENT_RECORD for item in items)
    if not items:
        yield Skipped(folder, tr("the folder is empty"))
    elif is_an_events and folders:
        yield Skipped(folder, tr("written by `deckcheck event`"))
    else:
        written = _written_by_event(folder) if is_an_events else ()
        for item in items:
            if item.name in written:
                yield Skipped(item.path, tr("written by `deckcheck event`"))
            else:
                yield from _visit(item, every_type, folders)


def is_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name == "__MACOSX"


def _written_by_event(folder: str) -> tuple[str, ...]:
    """A folder called decks may be the organiser's own, and is then not in the record."""
    names = (EVENT_RECORD, EVENT_MESSAGES, EVENT_RULINGS, *EVENT_PAGES)
    with suppress(OSError), open(os.path.join(folder, EVENT_RECORD), "rb") as record:
        if f'"{EVENT_DECKS}/'.encode() in record.read(MEGABYTE):
            return (*names, EVENT_DECKS)
    return names


def _visit(
    item: os.DirEntry[str], every_type: bool, folders: tuple[str, ...]
) -> Iterator[FoundFile | Skipped | Failed]:
    if is_hidden(item.name):
        yield Skipped(item.path, tr("hidden or temporary"))
    elif item.is_dir(follow_symlinks=False):
        yield from walk(item.path, every_type, (*folders, item.name))
    elif os.path.exists(item.path) and not os.path.isfile(item.path):
        # A broken link goes on, to be reported: it may have been someone's deck.
        yield Skipped(item.path, tr("not a regular file"))
    elif every_type or "." not in item.name or type_by_extension(item.name):
        yield FoundFile(item.path, folders)
    else:
        yield Skipped(item.path, tr("not a type of deck file"))
