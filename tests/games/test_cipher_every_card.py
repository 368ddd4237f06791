"""The shipped scripts, against the printed cards and in play."""

import re
from random import Random

import pytest
from duelling import ANN, BEN, CY, DI, END, FILLER, after, attack, card, ids, move, position, reason
from exercising import Exerciser
from script_checks import differences
from support import ROOT, run_json, write

from deckcheck.cards.store.loading import store
from deckcheck.games.cipher.decks import face_of, with_skills
from deckcheck.games.cipher.skills.library import NOT_PLAYED, scripts_folder, scripts_in

FILES = sorted(scripts_folder().glob("[BSP]*.txt"))
SHIPPED = {number: [line.text for line in lines] for path in FILES for number, lines in scripts_in(path).items()}

# Lines, as number.line, whose script rightly has other marks than the printed line. Line 0 is the whole card.
KNOWN_DIFFERENCES = {
    "it repeats or changes another skill": "B04-044.3 B05-089.2 B12-047.2 B12-061.3 B12-068.3 B12-071.3 B16-027.2 "
    "B20-051.1 B20-051.2",
    "a duration that the card leaves unsaid": "B03-072.2 B05-082.1 B07-010.3 B07-030.2 B11-048.0",
    "the same in other words": "B03-058.2 B07-098.3 B09-078.1 B10-036.3 B10-039.2 B11-076.1 B11-079.1 B17-115.1 "
    "B20-054.1 B22-057.1 B22-087.2 P02-010.1 P09-003.1",
    "two units have that name in Japanese": "B18-033.2 B20-002.2 B20-004.2 B21-017.2 B22-089.1",
    "it tells printings apart": "B14-040c.2 B20-001.1 B20-001SR+.1",
    "a list has lost a line or a bracket": "B06-049.1 B19-029.0",
}
# Random games seldom get this far, so each has a position below.
RARE = {"B05-099.2", "B07-034.2", "B10-076.2", "B11-004.1", "B11-073.2", "B19-058.2", "B21-100.2", "P05-004.2"}


@pytest.fixture
def catalog(full):
    return store().catalog("cipher")


def test_every_card_has_a_script(catalog):
    assert {each.id for each in catalog.cards} <= SHIPPED.keys()


def test_the_docs_name_the_lines_that_are_not_played():
    unplayed = {
        (number, str(line)) for number, script in SHIPPED.items() for line, text in enumerate(script, 1)
        if text == NOT_PLAYED
    }  # fmt: skip
    listed = re.findall(
        r"^\| ([BSP]\d\d-\d{3}) \| [^|]+ \| (\d) \|", (ROOT / "docs/goldfish.md").read_text("utf-8"), re.M
    )
    assert set(listed) == unplayed and len(unplayed) <= 25


def test_scripts_agree_with_the_printed_lines(catalog):
    found = {
        f"{number}.{line}" for number, script in SHIPPED.items() for line, _ in differences(catalog, number, script)
    }
    assert found == set(" ".join(KNOWN_DIFFERENCES.values()).split())


@pytest.mark.parametrize(
    ("old", "new", "marks"),
    [
        ("+40", "+30", ["+number 30", "-number 40"]),
        ('"Abel"', '"Cain"', ["-name Abel", "+name Cain"]),
        ("until battle", "until turn", ["-until battle", "+until turn"]),
        ("attacks(self)", "attacks(self[Flier]) once", ["+once", "+symbol Flier"]),
        ("allies[", "allies[other, ", ["+other"]),
    ],
)
def test_a_wrong_script_is_noticed(catalog, old, new, marks):
    first, second = SHIPPED["B01-007"]
    assert differences(catalog, "B01-007", [first, second.replace(old, new)]) == [(2, mark) for mark in marks]


@pytest.mark.sweep
def test_every_skill_works_in_random_games(catalog, monkeypatch):
    faces = [with_skills(face_of(catalog.numbered(number[:7]), number)) for number in SHIPPED]
    exerciser = Exerciser(faces, monkeypatch)
    idle = {
        f"{face.id}.{skill.line}"
        for face in faces
        for skill in exerciser.idle_skills(face, games=10 if any(each.startswith(face.id) for each in RARE) else 1000)
    }
    assert idle <= RARE


def random_deck(catalog, chance):
    """Legal, and of one or two colours."""
    colors = set(
        chance.sample(
            sorted({color for each in catalog.cards for color in each.values("color")}), chance.choice([1, 2])
        )
    )
    pool = [each for each in catalog.cards if colors & set(each.values("color"))]
    main = chance.choice([each for each in pool if each.number("cost") == 1])
    others = chance.sample([each for each in pool if each is not main], 25)
    return f"Main Character: {main.id}\n" + "".join(f"2 {each.id}\n" for each in (main, *others))


