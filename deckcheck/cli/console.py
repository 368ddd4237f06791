"""The standard streams and the user's shell, which differ between Windows and the rest."""

from __future__ import annotations

import io
import os
import re
import sys
from collections.abc import Iterable
from typing import TextIO

IS_WINDOWS = sys.platform == "win32"
# What neither cmd nor PowerShell gives a meaning to.
_PLAIN_ON_WINDOWS = re.compile(r"[\w./\\:+-]+")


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
    """On Windows, `isatty` is true of NUL too."""
    if sys.platform != "win32":
        return True
    import ctypes
    import msvcrt

    handle = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
    return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())))


def command_line(words: Iterable[str]) -> str:
    """A command to paste into this system's shell."""
    import shlex

    return " ".join(map(_quoted_for_windows, words)) if IS_WINDOWS else shlex.join(words)


def _quoted_for_windows(word: str) -> str:
    """A quote is doubled, not escaped: cmd would take `\\"` for the end, and a `>` after it for a file to write."""
    if _PLAIN_ON_WINDOWS.fullmatch(word):
        return word
    backslashes_doubled = re.sub(r'(\\+)(?="|\Z)', r"\1\1", word)
    return '"' + backslashes_doubled.replace('"', '""') + '"'
