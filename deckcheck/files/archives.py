"""Zip files, read in memory: nothing in one is ever unpacked to disk."""

from __future__ import annotations

import re
import zipfile
from contextlib import suppress
from io import BytesIO

from deckcheck.files.text import MEGABYTE
from deckcheck.findings import DeckcheckError
from deckcheck.language import tr

MAX_MEGABYTES, MAX_ENTRIES = 50, 10_000
_NAME_IS_UTF8, _ENCRYPTED = 0x800, 0x1
# Python cannot bound what the other methods unpack in one step.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


class UnpackLimit:
    """What one file may still unpack to, with all the archives inside it."""

    def __init__(self) -> None:
        self.size, self.entries = MAX_MEGABYTES * MEGABYTE, MAX_ENTRIES

    def spend(self, members: list[zipfile.ZipInfo], path: str) -> None:
        size = sum(member.file_size for member in members)
        if size > self.size:
            raise DeckcheckError(tr("it unpacks to over the limit of {count} MB", count=MAX_MEGABYTES), path)
        if len(members) > self.entries:
            raise DeckcheckError(tr("it holds over the limit of {count} files", count=MAX_ENTRIES), path)
        self.size, self.entries = self.size - size, self.entries - len(members)


class Archive:
    def __init__(self, data: bytes, path: str, unpack_limit: UnpackLimit) -> None:
        self.path = path
        try:
            self._zip = zipfile.ZipFile(BytesIO(data))
        except Exception:  # A damaged directory raises errors of many kinds.
            raise damaged(path) from None
        self.members = [member for member in self._zip.infolist() if not name_of(member).endswith("/")]
        unpack_limit.spend(self.members, path)

    def read(self, member: zipfile.ZipInfo, path: str) -> bytes:
        if member.flag_bits & _ENCRYPTED or member.compress_type not in _METHODS:
            raise DeckcheckError(tr("it has a password, or is packed in an unusual way; unpack it first"), path)
        try:
            with self._zip.open(member) as stream:
                return stream.read(member.file_size + 1)
        except Exception:
            raise damaged(path) from None


def damaged(path: str) -> DeckcheckError:
    return DeckcheckError(tr("the file is damaged or cut off; ask for it again"), path)


def name_of(member: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 and Japanese Windows in Shift-JIS, and neither says so."""
    name = member.orig_filename
    if not (name.isascii() or member.flag_bits & _NAME_IS_UTF8):
        name = _unmarked(name.encode("cp437"))
    return name.replace("\\", "/")


def _unmarked(name: bytes) -> str:
    with suppress(UnicodeDecodeError):
        return name.decode("utf-8")
    with suppress(UnicodeDecodeError):
        # A French name may decode too, but only to stray characters.
        if re.search(r"[^\0-\x7f]{2}", japanese := name.decode("cp932")):
            return japanese
    return name.decode("cp850")
