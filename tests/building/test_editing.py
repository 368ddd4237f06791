"""`new`, `add`, `remove`, `convert` and `diff`."""

import csv
import os
import shlex
import stat
import subprocess
from itertools import permutations

import pytest
from support import ARMY, COMMAND, SAMPLES, held, refusal, run, run_json, sample_text, write

import deckcheck
from deckcheck.building.workbench import Workbench
from deckcheck.deck.references import resolve

TOML = '# mine\ngame = "art-of-war"\nnotes = "keep"\n\n[cards]\nsoldats = 2 # cheap\nDragon = 1\nArcher = 1 # why\n'


@pytest.mark.sweep
@pytest.mark.parametrize("extension", ["toml", "txt"])
@pytest.mark.parametrize("sample", SAMPLES)
def test_a_sample_deck_can_be_rebuilt_by_commands(sample, extension):
    report, path = deckcheck.check_deck(deckcheck.load_deck(sample)), f"deck.{extension}"
    assert run("new", path, "--game", report.document.game.id, "--leader", report.leader.name).exit_code == 0
    for name, copies in held(report.document).items():
        if copies := copies - (name == report.leader.name):
            assert run("add", path, name, "-n", copies).exit_code == 0
    [rebuilt] = run_json("check", path)["decks"]
    assert (rebuilt["hash"], rebuilt["leader"]) == (report.hash, report.leader.name)


@pytest.mark.parametrize(
    ("before", "command", "after"),
    [
        (TOML, "add Soldier", TOML.replace("= 2", "= 3")),
        (TOML, "add Priest", TOML + "Priest = 1\n"),
        (TOML, "add King", TOML.replace('"keep"\n', '"keep"\nleader = "King"\n')),
        (TOML, "remove Archer", TOML.replace("Archer = 1 ", "")),
        (TOML, "remove dragon", TOML.replace("Dragon = 1\n", "")),
        (TOML.replace("\n", "\r\n"), "add Priest", (TOML + "Priest = 1\n").replace("\n", "\r\n")),
        ("cards = {Archer = 1, Priest = 2}\n", "remove Archer", "cards = { Priest = 2}\n"),
        ("Rush\n\n- archers x2 # why\nTotal: 2", "add Priest", "Rush\n\n- archers x2 # why\n- Priest x1\nTotal: 3"),
        ("King\nArcher\n2 Priest\n", "add Archer", "King\n2 Archer\n2 Priest\n"),
        ("2 Priest # why\n1 Archer\n", "remove Priest -n 2", "# why\n1 Archer\n"),
        ("Units: 2 Priest, 2 Archer, 2 Wizard", "remove Archer", "Units: 2 Priest, 1 Archer, 2 Wizard"),
        ("Units: 2 Priest, 2 Archer, 2 Wizard", "remove Priest -n 2", "Units: 2 Archer, 2 Wizard"),
        ("1 Archer\nSideboard:\n1 Priest\n", "add Priest", "1 Archer\n1 Priest\nSideboard:\n1 Priest\n"),
        ("Blaze\nNobody\nSpark\n", "add Ember", "Blaze\nNobody\nSpark\nEmber\n"),
        ("1 Archer\n", "remove Archer", "Game: art-of-war\n"),
        ("2 Number 2\n", "add 'Number 2'", "3 Number 2\n"),
        ("Number 2 x2\n", "add 'Number 2'", "Number 2 x3\n"),
        ("MC: B01-003\n1 B01-003\n", "remove B01-003", "MC: B01-003\n"),
        ("2 B01-003 ★\n1 B01-008\n", "add B01-008 --leader", "Main Character: Cain, Red Knight (B01-008)\n2 B01-003\n"),
        ("Inferno\nBlaze\n", "add Xelethotiras --leader", "Leader: Xelethotiras\nBlaze\n"),
    ],
)
def test_an_edit_leaves_the_rest_as_it_was(before, command, after):
    path = write("deck", before if "cards = {" not in before else 'game = "art-of-war"\n' + before)
    verb, *arguments = shlex.split(command)
    assert run(verb, path, *arguments).exit_code == 0
    assert path.read_bytes().decode().removeprefix('game = "art-of-war"\n' if "cards = {" in before else "") == after


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252", "utf-8-sig"])
def test_an_edit_keeps_the_encoding(encoding):
    path = write("a.txt", "4 Prêtres\r\n".encode(encoding))
    run("add", path, "Archer")
    assert path.read_bytes() == "4 Prêtres\r\n1 Archer\r\n".encode(encoding)


