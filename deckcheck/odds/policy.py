"""The mulligan policy in words: which hands to keep, as a condition that --keep would take."""

from __future__ import annotations

from fractions import Fraction
from math import comb

from deckcheck.odds.deal import Deal
from deckcheck.odds.exact import Solution, keeps
from deckcheck.odds.question import Question
from deckcheck.phrases import percent, plural

Point = tuple[int, ...]
Box = list[tuple[int, int]]
_MOST_POINTS, _MOST_BOXES = 1500, 16


def policy_in_words(question: Question, deal: Deal, solution: Solution | None) -> list[str]:
    if not deal.mulligans:
        return []
    if question.keep_condition:
        return [f"Policy: keep a hand exactly when {question.keep_condition}."]
    if not deal.draws:
        return ["Policy (the best for this goal): keep a hand that meets it, and redraw any other."]
    if not solution or not solution.table:
        return ["Policy: every hand is kept, as the best choice is too large to work out. Give your own with --keep."]
    lines = []
    for left, worth in reversed(list(enumerate(solution.worth, 1))):
        choices = list(zip(solution.table.hands, keeps(solution.table, question.pile.size, deal, worth), strict=True))
        share = Fraction(sum(hands.ways for hands, keep in choices if keep), comb(question.pile.size, deal.hand))
        when = f", with {plural(left, 'mulligan')} left" if deal.mulligans > 1 else ""
        line = (
            f"Policy (the best for this goal{when}): keep a hand whose chance is at least a redraw's {percent(worth)}"
        )
        kept = {hands.values for hands, keep in choices if keep}
        redrawn = {hands.values for hands, keep in choices if not keep}
        lines.append(f"{line}. That is {_which_hands(list(question.watched), kept, redrawn, share)}.")
    return lines


def _which_hands(names: list[str], kept: set[Point], redrawn: set[Point], share: Fraction) -> str:
    if not redrawn:
        return "every hand"
    text = f"{percent(share)} of hands"
    clear = kept - redrawn
    if not clear or len(kept) + len(redrawn) > _MOST_POINTS:
        return text
    whole = [(min(column), max(column)) for column in zip(*kept, *redrawn, strict=True)]
    boxes = _cover(clear, redrawn, whole)
    if len(boxes) > _MOST_BOXES:
        return text
    parts = [_as_tests(names, box, whole) for box in boxes]
    condition = " or ".join(f"({' and '.join(p)})" if len(p) > 1 and len(parts) > 1 else " and ".join(p) for p in parts)
    return f"{text}: {condition}" + ("; and a few others, by their exact cards" if kept & redrawn else "")


def _holds(box: Box, point: Point) -> bool:
    return all(low <= value <= high for value, (low, high) in zip(point, box, strict=True))


def _cover(points: set[Point], barred: set[Point], whole: Box) -> list[Box]:
    """A few ranges that hold all of the points and none of the barred ones."""
    boxes: list[Box] = []
    for point in sorted(points, key=sum):
        if len(boxes) <= 2 * _MOST_BOXES and not any(_holds(box, point) for box in boxes):
            boxes.append(_grown(point, barred, whole))
    for box in list(boxes) if len(boxes) <= 2 * _MOST_BOXES else ():
        if all(any(other is not box and _holds(other, p) for other in boxes) for p in points if _holds(box, p)):
            boxes.remove(box)
    return boxes


def _grown(point: Point, barred: set[Point], whole: Box) -> Box:
    box = [(value, value) for value in point]
    for upwards in (True, False):
        for axis, value in enumerate(point):
            across = [*box[:axis], whole[axis], *box[axis + 1 :]]
            walls = [other[axis] for other in barred if _holds(across, other)]
            low, high = box[axis]
            if upwards:
                high = min((wall - 1 for wall in walls if wall > value), default=whole[axis][1])
            else:
                low = max((wall + 1 for wall in walls if wall < value), default=whole[axis][0])
            box[axis] = (low, high)
    return box


def _as_tests(names: list[str], box: Box, whole: Box) -> list[str]:
    tests = []
    for name, (low, high), (least, most) in zip(names, box, whole, strict=True):
        if least < low == high < most or least == low == high == 0 < most:
            tests.append(f"{name}={low}")
        else:
            tests += [f"{name}>={low}"] * (low > least) + [f"{name}<={high}"] * (high < most)
    return tests
