"""What each verb of the script language is worth to the player, for one card, as the table stands."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from deckcheck.games.cipher.battle import totals
from deckcheck.games.cipher.board import Battle, Board
from deckcheck.games.cipher.cards import NEVER, UNSEEN, Effect, PlayCard
from deckcheck.games.cipher.pilot.attacks import WIN, Outlook, worth_of_a_unit, worth_of_an_orb
from deckcheck.games.cipher.pilot.planning import CARD, DRAW
from deckcheck.games.cipher.pilot.profiles import profile_in_hand, profile_of
from deckcheck.games.cipher.pilot.situation import Situation
from deckcheck.games.cipher.script import Manner

# A bond that is face up, beyond one that is face down.
FLIP = 13
_MOST_FOR_A_CARD = 150
_FOES_CARD, _DUMMYS_CARD = 35, 0
_OWN_ORB = 85
# A bond among the first few, then until there are plenty, and after that.
_EARLY_BOND, _LATER_BOND, _IDLE_BOND, _FEW_BONDS, _PLENTY_OF_BONDS = 65, 45, 15, 5, 8
_USUAL_SUPPORT, _EACH_POINT_OF_SUPPORT = 16, 1.2
_GROWTH = 20
_ENEMY_TAPPED_IN_ITS_TURN = 35
_ENEMY_OUT_OF_REACH = 10
_ENEMY_PULLED_FORWARD = 4
_A_LITTLE = 1
_BOND_WITH_A_USE, _LAST_OF_A_COLOR = 10, 20
# Against an opponent who attacks: each point of attack in their turn, and a modifier that protects or hinders.
_EACH_POINT_OF_DEFENCE, _PROTECTION = 0.8, 8
_PROTECTIVE = {
    "shield",
    "survives_attack",
    "survives_skills",
    "survives_critical",
    "unchosen",
    "evade_with",
    "no_move_by_skill",
}
_HINDERING = {
    "no_attack",
    "no_critical",
    "no_move",
    "no_untap",
    "no_draw",
    "no_emblem",
    "refuses_support",
    "barred",
    "no_deploy",
    "no_level_up",
}

# Given the card, the verb's manner, and the unit that the manner names.
Worth = Callable[[Situation, PlayCard, Manner, PlayCard | None], float]


def _signed(situation: Situation, card: PlayCard, worth: float) -> float:
    """From the worth to the card's owner."""
    return worth if card.owner == situation.player else -worth


def _in_zone(situation: Situation, card: PlayCard, zone: str, *, is_there: bool) -> float:
    """The worth to its owner of having the card in that zone."""
    field = situation.board.fields[card.owner]
    if zone == "hand":
        return _in_hand(situation, card, is_there)
    if zone == "units":
        return worth_of_a_unit(card) + (situation.attack_of(card) if card in situation.ready else 0)
    if zone in ("bonds", "flipped"):
        others = field.bond_count - is_there
        worth = _EARLY_BOND if others < _FEW_BONDS else _LATER_BOND if others < _PLENTY_OF_BONDS else _IDLE_BOND
        return worth if zone == "bonds" else worth - FLIP
    if zone in ("orbs", "open_orbs"):
        return _orb(situation, card.owner, is_there)
    return _on_the_pile(situation, card) if zone == "pile" else 0


def _in_hand(situation: Situation, card: PlayCard, is_there: bool) -> float:
    if card.owner != situation.player:
        return _DUMMYS_CARD if situation.foe.is_dummy else _FOES_CARD
    if card.face is UNSEEN:
        return DRAW
    holding, profile = situation.holding, profile_in_hand(situation.board, card)
    return CARD + min(holding.loss_of(profile) if is_there else holding.gain_from(profile), _MOST_FOR_A_CARD)


