"""The tuner, against a search through every deck."""

import json
from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ARMY, card, deck_of, held, refusal, run, run_json, write
from terminals import on_terminal

import deckcheck
from deckcheck.analysis.piles import pile_for
from deckcheck.analysis.tune_job import TuneOptions, job_for
from deckcheck.checking.check import format_for
from deckcheck.odds.deal import Settings
from deckcheck.odds.exact import solve
from deckcheck.odds.goals import goal_for
from deckcheck.tuning import scoring
from deckcheck.tuning.search import Search
from deckcheck.tuning.shortlist import Shortlist

GAME = """name = "Pond"
default_format = "open"
setup = { hand = 3, mulligans = 1, draws = 1 }
formats.open.rules.size = { kind = "count", min = 1 }
[fields]
kind = { type = "text", many = true }
cost = { type = "number" }
price = { type = "number" }
"""
# Name: kinds, cost, price.
CARDS = {
    "Carp": ("a", 1, 0),
    "Dace": ("a", 1, 2),
    "Eel": ("b", 2, 1),
    "Frog": ("ab", 3, 3),
    "Newt": ("c", 0, 0),
    "Pike": ("c", 2, 2),
}
RULES = [
    'copies = { kind = "copies", max = 2 }',
    'box = { kind = "copies", of = "kind=a", max = 3, severity = "warning" }',
    'purse = { kind = "sum", field = "price", max = 7 }',
    'curve = { kind = "sum", field = "cost", min = 8, max = 11 }',
    'calm = { kind = "count", of = "kind=c", min = 2 }',
    'no-eel = { kind = "count", of = "Eel", max = 0 }',
    'wide = { kind = "count", different = "name", min = 4 }',
    'narrow = { kind = "count", different = "kind", max = 2 }',
]
FILTERS = ["kind=a", "kind=b", "kind=c", "cost>=2", "cost=1", "Frog"]
tests = st.builds(
    "[{}]{}{}".format, st.sampled_from(FILTERS), st.sampled_from([">=", ">=", "=", "<="]), st.integers(1, 2)
) | st.sampled_from(["sum(cost)>=6", "sum(cost)<=4", "distinct([kind=a], [kind=b])", "not [kind=c]"])
conditions = tests | st.builds("{} {} {}".format, tests, st.sampled_from(["and", "and", "or"]), tests)
whens = st.sampled_from(["", " by turn 1", " by turn 2"])
floors = st.builds("{}{} at {}%".format, conditions, whens, st.sampled_from([30, 60, 85, 100]))
goal_sets = st.builds(
    lambda raised, others: [*raised, *others],
    st.lists(st.builds("{}{}".format, conditions, whens), max_size=1),
    st.lists(floors, max_size=2, unique=True),
).filter(bool)


@pytest.fixture
def pond(home):
    write(home / "catalogs/pond/game.toml", GAME)
    rows = (
        f'{{ name = "{name}", kind = {json.dumps(list(kinds))}, cost = {cost}, price = {price} }}'
        for name, (kinds, cost, price) in CARDS.items()
    )
    write(home / "catalogs/pond/cards.toml", f"cards = [{', '.join(rows)}]")


def pond_deck(counts):
    return deck_of("\n".join(f"{copies}x {name}" for name, copies in counts.items() if copies), "pond")


def faults(deck):
    """How far each rule is broken, from the findings that a user would see."""
    findings = deckcheck.check_deck(deck, format="house.toml").findings
    return {
        (f.rule, f.cards if f.rule in ("copies", "box") else (), f.actual > f.allowed): abs(f.actual - f.allowed)
        for f in findings
        if f.severity != "note"
    }


def score(deck, goals, keep):
    pile = pile_for(deck)
    asked = [goal_for(pile, text, Settings(keep=keep)) for text in goals]
    chances = [goal.chance(pile) for goal in asked]
    margins = [chance - goal.floor for goal, chance in zip(asked, chances, strict=True) if goal.floor is not None]
    lacking = sum(margin for margin in margins if margin < 0)
    return lacking or (chances[0] if asked[0].floor is None else min(margins))


