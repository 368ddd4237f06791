"""The lines that say outright what they are, and need no game to be read: settings, goals, notes and quotations."""

from __future__ import annotations

import re

from deckcheck.decklists.reading import Reading
from deckcheck.decklists.text.cleaning import cleaned
from deckcheck.decklists.text.vocabulary import topics_of
from deckcheck.files.text import normalized

# Starts a comment that is never a heading or a total, whatever it says.
QUOTATION = "# | "
INLINE_COMMENT = re.compile(r"\s(?:#(?!\d)|//(?!/*$))")
_SETTING = re.compile(r"[\s*_>•-]*(\w+)[\s*_]*[:=][\s*_]*(.*?)[\s*_]*")
_LABELLED = re.compile(r"[\s*_>•-]*(\w+)[\s*_]*:[*_]*(.+)")
_COUNTED = re.compile(r"^\s*\d+ ?[x×]? [^\W\d]|\s[x×] ?\d+$")
_KEPT_COMMENT = re.compile(r"# (Name|Note):(?: (.*))?", re.DOTALL)
_LONGEST_SETTING = 300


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
