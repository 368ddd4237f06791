"""Every command that the README, the docs and the help texts show is run."""

import os
import re
import shlex
import shutil
from types import SimpleNamespace

import click
import pytest
from support import INVENTED, INVENTED_LISTS, ROOT, run, run_json, write
from textual.app import App

from deckcheck.cards.store import install
from deckcheck.cards.store.loading import store
from deckcheck.cli.main import COMMANDS, cli
from deckcheck.games.cipher.skills.events import CAUSES, EVENTS
from deckcheck.games.cipher.skills.modifiers import BORROWINGS, MODIFIERS
from deckcheck.games.cipher.skills.qualities import FIGURES, QUALITIES
from deckcheck.games.cipher.skills.selectors import WORDS
from deckcheck.games.cipher.skills.verbs import VERBS
from deckcheck.tui.builder.app import Builder
from deckcheck.tui.playtest.app import Playtest

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
WALK = ROOT / "docs/organisers.md"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.S)


def all_commands(command=cli, names=()):
    yield names
    for name in command.list_commands(None) if isinstance(command, click.Group) else ():
        yield from all_commands(command.get_command(None, name), (*names, name))


def serve_invented_lists(patch):
    lists = [each for game in store().games() for each in game.lists]
    served = {each.url: INVENTED_LISTS[each.importer][1].read_bytes() for each in lists}
    digests = {served[each.url]: SimpleNamespace(hexdigest=lambda each=each: each.sha256) for each in lists}
    patch.setenv("DECKCHECK_HOME", os.path.abspath("apart"))
    patch.setattr(install, "download", lambda url, *_: served[url])
    patch.setattr(install, "hashlib", SimpleNamespace(sha256=digests.get))
    patch.setattr(install, "_require_whole", lambda *_: None)
    shutil.copyfile(INVENTED / "cardlist.json", "cardlist.json")


def run_shown(line, monkeypatch):
    """A list that is installed is an invented one, in a data folder apart. A screen closes as soon as it is up."""
    words = shlex.split(line)[1:]
    if words[:2] in (["catalog", "update"], ["catalog", "import"]):
        with monkeypatch.context() as patch:
            serve_invented_lists(patch)
            assert run(*words).exit_code == 0, line
        return
    if words[0] in ("build", "playtest"):

        async def leave(pilot):
            await pilot.press("ctrl+q", "s")

        monkeypatch.setattr("deckcheck.cli.console.is_interactive", lambda: True)
        for screen in (Builder, Playtest):
            monkeypatch.setattr(screen, "run", lambda app: App.run(app, headless=True, auto_pilot=leave))
    result = run(*words)
    finds_fault = words[0] == "diff" or "cipher-barred-mcs" in line or "army.txt" in line
    assert result.exit_code in ((0, 1) if finds_fault else (0,)), f"{line}\n{result.output}"
    assert result.stdout


@pytest.mark.parametrize("names", list(all_commands()), ids=" ".join)
def test_help_examples(names, monkeypatch):
    examples = re.findall(r"^    (deckcheck .*)", run(*names, "-h").stdout, re.M)
    assert any(example.startswith(" ".join(["deckcheck", *names])) for example in examples)
    for example in examples:
        run_shown(example, monkeypatch)


def test_help_groups_the_commands_by_job():
    text = run("--help").stdout
    assert re.search(r"\nFind cards:\n  card +Find .*\n  search +List .*\n\n", text)
    assert sorted(re.findall(r"^  ([a-z]+)  +[A-Z]", text, re.M)) == sorted(COMMANDS)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "sh")], ids=lambda page: page.name)
def test_commands_in_the_docs(page, monkeypatch):
    """The README's two install commands are run by .ci/run, since one of them runs these tests."""
    for folder in ("docs", "decks"):
        os.symlink(ROOT / folder, folder)
    for line in "".join(blocks(page, "sh")).splitlines():
        if line.startswith("deckcheck"):
            run_shown(line, monkeypatch)


def require_real_output(block):
    """A line of three dots stands for any lines."""
    shown = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.M)
    assert shown
    for line, output in shown:
        program, *words = shlex.split(line)
        if program == "cp":
            shutil.copy(*words)
        elif program == "cat":
            with open(words[-1], "a" if ">>" in words else "w", encoding="utf-8") as file:
                file.write(output)
        else:
            typed = re.findall(r"^(?:Choose .*|Take out|Put in|Is that right.*): ?(.*\n)", output, re.M)
            real = run(*words, stdin="".join(typed)).stdout.replace(": \n", ":\n")
            assert re.fullmatch("(?:.*\n)+".join(map(re.escape, output.split("...\n"))), real), real


