"""The cards and units that a message names. A needless question costs a keystroke and a missed one a verdict."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import OSA

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.lookup.likeness import is_misspelt_word
from deckcheck.cards.names import is_japanese, name_key, words
from deckcheck.decklists.text.cleaning import cleaned
from deckcheck.decklists.text.tokenizing import tokenized
from deckcheck.decklists.text.tokens import Token
from deckcheck.event.words import keys_of
from deckcheck.files.text import split_lines

_LONGEST_STRETCH = 400
# A longer message is no small talk, whatever it says.
_LONGEST_MESSAGE = 20_000
_SHORTEST_WITH_A_TYPO, _SHORTEST_TELLING_WORD = 4, 6
_KATAKANA = re.compile(r"[ァ-ヺー]{2,}")
_ONLY_HIRAGANA = re.compile(r"[ぁ-ゟー]+")


class Mention(NamedTuple):
    """`cards` are those that it may be. `line` holds the tokens round it, of which it is the one at `place`."""

    cards: tuple[Card, ...]
    text: str
    line: Sequence[Token]
    place: int
    written_line: str


class Mentions:
    """Finds them for one player. What their deck holds is recognised more readily than the catalog's other cards."""

    def __init__(self, catalog: Catalog, held: Sequence[Card], own_name: str = "") -> None:
        self._catalog, self._held = catalog, set(held)
        self._own_words = set(words(own_name))

    def in_text(self, text: str, is_routine: bool = False) -> Iterator[Mention]:
        """In a signature and the like, a unit is more often a person or a street, unless the deck holds it."""
        lines = [line for line in split_lines(text[:_LONGEST_MESSAGE]) if line.strip()]
        for number, line in enumerate(lines, 1):
            for stretch in re.findall(rf".{{1,{_LONGEST_STRETCH}}}(?:\s|$)|.{{{_LONGEST_STRETCH}}}", line):
                for mention in self._in_line(stretch):
                    is_own_name = self._own_words.issuperset(words(mention.text))
                    if is_own_name and (is_routine or (number == len(lines) and _signs_off(mention))):
                        continue
                    is_sure = mention.line[mention.place].is_a("card", "code") or self._holds(mention.cards)
                    if is_sure or not is_routine:
                        yield mention

    def may_name_a_card(self, text: str, is_routine: bool = False) -> bool:
        return len(text) > _LONGEST_MESSAGE or next(self.in_text(text, is_routine), None) is not None

    def _in_line(self, line: str) -> Iterator[Mention]:
        tokens = tokenized(self._catalog, cleaned(line))[0]
        found = []
        for index, token in enumerate(tokens.tokens):
            cards = self._cards_of(token)
            if cards is not None:
                found.append(Mention(cards, token.text, tokens.tokens, index, tokens.text))
        yield from found
        if not found and tokens.tokens and (titled := self._with_their_title_in(line)):
            yield Mention(titled, line.strip(), tokens.tokens, 0, tokens.text)

    def _cards_of(self, token: Token) -> tuple[Card, ...] | None:
        """None if it names no card, and empty if it may name one that cannot be told."""
        if token.is_a("code"):
            return token.cards
        if token.is_a("card", "unit"):
            return token.cards if self._holds(token.cards) or not _is_an_everyday_word(token.text) else None
        if not token.is_a("word"):
            return None
        if like := tuple(card for word in token.text.split() for card in self._held_like(word)):
            return like
        return () if self._may_be_an_unknown_name(token.text) else None

    def _holds(self, cards: Sequence[Card]) -> bool:
        return not self._held.isdisjoint(cards)

    def _held_like(self, word: str) -> Iterator[Card]:
        """Those of which it is the unit with a typo, or in a game without units, a long word of the name."""
        key = name_key(word)
        shortest = _SHORTEST_WITH_A_TYPO if self._catalog.game.unit_field else _SHORTEST_TELLING_WORD
        if len(key) < shortest or key in keys_of("answers", "small_talk"):
            return
        for card in sorted(self._held, key=lambda card: card.id):
            units = {word for _, unit, _ in self._spellings(card) for word in words(unit)}
            if any(len(unit) >= shortest and unit[0] == key[0] and OSA.distance(key, unit) <= 1 for unit in units):
                yield card

    def _may_be_an_unknown_name(self, text: str) -> bool:
        if is_japanese(text):
            return bool(_KATAKANA.search(text)) and bool(self._catalog.lists_lacking_for(text))
        within_a_sentence = (word for word in text.split()[1:] if word.istitle() and len(word) > _SHORTEST_WITH_A_TYPO)
        unusual = (word for word in within_a_sentence if name_key(word) not in keys_of("answers", "small_talk"))
        return any(is_misspelt_word(self._catalog, word) for word in unusual)

    def _with_their_title_in(self, line: str) -> tuple[Card, ...]:
        key = name_key(line)
        titles = ((card, name_key(title)) for card in self._held for _, _, title in self._spellings(card))
        found = {card for card, title in titles if len(title) >= _SHORTEST_WITH_A_TYPO and title in key}
        return tuple(sorted(found, key=lambda card: card.id))

    def _spellings(self, card: Card) -> list[tuple[object, str, str]]:
        if not card.is_known:
            return [(card, card.name, "")]
        return [*self._catalog.spellings(card), *(spelling for _, spelling in self._catalog.other_names(card))]


def _is_an_everyday_word(text: str) -> bool:
    return (name_key(text) in keys_of("answers", "everyday") and not text.istitle()) or bool(
        _ONLY_HIRAGANA.fullmatch(text)
    )


def _signs_off(mention: Mention) -> bool:
    """Whether it ends its line, and nothing but a sign stands right before it: `Thanks, Roy`."""
    token = mention.line[mention.place]
    before, after = mention.written_line[: token.start].rstrip(), mention.written_line[token.end :]
    return before[-1:] in ",.!~–—" and len(after.split()) <= 1 and not re.search(r"\d", after)
