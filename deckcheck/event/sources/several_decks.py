"""Several decks in one file or cell: split at their leaders or titles, or else asked about. Never summed."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from deckcheck.deck.leader import leader_role
from deckcheck.decklists.document import Document, Source
from deckcheck.decklists.filetypes import FILE_TYPES
from deckcheck.decklists.reading import ReadLine
from deckcheck.errors import DeckcheckError
from deckcheck.event.sources.entries import require_few_enough, text_source
from deckcheck.event.sources.senders import player_key
from deckcheck.event.sources.vocabulary import any_of
from deckcheck.files.text import normalized, split_lines
from deckcheck.language import tr
from deckcheck.rules.format import Format

# The shares of a whole deck's size from which some lines are a deck: beside a leader of their own, and without one.
_WITH_A_LEADER, _NEARLY_WHOLE = 0.5, 0.8
_FEWEST_CARDS, _LONGEST_NAME_LINE = 3, 200
_SECTIONS = ("kind", "aside", "leader", "inside", "format")


class DeckText(NamedTuple):
    """The list starts on `first_line` of the file. Its text starts below `lines_above`, perhaps with settings."""

    text: str
    first_line: int = 1
    player: str = ""
    lines_above: int = 0

    @property
    def source(self) -> Source:
        return text_source(self.text)._replace(lines_above=self.lines_above)


def by_player(text: str) -> list[DeckText]:
    """At its `Player:` lines, which stand either above their lists or below."""
    lines = split_lines(text)
    named = [(index, found[1].strip(" *_")) for index, line in enumerate(lines) if (found := _labelled(line, "player"))]
    if len({player_key(name) for _, name in named}) < 2:
        return [DeckText(text, 1, named[0][1] if named else "")]
    require_few_enough(len(named))
    indexes = [index for index, _ in named]
    above, *between, below = (
        sum(bool(line.strip()) for line in lines[start + 1 : end])
        for start, end in pairwise([-1, *indexes, len(lines)])
    )
    least = max(min(between) / 2, 1)
    if not min(between) or (above >= least) == (below >= least):
        raise DeckcheckError(
            tr("it names several players, but does not show whose list is whose; make a file for each")
        )
    cuts = indexes[1:] if below >= least else [index + 1 for index in indexes[:-1]]
    return [part._replace(player=name) for part, (_, name) in zip(_cut(lines, cuts), named, strict=True)]


def name_on_a_line(text: str) -> str:
    """What the first `Name:` line says. Our own files give the deck's name so, but as a comment."""
    lines = (line for line in split_lines(text) if not line.lstrip().startswith(("#", "//")))
    return next((found[1].strip(" *_") for line in lines if (found := _labelled(line, "name"))), "")


def names_its_player(line: str) -> bool:
    return bool(_labelled(line, "player"))


def by_deck(document: Document, format_: Format) -> list[DeckText] | None:
    """Empty for one deck, and None for what may be several but cannot be split."""
    if len(document.lines) < 2 or not FILE_TYPES[document.source.file_type].may_hold_several:
        return []
    stack = _Stack(document, format_.fewest_cards)
    if stack.total < 2 * _WITH_A_LEADER * stack.deck_size + 2:
        return []
    if document.source.file_type == "text" and (cuts := stack.cuts()):
        return _cut_document(document, cuts)
    return None if stack.could_be_two and not stack.is_confirmed else []


class _Stack:
    """The lines of what may be several decks. `before[place]` is the number of cards above that line."""

    def __init__(self, document: Document, deck_size: int) -> None:
        self.document, self.lines, self.deck_size = document, document.lines, deck_size
        self.before = [0, *accumulate(map(_sure_copies, self.lines))]
        self.total = self.before[-1]

    def cuts(self) -> list[int]:
        """The places at which the later decks start, by their leaders or else by their titles."""
        leaders = [index for index, line in enumerate(self.lines) if _has_a_leader(self.document, line)]
        at_leaders, at_titles = _at_leaders(self.lines, leaders, self.before), _at_titles(self.lines, self.before)
        for cuts, share in ((at_leaders, _WITH_A_LEADER), (at_titles, _NEARLY_WHOLE)):
            is_in_step = len(leaders) < 2 or len(leaders) == len(cuts) + 1
            if (self.deck_size or leaders[1:]) and is_in_step and self._are_decks(cuts, share):
                return cuts
        return []

    @property
    def could_be_two(self) -> bool:
        return bool(self.deck_size) and any(self._are_decks([cut], _NEARLY_WHOLE) for cut in range(1, len(self.lines)))

    @property
    def is_confirmed(self) -> bool:
        """By a stated total."""
        return any(line.reading.stated and line.reading.stated.cards == self.total for line in self.lines)

    def _are_decks(self, cuts: Sequence[int], share: float) -> bool:
        sizes = (self.before[end] - self.before[start] for start, end in pairwise([0, *cuts, len(self.lines)]))
        return bool(cuts) and min(sizes) >= max(share * self.deck_size, _FEWEST_CARDS)