def test_an_edit_says_where_the_deck_stands():
    run("new", "a.toml", "--from", "starter-s01")
    assert run("remove", "a.toml", "B01-008", "-n", 3).stdout == "-3 Cain, Red Knight (now 0)\n47 of 50; 3 more.\n"


@pytest.mark.parametrize(
    ("sample", "card", "reason"),
    [
        ("starter-s01", "Marth, Star and Savior", '5 copies of "Marth, Star and Savior"; at most 4 (copy-limit)'),
        ("starter-s07", "Merric, Gale Sage", "1 card printed only in series 1 to 4; none allowed (card-pool)"),
        (
            "ten-moons",
            "Demegodas the Odd",
            "11 moons on cards of another people than the Leader's; at most 10 (moon-limit)",
        ),
        ("first-army", "King", "exactly 1 King (leader)"),
    ],
)
def test_breaking_a_maximum_needs_force(sample, card, reason):
    path = write("a.txt", sample_text(sample))
    assert reason in refusal("add", path, card, exit_code=1)
    assert path.read_text() == sample_text(sample)
    assert run_json("add", path, card, "--force")["deck"]["verdict"] == "illegal"


def test_a_broken_maximum_does_not_block_other_edits():
    assert run("add", write("a.txt", "5 B01-008"), "B01-010").exit_code == 0


def test_a_near_match_is_offered_and_never_taken(request):
    path = write("a.txt", ARMY)
    assert "Candidates:\n  Archer" in refusal("remove", path, "Archre")
    assert run_json("add", path, "Archre", exit_code=2) == {"changed": False, "candidates": ["Archer"]}
    assert "only 4 copies" in refusal("remove", path, "Archer", "-n", 5, exit_code=1)
    assert path.read_text() == ARMY
    request.getfixturevalue("terminal")
    assert run("remove", path, "Archre", stdin="1\n").exit_code == 0
    assert path.read_text() == ARMY.replace("4 Archer", "3 Archer")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("King\n4 Archre # x\n4 Preist\n1 Zzz\n", "King\n4 Archer # x\n4 Preist\n1 Zzz\n"),
        (
            'game = "art-of-war"\n[cards]\nArchre = 4 # x\nPreist = 4\n',
            'game = "art-of-war"\n[cards]\nArcher = 4 # x\nPreist = 4\n',
        ),
        (
            'game = "art-of-war"\n[cards]\nArchre = 4\nArcher = 1\nPreist = 4\n',
            'game = "art-of-war"\n[cards]\nArcher = 5\nPreist = 4\n',
        ),
    ],
)
def test_fix_writes_back_what_is_picked(terminal, before, after):
    path = write("deck", before)
    run("check", path, "--fix", stdin="1\n0\n")
    assert path.read_text() == after


def test_fix_needs_a_terminal():
    assert "needs a terminal" in refusal("check", "first-army", "--fix")


def test_new_replaces_nothing_and_other_types_are_not_edited():
    assert "--force" in refusal("new", write("a.toml", "precious"), "--game", "cipher")
    assert "cannot be the Main Character" in refusal(
        "new", "b.toml", "--game", "cipher", "--leader", "S01-001", exit_code=1
    )
    assert os.listdir() == ["a.toml"]
    run("new", "c.dek", "--from", "starter-s01")
    assert "deckcheck convert" in refusal("add", "c.dek", "B01-008")


