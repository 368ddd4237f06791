"""`card` and `search`."""

import json

import pytest
from support import refusal, run, run_json

import deckcheck
from deckcheck.cards.lookup.matching import find
from deckcheck.cards.store.loading import store


def found(query, *flags):
    return [match["name"] for match in run_json("search", query, *flags)["matches"]]


@pytest.mark.parametrize(
    ("query", "name"),
    [
        ("marht star saviour", "Marth, Star and Savior"),
        ("savior marth", "Marth, Star and Savior"),
        ("nav scar", "Navarre, Scarlet Sword"),
        ("the hatchet", "Barst, The Hatchet"),
        ("talyss heart", "Caeda, Talys's Heart"),
        ("galesage", "Merric, Gale Sage"),
        ("fire blast", "Fireblast"),
        ("flamebreaththedazling", "Flamebreath the Dazzling"),
        ("marth lodestar", "Marth, Star and Savior"),
        ("pretre", "Priest"),
        ("archer", "Archer"),
        ("melee", "Melee"),
        ("b1-3", "Marth, Altean Prince"),
        ("B01-003HN", "Marth, Altean Prince"),
        ("vulca 7", "Furnace"),
        ("3/2 Cain", "Cain, Knight Hailed as the Bull"),
        ("1c Ogma", "Ogma, Loyal Blade"),
    ],
)
def test_one_clear_winner_is_shown_as_a_card(query, name):
    lines = run("card", *query.split()).stdout.splitlines()
    is_exact = deckcheck.find_cards(query)[0]["exact"]
    assert lines[0].startswith("Not exact") is not is_exact
    assert lines[not is_exact].startswith(f"{name}  ")


def test_a_units_name_gives_a_table():
    lines = run("card", "Merric").stdout.splitlines()
    assert [line.split("  ")[0] for line in lines[1:]] == ["name", "Merric, Gale Sage", "Merric, Wind Mage"]


@pytest.mark.parametrize("query", ["qqq", "xyzzy plugh", "!!!", "B99-999", "zzzzzz marth qqqqqq"])
def test_nonsense_finds_nothing_and_names_the_update(query):
    assert "deckcheck catalog update cipher" in refusal("card", query, exit_code=1)
    assert run_json("card", query, exit_code=1)["matches"] == []


def test_a_card_as_json():
    [match] = run_json("card", "Merric, Gale Sage", "--limit", 1)["matches"]
    wanted = {
        "game": "cipher",
        "codes": ["B01-028R", "B01-028ST"],
        "cost": 4,
        "color": ["Red"],
        "formats": ["unlimited"],
    }
    assert wanted.items() <= match.items()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_query_a_line(encoding):
    result = run("card", "-", "--json", stdin="prêtre\r\n\r\nqqq\r\nkratso\r\n".encode(encoding))
    answers = [[match["name"] for match in json.loads(line)["matches"][:1]] for line in result.stdout.splitlines()]
    assert (answers, result.exit_code) == ([["Priest"], [], [], ["Kratos"]], 1)


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("defense>2", ["Guardian"]),
        ("attack=x", ["Soldier"]),
        ("attack>=0 defense-turned!=1", ["Guardian", "Priest"]),
        ("-type=unit", ["King"]),
        ("-attack=1", ["Soldier"]),
        ("name=pretre or (type:unit -defense<3)", ["Guardian", "Priest"]),
        ("archer OR roi", ["Archer", "King"]),
        ('name = "Wizard" and type != king', ["Wizard"]),
    ],
)
def test_filters(query, names):
    assert found(query, "--game", "art-of-war") == names


def test_whole_values_and_words_within_them():
    assert found("class=knight unit:draug") == ["Draug, Guardian Knight"]
    assert "Caeda, Talys's Heart" in set(found("class:knight")) - set(found("class=knight"))
    assert found("unit=@leader cost>1", "--leader", "B01-008") == ["Cain, Knight Hailed as the Bull"]


def test_sort_limit_and_format():
    assert found("type=unit", "--game", "art-of-war", "--sort", "-defense,name", "--limit", 2) == ["Guardian", "Archer"]
    assert found("unit=Caeda", "--format", "standard") == ["Caeda, Talys's Heart"]
    assert "no card fits" in refusal("search", "cost>99", exit_code=1)


@pytest.mark.parametrize(
    ("query", "message", "place"),
    [
        ("cost<=2 colr:red", 'has no field "colr". Did you mean "color"?', 8),
        ("color:rde", 'has the color "rde". Did you mean "Red"?', 6),
        ("cost=two", "cost takes a whole number", 5),
        ("color>red", "color is text", 5),
        ("(cost=1", 'this "(" is never closed', 0),
        ("cost=1)", "closes nothing", 6),
        ("cost=1 or", "is missing here", 9),
        ('unit="Marth', "quote is never closed", 5),
        ("cain green", 'has "cain green" in its name', 0),
    ],
)
def test_a_fault_is_pointed_at(query, message, place):
    said, shown, pointer = refusal("search", query, "--game", "cipher").splitlines()
    assert message in said
    assert (shown, pointer) == (f"  {query}", " " * (place + 2) + "^")


@pytest.mark.usefixtures("full")
@pytest.mark.parametrize(
    ("query", "unit", "classes"),
    [("dancer azura", "Azura", None), ("archer lyn", "Lyn", None), ("lyn blade lord", "Lyn", {"Blade Lord"})],
)
def test_a_class_narrows_a_unit_and_never_loses_it(query, unit, classes):
    matches = find([store().catalog("cipher")], query)[:6]
    assert matches and all(match.card.has("unit", unit) for match in matches)
    assert classes in (None, {match.card.shown("class") for match in matches})


@pytest.mark.usefixtures("full")
@pytest.mark.parametrize("tag", ["[CP]", "<Red>"])
def test_a_tag_of_the_rules_text_needs_no_quotes(tag):
    assert found(f"text:{tag}") == found(f'text:"{tag}"') != []
    assert run("odds", "starter-s01", f"[text:{tag}]>=1").exit_code == 0
