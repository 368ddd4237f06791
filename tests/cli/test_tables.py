"""Tables and paragraphs on screens of any width."""

import pytest
from rich.cells import cell_len

from deckcheck.cli.output import wrapped
from deckcheck.cli.tables import table

ROWS = [["entries/first-round/Player A.txt", "0123456789abcdef", "アリティアの王子 マルス、救国の英雄", "7"]]


def lines(**options):
    return [line.plain for line in table(["deck", "hash", "leader", "n"], ROWS, right=[3], **options)]


def test_without_a_screen_nothing_is_cut():
    assert lines(indent=2)[1] == "  " + "  ".join(ROWS[0])


@pytest.mark.parametrize("width", range(48, 95, 3))
def test_a_table_fits_and_keeps_its_ends(width, monkeypatch):
    monkeypatch.setenv("COLUMNS", str(width))
    header, row = lines(uncut=[1])
    assert cell_len(header) == cell_len(row) <= width
    assert row.startswith("entri") and "A.txt  " in row and ROWS[0][1] in row


def test_an_optional_column_goes_before_others_are_cut_short(monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    assert lines(optional=[2])[1] == "  ".join([*ROWS[0][:2], "7"])


def test_a_paragraph_of_wide_letters_fits(monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    text = "救国の英雄" * 12
    paragraph = [line.plain for line in wrapped(text, 4, "  -")]
    assert max(map(cell_len, paragraph)) <= 40
    assert "".join(line[4:] for line in paragraph) == text


def test_an_empty_column_takes_nothing_from_the_others():
    assert table((), [("Guardian", "0 of 4", ""), ("Archer", "1 of 4", "")])[0].plain == "Guardian  0 of 4"
