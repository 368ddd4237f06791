"""The words for how a document was read, and for its names, codes and printings that do not agree."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from deckcheck.cards.catalog import Catalog
from deckcheck.cards.names import is_japanese
from deckcheck.checking.other_readings import Readings
from deckcheck.checking.wording.lines import two_readings_finding
from deckcheck.checking.wording.terms import leader_word, name_of, verdict_name
from deckcheck.checking.wording.unknown_cards import NO_CARD_REMEDY, unknown_card_findings, with_advice
from deckcheck.deck.deck import copies_in
from deckcheck.deck.remarks import Remark, RemarkKind
from deckcheck.decklists.document import Document
from deckcheck.decklists.reading import Item, ReadLine
from deckcheck.decklists.text.totals import Sum, sums_in, wrong_totals
from deckcheck.decklists.text.vocabulary import topics_of
from deckcheck.findings import Finding
from deckcheck.language import tr, trn
from deckcheck.phrases import card_count, labelled, listing, quoted, sentence, sentences

_LONGEST_QUOTATION, _MOST_QUOTATIONS = 200, 30


def reading_findings(document: Document, readings: Readings, plain_errors: Sequence[Finding]) -> list[Finding]:
    """All that there is to say of how the document was read. `plain_errors` hold of the plain reading only."""
    if not (readings.ambiguous or document.remarks or document.deck.aside) and all(map(_is_plain, document.lines)):
        return []
    findings = _said_once(_each_finding(document, readings, plain_errors))
    return _with_encoding(document, with_advice(document, findings))


def _each_finding(document: Document, readings: Readings, plain_errors: Sequence[Finding]) -> Iterator[Finding]:
    items = _items_in_deck(document)
    card_remarks = [remark._replace(line=number) for number, item in items for remark in item.reference.remarks]
    yield from _past_the_limit(document)
    yield from unknown_card_findings(document.catalog, items)
    yield from map(_unread, document.lines_read_as("unread"))
    yield from remark_findings(document.catalog, [*document.remarks, *card_remarks])
    # A line that is reported as unknown or unread needs no word on what else it may be.
    reported = {number for number, item in items if not item.reference.card.is_known}
    for ambiguity in readings.ambiguous:
        line = ambiguity.line
        is_reported = line.reading.kind == "unread" or line.number in reported
        if not is_reported or all(reading.items and not reading.zone for reading in line.readings):
            yield two_readings_finding(document, ambiguity)
    contradicted = wrong_totals(document.lines, document.deck)
    for total in sums_in(document.lines, document.deck):
        if _is_worth_a_warning(document, total):
            finding = _wrong_sum(document, total)
            yield _left_open(finding, readings, plain_errors) if total in contradicted else finding
    yield from _set_aside(document)
    yield from _passed_over(document)
    if readings.remarks_matter:
        yield _open_remarks(document, readings, plain_errors)
    yield from _remarks(document, are_open=readings.remarks_matter)


def _items_in_deck(document: Document) -> list[tuple[int, Item]]:
    """The items that count towards the deck, each with its line's number."""
    in_deck = {entry.line for entry in document.deck.entries}
    lines = (line for line in document.lines if line.number in in_deck)
    return [(line.number, item) for line in lines for item in line.reading.items if item.copies and not item.is_aside]


def _past_the_limit(document: Document) -> Iterator[Finding]:
    if first := next((line for line in document.lines if line.reading.subject == "limit"), None):
        message = tr("too many lines above are unclear, so from here on none was read")
        remedy = tr("Mend or remove those lines, and check again.")
        yield Finding("too-many-unclear", "unknown", message, lines=(first.number,), remedy=remedy)


def _is_plain(line: ReadLine) -> bool:
    reading = line.reading
    if reading.kind in ("unread", "frame", "title", "count") or reading.stated or reading.remark or line.remarks:
        return False
    return not reading.is_open and not any(item.remark or item.reference.remarks for item in reading.items)


