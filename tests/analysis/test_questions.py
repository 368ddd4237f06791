"""Keep or redraw, how many it takes, decks side by side, and figures that must not mislead."""

from fractions import Fraction
from itertools import combinations
from math import comb

import pytest
from brute_odds import brute_force, conditions, piles
from hypothesis import given
from hypothesis import strategies as st
from simulating import assert_near
from support import ARMY, deck_of, refusal, run, run_json, sample_text, write

from deckcheck.analysis.piles import pile_for
from deckcheck.odds import exact
from deckcheck.odds.answers import question_for
from deckcheck.odds.deal import Deal, Settings
from deckcheck.odds.enumeration import listed_hand_table

# Red: MARTH (cost 4, class change 3), CAIN (1), JAGEN (3, cannot be bonded). Blue: CHROM (1).
MC, MARTH, CAIN, JAGEN, CHROM = "B01-003", "S01-001", "B01-008", "S01-003", "B01-053"


def fraction(*arguments):
    return Fraction(run_json("odds", *arguments)["fraction"])


@pytest.mark.usefixtures("woodland")
@given(piles, conditions, st.integers(1, 3), st.integers(0, 2), st.integers(1, 2), st.none() | conditions)
def test_listing_every_hand_equals_brute_force(cards, goal, hand, draws, mulligans, keep):
    pile = pile_for(deck_of("\n".join(cards), "woodland"))
    table = listed_hand_table(question_for(pile, goal[0], Settings(keep=keep and keep[0])), hand, [draws])
    chance = exact._with_mulligans(table, pile.size, Deal(hand, draws, mulligans)).chance
    assert chance == brute_force(cards, goal[1], hand, draws, mulligans, keep and keep[1])


def test_two_sums_by_turn_3_are_answered_and_the_simulator_agrees():
    arguments = ("sum(attack)>=300 and sum(support)>=120", "--turn", 3)
    [played] = run_json("goldfish", "starter-s01", "--want", *arguments, "--seed", 1)["results"]
    assert_near(played, fraction("starter-s01", *arguments))


@pytest.mark.usefixtures("woodland")
@given(piles, conditions, st.integers(0, 2), st.integers(1, 2))
def test_a_hand_in_hand_equals_brute_force(cards, goal, draws, mulligans):
    path, hand, rest = write("a.txt", "\n".join(["Game: woodland", *cards])), cards[:2], cards[2:]
    flags = ("--hand", 2, "--draws", draws, "--mulligans", mulligans, "--holding", "; ".join(hand))
    holding = run_json("odds", path, goal[0], *flags)["holding"]
    keep = Fraction(sum(goal[1]([*hand, *drawn]) for drawn in combinations(rest, draws)), comb(len(rest), draws))
    redraw = brute_force(cards, goal[1], 2, draws, mulligans - 1, None)
    assert (Fraction(holding["keep"]), Fraction(holding["redraw"])) == (keep, redraw)
    assert holding["advice"] == ("keep" if keep >= redraw else "redraw")


def test_a_hand_as_players_write_it():
    assert "Redraw." in run("odds", "first-army", "Guardian", "--holding", "Roi, 2 Archers et 1 Prêtre").stdout
    pinned = run_json("odds", "starter-s01", "--holding", "4c Marth; 3x Cain, Red Knight; 2 Lena")
    assert (pinned["condition"], pinned["holding"]["keep"]) == ("playable([unit=@leader promote<=3])", "1/1")
    no_choice = run_json("odds", "kratos-illustration", "Poison", "--holding", "4x Melee; 3x Defense")["holding"]
    assert no_choice == {"keep": "0/1", "redraw": None, "advice": "keep"}


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        ("3 Cain, Red Knight", "that is 3 cards of the pile, but a hand has 6"),
        ("6 Cain, Red Knight", 'only 3 copies of "Cain, Red Knight"'),
        ("2 B01-003; 4 S01-001", 'only 1 copy of "Marth, Altean Prince" besides the Main Character'),
        ("6 B01-053", '"Chrom, Prince of Ylisse" is not in the deck'),
        ("6 Marth", 'may be "Marth, Altean Prince" or "Marth, Star and Savior"'),
        ("6 Cian, Red Knight", 'Did you mean "Cain, Red Knight"?'),
    ],
)
def test_a_hand_that_the_deck_cannot_hold(cards, message):
    assert message in refusal("odds", "starter-s01", "cost=1", "--holding", cards)


def test_how_many_reds_it_takes():
    def deck(reds):
        return write("a.txt", f"MC: {MC}\n{reds} {CAIN}\n{20 - reds} {CHROM}")

    condition = "[color=red]>=2 and [color=blue]"
    rows = run_json("odds", deck(5), condition, "--turn", 2, "--vary", "color=red")["by_copies"]
    assert [Fraction(row["fraction"]) for row in rows] == [fraction(deck(n), condition, "--turn", 2) for n in range(21)]


