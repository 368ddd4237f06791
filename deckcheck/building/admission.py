"""What a deck has room for: the cards that can be added to it, and those that only a swap lets in."""

from __future__ import annotations

from collections.abc import Hashable
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from deckcheck.cards.card import Card
from deckcheck.deck.deck import Deck, copies_in
from deckcheck.deck.leader import leader_role, resolve_leader
from deckcheck.rules.format import Format
from deckcheck.rules.judge_deck import judge
from deckcheck.rules.rule import Fault, Violation
from deckcheck.rules.worsening import Baseline


class AddMode(Enum):
    """How a card can get into a deck: simply, in place of any other, in place of certain others, or not at all."""

    ADD = auto()
    ANY_SWAP = auto()
    SOME_SWAPS = auto()
    NONE = auto()


class Admission(NamedTuple):
    """`objections` are to simply adding the card, and `partners` the cards that it could replace."""

    mode: AddMode
    objections: tuple[Violation, ...] = ()
    partners: tuple[Card, ...] = ()


class EditGuard:
    """Tells which edits a deck's format objects to. Too few cards is no objection, since decks are built up."""

    def __init__(self, deck: Deck, format_: Format) -> None:
        self._deck, self._format = deck, format_
        self._admissions: dict[Card, Admission] = {}
        self._views: dict[Card, Hashable] = {}
        self._swaps: dict[tuple[Hashable, Hashable], bool] = {}

    def objections_to(self, edited: Deck) -> list[Violation]:
        """The maximums that an edit breaks, or breaks further; and a leader that the format bars."""
        return self._baseline.worsened_by(filter(_is_an_objection, judge(edited, self._format).errors))

    def objections_to_swap(self, out: Card, into: Card) -> list[Violation]:
        return self.objections_to(self._deck.swap(out, into))

    def objections_to_leader(self, card: Card) -> list[Violation]:
        """The objections to making this card the leader, in place of the present one."""
        deck = self._deck.minus(self._leader) if self._leader else self._deck
        *others, new = deck.plus(card).entries
        entries = (*(entry._replace(role="") for entry in others), new._replace(role="named"))
        return self.objections_to(deck._replace(entries=entries))

    def for_card(self, card: Card) -> Admission:
        if card not in self._admissions:
            self._admissions[card] = self._admission_of(card)
        return self._admissions[card]

    def _admission_of(self, card: Card) -> Admission:
        objections = tuple(self.objections_to(self._deck.plus(card)))
        if not objections:
            return Admission(AddMode.ADD)
        if not self._format.admits(card):
            return Admission(AddMode.NONE, objections)
        if not (self._leader and leader_role(self._deck.catalog).can_only_lead(card)):
            return self._by_swap(card, objections)
        if card is self._leader or self.objections_to_leader(card):
            return Admission(AddMode.NONE, objections)
        return Admission(AddMode.SOME_SWAPS, objections, (self._leader,))

    def _by_swap(self, card: Card, objections: tuple[Violation, ...]) -> Admission:
        # Only a card that every objection blames can make way, which spares trying the rest.
        blamed = [{entry.card for entry in objection.entries} for objection in objections if objection.entries]
        candidates = self._could_make_way(card, blamed)
        if not blamed and candidates and self._can_swap(candidates[0], card):
            return Admission(AddMode.ANY_SWAP, objections, tuple(candidates))
        partners = tuple(out for out in candidates if self._can_swap(out, card))
        return Admission(AddMode.SOME_SWAPS if partners else AddMode.NONE, objections, partners)

    def _could_make_way(self, card: Card, blamed: list[set[Card]]) -> list[Card]:
        others = [out for out in self._in_pile if out.identity != card.identity]
        return [out for out in others if all(out in cards for cards in blamed)]

    @cached_property
    def _baseline(self) -> Baseline:
        return Baseline(judge(self._deck, self._format).errors)

    def _can_swap(self, out: Card, into: Card) -> bool:
        """Whether the swap meets no objection. The rules are asked once for cards that they cannot tell apart."""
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


def _is_an_objection(violation: Violation) -> bool:
    if violation.actual is None or violation.allowed is None:
        return violation.fault is Fault.CANNOT_LEAD
    return violation.actual > violation.allowed
