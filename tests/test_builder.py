import asyncio
from pathlib import Path

import pytest
from support import ARMY, deck_of, held, run, write
from textual.events import Key
from textual.widgets import Input, Static

import deckcheck
from deckcheck.app.workbench import Workbench
from deckcheck.tui.app import Builder
from deckcheck.tui.dialogs import Dialog


def drive(path, script):
    async def session():
        app = Builder(Workbench(deckcheck.load_deck(path)))
        async with app.run_test(size=(80, 24)) as pilot:
            await script(app, pilot)
        return app

    return asyncio.run(session())


def shown(app, name):
    return str(app.screen.query_one(f"#{name}", Static).render())


@pytest.mark.parametrize("sample", ["starter-s01", "ten-moons", "first-army", "kratos-illustration"])
def test_building_a_legal_deck(sample):
    goal = deckcheck.check_deck(deckcheck.load_deck(sample))
    run("new", "deck.toml", "--game", goal.document.game.id)

    async def script(app, pilot):
        assert "ILLEGAL" in shown(app, "status")
        for name, copies in held(goal.document).items():
            app.query_one("#search", Input).value = name
            await pilot.press(*["enter"] * copies, *["ctrl+l"] * (name == goal.leader.name))
        assert shown(app, "findings") == "Nothing to mend."
        await pilot.press("ctrl+s", "ctrl+q")

    drive("deck.toml", script)
    built = deckcheck.check_deck(deckcheck.load_deck("deck.toml"))
    assert (built.verdict, built.hash, built.leader) == ("legal", goal.hash, goal.leader)


def test_searching_marking_and_the_pinned_odds():
    run("new", "deck.toml", "--from", "starter-s01")

    async def script(app, pilot):
        await pilot.press(*"marht cost>1")
        assert str(app.result_list.get_option_at_index(0).prompt) == "x 4 Marth, Star and Savior"
        assert shown(app, "answer").startswith("66.07%")
        await pilot.press("enter")
        assert "Refused: 5 copies" in shown(app, "message-line")
        await pilot.press("ctrl+r")
        assert (shown(app, "answer")[:6], "49 of 50" in shown(app, "status")) == ("55.95%", True)
        assert str(app.result_list.get_option_at_index(0).prompt) == "  3 Marth, Star and Savior"
        await pilot.press("ctrl+z")
        assert (app.bench.deck.total, app.bench.is_saved) == (50, True)
        await pilot.press("ctrl+y", "ctrl+f", "ctrl+f")
        assert "5 copies" in shown(app, "findings")
        await pilot.press("ctrl+o", *"[cost")
        assert "never closed" in shown(app, "answer")
        await pilot.press("ctrl+t")
        assert len(shown(app, "message").splitlines()) == 1 + 6

    drive("deck.toml", script)


def test_keys_that_arrive_at_once_act_in_order():
    write("a.txt", "King\n")

    async def script(app, pilot):
        for key in (*"archer", "enter", *"priest", "enter", "enter"):
            app.post_message(Key(key, key if len(key) == 1 else None))
        await pilot.pause()
        await pilot.press("ctrl+s")

    assert held(drive("a.txt", script).bench.deck) == {"King": 1, "Archer": 1, "Priest": 2}


def test_the_deck_pane_edits_and_shows_names_as_text():
    write("a.txt", "King\n2 [red]Dragon\x1b[2J\n")

    async def script(app, pilot):
        await pilot.press("tab", "down")
        assert shown(app, "card").startswith("[red]Dragon\\x1b[2J")
        await pilot.press("minus", "delete", "ctrl+s")

    drive("a.txt", script)
    assert Path("a.txt").read_text() == "King\n"


@pytest.mark.parametrize(("key", "archers"), [("s", 3), ("d", 4)])
def test_unsaved_work_is_asked_about(key, archers):
    write("a.txt", ARMY)

    async def script(app, pilot):
        await pilot.press(*"arch", "ctrl+r", "ctrl+q")
        assert isinstance(app.screen, Dialog)
        await pilot.press("escape", "ctrl+c", key)

    assert drive("a.txt", script).return_code == 0
    assert held(deckcheck.load_deck("a.txt"))["Archer"] == archers


@pytest.mark.parametrize(("key", "files"), [("c", {"a.txt": 9, "a-copy1.txt": 3}), ("o", {"a.txt": 3})])
def test_a_file_changed_meanwhile_is_asked_about(key, files):
    write("a.txt", ARMY)

    async def script(app, pilot):
        write("a.txt", "9 Archer")
        await pilot.press(*"arch", "ctrl+r", "ctrl+s")
        assert "someone else changed" in shown(app, "message")
        await pilot.press(key)

    drive("a.txt", script)
    assert {path.name: held(deck_of(path.read_text()))["Archer"] for path in Path().iterdir()} == files
