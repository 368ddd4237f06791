"""The ways in which people write how many of a card they have."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from deckcheck.decklists.deck import MAX_CARDS, too_many_cards
from deckcheck.findings import DeckcheckError

Form = Literal["", "bare", "signed", "bracket", "glued"]

_N = r"(?P<n>-?\d+(?:\.\d+)?)"
_TIMES = "[xX×✕✖*]"
_BRACKETED = rf"[(\[] ?{_TIMES}? ?{_N} ?{_TIMES}?[)\]]"
_BEFORE: tuple[tuple[Form, str], ...] = (
    ("signed", rf"{_N} ?(?:{_TIMES}|枚|cop(?:y|ies)(?: of)?) "),
    ("signed", rf"{_N} ?(?:[,;:×] ?|- )"),
    ("bare", rf"{_N} "),
    ("signed", rf"{_TIMES} ?{_N} "),
    ("bracket", _BRACKETED),
    ("signed", rf"{_N}[xX](?=[^a-z])"),
    ("glued", rf"{_N} ?{_TIMES}"),
    ("glued", rf"{_N}(?=[^\W\d])"),
)
_AFTER: tuple[tuple[Form, str], ...] = (
    ("signed", rf"(?:(?<![^\W\d])[xX]|[×✕✖*]) ?{_N}枚?"),
    ("bracket", _BRACKETED),
    ("signed", rf"(?: {_N} ?{_TIMES}| {_N.replace('<n>', '<m>')} cop(?:y|ies))"),
    ("signed", rf"(?<!\d){_N}枚"),
    ("signed", rf"(?:[,;:=]| -) ?{_N}(?<! -\d)(?<! -\d\d)"),
    ("bare", rf" {_N}"),
    ("glued", rf"[xX]{_N}"),
)
_BEFORE_PATTERNS = [(form, re.compile(pattern)) for form, pattern in _BEFORE]
_AFTER_PATTERNS = [(form, re.compile(f"(?:{pattern})$")) for form, pattern in _AFTER]
_BETWEEN = re.compile(rf" [xX×]{_N}(?= )")
_DIGIT = re.compile(r"\d")
ONLY_COUNT = re.compile(rf"{_TIMES}? ?{_N} ?(?:{_TIMES}|枚)?")
_LONGEST_TAIL = 40


class Reading(NamedTuple):
    """One way to take a text as a count and a card. A glued count (`4Archer`) stands only if the card is known."""

    digits: str
    rest: str
    form: Form
    leading: bool


def readings(text: str) -> Iterator[Reading]:
    if _DIGIT.search(text, 0, 5):
        for form, pattern in _BEFORE_PATTERNS:
            if (found := pattern.match(text)) and (rest := text[found.end() :].strip()):
                yield Reading(found["n"], rest, form, True)
    if _DIGIT.search(text, max(0, len(text) - 9)):
        for form, pattern in _AFTER_PATTERNS:
            found = pattern.search(text, max(0, len(text) - _LONGEST_TAIL))
            if found and (rest := text[: found.start()].rstrip(" ,;:-")):
                yield Reading(found["n"] or found["m"], rest, form, False)
    if found := _BETWEEN.search(text):
        yield Reading(found["n"], text[: found.start()] + text[found.end() :], "signed", False)


def checked_count(digits: str) -> int:
    whole, _, fraction = digits.partition(".")
    # 1.000 is a thousand in half the world, so only a spreadsheet's 4.0 or 4.00 passes.
    if len(fraction) > 2 or fraction.strip("0"):
        raise DeckcheckError(f"the count {digits[:20]} is not a whole number")
    if whole.startswith("-") or (len(whole) < 10 and int(whole) == 0):
        hint = "; for a bullet, put a space after the dash" if whole.startswith("-") else ""
        raise DeckcheckError(f"a count must be 1 or more, not {digits[:20]}{hint}")
    if len(whole) > 9 or int(whole) > MAX_CARDS:
        raise too_many_cards()
    return int(whole)
