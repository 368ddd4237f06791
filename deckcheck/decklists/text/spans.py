"""Step 1: a line as spans. Each is claimed as something that lists hold, or is left over as a word or a stray sign."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import Literal, NamedTuple

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.game import Code
from deckcheck.cards.names import name_key
from deckcheck.decklists.reading import Trait
from deckcheck.decklists.text.vocabulary import NO_TERM, Term, Topic, vocabulary


class TokenKind(Enum):
    CARD = auto()
    UNIT = auto()  # Or other words that fit some cards without being a name.
    CODE = auto()
    SET = auto()
    ART = auto()
    TRAIT = auto()
    NUMBER = auto()
    TERM = auto()
    STAR = auto()
    STAMP = auto()  # A time, a date or an address.
    STRUCK = auto()
    JOINT = auto()
    COLON = auto()
    DASH = auto()
    CELL = auto()
    OPEN = auto()
    CLOSE = auto()
    TIMES = auto()
    ORNAMENT = auto()
    STRAY = auto()
    WORD = auto()


# How a number is written: `4`, `4x` or `4 copies`, `four`, and one that says what it counts, as `4 cards` or `4枚`.
Form = Literal["bare", "signed", "word", "cards"]


class Span(NamedTuple):
    """`start` and `end` are places in the cleaned line. A number's `text` is its digits, which begin at `digits_at`."""

    kind: TokenKind
    start: int
    end: int
    text: str = ""
    cards: tuple[Card, ...] = ()
    term: Term = NO_TERM
    traits: tuple[Trait, ...] = ()
    code: Code | None = None
    form: Form = "bare"
    digits_at: int = 0

    def means(self, *topics: Topic) -> bool:
        return not self.term.topics.isdisjoint(topics)

    @property
    def is_padded(self) -> bool:
        """As the numbers in codes are, and counts seldom."""
        return len(self.text) > 1 and self.text.startswith("0")


_HTML = (
    "a|b|i|u|p|em|strong|span|div|font|li|ul|ol|dl|dt|dd|h[1-6]|table|tbody|thead|tr|td|th|code|pre|blockquote|html|"
    "body|small|big|center|summary|details|img|hr|section|mark"
)
_BBCODE = r"b|i|u|url|list|li|ul|ol|\*|color|size|font|quote|code|cards?|center|table|tr|td|th|h[1-6]|img|indent"
_URL = r"(?:https?://|www\.)[^\s<>\])]+"
_REGIONS = re.compile(
    r"(?i)(?P<STRUCK>~~[^~]+~~|<(?P<tag>s|del|strike)>.*?</(?P=tag)>|\[(?P<bb>s|strike)\].*?\[/(?P=bb)\])"
    r"|(?P<JOINT><br ?/?>|</li> ?(?=<li)|</tr> ?(?=<tr)|(?<=\S) ?\[\*\])"
    r"|(?P<CELL></t[dh]>)"
    rf"|(?P<markup></?(?:{_HTML})(?: [^<>]*=[^<>]*)? ?/?>|\[/?(?:{_BBCODE})(?:=[^\]]*)?\]|(?<=\])\({_URL}\)"
    r"|\[/?spoiler(?:\]|=)|^(?:[>*\s]|- )*\[[ xX✓✔]?\]|^```\w*$)"
    rf"|(?P<STAMP>{_URL}|(?<![\w.+-])[\w.+-]*@[A-Za-z][\w.-]*"
    r"|(?<![\d/.-])(?:\d{4}[/.-]\d\d?[/.-]\d\d?|\d\d?/\d\d?/\d\d(?:\d\d)?|\d\d?[.-]\d\d?[.-]\d{4})(?![\d/-])"
    r"|(?<![\d:])[012]?\d[:h][0-5]\d(?::\d\d)?(?: ?[AaPp][Mm]\b)?(?!\d))"
)
_KATAKANA, _OTHER_JAPANESE = "ァ-ヺー\u3099\u309a", "ぁ-ゟ々\u3400-\u9fff"
_ATOMS = re.compile(
    r"(?P<NUMBER>\d+(?:\.\d+)?)"
    r"|(?P<TIMES>[×✕✖]|(?<=\d)[xX](?![a-z])|[xX](?=-?\d))"
    rf"|(?P<WORD>[{_KATAKANA}]+|[{_OTHER_JAPANESE}][\u3099\u309a]?|[♂♀]"
    rf"|(?:(?![xX]\d)[^\W\d_{_KATAKANA}{_OTHER_JAPANESE}][\u0300-\u036f]*)+)"
    r"|(?P<STRAY>[-=]+>|<-+|\+(?=\w)(?<![\w)]\+)|(?<![\w!)])!(?=\w)|[?~〜^\\¬%$←→⇒⇔↔❌✗✘🚫⛔])"
    r"|(?P<ORNAMENT>\|(?: ?\|)+$|/{2,}|\+{2,}|#\d+)"
    r"|(?P<STAR>[★☆⭐🌟]+)|(?P<JOINT>[,;、/+&])|(?P<COLON>[:=]+)|(?P<CELL>[\t|│]+)"
    r"|(?P<DASH>(?<![^\W\d])-+|-+(?![^\W\d])|※|\.{2,}|・{2,})"
    r"|(?P<OPEN>[(\[{<【〈《〔])|(?P<CLOSE>[)\]}>】〉》〕])"
    r"|(?P<quiet>[\s\0\-.!*_`'\"‘’“”„«»‹›「」『』。・·#•◦‣]+?)"
    r"|(?P<other>(?P<sign>.)(?: ?(?P=sign))*)"
)
_ONLY_KATAKANA = re.compile(f"[{_KATAKANA}]+")


