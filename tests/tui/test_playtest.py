"""The playtest's screen, by keys and by the mouse."""

import asyncio

import pytest
from rich.cells import cell_len
from support import refusal, sample_text, write
from textual.events import Key

import deckcheck
from deckcheck.analysis.piles import pile_for
from deckcheck.analysis.position_file import read_position
from deckcheck.games.cipher.by_hand import Draw
from deckcheck.games.cipher.match import Army, Match
from deckcheck.tui.playtest.app import Playtest


def play(script, against=None, seed=3, size=(80, 24), deck="starter-s07", table=None):
    async def session():
        armies = [
            name and Army(pile_for(deckcheck.load_deck(name)), owner) for owner, name in enumerate((deck, against))
        ]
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
        assert "That is not done in the bond phase." in await press("space", "d")
        before = await press("b")
        assert "2 deploy" in before
        assert "your bonds can pay 0 more" in await press("1")
        assert "your bonds can pay 0 more this turn" in await press("d")
        assert "does not attack on the game's first turn" in await press("space", "a")
        assert (await press("u", "u")).splitlines()[1:7] == before.splitlines()[1:7]

    play(script)


def test_the_mouse_chooses_and_acts():
    async def script(controls, _, click):
        await click("Space keep")
        assert "1 bond Wade 1" in await click("Wade 1")
        assert "Player bonds Wade" in await click("1 bond")
        await click("u undo")
        assert controls.match.own.bonds == []

    play(script)


def test_a_skill_by_hand_is_marked_in_the_log():
    async def script(controls, press, click):
        await press("space", "s")
        assert "by hand: draws" in await click("draw")
        await click("MC Roy")
        await press("s")
        screen = await click("+20 attack")
        assert ("MC Roy 60" in screen, "by hand: Roy 1 has +20 attack this turn" in screen) == (True, True)
        await press("s")
        await click("move another card")
        await click("search the pile")
        assert "0 more" in await press()
        assert "from the pile to the hand" in await press("0", "1", "1")
        assert len(controls.match.view.hand) == 8

    play(script)


def test_an_attack_shows_its_chance_and_a_new_game_asks_first():
    async def script(controls, press, _):
        screen = await press(*["space"] * 6)
        assert "1 Roy attacks Dummy: " in screen
        assert "Press n again" in await press("n")
        assert controls.match.seed == 3
        assert "[Bors 1]" in await press("r", "r")
        assert "a hint; undo" in await press("?")

    play(script)


def test_a_crowded_table_still_fits():
    async def script(controls, press, _):
        await press("space")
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


def test_the_player_is_asked_whether_to_evade():
    async def script(controls, press, _):
        while "Evade?" not in (screen := await press("space")):
            assert not controls.match.table.is_over
        assert "attacks your Marth (60): a hit. Evade?" in screen
        await press("1")
        assert any("evaded with Marth" in line for line in controls.words.events())

    play(script, "starter-s07", seed=4, deck="starter-s01")


def test_a_position_opens_and_its_skills_are_used_and_asked_about():
    you = 'front = ["B01-003", "B01-007", "B01-010"]\nback = ["B01-026"]\nbonds = ["2 B01-010"]'
    rest = 'retreat = ["B01-008", "B01-012"]\npile = ["9 B01-019"]\norbs = ["B01-019"]'
    position = write("p.toml", f'[you]\n{you}\n{rest}\n[foe]\nfront = ["B05-003"]\n{rest}')

    async def script(controls, press, click):
        assert "Lena, skill 1: [tap, flip 2] to hand" in await click("Lena 20")
        assert "Lena, skill 1: choose a card (to hand)" in await press("k")
        assert "skill 1 of Lena 1 [taps itself, flips 2 bonds]: takes Draug" in await click("2 Draug 1")
        await click("Cain 60")
        assert "Cain, skill 2: [tap] +40 attack?" in await press("a")
        await press("1")
        assert any("[taps Abel 1]: gives itself +40 attack for the battle" in line for line in controls.words.events())
        await click("Lena 20")
        assert "The skill's cost cannot be paid." in await press("k")

    play(script, table=read_position(position, 0).table)
