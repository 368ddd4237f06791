"""Telling whether a guessed encoding has garbled a list.

A few bytes beyond ASCII are too little for a detector, which then answers with a Western encoding, since those fit any
bytes. A garbled `予備` or `４` would change a verdict in silence. So such text is believed only if it reads as Western
writing: accented letters inside ordinary words, and the usual signs.
"""

from __future__ import annotations

import re

_SIGNS = "\xa0×•·–—‘’“”„«»‹›…€©®™§½"
# Two are left out: Å is how MacRoman shows half of any Japanese sign, and Ê how Windows shows its no-break space.
_ACCENTED = "àáâãäåæçèéêëìíîïñòóôõöøùúûüÿœßÀÁÂÄÆÇÈÉËÍÎÏÑÓÔÖØÙÚÛÜŒ"
_LETTER = f"[A-Za-z{_ACCENTED}]"
_WORD_OR_SIGN = re.compile(rf"(?P<word>{_LETTER}+)|[^\x00-\x7f{_SIGNS}](?<![\dnN]°)")
_SHORTEST_WORD_IN_CAPITALS = 3
_NO_WRITING = re.compile(r"[\0-\x08\x0e-\x1f\x80-\x9f\ufffd]|[\xa1-\xff‚ƒ„†‡ˆ‰Š‹ŒŽ]{4}")


def is_plainly_garbled(text: str) -> bool:
    """For text in any script: whether it holds control characters, or a run of signs such as `‚±‚ñ`."""
    return bool(_NO_WRITING.search(text))


def first_garbled(text: str) -> re.Match[str] | None:
    """The first word or sign that no writer of a Western language would have typed."""
    for found in _WORD_OR_SIGN.finditer(text):
        if not found["word"] or not (found[0].isascii() or _is_a_word(found[0])):
            return found
    return None


def _is_a_word(letters: str) -> bool:
    if letters in ("à", "À"):
        return True
    plain = sum(letter.isascii() for letter in letters)
    if letters.isupper():
        return len(letters) >= _SHORTEST_WORD_IN_CAPITALS and 2 * plain > len(letters)
    return plain > 0 and (letters.islower() or letters.istitle())
