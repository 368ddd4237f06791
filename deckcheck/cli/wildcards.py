"""`*.txt` and `~`, which the shells of Windows leave to the program.

click would expand every argument, so that `[cost=1]` or `deck[1].txt` could become another file's name. Here only the
path of a deck to read is expanded, only if no file has that name, and only by `*` and `?`.
"""

from __future__ import annotations

import os
from collections.abc import Iterator
from glob import glob

import click

# The type of an argument that names decks to read.
DECK = click.Path(allow_dash=True, readable=False)


def expanded(command: click.Command, words: list[str]) -> Iterator[str]:
    """The command's words, with `~` written out, and each pattern for decks replaced by its files."""
    flags_with_values = _flags_with_values(command)
    arguments = [param for param in command.params if isinstance(param, click.Argument)]
    for before, word in zip(["", *words], map(_with_home, words), strict=False):
        is_flag = word.startswith("-") and word != "-"
        if is_flag or before in flags_with_values or not arguments:
            yield word
            continue
        paths = matching(word) if arguments[0].type is DECK else [word]
        yield from paths
        arguments = _still_open(arguments, len(paths))


def _flags_with_values(command: click.Command) -> set[str]:
    return {
        flag for param in command.params if isinstance(param, click.Option) and not param.is_flag for flag in param.opts
    }


def _still_open(arguments: list[click.Argument], count: int) -> list[click.Argument]:
    """The arguments that are left when so many more words are given."""
    while count and arguments and arguments[0].nargs == 1:
        arguments, count = arguments[1:], count - 1
    return arguments


def matching(pattern: str) -> list[str]:
    """The files that match; or the pattern itself if none does, so that the error names it."""
    if not {"*", "?"} & set(pattern) or os.path.lexists(pattern):
        return [pattern]
    return sorted(glob(pattern.replace("[", "[[]"), recursive=True)) or [pattern]


def _with_home(word: str) -> str:
    is_from_home = word.startswith(("~/", f"~{os.sep}")) and not os.path.lexists("~")
    return os.path.expanduser(word) if is_from_home else word