def _orb(situation: Situation, player: int, is_there: bool) -> float:
    if player != situation.player:
        return worth_of_an_orb(situation.board, player) + (0 if situation.foe.is_dummy else _FOES_CARD)
    # The last one counts double.
    return _OWN_ORB * (2 if situation.own.orb_count - is_there < 1 else 1)


def _on_the_pile(situation: Situation, card: PlayCard) -> float:
    """On top, in place of a card that is not known. It supports the next battle, or else it is drawn."""
    if card.face is UNSEEN:
        return 0
    if card.owner == situation.player and situation.foe.is_dummy and not situation.ready:
        return (_in_hand(situation, card, card in situation.view.hand) - DRAW) / 2
    return _EACH_POINT_OF_SUPPORT * (profile_of(card.face).support - _USUAL_SUPPORT)


def _going_to(zone: str) -> Worth:
    def worth(situation: Situation, card: PlayCard, manner: Manner, unit: PlayCard | None) -> float:
        new = _in_zone(situation, card, "flipped" if manner.is_face_down else zone, is_there=False)
        return _signed(situation, card, new - _in_zone(situation, card, situation.zone_of(card), is_there=True))

    return worth


_to_nowhere = _going_to("retreat")


def worth_of_flipping(situation: Situation, card: PlayCard, *_: object) -> float:
    """Of the player's bonds, those go last that have a skill, the Main Character's name or the last of a colour."""
    own, worth = situation.own, FLIP
    if card.owner != situation.player:
        return worth
    if card.face.name in own.main.face.names or profile_of(card.face).works_as_a_bond:
        worth += _BOND_WITH_A_USE
    if len(own.colors) > 1:
        lost = card.face.colors.difference(*[bond.face.colors for bond in own.bonds if bond is not card])
        waiting = [each for each in situation.view.hand if not lost.isdisjoint(each.face.colors)]
        worth += _LAST_OF_A_COLOR * len(lost) + len(waiting)
    return -worth


def _tap(situation: Situation, card: PlayCard, manner: Manner, unit: PlayCard | None) -> float:
    if card.owner != situation.player:
        return _ENEMY_TAPPED_IN_ITS_TURN if situation.board.active == card.owner else 0
    if card not in situation.ready:
        return 0
    # Even a unit with no attack to make may have a skill to tap for.
    lost = situation.attack_of(card) or max(situation.outlook.gain_from_moving(card), 0)
    return -lost - _A_LITTLE * (1 + profile_of(card.face).acts)


def _untap(situation: Situation, card: PlayCard, manner: Manner, unit: PlayCard | None) -> float:
    if card.owner != situation.player:
        return -_tap(situation, card, manner, unit)
    return situation.attack_of(card) if situation.is_time_to_attack else 0


def _move(situation: Situation, card: PlayCard, manner: Manner, unit: PlayCard | None) -> float:
    board, outlook, foe = situation.board, situation.outlook, situation.foe
    if card.owner == situation.player:
        worth = outlook.gain_from_moving(card)
        # Against one enemy, where the unit stands best is where it attacks best.
        if len(foe.units) == 1 and worth <= 0:
            return worth
        return worth + _gain_in_attacks(situation, outlook.with_back(board.back ^ {card}), [card])
    if len(foe.units) == 1:
        return 0
    if card not in board.back and not board.has_a_front_line(card.owner, without=card):
        # The whole back line would march, and this unit with it.
        return _gain_in_attacks(situation, outlook.with_back(board.back.difference(foe.units)), situation.own.units)
    worth = _ENEMY_OUT_OF_REACH * (outlook.gain_from_moving(card) < 0) + _ENEMY_PULLED_FORWARD * (card in board.back)
    return worth + _gain_in_attacks(situation, outlook.with_back(board.back ^ {card}), situation.own.units)


def _gain_in_attacks(situation: Situation, then: Outlook, units: Sequence[PlayCard]) -> float:
    return sum(then.best_attack(unit)[0] - situation.attack_of(unit) for unit in units if unit in situation.ready)


