"""The kinds of rule. A new kind is a module, a line in `KINDS`, and its words in `app.wording`."""

from collections.abc import Callable
from typing import NamedTuple

from deckcheck.rules.kinds import copies, count, total
from deckcheck.rules.rule import Contents, Outcome, Rule


class Kind(NamedTuple):
    """`needs` lists groups of keys, and a rule must have one of each. Leader rules are checked together, not here."""

    keys: tuple[str, ...]
    needs: tuple[tuple[str, ...], ...]
    check: Callable[[Rule, Contents], Outcome] | None


KINDS = {
    "count": Kind(("of", "different", "min", "max"), (("min", "max"),), count.check),
    "copies": Kind(("of", "max"), (("max",),), copies.check),
    "sum": Kind(("field", "of", "min", "max"), (("field",), ("min", "max")), total.check),
    "leader": Kind(("allow",), (), None),
}
