"""Lists of other names, on invented ones, and then the real Japanese list."""

import hashlib
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from other_names import GERMAN, JAPANESE, OLDER, imported
from support import card, checked, deck_of, fired, held, refusal, run, run_json, sample_text, write
from terminals import on_terminal

from deckcheck.cards.store.loading import store

OWLS = "P:Test\nN:Old Owl\nT:0\nM:0:0:0\n"
OWL_NAMES = 'msgid "Old Owl"\nmsgstr "Alte Eule"\n'
OWL_GAME = """name = "Owls"
default_format = "any"
formats.any.rules.size = {{ kind = "count", min = 1 }}
upstream = {{ importer = "blue-moon-ai", url = "{url}/cards", sha256 = "{cards}", cards = 1, credit = "the tests" }}

[[name_lists]]
id = "german"
holds = "German names"
language = "de"
importer = "gettext"
url = "{url}/names"
sha256 = "{names}"
cards = 1
credit = "the tests"
"""
TWINS = ("Caeda, Winged Princess of Talys", "Caeda, Winged Pegasus of Talys")


@pytest.mark.parametrize(
    ("game", "content", "line", "name"),
    [
        ("cipher", JAPANESE, "2 ためしの騎士 カイン", "Cain, Red Knight"),
        ("cipher", JAPANESE, "「ためしの騎士ｶｲﾝ」×２", "Cain, Red Knight"),
        ("cipher", OLDER, "2 Cain, Trial Rider", "Cain, Red Knight"),
        ("blue-moon", GERMAN, "2 Probefeuer", "Blaze"),
    ],
)
def test_an_imported_name_is_its_card(game, content, line, name):
    assert name not in held(deck_of(line, game))
    done = imported(game, content)
    assert (done.exit_code, "differs from the pinned list" in done.stderr) == (0, True)
    assert held(deck_of(line, game)) == {name: 2}


def test_a_list_that_is_cut_short_is_refused():
    assert "2,580" in refusal("catalog", "import", "cipher", write("list", JAPANESE))


def test_json_keeps_the_english_name_and_adds_the_others():
    imported("cipher", JAPANESE)
    [match, *_] = run_json("card", "ためしの騎士 カイン")["matches"]
    assert (match["name"], match["names"]["ja"]) == ("Cain, Red Knight", "ためしの騎士 カイン")


def test_a_faulty_list_is_refused_with_its_line():
    assert "list, line 4: not the list of older" in refusal("catalog", "import", "cipher", write("list", OLDER + "?"))


def test_a_damaged_list_of_names_stops_no_check(home):
    imported("cipher", JAPANESE)
    write(home / "catalogs/cipher/names-japanese.jsonl", "{")
    assert checked("2 ためしの騎士 カイン\n" + sample_text("starter-s01")).verdict == "unverified"
    assert "damaged; run `deckcheck catalog update cipher`" in refusal("catalog", "list")


def test_a_japanese_deck_is_told_once_how_to_get_the_names():
    lines = ["主人公：アリティアの王子 マルス", "赤の騎士 カイン×4", "緑の騎士 アベル×4", "タリスの心 シーダ×4"]
    done = run("check", write("a.txt", "\n".join(lines)))
    assert done.exit_code in (1, 3)
    assert " ".join(done.stdout.split()).count("`deckcheck catalog update cipher`") == 1


@pytest.fixture
def served(home):
    """The folder of a server of our own, which has a game's two lists."""
    folder = write("served/cards", OWLS).parent.resolve()
    write("served/names", OWL_NAMES)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as httpd:
        threading.Thread(target=httpd.serve_forever, args=(0.01,), daemon=True).start()
        sums = {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in folder.iterdir()}
        write(home / "catalogs/owls/game.toml", OWL_GAME.format(url=f"http://127.0.0.1:{httpd.server_port}", **sums))
        yield folder
        httpd.shutdown()


def test_an_update_installs_every_list_under_a_progress_bar(served):
    exit_code, screen = on_terminal("catalog", "update", "owls")
    assert (exit_code, "Owls, German names" in screen, "100%" in screen) == (0, True, True)
    assert held(deck_of("3 Alte Eule", "owls")) == {"Old Owl": 3}


def test_a_yes_to_the_offer_installs_every_list(served, home, terminal):
    assert run("card", "Alte Eule", "--game", "owls", stdin="y\n").exit_code == 0
    assert len(list(Path(home, "catalogs/owls").glob("*.jsonl"))) == 2


@pytest.mark.parametrize(("spoilt", "kept"), [("names", "installed.jsonl"), ("cards", "names-german.jsonl")])
def test_one_failed_download_stops_no_other(served, home, spoilt, kept):
    write(served / spoilt, "something else")
    assert "its sha256 is" in refusal("catalog", "update", "owls")
    assert [path.name for path in Path(home, "catalogs/owls").glob("*.jsonl")] == [kept]


@pytest.mark.usefixtures("full")
def test_every_number_has_its_japanese_name():
    catalog = store().catalog("cipher")
    numbers = [(number, card) for card in catalog.cards for number in card.numbers]
    assert len(numbers) == 2586
    for _, listed in numbers:
        name = catalog.names_by_language(listed)["ja"]
        [entry] = deck_of(f"{name}×3", "cipher").deck.entries
        assert (entry.card.identity, entry.copies) == (listed.identity, 3), name


@pytest.mark.usefixtures("full")
def test_two_translations_of_one_card_share_its_limit_and_its_ban():
    twins = [card for card in store().catalog("cipher").cards if card.twin_id]
    assert len(twins) == 8
    # A deck may hold any number of Risen.
    for each in (twin for twin in twins if not twin.has("unit", "Risen")):
        twin = next(other for other in twins if other.id == each.twin_id)
        assert ("copy-limit", 5, 4) in fired(checked(f"3 {each.name}\n2 {twin.name}"))
    house = write("house.toml", f'game = "cipher"\nextends = "unlimited"\nbanned = ["{TWINS[0]}"]')
    assert ("banned", 1, 0) in fired(checked(f"1 {TWINS[1]}", format=str(house)))


@pytest.mark.usefixtures("full")
def test_twins_keep_their_own_ids_and_so_their_hashes():
    assert [card("cipher", name).id for name in TWINS] == ["B13-054", "P15-006"]
    assert checked(f"1 {TWINS[0]}").hash != checked(f"1 {TWINS[1]}").hash
