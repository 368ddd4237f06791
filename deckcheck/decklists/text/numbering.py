"""Telling the numbers of a numbered list from counts."""

from __future__ import annotations

import re
from itertools import pairwise

from deckcheck.decklists.text.cleaning import cleaned

_NUMBER = re.compile(
    r"[\s>*|•-]*(?:#|No\.? ?|\()?(\d{1,4})(?:(?P<stop>[.)])(?!\d)|(?![\d.xX×枚c/(]|コス| ?[x×] | ?cop| ?[Cc]ost))"
)
_WORTH_A_LOOK = re.compile(r"(?m)^[^A-Za-z\d\n]*(?:No\.? ?)?(?:[5-9]|\d\d|\d[.)]|\d.*[x×(\t|] ?\d)|[^\0-\x7f]")
_ANOTHER_COUNT = re.compile(r"[x×(\t|] ?\d|\d ?[x×枚]")
# Six lines could be 1 King, 2 Soldiers and so on up to 6 Wizards, which is a legal army.
_FEWEST_BARE_NUMBERS = 8


def without_numbering(lines: list[str]) -> list[str]:
    """The lines with their numbers blanked out, so that everything else keeps its place."""
    if not _WORTH_A_LOOK.search("\n".join(lines)):
        return lines
    texts = {place: cleaned(line) for place, line in enumerate(lines) if len(line) < 500}
    found = {place: number for place, text in texts.items() if (number := _NUMBER.match(text.text))}
    found = {place: number for place, number in found.items() if number.string[number.end() :].strip()}
    with_stops = {place: number for place, number in found.items() if number["stop"]}
    numbered = (
        _in_sequence(found) if _is_numbering(found) else _in_sequence(with_stops) if _is_numbering(with_stops) else []
    )
    lines = list(lines)
    for place in numbered:
        end = texts[place].raw_place(0, found[place].end())[1]
        lines[place] = " " * end + lines[place][end:]
    return lines


def _is_numbering(found: dict[int, re.Match[str]]) -> bool:
    numbers = [int(number[1]) for number in found.values()]
    steps = list(pairwise(numbers))
    if len(set(numbers)) >= _FEWEST_BARE_NUMBERS:
        # A long list stays a numbered one when lines have been taken out of it, or its sections start again.
        rises = sum(later > earlier for earlier, later in steps)
        return rises >= 0.75 * len(steps) and sum(later == earlier + 1 for earlier, later in steps) >= len(steps) / 2
    runs_from_one = (
        numbers[:1] == [1] and all(later in (earlier + 1, 1) for earlier, later in steps) and max(numbers) > 1
    )
    has_stops = all(number["stop"] for number in found.values())
    has_counts = len(found) > 2 and all(_ANOTHER_COUNT.search(own.string, own.end() + 1) for own in found.values())
    return runs_from_one and (has_stops or has_counts)


def _in_sequence(found: dict[int, re.Match[str]]) -> list[int]:
    """A line whose number is out of step with both its neighbours keeps it."""
    numbers = [int(number[1]) for number in found.values()]
    before, after = [0, *numbers], [*numbers[1:], 0]
    return [
        place
        for place, earlier, number, later in zip(found, before, numbers, after, strict=False)
        if 0 < number - earlier <= 3 or 0 < later - number <= 3 or number == 1
    ]
