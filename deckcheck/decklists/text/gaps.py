"""What the punctuation between two tokens amounts to."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from deckcheck.decklists.text.tokens import NUMBERS, Gap, Kind, Token

Gaps = frozenset[Gap]

_EDGE: Gaps = frozenset(["break", "apart"])
_OPENING, _CLOSING, _COMMAS = "([{<【〈《〔", ")]}>】〉》〕", ",;、/+&"
_QUIET = r"\s.!*_`'\"‘’“”„«»‹›「」『』。・·"
_ONLY_QUIET = re.compile(f"[{_QUIET}]*")
_BREAKING = re.compile(rf"\t|\.\.|・・|[^{_QUIET}{_COMMAS}]")
_ENDS_BY_ITSELF: tuple[Kind, ...] = (*NUMBERS, "code", "titled", "art", "star")
_STANDS_BY_ITSELF: tuple[Kind, ...] = ("arrow", "doubt", "struck")


def gaps_in(line: str, tokens: Sequence[Token]) -> tuple[Gaps, ...]:
    """The gap before each token, and then the one after the last."""
    gaps = [_EDGE]
    depth = 0
    for before, after in pairwise(tokens):
        gap, depth = _gap(line[before.end : after.start], depth, before.kinds, after.kinds)
        gaps.append(gap)
    return (*gaps, _EDGE)


@lru_cache(maxsize=4096)
def _gap(signs: str, depth: int, before: frozenset[Kind], after: frozenset[Kind]) -> tuple[Gaps, int]:
    """The gap, and how deep in brackets the next token stands. Brackets keep a remark's commas to itself."""
    found: set[Gap] = set()
    for sign in signs:
        depth = max(depth + (sign in _OPENING) - (sign in _CLOSING), 0)
        if sign in _COMMAS:
            found.add("break" if depth else "comma")
        if sign == ";" and not depth:
            found.add("semicolon")
        if sign in ":=":
            found.add("colon")
    if _ONLY_QUIET.fullmatch(signs):
        found.add("space")
    is_a_hyphen = signs == "-" and before.isdisjoint(_ENDS_BY_ITSELF) and after.isdisjoint(NUMBERS)
    if (_BREAKING.search(signs) and not is_a_hyphen) or not (before | after).isdisjoint(_STANDS_BY_ITSELF):
        found.add("break")
    if "comma" not in found and ("break" in found or not before.isdisjoint(_ENDS_BY_ITSELF)):
        found.add("apart")
    return frozenset(found), depth
