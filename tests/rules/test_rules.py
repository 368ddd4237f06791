"""The built-in formats' rules, and the hash."""

import hashlib

import pytest
from support import ARMY, SAMPLE_HASHES, SAMPLES, card, checked, fired, run, run_json, sample_text, write

import deckcheck

MC = "Main Character: Marth, Altean Prince\n"
UNMARKED = (MC, "1 Marth, Altean Prince\n")


@pytest.mark.parametrize("catalogs", ["home", pytest.param("full", marks=pytest.mark.shared)])
def test_sample_decks_are_legal_and_their_hashes_are_pinned(catalogs, request):
    request.getfixturevalue(catalogs)
    reports = {name: deckcheck.check_deck(deckcheck.load_deck(name)) for name in SAMPLES}
    assert {name: (r.verdict, r.findings, r.hash) for name, r in reports.items()} == {
        name: ("legal", [], pinned) for name, pinned in SAMPLE_HASHES.items()
    }


def test_the_hash_follows_its_documented_recipe():
    recipe = "art-of-war\n4 archer\n4 guardian\n1 king\n4 priest\n4 soldier\n4 wizard\n"
    assert checked(ARMY).hash == hashlib.sha256(recipe.encode()).hexdigest()[:20]
    assert checked("2 S01-003\nMC: P01-003").hash == hashlib.sha256(b"cipher\n1 B01-003\n2 P01-006\n").hexdigest()[:20]


@pytest.mark.parametrize(
    ("sample", "change", "errors"),
    [
        ("starter-s01", ("3 Abel, Green", "2 Abel, Green"), [("deck-size", 49, 50)]),
        ("starter-s01", (MC, MC + "2 P07-012PR\n"), [("copy-limit", 5, 4)]),
        ("starter-s01", (MC, "MC: Merric, Gale Sage\n"), [("leader", None, None)]),
        ("starter-s01", (MC, MC + "MC: Cain, Red Knight\n"), [("leader", 2, 1)]),
        ("starter-s01", UNMARKED, []),
        ("starter-s01", (MC, MC + "Format: Standard\n"), [("card-pool", 42, 0)]),
        ("box-vulca", ("1 Blaze\n", ""), [("deck-size", 29, 30)]),
        ("box-vulca", ("1 Blaze\n", "1 Spark\n"), [("copy-limit", 2, 1)]),
        ("box-vulca", ("Leader: Inferno", ""), [("leader", 0, 1)]),
        ("box-vulca", ("Leader: Inferno", "Xelethotiras"), [("moon-limit", 42, 10)]),
        ("box-vulca", ("Leader: Inferno", "Inferno\nFormat: all-moons"), [("moon-limit", 42, 10)]),
        ("ten-moons", ("1 Blaze", "1 Demegodas the Odd"), [("moon-limit", 11, 10)]),
        ("first-army", ("4 Wizard", "5 Wizard"), [("deck-size", 21, 20)]),
        ("first-army", ("1 King", "2 King"), [("leader", 2, 1)]),
        ("kratos-illustration", ("4 Melee", "6 Melee"), [("starting-cards", 15, 14)]),
        ("kratos-illustration", ("1 Poison", "11 Poison"), [("box-limit", 11, 10)]),
        ("kratos-illustration", ("1 Poison", "86 Melee (upgrade)"), [("upgrade-limit", 89, 88)]),
    ],
)
def test_a_legal_decks_twin(sample, change, errors):
    assert fired(checked(sample_text(sample, change))) == errors


def test_a_cipher_deck_needs_a_card_that_can_lead():
    assert fired(checked("4 Merric, Gale Sage")) == [("leader", None, None), ("deck-size", 4, 50)]


def test_an_army_of_one_unit_is_legal_with_remarks():
    report = checked("King\n20 Soldier")
    assert report.verdict == "legal"
    assert (fired(report, "warning"), fired(report, "note")) == ([("box-limit", 20, 10)], [("unit-types", 1, 4)])


def test_too_many_moons_names_the_fewest_cards_to_take_out():
    text = sample_text("ten-moons", ("1 Blaze", "Tome of Wisdom"), ("1 Spark", "Demegodas the Odd"))
    [finding] = checked(text).findings
    assert (finding.actual, [card("blue-moon", name).number("moons") for name in finding.suggestions]) == (14, [3, 1])
    assert "Take out 2 cards" in finding.remedy


