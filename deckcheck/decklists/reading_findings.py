"""What there is to report about how a deck was read."""

from __future__ import annotations

from dataclasses import replace

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.decklists.deck import Deck, Doubt, Entry
from deckcheck.findings import Finding, listing, plural, quoted

# A list with more unknown cards than this is no real deck, and gets suggestions only for its first few.
_MOST_SUGGESTED_FOR = 100


def reading_findings(deck: Deck) -> list[Finding]:
    findings = list(deck.findings)
    unknown = [entry for entry in deck.entries if not entry.reference.known and not entry.reference.remarks]
    suggested = len(unknown) if len(unknown) <= _MOST_SUGGESTED_FOR else _MOST_SUGGESTED_FOR // 5
    findings += [_unknown_card(deck.catalog, entry, index < suggested) for index, entry in enumerate(unknown)]
    findings += [replace(remark, lines=(entry.line,)) for entry in deck.entries for remark in entry.reference.remarks]
    findings += [_unreadable(deck, doubt) for doubt in deck.doubts if not doubt.sideboard]
    if aside := [doubt for doubt in deck.doubts if doubt.sideboard]:
        cards = plural(sum(doubt.most for doubt in aside), "card")
        message = f"{deck.game.name} has no sideboard, so this part ({cards}) is not counted"
        remedy = "Move its cards into the deck, or start its lines with #."
        findings.append(
            Finding("unreadable-line", "unknown", message, lines=tuple(d.line for d in aside), remedy=remedy)
        )
    if deck.stated_totals and not agrees_with_stated_total(deck, deck.total):
        line, stated = max(deck.stated_totals.items())
        message = f"the list says {plural(stated, 'card')}, but holds {deck.total}"
        remedy = "Look for a missing or doubled line, or correct the total."
        findings.append(Finding("stated-total", "warning", message, (), (line,), deck.total, stated, remedy=remedy))
    return findings


def agrees_with_stated_total(deck: Deck, total: int) -> bool:
    """Several totals may be subtotals. Where the leader is a kind of its own, people often leave it out."""
    stated = list(deck.stated_totals.values())
    return bool({stated[-1], sum(stated)} & {total, total - deck.game.leader_is_implied})


def card_details(catalog: Catalog, card: Card) -> str:
    """Enough to tell a card from the others of its unit."""
    values = ((field, card.values(field)) for field in catalog.game.fields_with("column"))
    facts = [
        f"{field} {'/'.join(map(str, own))}" if catalog.game.is_number(field) else str(own[0])
        for field, own in values
        if own
    ]
    return ", ".join([*card.codes[:1], *facts[:4]])


def _unknown_card(catalog: Catalog, entry: Entry, with_suggestions: bool) -> Finding:
    from deckcheck.cards.lookup import suggest

    text = entry.reference.text
    cards = suggest(catalog, text) if with_suggestions else []
    names = tuple(card.name for card in cards)
    remedy = f"Did you mean {listing(map(quoted, names), 'or', most=3)}?" if names else "Check its spelling."
    upstream = catalog.game.card_list
    if catalog.partial:
        remedy += catalog.update_advice
    elif not names:
        lacks = upstream.lacks if upstream else ""
        remedy += f" {lacks}".rstrip() + " You can add a card as data: `deckcheck catalog list` shows where."
    details = tuple(f"{card.name}  ({card_details(catalog, card)})" for card in cards) if len(cards) > 1 else ()
    message = f"unknown card {quoted(text)}"
    return Finding("unknown-card", "unknown", message, (text,), (entry.line,), None, None, names, remedy, details)


def _unreadable(deck: Deck, doubt: Doubt) -> Finding:
    message = f"cannot tell whether {quoted(doubt.text)} is a card"
    remedy = "If it is, give it one count and its exact name; if not, start the line with # to make it a comment."
    return Finding(
        "unreadable-line", "unknown", message, lines=(doubt.line,), remedy=remedy + deck.catalog.update_advice
    )


def line_readings(deck: Deck) -> dict[int, str]:
    """How each line that is not blank was read."""
    readings = {line: [kind] for line, kind in deck.other_lines.items()}
    for doubt in deck.doubts:
        readings[doubt.line] = ["sideboard, not counted" if doubt.sideboard else "unreadable"]
    for copies, reference, line, role in deck.entries:
        card = reference.spelling if reference.known else f"unknown card {quoted(reference.text)}"
        readings.setdefault(line, []).append(f"{copies} x {card}" + (f" [{deck.game.leader_word}]" if role else ""))
    return {line: "; ".join(parts) for line, parts in sorted(readings.items())}
