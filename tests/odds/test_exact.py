"""Conditions, and their exact odds."""

import re
import shlex
from fractions import Fraction
from math import comb

import icepool
import pytest
from brute_odds import (
    brute_force,
    conditions,
    piles,
)
from hypothesis import given
from hypothesis import strategies as st
from support import ARMY, deck_of, refusal, run, run_json, sample_text, write

import deckcheck

CHANGE = "[unit=@leader promote>=0]"


@pytest.mark.usefixtures("woodland")
@given(piles, conditions, st.integers(0, 3), st.integers(0, 2), st.integers(0, 2), st.none() | conditions)
def test_exact_odds_equal_brute_force(pile, goal, hand, draws, mulligans, keep):
    deck = deck_of("\n".join(pile), "woodland")
    answer = deckcheck.exact_odds(deck, goal[0], hand=hand, draws=draws, mulligans=mulligans, keep=keep and keep[0])
    assert answer.fraction == brute_force(pile, goal[1], hand, draws, mulligans, keep and keep[1])


@given(st.lists(st.tuples(st.integers(1, 15), st.integers(0, 3)), min_size=5, max_size=5), st.integers(1, 5))
def test_exact_odds_equal_icepool(units, seen):
    by_name = dict(zip(["Soldier", "Guardian", "Archer", "Priest", "Wizard"], units, strict=True))
    deck = deck_of("\n".join(f"{copies} {name}" for name, (copies, _) in by_name.items()))
    condition = " and ".join(f"[{name}]>={need}" for name, (_, need) in by_name.items())
    dealt = icepool.Deck({name: copies for name, (copies, _) in by_name.items()}).deal(seen)
    theirs = dealt.issuperset({name: need for name, (_, need) in by_name.items()}).probability(True)
    assert deckcheck.exact_odds(deck, condition, hand=seen, mulligans=0).fraction == theirs


@pytest.mark.parametrize(
    ("sample", "flags", "seen"),
    [
        ("starter-s01", {}, 6),
        ("starter-s01", {"turn": 3}, 8),
        ("starter-s01", {"turn": 3, "second": True}, 9),
        ("first-army", {"turn": 1}, 4),
        ("first-army", {"turn": 16}, 19),
        ("box-vulca", {"draws": 2}, 8),
        ("kratos-illustration", {"turn": 2}, 14),
        ("kratos-illustration", {"turn": 3}, 17),
    ],
)
def test_cards_seen(sample, flags, seen):
    deck = deckcheck.load_deck(sample)
    name, copies = deck.deck.entries[-1].card.name, deck.deck.entries[-1].copies
    size = deck.total - 1
    assert deckcheck.exact_odds(deck, name, mulligans=0, **flags).fraction == 1 - Fraction(
        comb(size - copies, seen), comb(size, seen)
    )


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ("Marth, Star and Savior", "[code=S01-001]>=1"),
        ("Marth, Star and Savior and not Cain, Red Knight", "[S01-001] and [B01-008]=0"),
        ("Cain, Red Knight>=2 or merric", "[B01-008]>1 or [unit=Merric]"),
        ("cost=1 support>=20", "[cost=1 support>=20]"),
        ("(cost=1 or cost=2) support>=20", "[cost<=2 support>=20]"),
        ("not cost=1", "[cost=1]=0"),
        ("distinct(Cain, Red Knight, [cost=1])", "[B01-008] and [cost=1]>=2"),
        ("SUM(cost) ≥ 9", "sum(cost)[cost>0]>8"),
    ],
)
def test_short_forms(short, long):
    deck = deckcheck.load_deck("starter-s01")
    assert 0 < deckcheck.exact_odds(deck, short).fraction == deckcheck.exact_odds(deck, long).fraction < 1


@pytest.mark.parametrize("goal", [f"{CHANGE} and [cost=1]>=4", "[cost=3]=2", "[support=30] or not [cost=4]"])
def test_the_printed_policy_is_the_one_used(goal):
    deck = deckcheck.load_deck("starter-s01")
    best = deckcheck.exact_odds(deck, goal, turn=4)
    keep = re.search(r"of hands: (.*)\.$", next(line for line in best.assumptions if "Policy" in line))[1]
    assert deckcheck.exact_odds(deck, goal, turn=4, keep=keep).fraction == best.fraction


def test_the_table_by_turn_agrees_with_asking_for_each_turn():
    rows = run_json("odds", "starter-s01", f"{CHANGE} and [cost=1]>=4")["by_turn"]
    asked = [run_json("odds", "starter-s01", f"{CHANGE} and [cost=1]>=4", "--turn", turn) for turn in range(1, 7)]
    assert [row["fraction"] for row in rows] == [answer["fraction"] for answer in asked]


