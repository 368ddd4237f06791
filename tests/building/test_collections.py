"""Collections, and what decks lack."""

import re

import pytest
from driving import drive, shown
from support import ARMY, refusal, run, run_json, sample_text, write

from deckcheck.building.collection import load_collection


def lacking(*arguments, exit_code=1):
    return {
        shortage["name"]: shortage["count"]
        for shortage in run_json("missing", *arguments, exit_code=exit_code)["missing"]
    }


@pytest.mark.parametrize("name", ["owned.txt", "owned.toml"])
def test_a_collection_has_no_rules_and_no_verdict(name):
    run("new", name, "--game", "art-of-war", "--collection")
    assert run_json("add", name, "3 King; 90000 Archer")["collection"]["total"] == 90_003
    assert run("remove", name, "2 Kings").stdout.endswith("90001 cards in the collection.\n")
    assert "the collection is over the limit of 100,000 cards" in refusal("add", name, "10000 Archer")
    assert "this is a collection, not a deck" in refusal("check", name)


def test_any_list_can_be_edited_as_a_collection():
    path = write("a.txt", ARMY)
    assert "--collection" in refusal("add", path, "20 Archer", exit_code=1)
    assert run("add", path, "20000 Archer", "--collection").exit_code == 0
    assert load_collection("a.txt").copies["archer"] == 20_004


def test_one_at_a_time_or_together():
    owned = write("owned.csv", "Qty,Card\n1,King\n6,Archer\n9,Soldier\n4,Guardian\n4,Priest\n4,Wizard\n")
    other = write("b.txt", "King\n10 Archer\n10 Soldier\nSideboard:\n9 Wizard")
    assert lacking("first-army", "--owned", owned, exit_code=0) == {}
    assert lacking("first-army", other, "--owned", owned) == {"Archer": 4, "Soldier": 1}
    assert lacking("first-army", other, "--owned", owned, "--together") == {"Archer": 8, "Soldier": 5, "King": 1}


def test_any_printing_counts_and_what_to_get_has_codes_and_rarities():
    owned = write("owned.txt", "1 P07-012PR\n1 B01-008ST")
    [cain] = run_json("missing", write("a.txt", "3 B01-008N"), "--owned", owned, exit_code=1)["missing"]
    assert (cain["count"], cain["id"], cain["codes"][0], cain["rarities"]) == (
        1,
        "B01-008",
        "B01-008N",
        ["N", "PR", "ST"],
    )


def test_doubts_are_reported_and_stop_nothing():
    owned = write("owned.txt", f"{ARMY}2 Dargon\nsome more Priests\nWanted, not in deck:\n3 Archer")
    done = run("missing", "first-army", "--owned", owned)
    assert (done.exit_code, re.findall(r"line (\d+)", done.stderr)) == (0, ["7", "8", "10"])
    assert lacking(write("a.txt", "King\n2 Dargon"), "--owned", owned, exit_code=3) == {}
    assert "not a collection of Blue Moon cards" in refusal("missing", "box-vulca", "--owned", "first-army")


def test_cards_after_a_gap_are_owned_too():
    owned = write("owned.txt", sample_text("starter-s01") + "\n\n4 B01-053\n")
    assert lacking(write("a.txt", "4 B01-053"), "--owned", owned, exit_code=0) == {}


def test_owned_narrows_search_the_tuner_and_the_builder():
    owned = write("owned.txt", "6 Soldier\n4 Archer")
    found = run_json("search", "type=unit", "--owned", owned)["matches"]
    assert [(each["name"], each["owned"]) for each in found] == [("Soldier", 6), ("Archer", 4)]
    plans = run_json("tune", "first-army", "--goal", "[Soldier]>=2", "--owned", owned)["plans"]
    assert [plan["add"][0]["count"] for plan in plans] == [1, 2]
    assert "the pool is empty" in refusal("tune", "first-army", "--goal", "Archer", "--owned", "first-army")

    async def script(app, keys):
        assert ([card.name for card in app.session.results.cards], "you own 6" in shown(app, "card")) == (
            ["Soldier", "Archer"],
            True,
        )
        await keys(["ctrl+g"])
        assert len(app.session.results.cards) == 6

    drive(write("a.txt", ARMY), script, owned=load_collection("owned.txt"))
