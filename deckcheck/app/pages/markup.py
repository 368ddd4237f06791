"""HTML in which text is escaped unless it is already markup."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from html import escape

from deckcheck.files.text import printable

_BASE_STYLE = """
body { font: 15px/1.4 system-ui, sans-serif; color: #111; background: #fff; margin: 0 auto; }
table { border-collapse: collapse; width: 100%; }
th { text-align: left; border-bottom: 1.5px solid #111; }
td { border-bottom: 1px solid #ccc; vertical-align: top; overflow-wrap: anywhere; }
code { font-family: ui-monospace, monospace; white-space: nowrap; }
.legal, .illegal, .unverified, .unreadable { font-weight: bold; white-space: nowrap; }
.legal { color: #106b21; } .illegal, .error { color: #b3130b; }
.unverified, .unknown, .warning { color: #855400; } .unreadable { color: #7a1fa2; }
"""


class Html(str):
    """Markup, as against text."""


def tag(name: str, *children: object, css: str = "") -> Html:
    inside = "".join(child if isinstance(child, Html) else escape(printable(str(child))) for child in children)
    return Html(f'<{name} class="{css}">{inside}</{name}>' if css else f"<{name}>{inside}</{name}>")


def html_table(header: Sequence[object], rows: Iterable[Sequence[object]]) -> Html:
    head = tag("thead", tag("tr", *(tag("th", cell) for cell in header)))
    return tag("table", head, tag("tbody", *(tag("tr", *(tag("td", cell) for cell in row)) for row in rows)))


def page(title: str, style: str, *body: object) -> str:
    """A whole page, which loads nothing and runs nothing."""
    return (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">\n"""
        f"{tag('title', title)}\n<style>{_BASE_STYLE}{style}</style></head>\n{tag('body', *body)}</html>\n"
    )
