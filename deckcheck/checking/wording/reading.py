"""The words for how a document was read."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from deckcheck.cards.card import Card, UnknownCard
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.names import is_japanese
from deckcheck.checking.wording.terms import leader_word, name_of, spelling_of, verdict_name
from deckcheck.deck.deck import copies_in
from deckcheck.deck.references import Reference
from deckcheck.deck.remarks import Remark, RemarkKind
from deckcheck.decklists.document import Document
from deckcheck.decklists.reading import Item, Reading, ReadLine
from deckcheck.decklists.text.budget import PAST_THE_LIMIT
from deckcheck.decklists.text.totals import Sum, sums_in
from deckcheck.findings import Finding, Verdict
from deckcheck.language import N_, game_word, language, tr, trn
from deckcheck.phrases import card_count, did_you_mean, listing, quoted

MOST_SUGGESTIONS = 5
# A list with more unknown cards than this is no real deck, and gets suggestions only for its first few.
_MOST_SUGGESTED_FOR = 100
_NO_CARD = N_("If it holds cards, give each its count and exact name; if not, start the line with #.")
_KINDS = {
    "unread": N_("unreadable"),
    "frame": N_("no part of the list"),
    "title": N_("title"),
    "heading": N_("heading"),
    "total": N_("total"),
    "comment": N_("comment"),
}


class AmbiguousLine(NamedTuple):
    """A line with several readings. It `matters` if the verdict hangs on it; `verdicts` are then each reading's."""

    line: ReadLine
    verdicts: tuple[Verdict, ...]
    matters: bool


def reading_findings(document: Document, ambiguous: Sequence[AmbiguousLine]) -> list[Finding]:
    if not (ambiguous or document.remarks or document.deck.aside) and all(map(_is_plain, document.lines)):
        return []
    deck, items = document.deck, _items_in_deck(document)
    of_items = (own._replace(line=number) for number, item in items for own in item.reference.remarks)
    findings = [
        *_past_the_limit(document),
        *_unknown_cards(document.catalog, items),
        *(_unread(line) for line in document.lines_read_as("unread")),
        *_remark_findings(document.catalog, [*document.remarks, *of_items]),
        *(_two_readings(document, ambiguity) for ambiguity in ambiguous),
        *(_wrong_sum(document, own) for own in sums_in(document.lines, deck) if _is_worth_a_warning(document, own)),
        *_set_aside(document),
        *_passed_over(document),
    ]
    findings = _said_once(findings)
    if not deck.is_known and not any(finding.severity == "unknown" for finding in findings):
        findings.append(_unsure_cards(document))
    return _with_advice(document, findings)


def _items_in_deck(document: Document) -> list[tuple[int, Item]]:
    """Each with its line's number."""
    in_deck = {entry.line for entry in document.deck.entries}
    lines = (line for line in document.lines if line.number in in_deck)
    return [(line.number, item) for line in lines for item in line.reading.items if item.copies and not item.is_aside]


def _past_the_limit(document: Document) -> Iterator[Finding]:
    if first := next((line for line in document.lines if line.rule == PAST_THE_LIMIT), None):
        message = tr("too many lines above are unclear, so from here on only the plainest were read in full")
        remedy = tr("Mend or remove those lines, and check again.")
        yield Finding("too-many-unclear", "unknown", message, lines=(first.number,), remedy=remedy)


def _is_plain(line: ReadLine) -> bool:
    reading = line.readings[0]
    if line.rule not in ("named-cards", "as-written"):
        return False
    if reading.kind != "cards":
        return reading.kind not in ("unread", "frame")
    return all(
        item.reference.card.is_known and not item.reference.remarks and item.is_certain for item in reading.items
    )


def suggestions_for(catalog: Catalog, reference: Reference, limit: int = MOST_SUGGESTIONS) -> list[Card]:
    from deckcheck.cards.lookup.matching import suggest

    card = reference.card
    candidates = list(card.candidates) if isinstance(card, UnknownCard) else []
    return candidates[:limit] or suggest(catalog, reference.text, limit)


def card_details(catalog: Catalog, card: Card) -> list[str]:
    """Enough to tell a card from the others of its unit, the most telling first."""
    game = catalog.game
    fields = sorted(game.fields_with("column"), key=lambda field: field != game.words.bracketed)
    values = [(field, own) for field in fields if (own := card.values(field))]
    facts = [
        f"{game_word(field)} {'/'.join(map(str, own))}" if game.is_number(field) else game_word(str(own[0]))
        for field, own in values
    ]
    return [*card.codes[:1], *facts[:4]]


