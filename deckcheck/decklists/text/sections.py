"""What a heading does to the cards below it: it gives a count, marks the leader, narrows a name, or sets them aside.

A gap or a new speaker starts a section too. Where it cannot be told whether a section is in the deck, the line that
starts it gets a reading for each.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from deckcheck.cards.card import Card, UnknownCard
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.names import name_key
from deckcheck.deck.references import Fit, described_reference
from deckcheck.decklists.reading import Item, Reading, ReadLine, Trait, Zone, has_traits
from deckcheck.decklists.text.card_lines import could_lead
from deckcheck.decklists.text.context import LineContext, ListContext
from deckcheck.decklists.text.headings import hints_at_leader, is_another_games_leader
from deckcheck.decklists.text.non_card_lines import is_a_chat_header
from deckcheck.decklists.text.tokens import of_kind
from deckcheck.decklists.text.unexplained import ASIDE_TOPICS

Lines = list[ReadLine]
_GAPS = ("blank", "separator", "total")


def give_counts(whole: ListContext, lines: Lines) -> None:
    """A line that is a count gives it to its cards."""
    for count_index, indexes in whole.neighbours.counted.items():
        count = lines[count_index].reading
        if count.kind == "count" and count.stated:
            with_count = partial(Reading.with_items, copies=count.stated.cards, count_style="elsewhere")
            for index in indexes:
                _change(lines, index, "count-line", with_count)


def settle_marks(lines: Lines) -> None:
    """A star before most lines marks none of them. `(Lord)` is only a class, in a list that says such things."""
    items = [item for line in lines for item in line.reading.items]
    if not any(item.mark_at for item in items):
        return
    are_bullets = sum(item.role == "starred" for item in items) > max(2, len(items) / 2)
    are_classes = any(item.role for item in items) or sum(not item.is_bare for item in items) > 1
    for index, line in enumerate(lines):
        if are_bullets and any(item.role == "starred" for item in line.reading.items):
            _change(lines, index, "stars-as-bullets", lambda reading: reading.with_items(role=""))
        elif are_classes and any(item.mark_at and not item.role for item in line.reading.items):
            unmarked = [reading for reading in line.readings if all(item.role != "marked" for item in reading.items)]
            lines[index] = line.decided("class-not-mark", *unmarked)


def mark_leaders(whole: ListContext, lines: Lines) -> None:
    """By a heading above the leader, or by a statement of which it is."""
    for index, line in enumerate(lines):
        if line.reading.kind not in ("heading", "title", "statement"):
            continue
        at = LineContext(whole, index, whole.lines[index])
        if line.reading.kind == "statement":
            _mark_stated(lines, index, at.stated_leader)
        elif section := _cards_below(lines, index):
            _mark_below(at, lines, section)


def _mark_stated(lines: Lines, statement: int, card: Card | None) -> None:
    """Marks the card where it first stands."""

    def marked(item: Item) -> Item:
        return item._replace(role="marked") if item.reference.card is card and not item.role else item

    for index, line in enumerate(lines):
        if card and any(item.reference.card is card for item in line.reading.items):
            _change(lines, index, "names-the-leader", lambda way: way._replace(items=tuple(map(marked, way.items))))
            _change(lines, statement, lines[statement].rule, partial(Reading._replace, mentions=(card,)))
            return


def _mark_below(at: LineContext, lines: Lines, section: list[int]) -> None:
    whole, heading, words = at.whole, lines[at.index].reading, at.line.words
    first = lines[section[0]]
    card = first.reading.items[0].reference.card
    if len(first.reading.items) > 1 or len(lines[at.index].readings) > 1 or not whole.game.leader:
        return
    if not whole.role.needs_mark and card.is_known and not whole.role.can_only_lead(card):
        return
    is_alone = len(section) == 1 and first.reading.copies == 1
    if heading.subject == "leader":
        _mark_section(whole.catalog, lines, section)
    elif is_alone and is_another_games_leader(words) and could_lead(whole.catalog, card):
        lines[at.index] = lines[at.index].decided(
            "leader-heading", Reading("heading", words.text, zone="deck", subject="leader")
        )
        _mark_section(whole.catalog, lines, section)
    elif heading.subject in ("own", "") and whole.role.needs_mark and not _has_a_marked_card(lines):
        # Any words above one card alone may be a word for the leader. That matters if the card cannot lead.
        could_be_its_word = is_alone and not words.is_long and (words.has("word") or not words.has("deck", "title"))
        if hints_at_leader(words) or (could_be_its_word and not could_lead(whole.catalog, card)):
            lines[section[0]] = first.decided("leader-heading", *first.readings, _leading(first.reading))


def _has_a_marked_card(lines: Lines) -> bool:
    return any(item.role for line in lines for item in line.reading.items)


def _mark_section(catalog: Catalog, lines: Lines, section: list[int]) -> None:
    """The first card leads. If more of its unit follow with their counts, the one that can lead does."""
    items = [lines[index].reading.items[0] for index in section]
    of_its_unit = len(list(takewhile(lambda item: _is_same_unit(catalog, items[0], item), items)))
    if of_its_unit > 1 and items[0].count_style:
        if not any(item.role for item in items):
            for index in section[:of_its_unit]:
                _change(lines, index, "leader-heading", lambda reading: reading.with_items(role="starred"))
    elif items[0].copies == 1 or len(section) == 1:
        _change(lines, section[0], "leader-heading", _leading)


def narrow_descriptions(catalog: Catalog, lines: Lines) -> None:
    """A unit under `Cost 3` is one of its cards of that cost, and `Melee` under `Upgrades` is the upgrade."""
    traits: tuple[Trait, ...] = ()
    for index, line in enumerate(lines):
        reading = line.reading
        if reading.items:
            if wanted := reading.traits or traits:
                readings = tuple(_narrowed(catalog, each, wanted) for each in line.readings)
                if readings != line.readings:
                    lines[index] = line.decided("description-under-heading", *readings)
        elif reading.kind == "blank":
            traits = () if lines[index - 1].reading.items else traits
        elif reading.kind not in ("comment", "count", "repeat"):
            traits = reading.traits if len(line.readings) == 1 else ()


def _change(lines: Lines, index: int, rule: str, change: Callable[[Reading], Reading]) -> None:
    lines[index] = lines[index].decided(rule, *map(change, lines[index].readings))


def _cards_below(lines: Lines, heading: int) -> list[int]:
    """The indexes of the lines with cards, from the first line below that says anything."""
    later = range(heading + 1, len(lines))
    said = (index for index in later if lines[index].reading.kind not in ("blank", "separator", "comment", "count"))
    return list(takewhile(lambda index: lines[index].reading.items, range(next(said, len(lines)), len(lines))))


def _leading(reading: Reading) -> Reading:
    return reading.with_items(role="named" if reading.copies == 1 else "marked")


def _is_same_unit(catalog: Catalog, first: Item, second: Item) -> bool:
    field = catalog.game.unit_field
    if not field:
        return False
    return not set(first.reference.card.values(field) or ()).isdisjoint(second.reference.card.values(field) or ())


def _narrowed(catalog: Catalog, reading: Reading, traits: tuple[Trait, ...]) -> Reading:
    def narrowed(item: Item) -> Item:
        fitting = [card for card in _could_stand_for(catalog, item, traits) if has_traits(card, traits)]
        return item._replace(reference=described_reference(catalog, item.reference.text, fitting)) if fitting else item

    return reading._replace(items=tuple(map(narrowed, reading.items)))


def _could_stand_for(catalog: Catalog, item: Item, traits: tuple[Trait, ...]) -> list[Card]:
    card = item.reference.card
    if isinstance(card, UnknownCard):
        return list(card.candidates) if item.reference.fit == Fit.NONE else []
    if has_traits(card, traits):
        return []
    return list(filter(None, (catalog.named(f"{card.name} ({value})") for _, value in traits)))


class _Doubt(NamedTuple):
    """Why a line has two readings, and those, the plainer first."""

    rule: str
    readings: tuple[Reading, Reading]


def _either_zone(rule: str, reading: Reading, *, is_plainly_in_deck: bool) -> _Doubt:
    inside, outside = reading._replace(zone="deck"), reading._replace(zone="aside")
    return _Doubt(rule, (inside, outside) if is_plainly_in_deck else (outside, inside))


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

    def through_the_list(self) -> None:
        for index, line in enumerate(self._lines):
            at = LineContext(self._whole, index, self._whole.lines[index])
            if doubt := self._new_speaker(at, line.reading) or self._doubt_about(at, line.reading):
                self._lines[index] = line.decided(doubt.rule, *doubt.readings, *line.readings[1:])
            elif line.reading.subject == "own" and self._zone == "aside" and line.reading.zone:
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
        if self._zone == "aside" and reading.subject in ("kind", "other", "own"):
            return self._end_of_aside(reading)
        is_about_aside = (
            reading.subject in ("own", "") and at.line.words.has(*ASIDE_TOPICS) and not at.line.words.has_card
        )
        return (
            _either_zone("hint-of-aside", reading, is_plainly_in_deck=not at.has_cards_above)
            if is_about_aside
            else None
        )

    def _doubt_about_label(self, at: LineContext, reading: Reading) -> _Doubt | None:
        """`Sideboard: 3 Wizard` may head the lines that follow it closely, too. `SB:` is for its own line."""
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


def _name_in_header(at: LineContext) -> str:
    """The words before the time, with the line above if that is a name by itself."""
    words = at.line.words
    time = of_kind(words.tokens, "time")[0]
    name = "".join(token.text for token in words.spoken if token.start < time.start) or words.text
    above = at.whole.lines[at.index - 1]
    if at.index and "words" in above.forms and not at.follows_cards:
        name += above.words.text
    return name_key(name)


def _has_ordinary_cards(whole: ListContext, reading: Reading) -> bool:
    in_deck = (item for item in reading.items if not item.is_aside and item.role != "named")
    return any(not whole.role.can_only_lead(item.reference.card) for item in in_deck)
