"""Listing the changes of so many swaps: all that could be best, or else the neighbours of the best so far."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from deckcheck.odds.enumeration import Array
from deckcheck.tuning.kinds import Kinds

_MOST_CHANGES, _MOST_CELLS, _MOST_MOVES_TRIED = 400_000, 20_000_000, 60_000


class TooManyError(Exception):
    pass


class KindMove(NamedTuple):
    """A change within one class, whose kinds the goals see as one. `gains` and `fixed` are its effect on the rules."""

    out: int
    into: int
    counts: tuple[int, ...]
    gains: tuple[int, ...]
    fixed: tuple[int, ...]

    def is_as_good_as(self, other: KindMove) -> bool:
        """Whether this does all that the other does, for two moves that change the class by as much."""
        return self.out <= other.out and all(
            gain >= other_gain for gain, other_gain in zip(self.gains, other.gains, strict=True)
        )


def all_changes(kinds: Kinds, swaps: int) -> Array:
    """One move of each class, in every combination that has just this many swaps."""
    bounds = kinds.bounds(swaps)
    classes = [indexes for indexes in kinds.classes() if any(side[indexes].any() for side in bounds)]
    moves = [_moves(kinds, indexes, bounds, swaps) for indexes in classes]
    completions = _completions(moves, swaps)
    if completions[0][0, 0] > min(_MOST_CHANGES, _MOST_CELLS // len(kinds.all)):
        raise TooManyError
    changes = np.zeros((int(completions[0][0, 0] > 0), len(kinds.all)), np.int16)
    out = into = np.zeros(len(changes), np.int16)
    for indexes, class_moves, ways_on in zip(classes, moves, completions[1:], strict=True):
        outs = out[:, None] + np.array([move.out for move in class_moves], np.int16)
        intos = into[:, None] + np.array([move.into for move in class_moves], np.int16)
        earlier, chosen = np.nonzero(ways_on[outs, intos])
        changes, out, into = changes[earlier], outs[earlier, chosen], intos[earlier, chosen]
        changes[:, indexes] = np.array([move.counts for move in class_moves])[chosen]
    return changes


def _completions(moves: list[list[KindMove]], swaps: int) -> list[Array]:
    """For each class, and for the cards taken out and put in before it, the ways to end on just this many swaps."""
    last = np.zeros((2 * swaps + 1, 2 * swaps + 1))
    last[swaps, swaps] = 1
    tables = [last]
    for class_moves in reversed(moves):
        table = np.zeros_like(last)
        for move in class_moves:
            table[: swaps + 1, : swaps + 1] += tables[-1][move.out :, move.into :][: swaps + 1, : swaps + 1]
        tables.append(table)
    return tables[::-1]


def _moves(kinds: Kinds, indexes: list[int], bounds: tuple[Array, Array], swaps: int) -> list[KindMove]:
    """The moves within one class that no other beats. A swap there is of use only if it makes room under a rule."""
    moves = [KindMove(0, 0, (), (0,) * kinds.rule_gains.shape[1], (0,) * kinds.rule_fixed.shape[1])]
    for index in indexes:
        counts = range(-int(bounds[0][index]), int(bounds[1][index]) + 1)
        if len(moves) * len(counts) > _MOST_MOVES_TRIED:
            raise TooManyError
        gains, fixed = kinds.rule_gains[index].tolist(), kinds.rule_fixed[index].tolist()
        longer = (
            KindMove(
                move.out + max(-count, 0),
                move.into + max(count, 0),
                (*move.counts, count),
                _plus(move.gains, gains, count),
                _plus(move.fixed, fixed, count),
            )
            for move in moves
            for count in counts
            if move.out - count <= swaps and move.into + count <= swaps
        )
        moves = _unbeaten(longer)
    return moves


def _plus(totals: tuple[int, ...], amounts: list[int], count: int) -> tuple[int, ...]:
    return tuple([total + count * amount for total, amount in zip(totals, amounts, strict=True)])


def _unbeaten(moves: Iterator[KindMove]) -> list[KindMove]:
    rivals: dict[object, list[KindMove]] = {}
    for move in sorted(moves, key=lambda move: (move.out, -sum(move.gains))):
        alike = rivals.setdefault((move.into - move.out, move.fixed), [])
        if not any(other.is_as_good_as(move) for other in alike):
            alike.append(move)
    return [move for alike in rivals.values() for move in alike]


def neighbours(kinds: Kinds, promising: Array, swaps: int) -> Array:
    """Each of these changes with one more swap, the first one's first."""
    leaving, joining = kinds.bounds(swaps)
    one = np.eye(len(kinds.all), dtype=np.int16)
    found = [np.zeros((0, len(one)), np.int16)]
    for change in promising:
        outs, intos = one[(change <= 0) & (change > -leaving)], one[(change >= 0) & (change < joining)]
        found.append((change + intos[None, :] - outs[:, None]).reshape(-1, len(one)))
        if sum(block.size for block in found) > _MOST_CELLS:
            break
    changes = np.concatenate(found)
    changes = changes[np.abs(changes).sum(axis=1) == 2 * swaps]
    in_order: Array = changes[np.sort(distinct_rows(changes)[0])]
    return in_order


def distinct_rows(rows: Array) -> tuple[Array, Array]:
    """The index of one row of each sort, and each row's sort. As `np.unique` along an axis, but far quicker."""
    packed = np.ascontiguousarray(rows, np.int16).view(f"V{2 * rows.shape[1]}")[:, 0]
    _, firsts, sorts = np.unique(packed, return_index=True, return_inverse=True)
    return firsts, sorts
