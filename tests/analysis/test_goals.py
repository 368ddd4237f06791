"""Goals, as people write them and as decks store them."""

from fractions import Fraction
from pathlib import Path

import pytest
from support import ARMY, checked, deck_of, fired, run, write

import deckcheck
from deckcheck.odds.goals import split_goal


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("[cost=1] by turn 3 at 85%", ("[cost=1]", 3, None, Fraction(85, 100))),
        ("Archer AT 85,5 %, By Turn 2", ("Archer", 2, None, Fraction(855, 1000))),
        ("[a]by draw ２ at least １００％", ("[a]", None, 2, 1)),
        ('[text:"by turn 3"]', ('[text:"by turn 3"]', None, None, None)),
    ],
)
def test_goals_as_people_write_them(text, parts):
    assert split_goal(text) == parts


def test_stored_goals_survive_and_bear_on_no_verdict():
    goal = "[defense<=2]>=1 and [attack>0] by turn 2 at 99.99%"
    path = write("a.txt", f"**Goal:** {goal}  # for the final\n{ARMY}")
    run("add", path, "Archer", "--force")
    run("remove", path, "Archer")
    run("convert", path, "b.toml")
    for deck in (deckcheck.load_deck(path), deckcheck.load_deck("b.toml"), deck_of(run("show", "b.toml").stdout)):
        assert (deck.goals, deckcheck.check_deck(deck).findings) == ([goal], [])
    assert "cannot hold 1 goal" in run("convert", path, "c.csv").stderr
    assert "# for the final" in Path("b.toml").read_text()


def test_a_goal_that_is_none_is_said_and_stops_nothing_else():
    path = write("a.txt", f"Goal: win the cup\nGoal: Archer at 50%\n{ARMY}")
    assert (checked(path.read_text()).verdict, fired(checked(path.read_text()), "note")) == (
        "legal",
        [("goal", None, None)],
    )
    done = run("stats", path)
    assert (done.exit_code, "75.87% met" in done.stdout, "a.txt, line 1" in done.stderr) == (2, True, True)
    assert checked(ARMY.replace("4 Wizard", "Goal: 4 Wizard")).verdict != "illegal"


def test_a_chance_just_under_its_floor_does_not_look_like_it():
    assert "<75.87% missed" in run("stats", write("a.txt", f"Goal: Archer at 75.87%\n{ARMY}")).stdout