class Lexicon:
    """The patterns of one game, and the splitting that needs no more than a piece of text."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog, self.words = catalog, vocabulary(catalog)
        game = catalog.game
        # A count may be glued to either end: 4xB01-008, B01-008x4, 1コスト4枚.
        before, after = r"(?:(?<![A-Za-z0-9])|(?<=\dx))", r"(?:(?![A-Za-z0-9])|(?=x\d)|(?<![\0-\x7f]))"
        code = rf"(?ai)(?:{before}|(?<=\d)(?=[A-Za-z]))(?:{catalog.code_form}){after}"
        self._code = game.compiled(code, "codes", "pattern") if game.codes else re.compile(code)
        self._set = game.compiled(rf"(?ai){before}(?:{game.set_form or '(?!)'})(?![A-Za-z0-9-])", "codes", "set")
        self._shorthand = [game.compiled(rf"(?ai){before}(?:{own}){after}", "shorthand") for own in game.shorthand]
        self.card_marks = game.compiled(rf"(?:{game.card_marks or '(?!)'})(?![A-Za-z0-9])", "card_marks")

    def atoms(self, text: str, offset: int = 0) -> list[Span]:
        """Codes, markup and the like, and between them single words, numbers and signs."""
        spans: list[Span] = []
        for find in (self._regions, self._codes, self._sets, self._traits):
            for span, is_markup in find(text):
                if "\0" not in text[span.start : span.end]:
                    spans += [] if is_markup else [span]
                    text = text[: span.start] + "\0" * (span.end - span.start) + text[span.end :]
        spans += self._small(text)
        spans.sort(key=lambda span: span.start)
        return [span._replace(start=span.start + offset, end=span.end + offset) for span in spans] if offset else spans

    def _regions(self, text: str) -> Iterator[tuple[Span, bool]]:
        for found in _REGIONS.finditer(text):
            name = found.lastgroup or "markup"
            yield Span(TokenKind.__members__.get(name, TokenKind.WORD), *found.span(), found[0]), name == "markup"

    def _codes(self, text: str) -> Iterator[tuple[Span, bool]]:
        for found in self._code.finditer(text):
            set_name, _, number = found[0].partition(" ")
            # In `B19 4`, the number may as well be a count.
            if not (self._set.fullmatch(set_name) and number.isdigit() and len(number) < 3):
                code = self.catalog.game.code_from(found)
                card = self.catalog.numbered(code.number)
                yield Span(TokenKind.CODE, *found.span(), found[0], (card,) if card else (), code=code), False

    def _sets(self, text: str) -> Iterator[tuple[Span, bool]]:
        return ((Span(TokenKind.SET, *found.span(), found[0].upper()), False) for found in self._set.finditer(text))

    def _traits(self, text: str) -> Iterator[tuple[Span, bool]]:
        matches = (found for pattern in self._shorthand for found in pattern.finditer(text))
        for found in sorted(matches, key=lambda found: (found.start(), -found.end())):
            traits = tuple(Trait(field, value) for field, value in found.groupdict().items() if value)
            yield Span(TokenKind.TRAIT, *found.span(), found[0], traits=traits), False

    def _small(self, text: str) -> Iterator[Span]:
        for found in _ATOMS.finditer(text):
            name, atom = found.lastgroup or "quiet", found[0]
            if name == "WORD" and atom in "xX":
                yield Span(TokenKind.TIMES, *found.span(), atom)
            elif name == "WORD" and _ONLY_KATAKANA.fullmatch(atom):
                yield from self._loanwords(atom, found.start())
            elif name != "quiet":
                yield Span(TokenKind.ORNAMENT if name == "other" else TokenKind[name], *found.span(), atom)

    def _loanwords(self, run: str, start: int) -> Iterator[Span]:
        """マルスデッキ is two words."""
        cut = 0
        if not self.words.term(name_key(run)):
            ends = (len(run) - len(word) for word in self.words.loanwords if run.endswith(word))
            starts = (len(word) for word in self.words.loanwords if run.startswith(word))
            cut = next(ends, 0) or next(starts, 0)
        for first, last in ((0, cut), (cut, len(run))):
            if first < last:
                yield Span(TokenKind.WORD, start + first, start + last, run[first:last])


@lru_cache(maxsize=16)
def lexicon(catalog: Catalog) -> Lexicon:
    return Lexicon(catalog)


def of_kind(spans: Iterable[Span], *kinds: TokenKind) -> list[Span]:
    return [span for span in spans if span.kind in kinds]


def text_of(text: str, spans: Sequence[Span]) -> str:
    """From the first span to the last, as it was written."""
    return " ".join(text[spans[0].start : spans[-1].end].split()) if spans else ""
