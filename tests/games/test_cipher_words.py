"""A position for each word of the script language."""

import re

import pytest
from duelling import ANN, BEN, CY, DI, ED, END, FILLER, after, attack, card, ids, last_attack, move, position, reason

from deckcheck.games.cipher.board import BACK
from deckcheck.games.cipher.pilot.verb_worth import VERB_WORTH
from deckcheck.games.cipher.positions import after_moves
from deckcheck.games.cipher.skills.events import EVENTS
from deckcheck.games.cipher.skills.modifiers import BORROWINGS, MODIFIERS
from deckcheck.games.cipher.skills.qualities import FIGURES, QUALITIES
from deckcheck.games.cipher.skills.selectors import WORDS
from deckcheck.games.cipher.skills.verbs import VERBS

FLO, GUS, HAL, IDA, JO = map(card, ("Flo", "Gus", "Hal", "Ida", "Jo"))
KNIGHT = card(
    "Cy knight", "#CF act: draw 1", "emblem Attack", cost=3, promote=2, attack=60, type="Lance", emblem="Attack"
)
YOU = {
    "back": [CY], "tapped": [CY], "hand": [DI, KNIGHT], "bonds": [ED], "flipped": [FLO], "retreat": [GUS],
    "pile": [HAL], "orbs": [IDA], "open_orbs": [JO], "boundless": [FILLER], "fill": 2,
}  # fmt: skip


def using(script, you=None, **keys):
    user = card("User", script)
    table = position(YOU | {"front": [ANN, user]} | (you or {}), {"front": [BEN, CY], "hand": [DI, ED]})
    return after(table, move("use", user, **keys))


# A verb, its script, and a zone with what it holds afterwards.
VERB_POSITIONS = [
    ("to_hand", "to_hand retreat", "hand", ["Di", "Cy knight", "Gus"]),
    ("to_hand", "to_hand allies[not other] + main", "front", ["Ann"]),
    ("to_retreat", "to_retreat 1 of hand", "retreat", ["Gus", "Di"]),
    ("to_top", "to_top retreat", "pile", ["Gus", "Hal", "Filler", "Filler"]),
    ("to_bottom", "to_bottom retreat", "pile", ["Hal", "Filler", "Filler", "Gus"]),
    ("to_orbs", "to_orbs top(1)", "orbs", ["Ida", "Hal"]),
    ("to_boundless", "to_boundless retreat", "boundless", ["Filler", "Gus"]),
    ("to_bonds", "to_bonds retreat", "bonds", ["Ed", "Gus"]),
    ("to_bonds", "to_bonds retreat face_down", "flipped", ["Flo", "Gus"]),
    ("flip", "flip all_bonds", "flipped", ["Flo", "Ed"]),
    ("unflip", "unflip all_bonds", "bonds", ["Ed", "Flo"]),
    ("open_orb", "open_orb orbs", "open_orbs", ["Jo", "Ida"]),
    ("turn_orb", "turn_orb orbs", "orbs", ["Jo"]),
    ("break", "break 1 of orbs", "hand", ["Di", "Cy knight", "Ida"]),
    ("tap", "to_hand self; t = tap allies; draw t", "hand", ["Di", "Cy knight", "User", "Hal"]),
    ("untap", "u = untap allies; to_retreat u", "retreat", ["Gus", "Cy"]),
    ("move", "move allies[other]", "back", ["Ann"]),
    ("deploy", "deploy hand", "front", ["Ann", "User", "Di"]),
    ("deploy", "deploy retreat back", "back", ["Cy", "Gus"]),
    ("deploy", "deploy retreat beside(allies[back])", "back", ["Cy", "Gus"]),
    ("deploy", "deploy retreat tapped; to_hand allies[front, tapped]", "hand", ["Di", "Cy knight", "Gus"]),
    ("level_up", 'level_up hand["Cy"] onto(allies["Cy"])', "hand", ["Di", "Hal"]),
    ("grow", 'grow hand["Cy"] under(allies["Cy"])', "stacked", ["Cy knight"]),
    ("tuck", "tuck retreat under(self)", "stacked", ["Gus"]),
    ("cover", "cover retreat onto(self)", "front", ["Ann", "Gus"]),
    ("uncover", "tuck retreat under(self); uncover allies", "front", ["Ann", "Gus"]),
    ("spare", "destroy allies; spare allies[other]", "units", ["Ann", "Cy"]),
    ("destroy", "destroy allies[other]", "hand", ["Di", "Cy knight", "Ida"]),
    ("destroy", "destroy allies[other]", "retreat", ["Gus", "Cy"]),
    ("shuffle", "to_top hand + retreat; shuffle pile; draw 3", "hand", ["Filler", "Di", "Cy knight"]),
    ("make_main", "make_main self; destroy allies[other]", "front", ["User"]),
    ("draw", "draw 2", "hand", ["Di", "Cy knight", "Hal", "Filler"]),
]


