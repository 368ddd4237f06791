"""The `sum` kind: a field added over the matching cards."""

from __future__ import annotations

from deckcheck.cards.game import Game
from deckcheck.decklists.deck import Entry
from deckcheck.findings import Finding, listing, plural, quoted
from deckcheck.rules.rule import Contents, Outcome, Rule


def describe(rule: Rule, game: Game) -> str:
    return (
        f"{rule.bounds.capitalize()} {rule.field} in total on {rule.subject('all cards' if not rule.of else 'cards')}"
    )


def check(rule: Rule, contents: Contents) -> Outcome:
    sure, open_ = rule.pick(contents)
    total = sum(entry.copies * entry.card.number(rule.field) for entry in sure)
    valueless = [entry for entry in (*sure, *open_) if entry.card.values(rule.field) is None]
    maybe = [entry.copies * entry.card.number(rule.field) for entry in open_]
    # An unknown value is taken to be 0 or more, without bound.
    least = total + sum(value for value in maybe if value < 0)
    most = float("inf") if valueless or contents.spare else total + sum(value for value in maybe if value > 0)
    actual = total if least == most else None
    message = f"{total} {rule.field} on {rule.subject('cards' if rule.of else 'all cards')}; {rule.bounds}"
    if rule.max is not None and least > rule.max:
        return Outcome([_too_much(rule, contents, sure, message, total, rule.max)], actual)
    if rule.min is not None and most < rule.min:
        remedy = f"Add cards worth {rule.min - total} more."
        return Outcome([rule.broken(message, (), remedy, actual=total, allowed=rule.min)], actual)
    return Outcome(rule.undecided(valueless + open_) if rule.may_break(least, most) else [], actual)


def _too_much(rule: Rule, contents: Contents, entries: list[Entry], message: str, total: int, allowed: int) -> Finding:
    def worth(entry: Entry) -> int:
        return entry.card.number(rule.field)

    paying = sorted((entry for entry in entries if worth(entry) > 0), key=worth, reverse=True)
    left = [entry for entry in paying if entry.card is not contents.leader for _ in range(entry.copies)]
    taken: list[Entry] = []
    excess = total - allowed
    while excess > 0 and left:
        # Dearest first gives the fewest cards; the last one need only be dear enough.
        enough = [entry for entry in left if worth(entry) >= excess] if worth(left[0]) >= excess else []
        taken.append(enough[-1] if enough else left.pop(0))
        excess -= worth(taken[-1])
    names = listing(f"{quoted(entry.card.name)} ({worth(entry)})" for entry in taken)
    remedy = f"Take out {plural(len(taken), 'card')} at the fewest, such as {names}." if excess <= 0 else ""
    details = tuple(f"line {entry.line}: {entry.card.name}, {entry.copies * worth(entry)}" for entry in paying)
    suggestions = tuple(entry.card.name for entry in taken)
    return rule.broken(message, paying, remedy, actual=total, allowed=allowed, details=details, suggestions=suggestions)
