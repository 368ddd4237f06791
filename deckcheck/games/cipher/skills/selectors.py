"""The words of a script that only look: at cards, at numbers, and at what a card is like."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any, Literal, NamedTuple

from deckcheck.games.cipher import derived
from deckcheck.games.cipher.board import Scope
from deckcheck.games.cipher.cards import COLORS, NEVER, PlayCard
from deckcheck.games.cipher.script import Cards

Sort = Literal["cards", "number", "test", "symbol", "tag", "text"]
Many = Sequence[PlayCard]
SYMBOLS = COLORS | {
    "Male", "Female", "Sword", "Lance", "Axe", "Bow", "Tome", "Staff", "Knife", "Brawl", "Fang", "Dragonstone",
    "Armored", "Beast", "Flier", "Dragon", "Mirage", "Monster",
}  # fmt: skip
_OPEN_ZONES = ("bonds", "flipped", "open_orbs", "retreat", "boundless")
# A constant skill may count these, but not look at them.
HIDDEN_WORDS = {f"{whose}{word}" for whose in ("", "foe.") for word in ("hand", "pile", "top", "orbs")}


class Word(NamedTuple):
    """`read` is given the scope, in a filter the card too, and then arguments of the sorts that it `takes`."""

    gives: Sort
    read: Callable[..., Any]
    takes: tuple[Sort, ...] = ()


def _open_zone(zone: str, side: int) -> Cards:
    cards_of = attrgetter(zone)
    return lambda scope: cards_of(scope.board.fields[scope.player ^ side])


def _of_a_side(side: int) -> dict[str, Word]:
    """The words for one's own cards, or with a side of 1 for the opponent's."""

    def main(scope: Scope) -> Many:
        return (scope.board.fields[scope.player ^ side].main,)

    def hand(scope: Scope) -> Many:
        return scope.hidden_cards(scope.player ^ side, "hand")

    def pile(scope: Scope) -> Many:
        return scope.hidden_cards(scope.player ^ side, "pile")

    def top(scope: Scope, count: int) -> Many:
        return pile(scope)[:count]

    def orbs(scope: Scope) -> Many:
        player = scope.player ^ side
        return [*scope.hidden_cards(player, "orbs"), *scope.board.fields[player].open_orbs]

    def all_bonds(scope: Scope) -> Many:
        field = scope.board.fields[scope.player ^ side]
        return field.bonds + field.flipped

    def cards(scope: Scope) -> Many:
        """In a constant skill, the player's cards wherever they are. Only the one that is asked about matters."""
        return [card for card in scope.asked_about if card.owner == scope.player ^ side]

    def fighter(scope: Scope) -> Many:
        return [unit for unit in (*attacker(scope), *defender(scope)) if unit.owner == scope.player ^ side]

    words = {read.__name__: Word("cards", read) for read in (main, hand, pile, orbs, all_bonds, fighter, cards)}
    words |= {zone: Word("cards", _open_zone(zone, side)) for zone in _OPEN_ZONES}
    return words | {"top": Word("cards", top, ("number",))}


def units(scope: Scope) -> Many:
    return scope.board.fields[scope.player].units + scope.board.fields[1 - scope.player].units


def attacker(scope: Scope) -> Many:
    return (scope.board.battle.attacker,) if scope.board.battle else ()


def defender(scope: Scope) -> Many:
    return (scope.board.battle.defender,) if scope.board.battle else ()


def target_of(scope: Scope, cards: Many) -> Many:
    battle = scope.board.battle
    return (battle.defender,) if battle and battle.attacker in cards else ()


def attacker_of(scope: Scope, cards: Many) -> Many:
    battle = scope.board.battle
    return (battle.attacker,) if battle and battle.defender in cards else ()


def rival_of(scope: Scope, cards: Many) -> Many:
    return target_of(scope, cards) or attacker_of(scope, cards)


def support_of(scope: Scope, cards: Many) -> Many:
    """The cards that support any of these units with success."""
    battle, fields = scope.board.battle, scope.board.fields
    if not battle:
        return ()
    return [card for unit in (battle.attacker, battle.defender) if unit in cards for card in fields[unit.owner].support]


