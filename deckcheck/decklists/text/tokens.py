"""The kinds of token in a line, and what the punctuation between two of them amounts to."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from deckcheck.cards.card import Card
from deckcheck.cards.game import Code
from deckcheck.decklists.reading import CharRange, Trait
from deckcheck.decklists.text.vocabulary import Topic

# A token may be of several kinds at once: `King` is a card, and the game's word for its leader.
Kind = (
    Topic  # what a word of lists means
    | Literal[
        "card",  # a card's whole name
        "code",  # B01-008, or (B01) 8
        "unit",  # words that fit some cards without being a name: Marth
        "again",  # a second name or code for the card just named
        "naming",  # a word on a line with a code, which may be meant as that card's name
        "sole",  # a card that can only lead, and so goes without a count
        "titled",  # a name of unit and title, which no further word can turn into another card's
        "set",  # B01
        "trait",  # shorthand for a fact: 3c, 4/3
        "value",  # a word for a fact: Red, Boosters
        "art",  # a rarity or an art mark after a name
        "numeral",  # a number with nothing to say what it is: 4
        "count",  # 4x, four, 4 copies
        "amount",  # 4 cards or 4枚, which is a count or a total
        "row",  # a number that starts the line
        "stopped",  # the same with a sign of numbering: 4.  4)  #4
        "fact",  # a number that is one of its card's own: its cost, its moons
        "measure",  # a number that counts something else: 3 wins, 12 March, Player1
        "score",  # 3-1, which beside a card would be a range
        "fraction",  # 50/50
        "time",
        "stamp",  # a date, an address, a price or a percentage
        "star",
        "tally",  # a run of signs that may be a count: ●●●●
        "arrow",
        "doubt",  # ? or a cross
        "sign",  # any other sign that may change a line's meaning
        "times",  # an x that belongs to no number
        "struck",  # text that is struck out
        "term",  # a word of lists
        "word",  # unknown words
    ]
)
# BREAK is a bracket, a dash, a tab, a colon, an ornament or an end of the line. SPACE is nothing but that.
# APART says that what follows is not more of a name: there is a break, or a count, a code or a titled name before it.
Gap = Literal["space", "comma", "semicolon", "colon", "break", "apart"]

NUMBERS: tuple[Kind, ...] = ("numeral", "count", "amount")
WORDS: tuple[Kind, ...] = ("word", "term", "unit", "card")

Gaps = frozenset[Gap]

_EDGE: Gaps = frozenset(["break", "apart"])
_OPENING, _CLOSING, _COMMAS = "([{<【〈《〔", ")]}>】〉》〕", ",;、/+&"
_QUIET = r"\s.!*_`'\"‘’“”„«»‹›「」『』。・·"
_ONLY_QUIET = re.compile(f"[{_QUIET}]*")
_BREAKING = re.compile(rf"\t|\.\.|・・|[^{_QUIET}{_COMMAS}]")
_ENDS_BY_ITSELF: tuple[Kind, ...] = (*NUMBERS, "code", "titled", "art", "star")
_STANDS_BY_ITSELF: tuple[Kind, ...] = ("arrow", "doubt", "struck")


@cache
def kinds(*names: Kind) -> frozenset[Kind]:
    return frozenset(names)


class Token(NamedTuple):
    """`start` and `end` are places in the cleaned line, as is `digits_at`. A number in words has no such place."""

    kinds: frozenset[Kind]
    start: int
    end: int
    text: str
    cards: tuple[Card, ...] = ()
    traits: tuple[Trait, ...] = ()
    code: Code | None = None
    digits: str = ""
    digits_at: CharRange | None = None

    def is_a(self, *wanted: Kind) -> bool:
        return not self.kinds.isdisjoint(wanted)

    def also(self, *more: Kind) -> Token:
        return self._replace(kinds=self.kinds.union(more))

    @property
    def number(self) -> int | None:
        """Its digits, if they are a whole number of a modest size."""
        return int(self.digits) if self.digits.isdecimal() and len(self.digits) <= 5 else None


def of_kind(tokens: Iterable[Token], *wanted: Kind) -> list[Token]:
    return [token for token in tokens if not token.kinds.isdisjoint(wanted)]


def text_of(line: str, tokens: Sequence[Token]) -> str:
    """The line from the first token to the last, with its brackets closed."""
    if not tokens:
        return ""
    start, end = range_of(line, tokens)
    return " ".join(line[start:end].split())


def range_of(line: str, tokens: Sequence[Token]) -> CharRange:
    """From the first token to the last, and on to the other half of any bracket between them."""
    start, end = tokens[0].start, tokens[-1].end
    for opening, closing in ("()", "[]", "【】"):
        inside = line[start:end]
        if opening not in inside and closing not in inside:
            continue
        if inside.rfind(opening) > inside.rfind(closing) and line[end:].lstrip().startswith(closing):
            end = line.index(closing, end) + 1
        closes_first = closing in inside.partition(opening)[0]
        if closes_first and line[:start].rstrip().endswith(opening):
            start = line.rindex(opening, 0, start)
    return start, end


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
