"""Whether to keep one very hand."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from deckcheck.odds.answers import fraction_text
from deckcheck.odds.deal import Deal
from deckcheck.odds.exact import chance_after, solve
from deckcheck.odds.question import Question


class HandAdvice(NamedTuple):
    """The goal's chance if a hand is kept, and if it is thrown back. `redraw` is None where it cannot be."""

    keep: Fraction
    redraw: Fraction | None

    @property
    def advice(self) -> str:
        return "redraw" if self.redraw is not None and self.redraw > self.keep else "keep"

    def to_json(self) -> dict[str, object]:
        redraw = None if self.redraw is None else fraction_text(self.redraw)
        return {"keep": fraction_text(self.keep), "redraw": redraw, "advice": self.advice}


def weigh_hand(question: Question, deal: Deal, held: Mapping[int, int]) -> HandAdvice:
    """The advice on a first hand. `held` has its copies of each row of the pile."""
    by_group = [0] * len(question.groups)
    for row, copies in held.items():
        by_group[question.group_of_row[row]] += copies
    redraw = solve(question, deal._replace(mulligans=deal.mulligans - 1)).chance if deal.mulligans else None
    return HandAdvice(chance_after(question, by_group, deal.draws), redraw)
