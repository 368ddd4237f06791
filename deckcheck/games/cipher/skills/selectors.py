"""The words of a script that only look: at cards, at numbers, and at how the game stands."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from operator import attrgetter, mul
from typing import Any, Literal, NamedTuple

from deckcheck.games.cipher import derived
from deckcheck.games.cipher.board import Board, Scope
from deckcheck.games.cipher.cards import COLORS, NEVER, PlayCard
from deckcheck.games.cipher.script import Cards

Sort = Literal["cards", "number", "test", "symbol", "tag", "text", "event", "cause"]
Many = Sequence[PlayCard]
WEAPONS = frozenset({"Sword", "Lance", "Axe", "Bow", "Tome", "Staff", "Knife", "Brawl", "Fang", "Dragonstone"})
SYMBOLS = COLORS | WEAPONS | {"Male", "Female", "Armored", "Beast", "Flier", "Dragon", "Mirage", "Monster"}
_OPEN_ZONES = ("bonds", "flipped", "open_orbs", "retreat", "boundless")
# A constant skill may count these, but not look at them.
HIDDEN_WORDS = {f"{whose}{word}" for whose in ("", "foe.") for word in ("hand", "pile", "top", "bottom", "orbs")}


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

    def bottom(scope: Scope, count: int) -> Many:
        return pile(scope)[::-1][:count]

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
    return words | {read.__name__: Word("cards", read, ("number",)) for read in (top, bottom)}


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


def unsupported(scope: Scope) -> Many:
    """The units whose support has failed in this battle."""
    return scope.board.battle.unsupported if scope.board.battle else ()


def had(scope: Scope, event: str) -> Many:
    """The first part of each such event of this turn."""
    return [each.card for each in scope.board.history if each.event == event]


def had_by(scope: Scope, event: str, cause: str) -> Many:
    return [each.card for each in scope.board.history if each.event == event and cause in each.cause.words]


def _sum_of(figure_of: Callable[[Board, PlayCard, Scope], int]) -> Word:
    def read(scope: Scope, cards: Many) -> int:
        return sum(figure for card in cards if (figure := figure_of(scope.board, card, scope)) != NEVER)

    return Word("number", read, ("cards",))


def _kinds_among(wanted: frozenset[str]) -> Word:
    def read(scope: Scope, cards: Many) -> int:
        return len({symbol for card in cards for symbol in derived.symbols_of(scope.board, card, scope)} & wanted)

    return Word("number", read, ("cards",))


def _of_two_numbers(combine: Callable[[int, int], int]) -> Word:
    return Word("number", lambda _, first, second: combine(first, second), ("number", "number"))


def _is_the_last_turn(scope: Scope) -> bool:
    """Within a constant skill that was given: whether it ends with this turn."""
    term = scope.outer[-1].term if scope.outer else None
    return term is not None and term.last_turn == scope.board.turns


def _in_phase(phase: str) -> Word:
    return Word("test", lambda scope: scope.board.phase == phase)


WORDS: dict[str, Word] = {
    "self": Word("cards", lambda scope: (scope.card,)),
    "allies": Word("cards", _open_zone("units", 0)),
    "enemies": Word("cards", _open_zone("units", 1)),
    **{read.__name__: Word("cards", read) for read in (units, attacker, defender, unsupported)},
    **_of_a_side(0),
    **{f"foe.{name}": word for name, word in _of_a_side(1).items()},
    **{
        read.__name__: Word("cards", read, ("cards",))
        for read in (target_of, attacker_of, rival_of, support_of, under, stack)
    },
    "had": Word("cards", had, ("event",)),
    "had_by": Word("cards", had_by, ("event", "cause")),
    "attack": _sum_of(derived.attack_of),
    "cost": _sum_of(derived.cost_of),
    "support": _sum_of(derived.support_of),
    "orbs_broken": _sum_of(lambda board, card, _: derived.orbs_broken_by(board, card)),
    "names": Word("number", lambda _, cards: len({card.face.name for card in cards}), ("cards",)),
    "colors": _kinds_among(COLORS),
    "weapons": _kinds_among(WEAPONS),
    "times": _of_two_numbers(mul),
    "part": _of_two_numbers(lambda first, second: first // second if second else 0),
    "least": _of_two_numbers(min),
    "most": _of_two_numbers(max),
    "odd": Word("test", lambda _, number: number % 2, ("number",)),
    "attacks_made": Word("number", lambda scope: scope.board.attacks),
    "my_turn": Word("test", lambda scope: scope.board.active == scope.player),
    "hit": Word("test", lambda scope: scope.board.battle and scope.board.battle.is_hit),
    "is_critical": Word("test", lambda scope: scope.board.battle and scope.board.battle.is_critical),
    "is_evaded": Word("test", lambda scope: scope.board.battle and scope.board.battle.is_evaded),
    "last_turn": Word("test", _is_the_last_turn),
    **{
        f"{name}_phase": _in_phase(phase)
        for name, phase in (("start", "start"), ("deploy", "deploy"), ("action", "act"))
    },
}
