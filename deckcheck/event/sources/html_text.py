"""The text of HTML as a reader sees it, laid out as a plain-text mail has it."""

from __future__ import annotations

import re
from collections import defaultdict
from html.parser import HTMLParser
from typing import Literal

# Text in an element that is "shrunk" to nothing shows again in one that is "sized".
Effect = Literal["hidden", "shrunk", "sized", "quoted", "struck", "verbatim", "cell"]
Attributes = list[tuple[str, str | None]]

_BLOCKS = {"p", "div", "li", "tr", "table", "h1", "h2", "h3", "h4", "h5", "h6", "pre", "blockquote", "hr"}
_NEVER_CLOSED = {"br", "hr", "img", "meta", "link", "col", "input", "wbr"}
_CLOSED_BY_THE_NEXT = {"p", "li", "tr", "td", "th"}
_TAGS: dict[Effect, tuple[str, ...]] = {
    "hidden": ("style", "script", "title", "template"),
    "struck": ("s", "del", "strike"),
    "cell": ("td", "th"),
    "verbatim": ("pre",),
}
_NOUGHT = r"0(?:\.0*)?(?![\d.])"
_STYLES: dict[Effect, re.Pattern[str]] = {
    "hidden": re.compile(rf"display:none|visibility:(?:hidden|collapse)|mso-hide:all|opacity:{_NOUGHT}"),
    "shrunk": re.compile(rf"font-size:{_NOUGHT}"),
    "sized": re.compile(rf"font-size:(?!{_NOUGHT})"),
    "struck": re.compile("line-through"),
}
_CLASS_RULE = re.compile(r"[\w-]*\.([\w-]+)")
_DEEPEST = 200


def text_of_html(html: str) -> str:
    page = _PageText()
    page.feed(html)
    page.close()
    return "\n".join(line.strip() for line in "".join(page.pieces).splitlines()).strip("\n")


def shows_more_than_its_text(html: str) -> bool:
    """Whether it has what a plain-text copy loses: a table, or text that is struck out or hidden."""
    styles = re.sub(r"\s", "", html.lower())
    has_a_style = any(_STYLES[effect].search(styles) for effect in ("hidden", "shrunk", "struck"))
    return has_a_style or bool(re.search(r"(?i)<(?:table|s|del|strike)[\s>]|\shidden[\s=>]", html))


class _PageText(HTMLParser):
    """A table's row is a line with tabs, a quotation has `>` before it, and what is struck out has `~~` round it."""

    def __init__(self) -> None:
        super().__init__()
        self.pieces = ["\n"]
        self._open: list[tuple[str, set[Effect]]] = []
        self._effects_of_class: dict[str, set[Effect]] = defaultdict(set)
        # Word puts a paragraph into every cell, which starts a line only if another comes before it.
        self._is_cell_empty = self._owes_a_break = False

    def handle_starttag(self, tag: str, attrs: Attributes) -> None:
        if tag in _CLOSED_BY_THE_NEXT and self._open and self._open[-1][0] == tag:
            self._open.pop()
        if tag == "br":
            self.pieces.append("\n")
        elif tag in ("td", "th"):
            self._is_cell_empty, self._owes_a_break = True, False
            if not self._is_at_start():
                self.pieces.append("\t")
        elif tag in _BLOCKS:
            self._end_block(tag)
        if tag not in _NEVER_CLOSED and len(self._open) < _DEEPEST:
            self._open.append((tag, self._effects_within(tag, attrs)))

    def handle_endtag(self, tag: str) -> None:
        if tag in _BLOCKS:
            self._end_block(tag)
        if any(name == tag for name, _ in self._open):
            while self._open.pop()[0] != tag:
                pass

    def handle_data(self, data: str) -> None:
        if self._open and self._open[-1][0] == "style":
            self._read_style_sheet(data)
        is_between_parts = self._is_at_start() or self._is_cell_empty or self._owes_a_break
        if self._effects & {"hidden", "shrunk"} or (is_between_parts and not data.strip()):
            return
        if self._owes_a_break and not self._is_at_start():
            self.pieces.append("\n")
        self._is_cell_empty = self._owes_a_break = False
        text = data if "verbatim" in self._effects else re.sub(r"\s+", " ", data)
        if "struck" in self._effects:
            text = "\n".join(f"~~{line}~~" if line.strip() else line for line in text.split("\n"))
        if "quoted" in self._effects:
            text = ("> " if self._is_at_start() else "") + text.replace("\n", "\n> ")
        self.pieces.append(text)

    @property
    def _effects(self) -> set[Effect]:
        return self._open[-1][1] if self._open else set()

    def _effects_within(self, tag: str, attributes: Attributes) -> set[Effect]:
        values = {name: (value or "").lower() for name, value in attributes}
        style, classes = values.get("style", ""), values.get("class", "")
        own = _effects_of_style(style).union(*(self._effects_of_class[name] for name in classes.split()))
        own.update(effect for effect, tags in _TAGS.items() if tag in tags)
        if "hidden" in values:
            own.add("hidden")
        # Mail programs indent with a bare blockquote, and say so when it is a quotation.
        is_cited = values.get("type") == "cite" or "cite" in values or "quote" in classes or "border-left" in style
        if tag == "blockquote" and is_cited:
            own.add("quoted")
        return own | (self._effects - {"shrunk"} if "sized" in own else self._effects)

    def _read_style_sheet(self, css: str) -> None:
        """Takes the rules for one class. Those within `@media` hold only on some screens."""
        depth = 0
        for rule in css.lower().replace("<!--", "").split("}"):
            selectors, _, style = rule.partition("{")
            depth += rule.count("{") - 1
            for selector in selectors.split(","):
                if not depth and (found := _CLASS_RULE.fullmatch(selector.strip())):
                    self._effects_of_class[found[1]] |= _effects_of_style(style)

    def _is_at_start(self) -> bool:
        return self.pieces[-1] == "\n"

    def _end_block(self, tag: str) -> None:
        if tag not in ("tr", "table") and "cell" in self._effects:
            self._owes_a_break = not self._is_cell_empty
        elif not self._is_at_start():
            self.pieces.append("\n")


def _effects_of_style(style: str) -> set[Effect]:
    compact = "".join(style.split())
    return {effect for effect, pattern in _STYLES.items() if pattern.search(compact)}
