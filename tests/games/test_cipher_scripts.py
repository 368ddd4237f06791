"""Scripts: their faults, those that are shipped, and a user's own."""

import re
from random import Random

import pytest
from duelling import game_of, play_at_random
from support import SHARED, refusal, run, run_json, sample_text, write

import deckcheck
from deckcheck.analysis.piles import pile_for
from deckcheck.cards.names import name_key
from deckcheck.cards.store.loading import store
from deckcheck.errors import DeckcheckError
from deckcheck.games.cipher.decks import deck_list, face_of, with_skills
from deckcheck.games.cipher.skills import library
from deckcheck.games.cipher.skills.library import scripts_folder, scripts_in, skills_in, text_of

FILES = sorted(scripts_folder().glob("[BSP]*.txt"))
SHIPPED = {number: [line.text for line in lines] for path in FILES for number, lines in scripts_in(path).items()}


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("act: drow 1", 'unknown verb "drow"'),
        ("act: to_hand c", 'unknown word or unbound name "c"'),
        ("act: may { c = 1 of hand }; to_top c", 'unknown word or unbound name "c"'),
        ("act: hand = 1 of retreat", 'the name "hand" is taken'),
        ("act: to_hand retreat[Flyer]", 'unknown symbol "Flyer"'),
        ("act: to_hand retreat[tall]", 'unknown quality "tall"'),
        ("act: to_hand retreat[height>2]", 'unknown figure "height"'),
        ("act: to_hand 3", "cards must stand here, and this is a number"),
        ("act: draw my_turn", "a number must stand here, and this is a test"),
        ("act: to_hand top", '"top" takes 1 in brackets, and has 0'),
        ("act: to_hand self tapped", 'unknown way to to_hand: "tapped"'),
        ("act: grow hand", '"grow" needs under(...)'),
        ("act: deploy hand beside", "wrong number of things in brackets"),
        ("act: self get wings until turn", 'unknown modifier "wings"'),
        ("act: self get orbs until turn", '"orbs" takes amount in brackets'),
        ("act: self get range(Bow) until turn", '"range" takes numbers in brackets'),
        ("act: self get orbs(hand) until turn", "only a plain number"),
        ("act: self get no_move[front] until turn", '"no_move" takes no filter'),
        ("act: self get +10", "say until when"),
        ("act: self get +10 until noon", 'unknown duration "noon"'),
        ("act once once: draw 1", '"once" stands twice'),
        ("act may: draw 1", '"may" stands twice, or is not for this kind'),
        ("act in pile: draw 1", 'unknown zone "pile"'),
        ("always: draw 1", "a constant skill can only say what cards get"),
        ("always if hand[Red]: self get +10", 'a constant skill can count "hand", but not look at it'),
        ("innate: allies get +10", "an innate skill is only for self"),
        ("on sneezes(self): draw 1", 'unknown event "sneezes"'),
        ("on turn_ends(self): draw 1", '"turn_ends" has these parts: none'),
        ("on moved by wind: draw 1", 'unknown cause "wind"'),
        ("on moved(u = allies) or tapped: to_hand u", "must bind the same names"),
        ("support sleeping: draw 1", 'unknown role "sleeping"'),
        ("emblem Atack", 'unknown emblem "Atack"'),
        ("emblem Hero", "needs a colour or a name"),
        ("emblem Attack Red", "takes nothing after it"),
        ("Draw 1 card.", 'cannot read "Draw 1 card."'),
        ("act: draw 1 ?", 'cannot read "?"'),
        ("act: draw 1;", "the line ends too soon"),
        (f"act if {'not ' * 50}hand: draw 1", "past the limit"),
        (f"act: draw {'1 + ' * 400}1", "past the limit"),
    ],
    ids=lambda value: value[:30],
)
def test_a_faulty_script_is_refused(script, cause):
    with pytest.raises(DeckcheckError, match=re.escape(cause)):
        skills_in(script, 1)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_every_shipped_script_compiles_and_stands_in_its_file(path):
    for number, lines in scripts_in(path).items():
        assert number.startswith(path.stem)
        assert all(skills_in(line.text, 1) or line.text in ("fact", "") for line in lines), number


def test_a_fault_in_a_shipped_file_names_its_line(monkeypatch, tmp_path):
    write(tmp_path / "B01.txt", "# A comment\nB01-003\n  act: draw 1\n  act: to_hand those\n")
    monkeypatch.setattr(library, "scripts_folder", lambda: tmp_path)
    error = refusal("goldfish", "starter-s01")
    assert 'B01.txt, line 4: the script of "Marth, Altean Prince": unknown word or unbound name "those"' in error


def test_scripts_fit_their_cards(full):
    catalog = store().catalog("cipher")
    units = {name_key(unit) for card in catalog.cards for unit in card.values("unit")}
    for number, script in SHIPPED.items():
        card = catalog.numbered(number[:7])
        assert len(script) == len(card.skills if number == "B14-040c" else text_of(card, number)), number
        names = re.findall(r'(?<!emblem\()"([^"]+)"(?!\))', " ".join(script))
        assert [name for name in names if name_key(name) not in units] == [], number


