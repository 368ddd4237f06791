"""Simulated figures with their 95% intervals."""

from __future__ import annotations

from math import hypot, sqrt
from typing import Literal, NamedTuple

Z = 1.959963984540054


class Measure(NamedTuple):
    """Something recorded once a game: a yes or no, whose chance is estimated, or a number, whose mean is.

    One that `is_detail` is shown only when all are asked for. The measures of winning have a `role`.
    """

    label: str
    is_chance: bool = True
    turn: int | None = None
    is_detail: bool = False
    role: Literal["won", "turns to win", "not won", ""] = ""

    @property
    def name(self) -> str:
        return f"{self.label}, turn {self.turn}" if self.turn else self.label


class Estimate(NamedTuple):
    measure: Measure
    value: float
    low: float
    high: float

    def to_json(self) -> dict[str, object]:
        figure = {"probability" if self.measure.is_chance else "mean": self.value}
        turn = {"turn": self.measure.turn} if self.measure.turn else {}
        return {"name": self.measure.name, **figure, "low": self.low, "high": self.high, **turn}


def estimate(measure: Measure, games: int, total: float, squares: float) -> Estimate:
    """The estimate from a measure's total and its total of squares.

    A chance has Wilson's interval, which keeps a width at 0% and 100%; a mean has Student's.
    """
    mean = total / games
    if measure.is_chance:
        centre = (total + Z * Z / 2) / (games + Z * Z)
        margin = Z * sqrt(total * (1 - mean) + Z * Z / 4) / (games + Z * Z)
        return Estimate(measure, mean, centre - margin if total else 0.0, centre + margin if total < games else 1.0)
    margin = _margin_of_mean(games, total, squares)
    return Estimate(measure, mean, max(mean - margin, 0.0), mean + margin)


def paired_difference(measure: Measure, games: int, total: float, squares: float) -> Estimate:
    """The estimate from the differences of two decks' games on the same luck."""
    mean, margin = total / games, _margin_of_mean(games, total, squares)
    return Estimate(measure, mean, mean - margin, mean + margin)


def _margin_of_mean(games: int, total: float, squares: float) -> float:
    variance = max(squares - total * total / games, 0) / max(games - 1, 1)
    # When every game gave the same, a rarer outcome may still exist: allow for one a whole unit away.
    return max(_student(games - 1) * sqrt(variance / games), Z * Z / (games + Z * Z))


def _student(freedom: int) -> float:
    """The 97.5% point of Student's distribution, by a series that is good to three figures."""
    if freedom < 3:
        return 4.303 if freedom == 2 else 12.706
    return Z + (Z**3 + Z) / (4 * freedom) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * freedom**2) + 2.6 / freedom**3


def difference(first: Estimate, second: Estimate) -> Estimate:
    """The second less the first, for independent runs, by Newcombe's joining of the two intervals."""
    change = second.value - first.value
    low = change - hypot(second.value - second.low, first.high - first.value)
    return Estimate(first.measure, change, low, change + hypot(second.high - second.value, first.value - first.low))
