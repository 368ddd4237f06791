"""A game played by hand: undo, edits by hand, and an attack's chance."""

from fractions import Fraction
from itertools import product
from random import Random

import pytest
from duelling import (
    ANN,
    BEN,
    END,
    FILLER,
    after,
    army_of,
    attack,
    card,
    copy_of,
    ids,
    last_attack,
    move,
    position,
    require_whole,
    state,
)

from deckcheck.games.cipher.actions import PASS
from deckcheck.games.cipher.by_hand import Boost, Shift, carry_out
from deckcheck.games.cipher.chances import attack_chance
from deckcheck.games.cipher.match import Match
from deckcheck.games.cipher.rules import Player
from deckcheck.tui.playtest.menus import Menus
from deckcheck.tui.playtest.wording import MatchWording


def armies_of(*names):
    return [name and army_of(name) for name in names]


def any_edit(match, chance):
    """A walk through the menus of what can be done by hand."""
    chosen = chance.choice([*match.view.hand, *match.own.units, *match.foe.units])
    menu = Menus(match, MatchWording(match, "en")).by_hand(chosen)
    while menu.choices:
        choice = chance.choice(menu.choices)
        if not choice.opens:
            return choice.step
        menu = choice.opens()
    return None


@pytest.mark.parametrize("seed", range(12))
def test_undo_restores_every_state_exactly_and_no_edit_makes_or_loses_a_card(seed):
    armies, chance = armies_of("starter-s07", "starter-s01" if seed % 4 else None), Random(seed)
    match = Match.of_decks(*armies, seed, second=bool(seed % 2))
    own_cards, foes_cards = ([each for each in match.cards if each.owner == owner] for owner in (0, 1))
    players = [Player(own_cards[0], own_cards[1:]), Player(foes_cards[0], foes_cards[1:])]
    states, words = [state(match.table)], MatchWording(match, "en")
    match.take(PASS)
    while not match.table.is_over and len(states) < 100:
        states.append(state(match.table))
        edit = any_edit(match, chance) if chance.random() < 0.4 else None
        action = chance.choice([match.hint(), chance.choice(match.legal_actions())])
        assert words.prompt() and words.action(action)
        match.take(edit or action)
        if armies[1] or not match.table.board.battle:
            require_whole(match.table, players, with_effects=bool(armies[1]))
        assert all(words.events())
    for earlier in reversed(states):
        assert match.undo()
        assert state(match.table) == earlier
    assert not match.undo()


def test_the_log_hides_the_pilots_hand_and_marks_what_is_done_by_hand():
    match = Match.of_decks(*armies_of("starter-s07", "starter-s01"), 1, second=True)
    match.take(PASS)
    match.take(Shift(match.table.zones[1]["hand"][0], "bottom of the pile"))
    lines = list(MatchWording(match, "en").events())
    assert lines[0] == "T0 Foe    is dealt a hand"
    assert lines[-1] == "T1 Foe    by hand: moves a card from the hand to the bottom of the pile"


def test_the_log_tells_two_cards_of_one_unit_apart(full):
    match = Match.of_decks(*armies_of("starter-s01", "starter-s02"), 1)
    assert len(set(map(MatchWording(match, "en").label, faces := {each.face for each in match.cards}))) == len(faces)


def test_an_attacks_chance_is_its_share_of_all_the_unseen_flips():
    flips = [
        card("Ann other", support=30),
        card("Bo", support=30),
        card("Cy", "emblem Attack"),
        card("Di", "emblem Sealspell", support=20),
        card("Ed", "support attacking cost flip 1: attacker get +90 until battle"),
    ]
    foes_flips = [
        card("Zed other", support=30),
        card("Yan", "emblem Defense"),
        card("Xi", "emblem Miracle", support=30),
    ]
    ann = card("Ann", 'on supported(self, support_of(self)["Bo"]): self get +10 until battle')
    zed = card("Zed", "always if attacker_of(self): self get +10")

    def hits(**keys):
        you, strike = {"front": [ann], "hand": [ANN], "bonds": [FILLER]}, move("attack", ann, zed, **keys)
        for flip, foes in product(flips, foes_flips):
            can_be_made = not keys or foes.id != "Xi" or flip.id == "Di"
            table = position(you | {"pile": [flip]}, {"front": [zed], "pile": [foes]})
            yield last_attack(after(table, strike if can_be_made else move("attack", ann, zed)))["hit"]

    you = {"front": [ann], "pile": flips[:3], "orbs": flips[3:], "fill": 0, "bonds": [FILLER], "retreat": [FILLER]}
    foe = {"front": [zed], "pile": foes_flips[:1], "orbs": foes_flips[1:2], "hand": foes_flips[2:], "fill": 0}
    table = position(you, foe | {"retreat": [FILLER]})
    fighters, before = [field.main for field in table.board.fields], state(table)
    expected = (Fraction(sum(hits()), 15), Fraction(sum(hits(critical=ANN)), 15))
    chance = attack_chance(table, *fighters)
    assert (chance.plain, chance.critical) == expected == (Fraction(7, 15), Fraction(12, 15))
    assert state(table) == before
    carry_out(table, Shift(copy_of(table, flips[1]), "top of the pile", is_searched=True), 0)
    assert attack_chance(table, *fighters).plain == 1


def test_a_boost_lasts_for_the_turn_and_a_face_down_bond_gives_no_colour():
    table = position({"bonds": [BEN]})
    carry_out(table, Boost(copy_of(table, ANN), 20), 0)
    carry_out(table, Shift(copy_of(table, BEN), "face-down bonds"), 0)
    assert (attack(table, ANN), table.board.fields[0].colors, ids(table, "flipped")) == (60, set(), ["Ben"])
    assert attack(after(table, END), ANN) == 40
