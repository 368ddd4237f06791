"""The rules of `choice` that make a heading or a total of a line."""

from __future__ import annotations

from collections.abc import Sequence

from deckcheck.cards.card import Card, UnknownCard
from deckcheck.cards.names import name_key
from deckcheck.deck.leader_role import leader_role
from deckcheck.decklists.reading import Item, Reading, StatedTotal, Subject
from deckcheck.decklists.text.items import fits
from deckcheck.decklists.text.readings import WrittenLine
from deckcheck.decklists.text.spans import TokenKind, of_kind
from deckcheck.decklists.text.surroundings import LineContext, names_a_card

# No deck is smaller, so a lower figure such as `4枚` may be the count of each card below it.
_SMALLEST_DECK = 10


def comment(line: WrittenLine, spot: LineContext) -> Sequence[Reading]:
    """A comment right above cards can be their heading."""
    if not line.is_comment:
        return ()
    plain = Reading("comment")
    if line.style == "#" and any(f"#{span.text}" in line.raw for span in of_kind(line.spans[:1], TokenKind.CODE)):
        return [plain, *line.cards[:1]]
    if line.style == "##" and (as_card := card_as_heading(line, spot)):
        return as_card
    return (_comment_as_heading(line, spot) if _could_be_a_heading(line, spot) else ()) or [plain]


def _could_be_a_heading(comment: WrittenLine, spot: LineContext) -> bool:
    is_in_brackets = comment.comment.startswith("(") and comment.comment.endswith(")")
    heads_cards = spot.below or (spot.cards_after and (comment.style == "##" or _next_is_a_heading(spot)))
    is_commented_out = comment.leftover.has_card and comment.heading.subject != "leader"
    return bool(heads_cards and comment.heading.text) and not is_in_brackets and not is_commented_out


def _comment_as_heading(comment: WrittenLine, spot: LineContext) -> Sequence[Reading]:
    heading = comment.heading
    if not heading.is_own:
        return () if heading.subject == "aside" and _heads_whole_list(spot) else [heading.reading()]
    is_set_off = comment.style == "##" or comment.comment.endswith(":")
    is_a_label = spot.follows_blank and not comment.leftover.is_long
    is_a_hint = heading.says_aside or (heading.may_be_aside and not comment.leftover.is_long)
    if is_set_off or is_a_label or (spot.cards_before and is_a_hint):
        return doubtful_heading(comment, spot) or [heading.reading()._replace(label=comment.style)]
    return ()


def total(line: WrittenLine, spot: LineContext) -> Sequence[Reading]:
    stated = line.heading.total or _bare_total(line, spot)
    if not stated:
        return ()
    is_labelled = line.leftover.means("total", "cards")
    if not is_labelled and stated.cards < _SMALLEST_DECK and any(not item.count_style for item in spot.below):
        return [Reading("unread", line.text)]
    return [Reading("total", line.text, stated=stated)]


def _bare_total(line: WrittenLine, spot: LineContext) -> StatedTotal | None:
    """A number alone, as in `50` or `50/50`, that is just what the list holds."""
    numbers, copies = line.leftover.numbers, spot.listed.copies
    is_alone = numbers and not line.heading.text and not line.leftover.has_card
    is_right = all(number.text == str(copies) for number in numbers) and copies >= _SMALLEST_DECK
    return line.heading.stated_by(numbers[0]) if is_alone and is_right and spot.is_outside else None


def card_as_heading(line: WrittenLine, spot: LineContext) -> Sequence[Reading]:
    """`== Archers ==` above archers is their heading. `Archers (5)` above five more may be."""
    if len(line.items) != 1 or line.cards[0].label:
        return ()
    [item] = line.items
    if item.role or not names_a_card(item):
        return ()
    subject: Subject = "leader" if line.heading.subject == "leader" else "kind"
    heading = line.heading.reading(subject)
    if item.count_style:
        return _counted_card_as_heading(line, spot, heading)
    if of_kind(line.spans, TokenKind.CODE):
        return [line.cards[0], Reading("heading", line.text)] if _is_a_kind_and_its_number(line, spot) else ()
    return _bare_card_as_heading(line, spot, heading)


def _counted_card_as_heading(line: WrittenLine, spot: LineContext, heading: Reading) -> Sequence[Reading]:
    [item], listed = line.items, spot.listed
    if item.count_style == "before" or not (
        line.style or spot.is_in_another_habit(item) or _heads_its_unit(item, spot)
    ):
        return ()
    heads_its_like = _heads_its_like(line, spot)
    if heads_its_like and (heading.subject == "leader" or not item.reference.card.is_known):
        return [heading]
    heads_as_many = (
        item.copies > 1 and spot.heads(item.copies) and listed.habits[item.count_style] < len(listed.items) / 2
    )
    return [line.cards[0], heading] if heads_its_like or heads_as_many else ()


