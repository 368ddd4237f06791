"""What commit 9f35a7d stored for an event still opens. It wrote the folder `event`, and gave every id and hash.

The entries are invented. The files must never be written again by a later release.
"""

import re
import shutil
from pathlib import Path

import pytest
from events import counting, event
from support import ROOT, run

RULED = ("entries", "-o", "event")


@pytest.fixture(autouse=True)
def stored():
    shutil.copytree(ROOT / "tests/fixtures/release-9f35a7d", ".", dirs_exist_ok=True)


def test_its_rulings_still_match_their_entries():
    """Most of the stamps are now read otherwise or not at all, and Player G's two messages are no longer one."""
    result = event(*RULED)
    stored_ids = re.findall(r"\[entries\.(\w+)\]", Path("event/rulings.toml").read_text(encoding="utf-8"))
    assert (len(stored_ids), result["warnings"]) == (10, [])
    assert set(stored_ids) <= {entry["id"] for entry in result["entries"]}
    assert [entry["time"] for entry in result["entries"] if entry["id"] == "7362606c"] == ["2026-12-20T13:05:18+09:00"]


def test_each_player_has_the_same_verdict_and_deck():
    assert counting(*RULED) == {
        "Player A": ("legal", "3f2bec8790dc1cb06b97"),
        "Player B": ("legal", "9022ec06a16da0289a21"),
        "Player C": ("legal", "3f2bec8790dc1cb06b97"),
        "Player Dee": ("legal", "afc73ebd8c6cb28eb13c"),
        "Player E": ("legal", "085dea9fdad845860dd7"),
        "Player G": ("legal", "3f2bec8790dc1cb06b97"),
        "Player H": ("legal", "ad95b808295c732dee80"),
        "Player I": ("legal", "3f2bec8790dc1cb06b97"),
        "Wall": ("legal", "b62f0ce92cb092c497c3"),
    }


def test_a_player_whom_a_name_line_now_names_is_still_kept_off_the_public_page():
    assert "Kept off field.html: Wall" in run("event", *RULED, "--publish").stdout
