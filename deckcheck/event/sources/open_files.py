"""Opening what the organiser has named. Every file, row and message is an entry, or is skipped with a reason."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from deckcheck.checking.folders import EDITED, Failed, FoundFile, Skipped, is_hidden, walk
from deckcheck.decklists.document import Source
from deckcheck.decklists.filetypes import WORKBOOK, type_by_extension
from deckcheck.decklists.load import source_of
from deckcheck.errors import DeckcheckError
from deckcheck.event.sources.chats import entries_in_chat
from deckcheck.event.sources.entries import Attachment, Entry, SideText, require_few_enough, text_source
from deckcheck.event.sources.file_names import FileName, read_name
from deckcheck.event.sources.form_columns import Headers, Rows
from deckcheck.event.sources.forms import read_form, rows_of_csv
from deckcheck.event.sources.mail import entries_of, is_a_mailbox, mails_in, read_mail
from deckcheck.event.sources.senders import sender_in
from deckcheck.event.sources.word_files import text_of_docx
from deckcheck.files.archives import MAX_MEGABYTES, Archive, UnpackLimit, name_of
from deckcheck.files.encodings import decode
from deckcheck.files.inputs import MEGABYTE, STANDARD_INPUT, read_bytes, read_named, too_large_error
from deckcheck.files.text import split_lines
from deckcheck.files.workbooks import MAX_CELLS, read_workbook
from deckcheck.language import N_, tr
from deckcheck.phrases import thousands

_CONTAINERS = (".zip", ".eml", ".mbox")
# What a computer or a mail program leaves lying about.
_NEVER_AN_ENTRY = (
    "thumbs.db", "desktop.ini", "table_of_contents", "info.plist", ".msf", ".p7s", ".asc", ".vcf", ".ics", ".lnk",
    EDITED,
)  # fmt: skip
_MOST_NESTING, _MOST_LINES = 4, 1_000_000

Found = Iterator[Entry | Skipped | Failed]


class FileLocation(NamedTuple):
    """Where a file lies. `holder` is the name of the folder or zip that the `folders` are in."""

    path: str
    name: str
    folders: tuple[str, ...] = ()
    holder: str = ""
    depth: int = 0
    is_named: bool = False

    @property
    def extension(self) -> str:
        return os.path.splitext(self.name)[1].lower()

    @property
    def file_name(self) -> FileName:
        return read_name(self.name, self.folders, self.holder)

    @property
    def may_be_text(self) -> bool:
        """A file that the organiser names is tried whatever its type."""
        return self.is_named or self.extension in ("", ".md") or bool(type_by_extension(self.name))


def gather(paths: Sequence[str], headers: Headers, own_files: Iterable[str] = ()) -> Found:
    """All that the paths hold. `own_files` are the organiser's, such as the roster, and so no entries."""
    intake = _Intake(headers, own_files)
    for path in paths:
        name = os.path.basename(os.path.abspath(path))
        if os.path.isdir(path):
            yield from intake.folder(path, name)
        elif path == STANDARD_INPUT or os.path.lexists(path):
            holder = os.path.basename(os.path.dirname(os.path.abspath(path)))
            name = name if path != STANDARD_INPUT else path
            yield from intake.on_disk(FileLocation(path, name, holder=holder, is_named=True))
        else:
            raise DeckcheckError(tr("no such file"), path)


