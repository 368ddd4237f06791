"""What the pilots keep and measure, and sample hands."""

from collections import Counter
from fractions import Fraction

from simulating import assert_near, play
from support import refusal, run, run_json, sample_text, write


def fraction(*arguments):
    return Fraction(run_json("odds", *arguments)["fraction"])


def test_the_pilot_does_not_keep_a_hand_for_a_dear_class_change(home):
    write(
        home / "catalogs/cipher/cards.toml",
        '[[cards]]\nname = "Marth, Dear"\ncolor = "Red"\ncost = 6\npromote = 5\nattack = 70\nsupport = 0\nrange = 1',
    )

    def policy(text):
        return next(
            assumption
            for assumption in run_json("goldfish", write("a.txt", text), "--games", 1)["assumptions"]
            if "Policy" in assumption
        )

    both = sample_text("starter-s01") + "4 Marth, Dear\n"
    assert policy(both).endswith("[unit=@leader promote<=3].")
    assert policy(both.replace("4 Marth, Star and Savior\n", "")).endswith("[unit=@leader promote<=5].")


def test_a_hand_shows_the_set_up():
    dealt = run_json("hand", "first-army", "--turn", 16, "--seed", 2)
    assert set(Counter(dealt["hand"] + dealt["set_aside"] + dealt["draws"]).values()) == {4}
    again = run_json("hand", "first-army", "--seed", 2, "--redraw")
    assert (again["thrown_back"], again["hand"] != dealt["hand"]) == ([dealt["hand"]], True)
    places = [line.split("  ")[0] for line in run("hand", "starter-s01", "--turn", 2).stdout.splitlines()[1:14]]
    assert places == ["in play", *["hand"] * 6, *["orb"] * 5, "turn 2"]
    rounds = run_json("hand", "kratos-illustration", "--turn", 3, "--seed", 1)
    assert ([len(round) for round in rounds["rounds"]], rounds["rounds"][2][:3]) == ([7, 7, 7], rounds["draws"][7:])
    assert "allows no redraw" in refusal("hand", "box-vulca", "--redraw")
    assert "--turn must be 1 or more" in refusal("goldfish", "first-army", "--turn", 0)


def test_blue_moon_shields_and_declining():
    played = {result["name"]: result for result in run_json("goldfish", "box-vulca", "--seed", 1)["results"]}
    opener = "[type=character -people=mutant]"
    assert_near(
        played["An earth shield that can be played"],
        fraction("box-vulca", f'[icon="shield earth" -people=mutant] and {opener}'),
    )
    record = play("Inferno", ["Fireblast", "Infernal Armor", "Blaze", "Ember"], hand=2)
    assert (record["No character"], record["After declining: no character"]) == (True, False)
    assert (record["Best fire to answer"], record["After declining: best fire to answer"]) == (0, 4)
