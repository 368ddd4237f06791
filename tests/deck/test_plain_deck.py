"""The deck apart from its file, and the one leader that rules and odds share."""

import dataclasses
from fractions import Fraction

import pytest
from support import ARMY, card, checked, deck_of, fired, held, refusal, run_json, sample_text, write

from deckcheck.errors import RefusedEditError
from deckcheck.rules.judge_deck import judge
from deckcheck.rules.loading import load_format
from deckcheck.rules.rule import Fault


def test_a_swap_gives_another_deck_and_leaves_this_one():
    deck = deck_of(ARMY).deck
    swapped = deck.swap(card("art-of-war", "Wizard"), card("art-of-war", "Archer"), 4)
    assert held(deck) == held(deck_of(ARMY))
    assert held(swapped) == {"King": 1, "Soldier": 4, "Guardian": 4, "Archer": 8, "Priest": 4}
    assert swapped.hash == deck_of(ARMY.replace("Wizard", "Archer")).deck.hash
    with pytest.raises(RefusedEditError, match='only 4 copies of "Priest"'):
        deck.swap(card("art-of-war", "Priest"), card("art-of-war", "Archer"), 5)


def test_a_swap_spares_the_leaders_own_copy():
    deck = deck_of(sample_text("starter-s01")).deck
    marth, cain = card("cipher", "Marth, Altean Prince"), card("cipher", "Cain, Red Knight")
    assert judge(deck.swap(marth, cain), load_format(deck.catalog)).leadership.leader is marth


def test_a_violation_is_a_code_with_figures():
    deck = deck_of(ARMY).deck.minus(card("art-of-war", "Wizard"), 3)
    [violation] = judge(deck, load_format(deck.catalog)).errors
    assert (violation.fault, violation.rule.id) == (Fault.TOO_FEW, "deck-size")
    assert (violation.actual, violation.allowed) == (17, 20)


def test_a_card_cannot_be_changed():
    own = card("art-of-war", "Archer")
    with pytest.raises(dataclasses.FrozenInstanceError):
        own.name = "Bowman"
    with pytest.raises(TypeError):
        own.facts["defense"] = 9


@pytest.mark.usefixtures("full")
def test_different_sees_every_colour_of_a_card():
    house = write("one.toml", 'game = "cipher"\n[rules.one-colour]\nkind = "count"\ndifferent = "color"\nmax = 1')
    assert fired(checked("1 B10-051", format=str(house))) == [("one-colour", 2, 1)]


def test_odds_offer_only_the_leaders_that_the_format_allows():
    write("four.toml", 'game = "cipher"\n[rules.leader]\nkind = "leader"\nallow = "cost=4"')
    text = sample_text("starter-s01", ("Main Character: ", "1 "))
    deck = write("a.txt", f"Format: four.toml\n{text}")
    possible = [leader.name for leader in checked(deck.read_text()).possible_leaders]
    assert possible and all(card("cipher", name).number("cost") == 4 for name in possible)
    said = refusal("odds", deck, "cost=1")
    assert all(name in said for name in possible) and "Marth, Altean Prince" not in said


def test_a_label_takes_no_card_out_in_a_game_without_a_leader(woodland):
    deck = write("a.txt", "King: Oak Guard\n3 Elm Archer")
    answer = run_json("odds", deck, "Oak Guard", "--hand", 1, "--mulligans", 0)
    assert Fraction(answer["fraction"]) == Fraction(1, 4)


def test_cards_run_together_are_all_in_the_pile():
    together = write("a.txt", ARMY.replace("4 Priest\n4 Wizard", "4 Priests and 4 Wizards"))
    assert (
        run_json("odds", together, "Archer")["fraction"] == run_json("odds", write("b.txt", ARMY), "Archer")["fraction"]
    )


@pytest.mark.parametrize("condition", ["!Marth", "~Marth", "¬Marth", "Marth & Caeda", "！Marth"])
def test_a_sign_in_a_condition_is_never_dropped(condition):
    assert "the sign" in refusal("odds", "starter-s01", condition)


def test_a_swap_is_a_removal_and_an_addition():
    deck = deck_of(sample_text("starter-s01")).deck
    into = card("cipher", "Cain, Red Knight")
    for out, copies in ((entry.card, copies) for entry in deck.entries for copies in {1, entry.copies}):
        assert deck.swap(out, into, copies) == deck.minus(out, copies).plus(into, copies)
