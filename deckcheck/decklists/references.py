"""From the words for one card (a name, a code or both) to that card. Near matches are never taken."""

from __future__ import annotations

from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from deckcheck.cards.card import Card, UnknownCard
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.game import Code
from deckcheck.cards.names import words
from deckcheck.findings import Finding, listing, quoted


class Fit(IntEnum):
    """How well the words fit a card."""

    NONE = 0
    DOUBTFUL = 1
    PART_OF_NAME = 2
    EXACT = 3


class Reference(NamedTuple):
    """`listed` is the card with this line's own fields; `code` is the printing, if the text gives one."""

    text: str
    card: Card
    listed: Card
    fit: Fit
    known: bool
    code: str = ""
    remarks: tuple[Finding, ...] = ()

    @property
    def spelling(self) -> str:
        """The words to write for it."""
        if not self.known:
            return self.text
        return f"{self.card.name} ({self.code})" if self.code else self.card.name

    def remarking(self, remark: Finding) -> Reference:
        return self._replace(remarks=(*self.remarks, remark))


def reference_to(catalog: Catalog, card: Card, text: str = "", code: str = "") -> Reference:
    listed = catalog.as_listed(card, code)
    return Reference(text or card.name, card, listed, Fit.EXACT, True, code)


def unknown(text: str, number: str = "", fit: Fit = Fit.NONE) -> Reference:
    card = UnknownCard.called(text, number)
    return Reference(text, card, card, fit, False)


def exact_reference(catalog: Catalog, text: str) -> Reference | None:
    """The reference if all of the text is a card's name, its code, or both."""
    if card := catalog.named(text):
        return reference_to(catalog, card, text)
    codes = catalog.codes_in(text)
    if len(codes) == 1:
        rest = _without(text, codes)
        if not words(rest) or catalog.named(rest):
            return resolve(catalog, text)
    return None


@lru_cache(maxsize=1 << 15)
def resolve(catalog: Catalog, text: str) -> Reference:
    if card := catalog.named(text):
        return reference_to(catalog, card, text)
    codes = catalog.codes_in(text)
    cards = {catalog.numbered(code.number) for code in codes}
    if len(cards) != 1 or not (card := cards.pop()):
        return unknown(text, codes[0].number if len(codes) == 1 else "")
    reference = _printing(catalog, card, codes[0], text)
    rest = _without(text, codes)
    if not words(rest) or catalog.named(rest) is card:
        return reference
    return _with_other_words(catalog, reference, codes[0].number, rest)


def _without(text: str, codes: list[Code]) -> str:
    for code in reversed(codes):
        text = f"{text[: code.start]} {text[code.end :]}"
    return text.strip(" ,;:-()[]")


def _printing(catalog: Catalog, card: Card, code: Code, text: str) -> Reference:
    if code.mark and code.number + code.mark in card.codes:
        return reference_to(catalog, card, text, code.number + code.mark)
    own = [printed for printed in card.codes if catalog.game.number_of(printed) == code.number]
    number = own[0][: len(code.number)] if own[0].upper().startswith(code.number) else own[0]
    marks = {printed[len(number) :].upper(): printed for printed in own}
    if code.mark.upper() in marks:
        return reference_to(catalog, card, text, marks[code.mark.upper()])
    reference = reference_to(catalog, card, text, number)
    # An art letter and a rarity may each stand alone: B08-047a and B08-047N for B08-047aN.
    arts = [printed[len(number) :].upper() for printed in own if printed[len(number) :][:1].islower()]
    if not code.mark or any(code.mark.upper() in (art[0], art[1:]) for art in arts):
        return reference
    message = f"{number} has no printing {code.mark}; it is read as {quoted(card.name)}"
    remedy = f"Its printings are {listing(own)}."
    return reference.remarking(Finding("printing", "warning", message, (card.name,), remedy=remedy))


def _with_other_words(catalog: Catalog, reference: Reference, number: str, rest: str) -> Reference:
    card = reference.card
    message = f"{number} is {quoted(card.name)}, but the line says {quoted(rest)}"
    other = catalog.named(rest)
    if not other:
        own_words = [word for _, *parts in catalog.spellings(card) for word in words(" ".join(parts))]
        own_words += [word for code in card.codes for word in words(f"{code} {code[len(number) :]}")]
        strange = set(words(rest)).difference(own_words)
        if not strange:
            return reference._replace(fit=Fit.PART_OF_NAME)
        if any(char.isdigit() for word in strange for char in word):
            return unknown(reference.text, number)  # The digits may be a count.
        if catalog.unit_cards(rest) or _is_another_title(catalog, card, rest):
            warning = Finding("name-mismatch", "warning", message, (card.name,), remedy="The code wins; check it.")
            return reference._replace(fit=Fit.DOUBTFUL).remarking(warning)
    names = (card.name, other.name) if other else (card.name,)
    remedy = "Keep either the name or the code." + ("" if other else catalog.update_advice)
    doubt = Finding("name-mismatch", "unknown", message, names, suggestions=names, remedy=remedy)
    return unknown(reference.text, fit=Fit.DOUBTFUL).remarking(doubt)


def _is_another_title(catalog: Catalog, card: Card, text: str) -> bool:
    """Whether the text is this card's name mistyped, translated otherwise, or in another script."""
    if catalog.partial:
        return False
    if not any(word.isascii() for word in words(text)):
        return True
    from deckcheck.cards.lookup import find

    matches = [match for match in find([catalog], text) if not match.score.missed]
    return matches[0].card is card if matches else card in catalog.unit_cards(text.replace(":", ",").split(",")[0])