def under(scope: Scope, cards: Many) -> Many:
    return [card for unit in cards for card in scope.board.under.get(unit, ())]


def stack(scope: Scope, cards: Many) -> Many:
    return [*cards, *under(scope, cards)]


def attack(scope: Scope, cards: Many) -> int:
    return sum(_attack_now(scope, card) for card in cards)


def _attack_now(scope: Scope, card: PlayCard) -> int:
    return derived.attack_of(scope.board, card, scope.outer)


WORDS: dict[str, Word] = {
    "self": Word("cards", lambda scope: (scope.card,)),
    "allies": Word("cards", _open_zone("units", 0)),
    "enemies": Word("cards", _open_zone("units", 1)),
    **{read.__name__: Word("cards", read) for read in (units, attacker, defender)},
    **_of_a_side(0),
    **{f"foe.{name}": word for name, word in _of_a_side(1).items()},
    **{
        read.__name__: Word("cards", read, ("cards",))
        for read in (target_of, attacker_of, rival_of, support_of, under, stack)
    },
    "attack": Word("number", attack, ("cards",)),
    "attacks_made": Word("number", lambda scope: scope.board.attacks),
    "my_turn": Word("test", lambda scope: scope.board.active == scope.player),
    "hit": Word("test", lambda scope: scope.board.battle and scope.board.battle.is_hit),
}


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
    return any(tag in skill.tags and (card, skill) in scope.board.used for skill in card.face.skills)


def _has_mode(scope: Scope, card: PlayCard, tag: str) -> bool:
    return any(tag in grant.values for grant in derived.grants_on(scope.board, "mode", card, None, scope.outer))


def _colors_now(scope: Scope, card: PlayCard) -> frozenset[int | str]:
    return derived.symbols_of(scope.board, card, scope.outer) & COLORS


# What may stand in a filter.
QUALITIES: dict[str, Word] = {
    "other": Word("test", lambda scope, card: card is not scope.card),
    "main": Word("test", lambda scope, card: scope.board.is_main(card)),
    "front": Word("test", _is_in_front),
    "back": Word("test", lambda scope, card: card in scope.board.back),
    "tapped": Word("test", lambda scope, card: card in scope.board.tapped),
    "attacked": Word("test", lambda scope, card: card in scope.board.attacked),
    "moved": Word("test", lambda scope, card: card in scope.board.moved),
    "levelled": Word("test", lambda scope, card: bool(scope.board.under.get(card))),
    "class_changed": Word("test", lambda scope, card: derived.is_class_changed(scope.board, card)),
    "supporting": Word("test", lambda scope, card: card in scope.board.fields[card.owner].support),
    "colorless": Word("test", lambda scope, card: card.face.name and not _colors_now(scope, card)),
    "has_support_skill": Word("test", lambda _, card: card.face.emblems or card.support_skills),
    "emblem": Word("test", lambda _, card, name: name in card.face.emblems, ("text",)),
    "color_besides": Word("test", lambda scope, card, color: _colors_now(scope, card) - {color}, ("symbol",)),
    "named": Word("test", lambda _, card, others: any(map(card.shares_a_name, others)), ("cards",)),
    "beside": Word("test", _is_beside, ("cards",)),
    "used": Word("test", _has_used, ("tag",)),
    "mode": Word("test", _has_mode, ("tag",)),
}


def _known(figure: int) -> int | None:
    return None if figure == NEVER else figure


# What a filter may compare. A card without the figure fits no comparison.
FIGURES: dict[str, Callable[[Scope, PlayCard], int | None]] = {
    "cost": lambda scope, card: _known(derived.cost_of(scope.board, card, scope.outer)),
    "promote": lambda scope, card: _known(derived.promotion_cost_of(scope.board, card, scope.outer)),
    "attack": _attack_now,
    "support": lambda scope, card: derived.support_of(scope.board, card, scope.outer),
}
