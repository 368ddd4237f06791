"""Judging a document under every reading of its lines, to learn which doubts the verdict hangs on."""

from __future__ import annotations

from typing import NamedTuple

from deckcheck.cards.card import Card
from deckcheck.checking.survival import way_out
from deckcheck.decklists.assembly import all_reading_choices, assemble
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
    """The lines that have several readings, and every verdict that those give if the remarks are only comments."""

    ambiguous: list[AmbiguousLine]
    verdicts: set[Verdict]
    remarks_matter: bool = False


def judge_readings(document: Document, format_: Format, chosen: Card | None, plain: Judgement) -> Readings:
    """How the document fares under all its readings. `plain` is the judgement of the plain one."""
    if not document.open_remarks:
        return _without_remarks(document, format_, chosen, plain)
    lines = tuple(line._replace(remote=()) if line.remarks else line for line in document.lines)
    readings = _without_remarks(document._replace(lines=lines), format_, chosen, plain)
    is_illegal_anyway = readings.verdicts == {"illegal"} and not way_out(document, format_, chosen)
    return readings._replace(remarks_matter=not is_illegal_anyway)


def _without_remarks(document: Document, format_: Format, chosen: Card | None, plain: Judgement) -> Readings:
    rivals = _judge_rivals(document, format_, chosen, plain)
    if rivals and rivals.verdicts != {"illegal"}:
        return rivals
    ambiguous = [line for line in document.lines if len(line.readings) > 1]
    if plain.verdict != "illegal":
        return Readings([AmbiguousLine(line, (), matters=True) for line in ambiguous], {"legal", "unverified"})
    way = way_out(document, format_, chosen)
    if not way:
        return Readings([AmbiguousLine(line, (), matters=False) for line in ambiguous], {"illegal"})
    verdicts: tuple[Verdict, ...] = ("illegal", way.verdict) if way.verdict and len(way.lines) == 1 else ()
    doubts = {line.number: AmbiguousLine(line, (), matters=True) for line in ambiguous}
    doubts |= {line.number: AmbiguousLine(line, verdicts, matters=True) for line in way.lines}
    return Readings([doubts[number] for number in sorted(doubts)], {"illegal", way.verdict or "unverified"})


def _judge_rivals(document: Document, format_: Format, chosen: Card | None, plain: Judgement) -> Readings | None:
    """The result without the remote readings. None if there are too many combinations to try."""
    lines = document.lines
    ambiguous = [line for line in lines if len(line.readings) > 1]
    if not ambiguous:
        return Readings([], {plain.verdict})
    all_choices = all_reading_choices(lines)
    if all_choices is None:
        return None
    verdicts = {
        tuple(choices.values()): judge(assemble(document.catalog, lines, choices), format_, chosen).verdict
        for choices in all_choices
    }
    return Readings([_weighed(line, index, verdicts) for index, line in enumerate(ambiguous)], set(verdicts.values()))


def _weighed(line: ReadLine, index: int, verdicts: dict[Combination, Verdict]) -> AmbiguousLine:
    def by_reading(others: Combination) -> tuple[Verdict, ...]:
        return tuple(verdicts[*others[:index], choice, *others[index + 1 :]] for choice in range(len(line.readings)))

    usual = by_reading(next(iter(verdicts)))
    if len(set(usual)) > 1:
        return AmbiguousLine(line, usual, matters=True)
    return AmbiguousLine(line, (), matters=any(len(set(by_reading(others))) > 1 for others in verdicts))
