"""What a card can `get`. The rules ask for each by its name, through `derived`."""

from __future__ import annotations

from typing import Literal, NamedTuple

from deckcheck.games.cipher.script import Grant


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
    "promote": Modifier("{amount:+} class-change cost", "amount"),
    "promote_is": Modifier("a class-change cost of {amount}", "amount"),
    "range": Modifier("range {values}", "numbers"),
    "symbol": Modifier("{values}", "symbols"),
    "orbs": Modifier("{amount} orbs a hit", "amount"),
    "reach": Modifier("any range against some enemies", against=True),
    "no_attack": Modifier("no attack", against=True),
    "shield": Modifier("a shield against attacks", against=True),
    "no_critical": Modifier("no critical hit"),
    "critical_times": Modifier("critical hits of {amount} times", "amount"),
    "critical_with": Modifier("other cards for a critical hit", against=True),
    "no_evade": Modifier("no evade", against=True),
    "unevadable": Modifier("attacks that cannot be evaded", against=True),
    "evade_with": Modifier("other cards for an evade", against=True),
    "survives_attack": Modifier("safety from attacks", against=True),
    "survives_skills": Modifier("safety from skills", against=True),
    "refuses_support": Modifier("no support", against=True),
    "no_emblem": Modifier("no support skill"),
    "no_move": Modifier("no move"),
    "no_move_by_skill": Modifier("no move by skills"),
    "no_untap": Modifier("no untap at the turn's start"),
    "no_draw": Modifier("no draw for its player"),
    "many_of_name": Modifier("leave to share its name"),
    "barred": Modifier("a ban on a skill", "tags"),
    "free": Modifier("a skill without its cost", "tags"),
    "cheaper": Modifier("a skill for {amount} bonds less", "tags and amount"),
    "mode": Modifier("another form of a skill", "tags"),
}


def in_words(grant: Grant) -> str:
    words = MODIFIERS[grant.kind].words.format(amount=grant.amount, values=", ".join(sorted(map(str, grant.values))))
    return f"{words} (against some)" if grant.only and grant.kind != "reach" else words
