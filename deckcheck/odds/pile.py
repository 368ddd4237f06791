"""The cards that get shuffled: the deck less its leader."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from deckcheck.cards.card import Card, Value
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.filters import Filter, Match
from deckcheck.decklists.deck import Deck, Entry
from deckcheck.decklists.references import Reference
from deckcheck.findings import DeckcheckError, UnknownFactsError, listing, plural, quoted
from deckcheck.rules.leaders import candidates, leading_entries, named_card

_MOST_LOOKED_UP = 100


class Stranger(Card):
    """An unknown card in the pile. It has the name that was written, unless that is only a code, and no other fact."""

    is_known = False

    def __init__(self, reference: Reference, catalog: Catalog) -> None:
        super().__init__(reference.card.id, reference.card.name)
        self._catalog = catalog
        self._is_named = not catalog.codes_in(self.name)
        self._mismatched = [name for remark in reference.remarks for name in remark.cards]

    def values(self, field: str) -> tuple[Value, ...] | None:
        return (self.name,) if field == "name" and self._is_named else None

    @cached_property
    def lookalikes(self) -> list[Card]:
        from deckcheck.cards.lookup import suggest

        return [*filter(None, map(self._catalog.named, self._mismatched)), *suggest(self._catalog, self.name)]


class Row(NamedTuple):
    card: Card
    copies: int
    code: str = ""


class LeaderNeededError(DeckcheckError):
    def __init__(self, deck: Deck, cards: list[Card]) -> None:
        word = deck.game.leader_word
        names = listing((quoted(card.name) for card in cards), "or", most=len(cards))
        super().__init__(f"the list marks no single {word}; name it with --leader. It could be {names}.", deck.path)
        self.candidates = cards


@dataclass(frozen=True)
class Pile:
    """Rows are in the order of their ids, so that a seed deals the same cards however the list was written."""

    catalog: Catalog
    rows: tuple[Row, ...]
    leader: Card | None = None
    assumptions: tuple[str, ...] = ()

    @cached_property
    def size(self) -> int:
        return sum(row.copies for row in self.rows)

    @cached_property
    def strangers(self) -> list[Stranger]:
        return [row.card for row in self.rows if isinstance(row.card, Stranger)]

    def matches(self, wanted: Filter, card: Card) -> Match:
        match = wanted.matches(card, self.leader)
        # A misspelling of the very card that is asked about must not quietly count as another card.
        if match is False and isinstance(card, Stranger) and len(self.strangers) <= _MOST_LOOKED_UP:
            return None if any(wanted.matches(other, self.leader) for other in card.lookalikes) else False
        return match

    def lacking_facts(self, cards: Iterable[Card], subject: str = "the answer") -> UnknownFactsError:
        names = listing(dict.fromkeys(quoted(card.name) for card in cards))
        return UnknownFactsError(
            f"{subject} depends on unknown facts of {names}; `deckcheck check` offers close names."
            + self.catalog.update_advice
        )


def pile_of(deck: Deck, leader_name: str | None = None, *, needs_leader: bool = True) -> Pile:
    if unreadable := [doubt for doubt in deck.doubts if not doubt.sideboard]:
        cause = f"the pile depends on whether {quoted(unreadable[0].text)} is a card; correct it, or start it with #."
        raise UnknownFactsError(cause + deck.catalog.update_advice, deck.path, unreadable[0].line)
    aside = _set_aside(deck, leader_name, needs_leader)
    copies: Counter[tuple[str, str]] = Counter()
    cards: dict[tuple[str, str], Card] = {}
    for sign, entries in ((1, deck.entries), (-1, aside)):
        for entry in entries:
            reference = entry.reference
            copies[entry.card.id, reference.code] += sign * entry.copies
            cards[entry.card.id, reference.code] = (
                reference.listed if reference.known else Stranger(reference, deck.catalog)
            )
    rows = tuple(Row(cards[row], count, row[1]) for row, count in sorted(copies.items()) if count)
    leaders = list({entry.card.id: entry.card for entry in aside}.values())
    text = f"The pile is {plural(sum(row.copies for row in rows), 'card')}"
    names = listing(card.name for card in leaders)
    who = deck.game.leader_word + (f" ({names})" if names != deck.game.leader_word else "")
    notes = [f"{text}; the {who} is set aside." if aside else f"{text}; none is set aside."]
    if unknown := [quoted(row.card.name) for row in rows if isinstance(row.card, Stranger)]:
        notes.append(f"Unknown cards are in the pile, and match only by the name written: {listing(unknown)}.")
    if deck.doubts:
        notes.append("The sideboard is left out.")
    return Pile(deck.catalog, rows, leaders[0] if len(leaders) == 1 else None, tuple(notes))


def _set_aside(deck: Deck, leader_name: str | None, needs_leader: bool) -> list[Entry]:
    game, leading = deck.game, leading_entries(deck)
    unknown = [entry for entry in deck.entries if not entry.reference.known]
    if leader_name:
        chosen = named_card(deck, leader_name)
        own = [entry for entry in leading if entry.card.id == chosen.id]
        own = own or [entry._replace(copies=1) for entry in deck.entries if entry.card.id == chosen.id][:1]
        if not own:
            raise DeckcheckError(f"--leader: {quoted(chosen.name)} is not in the deck", deck.path)
        if game.leader_is_implied and leading and own[0] not in leading:
            raise DeckcheckError(
                f"--leader: the deck's {game.leader_word} is {quoted(leading[0].card.name)}", deck.path
            )
        return leading if game.leader_is_implied and leading else own
    if game.leader_is_implied and not leading and unknown and needs_leader:
        names = listing(quoted(entry.card.name) for entry in unknown)
        cause = f"the pile depends on whether one of {names} is the {game.leader_word}; name it with --leader."
        raise UnknownFactsError(cause + deck.catalog.update_advice, deck.path)
    if game.leader_is_implied or len(leading) == 1 or not game.leader:
        return leading
    possible = {entry.card.id: entry for entry in leading or candidates(deck) + unknown}
    if len(possible) > 1 and needs_leader:
        raise LeaderNeededError(deck, [entry.card for entry in possible.values()])
    return [entry._replace(copies=1) for entry in possible.values() if len(possible) == 1]
