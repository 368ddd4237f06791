"""The builder, driven by its keys."""

from pathlib import Path

import pytest
from driving import drive, shown
from support import ARMY, SHARED, deck_of, held, run, write
from textual.events import Paste

import deckcheck
from deckcheck.building.admission import AddMode
from deckcheck.building.workbench import Workbench
from deckcheck.cards.store.loading import store


def squeezed(text):
    return "".join(text.split())


ENTER, TAB, SWAP, ASIDE, UNDO, SAVE = ("enter",), ("tab",), ("ctrl+x",), ("ctrl+d",), ("ctrl+z",), ("ctrl+s",)


@pytest.mark.sweep
@pytest.mark.parametrize("size", [(80, 24), (160, 45)])
@pytest.mark.parametrize("sample", ["starter-s01", "ten-moons", "first-army", "kratos-illustration"])
def test_building_a_legal_deck(sample, size):
    goal = deckcheck.check_deck(deckcheck.load_deck(sample))
    run("new", "deck.toml", "--game", goal.document.game.id)

    async def script(app, keys):
        assert "ILLEGAL" in shown(app, "status")
        for name, copies in held(goal.document).items():
            await keys(name, ENTER * copies, ["ctrl+l"] * (name == goal.leader.name))
        await keys(TAB * 2)
        assert "Nothing to mend." in shown(app, "charts")
        await keys(SAVE, ["ctrl+q"])

    drive("deck.toml", script, size)
    built = deckcheck.check_deck(deckcheck.load_deck("deck.toml"))
    assert (built.verdict, built.hash, built.leader) == ("legal", goal.hash, goal.leader)


def test_searching_marking_and_the_pinned_odds():
    run("new", "deck.toml", "--from", "starter-s01")

    async def script(app, keys):
        await keys("marht cost>1")
        assert "x 4 Marth, Star and Savior S01-001 Red 4 3 70 20" in " ".join(shown(app, "results").split())
        assert shown(app, "answer").startswith("72.16%")
        await keys(ENTER)
        assert "Refused: 5 copies" in shown(app, "message-line")
        await keys(["ctrl+r"])
        assert (shown(app, "answer")[:6], "49 of 50" in shown(app, "status")) == ("62.09%", True)
        assert "\n  3 Marth, Star and Savior" in shown(app, "results")
        await keys(UNDO)
        assert (app.bench.deck.total, app.bench.is_saved) == (50, True)
        await keys(["ctrl+y", "ctrl+f", "ctrl+f"], "marth")
        assert "5 copies" in shown(app, "message-line")
        await keys(["ctrl+o"], "[cost")
        assert "never closed" in shown(app, "answer")
        await keys(["ctrl+t"])
        assert len(app.dialog.message.split()) == 1 + 1 + 6 + 5

    drive("deck.toml", script)


@pytest.mark.parametrize(
    ("presses", "text"),
    [
        (["mist", ["backspace"] * 4, "soren"], "soren"),
        (["sren", ["home", "right"], "o", ["end"], "!", ["left", "delete"]], "soren"),
        (["mist", ["ctrl+u"], "a b", ["ctrl+w"], "c"], "a c"),
        (["mist", ["alt+s"], "oren"], "soren"),
        (["mist", ["ctrl+n"], "1", ["ctrl+o"], "x", ["escape"], "ike"], "ike"),
        (["mist", TAB, "ike"], "ike"),
    ],
)
def test_keys_that_arrive_at_once_act_in_order(presses, text):
    async def script(app, keys):
        await keys(*presses)
        assert (app.search_box.value, app.session.results.query) == (text, text)

    drive(write("a.txt", "King\n"), script)


def test_edits_that_arrive_at_once_act_in_order():
    async def script(app, keys):
        app.post_message(Paste("wiz\n"))
        await keys(ENTER, "archer", ENTER, "priest", ENTER * 3, UNDO, ["ctrl+q"], "s", ENTER)

    drive(write("a.txt", "King\n"), script)
    assert held(deckcheck.load_deck("a.txt")) == {"King": 1, "Wizard": 1, "Archer": 1, "Priest": 2}


