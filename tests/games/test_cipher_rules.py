"""Cipher's rules, for two players."""

from random import Random

import pytest
from duelling import (
    ANN,
    BEN,
    CY,
    DI,
    ED,
    END,
    FILLER,
    after,
    attack,
    card,
    copy_of,
    game_of,
    ids,
    last_attack,
    move,
    play_at_random,
    position,
    random_action,
    reason,
    state,
)

import deckcheck
from deckcheck.analysis.piles import pile_for
from deckcheck.games.cipher.actions import PASS, Attack, Bond, Deploy, LevelUp, Move, Pick, Use
from deckcheck.games.cipher.board import BACK, FRONT
from deckcheck.games.cipher.cards import UNSEEN, PlayCard
from deckcheck.games.cipher.decks import deck_list
from deckcheck.games.cipher.legality import legal_actions, why_not
from deckcheck.games.cipher.rules import IllegalActionError, apply

HIT = move("attack", ANN, BEN)


def test_the_set_up_and_the_first_turn():
    table, (first, second) = game_of([[ANN, *[FILLER] * 40], [BEN, *[FILLER] * 40]], 0)
    apply(table, Pick(0))
    assert (table.to_decide, legal_actions(table.view(1))) == (1, [PASS, Pick(0)])
    for _ in range(3):
        apply(table, PASS)
    assert table.board.fields[0].counts == {"hand": 6, "orbs": 5, "pile": 29}
    assert "does not attack on the game's first turn" in why_not(table.view(0), Attack(first.main, second.main))
    apply(table, PASS)
    assert (table.to_decide, len(ids(table, "hand", 1))) == (1, 7)


def test_bonds_pay_and_give_colours():
    blue, dear, plain = card("Di", color="Blue"), card("Ed", cost=2), card("Flo", color="Colorless")
    old, unknown = card("Gus", trait="unbondable"), card("Hal", cost="X")
    table = position({"hand": [CY, blue, dear, plain, old, unknown, ANN]}, phase="bond")
    assert reason(table, move("bond", old)) == "This card cannot be bonded."
    table = after(table, move("bond", CY))
    assert "not done in the deploy phase" in reason(table, move("bond", blue))
    assert [reason(table, move("deploy", each, line=BACK)) for each in (blue, dear, ANN, unknown)] == [
        "It needs a face-up Blue bond.",
        "It costs 2, and your bonds can pay 1 more this turn.",
        "No two units of one name may be in play.",
        "A cost of X is set by a skill that is not played.",
    ]
    assert "can pay 0 more" in reason(table, move("deploy", plain), move("deploy", old))


def test_a_face_down_bond_pays_but_gives_no_colour():
    dear, plain = card("Di", cost=2), card("Ed", cost=2, color="Colorless")
    table = position({"flipped": [CY, CY], "hand": [dear, plain]}, phase="deploy")
    assert reason(table, move("deploy", dear)) == "It needs a face-up Red bond."
    assert ids(after(table, move("deploy", plain)), "front") == ["Ann", "Ed"]


def test_a_card_with_a_class_change_cost_always_changes_class_and_only_that_draws():
    knight, lord = (
        card("Ann knight", "always if self[class_changed]: self get +5", cost=3, promote=2),
        card("Ann lord", cost=2),
    )
    watcher = card("Cy", "always: self get +10 per allies[class_changed]")
    table = position({"front": [ANN, watcher], "bonds": [FILLER] * 7, "hand": [knight, lord]}, phase="deploy")
    seen = []
    for face in (knight, lord):
        table = after(table, move("deploy", face))
        seen.append((len(ids(table, "hand")), table.board.fields[0].unspent, attack(table, watcher)))
    assert (seen, ids(table, "stacked"), table.board.fields[0].main.face) == (
        [(2, 5, 50), (1, 3, 40)],
        ["Ann", "Ann knight"],
        lord,
    )
    assert attack(position({"front": [knight]}), knight) == 40


def test_levelling_up_keeps_the_units_place_and_drops_its_timed_effects():
    base = card("Cy", "act once: self get +10 until turn; self get +1 until leaving", "act: level_up hand onto(self)")
    upper = card("Cy upper", "act once: self get +100 until turn")
    table = position({"back": [base], "front": [ANN], "tapped": [base], "hand": [upper]})
    table = after(table, move("use", base), move("use", base, skill=2))
    unit = copy_of(table, upper)
    assert (attack(table, upper), unit in table.board.back, unit in table.board.tapped) == (41, True, True)


