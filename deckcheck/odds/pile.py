"""The cards that get shuffled: the deck less its leader."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from deckcheck.cards.card import Card, UnknownCard, Value
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.lookup.matching import suggest
from deckcheck.cards.query.filters import Filter, FilterResult
from deckcheck.deck.deck import Deck, Entry, copies_in
from deckcheck.deck.leader import Leadership, leader_role
from deckcheck.errors import DeckcheckError, UnknownFactsError
from deckcheck.odds.assumptions import Assumptions
from deckcheck.phrases import listing, plural, quoted, sentences

_MOST_LOOKED_UP = 100
_MOST_LOOKALIKES = 50


class UnknownInPile(Card):
    """An unknown card in the pile. It has the name that was written, unless that is only a code, and no other fact."""

    is_known = False

    def __init__(self, card: UnknownCard, catalog: Catalog) -> None:
        super().__init__(card.id, card.name)
        self._catalog = catalog
        self._is_named = not catalog.codes_in(self.name)
        self._candidates = card.candidates

    def values(self, field: str) -> tuple[Value, ...] | None:
        return (self.name,) if field == "name" and self._is_named else None

    @cached_property
    def lookalikes(self) -> list[Card]:
        return [*self._candidates, *suggest(self._catalog, self.name, _MOST_LOOKALIKES)]


class PileRow(NamedTuple):
    card: Card
    copies: int
    code: str = ""


def copies_of(rows: Iterable[PileRow]) -> int:
    return sum(row.copies for row in rows)


class LeaderNeededError(DeckcheckError):
    def __init__(self, word: str, cards: list[Card], flag: str) -> None:
        names = listing((quoted(card.name) for card in cards), "or", most=len(cards))
        super().__init__(f"the list marks no single {word}; name it with {flag}. It could be {names}.")
        self.word, self.candidates = word, cards


@dataclass(frozen=True)
class Pile:
    """The cards that get shuffled.

    Rows are in the order of their ids, so that a seed deals the same cards however the list was written.
    `stored_goal` is the first that the deck's file holds.
    """

    catalog: Catalog
    rows: tuple[PileRow, ...]
    leader: Card | None = None
    assumed: Assumptions = field(default_factory=Assumptions, compare=False)
    stored_goal: str = ""

    @cached_property
    def size(self) -> int:
        return copies_of(self.rows)

    @property
    def different_cards(self) -> list[Card]:
        """Each card of the deck once, the leader first."""
        cards = (self.leader, *(row.card for row in self.rows))
        return list({card.id: card for card in cards if card}.values())

    @cached_property
    def unknown_cards(self) -> list[UnknownInPile]:
        return [row.card for row in self.rows if isinstance(row.card, UnknownInPile)]

    def matches(self, wanted: Filter, card: Card) -> FilterResult:
        """Whether the card matches; None if nobody can know."""
        match = wanted.matches(card, self.leader)
        # A misspelling of the very card that is asked about must not quietly count as another card.
        if match is False and isinstance(card, UnknownInPile) and len(self.unknown_cards) <= _MOST_LOOKED_UP:
            return None if any(wanted.matches(other, self.leader) for other in card.lookalikes) else False
        return match

    def rows_matching(self, wanted: Filter) -> list[PileRow]:
        """The rows that surely match."""
        return [row for row in self.rows if self.matches(wanted, row.card)]

    def count_matching(self, wanted: Filter) -> int:
        return copies_of(self.rows_matching(wanted))

    def is_leader(self, card: Card) -> bool:
        return self.leader is not None and self.leader.id == card.id

    def unknown_facts_error(self, cards: Iterable[Card], subject: str = "the answer") -> UnknownFactsError:
        names = listing(dict.fromkeys(quoted(card.name) for card in cards))
        cause = f"{subject} depends on unknown facts of {names}; `deckcheck check` offers close names."
        return UnknownFactsError(sentences(cause, self.catalog.update_advice))

    def count_of(self, card: Card) -> int:
        return copies_of(row for row in self.rows if row.card.id == card.id)

    def never_holds(self, card: Card) -> bool:
        """Whether the card is the leader of a game whose leaders are no part of the deck."""
        return self.is_leader(card) and leader_role(self.catalog).is_counted_apart


def pile_of(deck: Deck, leadership: Leadership, *, needs_leader: bool = True, leader_flag: str = "--leader") -> Pile:
    """The deck less its leader. Raises if that depends on a line or a leader that is in doubt."""
    _require_every_line(deck)
    set_aside = _leader_entries(deck, leadership)
    if set_aside is None and needs_leader:
        _require_no_possible_leader(deck, leadership, leader_flag)
    rows = _rows_of(deck, set_aside or ())
    leaders = list({entry.card.id: entry.card for entry in set_aside or ()}.values())
    return Pile(deck.catalog, rows, leaders[0] if len(leaders) == 1 else None, _assumptions(deck, rows, leaders))


def _rows_of(deck: Deck, set_aside: tuple[Entry, ...]) -> tuple[PileRow, ...]:
    copies: Counter[tuple[str, str]] = Counter()
    cards: dict[tuple[str, str], Card] = {}
    for sign, entries in ((1, deck.entries), (-1, set_aside)):
        for entry in entries:
            card = entry.listed
            copies[card.id, entry.code] += sign * entry.copies
            cards[card.id, entry.code] = UnknownInPile(card, deck.catalog) if isinstance(card, UnknownCard) else card
    return tuple(PileRow(cards[id_, code], count, code) for (id_, code), count in sorted(copies.items()) if count)


def _assumptions(deck: Deck, rows: tuple[PileRow, ...], leaders: list[Card]) -> Assumptions:
    text = f"The pile is {plural(copies_of(rows), 'card')}"
    names = listing(card.name for card in leaders)
    who = deck.game.leader_word + (f" ({names})" if names != deck.game.leader_word else "")
    size = f"{text}; the {who} is set aside." if leaders else f"{text}; none is set aside."
    notes = []
    if unknown := [quoted(row.card.name) for row in rows if isinstance(row.card, UnknownInPile)]:
        notes.append(f"Unknown cards are in the pile, and match only by the name written: {listing(unknown)}.")
    if deck.aside:
        notes.append(f"Left out: {plural(copies_in(deck.aside), 'card')} outside the deck.")
    return Assumptions(main=notes, details=[size])


def _require_every_line(deck: Deck) -> None:
    in_doubt = [*deck.unread, *((entry.line, entry.card.name) for entry in deck.entries if not entry.is_certain)]
    if in_doubt:
        line, text = min(in_doubt)
        cause = f"the pile depends on how many cards {quoted(text)} is; `deckcheck check --fix` settles it."
        raise UnknownFactsError(sentences(cause, deck.catalog.update_advice), line=line)


def _leader_entries(deck: Deck, leadership: Leadership) -> tuple[Entry, ...] | None:
    """The copies that stay out of the pile, or None if the list leaves that open."""
    if leadership.settled or (leadership.claims and not leader_role(deck.catalog).needs_mark):
        return leadership.claims or leadership.eligible
    return None


def _require_no_possible_leader(deck: Deck, leadership: Leadership, flag: str) -> None:
    unknown = [entry.card for entry in deck.entries if leadership.may_be_unknown and not entry.card.is_known]
    possible = leadership.possible + unknown
    if not possible:
        return
    if leader_role(deck.catalog).needs_mark and len(possible) > 1:
        raise LeaderNeededError(deck.game.leader_word, possible, flag)
    names = listing(quoted(card.name) for card in unknown)
    cause = f"the pile depends on whether one of {names} is the {deck.game.leader_word}; name it with {flag}."
    raise UnknownFactsError(sentences(cause, deck.catalog.update_advice))
