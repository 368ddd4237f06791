"""Writing to the terminal. All text passes through `printable`, so that a card's name can never be a command."""

from __future__ import annotations

import json
import sys
from collections.abc import Sequence

import click
from rich.cells import cell_len
from rich.console import Console
from rich.text import Text
from rich.theme import Theme

from deckcheck.cli import console
from deckcheck.errors import DeckcheckError, RefusedEditError
from deckcheck.files.text import printable
from deckcheck.language import N_, tr, use_language
from deckcheck.phrases import labelled

# A `Text` is printable already, since only this package's functions make one.
Line = str | Text
GAP = "  "
_NARROWEST_PARAGRAPH, _LONGEST_BAR = 20, 30
_STYLES = {
    "legal": "bold green",
    "illegal": "bold red",
    "unverified": "bold yellow",
    "unreadable": "bold magenta",
    "error": "red",
    "unknown": "yellow",
    "warning": "yellow",
    "note": "cyan",
    "strong": "bold",
    "faint": "dim",
    "bar": "cyan",
}
# It only lays text out, and prints nothing.
LAYOUT = Console(theme=Theme(_STYLES), legacy_windows=False)


def as_text(line: Line) -> Text:
    return line if isinstance(line, Text) else Text(printable(line))


def styled(text: str, style: str) -> Text:
    return Text(printable(text), style)


def joined(*parts: Line, gap: str = GAP) -> Text:
    """The parts that are not empty, side by side."""
    return Text(gap).join(as_text(part) for part in parts if part)


def wrapped(paragraph: Line, indent: int = 0, label: Line = "") -> list[Line]:
    """The paragraph's lines, to fit the screen. The label stands in the first line's indent."""
    text, width = as_text(paragraph), console.screen_width()
    if width and indent + text.cell_len > width:
        first, *others = text.wrap(LAYOUT, max(width - indent, _NARROWEST_PARAGRAPH))
    else:
        first, others = text, []
    padding = " " * (indent - as_text(label).cell_len)
    lines = [Text.assemble(as_text(label), padding, first), *(Text.assemble(" " * indent, line) for line in others)]
    for line in lines:
        line.rstrip()
    return list(lines)


def bullet(text: str) -> list[Line]:
    return wrapped(text, 4, "  -")


def margin_label(text: str, style: str) -> Text:
    """A label for `wrapped`, set in from the edge."""
    return Text.assemble(GAP, styled(text, style))


def as_much_as_fits(parts: Sequence[str], indent: int) -> str:
    """One line: the first part, and in brackets as many of the others as there is room for."""
    room = (console.screen_width() or sys.maxsize) - indent
    first, *others = map(printable, parts)
    for count in range(len(others), 0, -1):
        line = f"{first}  ({', '.join(others[:count])})"
        if cell_len(line) <= room:
            return " " * indent + line
    return " " * indent + shortened(first, room)


def shortened(text: str, width: int) -> str:
    """The text, without its middle if it is too wide: names and paths tend to differ at their ends."""
    if cell_len(text) <= width:
        return text
    for kept in range(width - 2, 0, -1):
        short = f"{text[: kept // 2]}..{text[len(text) - (kept + 1) // 2 :]}"
        if cell_len(short) <= width:
            return short
    return ".."


def bar(share: float) -> Text:
    """A bar whose length shows the share. Any share above 0 gets one block at least."""
    longest = min(_LONGEST_BAR, (console.screen_width() or 100) // 3)
    length = max(1, round(share * longest)) if share > 0 else 0
    return styled(("█" if console.is_unicode() else "#") * length, "bar")


def print_lines(*lines: Line) -> None:
    is_coloured = console.is_coloured()
    print_verbatim("\n".join(_with_colours(text) if is_coloured else text.plain for text in map(as_text, lines)))


def _with_colours(text: Text) -> str:
    pieces = Text.assemble(text).render(LAYOUT)
    return "".join(piece.style.render(piece.text) if piece.style else piece.text for piece in pieces)


def print_json(data: object) -> None:
    print_verbatim(json.dumps(data))


def print_verbatim(text: str) -> None:
    """Print text that is known to be safe."""
    # Windows needs click for colours. Elsewhere click would send UTF-8 to a console that is set to ASCII.
    if sys.platform == "win32":
        click.echo(text)
    else:
        print(text, flush=True)


def print_error(message: str, label: str = N_("error")) -> None:
    lines = labelled(tr(label), message).split("\n")
    print("\n".join(map(printable, lines)), file=sys.stderr, flush=True)


def print_warnings(*warnings: object) -> None:
    for warning in warnings:
        print_error(str(warning), N_("warning"))


def print_failure(error: DeckcheckError) -> None:
    """Print the error, with its label in its own language."""
    with use_language(error.language):
        print_error(str(error), N_("refused") if isinstance(error, RefusedEditError) else N_("error"))
