"""Advice that can be followed: by the cards' worth and by play in Cipher, and for the player's own goal elsewhere."""

import shlex
from pathlib import Path

import pytest
from duelling import army_of
from support import SHARED, card, refusal, run, run_json, sample_text, write

import deckcheck
from deckcheck.analysis import advice
from deckcheck.analysis.piles import pile_for
from deckcheck.games.cipher.pilot.attacks import BALANCED
from deckcheck.games.cipher.pilot.duel import Duel, Score, Styles
from deckcheck.games.cipher.pilot.matchup import win_rate
from deckcheck.tuning import trial
from deckcheck.tuning.appraisal import appraisal_for

PLAYERS_DECKS = ["cipher/two-colours.txt", "reading/player-marth-stars.txt", "reading/player-marth-takumi.txt"]


@pytest.fixture
def wins(monkeypatch):
    """Sets how many of 500 games a plan wins, in place of playing them."""

    def set_to(count):
        monkeypatch.setattr(advice, "rivals_of", lambda *_: ())
        monkeypatch.setattr(advice, "trial_of", lambda plans, *_: trial.Trial(plans[0], Score(500, count)))

    return set_to


@pytest.mark.parametrize(
    ("goal", "count", "is_given"),
    [
        ("", 260, True),
        ("", 245, False),
        ("Goal: [support=30]>=2", 245, True),
        ("Goal: [support=30]>=2", 220, False),
    ],
)
def test_a_plan_is_given_and_written_only_if_it_holds_its_own(wins, goal, count, is_given):
    wins(count)
    fewer_class_changes = sample_text(
        "starter-s01", ("4 Marth, Star and Savior", "2 Marth, Star and Savior\n2 B04-020")
    )
    path = write("a.txt", fewer_class_changes + goal)
    result = run_json("tune", path, "-o", "b.txt")
    assert (len(result["plans"]), result["trial"]["passed"], Path("b.txt").exists()) == (is_given,) * 3
    lines = run("tune", path).stdout.splitlines()
    assert lines[0].startswith("Recommended, " if is_given else "Leave the deck as it is.")
    assert f"wins {count / 500:.0%}" in " ".join(lines) and len(lines) < 24


def test_a_floor_that_only_a_losing_plan_meets_is_missed(wins):
    wins(100)
    path = write("a.txt", sample_text("starter-s01") + "Goal: [support=30]>=2 at 40%")
    assert "give --goal" in run_json("tune", path, exit_code=1)["conclusion"]
    assert run_json("tune", path, "--goal", "[support=30]>=2 at 40%")["trial"] is None


def test_the_trial_is_played_and_finds_the_better_plan(monkeypatch):
    monkeypatch.setattr(trial, "_MEASURED", range(40))
    monkeypatch.setattr(trial, "_FOR_A_FIRST_LOOK", range(40, 60))
    pile = pile_for(deckcheck.load_deck("starter-s01"))
    weak = pile_for(deckcheck.load_deck(write("weak.txt", "MC: B01-003\n49 B01-026")))
    bad, good = (trial.Plan((), (), each, (), 0) for each in (weak, pile))
    found = trial.trial_of([bad, good], weak, lambda *_: None, 1)
    assert (found.plan is good, found.score.games, found.win_rate.low > 0.5) == (True, 40, True)


@pytest.mark.sweep
@pytest.mark.parametrize("name", ["starter-s01", "starter-s07", "starter-s12", *PLAYERS_DECKS])
def test_no_recommended_plan_loses_on_fresh_seeds(full, name):
    deck = str(SHARED / "cases" / name) if "/" in name else name
    result = run_json("tune", deck, "-o", "tuned.txt")
    assert bool(result["plans"]) == Path("tuned.txt").exists() == (name not in PLAYERS_DECKS[:2])
    if result["plans"]:
        score = Duel(army_of("tuned.txt"), army_of(deck), 77).score(Styles(BALANCED, BALANCED), range(400))
        assert win_rate(score).high > 0.5


