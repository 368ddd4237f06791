"""The table of LackeyCCG's plug-in from 2019, for its titles. It states no licence, so only names are kept."""

from __future__ import annotations

import re
from typing import Any

from deckcheck.cards.catalog import OtherNames
from deckcheck.cards.store.importers.cipher import NUMBER_LENGTH, NUMBER_PATTERN
from deckcheck.errors import DeckcheckError
from deckcheck.files.text import split_lines
from deckcheck.phrases import quoted

_BETWEEN_FIELDS = re.compile(r" {4}|\t")
_ART_MARK = re.compile(r"(?:\++X?| \((?:Promo\d?|Reprint)\)| [ABC])$")


def recognises(text: str) -> bool:
    return text[:100].split()[:3] == ["Name", "Set", "Imagefile"]


def read_names(text: str, corrections: dict[str, Any]) -> OtherNames:
    names: dict[str, list[tuple[str, str]]] = {}
    for number, line in enumerate(split_lines(text.strip())[1:], 2):
        fields = _BETWEEN_FIELDS.split(line)
        if line.strip() and len(fields) < 3:
            raise DeckcheckError(f"not the list of older titles: cannot read {quoted(line)}", line=number)
        # Markers and joke cards have no number of the game's.
        if line.strip() and re.match(NUMBER_PATTERN, fields[2]):
            unit, _, title = _ART_MARK.sub("", fields[0].strip()).partition(", ")
            known = names.setdefault(fields[2][:NUMBER_LENGTH], [])
            if title and (unit, title) not in known:
                known.append((unit, title))
    return names
