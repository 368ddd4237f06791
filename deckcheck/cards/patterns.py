"""The regular expressions of a user's game, which may be ones that backtrack for ever."""

from __future__ import annotations

import re
import time
from collections.abc import Callable, Iterator
from typing import Any, Protocol, TypeVar

from deckcheck.findings import DeckcheckError, quoted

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
    """The `regex` package, unlike `re`, avoids most runaway searches, and can give up on the rest."""

    def __init__(self, source: str, error_at_its_line: Callable[[str], DeckcheckError]) -> None:
        import regex

        self._error = error_at_its_line
        self._reserve = _RESERVE
        try:
            # Its matches have the methods of `re.Match`.
            self._compiled: Any = regex.compile(source)
        except (regex.error, OverflowError, RecursionError) as error:
            raise self._error(f"not a regular expression: {error}") from None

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
            cause = f"this pattern takes too long on {quoted(string)}; avoid a repeat inside a repeat, as in (A+)+"
            raise self._error(cause) from None
        finally:
            overspent = time.process_time() - start - allowed
            self._reserve = max(self._reserve - max(overspent, 0), 0)
