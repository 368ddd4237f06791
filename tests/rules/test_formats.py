"""House formats, and the mistakes in them."""

import pytest
from support import ARMY, ROOT, checked, fired, refusal, run, run_json, sample_text, write

from deckcheck.cards.store.loading import reload_store

EXAMPLES = ROOT / "docs/formats"
CIPHER = 'game = "cipher"\nextends = "unlimited"\n'
UNMARKED = ("Main Character:", "1")


def under(rules, *changes, **options):
    return checked(sample_text("starter-s01", *changes), format=write("club.toml", CIPHER + rules), **options)


@pytest.mark.parametrize(
    ("rules", "errors"),
    [
        ('banned = ["P07-012"]', [("banned", 3, 0)]),
        ('banned = ["red knight: cain", "B06-072"]', [("banned", 3, 0)]),
        ("rules.copy-limit.max = 3", [("copy-limit", 4, 3)]),
        ("rules.deck-size.min = 60", [("deck-size", 50, 60)]),
        ("rules.deck-size = {min = 60, enabled = false}", []),
        ('rules.deck-size = {min = 60, severity = "warning"}', []),
        ('rules.new = {kind = "count", of = "cost>=4", max = 4}', [("new", 5, 4)]),
        ('rules.new = {kind = "sum", field = "cost", min = 100}', [("new", 93, 100)]),
        ('rules.new = {kind = "count", different = "color", min = 2}', [("new", 1, 2)]),
        ('rules.new = {kind = "count", of = "unit=@leader", max = 5}', [("new", 6, 5)]),
        ('rules.new = {kind = "leader", allow = "-unit=Marth"}', [("new", None, None)]),
    ],
)
def test_house_rules(rules, errors):
    assert fired(under(rules)) == errors


@pytest.mark.parametrize(
    ("allow", "verdict"), [("-unit=Chrom", "legal"), ("-unit=Marth", "unverified"), ("color=Blue", "illegal")]
)
def test_a_list_that_marks_no_leader(allow, verdict):
    report = under(f'rules.new = {{kind = "leader", allow = "{allow}"}}', UNMARKED)
    assert (report.verdict, [finding.rule for finding in report.findings]) == (verdict, ["new"] * (verdict != "legal"))


def test_one_card_must_pass_all_leader_rules_together():
    rules = 'rules.a = {kind = "leader", allow = "unit=Cain or unit=Roy"}\n'
    rules += 'rules.b = {kind = "leader", allow = "-unit=Cain"}'
    assert fired(under(rules, UNMARKED)) == [("b", None, None)]


@pytest.mark.parametrize(("most", "verdict"), [(6, "legal"), (5, "unverified")])
def test_a_skipped_rule_leaves_a_deck_legal_only_if_any_leader_would_pass(most, verdict):
    report = under(f'rules.new = {{kind = "count", of = "unit=@leader", max = {most}}}', UNMARKED)
    assert (report.verdict, fired(report, "note")) == (verdict, [("new", None, None)])


def test_a_banned_number_is_caught_while_the_catalog_lacks_its_card():
    assert fired(under('banned = ["B06-072"]', ("3 Cain, Red Knight", "3 b6-72R"))) == [("banned", 3, 0)]


def test_a_rule_on_a_value_that_nobody_knows_is_unverified_until_the_user_supplies_it(home):
    rules = 'game = "art-of-war"\nextends = "standard"\nrules.wall = {kind = "sum", field = "defense", max = 46}'
    write("club.toml", rules)
    assert fired(checked(ARMY, format="club.toml"), "unknown") == [("wall", None, None)]
    write(home / "catalogs/art-of-war/cards.toml", '[[cards]]\nname = "Roi"\ndefense = 3')
    reload_store()
    assert fired(checked(ARMY, format="club.toml")) == [("wall", 47, 46)]


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ('baned = ["B01-008"]', 'line 3: unknown key "baned". Did you mean "banned"?'),
        (
            'banned = [\n"B01-008",\n"Cain, Red Knigth"]',
            'line 5: the banned card "Cain, Red Knigth" is unknown. Did you',
        ),
        ('banned = "B01-008"', "line 3: banned is 'B01-008', but should be a list"),
        ("[rules.copy-limit]\nmaximum = 2", 'line 4: unknown key "maximum". Did you mean "max"?'),
        ("[rules.copy-limt]\nmax = 2", 'line 3: no rule "copy-limt" is inherited, and a new one needs a kind. Did you'),
        ("[rules.copy-limit]\nmin = 2", "line 4: rule copy-limit: a copies rule has no key min"),
        ("[rules.copy-limit]\nmax = -1", "line 4: rules.copy-limit.max is -1"),
        ("[rules.deck-size]\nmax = 40", "line 4: rule deck-size: min 50 is above max 40"),
        (
            '[rules.x]\nkind = "count"\nmax = 40',
            "line 5: rule x: deck-size asks for at least 50, but x allows at most 40",
        ),
        ('[rules.x]\nkind = "cuont"', 'line 4: rule x: unknown kind "cuont". Did you mean "count"?'),
        ('[rules.x]\nkind = "count"', "line 4: rule x: a count rule needs min or max"),
        (
            '[rules.x]\nkind = "sum"\nfield = "cots"\nmax = 1',
            'line 5: rule x: field cannot be "cots". Did you mean "cost"?',
        ),
        (
            '[rules.x]\nkind = "leader"\nallow = "-unit=Mrath"',
            'line 5: rule x: no Fire Emblem Cipher card has the unit "Mr',
        ),
        ('[rules.x]\nkind = "leader"\nallow = "colour:red"', 'has no field "colour". Did you mean "color"?'),
        ('[lineup]\ndifferent = "unti"', 'line 4: unknown field "unti". Did you mean "unit"?'),
    ],
)
def test_a_mistake_is_refused_with_its_place(rules, message):
    said = refusal("check", "starter-s01", "--format", write("club.toml", CIPHER + rules), "--json")
    assert said.startswith("error: club.toml, line ")
    assert message in said


