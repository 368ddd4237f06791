"""Kinds of fault that other deck tools have had, on invented cards."""

import errno
import os
from collections import Counter
from fractions import Fraction

import pytest
from support import checked, deck_of, fired, held, refusal, run, run_json, write

import deckcheck
from deckcheck.simulation.dealer import Dealer

pytestmark = pytest.mark.usefixtures("woodland")
OAK, ELM = "Oak Guard", "Elm Archer"


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        pytest.param("\ufeff2 Oak Guard", {OAK: 2}, id="byte-order mark"),
        pytest.param("2\tOak Guard", {OAK: 2}, id="tab columns"),
        pytest.param("2x Oak Guard\n2 x Xeno Scout\n2 Xeno Scout", {OAK: 2, "Xeno Scout": 4}, id="times sign"),
        pytest.param("Half-Elf's Bow x2", {"Half-Elf's Bow": 2}, id="trailing count"),
        pytest.param("7 Bells\n2 7 Bells", {"7 Bells": 3}, id="digits in a name"),
        pytest.param("1 Zo\u00eb\n1 Zoe\u0308\n1 zoe", {"Zoë": 3}, id="accents"),
        pytest.param("1 soren oedipus", {"Søren Œdipus": 1}, id="letters that do not decompose"),
        pytest.param("1 King\u2019s Page", {"King's Page": 1}, id="curly apostrophe"),
        pytest.param("1 Oak Guard \n1 Oak Guard\u00a0\r\n", {OAK: 2}, id="trailing spaces"),
        pytest.param("// 3 Units\n# 1 Elm Archer\n3 Oak Guard", {OAK: 3}, id="comments"),
        pytest.param("1 Oak Guard\n\n\n1 Elm Archer", {OAK: 1, ELM: 1}, id="blank lines"),
        pytest.param("1 Oak Guard\n \n1 Elm Archer", {OAK: 1, ELM: 1}, id="a line of one space"),
        pytest.param("Leader of Wolves\nMain Gate", {"Leader of Wolves": 1, "Main Gate": 1}, id="heading words"),
        pytest.param("2 Oak Guard (A-1)\n1 Oak Guard (B-7)", {OAK: 3}, id="two printings"),
    ],
)
def test_reading(text, cards):
    deck = deckcheck.load_deck(write("deck.txt", text))
    assert held(deck) == cards
    assert deckcheck.check_deck(deck).findings == []


def test_export_and_import_add_nothing():
    write("a.txt", "// 3 Units\n# 1 Elm Archer\n3 Oak Guard")
    run("convert", "a.txt", "b.txt")
    run("convert", "b.txt", "c.txt")
    assert run("convert", "c.txt", "-").stdout == "# 3 Units\n# 1 Elm Archer\nGame: woodland\n\n3 Oak Guard\n"


def test_a_sideboard_is_reported_and_not_counted():
    report = checked("1 Oak Guard\nSIDEBOARD:\n1 Elm Archer")
    assert (report.verdict, report.total) == ("legal", 1)
    assert [(f.rule, f.lines) for f in report.findings] == [("set-aside", (3,))]


@pytest.mark.parametrize("extension", ["txt", "toml", "csv", "tsv"])
def test_a_name_with_a_colon_and_brackets_survives_export(extension):
    write("a.txt", "1 Ana: Red Knight [2]")
    run("convert", "a.txt", f"b.{extension}")
    assert held(deckcheck.load_deck(f"b.{extension}")) == {"Ana: Red Knight [2]": 1}


def test_nonsense_is_no_empty_deck():
    assert "a.txt, line 1: no card of any game" in refusal("check", write("a.txt", "qqq"))


def test_an_unknown_card_survives_an_edit():
    path = write("a.txt", "Game: woodland\n2 No Such Card\n")
    assert run("add", path, OAK).exit_code == 0
    assert path.read_text() == "Game: woodland\n2 No Such Card\n1 Oak Guard\n"
    [finding] = run_json("check", path, exit_code=3)["decks"][0]["findings"]
    assert (finding["rule"], finding["lines"]) == ("unknown-card", [2])


