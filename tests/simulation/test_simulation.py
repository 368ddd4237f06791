"""The dealer, the simulator and the pilots."""

from collections import Counter

import pytest
from simulating import assert_near, play
from support import ARMY, SAMPLES, refusal, run, run_json, sample_text, write

import deckcheck
from deckcheck.simulation.dealer import Dealer
from deckcheck.simulation.estimates import Measure, difference, estimate
from deckcheck.simulation.rng import Shuffler
from deckcheck.simulation.runs import PilotRun

CHANGE = "[unit=@leader promote>=0]"


@pytest.mark.parametrize(
    "flags", [[], ["--turn", 4], ["--turn", 3, "--second", "--mulligans", 2], ["--draws", 2, "--keep", "[cost=1]>=3"]]
)
def test_the_simulator_agrees_with_the_exact_odds(flags):
    wants = [f"{CHANGE} and [cost=1]>=4", "sum(attack)>=330", "distinct([support=30], [cost=1]>=4)", "[cost=3]=2"]
    asked = [part for want in wants for part in ("--want", want)]
    results = run_json("goldfish", "starter-s01", *asked, *flags, "--games", 200_000, "--seed", 1)["results"]
    assert [result["name"] for result in results] == wants
    for want, result in zip(wants, results, strict=True):
        assert_near(result, run_json("odds", "starter-s01", want, *flags)["probability"])


@pytest.mark.parametrize("hand", [100, 300])
def test_large_piles_and_hands(hand):
    path, flags = write("a.txt", "King\n300 Soldier\n300 Archer"), ("--hand", hand)
    [result] = run_json("goldfish", path, "--want", f"[Archer]>{hand // 2}", *flags, "--games", 5000, "--seed", 1)[
        "results"
    ]
    assert_near(result, run_json("odds", path, f"[Archer]>{hand // 2}", *flags)["probability"])


@pytest.mark.parametrize(("size", "cards"), [(49, 12), (255, 20), (256, 20), (200, 200)])
def test_the_dealer_deals_each_card_once_and_anywhere(size, cards):
    dealt = Dealer(size, seed=1).deal(cards, 20 * size)
    assert all(len(set(game)) == cards for game in dealt.T.tolist())
    assert set(dealt[0].tolist()) == set(dealt[-1].tolist()) == set(range(size))


@pytest.mark.parametrize(
    ("sample", "name", "condition", "flags"),
    [
        ("box-vulca", "No character that can open", "not [type=character -people=mutant]", []),
        (
            "kratos-illustration",
            "No attack, turn 3",
            "not ([Melee 3 (upgrade)] or distinct([type=melee or type=ranged], [type=number]))",
            [],
        ),
    ],
)
def test_pilots_agree_with_the_exact_odds(sample, name, condition, flags):
    results = {result["name"]: result for result in run_json("goldfish", sample, "--seed", 1)["results"]}
    assert_near(results[name], run_json("odds", sample, condition, *flags)["probability"])


def test_a_seed_repeats_a_run_however_the_list_is_ordered():
    write("a.txt", ARMY)
    write("b.txt", "\n".join(reversed(ARMY.splitlines())))
    for command in (["goldfish", "--games", 300], ["hand", "--turn", 9]):
        first = run_json(*command, "a.txt")
        assert (
            run_json(*command, "b.txt", "--seed", first["seed"])
            == first
            != run_json(*command, "a.txt", "--seed", first["seed"] + 1)
        )


def test_a_hand_is_dealt_from_the_pile():
    dealt = run_json("hand", "first-army", "--draws", 17, "--seed", 3)
    assert (dealt["hand"], set(Counter(dealt["hand"] + dealt["draws"]).values())) == (
        run_json("hand", "first-army", "--seed", 3)["hand"],
        {4},
    )


