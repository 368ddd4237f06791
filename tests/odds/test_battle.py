"""Battles, and effective support."""

from fractions import Fraction
from itertools import product

import pytest
from support import refusal, run_json, sample_text, write

import deckcheck

# Red: MARTH (cost 4, class change 3), CAIN (1), JAGEN (3, cannot be bonded). Blue: CHROM (1).
MC, MARTH, CAIN, JAGEN, CHROM = "B01-003", "S01-001", "B01-008", "S01-003", "B01-053"


def test_a_battle_equals_flipping_every_pair():
    def flips(sample, name):
        deck = deckcheck.load_deck(sample)
        cards = [entry.card for entry in deck.deck.entries[1:] for _ in range(entry.copies)]
        unit = deck.catalog.exactly(name)
        if unit is not deck.deck.entries[0].card:
            cards.remove(unit)
        return [
            unit.number("attack") + card.number("support") * (card.values("unit") != unit.values("unit"))
            for card in cards
        ]

    pairs = list(product(flips("starter-s01", MC), flips("starter-s02", "S02-001")))
    flags = ["--bonus", 20, "--against-bonus", 5, "--skills", "none"]
    fought = run_json("battle", "starter-s01", MC, "--against", "starter-s02", "S02-001", *flags)
    wins = [Fraction(sum(times * (own + 20) >= other + 5 for own, other in pairs), len(pairs)) for times in (1, 2)]
    assert [Fraction(each["fraction"]) for each in (fought, fought["critical"])] == wins
    assert "X counts as 0" in " ".join(fought["assumptions"])


def test_a_battle_counts_emblems():
    """Three of the defender's four flips are Lenas, whose emblem forbids a critical hit."""
    write("a.txt", f"MC: {CAIN}\n4 B01-012")
    write("b.txt", "MC: B01-012\n3 B01-026\n1 B01-019")
    fought, printed = (
        run_json("battle", "a.txt", CAIN, "--against", "b.txt", "B01-012", *flags)
        for flags in ([], ["--skills", "none"])
    )
    assert [each["critical"]["fraction"] for each in (fought, printed)] == ["1/4", "1/1"]


def test_a_line_that_is_not_played_is_named(full):
    write("a.txt", f"MC: {CAIN}\n4 B01-045")
    assert "Xane" in run_json("battle", "a.txt", exit_code=3)["assumptions"][0]


@pytest.mark.parametrize(
    ("arguments", "exit_code", "message"),
    [
        (["starter-s01", CHROM, "--against", "starter-s02", CHROM], 2, "is not in the deck"),
        (["starter-s01", "Marth", "--against", "starter-s02", CHROM], 2, "may be"),
        (["first-army", "Archer", "--against", "first-army", "Archer"], 2, "has no battles"),
        (["starter-s01", MC, "--against", "unmarked.txt", CAIN], 2, "name it with --against-leader"),
        (["unknown.txt", MC, "--against", "starter-s02", CHROM], 3, '"Nobody, At All"'),
    ],
)
def test_bad_battles(arguments, exit_code, message):
    write("unmarked.txt", sample_text("starter-s01", ("Main Character:", "1")))
    write("unknown.txt", sample_text("starter-s01") + "2 Nobody, At All")
    assert message in refusal("battle", *arguments, exit_code=exit_code)


def test_effective_support_counts_misses_as_0():
    path = write("a.txt", f"MC: {MC}\n2 {MARTH}\n3 {CAIN}")
    assert run_json("stats", path)["support"] == [
        {"unit": "Marth", "effective": 30 / 5, "miss_rate": 2 / 5},
        {"unit": "Cain", "effective": 40 / 4, "miss_rate": 2 / 4},
    ]
