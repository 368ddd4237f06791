"""The readers of the community's lists, on invented cards in their formats."""

import pytest
from support import INVENTED, card, checked, deck_of, fired, held, refusal, run, run_json, write

import deckcheck
from deckcheck.cards.store.loading import store

pytestmark = pytest.mark.usefixtures("invented")
WATCHER, LORD = "Owlin, Night Watcher", "Owlin, Lord of the Old Wood"


def test_the_catalogs_are_complete():
    states = {
        catalog["game"]: (catalog["state"], catalog["cards"]) for catalog in run_json("catalog", "list")["catalogs"]
    }
    assert (states["cipher"], states["blue-moon"]) == (("complete", 6), ("complete", 5 + 27))


@pytest.mark.parametrize(
    ("game", "name", "values"),
    [
        ("cipher", LORD, {"cost": (4,), "promote": (3,), "attack": (70,), "support": (20,), "class": ("Great Lord",)}),
        ("cipher", "B01-901", {"promote": (), "range": (1,), "set": ("B01", "P01"), "rarity": ("N", "PR")}),
        ("cipher", "Wren (Female), Small", {"title": ("Small, but Loud", "Small"), "range": (1, 2)}),
        ("cipher", "B20-904", {"type": ("Male", "Staff"), "range": (), "rarity": ("HN",)}),
        ("cipher", "Elka, Roamer", {"cost": ("X",), "class": (), "color": ("Colorless", "Green")}),
        ("cipher", "B01-906", {"set": ("B01", "S12"), "series": (1, 12)}),
        ("blue-moon", "Young Owl", {"fire": (3,), "earth": (1,), "moons": (2,), "icon": ("free", "gang top")}),
        ("blue-moon", "Vulca 92", {"type": ("support",), "people": ("Vulca",), "box": ("Owl",), "capacity": (5,)}),
    ],
)
def test_figures(game, name, values):
    assert {field: card(game, name).values(field) for field in values} == values


def test_skills_are_kept_and_can_be_searched():
    assert card("cipher", WATCHER).skills == ["An invented skill.", "An invented support skill."]
    assert [match["name"] for match in run_json("search", 'text:"invented power"')["matches"]] == ["Young Owl"]


@pytest.mark.parametrize(
    ("game", "written", "name"),
    [
        ("cipher", "夜の見張り オウリン", WATCHER),
        ("cipher", "古き森の主　オウリン", LORD),
        ("cipher", "小さな大声 レン（女）", "Wren (Female), Small, but Loud"),
        ("cipher", "さすらい人 森野 エルカ", "Elka, Wanderer"),
        ("cipher", "Owlin, Sentry After Dark", WATCHER),
        ("cipher", "Owlin, Master of the Forest", LORD),
        ("cipher", "P01-901", WATCHER),
        ("blue-moon", "Hohler Baum", "Hollow Tree"),
    ],
)
def test_other_names(game, written, name):
    assert held(deck_of(f"2 {written}", game)) == {name: 2}


def test_names_are_shown_and_found_in_their_language():
    assert "4 夜の見張り オウリン" in run("show", write("a.txt", "4 B01-901"), "--lang", "ja").stdout
    for query in ("おうりん", "ourin"):
        assert {match["name"] for match in run_json("card", query)["matches"][:2]} == {WATCHER, LORD}


def test_a_message_that_is_no_card_names_none():
    assert store().catalog("blue-moon").named("Beenden") is None


def test_with_a_complete_catalog_an_unknown_card_asks_for_no_update():
    report = checked("MC: B01-901\n5 B20-902\n1 Nobody, At All")
    assert ("copy-limit", 5, 4) in fired(report)
    assert "catalog update" not in str(report.to_json())


def test_each_box_is_a_sample_deck():
    [deck] = run_json("check", "box-owl", exit_code=1)["decks"]
    assert (deck["name"], deck["total"]) == ("Owl box", 3)
    assert 'Did you mean "box-elk"' in refusal("check", "box-elks")


@pytest.mark.parametrize("extension", ["dek", "fe0d"])
def test_the_ids_of_other_programs_are_installed(extension):
    assert run("convert", write("a.txt", "3 P01-901\n2 B20-902"), f"b.{extension}").exit_code == 0
    assert held(deckcheck.load_deck(f"b.{extension}")) == {WATCHER: 3, LORD: 2}


@pytest.mark.parametrize(
    ("game", "name", "old", "new", "message"),
    [
        ("cipher", "cardlist.json", '"Cost": "4"', '"Cost": "four"', "entry 2 Cost should be text of the form"),
        ("cipher", "cardlist.json", "[\n", "[" * 100_000, "nested too deeply"),
        ("cipher", "japanese.json", '"夜の見張り"', '""', "not the list of Japanese names: entry 1 _title"),
        ("cipher", "carddata.txt", "\tP01\tP01-901PR\tRed", "", "line 3: not the list of older titles"),
        ("blue-moon", "cards.txt", "M:1:91:0", "M:1:90:0", "line 28: Vulca 90 stands twice"),
        ("blue-moon", "de.po", 'msgstr "Alte Eule"', "Alte Eule", "line 6: not a gettext file"),
    ],
    ids=["a figure", "nesting", "no title", "a short row", "a code twice", "a stray line"],
)
def test_a_faulty_list_is_refused_and_the_installed_one_stays(home, game, name, old, new, message):
    before = {path: path.read_bytes() for path in (home / "catalogs" / game).iterdir()}
    faulty = (INVENTED / name).read_text(encoding="utf-8").replace(old, new)
    assert message in refusal("catalog", "import", game, write(name, faulty))
    assert {path: path.read_bytes() for path in (home / "catalogs" / game).iterdir()} == before
