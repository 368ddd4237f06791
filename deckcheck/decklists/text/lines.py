"""A line of a list with its candidates, once its comment, its markup and a chat's name and time are taken off.

Settings, goals, notes and quotations say outright what they are, and need no game to be read.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import groupby
from typing import Literal

from deckcheck.cards.catalog import Catalog
from deckcheck.cards.names import name_key
from deckcheck.deck.leader import leader_role
from deckcheck.decklists.reading import Item, Reading
from deckcheck.decklists.text.candidates import Candidate, Form, candidates_for, columns_of
from deckcheck.decklists.text.parser import TooManyParsesError
from deckcheck.decklists.text.scanning import Cleaned, cleaned, without_markup
from deckcheck.decklists.text.tokenizing import TokenLine, tokenized
from deckcheck.decklists.text.tokens import WORDS, of_kind
from deckcheck.decklists.text.unexplained import ASIDE_TOPICS, Words
from deckcheck.decklists.text.vocabulary import topics_of
from deckcheck.files.text import normalized

# How a line is set off: by nothing, a colon at its end, signs on both sides, or the sign of a comment or of Markdown.
Style = Literal["", ":", "framed", "#", "//", "##"]

SPREADSHEET_ERROR = re.compile(r"\s*#(?:N/A|NV|[A-Z/0]+[!?]|#{3,}[\t,;])")
_COMMENT_SIGN = re.compile(r"[\s>→]*(#+|//+|<!--)")
_FRAMED = re.compile(r"[\s*_]*(?:<h[1-6]|[-=~]+ ?[^-=~]+[-=~]+[\s*_]*$|[\[【〈《][^\[\]【】]+[\]】〉》][\s*_]*$)")
_TICK_BOX = re.compile(r"\[[*x ]?\]")
_STRIKE = re.compile(r"~~|</?(?:s|del|strike)>|\[/?(?:s|strike)\]", re.IGNORECASE)
_SPEAKER = re.compile(
    r"\W{0,2}(?:[\d/.-]{6,10}\W{1,2})?[012]?\d[:h][0-5]\d(?::\d\d)?(?: ?[AaPp][Mm])?\W{1,3}"
    r"(?:<(?P<nick>[^<>]{1,30})> |(?P<name>[^\t:]{1,30})(?::\s|\t))(?=\s*\S)|<(?P<alone>[^\W\d][^<>\s]{0,29})> (?=\S)"
)
_LONGEST_COMMENT_THAT_IS_A_MARK = 30
_MOST_NUMBERS_IN_A_ROW = 30

# Starts a comment that is never a heading or a total, whatever it says.
QUOTATION = "# | "
INLINE_COMMENT = re.compile(r"\s(?:#(?!\d)|//(?!/*$))")
_SETTING = re.compile(r"[\s*_>•-]*(\w+)[\s*_]*[:=][\s*_]*(.*?)[\s*_]*")
_LABELLED = re.compile(r"[\s*_>•-]*(\w+)[\s*_]*:[*_]*(.+)")
_COUNTED = re.compile(r"^\s*\d+ ?[x×]? [^\W\d]|\s[x×] ?\d+$")
_KEPT_COMMENT = re.compile(r"# (Name|Note):(?: (.*))?", re.DOTALL)
_LONGEST_SETTING = 300


class Line:
    """`words` are all of its tokens, and `columns` its bare numbers with the facts that each could be."""

    def __init__(
        self,
        raw: str,
        candidates: Sequence[Candidate],
        words: Words,
        columns: dict[str, frozenset[str]] | None = None,
        style: Style = "",
        speaker: str = "",
    ) -> None:
        self.raw, self.candidates, self.words = raw, tuple(candidates), words
        self.columns, self.style, self.speaker = columns or {}, style, speaker
        self.forms = frozenset([candidate.form for candidate in candidates])

    def reading_as(self, *forms: Form) -> Reading | None:
        return next((candidate.reading for candidate in self.candidates if candidate.form in forms), None)

    def with_candidates(self, candidates: Sequence[Candidate]) -> Line:
        return Line(self.raw, candidates, self.words, self.columns, self.style, self.speaker)

    @property
    def is_comment(self) -> bool:
        return "comment" in self.forms

    @cached_property
    def is_blank(self) -> bool:
        return self.candidates[0].reading.kind in ("blank", "separator")

    @cached_property
    def items(self) -> tuple[Item, ...]:
        """Its cards, known or not, at first sight."""
        reading = self.reading_as("cards", "open")
        return reading.items if reading else ()


def fixed_line(catalog: Catalog, raw: str, reading: Reading) -> Line:
    form: Form = "comment" if reading.kind == "comment" else "fixed"
    return Line(raw, [Candidate(form, reading)], Words(catalog, "", ()))


@lru_cache(maxsize=1 << 16)
def read_line(catalog: Catalog, raw: str, may_head: bool = True, may_be_numbered: bool = True) -> Line:
    """The line with its candidates. The words of a comment are looked at only if it `may_head` cards.

    It is cached, since the lists of one event repeat many of their lines.
    """
    text = cleaned(raw)
    if outright := outright_reading(raw, text.text):
        return fixed_line(catalog, raw, outright)
    if SPREADSHEET_ERROR.match(text.text):
        return fixed_line(catalog, raw, Reading("unread", " ".join(text.text.split())))
    if sign := _COMMENT_SIGN.match(text.text):
        return _comment_line(catalog, raw, text, sign, may_head)
    end = _comment_start(catalog, text.text)
    line = written_line(catalog, raw, text._replace(text=text.text[:end]), may_be_numbered)
    if line.is_blank and (sign := _COMMENT_SIGN.match(text.text, end)):
        return _comment_line(catalog, raw, text, sign, may_head)
    comment = text.text[end:].strip().lstrip("#/ \t")
    return _with_comment(catalog, line, comment) if comment else line


def is_a_comment(raw: str) -> bool:
    return bool(_COMMENT_SIGN.match(raw))


def written_line(catalog: Catalog, raw: str, text: Cleaned, may_be_numbered: bool = True) -> Line:
    """The line that this text is, taken to have no comment."""
    plain, speaker = _without_speaker(catalog, without_markup(text.text))
    ways = tokenized(catalog, text._replace(text=plain))
    first = ways[0]
    if not of_kind(first.tokens, *WORDS, "code") and first.words.has("struck"):
        return _struck_line(catalog, raw, text)
    if all(token.is_a("tally", "times", "star", "arrow", "sign") and not token.digits for token in first.tokens):
        is_a_tally = bool(re.fullmatch(r"\s*(?:\|{2,5}|/{2,5}|[x×]+)\s*", plain))
        return fixed_line(catalog, raw, Reading("unread" if is_a_tally else "separator", plain.strip()))
    columns, candidates = {}, [Candidate("open", Reading("unread", first.quotation))]
    if not _is_a_flood_of_numbers(first):
        with suppress(TooManyParsesError):
            columns, candidates = columns_of(first), candidates_for(ways, may_be_numbered)
    return Line(raw, candidates, first.words, columns, _style(text.text, first), speaker)


def _is_a_flood_of_numbers(line: TokenLine) -> bool:
    """More in a row than any card has facts. Each could be a count, and trying them all would take seconds."""
    runs = groupby(line.tokens, lambda token: token.number is not None)
    return any(is_a_number and len(list(run)) > _MOST_NUMBERS_IN_A_ROW for is_a_number, run in runs)


def _style(text: str, line: TokenLine) -> Style:
    if _FRAMED.match(text) and not _TICK_BOX.search(text):
        return "framed"
    return ":" if ":" in line.text[line.tokens[-1].end :] else ""


def _without_speaker(catalog: Catalog, text: str) -> tuple[str, str]:
    """`[21:14] Roy: 4 Soldier` as its message, in the same place, and who sent that."""
    found = _SPEAKER.match(text)
    name = (found["nick"] or found["name"] or found["alone"]) if found else ""
    if not found or name in ("s", "del", "strike"):
        return text, ""
    said = tokenized(catalog, Cleaned(name))[0].words
    if of_kind(said.tokens, "code", "titled") or any(token.is_a("leader", *ASIDE_TOPICS) for token in said.tokens):
        return text, ""
    return " " * found.end() + text[found.end() :], name_key(name)


def _struck_line(catalog: Catalog, raw: str, text: Cleaned) -> Line:
    """A card that is struck out is set aside. Such signs round a heading only frame it."""
    line = written_line(catalog, raw, text._replace(text=_STRIKE.sub(lambda sign: " " * len(sign[0]), text.text)))
    cards = line.reading_as("cards", "open")
    if cards and "heading" not in line.forms and any(item.names_a_card or item.count_style for item in cards.items):
        return line.with_candidates([Candidate("cards", cards.with_items(is_aside=True, role="")._replace(subject=""))])
    return Line(raw, line.candidates, line.words, style="framed")


def _comment_start(catalog: Catalog, text: str) -> int:
    """The # of `#B01-008` only says that a number follows."""
    for sign in INLINE_COMMENT.finditer(text):
        codes = catalog.codes_in(text[sign.end() : sign.end() + 40])
        if not (sign[0].endswith("#") and codes and codes[0].start == 0):
            return sign.start()
    return len(text)