def test_any_number_of_decks_side_by_side():
    decks = ["first-army", write("a.txt", ARMY.replace("4 Archer", "9 Archer")), "archer-wall"]
    compared = run_json("odds", *decks, "Archer", "and", "Priest")["decks"]
    assert [Fraction(each["fraction"]) for each in compared] == [fraction(deck, "Archer and Priest") for deck in decks]
    assert [len(deck["questions"]) for deck in run_json("odds", *decks)["decks"]] == [6, 6, 6]
    played = run_json("goldfish", *decks, "--want", "Archer", "--seed", 1)["decks"]
    assert_near(played[2]["difference"][0], fraction(decks[2], "Archer") - fraction(decks[0], "Archer"))
    assert "cannot compare" in refusal("odds", "first-army", "box-vulca")
    assert "missing.txt: no such file" in refusal("odds", "first-army", "missing.txt", "Archer")


def test_decks_of_other_colours_are_compared_on_what_they_share():
    results = run_json("goldfish", "starter-s01", "starter-s02", "--games", 50)
    assert not [result for result in results["decks"][1]["difference"] if "playable" in result["name"]]
    assert "Blue playable" in run("goldfish", "starter-s01", "starter-s02", "starter-s07", "--games", 50, "-v").stdout


def test_a_file_with_a_cards_name_is_not_taken_for_a_deck():
    write("Archer", ARMY)
    assert "decks" not in run_json("odds", "first-army", "Archer")


def test_playable_equals_brute_force():
    cards = [MARTH, MARTH, CAIN, JAGEN, JAGEN, CHROM, CHROM, CHROM, "S02-001"]
    bonds = {MARTH: "red", CAIN: "red", CHROM: "blue", "S02-001": "blue"}
    dear = {MARTH: "red", JAGEN: "red", "S02-001": "blue"}

    def holds(seen):
        return any(
            dear[card] in [bonds.get(other) for other in seen[:place] + seen[place + 1 :]]
            for place, card in enumerate(seen)
            if card in dear
        )

    path = write("a.txt", "\n".join([f"MC: {MC}", *(f"1 {card}" for card in cards)]))
    assert fraction(path, "playable([cost>=3])", "--hand", 2, "--draws", 1) == brute_force(cards, holds, 2, 1, 1, None)
    assert "has no meaning" in refusal("odds", "first-army", "playable(Archer)")


def test_a_class_change_is_on_time_only_once_it_can_be_paid_for():
    usual = {question["name"]: question["probability"] for question in run_json("odds", "starter-s01")["questions"]}
    change = "A class change for the Main Character"
    assert usual[f"{change} on time, by turn 2"] == 0 < usual[f"{change} on time, by turn 3"]
    assert [name for name in usual if "drawn" not in name and "on time" not in name] == []
    rows = run_json("odds", "starter-s01", "playable([unit=@leader promote<=@turn]) by turn 3")["by_turn"]
    assert [row["probability"] for row in rows[1:3]] == [0, usual[f"{change} on time, by turn 3"]]
    assert "@turn needs a turn" in refusal("odds", "starter-s01", "[cost<=@turn]")


def test_a_lone_card_of_a_colour_is_never_playable():
    path = write("a.txt", sample_text("starter-s01") + f"1 {CHROM}\n")
    played = {result["name"]: result for result in run_json("goldfish", path, "--seed", 1, "--games", 300)["results"]}
    assert played["Blue playable, turn 5"]["probability"] == 0
    assert "No Blue card can ever be played" in run("goldfish", path, "--games", 1).stdout
    assert {
        question["probability"] for question in run_json("odds", path)["questions"] if "Blue" in question["name"]
    } == {0}
    write(path, sample_text("starter-s01") + f"4 {CHROM}\n")
    flags = ("--seed", 1, "--mulligans", 0, "--games", 500)
    played = {result["name"]: result for result in run_json("goldfish", path, *flags)["results"]}
    exactly = fraction(path, "playable([color=blue cost<=2])", "--turn", 1, "--mulligans", 0)
    assert_near(played["Blue playable, turn 1"], exactly)


def test_god_of_war_asks_about_one_rounds_hand():
    first, second = (run_json("odds", "kratos-illustration", *flags) for flags in ([], ["--turn", 2]))
    assert first["questions"][0]["fraction"] == second["questions"][0]["fraction"] != "0/1"
    assert "round 2's hand alone" in " ".join(second["assumptions"])
    assert "all the cards seen" in " ".join(
        run_json("odds", "kratos-illustration", "Poison", "--turn", 2)["assumptions"]
    )


def test_the_leader_is_never_dealt():
    assert run("odds", "first-army", "King").stdout.startswith("The King is never dealt: it starts in hand")
    assert "never dealt" not in run("odds", "starter-s01", MC).stdout


def test_a_name_and_its_own_code_are_two_cards_of_a_hand():
    def advice_for(hand):
        return run_json("odds", "starter-s01", "[Abel]", "--hand", 2, "--mulligans", 1, "--holding", hand)["holding"]

    assert advice_for("Cain, Red Knight; B01-008") == advice_for("2 Cain, Red Knight")
