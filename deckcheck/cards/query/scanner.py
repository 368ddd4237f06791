"""Reading a query from left to right, for the parsers of filters and of conditions."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager

from deckcheck.errors import QueryError
from deckcheck.files.text import MAX_LINE, MAX_NESTING, normalized
from deckcheck.language import tr

_SPACE = re.compile(r"\s*")


_STRAIGHT = str.maketrans({"“": '"', "”": '"', "„": '"', "≥": ">=", "≤": "<=", "≠": "!="})


class QueryScanner:
    """A query's text, and the position that has been reached."""

    def __init__(self, text: str) -> None:
        self.text = normalized(text).translate(_STRAIGHT)
        self.position = 0
        self._depth = 0
        if len(text) > MAX_LINE:
            raise self.error(tr("this is over the limit of {count} characters", count=format(MAX_LINE, ",")), MAX_LINE)

    def error(self, problem: str, position: int | None = None, *, has_suggestion: bool = False) -> QueryError:
        return QueryError(
            problem, self.text, self.position if position is None else position, has_suggestion=has_suggestion
        )

    def next_char(self) -> str:
        """The next character that is no space, or nothing at the end."""
        self.take(_SPACE)
        return self.text[self.position : self.position + 1]

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.position):
            self.position = found.end()
        return found

    def take_sign(self, sign: str) -> bool:
        found = self.next_char() == sign
        if found:
            self.position += 1
        return found

    def at_keyword(self, keyword: str) -> bool:
        self.next_char()
        ahead = self.text[self.position : self.position + len(keyword) + 1].lower()
        return ahead.rstrip(' \t\n([-"') == keyword and ahead != keyword + "-"

    def take_keyword(self, keyword: str) -> bool:
        found = self.at_keyword(keyword)
        if found:
            self.position += len(keyword)
        return found

    @contextmanager
    def nested(self) -> Iterator[None]:
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise self.error(tr("nested deeper than the limit of {count}", count=MAX_NESTING))
        yield
        self._depth -= 1
