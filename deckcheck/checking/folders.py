"""Walking a folder of decks. Every file is either found, or skipped with a reason."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import NamedTuple

from deckcheck.decklists.filetypes import type_by_extension
from deckcheck.errors import DeckcheckError
from deckcheck.files.reading import unreadable_error
from deckcheck.language import tr

# What `deckcheck event` writes. Its record marks the folder, so that these are never taken for entries.
EVENT_RECORD = ".deckcheck-event.json"
EVENT_MESSAGES = "messages"
EVENT_PAGES = ("desk.html", "desk.csv", "sheets.html", "field.html")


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
    folder: str, other_extensions: tuple[str, ...] = (), folders: tuple[str, ...] = ()
) -> Iterator[FoundFile | Skipped | Failed]:
    """All that lies in the folder and below, by name. Deck files are found, and those with the `other_extensions`."""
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
        for item in items:
            yield from _visit(item, other_extensions, folders, is_an_events)


def is_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name == "__MACOSX"


def reason_to_skip(name: str, other_extensions: tuple[str, ...] = ()) -> str:
    """Why a file of this name is not read, or an empty text if it is."""
    if is_hidden(name):
        return tr("hidden or temporary")
    is_read = "." not in name or type_by_extension(name) or name.lower().endswith(other_extensions)
    return "" if is_read else tr("not a type of deck file")


def _visit(
    item: os.DirEntry[str], other_extensions: tuple[str, ...], folders: tuple[str, ...], is_in_an_events: bool
) -> Iterator[FoundFile | Skipped | Failed]:
    if is_in_an_events and item.name in (EVENT_RECORD, EVENT_MESSAGES, *EVENT_PAGES):
        yield Skipped(item.path, tr("written by `deckcheck event`"))
    elif is_hidden(item.name):
        yield Skipped(item.path, tr("hidden or temporary"))
    elif item.is_dir(follow_symlinks=False):
        yield from walk(item.path, other_extensions, (*folders, item.name))
    elif os.path.exists(item.path) and not os.path.isfile(item.path):
        # A broken link goes on, to be reported: it may have been someone's deck.
        yield Skipped(item.path, tr("not a regular file"))
    elif reason := reason_to_skip(item.name, other_extensions):
        yield Skipped(item.path, reason)
    else:
        yield FoundFile(item.path, folders)
