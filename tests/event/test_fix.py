"""`event --fix`: what it shows, and what each answer does."""

import tomllib
from pathlib import Path

import pytest
from events import (
    ANN,
    LINEUP,
    MARTH,
    OTHER,
    RULED,
    SHORT,
    UNLIKE,
    cards_of,
    counting,
    event,
    findings,
    fix,
    folder,
    form,
    hash_of,
    mail,
    read,
    timed_form,
    verdicts,
)
from support import ARMY, run, sample_text, write

TWO_ADDRESSES = [["a@example.org", "Ann", SHORT], ["b@example.org", "Ann", ARMY]]
TWO_NAMES = [["a@example.org", "Ann", SHORT], ["a@example.org", "Lee", ARMY]]
A_COMMENT = [["", "Ann", ARMY, "no Priest!"]]


@pytest.mark.parametrize(
    ("rows", "answers", "found"),
    [
        (TWO_ADDRESSES, [1], {"Ann": "illegal"}),
        (TWO_ADDRESSES, [2], {"Ann": "legal"}),
        (TWO_ADDRESSES, ["s", 2, "Bea"], {"Ann": "illegal", "Bea": "legal"}),
        (TWO_ADDRESSES, ["w"], {}),
        (TWO_ADDRESSES, ["l", "first-army"], {"Ann": "legal"}),
        (TWO_NAMES, [1], {"Ann": "legal"}),
        (TWO_NAMES, [2], {"Lee": "legal"}),
        (TWO_NAMES, ["d"], {"Ann": "illegal", "Lee": "legal"}),
        ([["", "n/a", ARMY]], ["t", "Ann"], {"Ann": "legal"}),
        ([["", "Ann", ARMY.replace("Archer", "Archre")]], [1], {"Ann": "legal"}),
        ([["", "Ann", ARMY.replace("Archer", "Zork")]], ["c", "3 archer", "", "y"], {"Ann": "illegal"}),
        ([["", "Ann", f"{ARMY}P.S. swap a Wizard for an Archer"]], ["i"], {"Ann": "legal"}),
        ([["", "Ann", f"{ARMY}Out:\n2 Wizard"]], [1], {"Ann": "illegal"}),
        ([["", "Ann", ARMY.replace("Wizard", "Wizard (the best)")]], [1], {"Ann": "legal"}),
        ([["", "Ann", f"{ARMY}Total: 25"]], [1], {"Ann": "legal"}),
        ([["", "Ann", "https://example.org/army"]], ["l", "", "King", "20 Archer", ""], {"Ann": "legal"}),
        (A_COMMENT, ["n"], {"Ann": "legal"}),
        (A_COMMENT, ["p"], {"Ann": "legal"}),
        (A_COMMENT, ["c", "4 Priest", "", "", "y"], {"Ann": "illegal"}),
        (A_COMMENT, ["c", "4 Priest", "", "", "n", "n"], {"Ann": "legal"}),
        (A_COMMENT, ["l", "absent.txt", "n"], {"Ann": "legal"}),
        ([["", "Ann", ARMY], ["", "Test", "asdf"]], ["i"], {"Ann": "legal"}),
    ],
)
def test_each_kind_of_question_is_settled_for_good(rows, answers, found):
    dated = [[day, *row] for day, row in enumerate(rows, 19)]
    timed_form(*dated)
    assert "1 answer written, 0 questions left" in fix(*answers)
    timed_form([25, "", "Zed", "King\n20 Wizard"], *reversed(dated))
    assert verdicts(*RULED) == found | {"Zed": "legal"}


def test_cards_under_a_remark_can_be_taken_out():
    timed_form([19, "", "Ann", f"{ARMY}Out:\n2 Wizard"])
    assert "2 answers written, 0 questions left" in fix("c", "2 Wizard", "", "", "y", 1)
    assert verdicts(*RULED) == {"Ann": "legal"}


def test_a_wrong_total_is_still_asked_about_after_a_card_is_corrected():
    timed_form([19, "", "Ann", ARMY.replace("Archer", "Archre") + "Total: 25"])
    assert "1 answer written, 1 question left" in fix(1, 0)
    assert verdicts(*RULED) == {"Ann": "unverified"}


def test_it_shows_all_that_was_sent_and_offers_no_change_of_its_own():
    mail("1", ANN, 18, f"Hello judge\n{SHORT}")
    mail("2", ANN, 19, ARMY, subject="for my brother")
    mail("3", ANN, 20, "swap a Wizard for an Archer")
    asked = fix()
    shown = ["> Hello judge", "> subject: for my brother", "against the one above: +1 Wizard", "> swap a Wizard"]
    assert [text for text in shown if text not in asked] == []
    assert "+1 Archer" not in asked


