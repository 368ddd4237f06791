"""What a card can `get`. The rules ask for each by its name, through `derived`."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from typing import Literal, NamedTuple

from deckcheck.games.cipher.board import Scope
from deckcheck.games.cipher.cards import PlayCard
from deckcheck.games.cipher.script import Grant
from deckcheck.games.cipher.skills.qualities import colors_now, types_now
from deckcheck.games.cipher.skills.selectors import Word


class Modifier(NamedTuple):
    """`words` say it in a log. It `takes` arguments of one sort, and a filter only if it works `against` a card."""

    words: str
    takes: Literal["", "amount", "numbers", "symbols", "tags", "tags and amount"] = ""
    against: bool = False


MODIFIERS = {
    "attack": Modifier("{amount:+} attack", "amount"),
    "support": Modifier("{amount:+} support", "amount"),
    "support_is": Modifier("a support of {amount}", "amount"),
    "cost": Modifier("{amount:+} cost", "amount"),
    "cost_is": Modifier("a cost of {amount}", "amount"),
    "cost_to_level_up": Modifier("{amount:+} cost for a level-up", "amount", against=True),
    "cost_floor": Modifier("a cost of at least {amount}", "amount"),
    "promote_floor": Modifier("a class-change cost of at least {amount}", "amount"),
    "promote": Modifier("{amount:+} class-change cost", "amount"),
    "promote_is": Modifier("a class-change cost of {amount}", "amount"),
    "range": Modifier("range {values}", "numbers"),
    "no_range": Modifier("no range {values}", "numbers"),
    "no_symbol": Modifier("no {values}", "symbols"),
    "level": Modifier("its skills of level {values}", "numbers"),
    "symbol": Modifier("{values}", "symbols"),
    "orbs": Modifier("{amount} orbs a hit", "amount"),
    "more_orbs": Modifier("{amount:+} orbs a hit", "amount"),
    "burns_orbs": Modifier("hits that send orbs to the retreat"),
    "reach": Modifier("any range against some enemies", against=True),
    "no_attack": Modifier("no attack", against=True),
    "shield": Modifier("a shield against attacks", against=True),
    "no_critical": Modifier("no critical hit"),
    "critical_times": Modifier("critical hits of {amount} times", "amount"),
    "critical_with": Modifier("other cards for a critical hit", against=True),
    "no_evade": Modifier("no evade", against=True),
    "unevadable": Modifier("attacks that cannot be evaded", against=True),
    "evade_needs": Modifier("attacks that take {amount} cards to evade", "amount"),
    "evade_with": Modifier("other cards for an evade", against=True),
    "survives_attack": Modifier("safety from attacks", against=True),
    "survives_critical": Modifier("safety from critical hits", against=True),
    "unchosen": Modifier("safety from the opponent's choices", against=True),
    "survives_skills": Modifier("safety from skills", against=True),
    "refuses_support": Modifier("no support", against=True),
    "accepts_support": Modifier("support from its own name", against=True),
    "emblem_twice": Modifier("support skills twice"),
    "no_emblem": Modifier("no support skill"),
    "no_move": Modifier("no move"),
    "no_move_by_skill": Modifier("no move by skills", against=True),
    "no_untap": Modifier("no untap"),
    "no_draw": Modifier("no draw for its player"),
    "no_leading": Modifier("no becoming the Main Character"),
    "no_flip": Modifier("no flip"),
    "no_discard": Modifier("no discard by skills", against=True),
    "no_to_bonds": Modifier("no way into the bonds by skills"),
    "no_to_orbs": Modifier("no way into the orbs"),
    "no_deploy": Modifier("no deploying"),
    "no_deploy_front": Modifier("no deploying to the front"),
    "no_deploy_back": Modifier("no deploying to the back"),
    "no_deploy_by_skill": Modifier("no deploying by skills", against=True),
    "no_level_up": Modifier("no level-up", against=True),
    "no_covering": Modifier("no going on a unit", against=True),
    "no_covering_by_skill": Modifier("no going on a unit by skills", against=True),
    "covers": Modifier("other units to go on", against=True),
    "any_color": Modifier("no need of a colour"),
    "many_of_name": Modifier("leave to share its name"),
    "barred": Modifier("a ban on a skill", "tags"),
    "unlimited": Modifier("a skill more than once a turn", "tags"),
    "free": Modifier("a skill without its cost", "tags"),
    "cheaper": Modifier("a skill for {amount} bonds less", "tags and amount"),
    "mode": Modifier("another form of a skill", "tags"),
}


def _gathering(part: Callable[[Scope, PlayCard], Collection[object]]) -> Callable[..., Collection[object]]:
    return lambda scope, cards: {value for card in cards for value in part(scope, card)}


def _skills_of(scope: Scope, cards: Sequence[PlayCard], tag: str) -> Collection[object]:
    return [skill for card in cards for skill in card.face.skills if tag in skill.tags]


class Borrowing(NamedTuple):
    """A modifier of this `kind`, whose values are read from other cards."""

    kind: str
    word: Word


BORROWINGS = {
    "colors_of": Borrowing("symbol", Word("text", _gathering(colors_now), ("cards",))),
    "types_of": Borrowing("symbol", Word("text", _gathering(types_now), ("cards",))),
    "range_of": Borrowing("range", Word("text", _gathering(lambda _, card: card.face.range), ("cards",))),
    "skills_of": Borrowing("lends", Word("text", _skills_of, ("cards", "tag"))),
}


def in_words(grant: Grant) -> str:
    if grant.kind == "lends":
        return "other skills"
    words = MODIFIERS[grant.kind].words.format(amount=grant.amount, values=", ".join(sorted(map(str, grant.values))))
    return f"{words} (against some)" if grant.only and grant.kind != "reach" else words


def as_script(grant: Grant) -> str:
    """How a script would write a grant that has been counted."""
    if grant.kind == "attack":
        return f"{grant.amount:+}"
    arguments = sorted(map(str, grant.values))
    if MODIFIERS[grant.kind].takes.endswith("amount"):
        arguments.append(str(grant.amount))
    return grant.kind + (f"({', '.join(arguments)})" if arguments else "") + grant.only_as_written
