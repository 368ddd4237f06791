"""How the Cipher pilot weighs skills, and plays against an opponent who fights back."""

from dataclasses import replace
from random import Random

import pytest
from duelling import ANN, BEN, CY, DI, FILLER, card, game_of, ids, position
from support import SHARED

import deckcheck
from deckcheck.analysis.piles import pile_for
from deckcheck.games.cipher.actions import PASS, Attack, Bond, LevelUp, Move, Pick, Use
from deckcheck.games.cipher.cards import HIDDEN_ZONES, PlayCard
from deckcheck.games.cipher.decks import deck_list
from deckcheck.games.cipher.pilot.strategy import Strategy
from deckcheck.games.cipher.rules import apply

PILOT = Strategy([PlayCard(card("Any", support=support), 0) for support in (10, 20, 30)], lambda _: True)
WALL = card("Ben", attack=70)


def choice(table):
    return PILOT.choose(table.view(table.to_decide))


def turn_of(table):
    """Play the turn out, and return what was done."""
    actions, turn = [], table.board.turns
    while table.board.turns == turn and not table.is_over:
        actions.append(choice(table))
        apply(table, actions[-1])
    return actions


def used(table):
    turn_of(table)
    return [event.card for event in table.log if event.action == "skill" and not event.player]


@pytest.mark.parametrize(("defence", "is_used"), [(60, True), (10, False), (200, False)])
def test_it_pays_for_a_bonus_only_where_that_helps(defence, is_used):
    unit = card("Ann", "act once cost flip 1: self get +20 until turn")
    table = position({"front": [unit], "bonds": [FILLER] * 3}, {"front": [card("Ben", attack=defence)], "orbs": [CY]})
    assert used(table) == ["Ann"] * is_used


def test_it_attacks_and_then_dances_and_attacks_again():
    dancer = card("Cy", "act cost tap self, flip 1: untap 1 of allies[attacked]", range=[])
    table = position({"front": [card("Ann", attack=70)], "back": [dancer], "bonds": [FILLER] * 2})
    assert [type(each) for each in turn_of(table) if each != PASS and not isinstance(each, Pick)] == [
        Attack,
        Use,
        Attack,
    ]


def test_it_keeps_the_bonds_that_a_better_skill_needs():
    drawer = card("Cy", "act once cost flip 2: draw 1", range=[])
    repeater = card("Ann", "act once cost flip 1: untap self", attack=90)
    foe = {"orbs": [CY] * 3}
    assert used(position({"front": [repeater, drawer], "bonds": [FILLER] * 2}, foe)) == ["Ann"]
    assert used(position({"front": [repeater, drawer], "bonds": [FILLER] * 3}, foe)) == ["Cy", "Ann"]


def test_it_keeps_the_colours_that_its_hand_needs():
    blue, drawer = card("Di", color="Blue", cost=3), card("Ann", "act cost flip 1: draw 1", range=[])
    table = position({"front": [drawer], "bonds": [blue, CY, CY], "hand": [blue, card("Ed", cost=3)]})
    turn_of(table)
    assert (ids(table, "flipped")[0], len(ids(table, "bonds"))) == ("Cy", 1)


def test_it_recovers_its_class_change_and_discards_a_spare():
    knight = card("Ann knight", cost=4, promote=3, attack=70)
    healer = card("Cy", "act once cost to_retreat 1 of hand: to_hand 1 of retreat", range=[])
    table = position({"front": [ANN, healer], "retreat": [DI, knight], "hand": [BEN, DI, DI]}, {"front": [WALL]})
    turn_of(table)
    assert ids(table, "hand") == ["Ben", "Di", "Ann knight"]


def test_it_destroys_the_best_enemy_and_declines_what_harms_it():
    unit = card("Ann", "act once: destroy 1 of enemies[not main]", "on turn_ends may: destroy allies[other]", range=[])
    table = position({"front": [unit, CY]}, {"front": [WALL, card("Di", attack=90), card("Ed", attack=90, cost=4)]})
    turn_of(table)
    assert (ids(table, "retreat", 1), ids(table, "units")) == (["Ed"], ["Ann", "Cy"])


def test_a_free_skill_is_not_used_for_ever():
    assert len(used(position({"front": [card("Ann", "act: draw 1; to_bottom 1 of hand", range=[])]}))) == 30


@pytest.mark.parametrize(
    ("upper", "is_played"),
    [({"cost": 5, "attack": 70}, True), ({"cost": 3, "attack": 70}, False), ({"cost": 5, "attack": 50}, False)],
)
def test_it_never_covers_a_card_with_a_worse_one(upper, is_played):
    you = {"front": [(ANN, card("Ann knight", cost=4, promote=3, attack=70))], "bonds": [FILLER] * 5}
    table = position(you | {"hand": [card("Ann other", promote=2, **upper)]}, phase="deploy")
    assert isinstance(choice(table), LevelUp) == is_played


