"""Collections, slips, and a user's cards from a spreadsheet."""

import html
import re
from pathlib import Path

import pytest
from support import ARMY, SAMPLES, card, checked, fired, refusal, run, run_json, sample_text, write
from test_builder import drive, shown
from test_name_lists import JAPANESE, imported

import deckcheck
from deckcheck.building.collection import load_collection
from deckcheck.cards.store.loading import store


def lacking(*arguments, exit_code=1):
    return {own["name"]: own["count"] for own in run_json("missing", *arguments, exit_code=exit_code)["missing"]}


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
    assert [(own["name"], own["owned"]) for own in found] == [("Soldier", 6), ("Archer", 4)]
    plans = run_json("tune", "first-army", "--goal", "[Soldier]>=2", "--owned", owned)["plans"]
    assert [plan["add"][0]["count"] for plan in plans] == [1, 2]
    assert "the pool is empty" in refusal("tune", "first-army", "--goal", "Archer", "--owned", "first-army")

    async def script(app, keys):
        assert ([own.name for own in app.session.results.cards], "you own 6" in shown(app, "card")) == (
            ["Soldier", "Archer"],
            True,
        )
        await keys(["ctrl+g"])
        assert len(app.session.results.cards) == 6

    drive(write("a.txt", ARMY), script, owned=load_collection("owned.txt"))


