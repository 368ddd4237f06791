"""Cipher's rules, for two players."""

from collections import Counter
from random import Random

import pytest
from duelling import FILLER, battle, card, duel, last_attack, side_of, take

import deckcheck
from deckcheck.analysis.piles import pile_for
from deckcheck.games.cipher.actions import PASS, Attack, Bond, Deploy, LevelUp, Move, Pick, Redraw
from deckcheck.games.cipher.cards import play_card
from deckcheck.games.cipher.decks import play_deck
from deckcheck.games.cipher.rules import Game
from deckcheck.games.cipher.skills.coded import skills_of
from deckcheck.games.cipher.state import Side
from deckcheck.games.cipher.units import BACK, FRONT
from deckcheck.simulation.rng import Luck

ANN, BEN, CY = card("Ann"), card("Ben"), card("Cy")


def test_the_set_up_and_the_first_turn():
    first, second = side_of(ANN), side_of(BEN)
    game = Game(first, second)
    take(game, Redraw())
    assert (game.to_decide, game.legal_actions()) == (second, [PASS, Redraw()])
    take(game, PASS, PASS, PASS)
    assert (len(first.hand), len(first.orbs), len(first.pile)) == (6, 5, 29)
    assert "does not attack on the game's first turn" in game.why_not(Attack(first.main, second.main))
    take(game, PASS)
    assert (game.to_decide, len(second.hand)) == (second, 7)


def test_bonds_pay_and_give_colours():
    blue, dear, plain, old = (
        card("Di", color="Blue"),
        card("Ed", cost=2),
        card("Flo", color="Colorless"),
        card("Gus", trait="unbondable"),
    )
    own = side_of(ANN, [CY, blue, dear, plain, old, ANN])
    game = duel(own, side_of(BEN), until="bond")
    assert game.why_not(Bond(old)) == "This card cannot be bonded."
    assert "not done in the bond phase" in game.why_not(Deploy(CY, FRONT))
    take(game, Bond(CY))
    reasons = [game.why_not(Deploy(each, BACK)) for each in (blue, dear, ANN, plain, old)]
    assert reasons == [
        "It needs a face-up Blue bond.",
        "It costs 2, and your bonds can pay 1 more this turn.",
        "No two units of one name may be in play.",
        "",
        "",
    ]
    take(game, Deploy(plain, BACK))
    assert "can pay 0 more" in game.why_not(Deploy(old, FRONT))


def test_only_a_class_change_draws():
    knight, lord = card("Ann", cost=3, promote=2), card("Ann", cost=2)
    own = side_of(ANN, [knight, knight, lord])
    own.bonds, own.colors, own.face_down = [FILLER], FILLER.colors, [FILLER] * 6
    game = duel(own, side_of(BEN), until="deploy")
    assert game.why_not(LevelUp(lord, own.main, True)) == "This card has no class-change cost."
    sizes = []
    for action in (LevelUp(lord, own.main, False), LevelUp(knight, own.main, True), LevelUp(knight, own.main, False)):
        take(game, action)
        sizes.append((len(own.hand), own.unspent))
    assert (sizes, own.main.below) == ([(6, 5), (6, 3), (5, 0)], (ANN, lord, knight))


def test_a_second_name_is_taken_too():
    masked = card(["Cy", "Ann"], promote=0)
    own = side_of(ANN, [masked], size=40)
    own.bonds, own.colors = [FILLER], FILLER.colors
    game = duel(own, side_of(BEN), until="deploy")
    assert game.why_not(LevelUp(masked, own.main, True)) == ""
    own.enter(CY, FRONT)
    assert "No two units" in game.why_not(LevelUp(masked, own.main, True))


@pytest.mark.parametrize(
    ("reach", "reached"),
    [([1], [1, 0, 0, 0]), ([2], [0, 1, 1, 0]), ([1, 2], [1, 1, 1, 0]), ([3], [0, 0, 0, 1]), ([], [0, 0, 0, 0])],
)
def test_range(reach, reached):
    own, foe = side_of(ANN), side_of(BEN)
    game = duel(own, foe)
    units = [own.enter(card(name, range=reach), line) for name, line in (("Di", FRONT), ("Ed", BACK))]
    targets = [foe.main, foe.enter(CY, BACK)]
    assert [Attack(unit, target) in game.legal_actions() for unit in units for target in targets] == reached


def test_a_move_taps_and_the_waiting_player_marches():
    own = side_of(ANN)
    game = duel(own, side_of(BEN))
    take(game, Move(own.main))
    assert (own.main.line, game.legal_actions()) == (BACK, [PASS])
    take(game, PASS)
    assert own.main.line == FRONT


def test_a_beaten_unit_leaves_with_its_stack_and_the_back_line_marches():
    own, foe = side_of(ANN), side_of(BEN)
    game = duel(own, foe)
    guard = foe.enter(CY, FRONT)
    guard.below, foe.main.line = (CY,), BACK
    take(game, Attack(own.main, guard))
    assert (foe.units, foe.main.line, Counter(foe.retreat)) == ([foe.main], FRONT, {CY: 2, FILLER: 1})


