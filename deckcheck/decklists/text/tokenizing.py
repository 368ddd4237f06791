"""A line as the grammar sees it: scanned, its phrases and numbers joined, and its agreements marked."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from deckcheck.cards.catalog import Catalog
from deckcheck.decklists.reading import CharRange, StatedTotal
from deckcheck.decklists.text.agreement import with_agreement
from deckcheck.decklists.text.cleaning import Cleaned
from deckcheck.decklists.text.gaps import gaps_in
from deckcheck.decklists.text.grammar import GRAMMAR
from deckcheck.decklists.text.numbers import joined_numbers
from deckcheck.decklists.text.parser import Parse, Part, Shape
from deckcheck.decklists.text.phrases import joined_phrases
from deckcheck.decklists.text.scanning import scanner
from deckcheck.decklists.text.tokens import Token, of_kind, range_of, text_of
from deckcheck.decklists.text.unexplained import Words
from deckcheck.errors import DeckcheckError
from deckcheck.language import tr

_MOST_CARDS_ON_A_LINE = 500


class TokenLine:
    """One way to cut a line into tokens."""

    def __init__(self, catalog: Catalog, cleaned: Cleaned, tokens: Sequence[Token]) -> None:
        self.catalog, self.cleaned, self.text = catalog, cleaned, cleaned.text
        self.gaps = gaps_in(self.text, tokens)
        self.tokens = with_agreement(catalog, tokens, self.gaps)
        self._shape = Shape(tuple([token.kinds for token in self.tokens]), self.gaps)

    def parses(self, rule: str) -> tuple[Parse, ...]:
        return GRAMMAR.parses(rule, self._shape)

    def tokens_of(self, parts: Sequence[Part], *rules: str) -> list[Token]:
        """The tokens that these rules have matched."""
        return [token for part in parts if part.rule in rules for token in self.tokens[part.start : part.end]]

    def words_of(self, tokens: Sequence[Token]) -> Words:
        return Words(self.catalog, self.text, tokens)

    def text_of(self, tokens: Sequence[Token]) -> str:
        return text_of(self.text, tokens)

    def raw_range(self, tokens: Sequence[Token]) -> CharRange:
        return self.cleaned.raw_place(*range_of(self.text, tokens))

    def stated_by(self, number: Token) -> StatedTotal | None:
        if number.number is None:
            return None
        return StatedTotal(number.number, self.cleaned.raw_place(*(number.digits_at or (number.start, number.end))))

    @cached_property
    def words(self) -> Words:
        return self.words_of(self.tokens)

    @property
    def quotation(self) -> str:
        return self.words.quotation


def tokenized(catalog: Catalog, cleaned: Cleaned) -> list[TokenLine]:
    """The ways to cut the line, which has no markup left, into tokens. Nearly always there is one."""
    text = cleaned.text
    ways = joined_phrases(catalog, text, scanner(catalog).atoms(text))
    if len(of_kind(ways[0], "card", "code", "unit")) > _MOST_CARDS_ON_A_LINE:
        raise DeckcheckError(tr("the line is over the limit of {limit} cards or cells", limit=_MOST_CARDS_ON_A_LINE))
    return [TokenLine(catalog, cleaned, joined_numbers(catalog, text, phrases)) for phrases in ways]


def parts_within(parse: Parse, outer: Part) -> list[Part]:
    return [part for part in parse if outer.start <= part.start and part.end <= outer.end]
