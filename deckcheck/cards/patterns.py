"""The regular expressions of a user's game, which may be ones that backtrack for ever."""

from __future__ import annotations

import re
import time
from collections.abc import Callable, Iterator
from typing import Any, Protocol, TypeVar

import regex

from deckcheck.errors import DeckcheckError
from deckcheck.language import tr
from deckcheck.phrases import quoted, with_detail

# Processor seconds: what a pattern may overspend in all, and what each use of it gets besides.
_RESERVE, _EACH_USE, _EACH_CHARACTER = 1.0, 0.002, 0.000_002
Found = TypeVar("Found")


class Pattern(Protocol):
    """As much of `re.Pattern` as is used. Flags are written into the expression."""

    def finditer(self, string: str, /) -> Iterator[re.Match[str]]: ...
    def search(self, string: str, /) -> re.Match[str] | None: ...
    def fullmatch(self, string: str, /) -> re.Match[str] | None: ...
    def match(self, string: str, position: int, /) -> re.Match[str] | None: ...


class TimedPattern:
    """A pattern that fails with an error when it takes too long. The `regex` package can give up, as `re` cannot."""

    def __init__(self, source: str, located_error: Callable[[str], DeckcheckError]) -> None:

        self._error = located_error
        self._reserve = _RESERVE
        try:
            # Its matches have the methods of `re.Match`.
            self._compiled: Any = regex.compile(source)
        except (regex.error, OverflowError, RecursionError) as error:
            raise self._error(bad_pattern_cause(error)) from None

    def finditer(self, string: str, /) -> Iterator[re.Match[str]]:
        return iter(self._timed(string, lambda limit: list(self._compiled.finditer(string, timeout=limit))))

    def search(self, string: str, /) -> re.Match[str] | None:
        return self._first(string, lambda limit: self._compiled.search(string, timeout=limit))

    def fullmatch(self, string: str, /) -> re.Match[str] | None:
        return self._first(string, lambda limit: self._compiled.fullmatch(string, timeout=limit))

    def match(self, string: str, position: int, /) -> re.Match[str] | None:
        return self._first(string, lambda limit: self._compiled.match(string, position, timeout=limit))

    def _first(self, string: str, find: Callable[[float], re.Match[str] | None]) -> re.Match[str] | None:
        return self._timed(string, find)

    def _timed(self, string: str, find: Callable[[float], Found]) -> Found:
        allowed = _EACH_USE + _EACH_CHARACTER * len(string)
        start = time.process_time()
        try:
            return find(allowed + self._reserve)
        except TimeoutError:
            cause = tr(
                "this pattern takes too long on {text}; avoid a repeat inside a repeat, as in (A+)+",
                text=quoted(string),
            )
            raise self._error(cause) from None
        finally:
            overspent = time.process_time() - start - allowed
            self._reserve = max(self._reserve - max(overspent, 0), 0)


def whole_word(pattern: str) -> str:
    """The pattern, matching in any case, and only where no letter or digit touches it."""
    return rf"(?ai)(?<![A-Za-z0-9])(?:{pattern})(?![A-Za-z0-9])"


def bad_pattern_cause(error: Exception) -> str:
    return with_detail(tr("not a regular expression"), error)
