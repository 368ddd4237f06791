"""The names of those who have signed up."""

from __future__ import annotations

from pathlib import Path

from deckcheck.errors import DeckcheckError
from deckcheck.event.entries import require_few_enough
from deckcheck.event.senders import sender_in
from deckcheck.files.encodings import decode
from deckcheck.files.reading import read_bytes
from deckcheck.files.text import split_lines
from deckcheck.language import tr


def read_roster(path: Path) -> list[str]:
    """A name a line. Comments, and an address beside a name, are left out."""
    text, _ = decode(read_bytes(path, 1), path)
    lines = [line for line in split_lines(text) if not line.lstrip().startswith("#")]
    names = [name for line in lines if (name := sender_in(line).name)]
    if not names:
        raise DeckcheckError(tr("the roster holds no name; write one on each line"), path)
    try:
        require_few_enough(len(names))
    except DeckcheckError as error:
        raise error.at(path) from None
    return names