def test_leader_rules_that_no_card_passes_are_refused():
    write("f.toml", 'game = "art-of-war"\nextends = "standard"\nrules.x = {kind = "leader", allow = "type=unit"}')
    assert "line 3: rule x: no card could be the King under leader and x" in refusal("rules", "--format", "f.toml")


def test_extends_follows_files_and_refuses_cycles():
    write("club/a.toml", 'game = "cipher"\nextends = "b.toml"\nbanned = ["B01-008"]')
    write("club/b.toml", CIPHER + 'banned = ["B01-007"]')
    assert sorted(fired(checked(sample_text("starter-s01"), format="club/a.toml"))) == [
        ("banned", 1, 0),
        ("banned", 3, 0),
    ]
    write("club/b.toml", 'game = "cipher"\nextends = "a"')
    assert "b.toml, line 2: the formats extend each other in a cycle: a -> b -> a" in refusal(
        "rules", "--format", "club/a.toml"
    )


def test_a_format_in_the_data_folder_goes_by_its_name(home):
    write(home / "formats/club.toml", CIPHER + "rules.copy-limit.max = 3")
    assert fired(checked(sample_text("starter-s01") + "Format: club")) == [("copy-limit", 4, 3)]
    assert run_json("card", "B01-008")["matches"][0]["formats"] == ["unlimited", "standard", "club"]
    write(home / "formats/standard.toml", CIPHER)
    assert "has a format of this name already" in refusal("check", "starter-s07")


def test_the_organisers_flag_beats_the_decks_own_format():
    path = write("a.txt", sample_text("starter-s01") + "Format: my-own")
    [deck] = run_json("check", path, "--format", "standard", exit_code=1)["decks"]
    assert (deck["format"], [f["rule"] for f in deck["findings"]]) == ("standard", ["card-pool", "format"])


def test_a_deck_of_another_game_is_not_checked():
    assert "is for Fire Emblem Cipher, not Art of War" in refusal(
        "check", "first-army", "--format", write("c.toml", CIPHER)
    )


@pytest.mark.parametrize(
    ("name", "text", "errors"),
    [
        ("cipher-barred-mcs", lambda: sample_text("starter-s02"), [("barred-mc", None, None)]),
        ("cipher-singleton", lambda: "MC: B01-003\n49 B01-008", [("copy-limit", 49, 1)]),
        ("blue-moon-big-decks", lambda: sample_text("ten-moons") + "1 Tome of Wisdom", []),
        ("art-of-war-one-box", lambda: "King\n11 Soldier\n9 Archer", [("box-limit", 11, 10)]),
    ],
)
def test_the_examples(name, text, errors):
    assert fired(checked(text(), format=EXAMPLES / f"{name}.toml")) == errors


def test_rules_in_plain_words():
    rules = 'banned = ["B01-008"]\nrules.copy-limit = {max = 2, of = "cost>=3 -color:red"}\nlineup.decks = 3'
    assert run("rules", "--format", write("club.toml", CIPHER + rules)).stdout.splitlines()[:6] == [
        "Fire Emblem Cipher: club",
        "  - At least 50 cards. [deck-size]",
        "  - At most 2 copies of each card where cost is at least 3 and color lacks red. [copy-limit]",
        "  - Exactly one Main Character, which must be a card of cost 1. [leader]",
        "  - Banned: Cain, Red Knight. [banned]",
        "  - In a lineup, each player brings 3 decks, and no two decks share their Main Character's unit. [lineup]",
    ]
