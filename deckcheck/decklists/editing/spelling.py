"""A card that is to be added, and how to write its line so that it has one reading only."""

from __future__ import annotations

from typing import NamedTuple

from deckcheck.cards.game import Game
from deckcheck.deck.references import Reference
from deckcheck.decklists.filetypes.text import ASIDE_HEADING
from deckcheck.decklists.reading import Item, Reading, ReadLine, Zone

INSIDE, OUTSIDE = "(in deck)", "(not in deck)"
_ZONE_HEADINGS: dict[Zone | None, list[str]] = {"aside": [ASIDE_HEADING], "deck": ["In deck:"], None: []}


class Addition(NamedTuple):
    """`held` is where the deck has that printing already."""

    reference: Reference
    copies: int
    held: tuple[ReadLine, Item] | None


def can_be_written(reading: Reading) -> bool:
    """Whether it is known which words the reading holds, and how many of each."""
    return reading.kind != "unread" and all(item.is_certain for item in reading.items)


def unambiguous_lines(game: Game, line: ReadLine, reading: Reading) -> list[str]:
    """The lines that say this one of a line's readings, and no other."""
    raw = " ".join(line.raw.split())
    zone_heading = _ZONE_HEADINGS[reading.zone]
    if reading.kind == "cards":
        return zone_heading + _unambiguous_cards(game, line, reading)
    if reading.kind in ("blank", "separator", "total"):
        return [raw, *zone_heading]
    if reading.kind == "title" and reading.zone != "aside":
        return [f"# Name: {reading.text}"]
    if reading.kind != "heading":
        return [as_comment(raw), *zone_heading]
    if reading.subject == "leader":
        return [f"{game.leader_word}:"]
    if not reading.zone or any(other.items for other in line.readings) or not all(map(can_be_written, line.readings)):
        return [as_comment(raw)]
    return [f"{reading.text} {OUTSIDE if reading.zone == 'aside' else INSIDE}:"]


def _unambiguous_cards(game: Game, line: ReadLine, reading: Reading) -> list[str]:
    differs_only_in_zone = all(other.items == reading.items for other in line.readings) and not reading.label
    if differs_only_in_zone:
        return [line.raw]
    words = [reading.comment, *(item.remark for item in reading.items if item.remark in line.remarks)]
    comments = [] if line.raw.lstrip().startswith("#") else [as_comment(text) for text in words if text]
    return comments + card_lines(game, reading)


def card_lines(game: Game, reading: Reading) -> list[str]:
    """One line under the reading's label, if it has one of the player's; else a line a card."""
    has_players_label = reading.label and reading.subject in ("own", "other", "kind")
    if reading.items and has_players_label and not any(item.role for item in reading.items):
        return [_labelled_line(game, reading)]
    if reading.zone == "aside":
        reading = reading.with_items(is_aside=False)
    return [_written(game, item) for item in reading.items]


def _labelled_line(game: Game, reading: Reading) -> str:
    label = reading.label
    if reading.subject != "kind":
        label += f" {OUTSIDE if reading.items[0].is_aside else INSIDE}"
    return f"{label}: " + "; ".join(_written(game, item) for item in reading.with_items(is_aside=False).items)


def as_comment(text: str) -> str:
    """The text as a comment, in brackets so that it is not taken for a heading."""
    return f"# ({text.lstrip('#/ ')})"


def _written(game: Game, item: Item) -> str:
    if item.role == "named" and not item.is_aside:
        return f"{game.leader_word}: {item.reference.spelling}"
    parts = [str(item.copies), item.reference.spelling]
    if item.role:
        parts.append("★" if item.role == "starred" else f"({game.leader_word})")
    if item.is_aside:
        parts.append(OUTSIDE)
    return " ".join(parts)