@pytest.mark.parametrize(("verb", "script", "zone", "cards"), VERB_POSITIONS)
def test_a_verb(verb, script, zone, cards):
    assert ids(using(f"act: {script}"), zone) == cards


SEEING = [("look", "look top(1)", [1, 0]), ("reveal", "reveal top(1)", [1, 1]), ("search", "search pile", [3, 0])]


@pytest.mark.parametrize(("verb", "script", "known"), SEEING)
def test_a_verb_that_shows_cards(verb, script, known):
    assert list(map(len, using(f"act: {script}").seen)) == known
    assert list(map(len, using(f"act: {script}; shuffle pile").seen)) == [0, 0]


# A verb, a skill of the attacker's or of an enemy's, and the totals and the hit. Both flip a support of 10.
IN_BATTLE = [
    ("critical", "on critical_step(self): critical self", "", (100, 50, True)),
    ("evade", "", "on evade_step(u = allies): evade u", (50, 50, False)),
    ("defend", "", "on attacked(allies[other]): defend self", (50, 80, False)),
    ("fail", "on supported(enemies): fail support_of(defender)", "", (50, 40, True)),
    ("to_support", "on supported(self) once: to_retreat support_of(self); to_support top(1)", "", (70, 50, True)),
]


@pytest.mark.parametrize(("verb", "own", "foes", "result"), IN_BATTLE)
def test_a_verb_of_the_battle(verb, own, foes, result):
    unit, guard = card("Ann", own), card("Di", foes, attack=70)
    table = position({"front": [unit], "pile": [CY, card("Ed", support=30)]}, {"front": [BEN, guard], "pile": [CY]})
    facts = last_attack(after(table, move("attack", unit, BEN)))
    assert (facts["total"], facts["against"], facts["hit"]) == result


def test_no_other_way_to_pay_is_offered_for_what_is_forbidden():
    unit = card("Ann", "on critical_step(self) cost flip 1: critical self", "always: self get no_critical, unevadable")
    held = card("Cy", "on evade_step(u = allies) in hand cost to_retreat self: evade u")
    you, foe = {"front": [unit], "bonds": [CY]}, {"hand": [held]}
    table = after(position(you, foe), move("attack", unit, BEN, yes=[unit, held]))
    assert (ids(table, "bonds"), ids(table, "hand", 1)) == (["Cy"], ["Cy", "Filler"])
    assert not last_attack(after(position(foe=foe), move("attack", ANN, BEN, yes=[held])))["hit"]


def test_a_support_can_be_replaced_before_it_fails():
    unit = card(
        "Ann", "on placed(c = support_of(self)) once: to_retreat c; to_support top(1)", "on support_fails: draw 1"
    )
    table = after(position({"front": [unit], "pile": [ANN, CY]}), move("attack", unit, BEN))
    assert (last_attack(table)["support"], last_attack(table)["total"], ids(table, "hand")) == ("Cy", 50, [])


def test_a_gained_class_change_cost_makes_a_class_change():
    upper = card("Ann upper", "innate: self get promote_is(1)", "always if self[class_changed]: self get +10", cost=5)
    table = after(position({"hand": [upper], "bonds": [CY]}, phase="deploy"), move("deploy", upper))
    assert (attack(table, upper), ids(table, "hand")) == (50, ["Filler"])


def test_a_skill_deploys_several_of_a_name_only_if_they_allow_it():
    many = card("Di", "innate: self get many_of_name")
    table = using("act: deploy any of retreat", {"retreat": [GUS, GUS, many, many]}, choose=[GUS, GUS, many, many])
    assert ids(table, "front") == ["Ann", "User", "Gus", "Di", "Di"]


def test_a_ban_on_the_hand_spares_the_pile_and_is_tested_once_for_several_cards():
    guard = card("Ben", "always if hand <= 2: cards[held] get no_discard[not mine]")
    unit = card("Ann", "act: to_retreat 2 of foe.hand by foe; to_retreat foe.hand + foe.top(1)")
    table = after(position({"front": [unit]}, {"front": [guard], "hand": [CY, DI, ED]}), move("use", unit))
    assert (ids(table, "retreat", 1), ids(table, "hand", 1)) == (["Cy", "Di", "Filler"], ["Ed"])


def test_turning_a_bond_over_does_not_place_it():
    assert len(ids(using("act: self get { on placed(all_bonds): draw 1 } until turn; unflip flipped"), "hand")) == 2


