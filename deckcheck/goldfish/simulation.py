"""Simulated games: `--want` conditions on whole arrays of deals, and pilots one game at a time."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import groupby

import numpy as np

from deckcheck.errors import DeckcheckError
from deckcheck.goldfish.dealer import Dealer
from deckcheck.goldfish.estimates import Estimate, Measure, estimate
from deckcheck.goldfish.pilot import Pilot
from deckcheck.goldfish.pilots import pilot_class
from deckcheck.odds.answers import question_for
from deckcheck.odds.conditions import parse_condition
from deckcheck.odds.counting import MAX_STEPS, Budget, TooLargeError
from deckcheck.odds.deal import Deal, Settings, deal_for, deal_in_words
from deckcheck.odds.enumeration import Array, holds
from deckcheck.odds.exact import Solution, keeps, solve
from deckcheck.odds.pile import Pile
from deckcheck.odds.policy import policy_in_words
from deckcheck.odds.question import Formula, Question
from deckcheck.odds.terms import terms_in_words

# More than `odds` allows itself: it sends its largest questions here, and they too deserve their best mulligan.
_POLICY_STEPS = 4 * MAX_STEPS


class Simulation:
    """Plays games in chunks. `results` is whole after each, so an interrupted run keeps what it has."""

    measures: Sequence[Measure]
    assumptions: list[str]
    chunk: int

    def __init__(self) -> None:
        self._tally: tuple[int, Array, Array] = (0, np.zeros(1), np.zeros(1))

    @property
    def games(self) -> int:
        return self._tally[0]

    def run(self, games: int) -> Iterator[int]:
        """Yields each chunk's number of games."""
        while count := min(self.chunk, games - self.games):
            totals, squares = self._play(count)
            self._tally = (self.games + count, self._tally[1] + totals, self._tally[2] + squares)
            yield count

    def results(self) -> list[Estimate]:
        games, totals, squares = self._tally
        return [estimate(m, games, float(t), float(s)) for m, t, s in zip(self.measures, totals, squares, strict=True)]

    def _play(self, games: int) -> tuple[Array, Array]:
        """Play so many games, and return each measure's total and its total of squares."""
        raise NotImplementedError


class _Layout:
    """The pile, laid out so that cards which the questions treat alike lie together, and a position tells the group."""

    def __init__(self, pile: Pile, questions: Sequence[Question]) -> None:
        def groups_of(row: int) -> tuple[int, ...]:
            return tuple(question.group_of_row[row] for question in questions)

        order = sorted(range(len(pile.rows)), key=groups_of)
        self.rows = [pile.rows[row] for row in order for _ in range(pile.rows[row].copies)]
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
        self._moves: list[Array] = []
        self._keeps: list[Array] = []
        if deal.mulligans and deal.draws and not question.keep_condition:
            try:
                self.solution = solve(question, deal, Budget(_POLICY_STEPS), describable=True)
            except TooLargeError:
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


