"""Reviewing a deck: its lines, its real curve, versions side by side, and its attackers."""

from fractions import Fraction

import pytest
from support import refusal, run, run_json, sample_text, write


def chart(found, name):
    return next(chart["counts"] for chart in found["charts"] if chart["name"] == name)


def test_a_line_has_the_chance_of_both_cards_under_the_goals_mulligan():
    lines = {line["unit"]: line for line in run_json("stats", "starter-s01")["lines"]}
    both = "[unit=Ogma cost=1] and [unit=Ogma promote<=2] by turn 2"
    expected = run_json("odds", "starter-s01", both, "--keep", "[unit=@leader promote<=3]")["probability"]
    assert (lines["Ogma"]["turn"], lines["Ogma"]["probability"]) == (2, expected)
    assert lines["Marth"]["probability"] == run_json("odds", "starter-s01")["goal"]["probability"]


def test_class_changes_without_a_base_card_are_warned_of_and_cost_in_full():
    whole = run_json("stats", "starter-s01")
    kept = [line for line in sample_text("starter-s01").splitlines() if "Ogma, Loyal" not in line]
    found = run_json("stats", write("a.txt", "\n".join(kept)))
    [ogma] = [line for line in found["lines"] if line["unit"] == "Ogma"]
    assert (ogma["bases"], ogma["probability"]) == (0, None)
    assert sorted(set(found["warnings"]) - set(whole["warnings"])) == [
        f"Ogma has {ogma['promotions']} class changes and no base card."
    ]
    assert chart(found, "Cost as paid")["2"] == chart(whole, "Cost as paid")["2"] - ogma["promotions"]


def test_a_chart_that_repeats_another_is_left_to_verbose():
    path = write("a.txt", "MC: Marth, Altean Prince\n4 Cain, Red Knight")
    assert ["can be bonded" in run("stats", path, *flags).stdout for flags in ([], ["-v"])] == [False, True]


def test_versions_side_by_side_show_only_what_differs():
    text = " ".join(run("stats", "box-vulca", "ten-moons").stdout.split())
    assert ("Moons on other peoples' cards 5 10" in text, "Volca 1 0" in text, "Types" in text) == (True, True, False)
    decks = run_json("stats", "box-vulca", "ten-moons")["decks"]
    assert decks[1] == {"path": "ten-moons", **run_json("stats", "ten-moons")}


def test_the_moons_are_those_that_count_and_are_always_given():
    moons = chart(run_json("stats", "box-vulca"), "Moons")
    assert sum(int(value) * count for value, count in moons.items()) == 5
    run("new", "a.txt", "--from", "box-vulca")
    run("remove", "a.txt", "Volca")
    assert "5 of 10 moons" in run("check", "a.txt").stdout
    assert "5 of 10 moons" in run("show", "a.txt").stdout


def test_each_attacker_against_totals_agrees_with_a_single_battle():
    table = {row["id"]: row["beats"] for row in run_json("battle", "starter-s01", "--totals", "80,90")["table"]}
    single = run_json("battle", "starter-s01", "S01-001", "--against", "starter-s01", "S01-001")["attacker"]
    for total in (80, 90):
        reached = sum(Fraction(each["fraction"]) for each in single["totals"] if each["total"] >= total)
        assert Fraction(table["S01-001"][str(total)]) == reached


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["stats", "starter-s01", "box-vulca"], "cannot compare a Fire Emblem Cipher deck with a Blue Moon deck"),
        (["battle", "starter-s01", "--totals", "60,lots"], "give each total as a whole number"),
        (["battle", "starter-s01", "--against", "starter-s01", "S01-001"], "needs the attacker"),
        (["battle", "starter-s01", "--against-bonus", "10"], "are for --against"),
        (["battle", "box-vulca"], "has no battles"),
        (["search", "text:de*y", "--game", "art-of-war"], "only at the very end"),
        (["search", "c:red", "--game", "cipher"], 'Did you mean "color"?'),
    ],
)
def test_bad_input(arguments, cause):
    assert cause in refusal(*arguments)


def test_shorthand_is_a_condition():
    by_shorthand, by_fields = (run_json("odds", "starter-s01", text) for text in ("4c Marth", "cost=4 Marth"))
    assert by_shorthand["fraction"] == by_fields["fraction"] != "0/1"


def test_cards_are_found_by_their_text_and_by_a_mistyped_unit(home):
    write(home / "catalogs/cipher/cards.toml", '[[cards]]\nname = "Zed, Smith"\ntext = "Quuxblade: Destroys one."')
    for arguments in (
        ["card", "quuxblade"],
        ["card", "zed quuxblade"],
        ["search", "text:destroy*", "--game", "cipher"],
    ):
        assert [match["name"] for match in run_json(*arguments)["matches"]] == ["Zed, Smith"]
    assert {match["unit"] for match in run_json("card", "navare boar")["matches"]} == {"Navarre"}
    assert run_json("card", "4-3 marth")["matches"][0]["name"] == "Marth, Star and Savior"


def test_only_cards_that_can_lead_are_offered_to_lead():
    offered = run_json("new", "a.txt", "--game", "cipher", "--leader", "Marth", exit_code=2)["candidates"]
    assert ("Marth, Altean Prince" in offered, "Marth, Star and Savior" in offered) == (True, False)


def test_replace_changes_a_full_deck_in_one_step_or_not_at_all():
    run("new", "a.txt", "--from", "ten-moons")
    before = run_json("show", "a.txt")["hash"]
    assert "moon-limit" in refusal("add", "a.txt", "Genathones the Blind", "--replace", "Cast Cataclysm", exit_code=1)
    assert "holds no" in refusal("add", "a.txt", "Volca", "--replace", "Scorch the Inflammable", exit_code=1)
    assert run_json("show", "a.txt")["hash"] == before
    found = run_json("add", "a.txt", "Volca", "--replace", "Cast Cataclysm")
    assert [(each["card"], each["change"]) for each in found["changes"]] == [("Volca", 1), ("Cast Cataclysm", -1)]
    assert found["deck"]["verdict"] == "legal"


def test_replace_takes_out_as_many_as_come_in():
    run("new", "a.txt", "--from", "first-army")
    changes = run_json("add", "a.txt", "2 Archers", "--replace", "Wizard")["changes"]
    assert [(each["card"], each["copies"]) for each in changes] == [("Archer", 6), ("Wizard", 2)]
