"""`playtest --position`."""

import pytest
from support import refusal, run_json, write

POSITION = """\
moves = [
  { attack = "Cain, Knight Hailed as the Bull", target = "B05-003", yes = ["B01-007"], choose = ["B01-010"] },
  { use = "B01-026", choose = ["Draug, Guardian Knight"] },
]

[you]
front = ["B01-003", "B01-008 > B01-007", "B01-010"]
back = ["B01-026"]
bonds = ["2 B01-010"]
pile = ["B01-012", "5x B01-019"]

[foe]
front = ["B05-003"]
pile = ["3 B05-020"]
orbs = ["B05-021"]
open_orbs = ["B05-023"]
"""


def changed(old="", new=""):
    assert old in POSITION
    return write("p.toml", POSITION.replace(old, new, 1))


def table(old="", new="", exit_code=0):
    return run_json("playtest", "--position", changed(old, new), "--json", exit_code=exit_code)


def test_the_moves_are_made():
    result = table()
    you, foe = result["you"], result["foe"]
    assert you["front"][1] == {"id": "B01-007", "attack": 60, "tapped": True, "stack": 2}
    assert (you["hand"], you["flipped"], you["bonds"], len(you["pile"])) == (["B01-012"], ["B01-010"] * 2, [], 5)
    assert (foe["hand"], foe["orbs"], result["winner"], result["refused"]) == (["B05-021"], ["B05-023"], None, None)


@pytest.mark.parametrize(
    ("new", "cause"),
    [
        ('{ bond = "B01-026"', "That card is not in the player's hand."),
        ('{ use = "B01-026", skill = 2', "That card has no activated skill on line 2 that works where it is."),
        ('{ move = "B01-007"', "This unit is tapped"),
        ('{ attack = "B01-003", target = "B01-003"', "The target is not one of the other player's units."),
        ('{ attack = "B01-003", target = "B05-003", critical = "B01-003"', "No critical hit can be made"),
        ('{ attack = "B01-003", target = "B05-003", evade = "B05-003"', "No attack can be evaded"),
    ],
)
def test_play_stops_before_a_move_that_is_not_legal(new, cause):
    result = table('{ use = "B01-026"', new, exit_code=1)
    assert (result["refused"]["move"], cause in result["refused"]["reason"]) == (2, True)
    assert (len(result["you"]["pile"]), result["foe"]["hand"]) == (5, ["B05-021"])
    assert f"p.toml, line 3: move 2 is not legal. {cause}" in refusal("playtest", "--position", "p.toml", exit_code=1)


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("back =", "bakc =", 8, 'unknown key "bakc"'),
        ("use =", "sue =", 3, 'unknown key "sue"'),
        ('"2 B01-010"', '"2 Nobody, At All"', 9, 'unknown card "Nobody, At All"'),
        ("Draug, Guardian Knight", "Draug, Gardian Knight", 3, 'Did you mean "Draug, Guardian Knight"?'),
        ('front = ["B05-003"]', "", 12, "foe has no Main Character"),
        ('back = ["B01-026"]', 'back = ["B01-009"]', 8, "no two units of one name may be in play"),
        ('back = ["B01-026"]', 'main = "B01-008"', 8, '"B01-008" is not the top card of a unit'),
        ('back = ["B01-026"]', 'tapped = ["2 B01-003"]', 8, "is not the top card of a unit"),
        ('pile = ["3 B05-020"]', "pile = []", 14, "foe has no card in the pile or the retreat"),
        ("3 B05-020", "501 B05-020", 14, "over the limit of 500"),
        ("{ use =", "{ end = true, use =", 3, "a move needs exactly one of"),
        (', target = "B05-003"', "", 2, "attack and target go together"),
        ('use = "B01-026"', 'use = "2 B01-026"', 3, "is several cards"),
        ("moves =", 'phase = "end"\nmoves =', 1, "phase"),
        ("B01-008 > B01-007", "B01-008 >", 7, "unknown card"),
    ],
)
def test_a_faulty_position_names_its_line(old, new, line, cause):
    error = refusal("playtest", "--position", changed(old, new), "--json")
    assert (f"p.toml, line {line}: " in error, cause in error) == (True, True), error


@pytest.mark.parametrize(("text", "names", "exit_code"), [("", [], 0), ('text = "One.\\nTwo."', ["Zork, Guest"], 3)])
def test_a_position_with_a_line_that_is_not_played_exits_with_3(home, text, names, exit_code):
    facts = 'color = "Red"\ncost = 1\npromote = []\nattack = 40\nsupport = 10\nrange = 1\nemblem = ["Attack"]'
    write(home / "catalogs/cipher/cards.toml", f'[[cards]]\nname = "Zork, Guest"\n{facts}\n{text}')
    assert table("5x B01-019", "Zork, Guest", exit_code=exit_code)["not_played"] == names


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "give a DECK, or --position FILE"),
        (["starter-s01", "--json"], "--json is for --position"),
        (["starter-s01", "--position", "p.toml"], "a position has its own cards"),
        (["--position", "p.toml"], "needs a terminal; in a script, add --json"),
        (["--position", "none.toml"], "no such file"),
    ],
)
def test_wrong_usage(arguments, cause):
    changed()
    assert cause in refusal("playtest", *arguments)
