"""The words for what only a batch finds: unreadable files, registered hashes and lineups."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from deckcheck.cards.card import Card
from deckcheck.deck.deck import HASH_DIGITS
from deckcheck.decklists.document import Document
from deckcheck.decklists.load import UnknownGameError
from deckcheck.errors import DeckcheckError
from deckcheck.findings import Finding
from deckcheck.language import game_word, tr, trn
from deckcheck.phrases import listing, quoted
from deckcheck.rules.format import Format

_MOST_LEADERS_NAMED = 50


def unreadable(error: DeckcheckError, path: str) -> Finding:
    lines = (error.line,) if error.line and error.path == path else ()
    return Finding("unreadable", "error", str(error.at(path)), lines=lines)


def unknown_game(error: UnknownGameError) -> Finding:
    return Finding("unknown-card", "unknown", error.cause, lines=error.lines)


def other_format(document: Document, format_: Format, *, was_chosen: bool) -> Finding:
    """A warning unless the organiser has chosen the format: they may have forgotten to."""
    formats = {"named": quoted(document.format), "format": format_.name}
    message = tr("the list names the format {named}, but is checked under {format}", **formats)
    return Finding("format", "note" if was_chosen else "warning", message, lines=(document.format_line or 1,))


def same_hash() -> Finding:
    return Finding("hash", "note", tr("this is the registered deck"))


def other_hash(found: str, registered: str, digits: int) -> Finding:
    remedy = tr("Compare the two lists with `deckcheck diff`.")
    if digits != HASH_DIGITS:
        lengths = {"whole": HASH_DIGITS, "given": digits}
        remedy = (
            tr("A hash has {whole} digits and the one given has {given}: was it copied whole?", **lengths)
            + " "
            + remedy
        )
    hashes = {"found": found, "registered": registered[:80]}
    message = tr("this is not the registered deck: its hash is {found}, not {registered}", **hashes)
    return Finding("hash", "error", message, remedy=remedy)


def no_hash() -> Finding:
    return Finding("hash", "unknown", tr("the hash cannot be confirmed while a card or a line is in doubt"))


def lineup_not_applied(format_: Format) -> Finding:
    message = tr("{format} has a [lineup], which was not applied", format=format_.name)
    remedy = tr("Pass --lineup for one player's decks, or use `deckcheck event` for all the players.")
    return Finding("lineup", "note", message, remedy=remedy)


def lineup_size(actual: int, wanted: int) -> Finding:
    message = trn(
        "{count} deck in the lineup; exactly {wanted}",
        "{count} decks in the lineup; exactly {wanted}",
        actual,
        wanted=wanted,
    )
    remedy = (
        tr("Remove {count}.", count=actual - wanted) if actual > wanted else tr("Add {count}.", count=wanted - actual)
    )
    return Finding("lineup", "error", message, actual=actual, allowed=wanted, remedy=remedy)


def shared_value(paths: Sequence[str], format_: Format, values: Iterable[str], leaders: Iterable[Card]) -> Finding:
    word = game_word(format_.game.leader_word)
    message = tr(
        "{decks} share their {leader}'s {field}, {values}; at most 1 deck may have it",
        decks=listing(paths),
        leader=word,
        field=game_word(format_.lineup_different),
        values=listing(values),
    )
    names = tuple(dict.fromkeys(card.name for card in leaders))[:_MOST_LEADERS_NAMED]
    remedy = tr("Give one another {leader}.", leader=word)
    if len(paths) > 2:
        remedy = tr("Give all but one another {leader}.", leader=word)
    return Finding("lineup", "error", message, names, actual=len(paths), allowed=1, remedy=remedy)


def may_share_value(paths: Iterable[str], format_: Format) -> Finding:
    word, field = game_word(format_.game.leader_word), game_word(format_.lineup_different)
    message = tr(
        "cannot tell whether {decks} share their {leader}'s {field}", decks=listing(paths), leader=word, field=field
    )
    return Finding(
        "lineup", "unknown", message, remedy=tr("Mark a known card as the {leader} in each list.", leader=word)
    )
