"""Whether words that name no card exactly are close to one. Cheap enough to ask of every stray line of a list."""

from __future__ import annotations

from functools import lru_cache

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.name_index import NameIndex
from deckcheck.cards.names import is_japanese, name_key, words

_LONGEST_TEXT = 300


def is_typo_of(typed: str, word: str) -> bool:
    """Whether one key is the other mistyped. One typo is allowed for every four letters, and none in a word of two."""
    return OSA.distance(typed, word) <= (0 if len(word) < 3 else max(1, len(word) // 4))


def misspelt_card(catalog: Catalog, text: str) -> Card | None:
    """The card whose whole name the text is, but for a few typos."""
    typed = name_key(text[:_LONGEST_TEXT])
    # Most slips are single, and only a few names are then of the right length.
    return _nearest(catalog, typed, 1) or _nearest(catalog, typed, len(typed) // 3 + 1)


@lru_cache(maxsize=64)
def _nearest(catalog: Catalog, typed: str, most_typos: int) -> Card | None:
    found = []
    for index in catalog.indexes_for(typed):
        names = _names_between(index, len(typed) - most_typos, len(typed) + most_typos)
        best = process.extractOne(typed, names, scorer=OSA.distance, score_cutoff=most_typos)
        if best and is_typo_of(typed, best[0]):
            found.append((best[1], index.by_name[best[0]]))
    return min(found, key=lambda pair: pair[0])[1] if found else None


@lru_cache(maxsize=512)
def _names_between(index: NameIndex, shortest: int, longest: int) -> list[str]:
    return [name for name in index.by_name if shortest <= len(name) <= longest]


def is_one_card_misspelt(catalog: Catalog, text: str) -> bool:
    """Whether the text is a name with a typo or two, and not a name with a number or another word beside it."""
    card = misspelt_card(catalog, text)
    if not card or catalog.named(text):
        return False
    keys = []
    for _, unit, title in (*catalog.spellings(card), *(spelling for _, spelling in catalog.other_names(card))):
        keys += [name_key(unit) + name_key(title), name_key(title) + name_key(unit)]
    return _digits(name_key(text)) in map(_digits, keys) and not _is_more_than_a_name(text, keys)


def _is_more_than_a_name(text: str, keys: list[str]) -> bool:
    typed, parts = name_key(text), words(text)
    if name_key(" ".join(parts[1:])) in keys or name_key(" ".join(parts[:-1])) in keys:
        return True
    # One more Latin letter is a typo, but one more Japanese character may be a word.
    spare_characters = 1 if typed.isascii() else 0
    return any(key in typed and len(typed) - len(key) > spare_characters for key in keys)


def _digits(key: str) -> list[str]:
    return sorted(filter(str.isdigit, key))


def similar_cards(catalog: Catalog, text: str, least: int, limit: int = 3) -> list[Card]:
    """The cards whose names score `least` or more out of 100 against the text, best first."""
    typed = name_key(text[:_LONGEST_TEXT])
    found = [
        (score, index.by_name[name])
        for index in catalog.indexes_for(typed)
        for name, score, _ in process.extract(typed, _names(index), scorer=fuzz.ratio, score_cutoff=least, limit=limit)
    ]
    return list(dict.fromkeys(card for _, card in sorted(found, key=lambda pair: -pair[0])))[:limit]


def is_misspelt_word(catalog: Catalog, word: str) -> bool:
    """Whether one word is a typo away from a unit, or from a name of one word."""
    typed = name_key(word)
    return any(
        process.extractOne(typed, _one_word_names(index), scorer=OSA.distance, score_cutoff=1)
        for index in catalog.indexes_for(typed)
    )


def is_part_of_a_name(catalog: Catalog, text: str) -> bool:
    """Whether the text is a card's title, or the start or the end of a name: `Altean Prince`, `Flamebreath`."""
    typed = name_key(text[:_LONGEST_TEXT])
    if len(typed) < (4 if is_japanese(typed) else 5):
        return False
    return any(
        f"\n{typed}" in _all_names(index)
        or f"{typed}\n" in _all_names(index)
        or process.extractOne(typed, _titles(index), scorer=fuzz.ratio, score_cutoff=85)
        for index in catalog.indexes_for(typed)
    )


@lru_cache(maxsize=32)
def _names(index: NameIndex) -> list[str]:
    return list(index.by_name)


@lru_cache(maxsize=32)
def _all_names(index: NameIndex) -> str:
    return "\n".join(["", *index.by_name, ""])


@lru_cache(maxsize=32)
def _titles(index: NameIndex) -> list[str]:
    return [name_key(title) for _, unit, title in index.spellings if unit]


@lru_cache(maxsize=32)
def _one_word_names(index: NameIndex) -> list[str]:
    alone = (name_key(title) for _, unit, title in index.spellings if not unit and len(words(title)) == 1)
    return [name for name in (*index.by_description, *alone) if len(name) > 2]
