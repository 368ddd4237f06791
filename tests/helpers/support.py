"""Helpers that the tests share."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

from click.testing import CliRunner

import deckcheck
from deckcheck.cards.store.loading import store
from deckcheck.cli.main import cli
from deckcheck.decklists.document import Source
from deckcheck.decklists.load import parse_document

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"
LISTS = {"cipher": SHARED / "data/cipher/cardlist.json", "blue-moon": SHARED / "data/blue-moon/cards.txt"}
NAME_LISTS = [
    ("cipher", SHARED / "data/cipher/CardList-ja.json"),
    ("cipher", SHARED / "data/cipher/carddata-2019.txt"),
    ("blue-moon", SHARED / "data/blue-moon/de.po"),
]
ALL_LISTS = [*LISTS.values(), *(path for _, path in NAME_LISTS)]
# A few invented cards in the format of each of those lists.
INVENTED = ROOT / "tests/fixtures/lists"
INVENTED_LISTS = {
    "fe-card-searcher": ("cipher", INVENTED / "japanese.json"),
    "lackey-table": ("cipher", INVENTED / "carddata.txt"),
    "gettext": ("blue-moon", INVENTED / "de.po"),
    "decksteria": ("cipher", INVENTED / "cardlist.json"),
    "blue-moon-ai": ("blue-moon", INVENTED / "cards.txt"),
}
SAMPLES = sorted(path.stem for path in (ROOT / "decks").glob("*/*"))
# As release 0.1 gave them.
SAMPLE_HASHES = {
    "archer-wall": "9eaff7d10cf1c782d90b",
    "box-hoax": "820608f09ee1ceacbf81",
    "box-vulca": "4e380e485895b8dfab50",
    "first-army": "3f2bec8790dc1cb06b97",
    "kratos-illustration": "e70f5255f61bde18d397",
    "starter-s01": "0d5f8a7c261742107f20",
    "starter-s02": "96d11612b609ad7a8891",
    "starter-s03": "f6fdda7adbe6a96f30b8",
    "starter-s04": "c0a800dd520f21ed5237",
    "starter-s05": "ae25a82851503e7a83b5",
    "starter-s06": "c0f3405cb11a0a429a83",
    "starter-s07": "7311e09e4f71c085b8cb",
    "starter-s08": "7475c54540dbe7e9b05b",
    "starter-s09": "b7075eb8ed629930b0bb",
    "starter-s10": "81b67e18ceeaa567c78a",
    "starter-s11": "1fc3f960bd7a7b9d9a9c",
    "starter-s12": "cd166c533cab0c52a7fb",
    "ten-moons": "078efa41b2365854fd1d",
}
COMMAND = [sys.executable, "-m", "deckcheck"]
ARMY = "King\n4 Soldier\n4 Guardian\n4 Archer\n4 Priest\n4 Wizard\n"


def run(*arguments, stdin=None):
    return CliRunner().invoke(
        cli, list(map(str, arguments)), input=stdin, prog_name="deckcheck", catch_exceptions=False
    )


def run_json(*arguments, exit_code=0):
    result = run(*arguments, "--json")
    assert result.exit_code == exit_code, result.output
    return json.loads(result.stdout)


def refusal(*arguments, exit_code=2):
    """What a failing command says."""
    result = run(*arguments)
    assert result.exit_code == exit_code, result.output
    return result.stderr


def run_process(*arguments, env=None, **options):
    environment = {**os.environ, **(env or {})}
    return subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, env=environment, timeout=60, **options)


def write(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def deck_of(text, game=None, file_type="text"):
    return parse_document("deck.txt", Source(file_type, text), game)


def held(deck):
    """Copies by name, with ? before an unknown card."""
    deck = getattr(deck, "deck", deck)
    cards = deck.cards()
    return {"?" * card_id.startswith("?") + cards[card_id].name: count for card_id, count in deck.counts().items()}


def checked(text, game=None, **options):
    return deckcheck.check_deck(deck_of(text, game), **options)


def fired(report, severity="error"):
    return [(f.rule, f.actual, f.allowed) for f in report.findings if f.severity == severity]


def sample_text(name, *changes):
    """A sample deck as a text list without codes, with each (old, new) replaced."""
    text = re.sub(r" \([BSP]\d\d-\d+\)", "", run("convert", name, "-").stdout)
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return text


def card(game, name):
    return store().catalog(game).exactly(name)
