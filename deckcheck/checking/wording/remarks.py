"""The words for remarks: names that disagree with their codes, and printings that do not exist."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from deckcheck.cards.catalog import Catalog
from deckcheck.cards.names import is_japanese
from deckcheck.checking.wording.terms import name_of
from deckcheck.deck.remarks import Remark, RemarkKind
from deckcheck.findings import Finding
from deckcheck.language import tr
from deckcheck.phrases import listing, quoted


def _is_uncompared(catalog: Catalog, remark: Remark) -> bool:
    return remark.about is RemarkKind.CODE_WINS and is_japanese(remark.text) and not catalog.could_know(remark.text)


def _names_in(remarks: Iterable[Remark]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(card.name for remark in remarks for card in remark.cards))


def _remark_finding(catalog: Catalog, remark: Remark) -> Finding:
    names, number, text = _names_in([remark]), remark.number, remark.text
    if remark.about is RemarkKind.OTHER_GAME:
        message = tr("the file says {text}, but it is read as {game}, as asked", text=text[:40], game=catalog.game.name)
        return Finding("game", "warning", message)
    name, codes = quoted(name_of(catalog, remark.cards[0])), remark.cards[0].codes
    mismatch = tr(
        "{code} is {card}, but the line says {text}", code=number or tr("this card"), card=name, text=quoted(text)
    )
    if remark.about is RemarkKind.NAME_OR_CODE:
        remedy = tr("Keep either the name or the code.")
        return Finding("name-mismatch", "unknown", mismatch, names, suggestions=names, remedy=remedy)
    if remark.about is RemarkKind.CODE_WINS:
        return Finding("name-mismatch", "warning", mismatch, names, remedy=tr("The code wins; check it."))
    figures = {"text": text, "code": number, "card": name}
    if remark.about is RemarkKind.AMBIGUOUS_ID:
        message = tr("{text} is ambiguous: it stands twice in the card list ({code}), both times for {card}", **figures)
        remedy = tr("That card is counted; check it against the real one.")
    elif remark.about is RemarkKind.NOT_IN_THAT_SET:
        message = tr("{card} was not printed in {text}", **figures)
        remedy = tr("Its printings are {codes}.", codes=listing(codes))
    else:
        printings = listing(code for code in codes if catalog.game.number_of(code) == number.upper())
        message = tr("{code} has no printing {text}; it is read as {card}", **figures)
        remedy = tr("Its printings are {codes}.", codes=printings)
    return Finding("printing", "warning", message, names, remedy=remedy)


def remark_findings(catalog: Catalog, remarks: list[Remark]) -> Iterator[Finding]:
    """A finding for each remark; but one for all the descriptions, and one for all names that cannot be compared."""
    descriptions, uncompared = [], []
    for remark in remarks:
        if remark.about is RemarkKind.DESCRIBED:
            descriptions.append(remark)
        elif _is_uncompared(catalog, remark):
            uncompared.append(remark)
        else:
            yield replace(_remark_finding(catalog, remark), lines=(remark.line,))
    if uncompared:
        message = tr("the codes are taken, since the Japanese names beside them cannot be compared")
        yield Finding("name-mismatch", "warning", message, _names_in(uncompared), _lines_of(uncompared))
    if descriptions:
        taken = listing(
            tr("{text} is {card}", text=quoted(remark.text), card=name_of(catalog, remark.cards[0]))
            for remark in descriptions
        )
        message = tr("{descriptions}: no other card fits", descriptions=taken)
        yield Finding("described", "note", message, _names_in(descriptions), _lines_of(descriptions))


def _lines_of(remarks: Iterable[Remark]) -> tuple[int, ...]:
    return tuple(remark.line for remark in remarks)