def taken_as(document: Document, line: ReadLine) -> str:
    taken = read_as(document, line.reading)
    return tr("Line {line} has two readings, and is taken as {reading}.", line=line.number, reading=taken)


def read_as(document: Document, reading: Reading) -> str:
    is_heading = reading.kind == "heading"
    if reading.kind == "cards":
        cards = "; ".join(_item_read_as(document, item, reading.zone == "aside") for item in reading.items)
        if reading.zone == "aside":
            return tr("{cards}, as are the cards below", cards=cards)
        return tr("{cards}, back in the deck", cards=cards) if reading.zone == "deck" else cards
    if reading.zone == "aside" and is_heading:
        return tr("a heading over cards outside the deck")
    if reading.zone == "aside":
        return tr("the end of the list, above cards outside the deck")
    if is_heading and reading.subject == "leader":
        return tr("a heading over the {leader}", leader=leader_word(document.catalog))
    if is_heading and reading.subject in ("own", "mixed", "other"):
        return tr("a heading within the deck")
    return tr(_KINDS[reading.kind]) if reading.kind in _KINDS else reading.kind


def line_readings(document: Document) -> list[tuple[int, str, str]]:
    """For each line that is not blank: its number, how it was read, and the rule that decided."""
    aside = {entry.line for entry in document.deck.aside} - {entry.line for entry in document.deck.entries}
    read: dict[int, tuple[list[str], str]] = {}
    for line in document.lines:
        if line.reading.kind != "blank":
            taken = line.reading.with_items(is_aside=True) if line.number in aside else line.reading
            ways = " | or ".join(read_as(document, reading) for reading in (taken, *line.readings[1:]))
            read[line.number] = ([*read.get(line.number, ([], ""))[0], ways], line.rule)
    return [(number, "; ".join(ways), rule) for number, (ways, rule) in sorted(read.items())]


def _item_read_as(document: Document, item: Item, is_aside: bool) -> str:
    reference, catalog = item.reference, document.catalog
    card = spelling_of(catalog, reference.card, reference.code) if reference.card.is_known else _unknown(reference.text)
    marks = [leader_word(catalog)] * bool(item.role) + [tr("set aside")] * (item.is_aside or is_aside)
    return f"{item.copies} x {card}" + "".join(f" [{mark}]" for mark in marks)


def _unknown(text: str) -> str:
    return tr("unknown card {text}", text=quoted(text))


def _unknown_cards(catalog: Catalog, items: list[tuple[int, Item]]) -> Iterator[Finding]:
    unknown = [(line, item) for line, item in items if not item.reference.card.is_known and not item.reference.remarks]
    suggested = len(unknown) if len(unknown) <= _MOST_SUGGESTED_FOR else _MOST_SUGGESTED_FOR // 5
    for index, (line, item) in enumerate(unknown):
        yield _unknown_card(catalog, line, item, suggestions_for(catalog, item.reference) if index < suggested else [])


def _unknown_card(catalog: Catalog, line: int, item: Item, suggested: list[Card]) -> Finding:
    card, text = item.reference.card, item.reference.text
    fitting = len(card.candidates) if isinstance(card, UnknownCard) else 0
    message = tr("{text} fits {count} cards", text=quoted(text), count=fitting) if fitting > 1 else _unknown(text)
    shown = [catalog.name_like(own, text) if language() == "en" else name_of(catalog, own) for own in suggested]
    if suggested:
        remedy = did_you_mean(shown).strip()
    else:
        remedy = "" if not catalog.could_know(text) else tr("Check its spelling.") if item.is_certain else tr(_NO_CARD)
    choices = tuple((name, *card_details(catalog, own)) for name, own in zip(shown, suggested, strict=True))
    names = tuple(own.name for own in suggested)
    return Finding("unknown-card", "unknown", message, (text,), (line,), None, None, names, remedy, choices=choices)


def _unread(line: ReadLine) -> Finding:
    text = quoted(line.reading.text)
    if line.reading.subject == "format":
        message = tr("cannot tell whether {text} names the format", text=text)
        remedy = tr("If it does, write `Format: NAME`; if not, start the line with #.")
    else:
        message, remedy = tr("cannot tell what {text} holds", text=text), tr(_NO_CARD)
    return Finding("unreadable-line", "unknown", message, lines=(line.number,), remedy=remedy)