@pytest.mark.parametrize(
    ("sample", "change", "verdict"),
    [
        ("starter-s01", (MC, MC + "12 B01-100\n"), "unverified"),
        ("starter-s01", (MC, "MC: B06-072\n"), "unverified"),
        ("starter-s01", (MC, "who knows\n"), "unverified"),
        ("starter-s01", ("4 Marth, Star and Savior", "1 Nobody"), "illegal"),
        ("starter-s01", (MC, MC + "1 Nobody\n1 Marth, Star and Savior\n"), "illegal"),
        ("box-vulca", ("Leader: Inferno", "1 Blue Radiance"), "unverified"),
        ("ten-moons", ("1 Blaze\n1 Ciklarethas the Bitter", "1 Tome of Wisdom\n1 Peckswift"), "illegal"),
    ],
)
def test_illegal_only_whatever_the_unknown_cards_are(sample, change, verdict):
    assert checked(sample_text(sample, change)).verdict == verdict


@pytest.mark.parametrize(
    "text",
    ["4 B06-072\n46 B06-073", "50 Somebody, Of Somewhere", "\n".join(f"Stranger {c}{c}" for c in "abcdefghijkl")],
)
def test_cards_outside_the_built_in_catalogs_get_the_update_command(text):
    [deck] = run_json("check", write("a.txt", text), exit_code=3)["decks"]
    assert "`deckcheck catalog update cipher`" in deck["findings"][0]["message"]


def test_a_leader_that_the_catalog_lacks_may_look_like_a_title():
    report = checked("Blue Radiance\n\n" + sample_text("box-vulca", ("Leader: Inferno", "")))
    assert (report.verdict, fired(report, "unknown")) == ("unverified", [("unknown-card", None, None)])


def test_a_leader_counted_twice_is_pointed_out():
    [finding] = checked(sample_text("starter-s01", ("1 Marth, A", "4 Marth, A"))).findings
    assert "may be counted twice" in finding.remedy


def test_a_card_that_can_only_lead_may_be_both_named_and_listed():
    report = checked(sample_text("box-vulca", ("1 Blaze", "1 Blaze\n1 Inferno")))
    assert (report.verdict, [finding.rule for finding in report.findings]) == ("unverified", ["two-readings"])


@pytest.mark.parametrize(
    ("changes", "leader", "message"),
    [
        ([], "B01-003", None),
        ([UNMARKED], "Cain, Red Knight", None),
        ([], "Cain, Red Knight", "the list's Main Character is"),
        ([UNMARKED], "Merric, Gale Sage", "cannot be the Main Character"),
        ([UNMARKED], "Chrom, Prince of Ylisse", "is not in the deck"),
    ],
)
def test_the_leader_flag(changes, leader, message):
    report = checked(sample_text("starter-s01", *changes), leader=leader)
    assert report.total == 50
    assert [(f.rule, message in f.message) for f in report.findings] == ([("leader", True)] if message else [])


def test_standard_warns_of_an_old_number_of_a_reprinted_card():
    for name, warnings in (("B01-006", [("old-printing", 1, 0)]), ("P08-007", []), ("Caeda, Talys's Heart", [])):
        report = checked(f"{sample_text('starter-s07')}1 {name}\nTotal: 51")
        assert (report.verdict, fired(report, "warning")) == ("legal", warnings)


def test_the_json_contract():
    text = sample_text("starter-s01", (MC, MC + "2 Cain, Red Knight\n"))
    [deck] = run_json("check", write("a.txt", text), exit_code=1)["decks"]
    assert {key: deck[key] for key in ("path", "game", "format", "verdict", "total", "leader")} == {
        "path": "a.txt",
        "game": "cipher",
        "format": "unlimited",
        "verdict": "illegal",
        "total": 52,
        "leader": "Marth, Altean Prince",
    }
    assert deck["findings"] == [
        {
            "rule": "copy-limit",
            "severity": "error",
            "message": '5 copies of "Cain, Red Knight"; at most 4. Remove 1.',
            "cards": ["Cain, Red Knight"],
            "lines": [4, 10],
            "actual": 5,
            "allowed": 4,
            "suggestions": [],
        }
    ]


@pytest.mark.parametrize(
    ("kinds", "exit_code"),
    [("legal", 0), ("legal unverified", 3), ("unverified illegal", 1), ("illegal unreadable", 2)],
)
def test_exit_codes(kinds, exit_code):
    texts = {"legal": ARMY, "unverified": ARMY + "and a few more", "illegal": "King", "unreadable": ""}
    assert run("check", *(write(f"{kind}.txt", texts[kind]) for kind in kinds.split())).exit_code == exit_code
