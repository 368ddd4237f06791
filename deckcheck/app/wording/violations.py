"""The words for what the rules find: one function for each `Fault`."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

from deckcheck.app.wording.formats import bounds, subject, summed
from deckcheck.cards.card import Card
from deckcheck.cards.game import Game
from deckcheck.deck.deck import Deck, Entry
from deckcheck.findings import DeckcheckError, Finding, listing, plural, quoted
from deckcheck.rules.assembly import Format
from deckcheck.rules.kinds.copies import BANNED
from deckcheck.rules.rule import Fault, Violation

_MARK_IT = "Mark it with `MC:` or ★, or pass --leader."


class Words(NamedTuple):
    """`is_fixed` keeps the remedy even where the format has advice of its own. `cards` are named besides the blamed."""

    message: str
    remedy: str = ""
    details: tuple[str, ...] = ()
    suggestions: tuple[str, ...] = ()
    cards: tuple[str, ...] = ()
    is_fixed: bool = False


def worded(violation: Violation, game: Game, hint: str = "") -> Finding:
    words, rule = _WORDING[violation.fault](violation, game.leader_word), violation.rule
    remedy = words.remedy if words.is_fixed else rule.advice or words.remedy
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
    )


def counted_twice_hint(game: Game, named: Entry, again: Entry) -> str:
    added = f"line {named.line} adds one {quoted(named.card.name)} to those on line {again.line}"
    return f"The {game.leader_word} may be counted twice: {added}."


def counted_twice(deck: Deck, named: Entry, again: Entry) -> Finding:
    message = f"the deck has {deck.total} cards, and would be complete with {deck.total - 1}"
    remedy = f"{counted_twice_hint(deck.game, named, again)} If so, take one off line {again.line}."
    lines = tuple(sorted({named.line, again.line}))
    return Finding(
        "counted-twice", "warning", message, (named.card.name,), lines, deck.total, deck.total - 1, (), remedy
    )


def leader_not_found(error: DeckcheckError) -> Finding:
    return Finding("leader", "unknown", f"--leader: {error}")


def format_stands_alone(format_: Format) -> Finding:
    return Finding("format", "note", f"{format_.name} extends no other format, so only its own rules were checked")


def _names(cards: Iterable[Card]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(card.name for card in cards))


def _blamed(found: Violation) -> str:
    return listing(map(quoted, _names(entry.card for entry in found.entries)))


def _itemised(entries: Iterable[Entry]) -> tuple[str, ...]:
    return tuple(f"line {entry.line}: {entry.copies} {entry.spelling}" for entry in entries)


def _gap(found: Violation) -> int:
    return abs((found.actual or 0) - (found.allowed or 0))


def _counted(found: Violation) -> str:
    what, count = subject(found.rule), found.actual or 0
    return plural(count, "card") + what.removeprefix("cards") if what.startswith("cards") else f"{count} {what}"


def _too_few(found: Violation, _: str) -> Words:
    at_best = " at most" * (found.fault is Fault.TOO_FEW_AT_BEST)
    return Words(f"{_counted(found)}{at_best}; needs {bounds(found.rule)}", f"Add {_gap(found)}.")


def _too_many(found: Violation, _: str) -> Words:
    if found.allowed == 0:
        remedy = "Replace it." if found.actual == 1 else "Replace them."
        return Words(f"{_counted(found)}; none allowed", remedy, _itemised(found.entries))
    return Words(f"{_counted(found)}; {'needs ' * bool(found.rule.min)}{bounds(found.rule)}", f"Remove {_gap(found)}.")


def _too_many_copies(found: Violation, _: str) -> Words:
    first, *others = _names(entry.card for entry in found.entries)
    name = quoted(first) + "".join(f", also translated as {quoted(other)}" for other in others)
    copies = plural(found.actual or 0, "copy", "copies")
    message = (
        f"{name} is banned ({copies})" if found.rule.id == BANNED else f"{copies} of {name}; at most {found.allowed}"
    )
    return Words(message, f"Remove {_gap(found)}.", _itemised(found.entries) if len(found.entries) > 1 else ())


def _maybe_one_card(found: Violation, _: str) -> Words:
    message = (
        f"{_blamed(found)} may be one card translated twice, and make {found.actual} copies; at most {found.allowed}"
    )
    return Words(message, "That is unverified: compare the printed names.", is_fixed=True)


def _sum(found: Violation) -> str:
    return f"{found.actual} {found.rule.field} on {summed(found.rule)}; {bounds(found.rule)}"


def _sum_too_low(found: Violation, _: str) -> Words:
    return Words(_sum(found), f"Add cards worth {_gap(found)} more.")


def _sum_too_high(found: Violation, _: str) -> Words:
    field = found.rule.field
    names = listing(f"{quoted(card.name)} ({card.number(field)})" for card in found.cards)
    remedy = f"Take out {plural(len(found.cards), 'card')} at the fewest, such as {names}." if found.cards else ""
    details = tuple(f"line {own.line}: {own.card.name}, {own.copies * own.card.number(field)}" for own in found.entries)
    return Words(_sum(found), remedy, details, tuple(card.name for card in found.cards))


def _unknown_values(found: Violation, _: str) -> Words:
    message = f"this rule depends on unknown values of {', '.join(_names(entry.card for entry in found.entries))}"
    return Words(message, "Supply them as data: `deckcheck catalog list` shows where.", is_fixed=True)


def _unknown_printing(found: Violation, _: str) -> Words:
    message = f"this rule depends on which printing is played of {_blamed(found)}"
    return Words(message, "Write the printing's whole code.", is_fixed=True)


def _no_leader(_: Violation, word: str) -> Words:
    return Words(f"no {word}; exactly 1", f"Add a {word}.")


def _several_leaders(found: Violation, word: str) -> Words:
    return Words(f"{found.actual} cards lead ({_blamed(found)}); exactly 1 {word}", "Keep one.")


def _cannot_lead(found: Violation, word: str) -> Words:
    message = f"{_blamed(found)} cannot be the {word}, which must be {subject(found.rule, 'a card')}"
    others = _names(found.cards)[:5]
    return Words(message, f"Choose another {word}" + (f", such as {quoted(others[0])}." if others else "."), (), others)


def _none_can_lead(found: Violation, word: str) -> Words:
    return Words(f"no card of the deck can be the {word}, which must be {subject(found.rule, 'a card')}", "Add one.")


def _may_be_barred(found: Violation, word: str) -> Words:
    return Words(f"no {word} is marked, and the format bars {_blamed(found)} from leading", _MARK_IT, is_fixed=True)


def _other_leader(found: Violation, word: str) -> Words:
    message = f"the list's {word} is {quoted(found.entries[0].card.name)}, not {quoted(found.cards[0].name)}"
    return Words(message, "Correct the list, or --leader.", cards=_names(found.cards))


def _leader_absent(found: Violation, word: str) -> Words:
    message = f"{quoted(found.cards[0].name)} is to be the {word}, but is not in the deck"
    return Words(message, "Correct the list, or --leader.", cards=_names(found.cards))


def _skipped(_: Violation, word: str) -> Words:
    return Words(f"skipped: it depends on the {word}, and the list has no single one", is_fixed=True)


def _depends_on_leader(found: Violation, word: str) -> Words:
    names = _names(found.cards)
    message = f"this rule may fail, depending on the {word}" + f": {listing(map(quoted, names))}" * bool(names)
    return Words(message, f"Mark the {word}, or pass --leader.", cards=names, is_fixed=True)


_WORDING: dict[Fault, Callable[[Violation, str], Words]] = {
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
