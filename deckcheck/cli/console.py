"""The standard streams and the user's shell, which differ between Windows and the rest."""

from __future__ import annotations

import io
import os
import re
import shlex
import shutil
import sys
from collections.abc import Iterable
from typing import TextIO

IS_WINDOWS = sys.platform == "win32"
# What neither cmd nor PowerShell gives a meaning to.
_PLAIN_ON_WINDOWS = re.compile(r"[\w./\\:+-]+")
_NARROWEST_SCREEN = 30


def prepare_streams() -> None:
    for name in ("stdin", "stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "r+"))  # noqa: SIM115 - it stands in for a closed stream until exit
        elif name != "stdin" and isinstance(stream, io.TextIOWrapper):
            # Windows would write a file or a pipe in its old code page, which has no Japanese.
            is_code_page = IS_WINDOWS and not os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding="utf-8" if is_code_page else None, errors="backslashreplace")


def is_terminal(stream: TextIO) -> bool:
    return stream.isatty() and _has_console(stream)


def _has_console(stream: TextIO) -> bool:
    """Whether the stream really is a console: on Windows, `isatty` is true of NUL too."""
    if sys.platform != "win32":
        return True
    import ctypes
    import msvcrt

    handle = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
    return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())))


def command_line(words: Iterable[str]) -> str:
    """The words as a command to paste into this system's shell."""
    return " ".join(map(_quoted_for_windows, words)) if IS_WINDOWS else shlex.join(words)


def _quoted_for_windows(word: str) -> str:
    """The word in quotes, if it needs them. A quote in it is doubled, since cmd takes no escape."""
    if _PLAIN_ON_WINDOWS.fullmatch(word):
        return word
    backslashes_doubled = re.sub(r'(\\+)(?="|\Z)', r"\1\1", word)
    return '"' + backslashes_doubled.replace('"', '""') + '"'


def is_interactive() -> bool:
    """Whether there is a person to ask."""
    return is_terminal(sys.stdin) and is_terminal(sys.stdout)


def is_unicode() -> bool:
    return (sys.stdout.encoding or "").lower().startswith("utf")


def is_coloured() -> bool:
    return is_terminal(sys.stdout) and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def screen_width() -> int | None:
    """The screen's width in cells, or None if the output is not for a screen and lines may be of any length."""
    if not is_terminal(sys.stdout) and "COLUMNS" not in os.environ:
        return None
    return max(shutil.get_terminal_size().columns, _NARROWEST_SCREEN)
