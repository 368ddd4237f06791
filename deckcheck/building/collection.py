"""The cards that a player owns, and what decks need beyond them. Any printing counts."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.checking.check import format_for
from deckcheck.checking.wording.lines import readings_taken
from deckcheck.checking.wording.terms import line_numbers
from deckcheck.deck.deck import Deck, Entry, copies_in
from deckcheck.deck.remarks import RemarkKind
from deckcheck.decklists.assembly import ambiguous_indexes, assemble
from deckcheck.decklists.document import COLLECTION, Document
from deckcheck.decklists.filetypes.base import OtherKindOfFileError
from deckcheck.decklists.reading import ReadLine
from deckcheck.decklists.samples import load_file_or_sample
from deckcheck.errors import DeckcheckError
from deckcheck.phrases import plural, quoted, sentences
from deckcheck.rules.format import Format

_MOST_DOUBTS_SAID = 10

RARITY = "rarity"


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

    @property
    def codes(self) -> list[str]:
        """The codes of every printing that would do."""
        return list(dict.fromkeys(printing.code for printing in self.card.printings + self.card.twin_printings))


def load_collection(path: str, game: str | None = None) -> Collection:
    document = load_file_or_sample(path, game, is_collection=True)
    if any(remark.about is RemarkKind.OTHER_GAME for remark in document.remarks):
        raise DeckcheckError(f"this is not a collection of {document.game.name} cards", path)
    # A gap or a heading that might set cards aside from a deck leaves them in a collection.
    choices = {index: _reading_that_keeps_cards(document.lines[index]) for index in ambiguous_indexes(document.lines)}
    deck = assemble(document.catalog, document.lines, choices) if any(choices.values()) else document.deck
    return Collection(document.catalog, _by_identity(_sure_entries(deck)), list(_warnings(path, document, deck)))


def without_rules(catalog: Catalog) -> Format:
    return Format(COLLECTION, "Collection", catalog, ())


def format_to_edit_by(document: Document, word: str | None) -> Format:
    """The format named, or the deck's; or one without rules, if the file is a collection."""
    try:
        return without_rules(document.catalog) if word == COLLECTION else format_for(document, word)
    except OtherKindOfFileError:
        return without_rules(document.catalog)


def shortages(decks: Sequence[tuple[str, Deck]], owned: Collection, *, together: bool) -> list[Shortage]:
    """The known cards that the named decks need beyond those owned. Unless built `together`, they share cards."""
    cards: dict[str, Card] = {}
    needs: dict[str, list[tuple[str, int]]] = defaultdict(list)
    for name, deck in decks:
        entries = _sure_entries(deck)
        cards = {entry.card.identity: entry.card for entry in entries} | cards
        for identity, copies in _by_identity(entries).items():
            needs[identity].append((name, copies))
    found = (_shortage(cards[identity], needs[identity], owned, together) for identity in needs)
    return sorted((shortage for shortage in found if shortage.missing > 0), key=lambda shortage: shortage.card.id)


def _shortage(card: Card, needs: list[tuple[str, int]], owned: Collection, together: bool) -> Shortage:
    held = owned.of(card)
    if together:
        return Shortage(card, sum(copies for _, copies in needs), held, [name for name, _ in needs])
    return Shortage(card, max(copies for _, copies in needs), held, [name for name, copies in needs if copies > held])


def _reading_that_keeps_cards(line: ReadLine) -> int:
    return next((index for index, reading in enumerate(line.readings) if reading.zone != "aside"), 0)


def _sure_entries(deck: Deck) -> list[Entry]:
    return [entry for entry in deck.certain_entries if entry.card.is_known]


def _by_identity(entries: Iterable[Entry]) -> Counter[str]:
    copies: Counter[str] = Counter()
    for entry in entries:
        copies[entry.card.identity] += entry.copies
    return copies


def _warnings(path: str, document: Document, deck: Deck) -> Iterator[str]:
    doubts = _doubts_by_line(document, deck)
    for line in sorted(doubts)[:_MOST_DOUBTS_SAID]:
        yield f"{path}, line {line}: {doubts[line]}"
    if len(doubts) > _MOST_DOUBTS_SAID:
        more = plural(len(doubts) - _MOST_DOUBTS_SAID, "more line")
        yield sentences(f"{path}: and {more}.", deck.catalog.update_advice)

    if deck.aside:
        yield f"{path}, line {deck.aside[0].line}: {plural(copies_in(deck.aside), 'card')} set aside, and not counted"


def _doubts_by_line(document: Document, deck: Deck) -> dict[int, str]:
    doubts = {line: f"{quoted(text)} cannot be read, and is not counted" for line, text in deck.unread}
    for entry in deck.entries:
        if not entry.card.is_known:
            doubts[entry.line] = f"unknown card {quoted(entry.card.name)}; it is not counted"
        elif not entry.is_certain:
            doubts[entry.line] = f"how many of {quoted(entry.card.name)} is unclear; it is not counted"
    for line in document.lines:
        if len(line.readings) > 1 and len({reading.items for reading in line.readings}) > 1:
            doubts.setdefault(line.number, f"{quoted(line.raw.strip())} has two readings; the likelier is counted")
        elif line.remarks:
            doubts.setdefault(line.number, f"{quoted(line.remarks[0])} is not understood, and is taken as a comment")
    return doubts


def one_game_of(documents: Sequence[Document]) -> Catalog:
    """The catalog that all the decks share."""
    first = documents[0]
    for other in documents:
        if other.catalog is not first.catalog:
            games = f"{first.game.name} and {other.game.name}"
            raise DeckcheckError(f"a collection is of one game, but the decks are of {games}")
    return first.catalog


class MissingCards:
    """`decks` are by their paths. Unless they are built `together`, they share cards."""

    def __init__(self, decks: Sequence[tuple[str, Document]], collection: Collection, *, together: bool) -> None:
        self.collection, self.together, self.deck_count = collection, together, len(decks)
        self.shortages = shortages([(path, document.deck) for path, document in decks], collection, together=together)
        self.doubts = [doubt for _, document in decks for doubt in lines_in_doubt(document)]

    @property
    def total(self) -> int:
        return sum(shortage.missing for shortage in self.shortages)

    def to_json(self) -> dict[str, object]:
        return {
            "missing": [self._shortage_json(shortage) for shortage in self.shortages],
            "total": self.total,
            "warnings": [*self.collection.warnings, *self.doubts],
        }

    def _shortage_json(self, shortage: Shortage) -> dict[str, object]:
        card = shortage.card
        return {
            "name": card.name,
            "names": self.collection.catalog.names_by_language(card),
            "id": card.id,
            "count": shortage.missing,
            "needed": shortage.needed,
            "owned": shortage.owned,
            "codes": shortage.codes,
            "rarities": list(card.values(RARITY) or ()),
            "decks": shortage.decks,
        }


def lines_in_doubt(document: Document) -> list[str]:
    """A warning of the lines whose cards are left out, and one for each line with several readings."""
    deck = document.deck
    numbers = {entry.line for entry in deck.entries if not (entry.card.is_known and entry.is_certain)}
    numbers |= {unread.line for unread in deck.unread}
    warnings = [f"{document.path}: {reading}" for reading in readings_taken(document)]
    if numbers:
        where = f"{document.path}, {line_numbers(sorted(numbers))}"
        warnings.insert(0, f"{where}: unknown or unclear, and left out; see `deckcheck check`")
    return warnings
