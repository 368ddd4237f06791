"""The playtest's screen, by keys and by the mouse."""

import asyncio
from pathlib import Path

import pytest
from duelling import ANN, END, FILLER, after, army_of, card, position
from rich.cells import cell_len
from support import refusal, sample_text, write
from textual.events import Key

from deckcheck.analysis.positions.loading import read_position
from deckcheck.games.cipher.actions import PASS, Attack
from deckcheck.games.cipher.by_hand import Draw
from deckcheck.games.cipher.derived import attack_of
from deckcheck.games.cipher.match import Match
from deckcheck.games.cipher.rules import apply
from deckcheck.tui.playtest.app import Playtest


def play(script, against=None, seed=3, size=(80, 24), deck="starter-s07", table=None):
    async def session():
        armies = [name and army_of(name) for name in (deck, against)]
        app = Playtest(Match.of_a_position(table, seed) if table else Match.of_decks(*armies, seed), "en")
        async with app.run_test(size=size) as pilot:

            async def press(*keys):
                for key in keys:
                    await app.on_event(Key(key, key if len(key) == 1 else None))
                lines = [line.plain for line in app.frame.lines]
                assert (len(lines), max(map(cell_len, lines))) == size[::-1]
                return "\n".join(lines)

            async def click(words):
                y, line = next((y, line.plain) for y, line in enumerate(app.frame.lines) if words in line.plain)
                await pilot.click(offset=(cell_len(line[: line.index(words)]), y))
                return await press()

            await script(app.controls, press, click)

    asyncio.run(session())


@pytest.mark.parametrize(("against", "size"), [(None, (80, 24)), ("starter-s01", (80, 24)), ("starter-s02", (130, 40))])
def test_a_whole_game_by_hints(against, size):
    async def script(controls, press, _):
        for _ in range(600):
            assert "hint: " in await press("h")
            screen = await press("enter")
            if controls.match.table.is_over:
                break
        assert ("You win on turn" if controls.match.table.winner == 0 else "You lose on turn") in screen
        assert "The game is over" in await press("space")
        assert "wins" in await press("l")
        assert "on turn" not in await press("escape", "u")

    play(script, against, size=size)


def test_a_forbidden_action_names_its_rule_and_undo_brings_the_screen_back():
    async def script(_, press, __):
        assert "Keep this hand or redraw it first." in await press("b")
        assert "That is not done in the bond phase." in await press("n", "d")
        before = await press("b")
        assert "2 deploy" in before
        assert "your bonds can pay 0 more" in await press("1")
        assert "your bonds can pay 0 more this turn" in await press("d")
        assert "does not attack on the game's first turn" in await press("space", "a")
        assert (await press("u", "u")).splitlines()[1:7] == before.splitlines()[1:7]

    play(script)


def test_the_mouse_chooses_and_acts():
    async def script(controls, _, click):
        await click("n keep")
        assert "1 bond Wade 1" in await click("Wade 1")
        assert "Player bonds Wade" in await click("1 bond")
        await click("u undo")
        assert controls.match.own.bonds == []

    play(script)


def test_nothing_is_done_by_hand_if_every_card_is_played():
    async def script(_, press, __):
        screen = await press("n", "s")
        assert ("nothing is done by hand" in screen, "s by hand" in screen) == (True, False)

    play(script)


def test_a_card_of_ones_own_is_played_by_hand(home):
    facts = 'color = "Red"\ncost = 1\npromote = []\nattack = 40\nsupport = 10\nrange = 1\ntext = "Sing."'
    write(home / "catalogs/cipher/cards.toml", f'[[cards]]\nname = "Zork, Guest"\n{facts}')
    write("mine.txt", sample_text("starter-s07") + "1 Zork, Guest\n")
    assert "what the text of" in refusal("playtest", "starter-s01", "--against", "mine.txt", exit_code=3)

    async def script(controls, press, click):
        await press("n", "s")
        assert "by hand: draws" in await click("draw")
        await click("MC Roy")
        await press("s")
        await click("+20 attack")
        screen = await click("through the opponent's next turn")
        assert ("MC Roy 60" in screen, "Your Roy: +20 attack through the foe's next turn" in screen) == (True, True)
        assert "by hand: Roy 1 has +20 attack through the opponent's next turn" in screen
        await press("s")
        await click("move another card")
        await click("search the pile")
        assert "0 more" in await press()
        assert "from the pile to the hand" in await press("0", "1", "1")
        assert len(controls.match.view.hand) == 8
        assert "playtest --position position-1.toml" in await press("w")

    play(script, deck="mine.txt")
    board = read_position(Path("position-1.toml"), 0, by_hand=True).table.board
    assert attack_of(board, board.fields[0].main) == 60


def test_an_attack_shows_its_chance_and_a_new_game_asks_first():
    async def script(controls, press, _):
        screen = await press("n", *["space"] * 5)
        assert "1 Roy attacks Dummy: " in screen
        assert "Press g again" in await press("g")
        assert controls.match.seed == 3
        assert "[Bors 1]" in await press("r", "r")
        assert "a hint; undo" in await press("?")

    play(script)


