"""Estimating conditions on whole arrays of deals."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from functools import reduce
from itertools import groupby

import numpy as np

from deckcheck.odds.answers import question_for
from deckcheck.odds.assumptions import Assumptions
from deckcheck.odds.counting import MAX_STEPS, Budget, TooLargeError
from deckcheck.odds.deal import Deal, Settings, condition_assumptions, deal_for
from deckcheck.odds.enumeration import Array, holds
from deckcheck.odds.exact import Solution, keeps, solve
from deckcheck.odds.pile import Pile
from deckcheck.odds.policy import policy_in_words
from deckcheck.odds.question import Formula, Question
from deckcheck.odds.terms import terms_in_words
from deckcheck.simulation.dealer import Dealer
from deckcheck.simulation.estimates import Estimate, Measure, difference, estimate

# More than `odds` allows itself: it sends its largest questions here, and they too deserve their best mulligan.
_POLICY_STEPS = 4 * MAX_STEPS


class _Layout:
    """The pile, laid out so that cards which the questions treat alike lie together, and a position tells the group."""

    def __init__(self, pile: Pile, questions: Sequence[Question]) -> None:
        def groups_of(row: int) -> tuple[int, ...]:
            return tuple(question.group_of_row[row] for question in questions)

        order = sorted(range(len(pile.rows)), key=groups_of)
        runs = [(groups, sum(pile.rows[row].copies for row in rows)) for groups, rows in groupby(order, groups_of)]
        self._groups = [groups for groups, _ in runs]
        self._ends = [int(end) for end in np.cumsum([size for _, size in runs])]
        self._sizes = [len(question.groups) for question in questions]

    def counts(self, dealt: Array) -> list[list[Array]]:
        """For each question and each of its groups, how many such cards each game was dealt."""
        kind = np.uint8 if len(dealt) < 256 else np.uint16
        below = np.zeros(dealt.shape[1], kind)
        counts = [[below] * size for size in self._sizes]
        for groups, end in zip(self._groups, self._ends, strict=True):
            upto = (dealt < end).view(np.uint8).sum(axis=0, dtype=kind)
            for question_counts, group in zip(counts, groups, strict=True):
                question_counts[group] = question_counts[group] + (upto - below)
            below = upto
        return counts


def _holds(formula: Formula, question: Question, counts: list[Array]) -> Array:
    """Whether the formula holds in each game, from the games' counts of each group."""

    def total_of(column: int) -> Array:
        weighted = [(group.weights[column], count) for group, count in zip(question.groups, counts, strict=True)]
        parts = [count if weight == 1 else count * np.int64(weight) for weight, count in weighted if weight]
        total: Array = reduce(np.add, parts)
        return total

    return holds(formula, total_of, counts[0].shape)


class _Want:
    """One condition with its mulligan policy."""

    def __init__(self, question: Question, deal: Deal) -> None:
        self.question, self.deal = question, deal
        self.solution: Solution | None = None
        self.is_too_large = False
        self._moves: list[Array] = []
        self._keeps: list[Array] = []
        if deal.mulligans and deal.draws and not question.keep_condition:
            try:
                self.solution = solve(question, deal, Budget(_POLICY_STEPS), describable=True)
            except TooLargeError:
                self.is_too_large = True
                return
            table = self.solution.table
            assert table
            self._keeps = [np.array(keeps(table, question.pile.size, deal, worth)) for worth in self.solution.worth]
            for states in table.moves:
                self._moves.append(np.array([row.get(n, 0) for row in states for n in range(deal.hand + 1)], np.int32))

    def kept(self, hand_counts: list[Array], meets_goal: Array, mulligans_left: int) -> Array:
        """Whether each game keeps its hand."""
        if mulligans_left and self.question.keep_condition:
            return _holds(self.question.keep, self.question, hand_counts)
        if mulligans_left and not self.deal.draws:
            return meets_goal
        if not mulligans_left or not self._moves:
            return np.ones(len(meets_goal), bool)
        state = self._moves[0].take(hand_counts[0])
        for moves, count in zip(self._moves[1:], hand_counts[1:], strict=True):
            state = moves.take(state * (self.deal.hand + 1) + count)
        kept: Array = self._keeps[mulligans_left - 1].take(state)
        return kept