def _unsure_cards(document: Document) -> Finding:
    """Left only when the line that cast the doubt is itself outside the deck."""
    lines = tuple(line.number for line in document.lines if line.reading.zone == "unsure")
    message = tr("cannot tell whether the cards below are in the deck")
    return Finding("unreadable-line", "unknown", message, lines=lines, remedy=tr(_NO_CARD))


def _remark_findings(catalog: Catalog, remarks: list[Remark]) -> Iterator[Finding]:
    descriptions = [remark for remark in remarks if remark.about is RemarkKind.DESCRIBED]
    uncompared = [remark for remark in remarks if _is_uncompared(catalog, remark)]
    for remark in remarks:
        if remark.about is not RemarkKind.DESCRIBED and not _is_uncompared(catalog, remark):
            yield replace(_remark_finding(catalog, remark), lines=(remark.line,))
    if uncompared:
        message = tr("the codes are taken, since the Japanese names beside them cannot be compared")
        yield Finding("name-mismatch", "warning", message, _names_in(uncompared), tuple(own.line for own in uncompared))
    if descriptions:
        taken = (
            tr("{text} is {card}", text=quoted(own.text), card=name_of(catalog, own.cards[0])) for own in descriptions
        )
        message = tr("{descriptions}: no other card fits", descriptions=listing(taken))
        yield Finding("described", "note", message, _names_in(descriptions), tuple(own.line for own in descriptions))


def _is_uncompared(catalog: Catalog, remark: Remark) -> bool:
    return remark.about is RemarkKind.CODE_WINS and is_japanese(remark.text) and not catalog.could_know(remark.text)


def _names_in(remarks: Iterable[Remark]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(card.name for remark in remarks for card in remark.cards))


def _remark_finding(catalog: Catalog, remark: Remark) -> Finding:
    names, number, text = _names_in([remark]), remark.number, remark.text
    if remark.about is RemarkKind.OTHER_GAME:
        message = tr("the file says {text}, but it is read as {game}, as asked", text=text[:40], game=catalog.game.name)
        return Finding("game", "warning", message)
    name, codes = quoted(name_of(catalog, remark.cards[0])), remark.cards[0].codes
    mismatch = tr(
        "{code} is {card}, but the line says {text}", code=number or tr("this card"), card=name, text=quoted(text)
    )
    if remark.about is RemarkKind.NAME_OR_CODE:
        remedy = tr("Keep either the name or the code.")
        return Finding("name-mismatch", "unknown", mismatch, names, suggestions=names, remedy=remedy)
    if remark.about is RemarkKind.CODE_WINS:
        remedy = tr("The code wins; check it.") if number else tr("The card wins; check it.")
        return Finding("name-mismatch", "warning", mismatch, names, remedy=remedy)
    figures = {"text": text, "code": number, "card": name}
    if remark.about is RemarkKind.AMBIGUOUS_ID:
        message = tr("{text} is ambiguous: it stands twice in the card list ({code}), both times for {card}", **figures)
        remedy = tr("That card is counted; check it against the real one.")
    elif remark.about is RemarkKind.NOT_IN_THAT_SET:
        message = tr("{card} was not printed in {text}", **figures)
        remedy = tr("Its printings are {codes}.", codes=listing(codes))
    else:
        own = listing(code for code in codes if catalog.game.number_of(code) == number.upper())
        message = tr("{code} has no printing {text}; it is read as {card}", **figures)
        remedy = tr("Its printings are {codes}.", codes=own)
    return Finding("printing", "warning", message, names, remedy=remedy)


def _two_readings(document: Document, ambiguity: AmbiguousLine) -> Finding:
    from deckcheck.decklists.editing.spelling import unambiguous_lines

    line = ambiguity.line
    text = quoted(" ".join(line.raw.split()) or read_as(document, line.reading))
    ways = []
    for place, reading in enumerate(line.readings):
        way = tr(" and ").join(map(quoted, unambiguous_lines(document.game, line, reading)))
        if reading.kind != "cards" or reading.zone:
            way = tr("{text} for {reading}", text=way, reading=read_as(document, reading))
        ways.append(way + (f" ({verdict_name(ambiguity.verdicts[place])})" if ambiguity.verdicts else ""))
    cards = tuple(dict.fromkeys(item.reference.card.name for reading in line.readings for item in reading.items))
    if ambiguity.matters:
        message = tr("{text} can be read in {count} ways, and the verdict depends on which", text=text, count=len(ways))
    else:
        message = tr(
            "{text} is taken as {reading}, for the total and the hash; the verdict is the same however it is meant",
            text=text,
            reading=read_as(document, line.reading),
        )
    remedy = tr("Write {ways}.", ways=tr(", or ").join(ways))
    return Finding(
        "two-readings", "unknown" if ambiguity.matters else "warning", message, cards, (line.number,), remedy=remedy
    )


