"""How the Cipher pilot bonds, deploys and attacks against the dummy."""

from collections import Counter

import pytest
from simulating import assert_near, play
from support import SHARED, refusal, run, run_json, sample_text, write

import deckcheck
from deckcheck.analysis.piles import pile_for
from deckcheck.games.cipher.decks import deck_list
from deckcheck.games.cipher.pilot.goldfish import CipherPilot
from deckcheck.odds.deal import Settings
from deckcheck.simulation.estimates import Measure, estimate
from deckcheck.simulation.pilot import PilotOptions
from deckcheck.simulation.runs import PilotRun

# Red: MARTH (cost 4, class change 3), CAIN and ABEL (1), BULL (Cain again: 3, change 2), JAGEN (3, cannot be bonded),
# GORDIN (1, range 2). Blue: CHROM (1), SULLY (3).
MC, MARTH, CAIN, ABEL, BULL, JAGEN = "B01-003", "S01-001", "B01-008", "B01-010", "B01-007", "S01-003"
GORDIN, CHROM, SULLY = "B01-014", "B01-053", "B01-064"


def moves(hand, draws=(), main=MC, turn=1, second=False, **options):
    """The pilot's events, as words. Unless told otherwise it flips Jagens, and the dummy cannot be hit."""
    log = []
    stack = [*hand, *[JAGEN] * (11 - len(hand)), *draws, *[JAGEN] * 30]
    play(main, stack, options={"dummy": [900], "skills": "none", **options}, log=log, turn=turn, second=second)
    return [event for event in log if 0 < event.turn <= turn]


def done(events, *actions):
    return [(event.turn, event.card) for event in events if event.action in actions]


@pytest.mark.parametrize(
    ("hand", "bond", "unit"), [([CHROM, SULLY, BULL], SULLY, CHROM), ([CAIN, SULLY, MC, MC], MC, CAIN)]
)
def test_it_bonds_the_colour_of_what_it_can_play(hand, bond, unit):
    assert done(moves(hand), "bond", "deploy") == [(1, bond), (1, unit)]


def test_it_keeps_its_class_change_and_gets_the_colour_for_it():
    events = moves([MARTH, CHROM, CHROM, SULLY, SULLY, ABEL], turn=3)
    assert done(events, "class-change") == [(3, MARTH)]
    assert (ABEL in dict(done(events, "bond")).values(), events[-3].action) == (True, "draw")


def test_it_takes_a_second_class_change(home):
    facts = 'color = "Red"\ncost = 5\npromote = 4\nattack = 80\nsupport = 20\nrange = 1'
    write(home / "catalogs/cipher/cards.toml", f'[[cards]]\nname = "Marth, King"\nid = "king"\n{facts}')
    assert done(moves([MARTH, "Marth, King", MC, MC, MC, MC], [MC], turn=4), "class-change") == [
        (3, MARTH),
        (4, "king"),
    ]


def test_it_puts_a_unit_where_it_reaches():
    events = moves([GORDIN, CAIN, MC, MC, MC], turn=2)
    assert {event.card: event.facts["line"] for event in events if event.action == "deploy"} == {
        GORDIN: "back",
        CAIN: "front",
    }
    assert sorted(done(events, "attack")) == [(2, MC), (2, CAIN), (2, GORDIN)]


def test_a_main_character_with_a_bow_steps_back_once_the_front_is_held():
    events = moves([CAIN, MC], main=GORDIN, turn=2)
    assert done(events, "move") == [(1, GORDIN)] and (2, GORDIN) in done(events, "attack")
    assert done(moves([MC], main=GORDIN, turn=2), "move") == []


@pytest.mark.parametrize(
    ("copy", "dummy", "critical"), [(MC, 80, MC), (MC, 40, None), (MC, 200, None), (MARTH, 80, None)]
)
def test_a_critical_hit_is_made_with_a_spare_copy_where_it_helps(copy, dummy, critical):
    events = moves([copy, BULL], second=True, dummy=[dummy], dummy_support=[0])
    assert [event.facts["critical"] for event in events if event.action == "attack"] == [critical]


def test_what_is_measured():
    stack = [MARTH, CHROM, MC, MC, MC, *[JAGEN] * 40]
    record = play(MC, stack, options={"dummy": [0], "dummy_support": [0]}, turn=8)
    assert record["MC class-changed"][:4] == [False, False, True, True]
    assert (record["Red playable"][0], any(record["Blue playable"])) == (True, False)
    assert record["Game won"] == [turn >= record["Turns to win"] for turn in range(1, 9)]
    stuck = play(MC, [CHROM, CHROM, *[JAGEN] * 40], turn=3)
    assert (stuck["Units in play"], stuck["Stuck on colour"]) == ([2, 2, 2], [False] * 3)
    assert play(MC, [SULLY, SULLY, SULLY, *[JAGEN] * 40], turn=3)["Stuck on colour"] == [False, False, True]


def logs(deck, games, **settings):
    pilot = CipherPilot(pile_for(deck), Settings(**settings), PilotOptions(skills="none"))
    run_ = PilotRun([pilot], 1)
    return [run_.logs(number)[0] for number in range(1, games + 1)]


def two_colours():
    red, blue = (
        [line for line in sample_text(name).splitlines() if line[:1].isdigit()]
        for name in ("starter-s01", "starter-s02")
    )
    return deckcheck.load_deck(write("two.txt", "\n".join([f"MC: {MC}", *red[1::2], *blue[::2]])))


