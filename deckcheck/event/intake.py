"""Opening what the organiser has named. Every file, row and message is an arrival, or is skipped with a reason."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deckcheck.checking.folders import Failed, FoundFile, Skipped, is_hidden, reason_to_skip, walk
from deckcheck.decklists.document import Source
from deckcheck.decklists.filetypes import WORKBOOK
from deckcheck.decklists.load import source_of
from deckcheck.errors import DeckcheckError
from deckcheck.event.arrivals import Arrival, RawList, SubmissionOrder, require_few_enough, text_source
from deckcheck.event.file_names import FileName, read_name
from deckcheck.event.forms import Headers, Rows, read_form, rows_of_csv
from deckcheck.event.messages import Post, posts_in, read_mail
from deckcheck.files.archives import MAX_MEGABYTES, Archive, UnpackLimit, name_of
from deckcheck.files.encodings import decode
from deckcheck.files.reading import MEGABYTE, STANDARD_INPUT, read_named
from deckcheck.files.workbooks import read_workbook
from deckcheck.language import tr

_ZIP, _MAIL = ".zip", ".eml"
_CONTAINERS = (_ZIP, _MAIL)
_MOST_NESTING = 4


Found = Iterator[Arrival | Skipped | Failed]


class FileLocation(NamedTuple):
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
                yield from self._folder(path, name)
            elif path == STANDARD_INPUT or os.path.lexists(path):
                holder = os.path.basename(os.path.dirname(os.path.abspath(path)))
                yield from self._on_disk(FileLocation(path, name if path != STANDARD_INPUT else path, (), holder))
            else:
                raise DeckcheckError(tr("no such file"), path)

    def _folder(self, path: str, holder: str) -> Found:
        for found in walk(path, _CONTAINERS):
            if isinstance(found, FoundFile):
                yield from self._on_disk(FileLocation(found.path, os.path.basename(found.path), found.folders, holder))
            else:
                yield found

    def _on_disk(self, location: FileLocation) -> Found:
        if (real := os.path.realpath(location.path)) in self._seen:
            yield Skipped(location.path, tr("it was read already"))
            return
        self._seen.add(real)
        try:
            data = read_named(location.path, MAX_MEGABYTES)
        except DeckcheckError as error:
            yield _unreadable(location, error)
        else:
            yield from self._file(location, data, UnpackLimit())

    def _file(self, location: FileLocation, data: bytes, unpack_limit: UnpackLimit) -> Found:
        try:
            if location.extension in (_ZIP, _MAIL) and location.depth >= _MOST_NESTING:
                raise DeckcheckError(tr("it is nested too deeply; unpack it first"), location.path)
            if location.extension == _ZIP:
                yield from self._zip(location, data, unpack_limit)
            elif location.extension == _MAIL:
                yield from self._mail(location, data, unpack_limit)
            elif location.extension in WORKBOOK.extensions:
                yield from self._workbook(location, data, unpack_limit)
            else:
                yield from self._text(location, data)
        except DeckcheckError as error:
            yield _unreadable(location, error.at(location.path))

    def _zip(self, location: FileLocation, data: bytes, unpack_limit: UnpackLimit) -> Found:
        archive = Archive(data, location.path, unpack_limit)
        names = [
            [part for part in name_of(member).split("/") if part.strip(".")] or ["?"] for member in archive.members
        ]
        holder, wrappers = os.path.splitext(location.name)[0], 0
        # A zipped folder has its own name round everything, which is no player's.
        shown = [parts for parts in names if not any(map(is_hidden, parts))]
        if len({parts[0] for parts in shown}) == 1 and all(len(parts) > 1 for parts in shown):
            holder, wrappers = shown[0][0], 1
        if not names:
            yield Skipped(location.path, tr("the folder is empty"))
        for member, parts in sorted(zip(archive.members, names, strict=True), key=lambda pair: pair[1]):
            folders = (*location.folders, *parts[wrappers:-1])
            inner = FileLocation("/".join((location.path, *parts)), parts[-1], folders, holder, location.depth + 1)
            if reason := reason_to_skip(next(filter(is_hidden, parts), parts[-1]), _CONTAINERS):
                yield Skipped(inner.path, reason)
                continue
            try:
                content = archive.read(member, inner.path)
            except DeckcheckError as error:
                yield _unreadable(inner, error)
            else:
                yield from self._file(inner, content, unpack_limit)

    def _mail(self, location: FileLocation, data: bytes, unpack_limit: UnpackLimit) -> Found:
        mail = read_mail(data, location.path)
        lists = [RawList(location.path, text_source(mail.body))]
        for name, content in mail.attachments:
            inner = FileLocation(f"{location.path}/{name}", name, depth=location.depth + 1)
            reason = reason_to_skip(name, _CONTAINERS)
            for found in [Skipped(inner.path, reason)] if reason else self._file(inner, content, unpack_limit):
                if isinstance(found, Arrival) and found.channel == "file":
                    lists += found.lists
                else:
                    yield found
        sender = mail.sender or location.file_name.owner
        yield Arrival(
            location.path, "mail", tuple(lists), SubmissionOrder("mail", mail.time), sender, address=mail.address
        )

    def _workbook(self, location: FileLocation, data: bytes, unpack_limit: UnpackLimit) -> Found:
        sheets = read_workbook(data, location.path, unpack_limit)
        if not sheets:
            raise DeckcheckError(tr("the file is empty"), location.path)
        decks, has_a_form = [], False
        for sheet in sheets:
            path = f"{location.path} [{sheet.name}]" if len(sheets) > 1 else location.path
            form = self._form(sheet.rows, path)
            has_a_form |= form is not None
            decks += [RawList(path, Source(WORKBOOK.name, sheet.as_csv))] if form is None else []
            yield from form or ()
        if has_a_form:
            yield from (Skipped(deck.path, tr("a sheet beside the form's")) for deck in decks)
        else:
            yield _from_file(location, *decks)

    def _text(self, location: FileLocation, data: bytes) -> Found:
        text, _ = decode(data, location.path)
        is_table = location.extension in (".csv", ".tsv", ".tab") or location.path == STANDARD_INPUT
        rows = rows_of_csv(text, self._headers) if is_table and not _is_a_report(text) else []
        if (form := self._form(rows, location.path)) is not None:
            yield from form
        elif location.extension in ("", ".txt", ".text") and (posts := posts_in(text)):
            yield from _chat(location, posts)
        elif len(data) > MEGABYTE:
            raise DeckcheckError(tr("the file is over the limit of {count} MB", count=1), location.path)
        else:
            yield _from_file(location, RawList(location.path, source_of(location.name, data)))

    def _form(self, rows: Rows, path: str) -> Sequence[Arrival | Skipped | Failed] | None:
        try:
            return read_form(rows, path, self._headers)
        except DeckcheckError as error:
            return [Failed(path, error)]


def _chat(location: FileLocation, posts: Sequence[Post]) -> Found:
    try:
        require_few_enough(len(posts))
    except DeckcheckError as error:
        yield Failed(location.path, error)
        return
    for post in (post for post in posts if post.text.strip()):
        path = tr("{path}, message at line {number}", path=location.path, number=post.line)
        sender = post.sender or location.file_name.owner
        lists = (RawList(path, text_source(post.text)),)
        yield Arrival(path, "chat", lists, SubmissionOrder(location.path, post.line), sender, starts=post.starts)


def _from_file(location: FileLocation, *lists: RawList) -> Arrival:
    name = location.file_name
    return Arrival(location.path, "file", lists, name.turn, name.owner, slot=name.slot)


def _unreadable(location: FileLocation, error: DeckcheckError) -> Arrival | Failed:
    """Someone's entry, unless it is an archive or a workbook that lies in nobody's folder."""
    if location.extension in (_ZIP, _MAIL, *WORKBOOK.extensions) and not location.folders:
        return Failed(location.path, error)
    return _from_file(location, RawList(location.path, error))


def _is_a_report(text: str) -> bool:
    return text.lstrip("\ufeff").startswith(("file,deck,leader,verdict", "player,verdict,"))
