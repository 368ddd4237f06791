"""What differs on Windows. These run on every system; where they need Windows itself, they stand in for it."""

import io
import os
import subprocess
import sys

import pytest
from support import ARMY, COMMAND, refusal, run, run_json, run_process, write

from deckcheck.cli import console
from deckcheck.files import locking


def paths_checked(*words):
    return [deck["path"] for deck in run_json("check", *words)["decks"]]


def test_a_wildcard_that_the_shell_left_is_expanded():
    for name in ("b.txt", "a.txt", "c.csv", "in/[1]d.txt"):
        write(name, ARMY)
    assert paths_checked("*.txt") == ["a.txt", "b.txt"]
    assert paths_checked(os.path.join("in", "[1]?.txt")) == [os.path.join("in", "[1]d.txt")]
    assert "*.dek: no such file" in refusal("check", "*.dek")


def test_brackets_never_stand_for_another_file():
    write("deck1.txt", ARMY)
    assert "deck[1].txt: no such file" in refusal("check", "deck[1].txt")
    assert paths_checked(write("deck[1].txt", ARMY)) == ["deck[1].txt"]


def test_a_condition_or_a_name_is_no_wildcard():
    before = run_json("odds", "starter-s01", "[cost=1]")
    write("c/a.txt", ARMY)
    assert run_json("odds", "starter-s01", "[cost=1]") == before
    assert run_json("card", "?", exit_code=1)["matches"] == []


def test_click_is_told_to_expand_nothing(monkeypatch):
    from deckcheck.cli import main

    write("c/a.txt", ARMY)
    monkeypatch.setattr("click.core.os", type("Windows", (), {**vars(os), "name": "nt"}))
    monkeypatch.setattr(sys, "argv", ["deckcheck", "odds", "starter-s01", "[cost=1]"])
    monkeypatch.setattr(main.gc, "set_threshold", lambda _: None)
    monkeypatch.setattr(sys, "stdout", io.StringIO())
    with pytest.raises(SystemExit, match="0"):
        main.main()
    assert sys.stdout.getvalue().startswith("[cost=1]")


def test_the_home_folder_is_expanded(monkeypatch, tmp_path):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    path = write(tmp_path / "a.txt", ARMY)
    assert paths_checked(os.path.join("~", "a.txt")) == [str(path)]


def test_redirected_output_is_utf_8(monkeypatch):
    monkeypatch.setattr(console, "IS_WINDOWS", True)
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    for name in ("stdout", "stderr"):
        monkeypatch.setattr(sys, name, io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True))
    console.prepare_streams()
    sys.stdout.write("マルス")
    assert sys.stdout.buffer.getvalue().decode() == "マルス"


def test_the_null_device_is_no_terminal():
    done = run_process("build", write("a.txt", ARMY), stdin=subprocess.DEVNULL, text=True)
    assert (done.returncode, "terminal" in done.stderr) == (2, True)
    with open(os.devnull) as nothing:
        assert not console.is_terminal(nothing)


@pytest.mark.parametrize(
    ("word", "written"),
    [
        ("C:\\decks\\赤.txt", "C:\\decks\\赤.txt"),
        ("[cost=1]>=2", '"[cost=1]>=2"'),
        ('[name="Lon\'qu"]>=2', '"[name=""Lon\'qu""]>=2"'),
        ("my decks\\", '"my decks\\\\"'),
    ],
)
def test_a_suggested_command_is_quoted_for_cmd(monkeypatch, word, written):
    monkeypatch.setattr(console, "IS_WINDOWS", True)
    assert console.command_line(["deckcheck", word]) == f"deckcheck {written}"


@pytest.mark.parametrize("word", ["[cost=1]>=2", '[name="a b"]>=2 & <3', "it's ^ (x)", "a b\\"])
def test_this_systems_shell_gives_back_a_quoted_word(word):
    script = write("echo.py", "import sys; print(sys.argv[1])")
    line = console.command_line([sys.executable, str(script), word])
    assert subprocess.run(line, shell=True, capture_output=True, text=True).stdout == word + "\n"
    assert os.listdir() == ["echo.py"]


@pytest.mark.parametrize(("refusals", "text"), [(2, "King\n2 Archer\n"), (1000, "King\n1 Archer\n")])
def test_a_file_held_open_is_waited_for_and_then_explained(monkeypatch, refusals, text):
    answers, replace = iter(range(refusals)), os.replace

    def held_open(draft, target):
        if next(answers, None) is not None:
            raise PermissionError(13, "Access is denied")
        replace(draft, target)

    path = write("a.txt", "King\n1 Archer\n")
    monkeypatch.setattr("deckcheck.files.inputs.os", type("Windows", (), {**vars(os), "name": "nt"}))
    monkeypatch.setattr("deckcheck.files.saving._PAUSE_SECONDS", 0)
    monkeypatch.setattr(os, "replace", held_open)
    said = run("add", path, "Archer").stderr
    assert (path.read_text(), os.listdir()) == (text, ["a.txt"])
    assert ("such as Excel, has the file open" in said) == (refusals == 1000)


def test_a_locked_folder_is_waited_for_and_the_lock_leaves_no_file(monkeypatch, tmp_path):
    monkeypatch.setattr(locking, "_WAIT_SECONDS", 0.05)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    path = write("a.txt", "King\n")
    with locking.locked(path):
        assert "another program keeps its folder locked" in refusal("add", path, "Archer")
    assert (run("add", path, "Archer").exit_code, os.listdir()) == (0, ["a.txt"])


def test_edits_at_once_are_all_kept():
    path = write("a.txt", "King\n1 Archer\n")
    edits = [subprocess.Popen([*COMMAND, "add", path, "Archer"], stdout=subprocess.DEVNULL) for _ in range(4)]
    assert ([edit.wait(60) for edit in edits], path.read_text()) == ([0] * 4, "King\n5 Archer\n")


@pytest.mark.parametrize(
    ("line", "candidate"),
    [("deckcheck card hatchte", "\"'Barst, The Hatchet'\""), ("deckcheck add in\\a.txt gar", '"Guardian"')],
)
def test_completion_in_powershell(line, candidate):
    write("in\\a.txt", "King")
    place = str(len(line.split()) - 1)
    env = {"_DECKCHECK_COMPLETE": "powershell_complete", "COMP_WORDS": line, "COMP_CWORD": place}
    assert run_process(env=env, text=True).stdout.splitlines()[:2] == ["plain", candidate]
