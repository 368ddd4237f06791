"""The reasons to believe that a line which is no card line holds no cards. Each is a filter's test."""

from __future__ import annotations

from deckcheck.cards.card import Card, UnknownCard
from deckcheck.cards.names import is_japanese
from deckcheck.decklists.reading import CountStyle, Item, Reading, has_traits
from deckcheck.decklists.text.context import LineContext
from deckcheck.decklists.text.headings import says_aside
from deckcheck.decklists.text.layout import MOST_USUAL_COPIES, SMALLEST_DECK
from deckcheck.decklists.text.tokens import of_kind


def is_a_sentence(at: LineContext) -> bool:
    words = at.line.words
    reads_as_one = words.is_sentence or words.has("stamp", "greeting", "sign_off", "deck", "about", "measure")
    is_too_long_for_a_name = words.is_long and not words.is_like_a_name and at.whole.catalog.could_know(words.text)
    return bool(reads_as_one or is_too_long_for_a_name) and _is_harmless(at)


def is_set_off(at: LineContext) -> bool:
    """By a colon or a frame. Such a line above cards may speak of a unit, or be like a word of some card's name."""
    words = at.line.words
    if not at.line.style or words.has_number or words.has_card or words.has("star") or _is_marked(at):
        return False
    if "heading" in at.line.forms and not words.has("unit"):
        return True
    is_a_unit = "heading" in at.line.forms
    return (bool(at.below) and (is_a_unit or not words.is_misspelt_name)) or words.names_no_card


def has_no_count(at: LineContext) -> bool:
    """In a list that counts its cards."""
    whole = at.whole
    counts_them = whole.counts_every_card or (whole.has_counts and (at.follows_blank or at.is_first))
    if not counts_them or not _is_harmless(at):
        return False
    return whole.catalog.could_know(at.line.words.text) or at.is_first or "heading" in at.line.forms


def stands_apart(at: LineContext) -> bool:
    """Among cards without counts, a few words are as likely to be one more of them, unless a gap parts them."""
    line, words = at.line, at.line.words
    if "heading" in line.forms:
        return at.follows_blank and words.has("value", "leader") and _is_harmless(at)
    if at.is_outside:
        is_apart = not at.touches_cards and (at.follows_blank or not at.has_cards_above)
    else:
        is_apart = at.follows_blank and (words.may_mean("kind", "deck", "leader") or says_aside(words))
    is_apart |= at.is_first and words.has("title")
    return is_apart and _is_harmless(at) and (at.whole.catalog.could_know(words.text) or at.is_needless)


def introduces_the_list(at: LineContext) -> bool:
    """A title or a sentence above the list may hold a number, and speak of the cards that the list holds anyway."""
    words = at.line.words
    if at.has_cards_above or not at.has_cards_below or _may_be_an_absent_card(at):
        return False
    if _is_marked(at) or words.has("code", "again", "leader") or _starts_with_a_count(at):
        return False
    mentions = [*of_kind(words.tokens, "card"), *words.units]
    if not all(any(map(at.is_held_elsewhere, mention.cards)) for mention in mentions):
        return False
    if mentions and (words.has_number or words.has("negation", "aside", "side", "arrow", "sign")):
        return False
    is_prose = words.is_sentence or words.is_long or words.has("deck", "title", "greeting", "measure", "stamp")
    if is_prose and not words.is_misspelt_name and not words.is_like_unit_and_title:
        return not words.has_count_word or at.whole.has_counts or at.whole.has_a_line_for_each_copy
    if not at.is_first or words.has_card or words.numbers or words.is_like_unit_and_title:
        return False
    is_apart = at.whole.has_counts and at.precedes_blank and words.names_no_card
    return (at.is_needless or is_apart) and not (words.has("word") and words.is_misspelt_name)


