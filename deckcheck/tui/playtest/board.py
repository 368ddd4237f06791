"""The table: both sides' lines, bonds and orbs, and the player's hand."""

from __future__ import annotations

from collections import Counter
from functools import partial

from rich.text import Text

from deckcheck.games.cipher.board import Field
from deckcheck.games.cipher.cards import Face, PlayCard
from deckcheck.games.cipher.derived import attack_of, range_of
from deckcheck.games.cipher.match import YOU
from deckcheck.games.cipher.skills.library import NOT_PLAYED
from deckcheck.tui.playtest.controls import HAND, OWN_BACK, Controls, Cursor
from deckcheck.tui.playtest.frame import Chip, Row, flowed, pages_of
from deckcheck.tui.playtest.wording import costs_of, range_in_words
from deckcheck.tui.text import text

_LABELS = ("back", "front", "front", "back", "hand")
_LABEL_WIDTH, _MARK_WIDTH = 6, 4
_STYLES = {
    "Red": "red", "Blue": "dodger_blue1", "Green": "green", "Purple": "medium_purple1", "Yellow": "yellow",
    "Brown": "orange3", "Black": "grey62", "White": "bright_white",
}  # fmt: skip


def board_rows(controls: Controls, width: int, most_rows: int) -> list[Row]:
    """A line of units that needs more rows than can be spared shows the part with the cursor."""
    chips = [
        [_chip(controls, Cursor(row, column), chosen) for column, chosen in enumerate(choosable)]
        for row, choosable in enumerate(controls.rows)
    ]
    wanted = [flowed(row, width - _LABEL_WIDTH - _MARK_WIDTH) for row in chips]
    heights = [len(rows) for rows in wanted]
    while sum(heights) + 2 > most_rows and max(heights) > 1:
        heights[heights.index(max(heights))] -= 1
    rows = [_summary(controls, controls.match.foe)]
    for index, (all_rows, height) in enumerate(zip(wanted, heights, strict=True)):
        rows += _window(controls, index, all_rows, height)
        if index == OWN_BACK:
            rows.append(_summary(controls, controls.match.own))
    return rows


def _window(controls: Controls, index: int, all_rows: list[Row], height: int) -> list[Row]:
    column = controls.cursor.column if controls.cursor.row == index else 0
    first = 0
    for page in pages_of(all_rows, height):
        count = sum(map(len, page))
        if column < first + count:
            break
        first += count
    rows = [[Chip(text((_LABELS[index] if row is page[0] else "").ljust(_LABEL_WIDTH), "dim")), *row] for row in page]
    if unseen := sum(map(len, all_rows)) - count:
        following = Cursor(index, (first + count) % (unseen + count))
        rows[-1].append(Chip(text(f" +{unseen}", "bold yellow"), partial(controls.point_at, following)))
    return rows


def _chip(controls: Controls, cursor: Cursor, chosen: PlayCard) -> Chip:
    card, board = chosen.face, controls.match.table.board
    name = controls.words.short_name(card) + ("*" if NOT_PLAYED in card.script else "")
    if board.is_in_play(chosen):
        words = f"{'MC ' if board.is_main(chosen) else ''}{name} {_unit_figures(controls, chosen)}"
    else:
        words = f"{name} {costs_of(card)}{_color_if_it_matters(controls, card)}"
    styles = [_STYLES.get(min(card.colors, default=""), "")]
    if controls.has_an_action(chosen):
        styles.append("bold")
    elif cursor.row == HAND or chosen in board.tapped:
        styles.append("dim")
    # Brackets too, for a terminal that shows no styles.
    label = (
        text(f"[{words}]", " ".join([*styles, "reverse"]))
        if cursor == controls.cursor
        else text(f" {words} ", " ".join(styles))
    )
    return Chip(label, partial(controls.point_at, cursor))


def _unit_figures(controls: Controls, unit: PlayCard) -> str:
    board = controls.match.table.board
    reach = "" if board.fields[unit.owner].is_dummy else f" r{range_in_words(range_of(board, unit))}"
    return f"{attack_of(board, unit)}{reach}{' (T)' if unit in board.tapped else ''}"


def _color_if_it_matters(controls: Controls, card: Face) -> str:
    """The first letters of its colours, in a deck of more than one."""
    if len({each.face.colors for each in controls.match.cards if each.owner == YOU}) == 1:
        return ""
    return "".join(f" {color[:3]}" for color in sorted(card.colors))


def _summary(controls: Controls, side: Field) -> Row:
    is_own = side is controls.match.own
    label = Chip(text(("You" if is_own else "Foe").ljust(_LABEL_WIDTH + 1), "bold cyan"))
    if controls.match.table.board.phase == "set-up":
        return [label]
    parts = [text(f"orbs {side.orb_count}", "bold")]
    if not is_own:
        parts.append(text(f"hand {side.counts['hand']}"))
    if not side.is_dummy:
        parts += [text(f"pile {side.counts['pile']}"), text(f"retreat {len(side.retreat)}"), _bonds(side)]
    return [label, Chip(Text("  ").join(parts))]


def _bonds(side: Field) -> Text:
    colors = Counter("/".join(sorted(card.face.colors)) or "no colour" for card in side.bonds)
    parts = [text(f"{count} {color}", _STYLES.get(color, "")) for color, count in colors.most_common()]
    if side.flipped:
        parts.append(text(f"{len(side.flipped)} flipped"))
    return text("bonds ") + (Text(", ").join(parts) or text("0"))