@pytest.mark.parametrize(("hand", "bond"), [([ANN, card("Cy", cost=4)], "Cy"), ([ANN], None), ([ANN, ANN, CY], "Ann")])
def test_it_does_not_bond_its_last_evade(hand, bond):
    action = choice(position({"hand": hand, "bonds": [FILLER]}, phase="bond"))
    assert (action.card.face.id if isinstance(action, Bond) else None) == bond


@pytest.mark.parametrize(("attack", "orbs", "evades"), [(70, 5, False), (70, 2, True), (70, 0, True), (10, 0, False)])
def test_it_evades_a_hit_when_its_orbs_run_low(attack, orbs, evades):
    table = position({"front": [card("Ann", attack=attack)]}, {"hand": [BEN], "orbs": [FILLER] * orbs})
    apply(table, Attack(*(field.main for field in table.board.fields)))
    assert isinstance(choice(table), Pick) == evades


def test_it_attacks_what_it_can_beat_goes_for_the_win_and_shelters_its_main_character():
    assert choice(position(foe={"front": [WALL]})) == PASS
    foe = {"front": [WALL, card("Yan")]}
    assert choice(position(foe=foe)).target.face.id == "Yan"
    sheltered = {"front": [ANN, CY, DI], "tapped": [CY, DI], "orbs": [FILLER]}
    assert isinstance(choice(position(sheltered, foe)), Move)
    strong = sheltered | {"front": [card("Ann", attack=70), CY, DI]}
    assert choice(position(strong, foe | {"orbs": []})).target.face is WALL


def deck_of(name):
    player = deck_list(pile_for(deckcheck.load_deck(name))).player(0)
    return [player.main.face, *(each.face for each in player.deck)]


def redealt(table, viewer, chance):
    """A copy in which each player's cards that the viewer has not seen are dealt anew."""
    twin = table.copy()
    for zones in twin.zones:
        places = [
            (zone, index)
            for zone in HIDDEN_ZONES
            for index, each in enumerate(zones[zone])
            if not table.is_seen(each, viewer)
        ]
        cards = [zones[zone][index] for zone, index in places]
        chance.shuffle(cards)
        for (zone, index), each in zip(places, cards, strict=True):
            zones[zone][index], twin.zone_of[each] = each, zone
        if twin.question:
            swapped = {
                table.zones[cards[0].owner][zone][index]: new for (zone, index), new in zip(places, cards, strict=True)
            }
            options = [
                swapped.get(each, each) if isinstance(each, PlayCard) else each for each in twin.question.options
            ]
            twin.question = replace(twin.question, options=options)
    return twin


def play_a_duel_without_peeking(names, seed):
    (table, players), chance = game_of(list(map(deck_of, names)), seed), Random(seed)
    pilots = [Strategy(player.deck, lambda _: True) for player in players]
    while not table.is_over:
        player = table.to_decide
        action = pilots[player].choose(table.view(player))
        assert pilots[player].choose(redealt(table, player, chance).view(player)) == action
        apply(table, action)
        assert table.board.turns < 200
    return table


@pytest.mark.parametrize("seed", range(3))
def test_dealing_the_hidden_cards_anew_changes_none_of_its_choices(seed):
    assert play_a_duel_without_peeking(["starter-s01", "starter-s07"], seed).winner in (0, 1)


@pytest.mark.parametrize("number", range(1, 13))
def test_the_same_with_every_starter_against_a_players_deck(full, number):
    names = [f"starter-s{number:02}", ("two-colours", "one-red", "player-tiki")[number % 3]]
    assert play_a_duel_without_peeking([SHARED / f"cases/cipher/{name}.txt" for name in names], number).winner in (0, 1)


def test_it_does_not_attack_a_unit_that_cannot_be_beaten():
    ghost = card("Cy", "always: self get survives_attack", attack=0)
    table = position(foe={"front": [card("Ben", attack=50), ghost]})
    assert choice(table).target is table.board.fields[1].main


def test_it_discards_another_card_before_its_last_evade():
    sifter = card("Ann", "on action_phase if my_turn: to_retreat 1 of hand")
    table = position({"front": [sifter], "hand": [ANN, CY]}, phase="deploy")
    turn_of(table)
    assert ids(table, "hand") == ["Ann"]


def test_it_weighs_a_skill_that_has_been_made_cheaper_than_its_bonds():
    script = ("#Big act once cost flip 3: draw 2", "always: self get cheaper(#Big, 3)", "act cost tap self: draw 0")
    assert "Ann" in used(position({"front": [card("Ann", *script), card("Cy", "act once cost flip 1: draw 1")]}))
