"""Whether a change makes a deck worse. Edits, the tuner and the hints of a check all ask here."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from deckcheck.rules.rule import Fault, Violation

_FAULTS_OF_ONE_CARD = (Fault.TOO_MANY_COPIES, Fault.CANNOT_LEAD)


class Breach(NamedTuple):
    """A violation apart from its figures. `card` is an identity, if the rule is about each card by itself."""

    rule_id: str
    fault: Fault
    card: str


class Baseline:
    """The violations that a deck has, against which those of a changed deck are measured."""

    def __init__(self, violations: Iterable[Violation]) -> None:
        self._extents = {_breach_of(violation): _extent_of(violation) for violation in violations}

    def has(self, violation: Violation) -> bool:
        """Whether the deck has this violation, by whatever figures."""
        return _breach_of(violation) in self._extents

    def worsened_by(self, violations: Iterable[Violation]) -> list[Violation]:
        """Those of the violations that are new, or further from their bound."""
        by_breach = {_breach_of(violation): violation for violation in violations}
        return [
            violation
            for breach, violation in by_breach.items()
            if breach not in self._extents or _extent_of(violation) > self._extents[breach]
        ]


def _breach_of(violation: Violation) -> Breach:
    card = violation.entries[0].card.identity if violation.fault in _FAULTS_OF_ONE_CARD else ""
    return Breach(violation.rule.id, violation.fault, card)


def _extent_of(violation: Violation) -> int:
    return abs((violation.actual or 0) - (violation.allowed or 0))
