"""What a skill could choose and pay, as far as a scope shows. Nothing here changes the table."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from deckcheck.games.cipher.board import Scope
from deckcheck.games.cipher.cards import PlayCard
from deckcheck.games.cipher.derived import grants_for, has
from deckcheck.games.cipher.script import (
    Begin,
    Choose,
    Do,
    Flip,
    Let,
    Skill,
    Steps,
)
from deckcheck.games.cipher.skills.verbs import VERBS


def can_pay(scope: Scope, skill: Skill, cost: Steps) -> bool:
    """Whether all of the cost can be paid."""
    if grants_for(scope.board, "free", scope.card, skill):
        return True
    # No card can pay twice in one way.
    spent: dict[str, list[PlayCard]] = defaultdict(list)
    for step in cost:
        if isinstance(step, Flip):
            bonds, count = _without(flippable(scope), spent["flip"]), bonds_to_flip(scope, skill, step)
            if count > len(bonds):
                return False
            spent["flip"] += [bond for bond in bonds if bond is not scope.card][:count]
        elif isinstance(step, Choose):
            options, count = _without(options_for(scope, step), spent[step.verb]), step.count(scope)
            if step.is_exact and _most_picks(options, step) < count:
                return False
            scope = scope.with_name(step.name, options[:count])
        elif isinstance(step, Do | Let):
            cards = step.cards(scope)
            if isinstance(step, Do):
                if not _can_do_all(scope, step, cards):
                    return False
                spent[step.verb] += cards
            scope = scope.with_name(step.name, cards) if step.name else scope
    return True


def _without(cards: Sequence[PlayCard], spent: Sequence[PlayCard]) -> Sequence[PlayCard]:
    return [card for card in cards if card not in spent] if spent else cards


def _most_picks(options: Sequence[PlayCard], step: Choose) -> int:
    return len({card.face.name for card in options}) if step.is_of_different_names else len(options)


def _can_do_all(scope: Scope, step: Do, cards: Sequence[PlayCard]) -> bool:
    can = VERBS[step.verb].can
    return bool(cards or step.reads) and all(can(scope, card) for card in cards)


def bonds_to_flip(scope: Scope, skill: Skill, step: Flip) -> int:
    return max(step.count - sum(grant.amount for grant in grants_for(scope.board, "cheaper", scope.card, skill)), 0)


def flippable(scope: Scope) -> list[PlayCard]:
    bonds = scope.board.fields[scope.player].bonds
    if "no_flip" not in scope.board.in_force:
        return bonds.copy()
    return [bond for bond in bonds if not has(scope.board, "no_flip", bond)]


def options_for(scope: Scope, step: Choose) -> Sequence[PlayCard]:
    board, cards = scope.board, step.cards(scope)
    if "unchosen" in board.in_force:
        cards = [card for card in cards if card.owner == scope.player or not has(board, "unchosen", card, scope.card)]
    if not step.verb:
        return tuple(cards)
    can = VERBS[step.verb].can
    return [card for card in cards if can(scope, card)]


def is_possible(scope: Scope, steps: Steps) -> bool:
    """Whether the first step has any card to work on."""
    first = next(step for step in steps if not isinstance(step, Begin))
    if isinstance(first, Choose):
        return bool(options_for(scope, first))
    if isinstance(first, Do):
        return any(VERBS[first.verb].can(scope, card) for card in first.cards(scope))
    return True
