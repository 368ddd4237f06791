"""The cards and units that words beside a list name. What the words mean is for the judge to read."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice

from rapidfuzz import process
from rapidfuzz.distance import OSA

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.names import is_japanese, kana_key, words
from deckcheck.deck.deck import Deck
from deckcheck.decklists.text.scanning import cleaned
from deckcheck.decklists.text.tokenizing import tokenized
from deckcheck.decklists.text.tokens import Token, of_kind
from deckcheck.event.sources.entries import SideText
from deckcheck.event.sources.vocabulary import keys_of

# Longer words are for the judge to read, whatever they say.
_LONGEST_TEXT = 5_000
_STRETCH = re.compile(r".{1,400}(?:\s|$)|.{400}")
_SHORTEST_MISSPELT, _SHORTEST_TITLE = 5, 6


def names_a_card(remark: SideText, decks: Iterable[Deck], own_name: str) -> bool:
    """Whether the words name a card or a unit. A deck or a town may be called after one, so a label needs two."""
    if len(remark.text) > _LONGEST_TEXT:
        return True
    needed = 2 if remark.kind == "label" else 1
    return any(len(list(islice(_mentions(remark.text, deck, own_name), needed))) == needed for deck in decks)


def _mentions(text: str, deck: Deck, own_name: str) -> Iterator[str]:
    """A card of the deck counts even if it is misspelt, is an everyday word too, or has the player's name."""
    held = deck.cards().values()
    harmless = keys_of("answers", "everyday")
    rest = text = text.replace("~~", " ")
    for token in _naming_tokens(deck.catalog, text):
        rest = rest.replace(token.text, " ")
        is_another_thing = token.text in harmless or set(words(token.text)) <= set(words(own_name))
        if not is_another_thing or any(card in held for card in token.cards):
            yield token.text
    yield from _loose_mentions(rest, {key for card in held for key in _keys_of(deck.catalog, card)})


@lru_cache(maxsize=1 << 12)
def _naming_tokens(catalog: Catalog, text: str) -> list[Token]:
    lines = (tokenized(catalog, cleaned(stretch))[0] for stretch in _STRETCH.findall(text))
    return [token for line in lines for token in of_kind(line.tokens, "card", "code", "unit")]


def _loose_mentions(text: str, keys: set[str]) -> Iterator[str]:
    """The keys that a word is but for one typo, and those of titles and Japanese names that the text holds."""
    whole = kana_key(text)
    found = {key for key in keys if key in whole and (is_japanese(key) or len(key) >= _SHORTEST_TITLE)}
    for word in words(text):
        if len(word) >= _SHORTEST_MISSPELT and (
            like := process.extractOne(word, keys, scorer=OSA.distance, score_cutoff=1)
        ):
            found.add(like[0])
    yield from found


@lru_cache(maxsize=1 << 13)
def _keys_of(catalog: Catalog, card: Card) -> set[str]:
    """What players call the card by: its unit and its title, or in a game without units a long word of its name."""
    if not card.is_known:
        return set(words(card.name)[:1])
    keys: set[str] = set()
    for _, unit, title in (*catalog.spellings(card), *(spelling for _, spelling in catalog.other_names(card))):
        keys.update((kana_key(unit), kana_key(title)))
        if not unit:
            keys.update(word for word in words(title) if len(word) >= _SHORTEST_TITLE)
    return {key for key in keys if len(key) > 1}