def test_a_second_name_is_taken_too():
    masked = card("Cy masked", unit=["Cy", "Ann"], promote=0)
    you = {"bonds": [FILLER], "hand": [masked]}
    assert ids(after(position(you, phase="deploy"), move("deploy", masked)), "front") == ["Cy masked"]
    assert "No two units" in reason(position(you | {"front": [ANN, CY]}, phase="deploy"), move("deploy", masked))


@pytest.mark.parametrize(("main", "choose", "kept"), [(ANN, [card("Cy other")], "Cy other"), (CY, [], "Cy")])
def test_doubled_names_go_to_the_retreat_once_no_card_allows_them(main, choose, kept):
    many, other = card("Cy many", "innate: self get many_of_name", "act: to_hand self"), card("Cy other")
    table = position({"front": [ANN, other, CY], "main": main, "hand": [many], "bonds": [FILLER]}, phase="deploy")
    table = after(table, move("deploy", many, line=FRONT))
    assert len(ids(table, "front")) == 4
    table = after(table, move("use", many, choose=choose))
    assert (ids(table, "front"), len(ids(table, "retreat"))) == (["Ann", kept], 1)


@pytest.mark.parametrize(
    ("reach", "reached"),
    [([1], [1, 0, 0, 0]), ([2], [0, 1, 1, 0]), ([1, 2], [1, 1, 1, 0]), ([3], [0, 0, 0, 1]), ([], [0, 0, 0, 0])],
)
def test_range(reach, reached):
    near, far = card("Di", range=reach), card("Ed", range=reach)
    table = position({"front": [near], "back": [far]}, {"back": [CY]})
    units, targets = (field.units for field in table.board.fields)
    assert [Attack(unit, target) in legal_actions(table.view(0)) for unit in units for target in targets] == reached


def test_a_move_taps_and_only_the_waiting_player_marches():
    table = after(position(), move("move", ANN))
    assert (ids(table, "back"), legal_actions(table.view(0))) == (["Ann"], [PASS])
    assert ids(after(table, END), "front") == ["Ann"]


def test_a_beaten_unit_leaves_with_its_stack_and_the_back_line_marches_before_any_trigger():
    waiter = card("Di", 'on destroyed(allies): to_hand retreat["Cy"]; self[front] get +10 until turn')
    table = after(position(foe={"front": [(CY, CY)], "back": [BEN, waiter], "main": BEN}), move("attack", ANN, CY))
    assert (ids(table, "front", 1), ids(table, "hand", 1), attack(table, waiter, 1)) == (
        ["Ben", "Di"],
        ["Cy", "Cy"],
        50,
    )


SELF_SUPPORTING = card("Ann many", trait="self-support")


@pytest.mark.parametrize(
    ("unit", "flip", "foes_flip", "total", "against"),
    [
        (ANN, card("Cy", support=30), CY, 70, 50),
        (ANN, CY, CY, 50, 50),
        (ANN, ANN, BEN, 40, 40),
        (SELF_SUPPORTING, ANN, ANN, 50, 50),
        (ANN, SELF_SUPPORTING, ANN, 40, 50),
        (ANN, FILLER, CY, 40, 50),
    ],
)
def test_support_and_ties(unit, flip, foes_flip, total, against):
    table = after(position({"front": [unit], "pile": [flip]}, {"pile": [foes_flip]}), move("attack", unit, BEN))
    facts, is_hit = last_attack(table), total >= against
    assert (facts["total"], facts["against"], facts["hit"]) == (total, against, is_hit)
    assert (len(ids(table, "orbs", 1)), len(ids(table, "hand", 1))) == (5 - is_hit, is_hit)
    assert (ids(table, "retreat"), ids(table, "retreat", 1)) == ([flip.id], [foes_flip.id])
    assert copy_of(table, unit) in table.board.tapped or unit is flip


def test_a_failed_support_is_in_the_retreat_at_once_and_gives_no_emblem():
    failing, counter = card("Ann other", "emblem Attack"), card("Ann", "always: self get +1 per retreat")
    table = after(position({"front": [counter], "pile": [failing]}), HIT)
    assert last_attack(table)["total"] == 41


