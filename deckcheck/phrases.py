"""Small pieces of sentences: counts, quotations, lists and suggestions."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Literal

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from deckcheck.language import is_translating, tr, trn

_LONGEST_QUOTATION = 100
_MOST_CHOICES_LISTED = 20


def plural(count: int, noun: str, nouns: str = "") -> str:
    """The count with its English noun. Messages that are translated use `trn` instead."""
    if count == 1:
        return f"1 {noun}"
    return f"{count} {nouns or noun + 's'}"


def thousands(number: int) -> str:
    return f"{number:,}"


def percent(chance: float | Fraction, decimals: int = 2) -> str:
    """The chance, rounded. Rounding never turns a small chance into none, nor a large one into certainty."""
    rounded, step = round(Fraction(chance), decimals + 2), 10 ** -(decimals + 2)
    if rounded == 0 < chance:
        return f"<{step:.{decimals}%}"
    if rounded == 1 > chance:
        return f">{1 - step:.{decimals}%}"
    return f"{float(rounded):.{decimals}%}"


def card_count(count: int) -> str:
    return trn("{count} card", "{count} cards", count)


def sentence(text: str) -> str:
    """The text with a full stop, unless it ends in one, in a question mark or in a query's pointer."""
    return text if text.endswith((".", "?", "^", "。", "？")) else tr("{text}.", text=text)


def sentences(*texts: str) -> str:
    """The texts that are not empty, with spaces between."""
    return " ".join(filter(None, texts))


def quoted(text: str, longest: int = _LONGEST_QUOTATION) -> str:
    shown = text if len(text) <= longest else f"{text[: longest - 3]}..."
    return tr('"{text}"', text=shown)


def labelled(label: str, text: object) -> str:
    return tr("{label}: {text}", label=label, text=text)


def with_detail(message: str, detail: object) -> str:
    """The message with a library's own words after it. Those are English, so other languages go without."""
    return message if is_translating() else labelled(message, detail)


def listing(words: Iterable[str], last: Literal["and", "or"] = "and", most: int = 12) -> str:
    """`a, b and c`, or `a, b or c`. A long list is cut, and says how many more there are."""
    items = list(words)
    if len(items) > most:
        items = [*items[:most], trn("{count} more", "{count} more", len(items) - most)]
    if len(items) < 2:
        return "".join(items)
    parts = {"first": tr(", ").join(items[:-1]), "last": items[-1]}
    return tr("{first} or {last}", **parts) if last == "or" else tr("{first} and {last}", **parts)


def did_you_mean(suggestions: Sequence[str]) -> str:
    """A question that offers the suggestions, or an empty text if there are none."""
    if not suggestions:
        return ""
    return tr("Did you mean {names}?", names=listing(map(quoted, suggestions), "or"))


def closest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that is most like the word, or None if none is near."""
    known = sorted(set(choices))
    word = word[:_LONGEST_QUOTATION]
    best = process.extractOne(word, known, scorer=OSA.normalized_similarity, processor=str.lower, score_cutoff=0.6)
    best = best or process.extractOne(word, known, scorer=fuzz.WRatio, processor=str.lower, score_cutoff=88)
    return best[0] if best else None


def closest_hint(word: str, choices: Iterable[str]) -> str:
    """A sentence that offers the closest choice, or else all of them if they are few. It may be empty."""
    known = sorted(set(choices))
    if best := closest(word, known):
        return did_you_mean([best])
    if 0 < len(known) <= _MOST_CHOICES_LISTED:
        return tr("Choose from {choices}.", choices=listing(known, "or", most=_MOST_CHOICES_LISTED))
    return ""


def with_hint(message: str, word: str, choices: Iterable[str]) -> str:
    """The message as a sentence, and then what the user may have meant by the word."""
    return sentences(sentence(message), closest_hint(word, choices))
