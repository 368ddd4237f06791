"""Finding cards by Japanese, translated and older names, by sound and by shorthand; and showing those names."""

import json

import pytest
from other_names import GERMAN, JAPANESE, OLDER, imported
from rich.cells import cell_len
from support import card, checked, fired, refusal, run, run_json, write

import deckcheck
from deckcheck.cards.lookup.sounds import SoundIndex
from deckcheck.cards.store.install import write_installed
from deckcheck.cards.store.installed import read_installed
from deckcheck.cards.store.loading import reload_store

CAIN = "Cain, Red Knight"


def first(query, game="cipher"):
    return deckcheck.find_cards(query, game=game)[0]


def searched(query, *flags):
    return [match["name"] for match in run_json("search", query, *flags)["matches"]]


@pytest.mark.parametrize(
    "query",
    [
        "ためし",
        "タメシの騎士",
        "かいん",
        "ｶｲﾝ ためし",
        "ためしカイン",
        "カイン騎士",
        "1cカイン",
        "カイソ",
        "cain ためし",
    ],
)
def test_japanese_whole_or_in_part(query):
    assert "deckcheck catalog update cipher" in refusal("card", "ためし", exit_code=1)
    imported("cipher", JAPANESE)
    assert (first(query)["name"], first(query)["exact"]) == (CAIN, False)


@pytest.mark.parametrize(
    ("game", "content", "query", "name"),
    [("cipher", OLDER, "trial ridr", CAIN), ("blue-moon", GERMAN, "probefeur", "Blaze")],
)
def test_other_lists_take_slips_too(game, content, query, name):
    imported(game, content)
    assert first(query, game)["name"] == name


@pytest.mark.parametrize(
    ("game", "content", "query", "name"),
    [
        ("cipher", JAPANESE, "ためし cost=1", CAIN),
        ("cipher", JAPANESE, "unit=かいん attack=40", CAIN),
        ("cipher", JAPANESE, "title:ためしの騎士", CAIN),
        ("cipher", OLDER, "cain trial", CAIN),
        ("cipher", OLDER, "unit=Kain attack=40", CAIN),
        ("blue-moon", GERMAN, "probefeuer moons=1", "Blaze"),
    ],
)
def test_other_names_in_filters(game, content, query, name):
    imported(game, content)
    assert searched(query, "--game", game) == [name]


def test_a_unit_without_its_qualifier_is_all_that_have_it(home):
    write(home / "catalogs/cipher/cards.toml", '[[cards]]\nname = "Robin (Male), Trial Piece"')
    units = {name.partition(",")[0] for name in searched("unit=Robin")}
    assert units == {"Robin (Female)", "Robin (Male)"}


@pytest.mark.parametrize(
    ("word", "kana"),
    [
        ("reflet", "ルフレ"),
        ("sheeda", "シーダ"),
        ("flannel", "フランネル"),
        ("marx", "マークス"),
        ("tiamo", "ティアモ"),
    ],
)
def test_sounds(word, kana):
    index = SoundIndex(
        (name, name) for name in ("ルフレ", "シーダ", "フランネル", "マークス", "ティアモ", "マルス", "漆黒")
    )
    alike = index.alike(word)
    assert (max(alike, key=alike.get), index.alike("pizza")) == (kana, {})


def test_a_translated_unit_finds_its_cards_but_is_no_exact_name():
    assert (first("Daraen")["unit"], first("shiida heart")["name"]) == ("Robin (Female)", "Caeda, Talys's Heart")
    assert [f.suggestions[0] for f in checked("4 Kain, Red Knight", "cipher").findings if f.rule == "unknown-card"] == [
        CAIN
    ]


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("B01 Marth", ["Marth, Altean Prince"]),
        ("s1 marth 4(3)", ["Marth, Star and Savior"]),
        ("1弾4c marth", ["Marth, Star and Savior"]),
        ("Marth HN", ["Marth, Altean Prince"]),
        ("marth st", ["Marth, Star and Savior"]),
        ("B01 4c Merric", ["Merric, Gale Sage"]),
        ("S01 Marth HN", []),
        ("7/6 Marth", []),
    ],
)
def test_shorthand(query, names):
    assert [match["name"] for match in deckcheck.find_cards(query, game="cipher", limit=1)] == names


def test_a_title_that_fits_nothing_gives_the_units_cards():
    matches = deckcheck.find_cards("Merric the wandering sage of old")
    assert [match["name"] for match in matches] == ["Merric, Gale Sage", "Merric, Wind Mage"]
    assert "No title fits" in run("card", "zzz qqq merric").stdout


def test_several_codes_show_them_all_and_name_those_that_are_missing():
    assert [match["name"] for match in run_json("card", "B01-008,", "b1-10")["matches"]] == [CAIN, "Abel, Green Knight"]
    done = run("card", "B01-008", "B77-001", "B01-010")
    assert (done.exit_code, done.stdout.count("printings"), "the number B77-001" in done.stderr) == (1, 2, True)