@pytest.mark.sweep
@pytest.mark.parametrize("name", ["invented", "two-colours.txt", "player-tiki.txt"])
def test_it_makes_a_first_turn_play_where_there_is_one(name, request):
    if name != "invented":
        request.getfixturevalue("full")
    deck = two_colours() if name == "invented" else deckcheck.load_deck(SHARED / "cases/cipher" / name)
    main, cards, _ = deck_list(pile_for(deck), has_skills=False)
    by_id, made = {card.id: card for card in cards}, []
    for log in logs(deck, 500):
        hand = [by_id[each] for each in [event for event in log if event.action == "hand"][-1].facts["cards"]]
        for index, card in enumerate(hand):
            bonds = [other for other in hand[:index] + hand[index + 1 :] if other.can_be_bonded]
            if card.cost == 1 and card.name != main.name and any(card.colors <= bond.colors for bond in bonds):
                made.append(any(event.turn == 1 and "paid" in event.facts for event in log))
                break
    assert len(made) > 250 and sum(made) >= 0.97 * len(made)


@pytest.mark.sweep
def test_a_battles_frequency_agrees_with_the_exact_figure():
    """With no hand and nothing to draw it from, the first attack flips any card alike."""
    foe = write("foe.txt", f"MC: {CAIN}\n2 {ABEL}\n2 {MC}\n1 B01-006")
    exact = run_json("battle", "starter-s01", MC, "--against", foe, CAIN, "--skills", "none")["probability"]
    attacks = [
        next(event for event in log if event.action == "attack")
        for log in logs(deckcheck.load_deck("starter-s01"), 3000, hand=0, second=True)
    ]
    hits = sum(event.facts["hit"] and not event.facts["critical"] for event in attacks)
    assert_near(estimate(Measure("hit"), len(attacks), hits, hits).to_json(), exact)


def test_logs_replay_by_the_rules():
    """A second, plain statement of the rules, for games without skills."""
    deck = two_colours()
    main, cards, _ = deck_list(pile_for(deck), has_skills=False)
    by_id = {card.id: card for card in (main, *cards)}
    for log in logs(deck, 200):
        hand, bonds, units, orbs, done_by = Counter(), [], {main.name: [main, "front"]}, 6, Counter()
        for turn, action, card_id, facts, *_ in log:
            card = by_id.get(card_id)
            if action == "hand":
                hand = Counter(facts["cards"])
            elif action == "draw":
                hand[card_id] += 1
            elif action == "bond":
                bonds.append(card)
                hand[card_id] -= 1
                done_by[turn, "bond"] += 1
                assert card.can_be_bonded and done_by[turn, "bond"] == 1
            elif "paid" in facts:
                hand[card_id] -= 1
                done_by[turn, "paid"] += facts["paid"]
                assert facts["paid"] == (card.promote if action == "class-change" else card.cost)
                assert done_by[turn, "paid"] <= len(bonds) and any(card.colors == bond.colors for bond in bonds)
                assert (card.name in units) == (action != "deploy")
                units[card.name] = [card, facts.get("line") or units[card.name][1]]
            elif action in ("move", "attack"):
                done_by[turn, card.name] += 1
                assert done_by[turn, card.name] == 1 and units[card.name][0] is card
                units[card.name][1] = facts.get("line", units[card.name][1])
            if action == "attack":
                flip, critical = by_id[facts["support"]], by_id.get(facts["critical"])
                hand[facts["critical"]] -= bool(critical)
                total = (card.attack + (flip.support if flip.name != card.name else 0)) * (2 if critical else 1)
                orbs -= total >= facts["against"]
                assert turn > 1 and (1 if units[card.name][1] == "front" else 2) in card.range
                assert (facts["total"], facts["orbs"], (critical or card).name) == (total, max(orbs - 1, 0), card.name)
                assert facts["against"] - (40 if turn < 4 else 70) in (10, 20, 30)
            assert min(hand.values(), default=0) >= 0
        assert (log[-1].action == "win") == (orbs == 0)


def test_a_deck_that_cannot_win_stops_at_turn_20():
    flags = ("goldfish", "starter-s01", "--dummy", 900, "--games", 5, "--seed", 1)
    assert "No game was won by turn 20, where play stops." in run(*flags).stdout
    result = run_json(*flags, "--log", 5)
    assert (result["log"][-1]["turn"], result["results"][-1]["probability"]) == (20, 1)


def test_skills_are_counted():
    played, none = (
        run_json("goldfish", "starter-s01", "--games", 1, "--skills", each)["skills"] for each in ("all", "none")
    )
    assert (played["played"], played["lines"], none["played"], none["lines"]) == (47, 47, 0, 47)
    assert "Cain, Red Knight" in set(none["not_played"]) - set(played["not_played"])


def test_an_unknown_card_is_not_played():
    assert '"Zork, Who"' in refusal("goldfish", write("a.txt", f"{sample_text('starter-s01')}2 Zork, Who"), exit_code=3)


@pytest.mark.parametrize("flags", [["--hand", 0], ["--hand", 40, "--turn", 1], ["--mulligans", 5], ["--turn", 30]])
def test_odd_set_ups(flags):
    assert run_json("goldfish", "starter-s01", "--games", 20, *flags)["games"] == 20