def test_intervals_keep_a_width_at_the_ends():
    never, always = run_json("goldfish", "first-army", "--want", "[Archer]>=4", "--want", "type=unit", "--games", 100)[
        "results"
    ]
    assert (never["probability"], never["low"], never["high"]) == (0, 0, pytest.approx(0.03699, abs=1e-5))
    assert (always["probability"], always["low"], always["high"]) == (1, pytest.approx(0.96301, abs=1e-5), 1)


def test_intervals_match_published_ones():
    # Newcombe 1998, 56/70 against 48/80; and Student's t of 2.776 for the five values 1 to 5.
    change = difference(estimate(Measure("a"), 80, 48, 48), estimate(Measure("a"), 70, 56, 56))
    assert change[1:] == pytest.approx((0.2, 0.0524, 0.3339), abs=1e-4)
    assert estimate(Measure("a", is_chance=False), 5, 15, 55)[1:] == pytest.approx((3, 1.037, 4.963), abs=0.01)


def test_two_decks_side_by_side():
    arguments = ("goldfish", "first-army", "archer-wall", "--want", "Archer", "--seed", 1)
    compared = run_json(*arguments)
    first, second = (deckcheck.exact_odds(deckcheck.load_deck(name), "Archer").probability for name in arguments[1:3])
    assert "results" not in compared
    assert_near(compared["decks"][1]["difference"][0], second - first)
    assert_near(compared["decks"][0]["results"][0], first)
    assert "*+17." in run(*arguments).stdout


def test_ctrl_c_gives_the_results_so_far(monkeypatch):
    def interrupted(self, games, run_all=PilotRun.run):
        yield next(run_all(self, games))
        raise KeyboardInterrupt

    monkeypatch.setattr(PilotRun, "run", interrupted)
    so_far = run_json("goldfish", "first-army", "--games", 10**9, exit_code=130)
    assert (so_far["games"], so_far["interrupted"], so_far["results"][-1]["probability"] > 0.5) == (200, True, True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["first-army", "--games", 0], "--games"),
        (["first-army", "--die", "1,2"], "--die has no meaning in Art of War"),
        (["kratos-illustration", "--die", "1;2"], "give each face"),
        (["first-army", "box-vulca"], "cannot compare"),
        (["box-vulca", "--turn", 2], "use --draws"),
        (["first-army", "--dummy", "40"], "--dummy has no meaning in Art of War"),
        (["starter-s01", "--reach", "4"], "--reach has no meaning"),
        (["starter-s01", "--dummy", "40,"], "give each value"),
        (["starter-s01", "--dummy-support", "-10"], "give each value"),
        (["starter-s01", "--want", "Marth", "--skills", "none"], "--skills is for the pilot"),
        (["starter-s01", "--want", "Marth", "--log", 1], "--log is for the pilot"),
        (["starter-s01", "--games", 5, "--log", 6], "the run has only 5"),
    ],
)
def test_bad_flags(arguments, message):
    assert message in refusal("goldfish", *arguments)


def test_every_card_is_as_likely_in_every_place():
    tops = Counter()
    for luck in Shuffler("aabcd", seed=1).games(range(12_000)):
        tops[tuple(luck.shuffled_deck(range(5))), 0] += 1
        tops[tuple(luck.shuffled_deck(range(5))), 1] += 1
    # 240 orders, each expected 100 times: chi-squared has a mean of 238 and a deviation of 22.
    assert len(tops) == 240 and 170 < sum((count - 100) ** 2 / 100 for count in tops.values()) < 310


def test_results_are_the_same_on_any_number_of_cores(monkeypatch):
    monkeypatch.setattr("deckcheck.simulation.workers._SECONDS_WORTH_SHARING", 0)
    results = []
    for cores in (1, 2):
        monkeypatch.setattr("deckcheck.simulation.workers._cores", lambda cores=cores: cores)
        for sample in ("starter-s01", "box-vulca", "kratos-illustration"):
            results.append(run_json("goldfish", sample, "--games", 300, "--seed", 3))
    assert results[:3] == results[3:]


