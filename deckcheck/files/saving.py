"""Saving that leaves either the old bytes or the new ones, and never buries someone else's change."""

from __future__ import annotations

import os
import signal
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from deckcheck.errors import DeckcheckError
from deckcheck.files.inputs import cause_of, is_an_input, is_held_open
from deckcheck.files.locking import locked
from deckcheck.language import tr

_ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]
# Windows cannot replace a file that is being read, as a virus scanner does for a moment.
_TRIES_WHILE_HELD, _PAUSE_SECONDS = 40, 0.05


def save(path: Path, data: bytes, *, overwrite: bool = False) -> None:
    """Write a whole new file."""
    with locked(path):
        require_free(path, overwrite=overwrite)
        replace(path, data)


def require_free(path: Path, *, overwrite: bool = False) -> None:
    if is_an_input(path):
        raise DeckcheckError(tr("this command reads that file, so it cannot write over it; choose another name"), path)
    if os.path.lexists(path) and not overwrite:
        raise DeckcheckError(tr("this file exists; choose another name, or replace it with --force"), path)


def replace(path: Path, data: bytes, *, expected: bytes | None = None) -> None:
    """Put `data` in place of the file, provided that it still holds `expected`. Call it inside `locked`."""
    target = Path(os.path.realpath(path))
    try:
        old = target.stat() if target.exists() else None
        if old:
            _require_replaceable(path, old)
        with draft_of(target) as draft:
            _write(draft, data, old)
            if expected is not None and (not old or target.read_bytes() != expected):
                raise DeckcheckError(tr("not saved: someone else changed the file since it was read"), path)
    except OSError as error:
        cause = tr("not saved, and nothing was changed: {cause}", cause=cause_of(error, target))
        raise DeckcheckError(cause, path) from None


def _require_replaceable(path: Path, status: os.stat_result) -> None:
    if not stat.S_ISREG(status.st_mode):
        raise DeckcheckError(tr("not saved: this is not a regular file"), path)
    if not (os.access(path, os.W_OK) and status.st_mode & 0o222):
        raise DeckcheckError(tr("not saved: the file is read-only"), path)


@contextmanager
def draft_of(target: Path) -> Iterator[Path]:
    """Yield the path of a new file, which then takes the target's place. However the block ends, no draft is left."""
    draft = target.with_name(f".deckcheck-{os.urandom(6).hex()}.tmp")
    with _signals_deferred():
        try:
            yield draft
            _move(draft, target)
        except BaseException:
            with suppress(OSError):
                draft.unlink()
            raise


@contextmanager
def _signals_deferred() -> Iterator[None]:
    """Let a signal that would end the process on the spot first unwind the block, and then end it."""
    received = []

    def unwind(number: int, _frame: object) -> None:
        received.append(number)
        if len(received) == 1:
            raise SystemExit(128 + number)

    handled = []
    try:
        for number in _ENDING_SIGNALS:
            if signal.getsignal(number) is signal.SIG_DFL:
                with suppress(ValueError):  # Only the main thread may set a handler.
                    signal.signal(number, unwind)
                    handled.append(number)
        yield
    finally:
        for number in handled:
            signal.signal(number, signal.SIG_DFL)
        if received:
            signal.raise_signal(received[0])


def _write(draft: Path, data: bytes, old: os.stat_result | None) -> None:
    with open(draft, "xb") as stream:
        if old:
            _copy_access(old, draft)
        stream.write(data)
        stream.flush()
        os.fsync(stream.fileno())


def _move(draft: Path, target: Path) -> None:
    for tries_left in reversed(range(_TRIES_WHILE_HELD)):
        try:
            os.replace(draft, target)
            return
        except OSError as error:
            if not (tries_left and is_held_open(error, target)):
                raise
            time.sleep(_PAUSE_SECONDS)


def _copy_access(old: os.stat_result, draft: Path) -> None:
    if sys.platform != "win32":
        with suppress(PermissionError):
            os.chown(draft, -1, old.st_gid)
            os.chown(draft, old.st_uid, -1)
    os.chmod(draft, stat.S_IMODE(old.st_mode))
