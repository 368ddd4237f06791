"""`*.txt` and `~`, which the shells of Windows leave to the program.

click would expand every argument, so that `[cost=1]` or `deck[1].txt` could become another file's name. Here only the
path of a deck to read is expanded, only if no file has that name, and only by `*` and `?`.
"""

from __future__ import annotations

import os
from collections.abc import Iterator

import click

# The type of an argument that names decks to read.
DECK = click.Path(allow_dash=True, readable=False)


def expanded(command: click.Command, words: list[str]) -> Iterator[str]:
    options = (own for own in command.params if isinstance(own, click.Option) and not own.is_flag)
    takes_a_value = {name for option in options for name in option.opts}
    arguments = [own for own in command.params if isinstance(own, click.Argument)]
    for before, word in zip(["", *words], map(_with_home, words), strict=False):
        if before in takes_a_value or (word.startswith("-") and word != "-") or not arguments:
            yield word
            continue
        for path in matching(word) if arguments[0].type is DECK else [word]:
            yield path
            if arguments and arguments[0].nargs == 1:
                del arguments[0]


def matching(pattern: str) -> list[str]:
    """The pattern itself if nothing matches, so that the error names it."""
    if not {"*", "?"} & set(pattern) or os.path.lexists(pattern):
        return [pattern]
    from glob import glob

    return sorted(glob(pattern.replace("[", "[[]"), recursive=True)) or [pattern]


def _with_home(word: str) -> str:
    is_from_home = word.startswith(("~/", f"~{os.sep}")) and not os.path.lexists("~")
    return os.path.expanduser(word) if is_from_home else word