def test_the_starters_and_the_players_decks_are_played_whole(full):
    names = ["two-colours", "one-red", "dear-change", "player-tiki", "player-sakura"]
    for name in names + [f"starter-s{number:02}" for number in range(1, 13)]:
        deck = deckcheck.load_deck(SHARED / f"cases/cipher/{name}.txt")
        pile = pile_for(deck, "B02-013" if name == "player-sakura" else None)
        assert deck_list(pile).skills.not_played == {}, name


def test_a_printing_with_other_skills_has_its_own_script(full):
    camilla = store().catalog("cipher").by_id("B11-101")
    assert ["Black" in face_of(camilla, code).script[1] for code in ("B11-101", "S04-003")] == [False, True]
    assert ["<Black>" in text_of(camilla, code)[1] for code in ("B11-101", "S04-003")] == [False, True]


def test_the_four_weapons_are_corrected(full):
    catalog = store().catalog("cipher")
    weapons = [catalog.by_id(number).values("type")[1] for number in ("S08-004", "B15-011", "B15-012", "B17-090")]
    assert weapons == ["Sword", "Lance", "Lance", "Lance"]


def test_the_samples_play_the_same_before_and_after_an_update(request):
    def results():
        return [run_json("goldfish", f"starter-s0{each}", "--games", 40, "--seed", 1)["results"] for each in "127"]

    before = results()
    request.getfixturevalue("full")
    assert results() == before


@pytest.mark.sweep
@pytest.mark.parametrize("seed", [0, 1])
def test_random_play_with_every_scripted_card_never_gains_or_loses_one(full, seed):
    chance, catalog = Random(seed), store().catalog("cipher")
    faces = [with_skills(face_of(catalog.numbered(number[:7]), number)) for number in SHIPPED]
    faces.sort(key=lambda face: (sorted(face.colors), chance.random()))
    for start in range(0, len(faces), 12):
        decks = [chance.sample(some * 3, len(some) * 3) for some in [faces[max(start - 3, 0) : start + 12]] * 2]
        table, players = game_of(decks, seed + start)
        assert play_at_random(table, players, chance, steps=120).board.turns > 1


def own_card(home, keys):
    facts = 'color = "Red"\ncost = 1\npromote = []\nattack = 40\nsupport = 10\nrange = 1'
    write(home / "catalogs/cipher/cards.toml", f'[[cards]]\nname = "Zork, Guest"\n{facts}\n{keys}\n')
    return write("deck.txt", sample_text("starter-s01") + "40 Zork, Guest\n")


def skills_of_zork(deck):
    log = run_json("goldfish", deck, "--games", 1, "--seed", 1, "--log", 1, "--dummy", 900)["log"]
    return {
        (event["number"], event["emblem"])
        for event in log
        if event["action"] == "skill" and event["card"] == "zork-guest"
    }


@pytest.mark.parametrize(
    ("keys", "skills"),
    [
        ('text = "Whatever it says."\nscript = """\nact once: draw 1\nemblem Attack\n"""', {(1, None), (2, "Attack")}),
        ('text = ""\nemblem = ["hero"]', {(1, "Hero")}),
    ],
)
def test_a_users_card_may_have_a_script_or_an_emblem(home, keys, skills):
    assert skills_of_zork(own_card(home, keys)) == skills


@pytest.mark.parametrize("text", ["Draw a card.", "|ATK SUPP| Attack Emblem: +20."])
def test_a_users_card_with_only_a_text_is_an_unknown_fact(home, text):
    deck = own_card(home, f'text = "{text}"')
    assert 'what the text of "Zork, Guest" does is unknown' in refusal("goldfish", deck, exit_code=3)
    assert "No skill is played." in run("goldfish", deck, "--games", 1, "--skills", "none").stdout


def test_a_fault_in_a_users_script_names_its_line(home):
    deck = own_card(home, 'script = """\nact: draw 1\nact: to_hand retreat["Cain", Flyer]\n"""')
    assert 'cards.toml, line 11: the script of "Zork, Guest": unknown symbol "Flyer"' in refusal("goldfish", deck)


@pytest.mark.parametrize("flags", [("--games", 5), ("--log", 1)])
def test_a_deck_with_an_unscripted_line_says_so_first(home, flags):
    deck = own_card(home, 'text = "One.\\nTwo."\nemblem = ["Attack"]')
    result = run("goldfish", deck, *flags)
    assert result.stdout.startswith("Not played: 1 of the 49 lines of text in deck.txt") and result.exit_code == 3
    assert "Zork, Guest: line 1" in run("goldfish", deck, "--games", 1, "--verbose").stdout
    assert run("goldfish", deck, *flags, "--skills", "none").exit_code == 0