def test_a_trigger_that_comes_first_finds_the_destroyed_unit_still_in_play():
    unit = card("Cy", "on destroyed(self) first: to_bonds self")
    table = after(position(foe={"front": [BEN, (CY, unit)]}), move("attack", ANN, unit))
    assert (ids(table, "bonds", 1), ids(table, "retreat", 1)) == (["Cy", "Cy"], ["Filler"])


def test_a_trigger_in_the_hand_is_kept_off_the_board():
    held = card("Cy", "on attacked(main) in hand may: deploy self")
    table = position(foe={"hand": [held], "pile": [held]})
    assert table.board.in_force == {}
    assert ids(after(table, move("attack", ANN, BEN, yes=[held])), "front", 1) == ["Ben", "Cy"]


def test_the_opponent_may_pay_or_else():
    unit = card("Ann", "act: may by foe cost to_retreat 1 of foe.hand by foe { draw 1 } else { draw 2 }")
    drawn = [
        len(ids(after(position({"front": [unit]}, {"hand": hand}), move("use", unit, yes=yes)), "hand"))
        for hand, yes in (([CY], [unit]), ([CY], []), ([], [unit]))
    ]
    assert drawn == [1, 2, 2]


def test_a_constant_skill_lends_skills_while_it_holds_and_none_twice():
    lender = card("Cy", "#DB on attacks(self): draw 1", "#DB act: self get +10 until turn", "act: to_hand self")
    borrower = card("Ann", "always: self get skills_of(allies[other], #DB)")
    table = position({"front": [borrower, lender, card("Di", lender.script[0])]})
    table = after(table, move("use", borrower), move("attack", borrower, BEN))
    assert (attack(table, borrower), len(ids(table, "hand"))) == (50, 1)
    assert "no activated skill" in reason(table, move("use", lender, skill=3), move("use", borrower))


def test_defeat():
    assert using("act: defeat foe.main").winner == 0


def test_every_verb_has_a_position_and_a_worth():
    assert {row[0] for row in VERB_POSITIONS + SEEING + IN_BATTLE} | {"defeat"} == {*VERBS, "draw"}
    assert VERB_WORTH.keys() == VERBS.keys()


@pytest.mark.parametrize(
    ("script", "keys", "hand"),
    [
        ("to_hand 1 of retreat", {}, "Gus"),
        ("to_hand 1 of retreat", {"choose": [HAL]}, "Hal"),
        ("to_hand 2 of retreat", {"choose": [HAL]}, "Hal Gus"),
        ("to_hand 9 of retreat", {}, "Gus Gus Hal"),
        ("to_hand 2 of retreat different", {}, "Gus Hal"),
        ("to_hand up to 2 of retreat", {}, ""),
        ("to_hand up to 2 of retreat", {"choose": [GUS, GUS, HAL]}, "Gus Gus"),
        ("to_hand any of retreat", {"choose": [HAL, GUS]}, "Hal Gus"),
        ("to_hand 1 of retreat at random", {"choose": [HAL]}, "Gus"),
        ("may { draw 1 }", {}, ""),
        ("may { draw 1 }", {"yes": [card("User")]}, "Ida"),
        ("may cost flip 2 { draw 1 }", {"yes": [card("User")]}, ""),
        ('repeat cost to_boundless 1 of retreat["Gus"] { draw 1 }', {"yes": [card("User")]}, "Ida Filler"),
        ("either { to_hand 1 of hand } or { draw 1 } or { draw 2 }", {}, "Ida"),
        ("either { to_hand 1 of hand } or { draw 1 } or { draw 2 }", {"option": 3}, "Ida Filler"),
        ("if hand { draw 1 } else { to_hand bonds }", {}, "Ed"),
        ('each c in retreat["Gus"] { to_hand c; draw 1 }', {}, "Gus Ida Gus Filler"),
        ('c = retreat; to_boundless c; to_hand c - c["Gus"]', {}, "Hal"),
    ],
)
def test_choices_and_steps(script, keys, hand):
    table = using(f"act: {script}", {"hand": [], "retreat": [GUS, GUS, HAL], "pile": [IDA]}, **keys)
    assert ids(table, "hand") == hand.split()


def test_the_opponent_chooses_and_draws():
    table = using("act: to_retreat 1 of foe.hand by foe; foe.draw 1", choose=[ED])
    assert (ids(table, "hand", 1), ids(table, "retreat", 1)) == (["Di", "Filler"], ["Ed"])


def test_a_skill_that_deploys_asks_for_the_line():
    assert ids(using("act: deploy retreat", line=BACK), "back") == ["Cy", "Gus"]


