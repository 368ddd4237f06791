"""The answer to `battle`: one unit's chance against another, or every unit's against common totals."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from deckcheck.analysis.held_cards import card_of_deck
from deckcheck.building.card_line import items_in
from deckcheck.cards.card import Card
from deckcheck.decklists.document import Document
from deckcheck.errors import DeckcheckError
from deckcheck.games.cipher.cards import Face
from deckcheck.games.cipher.decks import deck_list, with_skills
from deckcheck.games.cipher.lone_battle import Fighter, lone_battle
from deckcheck.odds.answers import chance_json, fraction_text
from deckcheck.odds.assumptions import Assumptions
from deckcheck.odds.pile import Pile
from deckcheck.odds.support import battle_rules, names_of, support_for, takes_any_support
from deckcheck.phrases import plural, quoted
from deckcheck.simulation.pilot import SkillsPlayed

USUAL_TOTALS = (40, 50, 60, 70, 80, 90, 100)
_MOST_CARDS_IN_A_TABLE = 150
_BY_PRINTED_VALUES = Assumptions(
    main=["The attacker wins a tie.", "No skill is played: add what they give with --bonus."],
    details=["A printed X counts as 0. Evading is left out."],
)
_WITH_SKILLS = Assumptions(
    main=["The attacker wins a tie.", "Skills and emblems that work by themselves count; add others with --bonus."],
    details=[
        "Each fighter stands in the front line with its Main Character alone, or on it if they share a name.",
        "Each player has six cards in hand, five orbs, no bond and an empty retreat.",
        "All that is optional or has a cost is declined. Evading is left out.",
    ],
)


class FightingDeck:
    """A deck's cards as the engine fights with them. Only Cipher's have skills."""

    def __init__(self, document: Document, pile: Pile, *, has_skills: bool) -> None:
        self.document, self.pile = document, pile
        self.has_skills = has_skills and pile.catalog.game.setup.pilot == "cipher"
        self.skills: SkillsPlayed | None = None
        try:
            battle_rules(pile)
            if self.has_skills:
                deck = deck_list(pile)
                played = {face: with_skills(face) for face in {deck.main, *deck.cards}}
                self._main: Face | None = played[deck.main]
                self.skills = deck.skills
                self._cards = [played[face] for face in deck.cards]
            else:
                self._main = self._printed(pile.leader) if pile.leader else None
                self._cards = [face for row in pile.rows for face in [self._printed(row.card)] * row.copies]
        except DeckcheckError as error:
            raise error.at(document.path) from None

    @property
    def lacks_skills(self) -> bool:
        return bool(self.skills and self.skills.are_missing)

    @property
    def assumed(self) -> Assumptions:
        return _WITH_SKILLS if self.has_skills else _BY_PRINTED_VALUES

    @property
    def not_played(self) -> Assumptions:
        names = self.skills.not_played if self.skills else ()
        return Assumptions([f"A line of {quoted(name)} is not played." for name in names])

    def named(self, text: str, bonus: int) -> Combatant:
        try:
            item, *more = items_in(self.document.catalog, text)
            if more or item.copies != 1:
                raise DeckcheckError(f"{quoted(text)} is not one card")
            return self._combatant(card_of_deck(self.document.deck, item.reference), bonus)
        except DeckcheckError as error:
            raise error.at(self.document.path) from None

    def attackers(self, bonus: int) -> list[Combatant]:
        """A card with no range never attacks. One whose range is unknown may."""
        reach, cards = battle_rules(self.pile).reach, self.pile.different_cards
        try:
            if len(cards) > _MOST_CARDS_IN_A_TABLE:
                raise DeckcheckError(f"name one CARD: a table is for {_MOST_CARDS_IN_A_TABLE} different cards at most")
            return [self._combatant(card, bonus) for card in cards if not reach or card.values(reach) != ()]
        except DeckcheckError as error:
            raise error.at(self.document.path) from None

    def _combatant(self, card: Card, bonus: int) -> Combatant:
        misses, power = support_for(self.pile, card).misses, battle_rules(self.pile).power
        if card.values(power) is None:
            raise self.pile.unknown_facts_error([card], f"the {power}")
        if self._main and self._main.id == card.id:
            return Combatant(self, card, Fighter(self._main, None, self._cards, bonus), misses)
        flips = self._cards.copy()
        unit = flips.pop([face.id for face in flips].index(card.id))
        return Combatant(self, card, Fighter(unit, self._main, flips, bonus), misses)

    def _printed(self, card: Card) -> Face:
        rules = battle_rules(self.pile)
        return Face(
            card.id,
            names=names_of(card, rules),
            attack=card.number(rules.power),
            support=card.number(rules.support),
            takes_support_of_its_name=takes_any_support(self.pile, card),
        )


class Combatant(NamedTuple):
    """So many of its flips are `misses`."""

    deck: FightingDeck
    card: Card
    fighter: Fighter
    misses: int

    def in_words(self, role: str) -> str:
        pile, flips = self.deck.pile, len(self.fighter.flips)
        in_play = []
        if pile.leader:
            in_play.append(f"the {pile.catalog.game.leader_word}")
        if flips < pile.size:
            in_play.append("this unit")
        return (
            f"The {role} flips one of {plural(flips, 'card')}: the deck less {' and '.join(in_play)}. "
            f"{self.misses} of them miss, having the unit's name."
        )


class BattleSide(NamedTuple):
    """Its `attack` is that before the flips, with skills and the bonus."""

    combatant: Combatant
    attack: int
    totals: dict[int, Fraction]

    @property
    def from_skills(self) -> int:
        fighter = self.combatant.fighter
        return self.attack - max(fighter.unit.attack + fighter.bonus, 0)

    def chance_to_reach(self, total: int) -> Fraction:
        return sum((share for reached, share in self.totals.items() if reached >= total), Fraction(0))

    def to_json(self) -> dict[str, object]:
        card, fighter = self.combatant.card, self.combatant.fighter
        figures = {"attack": fighter.unit.attack, "bonus": fighter.bonus, "from_skills": self.from_skills}
        totals = [{"total": total, **chance_json(share)} for total, share in self.totals.items()]
        return {"name": card.name, "id": card.id, **figures, "totals": totals}


class BattleOdds:
    def __init__(self, attacker: Combatant, defender: Combatant) -> None:
        if attacker.deck.pile.catalog is not defender.deck.pile.catalog:
            raise DeckcheckError("the two decks are of different games")
        self.decks = [attacker.deck, defender.deck]
        chance, attacks = lone_battle(attacker.fighter, defender.fighter)
        self.attacker = BattleSide(attacker, attacks[0], chance.totals())
        self.defender = BattleSide(defender, attacks[1], chance.totals(of_the_defender=True))
        self.chance, self.critical_chance = chance.plain, chance.critical

    @property
    def assumed(self) -> Assumptions:
        of_the_sides = Assumptions(
            main=[line for deck in self.decks for line in deck.pile.assumed.main],
            details=[
                self.attacker.combatant.in_words("attacker"),
                self.defender.combatant.in_words("defender"),
                "A critical hit doubles the attacker's whole total, bonus included.",
                "The defender's bonus is --against-bonus.",
            ],
        )
        return self.decks[0].not_played + self.decks[1].not_played + self.decks[0].assumed + of_the_sides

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

    def __init__(self, deck: FightingDeck, attackers: Sequence[Combatant], totals: Sequence[int]) -> None:
        self.decks, self.totals = [deck], sorted(set(totals or USUAL_TOTALS))
        self.attackers = []
        for attacker in sorted(attackers, key=lambda each: (-each.fighter.unit.attack, each.card.name)):
            chance, (attack, _) = lone_battle(attacker.fighter, Fighter())
            self.attackers.append(BattleSide(attacker, attack, chance.totals()))

    @property
    def assumed(self) -> Assumptions:
        [deck], bonuses = self.decks, {side.combatant.fighter.bonus for side in self.attackers} - {0}
        of_the_table = Assumptions(
            main=[
                "A total is the defender's attack and support.",
                *(f"Each attacker has {bonus:+}." for bonus in bonuses),
            ],
            details=[
                "Each unit flips one card of the pile, less its own copy. A card with the unit's name misses.",
                "The defender is a Main Character with no colour, type or skill." if deck.has_skills else "",
                "Critical hits are left out.",
            ],
        )
        return deck.not_played + of_the_table + deck.assumed + deck.pile.assumed

    def to_json(self) -> dict[str, object]:
        return {"table": list(map(self._row_json, self.attackers)), "assumptions": self.assumed.all}

    def _row_json(self, side: BattleSide) -> dict[str, object]:
        card, attack = side.combatant.card, side.combatant.fighter.unit.attack
        beats = {str(total): fraction_text(side.chance_to_reach(total)) for total in self.totals}
        return {"id": card.id, "name": card.name, "attack": attack, "from_skills": side.from_skills, "beats": beats}
