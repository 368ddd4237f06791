"""The rules of `choice` that pass a line over as part of the list's frame."""

from __future__ import annotations

from collections.abc import Sequence

from deckcheck.cards.card import Card
from deckcheck.deck.leader_role import leader_role
from deckcheck.decklists.reading import Reading
from deckcheck.decklists.text.leftovers import Leftover
from deckcheck.decklists.text.readings import WrittenLine
from deckcheck.decklists.text.spans import TokenKind, of_kind
from deckcheck.decklists.text.surroundings import LineContext

_SIGNS_ROUND_A_TITLE = " \t*_=~-:[]【】「」"


def labelled_detail(line: WrittenLine, spot: LineContext) -> Sequence[Reading]:
    """`Deck name: Marth, Altean Prince` and `Player: Roy` say what they are, whatever follows."""
    label = line.label.leftover if line.label and line.after_label else None
    if not label or len(label.words) != 1 or label.numbers:
        return ()
    value = Leftover(line.lexicon, line.cleaned.text, line.after_label)
    name = Reading("name", line.cleaned.text[label.spans[-1].end :].strip(_SIGNS_ROUND_A_TITLE))
    if label.means("name") and not (value.has_card and value.numbers):
        return [name]
    if label.means("deck") and spot.is_first and value.words:
        return () if value.has_card or value.numbers or value.is_misspelt_name else [name]
    return [_frame(line)] if _changes_no_card(label, value) else ()


def _changes_no_card(label: Leftover, value: Leftover) -> bool:
    """`Sideboard: none`, `Player: Roy`."""
    if label.means("aside") and value.means("negation") and len(value.words) == 1:
        return True
    is_about_cards = value.has_card or (value.has_number and not value.names_no_card) or value.means("leader")
    return label.means("about") and not is_about_cards


def signature(line: WrittenLine, spot: LineContext) -> Sequence[Reading]:
    """What follows a sign-off is no part of the list. If cards do, the sign-off itself has two readings."""
    listed, leftover = spot.listed, line.leftover
    if listed.sign_off is None or spot.place <= listed.sign_off:
        return ()
    if LineContext(listed, listed.sign_off).next_said == spot.place and not leftover.has_number and not line.label:
        # A player may be called King, where cards come with their counts and have no titles.
        is_no_card = listed.counts_every_card and listed.has_leader and not listed.game.unit_field
        return [_frame(line)] if is_no_card or not leftover.has_card else ()
    if leftover.has_card or spot.place < listed.last_named:
        return ()
    counts_nothing = leftover.names_no_card and listed.catalog.could_know(line.text)
    return [_frame(line)] if counts_nothing or not leftover.has_number else ()


def chat_header(line: WrittenLine, spot: LineContext) -> Sequence[Reading]:
    """A name, then a time. The name may be anything, a card's too."""
    leftover, time = line.leftover, line.time
    if (
        not time
        or leftover.has_number
        or of_kind(line.spans, TokenKind.CODE, TokenKind.STAR)
        or line.heading.says_aside
    ):
        return ()
    speaks_of_cards = any(span.start > time.start for span in of_kind(line.spans, TokenKind.CARD, TokenKind.UNIT))
    if speaks_of_cards or any(span.means("leader") for span in of_kind(line.spans, TokenKind.TERM)):
        return ()
    if leftover.has_card:
        return [_frame(line), line.cards[0]] if line.items and line.items[0].reference.card.is_known else ()
    return () if leftover.is_misspelt_name else [_frame(line)]


def card_as_title(line: WrittenLine, spot: LineContext) -> Sequence[Reading]:
    """Units or a card alone at the top of a list that is whole without them, and holds them, may be its name."""
    items, listed = line.items, spot.listed
    if not spot.is_first or len(line.cards) != 1 or line.cards[0].label or of_kind(line.spans, TokenKind.CODE):
        return ()
    if not items or any(item.count_style or item.role for item in items):
        return ()
    is_whole_without = listed.is_whole(less=len(items) * listed.holds_cards[spot.place])
    if (
        all(span.kind is not TokenKind.CARD for span in line.spans)
        and line.leftover.units
        and not line.leftover.unknown_words
    ):
        return [_title(line)] if is_whole_without and _speaks_of_its_cards(line, spot) else ()
    is_set_apart = len(items) == 1 and _repeats_a_card(items[0].reference.card, spot, is_whole_without)
    return [line.cards[0], _title(line)] if is_set_apart else ()


def _repeats_a_card(card: Card, spot: LineContext, is_whole_without: bool) -> bool:
    """Whether the line stands out, and the list holds its card again and has no need of this one."""
    listed = spot.listed
    leads = leader_role(listed.catalog).can_only_lead(card)
    is_held_again = card.is_known and listed.lines_with[card] > listed.holds_cards[spot.place]
    is_needless = is_whole_without or leads or listed.has_leader
    return is_held_again and is_needless and spot.precedes_blank and (listed.has_counts or leads)


