"""The rules of `choice` that make cards of a line, or leave it unread."""

from __future__ import annotations

from collections.abc import Sequence

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.lookup.likeness import is_one_card_misspelt
from deckcheck.cards.names import is_japanese
from deckcheck.deck.leader_role import leader_role
from deckcheck.deck.references import unknown_reference
from deckcheck.decklists.reading import Item, Reading, Zone
from deckcheck.decklists.text.card_lines import as_leader
from deckcheck.decklists.text.lines import Line
from deckcheck.decklists.text.readings import WrittenLine
from deckcheck.decklists.text.spans import TokenKind, of_kind
from deckcheck.decklists.text.surroundings import LineContext, names_a_card

_FEWEST_UNCOUNTED = 5
_MOST_USUAL_COPIES = 4


def _could_lead(catalog: Catalog, card: Card) -> bool:
    role = leader_role(catalog)
    return not catalog.game.leader or not role.needs_mark or role.candidates.matches(card) is not False


def lone_labelled_card(line: WrittenLine, spot: LineContext) -> Sequence[Reading]:
    """`Chef: Lissa`. Words of the player's own before one card may make it the leader, or only speak of it."""
    reading, label, catalog = line.cards[0] if line.cards else None, line.label, spot.listed.catalog
    if not reading or not label or reading.subject not in ("own", "mixed", "deck") or len(reading.items) > 1:
        return ()
    [item] = reading.items
    card, game = item.reference.card, catalog.game
    if item.role or item.copies != 1 or (item.count_style and not label.may_be_leader):
        return ()
    plain = reading._replace(subject="")
    if label.leftover.means("other_leader") and len(label.leftover.words) == 1:
        # Another game's word for its leader, which may also be a class of card here.
        return [as_leader(reading)] if _could_lead(catalog, card) else [plain, as_leader(reading)]
    if not card.is_known and not label.may_be_leader:
        return ()
    if leader_role(catalog).can_only_lead(card) and spot.listed.lines_with[card] == 1 and not label.may_be_aside:
        return [plain]
    can_be_marked = game.leader and leader_role(catalog).needs_mark
    leading = [as_leader(reading)] if can_be_marked else []
    others = [plain, Reading("frame", line.text)]
    return _with_near_matches([*leading, *others] if label.may_be_leader else [*others, *leading], spot)


def figure_not_count(line: Line, spot: LineContext) -> Sequence[Reading]:
    """`Pandemonium (2)` gives the card's moons, if every number so written is its card's moons."""
    items = line.items
    if len(line.cards) != 1 or len(items) != 1 or not items[0].reference.card.is_known or items[0].copies == 1:
        return ()
    is_sure = spot.listed.numbers_are_figures.get(items[0].count_style)
    if is_sure is None or (isinstance(line, WrittenLine) and of_kind(line.spans, TokenKind.NUMBER)[0].form != "bare"):
        return ()
    one = line.cards[0].with_items(copies=1, count_style="", count_at=None)
    return [one] if is_sure else [line.cards[0], one]


def odd_count(line: WrittenLine, spot: LineContext) -> Sequence[Reading]:
    """A bare number after a name, where no other card has one, may say which: `King 3`, `Melee 12`."""
    listed = spot.listed
    if len(line.cards) != 1 or len(line.items) != 1 or listed.habits["after, bare"] > 1:
        return ()
    [item], [reading] = line.items, line.cards
    card = item.reference.card
    if (
        item.count_style != "after, bare"
        or item.copies < 2
        or not card.is_known
        or of_kind(line.spans, TokenKind.CELL, TokenKind.DASH)
    ):
        return ()
    if listed.catalog.named(f"{card.name} 1"):
        return [reading, reading.with_items(reference=unknown_reference(f"{card.name} {item.copies}"), copies=1)]
    is_alone = leader_role(listed.catalog).can_only_lead(card) or listed.habits[""] >= _FEWEST_UNCOUNTED
    return [reading, reading.with_items(copies=1)] if is_alone else ()


def minus_sign(line: WrittenLine, spot: LineContext) -> Sequence[Reading]:
    """Where few lines have a dash, `- 2 Soldier` below other Soldiers may take two away."""
    listed = spot.listed
    if not line.raw.lstrip().startswith("-") or 3 * listed.bullets["-"] > len(listed.card_places):
        return ()
    is_held_again = any(
        item.count_style == "before" and listed.lines_with[item.reference.card] > 1 for item in line.items
    )
    return [Reading("unread", line.text)] if is_held_again else ()


