import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from support import ROOT, card, checked, fired, refusal, run, run_json, write

import deckcheck
from deckcheck.app.dealing import pile_for
from deckcheck.cards.importers import cipher
from deckcheck.cards.schema import validate_cards, validate_game
from deckcheck.cards.store import store
from deckcheck.files.toml import TomlFile
from deckcheck.odds.deal import Settings
from deckcheck.odds.usual import usual_goals
from deckcheck.rules.formats import load_format
from deckcheck.rules.schema import validate_game_formats

LIST = b"P:Test\nN:Old Owl\nT:0\nM:0:0:0\n\n# a comment\nN:Young Owl\nM:0:1:2\nV:1:0\nF:FREE | GANG_TOP\nT:1\nS:Hoot.\n"
GAME = """name = "Owls"
default_format = "any"
formats.any.rules.size = {{ kind = "count", min = 1 }}
fields = {{ moons = {{ type = "number" }}, icon = {{ type = "text", many = true }} }}
upstream = {{ importer = "blue-moon-ai", url = "{url}", sha256 = "{sha256}", cards = 2, credit = "the tests" }}
"""


@pytest.mark.parametrize("folder", sorted((ROOT / "catalogs").iterdir()), ids=lambda folder: folder.name)
def test_the_shipped_data_is_valid_and_holds_no_rules_text(folder):
    file = TomlFile.read(folder / "game.toml")
    game = validate_game(file)
    validate_game_formats(file)
    assert game["default_format"] in game["formats"]
    for path in folder.glob("*cards.toml"):
        validate_cards(TomlFile.read(path), store().game(folder.name))
    catalog = store().catalog(folder.name)
    names = [(own, name) for own in catalog.cards for name in own.names]
    names += [(own, name) for own in catalog.cards for _, name in catalog.translations.of(own) if not own.codes]
    assert all(catalog.named(name) is own for own, name in names)
    # Art of War's are our own summaries, since its cards bear icons.
    assert all(text.startswith("From the hand: ") for own in catalog.cards for text in own.skills)


@pytest.mark.usefixtures("full")
@pytest.mark.parametrize("sample", ["starter-s01", "box-vulca", "first-army", "kratos-illustration"])
def test_the_shipped_filters_pass_the_checks_that_a_users_would(sample, monkeypatch):
    deck = deckcheck.load_deck(sample)
    monkeypatch.setattr(deck.game, "built_in", False)
    assert all(load_format(deck.catalog, name).rules for name in deck.game.format_ids)
    assert len(usual_goals(pile_for(deck), Settings())) == len([own for own in deck.game.questions if not own.each])


class Upstream(BaseHTTPRequestHandler):
    release = threading.Event()

    def do_GET(self):
        if self.path == "/slow":
            self.release.wait(10)
            return
        self.send_response(404 if self.path == "/missing" else 200)
        self.send_header("Content-Length", str(60_000_000 if self.path == "/huge" else len(LIST)))
        self.end_headers()
        self.wfile.write({"/cut": LIST[:20], "/other": LIST.replace(b"Old", b"Odd")}.get(self.path, LIST))

    def log_message(self, *_):
        pass


@pytest.fixture
def server(home):
    """A game whose list is on a server of our own."""
    Upstream.release.clear()
    with ThreadingHTTPServer(("127.0.0.1", 0), Upstream) as httpd:
        threading.Thread(target=httpd.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{httpd.server_port}"
        write(home / "catalogs/owls/game.toml", GAME.format(url=f"{url}/list", sha256=hashlib.sha256(LIST).hexdigest()))
        yield url
        Upstream.release.set()
        httpd.shutdown()


def owls():
    return next((c["state"], c["cards"]) for c in run_json("catalog", "list")["catalogs"] if c["game"] == "owls")


def test_update_installs_the_list(server):
    assert owls() == ("partial", 0)
    assert run_json("catalog", "update", "owls") == {
        "installed": [{"game": "owls", "cards": 2, "pinned": True, "lists": ["cards"]}]
    }
    assert owls() == ("complete", 2)
    assert card("owls", "Young Owl").values("icon") == ("free", "gang top")


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("other", "its sha256 is"),
        ("cut", "cut off after 20"),
        ("missing", "404"),
        ("slow", "timed out"),
        ("huge", "50 MB"),
    ],
)
def test_a_failed_update_leaves_the_old_catalog(server, home, path, cause):
    run("catalog", "update", "owls")
    before = (home / "catalogs/owls/installed.jsonl").read_bytes()
    said = refusal("catalog", "update", "owls", "--url", f"{server}/{path}", "--timeout", 0.3 if path == "slow" else 20)
    assert cause in said
    assert "`deckcheck catalog import owls FILE`" in said
    assert (home / "catalogs/owls/installed.jsonl").read_bytes() == before


def test_a_terminal_offers_the_update(server, terminal):
    result = run("check", write("a.txt", "Game: owls\n2 Young Owl"), stdin="y\n")
    assert (result.exit_code, owls()) == (0, ("complete", 2))


@pytest.mark.parametrize(
    ("game", "content", "message"),
    [
        ("blue-moon", LIST, "it holds 2 cards, but the Blue Moon list has 279"),
        ("blue-moon", b"N:Owl\nT:3", 'line 2: not the Blue Moon card list: cannot read "T:3"'),
        ("blue-moon", b"N:Owl\nT:1", 'line 1: "Owl" lacks its T: or M: line'),
        ("cipher", b'[{"Title": ', "line 1: not the Cipher card list: broken JSON"),
        ("cipher", b"[{}]", "entry 1 Character: Field required"),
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


def test_an_installed_catalog_of_version_1_opens(server, home):
    write(home / "catalogs/owls/installed.jsonl", (ROOT / "tests/fixtures/installed-v1.jsonl").read_bytes())
    assert checked("2 Young Owl").hash == hashlib.sha256(b"owls\n2 HOAX 01\n").hexdigest()[:20]


@pytest.mark.parametrize("damage", [b"", b"\0\xff", b"[]\n[]", b'{"version": 1, "game": "cipher", "crc32": 1}\n[]'])
def test_a_damaged_catalog_says_what_to_do_and_spares_the_other_games(home, damage):
    write(home / "catalogs/cipher/installed.jsonl", damage)
    for arguments in (["check", "starter-s01"], ["check", write("a.txt", "4 B01-008")], ["catalog", "list"]):
        assert "damaged; run `deckcheck catalog update cipher`" in refusal(*arguments)
    assert run("check", write("b.txt", "King\n20 Archer")).exit_code == 0


def test_a_data_folder_that_cannot_be_written(server, home):
    (home / "catalogs/owls/installed.jsonl").mkdir()
    assert "set DECKCHECK_HOME" in refusal("catalog", "update", "owls")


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
