"""What a query says of a card besides its name: `5/4`, `22弾`, `B18`, `SR`."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from deckcheck.cards.card import Card, Printing, Value
from deckcheck.cards.game import Game
from deckcheck.cards.names import value_key

_LEADING_ZEROS = re.compile(r"(?<!\d)0+(?=\d)")


class ParsedQuery(NamedTuple):
    """`words` are the rest of the query, and `wanted` a value for each of some fields."""

    words: str
    wanted: dict[str, str]

    def fits(self, card: Card) -> bool:
        """Whether the card has every wanted value. A set and a rarity must be those of one printing."""
        has_values = all(_holds(card.values(field) or (), value) for field, value in self.wanted.items())
        return has_values and (not card.printings or not self.wanted or self.printing_of(card) is not None)

    def printing_of(self, card: Card) -> Printing | None:
        def fits(printing: Printing) -> bool:
            return all(_holds(printing.values(f), value) for f, value in self.wanted.items() if f in printing.facts)

        return next(filter(fits, card.printings), None)

    def code_of(self, card: Card) -> str:
        printing = self.printing_of(card)
        return printing.code if printing else ""


def parse_query(query: str, game: Game, *, for_lookup: bool = False) -> ParsedQuery:
    """The query split into words and shorthand. `for_lookup` adds the shorthand that would be too rash in a list."""
    patterns = [("shorthand", pattern) for pattern in game.shorthand]
    if for_lookup:
        patterns += [("lookup_shorthand", pattern) for pattern in game.lookup_shorthand]
    wanted: dict[str, str] = {}
    for key, pattern in patterns:
        # Japanese needs no space on either side.
        apart = rf"(?a)(?<![A-Za-z0-9])(?i:{pattern})(?:(?<![!-~])|(?![A-Za-z0-9]))"
        found = game.compiled(apart, key).search(query)
        if not found:
            continue
        values = {field: value for field, value in found.groupdict().items() if value}
        if values.keys().isdisjoint(wanted):
            wanted |= values
            query = f"{query[: found.start()]} {query[found.end() :]}".strip()
    return ParsedQuery(query, wanted)


def _holds(values: Iterable[Value], wanted: str) -> bool:
    return any(_loosely(str(value)) == _loosely(wanted) for value in values)


def _loosely(value: str) -> str:
    return _LEADING_ZEROS.sub("", value_key(value))
