"""The words for what only the desk finds: unreadable files, registered hashes and lineups."""

from __future__ import annotations

from collections.abc import Iterable

from deckcheck.cards.card import Card
from deckcheck.deck.deck import HASH_DIGITS
from deckcheck.decklists.document import Document
from deckcheck.decklists.load import UnknownGameError
from deckcheck.findings import DeckcheckError, Finding, listing, plural, quoted
from deckcheck.rules.assembly import Format


def unreadable(error: DeckcheckError, path: str) -> Finding:
    lines = (error.line,) if error.line and error.path == path else ()
    return Finding("unreadable", "error", str(error.at(path)), lines=lines)


def unknown_game(error: UnknownGameError) -> Finding:
    return Finding("unknown-card", "unknown", error.cause, lines=error.lines)


def other_format(document: Document, format_: Format) -> Finding:
    message = f"the list names the format {quoted(document.format)}, but is checked under {format_.name}"
    return Finding("format", "note", message, lines=(document.format_line or 1,))


def same_hash() -> Finding:
    return Finding("hash", "note", "this is the registered deck")


def other_hash(found: str, registered: str, digits: int) -> Finding:
    remedy = "Compare the two lists with `deckcheck diff`."
    if digits != HASH_DIGITS:
        remedy = f"A hash has {HASH_DIGITS} digits and the one given has {digits}: was it copied whole?"
    message = f"this is not the registered deck: its hash is {found}, not {registered[:80]}"
    return Finding("hash", "error", message, remedy=remedy)


def no_hash() -> Finding:
    return Finding("hash", "unknown", "the hash cannot be confirmed while a card or a line is in doubt")


def lineup_size(actual: int, wanted: int) -> Finding:
    message = f"{plural(actual, 'deck')} in the lineup; exactly {wanted}"
    remedy = f"{'Remove' if actual > wanted else 'Add'} {abs(actual - wanted)}."
    return Finding("lineup", "error", message, actual=actual, allowed=wanted, remedy=remedy)


def shared_value(paths: Iterable[str], format_: Format, values: Iterable[str], leaders: Iterable[Card]) -> Finding:
    word = format_.game.leader_word
    shared = f"{listing(paths)} share their {word}'s {format_.lineup_different}, {listing(values)}"
    names = tuple(dict.fromkeys(card.name for card in leaders))
    remedy = f"Give one another {word}."
    return Finding(
        "lineup", "error", f"{shared}; at most 1 deck may have it", names, actual=2, allowed=1, remedy=remedy
    )


def may_share_value(paths: Iterable[str], format_: Format) -> Finding:
    word = format_.game.leader_word
    message = f"cannot tell whether {listing(paths)} share their {word}'s {format_.lineup_different}"
    return Finding("lineup", "unknown", message, remedy=f"Mark a known card as the {word} in each list.")
