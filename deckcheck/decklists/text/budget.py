"""A limit on the unclear lines of one list, since each takes some milliseconds to weigh.

Past it, a line is still reported, but only glanced at. It may then be anything, so no verdict rests on what follows.
"""

from __future__ import annotations

import re

from deckcheck.cards.catalog import Catalog
from deckcheck.deck.deck import MAX_CARDS
from deckcheck.deck.references import reference_to, unknown_reference
from deckcheck.decklists.reading import Item, Reading
from deckcheck.decklists.text.lines import Line, clear_line
from deckcheck.decklists.text.readings import read_line
from deckcheck.files.text import normalized

PAST_THE_LIMIT = "past-the-limit"
_MOST_IN_A_DECK, _MOST_IN_A_COLLECTION = 1_000, 5_000
# A long line counts as one more for each so many characters.
_CHARACTERS_OF_A_LINE = 100
_COUNTED = r"(?P<before>[1-9][0-9]?)(?: ?[x×])?\s+(?P<first>\S.*)|(?P<second>.*\S)\s?[x×](?P<after>[1-9][0-9]?)"


class ParseBudget:
    def __init__(self, catalog: Catalog, card_limit: int) -> None:
        self._catalog = catalog
        self._left = _MOST_IN_A_DECK if card_limit <= MAX_CARDS else _MOST_IN_A_COLLECTION

    @property
    def is_spent(self) -> bool:
        return self._left <= 0

    def count(self, line: Line) -> Line:
        if not line.stands_alone and not _is_clear(line):
            self._left -= 1 + len(line.raw) // _CHARACTERS_OF_A_LINE
        return line

    def glance_at(self, raw: str) -> Line:
        if raw.lstrip().startswith(("#", "//")):
            return read_line(self._catalog, raw)
        return clear_line(self._catalog, raw) or Line(raw, self._reading(raw), rule=PAST_THE_LIMIT)

    def _reading(self, raw: str) -> Reading:
        text = " ".join(normalized(raw).split())
        found = re.fullmatch(_COUNTED, text)
        if not found:
            return Reading("unread", text, zone="unsure")
        name = found["first"] or found["second"]
        card = self._catalog.exactly(name)
        reference = reference_to(card, name) if card else unknown_reference(name)
        item = Item(reference, int(found["before"] or found["after"]), is_certain=False, at=(0, len(raw)))
        return Reading("cards", items=(item,), zone="unsure")


def _is_clear(line: Line) -> bool:
    if line.fixed:
        return line.fixed.kind != "unread"
    return line.is_comment or (bool(line.items) and all(item.reference.card.is_known for item in line.items))