def _bare_card_as_heading(line: WrittenLine, spot: LineContext, heading: Reading) -> Sequence[Reading]:
    [item], below = line.items, spot.below
    card = item.reference.card
    heads_its_like = _heads_its_like(line, spot)
    if heads_its_like and (line.style or _heads_its_unit(item, spot)):
        return [heading]
    if line.style and below and not card.is_known:
        return [heading] if line.style != "framed" else ()
    if line.is_comment:
        return [heading, line.cards[0]]
    is_in_other_words = name_key(item.reference.text) != name_key(card.name)
    may_head = (line.style and below) or (heads_its_like and below[0].count_style and is_in_other_words)
    return [line.cards[0], heading] if may_head else ()


def _is_a_kind_and_its_number(line: WrittenLine, spot: LineContext) -> bool:
    """`Vulca 18` is a code, or a people and how many cards of it follow."""
    number = line.spans[0].text.partition(" ")[2]
    is_bare = len(line.spans) == 1 and number.isdecimal() and not number.startswith("0")
    return is_bare and bool(spot.below) and not spot.below[0].reference.code and spot.heads(int(number[:6]))


def _heads_its_like(line: WrittenLine, spot: LineContext) -> bool:
    """Whether the first card below is the line's own card, or one of its unit or its kind."""
    if not spot.below:
        return False
    below, traits = spot.below[0].reference.card, line.heading.traits
    unit = {card for span in of_kind(line.spans, TokenKind.UNIT) for card in span.cards}
    is_of_its_kind = bool(traits) and fits(below, traits)
    return below is line.items[0].reference.card or is_of_its_kind or not unit.isdisjoint([below, *_candidates(below)])


def _heads_its_unit(item: Item, spot: LineContext) -> bool:
    """`Marth`, or `Marth (8)`, above eight Marths."""
    own = [other for other in spot.below if other.reference.card in _candidates(item.reference.card)]
    if not own or own[0] is not spot.below[0]:
        return False
    return sum(other.copies for other in own) == item.copies if item.count_style else bool(own[0].count_style)


def _candidates(card: Card) -> Sequence[Card]:
    return card.candidates if isinstance(card, UnknownCard) else ()


def known_heading(line: WrittenLine, spot: LineContext) -> Sequence[Reading]:
    """All of its words are those of lists. With a number, it could also stand for cards that it does not name."""
    heading, leftover = line.heading, line.leftover
    if (
        heading.is_own
        or leftover.has_count_word
        or of_kind(line.spans, TokenKind.UNIT, TokenKind.CODE)
        or _may_be_a_card(line, spot)
    ):
        return ()
    if heading.subject == "aside":
        if leftover.has_card or (leftover.unknown_words and not heading.stated and not leftover.is_harmless):
            return ()
        return [heading.reading(), *([heading.reading("own")] if _heads_whole_list(spot) else [])]
    if not leftover.numbers or heading.subject in ("deck", "inside", "leader") or _heads_cards(line, spot):
        return [heading.reading()]
    is_a_summary = _is_a_summary(line, spot) and not (spot.touches_cards and _may_be_numbered(line, spot))
    return [Reading("frame" if is_a_summary else "unread", line.text)]


def _may_be_a_card(line: WrittenLine, spot: LineContext) -> bool:
    """`Melee+` and `King #3` are not headings, and a bare word may be the name of a card that the catalog lacks."""
    listed, heading = spot.listed, line.heading
    if line.style or heading.subject not in ("kind", "leader"):
        return False
    if line.leftover.has_card:
        return len(line.leftover.words) == 1 or line.leftover.has_number
    if heading.subject == "leader" and leader_role(listed.catalog).needs_mark and listed.game.unit_field:
        return False  # Every name there has a title.
    is_apart = (heading.traits and spot.follows_blank) or of_kind(line.spans, TokenKind.TRAIT, TokenKind.NUMBER)
    return not (is_apart or listed.counts_every_card or listed.catalog.could_know(line.text))


def _heads_cards(line: WrittenLine, spot: LineContext) -> bool:
    """For a heading with a number, which amid lines of its own form is rather one of them."""
    stated = line.heading.stated
    if _may_be_numbered(line, spot):
        return False
    if stated and spot.heads(stated.cards):
        return True
    is_set_off = line.spans[0].kind is not TokenKind.NUMBER and (line.style or spot.follows_blank or spot.is_first)
    is_a_row = not is_set_off and any(
        item.count_style and item.count_style in spot.listed.habits for item in line.items
    )
    return spot.cards_after and not is_a_row and bool(spot.below or _next_is_a_heading(spot))


def _may_be_numbered(line: WrittenLine, spot: LineContext) -> bool:
    """Among cards without counts, `Vulca ? 16` is a card's number and no subtotal, unless just so many follow."""
    heading, below = line.heading, spot.below
    if line.style or spot.listed.has_counts or _is_of_a_figure(line):
        return False
    if not (heading.has_bare_number or spot.follows_cards):
        return False
    is_exact = heading.stated and heading.stated.cards == sum(item.copies for item in below)
    return not is_exact or (heading.has_bare_number and any(item.reference.code for item in below))


