"""Context only removes candidates. Each filter says which, and why.

A filter sees the list as it was before any filter, so their order does not matter. With one switched off a line keeps
more readings, which can leave a verdict open but never turn it round. A line that loses all keeps all.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from deckcheck.cards.names import name_key
from deckcheck.decklists.reading import AS_WRITTEN, has_traits
from deckcheck.decklists.text import non_card_lines
from deckcheck.decklists.text.candidates import Candidate, Form
from deckcheck.decklists.text.context import LineContext
from deckcheck.decklists.text.headings import says_aside


class CandidateFilter(NamedTuple):
    """It removes the candidates of these `forms` for which `applies` holds, on lines with a form of those `beside`."""

    name: str
    forms: tuple[Form, ...]
    beside: tuple[Form, ...]
    applies: Callable[[LineContext, Candidate], bool]


class Filtered(NamedTuple):
    """`decided_by` names a filter that removed the line's plainest candidate, if one did."""

    candidates: list[Candidate]
    decided_by: str


def filtered(at: LineContext, filters: Sequence[CandidateFilter]) -> Filtered:
    candidates = list(at.line.candidates)
    if len(candidates) == 1:
        return Filtered(candidates, AS_WRITTEN)
    relevant = [filter_ for filter_ in filters if not at.line.forms.isdisjoint(filter_.beside)]
    removers = [_remover_of(candidate, at, relevant) for candidate in candidates]
    kept = [candidate for candidate, remover in zip(candidates, removers, strict=True) if not remover]
    return Filtered(kept, removers[0] or AS_WRITTEN) if kept else Filtered(candidates, AS_WRITTEN)


def _remover_of(candidate: Candidate, at: LineContext, filters: Sequence[CandidateFilter]) -> str:
    """The name of a filter that removes the candidate, or nothing."""
    for filter_ in filters:
        if candidate.form in filter_.forms and filter_.applies(at, candidate):
            return filter_.name
    return ""


def _when(test: Callable[[LineContext], object]) -> Callable[[LineContext, Candidate], bool]:
    return lambda at, _: bool(test(at))


def _unless(test: Callable[[LineContext], object]) -> Callable[[LineContext, Candidate], bool]:
    return lambda at, _: not test(at)


# Numbers


def _breaks_the_numbering(at: LineContext, candidate: Candidate) -> bool:
    numbering = at.whole.numbering
    if at.index in numbering.undecided or (not candidate.is_numbered and at.index not in numbering.numbered):
        return False
    if at.index in numbering.numbered:
        return not candidate.is_numbered and any(other.is_numbered for other in at.line.candidates)
    return any(not other.is_numbered and other.form in ("cards", "open") for other in at.line.candidates)


def _counts_by_a_figure(at: LineContext, candidate: Candidate) -> bool:
    column = candidate.count_column
    has_a_rival = any(other.form == "cards" and other.count_column != column for other in at.line.candidates)
    return has_a_rival and at.whole.columns.use.get(column) == "figures" and bool(at.line.columns.get(column))


def _passes_over_a_count(at: LineContext, candidate: Candidate) -> bool:
    """Whether another candidate takes its count from where the list has its counts, and this one does not."""
    use = at.whole.columns.use
    if use.get(candidate.count_column) == "counts":
        return False
    rivals = (other for other in at.line.candidates if other.is_numbered == candidate.is_numbered)
    return any(use.get(other.count_column) == "counts" for other in rivals)


def _may_be_a_minus(at: LineContext) -> bool:
    """Where few lines have a dash, and the list holds the card already."""
    is_one_of_few = 3 * at.whole.dashed_lines <= len(at.whole.cards_at)
    return is_one_of_few and any(at.is_held_elsewhere(item.reference.card) for item in at.own_items)


# Cards on several lines


def _counts_cards(at: LineContext) -> bool:
    return at.index in at.whole.neighbours.counted


def _may_repeat_a_card(at: LineContext) -> bool:
    return at.whole.neighbours.may_repeat(at.index)


def _is_half_of_a_card(at: LineContext) -> bool:
    return at.index in at.whole.neighbours.repeats and at.whole.neighbours.has_repeats_throughout


# A card's name that may be something else


def _heads_its_like(at: LineContext) -> bool:
    """Whether the first card below is the line's own card, or one of the kind that has its name."""
    heading, below = at.line.reading_as("card-heading"), at.below
    if not heading or not below:
        return False
    card = below[0].reference.card
    if heading.traits and has_traits(card, heading.traits):
        return True
    return card is at.line.items[0].reference.card if at.line.items else card in at.line.words.mentioned


def _is_surely_a_heading(at: LineContext) -> bool:
    """`== Archers ==` above archers, and `King (1)` above the King."""
    heading = at.line.reading_as("card-heading")
    if not heading or not _heads_its_like(at):
        return False
    if not heading.stated:
        return bool(at.line.style)
    return heading.subject == "leader" and _stands_out_with_its_number(at)


