"""Text as lines and characters: the plain form of what people type, and a safe form for showing it."""

from __future__ import annotations

import re
import unicodedata

from deckcheck.errors import DeckcheckError
from deckcheck.language import tr

MAX_LINE = 10_000
MAX_NESTING = 32
LINE_END = re.compile("(\r\n|[\r\n\v\f\x85\u2028\u2029])")
_INVISIBLE = dict.fromkeys([0x1A, 0xAD, *range(0x200B, 0x2010), *range(0x202A, 0x202F), 0x2060, 0xFE0F, 0xFEFF])
_DASHES = dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-")
_PLAIN = {**_INVISIBLE, **_DASHES}
_CONTROLS = r"[\0-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\u202a-\u202e\u2066-\u2069]"


def split_lines(text: str) -> list[str]:
    """The lines without their ends. A line over the limit is an error."""
    lines = LINE_END.split(text)[::2]
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE:
            cause = tr("the line is over the limit of {count} characters", count=format(MAX_LINE, ","))
            raise DeckcheckError(cause, line=number)
    return lines


def newline_of(text: str) -> str:
    """The first line end that the text uses."""
    found = re.search("\r\n?|\n", text)
    return found[0] if found else "\n"


def single_spaced(text: str) -> str:
    """The text on one line, with one space between its words."""
    return " ".join(text.split())


def normalized(text: str) -> str:
    """The text with full-width, non-breaking and dash-like characters as ASCII, and without invisible ones."""
    if text.isascii() and "\x1a" not in text:
        return text
    return unicodedata.normalize("NFKC", text).translate(_PLAIN)


def printable(text: str) -> str:
    """The text with control characters spelt out, so that it can never act on a terminal or hide part of itself."""
    if text.isprintable():
        return text
    return "".join(map(_printable_character, text))


def without_controls(text: str) -> str:
    """As `printable`, but for a file: tabs, line ends and the joiners of emoji stay."""
    return re.sub(_CONTROLS, lambda found: ascii(found[0])[1:-1], text)


def _printable_character(character: str) -> str:
    if character.isprintable():
        return character
    return " " if unicodedata.category(character) == "Zs" else ascii(character)[1:-1]
