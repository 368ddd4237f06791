"""Slips to print."""

import html
import re
from pathlib import Path

import pytest
from other_names import JAPANESE, imported
from support import ARMY, SAMPLES, run, run_json, write

import deckcheck
from deckcheck.cards.store.loading import store


def slips_in(path):
    return re.findall(r'<div class="slip".*?</div>', Path(path).read_text(encoding="utf-8"), re.S)


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_slip_for_every_copy_on_a_page_that_fetches_nothing(sample):
    total = deckcheck.load_deck(sample).total
    made = run_json("proxies", sample, "-o", "a.html")
    assert (made["slips"], made["pages"], len(slips_in("a.html"))) == (total, -(-total // 9), total)
    assert not re.search(r"<img|<script|<link|url\(|https?:", Path("a.html").read_text(encoding="utf-8"))


def test_a_slip_has_names_code_figures_and_labels_and_its_text_stays_text(home):
    text = "Trial <b>Lance</b> |ACT| [CCS] Beat a <Dragon> & {{ 7*7 }}."
    write(home / "catalogs/cipher/cards.toml", f'[[cards]]\nname = "Cain, Red Knight"\ntext = "{text}"')
    imported("cipher", JAPANESE)
    run("proxies", write("a.txt", "1 B01-008ST"), "-o", "a.html")
    [slip] = slips_in("a.html")
    assert re.findall(r'class="label \w+">(.*?)<', slip)[2:] == ["ACT", "CCS", "Dragon"]
    words = " ".join(html.unescape(re.sub("<[^>]*>", " ", slip)).split())
    assert words.startswith("Cain, Red Knight ためしの騎士 カイン B01-008ST color Red cost 1") and words.endswith(
        "& {{ 7*7 }}."
    )


def test_only_what_is_missing_is_printed():
    owned = write("owned.txt", ARMY.replace("4 Wizard", "1 Wizard"))
    assert run_json("proxies", "first-army", "-o", "a.html", "--owned", owned, "--narrow")["slips"] == 3
    assert all("Wizard" in slip for slip in slips_in("a.html"))
    assert run_json("proxies", "first-army", "-o", "b.html", "--owned", "first-army")["path"] is None
    assert not Path("b.html").exists()


@pytest.mark.sweep
@pytest.mark.usefixtures("full")
@pytest.mark.parametrize("flags", [[], ["--narrow"]])
def test_the_longest_text_is_reckoned_to_fit(flags):
    path = write("a.txt", "\n".join(f"1 {card.id}" for card in store().catalog("cipher").cards))
    assert run_json("proxies", path, "-o", "a.html", *flags)["warnings"] == []