def test_the_language_of_names(monkeypatch):
    imported("cipher", JAPANESE)
    assert run("card", CAIN).stdout.splitlines()[1].split(maxsplit=1) == ["Japanese", "ためしの騎士 カイン"]
    assert run("card", CAIN, "--lang", "de").stdout.startswith("Kain, Red Knight  ")
    monkeypatch.setenv("DECKCHECK_LANG", "ja_JP.UTF-8")
    assert run("card", CAIN).stdout.startswith("ためしの騎士 カイン  ")
    assert run_json("card", CAIN)["matches"][0]["name"] == CAIN
    assert "-3 ためしの騎士 カイン" in run("diff", "starter-s01", "starter-s02").stdout
    monkeypatch.setenv("DECKCHECK_LANG", "tlh")
    assert 'DECKCHECK_LANG: unknown language "tlh"' in refusal("card", CAIN)


@pytest.mark.parametrize("command", [["search", "color=red cost=1"], ["show", "starter-s01"]])
def test_wide_characters_line_up(command):
    imported("cipher", JAPANESE)
    rows = [line for line in run(*command, "--lang", "ja").stdout.splitlines() if " Red  " in line]
    assert any("カイン" in row for row in rows)
    assert len({cell_len(row[: row.rindex(" Red  ")]) for row in rows}) == 1


def test_a_users_translations(woodland):
    write(woodland / "translations.toml", '[fr]\nOak = "Chêne"\n')
    assert "Chêne" in run("search", "oak", "--game", "woodland", "--lang", "fr").stdout
    write(woodland / "translations.toml", "[fr]\nOak = 1\n")
    reload_store()
    assert "translations.toml, line 2" in refusal("card", "oak", "--game", "woodland")


def test_a_plus_counts_in_a_rarity():
    plain, foil = set(searched("rarity=ST")), set(searched("rarity=ST+"))
    assert ("Marth, Altean Prince" in foil, CAIN in plain - foil) == (True, True)


def test_skills_in_a_search():
    assert run("search", "text:damage").stdout.splitlines()[2] == "    From the hand: the targeted unit takes 1 damage."
    assert run("search", "type=unit", "--game", "art-of-war", "--text").stdout.count("From the hand") == 5
    assert "From the hand" not in run("search", "type=unit -text:damage", "--game", "art-of-war").stdout


@pytest.mark.usefixtures("full")
def test_a_list_installed_without_a_field_goes_on_and_says_so(home, monkeypatch):
    cards = json.loads(json.dumps(read_installed("cipher")).replace('"rarity"', '"ignored"'))
    monkeypatch.setenv("DECKCHECK_HOME", str(home))
    write_installed("cipher", "cards", cards, "")
    assert (run("check", "starter-s01").exit_code, card("cipher", "B01-001").values("rarity")) == (0, None)
    assert "lacks the rarity; add it with `deckcheck catalog update cipher`" in refusal("search", "rarity=SR")
    assert "the rarity of the cards of cipher" in " ".join(run("catalog", "list").stdout.split())


@pytest.mark.usefixtures("full")
class TestOnTheRealLists:
    def test_only_the_line_that_matched(self):
        lines = run("search", "B01-001 text:dragon").stdout.splitlines()
        assert lines[2:-1] == [f"    {card('cipher', 'B01-001').skills[1]}"]

    def test_facts_that_the_lists_have(self):
        assert card("cipher", "B01-001").values("rarity") == ("SR", "SR+")
        assert [card("blue-moon", "Rising Sun").values(field) for field in ("box", "capacity")] == [("Buka",), (4,)]

    def test_a_format_written_with_a_slip_of_the_list_still_works(self):
        assert searched("class=Preist") == searched("class=Priest") != []
        assert not {"Preist", "Solider", "Omniyoji"} & {m["class"] for m in run_json("search", "cost>=0")["matches"]}

    def test_nine_boxes(self):
        [boxes] = [game["samples"] for game in run_json("games")["games"] if game["id"] == "blue-moon"]
        reports = [deckcheck.check_deck(deckcheck.load_deck(name)) for name in boxes if name.startswith("box-")]
        assert [(report.verdict, report.total) for report in reports] == [("legal", 31)] * 9

    def test_cards_under_the_word_box_are_not_simply_in_the_deck(self):
        text = run("convert", "box-mimix", "-").stdout.replace("1 Cardus Nikkus\n", "") + "\nBox:\n1 Cardus Nikkus\n"
        assert (checked(text).verdict, fired(checked(text))) == ("unverified", [])

    @pytest.mark.parametrize(
        ("query", "unit"),
        [
            ("Marx crown prince of nowhere", "Xander"),
            ("Zero", "Niles"),
            ("cami", "Camilla"),
            ("Reflet male", "Robin (Male)"),
        ],
    )
    def test_sounds_beside_words(self, query, unit):
        assert (first(query)["unit"], first(query)["exact"]) == (unit, False)


def test_a_box_needs_the_list():
    assert "`deckcheck catalog update blue-moon`" in refusal("check", "box-mimix")
