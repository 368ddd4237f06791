"""A program's translation file, for the cards' names among its messages."""

from __future__ import annotations

import re
from typing import Any

from deckcheck.cards.catalog import OtherNames
from deckcheck.findings import DeckcheckError

_LONGEST_NAME = 80


def recognises(text: str) -> bool:
    return bool(re.search(r"(?m)^msgid ", text[:5000]))


def read_names(text: str, corrections: dict[str, Any]) -> OtherNames:
    """Which messages are cards is settled when the catalog loads, so that the lists can be installed in any order."""
    import polib

    try:
        # The line break keeps polib from taking the text for a file's name.
        entries = polib.pofile(text + "\n").translated_entries()
    except (OSError, ValueError) as error:
        line = re.search(r"line (\d+)", str(error))
        raise DeckcheckError("not a gettext file that can be read", line=int(line[1]) if line else None) from None
    names = {entry.msgid: entry.msgstr.strip() for entry in entries if _may_be_a_name(entry.msgid)}
    mended = corrections.get("translations", {})
    return {english: [("", mended.get(name, name))] for english, name in names.items() if name}


def _may_be_a_name(message: str) -> bool:
    return len(message) <= _LONGEST_NAME and not re.search(r"[%\n]", message)
