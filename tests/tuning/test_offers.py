"""God of War: take an upgrade, remove a card, or do neither."""

from fractions import Fraction
from itertools import combinations, product
from pathlib import Path

import pytest
from support import held, refusal, run, run_json, write

import deckcheck


def test_an_offer_is_ranked_by_exact_means():
    write("a.txt", "Kratos\n1x Melee\n1x Number 2\n1x Poison\n")
    choices = run_json("tune", "a.txt", "--offer", "Number 5", "Ranged 4", "--hand", 2)["choices"]
    assert [(choice["action"], choice["name"], choice["fraction"]) for choice in choices] == [
        ("take", "Ranged 4 (upgrade)", "8/3"),
        ("remove", "Poison", "2/1"),
        ("take", "Number 5 (upgrade)", "7/6"),
        ("neither", None, "2/3"),
        ("remove", "Melee", "0/1"),
        ("remove", "Number 2", "0/1"),
    ]
    by_goal = run_json(
        "tune", "a.txt", "--offer", "Number 5, Ranged 4", "--hand", 2, "--goal", "[type=number]>=2", "--apply"
    )
    assert (by_goal["choices"][0]["fraction"], "Number 5 (upgrade)" in held(deckcheck.load_deck("a.txt"))) == (
        "1/6",
        True,
    )
    assert "is no card that can be offered" in refusal("tune", "a.txt", "--offer", "Poison")


@pytest.mark.parametrize("flags", [[], ["--die", "0,1,3"]])
def test_no_choice_comes_before_one_that_is_as_good_in_every_way(flags):
    choices = run_json("tune", "kratos-illustration", "--offer", "Melee", "Defense 2", *flags)["choices"]
    for first, later in combinations(choices, 2):
        figures = [(later[key], first[key]) for key in ("mean", "defence")]
        assert any(own < other for own, other in figures) or all(own == other for own, other in figures)
    run("tune", "kratos-illustration", "--offer", "Melee", "-o", "next.txt", *flags)
    assert "Poison" not in held(deckcheck.load_deck("next.txt"))


def test_all_the_attacks_of_a_hand_count():
    """Against every way to play every hand. Each card's attack, if it can lead one, and its number."""
    cards = {"Melee": (0, None), "Melee 3": (3, None), "Ranged 2": (2, None), "Ranged or 2": (0, 2)}
    cards |= {"Melee or 4": (0, 4), "Number 1": (None, 1), "Poison": (None, None)}
    die = (0, 1, 4)

    def most(hand):
        """Each card is given to the card that leads its attack, or to none."""
        totals = [0]
        for leads in product([None, *range(len(hand))], repeat=len(hand)):
            attacks = {index: hand[index][0] for index, lead in enumerate(leads) if lead == index}
            numbers = [(lead, hand[index][1]) for index, lead in enumerate(leads) if lead not in (None, index)]
            if None not in attacks.values() and all(lead in attacks and number for lead, number in numbers):
                for lead, number in numbers:
                    attacks[lead] += number
                totals.append(sum(max(attack - face, 0) for attack in attacks.values() for face in die))
        return Fraction(max(totals), len(die))

    hands = list(combinations(cards.values(), 4))
    write("a.txt", "Kratos\n" + "".join(f"1x {name}\n" for name in cards))
    choices = run_json("tune", "a.txt", "--offer", "Melee", "--hand", 4, "--die", "0,1,4")["choices"]
    [as_it_is] = [choice for choice in choices if choice["action"] == "neither"]
    assert Fraction(as_it_is["fraction"]) == sum(map(most, hands)) / len(hands)


def test_a_special_card_is_not_ranked():
    write("a.txt", "Kratos\n4x Melee\n4x Number 2\n1x Special\n")
    advice = run_json("tune", "a.txt", "--offer", "Special", "-o", "b.txt")
    assert [(each["action"], each["name"]) for each in advice["unranked"]] == [
        ("take", "Special (upgrade)"),
        ("remove", "Special"),
    ]
    assert "Special" in Path("b.txt").read_text()


def test_there_are_no_swaps():
    assert "--offer" in refusal("tune", "kratos-illustration", "--goal", "[type=melee]>=3")
