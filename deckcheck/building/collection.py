"""The cards that a player owns, and what decks need beyond them. Any printing counts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.game import Game
from deckcheck.checking.check import format_for
from deckcheck.deck.deck import Deck, Entry, copies_in
from deckcheck.deck.remarks import RemarkKind
from deckcheck.decklists.assembly import ambiguous_indexes, assemble
from deckcheck.decklists.document import COLLECTION, Document
from deckcheck.decklists.filetypes.base import OtherKindOfFileError
from deckcheck.decklists.samples import load_file_or_sample
from deckcheck.errors import DeckcheckError
from deckcheck.phrases import plural, quoted, sentences
from deckcheck.rules.assembly import Format

_MOST_DOUBTS_SAID = 10


class Collection(NamedTuple):
    """`copies` go by the card's identity. `warnings` tell of the lines that were not counted, or may be miscounted."""

    catalog: Catalog
    copies: Counter[str]
    warnings: list[str]

    def of(self, card: Card) -> int:
        return self.copies[card.identity]


class Shortage(NamedTuple):
    card: Card
    needed: int
    owned: int
    decks: list[str]

    @property
    def missing(self) -> int:
        return self.needed - self.owned


def load_collection(path: str, game: str | None = None) -> Collection:
    document = load_file_or_sample(path, game, is_collection=True)
    if any(remark.about is RemarkKind.OTHER_GAME for remark in document.remarks):
        raise DeckcheckError(f"this is not a collection of {document.game.name} cards", path)
    # A gap or a heading that might set cards aside from a deck leaves them in a collection.
    picks = {
        place: min(range(len(own := document.lines[place].readings)), key=lambda pick: own[pick].zone == "aside")
        for place in ambiguous_indexes(document.lines)
    }
    deck = assemble(document.catalog, document.lines, picks) if any(picks.values()) else document.deck
    counted = (entry for entry in deck.entries if entry.card.is_known and entry.is_certain)
    return Collection(document.catalog, _by_identity(counted), list(_warnings(path, document, deck)))


def without_rules(game: Game) -> Format:
    return Format(COLLECTION, "Collection", game, ())


def format_to_edit_by(document: Document, word: str | None) -> Format:
    """None of the game's, for a file that is said to be a collection or says so itself."""
    try:
        return without_rules(document.game) if word == COLLECTION else format_for(document, word)
    except OtherKindOfFileError:
        return without_rules(document.game)


def shortages(decks: Sequence[tuple[str, Deck]], owned: Collection, *, together: bool) -> list[Shortage]:
    """For the known cards of decks, each given with its name. Built one at a time, they can share their cards."""
    found: dict[str, Shortage] = {}
    for name, deck in decks:
        entries = [entry for entry in deck.entries if entry.card.is_known and entry.is_certain]
        cards = {entry.card.identity: entry.card for entry in entries}
        for identity, copies in _by_identity(entries).items():
            own = found.get(identity) or Shortage(cards[identity], 0, owned.copies[identity], [])
            needed = own.needed + copies if together else max(own.needed, copies)
            found[identity] = own._replace(needed=needed, decks=own.decks + [name] * (together or copies > own.owned))
    return sorted((own for own in found.values() if own.missing > 0), key=lambda own: own.card.id)


def _by_identity(entries: Iterable[Entry]) -> Counter[str]:
    copies: Counter[str] = Counter()
    for entry in entries:
        copies[entry.card.identity] += entry.copies
    return copies


def _warnings(path: str, document: Document, deck: Deck) -> Iterator[str]:
    doubts = {line: f"{quoted(text)} cannot be read, and is not counted" for line, text in deck.unread}
    for entry in (own for own in deck.entries if not (own.card.is_known and own.is_certain)):
        what = "how many of {} is unclear" if entry.card.is_known else "unknown card {}"
        doubts[entry.line] = f"{what.format(quoted(entry.card.name))}; it is not counted"
    for line in (document.lines[place] for place in ambiguous_indexes(document.lines)):
        if len({reading.items for reading in line.readings}) > 1:
            doubts.setdefault(line.number, f"{quoted(line.raw.strip())} has two readings; the likelier is counted")
    yield from (f"{path}, line {line}: {doubts[line]}" for line in sorted(doubts)[:_MOST_DOUBTS_SAID])
    if len(doubts) > _MOST_DOUBTS_SAID:
        yield sentences(
            f"{path}: and {plural(len(doubts) - _MOST_DOUBTS_SAID, 'more line')}.", deck.catalog.update_advice
        )
    if deck.aside:
        yield f"{path}, line {deck.aside[0].line}: {plural(copies_in(deck.aside), 'card')} set aside, and not counted"