def _stands_out_with_its_number(at: LineContext) -> bool:
    return bool(at.line.style) or non_card_lines.is_in_another_style(at, at.line.items[0])


def _may_be_a_heading(at: LineContext) -> bool:
    line, heading = at.line, at.line.reading_as("card-heading")
    if not heading or not line.items:
        return _heads_its_like(at)
    [item] = line.items
    if item.reference.code:
        return _is_a_kind_and_its_number(at)
    if heading.stated:
        is_unusual = 2 * at.whole.count_styles[item.count_style] < len(at.whole.items)
        heads_as_many = item.copies > 1 and is_unusual and at.heads(item.copies)
        return _stands_out_with_its_number(at) and (heads_as_many or _heads_its_like(at))
    if line.style:
        return bool(at.below)
    is_in_other_words = name_key(item.reference.text) != name_key(item.reference.card.name)
    return is_in_other_words and not _is_half_of_a_card(at) and _heads_its_like(at) and bool(at.below[0].count_style)


def _is_a_kind_and_its_number(at: LineContext) -> bool:
    """`Vulca 18` is a code, or a people and how many cards of it follow."""
    tokens = at.line.words.tokens
    number = tokens[0].text.partition(" ")[2]
    is_bare = len(tokens) == 1 and number.isdecimal() and not number.startswith("0")
    return is_bare and bool(at.below) and not at.below[0].reference.code and at.heads(int(number[:6]))


def _may_only_speak_of_cards(at: LineContext) -> bool:
    """A title that is a card's name, a chat's name and time, a signature, or a comment on a card in a counted list."""
    line, whole = at.line, at.whole
    if line.is_comment or not line.items:
        return False
    if non_card_lines.is_a_chat_header(at) or _signs_with_a_cards_name(at):
        return True
    card = line.items[0].reference.card
    if line.items[0].remark and whole.has_counts and whole.count_styles[""] <= 3:
        return True
    leads = whole.role.can_only_lead(card)
    stands_out = at.is_first and at.precedes_blank and (whole.has_counts or leads)
    return stands_out and at.is_held_elsewhere(card) and (at.is_needless or leads or whole.has_leader)


def _signs_with_a_cards_name(at: LineContext) -> bool:
    """A player may be called King, where cards come with their counts and have no titles."""
    whole = at.whole
    if whole.sign_off is None or whole.next_said[whole.sign_off] != at.index or at.has_cards_below:
        return False
    return whole.has_counts and not whole.game.unit_field and at.is_held_elsewhere(at.line.items[0].reference.card)


def _is_a_statement(at: LineContext) -> bool:
    """After a label such as `MC:`, a card's whole name is one more card."""
    cards = at.line.reading_as("cards")
    is_one_more = cards and not any(item.reference.remarks for item in cards.items)
    return at.stated_leader is not None and not is_one_more


# Comments


def _is_a_comment_that_heads(at: LineContext) -> bool:
    line, words = at.line, at.line.words
    if _counts_cards(at) or _is_surely_a_heading(at):
        return True
    heads_a_heading = line.style == "##" or (at.next_line and "heading" in at.next_line.forms)
    if "cards" in line.forms:
        return line.style == "##"
    if not (at.below or (at.has_cards_below and heads_a_heading)) or words.has_card:
        return False
    if heading := line.reading_as("heading"):
        heads_whole_list = not at.has_cards_above and at.whole.last_deck_heading < at.index
        return not (heading.subject == "aside" and heads_whole_list)
    is_set_off = line.style == "##" or line.raw.rstrip().endswith(":")
    is_a_label = at.follows_blank and not words.is_long
    return "words" in line.forms and (is_set_off or is_a_label or (at.has_cards_above and says_aside(words)))


def _is_a_numbered_card(at: LineContext) -> bool:
    return "cards" in at.line.forms and at.index in at.whole.numbering.numbered


_HARMLESS: tuple[Form, ...] = ("words", "heading", "total")
_CARDS: tuple[Form, ...] = ("cards", "open")