def _unread(line: ReadLine) -> Finding:
    text = quoted(line.reading.text)
    if line.reading.subject == "format":
        message = tr("cannot tell whether {text} names the format", text=text)
        remedy = tr("If it does, write `Format: NAME`; if not, start the line with #.")
    elif line.reading.subject == "rules":
        message = tr("{text} may name a card that changes the deck's limits, by figures that are not known", text=text)
        remedy = tr("Add the card as data, and set the limits in a house format.")
    elif line.reading.subject == "limit":
        message, remedy = tr("cannot tell what {text} holds", text=text), ""
    else:
        message, remedy = tr("cannot tell what {text} holds", text=text), tr(NO_CARD_REMEDY)
    return Finding("unreadable-line", "unknown", message, lines=(line.number,), remedy=remedy)


def _is_worth_a_warning(document: Document, total: Sum) -> bool:
    """Whether a total is wrong, and no line that is in doubt anyway could explain its shortfall."""
    return not total.is_right and not (document.deck.may_hold_more and total.actual < total.stated.cards)


def _wrong_sum(document: Document, total: Sum) -> Finding:
    line, stated = document.lines[total.line_index], total.stated.cards
    if total.covers is None:
        message = tr("the list says {stated}, but holds {count}", stated=card_count(stated), count=total.actual)
        remedy = tr("Look for a missing or doubled line, or correct the total.")
        if total.actual == stated + 1 and any(entry.role == "named" for entry in document.deck.entries):
            hint = tr("The {leader} on a line of its own is one more card.", leader=leader_word(document.catalog))
            remedy = f"{hint} {remedy}"
    else:
        numbers = [document.lines[index].number for index in total.covers if document.lines[index].reading.items]
        figures = {"text": quoted(line.reading.text), "stated": card_count(stated), "count": total.actual}
        message = tr("{text} says {stated}, but its section holds {count}", **figures)
        if len(numbers) > 1:
            figures |= {"first": numbers[0], "last": numbers[-1]}
            message = tr("{text} says {stated}, but lines {first} to {last} hold {count}", **figures)
        remedy = tr("Look for a missing count or line there, or correct the heading.")
    return Finding("stated-total", "warning", message, (), (line.number,), total.actual, stated, remedy=remedy)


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
        message = tr(
            "passed over, as no part of the list: {texts}", texts=_quotations(line.reading.text for line in lines)
        )
        yield Finding("passed-over", "note", message, lines=tuple(line.number for line in lines))


def _open_remarks(document: Document, readings: Readings, plain_errors: Sequence[Finding]) -> Finding:
    lines = document.open_remarks
    texts = _quotations(text for line in lines for text in line.remarks)
    message = tr("not understood, and may take cards out or change their count: {texts}", texts=texts)
    remedy = tr(
        "If these are only comments, put # before each, or add the line `Total: {count}`.", count=document.total
    )
    if document.deck.may_hold_more:
        remedy = tr("If these are only comments, put # before each.")
    finding = Finding("remarks", "unknown", message, lines=tuple(line.number for line in lines), remedy=remedy)
    return _left_open(finding, readings, plain_errors)


def _left_open(finding: Finding, readings: Readings, plain_errors: Sequence[Finding]) -> Finding:
    """The finding as a doubt, with what the deck is if its cards are as written."""
    if readings.verdicts not in ({"legal"}, {"illegal"}):
        return replace(finding, severity="unknown")
    [verdict] = readings.verdicts
    outcome = tr("With the cards as they stand, the deck is {verdict}", verdict=verdict_name(verdict))
    if plain_errors:
        outcome = labelled(outcome, listing([error.message for error in plain_errors], most=3))
    return replace(finding, severity="unknown", remedy=sentences(finding.remedy, sentence(outcome)))


def _with_encoding(document: Document, findings: list[Finding]) -> list[Finding]:
    """The findings, with a guessed encoding named in the first doubt about signs beyond ASCII."""
    encoding = document.source.encoding
    numbers = {line.number for line in document.lines if not line.raw.isascii()} if encoding.is_guessed else set()
    first = next((each for each in findings if each.severity == "unknown" and numbers.intersection(each.lines)), None)
    if not first:
        return findings
    advice = tr(
        "The file was read as {encoding}; if it is garbled, name its encoding with --encoding.", encoding=encoding.name
    )
    return [replace(each, advice=sentences(each.advice, advice)) if each is first else each for each in findings]


