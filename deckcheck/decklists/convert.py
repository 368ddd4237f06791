"""Writing a deck as another type of file, and saying what that type cannot hold."""

from __future__ import annotations

from typing import NamedTuple

from deckcheck.decklists.deck import Deck, Source
from deckcheck.decklists.filetypes import FILE_TYPES
from deckcheck.decklists.load import parse_deck
from deckcheck.files.text import MEGABYTE, decode
from deckcheck.findings import DeckcheckError, listing, plural, quoted


class Converted(NamedTuple):
    deck: Deck
    warnings: list[str]


def converted(deck: Deck, file_type: str, path: str) -> Converted:
    """The result is read back: a lost card is a refusal, and anything else that is lost a warning."""
    if deck.doubts:
        doubt = deck.doubts[0]
        cause = f"{quoted(doubt.text)} may be part of the deck, and would be lost; correct it, or start it with #"
        raise DeckcheckError(cause, deck.path, doubt.line)
    try:
        text = FILE_TYPES[file_type].write(deck)
    except DeckcheckError as error:
        raise error.at(deck.path) from None
    data = text.replace("\0", " ").encode("utf-8", "replace")
    if len(data) > MEGABYTE:
        raise DeckcheckError("the converted deck would be over the limit of 1 MB", path)
    copy = parse_deck(path, Source(file_type, *decode(data, path)))
    if lost := deck.counts() - copy.counts():
        names = listing(quoted(deck.cards()[card_id].name) for card_id in lost)
        raise DeckcheckError(f"a {file_type} file cannot hold {names}; nothing was written", deck.path)
    if copy.total != deck.total:
        raise DeckcheckError(f"a {file_type} file would be read as other cards; nothing was written", deck.path)
    return Converted(copy, [f"a {file_type} file cannot hold {loss}" for loss in _losses(deck, copy)])


def _losses(deck: Deck, copy: Deck) -> list[str]:
    marks = [{entry.card.id for entry in own.entries if entry.role} for own in (deck, copy)]
    losses = {
        f"the title {quoted(deck.name)}": deck.name.split() != copy.name.split(),
        "the notes": deck.notes.split() != copy.notes.split(),
        f"the format {quoted(deck.format)}": deck.format != copy.format,
        f"the mark on the {deck.game.leader_word} (the card itself is kept)": marks[0] != marks[1],
        plural(len(deck.comments), "comment"): any(deck.comments) and not copy.comments,
        f"the columns {listing(deck.unread_columns)}": bool(deck.unread_columns),
    }
    return [loss for loss, is_lost in losses.items() if is_lost]
