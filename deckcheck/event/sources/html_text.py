"""The text of an HTML mail or of a word processor's document, laid out as a plain-text mail has it."""

from __future__ import annotations

import re
from html.parser import HTMLParser
from io import BytesIO
from typing import Literal

from deckcheck.files.archives import Archive, UnpackLimit, damaged_error

Effect = Literal["", "hidden", "quoted", "struck", "verbatim", "cell"]
Attributes = list[tuple[str, str | None]]

_BLOCKS = {"p", "div", "li", "tr", "table", "h1", "h2", "h3", "h4", "h5", "h6", "pre", "blockquote", "hr"}
_NEVER_CLOSED = {"br", "hr", "img", "meta", "link", "col", "input", "wbr"}
_EFFECTS: dict[str, Effect] = {
    **dict.fromkeys(("style", "script", "title"), "hidden"),
    **dict.fromkeys(("s", "del", "strike"), "struck"),
    **dict.fromkeys(("td", "th"), "cell"),
    "pre": "verbatim",
}
_DEEPEST = 200


def text_of_html(html: str) -> str:
    page = _PageText()
    page.feed(html)
    page.close()
    return "\n".join(line.strip() for line in "".join(page.pieces).splitlines()).strip("\n")


def text_of_docx(data: bytes, path: str, unpack_limit: UnpackLimit) -> str:
    import mammoth

    Archive(data, path, unpack_limit)
    try:
        html = mammoth.convert_to_html(BytesIO(data), convert_image=lambda _: [], ignore_empty_paragraphs=False).value
    except Exception:  # A damaged document raises errors of many kinds.
        raise damaged_error(path) from None
    return text_of_html(html)


class _PageText(HTMLParser):
    """A table's row is a line with tabs, a quotation has `>` before it, and what is struck out has `~~` round it."""

    def __init__(self) -> None:
        super().__init__()
        self.pieces = ["\n"]
        self._open: list[tuple[str, Effect]] = []
        # Word puts a paragraph into every cell, which starts a line only if another comes before it.
        self._is_cell_empty = self._owes_a_break = False

    def handle_starttag(self, tag: str, attrs: Attributes) -> None:
        if tag == "br":
            self.pieces.append("\n")
        elif tag in ("td", "th"):
            self._is_cell_empty, self._owes_a_break = True, False
            if not self._is_at_start():
                self.pieces.append("\t")
        elif tag in _BLOCKS:
            self._end_block(tag)
        if tag not in _NEVER_CLOSED and len(self._open) < _DEEPEST:
            self._open.append((tag, _effect_of(tag, attrs)))

    def handle_endtag(self, tag: str) -> None:
        if tag in _BLOCKS:
            self._end_block(tag)
        if any(name == tag for name, _ in self._open):
            while self._open.pop()[0] != tag:
                pass

    def handle_data(self, data: str) -> None:
        effects = {effect for _, effect in self._open}
        is_between_parts = self._is_at_start() or self._is_cell_empty or self._owes_a_break
        if "hidden" in effects or (is_between_parts and not data.strip()):
            return
        if self._owes_a_break and not self._is_at_start():
            self.pieces.append("\n")
        self._is_cell_empty = self._owes_a_break = False
        text = data if "verbatim" in effects else re.sub(r"\s+", " ", data)
        if "struck" in effects and text.strip():
            text = f"~~{text}~~"
        if "quoted" in effects:
            text = ("> " if self._is_at_start() else "") + text.replace("\n", "\n> ")
        self.pieces.append(text)

    def _is_at_start(self) -> bool:
        return self.pieces[-1] == "\n"

    def _end_block(self, tag: str) -> None:
        if tag not in ("tr", "table") and any(effect == "cell" for _, effect in self._open):
            self._owes_a_break = not self._is_cell_empty
        elif not self._is_at_start():
            self.pieces.append("\n")


def _effect_of(tag: str, attributes: Attributes) -> Effect:
    """Mail programs indent with a bare blockquote, and say so when it is a quotation."""
    values = {name: (value or "").lower() for name, value in attributes}
    style = values.get("style", "")
    is_cited = values.get("type") == "cite" or "cite" in values or "quote" in values.get("class", "")
    if tag == "blockquote" and (is_cited or "border-left" in style):
        return "quoted"
    return "struck" if "line-through" in style else _EFFECTS.get(tag, "")