def is_a_chat_header(at: LineContext) -> bool:
    """A name, then a time. The name may be anything, a unit's too."""
    words = at.line.words
    times = of_kind(words.tokens, "time")
    if not times or words.has_number or words.has("code", "star", "leader") or says_aside(words):
        return False
    speaks_of_cards = any(token.start > times[0].start for token in of_kind(words.tokens, "card", "unit"))
    return not speaks_of_cards and (words.has_card or not words.is_misspelt_name)


def is_a_signature(at: LineContext) -> bool:
    """What follows a sign-off, below the last card."""
    whole, words = at.whole, at.line.words
    if whole.sign_off is None or at.index < max(whole.sign_off, whole.last_named) or words.has_card:
        return False
    if at.index == whole.sign_off:
        return words.names_no_card or not words.is_long
    counts_nothing = words.names_no_card and whole.catalog.could_know(words.text)
    is_just_a_name = whole.next_said[whole.sign_off] == at.index and not words.is_long
    return counts_nothing or (is_just_a_name and not words.has_number)


def heads_its_subtotal(at: LineContext) -> bool:
    """For words with a number. A heading in the words of lists may have a wrong one, which is then reported."""
    line, words = at.line, at.line.words
    reading = line.reading_as("heading", "words")
    if not reading or not reading.stated or not at.has_cards_below or words.has_count_word or _is_marked(at):
        return False
    if _may_be_a_cards_number(at, reading):
        return False
    item = next(iter(line.items), None)
    if reading.kind != "heading" or words.has("unit"):
        is_apart = item is None or is_in_another_style(at, item) or (line.style and item.count_style != "before")
        is_apart = is_apart or (words.has("amount") and reading.stated.cards >= SMALLEST_DECK)
        names_none = words.names_no_card or (bool(line.style) and not words.is_misspelt_name)
        return bool(is_apart) and names_none and not _may_be_an_absent_card(at) and at.heads(reading.stated.cards)
    if reading.subject == "leader" or at.heads(reading.stated.cards):
        return True
    stands_out = not _starts_with_a_count(at) and (line.style or at.follows_blank or at.is_first)
    is_like_its_neighbours = not stands_out and _style_of_its_number(at) in at.whole.count_styles
    heads_something = at.below or (at.next_line and "heading" in at.next_line.forms)
    return bool(heads_something) and not is_like_its_neighbours


def heads_its_unit(at: LineContext) -> bool:
    """`Marth`, or `Marth (8)`, above eight Marths."""
    heading, units = at.line.reading_as("heading"), of_kind(at.line.words.tokens, "unit")
    below = at.below
    if not heading or len(units) != 1 or not below or _starts_with_a_count(at):
        return False
    of_the_unit = [item for item in below if set(_cards_for(item)) <= set(units[0].cards)]
    if not of_the_unit or of_the_unit[0] is not below[0]:
        return False
    if heading.stated:
        return sum(item.copies for item in of_the_unit) == heading.stated.cards
    return bool(below[0].count_style) and not at.line.words.has("trait", "set")


def sums_up(at: LineContext) -> bool:
    """A figure that the list bears out: its total in any words, `18 characters`, or `10 moons spent`."""
    whole, words = at.whole, at.line.words
    reading = at.line.reading_as("total", "heading", "words")
    if not reading or words.has_card or words.units or words.has_count_word:
        return False
    if reading.kind == "total":
        return _is_a_total(at, reading)
    if _is_of_a_figure(at) and at.is_outside and not words.has("cards", "amount") and not words.has("word"):
        return at.is_needless or not at.touches_cards
    if not reading.stated or (at.touches_cards and _may_be_a_cards_number(at, reading)):
        return False
    if reading.kind != "heading":
        return is_a_total_in_own_words(at, reading)
    held = sum(
        item.copies
        for item in whole.items
        if whole.is_ordinary(item) and has_traits(item.reference.card, reading.traits)
    )
    is_right = reading.stated.cards in (held, held + whole.has_leader)
    return not reading.stated.cards or (is_right and (at.is_needless or not at.touches_cards))


