"""Completion in a shell."""

import re

import pytest
from support import run, run_process, write


@pytest.mark.parametrize(
    ("words", "completions"),
    [
        ("card hatchte", ["Barst,\\ The\\ Hatchet"]),
        ("card marth sav", ["Savior"]),
        ("add a.txt gar", ["Guardian"]),
        ("check --game bl", ["blue-moon"]),
        ("check --game cipher --format stnadard", ["standard"]),
    ],
)
def test_completion(words, completions):
    write("a.txt", "King")
    env = {"_DECKCHECK_COMPLETE": "bash_complete", "COMP_WORDS": "\n".join(["deckcheck", *words.split()])}
    said = run_process(env={**env, "COMP_CWORD": str(len(words.split()))}, text=True).stdout
    assert said.splitlines() == [f"plain,{text}" for text in completions]


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish", "powershell"])
def test_completion_scripts(shell):
    assert re.search(f"_DECKCHECK_COMPLETE ?= ?'?{shell}_complete", run("completion", shell).stdout)
