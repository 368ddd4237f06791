"""A deck as it was read, and its hash."""

from __future__ import annotations

import hashlib
import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.game import Game
from deckcheck.decklists.references import Reference
from deckcheck.files.text import Encoding
from deckcheck.findings import DeckcheckError, Finding

MAX_CARDS = 10_000
HASH_DIGITS = 20
_JOINT = re.compile(r"[;、]| [/+] | and (?=\d)")
_SMALL_NUMBER = re.compile(r"(?<!\S)[x×]?(\d\d?)x?(?= )")

# "named": a leader on top of the other cards, as after `MC:`. "marked": one of the line's copies leads, as with ★.
Role = Literal["", "named", "marked"]


class Entry(NamedTuple):
    copies: int
    reference: Reference
    line: int
    role: Role = ""

    @property
    def card(self) -> Card:
        return self.reference.card


class Doubt(NamedTuple):
    """A line that is not counted, but may hold up to `most` of the deck's cards."""

    line: int
    text: str
    most: int = 1
    sideboard: bool = False


class Source(NamedTuple):
    """The file behind a deck, as needed to edit it in place."""

    file_type: str = "toml"
    text: str = ""
    encoding: Encoding = Encoding()
    # What is on disk, which an edit leaves as it is until it is saved. None for a file that does not exist yet.
    on_disk: bytes | None = None

    @property
    def data(self) -> bytes:
        return self.encoding.encode(self.text)


@dataclass
class Deck:
    path: str
    catalog: Catalog
    source: Source = field(default_factory=Source)
    name: str = ""
    notes: str = ""
    format: str = ""
    entries: list[Entry] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    other_lines: dict[int, str] = field(default_factory=dict)
    unread_columns: list[str] = field(default_factory=list)
    stated_totals: dict[int, int] = field(default_factory=dict)
    format_line: int | None = None
    title_line: int | None = None
    total: int = 0

    @property
    def game(self) -> Game:
        return self.catalog.game

    def include(self, entry: Entry) -> None:
        self.entries.append(entry)
        self.total += entry.copies
        if self.total > MAX_CARDS:
            raise too_many_cards().at(self.path, entry.line)

    def doubt(self, doubt: Doubt) -> None:
        self.doubts.append(doubt)
        if len(self.doubts) > MAX_CARDS:
            raise too_many_cards().at(self.path, doubt.line)

    def counts(self) -> Counter[str]:
        """Copies by card id, leader included."""
        counts: Counter[str] = Counter()
        for copies, reference, _, _ in self.entries:
            counts[reference.card.id] = counts.get(reference.card.id, 0) + copies
        return counts

    def cards(self) -> dict[str, Card]:
        return {entry.card.id: entry.card for entry in self.entries}

    @property
    def marked_leader(self) -> Card | None:
        return next((entry.card for entry in self.entries if entry.role), None)

    @property
    def is_known(self) -> bool:
        return not self.doubts and all(entry.reference.known for entry in self.entries)

    @property
    def spare(self) -> int:
        """How many cards the list may hold beyond its total: on lines in doubt, and run together with unknown ones."""
        spare = sum(doubt.most for doubt in self.doubts)
        for text in [entry.reference.text for entry in self.entries if not entry.reference.known]:
            codes = self.catalog.codes_in(text)
            joints = len(_JOINT.findall(text)) + max(text.count(",") - bool(self.game.unit_field), 0)
            spare += max(len(codes) - 1, 0) + joints + sum(map(int, _SMALL_NUMBER.findall(text)))
        return spare

    @property
    def hash(self) -> str | None:
        """Users store this, so the recipe (docs/deck-files.md) is fixed. None while a line is in doubt."""
        if not self.is_known:
            return None
        lines = [f"{copies} {card_id}\n" for card_id, copies in sorted(self.counts().items())]
        return hashlib.sha256(f"{self.game.id}\n{''.join(lines)}".encode()).hexdigest()[:HASH_DIGITS]


def too_many_cards() -> DeckcheckError:
    return DeckcheckError(f"the deck is over the limit of {MAX_CARDS:,} cards")