def _sure_copies(line: ReadLine) -> int:
    return 0 if _may_be_a_title(line) else sum([item.copies for item in line.reading.items])


def _cut_document(document: Document, cuts: list[int]) -> list[DeckText]:
    lines, above = document.lines, document.source.lines_above
    raw = split_lines(document.source.text)
    for line in lines:
        # Among several decks, `Deck 2` is a title and no total.
        if (stated := line.reading.stated) and stated.cards < 10 and line.reading.subject == "deck":
            raw[line.number - above - 1] = f"# Name: {line.raw.strip(' #*:=-')}"
    settings = [line.number - above - 1 for line in lines[: cuts[0]] if line.reading.kind in ("game", "format")]
    return _cut(raw, [lines[cut].number - above - 1 for cut in cuts], settings, above)


def _cut(lines: list[str], cuts: Sequence[int], kept: Sequence[int] = (), above: int = 0) -> list[DeckText]:
    """The lines that are `kept` go into every part that has no such line of its own, with blank ones between."""
    parts = []
    for start, end in pairwise([0, *cuts, len(lines)]):
        labels = {line.partition(":")[0] for line in lines[start:end]}
        wanted = {index for index in kept if index < start and lines[index].partition(":")[0] not in labels}
        top = min(wanted, default=start)
        head = [lines[index] if index in wanted else "" for index in range(top, start)]
        parts.append(DeckText("\n".join([*head, *lines[start:end]]), above + start + 1, lines_above=above + top))
    return parts


def _has_a_leader(document: Document, line: ReadLine) -> bool:
    items = line.reading.items
    return any(
        item.role == "named" or leader_role(document.catalog).can_only_lead(item.reference.card) for item in items
    )


def _may_be_a_title(line: ReadLine) -> bool:
    reading = line.reading
    if reading.kind == "cards":
        return not any(item.is_certain for item in reading.items)
    return reading.kind in ("title", "name", "unread", "frame", "heading") and reading.subject not in _SECTIONS


def _at_leaders(lines: Sequence[ReadLine], leaders: list[int], before: list[int]) -> list[int]:
    """If each deck starts with its leader, or each ends with it."""
    if len(leaders) > 1 and not before[leaders[0]]:
        return [_start_of_gap(lines, before, index) for index in leaders[1:]]
    if len(leaders) > 1 and before[leaders[-1] + 1] == before[-1]:
        return [_past_totals(lines, index + 1) for index in leaders[:-1]]
    return []


def _at_titles(lines: Sequence[ReadLine], before: list[int]) -> list[int]:
    titles = (index for index, line in enumerate(lines) if 0 < before[index] < before[-1] and _may_be_a_title(line))
    return sorted({_start_of_gap(lines, before, index) for index in titles})


def _start_of_gap(lines: Sequence[ReadLine], before: list[int], index: int) -> int:
    """The line after the last card above, and after that deck's total."""
    return _past_totals(lines, bisect_left(before, before[index]))


def _past_totals(lines: Sequence[ReadLine], index: int) -> int:
    is_past = (later for later in range(index, len(lines)) if lines[later].reading.kind not in ("total", "blank"))
    return next(is_past, index)


def _labelled(line: str, label: str) -> re.Match[str] | None:
    may_have_one = len(line) < _LONGEST_NAME_LINE and (":" in line or "：" in line)
    return _labelled_line(label).fullmatch(normalized(line)) if may_have_one else None


@cache
def _labelled_line(label: str) -> re.Pattern[str]:
    return re.compile(rf"(?i)[^\w>]*(?:{any_of('lines', label)})(?: ?\d{{1,3}})?[ *_】\]]*:[ *_]*(\S.*)")
