"""Rulings, written by hand and by `event --fix`."""

from pathlib import Path

import pytest
from events import (
    ANN,
    OTHER,
    RULED,
    SHORT,
    UNLIKE,
    counting,
    event,
    folder,
    form,
    hash_of,
    ids,
    mail,
    read,
    statuses,
    timed_form,
    verdicts,
)
from support import ARMY, refusal, run, sample_text, write


def rule(index, text, more=""):
    write("out/rulings.toml", f"{more}[entries.{ids('in')[index]}]\n{text}\n")


@pytest.mark.parametrize("index", [0, 1], ids=["on the list", "on the message"])
def test_an_amendment(index):
    mail("1", ANN, 19, f"{ARMY}Total: 21")
    mail("2", ANN, 20, "Two Wizards less")
    settled = f"[entries.{ids('in')[1]}]\nignore = true\n" if index == 0 else ""
    rule(index, 'remove = ["2 Wizard"]\nadd = ["Archer x1"]', settled)
    [player] = event(*RULED)["players"]
    found = [(each["rule"], each["actual"], each["allowed"]) for each in player["decks"][0]["findings"]]
    assert (player["verdict"], found) == ("illegal", [("deck-size", 19, 20), ("ruling", None, None)])
    assert {"5 Archer", "2 Wizard"} <= set(read("decks/Ann.txt").splitlines())


def test_an_amendment_lapses_with_its_list():
    timed_form([19, "", "Ann", SHORT])
    rule(0, 'add = ["1 Archer"]')
    assert counting(*RULED) == {"Ann": ("legal", hash_of(OTHER))}
    timed_form([21, "", "Ann", ARMY], [19, "", "Ann", SHORT])
    assert counting(*RULED) == {"Ann": ("legal", hash_of(ARMY))}


def test_a_player_merges_splits_and_renames():
    timed_form([19, "a@example.org", "Ann", SHORT], [20, "a@example.org", "Ben", ARMY])
    for index, name, found in [
        (0, "Ben", {"Ben": "legal"}),
        (1, "ann", {"Ann": "legal"}),
        (1, "Cy", {"Ann": "illegal", "Cy": "legal"}),
        (1, "Ben", {"Ann": "illegal", "Ben": "legal"}),
    ]:
        rule(index, f'player = "{name}"')
        assert verdicts(*RULED) == found


def test_a_later_list_under_a_name_that_was_ruled_away_is_asked_about():
    rows = [[19, "", "Annie", SHORT], [20, "", "Lee", OTHER]]
    timed_form(*rows)
    rule(1, 'player = "Annie"')
    assert verdicts(*RULED) == {"Annie": "legal"}
    timed_form(*rows, [21, "", "Lee", SHORT])
    assert verdicts(*RULED) == {"Annie": "unverified", "Lee": "unverified"}


def test_ignored_withdrawn_and_unpublished():
    timed_form([19, "", "Ann", ARMY], [20, "", "Ann", SHORT], [20, "", "Ben", SHORT], [20, "", "Cy", UNLIKE])
    rule(1, "ignore = true", "[players.ben]\nwithdrawn = true\n[players.Cy]\npublish = false\n")
    assert (verdicts(*RULED), run("event", *RULED).exit_code) == ({"Ann": "legal", "Cy": "legal"}, 0)
    assert statuses(*RULED) == ["counts", "ignored", "ignored", "counts"]
    run("event", *RULED, "--publish")
    assert [f"<h3>{name}" in read("field.html") for name in ("Ann", "Ben", "Cy")] == [True, False, False]


def test_a_ruled_leader_overrides_the_list_and_the_form():
    form(["Ann", "Abel, Green Knight", sample_text("starter-s01")], header=("Name", "MC", "List"), name="in/form.csv")
    rule(0, 'leader = "B01-008"')
    [deck] = event(*RULED)["players"][0]["decks"]
    assert (deck["verdict"], deck["leader"], deck["total"]) == ("legal", "Cain, Red Knight", 50)
    assert "Main Character: Cain, Red Knight" in read("decks/Ann.txt")


def test_a_ruling_that_matches_nothing_is_a_warning():
    write("r.toml", "[entries.00000000]\nignore = true\n[players.Zed]\nwithdrawn = true")
    result = run("event", folder(Ann=ARMY), "--rulings", "r.toml")
    assert result.exit_code == 0
    assert 'r.toml, line 1: this ruling is not applied: no entry has the id "00000000"' in result.stderr
    assert 'r.toml, line 3: this ruling is not applied: no player is called "Zed"' in result.stderr


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("ignor = true", 'line 2: unknown key "ignor"'),
        ("ignore = yes", "line 2: not valid TOML"),
        ('add = "1 Archer"', "should be a list"),
        ('player = " "', "line 2: the name is empty"),
        ('add = [\n"1 Archer",\n"1 Archre",\n]', 'line 4: unknown card "Archre". Did you mean "Archer"?'),
        ('\nremove = ["5 Wizard"]', 'line 3: cannot remove 5 of "Wizard": the list\'s clear lines hold 4'),
        ('list = "absent.txt"', "line 2: absent.txt: no such file"),
        ('leader = "Kong"', 'line 2: unknown card "Kong"'),
        ('add = ["Total: 30"]', "line 2: the list has 21 cards"),
        ('add = ["9999 Archer", "9999 Priest"]', "line 2: the deck is over the limit"),
    ],
)
def test_a_mistake_is_an_error_with_its_line(text, error):
    folder(Ann=ARMY)
    rule(0, text)
    before = read("rulings.toml")
    assert error in refusal("event", *RULED)
    assert ([path.name for path in Path("out").iterdir()], read("rulings.toml")) == (["rulings.toml"], before)


def test_flags_that_do_not_go_together():
    folder(Ann=ARMY)
    assert "--fix needs -o or --rulings" in refusal("event", "in", "--fix")
    assert "--publish needs -o" in refusal("event", "in", "--publish")
    assert "--publish-column needs --publish" in refusal("event", *RULED, "--publish-column", "A")
    assert "no such file" in refusal("event", "in", "--rulings", "typo.toml")


@pytest.mark.parametrize("name", ["mine.txt", "out/beside.txt", "first-army"])
def test_a_ruling_gives_a_whole_list(name):
    timed_form([19, "", "Ann", SHORT])
    for path in ("mine.txt", "out/beside.txt"):
        write(path, ARMY)
    rule(0, f'list = "{name.removeprefix("out/")}"\nremove = ["1 Wizard"]\nadd = ["1 Archer"]')
    assert counting(*RULED) == {"Ann": ("legal", hash_of(OTHER))}
    assert ".txt" not in read("messages/Ann.txt")
