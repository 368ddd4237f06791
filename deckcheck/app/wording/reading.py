"""The words for how a document was read."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from deckcheck.cards.card import Card, UnknownCard
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.names import is_japanese
from deckcheck.deck.deck import copies_in
from deckcheck.deck.references import Reference
from deckcheck.deck.remarks import About, Remark
from deckcheck.decklists.document import Document
from deckcheck.decklists.reading import Item, Reading, ReadLine
from deckcheck.decklists.text.totals import Sum, sums_in
from deckcheck.findings import Finding, Verdict, listing, plural, quoted

MOST_SUGGESTIONS = 5
# A list with more unknown cards than this is no real deck, and gets suggestions only for its first few.
_MOST_SUGGESTED_FOR = 100
_NO_CARD = "If it holds cards, give each its count and exact name; if not, start the line with #."


class Fork(NamedTuple):
    """A line with several readings. It `matters` if the verdict hangs on it; `verdicts` are then each reading's."""

    line: ReadLine
    verdicts: tuple[Verdict, ...]
    matters: bool


def reading_findings(document: Document, forks: Sequence[Fork]) -> list[Finding]:
    if not (forks or document.remarks or document.deck.aside) and all(map(_is_plain, document.lines)):
        return []
    deck = document.deck
    in_deck = {entry.line for entry in deck.entries}
    items = [(line.number, item) for line in document.lines for item in line.reading.items if line.number in in_deck]
    items = [(number, item) for number, item in items if item.copies and not item.is_aside]
    remarks = [
        *document.remarks,
        *(own._replace(line=number) for number, item in items for own in item.reference.remarks),
    ]
    findings = [
        *_unknown_cards(document.catalog, items),
        *(_unread(line) for line in document.lines_read_as("unread")),
        *_remark_findings(document.catalog, remarks),
        *(_two_readings(document, fork) for fork in forks),
        *(_wrong_sum(document, own) for own in sums_in(document.lines, deck) if _is_worth_a_warning(document, own)),
        *_set_aside(document),
        *_passed_over(document),
    ]
    findings = _said_once(findings)
    if not deck.is_known and not any(finding.severity == "unknown" for finding in findings):
        findings.append(_unsure_cards(document))
    return _with_advice(document, findings)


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
    from deckcheck.cards.lookup import suggest

    card = reference.card
    candidates = list(card.candidates) if isinstance(card, UnknownCard) else []
    return candidates[:limit] or suggest(catalog, reference.text, limit)


def card_details(catalog: Catalog, card: Card) -> list[str]:
    """Enough to tell a card from the others of its unit, the most telling first."""
    game = catalog.game
    fields = sorted(game.fields_with("column"), key=lambda field: field != game.words.bracketed)
    values = [(field, own) for field in fields if (own := card.values(field))]
    facts = [f"{field} {'/'.join(map(str, own))}" if game.is_number(field) else str(own[0]) for field, own in values]
    return [*card.codes[:1], *facts[:4]]


def line_numbers(numbers: Sequence[int]) -> str:
    return f"{'line' if len(numbers) == 1 else 'lines'} {listing(map(str, numbers), most=6)}"


def taken_as(document: Document, line: ReadLine) -> str:
    return f"Line {line.number} has two readings, and is taken as {read_as(document, line.reading)}."


def read_as(document: Document, reading: Reading) -> str:
    if reading.kind == "cards":
        where = {"aside": ", as are the cards below", "deck": ", back in the deck"}.get(reading.zone or "", "")
        return "; ".join(_item_read_as(document, item, reading.zone == "aside") for item in reading.items) + where
    if reading.zone == "aside":
        return (
            f"{'a heading over' if reading.kind == 'heading' else 'the end of the list, above'} cards outside the deck"
        )
    if reading.kind == "heading" and reading.subject == "leader":
        return f"a heading over the {document.game.leader_word}"
    names = {"unread": "unreadable", "frame": "no part of the list"}
    is_in_doubt = reading.kind == "heading" and reading.subject in ("own", "mixed", "other")
    return "a heading within the deck" if is_in_doubt else names.get(reading.kind, reading.kind)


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
    reference = item.reference
    card = reference.spelling if reference.card.is_known else f"unknown card {quoted(reference.text)}"
    return (
        f"{item.copies} x {card}"
        + f" [{document.game.leader_word}]" * bool(item.role)
        + " [set aside]" * (item.is_aside or is_aside)
    )


