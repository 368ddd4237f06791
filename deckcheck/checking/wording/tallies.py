"""Where a deck stands against its limits, in a few words."""

from __future__ import annotations

from deckcheck.checking.report import Report
from deckcheck.checking.wording.formats import subject
from deckcheck.checking.wording.terms import leader_word, name_of
from deckcheck.language import game_word, is_translating, tr
from deckcheck.phrases import labelled
from deckcheck.rules.judge_deck import Tally
from deckcheck.rules.rule import Rule


def tallies_in_words(report: Report, *, only_sums: bool = False) -> list[str]:
    """Each tally in words, such as `47 of 50; 3 more` and `8 of 10 moons; 2 left`."""
    tallies = [tally for tally in report.tallies if tally.rule.severity == "error" and tally.rule.max != 0]
    # The deck's size is in a report's first line already.
    shown = [_in_words(tally) for tally in tallies if not (only_sums and tally.rule.kind.fewest_cards(tally.rule))]
    return shown if shown or only_sums else [tr("{count} in the deck", count=report.total)]


def _in_words(tally: Tally) -> str:
    rule, actual = tally
    noun = _noun(rule)

    def of(bound: int | None) -> str:
        return tr("{count} of {bound}{noun}", count=actual, bound=bound, noun=noun)

    if rule.min is not None and actual < rule.min:
        return tr("{share}; {count} more", share=of(rule.min), count=rule.min - actual)
    if rule.max is not None and actual > rule.max:
        return tr("{share}; {count} too many", share=of(rule.max), count=actual - rule.max)
    if rule.max is not None and rule.min != rule.max:
        return tr("{share}; {count} left", share=of(rule.max), count=rule.max - actual)
    if actual == rule.min:
        return of(rule.min)
    return tr("{count} of at least {bound}{noun}", count=actual, bound=rule.min, noun=noun)


def leader_in_words(report: Report) -> str:
    if not report.document or not report.document.game.leader:
        return ""
    catalog, possible = report.document.catalog, report.possible_leaders
    if report.leader:
        text = name_of(catalog, report.leader)
    elif len(possible) == 1:
        text = tr("not marked; only {card} can be", card=name_of(catalog, possible[0]))
    else:
        text = tr("not marked; {count} cards can be", count=len(possible)) if possible else tr("none")
    word = leader_word(catalog)
    return labelled(word[:1].upper() + word[1:] if is_translating() else word, text)


def _noun(rule: Rule) -> str:
    """What is counted, after a space. A rule with a minimum counts the deck's cards, which goes without saying."""
    if rule.field:
        return f" {game_word(rule.field)}"
    return "" if rule.min else f" {subject(rule)}"
