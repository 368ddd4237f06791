"""Writing to the terminal. Everything passes through `safe`, so that a card's name can never be a command."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple

import click
from rich.cells import cell_len

from deckcheck.cli.console import is_terminal
from deckcheck.files.text import printable

if TYPE_CHECKING:
    from collections.abc import Callable

_STYLES: dict[str, dict[str, Any]] = {
    "legal": {"fg": "green", "bold": True},
    "illegal": {"fg": "red", "bold": True},
    "unverified": {"fg": "yellow", "bold": True},
    "unreadable": {"fg": "magenta", "bold": True},
    "error": {"fg": "red"},
    "unknown": {"fg": "yellow"},
    "warning": {"fg": "yellow"},
    "note": {"fg": "cyan"},
    "strong": {"bold": True},
    "faint": {"dim": True},
    "bar": {"fg": "cyan"},
}
_GAP = "  "
_NARROWEST_COLUMN = 12
_LONGEST_BAR = 30


class Painted(str):
    """Text that is safe already, and may hold colour codes."""


def safe(text: str) -> str:
    return text if isinstance(text, Painted) else printable(text)


def styled(text: str, style: str) -> Painted:
    is_coloured = is_terminal(sys.stdout) and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return Painted(click.style(safe(text), **_STYLES[style]) if is_coloured else safe(text))


def joined(*parts: str, gap: str = _GAP) -> Painted:
    return Painted(gap.join(safe(part) for part in parts if part))


def is_interactive() -> bool:
    return is_terminal(sys.stdin) and is_terminal(sys.stdout)


def is_unicode() -> bool:
    return (sys.stdout.encoding or "").lower().startswith("utf")


def screen_width() -> int | None:
    """None when the output is not for a screen, and lines may be of any length."""
    if not is_terminal(sys.stdout) and "COLUMNS" not in os.environ:
        return None
    import shutil

    return max(shutil.get_terminal_size().columns, 30)


def print_lines(*lines: str) -> None:
    # Windows needs click for colours. Elsewhere click would send UTF-8 to a console that is set to ASCII.
    if sys.platform == "win32":
        click.echo("\n".join(map(safe, lines)))
    else:
        print("\n".join(map(safe, lines)), flush=True)


def print_json(data: object) -> None:
    print_lines(Painted(json.dumps(data)))


def print_error(message: str, label: str = "error") -> None:
    print("\n".join(map(safe, f"{label}: {message}".split("\n"))), file=sys.stderr, flush=True)


def wrapped(text: str, indent: int = 0, first: str = "") -> list[str]:
    """A paragraph's lines. `first` stands in the first line's indent."""
    width = screen_width()
    text = safe(text)
    fits = not width or indent + _width(text) <= width
    lines = [text] if fits or not width else _wrap(text, max(width - indent, 20))
    starts = [_padded(safe(first), indent), *[" " * indent] * len(lines)]
    return [Painted(start + line) for start, line in zip(starts, lines, strict=False)]


def _wrap(text: str, width: int) -> list[str]:
    """textwrap counts characters, so each wide one is given a second, which `safe` text cannot hold of itself."""
    import textwrap

    padded = text if text.isascii() else "".join("\0" * (_width(char) == 2) + char for char in text)
    return [line.replace("\0", "") for line in textwrap.wrap(padded, width, break_on_hyphens=False)]


def as_much_as_fits(parts: Sequence[str], indent: int) -> Painted:
    """One line: the first part, and in brackets as many of the others as there is room for."""
    room = (screen_width() or sys.maxsize) - indent
    first, *others = map(safe, parts)
    lines = (f"{first}  ({', '.join(others[:count])})" for count in range(len(others), 0, -1))
    return Painted(" " * indent + next((line for line in lines if _width(line) <= room), _cut(first, room)))


def bar(share: float) -> Painted:
    block = "█" if is_unicode() else "#"
    length = min(_LONGEST_BAR, (screen_width() or 100) // 3)
    return styled(block * (max(1, round(share * length)) if share > 0 else 0), "bar")


def table(
    header: Sequence[str],
    rows: Iterable[Sequence[str]],
    *,
    right: Sequence[int] = (),
    optional: Sequence[int] = (),
    indent: int = 0,
    may_cut: bool = True,
) -> list[str]:
    """Aligned columns. On a narrow screen the `optional` columns go, in that order, and then the widest are cut."""
    body = [list(map(safe, row)) for row in rows]
    grid = [[safe(styled(name, "faint")) for name in header], *body] if header else body
    if not grid:
        return []
    widths = {column: max(_width(row[column]) for row in grid) for column in range(len(grid[0]))}
    if screen := may_cut and screen_width():
        painted = {column for column in widths if any(isinstance(row[column], Painted) for row in body)}
        widths = _narrowed(widths, screen - indent + len(_GAP), optional, uncut=painted)
    lines = (_GAP.join(_padded(_cut(row[c], width), width, c in right) for c, width in widths.items()) for row in grid)
    return [Painted(" " * indent + line.rstrip()) for line in lines]


def _narrowed(widths: dict[int, int], room: int, optional: Sequence[int], uncut: set[int]) -> dict[int, int]:
    def cut(most: int) -> dict[int, int]:
        return {column: width if column in uncut else min(width, most) for column, width in widths.items()}

    def fits(most: int) -> bool:
        return sum(width + len(_GAP) for width in cut(most).values()) <= room

    for column in optional:
        if not fits(2 * _NARROWEST_COLUMN):
            del widths[column]
    most = max(widths.values(), default=0)
    while most > _NARROWEST_COLUMN and not fits(most):
        most = min(most - 1, room)
    return cut(most)


def _width(text: str) -> int:
    return cell_len(click.unstyle(text) if "\x1b" in text else text)


def _padded(text: str, width: int, right: bool = False) -> str:
    padding = " " * (width - _width(text))
    return padding + text if right else text + padding


def _cut(text: str, width: int) -> str:
    """The middle goes, since names and paths tend to differ at their ends."""
    if _width(text) <= width:
        return text
    text = click.unstyle(text)
    keep = width - 2
    while _width(cut := f"{text[: keep // 2]}..{text[len(text) - (keep + 1) // 2 :]}") > width:
        keep -= 1
    return cut


class Bar(NamedTuple):
    """`advance` takes a step's size; `move_to` the amount done and the whole, which is 0 while unknown."""

    advance: Callable[[int], None] = lambda _: None
    move_to: Callable[[int, int], None] = lambda _done, _whole: None


@contextmanager
def progress(label: str, total: int | None, is_long: bool) -> Iterator[Bar]:
    """The bar shows only on a terminal, and only for a long job."""
    if not (is_long and is_terminal(sys.stderr)):
        yield Bar()
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as display:
        task = display.add_task(escape(safe(label)), total=total)
        yield Bar(
            lambda steps: display.advance(task, steps),
            lambda done, whole: display.update(task, completed=done, total=whole or None),
        )
