"""The shipped catalogs, installed lists, and a user's own cards and games."""

import json

import pytest
from support import ROOT, checked, fired, refusal, run, run_json, write

import deckcheck
from deckcheck.analysis.piles import pile_for
from deckcheck.cards.store.card_files import validate_cards
from deckcheck.cards.store.game_files import load_game
from deckcheck.cards.store.importers import cipher
from deckcheck.cards.store.loading import store
from deckcheck.files.toml import TomlFile
from deckcheck.files.validation import validated
from deckcheck.odds.deal import Settings
from deckcheck.odds.usual import usual_goals
from deckcheck.rules.loading import load_format
from deckcheck.rules.schema import FormatTable


@pytest.mark.parametrize("folder", sorted((ROOT / "catalogs").iterdir()), ids=lambda folder: folder.name)
def test_the_shipped_data_is_valid_and_holds_no_rules_text(folder):
    file = TomlFile.read(folder / "game.toml")
    game = load_game(folder.name, file, built_in=False)
    assert game.default_format in validated(file, dict[str, FormatTable], "formats")
    for path in folder.glob("*cards.toml"):
        validate_cards(TomlFile.read(path), store().game(folder.name))
    catalog = store().catalog(folder.name)
    names = [(card, name) for card in catalog.cards for name in card.names]
    names += [(card, name) for card in catalog.cards for _, name in catalog.translations.of(card) if not card.codes]
    assert all(catalog.named(name) is own for own, name in names)
    # Art of War's are our own summaries, since its cards bear icons.
    assert all(text.startswith("From the hand: ") for card in catalog.cards for text in card.skills)


@pytest.mark.usefixtures("full")
@pytest.mark.parametrize("sample", ["starter-s01", "box-vulca", "first-army", "kratos-illustration"])
def test_the_shipped_filters_pass_the_checks_that_a_users_would(sample, monkeypatch):
    deck = deckcheck.load_deck(sample)
    monkeypatch.setitem(vars(deck.game), "built_in", False)
    assert all(load_format(deck.catalog, name).rules for name in deck.game.formats)
    assert len(usual_goals(pile_for(deck), Settings())) == len(
        [question for question in deck.game.questions if not question.each]
    )


@pytest.mark.parametrize(
    ("game", "content", "message"),
    [
        (
            "blue-moon",
            b"P:Test\nN:Owl\nT:0\nM:0:0:0\nN:Elk\nT:0\nM:0:1:0",
            "it holds 2 cards, but the Blue Moon list has 279",
        ),
        ("blue-moon", b"N:Owl\nT:3", 'line 2: not the Blue Moon card list: cannot read "T:3"'),
        ("blue-moon", b"N:Owl\nT:1", 'line 1: "Owl" lacks its T: or M: line'),
        ("cipher", b'[{"Title": ', "line 1: not the Cipher card list: broken JSON"),
        ("cipher", b"[{}]", "entry 1 Character is missing"),
        ("art-of-war", b"", "line 1: no column is headed name"),
    ],
)
def test_a_wrong_list_is_not_installed(game, content, message, home):
    assert message in refusal("catalog", "import", game, write("list", content))
    assert not home.exists()


def test_entries_merge_by_name_by_number_and_by_correction():
    def entry(title, *codes):
        arts = [{"CardCode": code, "SetCode": code[:3], "SeriesNo": 1, "Rarity": code[7:]} for code in codes]
        figures = {"Cost": "X", "ClassChangeCost": "-", "Attack": "10", "Support": "0", "MinRange": 1, "MaxRange": 2}
        words = {"Character": "Owl", "Title": title, "Class": "-", "Skill": "-", "Color": ["None"], "Type": ["STaff "]}
        return {**figures, **words, "AlternateArts": arts}

    entries = [
        entry("Wise", "B01-001N"),
        entry("Other", "B01-002N"),
        entry("Sage", "B01-001R"),
        entry("Sgae", "P02-001PR"),
    ]
    merged, other = cipher.read_list(json.dumps(entries), {"titles": {"Sgae": "Sage"}, "series": {"P02": 7}})
    assert (merged["name"], merged["aliases"], other["name"]) == ("Owl, Wise", ["Owl, Sage", "Owl, Sgae"], "Owl, Other")
    assert [printing["series"] for printing in merged["printings"]] == [1, 1, 7]
    assert (merged["cost"], merged["color"], merged["type"], merged["range"]) == ("X", "Colorless", "Staff", [1, 2])


@pytest.mark.parametrize("damage", [b"", b"\0\xff", b"[]\n[]", b'{"version": 1, "game": "cipher", "crc32": 1}\n[]'])
def test_a_damaged_catalog_says_what_to_do_and_spares_the_other_games(home, damage):
    write(home / "catalogs/cipher/installed.jsonl", damage)
    for arguments in (["check", "starter-s01"], ["check", write("a.txt", "4 B01-008")], ["catalog", "list"]):
        assert "damaged; run `deckcheck catalog update cipher`" in refusal(*arguments)
    assert run("check", write("b.txt", "King\n20 Archer")).exit_code == 0


def test_a_fifth_game_is_only_data(woodland):
    path = write("a.txt", "4 Oak Guard\n3 Elm Archer")
    [deck] = run_json("check", path, "--format", "event", exit_code=1)["decks"]
    assert (deck["game"], [(f["rule"], f["actual"], f["allowed"]) for f in deck["findings"]]) == (
        "woodland",
        [("deck-size", 7, 8)],
    )
    assert run_json("card", "oak gaurd")["matches"][0]["cost"] == 2
    assert run_json("odds", path, "[kind=a]=2", "--mulligans", 0)["fraction"] == "2/7"
    assert run_json("stats", path)["charts"][0]["counts"] == {"a": 4, "b": 3}
    assert "has no pilot" in refusal("goldfish", path)


def test_an_added_cards_missing_facts_are_unknown(home):
    write(home / "catalogs/blue-moon/cards.toml", '[[cards]]\nname = "Sea Wolf"\ntype = "character"\npeople = "Buka"')
    text = run("convert", "box-vulca", "-").stdout.replace("Blaze", "Sea Wolf")
    assert fired(checked(text), "unknown") == [("moon-limit", None, None)]


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        (
            "cards.toml",
            '[[cards]]\nname = "A"\n\n[[cards]]\nname = "B"\ncots = 1',
            'line 6: unknown key "cots". Did you mean "cost"?',
        ),
        (
            "cards.toml",
            '[[cards]]\nname = "A"\ncost = "two"',
            "line 3: cards.cost is 'two', but should be a whole number",
        ),
        (
            "cards.toml",
            '[[cards]]\nname = "A"\n[[cards]]\nname = "a"',
            'line 3: "a" shares a name or code with an earlier card',
        ),
        ("game.toml", 'name = "W"\nformats = {}', 'the key "default_format" is missing'),
        ("game.toml", 'name = "W"\ndefault_format = "a"\nformats.b = {}', 'line 2: unknown format "a"'),
    ],
)
def test_mistakes_in_a_users_data(woodland, file, content, message):
    write(woodland / file, content)
    assert message in refusal("card", "a", "--game", "woodland")


def test_a_games_own_word_marks_its_leader(woodland):
    with (woodland / "game.toml").open("a") as game:
        game.write('[leader]\nword = "Captain"\ncandidates = "cost=1"\n')
        game.write('[formats.casual.rules.leader]\nkind = "leader"\nallow = "kind=b"\n')
    said = run("check", write("a.txt", "Game: woodland\n2 Xeno Scout\n2 Zoë")).stdout
    assert "Mark it with `Captain:`" in said and "MC" not in said
