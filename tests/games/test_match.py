"""A game played by hand: undo, edits by hand, an attack's chance, and the pilot as an opponent."""

from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from duelling import battle, card, duel, side_of, take

import deckcheck
from deckcheck.analysis.piles import pile_for
from deckcheck.games.cipher.actions import PASS, Attack, Move, Pick
from deckcheck.games.cipher.by_hand import Boost, CardAt, Shift, carry_out
from deckcheck.games.cipher.chances import attack_chance
from deckcheck.games.cipher.match import Army, Match
from deckcheck.games.cipher.pilot.planning import Planner
from deckcheck.games.cipher.pilot.tactics import DuelStrategy
from deckcheck.games.cipher.units import FRONT
from deckcheck.tui.playtest.menus import Menus
from deckcheck.tui.playtest.wording import MatchWording


def match_of(seed, against="starter-s01", second=False):
    armies = [name and Army(pile_for(deckcheck.load_deck(name))) for name in ("starter-s07", against)]
    return Match(*armies, seed, second)


def state(match):
    """Everything about the game, with the luck that is still to come."""
    table = match.table
    sides = [
        (
            [list(zone) for zone in (side.hand, side.pile, side.orbs, side.bonds, side.face_down, side.retreat)],
            [(u.card, u.line, u.is_tapped, u.below, u.is_class_changed, u.boost) for u in side.units],
            (side.turn, side.unspent, side.colors, side.orbs_seen, side.put_back, side._luck.random.getstate()),
        )
        for side in table.sides
    ]
    return sides, table.phase, table.question, table.sides.index(table.to_decide), match.game.is_over, list(match.log)


def cards_of(match, side):
    zones = (side.hand, side.pile, side.orbs, side.bonds, side.face_down, side.retreat)
    fighters = (match.table.battle.attacker, match.table.battle.defender) if match.table.battle else ()
    flipped = [fighter.flipped for fighter in fighters if fighter.field is side and fighter.flipped]
    in_play = [each for unit in side.units for each in (unit.card, *unit.below)]
    return Counter([*(each for zone in zones for each in zone), *flipped, *in_play])


def any_edit(match, chance):
    """A walk through the menus of what can be done by hand."""
    menu = Menus(match, MatchWording(match, "en")).by_hand(
        chance.choice([*match.own.hand, *match.own.units, *match.foe.units])
    )
    while menu.choices:
        choice = chance.choice(menu.choices)
        if not choice.opens:
            return choice.step
        menu = choice.opens()
    return None


@pytest.mark.parametrize("seed", range(12))
def test_undo_restores_every_state_exactly_and_no_edit_makes_or_loses_a_card(seed):
    match, chance = match_of(seed, "starter-s01" if seed % 4 else None, second=bool(seed % 2)), Random(seed)
    states = [state(match)]
    match.take(PASS)
    owned = [cards_of(match, side) for side in (match.own, match.foe)]
    while not match.game.is_over and len(states) < 120:
        states.append(state(match))
        edit = any_edit(match, chance) if chance.random() < 0.4 else None
        assert match.hint() in match.legal_actions()
        match.take(edit or chance.choice([match.hint(), chance.choice(match.legal_actions())]))
        assert cards_of(match, match.own) == owned[0]
        assert not match.against or cards_of(match, match.foe) == owned[1]
        assert all(MatchWording(match, "en").events())
    for earlier in reversed(states):
        assert match.undo()
        assert state(match) == earlier
    assert not match.undo()


@pytest.mark.parametrize("seed", range(6))
def test_the_pilot_plays_the_same_whatever_the_player_holds(seed):
    match, chance = match_of(seed), Random(seed)
    own, foe, army = match.own, match.foe, match.against
    match.take(PASS)
    while not match.game.is_over:
        if match.game.to_decide is own:
            match.game.apply(match.hint())
            continue
        choice = DuelStrategy(match.game.view_of(foe), army.planner, army.keeps).choose()
        assert choice in match.game.legal_actions()
        zones = own.hand, own.pile, own.orbs
        as_they_were, hidden = [list(zone) for zone in zones], [each for zone in zones for each in zone]
        chance.shuffle(hidden)
        for zone in zones:
            zone[:] = [hidden.pop() for _ in zone]
        assert DuelStrategy(match.game.view_of(foe), army.planner, army.keeps).choose() == choice
        for zone, cards in zip(zones, as_they_were, strict=True):
            zone[:] = cards
        match.game.apply(choice)