@pytest.mark.parametrize(("first", "second"), list(permutations(["toml", "txt", "csv", "dek", "fe0d"], 2)))
def test_the_hash_survives_every_round_trip(first, second):
    run("convert", "starter-s07", f"a.{first}")
    assert run_json("convert", f"a.{first}", f"b.{second}")["hash"] == deckcheck.load_deck("starter-s07").hash
    assert run("diff", "starter-s07", f"b.{second}").exit_code == 0


def test_what_a_type_cannot_hold_is_named():
    assert run_json("convert", "starter-s01", "a.fe0d")["warnings"] == [
        'a fe0d file cannot hold the title "Starter deck S01"',
        "a fe0d file cannot hold the mark on the Main Character (the card itself is kept)",
    ]
    assert 'cannot hold "Nobody"' in refusal("convert", write("a.txt", "1 B01-008\n1 Nobody"), "b.dek")
    assert 'line 2: "who knows" may be any number of the deck' in refusal(
        "convert", write("a.txt", "1 B01-008\nwho knows"), "b.toml"
    )
    assert "only a Fire Emblem Cipher deck" in refusal("convert", "first-army", "b.fe0d")
    assert sorted(os.listdir()) == ["a.fe0d", "a.txt"]


def test_formulas_stay_text_in_csv():
    write("a.toml", 'game = "cipher"\nname = "=1+1"\nnotes = " @x"\ncards = {"+cmd|calc" = 1}')
    run("convert", "a.toml", "a.csv")
    with open("a.csv", newline="") as file:
        assert list(csv.reader(file))[1] == ["1", "'+cmd|calc", "", "", "cipher", "'=1+1", "' @x"]
    deck = deckcheck.load_deck("a.csv")
    assert (deck.name, deck.notes, held(deck)) == ("=1+1", " @x", {"?+cmd|calc": 1})


def test_diff():
    write("a.txt", "Roi\n5 soldats\n4 gardes\n4 archers\n4 prêtres\n3 Dragon")
    assert run("diff", "first-army", "a.txt").stdout.splitlines()[:4] == [
        "-4 Wizard",
        "+3 Dragon (unknown)",
        "+1 Soldier (4 -> 5)",
        "4 out, 4 in.",
    ]
    removed = run_json("diff", "first-army", "a.txt", exit_code=1)["removed"]
    assert removed == [{"name": "Wizard", "count": 4, "before": 4, "after": 0, "known": True}]
    assert (
        "Main Character:"
        in run("diff", write("b.txt", "B01-003 ★\nB01-008"), write("c.txt", "B01-003\nB01-008 ★")).stdout
    )


def test_a_file_changed_by_someone_else_is_not_overwritten():
    path = write("a.txt", "1 Archer\n")
    bench = Workbench(deckcheck.load_deck(path))
    bench.add(resolve(bench.deck.catalog, "Priest"))
    path.write_text("2 Archer\n")
    with pytest.raises(deckcheck.DeckcheckError, match="someone else changed"):
        bench.save()
    assert (path.read_text(), os.listdir()) == ("2 Archer\n", ["a.txt"])


@pytest.mark.sweep
def test_twenty_adds_at_once_all_count():
    run("new", "a.toml", "--game", "art-of-war")
    adds = [subprocess.Popen([*COMMAND, "add", "a.toml", "Archer"], stdout=subprocess.DEVNULL) for _ in range(20)]
    assert [add.wait(120) for add in adds] == [0] * 20
    assert held(deckcheck.load_deck("a.toml")) == {"Archer": 20}


def test_permissions_and_links_survive_a_save():
    real = write("real/a.txt", "1 Archer\n")
    real.chmod(0o640)
    os.symlink(real, "link.txt")
    run("add", "link.txt", "Archer")
    assert (os.path.islink("link.txt"), stat.S_IMODE(real.stat().st_mode), real.read_text()) == (
        True,
        0o640,
        "2 Archer\n",
    )
    real.chmod(0o444)
    assert "read-only" in refusal("add", "link.txt", "Archer")
