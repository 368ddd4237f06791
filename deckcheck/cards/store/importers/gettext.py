"""A program's translation file, for the cards' names among its messages."""

from __future__ import annotations

import re
from io import StringIO
from typing import Any

from babel.messages.pofile import PoFileError, read_po

from deckcheck.cards.catalog import OtherNames
from deckcheck.errors import DeckcheckError

_LONGEST_NAME = 80


def recognises(text: str) -> bool:
    return bool(re.search(r"(?m)^msgid ", text[:5000]))


def read_names(text: str, corrections: dict[str, Any]) -> OtherNames:
    """Every message that may be a name. The catalog picks out its cards', so lists can be installed in any order."""
    # The text is decoded already, whatever its header declares.
    source = StringIO(re.sub(r"charset=[\w-]+", "charset=utf-8", text))
    try:
        messages = read_po(source, abort_invalid=True)
    except (PoFileError, ValueError) as error:
        line = error.lineno + 1 if isinstance(error, PoFileError) else None
        raise DeckcheckError("not a gettext file that can be read", line=line) from None
    mended = corrections.get("translations", {})
    names = {}
    for message in messages:
        if isinstance(message.id, str) and isinstance(message.string, str) and not message.fuzzy:
            name = message.string.strip()
            if name and _may_be_a_name(message.id):
                names[message.id] = [("", spelling) for spelling in _spellings(mended.get(name, name))]
    return names


def _may_be_a_name(message: str) -> bool:
    return 0 < len(message) <= _LONGEST_NAME and not re.search(r"[%\n]", message)


def _spellings(mended: str | list[str]) -> list[str]:
    """A correction may give several, so that decks which copied the list's typo still open."""
    return [mended] if isinstance(mended, str) else mended
