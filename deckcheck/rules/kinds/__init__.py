"""The kinds of rule. A new kind is a module with a `RuleKind`, and a line here."""

from deckcheck.rules.kinds.copies import COPIES
from deckcheck.rules.kinds.count import COUNT
from deckcheck.rules.kinds.leader import LEADER
from deckcheck.rules.kinds.sum import SUM
from deckcheck.rules.rule import RuleKind

KINDS: dict[str, RuleKind] = {kind.name: kind for kind in (COUNT, COPIES, SUM, LEADER)}