def test_decks_are_compared_game_by_game():
    changed = write("a.txt", sample_text("starter-s01", ("3 Cain, Red", "2 Cain, Red"), ("3 Abel, Gr", "4 Abel, Gr")))
    flags = ("--games", 300, "--seed", 1)
    first, same, other = run_json("goldfish", "starter-s01", "starter-s01", changed, *flags)["decks"]
    assert other["results"] == run_json("goldfish", changed, *flags)["results"]
    assert {each.get("probability", each.get("mean")) for each in same["difference"]} == {0}
    alone, change = (
        next(each for each in results if each["name"] == "Game won, turn 3")
        for results in (first["results"], other["difference"])
    )
    # Two independent runs would give 1.4 times the width of one.
    assert change["high"] - change["low"] < alone["high"] - alone["low"]


def test_the_result_at_a_glance():
    flags = ("goldfish", "starter-s01", "--seed", 1, "--games", 500)
    lines = run(*flags).stdout.splitlines()
    assert lines[0].startswith("starter-s01 against a dummy: speed, not strength. 500 games, seed 1, within 4.")
    assert [line[:16].strip() for line in lines[2:6]] == ["", "Game won", "MC class-changed", "Units in play"]
    assert (lines[2].split(), "mean turn 3." in lines[3], lines[6]) == (["T1", "T2", "T3", "T4", "T5"], True, "")
    verbose = run(*flags, "--verbose").stdout
    assert all(text in verbose for text in ("Stuck on colour", "Assumptions", "%]"))


@pytest.mark.parametrize("sample", SAMPLES)
def test_every_game_has_a_log(sample):
    log = run_json("goldfish", sample, "--seed", 1, "--games", 3, "--log", 3)["log"]
    assert log == run_json("goldfish", sample, "--seed", 1, "--games", 30, "--log", 3)["log"]
    assert log[0]["action"] == "hand" and "\nTurn 1\n" in run("goldfish", sample, "--log", 3).stdout


def test_art_of_war_keeps_the_type_that_its_kingdom_lacks():
    record = play("King", ["Archer", "Priest", "Archer", "Soldier", "Soldier", "Soldier", "Wizard", "Guardian"], turn=4)
    assert record["Different units in the opening hand"] == 2
    assert (record["Types in the Kingdom"], record["Four types in the Kingdom"]) == (
        [2, 2, 3, 4],
        [False, False, False, True],
    )


OWN_CARDS = {
    "Twin A": 'type = "character", fire = 3, earth = 1, icon = "pair"',
    "Twin B": 'type = "character", fire = 3, earth = 1, icon = "pair"',
    "Lone C": 'type = "character", fire = 4, earth = 4, icon = "pair"',
    "Gang": 'type = "character", fire = 2, earth = 1, icon = "gang top"',
    "Extra": 'type = "character", fire = 1, earth = 1, icon = "free"',
    "Halt": 'type = "character", fire = 5, earth = 0, icon = "stop"',
    "Boost": 'type = "booster", fire = 2, earth = 3',
    "Back": 'type = "character", fire = 4, earth = 0, icon = "retrieve"',
    "Wall": 'type = "character", fire = 0, earth = 0, icon = "shield fire"',
    "Aid": 'type = "support", fire = 3, earth = 1',
}


@pytest.fixture
def own_cards(home):
    facts = {name: text if "icon" in text else f"{text}, icon = []" for name, text in OWN_CARDS.items()}
    cards = "".join(f'{{name = "{name}", people = "Vulca", {text}}},' for name, text in facts.items())
    write(home / "catalogs/blue-moon/cards.toml", f"cards = [{cards}]")