def slips_in(path):
    return re.findall(r'<div class="slip".*?</div>', Path(path).read_text(encoding="utf-8"), re.S)


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_slip_for_every_copy_on_a_page_that_fetches_nothing(sample):
    total = deckcheck.load_deck(sample).total
    made = run_json("proxies", sample, "-o", "a.html")
    assert (made["slips"], made["pages"], len(slips_in("a.html"))) == (total, -(-total // 9), total)
    assert not re.search(r"<img|<script|<link|url\(|https?:", Path("a.html").read_text(encoding="utf-8"))


def test_a_slip_has_names_code_figures_and_labels_and_its_text_stays_text(home):
    text = "Trial <b>Lance</b> |ACT| [CCS] Beat a <Dragon> & {{ 7*7 }}."
    write(home / "catalogs/cipher/cards.toml", f'[[cards]]\nname = "Cain, Red Knight"\ntext = "{text}"')
    imported("cipher", JAPANESE)
    run("proxies", write("a.txt", "1 B01-008ST"), "-o", "a.html")
    [slip] = slips_in("a.html")
    assert re.findall(r'class="label \w+">(.*?)<', slip)[2:] == ["ACT", "CCS", "Dragon"]
    words = " ".join(html.unescape(re.sub("<[^>]*>", " ", slip)).split())
    assert words.startswith("Cain, Red Knight ためしの騎士 カイン B01-008ST color Red cost 1") and words.endswith(
        "& {{ 7*7 }}."
    )


def test_only_what_is_missing_is_printed():
    owned = write("owned.txt", ARMY.replace("4 Wizard", "1 Wizard"))
    assert run_json("proxies", "first-army", "-o", "a.html", "--owned", owned, "--narrow")["slips"] == 3
    assert all("Wizard" in slip for slip in slips_in("a.html"))
    assert run_json("proxies", "first-army", "-o", "b.html", "--owned", "first-army")["path"] is None
    assert not Path("b.html").exists()


@pytest.mark.usefixtures("full")
@pytest.mark.parametrize("flags", [[], ["--narrow"]])
def test_the_longest_text_is_reckoned_to_fit(flags):
    path = write("a.txt", "\n".join(f"1 {own.id}" for own in store().catalog("cipher").cards))
    assert run_json("proxies", path, "-o", "a.html", *flags)["warnings"] == []


SHEET = """Name;Code;People;Type;Fire;Earth;Moons;Icons;Set
Éclaireur;Buka 32;buka;Personnage;3;1,00;2;FREE|PAIR;X1
Totem;;Buka;support;;;;;
"""


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_cards_from_a_spreadsheet(encoding):
    done = run("catalog", "import", "blue-moon", write("cards.csv", f"My cards\n\n{SHEET}".encode(encoding)))
    assert (done.exit_code, "no such field: Set" in done.stderr) == (0, True)
    scout, totem = card("blue-moon", "Buka 32"), card("blue-moon", "Totem")
    assert [scout.shown(field) for field in ("name", "people", "type", "earth", "icon")] == [
        "Éclaireur",
        "Buka",
        "character",
        "1",
        "FREE, PAIR",
    ]
    # Every card has its moons, so an empty cell there is not 0.
    assert (totem.values("fire"), totem.values("moons")) == ((), None)
    assert fired(checked(sample_text("ten-moons", ("Blaze", "Totem"))), "unknown") == [("moon-limit", None, None)]


def test_a_second_sheet_amends_and_loses_nothing(home):
    path = write(home / "catalogs/blue-moon/cards.toml", '# Mine\ncards = [{ name = "Old One", moons = 1 }]\n')
    run("catalog", "import", "blue-moon", write("cards.csv", SHEET))
    before = checked("1 Totem\n1 Old One", "blue-moon").hash
    [done] = run_json("catalog", "import", "blue-moon", write("b.tsv", "name\tcode\tmoons\nTotem\tBuka 33\t0\n"))[
        "installed"
    ]
    assert (done["added"], done["amended"], card("blue-moon", "Buka 33").values("moons")) == (0, 1, (0,))
    assert (checked("1 Totem\n1 Old One", "blue-moon").hash, path.read_text("utf-8")[:6]) == (before, "# Mine")
    assert card("blue-moon", "Éclaireur").number("fire") == 3


def test_a_game_with_no_cards_gets_them(woodland):
    (woodland / "cards.toml").unlink()
    assert "catalog import woodland cards.csv" in refusal("catalog", "update", "woodland")
    run("catalog", "import", "woodland", write("cards", 'card,cost\n"Oak, Old",2\n=SUM(1),\n'))
    assert [(own.name, own.values("cost")) for own in store().catalog("woodland").cards] == [
        ("Oak, Old", (2,)),
        ("=SUM(1)", ()),
    ]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("name,moons\nA,1\nB,two", 'line 3: moons is "two", but should be a whole number'),
        ("name,moons\nA,1\n,2", "line 3: this card has no name"),
        ("name,moons\nA,1\nB, the Second,2", "line 3: a cell stands under no header"),
        ("name,code\nA,Buka 32\nB,buka 032", 'line 3: "B" shares a name or a code with line 2'),
        ("name,code\nA,X-1", 'line 2: "X-1" has not the form of a Blue Moon code'),
        ("name,code\nBlaze,Vulca 07", 'line 2: this row is both "Blaze" and "Furnace"'),
        ("name,type\nA,charcter", 'line 2: no Blue Moon card has the type "charcter". Did you mean "character"?'),
        ("name,mons\nA,1", 'line 1: Blue Moon has no field "mons". Did you mean "moons"?'),
        ("moons\n1", "no column is headed name"),
        ("name,moons\n", "there is no card under the header"),
        ('name,moons\n"A,1\nB,2', "line 2: not valid CSV"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_installed(home, rows, message):
    assert message in refusal("catalog", "import", "blue-moon", write("cards.csv", rows))
    assert not (home / "catalogs/blue-moon/cards.toml").exists()


def test_what_stands_round_a_table_is_no_card():
    fenced = write("cards.csv", f"```csv\n{SHEET}```\n")
    assert run_json("catalog", "import", "blue-moon", fenced)["installed"][0]["added"] == 2
    summed = write("cards.csv", f"{SHEET}Total;;;;3;1;2;;\n")
    assert "line 4: this row seems to be a total" in refusal("catalog", "import", "blue-moon", summed)
