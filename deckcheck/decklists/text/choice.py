"""Step 3: which of its readings a line gets. The first rule of `RULES` that has an answer decides.

An answer is the reading taken, followed by any that lost narrowly.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from deckcheck.cards.catalog import Catalog
from deckcheck.decklists.reading import Reading, ReadLine
from deckcheck.decklists.text import card_rules, frame_rules, heading_rules
from deckcheck.decklists.text.lines import Line, may_be_figures
from deckcheck.decklists.text.readings import WrittenLine
from deckcheck.decklists.text.surroundings import LineContext, ListContext

Rule = Callable[[WrittenLine, LineContext], Sequence[Reading]]

RULES: dict[str, Rule] = {
    "comment": heading_rules.comment,
    "labelled-detail": frame_rules.labelled_detail,
    "signature": frame_rules.signature,
    "chat-header": frame_rules.chat_header,
    "total": heading_rules.total,
    "card-as-heading": heading_rules.card_as_heading,
    "card-as-title": frame_rules.card_as_title,
    "lone-labelled-card": card_rules.lone_labelled_card,
    "figure-not-count": card_rules.figure_not_count,
    "odd-count": card_rules.odd_count,
    "minus-sign": card_rules.minus_sign,
    "named-cards": card_rules.named_cards,
    "card-not-installed": card_rules.card_not_installed,
    "legend": frame_rules.legend,
    "kind-as-title": frame_rules.kind_as_title,
    "known-heading": heading_rules.known_heading,
    "misspelt-setting": card_rules.misspelt_setting,
    "greeting-or-sign-off": frame_rules.greeting_or_sign_off,
    "doubtful-heading": heading_rules.doubtful_heading,
    "title": frame_rules.title,
    "own-heading": heading_rules.own_heading,
    "harmless-words": frame_rules.harmless_words,
    "unknown-card": card_rules.unknown_card,
    "unread": card_rules.unread,
}


def choose(catalog: Catalog, numbers: Sequence[int], lines: Sequence[Line]) -> list[ReadLine]:
    listed = ListContext(catalog, lines)
    has_many_figures = may_be_figures(lines)
    chosen = []
    for place, (number, line) in enumerate(zip(numbers, lines, strict=True)):
        if isinstance(line, WrittenLine):
            chosen.append(_by_rules(number, line, LineContext(listed, place)))
        elif has_many_figures and (readings := card_rules.figure_not_count(line, LineContext(listed, place))):
            chosen.append(ReadLine(number, tuple(readings), "figure-not-count", line.raw))
        else:
            chosen.append(line.as_it_stands(number))
    return chosen


def _by_rules(number: int, line: WrittenLine, spot: LineContext) -> ReadLine:
    name, readings = next((name, answer) for name, rule in RULES.items() if (answer := rule(line, spot)))
    if line.comment:
        readings = [reading._replace(comment=line.comment) for reading in readings]
    return ReadLine(number, tuple(dict.fromkeys(readings)), name, line.raw)