def _deploy(situation: Situation, card: PlayCard, manner: Manner, unit: PlayCard | None) -> float:
    worth = _going_to("units")(situation, card, manner, unit)
    if card.owner != situation.player or manner.is_tapped or not situation.is_time_to_attack or card.face is UNSEEN:
        return worth
    return worth + max(
        situation.attack_of(card), situation.outlook.with_back(situation.board.back | {card}).best_attack(card)[0]
    )


def _level_up(situation: Situation, card: PlayCard, manner: Manner, unit: PlayCard | None) -> float:
    """It never covers a card with a worse one."""
    if not unit or profile_of(unit.face).is_an_upgrade_of(profile_of(card.face)):
        return -_MOST_FOR_A_CARD
    worth = 2 * (worth_of_a_unit(card) - worth_of_a_unit(unit)) + (DRAW if card.face.promote != NEVER else 0)
    return _signed(situation, card, worth) + _to_nowhere(situation, card, manner, unit)


def _grow(situation: Situation, card: PlayCard, manner: Manner, unit: PlayCard | None) -> float:
    """It counts for more if a skill of the unit's looks at its stack."""
    words = {word for skill in (unit.face.skills if unit else ()) for word in skill.words}
    worth = _GROWTH if words & {"stack", "under", "levelled", "class_changed"} else _A_LITTLE
    return _signed(situation, card, worth) + _to_nowhere(situation, card, manner, unit)


def _destroy(situation: Situation, card: PlayCard, manner: Manner, unit: PlayCard | None) -> float:
    if not situation.board.is_main(card):
        return _to_nowhere(situation, card, manner, unit)
    if card.owner != situation.player:
        return worth_of_an_orb(situation.board, card.owner)
    return DRAW - _orb(situation, card.owner, is_there=True) if situation.own.orb_count else -10 * WIN


def _uncover(situation: Situation, card: PlayCard, *_: object) -> float:
    return _signed(situation, card, 2 * (worth_of_a_unit(situation.board.under[card][-1]) - worth_of_a_unit(card)))


def _spare(situation: Situation, card: PlayCard, manner: Manner, unit: PlayCard | None) -> float:
    return -_destroy(situation, card, manner, unit)


def _defend(situation: Situation, card: PlayCard, *_: object) -> float:
    battle, outlook = situation.board.battle, situation.outlook
    if not battle:
        return 0
    now, then = (
        outlook.worth(battle.attacker, outlook.prospect(battle.attacker, each)) for each in (battle.defender, card)
    )
    return _signed(situation, card, now - then)


def _turning_the_battle(would_hit: Callable[[Board, Battle, PlayCard], bool]) -> Worth:
    """For a verb that may make a hit of a miss, or a miss of a hit."""

    def worth(situation: Situation, card: PlayCard, *_: object) -> float:
        board, battle = situation.board, situation.board.battle
        if not battle or battle.is_decided:
            return 0
        total, against = totals(board, battle)
        change = would_hit(board, battle, card) - (total >= against)
        return _signed(
            situation,
            battle.attacker,
            change * situation.outlook.worth_of_a_hit(board, battle.attacker, battle.defender),
        )

    return worth


def _hits_with_a_critical(board: Board, battle: Battle, unit: PlayCard) -> bool:
    total, against = totals(board, battle)
    return 2 * total >= against


def _hits_without_the_support(board: Board, battle: Battle, card: PlayCard) -> bool:
    total, against = totals(board, battle)
    lost = card.face.support if card.owner == battle.attacker.owner else -card.face.support
    return total - lost >= against


def _make_main(situation: Situation, card: PlayCard, manner: Manner, unit: PlayCard | None) -> float:
    return _signed(situation, card, 2 * (card.face.attack - situation.board.fields[card.owner].main.face.attack))


def _always(worth: float) -> Worth:
    """The same to the card's owner, whatever the card."""
    return lambda situation, card, *_: _signed(situation, card, worth)


