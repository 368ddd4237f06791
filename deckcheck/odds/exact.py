"""Exact odds under a mulligan policy."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from math import ceil, comb
from typing import NamedTuple

from deckcheck.odds.counting import Budget, HandTable, TooLargeError, hand_table, successes
from deckcheck.odds.deal import Deal
from deckcheck.odds.question import Question

_MOST_WATCHED = 6
_SHARE_FOR_A_TRIAL, _SHARE_FOR_A_SUMS_TRIAL = 5, 40


class Solution(NamedTuple):
    """With a choice to make, `worth[r]` is the chance after throwing back a hand with r more mulligans in reserve."""

    chance: Fraction
    worth: tuple[Fraction, ...] = ()
    table: HandTable | None = None

    @property
    def is_described(self) -> bool:
        """Whether the table tells hands apart by the goal's terms."""
        return bool(self.table and self.table.hands[0].values)


def solve(question: Question, deal: Deal, budget: Budget | None = None, *, describable: bool = False) -> Solution:
    """The exact chance of the question's goal.

    `describable` keeps hands apart by the goal's terms, where affordable, so that the policy can be put in words.
    """
    budget = budget or Budget()
    has_own_policy = deal.mulligans and deal.draws and not question.keep_condition
    if describable and has_own_policy and len(question.watched) <= _MOST_WATCHED:
        with suppress(TooLargeError):
            watched = list(question.watched.values())
            table = hand_table(question, deal.hand, deal.draws, watched, Budget(_trial_steps(question, budget)))
            return _with_mulligans(table, question.pile.size, deal)
    return solve_all(question, [deal], budget)[0]


def solve_all(question: Question, deals: Sequence[Deal], budget: Budget) -> list[Solution]:
    """A solution for each of the deals, which differ only in their draws. They cost as much as the largest alone."""
    size, (hand, most_draws, mulligans) = question.pile.size, max(deals)
    if not mulligans or (not most_draws and not question.keep_condition):
        counts = successes(question, hand + most_draws, budget)
        return [Solution(_at_least_once(counts[deal.seen], comb(size, deal.seen), mulligans + 1)) for deal in deals]
    table = _hand_table(question, hand, [deal.draws for deal in deals], budget)
    budget.spend(len(table.hands) * len(deals) * (1 + mulligans) // 4)
    return [_with_mulligans(table, size, deal) for deal in deals]


def _at_least_once(wins: int, ways: int, tries: int) -> Fraction:
    return Fraction(ways**tries - (ways - wins) ** tries, ways**tries)


def _trial_steps(question: Question, budget: Budget) -> int:
    """The steps allowed for a first try at merging hands, which seldom comes to much where values are added up."""
    has_sum = any(abs(weight) > 1 for group in question.groups for weight in group.weights)
    return budget.steps // (_SHARE_FOR_A_SUMS_TRIAL if has_sum else _SHARE_FOR_A_TRIAL)


def _hand_table(question: Question, hand: int, draws: list[int], budget: Budget) -> HandTable:
    """The table of hands: by merging, which is mostly far quicker, and if that gets long, by listing."""
    trial = Budget(allowed := _trial_steps(question, budget))
    try:
        table = hand_table(question, hand, max(draws), [], trial)
    except TooLargeError:
        pass
    else:
        budget.spend(allowed - trial.steps)
        return table
    # Only now, since numpy takes longer to load than most questions take to answer.
    from deckcheck.odds.enumeration import listed_hand_table, steps_to_list

    numbers = sorted(set(draws))
    if steps_to_list(question, hand, numbers) > budget.steps:
        return hand_table(question, hand, max(draws), [], budget)
    budget.spend(steps_to_list(question, hand, numbers))
    return listed_hand_table(question, hand, numbers)


def chance_after(question: Question, hand: Sequence[int], draws: int) -> Fraction:
    """The chance of the goal with this very hand, which is given as its number of each group's cards."""
    left = question.pile.size - sum(hand)
    return Fraction(successes(question, draws, Budget(), hand)[draws], comb(left, draws))


def _with_mulligans(table: HandTable, size: int, deal: Deal) -> Solution:
    all_hands, all_draws = comb(size, deal.hand), comb(size - deal.hand, deal.draws)
    worth = [Fraction(sum(hands.ways * hands.successes[deal.draws] for hands in table.hands), all_hands * all_draws)]
    for _ in range(deal.mulligans):
        choices = keeps(table, size, deal, worth[-1])
        kept = [hands for hands, keep in zip(table.hands, choices, strict=True) if keep]
        wins = Fraction(sum(hands.ways * hands.successes[deal.draws] for hands in kept), all_draws)
        worth.append((wins + (all_hands - sum(hands.ways for hands in kept)) * worth[-1]) / all_hands)
    return Solution(worth[-1], tuple(worth[:-1]), table)


def keeps(table: HandTable, size: int, deal: Deal, worth: Fraction) -> list[bool]:
    """Whether each kind of hand is kept: by the user's rule, or else if it is worth at least what a new hand is."""
    least = ceil(worth * comb(size - deal.hand, deal.draws))
    return [hands.successes[deal.draws] >= least if hands.is_kept is None else hands.is_kept for hands in table.hands]
