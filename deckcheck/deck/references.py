"""From the words for one card (a name, a code or both) to that card. Near matches are never taken."""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from deckcheck.cards.card import Card, UnknownCard
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.game import Code
from deckcheck.cards.lookup.likeness import similar_cards
from deckcheck.cards.lookup.matching import suggest
from deckcheck.cards.names import is_japanese, name_key, words
from deckcheck.deck.deck import Deck, Entry, Role
from deckcheck.deck.remarks import Remark, RemarkKind
from deckcheck.errors import DeckcheckError, UnknownFactsError
from deckcheck.language import tr
from deckcheck.phrases import did_you_mean, quoted, sentences


class Fit(IntEnum):
    """How well the words fit a card."""

    NONE = 0
    DOUBTFUL = 1
    PART_OF_NAME = 2
    EXACT = 3


class Reference(NamedTuple):
    """`code` is the printing, if the text gives one."""

    text: str
    card: Card
    fit: Fit
    code: str = ""
    remarks: tuple[Remark, ...] = ()

    @property
    def spelling(self) -> str:
        return self.card.name_with_code(self.code)

    def remarking(self, remark: Remark) -> Reference:
        return self._replace(remarks=(*self.remarks, remark))

    def entry(self, catalog: Catalog, copies: int, role: Role = "", line: int = 0, is_certain: bool = True) -> Entry:
        return Entry(self.card, copies, catalog.as_listed(self.card, self.code), self.code, role, line, is_certain)


def reference_to(card: Card, text: str = "", code: str = "") -> Reference:
    return Reference(text or card.name, card, Fit.EXACT if card.is_known else Fit.NONE, code)


def unknown_reference(text: str, number: str = "", candidates: Sequence[Card] = ()) -> Reference:
    return Reference(text, UnknownCard.called(text, number, candidates), Fit.NONE)


def described_reference(catalog: Catalog, text: str, fitting: Sequence[Card]) -> Reference:
    """The card that a description fits, if it fits no other. A partial catalog cannot tell that."""
    if len({card.identity for card in fitting}) != 1 or catalog.partial:
        return unknown_reference(text, candidates=fitting)
    card = min(fitting, key=lambda twin: twin.id)
    return Reference(text, card, Fit.PART_OF_NAME, remarks=(Remark(RemarkKind.DESCRIBED, text, (card,)),))


@lru_cache(maxsize=1 << 15)
def resolve(catalog: Catalog, text: str) -> Reference:
    """The card that a name, a code or both stand for; or else an unknown card of that name."""
    # A short cut for `Name (NUMBER)`, as we write it.
    name, _, number = text.removesuffix(")").rpartition(" (")
    if (card := catalog.numbered(number)) and card.name == name and card.codes[0].startswith(number):
        return reference_to(card, text, number)
    if card := catalog.named(text):
        return reference_to(card, text)
    codes = catalog.codes_in(text)
    return with_codes(catalog, text, codes, _text_without(text, codes))


def with_codes(catalog: Catalog, text: str, codes: Sequence[Code], other_words: str) -> Reference:
    """The card that these codes of the text stand for, if its other words agree."""
    cards = {catalog.numbered(code.number) for code in codes}
    if len(cards) != 1 or not (card := cards.pop()):
        return unknown_reference(text, codes[0].number if len(codes) == 1 else "")
    reference = printing_of(catalog, card, codes[0], text)
    if not words(other_words) or _is_called(catalog, card, other_words):
        return reference
    return _with_other_words(catalog, reference, codes[0].number, other_words)


def named_card(deck: Deck, text: str) -> Card:
    """The card that the user means by exactly this text: one of the catalog, or one of the deck's unknown ones."""
    reference = resolve(deck.catalog, text.strip())
    if reference.card.is_known:
        return reference.card
    code = deck.catalog.whole_code(text)
    for entry in deck.entries:
        if isinstance(card := entry.card, UnknownCard):
            is_same_number = code and card.written_number == code.number
            if is_same_number or name_key(card.name) == name_key(text):
                return card
    names = [card.name for card in suggest(deck.catalog, text)]
    failure = UnknownFactsError if deck.catalog.partial and not deck.is_known else DeckcheckError
    raise failure(
        sentences(tr("no card is called {name}.", name=quoted(text)), did_you_mean(names), deck.catalog.update_advice)
    )


