"""The answer to `battle`: one unit's chance against another, or every unit's against common totals."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from deckcheck.analysis.held_cards import card_of_deck
from deckcheck.building.card_line import items_in
from deckcheck.decklists.document import Document
from deckcheck.errors import DeckcheckError
from deckcheck.odds.answers import chance_json, fraction_text
from deckcheck.odds.assumptions import Assumptions
from deckcheck.odds.pile import Pile
from deckcheck.odds.support import Combatant, battle_rules, chance_to_win, combatants
from deckcheck.phrases import plural, quoted

USUAL_TOTALS = (40, 50, 60, 70, 80, 90, 100)
_OF_EVERY_BATTLE = Assumptions(
    main=["The attacker wins a tie.", "No skill is played: add what they give with --bonus."],
    details=[
        "A printed X counts as 0. Evading is left out.",
        "Nothing is known of the cards in hand, in play or in the retreat area.",
    ],
)


class BattleSide(NamedTuple):
    pile: Pile
    combatant: Combatant

    def to_json(self) -> dict[str, object]:
        combatant, unit = self.combatant, self.combatant.support.unit
        totals = [{"total": total, **chance_json(share)} for total, share in combatant.totals.items()]
        return {"name": unit.name, "id": unit.id, "attack": combatant.power, "bonus": combatant.bonus, "totals": totals}

    def in_words(self, role: str) -> str:
        support = self.combatant.support
        in_play = []
        if self.pile.leader:
            in_play.append(f"the {self.pile.catalog.game.leader_word}")
        if support.size < self.pile.size:
            in_play.append("this unit")
        return (
            f"The {role} flips one of {plural(support.size, 'card')}: the deck less {' and '.join(in_play)}. "
            f"{support.misses} of them miss, having the unit's name. "
            f"Its effective support is {float(support.effective):.1f}."
        )


def battle_side(document: Document, pile: Pile, text: str, bonus: int) -> BattleSide:
    """The side of the deck's unit that the text names."""
    try:
        battle_rules(pile)
        item, *more = items_in(document.catalog, text)
        if more or item.copies != 1:
            raise DeckcheckError(f"{quoted(text)} is not one card")
        [combatant] = combatants(pile, [card_of_deck(document.deck, item.reference)], bonus)
        return BattleSide(pile, combatant)
    except DeckcheckError as error:
        raise error.at(document.path) from None


class BattleOdds:
    def __init__(self, attacker: BattleSide, defender: BattleSide) -> None:
        if attacker.pile.catalog is not defender.pile.catalog:
            raise DeckcheckError("the two decks are of different games")
        self.attacker, self.defender = attacker, defender
        self.chance = chance_to_win(attacker.combatant, defender.combatant)
        self.critical_chance = chance_to_win(attacker.combatant, defender.combatant, is_critical=True)

    @property
    def assumed(self) -> Assumptions:
        of_the_sides = Assumptions(
            main=self.attacker.pile.assumed.main + self.defender.pile.assumed.main,
            details=[
                self.attacker.in_words("attacker"),
                self.defender.in_words("defender"),
                "A critical hit doubles the attacker's whole total, bonus included.",
                "The defender's bonus is --against-bonus.",
            ],
        )
        return _OF_EVERY_BATTLE + of_the_sides

    def to_json(self) -> dict[str, object]:
        return {
            **chance_json(self.chance),
            "critical": chance_json(self.critical_chance),
            "attacker": self.attacker.to_json(),
            "defender": self.defender.to_json(),
            "assumptions": self.assumed.all,
        }


class BattleTable:
    """The chance that each attacker reaches each total, which is a defender's attack and support together."""

    def __init__(self, pile: Pile, attackers: Sequence[Combatant], totals: Sequence[int]) -> None:
        self.pile, self.totals = pile, sorted(set(totals or USUAL_TOTALS))
        self.attackers = sorted(attackers, key=lambda attacker: (-attacker.power, attacker.support.unit.name))

    @property
    def assumed(self) -> Assumptions:
        bonuses = {attacker.bonus for attacker in self.attackers} - {0}
        of_the_table = Assumptions(
            main=[
                "A total is the defender's attack and support.",
                *(f"Each attacker has {bonus:+}." for bonus in bonuses),
            ],
            details=[
                "Each unit flips one card of the pile, less its own copy. A card with the unit's name misses.",
                "Critical hits are left out.",
            ],
        )
        return of_the_table + _OF_EVERY_BATTLE + self.pile.assumed

    def to_json(self) -> dict[str, object]:
        return {"table": list(map(self._row_json, self.attackers)), "assumptions": self.assumed.all}

    def _row_json(self, attacker: Combatant) -> dict[str, object]:
        unit = attacker.support.unit
        beats = {str(total): fraction_text(attacker.chance_to_reach(total)) for total in self.totals}
        return {"id": unit.id, "name": unit.name, "attack": attacker.power, "beats": beats}


def all_attackers(document: Document, pile: Pile, bonus: int) -> list[Combatant]:
    """Every card of the deck that can attack, as it would fight."""
    try:
        reach = battle_rules(pile).reach
        # A card with no range never attacks. One whose range is unknown may.
        attackers = [card for card in pile.different_cards if not reach or card.values(reach) != ()]
        return combatants(pile, attackers, bonus)
    except DeckcheckError as error:
        raise error.at(document.path) from None
