"""The project's errors. The kind of an error decides the exit code."""

from __future__ import annotations

from typing import Self

from deckcheck.language import language, tr, use_language

_SHOWN_BEFORE_POINTER, _SHOWN_OF_QUERY = 40, 56


class DeckcheckError(Exception):
    """Input that cannot be used. Every error of the project is one of these."""

    def __init__(self, cause: str, path: object = None, line: int | None = None) -> None:
        self.cause = cause
        self.path = None if path is None else str(path)
        self.line = line
        # Whatever is put round the cause later must be in the cause's own language.
        self.language = language()
        super().__init__(self._message())

    def at(self, path: object, line: int | None = None) -> Self:
        """This error, now located in the file unless it already names one."""
        if not self.path:
            self.path, self.line = str(path), self.line or line
            self.args = (self._message(),)
        return self

    @property
    def summary(self) -> str:
        """The first line of the cause."""
        return self.cause.partition("\n")[0]

    def _message(self) -> str:
        with use_language(self.language):
            location = [self.path] if self.path else []
            if self.line:
                location.append(tr("line {number}", number=self.line))
        return f"{', '.join(location)}: {self.cause}" if location else self.cause


class QueryError(DeckcheckError):
    """A fault in a filter or a condition, shown with a pointer to its position."""

    def __init__(self, problem: str, query: str, position: int, *, has_suggestion: bool = False) -> None:
        self.problem, self.position, self.has_suggestion = problem, position, has_suggestion
        start = max(0, position - _SHOWN_BEFORE_POINTER)
        shown = " ".join(query[start : start + _SHOWN_OF_QUERY].splitlines()).replace("\t", " ")
        super().__init__(f"{problem}\n  {shown}\n  {' ' * (position - start)}^")


class UnknownFactsError(DeckcheckError):
    """The answer depends on facts that the catalog does not have, or on a line that could not be read."""


class RefusedEditError(DeckcheckError):
    """An edit that the deck or its rules do not allow, or such a move in a position."""
