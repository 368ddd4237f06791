"""Where the deck ends, and the cards outside it begin.

A heading, a gap or a new speaker starts a section. Where it cannot be told whether that section is in the deck, the
line that starts it gets a reading for each.
"""

from __future__ import annotations

from collections import Counter
from itertools import takewhile
from typing import NamedTuple

from deckcheck.cards.names import name_key
from deckcheck.decklists.reading import Reading, ReadLine, Zone
from deckcheck.decklists.text.context import LineContext, ListContext
from deckcheck.decklists.text.headings import OWN_SUBJECTS, hints_at_aside, says_aside
from deckcheck.decklists.text.neighbours import SMALLEST_DECK
from deckcheck.decklists.text.tokens import of_kind
from deckcheck.decklists.text.unexplained import ASIDE_TOPICS
from deckcheck.decklists.text.vouching import is_a_chat_header

Lines = list[ReadLine]
_GAPS = ("blank", "separator", "total")


class _Doubt(NamedTuple):
    """Why a line has two readings, and those, the plainer first."""

    rule: str
    readings: tuple[Reading, Reading]


def _either_zone(rule: str, reading: Reading, *, is_plainly_in_deck: bool) -> _Doubt:
    inside, outside = reading._replace(zone="deck"), reading._replace(zone="aside")
    return _Doubt(rule, (inside, outside) if is_plainly_in_deck else (outside, inside))


class _Section(NamedTuple):
    """`head` is the index of its heading, or of its one line if that has a label; None for cards under neither."""

    head: int | None
    is_own: bool
    cards_above: int


def settle_zones(whole: ListContext, lines: Lines) -> None:
    _Walk(whole, lines).through_the_list()


def ends_a_block(lines: Lines, index: int) -> bool:
    """Whether this is the last of some blank lines, rules or totals, right above a line that names cards."""
    if lines[index].reading.kind not in _GAPS or index + 1 == len(lines):
        return False
    below = lines[index + 1].reading
    if not any(item.names_a_card or item.is_certain for item in below.items) or below.label:
        return False
    # In a list with a blank line after every line, a gap means nothing.
    is_double_spaced = (
        index >= 2 and lines[index - 2].reading.kind == "blank" and lines[index - 1].reading.kind != "blank"
    )
    return not is_double_spaced or (index + 2 < len(lines) and lines[index + 2].reading.kind != "blank")


class _Walk:
    """Goes down the list, knowing where the plain reading has put the cards so far."""

    def __init__(self, whole: ListContext, lines: Lines) -> None:
        self._whole, self._lines = whole, lines
        self._zone: Zone = "deck"
        self._zone_has_cards = self._deck_has_cards = self._has_headings = False
        self._held = 0
        self._speaker = self._first_speaker = ""
        self._last_own = _last_own_sections(whole, lines)

    def through_the_list(self) -> None:
        for index, line in enumerate(self._lines):
            at = LineContext(self._whole, index, self._whole.lines[index])
            if doubt := self._new_speaker(at, line.reading) or self._doubt_about(at, line.reading):
                self._lines[index] = line.decided(doubt.rule, *doubt.readings, *line.readings[1:])
            elif line.reading.subject in OWN_SUBJECTS and self._zone == "aside" and line.reading.zone:
                self._lines[index] = line.decided(line.rule, line.reading._replace(zone=None), *line.readings[1:])
            self._pass(self._lines[index].reading)

    def _pass(self, reading: Reading) -> None:
        if reading.zone and (reading.zone != self._zone or reading.subject == "aside"):
            self._zone, self._zone_has_cards = reading.zone, False
        if reading.items:
            self._zone_has_cards = True
            self._first_speaker = self._first_speaker or self._speaker
        if reading.items and self._zone == "deck":
            self._held += reading.copies
            self._deck_has_cards = self._deck_has_cards or _has_ordinary_cards(self._whole, reading)
        if reading.kind == "heading":
            self._has_headings |= self._deck_has_cards or reading.subject not in ("deck", "leader")

    def _doubt_about(self, at: LineContext, reading: Reading) -> _Doubt | None:
        if reading.items:
            return self._doubt_about_label(at, reading)
        if reading.kind in _GAPS:
            return self._doubt_about_gap(reading) if ends_a_block(self._lines, at.index) else None
        if reading.kind not in ("heading", "title") or not at.has_cards_below:
            return None
        if reading.subject == "aside":
            heads_whole_list = not at.has_cards_above and self._whole.last_deck_heading < at.index
            return _either_zone("heads-the-whole-list", reading, is_plainly_in_deck=False) if heads_whole_list else None
        if self._zone == "aside" and reading.subject in ("kind", "other", *OWN_SUBJECTS):
            return self._end_of_aside(reading)
        if reading.subject in (*OWN_SUBJECTS, "") and _is_a_hint(at):
            return _either_zone("hint-of-aside", reading, is_plainly_in_deck=not at.has_cards_above)
        return _either_zone("last-section", reading, is_plainly_in_deck=True) if at.index in self._last_own else None

    def _doubt_about_label(self, at: LineContext, reading: Reading) -> _Doubt | None:
        """`Sideboard: 3 Wizard` may head the lines that follow it closely, too. `SB:` is for its own line."""
        if at.index in self._last_own:
            return _Doubt("own-label", (reading, reading.with_items(is_aside=True)))
        if reading.subject != "aside" or len(reading.label) <= len("SB") or at.index + 1 == len(self._lines):
            return None
        following = self._lines[at.index + 1].reading
        if not following.items or following.subject:
            return None
        return _Doubt("aside-label", (reading._replace(zone="aside"), reading))

    def _doubt_about_gap(self, reading: Reading) -> _Doubt | None:
        """Other games put a sideboard after a gap. A player who heads the deck's sections would head that too."""
        if self._zone == "aside":
            return self._end_of_aside(reading)
        if self._has_headings or self._held != self._whole.game.usual_size:
            return None
        return _either_zone("last-block", reading, is_plainly_in_deck=True)

    def _end_of_aside(self, reading: Reading) -> _Doubt | None:
        """After cards outside the deck, another heading or a gap may lead back into it."""
        if not self._zone_has_cards:
            return None
        return _either_zone("end-of-aside", reading, is_plainly_in_deck=not self._deck_has_cards)

    def _new_speaker(self, at: LineContext, reading: Reading) -> _Doubt | None:
        """What somebody else says in a chat may be no part of the deck."""
        speaker = at.line.speaker or (_name_in_header(at) if is_a_chat_header(at) else "")
        if not speaker or speaker == self._speaker:
            return None
        self._speaker = speaker
        if not at.has_cards_above or not (at.has_cards_below or at.own_items):
            return None
        return _either_zone("second-speaker", reading, is_plainly_in_deck=speaker == self._first_speaker)