# A word that looks, and its value: a number, or how many cards. The user attacks Ben with Hal's support.
LOOKS = {
    "self": 1, "allies": 3, "enemies": 2, "units": 5, "attacker": 1, "defender": 1, "main": 1, "hand": 2, "pile": 2,
    "orbs": 2, "all_bonds": 2, "fighter[not main]": 1, "bonds": 1, "flipped": 1, "retreat": 1, "boundless": 1,
    "top(1)": 1,
    "foe.main": 1, "foe.hand": 3, "foe.pile": 9, "foe.orbs": 5, "foe.all_bonds": 3, "foe.fighter[main]": 1,
    "foe.bonds": 1, "foe.flipped": 2, "foe.retreat": 0, "foe.boundless": 0, "foe.top(4)": 4,
    "target_of(self)": 1, "target_of(main)": 0, "attacker_of(foe.main)": 1, "attacker_of(self)": 0,
    "rival_of(enemies)": 1, 'support_of(self)["Hal"]': 1, "support_of(main)": 0, "under(allies)": 1, "stack(allies)": 4,
    "attack(allies[other])": 100, "attacks_made": 1, "hand + 3": 5, "hand - 1": 1,
    "allies[other]": 2, "units[main]": 2, "units[front]": 4, "units[back]": 1, "units[tapped]": 2, "units[attacked]": 1,
    "units[moved]": 0, "units[levelled]": 1, "units[class_changed]": 1, "support_of(units)[supporting]": 2,
    "open_orbs": 1, "foe.open_orbs + cards + foe.cards": 0,
    "hand[colorless]": 1, "hand[has_support_skill]": 1,
    "hand[#Attack]": 1, "hand[color_besides(Blue)]": 1, "hand[color_besides(Red)]": 0,
    "hand[named(allies)]": 1,
    "units[beside(self)]": 2, "allies[used(#own)]": 1, "allies[used(#CF)]": 0, "allies[mode(#own)]": 0,
    "hand[cost<3]": 1, "hand[promote=2]": 1, "hand[promote!=2]": 0, "units[attack>40]": 1, "hand[support>=10]": 2,
    "hand[Lance]": 1, "hand[#CF]": 1, 'hand["Cy" or colorless]': 2, "hand[not Lance, not Red]": 1, "hand[B01-001]": 0,
    "bottom(1)": 1, "foe.bottom(2)": 2, "unsupported": 0, "had(uses)": 1, "had_by(uses, #own)": 1,
    "had_by(uses, #act)": 0,
    "cost(hand)": 4, "support(hand)": 20, "orbs_broken(self)": 1, "names(units + hand)": 5, "colors(hand)": 1,
    "weapons(hand + allies)": 1, "times(2, hand)": 4, "part(7, 2)": 3, "part(7, 0)": 0, "least(1, hand)": 1,
    "most(1, hand)": 2,
    "units[mine]": 3, "hand[held] + pile[held] + allies[held]": 2, "units[among(enemies)]": 2, "units[level(2)]": 1,
    "hand[shares_color(self)]": 1, "hand[shares_weapon(allies)]": 1, "units[bonus>0]": 0, "units[stack=2]": 1,
}  # fmt: skip
TESTS = {
    "my_turn": True,
    "hit": False,
    "is_critical or is_evaded or start_phase or deploy_phase or last_turn": False,
    "action_phase and odd(3)": True,
    "hand and not (pile > 2 or hand != 2)": True,
    "foe.retreat or 1 >= 2": False,
}


def value_in_battle(effect):
    user = card("User", f"#own on supported(self): {effect}")
    you = YOU | {
        "front": [ANN, user],
        "back": [(CY, KNIGHT)],
        "tapped": [KNIGHT],
        "hand": [card("Di", color="Colorless"), KNIGHT],
    }
    foe = {"front": [BEN, DI], "hand": [ED] * 3, "bonds": [ED], "flipped": [ED] * 2}
    return attack(after(position(you, foe), move("attack", user, BEN)), user) - 40


@pytest.mark.parametrize(("words", "value"), LOOKS.items())
def test_a_word_that_looks(words, value):
    assert value_in_battle(f"self get +1 per {words} until turn") == value


@pytest.mark.parametrize(("words", "holds"), TESTS.items())
def test_a_test(words, holds):
    assert value_in_battle(f"if {words} {{ self get +1 until turn }}") == holds


def test_every_word_that_looks_has_a_position():
    assert {*WORDS, *QUALITIES, *FIGURES} - set(re.findall(r"[a-z_.]+", " ".join([*LOOKS, *TESTS]))) == set()


