"""Telling a sheet's columns by what they hold, and what a collection's boxes mean."""

import pytest
from support import deck_of, held, write

from deckcheck import DeckcheckError, check_deck
from deckcheck.building.collection import load_collection

UNITS = ["King", "Soldier", "Archer", "Priest"]
COUNTS = [1, 9, 4, 7]


def sheet(header, row):
    cards = enumerate(zip(UNITS, COUNTS, strict=True), 1)
    rows = [row.format(card=card, count=count, n=number) for number, (card, count) in cards]
    return "\n".join(filter(None, [header, *rows]))


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Card,Wieviele", "{card},{count}"),
        ("Zork,Blargh", "{count},{card}"),
        ("", "{card},{count}"),
        ("#,Card,How many", "{n},{card},{count}"),
        ("Ref,Card,Zork", "4815{n}2,{card},{count}"),
        ("", "4815{n}2,{card},{count}"),
        ("", "{n},{card},{count}"),
    ],
)
def test_the_count_is_told_by_what_its_column_holds(header, row):
    document = deck_of(sheet(header, row), "art-of-war", "csv")
    assert held(document) == dict(zip(UNITS, COUNTS, strict=True))


@pytest.mark.parametrize("header", ["Zork,Card", ""])
@pytest.mark.parametrize("first", [1, 48_150])
def test_a_running_number_or_a_long_id_is_no_count(header, first):
    cards = ["King", *["Soldier", "Archer"] * 10]
    text = "\n".join(filter(None, [header, *(f"{number},{card}" for number, card in enumerate(cards, first))]))
    assert held(deck_of(text, "art-of-war", "csv")) == {"King": 1, "Soldier": 10, "Archer": 10}


def test_two_columns_that_may_be_the_count_are_asked_about():
    with pytest.raises(DeckcheckError, match='is the column "Zork" the count'):
        deck_of(sheet("Card,Zork,Blargh", "{card},{count},2"), "art-of-war", "csv")


@pytest.mark.parametrize("header", ["Owned", "Have", "所持枚数", "Possédées", "Besitz", "Zork"])
def test_a_collections_count(header):
    path = write("owned.csv", f"Card,{header}\nSoldier,3\nKing,TRUE\nPriest,FALSE\nArcher,no\nWizard,\nGuardian,0\n")
    assert +load_collection(str(path)).copies == {"soldier": 3, "king": 1}


def test_in_a_collection_what_is_owned_goes_before_a_quantity():
    path = write("owned.csv", "Card,Qty,Owned\nSoldier,4,3\nArcher,4,0\n")
    assert +load_collection(str(path)).copies == {"soldier": 3}


def test_a_guessed_column_is_named():
    report = check_deck(deck_of(sheet("Card,Zork", "{card},{count}"), "art-of-war", "csv"))
    assert [finding.message for finding in report.findings if finding.rule == "remarks"] == [
        'the column "Zork" is taken for the count'
    ]
