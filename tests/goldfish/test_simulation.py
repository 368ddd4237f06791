"""The dealer, the simulator and the pilots."""

from collections import Counter

import pytest
from simulating import assert_near, play
from support import ARMY, refusal, run, run_json, write

import deckcheck
from deckcheck.goldfish.dealer import Dealer
from deckcheck.goldfish.estimates import Measure, difference, estimate
from deckcheck.goldfish.simulation import Simulation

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
        ("starter-s01", "MC class-changed, turn 3", CHANGE, ["--turn", 3]),
    ],
)
def test_pilots_agree_with_the_exact_odds(sample, name, condition, flags):
    results = {own["name"]: own for own in run_json("goldfish", sample, "--seed", 1)["results"]}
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
    assert_near(compared["results"][0], second - first)
    assert_near(compared["decks"][0]["results"][0], first)
    assert "higher" in run(*arguments).stdout


def test_ctrl_c_gives_the_results_so_far(monkeypatch):
    def interrupted(self, games, run_all=Simulation.run):
        yield next(run_all(self, games))
        raise KeyboardInterrupt

    monkeypatch.setattr(Simulation, "run", interrupted)
    so_far = run_json("goldfish", "first-army", "--games", 10**9, exit_code=130)
    assert (so_far["games"], so_far["interrupted"], so_far["results"][-1]["probability"] > 0.5) == (2000, True, True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["first-army", "--games", 0], "--games"),
        (["first-army", "--die", "1,2"], "--die has no meaning in Art of War"),
        (["kratos-illustration", "--die", "1;2"], "give each face"),
        (["first-army", "box-vulca"], "cannot compare"),
        (["box-vulca", "--turn", 2], "use --draws"),
    ],
)
def test_bad_flags(arguments, message):
    assert message in refusal("goldfish", *arguments)


# Red: MARTH (cost 4, class change 3), CAIN and ABEL (1), BULL (Cain again: 3, change 2), JAGEN (3, cannot be bonded).
# Blue: CHROM (1).
MC, MARTH, CAIN, ABEL, BULL, JAGEN, CHROM = "B01-003", "S01-001", "B01-008", "B01-010", "B01-007", "S01-003", "B01-053"
ORBS = [MC] * 5


def test_cipher_changes_class_as_soon_as_it_can_and_draws_for_it():
    record = play(MC, [MARTH, *[MC] * 7, CAIN, MC, *ORBS], turn=4)
    assert record["MC class-changed"] == [False, False, True, True]
    # Cain is the class change's draw; the other Marths can never be deployed beside the MC.
    assert (record["Units in play"], record["Bonds unspent"]) == ([1, 1, 1, 2], [1, 2, 0, 3])


def test_cipher_has_one_unit_of_a_name_and_changes_its_class_for_less():
    record = play(MC, [CAIN, CAIN, MC, MC, MC, MC, BULL, ABEL, MC, *ORBS], turn=3)
    assert (record["Units in play"], record["Bonds unspent"]) == ([2, 2, 3], [0, 0, 2])


def test_cipher_first_player_skips_the_first_draw():
    stack = [*[MC] * 6, CAIN, *ORBS]
    assert (play(MC, stack, turn=1)["Units in play"], play(MC, stack, turn=1, second=True)["Units in play"]) == (
        [1],
        [2],
    )


def test_cipher_needs_each_colour_among_its_bonds_and_cannot_bond_every_card():
    record = play(MC, [CHROM, CHROM, *[JAGEN] * 4, CHROM, CHROM, *ORBS], turn=3)
    assert (record["Units in play"], record["Stuck on colour"]) == ([2, 2, 2], [False, False, True])
    assert play(MC, [*[JAGEN] * 8, *ORBS], turn=3)["Bonds unspent"] == [0, 0, 0]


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
    "Aid": 'type = "support", fire = 3, earth = 1',
}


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
def test_blue_moon(home, hand, powers, others):
    cards = "".join(f'{{name = "{name}", people = "Vulca", {facts}}},' for name, facts in OWN_CARDS.items())
    write(
        home / "catalogs/blue-moon/cards.toml",
        f"cards = [{cards}]".replace("earth = 3}", "earth = 3, icon = []}").replace(
            "earth = 1}", "earth = 1, icon = []}"
        ),
    )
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
    record = play("Kratos", stack, reshuffles=[[2, 1, 0], [0, 2, 1]], die=[1, 5], hand=2, turn=3)
    # Round 2 is the Poison that was left and the reshuffled Number 3; round 3 the Melee and the Poison.
    assert (record["Best attack"], record["Status cards"]) == ([3, 0, 0], [0, 1, 1])
    assert record["Best attack after the die"] == [1, 0, 0]
