"""The kinds of rule. A new kind is a module and a line in `KINDS`."""

from collections.abc import Callable
from typing import NamedTuple

from deckcheck.cards.game import Game
from deckcheck.rules.kinds import copies, count, leader, total
from deckcheck.rules.rule import Contents, Outcome, Rule


class Kind(NamedTuple):
    """`needs` lists groups of keys, and a rule must have one of each. Leader rules are checked together, not here."""

    keys: tuple[str, ...]
    needs: tuple[tuple[str, ...], ...]
    describe: Callable[[Rule, Game], str]
    check: Callable[[Rule, Contents], Outcome] | None


KINDS = {
    "count": Kind(("of", "different", "min", "max"), (("min", "max"),), count.describe, count.check),
    "copies": Kind(("of", "max"), (("max",),), copies.describe, copies.check),
    "sum": Kind(("field", "of", "min", "max"), (("field",), ("min", "max")), total.describe, total.check),
    "leader": Kind(("allow",), (), leader.describe, None),
}
