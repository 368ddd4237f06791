"""Deck against deck."""

from math import sqrt

import pytest
from duelling import army_of
from support import SHARED, refusal, run, run_json, sample_text, write

import deckcheck
from deckcheck.analysis.piles import pile_for
from deckcheck.games.cipher.actions import PASS, Attack
from deckcheck.games.cipher.chances import attack_chance
from deckcheck.games.cipher.pilot import strategy
from deckcheck.games.cipher.pilot.army import Army
from deckcheck.games.cipher.pilot.attacks import BALANCED
from deckcheck.games.cipher.pilot.duel import Duel, Score, Styles, play_out
from deckcheck.games.cipher.pilot.matchup import PAIRINGS, Matchup, MatchupRun, win_rate
from deckcheck.games.cipher.rules import apply, new_game
from deckcheck.simulation.rng import Shuffler

EVEN = Styles(BALANCED, BALANCED)


def matches(deck, *against, games=18, flags=(), exit_code=0):
    arguments = ("goldfish", deck, "--against", *against, "--games", games, "--seed", 1, *flags)
    return run_json(*arguments, exit_code=exit_code)["matches"]


def new_games(armies, count):
    """Each with its pilots. The two go first in turn."""
    players = [army.deck.player(owner) for owner, army in enumerate(armies)]
    pilots = [army.strategy(player) for army, player in zip(armies, players, strict=True)]
    shufflers = [Shuffler(army.card_ids, owner).games(range(count)) for owner, army in enumerate(armies)]
    for number, luck in enumerate(zip(*shufflers, strict=True)):
        yield new_game(players, luck, number % 2, []), pilots


def test_swapping_the_decks_gives_the_complement():
    [ours], [theirs] = matches("starter-s01", "starter-s12"), matches("starter-s12", "starter-s01")
    assert 0 < ours["probability"] < 1
    assert ours["probability"] == pytest.approx(1 - theirs["probability"])
    assert (ours["first"], ours["range"][0]) == pytest.approx((1 - theirs["second"], 1 - theirs["range"][1]))
    assert (ours["turns"], ours["styles"]["ours"]) == (theirs["turns"], theirs["styles"]["theirs"])


@pytest.mark.parametrize(("name", "games"), [("s01", 100), pytest.param("s12", 1000, marks=pytest.mark.sweep)])
def test_a_mirror_match_is_even(name, games):
    army = army_of(f"starter-{name}")
    rate = win_rate(Duel(army, army, 1).score(EVEN, range(games)))
    assert rate.low < 0.5 < rate.high


def test_the_games_are_the_same_on_any_number_of_cores():
    def played(cores):
        games = MatchupRun([Duel(army_of("starter-s02"), army_of("starter-s07"), 5)], 42)
        assert sum(games.run(cores)) == games.games_in_all
        return games.matchups[0].trials, games.matchups[0].measured

    assert played(1) == played(2)


def matchup_of(trial_rates, wins):
    matchup = Matchup(None)
    matchup.trials = {styles: Score(100, rate) for styles, rate in zip(PAIRINGS, trial_rates, strict=True)}
    matchup.choose_styles()
    matchup.measured = Score(1000, wins)
    return matchup


def test_each_deck_takes_its_best_style_and_the_figure_is_of_fresh_games():
    matchup = matchup_of([60, 62, 55, 70, 72, 65, 61, 63, 56], 640)
    assert matchup.styles == PAIRINGS[5]
    assert (matchup.win_rate.value, matchup.range, matchup.is_too_close) == (0.64, (0.55, 0.72), False)


@pytest.mark.parametrize(("lowest", "wins"), [(49, 640), (55, 520)], ids=["by the range", "by the margin"])
def test_a_match_is_too_close_to_call(lowest, wins):
    assert matchup_of([60, 62, lowest, 70, 72, 65, 61, 63, 56], wins).is_too_close


