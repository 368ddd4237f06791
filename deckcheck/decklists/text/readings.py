"""Step 2: everything that a line could be, taken by itself. What it is, is left to `choice`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache

from deckcheck.cards.catalog import Catalog
from deckcheck.deck.leader_role import leader_role
from deckcheck.decklists.reading import Reading
from deckcheck.decklists.text.card_lines import card_readings, split_label
from deckcheck.decklists.text.cleaning import Cleaned, cleaned
from deckcheck.decklists.text.headings import Heading
from deckcheck.decklists.text.leftovers import Leftover
from deckcheck.decklists.text.lines import INLINE_COMMENT, Line, Style, clear_line
from deckcheck.decklists.text.phrases import splittings
from deckcheck.decklists.text.spans import Lexicon, Span, TokenKind, lexicon, of_kind

_SPREADSHEET_ERROR = re.compile(r"\s*#(?:N/A|NV|[A-Z/0]+[!?]|#{3,}[\t,;])")
_COMMENT_SIGN = re.compile(r"[\s>]*(#+|//+|<!--)")
_FRAMED = re.compile(r"[\s*_]*(?:<h[1-6]|[-=~]+ ?[^-=~]+[-=~]+[\s*_]*$|[\[【〈《][^\[\]【】]+[\]】〉》][\s*_]*$)")
_TIME = re.compile(r"\d[:h]\d\d")
_LONGEST_CHAT_NAME = 6


class WrittenLine(Line):
    """A line whose spans must be weighed."""

    def __init__(self, words: Lexicon, raw: str, text: Cleaned, atoms: Sequence[Span], style: Style = "") -> None:
        super().__init__(raw)
        self.lexicon, self.cleaned = words, text
        ways = [_without_chat_prefix(spans) for spans in splittings(words, text.text, atoms)]
        self.spans = ways[0]
        self.style = style or self._style()
        self.heading = Heading(words, text, self.spans)
        self.label, self.after_label = split_label(words, text, self.spans)
        readings = [reading for spans in ways for reading in card_readings(words, text, spans)]
        # A second way to split the line counts only if it leaves nothing unknown.
        known = [own for own in readings if own.items and all(item.reference.card.is_known for item in own.items)]
        self.cards = tuple(
            known if len(ways) > 1 and known else card_readings(words, text, ways[0]) if len(ways) > 1 else readings
        )

    @property
    def leftover(self) -> Leftover:
        return self.heading.leftover

    @property
    def text(self) -> str:
        """The line, to be quoted."""
        return " ".join(self.cleaned.text.split())

    @property
    def has_marked_card(self) -> bool:
        """Whether it has a leader's mark, and words that may be the leader's name."""
        return any(item.role for item in self.items)

    @cached_property
    def time(self) -> Span | None:
        return next((span for span in of_kind(self.spans, TokenKind.STAMP) if _is_time(span)), None)

    def _style(self) -> Style:
        if _FRAMED.match(self.cleaned.text) and not re.search(r"\[[*x ]?\]", self.cleaned.text):
            return "framed"
        return ":" if self.spans and self.spans[-1].kind is TokenKind.COLON else ""


def any_line(catalog: Catalog, raw: str) -> Line:
    """The long way, for a line that is not blank and no setting, title or note."""
    text = cleaned(raw)
    if _SPREADSHEET_ERROR.match(text.text):
        return Line(raw, Reading("unread", " ".join(text.text.split())))
    words = lexicon(catalog)
    if sign := _COMMENT_SIGN.match(text.text):
        return _comment_line(words, raw, text, sign)
    end = _comment_start(words, text.text)
    line = _written_line(words, raw, text._replace(text=text.text[:end]))
    if line.is_blank and (sign := _COMMENT_SIGN.match(text.text, end)):
        return _comment_line(words, raw, text, sign)
    line.comment = text.text[end:].strip().lstrip("#/ \t")
    if line.comment and line.cards and isinstance(line, WrittenLine):
        line.cards += _as_its_comment_says(words, line)
    return line


def _comment_line(words: Lexicon, raw: str, text: Cleaned, sign: re.Match[str]) -> Line:
    inside = text._replace(text=" " * sign.end() + text.text[sign.end() :].removesuffix("-->"))
    style: Style = "#" if sign[1] == "#" else "##" if sign[1][0] == "#" else "//"
    line = WrittenLine(words, raw, inside, words.atoms(inside.text), style)
    line.comment = inside.text.strip().lstrip("#/ ")
    return line


def _comment_start(words: Lexicon, text: str) -> int:
    """The # of `#B01-008` only says that a number follows."""
    for sign in INLINE_COMMENT.finditer(text):
        codes = words.catalog.codes_in(text[sign.end() : sign.end() + 40])
        if not (sign[0].endswith("#") and codes and codes[0].start == 0):
            return sign.start()
    return len(text)


