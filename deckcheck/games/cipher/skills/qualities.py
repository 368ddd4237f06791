"""The words that may stand in a filter: what a card is like, and its figures."""

from __future__ import annotations

from collections.abc import Callable

from deckcheck.games.cipher import derived
from deckcheck.games.cipher.board import OPEN_ZONES, Scope
from deckcheck.games.cipher.cards import COLORS, NEVER, PlayCard
from deckcheck.games.cipher.skills.selectors import WEAPONS, Many, Word


def _is_in_front(scope: Scope, card: PlayCard) -> bool:
    return card not in scope.board.back and scope.board.is_in_play(card)


def _is_beside(scope: Scope, card: PlayCard, others: Many) -> bool:
    """In the same line of the same player."""
    board = scope.board
    return any(
        other.owner == card.owner and board.line_of(other) == board.line_of(card) and board.is_in_play(other)
        for other in others
    )


def _has_used(scope: Scope, card: PlayCard, tag: str) -> bool:
    return any(user is card and tag in skill.tags for user, skill in scope.board.used)


def _has_mode(scope: Scope, card: PlayCard, tag: str) -> bool:
    return any(tag in grant.values for grant in derived.grants_on(scope.board, "mode", card, None, scope))


def colors_now(scope: Scope, card: PlayCard) -> frozenset[int | str]:
    return derived.symbols_of(scope.board, card, scope) & COLORS


def types_now(scope: Scope, card: PlayCard) -> frozenset[int | str]:
    """Its weapons and types."""
    return derived.symbols_of(scope.board, card, scope) - COLORS - {"Male", "Female"}


def _shares_a_color(scope: Scope, card: PlayCard, others: Many) -> bool:
    return any(colors_now(scope, card) & colors_now(scope, other) for other in others)


def _shares_a_weapon(scope: Scope, card: PlayCard, others: Many) -> bool:
    return any(WEAPONS & types_now(scope, card) & types_now(scope, other) for other in others)


def _is_held(scope: Scope, card: PlayCard) -> bool:
    """Where no hand can be seen, the rules ask about a hidden card only to play it from there."""
    if (hand := scope.hidden[card.owner].get("hand")) is not None:
        return card in hand
    return not any(card in getattr(scope.board.fields[card.owner], zone) for zone in OPEN_ZONES)


def _has_level(scope: Scope, card: PlayCard, level: int) -> bool:
    """Whether its skills of that level work."""
    if 1 + len(scope.board.under.get(card, ())) >= level:
        return True
    return any(level in grant.values for grant in derived.grants_on(scope.board, "level", card, None, scope))


def _has_support_skill(scope: Scope, card: PlayCard) -> bool:
    return any(not derived.grants_for(scope.board, "barred", card, skill, scope) for skill in card.support_skills)


QUALITIES: dict[str, Word] = {
    "other": Word("test", lambda scope, card: card is not scope.card),
    "main": Word("test", lambda scope, card: scope.board.is_main(card)),
    "front": Word("test", _is_in_front),
    "back": Word("test", lambda scope, card: card in scope.board.back),
    "tapped": Word("test", lambda scope, card: card in scope.board.tapped),
    "attacked": Word("test", lambda scope, card: card in scope.board.attacked),
    "moved": Word("test", lambda scope, card: card in scope.board.moved),
    "levelled": Word("test", lambda scope, card: bool(scope.board.under.get(card))),
    "class_changed": Word("test", lambda scope, card: derived.is_class_changed(scope.board, card, scope)),
    "supporting": Word("test", lambda scope, card: card in scope.board.fields[card.owner].support),
    "colorless": Word("test", lambda scope, card: card.face.name and not colors_now(scope, card)),
    "has_support_skill": Word("test", _has_support_skill),
    "mine": Word("test", lambda scope, card: card.owner == scope.player),
    "held": Word("test", _is_held),
    "among": Word("test", lambda _, card, others: card in others, ("cards",)),
    "level": Word("test", _has_level, ("number",)),
    "shares_color": Word("test", _shares_a_color, ("cards",)),
    "shares_weapon": Word("test", _shares_a_weapon, ("cards",)),
    "color_besides": Word("test", lambda scope, card, color: colors_now(scope, card) - {color}, ("symbol",)),
    "named": Word("test", lambda _, card, others: any(map(card.shares_a_name, others)), ("cards",)),
    "beside": Word("test", _is_beside, ("cards",)),
    "used": Word("test", _has_used, ("tag",)),
    "mode": Word("test", _has_mode, ("tag",)),
}


def _known(figure: int) -> int | None:
    return None if figure == NEVER else figure


# What a filter may compare. A card without the figure fits no comparison.
FIGURES: dict[str, Callable[[Scope, PlayCard], int | None]] = {
    "cost": lambda scope, card: _known(derived.cost_of(scope.board, card, scope)),
    "promote": lambda scope, card: _known(derived.promotion_cost_of(scope.board, card, scope)),
    "attack": lambda scope, card: derived.attack_of(scope.board, card, scope),
    "bonus": lambda scope, card: derived.attack_of(scope.board, card, scope) - card.face.attack,
    "stack": lambda scope, card: 1 + len(scope.board.under.get(card, ())),
    "support": lambda scope, card: derived.support_of(scope.board, card, scope),
}