def test_the_formats_cards_are_shown_until_all_are_asked_for():
    run("new", "deck.toml", "--from", "starter-s07")

    async def script(app, keys):
        await keys("color=red cost=4 unit=Marth")
        assert (app.session.results.cards, "outside Standard (^G)" in shown(app, "results")) == ([], True)
        await keys(["ctrl+g"])
        assert "x   Marth, Star and Savior" in shown(app, "results")

    drive("deck.toml", script)


def test_sorting_and_paging_reach_every_card():
    async def script(app, keys):
        cards = app.session.catalog.cards
        await keys(["ctrl+n"], "4", ["ctrl+n"], "4")
        values = [card.number("value") for card in app.session.results.cards]
        assert (values, len(values)) == (sorted(values, reverse=True), len(cards))
        await keys(["pagedown"] * 40)
        assert app.session.results.cards[-1].name in shown(app, "results")

    drive(write("a.txt", "Kratos\n"), script)


@pytest.mark.parametrize(
    "presses",
    [
        ["archer", SWAP, ["end"], ENTER],
        [TAB, ["end"], SWAP, "archer", ENTER],
        ["wizard", SWAP, ["escape"], "archer", SWAP, ["end"], SWAP],
    ],
)
def test_a_swap_is_one_action(presses):
    async def script(app, keys):
        await keys(*presses)
        assert (held(app.bench.deck)["Archer"], held(app.bench.deck)["Wizard"]) == (5, 3)
        await keys(UNDO)
        assert app.bench.is_saved

    drive(write("a.txt", ARMY), script)


def test_one_enter_too_many_swaps_nothing():
    async def script(app, keys):
        await keys("archer", ENTER * 3)
        assert (app.bench.is_saved, "^X swaps it in" in shown(app, "message-line")) == (True, True)

    drive(write("a.txt", ARMY), script)


def test_swapping_the_leader():
    run("new", "deck.toml", "--from", "starter-s01")

    async def script(app, keys):
        await keys(TAB, ["home"], SWAP, "4/3 marth", ENTER)
        assert shown(app, "message-line").startswith("Refused")
        await keys(["ctrl+u"], "1c chrom", ENTER)
        assert (app.bench.report.leader.name, app.bench.deck.total) == ("Chrom, Prince of Ylisse", 50)
        assert held(app.bench.deck)["Marth, Altean Prince"] == 1

    drive("deck.toml", script)


def test_what_a_swap_lets_in_is_what_trying_every_swap_finds():
    bench = Workbench(deckcheck.load_deck("ten-moons"))
    deck, ways = bench.deck, set()
    in_pile = [card for card in deck.cards().values() if card is not bench.report.leader]
    for card in (card for card in deck.catalog.cards if not card.has("type", "leader")):
        outs = [out for out in in_pile if out is not card]
        legal = {out for out in outs if not bench.guard.objections_to(deck.minus(out).plus(card))}
        opening = bench.guard.for_card(card)
        assert set(opening.partners) == legal, card
        assert (opening.mode is AddMode.ANY_SWAP) == (legal == set(outs))
        ways.add(opening.mode)
    assert ways == {AddMode.ANY_SWAP, AddMode.SOME_SWAPS, AddMode.NONE}


@pytest.mark.parametrize("name", ["a.txt", "a.toml"])
def test_cards_move_aside_and_back(name):
    run("new", name, "--from", "first-army")

    async def script(app, keys):
        await keys("wizard", ASIDE * 2, "archer", ENTER * 2, TAB, ["end"])
        assert "Set aside (2)" in shown(app, "deck")
        await keys(ASIDE, ["home", "down"], ENTER, ["end"], SAVE)
        assert [(entry.card.name, entry.copies) for entry in app.bench.deck.aside] == [("Wizard", 1), ("Archer", 1)]

    drive(name, script)
    saved = deckcheck.load_deck(name)
    assert (held(saved)["Wizard"], held(saved)["Archer"], deckcheck.check_deck(saved).verdict) == (3, 5, "legal")


def test_every_chart_is_there_and_a_large_terminal_shows_them_at_once():
    titles = [stat.name for stat in store().game("blue-moon").stats]

    async def small(app, keys):
        assert not app.charts_pane.display
        await keys(TAB * 2)
        await large(app, keys)

    async def large(app, keys):
        assert app.charts_pane.display and [title for title in titles if title not in shown(app, "charts")] == []

    run("new", "a.txt", "--from", "ten-moons")
    drive("a.txt", small)
    drive("a.txt", large, (160, 45))