def test_vary_agrees_with_the_edited_decks():
    goal = "[Guardian] and [Soldier]>=2"
    rows = run_json("odds", "first-army", goal, "--turn", 2, "--vary", "Soldier")["by_copies"]
    assert [row["copies"] for row in rows] == list(range(11))
    for copies in (1, 4, 10):
        deck = deck_of(f"King\n{copies} Soldier\n4 Guardian\n{16 - copies} Archer")
        assert Fraction(rows[copies]["fraction"]) == deckcheck.exact_odds(deck, goal, turn=2).fraction
    assert (
        len(run_json("odds", "starter-s01", "--vary", "Marth, Altean Prince")["by_copies"]) == 4
    )  # The MC is a fourth.


@pytest.mark.parametrize("sample", ["starter-s01", "box-vulca", "first-army", "kratos-illustration"])
def test_the_usual_questions_can_be_asked_one_by_one(sample):
    first = run_json("odds", sample)["questions"][0]
    assert run_json("odds", sample, first["condition"])["fraction"] == first["best"]["fraction"]
    assert first["name"] in run("odds", sample).stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (
            ["first-army", "Archer", "--turn", 17],
            "turn 17 needs 20 cards (and 1 set aside unseen), but the pile holds 20",
        ),
        (["first-army", "Archer", "--draws", 18], "asks for 21 cards, but the pile holds 20"),
        (["first-army", "Archer", "--turn", 0], "--turn must be 1 or more"),
        (["first-army", "Archer", "--turn", 1, "--draws", 1], "not both"),
        (["box-vulca", "Blaze", "--turn", 2], "use --draws"),
        (["first-army", "[Archre]>=2"], 'Did you mean "Archer"?\n  [Archre]>=2\n   ^'),
        (["starter-s01", "Cain, Red Knigth"], 'Did you mean "Cain, Red Knight"?'),
        (["starter-s01", "Marth, Star and Savoir"], 'Did you mean "Marth, Star and Savior"?'),
        (
            ["first-army", "[Archer]>= and"],
            "a whole number, 0 or more, is missing here\n  [Archer]>= and\n             ^",
        ),
        (["first-army", "[Archer] [Priest]"], '"and" or "or" is missing here'),
        (["first-army", "[Archer"], 'this "[" is never closed'),
        (["first-army", "[]"], "is missing here"),
        (["first-army", ""], "is missing here"),
        (["first-army", "sum(defence)>=2"], 'Did you mean "defense"?'),
        (["first-army", "distinct([Archer]<2)"], "write >="),
        (["first-army", "Archer", "--keep", "[Priest]>"], "is missing here"),
    ],
)
def test_bad_questions(arguments, message):
    assert message in refusal("odds", *arguments)


def test_a_cipher_list_without_a_mark_is_asked_for_its_leader(terminal):
    path = write("a.txt", sample_text("starter-s01", ("Main Character:", "1")))
    assert '--leader. It could be "Marth, Altean Prince", "Abel, Green Knight"' in refusal(
        "odds", path, CHANGE, "--json"
    )
    assert "66.07%" in run("odds", path, CHANGE, "--leader", "B01-003").stdout
    assert "66.07%" in run("odds", path, CHANGE, stdin="1\n").stdout


def test_unknown_cards_count_in_the_pile_and_match_by_name():
    path = write("a.txt", ARMY.replace("Wizard", "Dragon").replace("Priest", "Preist"))
    for condition in ("Archer", "Dragon"):
        assert run_json("odds", path, condition)["fraction"] == "2465/3249"
    assert '"Dragon" and "Preist"' in refusal("odds", path, "defense=3", exit_code=3)
    assert '"Preist"' in refusal("odds", path, "Priest", exit_code=3)
    assert "line 7" in refusal("odds", write("a.txt", ARMY + "and a few more"), "Archer", exit_code=3)


def test_a_question_too_large_names_a_command_that_answers_it():
    path = write("big deck.txt", "King\n5000 Soldier\n4999 Archer")
    said = refusal("odds", path, "[Soldier]>=2500", "--hand", 5000, "--mulligans", 0)
    [estimate] = run_json(*shlex.split(said.splitlines()[-1])[1:], "--games", 400, "--seed", 1)["results"]
    assert estimate["low"] < 0.51 < estimate["high"]


def test_stats():
    stats = run_json("stats", "starter-s01")
    assert (stats["pile"], stats["charts"][0]["counts"]) == (49, {"1": 29, "2": 2, "3": 13, "4": 5})
    assert stats["figures"][-1] == {"name": "Support miss rate", "value": 5, "share": 5 / 49, "remark": ""}
    assert "  3  13  █████████████\n" in run("stats", "starter-s01").stdout
    assert run_json("stats", "ten-moons")["figures"][-1]["value"] == 10
    assert run_json("stats", write("a.txt", ARMY + "2 Dragon"), exit_code=3)["charts"][1]["counts"]["unknown"] == 2