def _remarks(document: Document, *, are_open: bool) -> Iterator[Finding]:
    """One note for the words that nothing explains, and that the verdict does not hang on."""
    lines = (line for line in document.lines if not (are_open and line.remarks))
    remarks = {line.number: texts for line in lines if (texts := _remarks_on(line))}
    for number, text in _unmatched_names_aside(document):
        remarks.setdefault(number, []).append(text)
    if remarks:
        quotations = _quotations(text for texts in remarks.values() for text in texts)
        message = tr("not understood, and taken to change nothing: {texts}", texts=quotations)
        yield Finding("remarks", "note", message, lines=tuple(remarks))
    for line in document.lines_read_as("count"):
        if not line.reading.stated:
            message = tr("the column {header} is taken for the count", header=quoted(line.reading.text))
            yield Finding("remarks", "note", message, lines=(line.number,))


def _remarks_on(line: ReadLine) -> list[str]:
    """A comment needs no explaining. Words that may set cards aside are quoted with their two readings."""
    reading = line.reading
    is_in_a_comment = line.raw.lstrip().startswith(("# ", "//"))
    if is_in_a_comment or (reading.zone == "aside" and len(line.readings) > 1):
        return []
    on_cards = (item.remark for item in reading.items if not (item.is_aside and topics_of(item.remark)))
    return list(filter(None, [reading.remark, *on_cards]))


def _quotations(texts: Iterable[str]) -> str:
    return listing((quoted(text, _LONGEST_QUOTATION) for text in dict.fromkeys(texts)), most=_MOST_QUOTATIONS)


def _said_once(findings: Iterable[Finding]) -> list[Finding]:
    """The findings, with those that differ only in their lines joined."""
    lines: dict[Finding, list[int]] = {}
    for finding in findings:
        lines.setdefault(replace(finding, lines=()), []).extend(finding.lines)
    return [replace(finding, lines=tuple(dict.fromkeys(numbers))) for finding, numbers in lines.items()]


def _unmatched_names_aside(document: Document) -> Iterator[tuple[int, str]]:
    """Cards that are set aside get no warnings, but words beside their codes are not lost."""
    numbers = {entry.line for entry in document.deck.aside} - {entry.line for entry in document.deck.entries}
    for line in document.lines:
        if line.number in numbers:
            yield from ((line.number, item.reference.text) for item in line.reading.items if item.reference.remarks)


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
        return Finding("name-mismatch", "warning", mismatch, names, remedy=tr("The code wins; check it."))
    figures = {"text": text, "code": number, "card": name}
    if remark.about is RemarkKind.AMBIGUOUS_ID:
        message = tr("{text} is ambiguous: it stands twice in the card list ({code}), both times for {card}", **figures)
        remedy = tr("That card is counted; check it against the real one.")
    elif remark.about is RemarkKind.NOT_IN_THAT_SET:
        message = tr("{card} was not printed in {text}", **figures)
        remedy = tr("Its printings are {codes}.", codes=listing(codes))
    else:
        printings = listing(code for code in codes if catalog.game.number_of(code) == number.upper())
        message = tr("{code} has no printing {text}; it is read as {card}", **figures)
        remedy = tr("Its printings are {codes}.", codes=printings)
    return Finding("printing", "warning", message, names, remedy=remedy)


def remark_findings(catalog: Catalog, remarks: list[Remark]) -> Iterator[Finding]:
    """A finding for each remark; but one for all the descriptions, and one for all names that cannot be compared."""
    descriptions, uncompared = [], []
    for remark in remarks:
        if remark.about is RemarkKind.DESCRIBED:
            descriptions.append(remark)
        elif _is_uncompared(catalog, remark):
            uncompared.append(remark)
        else:
            yield replace(_remark_finding(catalog, remark), lines=(remark.line,))
    if uncompared:
        message = tr("the codes are taken, since the Japanese names beside them cannot be compared")
        yield Finding("name-mismatch", "warning", message, _names_in(uncompared), _lines_of(uncompared))
    if descriptions:
        taken = listing(
            tr("{text} is {card}", text=quoted(remark.text), card=name_of(catalog, remark.cards[0]))
            for remark in descriptions
        )
        message = tr("{descriptions}: no other card fits", descriptions=taken)
        yield Finding("described", "note", message, _names_in(descriptions), _lines_of(descriptions))


def _lines_of(remarks: Iterable[Remark]) -> tuple[int, ...]:
    return tuple(remark.line for remark in remarks)
