"""A line in plain characters, which still knows where each of them stands in the file."""

from __future__ import annotations

import html
import re
from functools import lru_cache
from typing import NamedTuple

from deckcheck.decklists.reading import CharRange
from deckcheck.files.text import normalized

_ENTITY, _ESCAPED = r"&(?:#\d{1,7}|#x[0-9a-fA-F]{1,6}|[A-Za-z]{2,8});", r"\\[-_*.()\[\]#'!]"
# A terminal's, whose figures would be taken for a count.
_COLOUR = r"\x1b\[[0-9;]*m"
_PIECE = f"(?s){_ENTITY}|{_ESCAPED}|{_COLOUR}|."
_STROKE = "\u0336"


class Cleaned(NamedTuple):
    """`origins` holds the place in the raw line of each character, and then its end; none if nothing has moved."""

    text: str
    origins: tuple[int, ...] = ()

    def raw_place(self, start: int, end: int) -> CharRange:
        return (self.origins[start], self.origins[end]) if self.origins else (start, end)


def cleaned(raw: str) -> Cleaned:
    """Full-width and invisible characters, HTML's entities and Markdown's escapes as their plain selves; no colours."""
    if raw.isascii() and not re.search(r"[&\\\x1a\x1b]", raw):
        return Cleaned(raw)
    parts = [(found.start(), _plain(found[0])) for found in re.finditer(_PIECE, raw)]
    if _STROKE in raw:
        parts = [(0, "~~"), *parts, (len(raw), "~~")]
    return Cleaned("".join(text for _, text in parts), (*(at for at, text in parts for _ in text), len(raw)))


@lru_cache(maxsize=4096)
def _plain(piece: str) -> str:
    if piece == _STROKE or piece.startswith("\x1b["):
        return ""
    if piece in ("´", "ʼ"):
        return "'"
    return normalized(piece[1] if piece[0] == "\\" and len(piece) > 1 else html.unescape(piece)).replace("\0", "")
