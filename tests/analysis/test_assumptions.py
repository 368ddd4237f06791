"""Every answer words its assumptions once, and rounds its chances in one way."""

import re
from fractions import Fraction

import pytest
from support import checked, refusal, run, run_json, write

from deckcheck.phrases import percent


@pytest.mark.parametrize(
    "command",
    [
        "odds starter-s07",
        "odds starter-s07 [cost=2] --turn 3",
        "odds kratos-illustration [type=melee] --turn 2",
        "tune first-army --goal [Soldier]>=2 --swaps 1",
        "battle starter-s07 --bonus 10",
        "stats starter-s07",
    ],
)
def test_the_footnote_is_the_start_of_the_full_assumptions(command):
    footnote = run(*command.split()).stdout.splitlines()[-1].removesuffix(" --verbose says more.")
    in_full = re.findall(r"(?m)^  - (.*)", run(*command.split(), "--verbose").stdout)
    assert " ".join(in_full).startswith(footnote)
    assert in_full == run_json(*command.split())["assumptions"]


@pytest.mark.parametrize(
    ("chance", "decimals", "text"),
    [
        (Fraction(1, 3), 2, "33.33%"),
        (Fraction(1, 300), 0, "<1%"),
        (Fraction(299, 300), 0, ">99%"),
        (0.99999, 1, ">99.9%"),
        (0, 0, "0%"),
        (1, 1, "100.0%"),
    ],
)
def test_only_a_sure_thing_is_rounded_to_one(chance, decimals, text):
    assert percent(chance, decimals) == text


def test_an_unclear_blank_line_is_called_that():
    path = write("a.txt", "King\n10 Soldier\n10 Archer\n\n2 Guardian\n")
    assert "line 4: the pile depends on how the blank line is meant" in refusal("odds", path, exit_code=3)
    assert "line 4: the blank line has two readings" in refusal("convert", path, "a.toml")


def test_one_different_unit_is_singular():
    assert checked("King\n20 Soldier").findings[-1].message == "1 different unit; needs at least 4"
