"""How the odds change with the number of one card, or of one kind of card."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from deckcheck.cards.card import Card
from deckcheck.cards.query.filters import Filter
from deckcheck.odds.answers import OddsRow
from deckcheck.odds.conditions import terms_in
from deckcheck.odds.counting import MAX_STEPS, Budget
from deckcheck.odds.deal import Deal
from deckcheck.odds.exact import solve
from deckcheck.odds.pile import PileRow
from deckcheck.odds.playable import expand_playable
from deckcheck.odds.question import BLANK, Question, weight_of

_STEPS_A_ROW = 200


def by_copies(question: Question, deal: Deal, card: Card, most: int) -> list[OddsRow]:
    """The chance with 0 to `most` copies, traded against cards that match no term, for as long as there are any."""
    pile = question.pile
    in_pile = next((row.card for row in pile.rows if row.card.id == card.id), card)
    rows = [(row, question.groups[group]) for row, group in zip(pile.rows, question.group_of_row, strict=True)]
    others = [row for row, group in rows if row.card.id != card.id and any(group.weights)]
    room = pile.size - sum(row.copies for row in others)
    piles = (
        [*others, PileRow(in_pile, copies), PileRow(BLANK, room - copies)] for copies in range(min(most, room) + 1)
    )
    return _chances(question, deal, piles)


def by_matches(
    question: Question, deal: Deal, wanted: Filter, matching: Sequence[Card], most: int
) -> tuple[list[OddsRow], Card]:
    """The chance with 0 to `most` cards that match, and the card that any more of them are like.

    `matching` are the game's cards that match. Those that come are of the pile's commonest kind. Otherwise the cards
    that come and go, on either side, are those that count for the fewest terms.
    """
    pile = question.pile
    if unknown := [row.card for row in pile.rows if pile.matches(wanted, row.card) is None]:
        raise pile.unknown_facts_error(unknown, "--vary")
    rows = sorted(pile.rows, key=lambda row: sum(map(bool, _weights(question, row))))
    inside = [row for row in rows if pile.matches(wanted, row.card)]
    outside = [row for row in rows if not pile.matches(wanted, row.card)]
    more_inside = _of_the_commonest_kind(question, inside or [PileRow(card, 1) for card in matching])
    piles = _trades(inside, more_inside, outside, pile.size, most)
    return _chances(question, deal, piles), more_inside.card


def _weights(question: Question, row: PileRow) -> tuple[int | None, ...]:
    """What the row's card adds to each term of the goal and of the keep rule."""
    terms = list(terms_in(question.expanded_goal))
    if question.keep_condition:
        terms += terms_in(expand_playable(question.keep_condition, question.pile))
    return tuple(weight_of(question.pile, term, row.card) for term in terms)


def _of_the_commonest_kind(question: Question, rows: list[PileRow]) -> PileRow:
    """A row of the kind that has the most copies, among those whose facts are known."""
    kinds = {row: _weights(question, row) for row in rows}
    copies: Counter[tuple[int | None, ...]] = Counter()
    for row in rows:
        copies[kinds[row]] += row.copies
    return max(rows, key=lambda row: (None not in kinds[row], copies[kinds[row]]))


def _trades(
    inside: list[PileRow], more_inside: PileRow, outside: list[PileRow], size: int, most: int
) -> Iterator[list[PileRow]]:
    """Piles of this size, with 0 to `most` cards from `inside`."""
    more_outside = outside[0] if outside else PileRow(BLANK, 0)
    for count in range(min(most, size) + 1):
        yield _resized(inside, more_inside, count) + _resized(outside, more_outside, size - count)


def _resized(rows: list[PileRow], filler: PileRow, count: int) -> list[PileRow]:
    """The rows, cut from the front or filled up with the filler to hold `count` cards."""
    kept = []
    for row in reversed(rows):
        kept.append(row._replace(copies=min(row.copies, count)))
        count -= kept[-1].copies
    return [row for row in (*kept, filler._replace(copies=count)) if row.copies]


def _chances(question: Question, deal: Deal, piles: Iterator[list[PileRow]]) -> list[OddsRow]:
    budget, found = Budget(4 * MAX_STEPS), []
    for count, rows in enumerate(piles):
        varied = Question(replace(question.pile, rows=tuple(rows)), question.goal_condition, question.keep_condition)
        budget.spend(_STEPS_A_ROW)
        found.append(OddsRow(count, deal.seen, solve(varied, deal, budget).chance))
    return found
