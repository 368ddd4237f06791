"""Whole processes: `check`, `odds` and `--help`."""

import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import deckcheck
from benchmarks.measuring import DECKCHECK, SCRIPTS, Result, against, median_seconds, process

ONE_MODEL = "import click, pydantic\nclass Deck(pydantic.BaseModel):\n    game: str\n"
URN_QUESTION = (
    "PROBABILITY DRAW 6 FROM change = 4, cheap = 29, other = 16 WHERE change >= 1 AND cheap >= 2 SHOW RATIONAL;"
)


HOUSE_FORMAT = 'game = "cipher"\nextends = "unlimited"\nbanned = ["B06-072"]\n[rules.copy-limit]\nmax = 5\n'


def _checks(text: Path, toml: Path) -> Iterator[Result]:
    house, japanese = text.with_name("house.toml"), text.with_name("japanese.txt")
    house.write_text(HOUSE_FORMAT)
    deck = deckcheck.load_deck("starter-s01").deck
    lines = (f"{deck.catalog.names_by_language(entry.card)['ja']}×{entry.copies}" for entry in deck.entries)
    japanese.write_text("\n".join(["■デッキレシピ", *lines, "合計50枚"]), encoding="utf-8")
    kinds = {
        "a text list": [text],
        "a TOML deck": [toml],
        "by a house format": [text, "--format", house],
        "a Japanese list": [japanese],
    }
    checks = [process(DECKCHECK, "check", *arguments) for arguments in kinds.values()]
    floor, *times = median_seconds(process(sys.executable, "-c", ONE_MODEL), *checks, rounds=21)
    for kind, ours in zip(kinds, times, strict=True):
        target = 2.5 if kinds[kind] == [toml] else 3
        yield Result(f"check {kind} / click and one pydantic model", ours / floor, against(ours, floor), at_most=target)


def run() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder:
        text, toml = Path(folder, "deck.txt"), Path(folder, "deck.toml")
        for path in (text, toml):
            process(DECKCHECK, "convert", "starter-s01", path)()
        text.write_text(text.read_text().replace("Game: cipher\n", ""))
        yield from _checks(text, toml)

        urn = process(SCRIPTS / "urn", "-c", URN_QUESTION)
        question = ("[unit=@leader promote>=0] and [cost=1]>=2", "--mulligans", "0", "--json")
        odds = [process(DECKCHECK, "odds", path, *question) for path in (text, toml)]
        assert json.loads(odds[0]())["fraction"] in urn(), "urn and deckcheck disagree"
        peer, *times = median_seconds(urn, *odds, rounds=21)
        for kind, ours in zip(("text list", "TOML deck"), times, strict=True):
            yield Result(f"urn / odds on a {kind}", peer / ours, against(ours, peer), at_least=1)

    baseline, ours = median_seconds(
        process(sys.executable, "-c", "import click"), process(DECKCHECK, "--help"), rounds=21
    )
    yield Result("--help / import click", ours / baseline, against(ours, baseline), at_most=2)