def is_a_total_in_own_words(at: LineContext, reading: Reading) -> bool:
    """`That makes 50 cards`, if the list holds as many, or a deck of the game does."""
    words, held = at.line.words, at.copies_elsewhere
    if not reading.stated or reading.stated.cards < SMALLEST_DECK or not words.has("amount", "total", "cards"):
        return False
    if words.has("negation", "aside", "side") or words.is_nearly_a_name:
        return False
    return reading.stated.cards in (held, held - at.whole.has_leader, at.whole.game.usual_size)


def _is_a_total(at: LineContext, reading: Reading) -> bool:
    """A number alone must be just what the list holds. `4 cards` must not be the count of a card beside it."""
    whole = at.whole
    stated = reading.stated.cards if reading.stated else 0
    if stated >= SMALLEST_DECK and stated in (whole.copies, whole.copies - whole.has_leader) and at.is_outside:
        return True
    if not at.line.words.has("amount"):
        return False
    beside = [*whole.cards_at.get(at.index - 1, ()), *at.below[:1]]
    if all(item.count_style or not whole.is_ordinary(item) for item in beside):
        return True
    return (stated > 1 and stated == len(at.below)) or (stated >= SMALLEST_DECK and whole.has_a_line_for_each_copy)


def is_in_another_style(at: LineContext, item: Item) -> bool:
    """Whether the item's number stands as a subtotal may, and the cards below write their counts another way."""
    below = at.below
    could_be_one = item.count_style in ("bracket", "colon", "after, bare")
    return could_be_one and bool(below) and below[0].count_style != item.count_style


def _is_harmless(at: LineContext) -> bool:
    words = at.line.words
    if _is_marked(at) or words.has("star") or _may_be_an_absent_card(at):
        return False
    is_beside_a_range = words.has("score") and not at.is_outside
    return words.is_harmless and not is_beside_a_range


def _is_marked(at: LineContext) -> bool:
    """Whether it has a leader's mark, and words that may be the leader's name."""
    return "heading" not in at.line.forms and any(item.role for item in at.line.items)


def _may_be_an_absent_card(at: LineContext) -> bool:
    """Without its list, `Effie, Army of One` is like no card, and holds words of lists. Only its shape tells."""
    whole, words = at.whole, at.line.words
    if at.line.style or not words.has("word") or whole.catalog.could_know(words.text):
        return False
    if words.spoken[0].is_a("greeting", "sign_off"):
        return False
    if whole.game.unit_field and words.is_like_unit_and_title:
        return True
    if words.numbers:
        lacks_a_title = whole.game.unit_field and not is_japanese(words.text)
        if lacks_a_title or (words.numbers[0].number or 0) > MOST_USUAL_COPIES:
            return False
    is_leader_missing = not whole.role.needs_mark and not whole.has_leader
    return words.is_like_a_name and not (at.is_needless and at.is_outside and not is_leader_missing)


def _may_be_a_cards_number(at: LineContext, heading: Reading) -> bool:
    """Among cards without counts, `Vulca ? 16` is a broken code and no subtotal, unless just so many follow."""
    if at.line.style or at.whole.has_counts or _is_of_a_figure(at):
        return False
    is_bare = _style_of_its_number(at) in ("before", "after, bare")
    if not is_bare and not at.follows_cards:
        return False
    below = at.below
    is_exact = heading.stated and heading.stated.cards == sum(item.copies for item in below)
    return not is_exact or (is_bare and any(item.reference.code for item in below))


def _style_of_its_number(at: LineContext) -> CountStyle:
    words = at.line.words
    return words.style_of(words.numbers[0], words.tokens[0].start + 1)


def _is_of_a_figure(at: LineContext) -> bool:
    return any(token.is_a("trait", "figure") for token in at.line.words.tokens[:2])


def _starts_with_a_count(at: LineContext) -> bool:
    return at.line.words.tokens[0].is_a("numeral", "count", "amount")


def _cards_for(item: Item) -> tuple[Card, ...]:
    """The item's card, or those that its words fit."""
    card = item.reference.card
    return tuple(card.candidates) if isinstance(card, UnknownCard) and card.candidates else (card,)
