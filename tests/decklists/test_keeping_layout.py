"""Edits, conversions and corrections of lists that have labels, headings, a frame and cards outside the deck."""

import pytest
from support import ARMY, checked, deck_of, fired, held, run, run_json, write

import deckcheck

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
        ("4 Wizard (not sure)", "1\n", {"Wizard": 4}),
        ("4 Wizard (not sure)", "2\n", {}),
        ("\nTried:\n4 Wizard", "1\n", {"Wizard": 4}),
        ("\nTried:\n4 Wizard", "2\n", {}),
    ],
)
def test_fix_settles_every_kind_of_doubt(line, answers, cards):
    text = ARMY.replace("4 Wizard", line)
    assert checked(text).verdict == "unverified"
    report = checked(after(text, "check", "--fix", stdin=answers))
    assert fired(report, "unknown") == fired(report, "warning") == []
    assert held(report.document) == {"King": 1, "Soldier": 4, "Guardian": 4, "Archer": 4, "Priest": 4, **cards}


def test_two_readings_that_disagree_show_how_to_write_each():
    [finding] = [own for own in checked(ARMY + "2 Archer (not sure)").findings if own.rule == "two-readings"]
    assert (finding.severity, finding.lines) == ("unknown", (7,))
    assert "(ILLEGAL)" in finding.remedy and "(LEGAL)" in finding.remedy


def test_a_subtotal_that_does_not_add_up_points_at_its_section():
    [finding] = [
        own
        for own in checked(HEADED.replace("(11)", "(12)").replace("Back", "Units")).findings
        if own.rule == "stated-total"
    ]
    assert (finding.lines, finding.actual, finding.allowed) == ((6,), 11, 12)


@pytest.mark.usefixtures("terminal", "full")
def test_fix_writes_japanese_into_a_japanese_list():
    text = "赤の騎士 カイン×4\n緑の騎土 アベル×4\n"
    assert after(text, "check", "--fix", stdin="1\n") == text.replace("騎土 アベル", "騎士 アベル (B01-010)")
