"""Copies of each card, over all its printings."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence

from deckcheck.cards.card import Card
from deckcheck.deck.deck import Entry, copies_in
from deckcheck.rules.rule import DeckContents, Fault, Rule, RuleKind, RuleResult, Violation

BANNED = "banned"


class CopiesKind(RuleKind):
    name = "copies"
    keys = ("of", "max")
    needs = (("max",),)

    def check(self, rule: Rule, contents: DeckContents) -> RuleResult:
        allowed = rule.max or 0
        if _is_plainly_within(contents.entries, allowed):
            return RuleResult([])
        certain, possible = rule.pick(contents)
        violations = [
            rule.broken(Fault.TOO_MANY_COPIES, same_card, copies_in(same_card), allowed)
            for same_card in _over_limit(certain, allowed)
        ]
        violations += _possible_twins(rule, certain, allowed)
        if possible:
            unsure = set(possible)
            over = _over_limit([*certain, *possible], allowed)
            violations += rule.undecided_for(entry for entries in over for entry in entries if entry in unsure)
        return RuleResult(violations)

    def statement(self, rule: Rule) -> str:
        return "Banned: {what}" if rule.id == BANNED else "At most {copies} of each {card}"

    def copy_limit(self, rule: Rule) -> int | None:
        return rule.max

    def facts_seen(self, rule: Rule, card: Card) -> Hashable:
        return None


COPIES = CopiesKind()


def _is_plainly_within(entries: Sequence[Entry], allowed: int) -> bool:
    """Whether no card at all has more copies. That is quick to tell, and true of most decks."""
    copies: dict[str, int] = {}
    for entry in entries:
        card, held = entry.card, entry.copies
        identity = card.identity
        if identity in copies:
            held += copies[identity]
        if held > allowed or card.maybe_same_as:
            return False
        copies[identity] = held
    return True


def _over_limit(entries: Sequence[Entry], allowed: int) -> list[list[Entry]]:
    """The entries of each card that has too many copies."""
    by_card: dict[str | int, list[Entry]] = {}
    for index, entry in enumerate(entries):
        # Two lines with the same unknown name may yet be two different cards, so each stands alone.
        by_card.setdefault(entry.card.identity if entry.card.is_known else index, []).append(entry)
    return [same_card for same_card in by_card.values() if copies_in(same_card) > allowed]


def _possible_twins(rule: Rule, entries: Sequence[Entry], allowed: int) -> Iterator[Violation]:
    for card in dict.fromkeys([entry.card for entry in entries if entry.card.maybe_same_as]):
        same_card = [entry for entry in entries if entry.card is card]
        twins = [entry for entry in entries if entry.card.id == card.maybe_same_as]
        if twins and (count := copies_in(same_card + twins)) > allowed > 0:
            violation = rule.broken(Fault.MAYBE_ONE_CARD, same_card + twins, count, allowed, (card, twins[0].card))
            yield violation._replace(severity="warning")