def test_a_crowded_table_still_fits():
    async def script(controls, press, _):
        await press("n")
        match = controls.match
        for _ in range(30):
            match.take(Draw(0))
        for _ in range(len(match.view.hand)):
            assert "[" in "".join((await press("right")).splitlines()[7:15])

    play(script)


@pytest.mark.parametrize(
    ("arguments", "exit_code", "cause"),
    [
        (["box-vulca"], 2, "`deckcheck hand` deals a hand of it, and `deckcheck goldfish --log 1`"),
        (["starter-s01", "--against", "first-army"], 2, "playtest is for Cipher"),
        (["unknown.txt"], 3, 'unknown facts of "Nobody, At All"'),
        (["starter-s01", "--against", "unknown.txt"], 3, "unknown.txt"),
        (["small.txt"], 2, "more than 11 cards in the pile, and this has 4"),
        (["starter-s01"], 2, "needs a terminal"),
    ],
)
def test_bad_input(arguments, exit_code, cause):
    write("unknown.txt", sample_text("starter-s01") + "2 Nobody, At All\n")
    write("small.txt", "MC: Marth, Altean Prince\n4 Cain, Red Knight\n")
    assert cause in refusal("playtest", *arguments, exit_code=exit_code)


def battle_of(you, foe=None):
    return position({"pile": [card("Cy")], **you}, {"pile": [card("Di", support=30)], **(foe or {})})


def test_a_battle_is_shown_before_its_question_and_no_does_not_end_the_turn():
    async def script(controls, press, _):
        screen = await press("a")
        assert (
            "Your Cain attacks with 40 + 10 (Draug 1) = 50: a miss\nTheir Abel defends with 40 + 30 (Caeda 1) = 70"
            in screen
        )
        assert "A critical hit? That makes it 100 against 70: a hit" in screen
        assert "Answer with y or n." in await press("space")
        assert "can be saved in your turn, while nothing" in await press("w")
        assert "Nothing is being asked." in await press("n", "n")
        assert (controls.match.own.turn, controls.match.foe.orb_count) == (2, 5)
        await press("u", "y")
        assert controls.match.foe.orb_count == 4

    you = 'front = ["B01-008"]\nhand = ["B01-008"]\npile = ["3 B01-012"]'
    foe = 'front = ["B01-010"]\npile = ["3 B01-006"]\norbs = ["5 B01-012"]'
    play(script, table=read_position(write("p.toml", f"[you]\n{you}\n[foe]\n{foe}"), 0).table)


@pytest.mark.parametrize(
    ("attack", "skill", "is_asked"),
    [
        (10, "", False),
        (40, "", True),
        (60, "", False),
        (60, "on makes_critical(self): draw 1", True),
        (60, "on destroys(self) by critical may: draw 1", True),
    ],
)
def test_a_critical_hit_is_asked_for_only_where_it_matters(attack, skill, is_asked):
    match = Match.of_a_position(
        battle_of({"front": [card("Ann", *[skill] * bool(skill), attack=attack)], "hand": [ANN]}), 0
    )
    match.take(Attack(match.own.main, match.foe.main))
    assert bool(match.table.question) == is_asked


@pytest.mark.parametrize(
    ("attack", "skill", "is_asked"), [(20, "", False), (60, "", True), (20, "on evades(self): draw 1", True)]
)
def test_an_evade_is_asked_for_only_where_it_matters(attack, skill, is_asked):
    you = {"front": [card("Ann", *[skill] * bool(skill), attack=50)], "hand": [ANN]}
    table = after(battle_of(you, {"front": [card("Ben", attack=attack)], "pile": [FILLER, FILLER]}), END)
    while table.board.phase != "act":
        apply(table, PASS)
    apply(table, Attack(*(field.main for field in reversed(table.board.fields))))
    question = Match.of_a_position(table, 0).table.question
    assert (question and question.topic) == ("evade" if is_asked else None)


def test_a_position_opens_and_its_skills_are_used_and_asked_about():
    you = 'front = ["B01-003", "B01-007", "B01-010"]\nback = ["B01-026"]\nbonds = ["2 B01-010"]'
    rest = 'retreat = ["B01-008", "B01-012"]\npile = ["9 B01-019"]\norbs = ["B01-019"]'
    path = write("p.toml", f'[you]\n{you}\n{rest}\n[foe]\nfront = ["B05-003"]\n{rest}')

    async def script(controls, press, click):
        assert "Lena, skill 1: [tap, flip 2] to hand" in await click("Lena 20")
        screen = await press("k")
        assert ("Lena, skill 1: choose a card (to hand)" in screen, "flips 2 bonds]: ..." in screen) == (True, True)
        assert "skill 1 of Lena 1 [taps itself, flips 2 bonds]: takes Draug" in await click("2 Draug 1")
        await click("Cain 60")
        assert "Cain, skill 2: [tap] +40 attack?" in await press("a")
        await press("y")
        assert any("[taps Abel 1]: gives itself +40 attack for the battle" in line for line in controls.words.events())
        await click("Lena 20")
        assert "The skill's cost cannot be paid." in await press("k")

    play(script, table=read_position(path, 0).table)