@pytest.mark.parametrize(
    ("text", "errors"),
    [
        pytest.param("3 Oak Guard\n2 Oak Guard", [("copy-limit", 5, 4)], id="repeated lines"),
        pytest.param("2 A-1\n2 B-7", [], id="at the limit over printings"),
        pytest.param("3 A-1\n2 B-7", [("copy-limit", 5, 4)], id="over the limit over printings"),
        pytest.param("7 Field Mouse", [], id="a card's own limit"),
        pytest.param("8 Field Mouse", [("mouse-limit", 8, 7)], id="over a card's own limit"),
    ],
)
def test_copy_limits(text, errors):
    report = checked(text)
    assert (fired(report), report.verdict) == (errors, "illegal" if errors else "legal")


def test_the_message_has_the_card_and_the_figures():
    assert checked("5 Oak Guard").findings[0].full_message == '5 copies of "Oak Guard"; at most 4. Remove 1.'


def test_a_pile_of_one_deals_no_second_card():
    deck = deck_of("1 Oak Guard")
    assert deckcheck.exact_odds(deck, "[Oak Guard]>=2", hand=1).fraction == 0
    with pytest.raises(deckcheck.DeckcheckError, match="asks for 2 cards, but the pile holds 1"):
        deckcheck.exact_odds(deck, OAK, hand=2)


@pytest.mark.parametrize("needs", [("[kind=a]", "[kind=b]"), ("[kind=b]", "[kind=a]")])
def test_a_card_that_fits_several_needs_counts_in_any_order(needs):
    deck = deck_of("1 Half-Elf's Bow\n1 Oak Guard\n2 Zoe")
    assert deckcheck.exact_odds(deck, f"distinct({', '.join(needs)})", mulligans=0).fraction == Fraction(1, 6)
    assert deckcheck.exact_odds(deck, " and ".join(needs), mulligans=0).fraction == Fraction(1, 2)


def test_a_mulligan_shuffles_the_hand_back():
    assert deckcheck.exact_odds(deck_of("1 Oak Guard\n1 Zoe"), OAK, hand=1, mulligans=1).fraction == Fraction(3, 4)


@pytest.mark.parametrize(
    ("flags", "policy"),
    [
        ([], "keep a hand that meets it"),
        (["--turn", 1], "keep a hand whose chance is at least"),
        (["--keep", "Zoe"], "keep a hand exactly when [Zoe]"),
        (["--mulligans", 0], "no mulligan"),
    ],
)
def test_the_policy_is_stated(flags, policy):
    assert policy in run("odds", write("a.txt", "2 Oak Guard\n4 Zoe"), OAK, "--verbose", *flags).stdout


def test_every_order_is_equally_likely():
    orders = Counter(map(tuple, Dealer(3, seed=1).deal(3, 60_000).T.tolist()))
    assert len(orders) == 6
    assert all(abs(count - 10_000) < 400 for count in orders.values())  # 4/27 would be 8,889


@pytest.mark.parametrize(
    ("query", "name"),
    [("ash", "Ash"), ("storm mage", "Storm-Eye Mage")],
    ids=["an exact name beats longer ones", "a word left out"],
)
def test_the_card_meant_comes_first(query, name):
    assert deckcheck.find_cards(query, game="woodland")[0]["name"] == name


def test_a_failed_write_leaves_the_old_bytes(monkeypatch):
    def full_disk(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = write("a.txt", "1 Oak Guard\n")
    monkeypatch.setattr(os, "fsync", full_disk)
    assert "No space left" in refusal("add", path, ELM)
    assert (path.read_text(), os.listdir()) == ("1 Oak Guard\n", ["a.txt"])


def test_converting_overwrites_nothing_unless_forced():
    write("a.txt", "1 Oak Guard")
    target = write("a.toml", "precious")
    assert "--force" in refusal("convert", "a.txt", target)
    assert target.read_text() == "precious"
    assert run("convert", "a.txt", target, "--force").exit_code == 0
    assert held(deckcheck.load_deck(target)) == {OAK: 1}


@pytest.mark.parametrize("extension", ["txt", "csv", "tsv"])
def test_title_and_notes_survive_conversion(extension):
    write("a.toml", 'game = "woodland"\nname = "4 Oak Guard"\nnotes = "one, \\"two\\"\\n- three"\ncards = {Zoe = 1}')
    run("convert", "a.toml", f"b.{extension}")
    run("convert", f"b.{extension}", "c.toml")
    deck = deckcheck.load_deck("c.toml")
    assert (deck.name, deck.notes, held(deck)) == ("4 Oak Guard", 'one, "two"\n- three', {"Zoë": 1})