def printing_of(catalog: Catalog, card: Card, code: Code, text: str) -> Reference:
    """The card in the printing that the code names. A mark that no printing has gets a remark."""
    if code.number + code.mark in card.codes or (not code.mark and card.codes[0].startswith(code.number)):
        return reference_to(card, text, code.number + code.mark)
    number, marks = _printed_forms(catalog, card, code.number)
    for mark in marks:
        if mark.upper() == code.mark.upper():
            return reference_to(card, text, number + mark)
    reference = reference_to(card, text, number)
    if not code.mark or any(_is_part_of_mark(code.mark, mark) for mark in marks):
        return reference
    return reference.remarking(Remark(RemarkKind.NO_SUCH_PRINTING, code.mark, (card,), number))


def _printed_forms(catalog: Catalog, card: Card, number: str) -> tuple[str, list[str]]:
    """The number as the catalog spells it, and the marks that follow it on the card's printings."""
    codes = [code for code in card.codes if catalog.game.number_of(code) == number]
    spelling = codes[0][: len(number)] if codes[0].upper().startswith(number) else codes[0]
    return spelling, [code[len(spelling) :] for code in reversed(codes)]


def _is_part_of_mark(written: str, mark: str) -> bool:
    """Whether it is the art letter or the rarity alone: B08-047a and B08-047N both stand for B08-047aN."""
    return mark[:1].islower() and written.upper() in (mark[0].upper(), mark[1:].upper())


def _words_of_card(catalog: Catalog, card: Card, number: str, *, in_any_language: bool) -> set[str]:
    """Every word of the card's names and codes."""
    spellings = list(catalog.spellings(card))
    if in_any_language:
        spellings += [spelling for _, spelling in catalog.other_names(card)]
    texts = [f"{unit} {title}" for _, unit, title in spellings]
    texts += [f"{code} {code[len(number) :]}" for code in card.codes]
    return {word for text in texts for word in words(text)}


def _text_without(text: str, codes: Sequence[Code]) -> str:
    for code in reversed(codes):
        text = f"{text[: code.start]} {text[code.end :]}"
    return text.strip(" ,;:-()[]")


def _is_called(catalog: Catalog, card: Card, text: str) -> bool:
    """Whether the text is one of the card's names, be it a translation or an old one that another card now has."""
    named = catalog.named(text)
    if not named:
        return any(name_key(text) == name_key(name) for _, name in catalog.translations.of(card))
    if named.identity == card.identity:
        return True
    return any(name_key(text) == name_key(unit) + name_key(title) for _, (_, unit, title) in catalog.other_names(card))


def _with_other_words(catalog: Catalog, reference: Reference, number: str, rest: str) -> Reference:
    """What becomes of a code's card when the rest of the text is not its name."""
    card, other = reference.card, catalog.named(rest)
    if not other:
        strange = set(words(rest)) - _words_of_card(catalog, card, number, in_any_language=is_japanese(rest))
        if not strange or card in catalog.described_by(name_key(rest)):
            return reference._replace(fit=Fit.PART_OF_NAME)
        if any(char.isdigit() for word in strange for char in word):
            return unknown_reference(reference.text, number)  # The digits may be a count.
        if not catalog.unit_cards(rest) and _is_another_title(catalog, card, rest):
            return reference._replace(fit=Fit.DOUBTFUL).remarking(Remark(RemarkKind.CODE_WINS, rest, (card,), number))
    cards = (card, other) if other else (card,)
    doubt = unknown_reference(reference.text, candidates=cards)._replace(fit=Fit.DOUBTFUL)
    return doubt.remarking(Remark(RemarkKind.NAME_OR_CODE, rest, cards, number))


def _is_another_title(catalog: Catalog, card: Card, text: str) -> bool:
    """Whether the text is this card's name mistyped, translated otherwise, or in a script that the catalog lacks."""
    is_more_than_its_name = any(set(words(name)) < set(words(text)) for name in card.names)
    if catalog.partial or is_more_than_its_name:
        return False
    if not any(word.isascii() for word in words(text)) and not (is_japanese(text) and catalog.could_know(text)):
        return True
    if closest := similar_cards(catalog, text, least=80, limit=1):
        return closest[0].identity == card.identity
    parts = text.replace(":", ",").split(",") if "," in text or ":" in text else text.split()
    return any(card in catalog.described_by(name_key(part)) for part in (parts[0], parts[-1]))
