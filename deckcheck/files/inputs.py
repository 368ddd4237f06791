"""Reading a file's bytes, within a limit, with the system's errors in plain words."""

from __future__ import annotations

import errno
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import BinaryIO

from deckcheck.errors import DeckcheckError
from deckcheck.language import N_, is_translating, tr

MEGABYTE = 1_000_000
MAX_LIST_MEGABYTES = 50
STANDARD_INPUT = "-"
_BLOCK = 16384
# What Windows says of a wildcard that matched nothing.
_WINDOWS_INVALID_NAME = 123
_SYSTEM_ERRORS = {
    errno.EACCES: N_("Permission denied"),
    errno.ENOENT: N_("No such file or directory"),
    errno.ENOSPC: N_("No space left on device"),
    errno.ENOTDIR: N_("Not a directory"),
    errno.EROFS: N_("Read-only file system"),
}
_inputs: ContextVar[set[tuple[int, int]] | None] = ContextVar("inputs", default=None)


@contextmanager
def noting_inputs() -> Iterator[None]:
    """Remember the files that are read, so that no output takes the place of one."""
    token = _inputs.set(set())
    try:
        yield
    finally:
        _inputs.reset(token)


def is_an_input(path: Path) -> bool:
    """By any name: a link, or another case of its letters."""
    return os.path.isfile(path) and _identity(os.stat(path)) in (_inputs.get() or ())


def _identity(status: os.stat_result) -> tuple[int, int]:
    return status.st_dev, status.st_ino


def read_named(path: str, megabytes: int = 1) -> bytes:
    """The bytes of what the user has named on the command line: a file, a pipe, or `-` for standard input."""
    if path == STANDARD_INPUT:
        return _read_stream(sys.stdin.buffer, path, megabytes)
    return read_bytes(path, megabytes, may_be_a_pipe=True)


def read_bytes(path: Path | str, megabytes: int = 1, *, may_be_a_pipe: bool = False) -> bytes:
    """The file's bytes. A pipe or a device may never end, so one is refused unless the caller allows it."""
    try:
        status = os.stat(path)
        mode, inputs = status.st_mode, _inputs.get()
        if inputs is not None:
            inputs.add(_identity(status))
        if stat.S_ISDIR(mode):
            raise DeckcheckError(tr("this is a folder, not a file"), path)
        if not (stat.S_ISREG(mode) or may_be_a_pipe):
            raise DeckcheckError(tr("not a regular file"), path)
        with open(path, "rb") as stream:
            return _read_stream(stream, path, megabytes)
    except OSError as error:
        raise unreadable_error(error, path) from None
    except ValueError:
        raise DeckcheckError(tr("not a usable file name"), path) from None


def is_a_pipe(path: Path | str) -> bool:
    """Whether the path exists, and is neither a file nor a folder."""
    return os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)


def is_held_open(error: OSError, path: Path | str) -> bool:
    """Whether another program may have the file open. Windows says only "Access denied" of that."""
    return os.name == "nt" and isinstance(error, PermissionError) and os.path.isfile(path)


def unreadable_error(error: OSError, path: Path | str) -> DeckcheckError:
    if isinstance(error, FileNotFoundError) or getattr(error, "winerror", None) == _WINDOWS_INVALID_NAME:
        return DeckcheckError(tr("no such file"), path)
    return DeckcheckError(tr("cannot read it: {cause}", cause=cause_of(error, path)), path)


def cause_of(error: OSError, path: Path | str) -> str:
    """The system's error in words. The system's own are English, so in another language a rare one is its code."""
    if is_held_open(error, path):
        return tr("access is denied; if another program, such as Excel, has the file open, close it there")
    if error.errno in _SYSTEM_ERRORS:
        return tr(_SYSTEM_ERRORS[error.errno])
    if is_translating():
        return errno.errorcode.get(error.errno or 0, type(error).__name__)
    return error.strerror or str(error)


def too_large_error(megabytes: int, path: object) -> DeckcheckError:
    return DeckcheckError(tr("the file is over the limit of {count} MB", count=megabytes), path)


def _read_stream(stream: BinaryIO, path: object, megabytes: int) -> bytes:
    # In blocks, so that a small file needs no buffer of the limit's size.
    data = bytearray()
    while True:
        block = stream.read(_BLOCK)
        data += block
        if len(data) > megabytes * MEGABYTE:
            raise too_large_error(megabytes, path)
        if len(block) < _BLOCK:
            return bytes(data)