def best_of_all(counts, goals, swaps, lock, require, keep):
    """For each number of swaps that gains something, the best score."""
    before, best, found = faults(pond_deck(counts)), None, {}
    for number in range(swaps + 1):
        for out in map(Counter, combinations_with_replacement(sorted(set(counts) - {lock}), number)):
            for into in map(Counter, combinations_with_replacement(sorted(set(CARDS) - set(out)), number)):
                if not out <= counts or ("Eel" in into and "no-eel" in Path("house.toml").read_text()):
                    continue
                deck = pond_deck(counts - out + into)
                if any(size > before.get(fault, 0) for fault, size in faults(deck).items()):
                    continue
                if require and not deckcheck.exact_odds(deck, require, hand=deck.total, mulligans=0).fraction:
                    continue
                own = score(deck, goals, keep)
                if best is None or own > best:
                    best = found[number] = own
        if best is not None and best >= (0 if " at " in goals[0] else 1):
            break
    found.pop(0, None)
    return found


@pytest.mark.sweep
@pytest.mark.usefixtures("pond")
@given(
    st.lists(st.sampled_from(list(CARDS)), min_size=6, max_size=9),
    st.lists(st.sampled_from(RULES), max_size=3, unique=True),
    goal_sets,
    st.integers(1, 3),
    st.booleans(),
    st.none() | st.none() | tests,
    st.none() | st.none() | tests,
)
@settings(max_examples=settings.default.max_examples // 2)
def test_plans_are_those_of_a_search_through_every_deck(cards, rules, goals, swaps, locks, require, keep):
    write("house.toml", "\n".join(['game = "pond"\nextends = "open"\n[rules]', *rules]))
    counts, lock = Counter(cards), cards[0] if locks and len(set(cards)) > 1 else None
    deck = pond_deck(counts)
    options = {"lock": [lock] * bool(lock), "require": [require] * bool(require), "keep": keep}
    # Some of these gains are too small to print.
    with patch.object(Shortlist, "_that_show", lambda _, plans: list(plans)):
        advice = deckcheck.tune_deck(deck, goals, swaps=swaps, format="house.toml", **options)
    found = {}
    for plan in advice.plans:
        out, into = (Counter({each["name"]: each["count"] for each in plan[side]}) for side in ("remove", "add"))
        after = pond_deck(counts - out + into)
        assert all(size <= faults(deck).get(fault, 0) for fault, size in faults(after).items())
        assert (plan["proven"], after.total, lock in out) == (True, deck.total, False)
        found[plan["swaps"]] = score(after, goals, keep)
        for step in plan["add"]:
            for other in step["alternatives"]:
                varied = pond_deck(
                    counts - out + into - Counter({step["name"]: step["count"]}) + Counter({other: step["count"]})
                )
                assert all(size <= faults(deck).get(fault, 0) for fault, size in faults(varied).items())
                assert score(varied, goals, keep) == found[plan["swaps"]]
    assert found == best_of_all(counts, goals, swaps, lock, require, keep)


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("sample", "goal", "pool"),
    [
        ("first-army", "[Soldier]=2 and [defense=3] by turn 2", None),
        ("box-hoax", "sum(fire)[type=character]>=12 and [type=booster]", "fire>=7"),
        ("ten-moons", "[fire>=5] and [type=support] by draw 1", "fire>=6 or people=Hoax type=support"),
        ("starter-s02", "playable([cost=1 support=30]) by turn 2", "support=30 cost=1"),
    ],
)
def test_one_swap_in_a_sample_deck_is_the_best_of_all(sample, goal, pool):
    deck = deckcheck.load_deck(sample)
    leader, text = deckcheck.check_deck(deck).leader.name, f"Leader: {deckcheck.check_deck(deck).leader.name}\n"
    counts = Counter(held(deck)) - Counter([leader])
    chances = []
    for into in (match["name"] for match in run_json("search", pool or "type=unit", "--game", deck.game.id)["matches"]):
        for out in counts:
            lines = (f"{copies}x {name}" for name, copies in (counts - Counter([out]) + Counter([into])).items())
            after = deck_of(text + "\n".join(lines), deck.game.id)
            if not [f for f in deckcheck.check_deck(after).findings if f.severity != "note"]:
                chances.append(goal_for(pile_for(after), goal, Settings()).chance(pile_for(after)))
    [plan] = deckcheck.tune_deck(deck, goal, swaps=1, pool=pool).plans
    assert Fraction(plan["fraction"]) == max(chances)


