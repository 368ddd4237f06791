"""A game's cards, and finding one by its exact name or number."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from deckcheck.cards.card import Card, CardData, as_tuple
from deckcheck.cards.game import Code, Game, whole_word_pattern
from deckcheck.cards.names import key
from deckcheck.files.text import plain


class Catalog:
    """`partial` is true while the game has a complete list that is not installed."""

    def __init__(self, game: Game, cards: list[CardData], *, partial: bool = False) -> None:
        self.game = game
        self.cards = [Card(data) for data in cards]
        self.partial = partial
        self._per_line_fields = game.fields_with("per_line")
        self._listed: dict[tuple[Card, str], Card] = {}

    @property
    def update_advice(self) -> str:
        """A sentence to append to a miss that the complete list might mend."""
        if not self.partial:
            return ""
        return f" The {self.game.name} catalog is partial; complete it with `deckcheck catalog update {self.game.id}`."

    def named(self, text: str) -> Card | None:
        return self._by_name.get(key(text))

    def numbered(self, number: str) -> Card | None:
        return self._by_number.get(number)

    def exactly(self, text: str) -> Card | None:
        """The card with this name, alias or code."""
        return self.named(text) or (self.numbered(code.number) if (code := self.whole_code(text)) else None)

    def whole_code(self, text: str) -> Code | None:
        found = self._code_pattern.fullmatch(plain(text).strip())
        return self.game.code_from(found) if found else None

    def codes_in(self, text: str) -> list[Code]:
        return [self.game.code_from(found) for found in self._code_pattern.finditer(text)]

    def unit_cards(self, text: str) -> list[Card]:
        """The cards of the unit that `text` names, in games whose names are `Unit, Title`."""
        return self._by_unit.get(key(text), [])

    def spellings(self, card: Card) -> Iterator[tuple[str, str]]:
        """Every accepted (unit, title) of a card. The unit is empty in games that have none."""
        for name in card.names:
            unit, comma, title = name.partition(", ")
            if comma and self.game.unit_field:
                yield unit, title
                for alias in self._unit_aliases.get(unit, ()):
                    yield alias, title
            else:
                yield "", name

    def as_listed(self, card: Card, number: str) -> Card:
        """The card as one line of a deck has it: per-line fields come from the number written there, if any."""
        if not self._per_line_fields:
            return card
        if (card, number) not in self._listed:
            own = [p for p in card.printings if self.game.number_of(p["code"]) == number] if number else []
            fields = {name: [v for p in own for v in as_tuple(p.get(name))] for name in self._per_line_fields}
            self._listed[card, number] = Card({**card.data, **fields})
        return self._listed[card, number]

    def fields_to_show(self) -> list[str]:
        """The game's own fields, less those that exist only on a deck's line."""
        return [name for name, field in self.game.data.get("fields", {}).items() if not field.get("per_line")]

    def to_json(self, card: Card) -> dict[str, Any]:
        """Fields declared `many` are lists; the rest hold one value or null, with any further ones under `also`."""
        data: dict[str, Any] = {"name": card.name, "game": self.game.id, "id": card.id, "codes": list(card.codes)}
        also: dict[str, Any] = {}
        for name, field in self.game.data.get("fields", {}).items():
            values = list(card.values(name) or ())
            data[name] = values if field.get("many") else next(iter(values), None)
            if len(values) > 1 and not field.get("many"):
                also[name] = values[1:]
        return {**data, "aliases": list(card.names[1:]), "also": also, "unknown": card.data.get("unknown", [])}

    @cached_property
    def _unit_aliases(self) -> dict[str, list[str]]:
        aliases = defaultdict(list)
        if self.game.unit_field:
            for alias, unit in self.game.fields[self.game.unit_field].get("aliases", {}).items():
                aliases[unit].append(alias)
        return aliases

    @cached_property
    def _by_name(self) -> dict[str, Card]:
        own: dict[str, Card] = {}
        others: dict[str, Card] = {}
        for card in self.cards:
            for index, (unit, title) in enumerate(self.spellings(card)):
                unit, title = key(unit), key(title)
                # A unit named by signs alone, such as ???, leaves no trace in a key.
                unit = unit if unit[:1].isalnum() else ""
                (others if index else own)[unit + title] = others[title + unit] = card
        return others | own

    @cached_property
    def _by_number(self) -> dict[str, Card]:
        return {number: card for card in self.cards for number in card.data["numbers"]}

    @cached_property
    def _by_unit(self) -> dict[str, list[Card]]:
        units = defaultdict(list)
        for card in self.cards if self.game.unit_field else ():
            units[card.name.partition(", ")[0]].append(card)
        return {key(name): cards for unit, cards in units.items() for name in (unit, *self._unit_aliases.get(unit, ()))}

    @cached_property
    def _code_pattern(self) -> re.Pattern[str]:
        if self.game.code_pattern:
            return self.game.code_pattern
        codes = sorted(self._by_number, key=len, reverse=True)
        return whole_word_pattern("|".join(map(re.escape, codes)) or "(?!)")
