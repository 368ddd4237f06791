"""What one line says of the cards on others: their count, which of them leads, and which card a description means."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import takewhile

from deckcheck.cards.card import Card, UnknownCard
from deckcheck.cards.catalog import Catalog
from deckcheck.deck.references import Fit, described_reference
from deckcheck.decklists.reading import Item, Reading, ReadLine, Trait, has_traits
from deckcheck.decklists.text.card_lines import could_lead
from deckcheck.decklists.text.context import LineContext, ListContext
from deckcheck.decklists.text.headings import OWN_SUBJECTS, hints_at_leader, is_another_games_leader

Lines = list[ReadLine]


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
    elif heading.subject in (*OWN_SUBJECTS, "") and whole.role.needs_mark and not whole.has_leader:
        # Any words above one card alone may be a word for the leader. That matters if the card cannot lead.
        could_be_its_word = is_alone and not words.is_long and (words.has("word") or not words.has("deck", "title"))
        if hints_at_leader(words) or (could_be_its_word and not could_lead(whole.catalog, card)):
            lines[section[0]] = first.decided("leader-heading", *first.readings, _leading(first.reading))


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