# Above each is a list that it acts on, with / between the lines.
FILTERS = (
    # `1. King / 2. Soldier / 3. Soldier / 4. Archer`: the first numbers count lines, not cards.
    CandidateFilter("running-numbers", _CARDS, _CARDS, _breaks_the_numbering),
    # `B01-008 (1) / B01-010 (1) / S01-001 (4) / S02-001 (4) / S01-003 (3)`: each is its card's cost, and no count.
    CandidateFilter("column-of-figures", ("cards",), ("cards",), _counts_by_a_figure),
    # `Cain, Red Knight (4) / Abel, Green Knight (3) / Marth, Star and Savior (4)`: Marth's 4 is a count too.
    CandidateFilter("column-of-counts", ("cards",), ("cards",), _passes_over_a_count),
    # `- 4 Soldier / - 4 Archer`: a dash on every line takes nothing out.
    CandidateFilter("bullets", ("minus",), ("minus",), _unless(_may_be_a_minus)),
    # `Soldier / 10 / Archer / 10`: each number counts the card above it.
    CandidateFilter("count-line", ("open", "total"), ("count",), _when(_counts_cards)),
    # `10 Soldier / 10 Archer / 20`: the cards have their counts, so 20 counts none.
    CandidateFilter("nothing-to-count", ("count",), ("count",), _unless(_counts_cards)),
    # `Inferno / Magma`: the second name is not the first one's translation.
    CandidateFilter("another-card", ("repeat",), ("repeat",), _unless(_may_repeat_a_card)),
    # `4 Cain, Red Knight / B01-008 / 4 Abel, Green Knight / B01-010`: a code repeats the card above it.
    CandidateFilter("two-line-cards", ("cards",), ("repeat",), _when(_is_half_of_a_card)),
    # `King / 10 Soldier`: King is a card, and heads no kings.
    CandidateFilter("heads-nothing", ("card-heading",), ("cards",), _unless(_may_be_a_heading)),
    # `== Archers == / 10 Archer`: the first line is no eleventh archer.
    CandidateFilter("heads-its-like", ("cards",), ("card-heading",), _when(_is_surely_a_heading)),
    # `King / 10 Soldier`: King is a card, and no title.
    CandidateFilter("card-line", ("words",), ("cards",), _unless(_may_only_speak_of_cards)),
    # `King / 10 Soldier / 10 Archer / / Thanks, / King`: the last King is the player.
    CandidateFilter("signed", ("cards",), ("words",), _when(_signs_with_a_cards_name)),
    # `4 Marth, Altean Prince / My MC is Marth`: the sentence adds no card.
    CandidateFilter("names-the-leader", _CARDS, ("statement",), _when(_is_a_statement)),
    # `4 Cain, Red Knight / MC: Marth`: no Marth is listed, so this names one more card.
    CandidateFilter("fits-no-card", ("statement",), ("statement",), _unless(_is_a_statement)),
    # `# Sideboard / 4 Cain, Red Knight`: above the whole list, it sets nothing aside.
    CandidateFilter("comment", (*_HARMLESS, "card-heading"), ("comment",), _unless(_is_a_comment_that_heads)),
    # `20 Soldier / # spares / 2 Priest`: this comment heads the priests.
    CandidateFilter("comment-as-heading", ("comment",), ("comment",), _when(_is_a_comment_that_heads)),
    # `King / #1 Soldier / #2 Soldier / #3 Archer`: these are cards, and no comments.
    CandidateFilter("numbered-by-hash", ("comment",), ("comment",), _when(_is_a_numbered_card)),
    # `I won with this one last week. / 20 Soldier`: a sentence is no card's name.
    CandidateFilter("sentence", ("open",), ("words",), _when(non_card_lines.is_a_sentence)),
    # `King / Iron wall: / 20 Soldier`: its colon makes it a heading.
    CandidateFilter("set-off", ("open",), ("words", "heading"), _when(non_card_lines.is_set_off)),
    # `Iron wall / 10 Soldier / 10 Archer / 1 King`: all the cards have counts, and Iron wall has none.
    CandidateFilter("no-count", ("open",), ("words", "heading"), _when(non_card_lines.has_no_count)),
    # `Iron wall / / King / 20 Soldier`: a title stands above a gap.
    CandidateFilter("stands-apart", ("open",), ("words", "heading"), _when(non_card_lines.stands_apart)),
    # `Here is my list / King / 20 Soldier`: it speaks of the list.
    CandidateFilter("introduction", ("open",), ("words", "heading"), _when(non_card_lines.introduces_the_list)),
    # `Bob  9:14 PM / 20 Soldier`: a name and a time.
    CandidateFilter("chat-header", ("open",), ("words",), _when(non_card_lines.is_a_chat_header)),
    # `20 Soldier / Thanks, / Bob`: a name below a greeting.
    CandidateFilter("signature", ("open",), _HARMLESS, _when(non_card_lines.is_a_signature)),
    # `Front 20 / 10 Soldier / 10 Archer`: 20 is what stands below it.
    CandidateFilter("subtotal", ("open",), ("words", "heading"), _when(non_card_lines.heads_its_subtotal)),
    # `Marth / 4 Marth, Star and Savior`: the unit's name heads its cards.
    CandidateFilter("heads-its-unit", ("open",), ("heading",), _when(non_card_lines.heads_its_unit)),
    # `King / 10 Soldier / 10 Archer / 21`: 21 is the total.
    CandidateFilter("sums-up", ("open",), _HARMLESS, _when(non_card_lines.sums_up)),
)