def kind_as_title(line: WrittenLine, spot: LineContext) -> Sequence[Reading]:
    """`My fire deck`, or `Vulca` apart at the top of a list with no other heading."""
    leftover = line.leftover
    if not spot.is_first or line.style or line.heading.subject != "kind" or leftover.has_number:
        return ()
    if of_kind(line.spans, TokenKind.TRAIT, TokenKind.CARD, TokenKind.UNIT) or not spot.cards_after:
        return ()
    stands_apart = line.heading.traits and spot.precedes_blank and spot.listed.last_deck_heading == spot.place
    return [_title(line)] if stands_apart or leftover.means("title") else ()


def legend(line: WrittenLine, spot: LineContext) -> Sequence[Reading]:
    """`★ = MC`."""
    leftover = line.leftover
    explains = len(of_kind(line.spans, TokenKind.STAR)) == 1 and leftover.means("leader") and leftover.is_harmless
    is_a_heading = spot.below and line.heading.subject == "leader" and not (leftover.means("filler") or line.label)
    return [_frame(line)] if explains and not is_a_heading else ()


def greeting_or_sign_off(line: WrittenLine, spot: LineContext) -> Sequence[Reading]:
    leftover, frame = line.leftover, _frame(line)
    if spot.place == spot.listed.sign_off:
        return [frame, frame._replace(zone="aside")] if spot.cards_after else [frame]
    if spot.cards_before or not leftover.means("greeting", "sign_off") or line.heading.says_aside:
        return ()
    is_about_cards = leftover.has_card or leftover.has_number or leftover.means("leader") or leftover.is_misspelt_name
    return () if is_about_cards else [frame]


def title(line: WrittenLine, spot: LineContext) -> Sequence[Reading]:
    """The first line, if it has no count and could not be a card."""
    leftover = line.leftover
    if not (spot.is_first and spot.cards_after and leftover.words) or of_kind(
        line.spans, TokenKind.CODE, TokenKind.STAR
    ):
        return ()
    says_so = leftover.means("deck", "title")
    is_a_heading = line.style and spot.below and not says_so
    if is_a_heading or leftover.has_number or leftover.is_misspelt_name or line.has_marked_card:
        return ()
    return [_title(line)] if _reads_as_a_title(line, spot, says_so) else ()


def _reads_as_a_title(line: WrittenLine, spot: LineContext, says_so: bool) -> bool:
    leftover = line.leftover
    if leftover.names_no_card:
        is_apart = spot.listed.has_counts or spot.precedes_blank or leftover.is_sentence
        return says_so or (is_apart and not _may_be_missing(line, spot))
    is_needless = spot.is_whole and not leftover.has_card and not leftover.is_like_unit_and_title
    return (says_so or is_needless) and _speaks_of_its_cards(line, spot) and not line.heading.may_be_leader


def harmless_words(line: WrittenLine, spot: LineContext) -> Sequence[Reading]:
    """Sentences and stray words before the first card or after the last."""
    leftover, listed = line.leftover, spot.listed
    if not spot.is_outside or not listed.card_places or leftover.has_number or of_kind(line.spans, TokenKind.STAR):
        return ()
    if line.has_marked_card:
        return ()
    if not leftover.names_no_card and not _introduces_the_list(line, spot):
        return ()
    has_a_stamp = of_kind(line.spans, TokenKind.STAMP)
    if line.style or leftover.is_sentence or has_a_stamp or leftover.means("deck", "about", "greeting"):
        return [_frame(line)]
    # Among cards that have no counts, a few words are as likely to be one more of them.
    is_in_their_run = spot.touches_cards or (spot.cards_before and not spot.follows_blank and not leftover.is_long)
    is_no_card = listed.catalog.could_know(line.text) and (listed.counts_every_card or not is_in_their_run)
    return [_frame(line)] if is_no_card else ()


def _frame(line: WrittenLine) -> Reading:
    return Reading("frame", line.text)


def _title(line: WrittenLine) -> Reading:
    return Reading("title", line.text.strip(_SIGNS_ROUND_A_TITLE))


def _introduces_the_list(line: WrittenLine, spot: LineContext) -> bool:
    """As `This is my Marth deck` does."""
    leftover = line.leftover
    is_about_the_deck = leftover.means("deck") and not leftover.means("leader") and not leftover.is_misspelt_name
    return not spot.cards_before and is_about_the_deck and _speaks_of_its_cards(line, spot)


def _may_be_missing(line: WrittenLine, spot: LineContext) -> bool:
    """What a catalog lacks has no near match in it, so there the first line may be a card that the deck needs."""
    listed = spot.listed
    if listed.catalog.could_know(line.text):
        return False
    return not spot.is_whole or (not leader_role(listed.catalog).needs_mark and not listed.has_leader)


def _speaks_of_its_cards(line: WrittenLine, spot: LineContext) -> bool:
    """Whether every card and unit that the line mentions is in the list anyway."""
    held = spot.listed.lines_with
    mentions = [*of_kind(line.spans, TokenKind.CARD), *line.leftover.units]
    return all(any(card in held for card in span.cards) for span in mentions)
