"""What the views of odds, advice, statistics and simulations have in common."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from string import ascii_uppercase

from rich.text import Text

from deckcheck.cli.output import Line, bullet, styled, wrapped
from deckcheck.odds.answers import fraction_text
from deckcheck.odds.assumptions import Assumptions
from deckcheck.odds.goals import GoalResult
from deckcheck.phrases import sentences

_STATUS_STYLES = {"met": "legal", "missed": "illegal"}


def goal_status(result: GoalResult) -> Text:
    return styled(result.status, _STATUS_STYLES.get(result.status, "unknown"))


def exactly(chance: Fraction, verbose: bool) -> str:
    """The chance as a fraction with --verbose, and else nothing."""
    return f"exactly {fraction_text(chance)}" if verbose else ""


def closing_lines(assumed: Assumptions, verbose: bool) -> Iterator[Line]:
    """What an answer assumes: the main things, or with --verbose all."""
    if not verbose:
        yield from ("", *wrapped(styled(sentences(*assumed.main, "--verbose says more."), "faint")))
        return
    yield from ("", styled("Assumptions", "strong"))
    for assumption in assumed.all:
        yield from bullet(assumption)


def letters_for(paths: Sequence[str]) -> list[str]:
    """A short name for each deck, to head its column."""
    if len(paths) <= len(ascii_uppercase):
        return list(ascii_uppercase[: len(paths)])
    return [f"D{number}" for number in range(1, len(paths) + 1)]


def legend(paths: Sequence[str]) -> list[str]:
    """A line for each deck, which says what its letter stands for."""
    return [f"{letter}: {path}" for letter, path in zip(letters_for(paths), paths, strict=True)]
