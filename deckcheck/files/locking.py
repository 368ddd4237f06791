"""Keeping two deckcheck processes from editing in one folder at once."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from deckcheck.findings import DeckcheckError

_WAIT_SECONDS, _POLL_SECONDS = 30, 0.01


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """The folder is locked, not the file: a save replaces the file, and a lock file beside it would be litter.

    Where nothing can be locked, `saving.replace` still notices a changed file.
    """
    folder = os.path.dirname(os.path.realpath(path))
    with ExitStack() as held:
        try:
            if not _lock_folder(folder, held):
                _lock_stand_in(folder, held)
        except TimeoutError:
            raise DeckcheckError("not saved: another program keeps its folder locked; try again", path) from None
        yield


def _lock_folder(folder: str, held: ExitStack) -> bool:
    """False where a folder cannot be locked, as on Windows and on some network drives."""
    if sys.platform == "win32":
        return False
    import fcntl

    deadline = time.monotonic() + _WAIT_SECONDS
    try:
        descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
        held.callback(os.close, descriptor)
        while time.monotonic() < deadline:
            with suppress(BlockingIOError):
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
                return True
            time.sleep(_POLL_SECONDS)
    except OSError:
        return False
    raise TimeoutError


def _lock_stand_in(folder: str, held: ExitStack) -> None:
    """A file in the system's temporary folder, named after this one."""
    import hashlib
    import tempfile

    from filelock import FileLock

    name = hashlib.sha256(os.fsencode(os.path.normcase(folder))).hexdigest()[:16]
    try:
        lock = FileLock(os.path.join(tempfile.gettempdir(), f"deckcheck-{name}.lock"))
        held.enter_context(lock.acquire(_WAIT_SECONDS, _POLL_SECONDS))
    except TimeoutError:
        raise
    except OSError:
        pass
