"""TOML as people type it, with the line of every key."""

from __future__ import annotations

import re
import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

from deckcheck.errors import DeckcheckError
from deckcheck.files.encodings import decode
from deckcheck.files.inputs import read_bytes
from deckcheck.files.text import MAX_NESTING, normalized
from deckcheck.language import N_, tr
from deckcheck.phrases import quoted, with_detail, with_hint

Key = tuple[str | int, ...]

_BASIC = r'"(?:[^"\\\n]|\\.)*+"'
# A string that is never closed runs to its end, so that no later quote starts the same long search again.
_STRING = rf'"""(?:[^\\]|\\.)*?(?:"{{3,5}}|\\?\Z)|\'\'\'.*?(?:\'{{3,5}}|\Z)|{_BASIC}?|\'[^\'\n]*+\'?'
_TOKEN = re.compile(rf"(?P<string>{_STRING})|(?P<comment>#[^\n]*)|(?P<other>[^\"'#]+|.)", re.S)
_KEY_PART = rf"[\w-]++|{_BASIC}|'[^'\n]*+'"
_KEY = rf"(?:{_KEY_PART})(?:[ \t]*+\.[ \t]*+(?:{_KEY_PART}))*+"
_STATEMENT = re.compile(rf"[ \t]*+(?:(?P<open>\[\[?)[ \t]*+(?P<table>{_KEY})[ \t]*+\]|(?P<key>{_KEY})[ \t]*+=)")
_DEEP_KEY = re.compile(rf"(?:\.[ \t]*+(?:{_KEY_PART})[ \t]*+){{{MAX_NESTING}}}")
UNKNOWN_KEY, UNKNOWN_FIELD = N_("unknown key {word}"), N_("unknown field {word}")


class TomlFile:
    """A parsed file that can say on which line a key stands."""

    def __init__(self, text: str, path: object) -> None:
        self.path = str(path)
        self.text = text
        if text.count(".") >= MAX_NESTING and _DEEP_KEY.search(_TOKEN.sub(_without_prose, text)):
            raise self._too_deep_error()
        try:
            self.data = self._parse()
        except DeckcheckError:
            unfenced = re.sub(r"(?m)^```\w*", "", re.sub("\r(?!\n)", "\n", text))
            self.text = _TOKEN.sub(_with_plain_signs, unfenced)
            self.data = self._parse()

    @classmethod
    def read(cls, path: Path, megabytes: int = 1) -> TomlFile:
        """A file that a person saved, in any encoding."""
        return cls(decode(read_bytes(path, megabytes), path)[0], path)

    @classmethod
    def read_shipped(cls, path: Path) -> TomlFile:
        return cls(path.read_text("utf-8"), path)

    def _parse(self) -> dict[str, Any]:
        try:
            return tomllib.loads(self.text)
        except RecursionError:
            raise self._too_deep_error() from None
        except ValueError as error:
            raise self._syntax_error(error) from None

    def _too_deep_error(self) -> DeckcheckError:
        cause = tr("keys or lists are nested deeper than the limit of {count}", count=MAX_NESTING)
        return DeckcheckError(cause, self.path)

    def _syntax_error(self, error: ValueError) -> DeckcheckError:
        # Before Python 3.14, tomllib gives the line only as the end of its message.
        detail, _, position = str(error).partition(" (at ")
        found = re.match(r"line (\d+)", position)
        lines = self.text.rstrip().split("\n")
        number = min(int(found[1]), len(lines)) if found else len(lines)
        cause = with_detail(tr("not valid TOML"), detail[:120])
        if advice := _advice("\n".join([*lines[: number - 1], ""]), lines[number - 1].rstrip()):
            cause += f" ({advice})"
        return DeckcheckError(cause, self.path, number)

    def unknown_error(self, message: str, word: str, choices: Iterable[str], *key: str | int) -> DeckcheckError:
        """The error for a word that is none of the choices. `message` has a gap for the `{word}`."""
        return self.error(with_hint(tr(message, word=quoted(word)), word, choices), *key)

    def line_of(self, *key: str | int) -> int:
        """The line of a key, of a list's item, or of the nearest table or list around it."""
        known = key
        while known and known not in self._lines:
            known = known[:-1]
        line, rest = self._lines.get(known, 1), key[len(known) :]
        if known and rest and isinstance(rest[0], int):
            return next(islice(self._lines_of_items(line), rest[0], None), line)
        return line

    def _lines_of_items(self, first: int) -> Iterator[int]:
        """The line on which each item starts, of the list that opens on that line."""
        depth, is_between_items = 0, True
        for number, line in enumerate(self._bare_text.split("\n")[first - 1 :], first):
            for sign in "".join(line.split()):
                if depth == 1 and is_between_items and sign != "]":
                    yield number
                depth += (sign in "[{") - (sign in "]}")
                is_between_items = depth == 1 and sign in "[,"
                if depth == 0 and sign in "]}":
                    return

    @cached_property
    def _bare_text(self) -> str:
        """Without comments, and with a letter for each string. Every line keeps its number."""
        return _TOKEN.sub(_bare, self.text)

    def line_of_item(self, item: str, *key: str | int) -> int:
        """The line of a text inside a list, which may run over several lines."""
        first = self.line_of(*key)
        later = enumerate(self.text.split("\n")[first - 1 :], first)
        return next((number for number, line in later if f'"{item}"' in line or f"'{item}'" in line), first)

    def error(self, cause: str, *key: str | int) -> DeckcheckError:
        return DeckcheckError(cause, self.path, self.line_of(*key))

    @cached_property
    def _lines(self) -> dict[Key, int]:
        lines: dict[Key, int] = {}
        table: Key = ()
        repeats: Counter[Key] = Counter()
        one_line_strings = _TOKEN.sub(lambda token: _on_one_line(token[0]) if token["string"] else token[0], self.text)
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
    """The comments of the text, each with its #."""
    return [comment for _, comment in numbered_comments(text)]


def numbered_comments(text: str) -> Iterator[tuple[int, str]]:
    """Each comment with the number of its line."""
    line = 1
    for token in _TOKEN.finditer(text):
        if token["comment"]:
            yield line, token[0].rstrip()
        line += token[0].count("\n")


def _advice(text_above: str, line: str) -> str:
    """How to mend the line at which parsing stopped. Empty if the fault may lie above it."""
    if not _is_toml(text_above):
        return ""
    if _is_toml(line):
        return tr("the same key stands twice; keep one line")
    if re.search("[“”„‘’]", _TOKEN.sub(_without_prose, line)):
        return tr('TOML needs straight quotes, as in "this", and the line has curly ones')
    if line.lstrip().startswith("["):
        return ""
    return tr('write key = value, and put text, or a name with spaces or commas, in "quotes"')


def _is_toml(text: str) -> bool:
    try:
        tomllib.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def _on_one_line(string: str) -> str:
    return '""' + "\n" * string.count("\n") if "\n" in string else string


def _key_parts(key: str) -> Key:
    return tuple(map(_unquoted, re.findall(_KEY_PART, key)))


def _unquoted(part: str) -> str:
    if part[0] == '"' and "\\" in part:
        return str(tomllib.loads(f"key = {part}")["key"])
    return part[1:-1] if part[0] in "\"'" else part


def _without_prose(token: re.Match[str]) -> str:
    return token["other"] or "s"


def _bare(token: re.Match[str]) -> str:
    return "s" + "\n" * token[0].count("\n") if token["string"] else token["other"] or ""


def _with_plain_signs(token: re.Match[str]) -> str:
    """A Japanese keyboard types full-width signs. In strings and comments they stay."""
    return normalized(token[0]) if token["other"] else token[0]
