"""The answer to `goldfish --against`: how one Cipher deck does against each of some others."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from deckcheck.analysis.goldfish import GoldfishRequest, play_until_stopped, require_a_game_of_the_run
from deckcheck.decklists.document import Document
from deckcheck.errors import DeckcheckError
from deckcheck.games.cipher.pilot.army import Army
from deckcheck.games.cipher.pilot.duel import LAST_TURN, Duel
from deckcheck.games.cipher.pilot.matchup import Matchup, MatchupRun
from deckcheck.odds.assumptions import Assumptions, of_several_decks
from deckcheck.odds.pile import Pile
from deckcheck.simulation.dealer import new_seed
from deckcheck.simulation.log import LogEntry

_USUAL_GAMES = 720
_FLAGS_WITH_A_MEANING = ("keep", "skills")
_OF_EVERY_DUEL = Assumptions(
    main=["The same pilot plays both decks, by rules of thumb, so people will get other results."],
    details=[
        "The pilot has three styles of attack: race goes for the Main Character, clear for the other units, and "
        "balanced for either.",
        "Each of the nine pairings of styles plays a ninth as many trial games, and 1,000 at most. Each deck takes the "
        "style that did best there, and the win rate is measured on fresh games.",
        "The range is from the lowest to the highest of the nine pairings. Its ends rest on few games, so it tends to "
        "be too wide.",
        "The decks take turns to go first. Each may redraw its hand once.",
        f"A game that nobody has won by turn {LAST_TURN} counts as half a win for each.",
    ],
)


class Contender(NamedTuple):
    path: str
    pile: Pile


def require_cipher(document: Document, what: str) -> None:
    if document.game.setup.pilot != "cipher":
        advice = "`deckcheck hand` deals a hand of it, and `deckcheck goldfish --log 1` shows a game"
        raise DeckcheckError(f"{what} is for Cipher, and this is a {document.game.name} deck; {advice}", document.path)


class DuelRun:
    """The first deck plays each of the others. With `is_only_a_log`, no more is played than that needs."""

    def __init__(self, decks: Sequence[Contender], request: GoldfishRequest, *, is_only_a_log: bool = False) -> None:
        _require_sensible(request)
        self.paths, self.catalog, self.logged_game = [deck.path for deck in decks], decks[0].pile.catalog, request.log
        self.seed = new_seed() if request.seed is None else request.seed
        self.is_interrupted = False
        has_skills = request.options.skills != "none"
        ours = _army(decks[0], has_skills, request.settings.keep)
        others = [_army(deck, has_skills) for deck in decks[1:]]
        self.skills = [army.deck.skills for army in (ours, *others)]
        duels = [Duel(ours, other, self.seed) for other in others]
        self._run = MatchupRun(duels, request.games or _USUAL_GAMES, is_measured=not is_only_a_log)
        self.games_in_all = self._run.games_in_all
        no_skills = Assumptions([] if has_skills else ["No skill is played."])
        self.assumed = no_skills + of_several_decks(self.paths, [deck.pile.assumed for deck in decks]) + _OF_EVERY_DUEL

    @property
    def lacks_skills(self) -> bool:
        return any(skills.are_missing for skills in self.skills)

    @property
    def matchups(self) -> list[tuple[str, Matchup]]:
        """Those that have begun, each after its opponent's path."""
        pairs = zip(self.paths[1:], self._run.matchups, strict=True)
        return [(path, matchup) for path, matchup in pairs if matchup.score.games]

    @property
    def games_played(self) -> int:
        """Those that the figures rest on."""
        return sum(matchup.score.games for matchup in self._run.matchups)

    def play(self, on_games: Callable[[int], None]) -> None:
        self.is_interrupted = play_until_stopped(self._run.run(), on_games)

    def log_of(self, matchup: Matchup) -> list[LogEntry]:
        assert self.logged_game
        return matchup.duel.log(matchup.best_styles or matchup.styles, self.logged_game - 1)

    def to_json(self) -> dict[str, object]:
        return {
            "seed": self.seed,
            "assumptions": self.assumed.all,
            "interrupted": self.is_interrupted,
            "skills": self.skills[0].to_json(),
            "matches": [self._match_json(index, *pair) for index, pair in enumerate(self.matchups, 1)],
        }

    def _match_json(self, index: int, path: str, matchup: Matchup) -> dict[str, object]:
        score, rate, styles = matchup.score, matchup.win_rate, matchup.styles
        data: dict[str, object] = {
            "against": path,
            "games": score.games,
            "probability": rate.value,
            "low": rate.low,
            "high": rate.high,
            "first": score.rate_going_first,
            "second": score.rate_going_second,
            "turns": score.turns / score.games,
            "undecided": score.undecided,
            "styles": {"ours": styles.ours.name, "theirs": styles.theirs.name},
            "range": list(matchup.range),
            "too_close": matchup.is_too_close,
            "skills": self.skills[index].to_json(),
        }
        if self.logged_game:
            whose = {matchup.duel.our_seat: "ours", 1 - matchup.duel.our_seat: "theirs"}
            data["log"] = [{**event.to_json(), "player": whose[event.player]} for event in self.log_of(matchup)]
        return data


def _army(deck: Contender, has_skills: bool, keep: str | None = None) -> Army:
    try:
        return Army(deck.pile, keep, has_skills=has_skills)
    except DeckcheckError as error:
        raise error.at(deck.path) from None


def _require_sensible(request: GoldfishRequest) -> None:
    given = {**vars(request.settings), **vars(request.options), "want": request.wants}
    for name, value in given.items():
        is_given = bool(value) or (value == 0 and value is not False)
        if is_given and name not in _FLAGS_WITH_A_MEANING:
            raise DeckcheckError(f"--{name.replace('_', '-')} has no meaning with --against")
    require_a_game_of_the_run(request)
