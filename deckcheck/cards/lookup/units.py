"""The units of a catalog, by every name that they go by."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.lookup.sounds import SoundIndex
from deckcheck.cards.name_index import Spelling, without_qualifier
from deckcheck.cards.names import is_japanese, kana_key, name_key, words

_LONGEST_UNIT_IN_WORDS, _LONGEST_UNIT_IN_KANA = 3, 12
# The very sound of a unit's Japanese name counts for a little more than one word of a title.
_SAME_SOUND_COST, _COST_A_POINT, _LIKE_THE_ENGLISH, _SURE_COST = -0.1, 0.1, 0.15, 0.9
# Letters that begin a unit's name are more likely that, unless they are just what the kana say.
_SHORTEST_TRUSTED_SOUND, _AS_ROMANISED, _UNFINISHED_COST = 4, 99.2, 0.7
# Likewise for letters that are one typo from a unit's name.
_BEATS_A_TYPO, _MISTYPED_COST = 97.5, 1.3
_SHORTEST_MISTYPED = 6
# A unit by its current name, for each key of another.
Meanings = dict[str, list[str]]


class Units:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._cards: dict[str, list[Card]] = defaultdict(list)
        if catalog.game.unit_field:
            for card in catalog.cards:
                self._cards[_unit_of(card)].append(card)

    def called(self, text: str) -> list[str]:
        """The units with this name. A current name beats any other, and `Corrin` is both Corrins."""
        return (self._by_japanese_name if is_japanese(text) else self._by_latin_name).get(kana_key(text), [])

    def cards_called(self, text: str) -> list[Card]:
        return [card for unit in self.called(text) for card in self._cards[unit]]

    def at_either_end(self, text: str) -> tuple[list[Card], str]:
        """The cards of the unit that the text begins or ends with, and the rest of the text."""
        splits = list(_splits(words(text), " ", _LONGEST_UNIT_IN_WORDS, shortest=1))
        if is_japanese(text):
            splits += _splits(list(name_key(text)), "", _LONGEST_UNIT_IN_KANA, shortest=2)
        for meaning in (self.called, self._one_typo_from, self.surely_meant_by):
            for end, rest in splits:
                if units := meaning(end):
                    return [card for unit in units for card in self._cards[unit]], rest
        return [], text

    def _one_typo_from(self, word: str) -> list[str]:
        """The units whose name is the only one that a long word is one typo from."""
        if len(word) < _SHORTEST_MISTYPED or " " in word:
            return []
        near = process.extract(kana_key(word), list(self._by_latin_name), scorer=OSA.distance, score_cutoff=1)
        return self._by_latin_name[near[0][0]] if len(near) == 1 else []

    def surely_meant_by(self, word: str) -> list[str]:
        """The units that the word sounds like, if that is no further off than a typo."""
        costs = self.costs_by_sound(name_key(word)) if len(word) >= _SHORTEST_TRUSTED_SOUND and " " not in word else {}
        best = min(costs.values(), default=_SURE_COST)
        return [unit for unit, cost in costs.items() if cost == best < _SURE_COST]

    def costs_by_sound(self, word: str) -> dict[str, float]:
        """The units whose Japanese name the word may be in Latin letters, with costs as the word index counts them."""
        alike = self._sounds.alike(word) if self._sounds and word.isascii() else {}
        names = list(self._by_latin_name) if alike else []
        may_be_unfinished = len(word) < _SHORTEST_TRUSTED_SOUND or any(name.startswith(word) for name in names)
        may_be_mistyped = process.extractOne(word, names, scorer=OSA.distance, score_cutoff=1) is not None

        def cost(unit: str, likeness: float) -> float:
            by_sound = _SAME_SOUND_COST + _COST_A_POINT * (100 - likeness)
            if may_be_unfinished and likeness < _AS_ROMANISED:
                by_sound = max(by_sound, _UNFINISHED_COST)
            if may_be_mistyped and likeness < _BEATS_A_TYPO:
                by_sound = max(by_sound, _MISTYPED_COST)
            return round(by_sound - _LIKE_THE_ENGLISH * fuzz.ratio(word, name_key(without_qualifier(unit))) / 100, 2)

        return {unit: cost(unit, likeness) for unit, likeness in alike.items()}

    @cached_property
    def _by_latin_name(self) -> Meanings:
        current = {(unit, unit) for unit in self._cards}
        translated = {(other, unit) for unit in self._cards for _, other in self._catalog.translations.of_unit(unit)}
        aliases, *older = (_names_in(index.spellings) for index in self._catalog.latin_indexes)
        return _meanings(current, aliases, translated, *older)

    @cached_property
    def _by_japanese_name(self) -> Meanings:
        return _meanings(self._japanese_names)

    @cached_property
    def _japanese_names(self) -> set[tuple[str, str]]:
        return _names_in(self._catalog.japanese_spellings() if self._cards else ())

    @cached_property
    def _sounds(self) -> SoundIndex | None:
        if not self._japanese_names:
            return None

        return SoundIndex((without_qualifier(name), unit) for name, unit in sorted(self._japanese_names))


@lru_cache(maxsize=16)
def units_of(catalog: Catalog) -> Units:
    return Units(catalog)


def _unit_of(card: Card) -> str:
    return card.name.partition(", ")[0]


def _names_in(spellings: Iterable[Spelling]) -> set[tuple[str, str]]:
    return {(name, _unit_of(card)) for card, name, _ in spellings if name}


def _meanings(*sources: set[tuple[str, str]]) -> Meanings:
    """The units for each name's key. Each source holds (name, unit), and beats those after it."""
    meanings: Meanings = {}
    for source in sources:
        for shortened in (False, True):
            by_key: Meanings = defaultdict(list)
            for name, unit in sorted(source):
                by_key[kana_key(without_qualifier(name) if shortened else name)].append(unit)
            meanings = {name: list(dict.fromkeys(units)) for name, units in by_key.items()} | meanings
    return meanings


def _splits(parts: list[str], gap: str, longest: int, shortest: int) -> Iterator[tuple[str, str]]:
    """Each end of the parts with the rest, the longest first."""
    for length in range(min(longest, len(parts) - 1), shortest - 1, -1):
        yield gap.join(parts[:length]), gap.join(parts[length:])
        yield gap.join(parts[-length:]), gap.join(parts[:-length])
