"""The rules of `sections` that ask where the deck ends, and the cards outside it begin."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from deckcheck.cards.catalog import Catalog
from deckcheck.deck.leader_role import leader_role
from deckcheck.decklists.reading import Reading, ReadLine, Zone

Lines = list[ReadLine]
LAST_BLOCK = "last-block"
_OWN = ("own", "mixed")
_GAPS = ("blank", "separator", "total")
# Fewer cards above a heading such as `Deck` are a leader or a slip. More may be another deck.
_FEWEST_OF_A_DECK = 10


class _Section(NamedTuple):
    """`place` is that of its heading, or of its one line if that has a label; None for cards under neither."""

    place: int | None
    is_own: bool
    cards_before: int


def aside_label(catalog: Catalog, lines: Lines) -> None:
    """`Sideboard: 3 Wizard` may head the lines that follow it closely, too. `SB:` is for its own line."""
    for place, line in enumerate(lines[:-1]):
        reading, following = line.reading, lines[place + 1].reading
        runs_on = following.items and not following.subject and len(reading.label) > len("SB")
        if reading.kind == "cards" and reading.subject == "aside" and runs_on:
            lines[place] = line.decided("aside-label", reading._replace(zone="aside"), reading)


def end_of_aside(catalog: Catalog, lines: Lines) -> None:
    """After cards outside the deck, another heading or a gap may lead back into it."""
    zone: Zone = "deck"
    zone_has_cards = deck_has_cards = False
    for place, line in enumerate(lines):
        reading = line.reading
        is_a_heading = reading.kind == "heading" and reading.subject in ("kind", "other", *_OWN)
        if zone == "aside" and len(line.readings) == 1:
            if zone_has_cards and (
                is_a_heading or (reading.items and not reading.subject and _follows_a_gap(lines, place))
            ):
                ways = [reading._replace(zone="aside"), reading._replace(zone="deck")]
                lines[place] = line.decided("end-of-aside", *(ways if deck_has_cards else reversed(ways)))
            elif is_a_heading:
                lines[place] = line.decided(line.rule, reading._replace(zone=None))
        if (new_zone := lines[place].reading.zone) and (new_zone != zone or reading.subject == "aside"):
            zone, zone_has_cards = new_zone, False
        zone_has_cards |= bool(reading.items)
        deck_has_cards |= zone == "deck" and _has_ordinary_cards(catalog, reading)


def last_section(catalog: Catalog, lines: Lines) -> None:
    """Last sections under the player's own words may be outside the deck, unless the whole list is under such words."""
    sections = list(_sections(catalog, lines))
    last = list(takewhile(lambda section: section.is_own, reversed(sections)))[::-1]
    if last and len(last) == len(sections):
        if _are_just_headings(catalog, lines, sections):
            return
        last = last[1:]
    # A label is for its own line, so it need not come last to set that line apart.
    labelled = [own for own in sections[1:] if own.is_own and own.place is not None and lines[own.place].reading.items]
    for place in {section.place for section in (*last, *labelled)}:
        if place is not None and len(lines[place].readings) < 3:
            _may_be_aside(lines, place, "last-section")


def last_block(catalog: Catalog, lines: Lines) -> None:
    """Other games put a sideboard after a gap, with no heading. So may a list that is complete above its only gap."""
    with_cards = [place for place, line in enumerate(lines) if _has_ordinary_cards(catalog, line.reading)]
    gaps = [
        later
        for earlier, later in pairwise(with_cards)
        if later > earlier + 1 and all(line.reading.kind in _GAPS for line in lines[earlier + 1 : later])
    ]
    # A player who heads the deck's sections would head a sideboard too.
    is_headed = gaps and any(
        line.reading.kind == "heading" and (place > with_cards[0] or line.reading.subject not in ("deck", "leader"))
        for place, line in enumerate(lines[: gaps[0]])
    )
    if len(gaps) == 1 and not is_headed and not lines[gaps[0]].reading.subject:
        held = sum(line.reading.copies for line in lines[: gaps[0]])
        if held == catalog.game.usual_size and len(lines[gaps[0]].readings) == 1:
            reading = lines[gaps[0]].reading
            lines[gaps[0]] = lines[gaps[0]].decided(
                LAST_BLOCK, reading._replace(zone="deck"), reading._replace(zone="aside")
            )


def _may_be_aside(lines: Lines, place: int, rule: str) -> None:
    line, reading = lines[place], lines[place].reading
    if all(own.zone != "aside" for own in line.readings):
        aside = reading.with_items(is_aside=True) if reading.items else reading._replace(zone="aside")
        lines[place] = line.decided(rule, *dict.fromkeys((*line.readings, aside)))


def _are_just_headings(catalog: Catalog, lines: Lines, sections: list[_Section]) -> bool:
    """Unless the first is really the title: in other words or another style than the rest, or above a whole deck."""
    readings = [lines[section.place or 0].reading for section in sections]
    styles = {reading.label for reading in readings if reading.kind == "heading"}
    has_leader_above = sections[0].cards_before > 0
    heads_a_deck = not has_leader_above and len(sections) > 1 and sections[1].cards_before == catalog.game.usual_size
    return readings[0].subject == "own" and len(styles) <= 1 and not heads_a_deck


def _sections(catalog: Catalog, lines: Lines) -> Iterator[_Section]:
    """Those that hold cards of the deck besides its leader."""
    current, is_told = _Section(None, False, 0), False
    zone: Zone = "deck"
    held, has_headings, has_cards = 0, False, False
    for place, line in enumerate(lines):
        reading = line.reading
        was_aside, zone = zone == "aside", reading.zone or zone
        is_own = _is_own(line, has_headings, may_be_another_deck=held >= _FEWEST_OF_A_DECK and not was_aside)
        if reading.kind == "heading":
            # An own heading stays in force over the kinds of card that it is divided into.
            if has_cards and current.is_own and not is_told and reading.subject == "kind":
                yield current
                return
            current, is_told = _Section(place, is_own, held), False
        elif zone != "aside" and _has_ordinary_cards(catalog, reading):
            if reading.label or not is_told:
                yield _Section(place, is_own, held) if reading.label else current
            has_cards, is_told = True, not reading.label
        has_headings |= reading.subject in ("kind", *_OWN)
        held += reading.copies * (zone != "aside")


def _is_own(line: ReadLine, has_headings: bool, may_be_another_deck: bool) -> bool:
    subject = line.reading.subject
    if subject == "deck":
        return may_be_another_deck and line.reading.kind == "heading"
    # `Others` ends a list by kinds. After cards under no heading, it may be the cards that were left out.
    return subject in _OWN or (subject == "other" and not has_headings)


def _follows_a_gap(lines: Lines, place: int) -> bool:
    """In a list with a blank line after every line, a gap means nothing."""
    kinds = [line.reading.kind for line in lines[max(place - 3, 0) : place]]
    return kinds[-1:] in (["blank"], ["separator"]) and kinds[::2] != ["blank", "blank"]


def _has_ordinary_cards(catalog: Catalog, reading: Reading) -> bool:
    ordinary = (item for item in reading.items if not item.is_aside and item.role != "named")
    return any(not leader_role(catalog).can_only_lead(item.reference.card) for item in ordinary)