ACTOR = card(
    "Cy",
    "act: grow retreat under(self)",
    "#CP act: draw 1",
    "act: untap allies",
    "act: to_bonds hand",
    "act: reveal top(2)",
)
UPPER, PLAIN = card("Cy upper", promote=0), card("Cy plain", cost=0)
ATTACK, DUEL = move("attack", ACTOR, DI), move("attack", ACTOR, BEN)
STRONG = card("Ed", attack=90)
# A trigger, the moves, and how often it is set off.
EVENT_POSITIONS = [
    ("turn_starts", [END, END], 2),
    ("bond_phase if my_turn", [END, END], 1),
    ("deploy_phase", [ATTACK], 1),
    ("action_phase", [ATTACK], 1),
    ("bond_phase_ends", [ATTACK], 1),
    ("deploy_phase_ends", [ATTACK], 1),
    ("revealed(pile) by effect, mine from allies", [move("use", ACTOR, skill=5)], 2),
    ("revealed by unit", [move("use", ACTOR, skill=5)], 2),
    ("revealed by not mine", [move("use", ACTOR, skill=5)], 0),
    ("revealed from main", [move("use", ACTOR, skill=5)], 0),
    ("critical_step(allies, enemies)", [ATTACK], 1),
    ("evade_step(enemies, allies)", [ATTACK], 1),
    ("destroys by critical", [move("attack", ACTOR, DI, critical=PLAIN), move("attack", ANN, BEN)], 1),
    ("turn_ends", [END], 1),
    ("placed(bonds) by from_hand", [move("use", ACTOR, skill=4)], 4),
    ("placed(bonds) by from_pile", [move("use", ACTOR, skill=4)], 0),
    ("draws(main) by skill", [END, END, move("use", ACTOR, skill=2)], 1),
    ("loses_orb(foe.main)", [DUEL], 1),
    ("deployed(allies[other]) by play", [move("deploy", FLO)], 1),
    ("deployed(allies) by skill", [move("deploy", FLO)], 0),
    ('levelled(allies, under(allies)["Cy"])', [move("deploy", UPPER), move("deploy", PLAIN)], 2),
    ("class_changed", [move("deploy", UPPER), move("deploy", PLAIN)], 1),
    ("grown(allies) or levelled(allies)", [move("use", ACTOR)], 1),
    ("moved(allies[back])", [move("move", ACTOR)], 1),
    ("tapped(allies) by attack", [ATTACK, move("move", ANN)], 1),
    ("untapped(allies)", [ATTACK, move("use", ACTOR, skill=3)], 1),
    ("uses(allies) by #CP", [move("use", ACTOR), move("use", ACTOR, skill=2)], 1),
    ("attacks(allies, enemies[not main])", [ATTACK, move("attack", ANN, BEN)], 1),
    ("attacked(foe.main, main)", [ATTACK, move("attack", ANN, BEN)], 1),
    ("supported", [ATTACK], 2),
    ("support_fails(allies)", [move("attack", ANN, BEN)], 1),
    ("makes_critical(allies)", [move("attack", ACTOR, DI, critical=PLAIN)], 1),
    ("evades(enemies, allies)", [move("attack", ACTOR, DI, evade=DI)], 1),
    ("is_evaded(allies, enemies)", [move("attack", ACTOR, DI, evade=DI)], 1),
    ("destroys(allies, enemies) by attack", [ATTACK, move("attack", ANN, BEN)], 2),
    ("destroyed(enemies, allies) by skill", [ATTACK], 0),
    ("destroyed(enemies[not main])", [ATTACK, move("attack", ANN, BEN)], 1),
    ("attack_fails(allies)", [move("attack", ACTOR, STRONG), move("attack", ANN, BEN)], 1),
    ("withstands(enemies)", [move("attack", ACTOR, STRONG), move("attack", ANN, BEN)], 1),
    ("support_leaves if hit and support_of(allies)", [ATTACK], 1),
    ("attack_ends(allies) if not support_of(allies)", [ATTACK], 1),
]


@pytest.mark.parametrize(("trigger", "moves", "times"), EVENT_POSITIONS, ids=[row[0] for row in EVENT_POSITIONS])
def test_an_event(trigger, moves, times):
    watcher = card("Watcher", f"on {trigger}: self get +1 until game")
    you = {
        "front": [ANN, ACTOR],
        "back": [watcher],
        "hand": [UPPER, PLAIN, FLO, GUS],
        "bonds": [FILLER],
        "retreat": [CY],
    }
    table = position(you | {"pile": [ANN]}, {"front": [BEN, DI, STRONG], "hand": [DI]}, "bond")
    assert attack(after(table, *moves), watcher) - 40 == times