@pytest.mark.parametrize(
    ("flip", "foes_flip", "total", "against"),
    [
        (card("Cy", support=30), CY, 70, 50),
        (CY, CY, 50, 50),
        (ANN, BEN, 40, 40),
        (card("Ann", trait="self-support"), ANN, 50, 50),
        (FILLER, CY, 40, 50),
    ],
)
def test_support_and_ties(flip, foes_flip, total, against):
    game, own, foe = battle(ANN, BEN, flip, foes_flip)
    facts = last_attack(game)
    assert (facts["total"], facts["against"], facts["hit"]) == (total, against, total >= against)
    assert (len(foe.orbs), len(foe.hand)) == ((4, 7) if total >= against else (5, 6))
    assert (own.retreat, foe.retreat, own.main.is_tapped) == ([flip], [foes_flip], True)


def test_a_critical_hit_and_then_an_evade():
    game, own, foe = battle(ANN, card("Ben", attack=100), CY, hand=[ANN], foes_hand=[BEN])
    assert (game.to_decide, game.legal_actions()) == (own, [PASS, Pick(ANN)])
    take(game, Pick(ANN))
    assert (game.to_decide, game.legal_actions(), game.table.battle.attacker.total) == (foe, [PASS, Pick(BEN)], 100)
    take(game, Pick(BEN))
    assert (last_attack(game)["hit"], len(foe.orbs), BEN in foe.retreat, game.to_decide) == (False, 5, True, own)


def test_it_takes_six_hits():
    own, foe = side_of(ANN), side_of(BEN)
    game = duel(own, foe)
    for hits in range(6):
        assert (game.is_over, len(foe.orbs)) == (False, 5 - hits)
        take(game, Attack(own.enter(card(f"Unit {hits}"), FRONT), foe.main))
    assert game.table.winner is own


def test_an_empty_pile_is_replaced_at_once():
    own, foe = side_of(ANN, top=[FILLER, CY], size=13), side_of(BEN)
    game = duel(own, foe)
    own.retreat = [BEN, BEN]
    take(game, Attack(own.main, foe.main))
    assert (own.pile, own.retreat) == ([BEN, BEN], [CY])


def all_cards(game, side):
    fighters = (game.table.battle.attacker, game.table.battle.defender) if game.table.battle else ()
    flipped = [each.flipped for each in fighters if each.field is side and each.flipped]
    in_play = [each for unit in side.units for each in (unit.card, *unit.below)]
    return Counter(
        [*side.pile, *side.hand, *side.orbs, *side.bonds, *side.face_down, *side.retreat, *flipped, *in_play]
    )


def play_at_random(decks, chance):
    sides = [Side(main, cards, Luck(chance)) for main, cards in decks]
    game = Game(*sides, [])
    for _ in range(400):
        actions = game.legal_actions()
        assert actions
        # Passing seldom makes for fuller games.
        game.apply(chance.choice(actions[1:] if actions[1:] and chance.random() < 0.8 else actions))
        for side, (main, cards) in zip(sides, decks, strict=True):
            if side.turn:
                assert all_cards(game, side) == Counter([main, *cards])
            names = [name for unit in side.units for name in unit.card.names]
            assert (sorted(names), side.unspent >= 0) == (sorted(side.by_name), True)
        if game.is_over:
            break
    return game


@pytest.mark.parametrize("seed", range(20))
def test_random_play_keeps_every_card_and_always_has_an_action(seed):
    chance = Random(seed)
    decks = [play_deck(pile_for(deckcheck.load_deck(name)), True) for name in ("starter-s01", "starter-s07")]
    size = chance.choice([8, 14, 49])
    game = play_at_random([(main, cards[:size]) for main, cards, _ in decks], chance)
    assert any(event.action == "attack" for event in game.table.log)


def test_random_play_with_every_kind_of_skill(full):
    chance = Random(1)
    cards = [play_card(each, "", skills_of(each)) for each in deckcheck.load_deck("starter-s01").catalog.cards]
    by_effect = {}
    for each in cards:
        for effect in [emblem.effect for emblem in each.emblems] + ["aura"] * len(each.auras):
            by_effect.setdefault(effect, []).append(each)
    seen = set()
    for _ in range(150):
        color = chance.choice(["Red", "Blue", "White", "Black"])
        pools = [[each for each in pool if each.colors <= {color}] or pool for pool in by_effect.values()]
        decks = [(chance.choice(pools[0]), [chance.choice(pool) for pool in pools * 2]) for _ in range(2)]
        seen |= {event.facts["effect"] for event in play_at_random(decks, chance).table.log if event.action == "skill"}
    assert seen == by_effect.keys() - {"aura"}
