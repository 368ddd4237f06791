"""A table that is saved opens as the same game."""

from collections import Counter
from pathlib import Path
from random import Random

import pytest
from duelling import army_of, random_action
from exercising import Exerciser
from support import refusal, run_json, write

from deckcheck.analysis.positions.loading import read_position
from deckcheck.analysis.positions.saving import position_text, save_position
from deckcheck.cards.store.loading import store
from deckcheck.games.cipher.decks import face_of, with_skills
from deckcheck.games.cipher.derived import attack_of, range_of, symbols_of
from deckcheck.games.cipher.legality import legal_actions
from deckcheck.games.cipher.match import Match
from deckcheck.games.cipher.positions import table_json
from deckcheck.games.cipher.rules import apply
from deckcheck.games.cipher.skills.modifiers import as_script


def gist(table):
    """What the rules make of the table, without the identity of any copy."""
    board = table.board
    units = [unit for field in board.fields for unit in field.units]
    actions = [
        (type(action), *(getattr(getattr(action, part, None), "face", None) for part in ("card", "unit", "target")))
        for action in legal_actions(table.view(0))
    ]
    return (
        table_json(table),
        (board.turns, board.phase, [field.turn for field in board.fields], board.fields[0].unspent),
        Counter((u.face.id, attack_of(board, u), range_of(board, u), symbols_of(board, u)) for u in units),
        Counter((kind, *(face and face.id for face in faces)) for kind, *faces in actions),
        Counter((each.key, each.card.face.id, each.grant.amount, *each.term[1:]) for each in board.timed),
        [Counter(card.face.id for card in seen) for seen in table.seen],
    )


def require_the_same_when_reopened(table):
    text = position_text(table)
    reopened = read_position(write("saved.toml", text), 0).table
    assert position_text(reopened) == text
    assert gist(reopened) == gist(table)


@pytest.mark.parametrize(("deck", "against"), [("s12", "s11"), ("s06", None), ("s09", "s03")])
def test_a_game_is_the_same_wherever_it_is_saved(deck, against):
    match = Match.of_decks(army_of(f"starter-{deck}"), against and army_of(f"starter-{against}"), 1, second=not against)
    chance, saves = Random(1), 0
    while not match.table.is_over:
        if match.can_be_saved and chance.random() < 0.15:
            require_the_same_when_reopened(match.table)
            saves += 1
        match.take(match.hint())
    assert saves > 3


@pytest.mark.sweep
def test_all_that_cards_can_give_is_saved(full, monkeypatch):
    faces = [with_skills(face_of(card)) for card in store().catalog("cipher").cards]
    exerciser, chance, saved = Exerciser(faces, monkeypatch), Random(0), set()
    giving = [(face, skill) for face in faces for skill in face.skills if " until " in skill.text]
    for face, skill in giving * 2:
        table, _ = exerciser.table_for(face, skill, chance)
        for _ in range(20):
            if table.is_over:
                break
            gifts = {
                each.skill.text if each.is_of_a_given_skill else as_script(each.grant) for each in table.board.gifts()
            }
            if gifts - saved and not (table.question or table.board.active):
                require_the_same_when_reopened(table)
                saved |= gifts
            apply(table, random_action(table, chance, favoured=face))
    assert len(saved) > 80


def test_a_save_never_replaces_a_file():
    match = Match.of_decks(army_of("starter-s01"), None, 1)
    match.take(match.hint())
    write("position-1.toml", "mine")
    assert save_position(match.table, Path()) == Path("position-2.toml")
    assert Path("position-1.toml").read_text() == "mine"


POSITION = """turn = 5
[you]
front = ["B01-003", "B01-026"]
bonds = ["4 B01-010"]
pile = ["5 B01-019"]
[foe]
dummy = true
front = ["dummy"]
orbs = ["2 blank"]
[this_turn]
used = [{ card = "B01-003", skill = 1 }]
happened = [{ event = "deployed", card = "B01-026" }]
[[effects]]
on = "foe.units: dummy"
get = "+30"
until = "game"
"""


def test_an_effect_written_by_hand():
    assert run_json("playtest", "--position", write("p.toml", POSITION))["foe"]["front"][0]["attack"] == 70


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ('"+30"', '"wings"', 15, 'unknown modifier "wings"'),
        ('"+30"', '"+30 until turn; self get +10"', 15, "only what a card gets"),
        ("foe.units: dummy", "foe.unit: dummy", 14, 'unknown place "unit"'),
        ("foe.units: dummy", "B01-003 #2", 14, '"B01-003 #2" is not among your units'),
        ("skill = 1", "skill = 7", 11, 'has no skill "7"'),
        ('"deployed"', '"sang"', 12, "the event must be"),
        ('"2 blank"', '"B01-010"', 9, 'its other cards are "blank"'),
    ],
)
def test_a_faulty_memory_names_its_line(old, new, line, cause):
    message = refusal("playtest", "--position", write("p.toml", POSITION.replace(old, new)), "--json")
    assert (f"p.toml, line {line}: " in message, cause in message) == (True, True), message
