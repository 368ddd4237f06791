"""TOML as people type it, with the line of every key."""

from __future__ import annotations

import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from deckcheck.files.text import normalized, read_text
from deckcheck.findings import MAX_NESTING, DeckcheckError, closest_hint, quoted

Key = tuple[str | int, ...]

_BASIC = r'"(?:[^"\\\n]|\\.)*+"'
# A string that is never closed runs to its end, so that no later quote starts the same long search again.
_STRING = rf'"""(?:[^\\]|\\.)*?(?:"{{3,5}}|\\?\Z)|\'\'\'.*?(?:\'{{3,5}}|\Z)|{_BASIC}?|\'[^\'\n]*+\'?'
_TOKEN = re.compile(rf"(?P<string>{_STRING})|(?P<comment>#[^\n]*)|(?P<other>[^\"'#“”„‘’]+|.)", re.S)
_CURLY_OR_TOKEN = re.compile(r"[“”„](?P<double>[^“”\"\n]*+)[“”\"]|[‘’](?P<single>[^‘\n=]*)’|" + _TOKEN.pattern, re.S)
_KEY_PART = rf"[\w-]++|{_BASIC}|'[^'\n]*+'"
_KEY = rf"(?:{_KEY_PART})(?:[ \t]*+\.[ \t]*+(?:{_KEY_PART}))*+"
_STATEMENT = re.compile(rf"[ \t]*+(?:(?P<open>\[\[?)[ \t]*+(?P<table>{_KEY})[ \t]*+\]|(?P<key>{_KEY})[ \t]*+=)")
_DEEP_KEY = re.compile(rf"(?:\.[ \t]*+(?:{_KEY_PART})[ \t]*+){{{MAX_NESTING}}}")
_TOO_DEEP = f"keys or lists are nested deeper than the limit of {MAX_NESTING}"
_ADVICE = {
    "Cannot overwrite": "the same key stands twice; keep one line",
    "Expected '='": 'write key = value, and put a name with spaces or commas in "quotes"',
    "Invalid value": 'put text in "quotes"',
}


class TomlFile:
    """A parsed file that can say on which line a key stands."""

    def __init__(self, text: str, path: object) -> None:
        self.path = str(path)
        self.text = text
        if text.count(".") >= MAX_NESTING and _DEEP_KEY.search(_TOKEN.sub(_without_prose, text)):
            raise DeckcheckError(_TOO_DEEP, path)
        try:
            self.data = self._parse()
        except DeckcheckError:
            unfenced = re.sub(r"(?m)^```\w*", "", re.sub("\r(?!\n)", "\n", text))
            self.text = _CURLY_OR_TOKEN.sub(_mended, unfenced)
            self.data = self._parse()

    @classmethod
    def read(cls, path: Path, megabytes: int = 1) -> TomlFile:
        return cls(read_text(path, megabytes), path)

    def _parse(self) -> dict[str, Any]:
        try:
            return tomllib.loads(self.text)
        except RecursionError:
            raise DeckcheckError(_TOO_DEEP, self.path) from None
        except ValueError as error:
            cause, _, place = str(error).partition(" (at ")
            found = re.match(r"line (\d+)", place)
            line = int(found[1]) if found else self.text.rstrip().count("\n") + 1
            advice = "".join(f" ({text})" for start, text in _ADVICE.items() if cause.startswith(start))
            raise DeckcheckError(f"not valid TOML: {cause[:120]}{advice}", self.path, line) from None

    def line_of(self, *key: str | int) -> int:
        """The line of a key, or of the nearest table or list around it."""
        while key and key not in self._lines:
            key = key[:-1]
        return self._lines.get(key, 1)

    def line_of_item(self, item: str, *key: str | int) -> int:
        """The line of a text inside a list that may run over several lines."""
        first = self.line_of(*key)
        later = enumerate(self.text.split("\n")[first - 1 :], first)
        return next((number for number, line in later if f'"{item}"' in line or f"'{item}'" in line), first)

    def error(self, cause: str, *key: str | int) -> DeckcheckError:
        return DeckcheckError(cause, self.path, self.line_of(*key))

    def unknown(self, what: str, word: str, choices: Any, *key: str | int) -> DeckcheckError:
        return self.error(f"unknown {what} {quoted(word)}.{closest_hint(word, choices)}", *key)

    @cached_property
    def _lines(self) -> dict[Key, int]:
        lines: dict[Key, int] = {}
        table: Key = ()
        repeats: Counter[Key] = Counter()
        one_line_strings = _TOKEN.sub(lambda token: _emptied(token[0]) if token["string"] else token[0], self.text)
        for number, line in enumerate(one_line_strings.split("\n"), 1):
            found = _STATEMENT.match(line)
            if not found:
                continue
            if found["key"]:
                key = table + _key_parts(found["key"])
            else:
                key = table = _key_parts(found["table"])
                if found["open"] == "[[":
                    repeats[key] += 1
                    key = table = (*key, repeats[key] - 1)
            for length in range(1, len(key) + 1):
                lines.setdefault(key[:length], number)
        return lines


def comments_in(text: str) -> list[str]:
    """Each with its #."""
    return [comment for _, comment in numbered_comments(text)]


def numbered_comments(text: str) -> Iterator[tuple[int, str]]:
    line = 1
    for token in _TOKEN.finditer(text) if "#" in text else ():
        if token["comment"]:
            yield line, token[0].rstrip()
        line += token[0].count("\n")


def _emptied(string: str) -> str:
    return '""' + "\n" * string.count("\n") if "\n" in string else string


def _key_parts(key: str) -> Key:
    parts = re.findall(_KEY_PART, key)
    return tuple(tomllib.loads(f"k={p}")["k"] if p[0] == '"' and "\\" in p else _unquoted(p) for p in parts)


def _unquoted(part: str) -> str:
    return part[1:-1] if part[0] in "\"'" else part


def _without_prose(token: re.Match[str]) -> str:
    return token["other"] or "s"


def _mended(token: re.Match[str]) -> str:
    """Curly quotes and full-width signs as TOML wants them; proper strings and comments stay as they are."""
    if (curly := token["double"] or token["single"]) is not None:
        return '"' + curly.replace('"', '\\"') + '"'
    return normalized(token[0]) if token["other"] else token[0]