def test_a_row_for_each_opponent_and_a_log_of_both_sides():
    arguments = ("goldfish", "starter-s01", "--against", "starter-s02", "starter-s07", "--games", 2, "--seed", 1)
    rows = [line for line in run(*arguments).stdout.splitlines() if "too close to call" in line]
    assert [row.split()[0] for row in rows] == ["starter-s02", "starter-s07"]
    log = run(*arguments, "--log", 1).stdout
    assert all(words in log for words in ("A's turn 1", "B's turn 1", "takes an orb: ", "the winning blow"))


def test_ctrl_c_gives_the_games_so_far(monkeypatch):
    usual = MatchupRun.run

    def interrupted(self):
        for number, games in enumerate(usual(self, 1), 1):
            yield games
            if number == len(PAIRINGS) + 1:
                raise KeyboardInterrupt

    monkeypatch.setattr(MatchupRun, "run", interrupted)
    [match] = matches("starter-s01", "starter-s02", "starter-s07", games=40, exit_code=130)
    assert (match["against"], match["games"]) == ("starter-s02", 20)


@pytest.mark.parametrize(
    ("arguments", "exit_code", "cause"),
    [
        (["box-vulca", "--against", "box-hoax"], 2, "--against is for Cipher"),
        (["starter-s01", "--against", "box-hoax"], 2, "Blue Moon"),
        (["starter-s01", "--against", "unknown.txt"], 3, '"Nobody, At All"'),
        (["starter-s01", "--against", "unmarked.txt"], 2, "--against-leader"),
        (["starter-s01", "--against", "starter-s02", "--second"], 2, "--second has no meaning with --against"),
        (["starter-s01", "starter-s02", "--against", "starter-s02"], 2, "give one deck"),
        (["starter-s01", "--against-leader", "Marth"], 2, "is for --against"),
    ],
)
def test_bad_input(arguments, exit_code, cause):
    write("unmarked.txt", sample_text("starter-s01", ("Main Character:", "1")))
    write("unknown.txt", sample_text("starter-s01") + "2 Nobody, At All")
    assert cause in refusal("goldfish", *arguments, exit_code=exit_code)


class Frugal:
    """A pilot that takes no optional skill."""

    def __init__(self, pilot, monkeypatch):
        self._pilot, self._monkeypatch = pilot, monkeypatch

    def choose(self, view):
        if view.question and view.question.topic == "may":
            return PASS
        with self._monkeypatch.context() as patch:
            patch.setattr(strategy, "activated_skills", lambda _: [])
            return self._pilot.choose(view)


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("name", "leader"),
    [
        ("cipher/player-sakura.txt", "B02-013"),
        ("cipher/player-tiki.txt", None),
        ("reading/player-marth-stars.txt", None),
        ("reading/player-marth-takumi.txt", None),
        ("cipher/two-colours.txt", None),
    ],
)
def test_the_pilot_beats_one_that_takes_no_optional_skill(full, monkeypatch, name, leader):
    pile = pile_for(deckcheck.load_deck(SHARED / "cases" / name), leader)
    army, games = Army(pile), 200
    wins = sum(
        play_out(table, [pilots[0], Frugal(pilots[1], monkeypatch)]).winner == 0
        for table, pilots in new_games([army, army], games)
    )
    assert win_rate(Score(games, wins)).low > 0.5


@pytest.mark.sweep
def test_hits_are_as_frequent_as_their_exact_chances():
    """All that is optional is declined, as that chance assumes."""
    expected = variance = hits = 0
    for table, pilots in new_games([army_of("starter-s07"), army_of("starter-s10")], 80):
        while not table.is_over:
            view = table.view(table.to_decide)
            action = PASS if view.question and view.question.may_pass else pilots[view.player].choose(view)
            chance = attack_chance(table, action.unit, action.target).plain if isinstance(action, Attack) else 0
            expected, variance = expected + chance, variance + chance * (1 - chance)
            apply(table, action)
        hits += sum(event.facts["hit"] for event in table.log if event.action == "attack")
    assert abs(hits - expected) < 3 * sqrt(variance) < 0.05 * hits
