"""From the candidates that a line has left to its readings. What harmless words are depends on where they stand."""

from __future__ import annotations

from collections.abc import Hashable

from deckcheck.decklists.reading import Reading, ReadLine, Trait
from deckcheck.decklists.text import non_card_lines
from deckcheck.decklists.text.candidates import SIGNS_ROUND_A_TITLE, Candidate
from deckcheck.decklists.text.context import LineContext
from deckcheck.decklists.text.filters import Filtered


def read_line_from(at: LineContext, number: int, left: Filtered) -> ReadLine:
    """An open reading covers whatever else the line may be, so the others are then only remote."""
    candidates, raw = left.candidates, at.line.raw
    if len(candidates) == 1:
        return ReadLine(number, (_placed(at, candidates[0]),), left.decided_by, raw)
    by_effect: dict[Hashable, Reading] = {}
    for reading in (_placed(at, candidate) for candidate in candidates):
        by_effect.setdefault(_effect(reading), reading)
    readings = tuple(by_effect.values())
    open_reading = next((candidate.reading for candidate in candidates if candidate.form in ("open", "minus")), None)
    if not open_reading:
        return ReadLine(number, readings, left.decided_by, raw)
    remote = tuple(reading for reading in readings if reading is not open_reading)
    return ReadLine(number, (open_reading,), left.decided_by, raw, remote)


def _effect(reading: Reading) -> Hashable:
    items = tuple((item.reference.card.id, item.copies, item.role, item.is_aside) for item in reading.items)
    return reading.kind, reading.subject, reading.zone, reading.fault, items


def _placed(at: LineContext, candidate: Candidate) -> Reading:
    if candidate.form == "words":
        return _words_in_place(at, candidate.reading)
    if candidate.form == "heading":
        return _heading_in_place(at, candidate.reading)
    return candidate.reading


def _words_in_place(at: LineContext, frame: Reading) -> Reading:
    line, words = at.line, at.line.words
    heads_its_number = frame.stated and at.heads(frame.stated.cards) and frame.stated.cards != at.copies_elsewhere
    if not heads_its_number and not line.is_comment and non_card_lines.is_a_total_in_own_words(at, frame):
        return frame._replace(kind="total", remark=frame.text)
    frame = frame if heads_its_number else frame._replace(stated=None)
    if not at.has_cards_below or non_card_lines.is_a_chat_header(at):
        return frame
    if not at.has_cards_above and words.has("greeting", "sign_off") and not line.is_comment:
        return frame
    looks_like_a_heading = heads_its_number or (line.style and at.below and not words.has("deck", "title"))
    if at.is_first and not looks_like_a_heading and words.spoken:
        return Reading("title", _title_of(at, frame.text), comment=frame.comment)
    if not at.has_cards_above and not (at.below or line.style):
        return frame
    text = words.text or frame.text
    if kind := _kind_without_a_heading(at):
        return frame._replace(kind="heading", text=text, subject="kind", traits=(kind,))
    return frame._replace(kind="heading", text=text, zone="deck", subject="own", remark=text)


def _heading_in_place(at: LineContext, heading: Reading) -> Reading:
    """`18 characters` below the list heads nothing. `My fire deck`, or `Vulca` apart at its top, is its title."""
    words = at.line.words
    if at.line.is_comment:
        return heading
    if heading.subject == "deck" and at.is_first and not words.numbers and (title := _after_deck_label(at)):
        return Reading("title", title, comment=heading.comment)
    if heading.subject != "kind":
        return heading
    if words.numbers and not non_card_lines.heads_its_subtotal(at) and not non_card_lines.heads_its_unit(at):
        return Reading("frame", " ".join(at.line.raw.split()), comment=heading.comment)
    if not at.is_first or at.line.style or words.numbers or words.has("trait") or not at.has_cards_below:
        return heading
    is_the_only_one = at.precedes_blank and at.whole.last_deck_heading == at.index
    is_a_title = words.has("title") or (is_the_only_one and (heading.traits or words.has("unit")))
    return Reading("title", _title_of(at, heading.text), comment=heading.comment) if is_a_title else heading


def _title_of(at: LineContext, text: str) -> str:
    return _after_deck_label(at) or text.strip(SIGNS_ROUND_A_TITLE)


def _after_deck_label(at: LineContext) -> str:
    """`Red Rush` of `Deck: Red Rush`, or nothing."""
    words = at.line.words
    label, _, rest = words.quotation.partition(":")
    is_the_label = words.tokens[0].is_a("deck") and " " not in label.strip()
    return rest.strip(SIGNS_ROUND_A_TITLE) if is_the_label else ""


def _kind_without_a_heading(at: LineContext) -> Trait | None:
    """In a list headed by types, one unknown word above all the cards of the one type that has no heading names it."""
    whole, below, field = at.whole, at.below, at.whole.game.group_by
    if not below or not field or whole.game.is_number(field) or len(at.line.words.text.split()) > 1:
        return None
    headings = filter(None, (line.reading_as("heading") for line in whole.lines))
    headed = {trait.value for heading in headings for trait in heading.traits if trait.field == field}
    values = below[0].reference.card.values(field) or ()
    of_that_kind = [item for item in whole.items if item.reference.card.values(field) == values]
    is_all_of_one_kind = len(values) == 1 and len(below) > 1 and of_that_kind == list(below)
    return Trait(field, values[0]) if is_all_of_one_kind and len(headed) > 1 and values[0] not in headed else None
