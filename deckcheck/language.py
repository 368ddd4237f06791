"""The language of verdicts and findings. Messages are written in English, and translated in `locales/`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gettext import NullTranslations

TRANSLATED = ("fr", "ja")
# The context of the words that come from the built-in games' files.
GAME_WORDS = "game"
_language = ContextVar("language", default="en")


@contextmanager
def use_language(code: str) -> Iterator[None]:
    token = _language.set(code)
    try:
        yield
    finally:
        _language.reset(token)


def language() -> str:
    """That of cards' names. Where it has no catalog, messages stay English."""
    return _language.get()


def is_translating() -> bool:
    return _language.get() in TRANSLATED


def tr(message: str, **figures: object) -> str:
    code = _language.get()
    return (_catalog(code).gettext(message) if code in TRANSLATED else message).format(**figures)


def trn(one: str, many: str, count: int, **figures: object) -> str:
    code = _language.get()
    message = _catalog(code).ngettext(one, many, count) if code in TRANSLATED else one if count == 1 else many
    return message.format(count=count, **figures)


def N_(message: str) -> str:
    """Marks a constant for the catalogs; `tr` translates it where it is used."""
    return message


def game_word(text: str) -> str:
    """A word or phrase of a game's file. That of a user's game or format stays as it is written."""
    code = _language.get()
    return _catalog(code).pgettext(GAME_WORDS, text) if text and code in TRANSLATED else text


@cache
def _catalog(code: str) -> NullTranslations:
    from gettext import GNUTranslations
    from io import BytesIO
    from pathlib import Path

    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = BytesIO()
    with Path(__file__).with_name("locales").joinpath(f"{code}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return GNUTranslations(compiled)