def _comment_line(catalog: Catalog, raw: str, text: Cleaned, sign: re.Match[str], may_head: bool) -> Line:
    """A comment may be a heading. A # that touches a number or a code may be no comment at all."""
    inside = " " * sign.end() + text.text[sign.end() :].removesuffix("-->")
    comment = inside.strip().lstrip("#/ ")
    as_comment = Reading("comment", comment=comment)
    touches_a_number = sign[1] == "#" and bool(re.match(r"\w*-?\d", text.text[sign.end() :]))
    is_in_brackets = comment.startswith("(") and comment.endswith(")")
    if not touches_a_number and (not may_head or is_in_brackets):
        return fixed_line(catalog, raw, as_comment)
    style: Style = "#" if sign[1] == "#" else "##" if sign[1][0] == "#" else "//"
    line = written_line(catalog, raw, text if touches_a_number else text._replace(text=inside))
    forms: tuple[Form, ...] = ("heading", "card-heading", "words", "count")
    if touches_a_number or (style == "##" and "card-heading" in line.forms):
        forms += ("cards",)
    others = [
        Candidate(candidate.form, candidate.reading._replace(comment=comment))
        for candidate in line.candidates
        if candidate.form in forms
    ]
    return Line(raw, [Candidate("comment", as_comment), *others], line.words, style=style)