@pytest.mark.parametrize("first", [0, *(pytest.param(n, marks=pytest.mark.sweep) for n in range(10, 200, 10))])
def test_the_pilot_finishes_games_with_random_legal_decks(catalog, first):
    for seed in range(first, first + 10):
        text = random_deck(catalog, Random(seed))
        deck = write("random.txt", text)
        assert run_json("check", deck, "--format", "unlimited")["decks"][0]["verdict"] == "legal"
        is_whole = not any(NOT_PLAYED in SHIPPED[number] for number in re.findall(r"[BSP]\d\d-\d{3}", text))
        assert run_json("goldfish", deck, "--games", 10, "--seed", seed, exit_code=0 if is_whole else 3)["games"] == 10


def printed(number, name, **facts):
    return card(name, *SHIPPED[number], **facts)


@pytest.mark.parametrize(("bond", "is_deployed"), [("Green", True), ("Red", False)])
def test_emma_comes_into_play_when_an_enemy_has_her_discarded(bond, is_deployed):
    emma, thief = printed("B05-099", "Emma"), card("Thief", "act: to_retreat foe.hand")
    table = position({"front": [ANN, thief]}, {"hand": [emma], "bonds": [card("Bond", color=bond)]})
    assert ("Emma" in ids(after(table, move("use", thief, yes=[emma])), "units", 1)) == is_deployed


@pytest.mark.parametrize(("has_canas", "cards"), [(True, 1), (False, 2)])
def test_canas_stops_triggers_at_the_start_of_a_turn(has_canas, cards):
    early = card("Early", "on turn_starts if my_turn: draw 1")
    table = position({"front": [ANN, *[printed("B07-034", "Canas")] * has_canas]}, {"front": [BEN, early]})
    assert len(ids(after(table, END), "hand", 1)) == cards


@pytest.mark.parametrize(("tomes", "orbs"), [(4, 3), (3, 4)])
def test_ophelia_breaks_two_orbs_at_100(tomes, orbs):
    ophelia = printed("B10-076", "Ophelia high", attack=60, cost=4, promote=3)
    mages = [card(f"Mage{n}", type="Tome") for n in range(tomes)]
    table = position({"front": [ANN, (card("Ophelia low"), ophelia), *mages]})
    assert len(ids(after(table, move("attack", ophelia, BEN)), "orbs", 1)) == orbs


@pytest.mark.parametrize(("main", "is_spared"), [("Eirika", True), ("Ben", False)])
def test_ephraim_is_spared_for_an_orb(main, is_spared):
    ephraim = printed("B11-004", "Ephraim", attack=10)
    table = after(position(foe={"front": [card(main), ephraim]}), move("attack", ANN, ephraim, yes=[ephraim]))
    assert ("Ephraim" in ids(table, "units", 1), len(ids(table, "orbs", 1))) == (is_spared, 5 - is_spared)


@pytest.mark.parametrize(("color", "zone"), [("Red", "hand"), ("Blue", "retreat")])
def test_rinea_comes_back_from_a_red_allys_skill(color, zone):
    rinea, berkut = printed("B11-073", "Rinea"), card("Berkut", 'act cost destroy allies["Rinea"]: draw 0', color=color)
    table = after(position({"front": [ANN, berkut, rinea]}), move("use", berkut, yes=[rinea]))
    assert ids(table, zone) == ["Rinea"]


def test_quan_is_stronger_only_if_a_skill_deploys_him():
    quan, caller = printed("B19-058", "Quan"), card("Caller", "act: deploy hand")
    you = {"front": [ANN, caller], "hand": [quan], "bonds": [FILLER]}
    assert attack(after(position(you), move("use", caller)), quan) == 60
    assert attack(after(position(you, phase="deploy"), move("deploy", quan)), quan) == 40


def test_freyr_follows_a_bond_that_a_support_skill_places():
    freyr, giver = printed("B21-100", "Freyr"), card("Giver", "support attacking: to_bonds hand")
    table = position({"hand": [DI], "pile": [giver]}, {"front": [BEN, CY], "hand": [freyr]})
    table = after(table, move("attack", ANN, CY, yes=[freyr, giver]))
    assert (ids(table, "bonds", 1), ids(table, "hand", 1)) == (["Freyr"], ["Filler"])


def test_ilyana_reaches_the_back_line_after_seven_meals():
    ilyana = printed("P05-004", "Ilyana")
    table = position({"front": [ANN, ilyana], "hand": [FILLER] * 7}, {"front": [CY], "back": [BEN], "main": BEN})
    meal, blow = move("use", ilyana), move("attack", ilyana, BEN)
    assert "range" in reason(table.copy(), *[meal] * 6, blow)
    assert len(ids(after(table, *[meal] * 7, blow), "orbs", 1)) == 3


def test_a_pick_that_flipped_a_bond_gives_way_to_the_other_picks():
    turner = card("Turner", "act: flip 1 of bonds; unflip 1 of flipped")
    table = position({"front": [ANN, turner], "bonds": [CY, FILLER], "flipped": [DI]})
    assert ids(after(table, move("use", turner, choose=[CY, DI])), "flipped") == ["Cy"]


def test_the_pilot_weighs_a_skill_that_asks_whether_it_was_used(catalog):
    deck = write("ward.txt", "Main Character: B04-044\n20 B04-044\n10 B01-010")
    assert run_json("goldfish", deck, "--games", 5)["games"] == 5