def job(sample, *goals, swaps=3):
    deck = deckcheck.load_deck(sample)
    return job_for(deck, pile_for(deck), format_for(deck), TuneOptions(goals, swaps))


@pytest.mark.parametrize("most_listed", [scoring._MOST_LISTED, 0])
@pytest.mark.parametrize("flags", [{}, {"mulligans": 2}, {"keep": "[cost=1]>=3"}, {"mulligans": 0}])
def test_the_floats_are_the_exact_odds(flags, most_listed, monkeypatch):
    monkeypatch.setattr(scoring, "_MOST_LISTED", most_listed)
    pile = pile_for(deckcheck.load_deck("starter-s01"))
    goal = goal_for(pile, "[cost=3]=2 or ([support=30] and sum(cost)>=15) by turn 3", Settings(**flags))
    question, deal = goal.question(pile), goal.deal(pile)
    piles = np.random.default_rng(1).multinomial(pile.size, [1 / len(question.groups)] * len(question.groups), 5)
    scorer = scoring.Scorer(question, pile, deal, piles)
    exact = np.array([float(solve(question.resized(pile, each), deal).chance) for each in piles.tolist()])
    assert (scorer.chances if scorer.has_choice else scorer.bounds)(piles) == pytest.approx(exact, abs=1e-13)
    assert (scorer.bounds(piles) >= exact - 1e-13).all()


def test_a_search_that_is_cut_short_says_so_and_still_gains():
    asked = job("starter-s01", "[cost=3]=2 and [support=20]=3 by turn 2", swaps=5)
    proven, guessed = Search(asked).run(), Search(asked, effort=20_000).run()
    assert (proven.is_complete, guessed.is_complete, guessed.plans[-1].proven) == (True, False, False)
    assert guessed.before.score < guessed.plans[-1].score <= proven.plans[-1].score


def test_a_progress_bar_on_a_terminal():
    assert (
        "Searching" in on_terminal("tune", "starter-s01", "--goal", "[cost=3]=2 and [support=20]=3 and [attack=40]")[1]
    )


def test_the_advice_reads_out_in_before_after_and_losses():
    text = run("tune", "first-army", "--goal", "[Soldier]>=2", "--swaps", 1, "--lock", "-Wizard").stdout
    assert text.splitlines()[:6] == [
        "1 swap: 16.77% -> 26.10%",
        "  goal   [Soldier]>=2",
        "  out    1 Wizard",
        "  in     1 Soldier",
        "  loses  Wizard: From the hand: stops one support card.",
        "  loses  75.87% -> 64.42%  A Wizard",
    ]


def test_the_strongest_of_equal_cards_come_in_first():
    [plan] = run_json("tune", "box-hoax", "--goal", "[type=character]>=4", "--swaps", 1, "--pool", "earth<=2")["plans"]
    [into] = plan["add"]
    cards = [card("blue-moon", name) for name in (into["name"], *into["alternatives"])]
    strengths = [each.number("fire") + each.number("earth") for each in cards]
    assert len(set(strengths)) > 1 and strengths == sorted(strengths, reverse=True)


GOALS = ["[Soldier]>=2 by turn 2 at 60%", "Guardian at 70%"]


