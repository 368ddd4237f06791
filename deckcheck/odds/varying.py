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
    own = next((row.card for row in pile.rows if row.card.id == card.id), card)
    rows = [(row, question.groups[group]) for row, group in zip(pile.rows, question.group_of_row, strict=True)]
    others = [row for row, group in rows if row.card.id != card.id and any(group.weights)]
    room = pile.size - sum(row.copies for row in others)
    piles = ([*others, PileRow(own, copies), PileRow(BLANK, room - copies)] for copies in range(min(most, room) + 1))
    return _steps(question, deal, piles)


def by_matches(
    question: Question, deal: Deal, wanted: Filter, matching: Sequence[Card], most: int
) -> tuple[list[OddsRow], Card]:
    """The chance with 0 to `most` cards that match, of which `matching` are those that the game has.

    Those that come are of the commonest kind, one of which is returned. Otherwise the cards that come and go, on either
    side, are those that count for the fewest terms.
    """
    pile = question.pile
    conditions = filter(None, (question.goal_condition, question.keep_condition))
    terms = [term for condition in conditions for term in terms_in(expand_playable(condition, pile))]

    def kind_of(row: PileRow) -> tuple[int | None, ...]:
        return tuple([weight_of(pile, term, row.card) for term in terms])

    def terms_met(row: PileRow) -> int:
        return sum(map(bool, kind_of(row)))

    matches = {row: pile.matches(wanted, row.card) for row in pile.rows}
    if unknown := [row.card for row, match in matches.items() if match is None]:
        raise pile.lacking_facts(unknown, "--vary")
    inside = sorted((row for row, match in matches.items() if match), key=terms_met)
    outside = sorted((row for row, match in matches.items() if not match), key=terms_met)
    examples = inside or [PileRow(card, 1) for card in matching]
    copies = Counter(kind_of(row) for row in examples for _ in range(row.copies))
    more_inside = max(examples, key=lambda row: (None not in kind_of(row), copies[kind_of(row)]))
    more_outside = outside[0] if outside else PileRow(BLANK, 0)
    piles = (
        _resized(inside, more_inside, count) + _resized(outside, more_outside, pile.size - count)
        for count in range(min(most, pile.size) + 1)
    )
    return _steps(question, deal, piles), more_inside.card


def _resized(rows: list[PileRow], filler: PileRow, count: int) -> list[PileRow]:
    """The first rows go first."""
    kept = []
    for row in reversed(rows):
        kept.append(row._replace(copies=min(row.copies, count)))
        count -= kept[-1].copies
    return [row for row in (*kept, filler._replace(copies=count)) if row.copies]


def _steps(question: Question, deal: Deal, piles: Iterator[list[PileRow]]) -> list[OddsRow]:
    budget, found = Budget(4 * MAX_STEPS), []
    for count, rows in enumerate(piles):
        varied = Question(replace(question.pile, rows=tuple(rows)), question.goal_condition, question.keep_condition)
        budget.spend(_STEPS_A_ROW)
        found.append(OddsRow(count, deal.seen, solve(varied, deal, budget).chance))
    return found