def test_a_critical_hit_adds_the_total_of_its_moment_and_then_comes_the_evade():
    unit = card("Ann", "on makes_critical(self): self get +5 until battle")
    table = position(
        {"front": [unit], "pile": [CY], "hand": [ANN]}, {"front": [card("Ben", attack=100)], "hand": [BEN]}
    )
    apply(table, Attack(*(field.main for field in table.board.fields)))
    assert (table.to_decide, table.question.topic, legal_actions(table.view(0))) == (0, "critical", [PASS, Pick(0)])
    apply(table, Pick(0))
    assert (table.to_decide, table.question.topic) == (1, "evade")
    apply(table, Pick(0))
    facts = last_attack(table)
    assert (facts["total"], facts["hit"], ids(table, "retreat", 1), table.to_decide) == (
        105,
        False,
        ["Ben", "Filler"],
        0,
    )


def test_attack_is_never_below_zero():
    weak = card("Ann", "always: self get -90")
    assert last_attack(after(position({"front": [weak], "pile": [CY]}), HIT))["total"] == 10


def test_it_takes_six_hits_and_the_owner_chooses_each_orb():
    units = [card(f"Unit{number}") for number in range(6)]
    table = position({"front": units}, {"orbs": [FILLER, CY, DI, FILLER, FILLER]})
    table = after(
        table, move("attack", units[0], BEN, choose=[DI]), *(move("attack", each, BEN) for each in units[1:5])
    )
    assert (ids(table, "hand", 1)[:3], table.is_over) == (["Di", "Filler", "Cy"], False)
    assert after(table, move("attack", units[5], BEN)).winner == 0
    assert reason(table, move("attack", units[5], BEN), END) == "The game is over."


def test_a_battle_is_broken_off_when_one_of_its_units_leaves():
    unit = card("Ann", "on attacks(self, e = enemies): destroy e", "on attack_ends(self): draw 1")
    table = after(position({"front": [unit]}, {"front": [BEN, CY]}), move("attack", unit, CY))
    assert (ids(table, "retreat", 1), ids(table, "retreat"), ids(table, "hand")) == (["Cy"], [], ["Filler"])


def test_an_empty_pile_is_replaced_at_once_and_with_nothing_left_the_player_loses():
    table = after(position({"pile": [CY], "retreat": [DI, DI], "fill": 0}), HIT)
    assert (ids(table, "pile"), ids(table, "retreat"), table.is_over) == (["Di", "Di"], ["Cy"], False)
    assert after(position(foe={"pile": [CY], "fill": 0}), END).winner == 0


def skills_in_order(table):
    return [event.card for event in table.log if event.action == "skill"]


def test_the_turn_players_triggers_come_first_and_new_ones_before_older():
    first, second = card("Cy", "on turn_ends: draw 1"), card("Di", "on turn_ends: self get +1 until turn")
    raised, foes = (
        card("Ed", "on draws(main): self get +1 until turn"),
        card("Ben", "on turn_ends: self get +1 until turn"),
    )
    table = after(position({"front": [ANN, first, second, raised]}, {"front": [foes]}), END)
    assert skills_in_order(table) == ["Cy", "Ed", "Di", "Ben"]


def test_a_player_orders_their_triggers_and_a_condition_is_tested_again():
    first, second = card("Cy", "on turn_ends if not hand: draw 1"), card("Di", "on turn_ends if not hand: draw 2")
    table = position({"front": [first, second]})
    apply(table, PASS)
    assert [run.card.face for run in table.question.options] == [first, second]
    apply(table, Pick(1))
    assert (skills_in_order(table), len(ids(table, "hand"))) == (["Di"], 2)


def test_once_is_for_each_turn_and_declining_does_not_use_it_up():
    unit = card("Cy", "on attacks once may: draw 1", range=[])
    table = position({"front": [ANN, unit, DI, ED]})
    table = after(table, HIT, *(move("attack", each, BEN, yes=[unit]) for each in (DI, ED)))
    assert len(ids(table, "hand")) == 1
    assert skills_in_order(after(table, END, move("attack", BEN, unit, yes=[unit]))) == ["Cy", "Cy"]


