"""Rulings, written by hand and by `event --fix`."""

import tomllib
from pathlib import Path

import pytest
from events import (
    LINEUP,
    MARTH,
    OTHER,
    SHORT,
    UNLIKE,
    cards_of,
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

ANN = "Ann <ann@example.org>"
RULED = ("in", "-o", "out")


def rule(index, text, more=""):
    write("out/rulings.toml", f"{more}[entries.{ids('in')[index]}]\n{text}\n")


def fix(*answers, flags=()):
    return run("event", *RULED, *flags, "--fix", stdin="".join(f"{answer}\n" for answer in answers)).stdout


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
    assert "no such file" in refusal("event", "in", "--rulings", "typo.toml")


@pytest.mark.parametrize(
    "text",
    [
        "swap a Wizard for an Archer",
        "1 Archer instead of 1 Wizard please",
        "+1 Archer\n-1 Wizard",
        "Wizard out, Archer in",
        "un Archer à la place d'un Wizard",
    ],
)
def test_fix_offers_the_swap_that_a_message_asks_for(text):
    mail("1", ANN, 19, ARMY)
    mail("2", ANN, 20, text)
    assert "1  -1 Wizard; +1 Archer (LEGAL)" in fix(1)
    assert counting(*RULED) == {"Ann": ("legal", hash_of(OTHER))}


@pytest.mark.parametrize(
    ("rows", "answers", "found"),
    [
        ([["a@example.org", "Ann", SHORT], ["b@example.org", "Ann", ARMY]], [1], {"Ann": "legal"}),
        ([["a@example.org", "Ann", SHORT], ["b@example.org", "Ann", ARMY]], [2], {"Ann": "illegal"}),
        (
            [["a@example.org", "Ann", SHORT], ["b@example.org", "Ann", ARMY]],
            ["t", "Ann B", "Ann"],
            {"Ann": "illegal", "Ann B": "legal"},
        ),
        ([["a@example.org", "Ann", SHORT], ["a@example.org", "Lee", ARMY]], [1], {"Lee": "legal"}),
        ([["a@example.org", "Ann", SHORT], ["a@example.org", "Lee", ARMY]], [2], {"Ann": "legal"}),
        ([["a@example.org", "Ann", SHORT], ["a@example.org", "Lee", ARMY]], [3], {"Ann": "illegal", "Lee": "legal"}),
        ([["", "n/a", ARMY]], ["t", "Ann"], {"Ann": "legal"}),
        ([["", "Ann", ARMY.replace("Archer", "Archre")]], [1], {"Ann": "legal"}),
        ([["", "Ann", f"{ARMY}P.S. swap a Wizard for an Archer"]], ["i"], {"Ann": "legal"}),
        ([["", "Ann", f"{ARMY}P.S. swap a Wizard for an Archer"]], [1], {"Ann": "legal"}),
        ([["", "Ann", f"{ARMY}Out:\n2 Wizard"]], [1], {"Ann": "legal"}),
        ([["", "Ann", f"{ARMY}Out:\n2 Wizard"]], [2], {"Ann": "illegal"}),
        ([["", "Ann", "https://example.org/army"]], ["t", "King", "20 Archer", ""], {"Ann": "legal"}),
        ([["", "Ann", ARMY, "no Priest!"]], ["i"], {"Ann": "legal"}),
        ([["", "Ann", ARMY, "no Priest!"]], ["t", "9 Priest", "", "", "t", "4 Priest", "", ""], {"Ann": "illegal"}),
        ([["", "Ann", ARMY], ["", "Test", "asdf"]], ["i"], {"Ann": "legal"}),
    ],
)
def test_fix_settles_each_kind_of_question_for_good(rows, answers, found):
    dated = [[day, *row] for day, row in enumerate(rows, 19)]
    timed_form(*dated)
    assert "1 answer written, 0 questions left" in fix(*answers)
    timed_form([25, "", "Zed", "King\n20 Wizard"], *reversed(dated))
    assert verdicts(*RULED) == found | {"Zed": "legal"}


@pytest.mark.parametrize(
    ("cards", "leader", "answer", "verdict"),
    [
        (cards_of, MARTH, 1, "legal"),
        (cards_of, MARTH, 2, "illegal"),
        (sample_text, "Cain, Red Knight", 2, "legal"),
        (lambda name: f"{cards_of(name)}\n{cards_of('starter-s02')}", "", 1, "legal"),
    ],
)
def test_fix_settles_a_leader_and_a_long_list(cards, leader, answer, verdict):
    form(["Ann", leader, cards("starter-s01")], header=("Name", "MC", "List"), name="in/form.csv")
    assert verdicts("in") == {"Ann": "unverified"}
    fix(answer)
    assert verdicts(*RULED) == {"Ann": verdict}


def test_fix_in_a_lineup():
    folder(**{"Ann/x": ARMY, "Ann/y": SHORT, "Ann/z": UNLIKE})
    house = ("--format", write("two.toml", LINEUP))
    assert "Which deck does NOT count?" in fix(2, flags=house)
    assert verdicts(*RULED, *house) == {"Ann": "legal"}


def test_fix_keeps_what_the_file_holds_and_every_answer_before_it_is_stopped():
    timed_form(*([20, "", name, text, "no Priest!"] for name, text in (("Ann", ARMY), ("Ben", UNLIKE))))
    mine = "# Asked by phone\r\n[players.Ann]\r\npublish = false  # she said so\r\n"
    write("out/rulings.toml", mine)
    assert "1 answer written, 1 question left" in fix("i")
    saved = Path("out/rulings.toml").read_bytes().decode()
    assert saved.startswith(mine) and list(tomllib.loads(saved)["entries"].values()) == [{"ignore": True}]
