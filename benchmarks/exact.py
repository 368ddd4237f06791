"""Exact odds against icepool: one each of several four-ofs, among 12 cards of 49."""

from collections.abc import Iterator
from fractions import Fraction

import icepool

from benchmarks.measuring import Result, against, median_seconds
from deckcheck.cards.store.loading import store
from deckcheck.odds.conditions import parse_condition
from deckcheck.odds.deal import Deal
from deckcheck.odds.exact import solve
from deckcheck.odds.pile import Pile, PileRow
from deckcheck.odds.question import Question

PILE, SEEN = 49, 12


def compared(wanted: int) -> Result:
    catalog = store().catalog("cipher")
    *cards, other = catalog.cards[: wanted + 1]
    pile = Pile(catalog, (*(PileRow(card, 4) for card in cards), PileRow(other, PILE - 4 * wanted)))
    condition = parse_condition(" and ".join(f"[{card.codes[0]}]" for card in cards), pile)
    fresh_names = iter(range(0, 10**9, 100))

    def ours() -> Fraction:
        return solve(Question(pile, condition), Deal(SEEN)).chance

    def peer() -> Fraction:
        # New names each time, or icepool would answer from its cache. We keep none.
        first = next(fresh_names)
        names = range(first, first + wanted)
        deck = icepool.Deck({**dict.fromkeys(names, 4), first + wanted: PILE - 4 * wanted})
        return deck.deal(SEEN).issuperset(list(names)).probability(True)

    assert ours() == peer(), "icepool and deckcheck disagree"
    own, theirs = median_seconds(ours, peer, rounds=101)
    return Result(f"icepool / exact odds, {wanted} four-ofs", theirs / own, against(own, theirs), at_least=10)


def run() -> Iterator[Result]:
    return map(compared, (3, 6, 10))
