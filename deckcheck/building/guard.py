"""What a deck has room for: the cards that can be added to it, and those that only a swap lets in."""

from __future__ import annotations

from collections.abc import Hashable
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from deckcheck.cards.card import Card
from deckcheck.deck.deck import Deck, copies_in
from deckcheck.deck.leader import is_leader_by_kind, resolve_leader
from deckcheck.rules.assembly import Format
from deckcheck.rules.judging import judge
from deckcheck.rules.rule import Fault, Violation

# A rule, and the card if the rule is about each card by itself.
Limit = tuple[str, str]


class AddMode(Enum):
    ADD = auto()
    ANY_SWAP = auto()
    SOME_SWAPS = auto()
    NONE = auto()


class Admission(NamedTuple):
    """`objections` are to simply adding the card, and `partners` the cards that it could replace."""

    way: AddMode
    objections: tuple[Violation, ...] = ()
    partners: tuple[Card, ...] = ()


class EditGuard:
    def __init__(self, deck: Deck, format_: Format) -> None:
        self._deck, self._format = deck, format_
        self._openings: dict[Card, Admission] = {}
        self._views: dict[Card, Hashable] = {}
        self._swaps: dict[tuple[Hashable, Hashable], bool] = {}

    def objections_to(self, edited: Deck) -> list[Violation]:
        """The maximums that an edit breaks, or breaks further; and a leader that the format bars."""
        after = _excesses(edited, self._format)
        return [own for limit, (excess, own) in after.items() if excess > max(self._excesses.get(limit, 0), 0)]

    def objections_to_swap(self, out: Card, into: Card) -> list[Violation]:
        return self.objections_to(self._deck.swap(out, into))

    def objections_to_leader(self, card: Card) -> list[Violation]:
        """To putting this card in the leader's place."""
        deck = self._deck.minus(self._leader) if self._leader else self._deck
        *others, new = deck.plus(card).entries
        entries = (*(entry._replace(role="") for entry in others), new._replace(role="named"))
        return self.objections_to(deck._replace(entries=entries))

    def for_card(self, card: Card) -> Admission:
        if card not in self._openings:
            self._openings[card] = self._opening(card)
        return self._openings[card]

    def _opening(self, card: Card) -> Admission:
        objections = tuple(self.objections_to(self._deck.plus(card)))
        if not objections:
            return Admission(AddMode.ADD)
        if not self._format.admits(card):
            return Admission(AddMode.NONE, objections)
        if self._leader and is_leader_by_kind(self._deck.catalog, card):
            is_open = card is not self._leader and not self.objections_to_leader(card)
            return (
                Admission(AddMode.SOME_SWAPS, objections, (self._leader,))
                if is_open
                else Admission(AddMode.NONE, objections)
            )
        return self._by_swap(card, objections)

    def _by_swap(self, card: Card, objections: tuple[Violation, ...]) -> Admission:
        others = [out for out in self._in_pile if out.identity != card.identity]
        # Only a card that every objection blames can make way, which spares trying the rest.
        blamed = [{entry.card for entry in own.entries} for own in objections if own.entries]
        tried = [out for out in others if all(out in cards for cards in blamed)]
        if not blamed and tried and self._can_swap(tried[0], card):
            return Admission(AddMode.ANY_SWAP, objections, tuple(tried))
        partners = tuple(out for out in tried if self._can_swap(out, card))
        return Admission(AddMode.SOME_SWAPS if partners else AddMode.NONE, objections, partners)

    def _can_swap(self, out: Card, into: Card) -> bool:
        """Asked of the rules only once for cards that they cannot tell apart."""
        question = self._view_of(out), self._view_of(into)
        if question not in self._swaps:
            self._swaps[question] = not self.objections_to_swap(out, into)
        return self._swaps[question]

    def _view_of(self, card: Card) -> Hashable:
        if card not in self._views:
            held = copies_in(entry for entry in self._deck.entries if entry.card.identity == card.identity)
            self._views[card] = held, *(rule.view_of(card, self._leader) for rule in self._format.rules)
        return self._views[card]

    @cached_property
    def _leader(self) -> Card | None:
        return resolve_leader(self._deck, self._format.leader_filters).leader

    @cached_property
    def _in_pile(self) -> list[Card]:
        return list((self._deck.minus(self._leader) if self._leader else self._deck).cards().values())

    @cached_property
    def _excesses(self) -> dict[Limit, int]:
        return {limit: excess for limit, (excess, _) in _excesses(self._deck, self._format).items()}


def _excesses(deck: Deck, format_: Format) -> dict[Limit, tuple[int, Violation]]:
    found: dict[Limit, tuple[int, Violation]] = {}
    for violation in judge(deck, format_).errors:
        is_of_one_card = violation.fault in (Fault.TOO_MANY_COPIES, Fault.CANNOT_LEAD)
        limit = (violation.rule.id, violation.entries[0].card.identity if is_of_one_card else "")
        if violation.actual is not None and violation.allowed is not None:
            found[limit] = violation.actual - violation.allowed, violation
        elif violation.fault is Fault.CANNOT_LEAD:
            found[limit] = 1, violation
    return found
