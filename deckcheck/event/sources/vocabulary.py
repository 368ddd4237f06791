"""The words that forms, mail programs and files' names are known to use."""

from __future__ import annotations

import re
import tomllib
from functools import cache
from pathlib import Path

from deckcheck.cards.names import is_japanese, name_key, words

_FILLERS = " \t\n\u3000-_./?*–—ー－・？"


@cache
def word_table(name: str) -> dict[str, list[str]]:
    found: dict[str, list[str]] = tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text("utf-8"))[name]
    return found


def any_of(name: str, kind: str) -> str:
    """A pattern for any phrase of the kind. A word in Latin letters must stand apart from other such letters."""
    phrases = sorted(word_table(name)[kind], key=len, reverse=True)
    return "|".join(
        phrase if is_japanese(phrase) else rf"(?<![A-Za-zÀ-ÿ]){phrase}(?![A-Za-zÀ-ÿ])" for phrase in phrases
    )


def kind_of_header(header: str) -> str:
    """The header's kind, or an empty text. A question's first words count, not the help that follows them."""
    first_words = re.split(r"[(（\n?？]", header[:200].strip())[0]
    return _kind_by_words(first_words) or _kind_by_words(header[:200])


def _kind_by_words(text: str) -> str:
    spaced = f" {' '.join(words(re.sub('[0-9]', ' ', text)))} "
    return next(
        (kind for kind, phrases in _header_phrases().items() if any(phrase in spaced for phrase in phrases)), ""
    )


@cache
def _header_phrases() -> dict[str, list[str]]:
    def as_found(phrase: str) -> str:
        return " ".join(words(phrase)) if is_japanese(phrase) else f" {' '.join(words(phrase))} "

    return {kind: list(map(as_found, phrases)) for kind, phrases in word_table("headers").items()}


def is_no_answer(text: str) -> bool:
    """Whether it is `n/a`, `anonymous`, a dash or the like."""
    return not text.strip(_FILLERS) or name_key(text) in keys_of("answers", "none")


def is_yes(text: str) -> bool:
    """Whether it is a plain yes. Any further word may take that back."""
    return name_key(text) in keys_of("answers", "yes")


def is_yes_or_no(text: str) -> bool:
    return is_yes(text) or is_no_answer(text)


@cache
def pattern_of(name: str, kind: str) -> re.Pattern[str]:
    return re.compile(any_of(name, kind), re.IGNORECASE)


@cache
def keys_of(name: str, kind: str) -> frozenset[str]:
    return frozenset(map(name_key, word_table(name)[kind]))
