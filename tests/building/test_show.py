"""`show`, codes in saved files, and `add` and `remove` with a whole line."""

import re
from pathlib import Path

import pytest
from support import ARMY, SAMPLES, checked, deck_of, fired, held, refusal, run, run_json, sample_text, write

import deckcheck
from deckcheck.cards.store.loading import store

CODE = re.compile(r"[BSP]\d\d-\d{3}")


def gist(document):
    report = deckcheck.check_deck(document)
    return report.hash, report.verdict, report.leader, [finding.rule for finding in report.findings]


@pytest.mark.parametrize("sample", SAMPLES)
def test_what_is_shown_reads_back_as_the_deck(sample, monkeypatch):
    monkeypatch.setenv("COLUMNS", "70")
    deck = deckcheck.load_deck(sample)
    ways = [["--group", field] for field in (*deck.game.fields, "none")]
    for flags in (*ways, ["--text", "--lang", "fr"], ["--lang", "de"]):
        assert gist(deck_of(run("show", sample, *flags).stdout)) == gist(deck), flags


@pytest.mark.sweep
@pytest.mark.usefixtures("full")
@pytest.mark.parametrize("flags", [["--text"], ["--lang", "ja"], ["--lang", "de"]], ids=" ".join)
@pytest.mark.parametrize("game", ["cipher", "blue-moon"])
def test_every_card_reads_back_and_so_does_its_saved_line(game, flags):
    path = write("all.txt", "\n".join(f"1x {card.name}" for card in store().catalog(game).cards))
    hashes = {deck_of(text).hash for text in (run("show", path, *flags).stdout, run("convert", path, "-").stdout)}
    assert hashes == {deckcheck.load_deck(path).hash} != {None}


def test_groups_and_order():
    shown = run_json("show", "starter-s07", "--sort", "-attack")
    sizes = [(group["name"], group["count"]) for group in shown["groups"]]
    assert sizes == [("Main Character", 1), ("Cost 1", 30), ("Cost 2", 2), ("Cost 3", 12), ("Cost 4", 5)]
    first = shown["groups"][3]["cards"][0]
    assert (first["name"], first["count"], first["code"], first["attack"]) == (
        "Marcus, Loyal Paladin",
        2,
        "S07-003",
        70,
    )
    assert 'unknown field "cots". Did you mean "cost"?' in refusal("show", "starter-s07", "--group", "cots")


def test_nothing_in_doubt_is_dropped_or_made_sure():
    text = ARMY.replace("4 Wizard", "2 Wizzard\nsome Priests maybe") + "Sideboard:\n2 Archer\n"
    done = run("show", write("a.txt", text))
    assert "some lines are in doubt" in done.stderr
    before, after = deck_of(text).deck, deck_of(done.stdout).deck
    assert (held(after), after.unread[0].text, after.aside[0].copies) == (held(before), before.unread[0].text, 2)


@pytest.mark.parametrize("name", ["b.txt", "b.toml", "b.csv"])
@pytest.mark.parametrize("command", [["convert", "a.txt"], ["new", "--from", "a.txt"]])
def test_a_cipher_card_is_saved_with_its_code(name, command):
    write("a.txt", sample_text("starter-s01"))
    run(*command, name)
    assert len(CODE.findall(Path(name).read_text())) == len(deckcheck.load_deck("a.txt").deck.entries)


@pytest.mark.parametrize(("format_", "code"), [("unlimited", "B01-006"), ("standard", "P08-007")])
def test_the_code_is_one_that_the_format_takes(format_, code):
    run("new", "a.txt", "--game", "cipher", "--format", format_, "--leader", "Caeda, Talys's Heart")
    run("add", "a.txt", "Caeda, Talys's Heart")
    text = Path("a.txt").read_text()
    assert (CODE.findall(text), fired(checked(text), "warning")) == ([code, code], [])


@pytest.mark.parametrize(
    ("line", "cards"),
    [
        ("3x Cain, Red Knight; 2 B01-010", {"Cain, Red Knight": 3, "Abel, Green Knight": 2}),
        ("B01-008, B01-008", {"Cain, Red Knight": 2}),
        ("Cain, Red Knight ×２", {"Cain, Red Knight": 2}),
        ("- two copies of Cain, Red Knight (B01-008N)", {"Cain, Red Knight": 2}),
        ("2 B01-008\n1 B01-010", {"Cain, Red Knight": 2, "Abel, Green Knight": 1}),
    ],
)
@pytest.mark.parametrize("name", ["a.txt", "a.toml"])
def test_add_and_remove_take_a_line(name, line, cards):
    run("new", name, "--game", "cipher")
    assert run("add", name, "--", line).exit_code == 0
    assert held(deckcheck.load_deck(name)) == cards
    assert run("remove", name, "--", line).exit_code == 0
    assert held(deckcheck.load_deck(name)) == {}


def test_a_line_may_name_the_leader_and_cards_to_set_aside():
    run("new", "a.txt", "--game", "cipher")
    run("add", "a.txt", "3 Marth, Altean Prince (MC)")
    [change] = run_json("add", "a.txt", "Sideboard: 2 B01-008")["changes"]
    assert change == {"card": "Cain, Red Knight", "change": 2, "copies": 2, "aside": True}
    run("remove", "a.txt", "Sideboard: B01-008")
    report = deckcheck.check_deck(deckcheck.load_deck("a.txt"))
    assert (report.total, report.leader.name, report.document.deck.aside[0].copies) == (3, "Marth, Altean Prince", 1)


@pytest.mark.parametrize(
    ("words", "exit_code", "message"),
    [
        (["2 B01-008; 5 B01-010"], 1, "5 copies"),
        (["2 B01-008; 2 Able, Green Knight"], 2, "Abel, Green Knight"),
        (["2 B01-008", "-n", 2], 2, "the count is given twice"),
        (["0 B01-008"], 2, "a count of 0"),
        (["2 or 3 B01-008"], 2, "2 or 3 B01-008"),
        (["B01-008; B01-010", "--leader"], 2, "--leader is one card"),
    ],
)
def test_a_line_is_added_whole_or_not_at_all(words, exit_code, message):
    write("a.txt", "Game: cipher\n")
    assert message in refusal("add", "a.txt", *words, exit_code=exit_code)
    assert Path("a.txt").read_text() == "Game: cipher\n"


def test_setting_aside_leaves_the_decks_total_as_it_is():
    write("a.txt", f"{ARMY}Total: 21\n")
    run("add", "a.txt", "Sideboard: 2 Archer")
    run("add", "a.txt", "Sideboard: 1 Archer, 1 Priest")
    assert Path("a.txt").read_text() == f"{ARMY}Total: 21\n\nSideboard:\n3 Archer\n1 Priest\n"


@pytest.mark.usefixtures("full")
def test_a_printing_is_not_its_foil_and_a_remark_is_not_dropped_unsaid():
    write("a.txt", "Game: cipher\n")
    assert '"hello world" names no card' in run("add", "a.txt", "2 S01-001ST+, 1 S01-001ST; hello world").stderr
    run("remove", "a.txt", "S01-001ST+")
    assert [(entry.code, entry.copies) for entry in deckcheck.load_deck("a.txt").deck.entries] == [
        ("S01-001ST+", 1),
        ("S01-001ST", 1),
    ]
