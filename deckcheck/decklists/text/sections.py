"""Step 4: what headings mean for the lines below them. Each rule of `SECTION_RULES` changes the lines in place."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile

from deckcheck.cards.card import Card, UnknownCard
from deckcheck.cards.catalog import Catalog
from deckcheck.deck.leader_role import leader_role
from deckcheck.deck.references import Fit, described_reference
from deckcheck.decklists.reading import Item, Reading, ReadLine, Trait
from deckcheck.decklists.text import zones
from deckcheck.decklists.text.items import fits
from deckcheck.decklists.text.lines import Line
from deckcheck.decklists.text.readings import WrittenLine
from deckcheck.decklists.text.spans import TokenKind, of_kind

Lines = list[ReadLine]


def stars_as_bullets(catalog: Catalog, lines: Lines) -> None:
    """A star before most lines marks none of them."""
    with_cards = [place for place, line in enumerate(lines) if line.reading.items]
    starred = [place for place in with_cards if lines[place].reading.items[0].role == "starred"]
    if len(starred) > max(2, len(with_cards) / 2):
        for place in starred:
            _change(lines, place, "stars-as-bullets", lambda reading: reading.with_items(role=""))


def class_not_mark(catalog: Catalog, lines: Lines) -> None:
    """`(Lord)` after a Lord is only its class, if the list has another leader or says such things of other cards."""
    items = [item for line in lines for item in line.reading.items]
    if any(item.role for item in items) or sum(bool(item.remark or item.mark_at) for item in items) > 1:
        for place, line in enumerate(lines):
            if len(line.readings) > 1 and any(item.mark_at and not item.role for item in line.reading.items):
                unmarked = [own for own in line.readings if all(item.role != "marked" for item in own.items)]
                lines[place] = line.decided("class-not-mark", *(unmarked or line.readings))


def leader_heading(catalog: Catalog, lines: Lines) -> None:
    """The card below `Main Character` is the leader. If more of its unit follow, the one that can lead is."""
    for place, line in enumerate(lines):
        if not any(reading.kind == "heading" and reading.subject == "leader" for reading in line.readings):
            continue
        section = _cards_below(lines, place)
        if not section or len(lines[section[0]].reading.items) > 1:
            continue
        card = lines[section[0]].reading.items[0].reference.card
        if not leader_role(catalog).needs_mark and card.is_known and not leader_role(catalog).can_only_lead(card):
            continue
        if len(line.readings) == 1:
            _mark_below(catalog, lines, section)
        elif leader_role(catalog).needs_mark:
            # The heading's own doubt becomes that of the card below it.
            lines[place] = line.decided(line.rule, *(own for own in line.readings if own.subject != "leader"))
            below = lines[section[0]]
            lines[section[0]] = below.decided("leader-heading", *below.readings, _leading(below.reading))


def _mark_below(catalog: Catalog, lines: Lines, section: list[int]) -> None:
    items = [lines[place].reading.items[0] for place in section]
    same_unit = len(list(takewhile(lambda item: _is_same_unit(catalog, items[0], item), items)))
    if same_unit > 1 and items[0].count_style:
        for place in section[:same_unit] if not any(item.role for item in items) else ():
            _change(lines, place, "leader-heading", lambda reading: reading.with_items(role="starred"))
    elif items[0].copies == 1 or len(section) == 1:
        _change(lines, section[0], "leader-heading", _leading)


def description_under_heading(catalog: Catalog, lines: Lines) -> None:
    """A unit under `Cost 3` is one of its cards of that cost, and `Melee` under `Upgrades` is the upgrade."""
    traits: tuple[Trait, ...] = ()
    for place, line in enumerate(lines):
        if line.reading.items and (wanted := line.reading.traits or traits):
            readings = tuple(_narrowed(catalog, reading, wanted) for reading in line.readings)
            if readings != line.readings:
                lines[place] = line.decided("description-under-heading", *readings)
        elif line.reading.kind == "comment":
            continue
        elif not line.reading.items and (line.reading.kind != "blank" or lines[place - 1].reading.items):
            traits = line.reading.traits if len(line.readings) == 1 else ()


def taken_back(written: Sequence[Line], lines: Lines) -> None:
    """`Swap 2 Archer for Priests`, left unread, casts doubt on the lines of the cards that it mentions."""
    mentioned = set(_cards_perhaps_taken_back(written, lines))
    for place, line in enumerate(lines if mentioned else ()):
        if any(item.reference.card in mentioned for item in line.reading.items):
            _change(lines, place, line.rule, lambda reading: reading.with_items(is_certain=False))


SECTION_RULES: tuple[Callable[[Catalog, Lines], None], ...] = (
    stars_as_bullets,
    leader_heading,
    class_not_mark,
    zones.aside_label,
    zones.end_of_aside,
    zones.last_section,
    zones.last_block,
    description_under_heading,
)


def _cards_perhaps_taken_back(lines: Sequence[Line], read: Lines) -> Iterable[Card]:
    for line, own in zip(lines, read, strict=True):
        is_in_doubt = own.reading.kind == "unread" or not all(item.is_certain for item in own.reading.items)
        if is_in_doubt and isinstance(line, WrittenLine):
            takes_back = (
                line.leftover.means("negation", "aside", "aside_if_alone", "aside_hint") or own.rule == "minus-sign"
            )
            if takes_back or any(
                len(span.text) > 1 or span.text in "←→⇒⇔↔" for span in of_kind(line.spans, TokenKind.STRAY)
            ):
                yield from (
                    card
                    for span in of_kind(line.spans, TokenKind.CARD, TokenKind.CODE, TokenKind.UNIT)
                    for card in span.cards
                )


def _change(lines: Lines, place: int, rule: str, change: Callable[[Reading], Reading]) -> None:
    lines[place] = lines[place].decided(rule, *dict.fromkeys(map(change, lines[place].readings)))


def _cards_below(lines: Lines, heading: int) -> list[int]:
    """The places of the lines with cards, from the first line below that says anything."""
    later = range(heading + 1, len(lines))
    first = next((own for own in later if lines[own].reading.kind not in ("blank", "separator", "comment")), len(lines))
    return list(takewhile(lambda place: lines[place].reading.items, range(first, len(lines))))


def _leading(reading: Reading) -> Reading:
    return reading.with_items(role="named" if reading.copies == 1 else "marked")


def _is_same_unit(catalog: Catalog, first: Item, second: Item) -> bool:
    field = catalog.game.unit_field
    units = (item.reference.card.values(field) or () for item in (first, second))
    return bool(field) and not set(next(units)).isdisjoint(next(units))


def _narrowed(catalog: Catalog, reading: Reading, traits: tuple[Trait, ...]) -> Reading:
    def narrowed(item: Item) -> Item:
        fitting = [card for card in _could_stand_for(catalog, item, traits) if fits(card, traits)]
        return item._replace(reference=described_reference(catalog, item.reference.text, fitting)) if fitting else item

    return reading._replace(items=tuple(map(narrowed, reading.items)))


def _could_stand_for(catalog: Catalog, item: Item, traits: tuple[Trait, ...]) -> list[Card]:
    card = item.reference.card
    if isinstance(card, UnknownCard):
        return list(card.candidates) if item.reference.fit == Fit.NONE else []
    variants = () if fits(card, traits) else (catalog.named(f"{card.name} ({value})") for _, value in traits)
    return list(filter(None, variants))