def test_a_turns_start_comes_before_its_untap_and_its_end_before_effects_expire():
    starter = card("Ben", "on turn_starts if self[tapped] and not hand: self get +1 until turn")
    ender = card("Ann", "act: self get +10 until turn", "on turn_ends if attack(self) = 50: draw 1")
    table = after(position({"front": [ender]}, {"front": [starter], "tapped": [starter]}), move("use", ender), END)
    assert (attack(table, starter, 1), attack(table, ender), len(ids(table, "hand"))) == (41, 40, 1)


def test_a_loop_of_skills_ends_the_game():
    unit = card("Ann", "on tapped(self): untap self", "on untapped(self): tap self")
    table = after(position({"front": [unit]}), move("move", unit))
    assert (table.is_over, table.winner, table.log[-1].action) == (True, None, "endless")


def test_modifiers_that_depend_on_each_other_are_each_counted_once():
    one, other = (card(name, "always if allies[other, attack>=40]: self get +10") for name in ("Ann", "Cy"))
    assert attack(position({"front": [one, other]}), one) == 50


def test_an_illegal_action_is_refused_and_changes_nothing():
    skilled = card("Cy", "act cost flip 1: draw 1", "on turn_ends: draw 1")
    table = position({"front": [ANN, skilled], "hand": [DI]}, {"hand": [ED]})
    own, foes, held, before = copy_of(table, skilled), copy_of(table, BEN, 1), copy_of(table, DI), state(table)
    for action, cause in [
        (Attack(foes, own), "not one of your units"),
        (Attack(own, own), "Only an enemy"),
        (Move(held), "not one of your units"),
        (Use(own, skilled.skills[0]), "cost cannot be paid"),
        (Use(own, skilled.skills[1]), "not an activated skill"),
        (Bond(held), "not done in the act phase"),
        (Pick(0), "Nothing is being asked"),
    ]:
        with pytest.raises(IllegalActionError, match=cause):
            apply(table, action)
        assert state(table) == before
    table = position({"hand": [DI], "bonds": [FILLER]}, {"hand": [ED]}, "deploy")
    held, foes = copy_of(table, DI), copy_of(table, ED, 1)
    assert "not in your hand" in why_not(table.view(0), Deploy(foes, FRONT))
    assert "front line or to the back line" in why_not(table.view(0), Deploy(held, 2))
    assert "unit of its own name" in why_not(table.view(0), LevelUp(held, copy_of(table, ANN)))


def samples(size=49):
    players = [deck_list(pile_for(deckcheck.load_deck(name))).player(0) for name in ("starter-s01", "starter-s07")]
    return [[player.main.face, *(each.face for each in player.deck[:size])] for player in players]


@pytest.mark.parametrize("seed", range(12))
def test_random_play_keeps_every_card_and_always_has_an_action(seed):
    table, players = game_of(samples([14, 20, 49][seed % 3]), seed)
    assert any(event.action == "deploy" for event in play_at_random(table, players, Random(seed)).log)


@pytest.mark.parametrize("seed", range(4))
def test_a_move_on_a_copy_never_changes_the_original_and_ends_as_it_would_there(seed):
    (table, _), chance = game_of(samples(), seed), Random(seed)
    while not table.is_over and table.board.turns < 12:
        action, before, twin = random_action(table, chance), state(table), table.copy()
        apply(twin, action)
        assert state(table) == before
        apply(table, action)
        assert (state(table)[0], table.log) == (state(twin)[0], twin.log)


def cards_within(thing, seen):
    """Every card that can be reached from it, but for the insides of cards and of compiled skills."""
    if isinstance(thing, PlayCard):
        yield thing
    elif id(thing) not in seen and not callable(thing):
        seen[id(thing)] = thing
        if isinstance(thing, dict):
            parts = [*thing, *thing.values()]
        elif isinstance(thing, list | tuple | set | frozenset):
            parts = thing
        else:
            parts = [getattr(thing, name) for name in getattr(thing, "__slots__", ())]
        for part in parts:
            yield from cards_within(part, seen)


@pytest.mark.parametrize("seed", range(3))
def test_a_view_holds_no_card_that_its_player_may_not_see(seed):
    (table, _), chance = game_of(samples(), seed), Random(seed)
    while not table.is_over and table.board.turns < 12:
        for player in (0, 1):
            held = [each for each in cards_within(table.view(player), {}) if each.face is not UNSEEN]
            assert table.board.fields[0].main in held
            assert [each for each in held if not table.is_seen(each, player)] == []
        apply(table, random_action(table, chance))
