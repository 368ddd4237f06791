"""A limit on the unclear lines of one list, since each takes some milliseconds to weigh.

Past it, a line is still reported, but as unread. It may then be anything, so no verdict rests on what follows.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable

from deckcheck.cards.catalog import Catalog
from deckcheck.deck.deck import MAX_CARDS
from deckcheck.decklists.reading import Reading
from deckcheck.decklists.text.lines import Line, fixed_line, is_a_comment, read_line

_MOST_IN_A_DECK, _MOST_IN_A_COLLECTION = 1_000, 5_000
# A long line counts as one more for each so many characters.
_CHARACTERS_OF_A_LINE = 100


class ParseBudget:
    def __init__(self, catalog: Catalog, card_limit: int) -> None:
        self._catalog = catalog
        self._left = _MOST_IN_A_DECK if card_limit <= MAX_CARDS else _MOST_IN_A_COLLECTION

    def lines_for(self, raw: str, read: Callable[[], Iterable[Line]]) -> list[Line]:
        """What `read` gives, while the budget lasts."""
        if self._left > 0:
            lines = list(read())
            self._left -= sum(1 + len(line.raw) // _CHARACTERS_OF_A_LINE for line in lines if not _is_clear(line))
            return lines
        if not raw.strip() or is_a_comment(raw):
            return [read_line(self._catalog, raw, False)]
        return [fixed_line(self._catalog, raw, Reading("unread", " ".join(raw.split()), subject="limit"))]


def _is_clear(line: Line) -> bool:
    if not line.words.tokens:
        return True
    return "cards" in line.forms and not line.is_comment and not line.words.has("word")
