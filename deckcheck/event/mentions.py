"""The cards and units that a message names. A needless question costs a keystroke, and a missed one a verdict."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from rapidfuzz.distance import OSA

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.lookup.likeness import is_misspelt_word, is_part_of_a_name
from deckcheck.cards.names import is_japanese, kana_key, name_key, words
from deckcheck.deck.leader_role import leader_role
from deckcheck.decklists.reading import has_traits
from deckcheck.decklists.text.cleaning import cleaned
from deckcheck.decklists.text.tokenizing import TokenLine, tokenized
from deckcheck.decklists.text.tokens import Token
from deckcheck.event.words import any_of, asks_for_a_change, keys_of
from deckcheck.files.text import split_lines

# A longer message is no small talk, whatever it says.
_LONGEST_MESSAGE = 20_000
_STRETCH = re.compile(r".{1,400}(?:\s|$)|.{400}")
_SHORTEST_UNIT, _SHORTEST_WORD = 4, 6
_KATAKANA, _HIRAGANA = re.compile(r"[ァ-ヺー]{2,}"), re.compile(r"[ぁ-ゟー]+")
# `+1 anything` and `3 Zork, the Unknown` are written as cards are.
_LIKE_A_CARDS_LINE = re.compile(r"(?:^|[\s,;(])[+−-] ?[1-9]x? [^\W\d]|^\W*[1-9]x? [A-Z][^\W\d]+(?:,| [A-Z]|\W*$)")


class Mention(NamedTuple):
    """The token at that `position` of the line. `cards` are those that it may be, and none if that cannot be told."""

    cards: tuple[Card, ...]
    line: TokenLine
    position: int

    @property
    def token(self) -> Token:
        return self.line.tokens[self.position]


class Mentions:
    """Finds them for one player. Less will do for a card of their deck, and in a line that asks for a change."""

    def __init__(self, catalog: Catalog, held: Sequence[Card], own_name: str = "") -> None:
        self._catalog, self._held = catalog, dict.fromkeys(held)
        self._own_words = set(words(own_name))

    def in_text(self, text: str, is_routine: bool = False) -> Iterator[Mention]:
        """In a signature and the like, a unit is more often a person or a street, unless the deck holds it."""
        lines = [line for line in split_lines(text[:_LONGEST_MESSAGE]) if line.strip()]
        for number, written in enumerate(lines, 1):
            for line in (_tokenized(self._catalog, stretch) for stretch in _STRETCH.findall(written)):
                for mention in self._in_line(line):
                    is_own_name = self._own_words.issuperset(words(mention.token.text))
                    if is_own_name and (is_routine or (number == len(lines) and _signs_off(mention))):
                        continue
                    if (
                        not is_routine
                        or _asks(line)
                        or mention.token.is_a("card", "code")
                        or self._holds(mention.cards)
                    ):
                        yield mention

    def may_name_a_card(self, text: str, is_routine: bool = False) -> bool:
        return len(text) > _LONGEST_MESSAGE or next(self.in_text(text, is_routine), None) is not None

    def _in_line(self, line: TokenLine) -> list[Mention]:
        asks = _asks(line)
        by_token = (self._cards_of(token, asks) for token in line.tokens)
        found = [Mention(cards, line, position) for position, cards in enumerate(by_token) if cards is not None]
        if any(mention.cards for mention in found) or not line.tokens:
            return found
        titled = self._held_within(line.text, asks)
        return [Mention(titled, line, 0)] if found or titled or _LIKE_A_CARDS_LINE.search(line.text) else []

    def _cards_of(self, token: Token, asks: bool) -> tuple[Card, ...] | None:
        """None if it names no card."""
        if token.is_a("code"):
            return token.cards
        if token.is_a("card", "unit"):
            is_everyday = name_key(token.text) in keys_of("answers", "everyday") or _HIRAGANA.fullmatch(token.text)
            return token.cards if asks or not is_everyday or self._holds(token.cards) else None
        if token.is_a("value"):
            return self._leaders_of_people(token) or None
        if not token.is_a("word", "struck"):
            return None
        unusual = [
            word for word in token.text.strip("~").split() if name_key(word) not in keys_of("answers", "small_talk")
        ]
        if like := tuple(card for word in unusual for card in self._held_like(name_key(word))):
            return like
        return () if token.is_a("struck") or self._may_be_a_name(unusual, asks) else None

    def _holds(self, cards: Sequence[Card]) -> bool:
        return any(card in self._held for card in cards)

    def _leaders_of_people(self, token: Token) -> tuple[Card, ...]:
        role = leader_role(self._catalog)
        if not role.is_counted_apart:
            return ()
        leaders = [card for card in self._catalog.cards if role.can_only_lead(card) and has_traits(card, token.traits)]
        return tuple(leaders) if len(leaders) == 1 else ()

    def _held_like(self, key: str) -> Iterator[Card]:
        """Those of which it is the unit, or in a game without units a long word of the name, but for one typo."""
        for word, card in self._held_words.get(key[:1], ()):
            if len(key) >= _SHORTEST_UNIT and OSA.distance(key, word) <= 1:
                yield card

    def _may_be_a_name(self, unusual: Sequence[str], asks: bool) -> bool:
        catalog, text = self._catalog, " ".join(unusual)
        if text and not catalog.could_know(text):
            return asks or bool(_KATAKANA.search(text))
        if is_japanese(text):
            return asks and bool(_KATAKANA.search(text))
        longer = [word for word in unusual if len(word) > _SHORTEST_UNIT]
        if not asks:
            return any(word.istitle() and word != unusual[0] and is_misspelt_word(catalog, word) for word in longer)
        is_misspelt = any(is_misspelt_word(catalog, word) for word in longer)
        return is_misspelt or any(is_part_of_a_name(catalog, part) for part in (text, *filter(str.istitle, longer)))

    def _held_within(self, text: str, asks: bool) -> tuple[Card, ...]:
        """Those whose title the text holds, or whose unit it has in hiragana."""
        key = kana_key(text)
        found = (
            card
            for card, unit, title in self._held_names
            if (len(title) >= _SHORTEST_WORD and title in key) or (asks and is_japanese(unit) and unit in key)
        )
        return tuple(dict.fromkeys(found))

    @cached_property
    def _held_names(self) -> list[tuple[Card, str, str]]:
        names = ((card, name) for card in self._held for name in _names_of(self._catalog, card))
        return [(card, name.unit, name.title) for card, name in names]

    @cached_property
    def _held_words(self) -> dict[str, list[tuple[str, Card]]]:
        by_first_letter: dict[str, list[tuple[str, Card]]] = {}
        for card in self._held:
            for word in {word for name in _names_of(self._catalog, card) for word in name.telling_words}:
                by_first_letter.setdefault(word[0], []).append((word, card))
        return by_first_letter


class _Name(NamedTuple):
    """The keys of a name's parts, and the words by which players call the card."""

    unit: str
    title: str
    telling_words: list[str]


