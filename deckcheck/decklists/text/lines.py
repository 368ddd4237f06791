"""A line, and the forms of it that need no weighing."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Literal

from deckcheck.cards.catalog import Catalog
from deckcheck.deck.references import Fit, resolve
from deckcheck.decklists.reading import AS_WRITTEN, NAMED_CARDS, Item, Reading, ReadLine
from deckcheck.decklists.text.cleaning import cleaned
from deckcheck.decklists.text.vocabulary import topics_of
from deckcheck.files.text import normalized

# How a line is set off: by nothing, a colon at its end, signs on both sides, or the sign of a comment or of Markdown.
Style = Literal["", ":", "framed", "#", "//", "##"]

_TITLED_LINE = re.compile(r"([1-9][0-9]?)x? ((?P<name>[^#,]+, [^#]*?[^#\d)])(?: \([A-Z]\d\d-\d{3}[A-Z]*\+?\))?)")
USUAL_LINE = re.compile(
    r"([1-9][0-9]?)x? ([A-Za-z](?:[A-Za-z,' -]|\([A-Za-z]+\))*(?<![ ,'-])(?: \([A-Z]\d\d-\d{3}[A-Z]*\+?\))?"
    r"|[A-Za-z][\w-]*\+?)",
    re.ASCII,
)
SETTING = re.compile(r"[\s*_>•-]*(\w+)[\s*_]*[:=][\s*_]*(.*?)[\s*_]*")
_LABELLED = re.compile(r"[\s*_>•-]*(\w+)[\s*_]*:[*_]*(.+)")
_COUNTED = re.compile(r"^\s*\d+ ?[x×]? [^\W\d]|\s[x×] ?\d+$")
_KEPT_COMMENT = re.compile(r"# (Name|Note):(?: (.*))?", re.DOTALL)
# Starts a comment that is never a heading or a total, whatever it says.
QUOTATION = "# | "
INLINE_COMMENT = re.compile(r"\s(?:#(?!\d)|//(?!/*$))")


class Line:
    """`fixed` is set if the line says outright what it is. `cards` are its readings as cards, the likeliest first."""

    def __init__(
        self,
        raw: str,
        fixed: Reading | None = None,
        cards: Sequence[Reading] = (),
        stands_alone: bool = False,
        rule: str = AS_WRITTEN,
    ) -> None:
        self.raw, self.fixed, self.cards, self._rule = raw, fixed, tuple(cards), rule
        self.style: Style = ""
        self.comment = ""
        # Whether its counts and cards stand in a spreadsheet's columns, or in the usual form, and so need no weighing.
        self.is_plain = bool(cards)
        # Whether it neither bears on other lines nor has a second reading.
        self.stands_alone = stands_alone

    def as_it_stands(self, number: int) -> ReadLine:
        if self.fixed:
            return ReadLine(number, (self.fixed,), self._rule, self.raw)
        return ReadLine(number, self.cards, NAMED_CARDS, self.raw)

    @property
    def is_comment(self) -> bool:
        return self.style in ("#", "//", "##")

    @property
    def items(self) -> tuple[Item, ...]:
        return self.cards[0].items if self.cards else ()

    @property
    def is_blank(self) -> bool:
        return bool(self.fixed and self.fixed.kind in ("blank", "separator"))


def setting_in(raw: str) -> Reading | None:
    """`Game: cipher` or `Format: standard`, which must be read before the game is known."""
    found = SETTING.fullmatch(INLINE_COMMENT.split(cleaned(raw).text)[0]) if len(raw) < 300 else None
    topics = topics_of(found[1]) if found and found[2] else frozenset()
    if found and topics & {"game", "format"}:
        return Reading("game" if "game" in topics else "format", found[2])
    return None


def clear_line(catalog: Catalog, raw: str) -> Line | None:
    """None for a line that needs weighing."""
    return _usual_line(catalog, raw) or _outright_line(raw, cleaned(raw).text)


def _outright_line(raw: str, text: str) -> Line | None:
    """A blank line, a setting, a goal, the title, a note or a quotation. `text` is the line once cleaned."""
    if not text.strip():
        return Line(raw, Reading("blank"), stands_alone=True)
    if kept := _KEPT_COMMENT.fullmatch(raw):
        return Line(raw, Reading("name" if kept[1] == "Name" else "note", kept[2] or ""), stands_alone=True)
    if raw.lstrip().startswith(QUOTATION):
        return Line(raw, Reading("comment", comment=raw.strip()[2:]), stands_alone=True)
    if goal := _goal_in(raw):
        return Line(raw, goal, stands_alone=True)
    if setting := setting_in(raw):
        comment = "".join(INLINE_COMMENT.split(text, 1)[1:]).strip()
        return Line(raw, setting._replace(comment=comment), stands_alone=True)
    return None


def _goal_in(raw: str) -> Reading | None:
    """From the line as it is, since a condition's brackets look like markup. Cards with counts are no goal."""
    text, *comment = INLINE_COMMENT.split(normalized(raw), 1)
    found = _LABELLED.fullmatch(text.strip())
    if not found or "goal" not in topics_of(found[1]) or _COUNTED.search(found[2]):
        return None
    return Reading("goal", found[2].strip(), comment="".join(comment).strip())


def _usual_line(catalog: Catalog, raw: str) -> Line | None:
    """A short cut for nine lines in ten, to the result that the long way gives."""
    if not (found := USUAL_LINE.fullmatch(raw) or _with_a_title_to_the_letter(catalog, raw)):
        return _usual_leader(catalog, raw)
    reference = resolve(catalog, found[2])
    if reference.fit != Fit.EXACT or catalog.is_own_name(raw):
        return None
    item = Item(reference, int(found[1]), "before", "", False, True, (0, len(raw)), found.span(2), found.span(1))
    return Line(raw, None, [Reading("cards", "", (item,))], True)


def _with_a_title_to_the_letter(catalog: Catalog, raw: str) -> re.Match[str] | None:
    """A title may hold any signs, if it is written just as the catalog has it."""
    found = _TITLED_LINE.fullmatch(raw)
    card = catalog.named(found["name"]) if found else None
    return found if found and card and card.name == found["name"] else None


def _usual_leader(catalog: Catalog, raw: str) -> Line | None:
    label, _, name = raw.partition(": ")
    game = catalog.game
    if not game.leader or (label != game.leader_word and label not in game.words.leader):
        return None
    if not USUAL_LINE.fullmatch(f"1 {name}") or (reference := resolve(catalog, name)).fit != Fit.EXACT:
        return None
    place = (len(raw) - len(name), len(raw))
    item = Item(reference, role="named", at=place, name_at=place)
    return Line(raw, None, [Reading("cards", items=(item,), subject="leader", label=label)], True)


def may_be_figures(lines: Sequence[Line]) -> bool:
    """Whether the counts may be costs or the like. A quick look at the last cards, to spare most lists the question."""
    items = [item for line in lines[-8:] for item in line.items[:1] if line.is_plain and item.count_style]
    if len(lines) < 8 or not items:
        return len(lines) >= 8
    fields = items[0].reference.card.facts
    return any(all(item.reference.card.facts.get(field) == item.copies for item in items) for field in fields)
