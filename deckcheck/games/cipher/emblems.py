"""What support skills do. A new one is a function here, a name in `Effect`, and its words in `from_text`."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Sequence
from typing import NamedTuple

from deckcheck.games.cipher.actions import PASS, Action, Bond, Deploy, Flow, Move, Pick
from deckcheck.games.cipher.cards import PlayCard
from deckcheck.games.cipher.skills.kinds import Effect, Emblem
from deckcheck.games.cipher.state import Battle, Fighter, Side, Table
from deckcheck.games.cipher.units import LINE_NAMES, LINES, Line, Unit


class Use(NamedTuple):
    """An emblem on the card that supports the fighter."""

    table: Table
    battle: Battle
    side: Side
    fighter: Fighter
    emblem: Emblem

    def ask(self, options: Sequence[Action]) -> Generator[None, Action, Action]:
        return self.table.ask(self.side, self.emblem.effect, options)

    def report(self, target: PlayCard | None = None, **facts: object) -> None:
        if self.table.log is not None:
            about = {"emblem": self.emblem.name, "effect": self.emblem.effect, "target": target and target.id}
            self.table.report(self.side, "skill", self.fighter.supports, **about, **facts)


def picks(cards: Iterable[PlayCard]) -> list[Action]:
    return [Pick(card) for card in dict.fromkeys(cards)]


def _bonus(use: Use) -> None:
    use.fighter.bonus += use.emblem.amount
    use.report(amount=use.emblem.amount)


def _two_orbs(use: Use) -> None:
    use.battle.orbs = 2
    use.report()


def _no_critical(use: Use) -> None:
    use.battle.allows_critical = False
    use.report()


def _no_evade(use: Use) -> None:
    if not use.battle.defender.unit.is_main:
        use.battle.allows_evade = False
        use.report()


def _seal(use: Use) -> None:
    use.battle.is_sealed = True
    use.report()


def _look_at_an_orb(use: Use) -> None:
    if use.side.orbs_seen < len(use.side.orbs):
        use.side.orbs_seen += 1
        use.report()


def _wait_for_the_end(use: Use) -> None:
    use.fighter.afterwards += (use.emblem,)


def _may_move(use: Use, units: Iterable[Unit]) -> Flow:
    action = yield from use.ask([PASS, *map(Move, units)])
    if isinstance(action, Move):
        use.report(action.unit.card, line=LINE_NAMES[1 - action.unit.line])
        use.table.move(action.unit)


def _move_an_ally(use: Use) -> Flow:
    return _may_move(use, [unit for unit in use.side.units if unit is not use.fighter.unit])


def _move_an_enemy(use: Use) -> Flow:
    defender = use.battle.defender
    return _may_move(use, [unit for unit in defender.field.units if unit is not defender.unit])


def _move_itself(use: Use) -> Flow:
    return _may_move(use, [use.fighter.unit])


def _draw_and_discard(use: Use) -> Flow:
    use.table.draw(use.side)
    action = yield from use.ask(picks(use.side.hand) or [PASS])
    if isinstance(action, Pick):
        use.side.discard(action.card)
        use.report(action.card)


def _draw_and_put_back(use: Use) -> Flow:
    if use.table.draw(use.side):
        action = yield from use.ask(picks(use.side.hand))
        assert isinstance(action, Pick)
        use.side.hand.remove(action.card)
        use.side.put_on_pile(action.card)
        use.report(action.card)


def _bond(use: Use) -> Flow:
    action = yield from use.ask([PASS, *(Bond(card) for card in dict.fromkeys(use.side.hand) if card.can_be_bonded)])
    if isinstance(action, Bond):
        use.side.bond(action.card)
        use.report(action.card)


def _opponent_discards(use: Use) -> Flow:
    opponent = use.table.opponent_of(use.side)
    if opponent.hand and len(opponent.hand) >= use.emblem.amount:
        action = yield from use.table.ask(opponent, use.emblem.effect, picks(opponent.hand))
        assert isinstance(action, Pick)
        opponent.discard(action.card)
        if not opponent.is_dummy:
            use.report(action.card)


def _thieve(use: Use) -> Flow:
    opponent = use.table.opponent_of(use.side)
    if opponent.pile:
        action = yield from use.ask([PASS, Pick(opponent.pile[-1])])
        if isinstance(action, Pick):
            opponent.take_top()
            opponent.retire(action.card)
            use.report(action.card)


def _discard_to_deploy(use: Use) -> Flow:
    if _can_enter(use):
        action = yield from use.ask([PASS, *picks(use.side.hand)])
        if isinstance(action, Pick):
            use.side.discard(action.card)
            use.report(action.card)
            _wait_for_the_end(use)


def _deploy_tapped(use: Use) -> Flow:
    unit = yield from _deploy(use, LINES, may_decline=False)
    if unit:
        unit.is_tapped = True


def _deploy_beside(use: Use) -> Flow:
    lines = {unit.line for unit in use.side.units if unit.fits(use.emblem.other)}
    yield from _deploy(use, sorted(lines))


def _deploy_if_beaten(use: Use) -> Flow:
    if use.battle.is_hit:
        yield from _deploy(use, LINES)


def _can_enter(use: Use) -> bool:
    card = use.fighter.flipped
    return card is not None and card.names.isdisjoint(use.side.by_name)


def _deploy(use: Use, lines: Sequence[Line], may_decline: bool = True) -> Generator[None, Action, Unit | None]:
    """The support card becomes a unit, at no cost."""
    card = use.fighter.flipped
    if not card or not _can_enter(use):
        return None
    options: list[Action] = [Deploy(card, line) for line in lines]
    action = yield from use.ask([PASS, *options] if may_decline else options)
    if not isinstance(action, Deploy):
        return None
    use.fighter.flipped = None
    use.report(card, line=LINE_NAMES[action.line])
    return use.side.enter(card, action.line)


# One that leaves a choice returns the flow in which it is made.
Doing = Callable[[Use], Flow | None]
AT_ONCE: dict[Effect, Doing] = {
    "bonus": _bonus,
    "two orbs": _two_orbs,
    "no critical": _no_critical,
    "no evade": _no_evade,
    "seal": _seal,
    "look at an orb": _look_at_an_orb,
    "move an ally": _move_an_ally,
    "move an enemy": _move_an_enemy,
    "draw and discard": _draw_and_discard,
    "draw and put back": _draw_and_put_back,
    "bond": _bond,
    "opponent discards": _opponent_discards,
    "thieve": _thieve,
    "discard to deploy": _discard_to_deploy,
    "move afterwards": _wait_for_the_end,
    "deploy beside": _wait_for_the_end,
    "deploy if beaten": _wait_for_the_end,
}
AT_THE_END: dict[Effect, Callable[[Use], Flow]] = {
    "discard to deploy": _deploy_tapped,
    "move afterwards": _move_itself,
    "deploy beside": _deploy_beside,
    "deploy if beaten": _deploy_if_beaten,
}