class WantSimulation(Simulation):
    """The same deal that `odds` describes: each condition mulligans by its own policy."""

    def __init__(self, pile: Pile, settings: Settings, conditions: Sequence[str], seed: int, stream: int = 0) -> None:
        super().__init__()
        self._deal = deal = deal_for(pile, settings)
        self._wants = [_Want(question_for(pile, text, settings), deal) for text in conditions]
        self._layout = _Layout(pile, [want.question for want in self._wants])
        self._dealer = Dealer(pile.size, seed, stream)
        groups = sum(len(want.question.groups) for want in self._wants)
        self.chunk = self._dealer.chunk_size(deal.seen, min(1 << 16, 16_000_000 // groups))
        self.measures = [Measure(text) for text in conditions]
        self.assumptions = deal_in_words(pile, settings, deal)
        for text, want in zip(conditions, self._wants, strict=True):
            lines = policy_in_words(want.question, deal, want.solution)
            needs_label = len(conditions) > 1 and deal.draws and not settings.keep
            self.assumptions += [f"{text}: {line}" if needs_label else line for line in lines] + terms_in_words(
                want.question
            )
        self.assumptions = list(dict.fromkeys(self.assumptions))

    def _play(self, games: int) -> tuple[Array, Array]:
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
        return wins, wins


class PilotSimulation(Simulation):
    """Games that the game's pilot plays, after mulligans by its rule or the user's."""

    def __init__(self, pile: Pile, settings: Settings, die: Sequence[int], seed: int, stream: int = 0) -> None:
        super().__init__()
        pilot_type = pilot_class(pile.catalog.game)
        settings = _pilot_settings(pilot_type, pile, settings, die)
        self._deal = deal = deal_for(pile, settings)
        _require_facts(pile, pilot_type.fields)
        self._keep = _keep_rule(pilot_type, pile, settings)
        self._layout = _Layout(pile, [self._keep] if self._keep else [])
        self._pilot = pilot = pilot_type(pile, self._layout.rows, deal, settings, die)
        self._dealer = Dealer(pile.size, seed, stream)
        cells = pilot.cards_needed + pilot.reshuffles * pile.size + len(pilot.measures)
        self.chunk = self._dealer.chunk_size(pilot.cards_needed, max(1, min(2000, 200_000 // cells)))
        self.measures = pilot.measures
        self.assumptions = deal_in_words(pile, settings, deal, is_played=True)
        if deal.mulligans:
            rule = f"keep a hand exactly when {self._keep.goal_condition}" if self._keep else "keep every hand"
            self.assumptions.append(f"Policy: {rule}.")
        self.assumptions += pilot.policy

    def _play(self, games: int) -> tuple[Array, Array]:
        pilot, dealer = self._pilot, self._dealer
        dealt = dealer.deal(pilot.cards_needed, games)
        if self._keep:
            self._take_mulligans(dealt, self._keep)
        reshuffles = [dealer.deal(dealer.pile_size, games).T.tolist() for _ in range(pilot.reshuffles)]
        records = np.array([pilot.play(*orders) for orders in zip(dealt.T.tolist(), *reshuffles, strict=True)], float)
        return records.sum(axis=0), (records * records).sum(axis=0)

    def _take_mulligans(self, dealt: Array, keep: Question) -> None:
        """Deal again, in place, the games whose hand is not kept."""
        redrawing = np.arange(dealt.shape[1])
        for _ in range(self._deal.mulligans):
            [counts] = self._layout.counts(dealt[: self._deal.hand, redrawing])
            redrawing = redrawing[~_holds(keep.goal, keep, counts)]
            dealt[:, redrawing] = self._dealer.deal(len(dealt), len(redrawing))


def _pilot_settings(pilot_type: type[Pilot], pile: Pile, settings: Settings, die: Sequence[int]) -> Settings:
    """The settings, with the pilot's usual number of turns. Raises for flags that it cannot follow."""
    if pilot_type.usual_turns and settings.draws is not None:
        raise DeckcheckError("this game's pilot plays whole turns; use --turn, or --draws with --want")
    if die and not pilot_type.uses_die:
        raise DeckcheckError(f"--die has no meaning in {pile.catalog.game.name}")
    if settings.turn is None and pilot_type.usual_turns:
        return replace(settings, turn=pilot_type.usual_turns)
    return settings


def _require_facts(pile: Pile, fields: Sequence[str]) -> None:
    if unknown := [row.card for row in pile.rows if any(row.card.values(field) is None for field in fields)]:
        raise pile.unknown_facts_error(unknown, "the pilot's play")


def _keep_rule(pilot_type: type[Pilot], pile: Pile, settings: Settings) -> Question | None:
    text = settings.keep or pilot_type.usual_keep(pile)
    if not text:
        return None
    return Question(pile, parse_condition(text, pile, trusted=not settings.keep, turn=settings.turn))
