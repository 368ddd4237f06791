"""The answer to `battle`: one unit's chance against another, with what it assumes."""

from __future__ import annotations

from typing import NamedTuple

from deckcheck.analysis.holding import card_of_deck
from deckcheck.building.card_line import items_in
from deckcheck.decklists.document import Document
from deckcheck.errors import DeckcheckError
from deckcheck.odds.answers import chance_json
from deckcheck.odds.battle import Combatant, battle_rules, chance_to_win, combatant
from deckcheck.odds.pile import Pile
from deckcheck.phrases import plural, quoted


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
        return BattleSide(pile, combatant(pile, card_of_deck(document.deck, item.reference), bonus))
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
    def assumptions(self) -> list[str]:
        return [
            self.attacker.in_words("attacker"),
            self.defender.in_words("defender"),
            "The attacker wins a tie. A critical hit doubles its whole total, bonus included. Evading is left out.",
            "A printed X counts as 0. No skill is played, not even of support: use --bonus and --against-bonus.",
            "Nothing is known of the cards in hand, in play or in the retreat area.",
        ]

    def to_json(self) -> dict[str, object]:
        return {
            **chance_json(self.chance),
            "critical": chance_json(self.critical_chance),
            "attacker": self.attacker.to_json(),
            "defender": self.defender.to_json(),
            "assumptions": self.assumptions,
        }
