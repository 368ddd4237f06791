"""How the pilot plays against an opponent who fights back. docs/playtest.md states this policy in words."""

from __future__ import annotations

from deckcheck.games.cipher.actions import PASS, Action, Attack, Move, Pick
from deckcheck.games.cipher.cards import NEVER
from deckcheck.games.cipher.chances import attack_chance
from deckcheck.games.cipher.pilot.planning import AWAITED, UPGRADE
from deckcheck.games.cipher.pilot.strategy import Strategy
from deckcheck.games.cipher.units import FRONT, Unit

# The worth of a hit. An orb goes to the opponent's hand, so the first ones are worth less than a unit.
_WIN, _FIRST_ORB, _EACH_ORB_GONE = 1000, 45, 25
_UNIT, _EACH_POINT_OF_COST = 20, 10
# With so few orbs, the Main Character evades whenever it can, and with fewer it shelters behind its allies.
_FEW_ORBS, _LAST_ORBS = 2, 1
_ALLIES_FOR_A_SHELTER, _COPIES_KEPT_TO_EVADE = 2, 2
_GOOD_SUPPORT = 20


class DuelStrategy(Strategy):
    """It bonds and deploys as it does alone. It knows the opponent's list, but not which of those cards are where."""

    __slots__ = ()

    def _act(self) -> Action:
        main = self.own.main
        # The weakest go first, so that the strongest can take on what is left.
        ready = sorted((unit for unit in self.own.units if not unit.is_tapped), key=lambda unit: unit.card.attack)
        for unit in ready:
            attack = self._best_attack(unit)
            may_win = attack and attack.target.is_main and not self.foe.orb_count
            if unit is main and not may_win and self._needs_shelter() and main.line == FRONT:
                return Move(main)
            if attack:
                return attack
        return next((Move(unit) for unit in ready if self._should_move(unit)), PASS)

    def _best_attack(self, unit: Unit) -> Attack | None:
        """The attack that is worth most, or None if none can hit."""
        if self.table.is_first_turn:
            return None
        best, most = None, 0.0
        for target in filter(unit.reaches, self.foe.units):
            chance = attack_chance(self.table, self.own, unit, target)
            would_pay = self._cheapest_namesake(unit) < self._most_for_a_critical(unit, target)
            worth = float(chance.critical if would_pay else chance.plain) * self._worth_of_a_hit(target)
            if worth > most:
                best, most = Attack(unit, target), worth
        return best

    def _worth_of_a_hit(self, target: Unit) -> int:
        if not target.is_main:
            return _UNIT + target.card.attack + _EACH_POINT_OF_COST * min(target.card.cost, 7)
        orbs = self.foe.orb_count
        return _FIRST_ORB + _EACH_ORB_GONE * max(5 - orbs, 0) if orbs else _WIN

    def _needs_shelter(self) -> bool:
        in_front = sum(unit.line == FRONT and not unit.is_main for unit in self.own.units)
        return self.own.orb_count <= _LAST_ORBS and in_front >= _ALLIES_FOR_A_SHELTER

    def _should_move(self, unit: Unit) -> bool:
        if unit.is_main and self._needs_shelter():
            return unit.line == FRONT
        return super()._should_move(unit)

    def _answer(self) -> Action:
        match self.table.question:
            case "evade":
                return self._evade()
            case "thieve":
                tops = (each for each in self.table.options if isinstance(each, Pick))
                return next((top for top in tops if top.card.support >= _GOOD_SUPPORT), PASS)
        return super()._answer()

    def _critical(self) -> Action:
        battle = self.table.battle
        assert battle
        if not battle.attacker.total < battle.defender.total <= 2 * battle.attacker.total:
            return PASS
        return self._least_loss(self._most_for_a_critical(battle.attacker.unit, battle.defender.unit))

    def _most_for_a_critical(self, unit: Unit, target: Unit) -> int:
        """What a card must be worth less than. The Main Character's last copies are kept to evade, except to win."""
        if target.is_main and not self.foe.orb_count:
            return NEVER
        return 0 if unit.is_main and self._copies_of(unit) <= _COPIES_KEPT_TO_EVADE else UPGRADE

    def _evade(self) -> Action:
        battle = self.table.battle
        assert battle
        unit, orbs = battle.defender.unit, self.own.orb_count
        if battle.attacker.total < battle.defender.total:
            return PASS
        if not unit.is_main:
            return self._least_loss(AWAITED if unit.is_class_changed else UPGRADE)
        if not orbs:
            return self._least_loss(NEVER)
        can_spare_one = self._copies_of(unit) > _COPIES_KEPT_TO_EVADE
        return self._least_loss(AWAITED) if orbs <= _FEW_ORBS or can_spare_one else PASS

    def _copies_of(self, unit: Unit) -> int:
        return sum(not card.names.isdisjoint(unit.card.names) for card in self.hand)

    def _cheapest_namesake(self, unit: Unit) -> int:
        return next((keep for keep, card in self._keeps() if not card.names.isdisjoint(unit.card.names)), NEVER)
