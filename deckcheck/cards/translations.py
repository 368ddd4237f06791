"""A game's translations.toml: its units, or else the words of its cards' names, in other languages."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from pathlib import Path

from deckcheck.cards.card import Card
from deckcheck.cards.game import Game
from deckcheck.files.toml import TomlFile
from deckcheck.files.validation import validated


class Translations:
    def __init__(self, game: Game) -> None:
        self._has_units = bool(game.unit_field)
        self._tables = _read(Path(game.file.path).with_name("translations.toml"))

    def of_unit(self, unit: str) -> Iterator[tuple[str, str]]:
        """Each language in which the unit has another name, and that name. A qualifier such as (Female) is kept."""
        stem, bracket, qualifier = unit.partition(" (")
        for language, table in self._tables.items():
            if stem in table:
                yield language, table[stem] + bracket + qualifier

    def of(self, card: Card) -> Iterator[tuple[str, str]]:
        """Each language in which the card has another name, and that name."""
        if not card.is_known:
            return
        if self._has_units:
            unit, comma, title = card.name.partition(", ")
            yield from ((language, other + comma + title) for language, other in self.of_unit(unit))
            return
        for language, table in self._tables.items():
            if (name := _word_for_word(card.name, table)) != card.name:
                yield language, name


def _word_for_word(name: str, table: dict[str, str]) -> str:
    phrases = "|".join(map(re.escape, sorted(filter(None, table), key=len, reverse=True))) or "(?!)"
    return re.sub(rf"(?<!\w)(?:{phrases})(?!\w)", lambda found: table[found[0]], name)


def _read(path: Path) -> dict[str, dict[str, str]]:
    """For each language, the translations by their English."""
    return validated(TomlFile.read(path), dict[str, dict[str, str]]) if os.path.exists(path) else {}
