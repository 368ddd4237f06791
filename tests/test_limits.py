"""Each limit, in a process with capped memory and processor time. The caps are loose: they catch a blow-up."""

import json
import resource
from itertools import product

import pytest
from support import run_process, write


def capped(*arguments):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (500_000_000,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (10, 10))

    return run_process(*arguments, preexec_fn=cap, text=True)


FILES = {
    "big.txt": (lambda: "4 Soldier\n" * 100_001, "limit of 1 MB"),
    "billion.txt": (lambda: "1000000000 Soldier", "limit of 10,000 cards"),
    "digits.txt": (lambda: "9" * 9000 + " Soldier", "limit of 10,000 cards"),
    "billion.toml": (lambda: "cards = {Soldier = 1000000000}", "limit of 10,000 cards"),
    "many.txt": (lambda: "1 Soldier\n" * 10_001, "limit of 10,000 cards"),
    "strangers.txt": (lambda: "".join(f"zq{n}x wv\n" for n in range(80_000)), "limit of 10,000 cards"),
    "many.csv": (lambda: "Qty,Card\n" + "1,King\n" * 100_000, "limit of 10,000 cards"),
    "many.fe0d": (lambda: "1\n" * 400_000, "limit of 10,000 cards"),
    "line.txt": (lambda: "a" * 1_000_000, "limit of 10,000 characters"),
    "cells.txt": (lambda: "King, " * 1000, "limit of 500 cards or cells"),
    "entities.dek": (lambda: '<!DOCTYPE d [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><deck>&b;</deck>', "entities"),
    "deep.dek": (lambda: "<deck>" + "<a>" * 200_000, "limit of 32"),
    "deep.toml": (lambda: "a = " + "[" * 400_000, "limit of 32"),
    "dots.toml": (lambda: "a." * 400_000 + "a = 1", "limit of 32"),
    "quotes.toml": (lambda: '"\\' * 400_000 + "." * 40, "not valid TOML"),
}


@pytest.mark.sweep
@pytest.mark.parametrize("name", FILES)
def test_files(name):
    content, limit = FILES[name]
    done = capped("check", write(name, content()))
    assert (done.returncode, limit in done.stderr) == (2, True), done.stderr


@pytest.mark.parametrize(
    "arguments",
    [
        ("search", "(" * 33 + "cost=1" + ")" * 33),
        ("search", "cost=1 " + "-" * 33 + "cost=1"),
        ("odds", "first-army", "not " * 33 + "[Archer]"),
        ("odds", "first-army", "(" * 3000 + "[Archer]"),
    ],
)
def test_nesting(arguments):
    assert "limit of 32" in capped(*arguments).stderr


def test_nesting_up_to_the_limit_is_fine():
    assert (
        capped("odds", "first-army", "(" * 32 + "[" + "(" * 32 + "Archer" + ")" * 32 + "]" + ")" * 32).returncode == 0
    )


def test_extends():
    for depth in range(33):
        write(f"f{depth}.toml", f'game = "cipher"\nextends = "{f"f{depth - 1}.toml" if depth else "unlimited"}"')
    assert capped("rules", "--format", "f31.toml").returncode == 0
    assert "limit of 32" in capped("rules", "--format", "f32.toml").stderr


def test_thousands_of_unknown_cards_are_all_reported():
    done = capped("check", write("a.txt", "Game: cipher\n" + "".join(f"1 Stranger N{n}\n" for n in range(5000))))
    assert (done.returncode, done.stdout.count("Stranger N")) == (3, 5000)


def test_an_exact_question_too_large():
    condition = "sum(attack)>=900 and sum(support)>=300 and sum(cost)<=40 and [type:sword]>=5"
    done = capped("odds", "starter-s01", condition, "--hand", 12, "--draws", 10)
    assert (done.returncode, "limit of 1,100,000 steps" in done.stderr) == (2, True)


@pytest.mark.sweep
@pytest.mark.parametrize("line", ["1 B01-008 Abel, Green Knight", "1 Cian, Red Knigth {}", "1 Marth or {}"])
def test_past_the_limit_of_unclear_lines_each_is_still_reported_and_no_verdict_rests_on_it(line):
    words = ("zq" + "".join(letters) for letters in product("bcdfghjklmnprs", repeat=3))
    done = capped("check", write("a.txt", "Game: cipher\n" + "\n".join(map(line.format, words))), "--json")
    [deck] = json.loads(done.stdout)["decks"]
    [limit] = [finding for finding in deck["findings"] if finding["rule"] == "too-many-unclear"]
    assert (deck["verdict"], limit["severity"], limit["lines"]) == ("unverified", "unknown", [1002])
    assert {number for finding in deck["findings"] for number in finding["lines"]} >= set(range(2, 2 + 14**3))


def test_a_lineup_of_a_thousand_decks():
    for number in range(1000):
        write(f"in/{number}.txt", "MC: B01-003\n4 B01-008")
    lineup = json.loads(capped("check", "in", "--lineup", "--json").stdout)["lineup"]
    assert [(finding["rule"], finding["actual"], finding["allowed"]) for finding in lineup["findings"]] == [
        ("lineup", 1000, 1)
    ]


def test_a_form_with_too_many_answers():
    done = capped("event", write("form.csv", "Name,Deck list\n" + 'A,"King\n20 Archer"\n' * 10_001))
    assert "limit of 10,000 entries" in done.stdout + done.stderr
