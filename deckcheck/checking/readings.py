"""Judging a document under every reading of its lines, to learn which doubts the verdict hangs on."""

from __future__ import annotations

from typing import NamedTuple

from deckcheck.cards.card import Card
from deckcheck.decklists.assembly import all_reading_choices, assemble, cautious_deck
from deckcheck.decklists.document import Document
from deckcheck.decklists.reading import ReadLine
from deckcheck.findings import Verdict
from deckcheck.rules.format import Format
from deckcheck.rules.judging import Judgement, judge

# Which reading is taken for each ambiguous line, in the lines' order.
Combination = tuple[int, ...]


class AmbiguousLine(NamedTuple):
    """A line with several readings. It `matters` if the verdict hangs on it.

    `verdicts` are those of its readings, if it decides the verdict by itself while the others are read as usual.
    """

    line: ReadLine
    verdicts: tuple[Verdict, ...]
    matters: bool


class Readings(NamedTuple):
    """The lines that have several readings, and every verdict that the readings give."""

    ambiguous: list[AmbiguousLine]
    verdicts: set[Verdict]


def judge_readings(document: Document, format_: Format, chosen: Card | None, likeliest: Judgement) -> Readings:
    """How the document fares under all its readings. `likeliest` is the judgement of the usual one."""
    lines, catalog = document.lines, document.catalog
    ambiguous = [line for line in lines if len(line.readings) > 1]
    if not ambiguous:
        return Readings([], {likeliest.verdict})
    all_choices = all_reading_choices(lines)
    if all_choices is None:
        return _judged_with_caution(ambiguous, judge(cautious_deck(catalog, lines), format_, chosen))
    verdicts = {
        tuple(choices.values()): judge(assemble(catalog, lines, choices), format_, chosen).verdict
        for choices in all_choices
    }
    return Readings([_weighed(line, index, verdicts) for index, line in enumerate(ambiguous)], set(verdicts.values()))


def _judged_with_caution(ambiguous: list[ReadLine], without_them: Judgement) -> Readings:
    """The result when there are too many combinations to try: sure only if the deck is illegal without those lines."""
    is_illegal = without_them.verdict == "illegal"
    lines = [AmbiguousLine(line, (), matters=not is_illegal) for line in ambiguous]
    return Readings(lines, {"illegal"} if is_illegal else {"legal", "unverified"})


def _weighed(line: ReadLine, index: int, verdicts: dict[Combination, Verdict]) -> AmbiguousLine:
    def by_reading(others: Combination) -> tuple[Verdict, ...]:
        return tuple(verdicts[*others[:index], choice, *others[index + 1 :]] for choice in range(len(line.readings)))

    usual = by_reading(next(iter(verdicts)))
    if len(set(usual)) > 1:
        return AmbiguousLine(line, usual, matters=True)
    return AmbiguousLine(line, (), matters=any(len(set(by_reading(others))) > 1 for others in verdicts))
