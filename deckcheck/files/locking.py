"""Keeping two deckcheck processes from editing in one folder at once."""

from __future__ import annotations

import hashlib
import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock

from deckcheck.errors import DeckcheckError
from deckcheck.language import tr

_WAIT_SECONDS, _POLL_SECONDS = 30, 0.01


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold the lock for the file's folder. The lock's own file is in the temporary folder, so that it is no litter.

    Where nothing can be locked, `saving.replace` still notices a changed file.
    """
    folder = os.path.normcase(os.path.dirname(os.path.realpath(path)))
    name = hashlib.sha256(os.fsencode(folder)).hexdigest()[:16]
    with ExitStack() as held:
        try:
            lock = FileLock(os.path.join(tempfile.gettempdir(), f"deckcheck-{name}.lock"))
            held.enter_context(lock.acquire(_WAIT_SECONDS, _POLL_SECONDS))
        except TimeoutError:
            raise DeckcheckError(tr("not saved: another program keeps its folder locked; try again"), path) from None
        except OSError:
            pass
        yield