def test_the_readmes_examples_work_before_any_download(monkeypatch):
    for block in blocks(PAGES[0], "console"):
        require_real_output(block)
    to_try = re.findall(r"\| `(deckcheck .*)` \|", PAGES[0].read_text(encoding="utf-8"))
    assert to_try
    for line in to_try:
        run_shown(line, monkeypatch)


@pytest.mark.usefixtures("full")
@pytest.mark.parametrize(
    "block",
    [
        pytest.param(block, marks=[pytest.mark.sweep] if " games" in block else [])
        for page in PAGES
        if page != WALK
        for block in blocks(page, "console")
    ],
    ids=lambda block: block.split()[2],
)
def test_the_docs_show_real_output(block, monkeypatch):
    monkeypatch.setenv("COLUMNS", "120")
    os.symlink(ROOT / "docs", "docs")
    require_real_output(block)


def test_the_organisers_walk(monkeypatch):
    monkeypatch.setenv("COLUMNS", "120")
    shutil.copytree(ROOT / "docs/walk", ".", dirs_exist_ok=True)
    for block in blocks(WALK, "console"):
        require_real_output(block)
    with open("club-night/field.html", encoding="utf-8") as field:
        assert re.findall("<h3>Player (.)", field.read()) == list("ABDE")


def test_the_card_in_the_page_on_scripts(home):
    write(home / "catalogs/cipher/cards.toml", blocks(ROOT / "docs/scripts.md", "toml")[0])
    side = 'front = ["Marth, Altean Prince", "Wren, Village Healer"]\nbonds = ["2 B01-008"]\n'
    side += 'pile = ["B01-008"]\nretreat = ["B01-010"]'
    position = write("p.toml", f'moves = [{{ use = "Wren, Village Healer" }}]\n[you]\n{side}\n[foe]\n{side}')
    you = run_json("playtest", "--position", position, "--json")["you"]
    assert (you["hand"], you["front"][1]["attack"]) == (["B01-010"], 30)


def test_every_word_of_scripts_is_documented():
    shown = set(re.findall(r"[a-z_]+", " ".join(re.findall("`(.*?)`", (ROOT / "docs/scripts.md").read_text("utf-8")))))
    words = {*WORDS, *QUALITIES, *FIGURES, *VERBS, *MODIFIERS, *BORROWINGS, *EVENTS, *CAUSES}
    assert {word.removeprefix("foe.") for word in words} - shown == set()


def test_the_python_example():
    [example] = blocks(ROOT / "docs/scripting.md", "python")
    names = {}
    exec(example, names)
    assert names["report"].total == 50


def test_the_files_in_the_docs(home):
    added, game, cards = blocks(ROOT / "docs/adding-games.md", "toml")
    write(home / "catalogs/blue-moon/cards.toml", added)
    write(home / "catalogs/woodland/game.toml", game)
    write(home / "catalogs/woodland/cards.toml", cards)
    assert run_json("card", "Buka 32")["matches"][0]["moons"] == 2
    assert (
        run_json("odds", write("w.txt", "4 A-1\n4 Elm Archer"), "[cost=2]>=4", "--mulligans", 0)["fraction"] == "1/14"
    )
    for language, name, total in (("toml", "a.toml", 8), ("text", "a.txt", 10)):
        [deck] = run_json("check", write(name, blocks(ROOT / "docs/deck-files.md", language)[0]), exit_code=1)["decks"]
        assert (deck["total"], {finding["severity"] for finding in deck["findings"]} - {"warning", "note"}) == (
            total,
            {"error"},
        )
    assert "[no-chrom]" in run("rules", "--format", write("f.toml", blocks(ROOT / "docs/rules.md", "toml")[0])).stdout


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_is_documented_under_its_own_summary(name):
    assert cli.get_command(None, name).help.splitlines()[0] == COMMANDS[name].summary
    assert any(f"deckcheck {name}" in page.read_text(encoding="utf-8") for page in PAGES)


@pytest.mark.parametrize("page", [*PAGES, *sorted((ROOT / "seeds").iterdir())], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
