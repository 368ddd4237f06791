"""The forms that a line of a text list can take."""

import json

import pytest
from support import ARMY, checked, deck_of, fired, held, refusal, run, run_json, sample_text, write

from deckcheck import DeckcheckError
from deckcheck.deck.leader import marked_leader

CAIN, ABEL, MARTH = "Cain, Red Knight", "Abel, Green Knight", "Marth, Altean Prince"


@pytest.mark.parametrize(
    "line",
    [
        *(f"{count}Cain, Red Knight" for count in ("4 ", "4x ", "4 x ", "x4 ", "×4 ", "4×", "(4) ", "[4] ", "4\t")),
        *(f"Cain, Red Knight{count}" for count in (" 4", " x4", " 4x", "×4", " (4)", " [4]", ": 4", " - 4", ", 4")),
        "- 4 red knight, CAIN",
        "• **4 Cain: Red Knight** # the best",
        "４　Ｃａｉｎ，Ｒｅｄ Ｋｎｉｇｈｔ",
        "「Red Knight Cain」×4",
        "| 4 | Cain, Red Knight |",
        "4 b1-8",
        "4xB01-008N",
        "B01-008x4",
        "4 Cain (B01-008)",
        "Cain, Red Knight x4 (P07-012)",
        "Cain: B01-008N x3, B01-008ST x1",
        "Cain: Red Knight x2; Red Knight x2",
        "3 Cain, Red Knight, 1 Cain, Red Knight",
        "1. 4x Cain, Red Knight",
    ],
)
def test_ways_to_write_four_cains(line):
    deck = deck_of(line)
    assert (held(deck), deck.deck.unread) == ({CAIN: 4}, ())
    assert not any(item.reference.remarks for line in deck.lines for item in line.reading.items)


@pytest.mark.parametrize(
    "line",
    [
        "Characters:",
        "Units (4)",
        "Cost 1 (29)",
        "Red: 4",
        "== Cost 2 ==",
        "-----",
        "Total: 4",
        "計4枚(★は主人公)",
        "Spicy (3)",
    ],
)
def test_headings_and_totals_hold_no_card(line):
    deck = deck_of(f"1 {ABEL}\n{line}\n3 {CAIN}")
    assert (held(deck), deck.deck.unread) == ({ABEL: 1, CAIN: 3}, ())


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("Cain, Red Knigth", "unknown-card"),
        ("2 Nobody", "unknown-card"),
        ("2 Nobody:", "unknown-card"),
        ("Nobody (4)", "unknown-card"),
        ("Nobody: 4", "unknown-card"),
        ("Marth, Hero King", "unknown-card"),
        ("B06-072", "unknown-card"),
        ("and a few more.", "unreadable-line"),
        ("#REF!\tCain, Red Knight", "unreadable-line"),
        ("1 Cain, Red Knight (B01-010)", "name-mismatch"),
        ("1 Somebody, Else (B01-010)", "name-mismatch"),
    ],
)
def test_a_line_in_doubt_never_vanishes_into_a_legal(line, rule):
    text = sample_text("starter-s01")
    report = checked(f"{text}{line}\n")
    assert (report.verdict, report.hash) == ("unverified", None)
    assert [(f.rule, f.lines) for f in report.findings] == [(rule, (text.count("\n") + 1,))]


@pytest.mark.parametrize(
    ("text", "title", "rules"),
    [
        ("My rush\n4 Soldier", "My rush", []),
        ("Deck: Regionals 2026\n4 Soldier", "Regionals 2026", []),
        ("My rush\n\nSoldier\nArcher", "My rush", []),
        ("Zork\nSoldier\nArcher", "", ["unknown-card"]),
        ("Soldeir\n\nArcher", "", ["unknown-card"]),
        ("Soldier\nMy rush\nArcher", "", ["unknown-card"]),
        ("Anna, Secret Seller\n4 B01-008", "", ["unknown-card"]),
        ("Deck: Red Rush\n4 B01-008", "Red Rush", []),
        ("4 Soldier\nMy rush", "", []),
    ],
)
def test_what_is_a_title(text, title, rules):
    report = checked(text)
    assert (report.document.name, [rule for rule, _, _ in fired(report, "unknown")]) == (title, rules)


