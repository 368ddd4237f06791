"""What an event writes, and that nothing is lost by writing it again."""

import os
import re
import subprocess
from pathlib import Path

import pytest
from events import LINEUP, OTHER, SHORT, UNLIKE, folder, form, mail, read, timed_form
from support import ARMY, COMMAND, run, sample_text, write


@pytest.fixture
def written():
    timed_form(
        [19, "ann@example.org", "Ann", ARMY],
        [19, "ben@example.org", "Ben", "King\n19 Archer"],
        [19, "cy@example.org", "Cy", UNLIKE, "<b>One</b> Soldier less"],
        [19, "d1@example.org", "Di", "King\n20 Priest"],
        [20, "d2@example.org", "Di", "King\n20 Wizard"],
        [20, "secret.name@example.org", "", "King\n20 Guardian"],
    )
    run("event", "in", "-o", "out", "--event", "Winter Open", "--date", "26 December", "--publish")


@pytest.mark.usefixtures("written")
def test_the_desk_has_problems_first_with_links_addresses_and_quotations():
    desk = read("desk.html")
    assert re.findall(r"<h3>(.*?) <", desk) == ["Cy", "Di", "Ben", "(no name, row 7)", "Ann"]
    assert 'href="mailto:cy@example.org"' in desk and "&lt;b&gt;One&lt;/b&gt; Soldier less" in desk
    links = [link.replace("%20", " ") for link in re.findall(r'href="((?:decks|messages)/.*?)"', desk)]
    assert len(links) == 11 and all(Path("out", link).is_file() for link in links)


@pytest.mark.usefixtures("written")
def test_only_decks_that_count_get_a_sheet():
    sheets = read("sheets.html")
    assert re.findall(r"Player</small>(.*?)<", sheets) == ["(no name, row 7)", "Ann", "Ben", "Cy"]
    assert sheets.count("Event</small>Winter Open") == sheets.count("Date</small>26 December") == 4


@pytest.mark.usefixtures("written")
def test_the_field_names_only_legal_players():
    assert re.findall(r"<h3>(.*?)<", read("field.html")) == ["(no name, row 7)", "Ann"]
    assert "secret" not in read("field.html") + read("sheets.html")


@pytest.mark.usefixtures("written")
def test_a_deck_as_judged_is_for_diff():
    assert [run("diff", f"out/decks/{name}.txt", "first-army").exit_code for name in ("Ann", "Ben")] == [0, 1]


@pytest.mark.parametrize("lang", ["en", "fr", "ja"])
def test_a_players_message_has_nothing_of_the_organisers(lang):
    unmarked = sample_text("starter-s01", ("Main Character:", "1"), ("Abel, Green", "Abel, Gren"))
    folder(Ann=unmarked, **{"Ben/a": ARMY, "Ben/b": OTHER}, Cy="no idea", Di=b"\0\xff", Ed="4 Zork, Who\n" * 12)
    mail("1", "Fay <f@example.org>", 19, ARMY, subject="deck")
    mail("2", "Fay <f@example.org>", 20, "One Wizard less", photo_png=b"\xff")
    run("event", "in", "-o", "out", "--lang", lang, "--deadline", "2026-12-01")
    house = write("two.toml", f'{LINEUP}\ndifferent = "name"')
    write("lineups/Ben/a.txt", ARMY)
    write("lineups/Ben/b.txt", OTHER)
    run("event", "lineups", "-o", "out/lineup", "--lang", lang, "--format", house)
    texts = [path.read_text(encoding="utf-8") for path in Path("out").rglob("messages/*")]
    assert len(texts) == 7
    assert re.findall(r"in[/\\]|\.txt|\.eml|--\w|deckcheck|\[\w+\]|\([a-z]+-[a-z]+\)|[0-9a-f]{8}", "".join(texts)) == []


def test_the_files_are_written_though_nobody_reads_what_is_printed():
    path = form(*([f"Player {number}", SHORT] for number in range(3)))
    reading, writing = os.pipe()
    os.close(reading)
    subprocess.run([*COMMAND, "event", path, "-o", "out"], stdout=writing, stderr=subprocess.DEVNULL, timeout=60)
    os.close(writing)
    assert len(os.listdir("out/messages")) == 3


@pytest.mark.parametrize("damaged", [b"\0\xff", b"Timestamp,Name\n1,Ann\n"])
def test_a_source_that_cannot_be_read_deletes_no_message(damaged):
    form(["Ann", ARMY], name="in/form.csv")
    run("event", folder(Ben=UNLIKE), "-o", "out")
    write("in/form.csv", damaged)
    assert "2 files of an earlier run were kept" in run("event", "in", "-o", "out").stderr
    assert read("messages/Ann.txt").startswith("Ann: LEGAL")
    os.remove("in/form.csv")
    run("event", "in", "-o", "out")
    assert os.listdir("out/messages") == os.listdir("out/decks") == ["Ben.txt"]


def test_a_file_that_someone_has_edited_is_kept():
    run("event", folder(Ann=ARMY, Ben=UNLIKE), "-o", "out")
    os.remove("in/Ben.txt")
    write("out/messages/Ben.txt", "Sent on Monday")
    for text, kept in (("first", "desk.csv.edited"), ("second", "desk.csv.2.edited")):
        write("out/desk.csv", text)
        assert f"that is kept as {kept}" in run("event", "in", "-o", "out").stderr
        assert read(kept) == text
    assert (read("messages/Ben.txt.edited"), run("event", "in", "-o", "out").stderr) == ("Sent on Monday", "")


def test_a_folder_of_the_players_own_decks_is_left_alone():
    write("decks/Ann.txt", ARMY)
    for _ in range(2):
        result = run("event", ".", "-o", ".")
        assert (result.exit_code, "decks is not deckcheck's own" in result.stderr) == (0, True)
    assert Path("decks/Ann.txt").read_text() == ARMY
