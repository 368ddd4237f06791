"""Text for the screens. It is built as rich's Text, so that a name is never taken for markup."""

from __future__ import annotations

from collections.abc import Iterable

from rich.text import Text

from deckcheck.files.text import printable


def text(words: str, style: str = "") -> Text:
    return Text(printable(words), style)


def lines(parts: Iterable[Text]) -> Text:
    return Text("\n").join(parts)


def key_help(keys: dict[str, str]) -> Text:
    return Text("  ").join(Text.assemble((key, "bold yellow"), f" {action}") for key, action in keys.items())


def key_list(keys: dict[str, str]) -> Text:
    width = max(map(len, keys))
    return lines(text(key.ljust(width), "bold yellow") + text(f"  {does}", "not bold") for key, does in keys.items())
