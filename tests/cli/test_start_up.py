"""Commands load only what they need."""

import re

import pytest
from support import run_process


@pytest.mark.parametrize(
    ("arguments", "needless"),
    [
        (["--help"], {"pydantic", "rich", "rapidfuzz"}),
        (["card", "Soldier"], {"tomlkit", "babel", "filelock", "numpy", "deckcheck.decklists.load"}),
        (["odds", "first-army", "Soldier"], {"tomlkit", "babel", "filelock", "numpy"}),
    ],
    ids=["help", "card", "odds"],
)
def test_a_command_leaves_out_what_it_does_not_use(arguments, needless):
    done = run_process(*arguments, env={"PYTHONPROFILEIMPORTTIME": "1"}, text=True)
    imported = set(re.findall(r"\| +(\S+)\n", done.stderr))
    assert (done.returncode, "click" in imported, imported & needless) == (0, True, set())
