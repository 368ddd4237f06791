"""The words for unknown cards: what may have been meant, and what would make them known."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from deckcheck.cards.card import Card, UnknownCard
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.columns import is_a_span
from deckcheck.cards.lookup.matching import suggest
from deckcheck.cards.names import is_japanese
from deckcheck.checking.wording.terms import name_of
from deckcheck.deck.references import Reference
from deckcheck.decklists.document import Document
from deckcheck.decklists.reading import Item
from deckcheck.findings import Finding
from deckcheck.language import N_, game_word, is_translating, tr
from deckcheck.phrases import did_you_mean, listing, quoted, sentences

MOST_SUGGESTIONS = 5

# A list with more unknown cards than this is no real deck, and gets suggestions only for its first few.
_MOST_SUGGESTED_FOR = 100
_MOST_LINES_ASKED = 200
_RULES_ABOUT_NAMES = ("unknown-card", "unreadable-line", "name-mismatch")

NO_CARD_REMEDY = N_("If it holds cards, give each its count and exact name; if not, start the line with #.")


def suggestions_for(catalog: Catalog, reference: Reference, limit: int = MOST_SUGGESTIONS) -> list[Card]:
    card = reference.card
    candidates = list(card.candidates) if isinstance(card, UnknownCard) else []
    return candidates[:limit] or suggest(catalog, reference.text, limit)


def card_details(catalog: Catalog, card: Card) -> list[str]:
    """Enough to tell a card from the others of its unit, the most telling first."""
    game = catalog.game
    fields = sorted(
        game.fields_with("column"), key=lambda field: (field != game.words.bracketed, is_a_span(game, field))
    )
    values = [(field, card_values) for field in fields if (card_values := card.values(field))]
    facts = [
        f"{game_word(field)} {'/'.join(map(str, card_values))}"
        if game.is_number(field)
        else game_word(str(card_values[0]))
        for field, card_values in values
    ]
    return [*card.codes[:1], *facts[:4]]


def unknown_card_text(text: str) -> str:
    return tr("unknown card {text}", text=quoted(text))


def unknown_card_findings(catalog: Catalog, items: list[tuple[int, Item]]) -> Iterator[Finding]:
    unknown = [(line, item) for line, item in items if not item.reference.card.is_known and not item.reference.remarks]
    suggested = len(unknown) if len(unknown) <= _MOST_SUGGESTED_FOR else _MOST_SUGGESTED_FOR // 5
    for index, (line, item) in enumerate(unknown):
        yield _unknown_card(catalog, line, item, suggestions_for(catalog, item.reference) if index < suggested else [])


def _unknown_card(catalog: Catalog, line: int, item: Item, suggested: list[Card]) -> Finding:
    card, text = item.reference.card, item.reference.text
    message = unknown_card_text(text)
    if isinstance(card, UnknownCard) and len(card.candidates) > 1:
        message = tr("{text} fits {count} cards", text=quoted(text), count=len(card.candidates))
    shown = [name_of(catalog, other) if is_translating() else catalog.name_like(other, text) for other in suggested]
    return Finding(
        "unknown-card",
        "unknown",
        message,
        (text,),
        (line,),
        suggestions=tuple(other.name for other in suggested),
        remedy=did_you_mean(shown) or _remedy_without_suggestions(catalog, item),
        choices=tuple((name, *card_details(catalog, other)) for name, other in zip(shown, suggested, strict=True)),
    )


def _remedy_without_suggestions(catalog: Catalog, item: Item) -> str:
    if not catalog.could_know(item.reference.text):
        return ""
    return tr("Check its spelling.") if item.is_certain else tr(NO_CARD_REMEDY)


def with_advice(document: Document, findings: list[Finding]) -> list[Finding]:
    """The findings, with what would make more cards known said once, on the first that it may mend."""
    about_names = [finding for finding in findings if finding.rule in _RULES_ABOUT_NAMES]
    if not about_names:
        return findings
    first = min(about_names, key=lambda finding: (finding.severity != "unknown", finding.lines))
    advice = _advice(document, about_names, is_unknown=first.severity == "unknown")
    return [replace(finding, advice=advice) if finding is first else finding for finding in findings]


def _advice(document: Document, about_names: list[Finding], *, is_unknown: bool) -> str:
    catalog, game = document.catalog, document.game
    if catalog.partial and is_unknown:
        return catalog.update_advice
    texts = _texts_of(document, about_names)
    if (is_unknown or any(map(is_japanese, texts))) and (advice := _advice_to_install_names(catalog, texts)):
        return advice
    if any(finding.rule == "unknown-card" and not finding.suggestions for finding in about_names):
        lacks = game_word(game.card_list.lacks) if game.card_list else ""
        return sentences(lacks, tr("You can add a card as data: `deckcheck catalog list` shows where."))
    return ""


def _texts_of(document: Document, findings: list[Finding]) -> list[str]:
    numbers = {number for finding in findings for number in finding.lines}
    lines = (line for line in document.lines if line.number in numbers)
    return [
        line.raw or " ".join(item.reference.text for item in line.reading.items) or line.reading.text for line in lines
    ]


def _advice_to_install_names(catalog: Catalog, texts: list[str]) -> str:
    lacking = dict.fromkeys(names for text in texts[:_MOST_LINES_ASKED] for names in catalog.lists_lacking_for(text))
    if not lacking:
        return ""
    missing = listing(game_word(names.holds) for names in lacking)
    return tr(
        "The {names} are not installed; `deckcheck catalog update {game}` adds them.",
        names=missing,
        game=catalog.game.id,
    )
