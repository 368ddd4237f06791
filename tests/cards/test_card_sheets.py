"""A user's cards from a spreadsheet."""

import pytest
from support import card, checked, fired, refusal, run, run_json, sample_text, write

from deckcheck.cards.store.loading import store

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
    assert [(card.name, card.values("cost")) for card in store().catalog("woodland").cards] == [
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
