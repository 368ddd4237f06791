"""French and Japanese."""

import re
from pathlib import Path

import pytest
from messages import catalog_of, wanted
from support import ARMY, refusal, run, run_json, sample_text, write

from deckcheck.language import TRANSLATED


def figures(text):
    return set(re.findall(r"\{(\w+)\}", text))


@pytest.mark.parametrize("language", TRANSLATED)
def test_every_message_has_a_translation_with_its_figures(language):
    catalog, needed = catalog_of(language), [message for message in wanted() if message.id]
    assert len(needed) == len(catalog) > 300
    for message in needed:
        own = catalog.get(message.id, message.context)
        assert own and not own.fuzzy, message.id
        forms = own.string if message.pluralizable else [own.string]
        english = message.id[1] if message.pluralizable else message.id
        assert all(forms) and len(forms) == (catalog.num_plurals if message.pluralizable else 1), english
        assert figures(forms[-1]) == figures(english), english
        assert figures(forms[0]) >= figures(message.id[0] if message.pluralizable else english), english


@pytest.mark.parametrize(
    ("language", "said"),
    [
        ("fr", ["ILLÉGAL", "52 cartes", "5 exemplaires de « Cain, Red Knight » ; au plus 4", "Retirez-en 1."]),
        ("ja", ["使用不可", "52枚", "が5枚あります。上限は4枚です"]),
        ("de", ["ILLEGAL", "52 cards", "5 copies of"]),
    ],
)
def test_a_check(language, said, monkeypatch):
    path = write("a.txt", sample_text("starter-s01", ("3 Cain, Red", "5 Cain, Red")))
    english = run_json("check", path, exit_code=1)
    monkeypatch.setenv("DECKCHECK_LANG", language)
    assert [each for each in said if each not in run("check", path).stdout] == []
    assert run_json("check", path, exit_code=1) == english
    assert "5 copies of" in run("check", path, "--lang", "en").stdout


def test_french_has_a_singular():
    assert "Standard, 1 carte\n" in run("check", write("a.txt", "Game: art-of-war\nKing"), "--lang", "fr").stdout


def test_a_formats_own_words_are_quoted():
    rule = 'kind = "count"\nof = "name=Wizard"\nmax = 1\nwhat = "spell casters"\nadvice = "Ask at the desk."'
    house = write("club.toml", f'game = "art-of-war"\nextends = "standard"\n[rules.magic]\n{rule}')
    said = run("check", write("a.txt", ARMY), "--format", house, "--lang", "fr").stdout
    assert "« spell casters » : 4 ; au plus 1 (magic)\n           Ask at the desk.\n" in said


def test_a_sheet():
    run("sheet", "ten-moons", "-o", "s.html", "--lang", "fr")
    page = Path("s.html").read_text(encoding="utf-8")
    assert [each for each in ('lang="fr"', "Personnage", "Amélioration", "Lunes", "LÉGAL") if each not in page] == []


def english_words(text):
    """The English words of a message, apart from what it quotes."""
    unquoted = re.sub(r"«.*?»|「.*?」|`.*?`|\S+\.(?:toml|txt|csv|dek)|--\w+", "", text)
    return re.findall(r"\b(?:the|is|and|not|no|unknown|error|line|should|must|Choose|Did)\b", unquoted)


@pytest.mark.parametrize("language", TRANSLATED)
@pytest.mark.parametrize(
    "arguments",
    [
        ["check", "first-army", "--format", "nope"],
        ["check", "first-army", "--game", "nope"],
        ["check", "absent.txt"],
        ["check", "broken.toml"],
        ["check", "negative.toml"],
        ["check", "first-army", "--format", "broken.toml"],
        ["check", "first-army", "--format", "misspelt.toml"],
        ["check", "first-army", "--fix"],
        ["check", "first-army", "archer-wall", "--hash", "0"],
        ["check", "first-army", "--report", "report.txt"],
        ["event", "first-army", "--format", "nope"],
    ],
    ids=" ".join,
)
def test_an_error_is_wholly_in_one_language(arguments, language):
    write("broken.toml", "[cards")
    write("negative.toml", 'game = "art-of-war"\n[cards]\nArcher = -3')
    write("misspelt.toml", 'game = "art-of-war"\n[rules.few]\nkind = "count"\nof = "tpye=unit"\nmax = 1')
    assert english_words(refusal(*arguments))
    assert english_words(refusal(*arguments, "--lang", language)) == []


def test_a_note_on_a_goal_is_wholly_in_one_language():
    said = run("check", write("a.txt", f"Goal: Archer at 200%\n{ARMY}"), "--lang", "fr").stdout
    assert "un seuil est un pourcentage" in said and english_words(said.replace("Art of War", "")) == []