@pytest.mark.parametrize("name", ["a.txt", "a.toml"])
def test_a_decks_own_goals_are_met_and_its_file_keeps_them(name):
    run("convert", write("first.txt", "# Mine\n" + "".join(f"Goal: {goal}\n" for goal in GOALS) + ARMY), name)
    assert [goal["met"] for goal in run_json("stats", name)["goals"]] == [False, True]
    assert run_json("tune", name, "--apply")["path"] == name
    assert [(goal["goal"], goal["met"]) for goal in run_json("stats", name)["goals"]] == [
        (goal, True) for goal in GOALS
    ]
    assert ("# Mine" in Path(name).read_text(), run("check", name).exit_code) == (True, 0)
    assert "Every floor is met already." in run("tune", name).stdout


@pytest.mark.parametrize("name", ["out.txt", "out.toml", "out.csv", "out.dek"])
def test_the_last_plan_is_written_to_another_file(name):
    goal = "[cost=2]>=2"
    advice = run_json("tune", "starter-s07", "--goal", goal, "-o", name)
    assert run_json("odds", name, goal)["fraction"] == advice["plans"][-1]["fraction"]
    assert run_json("check", name, "--format", "standard")["decks"][0]["findings"] == []
    assert "--force" in refusal("tune", "starter-s07", "--goal", goal, "-o", name)


@pytest.mark.parametrize(
    ("flags", "exit_code", "message"),
    [
        (["--goal", "[Soldier]>=3 at 99%"], 1, "meets the floors; this one comes nearest"),
        (
            ["--goal", "Archer", "--require", "[Soldier]>=11", "--swaps", 9],
            1,
            "No legal plan of up to 9 swaps meets --require",
        ),
        (["--goal", "Archer", "--pool", "King"], 2, "the pool is empty"),
        (["--goal", "Archer", "--lock", "type=unit"], 2, "every card is locked"),
        (["--goal", "Archer", "--lock", "defense=9"], 2, "no card of the deck matches"),
        (["--goal", "Archer", "--goal", "Priest"], 2, "only one goal can be raised"),
        (["--goal", "Archer at 85"], 2, "a floor is a percentage"),
        (["--goal", "Archer at 101%"], 2, "a floor is a percentage"),
        (["--goal", "Archer on turn 3"], 2, "a goal ends with `by turn 3`"),
        (["--goal", "Archer by turn 0"], 2, "the turn must be 1 or more"),
        (["--goal", "Archre"], 2, 'Did you mean "Archer"?'),
        (["--goal", "Archer", "--swaps", 0], 2, "--swaps must be from 1"),
        (["--offer", "Archer"], 2, "Art of War is not"),
        (["--offer", "Archer", "--gentle"], 2, "--require or --gentle"),
    ],
)
def test_bad_input_changes_no_file(flags, exit_code, message):
    done = run("tune", write("a.txt", ARMY), "--apply", *flags)
    assert (done.exit_code, message in " ".join(done.output.split()), Path("a.txt").read_text()) == (
        exit_code,
        True,
        ARMY,
    )


def test_unknown_cards_and_samples_are_not_tuned_in_place():
    assert '"Wizzard"' in refusal("tune", write("a.txt", ARMY.replace("Wiz", "Wizz")), "--goal", "Archer", exit_code=3)
    assert "a sample deck or a share code cannot be changed" in refusal(
        "tune", "first-army", "--goal", "Archer", "--apply"
    )


def test_a_dear_search_passes_over_some_numbers_of_swaps_and_still_gains():
    found = Search(
        job("starter-s07", "sum(attack)>=400 and sum(support)>=170 by turn 3", swaps=20), effort=200_000
    ).run()
    sizes = [plan.swaps for plan in found.plans]
    assert not found.is_complete and len(sizes) < 10 < sizes[-1]
    assert found.plans[-1].score > found.plans[0].score > found.before.score
