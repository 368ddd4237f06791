"""A line as the grammar sees it: scanned, its phrases and numbers joined, and what agrees with its card marked."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import accumulate

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.names import name_key
from deckcheck.decklists.reading import CharRange, StatedTotal
from deckcheck.decklists.text.grammar import GRAMMAR
from deckcheck.decklists.text.numbers import joined_numbers
from deckcheck.decklists.text.parser import Parse, Part, Shape
from deckcheck.decklists.text.phrases import joined_phrases
from deckcheck.decklists.text.scanning import Cleaned, scanner
from deckcheck.decklists.text.tokens import Gaps, Kind, Token, gaps_in, kinds, of_kind, range_of, text_of
from deckcheck.decklists.text.unexplained import Words
from deckcheck.errors import DeckcheckError
from deckcheck.language import tr

_MOST_CARDS_ON_A_LINE = 500

_MENTIONS: tuple[Kind, ...] = ("card", "code", "unit")
# The fact that the 8 of `(B01) 8` is, and any long number, which may be some program's id for the card.
IDENTIFIER = "identifier"
_DIGITS_OF_AN_ID = 4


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


def with_agreement(catalog: Catalog, tokens: Sequence[Token], gaps: Sequence[Gaps]) -> list[Token]:
    """The tokens, with the kinds `again`, `naming` and `fact` added where they hold."""
    marked = [_as_card_or_label(tokens, gaps, index) for index in range(len(tokens))]
    groups = _mentions_by_card(tokens, gaps)
    for group in groups:
        main = min(group, key=lambda index: [tokens[index].is_a(kind) for kind in _MENTIONS].index(True))
        for index in group:
            if index != main:
                marked[index] = tokens[index]._replace(kinds=tokens[index].kinds.difference(_MENTIONS) | {"again"})
    if of_kind(tokens, "code"):
        for index in _beside_codes(tokens, gaps):
            marked[index] = marked[index].also("naming") if marked[index].is_a("word", "term") else marked[index]
    named = of_kind(marked, "card", "code")
    # With an arrow, `4 -> 2` is a change of count, whatever the card's figures are.
    if len(named) == 1 and named[0].cards and not of_kind(tokens, "arrow"):
        for index, token in enumerate(tokens):
            is_set_off = index == 0 or "apart" in gaps[index] or token.code
            if token.digits and is_set_off and fields_with_figure(catalog, named[0].cards[0], token):
                marked[index] = token.also("fact")
    return marked


def fields_with_figure(catalog: Catalog, card: Card, number: Token) -> frozenset[str]:
    """The card's fields that have this bare number as their value."""
    if not number.is_a("numeral", "sign") or number.is_a("stopped"):
        return frozenset()
    fields = figures_of(catalog, card).get(number.number, frozenset())
    is_an_id = card in number.cards or len(number.digits) >= _DIGITS_OF_AN_ID
    return fields | {IDENTIFIER} if is_an_id else fields


@lru_cache(maxsize=4096)
def figures_of(catalog: Catalog, card: Card) -> dict[object, frozenset[str]]:
    """The card's own numbers, each with the fields that have it."""
    fields: dict[object, frozenset[str]] = {}
    for field in filter(catalog.game.is_number, catalog.game.own_fields):
        for value in card.values(field) or ():
            fields[value] = fields.get(value, frozenset()) | {field}
    return fields


def _beside_codes(tokens: Sequence[Token], gaps: Sequence[Gaps]) -> list[int]:
    """The indexes of the tokens that no semicolon parts from a code."""
    clauses = list(accumulate(int("semicolon" in gap) for gap in gaps[: len(tokens)]))
    with_code = {clause for clause, token in zip(clauses, tokens, strict=True) if token.is_a("code")}
    return [index for index, clause in enumerate(clauses) if clause in with_code]


def _mentions_by_card(tokens: Sequence[Token], gaps: Sequence[Gaps]) -> list[list[int]]:
    """The indexes of the names, codes and units, in runs that speak of one card."""
    groups: list[list[int]] = []
    for index, token in enumerate(tokens):
        if not token.is_a(*_MENTIONS) or _is_a_label(tokens, gaps, index):
            continue
        between: Gaps = frozenset().union(*gaps[groups[-1][-1] + 1 : index + 1]) if groups else frozenset()
        if groups and _is_same_card([tokens[earlier] for earlier in groups[-1]], token, between):
            groups[-1].append(index)
        else:
            groups.append([index])
    return groups


def _as_card_or_label(tokens: Sequence[Token], gaps: Sequence[Gaps], index: int) -> Token:
    """A card that is called like a word of lists is no such word, unless it labels its line."""
    token = tokens[index]
    if not token.is_a("card") or _is_a_label(tokens, gaps, index):
        return token
    return token._replace(kinds=token.kinds & kinds("card", "sole", "titled"))


def _is_a_label(tokens: Sequence[Token], gaps: Sequence[Gaps], index: int) -> bool:
    """Whether it stands before a colon, as in `King: Roi` and `Cain: B01-008 x2`."""
    return index == 0 and tokens[0].is_a("leader", "unit") and "colon" in gaps[1] and len(tokens) > 1


def _is_same_card(earlier: list[Token], token: Token, between: Gaps) -> bool:
    """A name and a code side by side are one card even if they disagree, which is then reported."""
    alike = [other for other in earlier if other.is_a("code") == token.is_a("code")]
    agrees = all(_may_be_one(other, token) for other in earlier)
    if "semicolon" in between:
        return False
    if not alike:
        return agrees or "comma" not in between
    if token.is_a("code") or not of_kind([*alike, token], "card"):
        return False
    is_in_other_words = all(name_key(other.text) != name_key(token.text) for other in alike)
    return agrees and (is_in_other_words or "colon" in between)


def _may_be_one(first: Token, second: Token) -> bool:
    return not {card.identity for card in first.cards}.isdisjoint(card.identity for card in second.cards)