def test_every_event_has_a_position():
    assert {row[0].split()[0].partition("(")[0] for row in EVENT_POSITIONS} == EVENTS.keys()


HOLDER = card(
    "Cy",
    "#a act cost flip 2: draw 1",
    "act: move self",
    "act: destroy self",
    "act: if self[mode(#a)] { draw 1 }",
    "#b act once: tap 1 of enemies",
    'act: to_top hand["Cy", cost=0]',
    "act: to_retreat 1 of hand; to_orbs 1 of hand",
    "act: deploy 1 of hand",
    "act: level_up hand[cost=0] onto(self)",
    "act: to_bonds 1 of hand",
    "act: make_main self",
)
DEAR, EMBLEM = card("Gus", cost=3), card("Hal", "emblem Attack", type="Bow")
LENDER = card("Ida", "#DB always: self get +5", color="Blue", range=2)
AT_BEN, AT_FAR = move("attack", HOLDER, BEN), move("attack", HOLDER, ED)


def total(table):
    return last_attack(table)["total"]


def is_hit(table):
    return last_attack(table)["hit"]


def hand_size(table):
    return len(ids(table, "hand"))


def is_refused(table):
    return False


# A modifier, who has it, the moves, and what is measured: as it is without the modifier, and with it.
MODIFIER_POSITIONS = [
    ("attack", "self get +10", [AT_BEN], total, 70, 80),
    ("support", "support_of(self) get support(-10)", [AT_BEN], total, 70, 60),
    ("support_is", "support_of(self) get support_is(20) per allies", [AT_BEN], total, 70, 100),
    ("cost", "cards get cost(-1)", [move("deploy", DEAR)], is_refused, True, False),
    ("cost_is", "cards get cost_is(2)", [move("deploy", DEAR)], is_refused, True, False),
    ("promote", "cards get promote(+3)", [move("deploy", UPPER)], is_refused, False, True),
    ("promote_is", "cards get promote_is(0)", [move("deploy", PLAIN)], hand_size, 4, 5),
    ("range", "self get range(2)", [AT_FAR], is_refused, True, False),
    ("symbol", "self get symbol(Bow); allies[Bow] get +10", [AT_BEN], total, 70, 80),
    ("orbs", "self get orbs(2)", [AT_BEN], lambda table: len(ids(table, "orbs", 1)), 4, 3),
    ("reach", "self get reach[back]", [AT_FAR], is_refused, True, False),
    ("no_attack", "self get no_attack[main]", [AT_BEN], is_refused, False, True),
    ("shield", "enemies get shield[front]", [AT_BEN], is_refused, False, True),
    ("no_critical", "self get no_critical", [move("attack", HOLDER, BEN, critical=PLAIN)], is_refused, False, True),
    ("critical_times", "self get critical_times(3)", [move("attack", HOLDER, BEN, critical=PLAIN)], total, 140, 210),
    (
        "critical_with",
        "self get critical_with[cost=3]",
        [move("attack", HOLDER, BEN, critical=DEAR)],
        is_refused,
        True,
        False,
    ),
    ("no_evade", "enemies get no_evade", [move("attack", HOLDER, BEN, evade=BEN)], is_refused, False, True),
    ("unevadable", "self get unevadable[main]", [move("attack", HOLDER, BEN, evade=BEN)], is_refused, False, True),
    ("evade_with", "enemies get evade_with", [move("attack", HOLDER, BEN, evade=DI)], is_refused, True, False),
    ("survives_attack", "enemies get survives_attack", [AT_BEN], is_hit, True, False),
    (
        "survives_skills",
        "self get survives_skills",
        [move("use", HOLDER, skill=3)],
        lambda table: len(ids(table, "front")),
        1,
        2,
    ),
    ("refuses_support", "self get refuses_support[Bow]", [AT_BEN], total, 70, 40),
    ("no_emblem", "self get no_emblem", [AT_BEN], total, 70, 50),
    ("no_move", "self get no_move", [move("move", HOLDER)], is_refused, False, True),
    (
        "no_move_by_skill",
        "self get no_move_by_skill",
        [move("use", HOLDER, skill=2)],
        lambda table: ids(table, "back"),
        ["Cy"],
        [],
    ),
    ("no_untap", "self get no_untap", [AT_BEN, END, END, AT_BEN], is_refused, False, True),
    ("no_draw", "main get no_draw", [END, END], hand_size, 6, 5),
    ("many_of_name", "cards get many_of_name", [move("deploy", PLAIN, line=BACK)], is_refused, True, False),
    ("barred", "self get barred(#a)", [move("use", HOLDER)], is_refused, False, True),
    ("free", "self get free(#a)", [move("use", HOLDER)], lambda table: len(ids(table, "flipped")), 2, 0),
    ("cheaper", "self get cheaper(#a, 1)", [move("use", HOLDER)], lambda table: len(ids(table, "flipped")), 2, 1),
    (
        "cost_floor",
        "cards get cost_is(2), cost(-9), cost_floor(2)",
        [move("deploy", FLO)],
        lambda table: table.board.fields[0].spent,
        1,
        2,
    ),
    (
        "promote_floor",
        "cards get promote_is(3), promote(-2), promote_floor(3)",
        [move("deploy", UPPER)],
        is_refused,
        False,
        True,
    ),
    ("no_range", "self get no_range(1)", [AT_BEN], is_refused, False, True),
    ("no_symbol", "self get no_symbol(Red); allies[colorless] get +10", [AT_BEN], total, 70, 80),
    ("level", "self get level(2); allies[level(2)] get +10; allies[level(3)] get +1", [AT_BEN], total, 70, 80),
    ("more_orbs", "self get orbs(2), more_orbs(1)", [AT_BEN], lambda table: len(ids(table, "orbs", 1)), 4, 2),
    ("evade_needs", "self get evade_needs(2)", [move("attack", HOLDER, BEN, evade=BEN)], is_refused, False, True),
    (
        "survives_critical",
        "enemies get survives_critical",
        [move("attack", HOLDER, BEN, critical=PLAIN)],
        is_hit,
        True,
        False,
    ),
    ("unchosen", "enemies get unchosen", [move("use", HOLDER, skill=5)], lambda table: len(table.board.tapped), 1, 0),
    ("accepts_support", "self get accepts_support", [move("use", HOLDER, skill=6), AT_BEN], total, 40, 50),
    ("emblem_twice", "self get emblem_twice", [AT_BEN], total, 70, 90),
    ("no_flip", "bonds get no_flip", [move("use", HOLDER)], is_refused, False, True),
    ("no_discard", "cards[held] get no_discard", [move("use", HOLDER, skill=7)], hand_size, 3, 4),
    ("no_to_bonds", "cards get no_to_bonds", [move("use", HOLDER, skill=10)], hand_size, 4, 5),
    ("burns_orbs", "self get burns_orbs", [AT_BEN], lambda table: len(ids(table, "hand", 1)), 3, 2),
    ("cost_to_level_up", "cards get cost_to_level_up(+3)[not main]", [move("deploy", PLAIN)], is_refused, False, True),
    (
        "no_leading",
        "self get no_leading",
        [move("use", HOLDER, skill=11)],
        lambda table: table.board.fields[0].main.face.id,
        "Cy",
        "Ann",
    ),
    ("no_to_orbs", "cards get no_to_orbs", [move("use", HOLDER, skill=7)], hand_size, 3, 4),
    ("no_deploy", "cards[cost=1] get no_deploy", [move("deploy", FLO)], is_refused, False, True),
    ("no_deploy_front", "cards get no_deploy_front", [move("deploy", FLO)], is_refused, False, True),
    ("no_deploy_back", "cards get no_deploy_back", [move("deploy", FLO, line=BACK)], is_refused, False, True),
    ("no_deploy_by_skill", "cards get no_deploy_by_skill", [move("use", HOLDER, skill=8)], hand_size, 4, 5),
    ("no_level_up", "self get no_level_up[promote>=0]", [move("deploy", UPPER)], is_refused, False, True),
    ("no_covering", "cards get no_covering[not main]", [move("deploy", UPPER)], is_refused, False, True),
    ("no_covering_by_skill", "cards get no_covering_by_skill", [move("use", HOLDER, skill=9)], hand_size, 4, 5),
    ("covers", "cards get covers[main]", [move("deploy", FLO)], lambda table: ids(table, "stacked"), [], ["Ann"]),
    ("any_color", "cards get any_color", [move("use", HOLDER), END, END, move("deploy", FLO)], is_refused, True, False),
    ("unlimited", "self get unlimited(#b)", [move("use", HOLDER, skill=5)] * 2, is_refused, True, False),
    ("colors_of", "self get colors_of(foe.bonds); allies[Blue] get +10", [AT_BEN], total, 70, 80),
    ("types_of", "self get types_of(support_of(self)); allies[Bow] get +10", [AT_BEN], total, 70, 80),
    ("range_of", "self get range_of(foe.bonds)", [AT_FAR], is_refused, True, False),
    ("skills_of", "self get skills_of(foe.bonds, #DB)", [AT_BEN], total, 70, 75),
    ("barred", "support_of(self) get barred(#support)", [AT_BEN], total, 70, 50),
    ("barred", "self get { #c always: self get +10 }, { always: self get +1 }, barred(#c)", [AT_BEN], total, 70, 71),
    ("mode", "self get mode(#a)", [move("use", HOLDER, skill=4)], hand_size, 5, 6),
]


