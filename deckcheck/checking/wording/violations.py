"""The words for what the rules find: one function for each `Fault`."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.checking.wording.formats import bounds, singular_subject, subject, summed
from deckcheck.checking.wording.terms import leader_word, name_of, on_line, spelling_of
from deckcheck.deck.deck import Deck, Entry
from deckcheck.errors import DeckcheckError
from deckcheck.findings import Finding
from deckcheck.language import game_word, tr, trn
from deckcheck.phrases import card_count, labelled, listing, quoted
from deckcheck.rules.format import Format
from deckcheck.rules.kinds.copies import BANNED
from deckcheck.rules.rule import Fault, Violation

_LEADER_UNSURE = (Fault.MAY_BE_BARRED, Fault.OTHER_LEADER, Fault.LEADER_ABSENT, Fault.DEPENDS_ON_LEADER)


class Wording(NamedTuple):
    """`is_fixed` keeps the remedy even where the format has advice of its own. `cards` are named besides the blamed."""

    message: str
    remedy: str = ""
    details: tuple[str, ...] = ()
    suggestions: tuple[str, ...] = ()
    cards: tuple[str, ...] = ()
    is_fixed: bool = False


def finding_for(violation: Violation, catalog: Catalog, hint: str = "") -> Finding:
    words, rule = _WORDING[violation.fault](violation, catalog), violation.rule
    remedy = words.remedy if words.is_fixed else game_word(rule.advice) or words.remedy
    return Finding(
        rule.id,
        violation.severity,
        words.message,
        (*_names(entry.card for entry in violation.entries), *words.cards),
        tuple(sorted({entry.line for entry in violation.entries if entry.line})),
        violation.actual,
        violation.allowed,
        words.suggestions,
        f"{hint} {remedy}".strip(),
        words.details,
        request=tr("Please say which card leads your deck.") if violation.fault in _LEADER_UNSURE else "",
    )


def counted_twice_hint(catalog: Catalog, named: Entry, again: Entry) -> str:
    return tr(
        "The {leader} may be counted twice: line {line} adds one {card} to those on line {other}.",
        leader=leader_word(catalog),
        line=named.line,
        card=quoted(name_of(catalog, named.card)),
        other=again.line,
    )


def counted_twice(deck: Deck, named: Entry, again: Entry) -> Finding:
    message = tr(
        "the deck has {total} cards, and would be complete with {fewer}", total=deck.total, fewer=deck.total - 1
    )
    remedy = (
        counted_twice_hint(deck.catalog, named, again) + " " + tr("If so, take one off line {line}.", line=again.line)
    )
    lines = tuple(sorted({named.line, again.line}))
    return Finding(
        "counted-twice", "warning", message, (named.card.name,), lines, deck.total, deck.total - 1, (), remedy
    )


def leader_not_found(error: DeckcheckError) -> Finding:
    return Finding("leader", "unknown", f"--leader: {error}")


def format_stands_alone(format_: Format) -> Finding:
    message = tr("{format} extends no other format, so only its own rules were checked", format=format_.name)
    return Finding("format", "note", message)


def _names(cards: Iterable[Card]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(card.name for card in cards))


def _shown(catalog: Catalog, cards: Iterable[Card]) -> list[str]:
    return list(dict.fromkeys(name_of(catalog, card) for card in cards))


def _blamed(violation: Violation, catalog: Catalog) -> str:
    return listing(map(quoted, _shown(catalog, (entry.card for entry in violation.entries))))


def _itemised(entries: Iterable[Entry], catalog: Catalog) -> tuple[str, ...]:
    return tuple(
        on_line(entry.line, f"{entry.copies} {spelling_of(catalog, entry.card, entry.code)}") for entry in entries
    )


def _gap(violation: Violation) -> int:
    return abs((violation.actual or 0) - (violation.allowed or 0))


def _counted(violation: Violation) -> str:
    rule, count = violation.rule, violation.actual or 0
    if not (rule.what or rule.of or rule.different):
        return card_count(count)
    return tr("{count} {what}", count=count, what=singular_subject(rule) if count == 1 else subject(rule))


def _needs(counted: str, violation: Violation) -> str:
    return tr("{counted}; needs {bounds}", counted=counted, bounds=bounds(violation.rule))


def _too_few(violation: Violation, _: Catalog) -> Wording:
    counted = _counted(violation)
    if violation.fault is Fault.TOO_FEW_AT_BEST:
        counted = tr("at most {counted}", counted=counted)
    return Wording(_needs(counted, violation), tr("Add {count}.", count=_gap(violation)))


def _too_many(violation: Violation, catalog: Catalog) -> Wording:
    counted = _counted(violation)
    if violation.allowed == 0:
        remedy = trn("Replace it.", "Replace them.", violation.actual or 0)
        return Wording(tr("{counted}; none allowed", counted=counted), remedy, _itemised(violation.entries, catalog))
    over = tr("{counted}; {bounds}", counted=counted, bounds=bounds(violation.rule))
    return Wording(
        _needs(counted, violation) if violation.rule.min else over, tr("Remove {count}.", count=_gap(violation))
    )


def _too_many_copies(violation: Violation, catalog: Catalog) -> Wording:
    name, *others = map(quoted, _shown(catalog, (entry.card for entry in violation.entries)))
    for other in others:
        name = tr("{card}, also translated as {other}", card=name, other=other)
    count = violation.actual or 0
    if violation.rule.id == BANNED:
        message = trn("{card} is banned ({count} copy)", "{card} is banned ({count} copies)", count, card=name)
    else:
        message = trn(
            "{count} copy of {card}; at most {most}",
            "{count} copies of {card}; at most {most}",
            count,
            card=name,
            most=violation.allowed,
        )
    details = _itemised(violation.entries, catalog) if len(violation.entries) > 1 else ()
    return Wording(message, tr("Remove {count}.", count=_gap(violation)), details)


def _maybe_one_card(violation: Violation, catalog: Catalog) -> Wording:
    message = tr(
        "{cards} may be one card translated twice, and make {count} copies; at most {most}",
        cards=_blamed(violation, catalog),
        count=violation.actual,
        most=violation.allowed,
    )
    return Wording(message, tr("That is unverified: compare the printed names."), is_fixed=True)


def _sum(violation: Violation) -> str:
    rule = violation.rule
    figures = {"sum": violation.actual, "field": game_word(rule.field), "what": summed(rule), "bounds": bounds(rule)}
    return tr("{sum} {field} on {what}; {bounds}", **figures)


def _sum_too_low(violation: Violation, _: Catalog) -> Wording:
    return Wording(_sum(violation), tr("Add cards worth {count} more.", count=_gap(violation)))


def _sum_too_high(violation: Violation, catalog: Catalog) -> Wording:
    field = violation.rule.field
    remedy = trn(
        "Take out {count} card at the fewest, such as {cards}.",
        "Take out {count} cards at the fewest, such as {cards}.",
        len(violation.cards),
        cards=listing(f"{quoted(name_of(catalog, card))} ({card.number(field)})" for card in violation.cards),
    )
    details = tuple(
        on_line(entry.line, f"{name_of(catalog, entry.card)}, {entry.copies * entry.card.number(field)}")
        for entry in violation.entries
    )
    return Wording(
        _sum(violation), remedy if violation.cards else "", details, tuple(card.name for card in violation.cards)
    )


def _unknown_values(violation: Violation, catalog: Catalog) -> Wording:
    names = ", ".join(_shown(catalog, (entry.card for entry in violation.entries)))
    message = tr("this rule depends on unknown values of {cards}", cards=names)
    return Wording(message, tr("Supply them as data: `deckcheck catalog list` shows where."), is_fixed=True)


def _unknown_printing(violation: Violation, catalog: Catalog) -> Wording:
    message = tr("this rule depends on which printing is played of {cards}", cards=_blamed(violation, catalog))
    return Wording(message, tr("Write the printing's whole code."), is_fixed=True)


def _no_leader(_: Violation, catalog: Catalog) -> Wording:
    word = leader_word(catalog)
    return Wording(tr("no {leader}; exactly 1", leader=word), tr("Add a {leader}.", leader=word))


def _several_leaders(violation: Violation, catalog: Catalog) -> Wording:
    figures = {"count": violation.actual, "cards": _blamed(violation, catalog), "leader": leader_word(catalog)}
    return Wording(tr("{count} cards lead ({cards}); exactly 1 {leader}", **figures), tr("Keep one."))


def _cannot_lead(violation: Violation, catalog: Catalog) -> Wording:
    word = leader_word(catalog)
    figures = {"cards": _blamed(violation, catalog), "leader": word, "what": subject(violation.rule, "a card")}
    remedy = tr("Choose another {leader}.", leader=word)
    if violation.cards:
        other = quoted(name_of(catalog, violation.cards[0]))
        remedy = tr("Choose another {leader}, such as {card}.", leader=word, card=other)
    message = tr("{cards} cannot be the {leader}, which must be {what}", **figures)
    return Wording(message, remedy, (), _names(violation.cards)[:5])


def _none_can_lead(violation: Violation, catalog: Catalog) -> Wording:
    figures = {"leader": leader_word(catalog), "what": subject(violation.rule, "a card")}
    return Wording(tr("no card of the deck can be the {leader}, which must be {what}", **figures), tr("Add one."))


def _may_be_barred(violation: Violation, catalog: Catalog) -> Wording:
    figures = {"leader": leader_word(catalog), "cards": _blamed(violation, catalog)}
    message = tr("no {leader} is marked, and the format bars {cards} from leading", **figures)
    return Wording(
        message, tr("Mark it with `{label}:` or ★, or pass --leader.", label=catalog.game.leader_label), is_fixed=True
    )


def _other_leader(violation: Violation, catalog: Catalog) -> Wording:
    listed, chosen = (quoted(name_of(catalog, card)) for card in (violation.entries[0].card, violation.cards[0]))
    message = tr("the list's {leader} is {card}, not {other}", leader=leader_word(catalog), card=listed, other=chosen)
    return Wording(message, tr("Correct the list, or --leader."), cards=_names(violation.cards))


def _leader_absent(violation: Violation, catalog: Catalog) -> Wording:
    figures = {"card": quoted(name_of(catalog, violation.cards[0])), "leader": leader_word(catalog)}
    message = tr("{card} is to be the {leader}, but is not in the deck", **figures)
    return Wording(message, tr("Correct the list, or --leader."), cards=_names(violation.cards))


def _skipped(_: Violation, catalog: Catalog) -> Wording:
    message = tr("skipped: it depends on the {leader}, and the list has no single one", leader=leader_word(catalog))
    return Wording(message, is_fixed=True)


def _depends_on_leader(violation: Violation, catalog: Catalog) -> Wording:
    word = leader_word(catalog)
    message = tr("this rule may fail, depending on the {leader}", leader=word)
    if violation.cards:
        message = labelled(message, listing(map(quoted, _shown(catalog, violation.cards))))
    remedy = tr("Mark the {leader}, or pass --leader.", leader=word)
    return Wording(message, remedy, cards=_names(violation.cards), is_fixed=True)


_WORDING: dict[Fault, Callable[[Violation, Catalog], Wording]] = {
    Fault.TOO_FEW: _too_few,
    Fault.TOO_FEW_AT_BEST: _too_few,
    Fault.TOO_MANY: _too_many,
    Fault.TOO_MANY_COPIES: _too_many_copies,
    Fault.MAYBE_ONE_CARD: _maybe_one_card,
    Fault.SUM_TOO_LOW: _sum_too_low,
    Fault.SUM_TOO_HIGH: _sum_too_high,
    Fault.UNKNOWN_VALUES: _unknown_values,
    Fault.UNKNOWN_PRINTING: _unknown_printing,
    Fault.NO_LEADER: _no_leader,
    Fault.SEVERAL_LEADERS: _several_leaders,
    Fault.CANNOT_LEAD: _cannot_lead,
    Fault.NONE_CAN_LEAD: _none_can_lead,
    Fault.MAY_BE_BARRED: _may_be_barred,
    Fault.OTHER_LEADER: _other_leader,
    Fault.LEADER_ABSENT: _leader_absent,
    Fault.SKIPPED: _skipped,
    Fault.DEPENDS_ON_LEADER: _depends_on_leader,
}
