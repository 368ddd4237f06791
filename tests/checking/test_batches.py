"""Checking folders, registered hashes and lineups."""

import pytest
from support import ARMY, ROOT, refusal, run, run_json, sample_text, write

HOSTILE = "=1+1 <script>alert(1)</script> & [red]"
S01_HASH = "0d5f8a7c261742107f20"


@pytest.fixture
def entries():
    write("entries/a.txt", sample_text("starter-s01", ("Starter deck S01", HOSTILE)))
    run("convert", "starter-s01", "entries/b.dek")
    write("entries/late/c.txt", sample_text("starter-s02", ("Game: cipher", "5 B01-008")))
    write("entries/d.toml", "[cards")
    write("entries/photo.jpg", b"\xff\xd8")
    write("entries/README", "Send your lists by Friday.")
    write("entries/club.toml", 'game = "cipher"\nextends = "standard"')
    return "entries"


def test_a_folder(entries):
    result = run_json("check", entries, exit_code=2)
    assert [(deck["path"][8:], deck["verdict"]) for deck in result["decks"]] == [
        ("a.txt", "legal"),
        ("b.dek", "legal"),
        ("d.toml", "unreadable"),
        ("late/c.txt", "illegal"),
    ]
    assert [item["path"][8:] for item in result["skipped"]] == ["club.toml", "photo.jpg", "README"]
    assert result["identical"] == [["entries/a.txt", "entries/b.dek"]]
    lines = run("check", entries).stdout.splitlines()
    assert lines[0].split() == ["file", "deck", "leader", "verdict", "hash", "first", "problem"]
    assert lines[6] == "4 decks: 2 legal, 1 illegal, 1 unreadable; 3 files skipped"
    assert "           Remove 1." in lines


def test_a_folder_without_decks_is_no_success():
    write("entries/photo.jpg", "")
    assert "no deck file found" in refusal("check", "entries")


@pytest.mark.parametrize(
    ("flags", "exit_code", "finding"),
    [
        (["--hash", S01_HASH.upper()], 0, ("hash", "note")),
        (["--hash", "0" * 20], 1, ("hash", "error")),
        (["--hash", S01_HASH[:8]], 1, ("hash", "error")),
        (["--hash", ""], 1, ("hash", "error")),
        (["--hash", S01_HASH, "--leader", "B01-008"], 1, ("leader", "error")),
    ],
)
def test_a_registered_hash(flags, exit_code, finding):
    first = run_json("check", "starter-s01", *flags, exit_code=exit_code)["decks"][0]["findings"][0]
    assert (first["rule"], first["severity"]) == finding


def test_a_hash_cannot_be_confirmed_while_a_card_is_unknown():
    assert run("check", write("a.txt", sample_text("starter-s01") + "1 Nobody"), "--hash", S01_HASH).exit_code == 3


@pytest.mark.parametrize(
    ("decks", "exit_code", "findings"),
    [
        (["box-vulca", "box-hoax"], 0, []),
        (["box-vulca", "box-hoax", "ten-moons"], 1, [("error", 2, 1)]),
        (["box-vulca", "box-hoax", "--format", ROOT / "docs/formats/blue-moon-big-decks.toml"], 1, [("error", 2, 3)]),
        (["starter-s01", "starter-s02", "starter-s07"], 0, []),
        (["starter-s01", "starter-s01"], 1, [("error", 2, 1)]),
        (["starter-s01", "unmarked.txt"], 3, [("unknown", None, None)]),
        (["starter-s02", "unmarked.txt"], 0, []),
    ],
)
def test_lineups(decks, exit_code, findings):
    write("unmarked.txt", sample_text("starter-s01", ("Main Character:", "1")))
    lineup = run_json("check", "--lineup", *decks, exit_code=exit_code)["lineup"]
    assert [(f["severity"], f["actual"], f["allowed"]) for f in lineup["findings"] if f["rule"] == "lineup"] == findings


def test_a_lineup_needs_one_game_and_a_rule():
    assert "one game and one format" in refusal("check", "--lineup", "box-vulca", "starter-s01")
    assert "has no lineup rule" in refusal("check", "--lineup", write("a.txt", ARMY), "first-army")
