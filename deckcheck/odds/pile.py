"""The cards that get shuffled: the deck less its leader."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from deckcheck.cards.card import Card, UnknownCard, Value
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.query.filters import Filter, FilterResult
from deckcheck.deck.deck import Deck, Entry, copies_in
from deckcheck.deck.leader import Leadership
from deckcheck.deck.leader_role import leader_role
from deckcheck.errors import DeckcheckError, UnknownFactsError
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
        from deckcheck.cards.lookup.matching import suggest

        return [*self._candidates, *suggest(self._catalog, self.name, _MOST_LOOKALIKES)]


class PileRow(NamedTuple):
    card: Card
    copies: int
    code: str = ""


class LeaderNeededError(DeckcheckError):
    def __init__(self, word: str, cards: list[Card]) -> None:
        names = listing((quoted(card.name) for card in cards), "or", most=len(cards))
        super().__init__(f"the list marks no single {word}; name it with --leader. It could be {names}.")
        self.word, self.candidates = word, cards


@dataclass(frozen=True)
class Pile:
    """Rows are in the order of their ids, so that a seed deals the same cards however the list was written."""

    catalog: Catalog
    rows: tuple[PileRow, ...]
    leader: Card | None = None
    assumptions: tuple[str, ...] = ()

    @cached_property
    def size(self) -> int:
        return sum(row.copies for row in self.rows)

    @cached_property
    def unknown_cards(self) -> list[UnknownInPile]:
        return [row.card for row in self.rows if isinstance(row.card, UnknownInPile)]

    def matches(self, wanted: Filter, card: Card) -> FilterResult:
        match = wanted.matches(card, self.leader)
        # A misspelling of the very card that is asked about must not quietly count as another card.
        if match is False and isinstance(card, UnknownInPile) and len(self.unknown_cards) <= _MOST_LOOKED_UP:
            return None if any(wanted.matches(other, self.leader) for other in card.lookalikes) else False
        return match

    def lacking_facts(self, cards: Iterable[Card], subject: str = "the answer") -> UnknownFactsError:
        names = listing(dict.fromkeys(quoted(card.name) for card in cards))
        return UnknownFactsError(
            f"{subject} depends on unknown facts of {names}; `deckcheck check` offers close names."
            + " "
            + " "
            + self.catalog.update_advice
        )


def pile_of(deck: Deck, leadership: Leadership, *, needs_leader: bool = True) -> Pile:
    _require_every_line(deck)
    leading = _leading(deck, leadership, needs_leader)
    copies: Counter[tuple[str, str]] = Counter()
    cards: dict[tuple[str, str], Card] = {}
    for sign, entries in ((1, deck.entries), (-1, leading)):
        for entry in entries:
            card = entry.listed
            copies[card.id, entry.code] += sign * entry.copies
            cards[card.id, entry.code] = UnknownInPile(card, deck.catalog) if isinstance(card, UnknownCard) else card
    rows = tuple(PileRow(cards[row], count, row[1]) for row, count in sorted(copies.items()) if count)
    leaders = list({entry.card.id: entry.card for entry in leading}.values())
    return Pile(deck.catalog, rows, leaders[0] if len(leaders) == 1 else None, _assumptions(deck, rows, leaders))


def _assumptions(deck: Deck, rows: tuple[PileRow, ...], leaders: list[Card]) -> tuple[str, ...]:
    text = f"The pile is {plural(sum(row.copies for row in rows), 'card')}"
    names = listing(card.name for card in leaders)
    who = deck.game.leader_word + (f" ({names})" if names != deck.game.leader_word else "")
    notes = [f"{text}; the {who} is set aside." if leaders else f"{text}; none is set aside."]
    if unknown := [quoted(row.card.name) for row in rows if isinstance(row.card, UnknownInPile)]:
        notes.append(f"Unknown cards are in the pile, and match only by the name written: {listing(unknown)}.")
    if deck.aside:
        notes.append(f"Left out: {plural(copies_in(deck.aside), 'card')} outside the deck.")
    return tuple(notes)


def _require_every_line(deck: Deck) -> None:
    in_doubt = [*deck.unread, *((entry.line, entry.card.name) for entry in deck.entries if not entry.is_certain)]
    if in_doubt:
        line, text = min(in_doubt)
        cause = f"the pile depends on how many cards {quoted(text)} is; `deckcheck check --fix` settles it."
        raise UnknownFactsError(sentences(cause, deck.catalog.update_advice), line=line)


def _leading(deck: Deck, leadership: Leadership, needs_leader: bool) -> tuple[Entry, ...]:
    """The copies that stay out of the pile."""
    game, role = deck.game, leader_role(deck.catalog)
    if leadership.settled or (leadership.claims and not role.needs_mark):
        return leadership.claims or leadership.eligible
    unknown = [entry.card for entry in deck.entries if leadership.may_be_unknown and not entry.card.is_known]
    if not needs_leader or not (possible := leadership.possible + unknown):
        return ()
    if not role.needs_mark or len(possible) == 1:
        names = listing(quoted(card.name) for card in unknown)
        cause = f"the pile depends on whether one of {names} is the {game.leader_word}; name it with --leader."
        raise UnknownFactsError(sentences(cause, deck.catalog.update_advice))
    raise LeaderNeededError(game.leader_word, possible)