def _unknown_cards(catalog: Catalog, items: list[tuple[int, Item]]) -> Iterator[Finding]:
    unknown = [(line, item) for line, item in items if not item.reference.card.is_known and not item.reference.remarks]
    suggested = len(unknown) if len(unknown) <= _MOST_SUGGESTED_FOR else _MOST_SUGGESTED_FOR // 5
    for index, (line, item) in enumerate(unknown):
        yield _unknown_card(catalog, line, item, suggestions_for(catalog, item.reference) if index < suggested else [])


def _unknown_card(catalog: Catalog, line: int, item: Item, suggested: list[Card]) -> Finding:
    card, text = item.reference.card, item.reference.text
    fitting = len(card.candidates) if isinstance(card, UnknownCard) else 0
    message = f"{quoted(text)} fits {fitting} cards" if fitting > 1 else f"unknown card {quoted(text)}"
    shown = [catalog.name_like(own, text) for own in suggested]
    if suggested:
        remedy = f"Did you mean {listing(map(quoted, shown), 'or')}?"
    else:
        remedy = "" if not catalog.could_know(text) else "Check its spelling." if item.is_certain else _NO_CARD
    choices = tuple((name, *card_details(catalog, own)) for name, own in zip(shown, suggested, strict=True))
    names = tuple(own.name for own in suggested)
    return Finding("unknown-card", "unknown", message, (text,), (line,), None, None, names, remedy, choices=choices)


def _unread(line: ReadLine) -> Finding:
    text = quoted(line.reading.text)
    if line.reading.subject == "format":
        remedy = "If it does, write `Format: NAME`; if not, start the line with #."
        return Finding(
            "unreadable-line",
            "unknown",
            f"cannot tell whether {text} names the format",
            lines=(line.number,),
            remedy=remedy,
        )
    return Finding(
        "unreadable-line", "unknown", f"cannot tell what {text} holds", lines=(line.number,), remedy=_NO_CARD
    )


def _unsure_cards(document: Document) -> Finding:
    """Left only when the line that cast the doubt is itself outside the deck."""
    lines = tuple(line.number for line in document.lines if line.reading.zone == "unsure")
    return Finding(
        "unreadable-line",
        "unknown",
        "cannot tell whether the cards below are in the deck",
        lines=lines,
        remedy=_NO_CARD,
    )


def _remark_findings(catalog: Catalog, remarks: list[Remark]) -> Iterator[Finding]:
    descriptions = [remark for remark in remarks if remark.about is About.DESCRIBED]
    uncompared = [
        own
        for own in remarks
        if own.about is About.CODE_WINS and not catalog.could_know(own.text) and is_japanese(own.text)
    ]
    for remark in remarks:
        if remark.about is not About.DESCRIBED and not (uncompared and remark in uncompared):
            yield replace(_remark_finding(catalog, remark), lines=(remark.line,))
    if uncompared:
        message = "the codes are taken, since the Japanese names beside them cannot be compared"
        yield Finding("name-mismatch", "warning", message, _names_in(uncompared), tuple(own.line for own in uncompared))
    if descriptions:
        message = listing(f"{quoted(own.text)} is {own.cards[0].name}" for own in descriptions) + ": no other card fits"
        yield Finding("described", "note", message, _names_in(descriptions), tuple(own.line for own in descriptions))


def _names_in(remarks: Iterable[Remark]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(card.name for remark in remarks for card in remark.cards))


def _remark_finding(catalog: Catalog, remark: Remark) -> Finding:
    names, number, text = _names_in([remark]), remark.number, remark.text
    if remark.about is About.OTHER_GAME:
        return Finding("game", "warning", f"the file says {text[:40]}, but it is read as {catalog.game.name}, as asked")
    name, codes = quoted(names[0]), remark.cards[0].codes
    mismatch = f"{number or 'this card'} is {name}, but the line says {quoted(text)}"
    if remark.about is About.NAME_OR_CODE:
        return Finding(
            "name-mismatch", "unknown", mismatch, names, suggestions=names, remedy="Keep either the name or the code."
        )
    if remark.about is About.CODE_WINS:
        return Finding(
            "name-mismatch", "warning", mismatch, names, remedy=f"The {'code' if number else 'card'} wins; check it."
        )
    if remark.about is About.AMBIGUOUS_ID:
        message = f"{text} is ambiguous: it stands twice in the card list ({number}), both times for {name}"
        return Finding(
            "printing", "warning", message, names, remedy="That card is counted; check it against the real one."
        )
    if remark.about is About.NOT_IN_THAT_SET:
        return Finding(
            "printing",
            "warning",
            f"{name} was not printed in {text}",
            names,
            remedy=f"Its printings are {listing(codes)}.",
        )
    own = listing(code for code in codes if catalog.game.number_of(code) == number.upper())
    message = f"{number} has no printing {text}; it is read as {name}"
    return Finding("printing", "warning", message, names, remedy=f"Its printings are {own}.")


