"""Names, verdicts and line numbers, in the language in use."""

from __future__ import annotations

from collections.abc import Sequence

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.findings import Finding
from deckcheck.language import N_, game_word, language, tr, trn
from deckcheck.phrases import labelled, listing

_VERDICTS = {
    "legal": N_("LEGAL"),
    "illegal": N_("ILLEGAL"),
    "unverified": N_("UNVERIFIED"),
    "unreadable": N_("UNREADABLE"),
}
_SEVERITIES = {"error": N_("error"), "unknown": N_("unknown"), "warning": N_("warning"), "note": N_("note")}


def verdict_name(verdict: str) -> str:
    return tr(_VERDICTS[verdict])


def severity_name(severity: str) -> str:
    return tr(_SEVERITIES[severity])


def leader_word(catalog: Catalog) -> str:
    return game_word(catalog.game.leader_word)


def name_of(catalog: Catalog, card: Card) -> str:
    return catalog.name_in(card, language())


def spelling_of(catalog: Catalog, card: Card, code: str) -> str:
    return card.name_with_code(code).replace(card.name, name_of(catalog, card), 1)


def line_numbers(numbers: Sequence[int], most: int = 6) -> str:
    return trn("line {numbers}", "lines {numbers}", len(numbers), numbers=listing(map(str, numbers), most=most))


def on_line(number: int, text: str) -> str:
    """The text after its line's number; or alone, for a card that came from no line."""
    return labelled(line_numbers([number]), text) if number else text


def finding_text(finding: Finding) -> str:
    """The finding on one line, with its line numbers and its remedy."""
    text = " ".join(finding.full_message.split())
    return labelled(line_numbers(finding.lines, 12), text) if finding.lines and finding.rule != "unreadable" else text


def with_severity(finding: Finding) -> str:
    return labelled(severity_name(finding.severity), f"{finding_text(finding)} ({finding.rule})")