VERB_WORTH: dict[str, Worth] = {
    "to_hand": _going_to("hand"),
    "to_retreat": _to_nowhere,
    "to_top": _going_to("pile"),
    "to_bottom": _to_nowhere,
    "to_orbs": _going_to("orbs"),
    "to_boundless": _to_nowhere,
    "to_bonds": _going_to("bonds"),
    "flip": worth_of_flipping,
    "unflip": _always(FLIP),
    "open_orb": _always(0),
    "turn_orb": _always(_A_LITTLE),
    "break": _going_to("hand"),
    "tap": _tap,
    "untap": _untap,
    "move": _move,
    "deploy": _deploy,
    "level_up": _level_up,
    "grow": _grow,
    "tuck": _grow,
    "cover": _level_up,
    "uncover": _uncover,
    "spare": _spare,
    "defend": _defend,
    "critical": _turning_the_battle(_hits_with_a_critical),
    "evade": _turning_the_battle(lambda *_: False),
    "fail": _turning_the_battle(_hits_without_the_support),
    "to_support": _always(_USUAL_SUPPORT),
    "destroy": _destroy,
    "look": lambda *_: _A_LITTLE,
    "search": _always(0),
    "reveal": _always(0),
    "shuffle": _always(0),
    "make_main": _make_main,
    "defeat": _always(-WIN),
}


def worth_of_effects(situation: Situation, effects: Sequence[Effect]) -> float:
    """Of modifiers that would be put in force: in the battle, in the attacks to come, and in the opponent's turn."""
    worth = 0 if situation.foe.is_dummy else sum(_in_defence(situation, effect) for effect in effects)
    if not situation.board.battle and all(map(_is_a_plain_bonus, effects)):
        # The commonest case by far needs no sketch.
        for effect in effects:
            if effect.card in situation.ready:
                worth += situation.attack_of(effect.card, effect.grant.amount) - situation.attack_of(effect.card)
        return worth
    then = situation.outlook.with_effects(effects)
    worth += _in_the_battle(situation, then) - _in_the_battle(situation, situation.outlook)
    if effects and not _ends_with(effects[0], "battle"):
        cards = dict.fromkeys(effect.card for effect in effects)
        is_far_reaching = any(effect.grant.targets or effect.card.owner != situation.player for effect in effects)
        worth += _gain_in_attacks(situation, then, situation.ready if is_far_reaching else list(cards))
    return worth


def _ends_with(effect: Effect, *durations: str) -> bool:
    return effect.term is not None and effect.term.until in durations


def _is_a_plain_bonus(effect: Effect) -> bool:
    grant = effect.grant
    return effect.key == "attack" and grant.amount > 0 and not (grant.test or grant.targets or grant.per)


def _in_the_battle(situation: Situation, outlook: Outlook) -> float:
    board = outlook.board
    battle = board.battle
    if not battle or battle.is_decided:
        return 0
    if battle.flips:
        total, against = totals(board, battle)
        worth = situation.outlook.worth_of_a_hit(board, battle.attacker, battle.defender) * (total >= against)
    else:
        worth = outlook.worth(battle.attacker, outlook.prospect(battle.attacker, battle.defender))
    return _signed(situation, battle.attacker, worth)


def _in_defence(situation: Situation, effect: Effect) -> float:
    lasts_into_their_turn = situation.board.active != situation.player or not _ends_with(effect, "battle", "turn")
    if not lasts_into_their_turn:
        return 0
    if effect.key == "attack" and not _ends_with(effect, "battle"):
        worth = _EACH_POINT_OF_DEFENCE * effect.grant.amount * (1 + situation.board.is_main(effect.card))
    else:
        worth = _PROTECTION * ((effect.key in _PROTECTIVE) - (effect.key in _HINDERING))
    # One that a unit holds for others is taken to be for its player's good.
    return abs(worth) if effect.grant.targets else _signed(situation, effect.card, worth)
