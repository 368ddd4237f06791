"""What makes two spellings the same name: case, accents, punctuation and spacing do not count."""

import re
import unicodedata
from functools import lru_cache

import jaconv

_APOSTROPHES = "'’‘`´ʼ"
_ASCII_WORDS = bytes(ord(chr(c).lower()) if chr(c).isalnum() and c < 128 else 32 for c in range(256))
_ASCII_SIGNS = bytes(c for c in range(128) if not chr(c).isalnum())
_SIGNS = {"♂": " male ", "♀": " female "}
_LATIN_LETTER = re.compile(r"LATIN \w+ (?:LETTER|LIGATURE) (?:DOTLESS )?([A-Z]{1,2})(?: WITH .*)?")
_JAPANESE = re.compile("[\u3041-\u30ff\u3400-\u9fff\uff66-\uff9f]")
_PLUS_AFTER_A_LETTER = re.compile(r"[A-Za-z]\+")
_DIGIT_GAP = re.compile(r"(?<=\d) (?=\d)")


def is_japanese(text: str) -> bool:
    return not text.isascii() and bool(_JAPANESE.search(text))


def words(text: str) -> list[str]:
    """The text's words, in small letters and without accents or signs."""
    if text.isascii():
        return text.encode().translate(_ASCII_WORDS, b"'`").decode().split()
    return "".join(map(_folded, unicodedata.normalize("NFKC", text.replace("´", "")).casefold())).split()


@lru_cache(maxsize=256)
def name_key(text: str) -> str:
    """The form in which names are compared. `1 2` and `12` stay apart, and a name of signs alone is kept."""
    if text.isascii():
        joined = text.encode().translate(_ASCII_WORDS, _ASCII_SIGNS)
        if joined[1:].isalpha():
            return joined.decode()
    parts = words(text)
    if len(parts) > 1:
        return _DIGIT_GAP.sub(".", " ".join(parts)).replace(" ", "")
    return parts[0] if parts else text.strip()


def value_key(text: str) -> str:
    """The key of a field's value, where a plus after a letter counts: the rarity R+ is not R."""
    return name_key(text) + "+" if "+" in text and _PLUS_AFTER_A_LETTER.search(text) else name_key(text)


def kana_key(text: str) -> str:
    """A key in which hiragana and katakana are alike too: for finding a card, not for naming one exactly."""
    return name_key(text) if text.isascii() else jaconv.hira2kata(name_key(text))


@lru_cache(maxsize=4096)
def _folded(char: str) -> str:
    if char in _APOSTROPHES or "\u0300" <= char <= "\u036f" or unicodedata.category(char) == "Cf":
        return ""
    if char in _SIGNS:
        return _SIGNS[char]
    # Unicode's own names know that ø is an o and œ is oe, where decomposition does not.
    if letter := _LATIN_LETTER.fullmatch(unicodedata.name(char, "")):
        return letter[1].lower()
    if unicodedata.category(char)[0] not in "LMN":
        return " "
    base, *marks = list(unicodedata.normalize("NFD", char))
    return base if all("\u0300" <= mark <= "\u036f" for mark in marks) else char


def has_words(text: str, phrase: str) -> bool:
    """Whether the text has the phrase's words in a row. After a closing `*`, the last word may go on."""
    wanted = _spaced(phrase).rstrip() if phrase.endswith("*") else _spaced(phrase)
    if "+" in phrase and value_key(phrase).endswith("+") and "+" not in text:
        return False
    return wanted in _spaced(text) if wanted.strip() else phrase in text


@lru_cache(maxsize=1 << 14)
def _spaced(text: str) -> str:
    return f" {' '.join(words(text))} "