@pytest.mark.parametrize(
    ("hand", "reach", "turns"),
    [
        (["Lone C", "Boost"], [6, 1], 1),  # No character is left.
        (["Lone C", "Gang", "Boost"], [6, 3], 1),  # The booster is covered.
        (["Gang", "Extra", "Aid"], [4, 5], 2),  # The support stays.
        (["Back"], [4, 4, 4, 5], 3),
        (["Wall", "Halt"], [9, 5, 0], 2),
        (["Halt", "Boost"], [6], 0),
        (["Twin A", "Twin B", "Extra"], [7], 1),
        (["Gang", "Gang", "Gang"], [4, 2, 1], 2),  # Only as much of the gang as is needed.
        (["Gang", "Gang", "Gang"], [2, 4, 6], 3),  # A gang that grows stays active.
        (["Gang", "Gang", "Boost"], [4, 5], 1),  # Its booster does not.
        (["Gang", "Lone C", "Gang"], [2, 4, 4], 3),
        (["Gang", "Halt", "Gang"], [2, 5, 4], 2),  # Another character covers it.
        (["Lone C", "Gang"], [2, 4], 2),
        (["Back", *["Aid"] * 5], [7, 10, 13, 16, 17], 4),  # Four supports at most.
    ],
)
def test_a_fight_in_fire(own_cards, hand, reach, turns):
    assert sum(play("Inferno", hand, hand=len(hand), options={"reach": reach})["Keeps up in fire"]) == turns


def test_the_hand_refills_in_a_fight(own_cards):
    record = play("Inferno", ["Gang", "Lone C", "Halt"], hand=1, options={"reach": [2, 4, 5]})
    assert (record["Keeps up in fire"], record["Keeps up in earth"]) == ([True] * 3, [False] * 3)


@pytest.mark.parametrize(
    ("hand", "powers", "others"),
    [
        (["Twin A", "Twin B", "Lone C"], [6, 4, 6, 4], [False, False, True, False]),
        (["Twin A", "Lone C", "Boost", "Aid"], [4, 4, 7, 7], [False, False, False, False]),
        (["Gang", "Gang", "Gang", "Extra"], [7, 4, 7, 4], [False, False, False, True]),
        (["Halt", "Boost"], [5, 0, 5, 0], [False, False, False, False]),
        (["Halt", "Extra", "Lone C", "Aid"], [6, 5, 8, 6], [False, False, False, False]),
        (["Zig-nur-Don", "Boost"], [0, 0, 0, 0], [False, True, False, False]),
        (["Boost", "Aid"], [0, 0, 0, 0], [True, True, False, False]),
    ],
)
def test_blue_moon(own_cards, hand, powers, others):
    values = list(play("Inferno", hand, hand=len(hand)).values())
    assert (values[2:6], values[:2] + values[6:8]) == (powers, others)


@pytest.mark.parametrize(
    ("hand", "attack", "defence"),
    [
        (["Melee", "Ranged", "Defense"], None, 0),
        (["Number 2", "Defense", "Number 3"], None, 5),
        (["Melee 2", "Melee 3", "Stun"], 3, 0),
        (["Melee 2", "Number 1", "Ranged or 2"], 5, 0),
        (["Ranged or 2", "Stun"], None, 0),
        (["Ranged or 2", "Ranged or 3"], 3, 0),
    ],
)
def test_god_of_war_hands(hand, attack, defence):
    record = play("Kratos", hand, turn=1)
    assert (record["No attack"], record["Best attack"], record["Best defence"]) == (
        [attack is None],
        [attack or 0],
        [defence],
    )


def test_god_of_war_reshuffles_only_the_discards_and_rolls_the_die():
    stack = ["Melee", "Number 3", "Poison"]
    record = play(
        "Kratos", stack, reshuffles=[[2, 1, 0], [0, 2, 1]], options={"die": [1, 5], "reach": [1, 3]}, hand=2, turn=3
    )
    # Round 2 is the Poison that was left and the reshuffled Number 3; round 3 the Melee and the Poison.
    assert (record["Best attack"], record["Status cards"]) == ([3, 0, 0], [0, 1, 1])
    assert record["Best attack after the die"] == [1, 0, 0]
    assert (record["Attack of 1 or more"], record["Attack of 3 or more"]) == ([0.5, 0, 0], [0, 0, 0])
