"""Saving that leaves either the old bytes or the new ones, and never buries someone else's change."""

from __future__ import annotations

import os
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from deckcheck.findings import DeckcheckError

_LOCK_WAIT_SECONDS = 30


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other deckcheck processes from saving beside `path`.

    The folder is locked, not the file: a save replaces the file, and a lock file would be litter.
    Where folders cannot be locked, `replace` still notices a changed file.
    """
    folder = None
    try:
        if sys.platform != "win32":
            with suppress(OSError):
                folder = os.open(os.path.dirname(os.path.realpath(path)), os.O_RDONLY)
                _wait_for_lock(folder, path)
        yield
    finally:
        if folder is not None:
            os.close(folder)


def _wait_for_lock(folder: int, path: Path) -> None:
    import fcntl

    deadline = time.monotonic() + _LOCK_WAIT_SECONDS
    while time.monotonic() < deadline:
        try:
            return fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            time.sleep(0.01)
    raise DeckcheckError("not saved: another program keeps its folder locked; try again", path)


def save(path: Path, data: bytes, *, overwrite: bool = False) -> None:
    """Write a whole new file."""
    with locked(path):
        if not overwrite:
            require_absent(path)
        replace(path, data)


def require_absent(path: Path) -> None:
    if os.path.lexists(path):
        raise DeckcheckError("this file exists; choose another name, or replace it with --force", path)


def replace(path: Path, data: bytes, *, expected: bytes | None = None) -> None:
    """Put `data` in place of the file, provided that it still holds `expected`. Call it inside `locked`."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".deckcheck-{os.urandom(6).hex()}.tmp")
    try:
        old = target.stat() if target.exists() else None
        if old and not stat.S_ISREG(old.st_mode):
            raise DeckcheckError("not saved: this is not a regular file", path)
        if old and not (os.access(target, os.W_OK) and old.st_mode & 0o222):
            raise DeckcheckError("not saved: the file is read-only", path)
        with open(draft, "xb") as stream:
            if old:
                _copy_access(old, draft)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if expected is not None and (not old or target.read_bytes() != expected):
            raise DeckcheckError("not saved: someone else changed the file since it was read", path)
        os.replace(draft, target)
    except OSError as error:
        raise DeckcheckError(f"not saved, and nothing was changed: {error.strerror or error}", path) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _copy_access(old: os.stat_result, draft: Path) -> None:
    if sys.platform != "win32":
        with suppress(PermissionError):
            os.chown(draft, -1, old.st_gid)
            os.chown(draft, old.st_uid, -1)
    os.chmod(draft, stat.S_IMODE(old.st_mode))
