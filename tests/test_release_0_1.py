"""What release 0.1 stored still opens. It wrote the decks and the installed catalogs, and gave every figure here.

The cards are invented. The files must never be written again by a later release.
"""

import shutil

import pytest
from support import ROOT, SAMPLE_HASHES, card, run, run_json, write

import deckcheck

STORED = ROOT / "tests/fixtures/release-0.1"
CURLY = "curly-quotes.toml"
DECKS = [
    ("art-of-war.txt", "legal", 21, "9cd17f2fe38c8ea3e249", []),
    ("blue-moon.txt", "illegal", 4, "33a4b80efb5e06243571", [("deck-size", 3, 30)]),
    ("cipher.csv", "legal", 8, "67834a8f4067ce469732", []),
    ("cipher.dek", "illegal", 8, "67834a8f4067ce469732", [("deck-size", 8, 50)]),
    ("cipher.fe0d", "illegal", 8, "67834a8f4067ce469732", [("deck-size", 8, 50)]),
    ("cipher.toml", "legal", 8, "67834a8f4067ce469732", []),
    ("cipher.tsv", "legal", 8, "67834a8f4067ce469732", []),
    ("cipher.txt", "legal", 8, "67834a8f4067ce469732", []),
    ("god-of-war.csv", "legal", 18, "e70f5255f61bde18d397", []),
    ("meadow.toml", "unverified", 3, "67cd90898b0ccf9c3aee", [("budget", None, None)]),
    ("meadow.txt", "illegal", 5, "dc6b3d0dc2082e811f20", [("copy-limit", 4, 3)]),
]


@pytest.fixture
def stored(home):
    shutil.copytree(STORED / "home", home)
    shutil.copytree(STORED / "decks", ".", dirs_exist_ok=True)


def outcome(name):
    report = deckcheck.check_deck(deckcheck.load_deck(name))
    findings = [
        (finding.rule, finding.actual, finding.allowed) for finding in report.findings if finding.severity != "note"
    ]
    return report.verdict, report.total, report.hash, findings


def test_every_stored_deck_is_listed():
    assert sorted(path.name for path in (STORED / "decks").iterdir()) == sorted([CURLY, *(deck[0] for deck in DECKS)])


@pytest.mark.usefixtures("stored")
@pytest.mark.parametrize(("name", "verdict", "total", "hash_", "findings"), DECKS, ids=[deck[0] for deck in DECKS])
def test_a_deck_has_the_same_verdict_and_hash(name, verdict, total, hash_, findings):
    assert outcome(name) == (verdict, total, hash_, findings)


@pytest.mark.usefixtures("stored")
@pytest.mark.parametrize("extension", ["txt", "toml"])
def test_a_deck_can_be_edited_and_comes_back_the_same(extension):
    name = f"cipher.{extension}"
    before = outcome(name)
    assert run("remove", name, "B20-903").exit_code == 0
    assert outcome(name) != before
    assert run("add", name, "B20-903").exit_code == 0
    assert outcome(name) == before


@pytest.mark.usefixtures("stored")
def test_cards_keep_their_ids_and_values():
    names = [("cipher", "P01-901"), ("blue-moon", "Sea Otter"), ("meadow", "Butineuse"), ("meadow", "Clover")]
    assert [card(*name).id for name in names] == ["B01-901", "BUKA 92", "M-02", "Trefoil"]
    assert [card("meadow", name).values("cost") for name in ("M12", "Clover")] == [(2,), None]
    assert (card("cipher", "B20-902").values("attack"), card("cipher", "B01-901").skills[0]) == (
        (70,),
        "An invented skill.",
    )


@pytest.mark.usefixtures("stored")
def test_the_rest_of_a_users_game_and_format_still_applies():
    assert run_json("stats", "meadow.txt")["charts"][0]["counts"] == {"2": 4}
    assert "A bee" in run("odds", "meadow.txt").stdout
    assert "Nobody has played it." in run("rules", "Prairie").stdout
    lineup = run_json("check", "--lineup", "cipher.txt", "cipher.toml", exit_code=1)["lineup"]
    assert [(finding["rule"], finding["actual"], finding["allowed"]) for finding in lineup["findings"]] == [
        ("lineup", 2, 1)
    ]


def test_the_sample_decks_keep_their_hashes():
    assert {name: deckcheck.load_deck(name).hash for name in SAMPLE_HASHES} == SAMPLE_HASHES


@pytest.mark.usefixtures("stored")
def test_curly_quotes_are_refused_and_the_changelogs_step_gives_the_same_deck():
    with pytest.raises(deckcheck.DeckcheckError, match=r"line 1: .*needs straight quotes"):
        outcome(CURLY)
    text = (STORED / "decks" / CURLY).read_text("utf-8")
    findings = [("no-wren", None, None), ("copy-limit", 4, 3), ("banned", 4, 0)]
    straight = write(CURLY, text.replace("“", '"').replace("”", '"'))
    assert outcome(straight) == ("illegal", 8, "be0038ac783a32360b63", findings)


@pytest.mark.usefixtures("stored")
def test_fields_that_a_list_was_installed_without_are_unknown_and_not_absent():
    lacks = {catalog["game"]: catalog["lacks"] for catalog in run_json("catalog", "list")["catalogs"]}
    assert (lacks["cipher"], lacks["blue-moon"]) == (["rarity"], ["box", "capacity"])
    assert card("cipher", "B20-902").values("rarity") is card("blue-moon", "Sea Otter").values("box") is None