def test_the_log_hides_the_pilots_hand_and_marks_what_is_done_by_hand():
    match = match_of(1, second=True)
    match.take(PASS)
    match.take(Shift(CardAt(0, "hand", 0), "bottom of the pile"))
    lines = list(MatchWording(match, "en").events())
    assert lines[0] == "T0 Foe    is dealt a hand"
    assert lines[-1] == "T1 Foe    by hand: moves a card from the hand to the bottom of the pile"


def test_an_attacks_chance_is_its_share_of_all_the_unseen_flips():
    emblem = "|ATK SUPP| Attack Emblem: Until the end of this combat, your attacking unit gains +20 attack."
    flips = [card("Ann", support=30), card("Bo", support=30), card("Cy", emblem, support=10), card("Di", support=10)]
    foes_flips = [card("Zed", support=30), card("Yan", support=20), card("Xi", support=10)]
    ann, zed = card("Ann"), card("Zed", attack=50)
    hits = [battle(ann, zed, flip, foes)[0].table.log[-1].facts["hit"] for flip, foes in product(flips, foes_flips)]
    own, foe = side_of(ann), side_of(zed)
    game = duel(own, foe)
    own.pile, own.orbs, foe.pile, foe.orbs, foe.hand[:] = flips[:3], flips[3:], *([each] for each in foes_flips)
    assert attack_chance(game.table, own, own.main, foe.main).plain == Fraction(sum(hits), len(hits)) == Fraction(7, 12)
    own.put_on_pile(flips[1])
    assert attack_chance(game.table, own, own.main, foe.main) == (1, 1)


def test_a_boost_lasts_for_the_turn_and_a_face_down_bond_gives_no_colour():
    own, foe = side_of(card("Ann")), side_of(card("Zed"))
    game = duel(own, foe)
    own.bond(own.hand[0])
    carry_out(game.table, Boost(CardAt(1, "units", 0), 20), 1)
    carry_out(game.table, Shift(CardAt(1, "bonds", 0), "face-down bonds"), 1)
    assert (own.main.boost, own.colors, len(own.face_down)) == (20, set(), 1)
    take(game, PASS)
    assert own.main.boost == 0


def pilots_choice(game, side):
    planner = Planner(side.main.card, [*side.pile, *side.hand])
    return DuelStrategy(game.view_of(side), planner, lambda _: True).choose()


@pytest.mark.parametrize(("attack", "orbs", "evades"), [(70, 5, False), (70, 2, True), (70, 0, True), (10, 0, False)])
def test_the_pilot_evades_a_hit_when_its_orbs_run_low(attack, orbs, evades):
    game, _, foe = battle(card("Ann", attack=attack), card("Zed"), foes_hand=[card("Zed")])
    del foe.orbs[orbs:]
    assert isinstance(pilots_choice(game, foe), Pick) == evades


def test_the_pilot_attacks_what_it_can_beat_goes_for_the_win_and_shelters_its_main_character():
    own, foe = side_of(card("Ann")), side_of(card("Zed", attack=70))
    game = duel(own, foe)
    assert pilots_choice(game, own) == PASS
    weak = foe.enter(card("Yan"), FRONT)
    assert pilots_choice(game, own) == Attack(own.main, weak)
    del own.orbs[1:]
    for name in ("Bo", "Cy"):
        own.enter(card(name), FRONT).is_tapped = True
    assert pilots_choice(game, own) == Move(own.main)
    own.main.boost, foe.orbs = 30, []
    assert pilots_choice(game, own) == Attack(own.main, foe.main)