def test_what_an_answer_opens_is_asked_in_the_same_run():
    timed_form([18, "ann@example.org", "Annie", SHORT])
    mail("1", ANN, 20, ARMY.replace("Archer", "Archre"))
    mail("2", ANN, 22, "One Wizard less, one Priest more")
    assert "4 answers written, 0 questions left" in fix(1, 2, "c", "wizrd", "", "prist", "", "y", 1)
    assert list(counting(*RULED).values()) == [("legal", hash_of(SHORT.replace("4 Priest", "5 Priest")))]


@pytest.mark.usefixtures("full")
def test_a_change_takes_loose_names_and_only_the_lists_own_cards():
    timed_form([19, "", "Ann", sample_text("starter-s01"), "Bord out"])
    asked = fix("c", "Bord", "Tiki", "9 red knight", "2x jagn", "", "シーダ 1c", 1, "2 b01-010", "", "y")
    assert 'No card that can be named here is like "Tiki".' in asked
    assert "The list has 3 of Cain, Red Knight left." in asked
    [ruling] = [each for each in tomllib.loads(read("rulings.toml"))["entries"].values() if "add" in each]
    assert ruling["remove"] == ["1 Bord, Talysian Warrior", "2 Jagen, Faithful Veteran"]
    assert [line.split(",")[0] for line in ruling["add"]] == ["1 Caeda", "2 Abel"]


def test_one_key_is_for_all_the_messages_on_the_screen_and_no_others():
    timed_form(*([19, f"{number}@example.org", f"Player {number}", ARMY] for number in range(12)))
    for number in range(12):
        mail(str(number), f"{number}@example.org", 21, f"Thanks {number}!")
    screen = fix(2, "w", "n").split("Choose")[2]
    settled = [name for name, verdict in verdicts(*RULED).items() if verdict == "legal"]
    assert settled == [f"Player {number}" for number in range(12) if f"> Thanks {number}!" in screen]
    assert (len(settled), "Player 1" in verdicts(*RULED)) == (9, False)


def test_a_message_for_two_players_needs_an_answer_for_each():
    timed_form([18, "mum@example.org", "Ann", ARMY], [18, "mum@example.org", "Ben", UNLIKE])
    mail("1", "Mum <mum@example.org>", 20, "Ben is ill")
    fix("d", 1, "n")
    assert verdicts(*RULED) == {"Ann": "legal", "Ben": "unverified"}
    fix("w")
    assert (verdicts(*RULED), run("event", *RULED).exit_code) == ({"Ann": "legal"}, 0)


def test_a_list_is_awaited_until_it_comes():
    write("in/chat.txt", f"18/12/2026 19:02 - Ann: {ARMY}18/12/2026 20:15 - Ben: <Media omitted>\n")
    assert "1 answer written, 1 question left" in fix("a", "w")
    assert (verdicts(*RULED), run("event", *RULED).exit_code) == ({"Ann": "legal", "Ben": "unverified"}, 3)
    assert "A list is awaited" in fix()
    mail("1", "Ben <ben@example.org>", 21, UNLIKE)
    assert verdicts(*RULED) == {"Ann": "legal", "Ben": "legal"}


def test_whoever_writes_after_withdrawing_is_asked_about():
    mail("1", ANN, 18, ARMY)
    mail("2", ANN, 19, "I cannot come")
    fix("w")
    assert verdicts(*RULED) == {}
    mail("3", ANN, 20, "I can come after all")
    assert findings(event(*RULED)["players"][0])[-1] == ("entries", "unknown", None, None)
    assert "n  they play after all" in fix("n")
    assert verdicts(*RULED) == {"Ann": "legal"}


@pytest.mark.parametrize(("answer", "found"), [("n", [[("deadline", "warning", None, None)]]), ("i", [])])
def test_a_late_list(answer, found):
    timed_form([22, "", "Ann", ARMY])
    flags = ("--deadline", "2026-12-21")
    assert "after the deadline of 2026-12-21" in fix(answer, flags=flags)
    assert list(map(findings, event(*RULED, *flags)["players"])) == found


def test_those_on_the_roster_without_a_list():
    folder(xX_ann_Xx=ARMY)
    flags = ("--roster", write("roster.txt", "Ann\nBen"))
    assert "1  they entered as xX ann Xx" in fix(1, "w", flags=flags)
    assert (verdicts(*RULED, *flags), run("event", *RULED, *flags).exit_code) == ({"Ann": "legal"}, 0)


@pytest.mark.parametrize(
    ("cards", "leader", "answers", "verdict"),
    [
        (cards_of, MARTH, [1], "legal"),
        (cards_of, MARTH, [2], "illegal"),
        (sample_text, "Cain, Red Knight", [2], "legal"),
        (lambda name: f"{cards_of(name)}\n{cards_of('starter-s02')}", "", [1], "legal"),
    ],
)
def test_a_leader_and_a_long_list(cards, leader, answers, verdict):
    form(["Ann", leader, cards("starter-s01")], header=("Name", "MC", "List"), name="in/form.csv")
    assert verdicts("in") == {"Ann": "unverified"}
    fix(*answers)
    assert verdicts(*RULED) == {"Ann": verdict}