def _written_line(words: Lexicon, raw: str, text: Cleaned) -> Line:
    atoms = words.atoms(text.text)
    said = [
        atom
        for atom in atoms
        if atom.kind
        in (TokenKind.WORD, TokenKind.NUMBER, TokenKind.CODE, TokenKind.TRAIT, TokenKind.SET, TokenKind.STAMP)
    ]
    if not said and not of_kind(atoms, TokenKind.STRUCK):
        is_tally = bool(re.fullmatch(r"\s*(?:\|{2,5}|/{2,5}|[x×]+)\s*", text.text))
        return Line(raw, Reading("unread" if is_tally else "separator", text.text.strip()))
    line = WrittenLine(words, raw, text, atoms)
    if of_kind(atoms, TokenKind.STRUCK) and not any(item.reference.card.is_known for item in line.items):
        return _struck_line(words, raw, text, of_kind(atoms, TokenKind.STRUCK), line)
    return line


def _struck_line(words: Lexicon, raw: str, text: Cleaned, struck: list[Span], as_it_stands: Line) -> Line:
    """A card that is struck out is set aside. Signs round a heading only frame it."""
    if as_it_stands.items:
        return as_it_stands
    bare = text.text
    for span in struck:
        inner = re.sub(r"~~|</?\w+>|\[/?\w+\]", lambda sign: " " * len(sign[0]), span.text)
        bare = bare[: span.start] + inner + bare[span.end :]
    line = WrittenLine(words, raw, text._replace(text=bare), words.atoms(bare), "")
    if any(item.reference.card.is_known or item.count_style for item in line.items) and line.heading.subject != "kind":
        return Line(raw, None, [line.cards[0].with_items(is_aside=True, role="")._replace(subject="")])
    line.style = "framed"
    return line


def _as_its_comment_says(words: Lexicon, line: WrittenLine) -> tuple[Reading, ...]:
    """A comment that is nothing but a count, `sideboard` or `MC` may be meant."""
    if len(line.items) != 1 or len(line.comment) > 30:
        return ()
    said = WrittenLine(words, line.comment, Cleaned(line.comment), words.atoms(line.comment))
    reading, [item] = line.cards[0], line.items
    if [span.kind for span in said.spans] == [TokenKind.NUMBER] and said.heading.stated and not item.count_style:
        return (reading.with_items(copies=said.heading.stated.cards),)
    if said.heading.subject == "aside" and not said.leftover.unknown_words:
        return (reading.with_items(is_aside=True),)
    is_leader = said.heading.subject == "leader" and not item.role and leader_role(words.catalog).needs_mark
    return (reading.with_items(role="marked"),) if is_leader else ()


def _is_time(span: Span) -> bool:
    return span.kind is TokenKind.STAMP and bool(_TIME.search(span.text)) and "/" not in span.text


def _without_chat_prefix(spans: list[Span]) -> list[Span]:
    """`[21:14] Roy: 4 Soldier` is the message alone."""
    time = next((place for place, span in enumerate(spans[:4]) if _is_time(span)), None)
    if time is None or of_kind(
        spans[:time], TokenKind.WORD, TokenKind.CARD, TokenKind.UNIT, TokenKind.CODE, TokenKind.TERM
    ):
        return spans
    for place, span in enumerate(spans[time : time + _LONGEST_CHAT_NAME + 2], time):
        if span.means("leader", "aside", "aside_if_alone") and span.kind is TokenKind.TERM:
            break
        if span.kind is TokenKind.COLON and of_kind(
            spans[place + 1 :],
            TokenKind.WORD,
            TokenKind.TERM,
            TokenKind.CARD,
            TokenKind.CODE,
            TokenKind.UNIT,
            TokenKind.TRAIT,
        ):
            return spans[place + 1 :]
    return spans


@lru_cache(maxsize=1 << 16)
def read_line(catalog: Catalog, raw: str) -> Line:
    """The line with its readings. It is cached, since the lists of one event repeat many of their lines."""
    return clear_line(catalog, raw) or any_line(catalog, raw)
