"""A check's reports, and registration sheets."""

import csv
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest
from support import refusal, run, sample_text, write

HOSTILE = "=1+1 <script>alert(1)</script> & [red]"
S01_HASH = "0d5f8a7c261742107f20"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(Path(path).read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags += [tag, *(name for name, _ in attributes)]

    def handle_data(self, text):
        self.texts += [text] * bool(text.strip())


@pytest.fixture
def entries():
    write("entries/a.txt", sample_text("starter-s01", ("Starter deck S01", HOSTILE)))
    run("convert", "starter-s01", "entries/b.dek")
    write("entries/late/c.txt", sample_text("starter-s02", ("Game: cipher", "5 B01-008")))
    write("entries/d.toml", "[cards")
    write("entries/photo.jpg", b"\xff\xd8")
    write("entries/README", "Send your lists by Friday.")
    write("entries/club.toml", 'game = "cipher"\nextends = "standard"')
    return "entries"


def test_the_csv_report(entries):
    run("check", entries, "--report", "entries/report.csv")
    with open("entries/report.csv", newline="", encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert [row["verdict"] for row in rows] == ["LEGAL", "LEGAL", "UNREADABLE", "ILLEGAL", *["SKIPPED"] * 3]
    assert (rows[0]["deck"], rows[0]["hash"], rows[1]["identical to"]) == (f"'{HOSTILE}", S01_HASH, "entries/a.txt")
    assert "--force" in refusal("check", entries, "--report", "entries/report.csv")
    assert "Skipped entries/report.csv: this is a report" in run("check", entries).stdout


def test_the_html_report(entries):
    run("check", entries, "--report", "report.html")
    page = Page("report.html")
    assert HOSTILE in page.texts
    assert not {"script", "src", "href"} & set(page.tags)
    leaders, played = page.texts.index("Leaders"), page.texts.index("Most played cards")
    assert page.texts[leaders + 4 : leaders + 7] == ["Marth, Altean Prince", "2", "67%"]
    assert page.texts[played + 4 : played + 7] == ["Cain, Red Knight", "3", "11"]


def test_the_sheet():
    path = write("a.txt", sample_text("starter-s01", ("Starter deck S01", HOSTILE)) + "# Note: <b>x</b>\n")
    run("sheet", path, "-o", "s.html", "--player", "<i>Roy</i>", "--event", "Open", "--date", "2026-12-26")
    page = Page("s.html")
    assert {HOSTILE, "<i>Roy</i>", "Open", "2026-12-26", "Notes: <b>x</b>", "LEGAL", S01_HASH} <= set(page.texts)
    assert not {"script", "i"} & set(page.tags)
    first = page.texts.index("Marth, Altean Prince (Main Character)")
    assert page.texts[first + 1 : first + 7] == ["B01-003", "1", "Red", "1", "Marth, Altean Prince", "B01-003"]
    coded = [place for place, text in enumerate(page.texts) if re.fullmatch(r"[BPS]01-\d+", text)]
    assert sum(int(page.texts[place - 2]) for place in coded) == 50
    assert (codes := [page.texts[place] for place in coded[1:]]) == sorted(codes)
    assert "--force" in refusal("sheet", path, "-o", "s.html")


def test_a_sheet_marks_the_moons_that_count():
    run("sheet", "ten-moons", "-o", "sheet.html")
    page = Path("sheet.html").read_text("utf-8")
    assert (sum(map(int, re.findall(r"<td>(\d)\*</td>", page))), "* 10 of 10 moons" in page) == (10, True)
    assert re.search(r"<td>[1-4]</td><td>character", page)
