import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from support import ALL_LISTS, LISTS, NAME_LISTS, SHARED, run

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("EXAMPLES", 150)),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test starts in an empty folder, with an empty data folder."""
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setenv("DECKCHECK_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("no_proxy", "*")
    for name in ("COLUMNS", "NO_COLOR", "DECKCHECK_LANG"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "home"


@pytest.fixture
def woodland(home):
    """A fifth game, as data."""
    return Path(shutil.copytree(Path(__file__).parent / "fixtures/woodland", home / "catalogs/woodland"))


@pytest.fixture(scope="session")
def full_home(tmp_path_factory):
    if not all(path.exists() for path in ALL_LISTS):
        pytest.skip(f"the community lists are not in {SHARED}")
    folder = tmp_path_factory.mktemp("full")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DECKCHECK_HOME", str(folder))
        # The names come first, since the order must not matter.
        for game, path in (*NAME_LISTS, *LISTS.items()):
            assert run("catalog", "import", game, path).exit_code == 0
    return folder


@pytest.fixture
def full(full_home, home, monkeypatch):
    """The complete catalogs."""
    monkeypatch.setenv("DECKCHECK_HOME", str(full_home))


@pytest.fixture
def terminal(monkeypatch):
    """Commands believe that they may ask questions."""
    for module in ("check", "dealing", "edit", "prompts"):
        monkeypatch.setattr(f"deckcheck.cli.{module}.is_interactive", lambda: True)
