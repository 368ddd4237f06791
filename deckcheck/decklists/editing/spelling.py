"""How to write a line of a text list so that it has one reading only."""

from __future__ import annotations

from deckcheck.cards.game import Game
from deckcheck.decklists.filetypes.text import ASIDE_HEADING
from deckcheck.decklists.reading import Item, Reading, ReadLine

INSIDE, OUTSIDE, DECK_HEADING = "(in deck)", "(not in deck)", "Deck:"


def unambiguous_lines(game: Game, line: ReadLine, reading: Reading) -> list[str]:
    """The lines that say this one of a line's readings, and no other."""
    raw = " ".join(line.raw.split())
    zone_heading = {"aside": [ASIDE_HEADING], "deck": [DECK_HEADING]}.get(reading.zone or "", [])
    if reading.kind == "cards":
        is_about_the_zone = all(own.items == reading.items for own in line.readings) and not reading.label
        comments = [f"# ({reading.comment})"] if reading.comment and not raw.startswith("#") else []
        return zone_heading + ([line.raw] if is_about_the_zone else comments + card_lines(game, reading))
    if reading.kind == "title":
        return [f"# Name: {reading.text}"]
    if reading.kind != "heading":
        return [as_comment(raw), *zone_heading]
    if reading.subject == "leader":
        return [f"{game.leader_word}:"]
    if not reading.zone or any(own.items for own in line.readings):
        return [as_comment(raw)]
    return [f"{reading.text} {OUTSIDE if reading.zone == 'aside' else INSIDE}:"]


def card_lines(game: Game, reading: Reading) -> list[str]:
    """One line under the reading's label, if it has one of the player's; else a line a card."""
    items = reading.items
    if (
        items
        and reading.label
        and reading.subject in ("own", "mixed", "other", "kind")
        and not any(i.role for i in items)
    ):
        where = "" if reading.subject == "kind" else f" {OUTSIDE if items[0].is_aside else INSIDE}"
        return [
            f"{reading.label}{where}: " + "; ".join(_written(game, item._replace(is_aside=False)) for item in items)
        ]
    return [_written(game, item._replace(is_aside=item.is_aside and reading.zone != "aside")) for item in items]


def as_comment(text: str) -> str:
    """Brackets keep a comment from being taken for a heading."""
    return f"# ({text.lstrip('#/ ')})"


def _written(game: Game, item: Item) -> str:
    if item.role == "named" and not item.is_aside:
        return f"{game.leader_word}: {item.reference.spelling}"
    mark = " ★" if item.role == "starred" else f" ({game.leader_word})" if item.role else ""
    return f"{item.copies} {item.reference.spelling}{mark}" + f" {OUTSIDE}" * item.is_aside
