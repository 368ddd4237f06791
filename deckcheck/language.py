"""The language of verdicts, findings and errors. Messages are written in English, and translated in `locales/`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

TRANSLATED = ("fr", "ja")
# The gettext context of the words that come from the built-in games' files.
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
    """The code of the language in use. Cards' names follow it even where messages have no translation."""
    return _language.get()


def is_translating() -> bool:
    return language() in TRANSLATED


def tr(message: str, **figures: object) -> str:
    """The message in the language in use, with its figures filled in."""
    return _translations(_language.get()).gettext(message).format(**figures)


def trn(singular: str, plural: str, count: int, **figures: object) -> str:
    """As `tr`, in the form that `count` takes."""
    return _translations(_language.get()).ngettext(singular, plural, count).format(count=count, **figures)


def N_(message: str) -> str:
    """The message unchanged, but marked for the translators. `tr` translates it where it is used."""
    return message


def game_word(text: str) -> str:
    """The translation of a word from a built-in game's file. Any other text is returned as it is."""
    return _translations(_language.get()).pgettext(GAME_WORDS, text) if text else text


@cache
def _translations(code: str) -> NullTranslations:
    if code not in TRANSLATED:
        return NullTranslations()
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = BytesIO()
    with Path(__file__).with_name("locales").joinpath(f"{code}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return GNUTranslations(compiled)