@pytest.mark.parametrize(
    ("kind", "script", "moves", "measure", "without", "with_it"),
    MODIFIER_POSITIONS,
    ids=[row[0] for row in MODIFIER_POSITIONS],
)
def test_a_modifier(kind, script, moves, measure, without, with_it):
    found = []
    for extra in ((), (f"always: {script}",)):
        you = {
            "front": [ANN, card("Cy", *HOLDER.script, *extra)],
            "hand": [UPPER, PLAIN, DEAR, FLO, FLO],
            "pile": [EMBLEM],
        }
        table = position(you | {"bonds": [FILLER] * 2}, {"back": [ED], "hand": [BEN, DI], "bonds": [LENDER]}, "deploy")
        table, refused = after_moves(table, moves)
        assert not refused or (refused.move, measure) == (len(moves), is_refused)
        found.append(bool(refused) or measure(table))
    assert found == [without, with_it]


def test_every_modifier_has_a_position():
    assert {row[0] for row in MODIFIER_POSITIONS} == {*MODIFIERS, *BORROWINGS}


@pytest.mark.parametrize(
    ("until", "by_turn"),
    [
        ("battle", [0, 0, 0, 0]),
        ("turn", [1, 0, 0, 0]),
        ("next_turn", [1, 1, 0, 0]),
        ("own_next_turn", [1, 1, 1, 0]),
        ("leaving", [1, 1, 1, 0]),
    ],
)
def test_a_duration(until, by_turn):
    unit = card("Cy", f"on attacks(self): self get {{ always: main get +1 }} until {until}", "act: destroy self")
    table, found = position({"front": [ANN, unit]}), []
    for each in (move("attack", unit, BEN), END, END, move("use", unit)):
        table = after(table, each)
        found.append(attack(table, ANN) - 40)
    assert found == by_turn


