"""From a raw line to plain characters, and from those to its smallest pieces: words, numbers, codes and signs."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple, cast

from deckcheck.cards.catalog import Catalog
from deckcheck.cards.names import name_key
from deckcheck.decklists.reading import CharRange, Trait
from deckcheck.decklists.text.tokens import Kind, Token, kinds
from deckcheck.decklists.text.vocabulary import vocabulary
from deckcheck.files.text import normalized

_ENTITY, _ESCAPED = r"&(?:#\d{1,7}|#x[0-9a-fA-F]{1,6}|[A-Za-z]{2,8});", r"\\[-_*.()\[\]#'!]"
# A terminal's, whose figures would be taken for a count.
_COLOUR = r"\x1b\[[0-9;]*m"
_PIECE = f"(?s){_ENTITY}|{_ESCAPED}|{_COLOUR}|."
_STROKE = "\u0336"

_HTML = (
    "a|b|i|u|p|em|strong|span|div|font|li|ul|ol|dl|dt|dd|h[1-6]|table|tbody|thead|tr|td|th|code|pre|blockquote|html|"
    "body|small|big|center|summary|details|img|hr|section|mark"
)
_BBCODE = r"b|i|u|url|list|li|ul|ol|\*|color|size|font|quote|code|cards?|center|table|tr|td|th|h[1-6]|img|indent"
_URL = r"(?:https?://|www\.)[^\s<>\])]+"
_SUM = r"\d{1,7}(?:[.,]\d{1,3})?"
_MARKUP = re.compile(
    r"(?i)(?P<comma><br ?/?>|</li> ?(?=<li)|</tr> ?(?=<tr)|(?<=\S) ?\[\*\])|(?P<cell></t[dh]>)"
    rf"|</?(?:{_HTML})(?: [^<>]*=[^<>]*)? ?/?>|\[/?(?:{_BBCODE})(?:=[^\]]*)?\]|(?<=\])\({_URL}\)"
    r"|\[/?spoiler(?:\]|=)|^[>*\s-]*\[[ xX✓✔]?\]|^```\w*$"
)
_MAY_HAVE_MARKUP = re.compile(r"[<\[`]")
_STAMPS = re.compile(
    r"(?i)(?P<struck>~~[^~]+~~|<(?P<tag>s|del|strike)>.*?</(?P=tag)>|\[(?P<bb>s|strike)\].*?\[/(?P=bb)\])"
    rf"|(?P<stamp>{_URL}|(?<![\w.+-])(?:[\w.+-]+@[A-Za-z][\w-]*\.|@)[A-Za-z][\w.-]*"
    rf"|[$€£¥]{_SUM}|(?<![\d.,]){_SUM} ?[$€£¥円%](?!\d)"
    r"|(?<![\d/.-])(?:\d{4}[/.-]\d\d?[/.-]\d\d?|\d\d?/\d\d?/\d\d(?:\d\d)?|\d\d?[.-]\d\d?[.-]\d{4})(?![\d/-]))"
    r"|(?P<time>(?<![\d:])[012]?\d[:h][0-5]\d(?::\d\d)?(?: ?[AaPp][Mm]\b)?(?!\d))"
)
_MAY_HAVE_A_STAMP = re.compile(r"(?i)[~<@$€£¥円%]|\[s|//|www\.|\d[:h]\d|\d[/.-]\d\d?[/.-]")
_LETTERS = re.compile(r"[^\W\d_]+")
_MOST_WORDS_OF_A_NAME = 6
_KATAKANA, _OTHER_JAPANESE = "ァ-ヺー\u3099\u309a", "ぁ-ゟ々\u3400-\u9fff"
_ATOMS = re.compile(
    r"(?P<numeral>\d+(?:\.\d+)?)"
    r"|(?P<times>[×✕✖]|(?<=\d)[xX](?![a-z])|[xX](?![^\W\d_]))"
    rf"|(?P<katakana>[{_KATAKANA}]+)"
    rf"|(?P<word>[{_OTHER_JAPANESE}][\u3099\u309a]?|[♂♀]"
    rf"|(?:(?![xX]\d)[^\W\d_{_KATAKANA}{_OTHER_JAPANESE}][\u0300-\u036f]*)+)"
    r"|(?P<arrow>[-=]+>|<[-=]+|[←→⇒⇐⇔↔])"
    r"|(?P<doubt>[?❌✗✘🚫⛔\ufffd¡¢£¤¥¦¨¯±¶¸¿ˆˇ˘˙˚˛˜˝‚‰∂∆∏∑∞∫√≈≠≤≥◊\uf8ff])"
    r"|(?P<tally>\|(?: ?\|)+$|/{2,}|\+{2,}|(?P<mark>[^\w\0-\x7f「」『』【】。、・“”‘’«»│─━═])(?: ?(?P=mark))+)"
    r"|(?P<star>[★☆⭐🌟])"
    r"|(?P<sign>\+(?=\w)(?<![\w)]\+)|\+\s*$|(?<![\w!)])!(?=\w)|[~〜^\\¬%$])"
)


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
    if piece in "¹²³¨¯¸":
        return piece  # These are rather garbled than meant as digits or spaces.
    if piece in ("´", "ʼ"):
        return "'"
    return normalized(piece[1] if piece[0] == "\\" and len(piece) > 1 else html.unescape(piece)).replace("\0", "")


def without_markup(line: str) -> str:
    """The line with spaces for its tags, a comma for a line break and a tab for a cell's end. Nothing moves."""

    def blank(found: re.Match[str]) -> str:
        sign = "," if found["comma"] else "\t" if found["cell"] else " "
        return sign.ljust(len(found[0]))

    return _MARKUP.sub(blank, line) if _MAY_HAVE_MARKUP.search(line) else line


