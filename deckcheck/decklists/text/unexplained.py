"""What some words that are no card line may still hide: a count, a card's name, or a misspelt word of lists."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import filterfalse

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.lookup import likeness
from deckcheck.cards.names import is_japanese, name_key
from deckcheck.decklists.reading import CountStyle
from deckcheck.decklists.text.tokens import NUMBERS, WORDS, Kind, Token, of_kind
from deckcheck.decklists.text.vocabulary import Topic, vocabulary

_TALLY = re.compile(r"[Il]{2,}|[xX]{2,}|[正丅]+|I?[VX]I{0,3}(?<=..)")
_SINGLE_WORD = re.compile(r"[ァ-ヺー]+|[^\W\d_ァ-ヺー]+")
_MOST_WORDS_OF_A_LABEL, _MOST_JAPANESE_OF_A_LABEL = 3, 16
_MOST_WORDS_OF_A_NAME, _MOST_JAPANESE_OF_A_NAME = 10, 30
_MOST_WORDS_LOOKED_UP = 60
_MOST_DIGITS_OF_A_COUNT = 4
_UNIT_AND_TITLE = r"[A-Z][^\s,:]*(?: [A-Z][^\s,:]*){0,2}(?: \([^()]*\))?[,:] \W?(?:[A-Z]|\d+[a-z]{2} )[^\d]*"
_TITLE_AND_UNIT = r"\S+ [ァ-ヺー・]+(?:\(\w+)?"
_END_OF_A_CLAUSE = re.compile(r"[,;|/、\t()\[\]]| - ")
_HARMLESS: tuple[Kind, ...] = ("harmless", "value", "trait", "set", "deck", "inside", "star", "stamp")
ASIDE_TOPICS: tuple[Topic, ...] = ("aside", "side")


class Words:
    """Some tokens of a line. `text` runs from their first word to their last."""

    def __init__(self, catalog: Catalog, line: str, tokens: Sequence[Token]) -> None:
        self._catalog, self._line, self.tokens = catalog, line, tokens
        self.spoken = of_kind(tokens, *WORDS, "again")
        self.text = " ".join(line[self.spoken[0].start : self.spoken[-1].end].split()) if self.spoken else ""

    @property
    def quotation(self) -> str:
        """The whole line that they are on."""
        return " ".join(self._line.split())

    def has(self, *wanted: Kind) -> bool:
        return any(token.is_a(*wanted) for token in self.tokens)

    def part(self, tokens: Sequence[Token]) -> Words:
        return Words(self._catalog, self._line, tokens)

    def clause_of(self, token: Token) -> int:
        """How many commas, bars and the like stand before the token."""
        return len(_END_OF_A_CLAUSE.findall(self._line, 0, token.start))

    @property
    def is_known_to_be_harmless(self) -> bool:
        """Whether they say no more than a kind, a role, a printing or `main deck`. So it is if there are none."""
        telling = [token for token in self.tokens if not token.is_a("filler", "of", "and", "article", "cards")]
        return all(token.is_a(*_HARMLESS) for token in telling) and bool(telling or not self.tokens)

    def may_mean(self, *topics: Topic) -> bool:
        """Whether a word has one of these meanings, or is a typo away from one that has."""
        return self.has(*topics) or not self._misspelt_topics.isdisjoint(topics)

    @cached_property
    def is_long(self) -> bool:
        """Too long for a label."""
        if is_japanese(self.text):
            return len(self.text) > _MOST_JAPANESE_OF_A_LABEL
        return len(self.text.split()) > _MOST_WORDS_OF_A_LABEL

    @property
    def is_sentence(self) -> bool:
        end = self._line.rstrip(" *_")[-1:]
        return end == "。" or (end in ".!?" and (" " in self.text or is_japanese(self.text)))

    @property
    def is_like_unit_and_title(self) -> bool:
        """`Anna, Secret Seller`, or in Japanese a title, a space and a unit."""
        return bool(re.fullmatch(_TITLE_AND_UNIT if is_japanese(self.text) else _UNIT_AND_TITLE, self.text))

    @property
    def is_like_a_name(self) -> bool:
        """Short, and with capitals where the script has them."""
        if is_japanese(self.text):
            return len(self.text) <= _MOST_JAPANESE_OF_A_NAME and not self._line.rstrip().endswith("。")
        words = self.text.split()
        has_capitals = all(word[:1].isupper() for word in words if len(word) > 4 or word in (words[0], words[-1]))
        return len(words) <= _MOST_WORDS_OF_A_NAME and has_capitals

    @cached_property
    def numbers(self) -> list[Token]:
        """Those that could count cards, as against a year, a licence's number or `3 wins`."""
        numbers = of_kind(self.tokens, *NUMBERS)
        return numbers if self.has("card", "code", "unit") else list(filterfalse(_is_an_id, numbers))

    def style_of(self, number: Token, name_start: int) -> CountStyle:
        """How the number stands to a name that starts there."""
        if number.start < name_start:
            return "before"
        sign = self._line[: number.start].rstrip()[-1:]
        if sign in "([【<":
            return "bracket"
        if sign in ":=":
            return "colon"
        return "after, bare" if number.is_a("numeral") else "after"

    @cached_property
    def has_count_word(self) -> bool:
        if any(token.is_a("number") and not token.is_a("article") for token in self.tokens):
            return True
        return self.has("several", "each") or any(map(_TALLY.fullmatch, self._unknown_words))

    @property
    def has_number(self) -> bool:
        return bool(self.numbers) or self.has_count_word

    @cached_property
    def has_card(self) -> bool:
        addresses = of_kind(self.tokens, "stamp")
        return self.has("card", "code") or any(self._catalog.codes_in(address.text) for address in addresses)

    @cached_property
    def units(self) -> list[Token]:
        """In a sentence, `mist` and `est` are only words."""
        return [unit for unit in of_kind(self.tokens, "unit") if not (self.is_long and unit.text.islower())]

    @property
    def mentioned(self) -> tuple[Card, ...]:
        """Every card that the names, codes and units stand for."""
        tokens = [*of_kind(self.tokens, "card", "code"), *self.units]
        return tuple(dict.fromkeys(card for token in tokens for card in token.cards))

    @cached_property
    def is_misspelt_name(self) -> bool:
        return bool(self.text and likeness.misspelt_card(self._catalog, self.text))

    @cached_property
    def is_nearly_a_name(self) -> bool:
        """Whether all of the text is a card's name mistyped, a part of one, or one with a word too many."""
        if not self._unknown_words:
            # Words of lists, such as Red and Lord, are in many titles, but not two of them alone.
            return len(self.spoken) > 1 and self.is_misspelt_name
        if self.is_misspelt_name or likeness.is_part_of_a_name(self._catalog, self.text):
            return True
        words = self.text.split()
        shortened = (" ".join(words[:index] + words[index + 1 :]) for index in range(len(words)))
        return 2 < len(words) <= _MOST_WORDS_OF_A_NAME and any(map(self._catalog.named, shortened))

    @cached_property
    def holds_a_misspelt_name(self) -> bool:
        """As `oh and a wizrd` and `please add wall of fier` do."""
        shortest = 3 if " " not in self.text or is_japanese(self.text) else 5 if self.is_long else 4
        if any(likeness.is_misspelt_word(self._catalog, word) for word in self._unknown_words if len(word) >= shortest):
            return True
        if self._catalog.game.unit_field or not self._unknown_words:
            return False  # A name with a unit in it gives itself away by that.
        return any(len(text) > 9 and likeness.misspelt_card(self._catalog, text) for text in self._runs_of(2, 3, 4))

    @property
    def names_no_card(self) -> bool:
        return not (self.has_card or self.units or self.is_nearly_a_name or self.holds_a_misspelt_name)

    @property
    def is_harmless(self) -> bool:
        return not self.has_number and self.names_no_card

    @cached_property
    def _unknown_words(self) -> list[str]:
        words = [word for token in of_kind(self.tokens, "word") for word in _SINGLE_WORD.findall(token.text)]
        return words[:_MOST_WORDS_LOOKED_UP]

    def _runs_of(self, *lengths: int) -> list[str]:
        words = _SINGLE_WORD.findall(self.text)[:_MOST_WORDS_LOOKED_UP]
        return [" ".join(words[start : start + size]) for size in lengths for start in range(len(words) - size + 1)]

    @cached_property
    def _misspelt_topics(self) -> frozenset[Topic]:
        if not self._unknown_words:
            return frozenset()
        known = vocabulary(self._catalog)
        phrases = {*map(name_key, self._runs_of(1, 2, 3)), name_key(self.text)}
        shortest = 5 if self.is_long else 3 if " " in self.text or is_japanese(self.text) else 1
        tried = (phrase for phrase in phrases if len(phrase) >= shortest or phrase == name_key(self.text))
        return frozenset(topic for phrase in tried for topic in known.misspelt(phrase))


def _is_an_id(number: Token) -> bool:
    return number.is_a("numeral") and not number.is_a("row") and len(number.digits) > _MOST_DIGITS_OF_A_COUNT
