"""Whether what is left over on a line is harmless: no number, count word, tally, code, card name or near match."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property

from deckcheck.cards.lookup import likeness
from deckcheck.cards.names import is_japanese, name_key
from deckcheck.decklists.text.spans import Lexicon, Span, TokenKind, of_kind, text_of
from deckcheck.decklists.text.vocabulary import Topic

_WORDS = (TokenKind.WORD, TokenKind.TERM, TokenKind.UNIT, TokenKind.CARD)
_YEAR_OR_PHONE = re.compile(r"(?:19|20)\d\d|\d{7,}")
_TALLY = re.compile(r"[Il]{2,}|[xX]{2,}|[正丅]+|I?[VX]I{0,3}(?<=..)")
_MOST_WORDS_OF_A_LABEL, _MOST_JAPANESE_OF_A_LABEL = 3, 16
_MOST_WORDS_OF_A_NAME, _MOST_JAPANESE_OF_A_NAME = 10, 30
_MOST_WORDS_LOOKED_UP = 60
_UNIT_AND_TITLE = r"[A-Z][^\s,:]*(?: [A-Z][^\s,:]*){0,2}(?: \([^()]*\))?[,:] \W?(?:[A-Z]|\d+[a-z]{2} )[^\d]*"
_TITLE_AND_UNIT = r"\S+ [ァ-ヺー・]+(?:\(\w+)?"


class Leftover:
    def __init__(self, lexicon: Lexicon, line: str, spans: Sequence[Span]) -> None:
        self.lexicon, self.catalog, self.line, self.spans = lexicon, lexicon.catalog, line, spans
        self.words = of_kind(spans, *_WORDS)
        self.unknown_words = of_kind(spans, TokenKind.WORD)

    @cached_property
    def text(self) -> str:
        return text_of(self.line, self.words)

    def means(self, *topics: Topic) -> bool:
        return any(span.means(*topics) for span in self.spans)

    def may_mean(self, *topics: Topic) -> bool:
        """Also if a word is misspelt."""
        return self.means(*topics) or not self._misspelt_topics.isdisjoint(topics)

    @cached_property
    def is_long(self) -> bool:
        """Too long for a label."""
        if is_japanese(self.text):
            return len(self.text) > _MOST_JAPANESE_OF_A_LABEL
        return len(self.text.split()) > _MOST_WORDS_OF_A_LABEL

    @property
    def is_sentence(self) -> bool:
        return self.line.rstrip().endswith("。") or (self.line.rstrip()[-1:] in ".!?" and len(self.words) > 1)

    @property
    def is_like_unit_and_title(self) -> bool:
        """`Anna, Secret Seller`, or in Japanese a title, a space and a unit."""
        return bool(re.fullmatch(_TITLE_AND_UNIT if is_japanese(self.text) else _UNIT_AND_TITLE, self.text))

    @property
    def is_like_a_name(self) -> bool:
        """Short, and with capitals where the script has them."""
        if is_japanese(self.text):
            return len(self.text) <= _MOST_JAPANESE_OF_A_NAME and not self.line.rstrip().endswith("。")
        words = self.text.split()
        has_capitals = all(word[:1].isupper() for word in words if len(word) > 4 or word in (words[0], words[-1]))
        return len(words) <= _MOST_WORDS_OF_A_NAME and has_capitals

    @cached_property
    def numbers(self) -> list[Span]:
        """Those that could count cards, as against a year, `3 wins` or the 1 of `Player1`."""
        return [
            span for place, span in enumerate(self.spans) if span.kind is TokenKind.NUMBER and self._may_count(place)
        ]

    @cached_property
    def has_count_word(self) -> bool:
        spoken = (span.means("several") or (span.means("number") and not span.means("article")) for span in self.spans)
        return any(spoken) or any(_TALLY.fullmatch(span.text) for span in self.unknown_words)

    @property
    def has_number(self) -> bool:
        return bool(self.numbers) or self.has_count_word

    @cached_property
    def has_card(self) -> bool:
        addresses = of_kind(self.spans, TokenKind.STAMP)
        return bool(of_kind(self.spans, TokenKind.CARD, TokenKind.CODE)) or any(
            self.catalog.codes_in(own.text) for own in addresses
        )

    @cached_property
    def units(self) -> list[Span]:
        """In a sentence, `mist` and `est` are only words."""
        return [span for span in of_kind(self.spans, TokenKind.UNIT) if not (self.is_long and span.text.islower())]

    @cached_property
    def is_misspelt_name(self) -> bool:
        return bool(self.text and likeness.misspelt_card(self.catalog, self.text))

    @cached_property
    def is_near_a_card(self) -> bool:
        if not self.unknown_words:
            # Words of lists, such as Red and Lord, are in many titles, but not two of them alone.
            return len(self.words) > 1 and self.is_misspelt_name
        shortest = 3 if len(self.words) == 1 or is_japanese(self.text) else 5 if self.is_long else 4
        words = [span.text for span in self.unknown_words if len(span.text) >= shortest][:_MOST_WORDS_LOOKED_UP]
        return (
            self.is_misspelt_name
            or likeness.is_part_of_a_name(self.catalog, self.text)
            or any(likeness.is_misspelt_word(self.catalog, word) for word in words)
            or self._holds_a_misspelt_name()
            or self._is_a_name_but_for_one_word()
        )

    @property
    def names_no_card(self) -> bool:
        return not (self.has_card or self.units or self.is_near_a_card)

    @property
    def is_harmless(self) -> bool:
        return not self.has_number and self.names_no_card

    def _holds_a_misspelt_name(self) -> bool:
        """As in `please add wall of fier`. A name with a unit in it gives itself away by that."""
        words = self.words[:_MOST_WORDS_LOOKED_UP] if not self.catalog.game.unit_field else []
        runs = (words[start : start + length] for length in (2, 3, 4) for start in range(len(words) - length + 1))
        texts = (text_of(self.line, run) for run in runs)
        return any(len(text) > 9 and likeness.misspelt_card(self.catalog, text) for text in texts)

    def _is_a_name_but_for_one_word(self) -> bool:
        """As `Wall of the Fire` is."""
        words = self.text.split()
        shortened = (" ".join(words[:place] + words[place + 1 :]) for place in range(len(words)))
        return 2 < len(words) <= _MOST_WORDS_OF_A_NAME and any(map(self.catalog.named, shortened))

    def _may_count(self, place: int) -> bool:
        number = self.spans[place]
        if number.form != "bare":
            return True
        before = self.spans[place - 1] if place else number
        after = self.spans[place + 1] if place + 1 < len(self.spans) else number
        if (
            after.kind is TokenKind.DASH
            and self.spans[place + 2 : place + 3]
            and self.spans[place + 2].means("measure_after")
        ):
            after = self.spans[place + 2]
        ends_a_word = before.kind is TokenKind.WORD and before.end == number.start and before.text.isascii()
        is_measure = after.means("measure_after", "month") or before.means("measure_before", "month")
        return not (ends_a_word or is_measure or _YEAR_OR_PHONE.fullmatch(number.text) or self._is_ordinal(number))

    def _is_ordinal(self, number: Span) -> bool:
        return self.line[number.start - 1 : number.start] == "第" or bool(
            re.match(r"\. [A-ZÄ]\w+ (?:19|20)\d\d", self.line[number.end : number.end + 20])
        )

    @cached_property
    def _misspelt_topics(self) -> frozenset[Topic]:
        if not self.unknown_words:
            return frozenset()
        words = self.words[:_MOST_WORDS_LOOKED_UP]
        runs = (words[start : start + length] for length in (1, 2, 3) for start in range(len(words) - length + 1))
        # Japanese comes a character at a time, and most runs of those are no words.
        texts = (
            text_of(self.line, run)
            for run in runs
            if of_kind(run, TokenKind.WORD) and (len(run) == 1 or not is_japanese(self.text))
        )
        phrases = {*map(name_key, texts), name_key(self.text)}
        shortest = 5 if self.is_long else 1 if len(words) == 1 else 3
        tried = (phrase for phrase in phrases if len(phrase) >= shortest and (phrase.isascii() or len(phrase) > 1))
        return frozenset(topic for phrase in tried for topic in self.lexicon.words.misspelt(phrase))
