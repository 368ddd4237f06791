"""How games of deck against deck look in the terminal."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from deckcheck.analysis.duels import DuelRun
from deckcheck.cli.output import Line, styled, wrapped
from deckcheck.cli.tables import table
from deckcheck.cli.views.common import closing_lines
from deckcheck.cli.views.goldfish import unplayed_lines, unplayed_warnings
from deckcheck.games.cipher.pilot.duel import LAST_TURN
from deckcheck.games.cipher.pilot.matchup import Matchup
from deckcheck.games.cipher.telling import told
from deckcheck.phrases import percent, plural


def duel_lines(run: DuelRun, verbose: bool) -> Iterator[Line]:
    matchups = [matchup for _, matchup in run.matchups]
    rates = [matchup.win_rate for matchup in matchups]
    margin = 100 * max(max(rate.high - rate.value, rate.value - rate.low) for rate in rates)
    games = f"{run.games_played:,} games" + (" in all" if matchups[1:] else "")
    yield from unplayed_warnings(run.paths, run.skills)
    yield from wrapped(f"{run.paths[0]}, pilot against pilot. {games}, seed {run.seed}, within {margin:.2g} points")
    yield ""
    header = ("Against", "wins", "first", "second", "turns", "by style", "")
    rows = [[path, *_cells(matchup)] for path, matchup in run.matchups]
    yield from table(header, rows, right=range(1, 6), uncut=range(1, 7))
    for path, matchup in run.matchups:
        if undecided := matchup.score.undecided:
            yield from wrapped(
                f"{path}: {plural(undecided, 'game')} had no winner by turn {LAST_TURN}, and count half."
            )
    if verbose:
        yield ""
        yield from table(("Against", "95% interval", "our style", "theirs"), _details(run), uncut=(1, 2, 3))
    yield from closing_lines(run.assumed, verbose)
    if verbose:
        yield from unplayed_lines(run.paths, run.skills)


def _cells(matchup: Matchup) -> list[Line]:
    score, (lowest, highest) = matchup.score, matchup.range
    rates = (score.rate_going_first, score.rate_going_second)
    return [
        styled(percent(score.rate, 0), "strong"),
        *("-" if rate is None else percent(rate, 0) for rate in rates),
        f"{score.turns / score.games:.1f}",
        f"{percent(lowest, 0)} to {percent(highest, 0)}",
        "too close to call" if matchup.is_too_close else "ahead" if score.rate > 0.5 else "behind",
    ]


def _details(run: DuelRun) -> Iterator[list[str]]:
    for path, matchup in run.matchups:
        rate, styles = matchup.win_rate, matchup.styles
        yield [path, f"{percent(rate.low, 1)} to {percent(rate.high, 1)}", styles.ours.name, styles.theirs.name]


def duel_log_lines(run: DuelRun) -> Iterator[Line]:
    def name_of(card_id: str) -> str:
        return run.catalog.by_id(card_id).name

    yield from unplayed_warnings(run.paths, run.skills)
    for index, (path, matchup) in enumerate(run.matchups):
        styles, seat = matchup.best_styles or matchup.styles, matchup.duel.our_seat
        letters = {seat: "A", 1 - seat: "B"}
        if index:
            yield ""
        yield styled(f"Game {run.logged_game:,} of seed {run.seed}", "strong")
        yield from (f"A: {run.paths[0]}, {styles.ours.name}", f"B: {path}, {styles.theirs.name}")
        lines = told(run.log_of(matchup), name_of, viewer=None)
        for (turn, active), some in groupby(lines, key=lambda line: (line.turn, line.active)):
            yield from ("", styled(f"{letters[active]}'s turn {turn}" if turn else "Set-up", "strong"))
            for line in some:
                yield from wrapped(line.words, 6 if line.is_set_in else 4, f"  {letters[line.player]}")