def _is_of_a_figure(line: WrittenLine) -> bool:
    return any(span.kind is TokenKind.TRAIT or span.means("figure") for span in line.spans[:2])


def _is_a_summary(line: WrittenLine, spot: LineContext) -> bool:
    """`10 moons spent (max 10)`, or `18 characters` when the list has as many."""
    heading, listed = line.heading, spot.listed
    is_of_a_figure = _is_of_a_figure(line)
    if (
        is_of_a_figure
        and spot.is_outside
        and not line.leftover.means("cards")
        and (spot.is_whole or not spot.touches_cards)
    ):
        return True
    held = sum(item.copies for item in listed.ordinary_items if fits(item.reference.card, heading.traits))
    is_right = heading.stated and heading.stated.cards in (held, held + listed.has_leader)
    states_none = heading.stated and not heading.stated.cards
    return bool(states_none or (is_right and (spot.is_whole or not spot.touches_cards)))


def doubtful_heading(line: WrittenLine, spot: LineContext) -> Sequence[Reading]:
    """It has a word for the leader or for cards outside the deck, but misspelt, or among words of its own."""
    heading = line.heading
    if not spot.cards_after or not (_could_head(line, spot) or _could_be_the_title(line, spot)):
        return ()
    if heading.says_aside and line.leftover.means("deck") and of_kind(line.spans, TokenKind.CELL):
        return [Reading("unread", line.text, zone="unsure")]  # Two blocks side by side.
    readings = [heading.reading()]
    if heading.says_aside or (heading.may_be_aside and spot.cards_before):
        readings.insert(0 if heading.says_aside and spot.cards_before else 1, heading.reading("aside"))
    if _may_head_the_leader(line, spot):
        readings.append(heading.reading("leader"))
    return readings if len(readings) > 1 else ()


def _could_be_the_title(line: WrittenLine, spot: LineContext) -> bool:
    leftover = line.leftover
    names_one = leftover.has_card or leftover.units or leftover.is_misspelt_name or line.has_marked_card
    return spot.is_first and not (names_one or leftover.has_number)


def _may_head_the_leader(line: WrittenLine, spot: LineContext) -> bool:
    """Any words above one card alone may be a word for the leader. That matters only if the card cannot lead."""
    listed, below = spot.listed, spot.below
    if not below or not listed.game.leader or not leader_role(listed.catalog).needs_mark or listed.has_leader:
        return False
    is_alone = (
        len(below) == 1
        and below[0].copies == 1
        and not line.leftover.is_long
        and not line.leftover.means("deck", "title")
    )
    cannot_lead = leader_role(listed.catalog).candidates.matches(below[0].reference.card) is False
    return line.heading.may_be_leader or (is_alone and cannot_lead)


def own_heading(line: WrittenLine, spot: LineContext) -> Sequence[Reading]:
    """Harmless words above cards. Whether those cards are in the deck is weighed with the list's sections."""
    heads_cards = spot.below or (spot.cards_after and (line.style or spot.cards_before))
    if not heads_cards or not _could_head(line, spot):
        return ()
    listed, heading = spot.listed, line.heading
    is_set_off = line.style or line.leftover.is_sentence or heading.stated
    has_a_list_word = heading.subject == "mixed" and (listed.has_counts or spot.follows_blank)
    cards_have_counts = listed.counts_every_card or (listed.has_counts and spot.follows_blank)
    is_no_card = is_set_off or ((cards_have_counts or has_a_list_word) and listed.catalog.could_know(line.text))
    return [heading.reading()._replace(label=line.style)] if is_no_card else ()


def _could_head(line: WrittenLine, spot: LineContext) -> bool:
    leftover, stated, item = line.leftover, line.heading.stated, next(iter(line.items), None)
    if not line.heading.text or leftover.has_card or leftover.has_count_word or leftover.is_misspelt_name:
        return False
    if line.has_marked_card:
        return False
    if leftover.numbers:
        is_apart = item is None or spot.is_in_another_habit(item) or (line.style and item.count_style != "before")
        if not (stated and is_apart and (spot.heads(stated.cards) or not stated.cards)) or _may_be_numbered(line, spot):
            return False
    # A heading that is set off as one may speak of a unit, or be like a word of some card's name.
    return bool(line.style) or leftover.names_no_card or (line.heading.says_aside and not leftover.units)


def _heads_whole_list(spot: LineContext) -> bool:
    return not spot.cards_before and spot.listed.last_deck_heading < spot.place


def _next_is_a_heading(spot: LineContext) -> bool:
    line = spot.listed.lines[spot.next_said] if spot.next_said else None
    return isinstance(line, WrittenLine) and not line.heading.is_own and not line.leftover.has_card
