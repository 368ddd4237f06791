"""Edits, conversions and corrections of lists that have labels, headings, a frame and cards outside the deck."""

from unittest import mock

import pytest
from support import ARMY, checked, deck_of, fired, held, run, run_json, sample_text, write

import deckcheck
from deckcheck.decklists.filetypes import text as text_type

HEADED = "Hi all,\n\nKing\nFront (8)\n8 Soldier\nBack (11)\n9 Priest\n2 Archer\n\n## Sideboard\n3 Archer\n"


def after(text, command, *arguments, name="a.txt", stdin=None):
    path = write(name, text)
    done = run(command, path, *arguments, stdin=stdin)
    assert done.exit_code in (0, 1, 3), done.output
    return path.read_text(encoding="utf-8")


def test_an_edit_keeps_a_label():
    text = "King\nFront: 8 Soldier\nBack row: 9 Priest, 2 Archer\n"
    assert after(text, "add", "Archer") == text.replace("2 Archer", "3 Archer")
    assert after(text, "remove", "Priest") == text.replace("9 Priest", "8 Priest")


def test_an_edit_keeps_headings_and_cards_outside_the_deck_and_mends_the_subtotal():
    assert after(HEADED, "add", "Archer") == HEADED.replace("2 Archer", "3 Archer").replace("(11)", "(12)")


def test_a_new_card_goes_into_the_deck_and_not_below_the_sideboard():
    deck = deck_of(after(HEADED, "add", "Wizard")).deck
    assert held(deck) == {"King": 1, "Soldier": 8, "Priest": 9, "Archer": 2, "Wizard": 1}
    assert [(entry.card.name, entry.copies) for entry in deck.aside] == [("Archer", 3)]


def test_a_card_outside_the_deck_is_not_removed_for_one_inside():
    path = write("a.txt", "King\n20 Soldier\nSB: 2 Archer\n")
    done = run("remove", path, "Archer")
    assert (done.exit_code, path.read_text()) == (1, "King\n20 Soldier\nSB: 2 Archer\n")


@pytest.mark.parametrize("name", ["b.toml", "b.txt", "b.csv"])
def test_convert_keeps_cards_outside_the_deck_and_names_what_it_drops(name):
    warnings = " ".join(run_json("convert", write("a.txt", HEADED), name)["warnings"])
    assert "lines 4 and 6" in warnings and "line 1" in warnings
    deck = deckcheck.load_deck(name).deck
    assert (deck.total, [(entry.card.name, entry.copies) for entry in deck.aside]) == (20, [("Archer", 3)])


def test_convert_names_cards_outside_the_deck_that_a_type_cannot_hold():
    warnings = run_json("convert", write("a.txt", "4 B01-008\nSideboard\n2 B01-010"), "b.fe0d")["warnings"]
    assert any("2 cards" in warning and "aside" in warning for warning in warnings), warnings


@pytest.mark.usefixtures("terminal")
@pytest.mark.parametrize(
    ("line", "answers", "cards"),
    [
        ("4 Wizrad", "1\n", {"Wizard": 4}),
        ("4 Zzzzzz", "s\nwiz\n1\n", {"Wizard": 4}),
        ("a few more", "t\n4 Wizard\n", {"Wizard": 4}),
        ("a few more", "s\nwizard\n1\n4\n", {"Wizard": 4}),
        ("a few more", "c\n", {}),
        ("4 Wizard (not sure)", "y\n", {"Wizard": 4}),
        ("4 Wizard (not sure)", "l\n1\n", {"Wizard": 4}),
        ("4 Wizard (not sure)", "l\n2\n", {}),
        ("\nTried:\n4 Wizard", "y\n", {"Wizard": 4}),
        ("\nTried:\n4 Wizard", "l\n1\n", {"Wizard": 4}),
        ("\nTried:\n4 Wizard", "l\n2\n", {}),
        ("4 Wizard\nTotal: 25", "y\n", {"Wizard": 4}),
        ("4 Wizard (zork)\nTotal: 25", "y\n", {"Wizard": 4}),
    ],
)
def test_fix_settles_every_kind_of_doubt(line, answers, cards):
    text = ARMY.replace("4 Wizard", line)
    assert checked(text).verdict == "unverified"
    report = checked(after(text, "check", "--fix", stdin=answers))
    assert fired(report, "unknown") == fired(report, "warning") == []
    assert held(report.document) == {"King": 1, "Soldier": 4, "Guardian": 4, "Archer": 4, "Priest": 4, **cards}


@pytest.mark.usefixtures("terminal")
@pytest.mark.parametrize("answers", ["y\n", "l\n1\n", "l\n2\n"])
def test_fix_keeps_the_words_of_a_remark(answers):
    assert "left at home" in after(ARMY.replace("4 Wizard", "4 Wizard (left at home)"), "check", "--fix", stdin=answers)


