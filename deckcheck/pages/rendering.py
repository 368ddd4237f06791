"""Pages from the templates beside this file. All text is escaped, and a page loads nothing and runs nothing."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from deckcheck.checking.wording.terms import finding_text, severity_name, verdict_name
from deckcheck.files.text import printable
from deckcheck.language import is_translating, language, tr
from deckcheck.phrases import labelled


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(**values)


def in_pieces(template: str, **values: object) -> Iterator[str]:
    """The page a piece at a time, for one that may be too large to hold at once."""
    stream = _environment().get_template(template).stream(**values)
    stream.enable_buffering(1000)
    return stream


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("deckcheck.pages"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=lambda value: printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals.update(
        tr=tr,
        labelled=labelled,
        page_language=lambda: language() if is_translating() else "en",
        verdict_name=verdict_name,
        severity_name=severity_name,
        finding_text=finding_text,
    )
    return environment
