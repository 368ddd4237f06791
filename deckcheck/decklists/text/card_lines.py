"""The readings of one parse of a line as cards: its entries together, under its label if it has one."""

from __future__ import annotations

from itertools import islice, product

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.deck.leader import leader_role
from deckcheck.decklists.reading import Item, Reading
from deckcheck.decklists.text.entries import BadCountError, items_of
from deckcheck.decklists.text.headings import (
    heading_from,
    hints_at_leader,
    is_another_games_leader,
)
from deckcheck.decklists.text.parser import Parse, Part
from deckcheck.decklists.text.tokenizing import TokenLine, parts_within
from deckcheck.decklists.text.tokens import NUMBERS, of_kind
from deckcheck.decklists.text.unexplained import Words

_ENTRY_RULES = ("entry", "figure_entry", "remarked", "sole", "counted_first", "counted_last", "uncounted")
_MOST_READINGS = 4
_MOST_WORDS_OF_A_NAME = 10


def card_readings(line: TokenLine, parse: Parse) -> list[Reading]:
    """The plainest first. None, if some entry cannot be read."""
    try:
        readings = [Reading("cards", items=items) for items in _ways_to_take_entries(line, parse)]
    except BadCountError as error:
        return [Reading("cards", fault=str(error))]
    for number in of_kind(line.tokens_of(parse, "sum"), *NUMBERS):
        readings = [reading._replace(stated=line.stated_by(number)) for reading in readings]
    label = next((part for part in parse if part.rule == "label"), None)
    if label:
        return [labelled for reading in readings for labelled in _under_label(line, parse, label, reading)]
    if readings and _is_in_brackets(line.text):
        readings.append(readings[0].with_items(is_aside=True))
    return readings


def as_leader(reading: Reading) -> Reading:
    """One copy after a leader's label is the leader, on top of the other cards. Of several copies, one leads."""

    def leading(item: Item) -> Item:
        is_one_name = not item.count_style and len(item.reference.text.split()) <= _MOST_WORDS_OF_A_NAME
        return item._replace(role="named" if item.copies == 1 else "marked", is_certain=item.is_certain or is_one_name)

    first, *others = reading.items
    # `MC: Marth, 4 Cain, 4 Abel` is a whole list on one line.
    if not any(item.count_style for item in others):
        others = [leading(item) for item in others]
    first = leading(first) if first.is_certain or not others else first
    return reading._replace(items=(first, *others), subject="leader")


def could_lead(catalog: Catalog, card: Card) -> bool:
    role = leader_role(catalog)
    return not catalog.game.leader or not role.needs_mark or role.candidates.matches(card) is not False


def _ways_to_take_entries(line: TokenLine, parse: Parse) -> list[tuple[Item, ...]]:
    unit = _leading_unit(line)
    starts = [index for index, part in enumerate(parse) if part.rule in _ENTRY_RULES]
    ways = []
    for start, end in zip(starts, [*starts[1:], len(parse)], strict=True):
        ways.append(items_of(line, parse[start], parts_within(parse[start:end], parse[start]), unit))
    combinations = list(islice(product(*ways), _MOST_READINGS + 1))
    if not 0 < len(combinations) <= _MOST_READINGS:
        return []
    if shared := line.tokens_of(parse, "shared"):
        return _with_shared_count(combinations, shared[0].number)
    return [*_with_one_count(combinations[0], has_slashes="/" in line.text), *combinations[1:]]


def _leading_unit(line: TokenLine) -> str:
    """The unit before a colon at the line's start. In `Cain: Red Knight x2`, the colon is within a name."""
    first = line.tokens[0]
    if first.is_a("unit"):
        return first.text if "colon" in line.gaps[1] else ""
    unit, colon, _ = first.text.partition(":")
    return unit.strip() if colon and first.is_a("card") and line.catalog.unit_cards(unit) else ""


def _with_shared_count(combinations: list[tuple[Item, ...]], copies: int | None) -> list[tuple[Item, ...]]:
    if copies is None or any(item.count_style for item in combinations[0]):
        return []
    return [tuple(item._replace(copies=copies, count_style="elsewhere") for item in items) for items in combinations]


def _with_one_count(items: tuple[Item, ...], *, has_slashes: bool) -> list[tuple[Item, ...]]:
    """`4 Priest, Wizard` may be four of each, and `4 Priest / Wizard` four of either."""
    counted = [item for item in items if item.count_style]
    if len(counted) != 1 or len(items) < 2:
        return [items]
    [model] = counted
    if model is not (items[0] if model.count_style == "before" else items[-1]):
        return [items]
    ways = [items]
    if model.copies > 1:
        ways.append(tuple(item if item.role else item._replace(copies=model.copies) for item in items))
    if has_slashes:
        ways.append((model,))
    return ways


def _is_in_brackets(text: str) -> bool:
    text = text.strip(" -*•")
    return text.startswith("(") and text.endswith(")") and ")" not in text[:-1]


def _under_label(line: TokenLine, parse: Parse, label: Part, cards: Reading) -> list[Reading]:
    tokens = line.tokens[label.start : label.end]
    heading, words = heading_from(line, parts_within(parse, label), tokens), line.words_of(tokens)
    has_counts = any(item.count_style for item in cards.items)
    if heading.stated and not has_counts and heading.stated.cards != cards.copies:
        return []  # The number may be the count of each.
    reading = cards._replace(
        subject=heading.subject,
        label=heading.text,
        traits=heading.traits,
        stated=heading.stated or cards.stated,
        remark=heading.remark,
    )
    if heading.subject == "leader":
        return [as_leader(reading)]
    if heading.subject == "aside":
        return [reading.with_items(is_aside=True)]
    if heading.subject not in ("own", "deck"):
        return [reading]
    if words.has_count_word or words.is_misspelt_name or (words.numbers and not heading.stated):
        return []
    return _lone_card_readings(line, reading, words) if _is_one_lone_card(reading, words) else [reading]


def _is_one_lone_card(reading: Reading, label: Words) -> bool:
    item = reading.items[0]
    if len(reading.items) > 1 or item.role or item.copies != 1 or of_kind(label.tokens, "changes_rules"):
        return False
    return hints_at_leader(label) or (item.reference.card.is_known and not item.count_style)


def _lone_card_readings(line: TokenLine, reading: Reading, label: Words) -> list[Reading]:
    """`Boss: Lissa`. Words of the player's own before one card may make it the leader, or only speak of it."""
    catalog, card = line.catalog, reading.items[0].reference.card
    plain, role = reading._replace(subject=""), leader_role(catalog)
    if is_another_games_leader(label):
        leading = as_leader(reading._replace(remark=""))
        return [leading] if could_lead(catalog, card) else [plain, leading]
    if role.can_only_lead(card):
        return [plain]
    others = [plain, Reading("frame", line.quotation)]
    if not catalog.game.leader or not role.needs_mark:
        return others
    return [as_leader(reading), *others] if hints_at_leader(label) else [*others, as_leader(reading)]
