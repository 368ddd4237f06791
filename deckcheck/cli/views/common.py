"""What the views of odds, advice, statistics and simulations have in common."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from string import ascii_uppercase

from rich.text import Text

from deckcheck.analysis.goals import GoalResult
from deckcheck.cli.output import Line, bullet, styled, wrapped
from deckcheck.odds.answers import fraction_text
from deckcheck.phrases import sentences

_STATUS_STYLES = {"met": "legal", "missed": "illegal"}


def goal_status(result: GoalResult) -> Text:
    return styled(result.status, _STATUS_STYLES.get(result.status, "unknown"))


def exactly(chance: Fraction, verbose: bool) -> str:
    """The chance as a fraction with --verbose, and else nothing."""
    return f"exactly {fraction_text(chance)}" if verbose else ""


def assumption_lines(assumptions: Iterable[str]) -> Iterator[Line]:
    yield from ("", styled("Assumptions", "strong"))
    for assumption in assumptions:
        yield from bullet(assumption)


def closing_lines(summary: Iterable[str], assumptions: Iterable[str], verbose: bool) -> Iterator[Line]:
    """What an answer assumes: in short, or with --verbose in full."""
    if verbose:
        yield from assumption_lines(assumptions)
    else:
        yield from ("", *wrapped(styled(sentences(*summary, "--verbose says more."), "faint")))


def letters_for(paths: Sequence[str]) -> list[str]:
    """A short name for each deck, to head its column."""
    if len(paths) <= len(ascii_uppercase):
        return list(ascii_uppercase[: len(paths)])
    return [f"D{number}" for number in range(1, len(paths) + 1)]


def legend(paths: Sequence[str]) -> list[str]:
    """A line for each deck, which says what its letter stands for."""
    return [f"{letter}: {path}" for letter, path in zip(letters_for(paths), paths, strict=True)]
