"""Every type of file, in the ways that people save it."""

import codecs

import pytest
from support import deck_of, held, refusal, run, run_json, write

import deckcheck

S01_HASH = "0d5f8a7c261742107f20"
WAYS = {
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-le"),
    "utf-32": lambda text: text.encode("utf-32"),
    "windows-1252": lambda text: text.replace("'", "’").encode("cp1252"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "empty rows": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "full-width digits": lambda text: text.replace("3", "３").encode(),
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("extension", ["txt", "toml", "csv", "tsv", "dek", "fe0d"])
def test_a_saved_copy_is_the_same_deck(extension, way):
    text = run("convert", "starter-s01", "-", "--to", extension).stdout
    report = deckcheck.check_deck(deckcheck.load_deck(write(f"DECK.{extension.upper()}", WAYS[way](text))))
    assert (report.verdict, report.hash, report.findings) == ("legal", S01_HASH, [])


@pytest.mark.parametrize("way", WAYS)
def test_a_saved_format_is_the_same_format(way):
    text = 'game = "cipher"\nextends = "unlimited"\nbanned = ["Caeda, Talys\'s Heart"]\nrules.copy-limit.max = 3\n'
    [deck] = run_json("check", "starter-s01", "--format", write("F.TOML", WAYS[way](text)), exit_code=1)["decks"]
    assert sorted((f["rule"], f["actual"], f["allowed"]) for f in deck["findings"]) == [
        ("banned", 2, 0),
        ("copy-limit", 4, 3),
    ]


@pytest.mark.parametrize("extension", ["txt", "toml", "csv", "dek", "fe0d"])
def test_standard_input_is_told_by_its_content(extension):
    text = run("convert", "starter-s01", "-", "--to", extension).stdout
    assert S01_HASH in run("check", "-", stdin=text).stdout


def test_a_comment_is_not_taken_for_a_header():
    assert held(deckcheck.load_deck(write("a.txt", "# count, name\n4 Cain, Red Knight"))) == {"Cain, Red Knight": 4}


def test_western_accents_are_not_taken_for_japanese():
    assert held(deckcheck.load_deck(write("a.txt", "2 Mêlée\n".encode("cp1252")))) == {"Melee": 2}


def test_curly_quotes_in_toml_are_refused_on_their_line_unless_they_are_text():
    text = 'game = "cipher"\nname = "the “best”"\n[cards]\n“Linde, Miloah’s Child” = 2'
    with pytest.raises(deckcheck.DeckcheckError, match=r"line 4: .*needs straight quotes"):
        deck_of(text, file_type="toml")
    deck = deck_of(text.replace("“Linde", '"Linde').replace("Child”", 'Child"'), file_type="toml")
    assert (deck.name, held(deck)) == ("the “best”", {"Linde, Miloah's Child": 2})


@pytest.mark.parametrize(
    "text",
    [
        'Qty,Card\n3,"Cain, Red Knight"',
        "Qty,Card\n3,Cain, Red Knight",
        "Card;Code;Qty\nCain, Red Knight;B01-008;3,00",
        "sep=;\nCOPIES;Card No.\n3;B01-008",
        "My deck,,\nExported,2026-01-05,\n,,\nUnit,Title,Count\nCain,Red Knight,3.0\n,,\nTotal,,3",
        "Cost,Name,Amount,Remark\n1,Cain: Red Knight,3,good\n# 2 more?,,,",
        "3;Cain, Red Knight",
        "Cain, Red Knight,3",
        "Card\nB01-008\nB01-008\nB01-008",
    ],
)
def test_spreadsheets(text):
    deck = deck_of(text, file_type="csv")
    assert (held(deck), deck.deck.unread) == ({"Cain, Red Knight": 3}, ())


@pytest.mark.parametrize("row", [",Archer,", "4,,", "4,#N/A,"])
def test_a_row_in_doubt_is_reported(row):
    report = deckcheck.check_deck(deck_of(f"Qty,Card,Zone\n1,King,\n{row}\n16,Soldier,", file_type="csv"))
    assert (report.verdict, [f.lines for f in report.findings if f.severity == "unknown"]) == ("unverified", [(3,)])


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "", "a.txt: the file is empty"),
        ("a.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        ("a.csv", b"PK\x03\x04", "save it as plain text or CSV"),
        ("a.txt", "Dear judge,\nsee you on Friday.", "a.txt, line 1: no card of any game"),
        ("a.toml", 'game = "cipher"\n[cards', "a.toml, line 2: not valid TOML"),
        ("a.toml", 'game = "cipher"\nleeder = "x"', 'a.toml, line 2: unknown key "leeder". Did you mean "leader"?'),
        ("a.toml", "[cards]\nKing = 1\nArcher = -3", "a.toml, line 3: cards.Archer is -3, but should be greater"),
        ("a.toml", "[cards]\nArcher = true", "line 2: cards.Archer is True, but should be a whole number"),
        ("a.toml", "[cards]\nKing = 1\nKing = 2", "line 3: not valid TOML: Cannot overwrite a value (the same key"),
        ("a.toml", '[cards]\nKing = 1\nleader = "King"', "line 3: leader stands among the cards"),
        (
            "a.toml",
            'game = "cipher"\nformat = "standrad"',
            'line 2: no format of Fire Emblem Cipher is called "standrad"',
        ),
        ("a.csv", "Qty,Card\n1,King\n#DIV/0!,Archer", 'a.csv, line 3: the count "#DIV/0!" is not a whole number'),
        ("a.csv", "Qty,Card\n-1,King", "a.csv, line 2: a count cannot be negative"),
        ("a.csv", "Card,Owned\nKing,3", 'line 1: is the column "Owned" the count?'),
        ("a.csv", "Card,Qty,Count\nKing,3,4", 'line 1: the columns "Qty" and "Count" could hold the same thing'),
        ("a.csv", 'Qty,Card\n1,"King\n4,Archer\n4,Priest\n', "line 2: a cell runs over several lines"),
        ("a.dek", "<deck>\n<superzone>", "a.dek, line 2: not valid XML"),
        ("a.dek", "<html/>", "not a LackeyCCG deck"),
        ("a.dek", "<deck><meta>\n<game>Magic</game></meta></deck>", 'line 2: unknown game "Magic"'),
        ("a.fe0d", "4 Soldier", "not a CipherVit deck"),
    ],
)
def test_bad_files(name, content, message):
    assert message in refusal("check", write(name, content))


