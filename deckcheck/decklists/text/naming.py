"""Which card an entry of a line stands for: by its name, its code, a description, or none that is known."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.names import name_key
from deckcheck.deck.references import (
    Fit,
    Reference,
    described_reference,
    reference_to,
    unknown_reference,
    with_codes,
)
from deckcheck.deck.remarks import Remark, RemarkKind
from deckcheck.decklists.reading import has_traits
from deckcheck.decklists.text.parser import Part
from deckcheck.decklists.text.tokenizing import TokenLine
from deckcheck.decklists.text.tokens import Token, of_kind
from deckcheck.decklists.text.unexplained import Words


class Naming(NamedTuple):
    """The card, the tokens that name it, and the remarks that are left beside them."""

    reference: Reference
    tokens: list[Token]
    remarks: list[Words]


class Namer:
    """`unit` is the unit that the line starts with, as in `Cain: B01-008 x2, Red Knight x2`."""

    def __init__(self, line: TokenLine, parts: Sequence[Part], unit: str) -> None:
        self._line, self._catalog, self._parts, self._unit = line, line.catalog, parts, unit
        self._names = line.tokens_of(parts, "named", "again", "sole", "name_words")
        self._clues = line.tokens_of(parts, "clue")
        self._remarks = [line.words_of(line.tokens[part.start : part.end]) for part in parts if part.rule == "remark"]

    def naming(self) -> Naming | None:
        """None if the entry contradicts itself, or names nothing."""
        if self._line.tokens_of(self._parts, "unknown"):
            return self._unknown()
        if any(token.code for token in self._names):
            return self._coded()
        if names := of_kind(self._names, "card"):
            return self._named(names[0])
        if self._remarks or not self._line.tokens_of(self._parts, "description"):
            return self._unknown()
        return self._described()

    def _named(self, name: Token) -> Naming | None:
        card = name.cards[0]
        if not all(has_traits(card, clue.traits) for clue in of_kind(self._clues, "trait")):
            return None
        has_more = bool(self._remarks) or self._line.text.rstrip().endswith(f"{name.text}*")
        may_be_a_variant = has_more and card.name in _stems_of_longer_names(self._catalog)
        if may_be_a_variant or not all(has_traits(card, clue.traits) for clue in self._clues):
            return self._unknown()  # `Melee (upg)` is not Melee.
        return Naming(self._under_unit(self._in_set(reference_to(card, name.text))), self._names, self._remarks)

    def _coded(self) -> Naming | None:
        """Words beside a code must agree with it, unless they stand apart and are like no card's name."""
        line = self._line
        codes = [token.code for token in self._names if token.code]
        names = of_kind(self._names, "card")
        as_name = [] if names else [remark for remark in self._remarks if self._may_be_a_name(remark)]
        tokens = sorted([*self._names, *(token for words in as_name for token in words.tokens)], key=_start)
        spoken = [token for token in tokens if not token.code]
        is_just_named = names and not line.tokens_of(self._parts, "name_words")
        other_words = names[0].text if is_just_named else self._text_between_codes(spoken)
        reference = with_codes(self._catalog, line.text_of(tokens), codes, other_words)
        card = reference.card
        if card.is_known and not all(has_traits(card, clue.traits) for clue in of_kind(self._clues, "trait")):
            return None
        words = line.words_of(spoken)
        if reference.fit < Fit.PART_OF_NAME and (words.has_number or words.has("aside", "side", "negation")):
            return None
        return Naming(self._under_unit(reference), tokens, [words for words in self._remarks if words not in as_name])

    def _may_be_a_name(self, remark: Words) -> bool:
        if "semicolon" in self._line.gaps[self._line.tokens.index(remark.tokens[0])]:
            return False
        return bool(remark.text) and not (self._catalog.could_know(remark.text) and remark.names_no_card)

    def _text_between_codes(self, spoken: list[Token]) -> str:
        text = self._line.text_of(spoken)
        for code in (token for token in self._names if token.code):
            text = text.replace(code.text, " ")
        return text.strip(" ,;:-")

    def _described(self) -> Naming | None:
        """Of a unit's cards, the one that has the entry's traits and is in its sets."""
        tokens = sorted([*self._line.tokens_of(self._parts, "description"), *self._clues], key=_start)
        units = of_kind(tokens, "unit")
        cards = units[0].cards if units else self._catalog.described_by(name_key(self._unit))
        if not cards:
            return None
        traits = tuple(trait for token in tokens if token not in units for trait in token.traits)
        sets = of_kind(tokens, "set")
        fitting = [card for card in cards if has_traits(card, traits) and all(_is_in_set(card, s.text) for s in sets)]
        text = " ".join(token.text for token in tokens)
        text = text if units else f"{self._unit} {text}"
        return Naming(
            described_reference(self._catalog, text, fitting) if fitting else unknown_reference(text), tokens, []
        )

    def _unknown(self) -> Naming | None:
        line = self._line
        tokens = line.tokens_of(self._parts, "unknown", "description", "named", "again", "name_words", "clue", "remark")
        if not line.words_of(tokens).spoken:
            return None
        text = line.text_of(tokens)
        titled = self._catalog.named(f"{self._unit}, {text}") if self._unit else None
        return Naming(reference_to(titled, text) if titled else unknown_reference(text), tokens, [])

    def _in_set(self, reference: Reference) -> Reference:
        """`Cain, Red Knight [B01]` is that set's number of the card."""
        sets, card = of_kind(self._clues, "set"), reference.card
        if not sets:
            return reference
        if not _is_in_set(card, sets[0].text):
            return reference.remarking(Remark(RemarkKind.NOT_IN_THAT_SET, sets[0].text, (card,)))
        numbers = [number for number in card.numbers if number.startswith(sets[0].text)]
        return reference._replace(code=numbers[0]) if len(numbers) == 1 else reference

    def _under_unit(self, reference: Reference) -> Reference:
        card, unit = reference.card, self._unit
        if not unit or not card.is_known or reference.remarks:
            return reference
        if card in self._catalog.described_by(name_key(unit)) or card.has(self._catalog.game.unit_field, unit):
            return reference
        return reference.remarking(Remark(RemarkKind.CODE_WINS, unit, (card,), reference.code))


def is_a_value_of(catalog: Catalog, card: Card, text: str) -> bool:
    """Whether the text is one of the card's facts, such as its class."""
    fields = catalog.game.own_fields.items()
    return any(card.has(name, text) for name, field in fields if name != "text" and not field.in_text)


def _start(token: Token) -> int:
    return token.start


def _is_in_set(card: Card, name: str) -> bool:
    return any(code.upper().startswith(name) for code in card.codes) or card.has("set", name)


@lru_cache(maxsize=16)
def _stems_of_longer_names(catalog: Catalog) -> frozenset[str]:
    return frozenset(card.name.rpartition(" (")[0] for card in catalog.cards if card.name.endswith(")"))