class Scanner:
    """The patterns of one game."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog, self._vocabulary = catalog, vocabulary(catalog)
        game = catalog.game
        # A count may be glued to either end: 4xB01-008, B01-008x4, 1コスト4枚.
        before, after = r"(?:(?<![A-Za-z0-9])|(?<=\dx))", r"(?:(?![A-Za-z0-9])|(?=x\d)|(?<![\0-\x7f]))"
        code = rf"(?ai)(?:{before}|(?<=\d)(?=[A-Za-z]))(?:{catalog.code_form}){after}"
        self._code = game.compiled(code, "codes", "pattern") if game.codes else re.compile(code)
        self._set = game.compiled(rf"(?ai){before}(?:{game.set_form or '(?!)'})(?![A-Za-z0-9-])", "codes", "set")
        self._shorthand = [game.compiled(rf"(?ai){before}(?:{form}){after}", "shorthand") for form in game.shorthand]
        self.card_marks = game.compiled(rf"(?:{game.card_marks or '(?!)'})(?![A-Za-z0-9])", "card_marks")

    def atoms(self, line: str) -> list[Token]:
        """The line's tokens in their order. What one pattern has taken is hidden from the next."""
        atoms: list[Token] = []
        for find in (self._stamps, self._codes, self._sets, self._traits):
            for token in find(line):
                if "\0" not in line[token.start : token.end]:
                    atoms.append(token)
                    line = line[: token.start] + "\0" * (token.end - token.start) + line[token.end :]
        atoms += self._words_and_signs(line)
        return sorted(atoms, key=lambda token: token.start)

    def _stamps(self, line: str) -> Iterator[Token]:
        if _MAY_HAVE_A_STAMP.search(line):
            for found in _STAMPS.finditer(line):
                yield Token(kinds(cast(Kind, found.lastgroup)), *found.span(), found[0])

    def _codes(self, line: str) -> Iterator[Token]:
        for found in self._code.finditer(line):
            set_name, _, number = found[0].partition(" ")
            may_be_set_and_count = number.isdigit() and len(number) < 3 and self._set.fullmatch(set_name)
            if not may_be_set_and_count:
                code = self._catalog.game.code_from(found)
                card = self._catalog.numbered(code.number)
                yield Token(kinds("code"), *found.span(), found[0], (card,) if card else (), code=code)

    def _sets(self, line: str) -> Iterator[Token]:
        return (Token(kinds("set"), *found.span(), found[0].upper()) for found in self._set.finditer(line))

    def _traits(self, line: str) -> Iterator[Token]:
        matches = [found for pattern in self._shorthand for found in pattern.finditer(line)]
        for found in sorted(matches, key=lambda found: (found.start(), -found.end())):
            if not self._runs_into_a_name(found):
                traits = tuple(Trait(field, value) for field, value in found.groupdict().items() if value)
                yield Token(kinds("trait"), *found.span(), found[0], traits=traits)

    def _runs_into_a_name(self, shorthand: re.Match[str]) -> bool:
        """As `2 Moon` does in `2 Moon Rising`."""
        if not _LETTERS.search(shorthand[0]):
            return False
        words = _LETTERS.findall(shorthand.string, shorthand.start())[:_MOST_WORDS_OF_A_NAME]
        return any(self._catalog.with_own_key(name_key("".join(words[:end]))) for end in range(2, len(words) + 1))

    def _words_and_signs(self, line: str) -> Iterator[Token]:
        for found in _ATOMS.finditer(line):
            kind, (start, end), text = found.lastgroup, found.span(), found[0]
            if kind == "katakana":
                yield from self._loanwords(text, start)
            elif kind == "numeral":
                yield Token(kinds("numeral"), start, end, text, digits=text, digits_at=(start, end))
            else:
                yield Token(kinds(cast(Kind, kind)), start, end, text)

    def _loanwords(self, run: str, start: int) -> Iterator[Token]:
        """The words of a run of katakana: マルスデッキ is two."""
        cut = 0
        if not self._vocabulary.term(name_key(run)):
            ends = (len(run) - len(word) for word in self._vocabulary.loanwords if run.endswith(word))
            starts = (len(word) for word in self._vocabulary.loanwords if run.startswith(word))
            cut = next(ends, 0) or next(starts, 0)
        for first, last in ((0, cut), (cut, len(run))):
            if first < last:
                yield Token(kinds("word"), start + first, start + last, run[first:last])


@lru_cache(maxsize=16)
def scanner(catalog: Catalog) -> Scanner:
    return Scanner(catalog)
