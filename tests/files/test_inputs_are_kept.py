"""No command writes its output over a file that it reads."""

import os

import pytest
from support import refusal, sample_text, write


@pytest.mark.parametrize("out", ["deck.csv", "./deck.csv", "link.csv", "house.csv"])
@pytest.mark.parametrize(
    "command",
    [
        "sheet deck.csv --format house.csv -o {}",
        "proxies deck.csv --owned house.csv -o {}",
        "check deck.csv house.csv --report {}",
        "tune deck.csv --goal Wizard --owned house.csv -o {}",
    ],
)
def test_an_input_is_refused_as_the_output_by_any_name(command, out):
    deck = write("deck.csv", "Qty,Card\n1,King\n10,Soldier\n10,Archer\n")
    other = write("house.csv", 'game = "art-of-war"\nextends = "standard"\n' if "--format" in command else "4 Wizard\n")
    os.link(deck, "link.csv")
    before = deck.read_bytes(), other.read_bytes()
    assert "this command reads that file" in refusal(*command.format(out).split(), "--force")
    assert (deck.read_bytes(), other.read_bytes()) == before


@pytest.mark.parametrize("command", ["convert a.txt a.txt", "new a.txt --from a.txt"])
def test_a_deck_is_not_rewritten_onto_itself(command):
    deck = write("a.txt", sample_text("first-army") + "Thanks!\n")
    assert "this command reads that file" in refusal(*command.split(), "--force")
    assert deck.read_text().endswith("Thanks!\n")
