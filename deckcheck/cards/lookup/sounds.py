"""Japanese names in Latin letters: `Reflet` for ルフレ, `Sheeda` for シーダ.

The kana are romanised, and both sides are reduced to the sounds that Japanese tells apart. They are then compared
twice, with their vowels and without, since vowels are what spellings differ in most.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable

import jaconv
from rapidfuzz import fuzz, process

_LEAST_LIKENESS = 80
_SHORTEST_WORD, _LONGEST_WORD = 3, 20
# A reading of the Latin letters that is less usual counts for a little less.
_UNUSUAL_READING = 2
# Out of 100. The letters as they stand only part names that sound the same.
_WITH_VOWELS, _WITHOUT_VOWELS, _AS_SPELT = 0.48, 0.48, 0.04

Rewrites = tuple[tuple[re.Pattern[str], str], ...]


def _rewrites(*pairs: tuple[str, str]) -> Rewrites:
    return tuple((re.compile(pattern), sound) for pattern, sound in pairs)


# jaconv spells ティ as tei, and a small vowel that it cannot join with an x.
_OF_KANA = _rewrites(("(?<=[td])e(?=[iy])", ""), ("[-x']", ""), ("(?<=[td])o(?![aeiou])", ""))
_OF_LETTERS = _rewrites(
    ("ph", "f"),
    ("th", "s"),
    ("ee|ea(?=[^aeiou])", "i"),
    ("oo|ou", "u"),
    ("x", "ks"),
    ("c(?=[eiy])", "s"),
    ("ck|c(?!h)|q", "k"),
    ("(?<=[aeiou])h(?![aeiou])", ""),
    ("(?<=[td])o(?![aeiou])", ""),
)
# Each may or may not be meant, as in Marx, Chrom, Chambray, Benoit, Saber, Reflet, Gerome and Lyon.
_OTHER_READINGS = _rewrites(
    ("(?<=[aeiou])r(?![aeiouy])", ""),
    ("ch", "k"),
    ("ch", "sh"),
    ("oi", "owa"),
    ("(?:[eo]|ou)r$|(?<=[aeiou])re$", "a"),
    ("(?<=[aeiou])[ts]$|(?<=[^aeiou])e$", ""),
    ("g(?=[eiy])", "j"),
    ("y(?=[^aeiou])", "ai"),
)
_OF_BOTH = _rewrites(
    ("sh", "s"),
    ("ch", "t"),
    ("(?<=[^aeiou])y(?=u)", ""),
    ("l", "r"),
    ("v", "b"),
    ("z", "s"),
    ("ts", "t"),
    ("y", "i"),
    ("w", "u"),
    ("m(?=[bp])", "n"),
    (r"(.)\1+", r"\1"),
    # Kana put a u after a consonant that has no vowel of its own.
    ("(?<=[^aeiou])u", ""),
)


class SoundIndex:
    def __init__(self, names: Iterable[tuple[str, str]]) -> None:
        """`names` holds each name in kana, with what it stands for."""
        self._meanings: dict[str, set[tuple[str, str]]] = defaultdict(set)
        for kana, meaning in names:
            letters = jaconv.kata2alphabet(jaconv.hira2kata(kana))
            if letters.isascii():
                self._meanings[_rewritten(letters, _OF_KANA + _OF_BOTH)].add((letters, meaning))
        self._sounds = list(self._meanings)

    def alike(self, word: str) -> dict[str, float]:
        """What the word may stand for, each with a likeness out of 100."""
        found: dict[str, float] = {}
        can_be_said = word.isalpha() and not set(word).isdisjoint("aeiouy")
        if not (can_be_said and _SHORTEST_WORD <= len(word) <= _LONGEST_WORD):
            return found
        for reading, penalty in _readings(word):
            least_with_vowels = 2 * _LEAST_LIKENESS - 100
            for sound, with_vowels, _ in process.extract(
                reading, self._sounds, scorer=fuzz.ratio, score_cutoff=least_with_vowels, limit=12
            ):
                without_vowels = fuzz.ratio(_consonants(reading), _consonants(sound))
                by_sound = _WITH_VOWELS * with_vowels + _WITHOUT_VOWELS * without_vowels - penalty
                for letters, meaning in self._meanings[sound]:
                    likeness = by_sound + _AS_SPELT * fuzz.ratio(word, letters)
                    found[meaning] = max(likeness, found.get(meaning, 0))
        return {meaning: likeness for meaning, likeness in found.items() if likeness >= _LEAST_LIKENESS}


def _readings(word: str) -> Iterable[tuple[str, int]]:
    penalties = {word: 0}
    for pattern, sound in _OTHER_READINGS:
        for spelling, penalty in list(penalties.items()):
            penalties.setdefault(pattern.sub(sound, spelling), penalty + _UNUSUAL_READING)
    dearest_first = sorted(penalties.items(), key=lambda pair: -pair[1])
    return {_rewritten(spelling, _OF_LETTERS + _OF_BOTH): penalty for spelling, penalty in dearest_first}.items()


def _rewritten(text: str, rewrites: Rewrites) -> str:
    for pattern, sound in rewrites:
        text = pattern.sub(sound, text)
    return text


def _consonants(sound: str) -> str:
    return re.sub("[aeiou]", "", sound)
