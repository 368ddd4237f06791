"""`deckcheck goldfish`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING, Any

import click

from deckcheck.cli import dealing, options
from deckcheck.cli.output import complain, paint, progress, say, say_json, table, wrapped
from deckcheck.findings import DeckcheckError, percent
from deckcheck.odds.deal import Settings
from deckcheck.odds.estimates import Estimate, difference

if TYPE_CHECKING:
    from deckcheck.odds.simulation import Simulation

_USUAL_GAMES, _USUAL_WANT_GAMES = 10_000, 1_000_000
_CHUNKS_OF_A_LONG_RUN = 20


def _die_faces(_: click.Context, __: click.Parameter, text: str | None) -> list[int]:
    if text is not None and not re.fullmatch(r"\s*[0-9]{1,3}(\s*,\s*[0-9]{1,3})*\s*", text):
        raise click.BadParameter("give each face as a whole number, with commas between")
    return [int(face) for face in text.split(",")] if text else []


@click.command()
@options.deck_argument
@click.argument("other", required=False, type=options.FILE)
@click.option("--games", type=click.IntRange(1), metavar="N", help="Default: 10,000, or 1,000,000 with --want.")
@dealing.seed_option
@click.option(
    "--want", "wants", multiple=True, metavar="CONDITION", help="Estimate this instead of playing. Repeatable."
)
@click.option("--die", metavar="0,1,...", callback=_die_faces, help="The faces of God of War's enemy die.")
@dealing.seen_options
@dealing.mulligan_options
@dealing.pile_options
def goldfish(
    path: str,
    other: str | None,
    games: int | None,
    seed: int | None,
    wants: tuple[str, ...],
    die: list[int],
    leader: str | None,
    game: str | None,
    format_name: str | None,
    as_json: bool,
    **flags: Any,
) -> None:
    """Simulate many games alone.

    The game's pilot plays the first --turn turns by a stated policy; with --want, conditions are estimated instead.
    Given two decks, it shows the difference. Every figure has a 95% interval. Ctrl-C gives the results so far.

    \b
    Examples:
      deckcheck goldfish starter-s01 --seed 1
      deckcheck goldfish first-army archer-wall --want "[Guardian] and [Archer]" --turn 2
    """
    from deckcheck.odds.dealer import new_seed
    from deckcheck.odds.simulation import PilotSimulation, WantSimulation

    if wants and die:
        raise DeckcheckError("--die is for the pilot, and has no effect on --want")
    paths = [path, other] if other else [path]
    decks = [options.open_deck(own, game) for own in paths]
    if decks[0].game is not decks[-1].game:
        raise DeckcheckError(f"cannot compare a {decks[0].game.name} deck with a {decks[1].game.name} deck")
    piles = [dealing.open_pile(deck, leader, format_name, as_json) for deck in decks]
    seed, settings = new_seed() if seed is None else seed, Settings(**flags)
    runs = [
        WantSimulation(pile, settings, wants, seed, stream)
        if wants
        else PilotSimulation(pile, settings, die, seed, stream)
        for stream, pile in enumerate(piles)
    ]
    finished = _play(runs, games or (_USUAL_WANT_GAMES if wants else _USUAL_GAMES))
    played = min(run.games for run in runs)
    if not finished:
        complain(f"these are the results of the {played:,} games played so far", "\ninterrupted")
    assumptions = _assumptions(paths, runs)
    results = [run.results() for run in runs]
    differences = list(map(difference, *results)) if other else []
    if as_json:
        data = {"games": played, "seed": seed, "assumptions": assumptions, "interrupted": not finished}
        data["results"] = [estimate.to_json() for estimate in differences or results[0]]
        if other:
            data["decks"] = [
                {"path": p, "results": [e.to_json() for e in r]} for p, r in zip(paths, results, strict=True)
            ]
        say_json(data)
    else:
        say(*wrapped(f"{played:,} games{' of each' * bool(other)}, seed {seed}; 95% intervals in brackets."))
        say(*_result_lines(paths, results, differences), *dealing.assumption_lines(assumptions))
    raise SystemExit(0 if finished else 130)


def _play(runs: Sequence[Simulation], games: int) -> bool:
    """False if it was interrupted with something to show."""
    try:
        with progress("Playing", games * len(runs), is_long=games > _CHUNKS_OF_A_LONG_RUN * runs[0].chunk) as bar:
            for counts in zip_longest(*(run.run(games) for run in runs), fillvalue=0):
                bar.advance(sum(counts))
    except KeyboardInterrupt:
        if not all(run.games for run in runs):
            raise
        return False
    return True


def _assumptions(paths: list[str], runs: Sequence[Simulation]) -> list[str]:
    shared = [line for line in runs[0].assumptions if line in runs[-1].assumptions]
    own = [
        f"{path}: {line}"
        for path, run in zip(paths, runs, strict=True)
        for line in run.assumptions
        if line not in shared
    ]
    compared = [f"The difference is {paths[-1]} less {paths[0]}. It is clear when its interval leaves out 0."]
    return own + shared + compared * (len(runs) > 1)


def _number(estimate: Estimate, value: float, signed: bool = False) -> str:
    if estimate.measure.is_chance:
        return f"{value:+.2%}" if signed else percent(value)
    return f"{value:+.2f}" if signed else f"{value:.2f}"


def _interval(estimate: Estimate, signed: bool = False) -> str:
    return f"[{_number(estimate, estimate.low, signed)}, {_number(estimate, estimate.high, signed)}]"


def _result_lines(paths: list[str], results: list[list[Estimate]], differences: list[Estimate]) -> Iterator[str]:
    """One block for each thing measured, with a row for each turn."""
    blocks: dict[str, list[list[str]]] = {}
    for index, first in enumerate(results[0]):
        row = [f"turn {first.measure.turn}" if first.measure.turn else ""]
        if differences:
            change = differences[index]
            verdict = "higher" if change.low > 0 else "lower" if change.high < 0 else "unclear"
            row += [_number(first, own[index].value) for own in results]
            row += [_number(change, change.value, True), _interval(change, True), verdict]
        else:
            row += [_number(first, first.value), _interval(first)]
        blocks.setdefault(first.measure.label, []).append(row)
    header = ["", "A", "B", "B - A", "", "B is"] if differences else []
    lines = iter(
        table(header, (row for rows in blocks.values() for row in rows), right=[1, 2, 3] if header else [1], indent=2)
    )
    if differences:
        yield from (f"A: {paths[0]}", f"B: {paths[1]}", "", next(lines))
    for label, rows in blocks.items():
        yield from (paint(line, "strong") for line in wrapped(label))
        yield from (next(lines) for _ in rows)