def _is_worth_a_warning(document: Document, own: Sum) -> bool:
    """A line that is in doubt anyway may well explain a shortfall."""
    return not own.is_right and not (document.deck.may_hold_more and own.actual < own.stated.cards)


def _wrong_sum(document: Document, own: Sum) -> Finding:
    line, stated = document.lines[own.place], own.stated.cards
    if own.covers is None:
        message = tr("the list says {stated}, but holds {count}", stated=card_count(stated), count=own.actual)
        remedy = tr("Look for a missing or doubled line, or correct the total.")
        if own.actual == stated + 1 and any(entry.role == "named" for entry in document.deck.entries):
            hint = tr("The {leader} on a line of its own is one more card.", leader=leader_word(document.catalog))
            remedy = f"{hint} {remedy}"
    else:
        numbers = [document.lines[place].number for place in own.covers if document.lines[place].reading.items]
        figures = {"text": quoted(line.reading.text), "stated": card_count(stated), "count": own.actual}
        message = tr("{text} says {stated}, but its section holds {count}", **figures)
        if len(numbers) > 1:
            figures |= {"first": numbers[0], "last": numbers[-1]}
            message = tr("{text} says {stated}, but lines {first} to {last} hold {count}", **figures)
        remedy = tr("Look for a missing count or line there, or correct the heading.")
    return Finding("stated-total", "warning", message, (), (line.number,), own.actual, stated, remedy=remedy)


def _set_aside(document: Document) -> Iterator[Finding]:
    if aside := document.deck.aside:
        count = copies_in(aside)
        message = trn(
            "{count} card set aside: not in the total, the hash or the odds",
            "{count} cards set aside: not in the total, the hash or the odds",
            count,
        )
        names = tuple(dict.fromkeys(entry.card.name for entry in aside))
        yield Finding("set-aside", "note", message, names, tuple(sorted({entry.line for entry in aside})), count)


def _passed_over(document: Document) -> Iterator[Finding]:
    lines = [line for line in document.lines_read_as("title", "frame") if len(line.readings) == 1]
    if lines:
        texts = (
            quoted(text if len(text) <= 40 else f"{text[:37]}...") for text in (line.reading.text for line in lines)
        )
        message = tr("passed over, as no part of the list: {texts}", texts=listing(texts, most=4))
        yield Finding("passed-over", "note", message, lines=tuple(line.number for line in lines))


def _said_once(findings: Iterable[Finding]) -> list[Finding]:
    lines: dict[Finding, list[int]] = {}
    for finding in findings:
        lines.setdefault(replace(finding, lines=()), []).extend(finding.lines)
    return [replace(finding, lines=tuple(dict.fromkeys(numbers))) for finding, numbers in lines.items()]


def _with_advice(document: Document, findings: list[Finding]) -> list[Finding]:
    """What would make more cards known is said once, with the first finding that it may mend."""
    about_names = [own for own in findings if own.rule in ("unknown-card", "unreadable-line", "name-mismatch")]
    if not about_names:
        return findings
    first = min(about_names, key=lambda own: (own.severity != "unknown", own.lines))
    numbers = {number for own in about_names for number in own.lines}
    texts = [line.raw or read_as(document, line.reading) for line in document.lines if line.number in numbers]
    is_hopeless = any(own.rule == "unknown-card" and not own.suggestions for own in about_names)
    advice = _advice(document.catalog, texts, first.severity == "unknown", is_hopeless)
    return [replace(own, advice=advice) if own is first else own for own in findings]


def _advice(catalog: Catalog, texts: list[str], is_unknown: bool, is_hopeless: bool) -> str:
    game = catalog.game
    lacking = dict.fromkeys(own for text in texts[:200] for own in catalog.lists_lacking_for(text))
    if catalog.partial and is_unknown:
        return catalog.update_advice
    if lacking and (is_unknown or any(map(is_japanese, texts))):
        missing = listing(game_word(own.holds) for own in lacking)
        return tr(
            "The {names} are not installed; `deckcheck catalog update {game}` adds them.", names=missing, game=game.id
        )
    lacks = game_word(game.card_list.lacks) if game.card_list else ""
    way_out = tr("You can add a card as data: `deckcheck catalog list` shows where.")
    return f"{lacks} {way_out}".strip() if is_hopeless else ""