def named_cards(line: WrittenLine, spot: LineContext) -> Sequence[Reading]:
    """Some card of the line is named, by a name, a code or a description, or stands after a label for cards."""
    if not line.cards:
        return ()
    reading = line.cards[0]
    is_labelled = reading.subject == "leader" or (reading.subject == "aside" and not line.leftover.means("negation"))
    if reading.fault or is_labelled or any(map(names_a_card, reading.items)):
        return _with_near_matches(line.cards, spot)
    return ()


def card_not_installed(line: WrittenLine, spot: LineContext) -> Sequence[Reading]:
    """Without its list, `Effie, Army of One` is like no card, and holds words of lists. Only its shape tells."""
    listed, leftover = spot.listed, line.leftover
    if line.style or not leftover.unknown_words or listed.catalog.could_know(line.text):
        return ()
    if leftover.words[0].means("greeting", "sign_off"):
        return ()
    has_a_title = listed.game.unit_field and leftover.is_like_unit_and_title
    lacks_its_title = listed.game.unit_field and not has_a_title and not is_japanese(leftover.text)
    stated = line.heading.stated
    if leftover.numbers and (lacks_its_title or not stated or stated.cards > _MOST_USUAL_COPIES):
        return ()
    is_needless = spot.is_whole and spot.is_outside
    if not (has_a_title or (leftover.is_like_a_name and not is_needless)):
        return ()
    return unknown_card(line, spot) or unread(line, spot)


def misspelt_setting(line: WrittenLine, spot: LineContext) -> Sequence[Reading]:
    """A line that may name the format bears on the verdict as much as a card does."""
    label, leftover = line.label, line.leftover
    named = [span for span in leftover.words if span.text.lower() in spot.listed.game.formats]
    is_about_it = named and not leftover.is_long and (named == leftover.words or leftover.may_mean("format"))
    if is_about_it or (label and label.leftover.may_mean("format")):
        return [Reading("unread", line.text, subject="format")]
    return ()


def unknown_card(line: WrittenLine, spot: LineContext) -> Sequence[Reading]:
    """Words with a count, or close to a card's name, or among cards that have no counts."""
    items = line.items
    if not items or line.leftover.means("greeting", "sign_off"):
        return ()
    is_counted = any(item.count_style or item.role for item in items)
    looks_like_a_name = not line.leftover.is_sentence and not line.leftover.has_card and len(line.text) <= 80
    if not (is_counted or looks_like_a_name or line.leftover.is_misspelt_name):
        return ()
    readings = _with_near_matches(line.cards, spot)
    first = readings[0].items[0]
    if first.is_certain and not (spot.is_in_another_habit(first) and not line.leftover.is_misspelt_name):
        return readings
    return [readings[0].with_items(is_certain=False)._replace(zone=_zone_after(line, spot))]


def unread(line: WrittenLine, spot: LineContext) -> Sequence[Reading]:
    return [Reading("unread", line.text, zone=_zone_after(line, spot))]


def _zone_after(line: WrittenLine, spot: LineContext) -> Zone | None:
    """A line that is not understood may be a heading, and then nothing is sure of the cards below it."""
    is_set_off = line.style or spot.follows_blank or spot.listed.has_counts
    opens_a_strike = any(sign in line.text.lower() for sign in ("~~", "<s>", "<del>", "[s]"))
    is_a_card = line.leftover.has_card and line.leftover.has_number and not line.style
    may_head = line.heading.may_be_aside or opens_a_strike or (is_set_off and not is_a_card and spot.cards_before)
    return "unsure" if spot.cards_after and may_head else None


def _with_near_matches(readings: Sequence[Reading], spot: LineContext) -> list[Reading]:
    """Words that are one card's name but for a slip are one card, whatever else they seem to hold."""

    def settled(item: Item) -> Item:
        if item.is_certain:
            return item
        return item._replace(is_certain=is_one_card_misspelt(spot.listed.catalog, item.reference.text))

    return [reading._replace(items=tuple(map(settled, reading.items))) for reading in readings]
