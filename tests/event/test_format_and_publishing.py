"""One format judges everybody, and nothing is published unasked."""

import os
import re

import pytest
from events import RULED, UNLIKE, event, findings, fix, folder, form, read, verdicts
from support import ARMY, refusal, run, sample_text, write

LAX = 'game = "art-of-war"\nextends = "standard"\n[rules.deck-size]\nenabled = false'


@pytest.mark.parametrize("named", ["../lax.toml", "lax", "collection", "../secret.toml"])
def test_an_entry_does_not_choose_its_format(named, home, monkeypatch):
    for path in ("lax.toml", home / "formats/lax.toml"):
        write(path, LAX)
    write("secret.toml", "password = 1")
    folder(Ann=f"Format: {named}\nKing\n40 Wizard\nZork:\n1 Wizard")
    opened = []
    monkeypatch.setattr("deckcheck.rules.loading._file_layer", lambda path, **_: opened.append(path))
    fix()
    found = findings(event(*RULED)["players"][0])
    assert (found[0], ("format", "warning", None, None) in found) == (("deck-size", "error", 41, 20), True)
    assert opened == []


def test_a_deck_of_another_game_is_a_question():
    folder(Ann=sample_text("starter-s01"), Ben=sample_text("starter-s02"), Cy=ARMY)
    assert [findings(player) for player in event("in")["players"]] == [[], [], [("format", "unknown", None, None)]]
    fix("i")
    assert verdicts(*RULED) == {"Ann": "legal", "Ben": "legal"}


@pytest.fixture
def entered():
    rows = [["Ann", f"Name: Station Road\n{ARMY}", "Yes"], ["Ben", f"# Name: 020 7946 0000\n{UNLIKE}", "No"]]
    rows += [["Cy", ARMY, "oui"], ["Di", ARMY, "Yes, but not my name"], ["Ed", ARMY, ""]]
    form(*rows, header=("Name", "Deck list", "May we publish your name and list?"), name="in/form.csv")


def published():
    return re.findall("<h3>(.*?)<", read("field.html"))


@pytest.mark.usefixtures("entered")
def test_the_public_page_is_there_only_when_asked_for():
    run("event", *RULED)
    assert not os.path.exists("out/field.html")
    printed = run("event", *RULED, "--publish").stdout
    assert printed.startswith("Before you post field.html") and "name and list?: No\n" in printed
    assert published() == ["Ann", "Ben", "Cy", "Di", "Ed"]
    assert re.findall("Station|7946|publish", read("field.html")) == []
    assert "list?: No" in run("event", *RULED, "--publish", "--json").stderr
    run("event", *RULED)
    assert not os.path.exists("out/field.html")


@pytest.mark.usefixtures("entered")
def test_only_a_plain_yes_is_consent():
    folder(Fay=ARMY)
    flags = ("--publish", "--publish-column", "May we")
    assert "Kept off field.html: Ben, Di, Ed and Fay" in run("event", *RULED, *flags).stdout
    assert published() == ["Ann", "Cy"]
    write("out/rulings.toml", "[players.Fay]\npublish = true\n[players.Cy]\npublish = false")
    run("event", *RULED, *flags)
    assert published() == ["Ann", "Fay"]
    assert 'the form has no column "Consent"' in refusal("event", *RULED, "--publish", "--publish-column", "Consent")