def _two_readings(document: Document, fork: Fork) -> Finding:
    from deckcheck.decklists.editing.spelling import spelt_out

    line = fork.line
    text = quoted(" ".join(line.raw.split()) or read_as(document, line.reading))
    ways = []
    for place, reading in enumerate(line.readings):
        written = " and ".join(map(quoted, spelt_out(document.game, line, reading)))
        meaning = "" if reading.kind == "cards" and not reading.zone else f" for {read_as(document, reading)}"
        ways.append(written + meaning + (f" ({fork.verdicts[place].upper()})" if fork.verdicts else ""))
    cards = tuple(dict.fromkeys(item.reference.card.name for reading in line.readings for item in reading.items))
    if fork.matters:
        message = f"{text} can be read in {len(ways)} ways, and the verdict depends on which"
    else:
        taken = read_as(document, line.reading)
        message = f"{text} is taken as {taken}, for the total and the hash; the verdict is the same however it is meant"
    remedy = f"Write {', or '.join(ways)}."
    return Finding(
        "two-readings", "unknown" if fork.matters else "warning", message, cards, (line.number,), remedy=remedy
    )


def _is_worth_a_warning(document: Document, own: Sum) -> bool:
    """A line that is in doubt anyway may well explain a shortfall."""
    return not own.is_right and not (document.deck.may_hold_more and own.actual < own.stated.cards)


def _wrong_sum(document: Document, own: Sum) -> Finding:
    line, stated = document.lines[own.place], own.stated.cards
    if own.covers is None:
        message = f"the list says {plural(stated, 'card')}, but holds {own.actual}"
        remedy = "Look for a missing or doubled line, or correct the total."
        if own.actual == stated + 1 and any(entry.role == "named" for entry in document.deck.entries):
            remedy = f"The {document.game.leader_word} on a line of its own is one more card. {remedy}"
    else:
        numbers = [document.lines[place].number for place in own.covers if document.lines[place].reading.items]
        section = f"lines {numbers[0]} to {numbers[-1]} hold" if len(numbers) > 1 else "its section holds"
        message = f"{quoted(line.reading.text)} says {plural(stated, 'card')}, but {section} {own.actual}"
        remedy = "Look for a missing count or line there, or correct the heading."
    return Finding("stated-total", "warning", message, (), (line.number,), own.actual, stated, remedy=remedy)


def _set_aside(document: Document) -> Iterator[Finding]:
    if aside := document.deck.aside:
        count = copies_in(aside)
        message = f"{plural(count, 'card')} set aside: not in the total, the hash or the odds"
        names = tuple(dict.fromkeys(entry.card.name for entry in aside))
        yield Finding("set-aside", "note", message, names, tuple(sorted({entry.line for entry in aside})), count)


def _passed_over(document: Document) -> Iterator[Finding]:
    lines = [line for line in document.lines_read_as("title", "frame") if len(line.readings) == 1]
    if lines:
        texts = (
            quoted(text if len(text) <= 40 else f"{text[:37]}...") for text in (line.reading.text for line in lines)
        )
        message = f"passed over, as no part of the list: {listing(texts, most=4)}"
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
        return catalog.update_advice.strip()
    if lacking and (is_unknown or any(map(is_japanese, texts))):
        missing = listing(own.holds for own in lacking)
        return f"The {missing} are not installed; `deckcheck catalog update {game.id}` adds them."
    lacks = game.card_list.lacks if game.card_list else ""
    return f"{lacks} You can add a card as data: `deckcheck catalog list` shows where.".strip() if is_hopeless else ""
