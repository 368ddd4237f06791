"""Whole processes: `check`, `odds` and `--help`."""

import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measuring import DECKCHECK, SCRIPTS, Result, against, median_seconds, process

ONE_MODEL = "import click, pydantic\nclass Deck(pydantic.BaseModel):\n    game: str\n"
URN_QUESTION = (
    "PROBABILITY DRAW 6 FROM change = 4, cheap = 29, other = 16 WHERE change >= 1 AND cheap >= 2 SHOW RATIONAL;"
)


def run() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder:
        text, toml = Path(folder, "deck.txt"), Path(folder, "deck.toml")
        for path in (text, toml):
            process(DECKCHECK, "convert", "starter-s01", path)()
        text.write_text(text.read_text().replace("Game: cipher\n", ""))
        checks = [process(DECKCHECK, "check", path) for path in (text, toml)]
        baseline, *times = median_seconds(process(sys.executable, "-c", ONE_MODEL), *checks, rounds=21)
        for kind, own in zip(("text list", "TOML deck"), times, strict=True):
            yield Result(
                f"check a {kind} / click and one pydantic model", own / baseline, against(own, baseline), at_most=1.4
            )

        urn = process(SCRIPTS / "urn", "-c", URN_QUESTION)
        question = ("[unit=@leader promote>=0] and [cost=1]>=2", "--mulligans", "0", "--json")
        odds = [process(DECKCHECK, "odds", path, *question) for path in (text, toml)]
        assert json.loads(odds[0]())["fraction"] in urn(), "urn and deckcheck disagree"
        peer, *times = median_seconds(urn, *odds, rounds=11)
        for kind, own in zip(("text list", "TOML deck"), times, strict=True):
            yield Result(f"urn / odds on a {kind}", peer / own, against(own, peer), at_least=2.5)

    baseline, own = median_seconds(
        process(sys.executable, "-c", "import click"), process(DECKCHECK, "--help"), rounds=21
    )
    yield Result("--help / import click", own / baseline, against(own, baseline), at_most=1.5)
