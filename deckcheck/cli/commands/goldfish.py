"""`deckcheck goldfish`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING, Any

import click

from deckcheck.cli import dealing, options
from deckcheck.cli.output import print_error, print_json, print_lines, progress, styled, table, wrapped
from deckcheck.cli.wildcards import DECK
from deckcheck.errors import DeckcheckError
from deckcheck.goldfish.estimates import Estimate, Measure, difference
from deckcheck.odds.deal import Settings
from deckcheck.phrases import percent

if TYPE_CHECKING:
    from deckcheck.goldfish.simulation import Simulation

_USUAL_GAMES, _USUAL_WANT_GAMES = 10_000, 1_000_000
_CHUNKS_OF_A_LONG_RUN = 20


@click.command()
@options.deck_argument
@click.argument("others", metavar="[DECK]...", nargs=-1, type=DECK)
@click.option("--games", type=click.IntRange(1), metavar="N", help="Default: 10,000, or 1,000,000 with --want.")
@dealing.seed_option
@click.option(
    "--want", "wants", multiple=True, metavar="CONDITION", help="Estimate this instead of playing. Repeatable."
)
@dealing.die_option
@dealing.seen_options
@dealing.mulligan_options
@dealing.pile_options
def goldfish(
    path: str,
    others: tuple[str, ...],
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
    Given more decks, it shows how each differs from the first. Every figure has a 95% interval. Ctrl-C gives the
    results so far.

    \b
    Examples:
      deckcheck goldfish starter-s01 --seed 1
      deckcheck goldfish first-army archer-wall --want "[Guardian] and [Archer]" --turn 2
    """
    from deckcheck.goldfish.dealer import new_seed
    from deckcheck.goldfish.simulation import PilotSimulation, WantSimulation

    if wants and die:
        raise DeckcheckError("--die is for the pilot, and has no effect on --want")
    paths = [path, *others]
    decks = dealing.with_others(options.open_deck(path, game), others, game)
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
        print_error(f"these are the results of the {played:,} games played so far", "\ninterrupted")
    assumptions, results = _assumptions(paths, runs), [run.results() for run in runs]
    if as_json:
        about = {"games": played, "seed": seed, "assumptions": assumptions, "interrupted": not finished}
        print_json(about | _results_json(paths, results))
    else:
        print_lines(*wrapped(f"{played:,} games{' of each' * bool(others)}, seed {seed}; 95% intervals in brackets."))
        print_lines(*_result_lines(paths, results), *dealing.assumption_lines(assumptions))
    raise SystemExit(0 if finished else 130)


def _assumptions(paths: list[str], runs: Sequence[Simulation]) -> list[str]:
    assumptions = dealing.merged_assumptions(paths, [run.assumptions for run in runs])
    if len(paths) == 1:
        return assumptions
    compared = f"The difference is {paths[1] if len(paths) == 2 else 'each deck'} less {paths[0]}."
    return [*assumptions, f"{compared} It is clear when its interval leaves out 0."]


def _results_json(paths: list[str], results: list[list[Estimate]]) -> dict[str, object]:
    def listed(estimates: list[Estimate]) -> list[object]:
        return [estimate.to_json() for estimate in estimates]

    if len(paths) == 1:
        return {"results": listed(results[0])}
    differences = [[], *(_differences(results[0], own) for own in results[1:])]
    decks = [
        {"path": path, "results": listed(own), "difference": listed(change)}
        for path, own, change in zip(paths, results, differences, strict=True)
    ]
    return {"results": listed(differences[1]), "decks": decks}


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


def _differences(first: Sequence[Estimate], other: Sequence[Estimate]) -> list[Estimate]:
    """Of what was measured in both: a colour may be in one deck only."""
    theirs = {estimate.measure: estimate for estimate in other}
    return [difference(own, theirs[own.measure]) for own in first if own.measure in theirs]


def _number(estimate: Estimate, value: float, signed: bool = False) -> str:
    if estimate.measure.is_chance:
        return f"{value:+.2%}" if signed else percent(value)
    return f"{value:+.2f}" if signed else f"{value:.2f}"


def _interval(estimate: Estimate, signed: bool = False) -> str:
    return f"[{_number(estimate, estimate.low, signed)}, {_number(estimate, estimate.high, signed)}]"


def _result_lines(paths: list[str], results: list[list[Estimate]]) -> Iterator[str]:
    """One block for each thing measured, with a row for each turn. With several decks, each later one has its own."""
    by_measure = [{estimate.measure: estimate for estimate in own} for own in results]
    letters = dealing.letters_for(paths)
    blocks: dict[str, list[list[str]]] = {}
    for measure in dict.fromkeys(measure for own in by_measure for measure in own):
        rows = _rows_for(measure, [own.get(measure) for own in by_measure], letters)
        blocks.setdefault(measure.label, []).extend(rows)
    header = {1: [], 2: ["", "A", "B", "B - A", "", "B is"]}.get(len(paths), ["", "A", "", "", "less A", "", ""])
    right = {1: [1], 2: [1, 2, 3]}.get(len(paths), [1, 3, 4])
    lines = iter(table(header, (row for rows in blocks.values() for row in rows), right=right, indent=2))
    if header:
        yield from (*(f"{letter}: {path}" for letter, path in zip(letters, paths, strict=True)), "", next(lines))
    for label, rows in blocks.items():
        yield from (styled(line, "strong") for line in wrapped(label))
        yield from (next(lines) for _ in rows)


def _rows_for(measure: Measure, estimates: list[Estimate | None], letters: Sequence[str]) -> list[list[str]]:
    first, *others = estimates
    turn = f"turn {measure.turn}" if measure.turn else ""
    rows = [[turn, _number(first, first.value), _interval(first)]] if first and not others else []
    for letter, other in zip(letters[1:], others, strict=True):
        start = ["", ""] if rows else [turn, _number(first, first.value) if first else "-"]
        rows.append([*start, *[letter] * (len(others) > 1), *_compared(first, other)])
    return rows


def _compared(first: Estimate | None, other: Estimate | None) -> list[str]:
    if not first or not other:
        return [_number(other, other.value) if other else "-", "", "", ""]
    change = difference(first, other)
    verdict = "higher" if change.low > 0 else "lower" if change.high < 0 else "unclear"
    return [_number(other, other.value), _number(change, change.value, True), _interval(change, True), verdict]
