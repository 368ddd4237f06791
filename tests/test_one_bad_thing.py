"""A broken game, a pipe, a signal or an escape byte harms only what it belongs to."""

import os
import re
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from support import ARMY, refusal, run, run_json, run_process, write

BREAKAGES = {
    "game.toml": ("owls/game.toml", "name = "),
    "a game's key": ("owls/game.toml", 'name = "Owls"'),
    "installed.jsonl": ("cipher/installed.jsonl", "\0"),
    "cards.toml": ("cipher/cards.toml", "[[cards]]\nname = 3"),
}
ABOUT_OTHER_GAMES = [
    "check a.txt",
    "check in",
    "check first-army",
    "check box-vulca",
    "event in",
    "card archr",
    "search Archer",
    "odds a.txt Archer",
    "stats a.txt",
    "show a.txt",
    "remove a.txt Archer",
    "convert a.txt - --to code",
    "missing a.txt --owned a.txt",
    "proxies a.txt -o slips.html",
    "rules art-of-war",
    "games",
]


@pytest.mark.parametrize("breakage", BREAKAGES)
@pytest.mark.parametrize("command", ABOUT_OTHER_GAMES)
def test_a_broken_game_stops_nothing_about_the_others(home, breakage, command):
    name, content = BREAKAGES[breakage]
    write(home / "catalogs" / name, content)
    write("a.txt", ARMY.replace("Archer", "Archers"))
    write("in/Roy.txt", ARMY)
    result = run(*command.split())
    assert (result.exit_code, bool(result.stdout)) == (0, True), result.stderr


def test_a_broken_game_is_named_when_it_is_left_out_and_when_it_is_needed(home):
    write(home / "catalogs/owls/game.toml", "name = ")
    cause = "game.toml, line 1: not valid TOML"
    warning = run("card", "Archer").stderr
    assert (warning.startswith("warning: the game owls was left out"), cause in warning) == (True, True)
    assert cause in refusal("check", write("a.txt", "Game: owls\n4 Young Owl"))
    assert cause in refusal("check", write("b.txt", "4 Young Owl"))


@pytest.mark.parametrize("name", ["pipe.toml", os.devnull])
def test_a_format_that_is_a_pipe_or_a_device_spoils_only_its_deck(name):
    write("in/a.txt", f"Format: {name}\n{ARMY}")
    write("in/b.txt", ARMY)
    os.mkfifo("in/pipe.toml")
    said = run_process("check", "in", text=True).stdout
    assert ("not a regular file" in said, "1 legal, 1 unreadable" in said) == (True, True), said


def test_a_pipe_is_no_parent_format_and_no_deck_to_edit_and_no_entry():
    os.mkfifo("pipe.toml")
    write("f.toml", 'game = "art-of-war"\nextends = "pipe.toml"')
    assert "not a regular file" in run_process("rules", "--format", "f.toml", text=True).stderr
    assert "not a regular file" in run_process("add", "pipe.toml", "King", text=True).stderr
    write("in/Roy.txt", ARMY)
    os.mkfifo("in/Lyn.txt")
    assert "not a regular file" in run_process("event", "in", text=True).stdout


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT], ids=lambda ending: ending.name)
def test_a_signal_during_a_save_leaves_the_old_file_and_no_other(ending):
    path = write("a.txt", "King\n")
    program = f"import os, deckcheck.cli.main as m; os.fsync = lambda _: os.kill(os.getpid(), {ending:d}); m.main()"
    # A suite that runs in the background, or under nohup, would hand the signal down as ignored.
    heed = partial(signal.signal, ending, signal.SIG_DFL)
    done = subprocess.run([sys.executable, "-c", program, "add", path, "Archer"], capture_output=True, preexec_fn=heed)
    assert done.returncode == (130 if ending == signal.SIGINT else -ending)
    assert (path.read_text(), os.listdir()) == ("King\n", ["a.txt"])


@pytest.mark.parametrize(
    "command",
    [
        "check in --report out.csv",
        "check in --report out.html",
        "check in -v",
        "event in -o out",
        "show in/a.txt",
        "sheet in/a.txt -o out.html",
        "proxies in/a.txt -o out.html",
        "missing in/a.txt --owned own.txt",
        *(f"convert in/a.txt - --to {kind}" for kind in ("csv", "tsv", "text", "toml", "dek")),
        *(f"convert in/a.txt out.{kind}" for kind in ("csv", "tsv", "txt", "toml", "dek")),
    ],
)
def test_escape_bytes_reach_neither_the_terminal_nor_a_written_file(command):
    hostile = "\x1b]0;x\x07\x9b2J"
    write("in/a.txt", f"Name: A{hostile}\n# c{hostile}\nGame: cipher\n4 B01-008\n2 Nobody{hostile}\n")
    write(f"in/b{hostile}.txt", "4 B01-008")
    write("own.txt", "1 B01-008")
    result = run(*command.split())
    written = [path for path in Path().rglob("*") if path.is_file() and path.parts[0].startswith("out")]
    texts = [result.output, *map(str, written), *(path.read_text(encoding="utf-8") for path in written)]
    assert re.search("Nobody|Cain", "".join(texts))
    assert [text for text in texts if set(text) & set("\x1b\x07\x9b")] == []


def test_a_users_pattern_that_backtracks_in_re_is_harmless(woodland):
    with open(woodland / "game.toml", "a") as game:
        game.write("[codes]\npattern = '([A-Z]+\\s?)+-(\\d+)'\nnumber = '{0}-{1}'")
    path = write("a.txt", "Game: woodland\n4 Oak Guard\n1 A Card With A Very Long Name Which Nobody Knows At All")
    assert run_process("check", path).returncode in (2, 3)


def test_a_pattern_that_never_ends_is_named_with_its_line(woodland, monkeypatch):
    monkeypatch.setattr("deckcheck.cards.patterns._RESERVE", 0.05)
    game = woodland / "game.toml"
    write(game, "card_marks = ' (a|aa|a?a)+(?=b)\\1c'\n" + game.read_text())
    write("in/a.txt", "Game: woodland\n1 Oak Guard " + "a" * 200 + "b")
    write("in/b.txt", f"Game: art-of-war\n{ARMY}")
    first, second = run_json("check", "in", exit_code=2)["decks"]
    assert "game.toml, line 1: this pattern takes too long" in first["findings"][0]["message"]
    assert second["verdict"] == "legal"