@pytest.mark.parametrize(
    ("text", "copies"),
    [
        ("MC: B01-003\n2 B01-003", 3),
        ("Lord: Marth, Altean Prince", 1),
        ("Main Character:\nMarth, Altean Prince", 1),
        ("Marth, Altean Prince x2 ★", 2),
        ("2 Marth, Altean Prince (MC)", 2),
    ],
)
def test_a_label_adds_a_leader_and_a_star_marks_one(text, copies):
    deck = deck_of(text)
    assert (marked_leader(deck.deck).name, held(deck)) == (MARTH, {MARTH: copies})


@pytest.mark.parametrize(
    ("line", "cards", "warnings"),
    [
        ("Melee 2", {"Melee 2": 1}, ["two-readings"]),
        ("2 Melee", {"Melee": 2}, []),
        ("Melee (2)", {"Melee": 2}, []),
        ("Melee\t2", {"Melee": 2}, []),
        ("Melee (2)\n2 Melee", {"Melee": 4}, ["two-readings"]),
        ("Number 3", {"Number 3": 1}, []),
        ("Melee 2 x3", {"Melee 2": 3}, []),
        ("2 mêlée 3 (amélioration)", {"Melee 3 (upgrade)": 2}, []),
    ],
)
def test_digits_in_a_name(line, cards, warnings):
    report = checked(line)
    assert (held(report.document), [rule for rule, _, _ in fired(report, "warning")]) == (cards, warnings)


def test_numbered_lines_are_not_counts_but_counts_with_a_stop_are():
    assert held(deck_of("1. Blaze\n2. Spark\n3. Ember")) == {"Blaze": 1, "Spark": 1, "Ember": 1}
    assert held(deck_of("4. Soldier\n4. Archer")) == {"Soldier": 4, "Archer": 4}


def test_a_printing_that_does_not_exist_is_its_card_with_a_warning():
    report = checked("2 B01-008SR")
    assert (held(report.document), fired(report, "warning")) == ({CAIN: 2}, [("printing", None, None)])


@pytest.mark.parametrize("line", ["3 Abel B01-008", "3 Abel, Green Knight (B01-008)"])
def test_a_name_and_a_code_of_different_cards_leave_the_list_open(line):
    whole = sample_text("starter-s01")
    [old] = [each for each in whole.splitlines() if each.startswith("3 Abel")]
    report = checked(whole.replace(old, line))
    assert report.verdict == "unverified"
    assert [rule for rule, _, _ in fired(report, "unknown")] in (["name-mismatch"], ["unknown-card"])


def test_under_the_label_of_another_unit_a_code_counts_but_is_in_doubt():
    report = checked("Abel: B01-008 x2")
    assert (held(report.document), fired(report, "unknown")) == ({CAIN: 2}, [("name-mismatch", None, None)])


@pytest.mark.parametrize(("total", "doubts"), [(21, []), (20, []), (23, [("stated-total", 21, 23)])])
def test_a_total_that_fits_no_reading_leaves_the_list_open(total, doubts):
    report = checked(f"{ARMY}Total: {total} cards")
    assert (report.verdict, fired(report, "unknown")) == ("unverified" if doubts else "legal", doubts)


@pytest.mark.parametrize("count", ["-3 {}", "−3 {}", "{} -3", "2.5 {}", "1.000 {}"])
def test_bad_counts(count):
    with pytest.raises(DeckcheckError, match=r"deck\.txt, line 2: .*count"):
        deck_of("King\n" + count.format("Archer"))


def test_cards_run_together_do_not_make_a_deck_short():
    assert checked(ARMY.replace("4 Priest\n4 Wizard", "4 Priests and 4 Wizards")).verdict == "legal"


def test_the_game_comes_from_the_flag_then_the_file_then_the_cards():
    assert deck_of("Game: God of War\nKing").game.id == "god-of-war"
    assert deck_of("King").game.id == "art-of-war"
    report = checked("Game: God of War\nKing", "art-of-war")
    assert (report.document.game.id, fired(report, "warning")) == ("art-of-war", [("game", None, None)])
    assert "could be of art-of-war or god-of-war" in refusal("check", write("a.txt", "King\nKratos"))
    assert 'line 1: unknown game "chiper". Did you mean "cipher"?' in refusal("check", write("a.txt", "Game: chiper"))


