"""The answer to `goldfish`: simulated games of one deck, or of several and how they differ from the first."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from deckcheck.analysis.comparing import merged_assumptions
from deckcheck.errors import DeckcheckError
from deckcheck.goldfish.dealer import new_seed
from deckcheck.goldfish.estimates import Estimate, difference
from deckcheck.goldfish.simulation import PilotSimulation, Simulation, WantSimulation
from deckcheck.odds.deal import Settings
from deckcheck.odds.pile import Pile

_USUAL_PILOT_GAMES, _USUAL_WANT_GAMES = 10_000, 1_000_000
_CHUNKS_OF_A_LONG_RUN = 20


class GoldfishRequest(NamedTuple):
    """With `wants`, those conditions are estimated; without, the game's pilot plays."""

    settings: Settings
    wants: Sequence[str] = ()
    die: Sequence[int] = ()
    games: int | None = None
    seed: int | None = None


class GoldfishRun:
    def __init__(self, paths: Sequence[str], piles: Sequence[Pile], request: GoldfishRequest) -> None:
        if request.wants and request.die:
            raise DeckcheckError("--die is for the pilot, and has no effect on --want")
        self.paths = paths
        self.seed = new_seed() if request.seed is None else request.seed
        self.is_interrupted = False
        self._games_each = request.games or (_USUAL_WANT_GAMES if request.wants else _USUAL_PILOT_GAMES)
        self._simulations = [_simulation(pile, request, self.seed, stream) for stream, pile in enumerate(piles)]

    @property
    def games_in_all(self) -> int:
        return self._games_each * len(self._simulations)

    @property
    def is_long(self) -> bool:
        return self._games_each > _CHUNKS_OF_A_LONG_RUN * self._simulations[0].chunk

    @property
    def games_played(self) -> int:
        """The games that every deck has played."""
        return min(simulation.games for simulation in self._simulations)

    def play(self, on_games: Callable[[int], None]) -> None:
        """Play the decks' games in turns. Ctrl-C keeps the results so far, if every deck has some."""
        chunks = (simulation.run(self._games_each) for simulation in self._simulations)
        try:
            for counts in zip_longest(*chunks, fillvalue=0):
                on_games(sum(counts))
        except KeyboardInterrupt:
            if not self.games_played:
                raise
            self.is_interrupted = True

    @property
    def results(self) -> list[list[Estimate]]:
        """Each deck's estimates."""
        return [simulation.results() for simulation in self._simulations]

    @property
    def assumptions(self) -> list[str]:
        first, *others = self.paths
        lines = merged_assumptions(self.paths, [simulation.assumptions for simulation in self._simulations])
        if others:
            compared = others[0] if len(others) == 1 else "each deck"
            lines.append(f"The difference is {compared} less {first}. It is clear when its interval leaves out 0.")
        return lines

    def to_json(self) -> dict[str, object]:
        about = {
            "games": self.games_played,
            "seed": self.seed,
            "assumptions": self.assumptions,
            "interrupted": self.is_interrupted,
        }
        first, *others = results = self.results
        if not others:
            return {**about, "results": _estimates_json(first)}
        differences = [[], *(_differences(first, other) for other in others)]
        decks = [
            {"path": path, "results": _estimates_json(estimates), "difference": _estimates_json(changes)}
            for path, estimates, changes in zip(self.paths, results, differences, strict=True)
        ]
        return {**about, "results": _estimates_json(differences[1]), "decks": decks}


def _simulation(pile: Pile, request: GoldfishRequest, seed: int, stream: int) -> Simulation:
    if request.wants:
        return WantSimulation(pile, request.settings, request.wants, seed, stream)
    return PilotSimulation(pile, request.settings, request.die, seed, stream)


def _differences(first: Sequence[Estimate], other: Sequence[Estimate]) -> list[Estimate]:
    """The differences in what was measured of both decks: a colour may be in one deck only."""
    by_measure = {estimate.measure: estimate for estimate in other}
    return [difference(estimate, by_measure[estimate.measure]) for estimate in first if estimate.measure in by_measure]


def _estimates_json(estimates: Sequence[Estimate]) -> list[dict[str, object]]:
    return [estimate.to_json() for estimate in estimates]
