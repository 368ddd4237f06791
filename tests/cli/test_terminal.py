"""A plain terminal: what reaches it, and what happens when it goes away."""

import os
import subprocess

import pytest
from support import ARMY, COMMAND, refusal, run, run_process, write
from terminals import on_terminal

import deckcheck

HOSTILE = "[red]Dra\x1b[Kgon\x9b\u202e"
REPORTING = [
    ["check", "a.txt", "-v"],
    ["check", "."],
    ["card", "pretre"],
    ["search", "cost=1"],
    ["odds", "a.txt", "Archer"],
    ["odds", "starter-s01"],
    ["stats", "a.txt"],
    ["hand", "a.txt", "--draws", 19],
    ["goldfish", "starter-s01", "starter-s02", "--games", 50],
    ["diff", "a.txt", "first-army"],
    ["rules", "cipher"],
    ["games"],
    ["tune", "starter-s01", "--goal", "[cost=2]>=2", "--swaps", 2],
    ["battle", "starter-s01", "S01-001", "--against", "starter-s02", "S02-001"],
    ["show", "first-army", "--text"],
    ["search", "cost=1", "--text"],
]


@pytest.fixture(autouse=True)
def hostile_deck():
    write("a.txt", f"# Name: {HOSTILE}\n{ARMY}2 {HOSTILE} チキ\n")


@pytest.mark.parametrize("arguments", REPORTING, ids=lambda arguments: arguments[0])
def test_sixty_columns_and_no_control_characters(arguments, monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    lines = run(*arguments).stdout.splitlines()
    assert lines
    assert [line for line in lines if len(line) > 60 or not line.isprintable()] == []


def test_markup_and_escape_codes_print_as_text():
    assert "[red]Dra\\x1b[Kgon\\x9b" in run("check", "a.txt").stdout
    assert "\\x1b" in refusal("check", f"{HOSTILE}.txt")


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
@pytest.mark.parametrize("arguments", [["check", "a.txt"], ["stats", "a.txt"]])
def test_a_console_that_is_not_unicode(arguments, encoding):
    done = run_process(*arguments, env={"PYTHONIOENCODING": encoding})
    assert (done.returncode, b"\\u30c1" in done.stdout, b"Traceback" in done.stderr) == (3, True, False)


def test_colour_only_on_a_terminal_and_not_with_no_color():
    assert "\x1b[1;32mLEGAL" in on_terminal("check", "first-army")[1]
    assert "\x1b" not in on_terminal("check", "first-army", env={"NO_COLOR": "1"})[1]
    assert b"\x1b" not in run_process("check", "first-army").stdout


def test_a_long_run_has_a_progress_bar_only_on_a_terminal(monkeypatch):
    assert "Playing" in on_terminal("goldfish", "first-army", "--games", "500000", keys=b"\x03", after=b"2%")[1]
    monkeypatch.setattr("deckcheck.cli.progress._SECONDS_OF_A_SLOW_JOB", 0)
    assert run("goldfish", "first-army", "--games", 500).stderr == ""


def test_the_builder_runs_on_a_terminal_and_nowhere_else():
    code, output = on_terminal("build", "a.txt", keys=b"\x11", after=b"Found")
    assert (code, "a.txt" in output) == (0, True)
    assert "needs a UTF-8 terminal" in on_terminal("build", "a.txt", env={"PYTHONIOENCODING": "ascii"})[1]
    assert "needs a terminal" in refusal("build", "a.txt")


def test_a_closed_pipe_is_not_a_verdict():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "check", "first-army"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_closed_standard_streams():
    done = subprocess.run([*COMMAND, "check", "first-army"], preexec_fn=lambda: (os.close(0), os.close(1)))
    assert done.returncode == 0


def test_ctrl_c_is_not_a_verdict(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("deckcheck.checking.batch.check_document", interrupt)
    assert refusal("check", "first-army", exit_code=130).strip() == "Interrupted."


def test_a_data_folder_that_is_a_file(home):
    write(home, "not a folder")
    assert run("check", "starter-s01").exit_code == 0


def test_version_and_a_misspelt_command():
    assert run_process("--version", text=True).stdout == f"deckcheck {deckcheck.__version__}\n"
    assert 'Did you mean "check"?' in refusal("chekc")