def test_what_is_given_to_the_player_outlives_its_card():
    unit = card("Cy", "act: you get { always if last_turn: main get +1 } until next_turn; destroy self")
    table = after(position({"front": [ANN, unit]}), move("use", unit))
    assert [attack(after(table, *[END] * turns), ANN) for turns in range(3)] == [40, 41, 40]


@pytest.mark.parametrize("zone", ["hand", "bonds", "retreat", "boundless"])
def test_a_skill_works_only_in_its_zone(zone):
    face = card("Cy", f"act in {zone}: draw 1")
    assert "Filler" in ids(after(position({zone: [face]}), move("use", face)), "hand")
    assert "no activated skill that works where it is" in reason(position({"front": [ANN, face]}), move("use", face))


def test_a_cost_is_paid_whole_or_not_at_all():
    face = card("Cy", "act cost flip 1, tap self, tap 2 of allies[other]: draw 1")
    table = position({"front": [ANN, face, DI], "tapped": [DI], "bonds": [FILLER]})
    assert reason(table, move("use", face)) == "The skill's cost cannot be paid."


@pytest.mark.parametrize("cost", ["tap self, tap 1 of allies[not main]", "flip 1, flip 1 of bonds"])
def test_no_card_pays_twice(cost):
    face = card("Cy", f"act cost {cost}: draw 1")
    assert (
        reason(position({"front": [ANN, face], "bonds": [FILLER]}), move("use", face))
        == "The skill's cost cannot be paid."
    )


@pytest.mark.parametrize(
    ("emblem", "total_and_against"),
    [("Attack", (70, 50)), ("Defense", (50, 70)), ("Tandem Red", (60, 50)), ("Tandem Blue", (50, 50))],
)
def test_an_emblem_needs_its_role_and_its_colour(emblem, total_and_against):
    flip = card("Cy", f"emblem {emblem}")
    facts = last_attack(after(position({"pile": [flip]}, {"pile": [flip]}), move("attack", ANN, BEN)))
    assert (facts["total"], facts["against"]) == total_and_against


def test_emblems_that_deploy_their_card():
    ninja, loyal = card("Cy", "emblem Ninjutsu"), card("Di", "emblem Resistance")
    table = position({"pile": [ninja], "hand": [FLO]}, {"pile": [loyal]})
    table = after(table, move("attack", ANN, BEN, yes=[ninja, loyal]))
    assert (ids(table, "front"), ids(table, "retreat"), len(table.board.tapped)) == (["Ann", "Cy"], ["Flo"], 2)
    assert (ids(table, "front", 1), ids(table, "retreat", 1)) == (["Ben", "Di"], [])