def _with_comment(catalog: Catalog, line: Line, comment: str) -> Line:
    candidates = list(line.candidates)
    if len(line.items) == 1 and len(comment) <= _LONGEST_COMMENT_THAT_IS_A_MARK:
        candidates += _as_its_comment_says(catalog, line, read_line(catalog, comment))
    return line.with_candidates(
        [candidate._replace(reading=candidate.reading._replace(comment=comment)) for candidate in candidates]
    )


def _as_its_comment_says(catalog: Catalog, line: Line, comment: Line) -> list[Candidate]:
    """A comment that is nothing but a count, `sideboard` or `MC` may be meant."""
    model = line.candidates[0]
    if model.form != "cards":
        return []
    [item], count, heading = line.items, comment.reading_as("count"), comment.reading_as("heading")
    if count and count.stated and not item.count_style:
        return [model._replace(reading=model.reading.with_items(copies=count.stated.cards))]
    if heading and heading.subject == "aside" and not comment.words.has("word"):
        return [model._replace(reading=model.reading.with_items(is_aside=True))]
    if heading and heading.subject == "leader" and not item.role and leader_role(catalog).needs_mark:
        return [model._replace(reading=model.reading.with_items(role="marked"))]
    return []


def setting_in(raw: str) -> Reading | None:
    """`Game: cipher` or `Format: standard`."""
    text, *comment = INLINE_COMMENT.split(cleaned(raw).text, 1)
    found = _SETTING.fullmatch(text) if len(raw) < _LONGEST_SETTING else None
    topics = topics_of(found[1]) if found and found[2] else frozenset()
    if found and topics & {"game", "format"}:
        return Reading("game" if "game" in topics else "format", found[2], comment="".join(comment).strip())
    return None


def outright_reading(raw: str, text: str) -> Reading | None:
    """None for any other line. `text` is the line once cleaned."""
    if not text.strip():
        return Reading("blank")
    if kept := _KEPT_COMMENT.fullmatch(raw):
        return Reading("name" if kept[1] == "Name" else "note", kept[2] or "")
    if raw.lstrip().startswith(QUOTATION):
        return Reading("comment", comment=raw.strip()[2:])
    if ":" not in text and "=" not in text:
        return None
    return _goal_in(raw) or setting_in(raw)


def _goal_in(raw: str) -> Reading | None:
    """From the line as it is, since a condition's brackets look like markup. Cards with counts are no goal."""
    text, *comment = INLINE_COMMENT.split(normalized(raw), 1)
    found = _LABELLED.fullmatch(text.strip())
    if not found or "goal" not in topics_of(found[1]) or _COUNTED.search(found[2]):
        return None
    return Reading("goal", found[2].strip(), comment="".join(comment).strip())
