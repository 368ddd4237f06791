"""What release 0.2 stored still opens. It wrote these files, but for the game and three lists, and gave every figure.

The cards are invented. The files must never be written again by a later release.
"""

import csv
import os
import shutil
from pathlib import Path

import pytest
from support import ROOT, run, run_json, write

import deckcheck

STORED = ROOT / "tests/fixtures/release-0.2"
DECKS = [
    ("army.code.txt", "legal", 21, "3f2bec8790dc1cb06b97", "King"),
    ("cipher.code.txt", "illegal", 8, "24289e859ba183a9d1c1", "Owlin, Night Watcher"),
    ("kratos.code.txt", "legal", 18, "e70f5255f61bde18d397", "Kratos"),
    ("marsh.code.txt", "legal", 9, "db7925046ed66b2a2ed0", "Tree Frog"),
    ("goals.toml", "legal", 9, "db7925046ed66b2a2ed0", "Tree Frog"),
    ("goals.txt", "legal", 9, "db7925046ed66b2a2ed0", "Tree Frog"),
    # These three are read by the installed lists of names.
    ("german.txt", "illegal", 2, "ebecc76a0ceafbaed568", "Old Owl"),
    ("japanese.txt", "illegal", 8, "24289e859ba183a9d1c1", "Owlin, Night Watcher"),
    ("older-titles.txt", "illegal", 5, "84982752b923bc8d7bea", "Owlin, Night Watcher"),
]


@pytest.fixture(autouse=True)
def stored(home):
    shutil.copytree(STORED / "home", home)
    shutil.copytree(STORED / "files", ".", dirs_exist_ok=True)


@pytest.mark.parametrize(("name", "verdict", "total", "hash_", "leader"), DECKS, ids=[deck[0] for deck in DECKS])
def test_a_deck_has_the_same_verdict_hash_and_leader(name, verdict, total, hash_, leader):
    report = deckcheck.check_deck(deckcheck.load_deck(name))
    assert (report.verdict, report.total, report.hash, report.leader.name) == (verdict, total, hash_, leader)


@pytest.mark.parametrize("name", [deck[0] for deck in DECKS if ".code" in deck[0]])
def test_a_deck_still_gets_the_same_share_code(name):
    assert run("convert", name, "-", "--to", "code").stdout == Path(name).read_text()


@pytest.mark.parametrize("name", ["goals.txt", "goals.toml"])
def test_stored_goals_have_the_same_odds(name):
    assert [(goal["goal"], goal["fraction"], goal["met"]) for goal in run_json("stats", name)["goals"]] == [
        ("[kind=bird] by turn 2 at 50%", "347/392", True),
        ("[kind=frog]>=2 by draw 1", "745/784", None),
    ]


@pytest.mark.parametrize("name", ["owned.txt", "owned.toml"])
def test_a_collection_is_counted_and_edited_without_rules(name):
    missing = run_json("missing", "japanese.txt", "--owned", name, exit_code=1)["missing"]
    assert [(card["id"], card["owned"], card["count"]) for card in missing] == [("B20-902", 2, 2), ("B20-903", 0, 3)]
    assert run_json("add", name, "B01-901")["collection"]["total"] == 15


def test_a_games_newer_keys_and_its_translations_still_apply():
    questions = run_json("odds", "goals.txt")["questions"]
    assert [(question["name"], question["best"]["fraction"]) for question in questions] == [
        ("A bird on time, by turn 3", "739/784"),
        ("No frog", "55/784"),
    ]
    assert run_json("battle", "goals.txt", "M-02", "--against", "goals.toml", "M-03")["fraction"] == "47/49"
    assert "Grey Héron" in run("show", "goals.txt", "--lang", "fr").stdout


def test_an_events_record_has_no_digests_but_an_edited_file_is_kept():
    later = Path("event/.deckcheck-event.json").stat().st_mtime + 60
    os.utime("event/desk.csv", (later, later))
    assert "kept as desk.csv.edited" in run("event", "entries", "-o", "event").stderr


def test_an_events_folder_is_replaced_and_tells_what_changed():
    run("remove", "entries/Player A.txt", "Wizard")
    run("add", "entries/Player A.txt", "Archer")
    Path("entries/Player B.txt").unlink()
    assert run("event", "entries", "-o", "event").exit_code == 0
    assert [path.name for path in Path("event/messages").iterdir()] == ["Player A.txt"]
    [row] = csv.DictReader(Path("event/desk.csv").read_text(encoding="utf-8-sig").splitlines())
    assert row["changes"] == "'-1 Wizard; +1 Archer"


def test_a_game_file_with_newer_fields_still_opens(home):
    game = 'name = "Owls"\ndefault_format = "any"\nformats.any.rules.size = { kind = "count", min = 1 }\n'
    upstream = 'importer = "blue-moon-ai", url = "u", sha256 = "0", cards = 1, credit = "c", newer_fields = ["box"]'
    write(home / "catalogs/owls/game.toml", f"{game}upstream = {{ {upstream} }}\n")
    assert run_json("rules", "owls")["game"] == "owls"
