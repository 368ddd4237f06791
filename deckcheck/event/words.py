"""The words of forms, mails, files' names and messages."""

from __future__ import annotations

import re
import tomllib
from functools import cache
from pathlib import Path

from deckcheck.cards.names import is_japanese, name_key, words

_FILLERS = " \t\n\u3000-_./?*–—ー－・？"


@cache
def word_table(name: str) -> dict[str, list[str]]:
    found: dict[str, list[str]] = tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8"))[name]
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


def asks_for_a_change(text: str) -> bool:
    return bool(pattern_of("changes", "swaps", "goes_after", "comes_after").search(text))


def points_to_a_list(text: str) -> bool:
    """Whether it has a link or a chat's stand-in for a file, and says that this is its sender's list."""
    wanted = [pattern_of("pointers", "elsewhere"), pattern_of("pointers", "own"), pattern_of("file_names", "deck")]
    return all(pattern.search(text) for pattern in wanted)


@cache
def pattern_of(name: str, *kinds: str) -> re.Pattern[str]:
    return re.compile("(?i)" + "|".join(any_of(name, kind) for kind in kinds))


@cache
def keys_of(name: str, kind: str) -> frozenset[str]:
    return frozenset(map(name_key, word_table(name)[kind]))