def test_verbose_shows_how_each_line_was_read():
    path = write("a.txt", "Rush\n\n# (note)\nUnits:\n4 soldats, 2 Archre\nand a few more.\nKing: Roi\n")
    assert [tuple(line.values()) for line in run_json("check", path, "-v", exit_code=3)["decks"][0]["lines"]] == [
        (1, "title", "no-count"),
        (3, "comment", "as-written"),
        (4, "heading", "as-written"),
        (5, '4 x Soldier; 2 x unknown card "Archre"', "as-written"),
        (6, "unreadable", "as-written"),
        (7, "1 x King [King]", "as-written"),
    ]
    assert "7  1 x King [King]" in run("check", path, "-v").stdout


def test_a_name_with_figures_that_are_not_its_own_is_still_of_its_game():
    report = checked("Draug, Guardian Knight 2/2")
    assert (report.document.game.id, fired(report, "unknown")) == ("cipher", [("unreadable-line", None, None)])


def test_a_hash_before_a_number_below_a_full_deck_is_no_comment():
    report = checked(sample_text("box-vulca") + "#31 Flamebreath the Dazzling\n")
    assert report.verdict != "legal"
    assert "Flamebreath" in json.dumps(report.to_json())


def test_comments_are_no_cards_to_the_limit():
    assert checked("# a note\n" * 20_001 + ARMY).verdict == "legal"


def test_remarks_make_one_finding_which_says_how_to_settle_them():
    text = ARMY.replace("4 Archer", "4 Archer (zorkle)").replace("4 Wizard", "4 Wizard - blargh")
    report = checked(text)
    [finding] = report.findings
    assert (report.verdict, finding.rule, finding.lines) == ("unverified", "remarks", (4, 6))
    assert '"zorkle" and "blargh"' in finding.message
    assert "`Total: 21`" in finding.remedy and "the deck is LEGAL" in finding.remedy
    assert (
        checked(text + "Total: 21\n").verdict == checked(text.replace("(", "# ").replace("-", "#")).verdict == "legal"
    )


@pytest.mark.parametrize("command", ["show", "stats", "odds", "hand"])
def test_a_command_without_a_verdict_says_that_it_takes_a_remark_as_a_comment(command):
    done = run(command, write("a.txt", ARMY.replace("4 Archer", "4 Archer (zorkle)")))
    assert done.exit_code == 0
    assert 'Taken as comments, though not understood: "zorkle".' in " ".join((done.stdout + done.stderr).split())


def test_a_line_of_thousands_of_numbers_is_unread():
    assert fired(checked(ARMY + "1 " * 4900 + "Wizard"), "unknown") == [("unreadable-line", None, None)]


def test_illegal_must_survive_a_remark():
    report = checked(ARMY + "2 Archer (zorkle)\n")
    [finding] = report.findings
    assert (report.verdict, finding.rule, finding.lines) == ("unverified", "remarks", (7,))
    assert "the deck is ILLEGAL: 22 units" in finding.remedy
    assert fired(checked("King\n23 Soldier\n2 Archer (zorkle)\n")) == [("deck-size", 25, 20)]


@pytest.mark.parametrize("line", ["Deck: swap one Archer for a Wizrad", "maybe 2 Archre or Priest", "Zork 3 (blargh)"])
def test_advice_never_asks_for_an_unknown_card_to_be_written(line):
    remedies = [finding.remedy for finding in checked(f"{ARMY}\n{line}\n").findings]
    assert remedies
    assert not any("unknown card" in remedy for remedy in remedies)


@pytest.mark.usefixtures("full")
@pytest.mark.parametrize(
    "sentence", ["My MC is {}", "Mon seigneur est {}", "Mein Hauptcharakter ist {}", "{} is my lord"]
)
def test_a_sentence_that_names_the_leader_adds_no_card(sentence):
    short = sample_text("starter-s01", ("Main Character: Marth, Altean Prince\n", ""))
    assert fired(checked(short + sentence.format("Marth, Altean Prince"))) == [("deck-size", 49, 50)]


@pytest.mark.parametrize(
    ("old", "new"),
    [("3 Abel, Green Knight", "3枚:Abel, Green Knight 10"), ("3 Abel, Green Knight", "Abel, Green Knight = 3 (010)")],
)
def test_illegal_must_survive_the_other_number_on_a_line(old, new):
    assert checked(sample_text("starter-s01", (old, new))).verdict != "illegal"
