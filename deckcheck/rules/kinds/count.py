"""How many cards match, or how many different values of a field they have."""

from __future__ import annotations

from deckcheck.cards.game import Game
from deckcheck.decklists.deck import Entry
from deckcheck.findings import Finding, plural
from deckcheck.rules.rule import Contents, Outcome, Rule, copies_in, itemised


def _subject(rule: Rule) -> str:
    return rule.subject(f"different values of {rule.different} among cards" if rule.different else "cards")


def describe(rule: Rule, game: Game) -> str:
    return f"No {_subject(rule)}" if rule.max == 0 else f"{rule.bounds.capitalize()} {_subject(rule)}"


def check(rule: Rule, contents: Contents) -> Outcome:
    sure, open_ = rule.pick(contents)
    least = copies_in(sure)
    if rule.different:
        open_ = open_ + [entry for entry in sure if entry.card.values(rule.different) is None]
        least = len({values[0] for entry in sure if (values := entry.card.values(rule.different))})
    most = least + copies_in(open_) + contents.spare
    actual = least if least == most else None
    if rule.max is not None and least > rule.max:
        return Outcome([_too_many(rule, sure, least, rule.max)], actual)
    if rule.min is not None and most < rule.min:
        message = f"{_counted(rule, most)}{'' if least == most else ' at most'}; needs {rule.bounds}"
        return Outcome([rule.broken(message, (), f"Add {rule.min - most}.", actual=most, allowed=rule.min)], actual)
    return Outcome(rule.undecided(open_) if rule.may_break(least, most) else [], actual)


def _counted(rule: Rule, count: int) -> str:
    subject = _subject(rule)
    return plural(count, "card") + subject[5:] if subject.startswith("cards") else f"{count} {subject}"


def _too_many(rule: Rule, entries: list[Entry], count: int, allowed: int) -> Finding:
    if allowed == 0:
        message = f"{_counted(rule, count)}; none allowed"
        remedy = "Replace it." if count == 1 else "Replace them."
        return rule.broken(message, entries, remedy, actual=count, allowed=0, details=itemised(entries))
    # A rule on the size of the whole deck has no cards to blame.
    blamed = entries if rule.of and rule.min != rule.max else []
    message = f"{_counted(rule, count)}; {'needs ' * bool(rule.min)}{rule.bounds}"
    return rule.broken(message, blamed, f"Remove {count - allowed}.", actual=count, allowed=allowed)