class WantSimulation:
    """The same deal that `odds` describes: each condition mulligans by its own policy."""

    def __init__(self, pile: Pile, settings: Settings, conditions: Sequence[str], seed: int, stream: int = 0) -> None:
        self._deal = deal = deal_for(pile, settings)
        self._wants = [_Want(question_for(pile, text, settings), deal) for text in conditions]
        self._layout = _Layout(pile, [want.question for want in self._wants])
        self._dealer = Dealer(pile.size, seed, stream)
        groups = sum(len(want.question.groups) for want in self._wants)
        self.chunk = self._dealer.chunk_size(deal.seen, min(1 << 16, 16_000_000 // groups))
        self.assumed = condition_assumptions(pile, settings, deal) + self._of_the_conditions(conditions, settings)

    def _of_the_conditions(self, conditions: Sequence[str], settings: Settings) -> Assumptions:
        main, details = [], []
        has_several_policies = len(conditions) > 1 and self._deal.draws and not settings.keep
        for text, want in zip(conditions, self._wants, strict=True):
            for line in policy_in_words(want.question, self._deal, want.solution):
                details.append(f"{text}: {line}" if has_several_policies else line)
            details += terms_in_words(want.question)
            if want.is_too_large:
                main.append(f"{text} is too large for a best mulligan: every hand is kept.")
        return Assumptions(main, details)

    def wins(self, games: int) -> Array:
        """Deal so many games, and return in how many each condition holds."""
        deal = self._deal
        wins = np.zeros(len(self._wants), np.int64)
        # Games are independent, so only the number that redraw matters, and only that many are dealt again.
        undecided = [games] * len(self._wants)
        for mulligans_left in range(deal.mulligans, -1, -1):
            dealt = self._dealer.deal(deal.seen, max(undecided))
            seen_counts = self._layout.counts(dealt)
            hand_counts = self._layout.counts(dealt[: deal.hand]) if deal.draws and mulligans_left else seen_counts
            for index, want in enumerate(self._wants):
                meets_goal = _holds(want.question.goal, want.question, seen_counts[index])
                kept = want.kept(hand_counts[index], meets_goal, mulligans_left)[: undecided[index]]
                wins[index] += np.count_nonzero(kept & meets_goal[: len(kept)])
                undecided[index] -= int(np.count_nonzero(kept))
        return wins


class WantRun:
    """Each deck is dealt independently. The results are whole after each chunk, so an interrupted run keeps them."""

    def __init__(self, piles: Sequence[Pile], settings: Settings, conditions: Sequence[str], seed: int) -> None:
        self._decks = [WantSimulation(pile, settings, conditions, seed, stream) for stream, pile in enumerate(piles)]
        self._measures = [Measure(text) for text in conditions]
        self.assumed = [deck.assumed for deck in self._decks]
        self._tally = (0, np.zeros((len(piles), len(conditions)), np.int64))

    @property
    def games(self) -> int:
        return self._tally[0]

    def run(self, games: int) -> Generator[int, None, None]:
        """Yields each chunk's number of games."""
        chunk = min(deck.chunk for deck in self._decks)
        while count := min(chunk, games - self.games):
            self._tally = (self.games + count, self._tally[1] + [deck.wins(count) for deck in self._decks])
            yield count

    def results(self) -> list[list[Estimate]]:
        games, wins = self._tally
        return [
            [estimate(measure, games, won, won) for measure, won in zip(self._measures, row, strict=True)]
            for row in wins.tolist()
        ]

    def differences(self) -> list[list[Estimate]]:
        """Each later deck less the first."""
        first, *others = self.results()
        return [list(map(difference, first, other)) for other in others]
