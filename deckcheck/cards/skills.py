"""A card's text in pieces, by the marks that its game's file describes, so that it can be set in type."""

from __future__ import annotations

import re
from typing import Literal, NamedTuple

from deckcheck.cards.card import Card
from deckcheck.cards.game import Game

PieceKind = Literal["title", "text", "timing", "kind", "symbol"]
_MARK_KINDS: tuple[PieceKind, ...] = ("timing", "kind", "symbol")
_LONGEST_TITLE = 70


class SkillPiece(NamedTuple):
    """`words` are a mark's without its brackets, and `written` is the piece as it stands in the text."""

    kind: PieceKind
    words: str
    written: str


def skill_lines(game: Game, card: Card) -> list[str]:
    """The card's skills, with each step of one on a line of its own."""
    if not game.skills.new_line:
        return list(card.skills)
    steps = (step.strip() for skill in card.skills for step in skill.split(game.skills.new_line))
    return [step for step in steps if step]


def skill_pieces(game: Game, line: str) -> list[SkillPiece]:
    """The line's marks and the words between them. The words before the first mark of timing are the skill's title."""
    marks = list(game.compiled(game.skills.marks, "skills", "marks").finditer(line)) if game.skills.marks else []
    title_end = next((mark.start() for mark in marks if mark.groupdict().get("timing")), 0)
    if title_end >= _LONGEST_TITLE:
        title_end = 0
    pieces = []
    position = 0
    for mark in marks:
        before = line[position : mark.start()]
        pieces += [SkillPiece("title" if mark.start() <= title_end else "text", before, before), _piece_of(mark)]
        position = mark.end()
    return [*pieces, SkillPiece("text", line[position:], line[position:])]


def _piece_of(mark: re.Match[str]) -> SkillPiece:
    for kind in _MARK_KINDS:
        if words := mark.groupdict().get(kind):
            return SkillPiece(kind, words, mark[0])
    return SkillPiece("text", mark[0], mark[0])
