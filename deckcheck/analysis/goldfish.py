"""The answer to `goldfish`: simulated games of one deck, or of several and how they differ from the first."""

from __future__ import annotations

from collections.abc import Callable, Generator, Sequence
from typing import NamedTuple

from deckcheck.errors import DeckcheckError
from deckcheck.games.pilots import pilot_class
from deckcheck.odds.assumptions import Assumptions, of_several_decks
from deckcheck.odds.deal import Settings
from deckcheck.odds.pile import Pile
from deckcheck.simulation.conditions import WantRun
from deckcheck.simulation.dealer import new_seed
from deckcheck.simulation.estimates import Estimate
from deckcheck.simulation.log import LogEntry
from deckcheck.simulation.pilot import Pilot, PilotOptions, SkillsPlayed
from deckcheck.simulation.runs import PilotRun

_USUAL_WANT_GAMES = 1_000_000


class GoldfishRequest(NamedTuple):
    """With `wants`, those conditions are estimated; without, the game's pilot plays. `log` is a game's number."""

    settings: Settings
    wants: Sequence[str] = ()
    options: PilotOptions = PilotOptions()
    games: int | None = None
    seed: int | None = None
    log: int | None = None


class GoldfishRun:
    def __init__(self, paths: Sequence[str], piles: Sequence[Pile], request: GoldfishRequest) -> None:
        _require_sensible(request)
        self.paths, self.catalog, self.logged_game = paths, piles[0].catalog, request.log
        self.seed = new_seed() if request.seed is None else request.seed
        self.is_interrupted = False
        self.pilots: list[Pilot] = []
        self.logs: list[list[LogEntry]] = []
        self._run: WantRun | PilotRun
        if request.wants:
            self._run = WantRun(piles, request.settings, request.wants, self.seed)
            self.games = request.games or _USUAL_WANT_GAMES
            by_deck = self._run.assumed
        else:
            self.pilots = [pilot_class(pile.catalog.game)(pile, request.settings, request.options) for pile in piles]
            self._run = PilotRun(self.pilots, self.seed)
            self.games = request.games or self.pilots[0].usual_games
            by_deck = [pilot.assumed for pilot in self.pilots]
            self.logs = self._run.logs(request.log) if request.log else []
        self.assumed = of_several_decks(paths, by_deck) + Assumptions(details=self._about_differences())

    @property
    def games_played(self) -> int:
        """The games that every deck has played."""
        return self._run.games

    @property
    def skills(self) -> list[SkillsPlayed]:
        """Each deck's, in a game whose skills are played."""
        return [pilot.skills for pilot in self.pilots if pilot.skills]

    @property
    def lacks_skills(self) -> bool:
        """Whether a deck has a line of text that should be played and has no script."""
        return any(skills.are_missing for skills in self.skills)

    def play(self, on_games: Callable[[int], None]) -> None:
        self.is_interrupted = play_until_stopped(self._run.run(self.games), on_games)

    @property
    def results(self) -> list[list[Estimate]]:
        """Each deck's estimates."""
        return self._run.results()

    @property
    def differences(self) -> list[list[Estimate]]:
        """For each deck after the first, its estimates less the first's."""
        return self._run.differences()

    def _about_differences(self) -> list[str]:
        first, *others = self.paths
        lines = []
        if others:
            compared = others[0] if len(others) == 1 else "each deck"
            lines.append(f"The difference is {compared} less {first}. It is clear when its interval leaves out 0.")
        if others and self.pilots:
            lines.append("The decks play the same games: the cards that they share come in the same order.")
        return lines

    def to_json(self) -> dict[str, object]:
        about = {
            "games": self.games_played,
            "seed": self.seed,
            "assumptions": self.assumed.all,
            "interrupted": self.is_interrupted,
        }
        decks = [{"results": _as_json(results), **self._play_json(index)} for index, results in enumerate(self.results)]
        if len(decks) == 1:
            return {**about, **decks[0]}
        differences = [[], *map(_as_json, self.differences)]
        compared = [
            {"path": path, **deck, "difference": difference}
            for path, deck, difference in zip(self.paths, decks, differences, strict=True)
        ]
        return {**about, "decks": compared}

    def _play_json(self, index: int) -> dict[str, object]:
        data: dict[str, object] = {}
        if self.pilots and (skills := self.pilots[index].skills):
            data["skills"] = skills.to_json()
        if self.logs:
            data["log"] = [event.to_json() for event in self.logs[index]]
        return data


def play_until_stopped(chunks: Generator[int, None, None], on_games: Callable[[int], None]) -> bool:
    """Returns whether Ctrl-C stopped it. If that comes before any result, it is raised."""
    games = 0
    try:
        for count in chunks:
            games += count
            on_games(count)
    except KeyboardInterrupt:
        if not games:
            raise
        return True
    finally:
        chunks.close()
    return False


def _require_sensible(request: GoldfishRequest) -> None:
    for name, value in {**vars(request.options), "log": request.log}.items():
        if value and request.wants:
            raise DeckcheckError(f"--{name.replace('_', '-')} is for the pilot, and has no effect on --want")
    require_a_game_of_the_run(request)


def require_a_game_of_the_run(request: GoldfishRequest) -> None:
    if request.log and request.games and request.log > request.games:
        raise DeckcheckError(f"--log asks for game {request.log:,}, but the run has only {request.games:,}")


def _as_json(estimates: Sequence[Estimate]) -> list[dict[str, object]]:
    return [estimate.to_json() for estimate in estimates]
