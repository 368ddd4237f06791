"""The mulligan policy in words: which hands to keep, as a condition that --keep would take.

A kind of hand is a point, with a value for each of the goal's terms. The hands to keep are covered with a few boxes,
and each box is then a range of each term.
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from math import comb
from typing import NamedTuple

from deckcheck.odds.conditions import Condition, Logic, Term, Test, terms_in
from deckcheck.odds.counting import HandTable
from deckcheck.odds.deal import Deal
from deckcheck.odds.exact import Solution, keeps
from deckcheck.odds.question import Question
from deckcheck.phrases import percent, plural

Point = tuple[int, ...]
Box = list[tuple[int, int]]
_MOST_POINTS, _MOST_BOXES = 1500, 16


def policy_in_words(question: Question, deal: Deal, solution: Solution | None) -> list[str]:
    """A sentence for each mulligan that may be taken. Without a `solution`, every hand is kept."""
    if not deal.mulligans:
        return []
    if question.keep_condition:
        return [f"Policy: keep a hand exactly when {question.keep_condition}."]
    if not deal.draws:
        return ["Policy (the best for this goal): keep a hand that meets it, and redraw any other."]
    if not solution or not solution.table:
        return ["Policy: every hand is kept, as the best choice is too large to work out. Give your own with --keep."]
    lines = []
    for left in range(len(solution.worth), 0, -1):
        worth = solution.worth[left - 1]
        when = f", with {plural(left, 'mulligan')} left" if deal.mulligans > 1 else ""
        lines.append(
            f"Policy (the best for this goal{when}): keep a hand whose chance is at least a redraw's {percent(worth)}. "
            f"That is {_hands_kept(question, deal, solution.table, worth)}."
        )
    return lines


def keep_condition(question: Question, deal: Deal, solution: Solution) -> Condition | None:
    """The best choice on a first hand as a condition, or None if it is to keep every hand.

    Where no short condition says it, the rule is to keep the hands that meet the goal already.
    """
    if not solution.table or not solution.is_described:
        return question.goal_condition
    choices = _choices(question, deal, solution.table, solution.worth[-1])
    if not choices.redrawn:
        return None
    ways = [_all_or_any("and", tests) for tests in _ways_to_keep(question, choices)]
    return _all_or_any("or", ways) if ways else question.goal_condition


def _all_or_any(word: str, members: Sequence[Condition]) -> Condition:
    return members[0] if len(members) == 1 else Logic(word, tuple(members))


class _Choices(NamedTuple):
    """The kinds of hand that are kept, and those that are redrawn. A kind may be both, by its exact cards."""

    kept: set[Point]
    redrawn: set[Point]
    share_kept: Fraction


def _choices(question: Question, deal: Deal, table: HandTable, worth: Fraction) -> _Choices:
    kept: set[Point] = set()
    redrawn: set[Point] = set()
    ways_kept = 0
    for hands, is_kept in zip(table.hands, keeps(table, question.pile.size, deal, worth), strict=True):
        if is_kept:
            kept.add(hands.values)
            ways_kept += hands.ways
        else:
            redrawn.add(hands.values)
    return _Choices(kept, redrawn, Fraction(ways_kept, comb(question.pile.size, deal.hand)))


def _hands_kept(question: Question, deal: Deal, table: HandTable, worth: Fraction) -> str:
    choices = _choices(question, deal, table, worth)
    if not choices.redrawn:
        return "every hand"
    share = f"{percent(choices.share_kept)} of hands"
    ways = _ways_to_keep(question, choices)
    if not ways:
        return share
    condition = " or ".join(_way_in_words(tests, is_one_of_several=len(ways) > 1) for tests in ways)
    if choices.kept & choices.redrawn:
        return f"{share}: {condition}; and a few others, by their exact cards"
    return f"{share}: {condition}"


def _way_in_words(tests: list[Test], is_one_of_several: bool) -> str:
    text = " and ".join(f"{test.term}{test.op}{test.number}" for test in tests)
    return f"({text})" if len(tests) > 1 and is_one_of_several else text


def _ways_to_keep(question: Question, choices: _Choices) -> list[list[Test]]:
    """Lists of tests, one of which the hands that are always kept pass whole. Empty if no few lists will do."""
    kept, redrawn, _ = choices
    always_kept = kept - redrawn
    if not always_kept or len(kept) + len(redrawn) > _MOST_POINTS:
        return []
    terms = list({str(term): term for term in terms_in(question.expanded_goal)}.values())
    whole = [(min(column), max(column)) for column in zip(*kept, *redrawn, strict=True)]
    return [_as_tests(terms, box, whole) for box in _cover(always_kept, redrawn, whole)]


def _contains(box: Box, point: Point) -> bool:
    return all(low <= value <= high for value, (low, high) in zip(point, box, strict=True))


def _cover(points: set[Point], barred: set[Point], whole: Box) -> list[Box]:
    """A few boxes that hold all of the points and none of the barred ones; none if too many are needed."""
    boxes: list[Box] = []
    # A full order, so that the wording is the same on every run and machine.
    for point in sorted(points, key=lambda point: (sum(point), point)):
        if not any(_contains(box, point) for box in boxes):
            boxes.append(_largest_box_round(point, barred, whole))
        if len(boxes) > 2 * _MOST_BOXES:
            return []
    for box in list(boxes):
        if _is_needless(box, boxes, points):
            boxes.remove(box)
    return boxes if len(boxes) <= _MOST_BOXES else []


def _is_needless(box: Box, boxes: list[Box], points: set[Point]) -> bool:
    others = [other for other in boxes if other is not box]
    return all(any(_contains(other, point) for other in others) for point in points if _contains(box, point))


def _largest_box_round(point: Point, barred: set[Point], whole: Box) -> Box:
    """The point, grown along each axis until a barred point stops it: first upwards, then downwards."""
    box = [(value, value) for value in point]

    def walls_along(axis: int) -> list[int]:
        stretched = [*box[:axis], whole[axis], *box[axis + 1 :]]
        return [other[axis] for other in barred if _contains(stretched, other)]

    for axis, value in enumerate(point):
        high = min((wall - 1 for wall in walls_along(axis) if wall > value), default=whole[axis][1])
        box[axis] = (value, high)
    for axis, value in enumerate(point):
        low = max((wall + 1 for wall in walls_along(axis) if wall < value), default=whole[axis][0])
        box[axis] = (low, box[axis][1])
    return box


def _as_tests(terms: list[Term], box: Box, whole: Box) -> list[Test]:
    """The comparisons that mark the box off from the whole."""
    tests = []
    for term, (low, high), (least, most) in zip(terms, box, whole, strict=True):
        if least < low == high < most or least == low == high == 0 < most:
            tests.append(Test(term, "=", low))
            continue
        if low > least:
            tests.append(Test(term, ">=", low))
        if high < most:
            tests.append(Test(term, "<=", high))
    return tests