@lru_cache(maxsize=1 << 13)
def _names_of(catalog: Catalog, card: Card) -> list[_Name]:
    if not card.is_known:
        return [_Name("", "", [word for word in words(card.name)[:1] if len(word) >= _SHORTEST_UNIT])]
    names = []
    for _, unit, title in (*catalog.spellings(card), *(spelling for _, spelling in catalog.other_names(card))):
        shortest = _SHORTEST_UNIT if unit else _SHORTEST_WORD
        telling = [word for word in words(unit or title) if len(word) >= shortest]
        names.append(_Name(kana_key(unit), kana_key(title), telling))
    return names


@lru_cache(maxsize=1 << 12)
def _tokenized(catalog: Catalog, text: str) -> TokenLine:
    without_idioms = re.sub(f"(?i){any_of('answers', 'idioms')}", " ", text)
    return tokenized(catalog, cleaned(without_idioms))[0]


def _asks(line: TokenLine) -> bool:
    """Whether it has a word for a change, or one that counts copies."""
    return asks_for_a_change(line.text) or line.words.has("count", "arrow", "leader")


def _signs_off(mention: Mention) -> bool:
    """Whether it ends its line, and nothing but a sign stands right before it: `Thanks, Roy`."""
    before, after = mention.line.text[: mention.token.start].rstrip(), mention.line.text[mention.token.end :]
    return before[-1:] in ",.!~–—" and len(after.split()) <= 1 and not re.search(r"\d", after)