def test_a_sample_never_stands_in_for_a_users_file():
    assert 'no such file or sample deck. Did you mean "first-army"?' in refusal("check", "army")
    write("first-army.txt", "King")
    assert 'Did you mean "first-army.txt"?' in refusal("check", "first-army")


def test_a_bad_file_does_not_stop_the_others():
    decks = run_json("check", "missing.txt", write("a.txt", "King"), "first-army", exit_code=2)["decks"]
    assert [deck["verdict"] for deck in decks] == ["unreadable", "illegal", "legal"]
    assert decks[0]["findings"][0]["message"] == "missing.txt: no such file."


def test_other_programs_files_report_what_they_cannot_place():
    assert held(deck_of("1\n1+\n99999\n", file_type="fe0d")) == {"Marth, Star and Savior": 2, "?CipherVit id 99999": 1}
    card = '<card><name id="B01-008N_SAMPLE.png">{}</name></card>'
    zones = {"Deck": "Abel, Green Knight", "Extra": "Cain, Red Knight"}
    xml = "".join(f'\n<superzone name="{zone}">{card.format(name)}</superzone>' for zone, name in zones.items())
    report = deckcheck.check_deck(deck_of(f"<deck>{xml}</deck>", file_type="dek"))
    doubts = [(f.rule, f.lines) for f in report.findings if f.rule in ("name-mismatch", "two-readings")]
    assert doubts == [("name-mismatch", (2,)), ("two-readings", (3,))]


@pytest.mark.parametrize("encoding", ["mac_roman", "cp1252"])
def test_french_from_an_old_mac_or_windows(encoding):
    path = write("a.txt", "Roi\r10 Prêtre\r10 Archer\r".encode(encoding))
    assert held(deckcheck.load_deck(path)) == {"King": 1, "Priest": 10, "Archer": 10}


def test_a_lackey_deck_with_its_doctype_and_art_marks():
    cards = "".join(f"<card><name>Cain, Red Knight{mark}</name></card>" for mark in ("", "+", " (P2)"))
    xml = f'<!DOCTYPE deck>\n<deck><superzone name="Deck">{cards}</superzone></deck>'
    assert held(deck_of(xml, "cipher", "dek")) == {"Cain, Red Knight": 3}


def test_a_lackey_deck_may_define_no_entities():
    xml = '<!DOCTYPE deck [<!ENTITY a "aaaa">]>\n<deck><superzone name="Deck">&a;</superzone></deck>'
    assert "a.dek, line 1" in refusal("check", write("a.dek", xml))


@pytest.mark.parametrize("colour", ["\x1b[32m", "\x1b[1;38;5;4m"])
def test_a_terminals_colours_are_no_counts(colour):
    lines = ["# my army", "King", "10 Soldier", "Archer x10"]
    write("a.txt", "".join(f"{colour}{line}\x1b[0m\n" for line in lines))
    [deck] = run_json("check", "a.txt")["decks"]
    assert (deck["verdict"], deck["total"]) == ("legal", 21)
    run("remove", "a.txt", "2 Archer")
    assert run_json("check", "a.txt", exit_code=1)["decks"][0]["total"] == 19