def test_each_argument_of_add_is_a_card_unless_together_they_are_one():
    assert after("King\n1 Archer\n", "add", "Wizard", "Archer") == "King\n2 Archer\n1 Wizard\n"
    assert after("King\n1 Archer\n", "add", "2", "Wizard") == "King\n1 Archer\n2 Wizard\n"
    assert held(deck_of(after("1 B01-008\n", "add", "Cain,", "Red", "Knight"))) == {"Cain, Red Knight": 2}


def test_a_footer_that_leaves_out_the_leader_grows_by_the_card_added():
    text = after(sample_text("box-vulca") + "30 cards\n", "add", "Blaze", "--force")
    assert text.endswith("\n31 cards\n")


def test_two_readings_that_disagree_show_how_to_write_each():
    [finding] = [finding for finding in checked(ARMY + "\n2 Archer").findings if finding.rule == "two-readings"]
    assert (finding.severity, finding.lines) == ("unknown", (7,))
    assert "(ILLEGAL)" in finding.remedy and "(LEGAL)" in finding.remedy


def test_a_subtotal_that_does_not_add_up_points_at_its_section():
    [finding] = [
        finding
        for finding in checked(HEADED.replace("(11)", "(12)").replace("Back", "Units")).findings
        if finding.rule == "stated-total"
    ]
    assert (finding.lines, finding.actual, finding.allowed) == ((6,), 11, 12)


@pytest.mark.usefixtures("terminal", "full")
def test_fix_writes_japanese_into_a_japanese_list():
    text = "赤の騎士 カイン×4\n緑の騎土 アベル×4\n"
    assert after(text, "check", "--fix", stdin="1\n") == text.replace("騎土 アベル", "騎士 アベル (B01-010)")


@pytest.mark.parametrize("heading", ["Out:", "Retirées :", "Raus:", "抜いたカード"])
def test_an_edit_leaves_a_section_in_doubt_alone(heading):
    spares = f"\n{heading}\n1 Archer\n1 Wizard\n"
    army = "King\n10 Soldier\n10 Priest\n"
    assert after(army + spares, "add", "Wizard", "--force") == f"{army}1 Wizard\n{spares}"
    short = after(army + spares, "remove", "Priest")
    assert after(short, "add", "Guardian", "--force") == f"King\n10 Soldier\n9 Priest\n1 Guardian\n{spares}"


def test_a_card_that_is_only_outside_the_deck_is_added_inside():
    text = "King\nFront row: 8 Soldier\nBack row: 9 Priest, 2 Archer\n\nMaybeboard:\n1 Wizard\n"
    deck = deck_of(after(text, "add", "Wizard")).deck
    assert held(deck) == {"King": 1, "Soldier": 8, "Priest": 9, "Archer": 2, "Wizard": 1}
    assert [(entry.card.name, entry.copies) for entry in deck.aside] == [("Wizard", 1)]


@pytest.mark.parametrize("line", ["1 [B01#28] Merric, Gale Sage", "1 Merric, Gale Sage (finisher) # from a friend"])
def test_a_new_line_copies_nothing_that_is_its_neighbours_own(line):
    added = after(f"{line}\n", "add", "Cain, Red Knight").splitlines()[1]
    assert added in ("1 Cain, Red Knight", "1 Cain, Red Knight (B01-008)")


@pytest.mark.parametrize("total", ["Summe {}", "Total: {}", "{} cartes", "計{}枚"])
def test_a_total_without_the_leader_stays_one(total):
    text = f"Leader: Inferno\n1 Blaze\n1 Cinder\n{total.format(2)}\n"
    assert after(text, "add", "Ember").splitlines()[-1] == total.format(3)


def test_an_emptied_section_loses_its_heading():
    text = "King\n\nFront (8)\n8 Soldier\n\nBack (2)\n2 Archer\n"
    assert after(text, "remove", "2 Archer").strip() == "King\n\nFront (8)\n8 Soldier"


def test_many_cards_are_added_in_one_reading_of_the_file():
    def readings_for(cards):
        with mock.patch.object(text_type, "read_text", wraps=text_type.read_text) as read_text:
            after("Game: art-of-war\nKing\n", "add", cards)
        return read_text.call_count

    assert 0 < readings_for("Soldier; Archer") == readings_for("Soldier; Archer; Priest; Wizard; Guardian")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ARMY.replace("Wizard", "Wizard (zork)"), 'line 6: "zork" is not understood'),
        (ARMY + "Total: 25", "line 7: the total"),
    ],
)
def test_convert_does_not_make_an_open_list_legal(text, cause):
    done = run("convert", write("a.txt", text), "b.toml")
    assert done.exit_code == 2 and cause in done.stderr
