"""What one line of a text list says, taken by itself. Lines that need their neighbours are settled in `listing`."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from deckcheck.cards.catalog import Catalog
from deckcheck.cards.names import key, words
from deckcheck.decklists.counts import ONLY_COUNT, Form, Reading, checked_count, readings
from deckcheck.decklists.deck import MAX_CARDS, Role
from deckcheck.decklists.references import Fit, Reference, exact_reference, resolve
from deckcheck.files.text import plain
from deckcheck.findings import DeckcheckError, Finding, quoted

Kind = Literal[
    "blank", "comment", "name", "note", "game", "format", "total", "cards", "unreadable",
    "heading", "leader heading", "main heading", "sideboard heading", "sideboard cards",
]  # fmt: skip

LEADER_LABELS = {"mc", "leader", "lord", "king", "hero", "maincharacter", "roi", "heros", "主人公"}
SIDEBOARD_LABELS = {"sideboard", "side", "sidedeck", "sb", "maybe", "maybeboard", "considering"}
MAIN_LABELS = {"deck", "main", "maindeck", "mainboard", "decklist", "cards", "army"}
_HEADING_WORDS = {"and", "card", "deck", "main", "other", "rest", "unit", "the"}

SETTING = re.compile(r"(game|format) ?[:=] ?(.*)", re.IGNORECASE)
USUAL_LINE = re.compile(r"([1-9][0-9]?)(x?) ([A-Za-z][A-Za-z0-9,'+-]*+(?: [A-Za-z][A-Za-z,'-]*+)*+)")
_KEPT_COMMENT = re.compile(r"# (Name|Note):(?: (.*))?", re.DOTALL)
_SPREADSHEET_ERROR = re.compile(r"#(?:N/A|NV|[A-Z/0]+[!?]|#{3,}[\t,;])")
_INLINE_COMMENT = re.compile(r"\s(?:#(?!\d)|//)")
_RULE_OR_FENCE = re.compile(r"[-=_*~+.|:─━・ \t]+|```\w*")
_BULLET = re.compile(r"(?:[-*+>] |\[[ xX]?\] |[•·◦▪‣・●○■□◆] ?|-(?=[^\W\d]))+")
LEADER_MARK = re.compile(r"[★⭐]|[(\[](?:mc|leader|lord)[)\]]", re.IGNORECASE)
_TOTAL = re.compile(
    r"(?:(?:grand |deck )?total(?: cards)?|deck size|合?計)[ :=,;\t(]*(\d{1,9})(?: ?(?:cards?|cartes?|枚))?\)?\.?"
    r"(?: ?\([^()]*\))?|(\d{1,9}) (?:cards(?: in total| total)?|total)",
    re.IGNORECASE,
)
_FRAMED = re.compile(r"[-=_~\[【<]+ ?([^-=_~\[\]【】<>]+?) ?[-=_~\]】>]+")
_SEPARATOR = re.compile(r"[,;、\t]")
_YEAR = re.compile(r"(?:19|20)\d\d")
_MOST_PIECES, _MOST_PIECES_IN_A_NAME = 500, 4


class Item(NamedTuple):
    copies: int
    reference: Reference
    form: Form = ""
    role: Role = ""


class Line(NamedTuple):
    kind: Kind
    text: str = ""
    items: tuple[Item, ...] = ()
    number: int = 0
    comment: str = ""


BLANK = Line("blank")


def split_comment(text: str) -> tuple[str, str]:
    """The line before its trailing comment, and that comment with its sign."""
    found = _INLINE_COMMENT.search(text)
    return (text[: found.start()], text[found.start() :]) if found else (text, "")


def tidy(text: str) -> str:
    """A line without its comment, bullet, emphasis and surplus spaces."""
    text = " ".join(split_comment(text)[0].replace("**", "").split())
    return text[bullet.end() :] if (bullet := _BULLET.match(text)) else text


@lru_cache(maxsize=16)
def line_parser(catalog: Catalog) -> LineParser:
    return LineParser(catalog)


class LineParser:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.leader_labels = {*LEADER_LABELS, key(catalog.game.leader_word)}
        # The lists of one event repeat most of their lines.
        self.parse = lru_cache(maxsize=1 << 16)(self._parse)
        self._vocabulary: set[str] = set()

    def _parse(self, raw: str) -> Line:
        # A short cut for nine lines in ten, to the result that the long way gives.
        if usual := USUAL_LINE.fullmatch(raw):
            reference = resolve(self.catalog, usual[3])
            if reference.fit == Fit.EXACT and not self.catalog.named(raw):
                return Line("cards", raw, (Item(int(usual[1]), reference, "signed" if usual[2] else "bare"),))
        return self.parse_any(raw)

    def parse_any(self, raw: str) -> Line:
        text = plain(raw).strip()
        if not text:
            return BLANK
        if _SPREADSHEET_ERROR.match(text):
            return Line("unreadable", text, number=MAX_CARDS)
        if text.startswith(("#", "//")):
            if kept := _KEPT_COMMENT.fullmatch(raw):
                return Line("name" if kept[1] == "Name" else "note", kept[2] or "")
            return Line("comment", comment=text.lstrip("#/ "))
        if _RULE_OR_FENCE.fullmatch(text):
            return Line("blank", text)
        text, comment = split_comment(text)
        line = self._statement(tidy(text), text)
        return line._replace(comment=comment.lstrip("#/ \t")) if comment else line

    def _statement(self, text: str, untidied: str) -> Line:
        if setting := SETTING.fullmatch(text):
            return Line("game" if setting[1].lower() == "game" else "format", setting[2])
        if total := _TOTAL.fullmatch(text):
            return Line("total", text, number=int(total[1] or total[2]))
        label, colon, rest = text.partition(":")
        if colon and not rest:
            return self._heading(label)
        if colon and key(label) in SIDEBOARD_LABELS and not rest.strip().isdigit():
            return Line("sideboard cards", text, self._items(rest.strip()))
        if colon and key(label) in self.leader_labels and not rest.strip().isdigit() and not self.catalog.named(text):
            items = self._items(rest.strip())
            return Line("cards", text, tuple(i._replace(role="named" if i.copies == 1 else "marked") for i in items))
        if ("\t" in untidied or "|" in untidied) and (line := self._columns(untidied)):
            return line
        items = self._items(text)
        if len(items) == 1 and items[0].reference.fit == Fit.NONE:
            if "\t" in untidied and len(several := self._several(untidied)) > 1:
                return Line("cards", text, several)
            return self._not_a_card(text, items[0]) or Line("cards", text, items)
        return Line("cards", text, items)

    def _heading(self, label: str) -> Line:
        name = key(re.sub(r"[(\[]\d+[^(\[]*$", "", label))
        if name in self.leader_labels:
            return Line("leader heading", label)
        if name in SIDEBOARD_LABELS or name in MAIN_LABELS:
            return Line("main heading" if name in MAIN_LABELS else "sideboard heading", label)
        if self.is_category(label):
            return Line("heading", label)
        item = self._item(label)
        is_card = item.reference.known or bool(self.catalog.codes_in(label))
        if item.form and (is_card or item.form == "signed" or label[0].isdigit()):
            return Line("cards", label, (item,))
        return Line("heading", label, (item,) if is_card else ())

    def _not_a_card(self, text: str, item: Item) -> Line | None:
        """Headings whose form is also a count's, which the game's own words give away."""
        framed = _FRAMED.fullmatch(text)
        label = framed[1] if framed else item.reference.text
        if key(label) in SIDEBOARD_LABELS:
            return Line("sideboard heading", label)
        if item.role or not (framed or item.form) or not self.is_category(label):
            return None
        if framed or item.form == "bracket" or text.startswith(f"{label}:"):
            return self._heading(label)
        return Line("unreadable", text, number=item.copies)

    def is_category(self, label: str) -> bool:
        """Whether the label is made of the game's words for kinds of card: `Boosters`, `Cost 1`, `Red units`."""
        if not self._vocabulary:
            game = self.catalog.game
            values = {
                v for f in game.fields_with("heading") for card in self.catalog.cards for v in card.values(f) or ()
            }
            self._vocabulary = {word for value in (*values, *game.fields) for word in words(str(value))}
            self._vocabulary |= _HEADING_WORDS | MAIN_LABELS | self.leader_labels | set(words(game.leader_word))
        parts = [word for word in words(label) if not word.isdigit()]
        return bool(parts) and all(
            word in self._vocabulary or word.removesuffix("s") in self._vocabulary for word in parts
        )

    def _columns(self, text: str) -> Line | None:
        """A count and a card among cells that may also hold a set or a remark."""
        cells = [tidy(cell) for cell in re.split(r"[\t|]", text) if cell.strip()]
        counts = [found["n"] for cell in cells if (found := ONLY_COUNT.fullmatch(cell))]
        if len(counts) != 1:
            return None
        others = [cell for cell in cells if not ONLY_COUNT.fullmatch(cell)]
        role: Role = (
            "marked" if any(LEADER_MARK.search(cell) or key(cell) in ("mc", "leader") for cell in others) else ""
        )
        reference, ignored = resolve(self.catalog, LEADER_MARK.sub("", " ".join(others)).strip()), []
        if reference.fit < Fit.PART_OF_NAME:
            ignored = [cell for cell in others if resolve(self.catalog, cell).fit == Fit.NONE]
            if any(self._item(cell).form or self.catalog.codes_in(cell) for cell in ignored):
                return None
            # With a code in the row, a cell that is no card may be its name, and must agree with it.
            if reference.fit == Fit.NONE or len(others) - len(ignored) > 1:
                reference = resolve(self.catalog, " ".join(cell for cell in others if cell not in ignored))
        if reference.fit == Fit.NONE:
            return None
        item = Item(checked_count(counts[0]), reference, "signed", role)
        return Line("cards", " ".join(cells), (item,), comment=", ".join(ignored))

    def _items(self, text: str) -> tuple[Item, ...]:
        """One card if the text can be one; else several, perhaps after a label; else one unknown card."""
        single = self._item(text)
        if single.reference.fit >= Fit.PART_OF_NAME:
            return (single,)
        label, colon, rest = text.partition(":")
        is_label = colon and (self.is_category(label) or not (self._item(label).form or self.catalog.exactly(label)))
        is_label = is_label and not self.catalog.codes_in(label) and not ONLY_COUNT.fullmatch(rest.strip())
        several = self._several(rest, label) if is_label else self._several(text)
        if several and all(item.reference.fit >= Fit.PART_OF_NAME for item in several):
            return several
        if single.reference.fit == Fit.DOUBTFUL or len(several) < 2:
            return (single,)
        sure = sum(bool(item.form or self.catalog.codes_in(item.reference.text)) for item in several)
        if sure > 1 or any(item.reference.known for item in several) or (is_label and not self.catalog.game.unit_field):
            return several
        return (single,)

    def _several(self, text: str, label: str = "") -> tuple[Item, ...]:
        pieces = [tidy(piece) for piece in _SEPARATOR.split(text) if piece.strip()]
        if len(pieces) > _MOST_PIECES:
            raise DeckcheckError(f"the line is over the limit of {_MOST_PIECES} cards or cells")
        items: list[Item] = []
        open_text = ""
        start = 0
        while start < len(pieces):
            for end in range(min(start + _MOST_PIECES_IN_A_NAME, len(pieces)), start, -1):
                item = self._labelled(", ".join(pieces[start:end]), label)
                if item.reference.fit >= Fit.PART_OF_NAME:
                    break
            if open_text and not item.reference.known and self._completes(items[-1], item, pieces[start]):
                items[-1], open_text = self._item(f"{open_text}, {pieces[start]}"), ""
            else:
                items.append(item)
                open_text = "" if item.reference.known else pieces[start]
            start = end
        return tuple(items)

    def _completes(self, first: Item, second: Item, piece: str) -> bool:
        """Whether two unknown pieces are the halves of one `Unit, Title`."""
        has_code = self.catalog.codes_in(first.reference.text)
        is_new = second.form and (first.form or piece[0].isdigit())
        return bool(self.catalog.game.unit_field) and not has_code and not is_new

    def _labelled(self, text: str, label: str) -> Item:
        item = self._item(text)
        unit_cards = self.catalog.unit_cards(label) if label else []
        if not unit_cards:
            return item
        if not item.reference.known:
            titled = resolve(self.catalog, f"{label}, {item.reference.text}")
            return item._replace(reference=titled) if titled.fit == Fit.EXACT else item
        card = item.reference.card
        if card in unit_cards or card.has(self.catalog.game.unit_field, label):
            return item
        message = f"{item.reference.code or 'this card'} is {quoted(card.name)}, but the line says {label}"
        warning = Finding("name-mismatch", "warning", message, (card.name,), remedy="The card wins; check it.")
        return item._replace(reference=item.reference.remarking(warning))

    def _item(self, text: str) -> Item:
        unstarred, stars = LEADER_MARK.subn(" ", text)
        if stars:
            return self._item(" ".join(unstarred.split()))._replace(role="marked")
        if whole := exact_reference(self.catalog, text):
            return self._whole(text, whole)
        options: list[tuple[Reading, Reference]] = []
        for reading in readings(text):
            reference = resolve(self.catalog, reading.rest)
            if reference.fit >= Fit.PART_OF_NAME:
                return Item(checked_count(reading.digits), reference, reading.form)
            options.append((reading, reference))
        whole = resolve(self.catalog, text)
        ends_in_code = any(code.end == len(text) for code in self.catalog.codes_in(text))
        for reading, reference in sorted(options, key=lambda option: -option[1].fit):
            is_plausible = reading.form != "glued" and not _YEAR.fullmatch(reading.digits)
            if is_plausible and reference.fit >= whole.fit and (reading.leading or not ends_in_code):
                return Item(checked_count(reading.digits), reference, reading.form)
        return Item(1, whole)

    def _whole(self, text: str, whole: Reference) -> Item:
        """A text that is a card as it stands, though its digits might be a count: `Melee 2`, `Melee (2)`."""
        for reading in readings(text) if not whole.code else ():
            if other := self.catalog.named(reading.rest):
                if reading.form in ("signed", "bracket") and text.casefold() not in map(str.casefold, whole.card.names):
                    return Item(checked_count(reading.digits), resolve(self.catalog, reading.rest), reading.form)
                if reading.digits.startswith("-"):
                    checked_count(reading.digits)
                name = whole.card.name
                message = f"{quoted(text)} is taken as that one card, but could be {reading.digits} of {other.name}"
                remedy = f'Write "1 {name}" or "{reading.digits} {other.name}".'
                return Item(1, whole.remarking(Finding("two-readings", "warning", message, (name,), remedy=remedy)))
        return Item(1, whole)
