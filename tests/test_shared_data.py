"""Tests on the community lists and on real decks, which are read in place and are not part of the project."""

import os
import runpy
import subprocess
import sys

import pytest
from support import ROOT, SHARED, card, checked, deck_of, fired, held, run

import deckcheck
from benchmarks.queries import KINDS, queries
from deckcheck.cards.lookup.matching import clear_winner, find, suggest
from deckcheck.cards.store.loading import store
from deckcheck.files.toml import TomlFile

pytestmark = pytest.mark.usefixtures("full")


@pytest.mark.parametrize(
    "table",
    [
        "check",
        "formats",
        "odds",
        "lookup",
        "reading",
        "habits",
        "posts",
        pytest.param("typed", marks=pytest.mark.sweep),
        "names",
        "questions",
        "programs",
        "entries",
        "doubts",
        pytest.param("clock", marks=pytest.mark.sweep),
        "positions",
    ],
)
def test_the_cases(table, monkeypatch):
    runner = SHARED / "cases/run"
    if not runner.exists():
        pytest.skip(f"the cases are not in {SHARED}")
    monkeypatch.setattr(subprocess, "run", run_in_this_process)
    monkeypatch.setattr(sys, "argv", ["run", table])
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.syspath_prepend(runner.parent)
    # The runner changes it, and this puts it back.
    monkeypatch.setenv("PATH", os.environ["PATH"])
    assert runpy.run_path(str(runner))["main"]()


def run_in_this_process(command, input="", **_):
    result = run(*command[1:], stdin=input)
    return subprocess.CompletedProcess(command, result.exit_code, result.stdout, result.stderr)


def test_the_lists_sizes():
    assert [len(store().catalog(game).cards) for game in ("cipher", "blue-moon")] == [2413, 279 + 27]


@pytest.mark.parametrize(
    ("game", "name", "field", "values"),
    [
        ("cipher", "B04-017", "color", ("Red", "Blue")),
        ("cipher", "S11-001", "series", (17,)),
        ("cipher", "B19-023", "series", (19,)),
        ("cipher", "B01-003ST", "set", ("B01", "P01", "S01")),
        ("cipher", "B01-056", "unit", ("Lucina", "Marth")),
        ("cipher", "S01-003", "name", ("Jagen, Faithful Veteran", "Jagen, Faithful Verteran")),
        ("cipher", "B15-062", "name", ("Jakob, Yes, Your Highness", "Jakob, Yes")),
        ("blue-moon", "Peckswift", "moons", (0,)),
        ("blue-moon", "Fel-nar-Gan", "trait", ("opener",)),
        ("blue-moon", "Wall of Fire", "fire", ()),
    ],
)
def test_the_lists_faults_are_mended(game, name, field, values):
    assert set(card(game, name).values(field)) >= set(values) and bool(card(game, name).values(field)) == bool(values)


@pytest.mark.parametrize("game", ["cipher", "blue-moon"])
def test_the_built_in_facts_agree_with_the_list(game):
    catalog = store().catalog(game)
    ids = {card.id for card in catalog.cards}
    assert all(set(fact["ids"]) <= ids for fact in TomlFile.read(ROOT / f"catalogs/{game}/cards.toml").data["facts"])
    for data in TomlFile.read(ROOT / f"catalogs/{game}/sample-cards.toml").data["cards"]:
        wanted = catalog.named(data["name"])
        facts = {key: value for key, value in data.items() if key not in ("name", "codes", "aliases", "printings")}
        assert facts.items() <= wanted.facts.items()
        printings = [{"code": p.code, **p.facts, "ids": p.ids} for p in wanted.printings]
        assert data.get("printings", printings) == printings


@pytest.mark.sweep
def test_every_name_and_code_reads_as_its_card_and_finds_it_first():
    for catalog in store().catalogs():
        for wanted in catalog.cards:
            for text in (*wanted.names, *wanted.codes):
                assert held(deck_of(f"{text}\n2 {text}\n{text} x3", catalog.game.id)) == {wanted.name: 6}
            assert clear_winner(find([catalog], wanted.name)).card is wanted


@pytest.mark.parametrize("kind", KINDS)
def test_mistyped_queries_of_our_own(kind):
    catalog = store().catalog("cipher")
    asked = list(queries(catalog.cards, kind, 200, seed=2))
    assert len([query for query, wanted in asked if find([catalog], query)[0].card is not wanted]) <= 2


@pytest.mark.parametrize(
    ("query", "name"),
    [
        ("fun flip", "FunFlip"),
        ("Kamui♂ prince of hoshido", "Corrin (Male), Prince of Hoshido"),
        ("Robin (F), Amnesiac Tactician", "Robin (Female), Amnesiac Tactician"),
        ("childhood friend lilina", "Lilina, Childhood Friend"),
        ("spirit of the nigth", "Spirit of the Night"),
        ("sea moon", "Seemond"),
    ],
)
def test_awkward_queries(query, name):
    assert clear_winner(find(store().catalogs(), query)).card.name == name


def test_letters_without_a_vowel_sound_like_no_unit():
    assert run("card", "zzzzqq").exit_code == 1


def test_a_unit_or_a_tie_is_a_table():
    assert clear_winner(find(store().catalogs(), "Spirit of the Might")) is None
    assert [match["unit"] for match in deckcheck.find_cards("???")] == ["???", "???"]
    assert {match["unit"] for match in deckcheck.find_cards("Robin (F)", limit=5)} == {"Robin (Female)"}
    catalog = store().catalog("cipher")
    assert set(suggest(catalog, "Ogma, Some Older Translation", 20)) == set(catalog.unit_cards("Ogma"))


def test_the_ten_cards_without_a_limit():
    numbers = "B01-100 B03-099 B08-047 B14-040 B09-048 B11-047 B11-048 B15-041 B15-073 B16-062"
    assert checked("MC: B01-003\n" + "\n".join(f"9 {number}" for number in numbers.split())).findings == []


def test_warnings_for_what_is_unverified():
    assert fired(checked("P01-005PRr", format="standard"), "warning") == [("old-printing", 1, 0)]
    report = deckcheck.check_deck(deck_of("269\n362\n511+\n1685\n", file_type="fe0d"))
    assert [f.lines for f in report.findings if f.rule == "printing"] == [(1,), (2,), (3,)]


def test_a_complete_catalog_refuses_a_number_that_does_not_exist():
    assert "no Fire Emblem Cipher card has the number B01-999" in run("search", "code=B01-999").stderr
