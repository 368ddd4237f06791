"""The price of a swap: side effects, gentle plans against a search through every deck, and the default goals."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement

import pytest
from support import deck_of, run, run_json, sample_text, write

import deckcheck
from deckcheck.analysis.piles import pile_for
from deckcheck.odds.deal import Settings
from deckcheck.odds.default_goal import default_goal
from deckcheck.odds.goals import goal_for
from deckcheck.tuning import gentle
from deckcheck.tuning.shortlist import Shortlist

QUESTIONS = {"[kind=b]": False, "[cost=1]>=2": False, "[kind=a] and [kind=c]": False, "[cost>=3]>=2": True}
GAME = """name = "Pond"
default_format = "open"
setup = { hand = 3, mulligans = 1, draws = 1 }
formats.open.rules.copies = { kind = "copies", max = 9 }
fields = { kind = { type = "text" }, cost = { type = "number" } }
""" + "".join(
    f'[[questions]]\nname = "{text}"\ncondition = "{text}"\nunwanted = {str(unwanted).lower()}\n'
    for text, unwanted in QUESTIONS.items()
)
CARDS = {"Carp": ("a", 1), "Dace": ("a", 3), "Eel": ("b", 1), "Frog": ("b", 2), "Newt": ("c", 3), "Pike": ("c", 1)}
GOALS = [
    "[kind=a] by turn 3",
    "[kind=a] or [cost=3] by turn 2",
    "[kind=c] and [cost=1] by turn 3",
    "[cost=1] by turn 1",
]


@pytest.fixture
def pond(home):
    write(home / "catalogs/pond/game.toml", GAME)
    rows = (f'{{ name = "{name}", kind = "{kind}", cost = {cost} }}' for name, (kind, cost) in CARDS.items())
    write(home / "catalogs/pond/cards.toml", f"cards = [{', '.join(rows)}]")


def pond_deck(counts):
    return deck_of("\n".join(f"{copies} {name}" for name, copies in counts.items()), "pond")


def figures(counts, goal):
    pile = pile_for(pond_deck(counts))
    return [goal_for(pile, text, Settings()).chance(pile) for text in (goal, *QUESTIONS)]


def every_plan(counts, goal, swaps):
    """The chance and the harm of each deck within so many swaps that gains something."""
    before = figures(counts, goal)
    for size in range(1, swaps + 1):
        for out in map(Counter, combinations_with_replacement(counts, size)):
            for into in map(Counter, combinations_with_replacement(sorted(set(CARDS) - set(out)), size)):
                if out <= counts and (after := figures(counts - out + into, goal))[0] > before[0]:
                    rises = zip(QUESTIONS.values(), before[1:], after[1:], strict=True)
                    yield after[0], sum(max(new - old if bad else old - new, 0) for bad, old, new in rises)


def outcome(plan):
    losses = (each for each in plan["others"] if each["worse"])
    harm = sum(abs(Fraction(each["after"]["fraction"]) - Fraction(each["before"]["fraction"])) for each in losses)
    return Fraction(plan["fraction"]), harm


@pytest.mark.sweep
@pytest.mark.usefixtures("pond")
@pytest.mark.parametrize("seed", range(8))
def test_plain_and_gentle_plans_are_those_of_a_search_through_every_deck(seed, monkeypatch):
    chance = random.Random(seed)
    counts, goal = Counter(chance.choices(list(CARDS), k=16)), GOALS[seed % len(GOALS)]
    plans = list(every_plan(counts, goal, 2))
    best = max(chance for chance, _ in plans)
    # Some of these gains are too small to print.
    monkeypatch.setattr(Shortlist, "_that_show", lambda _, plans: list(plans))

    def last_plan(**options):
        return outcome(deckcheck.tune_deck(pond_deck(counts), goal, swaps=2, **options).plans[-1])

    assert last_plan() == (best, min(harm for chance, harm in plans if chance == best))
    near = [(chance, harm) for chance, harm in plans if chance >= best - Fraction(5, 1000)]
    assert last_plan(gentle=True) == min(near, key=lambda plan: (plan[1], -plan[0]))
    # The search for large pools is not proven, but it keeps within the half point and does no more harm.
    monkeypatch.setattr(gentle, "_MOST_LISTED", 0)
    assert last_plan(gentle=True) in near
    assert last_plan(gentle=True)[1] <= last_plan()[1]


def test_a_class_change_of_four_is_asked_for_on_turn_four(home):
    dear = 'name = "Marth, Dear"\ncolor = "Red"\ncost = 6\npromote = 4\ntrait = []'
    write(home / "catalogs/cipher/cards.toml", f"[[cards]]\n{dear}")
    path = write("a.txt", sample_text("starter-s01").replace("4 Marth, Star and Savior", "4 Marth, Dear"))
    goal = default_goal(pile_for(deckcheck.load_deck(path)), Settings())
    assert goal.title == "A class change for the Main Character on time, by turn 4"
    hand = "2 Cain, Red Knight; 2 Abel, Green Knight; 2 Ogma, Loyal Blade"
    assert run_json("odds", path, "--holding", hand)["holding"]["advice"] == "redraw"


def test_every_row_has_the_one_keep_rule():
    rows = {row["name"]: row for row in run_json("odds", "starter-s01")["questions"]}
    by_rule = run_json("odds", "starter-s01", "[cost=1]", "--keep", "[unit=@leader promote<=3]")
    assert (
        rows["A cost-1 card drawn"]["fraction"]
        == by_rule["fraction"]
        != rows["A cost-1 card drawn"]["best"]["fraction"]
    )


def test_a_stored_goal_sets_the_keep_rule_and_a_faulty_one_is_named():
    stored = write("a.txt", sample_text("starter-s01") + "Goal: [support=30] by turn 2\n")
    assert "keep a hand exactly when [support=30]." in run("odds", stored).stdout
    assert "Policy: keep a hand exactly when [support=30]." in run_json("goldfish", stored, "--games", 1)["assumptions"]
    faulty = run("odds", write("b.txt", sample_text("starter-s01") + "Goal: [colour=red]\n")).stdout
    assert 'The stored goal "[colour=red]" is left out' in faulty
    assert "keep a hand exactly when [unit=@leader promote<=3]" in faulty


def test_the_miss_rate_and_the_support_are_among_the_side_effects():
    [plan] = run_json("tune", "starter-s01", "--goal", "[unit=@leader]>=2", "--swaps", 1)["plans"]
    [misses] = [effect for effect in plan["others"] if "miss rate" in effect["name"]]
    assert (misses["before"]["fraction"], misses["after"]["fraction"], misses["worse"]) == ("5/49", "6/49", True)
    [plan] = run_json("tune", "starter-s01", "--goal", "[support=30]>=2", "--swaps", 1)["plans"]
    [support] = [effect for effect in plan["others"] if effect["name"] == "Mean support"]
    assert (set(misses["after"]), set(support["after"])) == ({"fraction", "probability"}, {"fraction", "mean"})


def test_a_plan_whose_gain_does_not_show_is_neither_given_nor_written():
    arguments = ("tune", "starter-s01", "--goal", "[cost=1] by turn 6", "--swaps", 2)
    result = run_json(*arguments, "-o", "tuned.txt")
    assert (result["plans"], run("diff", "starter-s01", "tuned.txt").exit_code) == ([], 0)
    assert "No legal plan of up to 2 swaps does better by enough to show." in run(*arguments).stdout


def test_a_mutant_comes_last_and_with_a_note():
    goal = ("tune", "box-hoax", "--goal", "[type=character]>=4", "--swaps", 1)
    assert run_json(*goal)["plans"][0]["cautions"] == []
    [caution] = run_json(*goal, "--pool", "people=Mutant")["plans"][0]["cautions"]
    assert "is a mutant" in caution