class _Intake:
    def __init__(self, headers: Headers, own_files: Iterable[str]) -> None:
        self._headers = headers
        self._passed_over = {os.path.realpath(path): tr("one of the organiser's files") for path in own_files}

    def folder(self, path: str, holder: str) -> Found:
        for found in walk(path, every_type=True):
            if isinstance(found, FoundFile):
                yield from self.on_disk(FileLocation(found.path, os.path.basename(found.path), found.folders, holder))
            elif found.path.endswith(".icloud"):
                # It stands for a file that has not been downloaded.
                name = os.path.basename(found.path).removeprefix(".").removesuffix(".icloud")
                yield _unreadable(FileLocation(found.path, name), DeckcheckError(tr("the file is empty"), found.path))
            else:
                yield found

    def on_disk(self, location: FileLocation) -> Found:
        real_path = os.path.realpath(location.path)
        if reason := self._passed_over.get(real_path):
            yield Skipped(location.path, reason)
            return
        self._passed_over[real_path] = tr("it was read already")
        try:
            data = read_named(location.path, MAX_MEGABYTES)
        except DeckcheckError as error:
            yield _unreadable(location, error)
        else:
            yield from self._file(location, data, UnpackLimit())

    def _file(self, location: FileLocation, data: bytes, unpack_limit: UnpackLimit) -> Found:
        try:
            yield from self._by_type(location, data, unpack_limit)
        except DeckcheckError as error:
            yield _unreadable(location, error.at(location.path), data)

    def _by_type(self, location: FileLocation, data: bytes, unpack_limit: UnpackLimit) -> Found:
        path, extension = location.path, location.extension
        if not extension and is_a_mailbox(data):
            extension = ".mbox"
        if extension in _CONTAINERS and location.depth >= _MOST_NESTING:
            raise DeckcheckError(tr("it is nested too deeply; unpack it first"), path)
        if location.name.lower().endswith(_NEVER_AN_ENTRY):
            yield Skipped(path, tr("not a type of deck file"))
        elif extension == ".zip":
            yield from self._zip(location, data, unpack_limit)
        elif extension == ".eml":
            yield from self._mail(location, data, unpack_limit)
        elif extension == ".mbox":
            yield from self._mbox(location, data, unpack_limit)
        elif extension == ".docx":
            text, margins = text_of_docx(data, path, unpack_limit)
            remarks = tuple(SideText("", words, "words") for words in margins)
            yield replace(_from_file(location, Attachment(path, text_source(text))), remarks=remarks)
        elif extension in WORKBOOK.extensions:
            yield from self._workbook(location, data, unpack_limit)
        elif location.may_be_text:
            yield from self._text(location, data)
        else:
            raise DeckcheckError(tr("this type of file is not read, but it may be an entry"), path)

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
            if any(map(is_hidden, parts)):
                yield Skipped(inner.path, tr("hidden or temporary"))
                continue
            try:
                content = archive.read(member, inner.path)
            except DeckcheckError as error:
                yield _unreadable(inner, error)
            else:
                yield from self._file(inner, content, unpack_limit)

    def _mbox(self, location: FileLocation, data: bytes, unpack_limit: UnpackLimit) -> Found:
        mails = mails_in(data) if is_a_mailbox(data) else [data]
        for number, mail in enumerate(mails, 1):
            path = tr("{path}, mail {number}", path=location.path, number=number)
            yield from self._file(
                FileLocation(path, f"mail {number}.eml", depth=location.depth + 1), mail, unpack_limit
            )

    def _mail(self, location: FileLocation, data: bytes, unpack_limit: UnpackLimit) -> Found:
        mail = read_mail(data, location.path)
        files: list[Entry] = []
        for name, content in mail.files:
            inner = FileLocation(f"{location.path}/{name}", name, depth=location.depth + 1)
            for found in self._file(inner, content, unpack_limit):
                if isinstance(found, Entry) and found.channel == "file":
                    files.append(found)
                else:
                    yield found
        if not any(mail.sender):
            mail = mail._replace(sender=location.file_name.sender)
        yield from entries_of(mail, location.path, files)

    def _workbook(self, location: FileLocation, data: bytes, unpack_limit: UnpackLimit) -> Found:
        sheets = read_workbook(data, location.path, unpack_limit)
        if not sheets:
            raise DeckcheckError(tr("the file is empty"), location.path)
        decks, has_a_form = {}, False
        for sheet in sheets:
            path = f"{location.path} [{sheet.name}]" if len(sheets) > 1 else location.path
            form = self._form(sheet.rows, path)
            if form is None:
                decks[sheet.name] = Attachment(path, Source(WORKBOOK.name, sheet.as_csv))
            else:
                has_a_form = True
                yield from form
        if not has_a_form:
            yield _from_file(location, *decks.values())
            return
        for name, deck in decks.items():
            yield _from_file(FileLocation(deck.path, f"{name}.csv"), deck._replace(may_be_other=True))

    def _text(self, location: FileLocation, data: bytes) -> Found:
        is_table = location.extension in (".csv", ".tsv", ".tab") or location.path == STANDARD_INPUT
        _require_few_parts(data, b"\r\n", _MOST_LINES, N_("it has over the limit of {count} lines"))
        if is_table:
            _require_few_parts(data, b",;|\t", MAX_CELLS, N_("it has over the limit of {count} cells"))
        text, _ = decode(data, location.path)
        rows = rows_of_csv(text, self._headers) if is_table and not _is_a_report(text) else []
        if (form := self._form(rows, location.path)) is not None:
            yield from form
        elif chat := _chat(location, text):
            yield from chat
        elif len(data) > MEGABYTE:
            raise too_large_error(1, location.path)
        else:
            source = source_of(location.name, data)
            yield _from_file(location, Attachment(location.path, source, may_be_other=not location.extension))

    def _form(self, rows: Rows, path: str) -> Sequence[Entry | Skipped | Failed] | None:
        try:
            return read_form(rows, path, self._headers)
        except DeckcheckError as error:
            return [Failed(path, error)]


def _require_few_parts(data: bytes, separators: bytes, most: int, message: str) -> None:
    """Counting bytes is quick, where even empty rows take long to read."""
    if max(map(data.count, separators)) > most:
        raise DeckcheckError(tr(message, count=thousands(most)))


def _chat(location: FileLocation, text: str) -> list[Entry]:
    if location.extension not in ("", ".txt", ".text"):
        return []
    return entries_in_chat(text, location.path, location.file_name.sender)


def _from_file(location: FileLocation, *lists: Attachment) -> Entry:
    name = location.file_name
    return Entry(location.path, "file", name.sender, attachments=lists, file=name)


def _unreadable(location: FileLocation, error: DeckcheckError, data: bytes = b"") -> Entry:
    """It may be someone's entry, but hardly that of the folder which holds them all."""
    attachment = Attachment(location.path, error, digest=hashlib.sha256(data).hexdigest())
    return _from_file(location._replace(holder=""), attachment)


def _is_a_report(text: str) -> bool:
    return text.lstrip("\ufeff").startswith(("file,deck,leader,verdict", "player,verdict,"))


def read_roster(path: Path) -> list[str]:
    """The names of those who have signed up, one to a line. Comments, and an address beside a name, are left out."""
    text, _ = decode(read_bytes(path, 1), path)
    try:
        lines = [line for line in split_lines(text) if not line.lstrip().startswith("#")]
        names = [name for line in lines if (name := sender_in(line).name)]
        require_few_enough(len(names))
    except DeckcheckError as error:
        raise error.at(path) from None
    if not names:
        raise DeckcheckError(tr("the roster holds no name; write one on each line"), path)
    return names
