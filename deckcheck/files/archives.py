"""Zip files, read in memory: nothing in one is ever unpacked to disk."""

from __future__ import annotations

import zipfile
from io import BytesIO

import chardet

from deckcheck.errors import DeckcheckError
from deckcheck.files.inputs import MEGABYTE
from deckcheck.language import tr

MAX_MEGABYTES, MAX_ENTRIES = 50, 10_000
_NAME_IS_UTF8, _ENCRYPTED = 0x800, 0x1
# Python cannot bound what the other methods unpack in one step.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_NAME_ENCODINGS = ("utf-8", "cp932", "cp850")


class UnpackLimit:
    """The bytes and the files that one archive may still unpack to, with all the archives inside it."""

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
            raise damaged_error(path) from None
        self.members = [member for member in self._zip.infolist() if not name_of(member).endswith("/")]
        unpack_limit.spend(self.members, path)

    def read(self, member: zipfile.ZipInfo, path: str) -> bytes:
        if member.flag_bits & _ENCRYPTED or member.compress_type not in _METHODS:
            raise DeckcheckError(tr("it has a password, or is packed in an unusual way; unpack it first"), path)
        try:
            with self._zip.open(member) as stream:
                return stream.read(member.file_size + 1)
        except Exception:
            raise damaged_error(path) from None


def damaged_error(path: str) -> DeckcheckError:
    return DeckcheckError(tr("the file is damaged or cut off; ask for it again"), path)


def name_of(member: zipfile.ZipInfo) -> str:
    """The member's path. macOS writes names in UTF-8 and Windows in its local encoding, and neither says so."""
    name = member.orig_filename
    if not (name.isascii() or member.flag_bits & _NAME_IS_UTF8):
        data = name.encode("cp437")
        found = chardet.detect(data, include_encodings=_NAME_ENCODINGS, no_match_encoding="cp850", compat_names=False)
        name = data.decode(found["encoding"] or "cp850", "replace")
    return name.replace("\\", "/")