@pytest.mark.usefixtures("full")
def test_the_longest_skills_are_readable_at_80_by_24():
    cards = sorted(store().catalog("cipher").cards, key=lambda card: -len("".join(card.skills)))[:12]
    run("new", "deck.toml", "--game", "cipher")

    async def script(app, keys):
        for card in cards:
            await keys(["ctrl+u"], card.id)
            text, is_paged, _ = shown(app, "card").partition("Page 1 of 2")
            await keys(["ctrl+p"])
            text += shown(app, "card").partition("\n")[2] if is_paged else ""
            assert squeezed("".join(card.skills)) in squeezed(text), card
            # Only a card that its list has translated twice is that long.
            assert not is_paged or len(card.values("text")) > 1
            assert card.id in shown(app, "results")

    drive("deck.toml", script)


def test_goals_are_live_and_a_key_offers_the_best_swap():
    async def script(app, keys):
        assert shown(app, "goals").startswith("16.77% missed  [Soldier]>=2 at 25%")
        await keys(["ctrl+k"])
        assert "16.77% -> 26.10% met" in shown(app, "dialog")
        await keys("y", ["ctrl+k"])
        assert (shown(app, "goals")[:10], shown(app, "message-line")) == ("26.10% met", "Every goal is met.")
        await keys(UNDO)
        assert app.bench.is_saved

    drive(write("a.txt", f"Goal: [Soldier]>=2 at 25%\n{ARMY}"), script)


def test_the_best_swap_needs_a_goal_where_no_text_is_played():
    async def script(app, keys):
        await keys(["ctrl+k"])
        assert shown(app, "message-line").startswith("Give a goal first")
        await keys(["ctrl+o"], "[Soldier]>=2", ["ctrl+k"])
        assert "in  Soldier" in shown(app, "dialog") and "From the hand" in shown(app, "dialog")

    drive(write("a.txt", ARMY), script)


@pytest.mark.parametrize(("name", "is_offered"), [("starter-s01.txt", True), ("two-colours.txt", False)])
def test_a_swap_that_nobody_asked_for_must_promise_much(full, name, is_offered):
    async def script(app, keys):
        await keys(["ctrl+k"])
        assert bool(app.dialog) == is_offered

    drive(write("a.txt", (SHARED / "cases/cipher" / name).read_text("utf-8")), script)


def test_names_in_another_language():
    async def script(app, keys):
        assert ("Prêtre" in shown(app, "deck"), "Sorcier" in shown(app, "results")) == (True, True)

    drive(write("a.txt", ARMY), script, lang="fr")


def test_the_deck_pane_edits_and_shows_names_as_text():
    async def script(app, keys):
        await keys(TAB, ["down"])
        assert "[red]Dragon\\x1b[2J" in shown(app, "deck")
        await keys(["minus", "delete"], SAVE)

    drive(write("a.txt", "King\n2 [red]Dragon\x1b[2J\n"), script)
    assert Path("a.txt").read_text() == "King\n"


@pytest.mark.parametrize(("key", "archers"), [("s", 3), ("d", 4)])
def test_unsaved_work_is_asked_about(key, archers):
    async def script(app, keys):
        await keys("arch", ["ctrl+r", "ctrl+q"])
        assert "unsaved changes" in shown(app, "dialog")
        await keys(["escape", "ctrl+c"], key)

    assert drive(write("a.txt", ARMY), script).return_code == 0
    assert held(deckcheck.load_deck("a.txt"))["Archer"] == archers


@pytest.mark.parametrize(("key", "files"), [("c", {"a.txt": 9, "a-copy1.txt": 3}), ("o", {"a.txt": 3})])
def test_a_file_changed_meanwhile_is_asked_about(key, files):
    async def script(app, keys):
        write("a.txt", "9 Archer")
        await keys("arch", ["ctrl+r"], SAVE)
        assert "someone else changed" in shown(app, "dialog")
        await keys(key)

    drive(write("a.txt", ARMY), script)
    assert {path.name: held(deck_of(path.read_text()))["Archer"] for path in Path().iterdir()} == files
