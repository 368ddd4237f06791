"""Opening what the organiser has named. Every file, row and message is an arrival, or is skipped with a reason."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deckcheck.checking.batch import Skipped
from deckcheck.decklists.document import Source
from deckcheck.decklists.filetypes import WORKBOOK, type_by_extension
from deckcheck.decklists.load import STANDARD_INPUT, source_of
from deckcheck.event.arrivals import Arrival, Turn, Written, require_few_enough, text_source
from deckcheck.event.file_names import FileName, read_name
from deckcheck.event.forms import Headers, read_form, rows_of_csv
from deckcheck.event.messages import Post, posts_in, read_mail
from deckcheck.files.archives import MAX_MEGABYTES, Allowance, Archive, name_of
from deckcheck.files.text import MEGABYTE, decode, read_bytes, read_stream
from deckcheck.files.workbooks import read_workbook
from deckcheck.findings import DeckcheckError
from deckcheck.language import tr

# It marks a folder that `event` has written, which holds no entries.
RECORD = ".deckcheck-event.json"
MESSAGES = "messages"
PAGES = ("desk.html", "desk.csv", "sheets.html", "field.html")
_ZIP, _MAIL = ".zip", ".eml"
_MOST_NESTING = 4


class Failed(NamedTuple):
    """A form or an archive that could not be read, and so may hide players."""

    path: str
    error: DeckcheckError


Found = Iterator[Arrival | Skipped | Failed]


class Place(NamedTuple):
    """Where a file lies. `holder` is the name of the folder or zip that the `folders` are in."""

    path: str
    name: str
    folders: tuple[str, ...] = ()
    holder: str = ""
    depth: int = 0

    @property
    def extension(self) -> str:
        return os.path.splitext(self.name)[1].lower()

    @property
    def file_name(self) -> FileName:
        return read_name(self.name, self.folders, self.holder)


class Intake:
    def __init__(self, headers: Headers) -> None:
        self._headers = headers
        self._seen: set[str] = set()

    def gather(self, paths: Sequence[str]) -> Found:
        self._seen.clear()
        for path in paths:
            name = os.path.basename(os.path.abspath(path))
            if os.path.isdir(path):
                yield from self._folder(path, (), name)
            elif path == STANDARD_INPUT or os.path.lexists(path):
                holder = os.path.basename(os.path.dirname(os.path.abspath(path)))
                yield from self._on_disk(Place(path, name if path != STANDARD_INPUT else path, (), holder))
            else:
                raise DeckcheckError(tr("no such file"), path)

    def _folder(self, path: str, folders: tuple[str, ...], holder: str) -> Found:
        try:
            items = sorted(os.scandir(path), key=lambda item: item.name.casefold())
        except OSError as error:
            yield Failed(path, DeckcheckError(tr("cannot read it: {cause}", cause=error.strerror), path))
            return
        if not items:
            yield Skipped(path, tr("the folder is empty"))
        written = (RECORD, *PAGES, MESSAGES) if any(item.name == RECORD for item in items) else ()
        if written and folders:
            yield Skipped(path, tr("written by `deckcheck event`"))
            return
        for item in items:
            if item.name in written:
                yield Skipped(item.path, tr("written by `deckcheck event`"))
            elif item.is_dir(follow_symlinks=False) and not _is_hidden(item.name):
                yield from self._folder(item.path, (*folders, item.name), holder)
            elif reason := _reason_to_skip(item.name) or (not item.is_file() and tr("not a regular file")):
                yield Skipped(item.path, reason)
            else:
                yield from self._on_disk(Place(item.path, item.name, folders, holder))

    def _on_disk(self, place: Place) -> Found:
        if (real := os.path.realpath(place.path)) in self._seen:
            yield Skipped(place.path, tr("it was read already"))
            return
        self._seen.add(real)
        try:
            if place.path == STANDARD_INPUT:
                data = read_stream(sys.stdin.buffer, place.path, MAX_MEGABYTES)
            else:
                data = read_bytes(place.path, MAX_MEGABYTES, may_be_a_pipe=True)
        except DeckcheckError as error:
            yield _unreadable(place, error)
        else:
            yield from self._file(place, data, Allowance())

    def _file(self, place: Place, data: bytes, allowance: Allowance) -> Found:
        try:
            if place.extension in (_ZIP, _MAIL) and place.depth >= _MOST_NESTING:
                raise DeckcheckError(tr("it is nested too deeply; unpack it first"), place.path)
            if place.extension == _ZIP:
                yield from self._zip(place, data, allowance)
            elif place.extension == _MAIL:
                yield from self._mail(place, data, allowance)
            elif place.extension in WORKBOOK.extensions:
                yield from self._workbook(place, data, allowance)
            else:
                yield from self._text(place, data)
        except DeckcheckError as error:
            yield _unreadable(place, error.at(place.path))

    def _zip(self, place: Place, data: bytes, allowance: Allowance) -> Found:
        archive = Archive(data, place.path, allowance)
        names = [
            [part for part in name_of(member).split("/") if part.strip(".")] or ["?"] for member in archive.members
        ]
        holder, wrappers = os.path.splitext(place.name)[0], 0
        # A zipped folder has its own name round everything, which is no player's.
        shown = [parts for parts in names if not any(map(_is_hidden, parts))]
        if len({parts[0] for parts in shown}) == 1 and all(len(parts) > 1 for parts in shown):
            holder, wrappers = shown[0][0], 1
        if not names:
            yield Skipped(place.path, tr("the folder is empty"))
        for member, parts in sorted(zip(archive.members, names, strict=True), key=lambda own: own[1]):
            folders = (*place.folders, *parts[wrappers:-1])
            inner = Place("/".join((place.path, *parts)), parts[-1], folders, holder, place.depth + 1)
            if reason := _reason_to_skip(next(filter(_is_hidden, parts), parts[-1])):
                yield Skipped(inner.path, reason)
                continue
            try:
                content = archive.read(member, inner.path)
            except DeckcheckError as error:
                yield _unreadable(inner, error)
            else:
                yield from self._file(inner, content, allowance)

    def _mail(self, place: Place, data: bytes, allowance: Allowance) -> Found:
        mail = read_mail(data, place.path)
        lists = [Written(place.path, text_source(mail.body))]
        for name, content in mail.attachments:
            inner = Place(f"{place.path}/{name}", name, depth=place.depth + 1)
            reason = _reason_to_skip(name)
            for found in [Skipped(inner.path, reason)] if reason else self._file(inner, content, allowance):
                if isinstance(found, Arrival) and found.channel == "file":
                    lists += found.lists
                else:
                    yield found
        sender = mail.sender or place.file_name.owner
        yield Arrival(place.path, "mail", tuple(lists), Turn("mail", mail.time), sender, address=mail.address)

    def _workbook(self, place: Place, data: bytes, allowance: Allowance) -> Found:
        sheets = read_workbook(data, place.path, allowance)
        if not sheets:
            raise DeckcheckError(tr("the file is empty"), place.path)
        decks, has_a_form = [], False
        for sheet in sheets:
            path = f"{place.path} [{sheet.name}]" if len(sheets) > 1 else place.path
            form = self._form(sheet.rows, path)
            has_a_form |= form is not None
            decks += [Written(path, Source(WORKBOOK.name, sheet.as_csv))] if form is None else []
            yield from form or ()
        if has_a_form:
            yield from (Skipped(own.path, tr("a sheet beside the form's")) for own in decks)
        else:
            yield _from_file(place, *decks)

    def _text(self, place: Place, data: bytes) -> Found:
        text, _ = decode(data, place.path)
        is_table = place.extension in (".csv", ".tsv", ".tab") or place.path == STANDARD_INPUT
        if is_table and not _is_a_report(text) and (form := self._form(rows_of_csv(text), place.path)) is not None:
            yield from form
        elif place.extension in ("", ".txt", ".text") and (posts := posts_in(text)):
            yield from _chat(place, posts)
        elif len(data) > MEGABYTE:
            raise DeckcheckError(tr("the file is over the limit of {count} MB", count=1), place.path)
        else:
            yield _from_file(place, Written(place.path, source_of(place.name, data)))

    def _form(self, rows: list[list[str]], path: str) -> Sequence[Arrival | Skipped | Failed] | None:
        try:
            return read_form(rows, path, self._headers)
        except DeckcheckError as error:
            return [Failed(path, error)]


def _chat(place: Place, posts: Sequence[Post]) -> Found:
    try:
        require_few_enough(len(posts))
    except DeckcheckError as error:
        yield Failed(place.path, error)
        return
    for post in (post for post in posts if post.text.strip()):
        path = tr("{path}, message at line {number}", path=place.path, number=post.line)
        sender = post.sender or place.file_name.owner
        lists = (Written(path, text_source(post.text)),)
        yield Arrival(path, "chat", lists, Turn(place.path, post.line), sender, starts=post.starts)


def _from_file(place: Place, *lists: Written) -> Arrival:
    name = place.file_name
    return Arrival(place.path, "file", lists, name.turn, name.owner, slot=name.slot)


def _unreadable(place: Place, error: DeckcheckError) -> Arrival | Failed:
    """Someone's entry, unless it is an archive or a workbook that lies in nobody's folder."""
    if place.extension in (_ZIP, _MAIL, *WORKBOOK.extensions) and not place.folders:
        return Failed(place.path, error)
    return _from_file(place, Written(place.path, error))


def _is_a_report(text: str) -> bool:
    return text.lstrip("\ufeff").startswith(("file,deck,leader,verdict", "player,verdict,"))


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name == "__MACOSX"


def _reason_to_skip(name: str) -> str:
    if _is_hidden(name):
        return tr("hidden or temporary")
    is_read = "." not in name or type_by_extension(name) or name.lower().endswith((_ZIP, _MAIL))
    return "" if is_read else tr("not a type of deck file")