def test_a_main_character_that_nobody_marked():
    folder(Ann=sample_text("starter-s01", ("Main Character:", "1")))
    assert "No Main Character is marked" in fix("m", "cain", "y")
    assert event(*RULED)["players"][0]["decks"][0]["leader"] == "Cain, Red Knight"


def test_a_lineup():
    folder(**{"Ann/x": ARMY, "Ann/y": SHORT, "Ann/z": UNLIKE})
    mail("1", "Ben <b@example.org>", 19, ARMY)
    mail("2", "Ben <b@example.org>", 20, OTHER)
    house = ("--format", write("two.toml", LINEUP))
    asked = fix(2, "n", flags=house)
    assert "2  leave out in/Ann/y.txt" in asked.replace("\\", "/") and "n  they are one lineup" in asked
    assert verdicts(*RULED, *house) == {"Ann": "legal", "Ben": "legal"}


def test_a_tidy_form_asks_nothing():
    header = ("Timestamp", "Email", "Name", "Deck name", "List", "May we publish your name?", "Anything else?")
    rows = [["2026/12/19 10:00", "a@example.org", "Ann", "Archer wall", SHORT, "Yes", ""]]
    rows += [["2026/12/19 11:00", "b@example.org", "Ben", "", UNLIKE, "No", "See you!"]]
    rows += [["2026/12/19 12:00", "a@example.org", "Ann", "Archer wall", ARMY, "Yes", ""]]
    form(*rows, header=header, name="in/form.csv")
    result = run("event", *RULED, "--fix", "--deadline", "2026-12-20")
    assert (result.exit_code, "Choose" in result.stdout, "2 players: 2 legal" in result.stdout) == (0, False, True)


def test_ctrl_c_exits_with_130_and_loses_no_answer(monkeypatch):
    timed_form(*([20, "", name, text.replace("Priest", "Prist")] for name, text in (("Ann", ARMY), ("Ben", UNLIKE))))
    mine = "# Asked by phone\r\n[players.Ann]\r\npublish = false  # she said so\r\n"
    write("out/rulings.toml", mine)
    keys = ["i"]

    def type_a_key(*_):
        if not keys:
            raise KeyboardInterrupt
        return keys.pop()

    monkeypatch.setattr("click.termui._readline_prompt", type_a_key)
    assert run("event", *RULED, "--fix").exit_code == 130
    saved = Path("out/rulings.toml").read_bytes().decode()
    assert saved.startswith(mine) and list(tomllib.loads(saved)["entries"].values()) == [{"remove": ["4 Prist"]}]


def test_a_wish_not_to_be_published_follows_a_new_name():
    mail("1", "Foxy <f@example.org>", 18, ARMY)
    mail("2", "Foxy <f@example.org>", 19, "Do not publish me")
    fix("p")
    printed = fix(1, flags=("--roster", write("roster.txt", "Ann Lee"), "--publish"))
    assert ("Kept off field.html: Ann Lee" in printed, "Ann" in read("field.html")) == (True, False)


def test_an_awaited_list_may_give_way_to_the_first():
    mail("1", ANN, 18, ARMY)
    mail("2", ANN, 19, "I will send another")
    fix("a")
    mail("3", ANN, 20, "Never mind")
    assert "counts after all" in fix(1)
    assert counting(*RULED) == {"Ann": ("legal", hash_of(ARMY))}


def test_a_change_is_asked_about_again_if_an_older_row_turns_up():
    row = [14, "ann@example.org", "Ann", SHORT]
    timed_form(row)
    mail("1", ANN, 20, "One more Archer")
    fix("c", "", "archer", "", "y")
    timed_form(row, [16, *row[1:3], ARMY])
    assert findings(event(*RULED)["players"][0]) == [("later-message", "unknown", None, None)]
    assert "> One more Archer" in fix("n")
    assert counting(*RULED) == {"Ann": ("legal", hash_of(ARMY))}


def test_a_leader_that_the_list_lacks_is_offered_last_and_said_to_be_added():
    form(
        ["Ann", "Chrom or Cain", sample_text("starter-s01", ("Main Character:", "1"))],
        header=("Name", "MC", "List"),
        name="in/form.csv",
    )
    offered = [line for line in fix().splitlines() if line[:3].strip().isdigit() and "," in line]
    assert "added" not in offered[0] and all("which is added" in line for line in offered if "Chrom" in line)
    assert "Chrom, Prince of Ylisse, which is added to the list" in fix("m", "Chrom, Prince of Ylisse", "n")


def test_a_forwarders_words_are_shown_as_theirs():
    head = f"---------- Forwarded message ---------\nFrom: {ANN}\nDate: 19 Dec 2026 09:31\n\n"
    mail("1", "Bob <b@example.org>", 22, f"I will play the same\n\n{head}{ARMY}", subject="Fwd: deck")
    assert "Bob > I will play the same" in fix("s", "Bob", "l", "first-army")
    assert verdicts(*RULED) == {"Ann": "legal", "Bob": "legal"}
