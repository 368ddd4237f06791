"""French and Japanese."""

import re
from pathlib import Path

import pytest
from messages import catalog_of, wanted
from support import ARMY, run, run_json, sample_text, write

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
    assert [own for own in said if own not in run("check", path).stdout] == []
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
    assert [own for own in ('lang="fr"', "Personnage", "Amélioration", "Lunes", "LÉGAL") if own not in page] == []
