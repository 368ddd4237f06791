"""Copies of each card, over all its printings."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from deckcheck.deck.deck import Entry
from deckcheck.rules.rule import Contents, Fault, Outcome, Rule, Violation, copies_in

BANNED = "banned"


def check(rule: Rule, contents: Contents) -> Outcome:
    allowed = rule.max or 0
    sure, open_ = rule.pick(contents)
    violations = [rule.broken(Fault.TOO_MANY_COPIES, own, copies_in(own), allowed) for own in _over(sure, allowed)]
    violations += _possible_twins(rule, sure, allowed)
    if open_:
        unsure = set(open_)
        over = _over([*sure, *open_], allowed)
        violations += rule.undecided(entry for entries in over for entry in entries if entry in unsure)
    return Outcome(violations)


def _over(entries: Sequence[Entry], allowed: int) -> list[list[Entry]]:
    """The entries of each card that has too many copies."""
    # Two lines with the same unknown name may yet be two different cards, so each stands alone.
    cards = [entry.card.identity if entry.card.is_known else place for place, entry in enumerate(entries)]
    copies: dict[str | int, int] = {}
    for card, entry in zip(cards, entries, strict=True):
        copies[card] = copies.get(card, 0) + entry.copies
    over: dict[str | int, list[Entry]] = {card: [] for card, count in copies.items() if count > allowed}
    for card, entry in zip(cards, entries, strict=True) if over else ():
        if card in over:
            over[card].append(entry)
    return list(over.values())


def _possible_twins(rule: Rule, entries: Sequence[Entry], allowed: int) -> Iterator[Violation]:
    for card in dict.fromkeys([entry.card for entry in entries if entry.card.maybe_same_as]):
        own = [entry for entry in entries if entry.card is card]
        twins = [entry for entry in entries if entry.card.id == card.maybe_same_as]
        if twins and (count := copies_in(own + twins)) > allowed > 0:
            violation = rule.broken(Fault.MAYBE_ONE_CARD, own + twins, count, allowed, (card, twins[0].card))
            yield violation._replace(severity="warning")