def test_the_finisher_stays_and_a_dancer_is_no_class_change(full):
    goal = "playable([unit=@leader promote<=3]) by turn 3"
    result = run_json("tune", SHARED / "cases/cipher/two-colours.txt", "--goal", goal)
    plans = [*result["plans"], *filter(None, [result["gentle"]])]
    assert "B20-056" not in [step["id"] for plan in plans for step in plan["remove"]]
    for step in [step for plan in plans for step in (*plan["remove"], *plan["add"])]:
        costs = {card("cipher", name).values("cost") for name in (step["name"], *step["alternatives"])}
        assert len(costs) == 1


def test_a_cards_worth_counts_its_support_and_its_skills(home):
    plain = 'color = "Red"\ncost = 1\npromote = []\nattack = 40\nrange = 1\nsupport = '
    scripts = {"Plain": "fact", "Strong": "always: self get +30", "Costly": "on turn_ends: to_retreat 1 of hand"}
    cards = [f'name = "{name}, Guest"\n{plain}10\nscript = "{script}"' for name, script in scripts.items()]
    cards.append(f'name = "Flier, Guest"\n{plain}30\nscript = "fact"')
    write(home / "catalogs/cipher/cards.toml", "".join(f"[[cards]]\n{each}\n" for each in cards))
    appraisal = appraisal_for(pile_for(deckcheck.load_deck("starter-s01")))
    guests = {name: card("cipher", f"{name}, Guest") for name in (*scripts, "Flier")}
    appraisal.consider(guests.values())
    worth = {name: appraisal.worth(guest) for name, guest in guests.items()}
    assert worth["Costly"] < worth["Plain"] < min(worth["Strong"], worth["Flier"])


def test_a_role_that_is_lost_is_named_and_counts():
    arguments = ("tune", "starter-s01", "--goal", "[cost=4]>=2", "--swaps", 2, "--pool", "cost=4 -does:recover")
    assert "Lena" not in run(*arguments).stdout
    assert "3 -> 1  Cards with does:recover" in run(*arguments, "--lock", "-unit=Lena").stdout


@pytest.mark.parametrize("name", ["box-vulca", "first-army"])
def test_without_a_goal_the_usual_ones_are_listed_and_each_works(name):
    lines = run("tune", name).stderr.splitlines()
    goals = [shlex.split(line) for line in lines if line.lstrip().startswith("--goal")]
    assert "give a --goal of your own" in refusal("tune", name) and len(goals) >= 4
    assert all(run_json("tune", name, *goal, "--swaps", 1)["met"] for goal in goals)


def test_a_card_with_a_text_goes_out_last_and_is_quoted(full):
    arguments = ("tune", "box-vulca", "--goal", "[earth>=5]", "--swaps", 2, "--pool", "moons=0")
    plan = run_json(*arguments)["plans"][-1]
    leaving = [card("blue-moon", name) for step in plan["remove"] for name in (step["name"], *step["alternatives"])]
    assert leaving and not any(each.skills for each in leaving) and plan["texts_lost"] == []
    plan = run_json(*arguments, "--lock", "-type=leadership")["plans"][0]
    lost = card("blue-moon", plan["remove"][0]["name"])
    assert plan["texts_lost"] == [f"{lost.name}: {' '.join(lost.skills)}"]


def test_a_deck_that_is_not_legal_is_said_to_be_so_first():
    short = write("a.txt", "\n".join(line for line in sample_text("box-vulca").splitlines()[:-5]))
    first = run("tune", short, "--goal", "[earth>=5]").stdout.splitlines()[0]
    assert first.startswith("The deck is not legal as it stands: ") and "30" in first


def test_a_deck_that_cannot_be_played_needs_a_goal(home):
    facts = 'color = "Red"\ncost = 1\npromote = []\ntrait = []'
    write(home / "catalogs/cipher/cards.toml", f'[[cards]]\nname = "Zork, Guest"\n{facts}')
    path = write(
        "a.txt", sample_text("starter-s01", ("4 Marth, Star and Savior", "2 Marth, Star and Savior\n2 Zork, Guest"))
    )
    assert "With --goal, no game is played." in refusal("tune", path, "--lock", "unit=Zork", exit_code=3)
    assert run_json("tune", path, "--goal", "[cost=4]")["plans"]