def _is_a_hint(at: LineContext) -> bool:
    """Whether the line's words may put the cards below aside. Above all the cards, a title or a sentence does not."""
    words = at.line.words
    if words.has_card:
        return False
    if at.has_cards_above:
        return hints_at_aside(words)
    return words.has(*ASIDE_TOPICS) or (says_aside(words) and not (words.is_sentence or words.has("deck", "title")))


def _name_in_header(at: LineContext) -> str:
    """The words before the time, with the line above if that is a name by itself."""
    words = at.line.words
    time = of_kind(words.tokens, "time")[0]
    name = "".join(token.text for token in words.spoken if token.start < time.start) or words.text
    above = at.whole.lines[at.index - 1]
    if at.index and "words" in above.forms and not at.follows_cards:
        name += above.words.text
    return name_key(name)


def _last_own_sections(whole: ListContext, lines: Lines) -> set[int | None]:
    """The heads of the last sections under the player's own words, unless the whole list is under such words."""
    if not any(line.reading.subject in (*OWN_SUBJECTS, "deck", "other") for line in lines):
        return set()
    sections = _sections(whole, lines)
    last = list(takewhile(lambda section: section.is_own, reversed(sections)))
    if last and len(last) == len(sections):
        if _are_just_headings(whole, lines, sections):
            return set()
        last.pop()
    # A label is for its own line, so it need not come last to set that line apart.
    labelled = [s for s in sections[1:] if s.is_own and s.head is not None and lines[s.head].reading.items]
    return {section.head for section in (*last, *labelled)}


def _are_just_headings(whole: ListContext, lines: Lines, sections: list[_Section]) -> bool:
    """Unless the first is really the title, or the labels are the names of two people in a chat."""
    readings = [lines[section.head or 0].reading for section in sections]
    styles = {reading.label for reading in readings if reading.kind == "heading"}
    labels = Counter(reading.label for reading in readings if reading.items)
    are_speakers = len(labels) > 1 and max(labels.values()) > 1
    is_first_whole = (
        len(sections) > 1 and not sections[0].cards_above and sections[1].cards_above == whole.game.usual_size
    )
    return readings[0].subject == "own" and len(styles) <= 1 and not is_first_whole and not are_speakers


def _sections(whole: ListContext, lines: Lines) -> list[_Section]:
    """Those that hold cards of the deck besides its leader."""
    sections: list[_Section] = []
    current = _Section(None, False, 0)
    zone: Zone = "deck"
    held, has_headings = 0, False
    for index, line in enumerate(lines):
        reading = line.reading
        may_be_another_deck = held >= SMALLEST_DECK and zone == "deck"
        zone = reading.zone or zone
        section = _Section(index, _is_own(reading, has_headings, may_be_another_deck), held)
        if reading.kind == "heading":
            is_divided_by_kinds = sections and current.is_own and current not in sections and reading.subject == "kind"
            if is_divided_by_kinds:
                return [*sections, current]
            current = section
        elif zone == "deck" and _has_ordinary_cards(whole, reading):
            if reading.label:
                sections.append(section)
            elif current not in sections[-1:]:
                sections.append(current)
        has_headings |= reading.subject in ("kind", *OWN_SUBJECTS)
        held += reading.copies if zone == "deck" else 0
    return sections


def _is_own(reading: Reading, has_headings: bool, may_be_another_deck: bool) -> bool:
    if reading.subject == "deck":
        return may_be_another_deck and reading.kind == "heading"
    # `Others` ends a list by kinds. After cards under no heading, it may be the cards that were left out.
    return reading.subject in OWN_SUBJECTS or (reading.subject == "other" and not has_headings)


def _has_ordinary_cards(whole: ListContext, reading: Reading) -> bool:
    in_deck = (item for item in reading.items if not item.is_aside and item.role != "named")
    return any(not whole.role.can_only_lead(item.reference.card) for item in in_deck)
